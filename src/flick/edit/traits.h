/* A clip as a table, with a cell for each facing and position. A cell holds traits. A trait is one
 * thing that a line can set, such as the hold or one box. An edit changes the table, and the text
 * is then changed to match. */
#ifndef FK_FLICK_EDIT_TRAITS_H
#define FK_FLICK_EDIT_TRAITS_H

#include "flick/edit.h"
#include "flick/script.h"

typedef enum fk_trait_kind {
    FK_TRAIT_BOX,
    FK_TRAIT_POINT,
    FK_TRAIT_EVENT,
    FK_TRAIT_PIVOT,
    FK_TRAIT_VALUE,
    FK_TRAIT_HOLD,
    FK_TRAIT_MOVE,
    FK_TRAIT_OPTION /* any other words of a line, named by their keyword */
} fk_trait_kind;

/* Traits of one key replace each other or add up, so they are written together. All of a step's
 * events have one key, because their order matters. */
typedef struct fk_key {
    fk_trait_kind kind;
    const char *name; /* "" for a kind that has no name */
} fk_key;

typedef struct fk_trait {
    fk_key key;
    fk_rect rect;     /* A point, a pivot and a move use only x and y. */
    fk_values values; /* A step's own value is the only one here. */
    fk_time hold;
    bool in_ticks, smooth;
} fk_trait;

typedef FK_LIST(fk_trait) fk_traits;

typedef struct fk_cell {
    int drawing;  /* FK_NONE at a position that a packed clip never shows */
    fk_flip flip; /* No edit changes these two, but one could lose them. */
    uint16_t behind;
    fk_traits traits; /* Only the first facing has those that all share. */
} fk_cell;

typedef struct fk_clip_traits {
    int count, sides;
    fk_cell *cells; /* all the positions of each facing in turn */
    fk_playback playback;
    fk_values values;
    bool is_tangled; /* Tags inside it play in their own way, which no line can say. */
} fk_clip_traits;

static inline fk_cell *fk_cell_at(const fk_clip_traits *clip, int side, int position) {
    return &clip->cells[side * clip->count + position];
}

static inline bool fk_differs_by_facing(fk_trait_kind kind) {
    return kind == FK_TRAIT_BOX || kind == FK_TRAIT_POINT || kind == FK_TRAIT_PIVOT;
}

/* The calls that take an arena fail, or return too little, only when it runs out of memory. */
bool fk_clip_traits_read(fk_arena *arena, fk_document *document, fk_document_clip clip,
                         fk_clip_traits *traits);
fk_traits fk_traits_of_key(fk_arena *arena, const fk_cell *cell, fk_key key);

/* These two are quick, and go by the clip as its author stated it, even if it has been packed. */
int fk_position_count(fk_document *document, fk_document_clip clip);
fk_playback fk_playback_of_clip(fk_document *document, fk_document_clip clip);
fk_playback fk_playback_of_plan(const fk_document *document, const fk_clip_plan *plan);

bool fk_keys_match(fk_key a, fk_key b);
bool fk_traits_match(fk_traits a, fk_traits b);
bool fk_values_match(fk_values a, fk_values b);

/* Appends the words that say a trait, such as "box hit 22 4 9 21 damage=12". */
void fk_put_trait(fk_buffer *out, const fk_trait *trait, fk_time tick);

#endif
