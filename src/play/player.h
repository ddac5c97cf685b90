/* Where a player is in its clip, and putting it somewhere else. */
#ifndef FK_PLAY_PLAYER_H
#define FK_PLAY_PLAYER_H

#include "book/book.h"

#include <flickbook/player.h>

/* fk_player.flags. Any of them keeps an advance off its inline short cut. */
enum {
    FK_PLAYER_FRESH = 1, /* its step has not been reported yet */
    FK_PLAYER_PAUSED = 2,
    FK_PLAYER_STOPPING = 4,
    FK_PLAYER_QUIET = 8, /* with FRESH: the report leaves out the named events */
    FK_PLAYER_ALL_FLAGS = 15
};

static inline void fk_player_set_flag(fk_player *player, unsigned flag, bool on) {
    player->flags = (uint16_t)(on ? player->flags | flag : player->flags & ~flag);
}

/* Whether the named events of the player's step have been reported, or are not to be. */
static inline bool fk_player_is_quiet(const fk_player *player) {
    return (player->flags & (FK_PLAYER_FRESH | FK_PLAYER_QUIET)) != FK_PLAYER_FRESH;
}

/* These need a player that has a clip. */

static inline const fk_clip *fk_player_clip(const fk_player *player, const fk_book *book) {
    return &book->clips.items[player->clip].clip;
}

static inline const fk_step *fk_player_step(const fk_player *player, const fk_book *book) {
    return &fk_clip_steps(book, player->clip)[player->step];
}

static inline void fk_player_enter_step(fk_player *player, const fk_book *book, int step) {
    player->step = step;
    player->left = fk_player_step(player, book)->hold;
}

/* The step that comes before this one going backwards, or FK_NONE. */
int fk_player_step_before(const fk_player *player, const fk_book *book, int step);

static inline void fk_player_enter_clip(fk_player *player, const fk_book *book, int clip) {
    player->clip = clip;
    fk_player_set_flag(player, FK_PLAYER_STOPPING, false);
    player->step = 0;
    player->left = book->clips.items[clip].first_hold;
}

/* Enters a clip at the same fraction, or at its start if the player has finished. */
void fk_player_enter_at_phase(fk_player *player, const fk_book *book, int clip);

/* The same for a quiet change. `quiet` says whether the old step's named events need no report, and
 * the result says so of the new step. */
bool fk_player_enter_quietly(fk_player *player, const fk_book *book, int clip, bool quiet);

#endif
