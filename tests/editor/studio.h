/* A small project to look at, and ways to read what a viewer shows of it. */
#ifndef TESTS_VIEW_STUDIO_H
#define TESTS_VIEW_STUDIO_H

#include "editor/panels.h"
#include "editor/viewer.h"
#include "support/support.h"

enum { WIDTH = 1100, HEIGHT = 700 };

#define HERO "source hero.png cell 32x32 pivot 16 31\n"

/* Writes "hero.flick" beside a copy of hero.png, and returns its path. */
const char *studio_save(const char *script);

/* A script with a hundred clips, some with very long names. */
const char *studio_hundred_clips(void);

/* Saves and opens a script, in a window of the usual size. Both last until the next call. */
viewer *studio_open(const char *script);
viewer *studio_edit(const char *script);
const scene *studio_scene(const viewer *v);

/* Waits until the viewer has taken up a save, or has failed to. */
void studio_reload(viewer *v);

/* The first text of the scene that holds `part`, or NULL. */
const item *studio_text(const viewer *v, const char *part);

/* Fails the test if the scene has no such target. */
fk_area studio_target(const viewer *v, action what, int value);

void studio_click(viewer *v, int x, int y);

#endif
