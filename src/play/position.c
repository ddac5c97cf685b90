#include "play/position.h"

#include "base/time.h"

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

void fk_player_enter_clip(fk_player *player, const fk_book *book, int clip) {
    player->clip = clip;
    fk_player_set_flag(player, FK_PLAYER_STOPPING, false);
    fk_player_enter_step(player, book, 0);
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
    /* A flick short of the end leaves it to the next advance to go on to what follows. */
    return clip->next == FK_NONE ? clip->length : clip->length - 1;
}

void fk_player_enter_time(fk_player *player, const fk_book *book, fk_time time) {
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

/* Rounded up, so that two rules that hand a player back and forth never lose ground. */
fk_time fk_player_phase_in(const fk_player *player, const fk_book *book, fk_time length) {
    fk_time whole = fk_player_clip(player, book)->length,
            rest = whole - fk_player_time(player, book);
    return rest ? length - FK_MAX(fk_share(length, rest, whole), 1) : length;
}

void fk_player_enter_at_phase(fk_player *player, const fk_book *book, int clip) {
    fk_time length = book->clips.items[clip].clip.length;
    fk_time time = player->left ? fk_player_phase_in(player, book, length) : 0;
    fk_player_enter_clip(player, book, clip);
    fk_player_enter_time(player, book, time);
}
