/* A crowd advances very many players or actors of one book at once, for a fraction of the cost of
 * advancing each. Every member has the very bytes and events that it would have alone.
 *
 * fk_crowd_create allocates 30 bytes a member, 8 more if the book has facings, and 240 for each
 * step of each facing. The first actor allocates 73 more for each member, and 4 for each of the
 * book's numbers. Nothing else allocates.
 *
 * Threads may share a crowd only for the calls that take it as const. */
#ifndef FLICKBOOK_CROWD_H
#define FLICKBOOK_CROWD_H

#include "actor.h"
#include "batch.h"

FK_BEGIN_C

typedef struct fk_crowd fk_crowd;

/* The book must outlive the crowd. The caller frees it with fk_crowd_free, which allows NULL. */
FK_API fk_crowd *fk_crowd_create(const fk_book *book, int capacity, const fk_allocator *allocator,
                                 fk_error *error);
FK_API void fk_crowd_free(fk_crowd *crowd);

/* Returns the new member's number, which is below the capacity and stays its own until it is
 * removed. FK_NONE if the crowd is full, or the player is not valid for the book. A member that is
 * added as a player follows no rules. */
FK_API int fk_crowd_add(fk_crowd *crowd, fk_player player);
FK_API void fk_crowd_remove(fk_crowd *crowd, int member);
FK_API int fk_crowd_count(const fk_crowd *crowd);

/* To change a member's speed or anything else, get its player, change that, and set it. An actor
 * keeps its inputs. A number that is no member's gives a player whose clip is FK_NONE. Setting
 * fails for such a number, or a player that is not valid. */
FK_API fk_player fk_crowd_get(const fk_crowd *crowd, int member);
FK_API bool fk_crowd_set(fk_crowd *crowd, int member, fk_player player);

/* The same three calls, for a member that follows the rules. Adding and setting also fail if memory
 * runs out. A player reads as an actor whose inputs have never been set, and becomes an actor when
 * it is set to one. */
FK_API int fk_crowd_add_actor(fk_crowd *crowd, fk_actor actor);
FK_API fk_actor fk_crowd_get_actor(const fk_crowd *crowd, int member);
FK_API bool fk_crowd_set_actor(fk_crowd *crowd, int member, fk_actor actor);

/* As fk_actor_set. It does nothing unless the member is an actor. */
FK_API void fk_crowd_set_input(fk_crowd *crowd, int member, int input, int32_t value);

/* As fk_player_play. */
FK_API void fk_crowd_play(fk_crowd *crowd, int member, int clip);

/* Turns a member, so that every clip shows it as fk_sprite_facing would. It keeps the direction
 * until it is given another that is not zero. A new member has none. */
FK_API void fk_crowd_face(fk_crowd *crowd, int member, fk_vec2 direction);

FK_API void fk_crowd_advance(fk_crowd *crowd, fk_time time);

/* Takes the next member for which the last advance held a named event, a loop, a finish, a new clip
 * or movement, with what its own advance would have returned. So a member in a smooth step comes at
 * every advance. Members that only changed step may be passed over.
 *
 * Members may be added, changed and removed meanwhile, but one that is set, played or removed
 * before its turn loses it. Setting an input, or turning a member, loses nothing. */
FK_API bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events);

/* Empty for a number that is no member's, so a game can draw or test all below the capacity. */
FK_API fk_sprite fk_crowd_sprite(const fk_crowd *crowd, int member);

/* The drawing of that sprite for each number below the capacity, or FK_NONE where it is empty. The
 * array is the crowd's. Ask for it again after each advance, which is quickest once the events have
 * been pulled. */
FK_API const int *fk_crowd_drawings(fk_crowd *crowd);

/* Adds every member to a batch of either kind, in order of number, at `places[member]`. */
FK_API void fk_crowd_fill(const fk_crowd *crowd, fk_batch *batch, const fk_place *places);

FK_END_C
#endif
