/* What an editor can do to a .flick. Each edit becomes a change to as few lines as possible. */
#ifndef FK_FLICK_EDIT_H
#define FK_FLICK_EDIT_H

#include <flickbook/book.h>

/* Each comment names the fields of fk_edit that the kind reads. */
typedef enum fk_edit_kind {
    /* These edits change `steps`. An edit of an item skips the steps that do not have that item. */
    FK_EDIT_ADD,          /* item, rect for a box or at for a point, values, replaces */
    FK_EDIT_PLACE,        /* item, and rect for a box or at for a point */
    FK_EDIT_RENAME,       /* item, name */
    FK_EDIT_REMOVE,       /* item */
    FK_EDIT_SET_VALUE,    /* item (which may be the step or the clip), value */
    FK_EDIT_REMOVE_VALUE, /* item, value.name */
    FK_EDIT_PIVOT,        /* at */
    FK_EDIT_REMOVE_PIVOT, /* The drawing's own pivot then applies. */
    FK_EDIT_HOLD,         /* hold, in_ticks */
    FK_EDIT_MOVEMENT,     /* at, in whole pixels, for `move` */

    /* This copies from the position `from` to `steps`, within each facing. It replaces the boxes or
     * the point of the item's name, or all of that kind if the name is NULL, or the pivot. For
     * FK_ITEM_STEP it replaces all three. */
    FK_EDIT_COPY,

    /* These change which steps there are. All that a step has goes with it. */
    FK_EDIT_MOVE_STEPS,   /* to, which is the position that the first of them will have */
    FK_EDIT_REPEAT_STEPS, /* The copies come straight after them. */
    FK_EDIT_REMOVE_STEPS,
    FK_EDIT_ADD_STEPS, /* drawings, and to, which is the position that the first will have */

    /* These change `steps.clip` as a whole. */
    FK_EDIT_PLAYBACK,    /* playback */
    FK_EDIT_RENAME_CLIP, /* name */
    FK_EDIT_REMOVE_CLIP,

    FK_EDIT_ADD_CLIP, /* name, drawings (all of one source), and hold unless it is 0 */
    FK_EDIT_GRID,     /* source, grid */

    /* It reads `at` and `source`. FK_NONE stands for each source that has a drawing of the same
     * size as `drawing`. */
    FK_EDIT_SOURCE_PIVOT
} fk_edit_kind;

/* Some steps of a clip. They are counted by position, as in fk_step.position and `step` lines. */
typedef struct fk_edit_steps {
    int clip;
    int first, last;

    /* An index into fk_clip.facings, or FK_NONE for all of them. Editing a mirrored facing edits
     * its original. Only boxes, points and pivots can differ between facings. */
    int facing;
} fk_edit_steps;

typedef enum fk_item_kind {
    FK_ITEM_BOX,
    FK_ITEM_POINT,
    FK_ITEM_EVENT,
    FK_ITEM_PIVOT,
    FK_ITEM_STEP,
    FK_ITEM_CLIP
} fk_item_kind;

/* Something on a step. An edit may change the order of a step's boxes, but not that of those with
 * one name, so this still finds the same box afterwards. */
typedef struct fk_item {
    fk_item_kind kind;
    const char *name;
    int nth; /* which of the step's boxes or events with that name, from 0 */
} fk_item;

/* The order in which a clip plays its positions, and how it ends. */
typedef struct fk_playback {
    bool reverse, pingpong;
    int passes;    /* 0 for a loop; `once` is 1, or 2 with ping-pong */
    int then;      /* the clip that follows, or FK_NONE; 0 passes then means once */
    int loop_from; /* the position that ends an introduction, or FK_NONE */
} fk_playback;

/* Coordinates are as a step has them: from the top left of the unflipped, untrimmed drawing. They
 * are rounded to a thousandth of a pixel. All that an edit points to is needed only during the call
 * that takes it. */
typedef struct fk_edit {
    fk_edit_kind kind;
    fk_edit_steps steps;
    fk_item item;
    const char *name;
    fk_rect rect;
    fk_vec2 at;
    fk_value value;
    fk_values values;
    bool replaces; /* An added box takes the item's place, if a step has it. A point always does. */
    fk_time hold;
    bool in_ticks;
    int from, to;
    fk_playback playback;
    const int *drawings;
    int drawing_count;
    int source, drawing;
    fk_grid grid;
} fk_edit;

/* A value as a user has typed it: a number if a .flick would read one, and otherwise text. It
 * borrows both strings. */
fk_value fk_typed_value(const char *name, const char *typed);

#endif
