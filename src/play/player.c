/* The player's controls. */
#include "draw/sprite.h"
#include "play/position.h"
#include "play/trip.h"

#include <math.h>

_Static_assert(sizeof(fk_player) == 24, "with no padding, equal players are equal bytes");

fk_player fk_player_start(const fk_book *book, int clip) {
    fk_player player = {.clip = FK_NONE, .speed = FK_SPEED_NORMAL};
    fk_player_restart(&player, book, clip);
    return player;
}

fk_events fk_player_advance_call(fk_player *player, const fk_book *book, fk_time time) {
    return fk_trip_take_time(book, player, NULL, time);
}

fk_sprite fk_player_sprite(const fk_player *player, const fk_book *book) {
    if (player->clip == FK_NONE)
        return (fk_sprite){0};
    return fk_step_sprite(book, fk_player_step(player, book));
}

void fk_player_restart(fk_player *player, const fk_book *book, int clip) {
    if (!fk_clip_get(book, clip))
        return;
    fk_player_enter_clip(player, book, clip);
    fk_player_set_flag(player, FK_PLAYER_FRESH, true);
}

void fk_player_play(fk_player *player, const fk_book *book, int clip) {
    if (clip != player->clip)
        fk_player_restart(player, book, clip);
}

void fk_player_switch(fk_player *player, const fk_book *book, int clip) {
    if (player->clip == FK_NONE) {
        fk_player_restart(player, book, clip);
    } else if (clip != player->clip && fk_clip_get(book, clip)) {
        fk_player_set_flag(player, FK_PLAYER_FRESH, true);
        fk_player_enter_at_phase(player, book, clip);
    }
}

void fk_player_seek(fk_player *player, const fk_book *book, fk_time time) {
    if (player->clip == FK_NONE)
        return;
    fk_player_enter_time(player, book, time);
    fk_player_set_flag(player, FK_PLAYER_FRESH, false);
    player->remainder = 0;
}

void fk_player_set_speed(fk_player *player, double speed) {
    double whole = isnan(speed) ? 0 : round(speed * FK_SPEED_NORMAL);
    player->speed = (int32_t)FK_MAX(-INT32_MAX, FK_MIN(whole, INT32_MAX));
}

void fk_player_pause(fk_player *player, bool paused) {
    fk_player_set_flag(player, FK_PLAYER_PAUSED, paused);
}

bool fk_player_is_paused(const fk_player *player) {
    return player->flags & FK_PLAYER_PAUSED;
}

void fk_player_stop_at_end(fk_player *player, const fk_book *book, bool stop) {
    fk_player_set_flag(player, FK_PLAYER_STOPPING, stop);
    if (stop || player->left || player->clip == FK_NONE)
        return;
    const fk_clip *clip = fk_player_clip(player, book);
    if (clip->loop_from == FK_NONE) {
        fk_player_restart(player, book, clip->next);
    } else {
        fk_player_enter_step(player, book, clip->loop_from);
        fk_player_set_flag(player, FK_PLAYER_FRESH, true);
    }
}

bool fk_player_is_finished(const fk_player *player) {
    return !player->left;
}

static bool may_rest(const fk_player *player, const fk_clip *clip) {
    bool goes_on = clip->loop_from != FK_NONE || clip->next != FK_NONE;
    return player->step == clip->step_count - 1 && (!goes_on || player->flags & FK_PLAYER_STOPPING);
}

bool fk_player_is_valid(const fk_player *player, const fk_book *book) {
    if (player->flags > FK_PLAYER_ALL_FLAGS || player->remainder >= FK_SPEED_NORMAL ||
        player->speed == INT32_MIN)
        return false;
    if (player->clip == FK_NONE)
        return !player->step && !player->left;
    const fk_step *step = fk_step_get(book, player->clip, player->step);
    return step && player->left >= 0 && player->left <= step->hold &&
           (player->left || may_rest(player, fk_player_clip(player, book)));
}

bool fk_player_reload(fk_player *player, const fk_book *old_book, const fk_book *new_book) {
    const fk_clip *old = fk_clip_get(old_book, player->clip);
    int clip = old ? fk_clip_find(new_book, old->name) : FK_NONE;
    if (clip != FK_NONE) {
        fk_time time = fk_player_phase_in(player, old_book, fk_clip_get(new_book, clip)->length);
        player->clip = clip;
        fk_player_enter_time(player, new_book, time);
        return true;
    }
    player->clip = FK_NONE;
    player->step = 0;
    player->left = 0;
    fk_player_restart(player, new_book, 0);
    return false;
}
