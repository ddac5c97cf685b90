/** @file
 * An actor is a player that follows the rules of its book.
 *
 * Like a player, an actor is plain bytes that belong to the game. These calls never allocate and
 * cannot fail. Different threads may advance different actors of the same book. */
#ifndef FLICKBOOK_ACTOR_H
#define FLICKBOOK_ACTOR_H

#include "player.h"

FK_BEGIN_C

/** A player together with the values of its inputs. */
typedef struct fk_actor {
    fk_player player; /**< The actor's player. All the calls in player.h work on it. */
    fk_inputs inputs; /**< The values that the rules test. */
} fk_actor;

/** Returns an actor at the start of a clip, with every input at 0. */
FK_API fk_actor fk_actor_start(const fk_book *book, int clip);

/** Sets an input. The call only stores the value, and the next advance acts on it. A flag or a
 * trigger stores 0 or 1. An input that the book does not have is ignored.
 *
 * A trigger with a buffer stays set until a rule fires on it or its time runs out. Setting it to 0
 * does nothing, so a game may set its buttons in every frame. Presses that come before the same
 * advance are kept together, and a later press replaces them. */
FK_API void fk_actor_set(fk_actor *actor, const fk_book *book, int input, int32_t value);

/** Returns the value of an input, or 0 if the book has no such input. */
FK_API int32_t fk_actor_get(const fk_actor *actor, const fk_book *book, int input);

/** Cancels the press of a trigger, with or without a buffer. It ignores any other input. */
FK_API void fk_actor_cancel(fk_actor *actor, const fk_book *book, int input);

/** Restarts the random numbers for the rules that have a chance. Only the low 22 bits of `seed` are
 * used. Every actor starts with the seed 0, so give each its own seed if they should behave
 * differently. The call does nothing if the book has no rule with a chance. */
FK_API void fk_actor_seed(fk_actor *actor, const fk_book *book, uint32_t seed);

/** Works as fk_player_advance() does, and also follows the rules. It checks them at the start of a
 * clip, and at every boundary between steps when it is going forwards. If an input has changed,
 * it also checks them before any time passes. */
FK_API fk_events fk_actor_advance(fk_actor *actor, const fk_book *book, fk_time time);

/** Works as fk_player_tick() does, and also follows the rules. If a changed input makes a rule
 * begin a clip, that clip also takes no time in this call. */
FK_API fk_events fk_actor_tick(fk_actor *actor, const fk_book *book);

/** Works as fk_player_walk() does, and checks the rules as fk_actor_advance() does. When a rule
 * leaves a clip that has not finished, the new clip's movement covers the rest of the distance. */
FK_API fk_events fk_actor_walk(fk_actor *actor, const fk_book *book, double distance);

/** Returns whether an actor is safe to use with this book, as fk_player_is_valid() does. */
FK_API bool fk_actor_is_valid(const fk_actor *actor, const fk_book *book);

/** Moves an actor to a newly loaded book, as fk_player_reload() does. It carries the inputs over by
 * name. It also keeps the age of a buffered press, and the state of the random numbers. */
FK_API bool fk_actor_reload(fk_actor *actor, const fk_book *old_book, const fk_book *new_book);

FK_END_C

#include "detail/act.h"

#endif
