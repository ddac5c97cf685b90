/* Finds places in an editor's window, and works its pointer and keys as a user would. */
#ifndef TESTS_EDITOR_POINTING_H
#define TESTS_EDITOR_POINTING_H

#include "editor/studio.h"
#include "editor/tools/tools.h"

typedef struct spot {
    int x, y;
} spot;

spot middle_of(fk_area area);

/* Where the stage shows a place in the drawing, or in the sheet. It is worked out from the picture
 * in the scene, and not by the editor's own arithmetic. */
spot on_stage(const viewer *v, float x, float y);

/* The middle of a button, a step or a field. Each fails the test if there is none. */
spot on_control(const viewer *v, int what, int value);
spot on_field(const viewer *v, int what, int value);
spot on_text(const viewer *v, const char *text);

void press_at(viewer *v, spot at);
void click_at(viewer *v, spot at);
void drag_between(viewer *v, spot from, spot to);

/* Types into the open field, and presses Enter. */
void type_line(viewer *v, const char *text);
void fill_in(viewer *v, int what, int value, const char *text);

/* Presses keys whose names are parted by spaces. */
void press_keys(viewer *v, const char *keys);

#endif
