/* Tries every grid that would lose no ink, and takes the one with the best odds. The axes are
 * judged apart, their best cuts are paired, and only the best pairs are judged cell by cell. */
#include "import/sheet/guess.h"

#include "import/sheet/clues.h"

#include <stdio.h>

enum { LEAST_CELL = 3, WIDEST_GUTTER = 16, CUTS_KEPT = 10, GRIDS_KEPT = 24 };

/* A guess is unsure below odds of about seven to one. This is their logarithm. */
#define UNSURE 2.0

static const double weights[FK_CLUE_COUNT] = {
#define CLUE(name, weight) weight,
#include "import/sheet/clues.def"
#undef CLUE
};

/* A zeroed one stands for there being no grid. */
typedef struct candidate {
    fk_grid grid;
    double score;
} candidate;

/* The best so far, in order. Of equals, the earlier stays ahead. */
typedef struct shortlist {
    int count, room;
    candidate best[GRIDS_KEPT + 1];
} shortlist;

static void offer(shortlist *list, candidate offered) {
    int at = list->count;
    for (; at > 0 && list->best[at - 1].score < offered.score; at--)
        list->best[at] = list->best[at - 1];
    list->best[at] = offered;
    list->count += list->count < list->room;
}

static double weigh(const double *clues) {
    double score = 0;
    for (int i = 0; i < FK_CLUE_COUNT; i++)
        score += weights[i] * clues[i];
    return score;
}

/* The candidates' cells are square, since only one side of them is known yet. */
static shortlist best_cuts(const fk_axis *axis, int margin, int spacing) {
    shortlist list = {.room = CUTS_KEPT};
    for (int cell = axis->length - margin; cell >= FK_MAX(LEAST_CELL, spacing); cell--) {
        double clues[FK_CLUE_COUNT] = {0};
        if (fk_clues_of_axis(axis, (fk_cuts){cell, margin, spacing}, clues))
            offer(&list, (candidate){{cell, cell, margin, spacing}, weigh(clues)});
    }
    return list;
}

static bool parts_ink(const fk_axis *axis, int cell, fk_grid grid) {
    fk_cuts cuts = {cell, grid.margin, grid.spacing};
    return fk_cuts_band_at(cuts, axis->length, axis->lines[0].next_inked) !=
           fk_cuts_band_at(cuts, axis->length, axis->lines[axis->length].after_inked - 1);
}

static void pair_cuts(const fk_survey *survey, int margin, int spacing, shortlist *grids) {
    shortlist across = best_cuts(&survey->across, margin, spacing);
    if (!across.count)
        return;
    shortlist down = best_cuts(&survey->down, margin, spacing);
    for (const candidate *x = across.best; x < across.best + across.count; x++)
        for (const candidate *y = down.best; y < down.best + down.count; y++) {
            fk_grid grid = {x->grid.cell_width, y->grid.cell_height, margin, spacing};
            if (!parts_ink(&survey->across, grid.cell_width, grid) &&
                !parts_ink(&survey->down, grid.cell_height, grid))
                continue;
            double clues[FK_CLUE_COUNT] = {0};
            fk_clues_of_shape(grid, clues);
            offer(grids, (candidate){grid, x->score + y->score + weigh(clues)});
        }
}

static bool rank_grids(fk_arena *arena, const fk_survey *survey, shortlist *ranking) {
    shortlist grids = {.room = GRIDS_KEPT};
    for (int margin = 0; survey->ink && margin <= WIDEST_GUTTER; margin++)
        for (int spacing = 0; spacing <= WIDEST_GUTTER; spacing++)
            pair_cuts(survey, margin, spacing, &grids);

    *ranking = (shortlist){.room = GRIDS_KEPT};
    offer(ranking, (candidate){.score = 0});
    for (const candidate *c = grids.best; c < grids.best + grids.count; c++) {
        double clues[FK_CLUE_COUNT] = {0};
        if (!fk_clues_of_cells(arena, survey, c->grid, clues))
            return false;
        offer(ranking, (candidate){c->grid, c->score + weigh(clues)});
    }
    return true;
}

typedef struct phrase {
    char text[96];
} phrase;

/* A grid is given in the words that a .flick takes. */
static phrase describe(fk_grid grid, int pictures) {
    phrase words = {"one whole picture"};
    if (grid.margin || grid.spacing)
        snprintf(words.text, sizeof words.text, "cell %dx%d margin %d spacing %d", grid.cell_width,
                 grid.cell_height, grid.margin, grid.spacing);
    else if (grid.cell_width)
        snprintf(words.text, sizeof words.text, "cell %dx%d", grid.cell_width, grid.cell_height);
    else if (pictures)
        snprintf(words.text, sizeof words.text, "%d separate pictures with no grid", pictures);
    return words;
}

static void report(fk_context *context, const shortlist *ranking, int pictures) {
    const candidate *first = &ranking->best[0], *second = &ranking->best[1];
    phrase chosen = describe(first->grid, pictures);
    if (ranking->count > 1 && first->score - second->score < UNSURE) {
        phrase runner_up = describe(second->grid, pictures);
        fk_context_warn(context, FK_WARNING_GUESS, "guessed %s, but unsure: the runner-up is %s",
                        chosen.text, runner_up.text);
    } else {
        fk_context_warn(context, FK_WARNING_GUESS, "guessed %s", chosen.text);
    }
}

static bool guess_with(fk_context *context, fk_arena *scratch, const fk_image *image,
                       fk_sheet_cuts *guess) {
    fk_survey survey;
    shortlist ranking;
    fk_area *pictures = NULL;
    int count;
    if (!fk_survey_take(scratch, image, &survey) || !rank_grids(scratch, &survey, &ranking) ||
        !fk_survey_pictures(scratch, &survey, &pictures, &count))
        return false;
    guess->grid = ranking.best[0].grid;
    if (!guess->grid.cell_width && count) {
        guess->pictures = fk_arena_copy(&context->arena, pictures, (size_t)count, sizeof *pictures);
        if (!guess->pictures)
            return false;
        guess->picture_count = count;
    }
    report(context, &ranking, count);
    return true;
}

bool fk_guess_cuts(fk_context *context, const fk_image *image, fk_sheet_cuts *guess) {
    *guess = (fk_sheet_cuts){0};
    fk_arena scratch = fk_arena_start(&context->arena.allocator, &context->error);
    bool ok = guess_with(context, &scratch, image, guess);
    fk_arena_free(&scratch);
    return ok;
}
