/* A book as plain tables, and what each edit should do to them. It reads only the public calls, and
 * shares no code with the editor, so it is a second opinion. */
#ifndef TESTS_SKETCH_H
#define TESTS_SKETCH_H

#include "base/memory.h"
#include "editor/model/editing.h"

typedef struct sketch_item {
    fk_item_kind kind;
    const char *name;
    fk_rect rect;
    fk_values values;
} sketch_item;

typedef struct sketch_step {
    fk_step step; /* Its lists are not used. */
    FK_LIST(sketch_item) items;
    bool is_added; /* Only its drawing is known. */
} sketch_step;

typedef struct sketch_clip {
    const char *name, *then;
    int count, sides;
    sketch_step *steps; /* It has all the positions of each own facing in turn. */
    fk_playback playback;
    fk_values values;
} sketch_clip;

typedef struct sketch {
    fk_arena *arena;
    const fk_book *book; /* It must outlive the sketch. */
    FK_LIST(sketch_clip) clips;
} sketch;

/* A book does not say how its clips were stated, so `e` is asked, and held to the book's order. */
sketch sketch_of(fk_arena *arena, const fk_book *book, const editing *e);

sketch_clip *sketch_find(const sketch *s, const char *name);

/* It returns false for an edit that makes no sense, and must be refused. */
bool sketch_apply(sketch *s, const fk_edit *edit);

/* Gives a line for each step. `like` has the steps whose details are to be left out. */
const char *sketch_describe(fk_arena *arena, const sketch_clip *clip, const sketch_clip *like);

#endif
