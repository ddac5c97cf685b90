/* What the two axes together say of a grid. */
#include "import/sheet/clues.h"

#include <math.h>

enum { MOST_CELLS = 1 << 14, MOST_BLOBS = 1 << 14 };

void fk_clues_of_shape(fk_grid grid, double *clues) {
    double aspect = log2((double)grid.cell_width / grid.cell_height);
    clues[FK_CLUE_GRID] = 1;
    clues[FK_CLUE_SQUARE] = grid.cell_width == grid.cell_height;
    clues[FK_CLUE_OBLONG] = fabs(aspect);
    clues[FK_CLUE_MARGIN] = grid.margin > 0;
    clues[FK_CLUE_SPACING] = grid.spacing > 0;
    clues[FK_CLUE_EQUAL_GUTTERS] = grid.margin && grid.spacing == grid.margin;
    clues[FK_CLUE_BORDERED] = grid.margin && grid.spacing == 2 * grid.margin;
    clues[FK_CLUE_WIDE_GUTTERS] = log2(1 + FK_MAX(grid.margin, grid.spacing));
}

typedef struct cell {
    int64_t ink, largest_blob;
} cell;

/* Whether more than an eighth of a span lies outside a band. */
static bool straddles(fk_cuts cuts, int band, int from, int to) {
    int start = cuts.margin + band * (cuts.cell + cuts.spacing);
    return (FK_MAX(start - from, 0) + FK_MAX(to - start - cuts.cell, 0)) * 8 > to - from;
}

static void weigh_cells(const cell *cells, int count, double *clues) {
    int used = 0;
    double crowded = 0;
    for (int i = 0; i < count; i++) {
        if (!cells[i].ink)
            continue;
        crowded += 1 - (double)cells[i].largest_blob / (double)cells[i].ink;
        used++;
    }
    if (!used)
        return;
    /* Where cells touch, blobs run together and their cells say little. */
    double apart = 1 - clues[FK_CLUE_STRADDLING];
    clues[FK_CLUE_CROWDED] = apart * crowded / used;
    clues[FK_CLUE_FEW_PICTURES] = apart / used;
}

bool fk_clues_of_cells(fk_arena *arena, const fk_survey *survey, fk_grid grid, double *clues) {
    fk_cuts across = {grid.cell_width, grid.margin, grid.spacing};
    fk_cuts down = {grid.cell_height, grid.margin, grid.spacing};
    int columns = fk_cuts_bands(across, survey->across.length);
    int rows = fk_cuts_bands(down, survey->down.length);
    int counted_rows = FK_MIN(rows, MOST_CELLS / columns + 1); /* enough to judge by */
    cell *cells = fk_arena_take(arena, (size_t)columns * (size_t)counted_rows, sizeof *cells);
    if (!cells)
        return false;
    int64_t ink = 1, straddling = 0;
    for (int i = 0; i < FK_MIN(survey->blob_count, MOST_BLOBS); i++) {
        const fk_blob *blob = &survey->blobs[i];
        int column = fk_cuts_band_at(across, survey->across.length, (blob->left + blob->right) / 2);
        int row = fk_cuts_band_at(down, survey->down.length, (blob->top + blob->bottom) / 2);
        ink += blob->ink;
        if (straddles(across, column, blob->left, blob->right) ||
            straddles(down, row, blob->top, blob->bottom))
            straddling += blob->ink;
        if (row >= counted_rows)
            continue;
        cell *home = &cells[row * columns + column];
        home->ink += blob->ink;
        home->largest_blob = FK_MAX(home->largest_blob, blob->ink);
    }
    clues[FK_CLUE_STRADDLING] = (double)straddling / (double)ink;
    weigh_cells(cells, columns * counted_rows, clues);
    return true;
}
