/* Where a player is in its clip, and putting it somewhere else. */
#ifndef FK_PLAY_POSITION_H
#define FK_PLAY_POSITION_H

#include "book/book.h"

#include <flickbook/player.h>

/* fk_player.flags. Any of them keeps an advance off its inline short cut. */
enum {
    FK_PLAYER_FRESH = 1, /* its step has not been reported yet */
    FK_PLAYER_PAUSED = 2,
    FK_PLAYER_STOPPING = 4,
    FK_PLAYER_ALL_FLAGS = 7
};

static inline void fk_player_set_flag(fk_player *player, unsigned flag, bool on) {
    player->flags = (uint16_t)(on ? player->flags | flag : player->flags & ~flag);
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

void fk_player_enter_clip(fk_player *player, const fk_book *book, int clip);

/* The time that is the same fraction of `length` as the player is through its clip. */
fk_time fk_player_phase_in(const fk_player *player, const fk_book *book, fk_time length);

/* Enters a clip at the same fraction, or at its start if the player has finished. */
void fk_player_enter_at_phase(fk_player *player, const fk_book *book, int clip);

/* Goes to any time, however far outside the clip. */
void fk_player_enter_time(fk_player *player, const fk_book *book, fk_time time);

#endif
