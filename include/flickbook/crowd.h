/** @file
 * A crowd advances very many players or actors of one book at once.
 *
 * This costs much less than advancing each one. Every member has exactly the bytes and the events
 * that it would have alone.
 *
 * fk_crowd_create() allocates 30 bytes for each member, or 38 if the book has facings, and 240
 * bytes for each step of each facing. The first actor allocates 73 more bytes for each member, and
 * 4 more for each of the book's numbers. Nothing else allocates.
 *
 * Threads may share a crowd only for the calls that take it as const. */
#ifndef FLICKBOOK_CROWD_H
#define FLICKBOOK_CROWD_H

#include "actor.h"
#include "batch.h"

FK_BEGIN_C

/** Many players or actors of one book. Each of them is a *member*, and is known by its number. */
typedef struct fk_crowd fk_crowd;

/** Creates an empty crowd with room for `capacity` members. It returns NULL if the capacity
 * is out of range, or if memory runs out. The book
 * must outlive the crowd, and the caller frees the crowd with fk_crowd_free(). */
FK_API fk_crowd *fk_crowd_create(const fk_book *book, int capacity, const fk_allocator *allocator,
                                 fk_error *error);

/** Frees a crowd. It does nothing if `crowd` is NULL. */
FK_API void fk_crowd_free(fk_crowd *crowd);

/** Adds a copy of a player, which follows no rules, and returns the new member's number. The number
 * is less than the capacity, and the member keeps it until it is removed. The call returns FK_NONE
 * if the crowd is full, or if the player is not valid for the book. */
FK_API int fk_crowd_add(fk_crowd *crowd, fk_player player);

/** Removes a member, if there is one with this number. A later member may get its number. */
FK_API void fk_crowd_remove(fk_crowd *crowd, int member);

/** Returns how many members the crowd has. */
FK_API int fk_crowd_count(const fk_crowd *crowd);

/** Returns a copy of a member's player. If there is no such member, the player's clip is FK_NONE.
 * To change a member's speed or anything else, get its player, change the player, and set it. */
FK_API fk_player fk_crowd_get(const fk_crowd *crowd, int member);

/** Replaces a member's player. A member that is an actor keeps its inputs. The call returns false
 * if there is no such member, or if the player is not valid for the book. */
FK_API bool fk_crowd_set(fk_crowd *crowd, int member, fk_player player);

/** Works as fk_crowd_add() does, for a member that follows the rules. It also returns FK_NONE if
 * memory runs out. */
FK_API int fk_crowd_add_actor(fk_crowd *crowd, fk_actor actor);

/** Works as fk_crowd_get() does, but returns an actor. A member that is only a player gives an
 * actor whose inputs have never been set. */
FK_API fk_actor fk_crowd_get_actor(const fk_crowd *crowd, int member);

/** Works as fk_crowd_set() does, but replaces the inputs too. A member that was only a player
 * becomes an actor. The call also returns false if memory runs out. */
FK_API bool fk_crowd_set_actor(fk_crowd *crowd, int member, fk_actor actor);

/** Sets a member's input, as fk_actor_set() does. It does nothing unless the member is an actor. */
FK_API void fk_crowd_set_input(fk_crowd *crowd, int member, int input, int32_t value);

/** Changes a member's clip, as fk_player_play() does. */
FK_API void fk_crowd_play(fk_crowd *crowd, int member, int clip);

/** Turns a member, so that every clip shows it as fk_sprite_facing() would. The member keeps the
 * direction until you give it another one that is not zero. A new member has no direction. */
FK_API void fk_crowd_face(fk_crowd *crowd, int member, fk_vec2 direction);

/** Lets time pass for every member. Afterwards, take the events with fk_crowd_next(). */
FK_API void fk_crowd_advance(fk_crowd *crowd, fk_time time);

/** Takes the next member that has something to report, or returns false when there are no more.
 * `events` gets what the member's own advance would have returned.
 *
 * A member is reported if the last advance gave it a named event, a loop, a finish, a new clip or
 * movement. So a member in a smooth step is reported after every advance. A member that only
 * changed step may be skipped.
 *
 * You may add, change and remove members between these calls. If you set, play or remove a member
 * before it is reported, its events are lost. Setting an input or turning a member loses nothing.
 */
FK_API bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events);

/** Returns the sprite that a member is showing. The sprite is empty if there is no such member, so
 * a game can draw or test every number below the capacity. */
FK_API fk_sprite fk_crowd_sprite(const fk_crowd *crowd, int member);

/** Returns an array with the drawing of fk_crowd_sprite() for each number below the capacity. An
 * empty sprite gives FK_NONE. The crowd owns the array. Ask for it again after each advance. That
 * is fastest after you have taken the events. */
FK_API const int *fk_crowd_drawings(fk_crowd *crowd);

/** Adds every member to a batch of either kind, in the order of their numbers. Each member is
 * placed at `places[member]`. */
FK_API void fk_crowd_fill(const fk_crowd *crowd, fk_batch *batch, const fk_place *places);

FK_END_C
#endif
