/* Measuring the clues for one grid. The work grows with the number of cells, and not of pixels. */
#include "import/sheet/clues.h"

#include <math.h>

static bool is_blank(const fk_axis *axis, int from, int to) {
    return from >= to || axis->lines[from].next_inked >= to;
}

static bool is_power_of_two(int number) {
    return !(number & (number - 1));
}

static bool stands_out(const fk_axis *axis, int edge) {
    return edge == 0 || edge == axis->length || axis->lines[edge].change_rank > 0.5;
}

/* A gutter may be blank, or ruled, or repeat the edges of the cells on either side of `middle`. */
static bool is_gutter(const fk_axis *axis, int from, int middle, int to) {
    if (is_blank(axis, from, to))
        return true;
    bool ruled = stands_out(axis, from) && stands_out(axis, to), extruded = true;
    for (int i = from; i < to && (ruled || extruded); i++) {
        ruled = ruled && !axis->lines[i].varied;
        extruded = extruded && !axis->lines[i < middle ? i : i + 1].change;
    }
    return ruled || extruded;
}

static bool weigh_gutters(const fk_axis *axis, fk_cuts cuts, int bands, double *clues) {
    int pitch = cuts.cell + cuts.spacing, end = cuts.margin + bands * pitch - cuts.spacing;
    int rest = axis->length - end, painted = 0;
    bool fits = rest == cuts.margin;
    bool lopsided = !fits && (rest == 0 || rest == cuts.spacing);
    if (!fits && !lopsided && FK_MAX(cuts.margin, cuts.spacing) > 2)
        return false; /* too unlikely to be worth the time */
    bool stray_line = rest == 1 && !axis->lines[end].varied;
    if (!is_gutter(axis, 0, 0, cuts.margin) ||
        !(fits || lopsided ? is_gutter(axis, end, axis->length, axis->length)
                           : is_blank(axis, end, axis->length) || stray_line))
        return false;
    for (int seam = cuts.margin + cuts.cell; cuts.spacing && seam < end; seam += pitch) {
        if (!is_gutter(axis, seam, seam + cuts.spacing / 2, seam + cuts.spacing))
            return false;
        painted += !is_blank(axis, seam, seam + cuts.spacing);
    }
    /* In enlarged or flat art, any line is likely to repeat its neighbour. */
    clues[FK_CLUE_PAINTED_GUTTERS] = log2(1 + painted) * (1 - axis->copies) * (1 - axis->copies);
    clues[FK_CLUE_LOPSIDED] = lopsided;
    clues[FK_CLUE_LEFTOVER] = !fits && !lopsided;
    if (!fits && !lopsided && is_power_of_two(axis->length))
        clues[FK_CLUE_PADDED] = 1 - 1.0 / bands; /* few bands may fit any image by chance */
    return true;
}

/* How many standard deviations a sum of `count` ranks, less a half each, is from what chance would
 * give. Lines are not independent, so large values are played down. */
static double significance(double sum, int count) {
    return count ? asinh(sum * sqrt(12.0 / count)) : 0;
}

/* How much ink a cut before this line goes through: 0 for none, and 1 for a usual amount. */
static double ink_cut(const fk_axis *axis, const fk_line *line) {
    return fmin(line->bond / axis->mean_bond, 1);
}

/* A seam is evidence only if there is ink somewhere on both sides of it. */
static void weigh_seams(const fk_axis *axis, fk_cuts cuts, double *clues) {
    int pitch = cuts.cell + cuts.spacing, seams = 0, dirty = 0;
    double severed = 0, weak = 0, bluntest = 1;
    for (int at = cuts.margin + pitch - cuts.spacing + cuts.spacing / 2;
         at < axis->lines[axis->length].after_inked; at += pitch) {
        const fk_line *line = &axis->lines[at];
        if (!line->ink_before)
            continue;
        seams++;
        severed += ink_cut(axis, line);
        weak += 0.5 - line->bond_rank;
        if (line->bond) {
            dirty++;
            bluntest = FK_MIN(bluntest, line->change_rank);
        }
    }
    if (!seams)
        return;
    clues[FK_CLUE_SEVERED] = sqrt(severed / seams);
    clues[FK_CLUE_DIRTY_SEAMS] = (double)dirty / seams;
    clues[FK_CLUE_WEAK_SEAMS] = significance(weak, seams);
    clues[FK_CLUE_ALL_SHARP] = -log(1 - bluntest * (dirty > 0)) * dirty / (seams + 1);
}

/* Cards and buttons meet border to border, so the colours jump `depth` lines to either side of the
 * seam and not at it. */
static double framing(const fk_axis *axis, fk_cuts cuts, int bands, int depth) {
    int pitch = cuts.cell + cuts.spacing;
    double sharp = 0;
    for (int band = 1; band < bands; band++) {
        const fk_line *seam = &axis->lines[cuts.margin + band * pitch];
        double rank = FK_MIN(seam[-cuts.spacing - depth].change_rank, seam[depth].change_rank);
        sharp += seam->bond ? rank * rank * rank * rank : 0;
    }
    return sharp / bands;
}

static void weigh_echoes(const fk_axis *axis, int pitch, int bands, double *clues) {
    const fk_echo *echoes = axis->echoes;
    clues[FK_CLUE_INNER_ECHO] = echoes[FK_MIN(pitch, axis->length) * 5 / 8].best_rise;
    if (bands == 1)
        return;
    double here = echoes[pitch].likeness;
    int near = FK_MIN(FK_MAX(pitch / 16, 1), 4);
    double beside =
        FK_MAX(echoes[pitch - near].likeness, echoes[FK_MIN(pitch + near, axis->length)].likeness);
    clues[FK_CLUE_ECHO] = echoes[pitch].rise;
    clues[FK_CLUE_ECHO_PEAK] = sqrt(FK_MAX(here - beside, 0));
}

/* Where the ink lies in each band, and how much of it there is. */
static void weigh_bands(const fk_axis *axis, fk_cuts cuts, int bands, double *clues) {
    int used = 0, last = 0, lead = cuts.cell, trail = cuts.cell;
    double centres = 0, squares = 0, uneven = 0, split = 0, previous = 0;
    for (int band = 0; band < bands; band++) {
        int start = cuts.margin + band * (cuts.cell + cuts.spacing);
        const fk_line *from = &axis->lines[start], *to = from + cuts.cell;
        double ink = (double)(to->ink_before - from->ink_before);
        if (ink == 0)
            continue;
        double centre = (double)(to->moment_before - from->moment_before) / ink + 0.5 - start;
        double offset = centre / cuts.cell - 0.5, extent = to->after_inked - from->next_inked;
        centres += offset;
        squares += offset * offset;
        uneven += used ? fabs(ink - previous) / (ink + previous) : 0;
        split += 1 - (to->inked_before - from->inked_before) / extent;
        lead = FK_MIN(lead, from->next_inked - start);
        trail = FK_MIN(trail, start + cuts.cell - to->after_inked);
        previous = ink;
        last = band;
        used++;
    }
    if (!used)
        return;
    double mean = centres / used;
    clues[FK_CLUE_WANDER] = 4 * sqrt(FK_MAX(squares / used - mean * mean, 0));
    clues[FK_CLUE_UNEVEN] = uneven / FK_MAX(used - 1, 1);
    clues[FK_CLUE_SPLIT] = sqrt(split / used);
    clues[FK_CLUE_SKIPPED_BANDS] = sqrt(1 - used / (last + 1.0));
    clues[FK_CLUE_SNUG_GUTTERS] = cuts.spacing != 2 * cuts.margin && !lead && !trail;
}

/* How cleanly the cells would come apart into equal parts, if they divide so. */
static double divisibility(const fk_axis *axis, fk_cuts cuts, int bands, int parts) {
    if (cuts.cell % parts)
        return 0;
    double severed = 0;
    int seams = 0;
    for (int band = 0; band < bands; band++) {
        const fk_line *from = &axis->lines[cuts.margin + band * (cuts.cell + cuts.spacing)];
        int64_t first = from->ink_before, last = from[cuts.cell].ink_before;
        for (int at = cuts.cell / parts; first < last && at < cuts.cell; at += cuts.cell / parts) {
            bool one_sided = from[at].ink_before == first || from[at].ink_before == last;
            severed += one_sided ? 1 : ink_cut(axis, from + at);
            seams++;
        }
    }
    return seams ? 1 - severed / seams : 0;
}

bool fk_clues_of_axis(const fk_axis *axis, fk_cuts cuts, double *clues) {
    int bands = fk_cuts_bands(cuts, axis->length);
    if (!weigh_gutters(axis, cuts, bands, clues))
        return false;
    if (bands > 1)
        weigh_seams(axis, cuts, clues);
    weigh_echoes(axis, cuts.cell + cuts.spacing, bands, clues);
    weigh_bands(axis, cuts, bands, clues);
    double halves = divisibility(axis, cuts, bands, 2), thirds = divisibility(axis, cuts, bands, 3);
    clues[FK_CLUE_FRAMED] = fmax(framing(axis, cuts, bands, 1), framing(axis, cuts, bands, 2));
    clues[FK_CLUE_CLEAVES] = FK_MAX(halves * halves, thirds * thirds);
    clues[FK_CLUE_OFF_GRAIN] =
        (axis->grain_start - cuts.margin) % axis->grain || cuts.cell % axis->grain;
    clues[FK_CLUE_SMALL] = FK_MAX(log2(16.0 / cuts.cell), 0);
    clues[FK_CLUE_POWER_OF_TWO] = cuts.cell >= 8 && is_power_of_two(cuts.cell);
    clues[FK_CLUE_ROUND] = cuts.cell % 8 == 0;
    return true;
}

/* The clues that need both axes. */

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

bool fk_clues_of_grid(fk_arena *arena, const fk_survey *survey, fk_grid grid, double *clues,
                      bool *fits) {
    fk_cuts across = {grid.cell_width, grid.margin, grid.spacing};
    fk_cuts down = {grid.cell_height, grid.margin, grid.spacing};
    double clues_down[FK_CLUE_COUNT] = {0};
    *fits = across.cell <= survey->across.length - grid.margin &&
            down.cell <= survey->down.length - grid.margin &&
            fk_clues_of_axis(&survey->across, across, clues) &&
            fk_clues_of_axis(&survey->down, down, clues_down);
    for (int i = 0; i < FK_CLUE_COUNT; i++)
        clues[i] += clues_down[i];
    fk_clues_of_shape(grid, clues);
    return !*fits || fk_clues_of_cells(arena, survey, grid, clues);
}
