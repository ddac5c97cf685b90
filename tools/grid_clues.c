/* Prints the clues of the grids that the guesser considers for an image, for fit-grid-weights.
 * Usage: grid_clues IMAGE WIDTH HEIGHT MARGIN SPACING, with the true grid, which is 0 0 0 0 if
 * there is none. Each line is a grid and then its clues. The true grid's is first, unless it would
 * lose ink. */
#include "import/sheet/clues.h"
#include "import/sheet/guess.h"

#include <stdio.h>
#include <stdlib.h>

static bool print_grid(fk_arena *arena, const fk_survey *survey, fk_grid grid) {
    double clues[FK_CLUE_COUNT] = {0};
    bool fits = true;
    if (grid.cell_width && !fk_clues_of_grid(arena, survey, grid, clues, &fits))
        return false;
    if (!fits)
        return true;
    printf("%d %d %d %d", grid.cell_width, grid.cell_height, grid.margin, grid.spacing);
    for (int i = 0; i < FK_CLUE_COUNT; i++)
        printf(" %.6g", clues[i]);
    printf("\n");
    return true;
}

static bool print_grids(const fk_page *page, fk_grid truth, fk_error *error) {
    fk_image image = {
        .width = page->width, .height = page->height, .pixels = (uint8_t *)page->pixels};
    fk_arena arena = fk_arena_start(NULL, error);
    fk_survey survey;
    fk_shortlist ranking = {0};
    bool ok = fk_survey_take(&arena, &image, &survey) && fk_rank_grids(&arena, &survey, &ranking) &&
              print_grid(&arena, &survey, truth) && print_grid(&arena, &survey, (fk_grid){0});
    for (int i = 0; ok && i < ranking.count; i++)
        ok = print_grid(&arena, &survey, ranking.best[i].grid);
    fk_arena_free(&arena);
    return ok;
}

int main(int count, char **words) {
    int numbers[4];
    for (int i = 0; i < 4; i++) {
        long number = count == 6 ? strtol(words[i + 2], NULL, 10) : -1;
        if (number < 0 || number > fk_default_limits().image_side ||
            (i == 1 && !number != !numbers[0])) {
            fputs("Usage: grid_clues IMAGE WIDTH HEIGHT MARGIN SPACING\n", stderr);
            return 2;
        }
        numbers[i] = (int)number;
    }
    fk_error error;
    fk_book *book = fk_load(words[1], NULL, &error);
    fk_grid truth = {numbers[0], numbers[1], numbers[2], numbers[3]};
    bool ok = book && print_grids(fk_page_get(book, 0), truth, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    fk_book_free(book);
    return !ok;
}
