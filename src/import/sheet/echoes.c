/* The image's autocorrelation along each axis, from a sample of its ink. The frames of an animation
 * are alike, so it peaks at the distance from one cell to the next. */
#include "import/sheet/survey.h"

enum { MOST_SAMPLES = 4096, MOST_COMPARISONS = 1 << 22 };

typedef struct spot {
    int x, y;
} spot;

/* Takes one pixel from each of `count` equal shares of the ink, at a place in it that wanders so as
 * not to fall into step with the cells. */
static void sample_ink(const fk_survey *survey, spot *samples, int count) {
    int64_t seen = 0, due = 0;
    int taken = 0;
    for (int y = 0; y < survey->down.length; y++)
        for (int x = 0; x < survey->across.length; x++) {
            if (!fk_survey_colour(survey, x, y) || seen++ < due)
                continue;
            samples[taken++] = (spot){x, y};
            if (taken == count)
                return;
            uint32_t wander = (uint32_t)((uint64_t)taken * 2654435761U) >> 8;
            due = survey->ink * taken / count + wander % (survey->ink / count);
        }
}

/* Ink in any colour is a quarter of a match. */
static int match(uint32_t colour, uint32_t other) {
    return other ? FK_UNLIKE - fk_colour_distance(colour, other) * 3 / 4 : 0;
}

static void find_rises(fk_axis *axis) {
    double lowest = 1, best = 0;
    for (int distance = 1; distance <= axis->length; distance++) {
        fk_echo *echo = &axis->echoes[distance];
        lowest = FK_MIN(lowest, echo->likeness);
        echo->rise = echo->likeness - lowest;
        echo->best_rise = best = FK_MAX(best, echo->rise);
    }
}

static bool listen(fk_arena *arena, const fk_survey *survey, const spot *samples, int count,
                   spot step, fk_axis *axis) {
    size_t distances = (size_t)axis->length + 1;
    int *matches = fk_arena_take(arena, distances, sizeof *matches);
    int *reaching = fk_arena_take(arena, distances, sizeof *reaching);
    axis->echoes = fk_arena_take(arena, distances, sizeof *axis->echoes);
    if (!matches || !reaching || !axis->echoes)
        return false;
    for (const spot *at = samples; at < samples + count; at++) {
        uint32_t colour = fk_survey_colour(survey, at->x, at->y);
        int room = axis->length - (at->x * step.x + at->y * step.y);
        for (int d = 0; d < room; d++) {
            matches[d] +=
                match(colour, fk_survey_colour(survey, at->x + d * step.x, at->y + d * step.y));
            reaching[d]++;
        }
    }
    /* The few samples that reach the longest distances are not trusted far. */
    for (int d = 0; d < axis->length; d++)
        axis->echoes[d].likeness = matches[d] / (FK_UNLIKE * (reaching[d] + 1 + count / 16.0));
    find_rises(axis);
    return true;
}

bool fk_survey_find_echoes(fk_arena *arena, fk_survey *survey) {
    int longest = FK_MAX(survey->across.length, survey->down.length);
    int count = (int)FK_MIN(survey->ink, FK_MIN(MOST_SAMPLES, MOST_COMPARISONS / longest + 1));
    spot *samples = fk_arena_take(arena, (size_t)count + 1, sizeof *samples);
    if (!samples)
        return false;
    sample_ink(survey, samples, count);
    return listen(arena, survey, samples, count, (spot){1, 0}, &survey->across) &&
           listen(arena, survey, samples, count, (spot){0, 1}, &survey->down);
}
