/* Advancing by distance: pixels are turned into the time that the clip takes to cover them. */
#include "base/time.h"
#include "play/position.h"
#include "play/trip.h"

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

typedef struct walker {
    const fk_clip *clip;
    const fk_step *steps;
    int step;
    int64_t length; /* still to go from the start of `step`; negative going backwards */
    fk_time time;   /* from the player to the start of `step` */
} walker;

/* Takes whole laps of the loop at once. False if the loop goes nowhere. */
static bool walk_laps(walker *w) {
    int64_t lap = stride_from(w->steps, w->clip->loop_from, w->clip->step_count);
    if (!lap)
        return false;
    fk_time lap_time = w->clip->length - w->steps[w->clip->loop_from].start;
    int64_t laps = w->length / lap, most = FK_MAX_TIME / 16 / lap_time;
    w->length -= laps * lap;
    w->time += FK_MAX(-most, FK_MIN(laps, most)) * lap_time;
    return true;
}

static fk_time walk_forwards(walker *w) {
    while (w->length >= stride_of(&w->steps[w->step])) {
        w->length -= stride_of(&w->steps[w->step]);
        w->time += w->steps[w->step].hold;
        if (++w->step == w->clip->step_count)
            w->step = w->clip->loop_from;
        if (w->step == FK_NONE || (w->step == w->clip->loop_from && !walk_laps(w)))
            return w->time;
    }
    return w->time + time_into(&w->steps[w->step], w->length);
}

static fk_time walk_backwards(walker *w) {
    while (w->length < 0) {
        if (w->step == w->clip->loop_from) {
            if (!walk_laps(w) || !w->length)
                return w->time;
            w->step = w->clip->step_count;
        }
        if (!w->step--)
            return w->time;
        w->length += stride_of(&w->steps[w->step]);
        w->time -= w->steps[w->step].hold;
    }
    return w->time + time_into(&w->steps[w->step], w->length);
}

static fk_time time_to_walk(const fk_player *player, const fk_book *book, int64_t length) {
    walker w = {fk_player_clip(player, book), fk_clip_steps(book, player->clip), player->step, 0,
                0};
    const fk_step *step = &w.steps[w.step];
    int first_ahead =
        w.clip->loop_from != FK_NONE && w.step >= w.clip->loop_from ? w.clip->loop_from : 0;
    if (!stride_from(w.steps, first_ahead, w.clip->step_count))
        return 0;
    w.time = player->left - step->hold;
    w.length = fk_share(stride_of(step), -w.time, step->hold) + length;
    return length > 0 ? walk_forwards(&w) : walk_backwards(&w);
}

fk_events fk_player_walk(fk_player *player, const fk_book *book, double distance) {
    double pixels = isnan(distance) ? 0 : FK_MAX(-FARTHEST, FK_MIN(distance, FARTHEST));
    int64_t length = (int64_t)round(pixels * PIXEL);
    bool moves = length && player->clip != FK_NONE;
    return fk_trip_take(book, player, NULL, moves ? time_to_walk(player, book, length) : 0);
}
