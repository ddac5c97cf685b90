/* Finds the blows that an advance landed. Every step that was current during the advance is tested,
 * so no speed is too high for a short box. Nothing here allocates or fails.
 *
 *     fk_attack attack = {.box = "hit", .place = place, .memory = &memory,
 *                         .target_box = "body", .targets = foes, .target_count = foe_count};
 *     fk_hits hits = fk_hits_start(events, &attack);
 *     for (fk_hit hit; fk_hits_next(&hits, &hit);)
 *         life[hit.target] -= fk_value_number(hit.box->values, "damage", 1);
 */
#ifndef FLICKBOOK_HIT_H
#define FLICKBOOK_HIT_H

#include "player.h"

FK_BEGIN_C

#define FK_MAX_HITS 32

/* Whom each swing of one attacker has hit. A swing is an unbroken run of steps that have the
 * attack's box, in any facing. It forgets when a clip begins or loops.
 *
 * It is plain bytes that start zeroed: save it with the attacker. Any bytes are safe. When it is
 * full, the other swings give way. A swing that has hit FK_MAX_HITS targets hits no more, so share
 * a larger number of targets among several attacks, each with a memory of its own. */
typedef struct fk_hit_memory {
    struct fk_landed { /* the library's own */
        int32_t swing, id;
    } landed[FK_MAX_HITS];
} fk_hit_memory;

/* A character that may be hit, as it is now. */
typedef struct fk_target {
    fk_sprite sprite; /* An empty sprite is never hit. */
    fk_place place;
    fk_vec2 direction; /* as for fk_sprite_facing */
    int32_t id;        /* The memory knows the target by it, so give each its own. */
} fk_target;

typedef struct fk_attack {
    const char *box; /* It is the name of the attacker's boxes, such as "hit". */
    fk_place place;
    fk_vec2 direction;      /* as for fk_sprite_facing */
    const char *target_box; /* It is the name of the targets' boxes, such as "body". */
    const fk_target *targets;
    int target_count;
    fk_hit_memory *memory; /* With NULL, every pair of boxes that meet is a hit, at every call. */
} fk_attack;

typedef struct fk_hit {
    int target;                     /* It is a position in the attack's `targets`. */
    const fk_box *box, *target_box; /* They belong to the books, and hold the values. */
    fk_rect overlap;                /* It is where their upright rectangles meet in the world. */
    int clip, step;                 /* of the attacker */
    int swing;                      /* It is the first step of the swing. */
    fk_time at;                     /* It is when the step was entered, as for an event, or 0. */
} fk_hit;

/* The fields are the library's own. */
typedef struct fk_hits {
    fk_events events;
    fk_attack attack;
    fk_sprite sprite;
    fk_time at;
    int target, box, target_box;
} fk_hits;

/* Takes what an advance, a tick or a walk returned, whether or not its events have been pulled. A
 * tick does not test again a step that it leaves, so a box of N ticks is tested in N calls.
 *
 * The attack is copied, but its names, targets and memory must stay until the last hit is taken.
 * The memory sees only what passes through here. So use it once after every advance, with all the
 * targets together or with none, and take hits until there are no more. */
FK_API fk_hits fk_hits_start(fk_events events, const fk_attack *attack);

/* Takes the next hit, or returns false when there are no more. They come in order of time, then of
 * the targets, and then of the boxes as written. With a memory, a swing hits a target once. */
FK_API bool fk_hits_next(fk_hits *hits, fk_hit *hit);

FK_END_C
#endif
