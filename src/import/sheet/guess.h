/* How a bare sheet is cut, told from its pixels alone. */
#ifndef FK_IMPORT_SHEET_GUESS_H
#define FK_IMPORT_SHEET_GUESS_H

#include "document/image.h"

/* The image must be loaded. A warning says what was guessed. The pictures are in reading order, in
 * the context's arena. This fails only when memory runs out. */
bool fk_guess_cuts(fk_context *context, const fk_image *image, fk_sheet_cuts *guess);

#endif
