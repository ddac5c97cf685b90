/* The only part that knows SDL: a window, its events and the clock. */
#ifndef FK_VIEW_WINDOW_H
#define FK_VIEW_WINDOW_H

#include "tool/view/viewer.h"

/* Shows the viewer until it is closed, and returns the exit status. `density` is how many pixels
 * make a point, or 0 to ask the screen. */
int window_run(viewer *v, int density);

#endif
