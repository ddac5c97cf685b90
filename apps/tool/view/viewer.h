/* The viewer's state, and all that can change it. It knows of no window and no clock. */
#ifndef FK_VIEW_VIEWER_H
#define FK_VIEW_VIEWER_H

#include "tool/view/document.h"
#include "tool/view/layout.h"
#include "tool/view/scene.h"

#include <flickbook/actor.h>

typedef enum action {
    ACTION_NONE,
    ACTION_PLAY, /* or pause */
    ACTION_RESTART,
    ACTION_STEP,      /* by -1 or 1 */
    ACTION_CLIP,      /* that one */
    ACTION_NEXT_CLIP, /* that many further on */
    ACTION_DRAWING,   /* goes to a step that shows it */
    ACTION_SPEED,     /* by -1 or 1; 0 is normal */
    ACTION_ZOOM,      /* by -1 or 1; 0 fits */
    ACTION_FLIP,      /* an fk_flip */
    ACTION_BACKGROUND,
    ACTION_TOGGLE, /* one of the options */
    ACTION_INPUT,  /* turns a flag over, fires a trigger, takes a number past its next threshold */
    ACTION_RAISE,  /* that number, by 1 */
    ACTION_LOWER,
    ACTION_DISMISS,
    ACTION_QUIT,
    /* These need the pointer's position, so they are controls.c's. */
    ACTION_SCRUB,
    ACTION_PAN,
    ACTION_PICK,
    ACTION_SCROLL /* one of the lists */
} action;

enum option {
    OPTION_ONION = 1 << 0,
    OPTION_PIVOT = 1 << 1,
    OPTION_BOXES = 1 << 2,
    OPTION_POINTS = 1 << 3,
    OPTION_REPEAT = 1 << 4, /* plays a clip that ends again, unless rules are on */
    OPTION_RULES = 1 << 5,
    OPTION_WARNINGS = 1 << 6,
    OPTION_HELP = 1 << 7
};

enum list { LIST_CLIPS, LIST_RULES, LIST_COUNT };

typedef struct viewer {
    document document;
    fk_error refusal; /* why a dropped file was not opened */
    int edition;      /* counts the books that there have been */
    fk_time notice;   /* how much longer it says that it has reloaded */
    bool quit;

    fk_actor actor;
    int drawing;         /* what a book with no clips shows */
    fk_time rested;      /* at the end of a clip that is to be repeated */
    char lost_clip[256]; /* one that a save took away, to return to if the next brings it back */

    layout layout;
    int options, background;
    fk_flip flip;
    double zoom; /* 0 fits */
    int pan_x, pan_y;
    int first_row[LIST_COUNT];
    int pointer_x, pointer_y;
    target held; /* what the pointer is dragging */

    int revealed;   /* the clip whose row was last brought into sight */
    int measured;   /* the clip, or lone drawing, of which `extent` is known */
    fk_rect extent; /* around all of its drawings, from the pivot */
} viewer;

/* As document_open; on failure the reason is `document.error`. */
bool viewer_open(viewer *v, const char *path, const fk_load_options *options);
void viewer_close(viewer *v);

/* Loads again, keeping the place and the view. A failure keeps the book too. */
void viewer_reload(viewer *v);

/* Opens another input. If that fails, the present one stays open. */
void viewer_drop(viewer *v, const char *path);

void viewer_resize(viewer *v, int width, int height);
void viewer_advance(viewer *v, fk_time time);
void viewer_act(viewer *v, action what, int value);

/* Pauses at a time in the clip. */
void viewer_seek(viewer *v, fk_time time);
void viewer_scroll(viewer *v, int list, int first_row);

/* However far the art is moved, some of it stays in sight. */
void viewer_pan(viewer *v, int x, int y);

/* How long it will look the same if it is left alone; INT64_MAX is for ever. */
fk_time viewer_time_unchanged(const viewer *v);

/* NULL in a book with no clips. */
const fk_clip *viewer_clip(const viewer *v);
fk_sprite viewer_sprite(const viewer *v);
double viewer_zoom(const viewer *v);
bool viewer_is_playing(const viewer *v);
int viewer_row_count(const viewer *v, int list);
fk_area viewer_list_area(const viewer *v, int list);

#endif
