/* The numbers, times and colours of a .flick, read exactly and whatever the locale. Each call takes
 * the words that it needs, or fails as those of words.h do. */
#ifndef FK_FLICK_VALUES_H
#define FK_FLICK_VALUES_H

#include "flick/words.h"

#include <flickbook/load.h>

typedef struct fk_range {
    int first, last; /* in either order */
} fk_range;

bool fk_words_at_number(const fk_words *words);

bool fk_take_integer(fk_words *words, int low, int high, const char *expected, int *value);
bool fk_take_point(fk_words *words, fk_vec2 *point);

/* A range is "3" or "0-3". */
bool fk_take_range(fk_words *words, const char *expected, fk_range *range);

/* A size is "32x32", or "32" for a square. */
bool fk_take_size(fk_words *words, int *width, int *height);

/* A time is "120ms", "0.12s" or "4t". A hold must also be more than nothing. */
bool fk_take_time(fk_words *words, fk_time tick, fk_time *time);
bool fk_take_hold(fk_words *words, fk_time tick, fk_time *hold, bool *in_ticks);

/* Takes a number of times a second, and gives the time that one takes. */
bool fk_take_rate(fk_words *words, fk_time *period);

bool fk_take_colour(fk_words *words, fk_colour *colour);

/* The options of a source take all the words that are left. */
bool fk_take_source_options(fk_words *words, fk_time tick, fk_source_options *options);

/* Takes what follows the word `pivot`. */
bool fk_take_pivot(fk_words *words, fk_source_options *options);

#endif
