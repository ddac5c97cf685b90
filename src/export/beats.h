/* Times for targets that count more coarsely than Flickbook does. The moment at which each step
 * ends is rounded, and not its hold, so that errors never add up. */
#ifndef FK_EXPORT_BEATS_H
#define FK_EXPORT_BEATS_H

#include <flickbook/book.h>

/* A clip cut into equal beats, for a target that has one frame rate and so must repeat frames. */
typedef struct fk_beats {
    fk_time length; /* of the whole clip */
    int64_t count;
    fk_time error; /* It is the most by which a step ends early or late. */
} fk_beats;

/* Finds the fewest beats that give every hold exactly. If those would be shorter than `shortest`,
 * or run to thousands, it takes the fewest that are within a millisecond, or else the best. */
fk_beats fk_clip_beats(const fk_book *book, int number, fk_time shortest);

/* How many beats a step lasts. It may be 0 if the beats have an error. */
int64_t fk_step_beats(const fk_step *step, fk_beats beats);

/* Beats in a second. */
static inline double fk_beats_rate(fk_beats beats) {
    return (double)beats.count * (double)FK_SECOND / (double)beats.length;
}

static inline double fk_milliseconds(fk_time time) {
    fk_time unit = FK_MILLISECOND;
    return (double)time / (double)unit;
}

#endif
