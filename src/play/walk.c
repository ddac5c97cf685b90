/* Advancing by distance: pixels are turned into the time that the clip takes to cover them. */
#include "base/time.h"
#include "play/advance.h"
#include "play/player.h"

#include <flickbook/actor.h>

#include <math.h>

/* Lengths are whole 60,000ths of a pixel, so that thirds and tenths add up exactly. */
#define PIXEL 60000.0
#define FARTHEST 1e12

static int64_t stride_of(const fk_step *step) {
    double x = step->move_x, y = step->move_y;
    return (int64_t)round(sqrt(x * x + y * y) * PIXEL);
}

static int64_t stride_from(const fk_step *steps, int first, int count) {
    int64_t total = 0;
    for (int i = first; i < count; i++)
        total += stride_of(&steps[i]);
    return total;
}

/* Rounded up, so that measuring the length again from this time gives the same length. */
static fk_time time_into(const fk_step *step, int64_t length) {
    int64_t stride = stride_of(step);
    if (!length)
        return 0;
    return FK_MIN(step->hold - fk_share(step->hold, stride - length, stride), step->hold - 1);
}

/* How much of its step's stride a player has covered. */
static int64_t length_into(const fk_player *player, const fk_step *step) {
    return fk_share(stride_of(step), step->hold - player->left, step->hold);
}

static bool can_walk(const fk_player *player, const fk_book *book) {
    const fk_clip *clip = fk_player_clip(player, book);
    int first = clip->loop_from != FK_NONE && player->step >= clip->loop_from ? clip->loop_from : 0;
    return stride_from(fk_clip_steps(book, player->clip), first, clip->step_count) != 0;
}

/* An absurd walk leaves out some whole laps, so that its time cannot overflow. */
static int64_t most_laps(fk_time lap_time) {
    return FK_MAX_TIME / 16 / lap_time;
}

/* Skips the whole laps that fit in `length`, and returns the length that remains. */
static int64_t walk_laps(fk_cursor *cursor, fk_lap_finder *laps, int64_t length, int64_t lap) {
    int64_t count = FK_MIN(length / lap, most_laps(cursor->covered - laps->covered));
    return length % lap + (count - fk_laps_skip(laps, cursor, count)) * lap;
}

/* A rule may change the clip at any boundary, so the time is found by a trial of the advance. */
static fk_time time_forwards(fk_cursor cursor, int64_t length) {
    const fk_player *player = &cursor.player;
    fk_lap_finder laps = {0};
    int64_t length_at_mark = 0;
    cursor.distance = FK_MAX_TIME;
    for (;;) {
        const fk_step *step = fk_player_step(player, cursor.book);
        int64_t done = length_into(player, step), rest = stride_of(step) - done;
        if (length < rest)
            return cursor.covered +
                   FK_MAX(time_into(step, done + length) - (step->hold - player->left), 0);
        length -= rest;
        fk_crossing crossing;
        if (!fk_cursor_cross(&cursor, &crossing) || crossing.kind == FK_EVENT_FINISH)
            return cursor.covered;
        bool begins_lap =
            cursor.begins_clip || player->step == fk_player_clip(player, cursor.book)->loop_from;
        if (begins_lap && !can_walk(player, cursor.book))
            return cursor.covered;
        if (fk_laps_close(&laps, &cursor)) {
            if (length == length_at_mark) /* The rules keep it on steps that go nowhere. */
                return laps.covered;
            length = walk_laps(&cursor, &laps, length, length_at_mark - length);
        } else if (fk_laps_marked(&laps)) {
            length_at_mark = length;
        }
    }
}

/* No rule is tried backwards, so this stays within one clip. The length and the result are
 * negative. */
static fk_time time_backwards(const fk_player *player, const fk_book *book, int64_t length) {
    const fk_clip *clip = fk_player_clip(player, book);
    const fk_step *steps = fk_clip_steps(book, player->clip);
    int step = player->step;
    fk_time time = player->left - steps[step].hold;
    for (length += length_into(player, &steps[step]); length < 0;) {
        if (step == clip->loop_from) {
            int64_t lap = stride_from(steps, step, clip->step_count);
            fk_time lap_time = clip->length - steps[step].start;
            time -= FK_MIN(-length / lap, most_laps(lap_time)) * lap_time;
            length %= lap;
            step = clip->step_count;
        }
        if (!length || !step--)
            return time;
        length += stride_of(&steps[step]);
        time -= steps[step].hold;
    }
    return time + time_into(&steps[step], length);
}

static fk_events walk_by(fk_player *player, fk_inputs *inputs, const fk_book *book,
                         double distance) {
    if (player->clip == FK_NONE)
        return (fk_events){0};
    double pixels = isnan(distance) ? 0 : FK_MAX(-FARTHEST, FK_MIN(distance, FARTHEST));
    int64_t length = (int64_t)round(pixels * PIXEL);
    fk_entry entry = fk_advance_begin(player, inputs, book);
    fk_cursor start = fk_advance_cursor(player, inputs, book, entry);
    if (length && can_walk(player, book))
        start.distance =
            length > 0 ? time_forwards(start, length) : time_backwards(player, book, length);
    fk_events events;
    fk_advance_end(player, inputs, &start, &events);
    return events;
}

fk_events fk_player_walk(fk_player *player, const fk_book *book, double distance) {
    return walk_by(player, NULL, book, distance);
}

fk_events fk_actor_walk(fk_actor *actor, const fk_book *book, double distance) {
    return walk_by(&actor->player, &actor->inputs, book, distance);
}
