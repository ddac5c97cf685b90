/* A crowd advances very many players of one book at once, for a fraction of the cost of advancing
 * each. Every member ends up with the very bytes that a single player would have. It runs no rules.
 * Only fk_crowd_create allocates: 29 bytes a member, and 13 for each step of the book. */
#ifndef FLICKBOOK_CROWD_H
#define FLICKBOOK_CROWD_H

#include "batch.h"
#include "player.h"

FK_BEGIN_C

typedef struct fk_crowd fk_crowd;

/* The book must outlive the crowd. The caller frees it with fk_crowd_free, which allows NULL. */
FK_API fk_crowd *fk_crowd_create(const fk_book *book, int capacity, const fk_allocator *allocator,
                                 fk_error *error);
FK_API void fk_crowd_free(fk_crowd *crowd);

/* Returns the new member's number, which is below the capacity and stays its own until it is
 * removed. FK_NONE if the crowd is full, or the player is not valid for the book. */
FK_API int fk_crowd_add(fk_crowd *crowd, fk_player player);
FK_API void fk_crowd_remove(fk_crowd *crowd, int member);
FK_API int fk_crowd_count(const fk_crowd *crowd);

/* To change a member's speed or anything else, get its player, change that, and set it. A number
 * that is no member's gives a player whose clip is FK_NONE. Setting fails for such a number, or a
 * player that is not valid. */
FK_API fk_player fk_crowd_get(const fk_crowd *crowd, int member);
FK_API bool fk_crowd_set(fk_crowd *crowd, int member, fk_player player);

/* As fk_player_play. */
FK_API void fk_crowd_play(fk_crowd *crowd, int member, int clip);

FK_API void fk_crowd_advance(fk_crowd *crowd, fk_time time);

/* Takes the next member for which the last advance held a named event, a loop, a finish or
 * movement, with what fk_player_advance would have returned. So a member in a smooth step comes at
 * every advance. Members that only changed step may be passed over. Members may be added, changed
 * and removed meanwhile, but one that is changed or removed before its turn loses it. */
FK_API bool fk_crowd_next(fk_crowd *crowd, int *member, fk_events *events);

/* Empty for a number that is no member's, so a game can draw or test all below the capacity. */
FK_API fk_sprite fk_crowd_sprite(const fk_crowd *crowd, int member);

/* Adds every member to a batch, in order of number, at `places[member]`. */
FK_API void fk_crowd_fill(const fk_crowd *crowd, fk_batch *batch, const fk_place *places);

FK_END_C
#endif
