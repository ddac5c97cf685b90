/* The evidence for a grid. Each clue is a number, mostly from 0 to 1, and their weighted sum is the
 * logarithm of the odds on the grid against there being none.
 *
 * Along one axis, a band is a column or a row of cells, a seam is where two bands meet, and a
 * gutter is the margin or the spacing. */
#ifndef FK_IMPORT_SHEET_CLUES_H
#define FK_IMPORT_SHEET_CLUES_H

#include "import/sheet/survey.h"

enum {
#define CLUE(name, weight) FK_CLUE_##name,
#include "import/sheet/clues.def"
#undef CLUE
    FK_CLUE_COUNT
};

/* A grid along one axis. */
typedef struct fk_cuts {
    int cell, margin, spacing;
} fk_cuts;

static inline int fk_cuts_bands(fk_cuts cuts, int length) {
    return (length - cuts.margin + cuts.spacing) / (cuts.cell + cuts.spacing);
}

/* The band that a line is in, or follows; the first, if it is in the margin. */
static inline int fk_cuts_band_at(fk_cuts cuts, int length, int line) {
    int band = FK_MAX(line - cuts.margin, 0) / (cuts.cell + cuts.spacing);
    return FK_MIN(band, fk_cuts_bands(cuts, length) - 1);
}

/* Fills in a zeroed array's clues from one axis. False if these cuts would lose ink. */
bool fk_clues_of_axis(const fk_axis *axis, fk_cuts cuts, double *clues);

/* Those that need both axes: from the grid's numbers alone, and from where the blobs fall in it. */
void fk_clues_of_shape(fk_grid grid, double *clues);
bool fk_clues_of_cells(fk_arena *arena, const fk_survey *survey, fk_grid grid, double *clues);

/* All of them, with those of the two axes added up. `*fits` is false if the grid would lose ink. */
bool fk_clues_of_grid(fk_arena *arena, const fk_survey *survey, fk_grid grid, double *clues,
                      bool *fits);

#endif
