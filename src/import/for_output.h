/* The one call of the importer that packing needs beyond the public ones. */
#ifndef FK_IMPORT_FOR_OUTPUT_H
#define FK_IMPORT_FOR_OUTPUT_H

#include <flickbook/load.h>

/* Works as fk_load_assets does, for a book that will be written to `output`, which may be NULL.
 * Each packed file in a folder is left out with a warning, but that output gets no warning. */
fk_book *fk_load_assets_for_output(const char *const *paths, int count, const char *output,
                                   const fk_load_options *options, fk_error *error);

#endif
