#include "export/beats.h"

#include "base/time.h"
#include "book/book.h"

#include <stdlib.h>

enum { MOST_BEATS = 2000 };

static fk_time common_divisor(fk_time a, fk_time b) {
    while (b) {
        fk_time rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static int64_t nearest_beat(fk_time time, fk_beats beats) {
    return (fk_share(2 * beats.count, time, beats.length) + 1) / 2;
}

int64_t fk_step_beats(const fk_step *step, fk_beats beats) {
    return nearest_beat(step->start + step->hold, beats) - nearest_beat(step->start, beats);
}

/* It stops measuring once the error reaches `enough`. */
static fk_beats measure_beats(const fk_step *steps, const fk_clip *clip, int64_t count,
                              fk_time enough) {
    fk_beats beats = {.length = clip->length, .count = count};
    for (int i = 1; i < clip->step_count && beats.error < enough; i++) {
        fk_time shown = fk_share(clip->length, nearest_beat(steps[i].start, beats), count);
        beats.error = FK_MAX(beats.error, llabs(shown - steps[i].start));
    }
    return beats;
}

fk_beats fk_clip_beats(const fk_book *book, int number, fk_time shortest) {
    const fk_clip *clip = fk_clip_get(book, number);
    const fk_step *steps = fk_clip_steps(book, number);
    fk_time beat = steps->hold;
    for (int i = 1; i < clip->step_count; i++)
        beat = common_divisor(steps[i].hold, beat);
    int64_t most = FK_MAX(FK_MIN(clip->length / shortest, MOST_BEATS), clip->step_count);
    if (clip->length / beat <= most)
        return (fk_beats){.length = clip->length, .count = clip->length / beat};

    fk_beats best = {.error = FK_MAX_TIME};
    for (int64_t count = clip->step_count; count <= most && best.error > FK_MILLISECOND; count++) {
        fk_beats beats = measure_beats(steps, clip, count, best.error);
        if (beats.error < best.error)
            best = beats;
    }
    return best;
}
