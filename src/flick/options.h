/* The options of a source. */
#ifndef FK_FLICK_OPTIONS_H
#define FK_FLICK_OPTIONS_H

#include "flick/words.h"

#include <flickbook/load.h>

/* Takes all the words that are left. */
bool fk_take_source_options(fk_words *words, fk_time tick, fk_source_options *options);

/* What follows the word `pivot`. */
bool fk_take_pivot(fk_words *words, fk_source_options *options);

#endif
