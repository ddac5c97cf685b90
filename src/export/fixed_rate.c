#include "export/fixed_rate.h"

#include "base/time.h"
#include "book/book.h"

#include <stdlib.h>

enum { MOST_FRAMES = 2000 };

static int64_t nearest_frame(fk_time time, fk_fixed_rate rate) {
    return (fk_share(2 * rate.count, time, rate.length) + 1) / 2;
}

int64_t fk_step_repeats(const fk_step *step, fk_fixed_rate rate) {
    return nearest_frame(step->start + step->hold, rate) - nearest_frame(step->start, rate);
}

/* It stops measuring once the error reaches `enough`. */
static fk_fixed_rate measure_rate(const fk_step *steps, const fk_clip *clip, int64_t count,
                                  fk_time enough) {
    fk_fixed_rate rate = {.length = clip->length, .count = count};
    for (int i = 1; i < clip->step_count && rate.error < enough; i++) {
        fk_time shown = fk_share(clip->length, nearest_frame(steps[i].start, rate), count);
        rate.error = FK_MAX(rate.error, llabs(shown - steps[i].start));
    }
    return rate;
}

fk_fixed_rate fk_clip_fixed_rate(const fk_book *book, int number, fk_time shortest) {
    const fk_clip *clip = fk_clip_get(book, number);
    const fk_step *steps = fk_clip_steps(book, number);
    fk_time frame = steps->hold;
    for (int i = 1; i < clip->step_count; i++)
        frame = fk_common_divisor(steps[i].hold, frame);
    int64_t most = FK_MAX(FK_MIN(clip->length / shortest, MOST_FRAMES), clip->step_count);
    if (clip->length / frame <= most)
        return (fk_fixed_rate){.length = clip->length, .count = clip->length / frame};

    fk_fixed_rate best = {.error = FK_MAX_TIME};
    for (int64_t count = clip->step_count; count <= most && best.error > FK_MILLISECOND; count++) {
        fk_fixed_rate rate = measure_rate(steps, clip, count, best.error);
        if (rate.error < best.error)
            best = rate;
    }
    return best;
}

bool fk_rate_is_inexact(const void *rates, int clip) {
    return ((const fk_fixed_rate *)rates)[clip].error > FK_MILLISECOND;
}

bool fk_clip_has_unequal_holds(const fk_book *book, int clip) {
    const fk_step *steps = fk_clip_steps(book, clip);
    for (int i = 1; i < fk_clip_get(book, clip)->step_count; i++)
        if (steps[i].hold != steps->hold)
            return true;
    return false;
}
