/* Finding the number that counts a frame in its name. format.h has fk_tag_sequences. */
#ifndef FK_IMPORT_SEQUENCES_H
#define FK_IMPORT_SEQUENCES_H

#include "import/format.h"

/* The next number in the last name of a path that is not a size, a scale or a delay, or NULL.
 * `after` is the one before, or NULL to get the first. */
const char *fk_next_frame_number(const char *name, const char *after);

/* What follows such a number, without a delay or an extension. NULL when memory runs out. */
char *fk_frame_number_tail(fk_arena *arena, const char *name, const char *number);

#endif
