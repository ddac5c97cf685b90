/* What the builder works out for the short cuts of players, actors and crowds. player.h includes
 * it, so that they can be inline. Nothing here is for use. */
#ifndef FLICKBOOK_DETAIL_TABLES_H
#define FLICKBOOK_DETAIL_TABLES_H

FK_BEGIN_C

/* While the inputs pass a guard, a try of the rules that it covers fires none and draws no chance.
 * If nothing makes that certain, it is a guard that never passes. */
typedef struct fk_guard {
    uint32_t mask, value; /* The flags and triggers in `mask` must have this value. */

    /* The number in this slot must be from `first` to `first + span`. That range may wrap round, so
     * it can also be every number, or all but one. */
    uint32_t slot, first, span;
} fk_guard;

static inline bool fk_guard_passes(const fk_guard *guard, const fk_inputs *inputs) {
    return (inputs->set & guard->mask) == guard->value &&
           (uint32_t)inputs->numbers[guard->slot] - guard->first <= guard->span;
}

/* One step of a clip, and the way on from it for a player that is not stopping at the end. */
typedef struct fk_link {
    fk_sprite sprite;
    fk_time next_hold; /* It is 0 if the inline short cut cannot take the way on. */
    int32_t next_clip, next_step;
    fk_vec2 move;           /* It is the step's whole movement, flipped as the step is. */
    const fk_event *events; /* These are the events on the way, all at time 0, or NULL. */
    int16_t event_count;
    bool smooth;    /* The step moves all the time, which the inline short cut cannot follow. */
    fk_guard guard; /* It covers every try of the rules on the way. */
} fk_link;

/* An input that is no number is a flag or a plain trigger, or else is buffered or missing. */
enum { FK_SLOT_FLAG = FK_MAX_NUMBERS, FK_SLOT_OTHER };

typedef struct fk_tables {
    /* Each clip has a link for each of its steps, and all are in one array, clip after clip. The
     * clip FK_NONE has one empty link. */
    const fk_link *const *links;
    int link_count;
    uint32_t buffered; /* It has a bit for each trigger that has a buffer. */
    fk_time tick;
    bool has_smooth;              /* It is false if no link is smooth. */
    uint8_t slots[FK_MAX_INPUTS]; /* Each is an input's place in fk_inputs.numbers, or FK_SLOT_*. */
} fk_tables;

static inline const fk_tables *fk_tables_of(const fk_book *book) {
    return (const fk_tables *)(const void *)book;
}

FK_END_C
#endif
