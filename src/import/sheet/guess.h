/* How a bare sheet is cut, told from its pixels alone. */
#ifndef FK_IMPORT_SHEET_GUESS_H
#define FK_IMPORT_SHEET_GUESS_H

#include "import/sheet/survey.h"

/* A guess is unsure below odds of about seven to one. This is their logarithm. */
#define FK_UNSURE 2.0

enum { FK_GRIDS_KEPT = 24 };

/* The score is the logarithm of the odds on the grid. A zeroed one stands for there being none. */
typedef struct fk_candidate {
    fk_grid grid;
    double score;
} fk_candidate;

/* The best so far, in order. Of equals, the earlier stays ahead. */
typedef struct fk_shortlist {
    int count, room;
    fk_candidate best[FK_GRIDS_KEPT + 1];
} fk_shortlist;

/* These fail only when memory runs out. A grid that would lose ink scores -INFINITY. */
bool fk_rank_grids(fk_arena *arena, const fk_survey *survey, fk_shortlist *ranking);
bool fk_score_grid(fk_arena *arena, const fk_survey *survey, fk_candidate *candidate);

typedef struct fk_phrase {
    char text[96];
} fk_phrase;

/* A grid in the words that a .flick takes. With no grid, it says how many pictures there are. */
fk_phrase fk_describe_grid(fk_grid grid, int pictures);

/* The image must be loaded. A warning says what was guessed. The pictures are in reading order, in
 * the context's arena. This fails only when memory runs out. */
bool fk_guess_cuts(fk_context *context, const fk_image *image, fk_sheet_cuts *guess);

#endif
