/* What artists and exporters state in the name of an image. Each call looks only at the last name
 * of a path, which may have its extension or not. */
#ifndef FK_IMPORT_FILE_NAMES_H
#define FK_IMPORT_FILE_NAMES_H

#include <flickbook/base.h>

/* Where a statement stands in the name. */
typedef struct fk_name_part {
    const char *start, *end;
} fk_name_part;

/* Each gives zero or false if the name states no such thing. `part` may be NULL. */

/* "Run (32x32)", "run_32x32" or "32 x 32 run". */
bool fk_name_size(const char *name, int *width, int *height, fk_name_part *part);

/* The number of frames in "run_strip8" or "run 8 frames". */
int fk_name_count(const char *name, fk_name_part *part);

/* The hold in "frame_01_delay-0.04s", as the sites that split GIFs write it. */
fk_time fk_name_delay(const char *name, fk_name_part *part);

/* Finds the first of a list of words in lower case, such as "run walk", in any text and any case.
 * A word ends where the letters do, or where a capital follows a small letter. */
const char *fk_name_find_word(const char *text, const char *words);

#endif
