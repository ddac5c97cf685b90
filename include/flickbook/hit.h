/** @file
 * Finds the hits that an attack made during an advance.
 *
 * Every step that was current during the advance is tested, so even a very short box hits at any
 * speed.
 *
 * ```
 * fk_attack attack = {.box = "hit", .place = place, .memory = &memory,
 *                     .target_box = "body", .targets = foes, .target_count = foe_count};
 * fk_hits hits = fk_hits_start(events, &attack);
 * for (fk_hit hit; fk_hits_next(&hits, &hit);)
 *     life[hit.target] -= fk_value_number(hit.box->values, "damage", 1);
 * ```
 *
 * These calls never allocate and cannot fail. Threads may share the targets, but not a memory. */
#ifndef FLICKBOOK_HIT_H
#define FLICKBOOK_HIT_H

#include "player.h"

FK_BEGIN_C

/** The most hits that an fk_hit_memory holds. */
#define FK_MAX_HITS 32

/** Remembers which targets each swing of one attacker has hit, so that it hits each only once.
 *
 * A *swing* is an unbroken run of steps that have the attack's box, in any facing. The memory is
 * cleared when a clip begins or loops. It is plain bytes that belong to the game: start it zeroed,
 * and save it with the attacker. Any bytes are safe to use.
 *
 * When the memory is full, it forgets other swings to make room. A swing that has hit FK_MAX_HITS
 * targets hits no more. To hit more than that, divide the targets among several attacks, each with
 * its own memory. */
typedef struct fk_hit_memory {
    /** @privatesection */
    struct fk_landed {
        int32_t swing, id;
    } landed[FK_MAX_HITS];
} fk_hit_memory;

/** A character that may be hit, as it is now. */
typedef struct fk_target {
    fk_sprite sprite;  /**< What the character shows. An empty sprite is never hit. */
    fk_place place;    /**< Where the character is. */
    fk_vec2 direction; /**< Which way the character faces, as for fk_sprite_facing(). */

    /** The number by which the memory knows this target. Give each target a different one, because
     * a swing hits only one of the targets that share a number. */
    int32_t id;
} fk_target;

/** An attacker, and the targets that it may hit. */
typedef struct fk_attack {
    const char *box;          /**< The name of the attacker's boxes, such as "hit". */
    fk_place place;           /**< Where the attacker is. */
    fk_vec2 direction;        /**< Which way the attacker faces, as for fk_sprite_facing(). */
    const char *target_box;   /**< The name of the targets' boxes, such as "body". */
    const fk_target *targets; /**< The characters that may be hit. */
    int target_count;         /**< The length of `targets`. */

    /** The attacker's memory. If it is NULL, every pair of boxes that overlap is a hit, after every
     * advance. */
    fk_hit_memory *memory;
} fk_attack;

/** One box of the attacker that has met one box of a target. The books own both boxes. */
typedef struct fk_hit {
    int target;               /**< The target's index in fk_attack.targets. This is not its `id`. */
    const fk_box *box;        /**< The attacker's box, with values such as the damage. */
    const fk_box *target_box; /**< The target's box. */
    fk_rect overlap;          /**< Where the boxes' upright rectangles overlap in the world. */
    int clip, step;           /**< The attacker's clip and step. */
    int swing;                /**< The first step of the swing. */

    /** When the step was entered, as in fk_event.at. It is 0 if that was before this advance. */
    fk_time at;
} fk_hit;

/** The hits of one advance. Take them with fk_hits_next(). */
typedef struct fk_hits {
    /** @privatesection */
    fk_events events;
    fk_attack attack;
    fk_sprite sprite;
    fk_time at;
    int target, box, target_box;
} fk_hits;

/** Starts looking for the hits of an advance, a tick or a walk. Pass what that call returned,
 * whether or not you have taken its events. A tick does not test again a step that it leaves, so a
 * box that lasts N ticks is tested in N calls.
 *
 * The attack is copied, but its names, targets and memory must stay valid until you have taken the
 * last hit. The memory learns only of the advances that you pass here. So make this call once after
 * every advance, with all the targets together or with none, and then take all the hits. */
FK_API fk_hits fk_hits_start(fk_events events, const fk_attack *attack);

/** Takes the next hit, or returns false when there are no more. Hits come in order of time, then in
 * the order of the targets, and then in the order in which the boxes were written. With a memory, a
 * swing hits each target once. */
FK_API bool fk_hits_next(fk_hits *hits, fk_hit *hit);

FK_END_C
#endif
