/* An actor is a player that follows its book's rules. With its inputs it is still plain bytes, and
 * player.h's calls work on its player. Nothing here allocates or fails. */
#ifndef FLICKBOOK_ACTOR_H
#define FLICKBOOK_ACTOR_H

#include "player.h"

FK_BEGIN_C

typedef struct fk_actor {
    fk_player player;
    fk_inputs inputs;
} fk_actor;

/* Every input starts at 0. */
FK_API fk_actor fk_actor_start(const fk_book *book, int clip);

/* Only stores the value; the next advance acts on it. Flags and triggers keep 0 or 1. An input
 * that the book lacks is ignored, and reads as 0.
 *
 * A trigger with a buffer stays set until a rule fires on it or its time runs out. Setting it to 0
 * does nothing, so a game may set its buttons every frame. Presses before the same advance are kept
 * together, and a later press replaces them. */
FK_API void fk_actor_set(fk_actor *actor, const fk_book *book, int input, int32_t value);
FK_API int32_t fk_actor_get(const fk_actor *actor, const fk_book *book, int input);

/* Takes back a press of a trigger, with or without a buffer. Any other input is ignored. */
FK_API void fk_actor_cancel(fk_actor *actor, const fk_book *book, int input);

/* Restarts the draws of the rules that have a chance, from the low 22 bits of `seed`. An actor
 * starts with the seed 0. It does nothing if the book has no such rule. */
FK_API void fk_actor_seed(fk_actor *actor, const fk_book *book, uint32_t seed);

/* As fk_player_advance, and tries the rules: at the start, at every step boundary going forwards,
 * and before any time passes if an input has changed. */
FK_API fk_events fk_actor_advance(fk_actor *actor, const fk_book *book, fk_time time);

/* As fk_player_tick. A clip that a rule begins on a changed input also takes no time. */
FK_API fk_events fk_actor_tick(fk_actor *actor, const fk_book *book);

/* As fk_player_walk, and tries the rules as fk_actor_advance does. When a rule leaves a clip that
 * has not finished, the rest of the distance goes by the new clip's movement. */
FK_API fk_events fk_actor_walk(fk_actor *actor, const fk_book *book, double distance);

/* As fk_player_is_valid and fk_player_reload. Inputs are carried over by name, and so are the age
 * of a buffered press and the state of the draws. */
FK_API bool fk_actor_is_valid(const fk_actor *actor, const fk_book *book);
FK_API bool fk_actor_reload(fk_actor *actor, const fk_book *old_book, const fk_book *new_book);

FK_END_C

#include "detail/act.h"

#endif
