/* The numbers, times, colours and facings of a .flick, read exactly and whatever the locale. Each
 * call takes the words that it needs, or fails as those of words.h do. */
#ifndef FK_FLICK_VALUES_H
#define FK_FLICK_VALUES_H

#include "flick/words.h"

#include <flickbook/copy.h>
#include <flickbook/load.h>

/* These may stand in and around a facing word, and mean nothing. */
#define FK_SEPARATORS " -_./"

typedef struct fk_range {
    int first, last; /* in either order */
} fk_range;

typedef FK_LIST(fk_range) fk_ranges;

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

/* A pair of colours is "#e0b090=#70a050". */
bool fk_take_colour_pair(fk_words *words, fk_colour_pair *pair);

/* A chance is "15%". */
bool fk_take_percent(fk_words *words, int *percent);

/* Takes NAME=VALUE, which must be next. */
bool fk_take_value(fk_words *words, fk_value *value);

/* Reads a facing word, or a number, as degrees clockwise from the right. The first call returns
 * false for any other text, without a message. */
bool fk_facing_angle(const char *text, float *angle);
bool fk_take_facing(fk_words *words, float *angle);

/* Takes one option of a source, such as "cell 32x32", other than `layers` and `prefix`. */
bool fk_take_source_option(fk_words *words, fk_source_options *options);

/* Fails if the options have `cell auto`. */
bool fk_check_no_guess(fk_words *words, const fk_source_options *options);

/* The options of a source take all the words that are left. */
bool fk_take_source_options(fk_words *words, fk_time tick, fk_source_options *options);

/* Takes what follows the word `pivot`. */
bool fk_take_pivot(fk_words *words, fk_source_options *options);

#endif
