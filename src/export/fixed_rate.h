/* Times for targets that count more coarsely than Flickbook does. The moment at which each step
 * ends is rounded, and not its hold, so that errors never add up. */
#ifndef FK_EXPORT_FIXED_RATE_H
#define FK_EXPORT_FIXED_RATE_H

#include <flickbook/book.h>

/* A clip cut into equal frames, for a target that has one frame rate and so must repeat frames. */
typedef struct fk_fixed_rate {
    fk_time length; /* of the whole clip */
    int64_t count;
    fk_time error; /* the most by which a step ends early or late */
} fk_fixed_rate;

/* Finds the fewest frames that give every hold exactly. If those would be shorter than `shortest`,
 * or run to thousands, it takes the fewest that are within a millisecond, or else the best. */
fk_fixed_rate fk_clip_fixed_rate(const fk_book *book, int number, fk_time shortest);

/* Says how many frames a step lasts. It may be 0 if the rate has an error. */
int64_t fk_step_repeats(const fk_step *step, fk_fixed_rate rate);

static inline double fk_frames_per_second(fk_fixed_rate rate) {
    return (double)rate.count * (double)FK_SECOND / (double)rate.length;
}

bool fk_clip_has_unequal_holds(const fk_book *book, int clip);

/* Takes an array with a rate for each clip, and says whether one is out by over a millisecond. */
bool fk_rate_is_inexact(const void *rates, int clip);

#endif
