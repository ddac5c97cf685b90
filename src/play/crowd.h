/* The inside of a crowd.
 *
 * A member does not count time: it has a deadline on the crowd's clock, and an advance looks only
 * at those whose deadline has passed. Most of them just go on to their next step, through a table.
 * Any other is marked as behind, which means that its state is still that of before the advance.
 * The ordinary player or actor brings it up to date when it is reported, so the two cannot
 * disagree.
 *
 * An actor takes the table too, while it is known that a try of its rules would do nothing. */
#ifndef FK_PLAY_CROWD_H
#define FK_PLAY_CROWD_H

#include "book/book.h"

#include <flickbook/crowd.h>

#include <string.h>

/* Deadlines are scanned this many at a time, so that a place among them fits in a byte. */
#define FK_CROWD_BLOCK 256

/* Reports are kept in groups of this many members, so that a place among them fits in 16 bits. */
#define FK_CROWD_GROUP 65536

/* The 32-bit clock wraps, so no deadline is further ahead than this: about a second and a half. */
#define FK_CROWD_HORIZON ((fk_time)1 << 30)

/* A member's state is one of the book's steps, in the facing that it shows, with these bits above
 * it. With none of them, it simply plays. */
enum {
    FK_MEMBER_STEP = (1 << 23) - 1,
    FK_MEMBER_OWN_SPEED = 1 << 23,
    FK_MEMBER_WATCHED = 1 << 24,        /* A rule may fire, or its step ends beyond the horizon. */
    FK_MEMBER_WATCHED_AT_END = 1 << 25, /* A rule may fire at the end of its clip. */
    FK_MEMBER_STORED = 1 << 26,         /* at rest, or due at every advance */
    FK_MEMBER_BEHIND = 1 << 27,
    FK_MEMBER_FLAGS_SHIFT = 28 /* The player's own flags start here. */
};

/* These two follow the book's last step, so that every state has a row in each table. */
enum { FK_STEP_OF_NO_CLIP, FK_STEP_OF_VACANCY, FK_EXTRA_STEPS };

/* A report waits for fk_crowd_next. It holds the step that the member was in, and above
 * that how many steps it went on after the first. Or else it is one of these. */
enum {
    FK_REPORT_EXTRA_SHIFT = 24,
    FK_REPORT_MOST_STEPS = 64,
    FK_REPORT_BEHIND = FK_REPORT_MOST_STEPS << FK_REPORT_EXTRA_SHIFT,
    FK_REPORT_KEPT, /* An input was set before it was taken, so the old actor was put aside. */
    FK_REPORT_LOST
};

typedef struct fk_member {
    int32_t speed;
    union {
        struct {
            uint32_t overshoot; /* 60,000ths of a flick past the step's end, once it is due */
            uint32_t horizons;  /* still to wait after the deadline */
        } running;
        uint32_t stored[2]; /* `left` above the 16 bits of `remainder` */
        int next_vacant;
    } as;
} fk_member;

/* A step's transition to the next: all that an advance needs of its fk_link, in less memory. */
typedef struct fk_transition {
    uint32_t stride;   /* Adding it to a state gives the next step. */
    uint32_t hold;     /* of the next step, or 0 if the table cannot be used */
    uint32_t blockers; /* A state with any of these bits cannot take it. */
    int drawing;       /* of the next step */
    bool notable;      /* whether fk_crowd_next has something to report */
    bool has_windows;  /* The clip has rules that hold only during some of its steps. */
    bool smooth;
    const fk_link *link;
} fk_transition;

/* A step's offset and scale at fk_at(0, 0) with one flip, as fk_apply_place takes them. */
typedef struct fk_offset_scale {
    float x, y, scale_x, scale_y;
} fk_offset_scale;

/* The same as an fk_instance, with room for a place's rotation, tint and blend to be mixed in. */
typedef struct fk_instance_template {
    fk_offset_scale local;
    int32_t rotation, drawing, tint;
    int32_t run; /* twice the page, so that adding the blend tells runs apart */
} fk_instance_template;

/* Where a step is, and what it shows. The page is FK_NONE if it shows nothing. */
typedef struct fk_step_info {
    int clip, step;
    int page, drawing;
} fk_step_info;

/* The bits that are set in a byte, as their places, one to a byte. */
typedef struct fk_bit_places {
    uint64_t places[256];
    uint8_t counts[256];
} fk_bit_places;

struct fk_crowd {
    fk_arena arena;
    const fk_book *book;
    int capacity, count;
    int used; /* members from here on have never been added */
    int first_vacant;
    uint32_t now;    /* the clock */
    fk_time elapsed; /* in the last advance */

    uint32_t *deadlines; /* the last flick before the member is due */
    uint32_t *states;
    int *drawings; /* A member that is behind still has its old one. */
    fk_member *members;
    fk_vec2 *directions; /* NULL if the book has no facings */

    /* The arrays in this group are NULL until an actor is added. */
    bool *is_actor;
    uint32_t *inputs; /* Each member has as many words of an fk_inputs as the book uses. */
    size_t input_words;
    fk_actor *kept;
    uint8_t *woken; /* a bit for each member that is due because an input changed */

    /* Each of these tables has a row for each of the book's steps. */
    fk_transition *transitions;
    fk_step_info *steps;
    fk_offset_scale (*placements)[4]; /* These two have an entry for each flip. */
    fk_instance_template (*templates)[4];

    /* The reports of the last advance, in the order of the members. */
    uint32_t *reports;
    uint16_t *report_places;
    int *group_ends;
    int report_count;
    int next_report, next_group;

    fk_bit_places bits;
};

static inline bool fk_crowd_has(const fk_crowd *crowd, int member) {
    return member >= 0 && member < crowd->used &&
           crowd->states[member] != (uint32_t)crowd->book->steps.count + FK_STEP_OF_VACANCY;
}

static inline bool fk_member_is_actor(const fk_crowd *crowd, int member) {
    return crowd->is_actor && crowd->is_actor[member];
}

static inline uint32_t fk_crowd_horizon(const fk_crowd *crowd) {
    return crowd->now + (uint32_t)FK_CROWD_HORIZON - 1;
}

/* The clock's reading before the last advance. */
static inline uint32_t fk_crowd_earlier(const fk_crowd *crowd) {
    return crowd->now - (uint32_t)crowd->elapsed;
}

static inline uint32_t *fk_member_inputs(const fk_crowd *crowd, int member) {
    return crowd->inputs + (size_t)member * crowd->input_words;
}

/* The words are `set`, `changed`, and then the numbers. */
static inline void fk_member_load_inputs(const fk_crowd *crowd, int member, fk_inputs *inputs) {
    const uint32_t *words = fk_member_inputs(crowd, member);
    *inputs = (fk_inputs){.set = words[0], .changed = words[1]};
    if (crowd->input_words > 2)
        memcpy(inputs->numbers, words + 2, (crowd->input_words - 2) * sizeof *words);
}

static inline void fk_member_save_inputs(fk_crowd *crowd, int member, const fk_inputs *inputs) {
    uint32_t *words = fk_member_inputs(crowd, member);
    words[0] = inputs->set;
    words[1] = inputs->changed;
    if (crowd->input_words > 2)
        memcpy(words + 2, inputs->numbers, (crowd->input_words - 2) * sizeof *words);
}

void fk_crowd_fill_tables(fk_crowd *crowd);

/* Members are passed as actors. A player's inputs are neither read nor written. */

/* A member at a reading of the clock, which must not be past its deadline + 1. */
void fk_member_unpack(const fk_crowd *crowd, int member, uint32_t clock, fk_actor *actor);

/* A member as it was before the advance in which the table gave it this report. */
void fk_member_undo(const fk_crowd *crowd, int member, uint32_t report, fk_actor *actor);

/* Applies the last advance to a member that one of those two calls returned. */
void fk_member_advance(const fk_crowd *crowd, int member, fk_actor *actor, fk_events *events);

/* A member as it is now, even if it is behind. */
void fk_member_read(const fk_crowd *crowd, int member, fk_actor *actor);

/* Makes a member this, as of now. */
void fk_member_pack(fk_crowd *crowd, int member, const fk_actor *actor);

/* Brings a member that is behind up to date, and drops its events. */
void fk_member_catch_up(fk_crowd *crowd, int member);

/* The book's step that shows a member at this place in a clip, which may be FK_NONE. */
uint32_t fk_member_step(const fk_crowd *crowd, int member, int clip, int step);

/* The report that a member is still waiting for, or NULL. */
uint32_t *fk_member_report(const fk_crowd *crowd, int member);

#endif
