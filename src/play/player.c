/* Where a player is in its clip, and the controls that put it somewhere else. */
#include "play/player.h"

#include "base/time.h"

#include <math.h>

_Static_assert(sizeof(fk_player) == 24, "with no padding, equal players are equal bytes");

fk_time fk_player_time(const fk_player *player, const fk_book *book) {
    const fk_step *step = fk_step_get(book, player->clip, player->step);
    return step ? step->start + step->hold - player->left : 0;
}

int fk_player_step_before(const fk_player *player, const fk_book *book, int step) {
    const fk_clip *clip = fk_player_clip(player, book);
    if (step != clip->loop_from)
        return step ? step - 1 : FK_NONE;
    return player->flags & FK_PLAYER_STOPPING ? FK_NONE : clip->step_count - 1;
}

static fk_time time_within_clip(const fk_player *player, const fk_book *book, fk_time time) {
    const fk_clip *clip = fk_player_clip(player, book);
    if (time < clip->length)
        return FK_MAX(time, 0);
    if (player->flags & FK_PLAYER_STOPPING)
        return clip->length;
    if (clip->loop_from != FK_NONE) {
        fk_time intro = fk_clip_steps(book, player->clip)[clip->loop_from].start;
        return intro + (time - intro) % (clip->length - intro);
    }
    /* The player stops one flick before the end, so that the next advance starts the clip that
     * follows. */
    return clip->next == FK_NONE ? clip->length : clip->length - 1;
}

static void enter_time(fk_player *player, const fk_book *book, fk_time time) {
    time = time_within_clip(player, book, time);
    const fk_step *steps = fk_clip_steps(book, player->clip);
    int low = 0, high = fk_player_clip(player, book)->step_count - 1;
    while (low < high) {
        int middle = high - (high - low) / 2;
        if (steps[middle].start <= time)
            low = middle;
        else
            high = middle - 1;
    }
    player->step = low;
    player->left = steps[low].start + steps[low].hold - time;
}

/* The time that is the same fraction of `length` as the player is through its clip. It is rounded
 * up, so that two rules that hand a player back and forth never lose ground. */
static fk_time phase_in(const fk_player *player, const fk_book *book, fk_time length) {
    fk_time whole = fk_player_clip(player, book)->length,
            rest = whole - fk_player_time(player, book);
    return rest ? length - FK_MAX(fk_share(length, rest, whole), 1) : length;
}

void fk_player_enter_at_phase(fk_player *player, const fk_book *book, int clip) {
    fk_time length = book->clips.items[clip].clip.length;
    fk_time time = player->left ? phase_in(player, book, length) : 0;
    fk_player_enter_clip(player, book, clip);
    enter_time(player, book, time);
}

bool fk_player_enter_quietly(fk_player *player, const fk_book *book, int clip, bool quiet) {
    bool had_finished = !player->left;
    fk_player_enter_at_phase(player, book, clip);
    return !had_finished && (quiet || player->left != fk_player_step(player, book)->hold);
}

static void mark_unreported(fk_player *player, bool quiet) {
    fk_player_set_flag(player, FK_PLAYER_FRESH, true);
    fk_player_set_flag(player, FK_PLAYER_QUIET, quiet);
}

fk_player fk_player_start(const fk_book *book, int clip) {
    fk_player player = {.clip = FK_NONE, .speed = FK_SPEED_NORMAL};
    fk_player_restart(&player, book, clip);
    return player;
}

fk_sprite(fk_player_sprite)(const fk_player *player, const fk_book *book) {
    return fk_player_sprite_inline(player, book);
}

void fk_player_restart(fk_player *player, const fk_book *book, int clip) {
    if (!fk_clip_get(book, clip))
        return;
    fk_player_enter_clip(player, book, clip);
    mark_unreported(player, false);
}

void fk_player_play(fk_player *player, const fk_book *book, int clip) {
    if (clip != player->clip)
        fk_player_restart(player, book, clip);
}

void fk_player_switch(fk_player *player, const fk_book *book, int clip) {
    if (player->clip == FK_NONE) {
        fk_player_restart(player, book, clip);
    } else if (clip != player->clip && fk_clip_get(book, clip)) {
        mark_unreported(player, false);
        fk_player_enter_at_phase(player, book, clip);
    }
}

void fk_player_switch_quietly(fk_player *player, const fk_book *book, int clip) {
    if (player->clip == FK_NONE)
        fk_player_restart(player, book, clip);
    else if (clip != player->clip && fk_clip_get(book, clip))
        mark_unreported(player,
                        fk_player_enter_quietly(player, book, clip, fk_player_is_quiet(player)));
}

void fk_player_seek(fk_player *player, const fk_book *book, fk_time time) {
    if (player->clip == FK_NONE)
        return;
    enter_time(player, book, time);
    fk_player_set_flag(player, FK_PLAYER_FRESH | FK_PLAYER_QUIET, false);
    player->remainder = 0;
}

void fk_player_set_speed(fk_player *player, double speed) {
    double whole = isnan(speed) ? 0 : round(speed * FK_SPEED_NORMAL);
    player->speed = (int32_t)FK_MAX(-INT32_MAX, FK_MIN(whole, INT32_MAX));
}

/* The speed is rounded up, since one that is too slow by any amount ends a whole tick late. */
void fk_player_fit(fk_player *player, const fk_book *book, fk_time time) {
    if (player->clip == FK_NONE)
        return;
    time = FK_MAX(1, FK_MIN(time, FK_MAX_TIME));
    fk_time length = fk_player_clip(player, book)->length;
    int64_t whole = FK_MIN(length / time, INT32_MAX);
    int64_t speed =
        (whole + 1) * FK_SPEED_NORMAL - fk_share(FK_SPEED_NORMAL, time - length % time, time);
    player->speed = (int32_t)FK_MIN(speed, INT32_MAX);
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
        mark_unreported(player, false);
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
    bool stray_quiet = (player->flags & (FK_PLAYER_FRESH | FK_PLAYER_QUIET)) == FK_PLAYER_QUIET;
    if (player->flags > FK_PLAYER_ALL_FLAGS || stray_quiet ||
        player->remainder >= FK_SPEED_NORMAL || player->speed == INT32_MIN)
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
        fk_time time = phase_in(player, old_book, fk_clip_get(new_book, clip)->length);
        player->clip = clip;
        enter_time(player, new_book, time);
        return true;
    }
    player->clip = FK_NONE;
    player->step = 0;
    player->left = 0;
    fk_player_restart(player, new_book, 0);
    return false;
}
