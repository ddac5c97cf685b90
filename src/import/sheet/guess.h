/* How a bare sheet is cut, told from its pixels alone. */
#ifndef FK_IMPORT_SHEET_GUESS_H
#define FK_IMPORT_SHEET_GUESS_H

#include "document/loader.h"

typedef struct fk_sheet_guess {
    fk_grid grid;            /* zeroed if there is none */
    const fk_area *pictures; /* with no grid: the separate pictures, or none to leave it whole */
    int picture_count;
} fk_sheet_guess;

/* Says what it guessed through fk_loader_warn. The pictures are in reading order, in the loader's
 * arena. Fails only when memory runs out. */
bool fk_sheet_guess_cuts(fk_loader *loader, const fk_image *image, fk_sheet_guess *guess);

#endif
