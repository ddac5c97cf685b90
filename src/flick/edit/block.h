/* A block is a `clip` line, called its head, with the `step` lines under it. Each clause of the
 * `step` lines is stored separately, with the positions that it applies to, so an edit does not
 * have to deal with ranges. Storing the block works out the ranges again, and leaves alone each
 * line that is still right. */
#ifndef FK_FLICK_EDIT_BLOCK_H
#define FK_FLICK_EDIT_BLOCK_H

#include "flick/edit/line.h"

typedef struct fk_step_line {
    const fk_statement *statement;
    fk_line line;
    fk_range range; /* as it is written */
    int side;       /* FK_NONE for a line that all facings share */
} fk_step_line;

typedef struct fk_step_clause {
    fk_clause clause;
    int line; /* the line that it is on or should go on, or FK_NONE */
    int side;
    bool *at; /* for each position, whether the clause applies there */
    bool is_new, has_changed;
} fk_step_clause;

typedef struct fk_block {
    fk_plan *plan;
    const fk_document_clip *clip;
    const fk_definition *definition; /* NULL if the clip has no line yet */
    fk_line head;
    int count; /* of positions */
    FK_LIST(fk_step_line) lines;
    FK_LIST(fk_step_clause) clauses; /* in the order in which they apply */
} fk_block;

/* Reads the lines of the edit's clip, and its traits into `traits` and into the plan's `wanted`. */
bool fk_block_read(fk_plan *plan, fk_block *block, fk_clip_traits *traits);

/* Whether a `step` line for that side, which may be FK_NONE, has the key at a position. */
bool fk_block_has(const fk_block *block, fk_key key, int side, int position);

/* Changes those lines so that they give exactly these traits at that position. */
void fk_block_set(fk_block *block, fk_key key, int side, int position, fk_traits traits);

/* Position i gets the clauses of the old position `from[i]`, or none for FK_NONE. */
void fk_block_reorder(fk_block *block, const int *from, int count);

/* Changes the lines wherever the plan's `wanted` differs from `old` (say.c). */
bool fk_block_say(fk_block *block, const fk_clip_traits *old);

/* Adds the changes to the plan (ranges.c). */
bool fk_block_store(fk_block *block);

#endif
