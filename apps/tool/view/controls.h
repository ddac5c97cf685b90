/* What keys and the pointer mean. Positions are in points, in the scene last shown. */
#ifndef FK_VIEW_CONTROLS_H
#define FK_VIEW_CONTROLS_H

#include "tool/view/viewer.h"

/* `key` is a character as typed, such as "f" or "?", or a key's name, such as "Left". */
void control_key(viewer *v, const char *key);

void control_move(viewer *v, int x, int y);
void control_press(viewer *v, const scene *shown);
void control_release(viewer *v);

/* Positive is away from the user. */
void control_wheel(viewer *v, int notches);

#endif
