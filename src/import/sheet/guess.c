/* Tries every grid that would lose no ink, and takes the one with the best odds. The axes are
 * judged apart, their best cuts are paired, and only the best pairs are judged cell by cell. */
#include "import/sheet/guess.h"

#include "import/sheet/clues.h"

#include <math.h>
#include <stdio.h>

enum { LEAST_CELL = 3, WIDEST_GUTTER = 16, CUTS_KEPT = 10 };

static const double weights[FK_CLUE_COUNT] = {
#define CLUE(name, weight) weight,
#include "import/sheet/clues.def"
#undef CLUE
};

static void offer(fk_shortlist *list, fk_candidate offered) {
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
static fk_shortlist best_cuts(const fk_axis *axis, int margin, int spacing) {
    fk_shortlist list = {.room = CUTS_KEPT};
    for (int cell = axis->length - margin; cell >= FK_MAX(LEAST_CELL, spacing); cell--) {
        double clues[FK_CLUE_COUNT] = {0};
        if (fk_clues_of_axis(axis, (fk_cuts){cell, margin, spacing}, clues))
            offer(&list, (fk_candidate){{cell, cell, margin, spacing}, weigh(clues)});
    }
    return list;
}

static bool parts_ink(const fk_axis *axis, int cell, fk_grid grid) {
    fk_cuts cuts = {cell, grid.margin, grid.spacing};
    return fk_cuts_band_at(cuts, axis->length, axis->lines[0].next_inked) !=
           fk_cuts_band_at(cuts, axis->length, axis->lines[axis->length].after_inked - 1);
}

static void pair_cuts(const fk_survey *survey, int margin, int spacing, fk_shortlist *grids) {
    fk_shortlist across = best_cuts(&survey->across, margin, spacing);
    if (!across.count)
        return;
    fk_shortlist down = best_cuts(&survey->down, margin, spacing);
    for (const fk_candidate *x = across.best; x < across.best + across.count; x++)
        for (const fk_candidate *y = down.best; y < down.best + down.count; y++) {
            fk_grid grid = {x->grid.cell_width, y->grid.cell_height, margin, spacing};
            if (!parts_ink(&survey->across, grid.cell_width, grid) &&
                !parts_ink(&survey->down, grid.cell_height, grid))
                continue;
            double clues[FK_CLUE_COUNT] = {0};
            fk_clues_of_shape(grid, clues);
            offer(grids, (fk_candidate){grid, x->score + y->score + weigh(clues)});
        }
}

bool fk_rank_grids(fk_arena *arena, const fk_survey *survey, fk_shortlist *ranking) {
    fk_shortlist grids = {.room = FK_GRIDS_KEPT};
    for (int margin = 0; survey->ink && margin <= WIDEST_GUTTER; margin++)
        for (int spacing = 0; spacing <= WIDEST_GUTTER; spacing++)
            pair_cuts(survey, margin, spacing, &grids);

    *ranking = (fk_shortlist){.room = FK_GRIDS_KEPT};
    offer(ranking, (fk_candidate){.score = 0});
    for (const fk_candidate *c = grids.best; c < grids.best + grids.count; c++) {
        double clues[FK_CLUE_COUNT] = {0};
        if (!fk_clues_of_cells(arena, survey, c->grid, clues))
            return false;
        offer(ranking, (fk_candidate){c->grid, c->score + weigh(clues)});
    }
    return true;
}

bool fk_score_grid(fk_arena *arena, const fk_survey *survey, fk_candidate *candidate) {
    double clues[FK_CLUE_COUNT] = {0};
    bool fits;
    if (!fk_clues_of_grid(arena, survey, candidate->grid, clues, &fits))
        return false;
    candidate->score = fits ? weigh(clues) : -INFINITY;
    return true;
}

fk_phrase fk_describe_grid(fk_grid grid, int pictures) {
    fk_phrase words = {"one whole picture"};
    if (grid.margin || grid.spacing)
        snprintf(words.text, sizeof words.text, "cell %dx%d margin %d spacing %d", grid.cell_width,
                 grid.cell_height, grid.margin, grid.spacing);
    else if (grid.cell_width)
        snprintf(words.text, sizeof words.text, "cell %dx%d", grid.cell_width, grid.cell_height);
    else if (pictures)
        snprintf(words.text, sizeof words.text, "%d separate pictures with no grid", pictures);
    return words;
}

static void report(fk_context *context, const fk_shortlist *ranking, int pictures) {
    const fk_candidate *first = &ranking->best[0], *second = &ranking->best[1];
    fk_phrase chosen = fk_describe_grid(first->grid, pictures);
    if (ranking->count > 1 && first->score - second->score < FK_UNSURE) {
        fk_phrase runner_up = fk_describe_grid(second->grid, pictures);
        fk_context_warn(context, FK_WARNING_GUESS,
                        "guessed %s, but the guess is unsure; the second choice is %s", chosen.text,
                        runner_up.text);
    } else {
        fk_context_warn(context, FK_WARNING_GUESS, "guessed %s", chosen.text);
    }
}

static bool guess_with(fk_context *context, fk_arena *scratch, const fk_image *image,
                       fk_sheet_cuts *guess) {
    fk_survey survey;
    fk_shortlist ranking;
    fk_area *pictures = NULL;
    int count;
    if (!fk_survey_take(scratch, image, &survey) || !fk_rank_grids(scratch, &survey, &ranking) ||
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
