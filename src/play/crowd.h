/* The inside of a crowd.
 *
 * A member does not count time: it has a deadline on the crowd's clock, and an advance looks only
 * at those whose deadline has passed. Most of them just go on to their next step, through a table.
 * Any other is marked as behind, which means that its state is still that of before the advance.
 * The ordinary player brings it up to date when it is next looked at, so the two cannot disagree.
 */
#ifndef FK_PLAY_CROWD_H
#define FK_PLAY_CROWD_H

#include "book/book.h"

#include <flickbook/crowd.h>

/* Deadlines are scanned this many at a time, so that a place among them fits in a byte. */
#define FK_CROWD_BLOCK 256

/* The 32-bit clock wraps, so no deadline is further ahead than this: about a second and a half. */
#define FK_CROWD_HORIZON ((fk_time)1 << 30)

/* A member's state is one of the book's steps, with these above it. With none, it simply plays. */
enum {
    FK_MEMBER_STEP = (1 << 23) - 1,
    FK_MEMBER_OWN_SPEED = 1 << 23,
    FK_MEMBER_FAR = 1 << 24,    /* its step ends beyond the horizon */
    FK_MEMBER_STORED = 1 << 25, /* it is not running forwards, moves smoothly, or was just set */
    FK_MEMBER_BEHIND = 1 << 26,
    FK_MEMBER_VACANT = 1 << 27,
    FK_MEMBER_FLAGS_SHIFT = 28 /* where the player's own flags are */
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
    fk_member *members;

    /* For each of the book's steps. Apart, so that the tightest loop indexes them at no cost. */
    int *clips;
    uint32_t *next_steps;
    uint32_t *next_holds; /* 0 if the table cannot take a member on */
    bool *notable;        /* whether the way on has anything for fk_crowd_next */

    /* Who was due in the last advance, block after block, and the state that each was in. */
    uint8_t *due_places;
    uint32_t *due_states;
    int *block_ends;
    int due_count;
    int reported, reported_blocks;
    int *behind;
    int behind_count;

    fk_bit_places bits;
};

/* A member's player at a reading of the clock, which must not be past its deadline + 1. */
fk_player fk_member_unpack(const fk_crowd *crowd, uint32_t state, uint32_t deadline,
                           fk_member member, uint32_t clock);

/* Makes a member this player, as of now. A stored one is slower, but reports nothing. */
void fk_member_pack(fk_crowd *crowd, int member, const fk_player *player);
void fk_member_store(fk_crowd *crowd, int member, const fk_player *player);

/* A member that is behind, as it was before the last advance. */
fk_player fk_member_before(const fk_crowd *crowd, int member);

static inline uint32_t fk_crowd_horizon(const fk_crowd *crowd) {
    return crowd->now + (uint32_t)FK_CROWD_HORIZON - 1;
}

#endif
