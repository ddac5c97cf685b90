/* Measuring a sheet: its background, its lines, and how it repeats. */
#include "import/sheet/survey.h"

#include <stdlib.h>

/* Goes along the top and bottom edges, then the sides. */
static uint32_t border_colour(const fk_survey *survey, int place) {
    int width = survey->image->width, height = survey->image->height, along = place / 2;
    if (along < width)
        return fk_survey_colour(survey, along, place % 2 * (height - 1));
    return fk_survey_colour(survey, place % 2 * (width - 1), along - width);
}

static bool has_clear_pixel(const fk_image *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++)
        if (!image->pixels[i * 4 + 3])
            return true;
    return false;
}

/* Where nothing is clear, the colour of most of the border, by Boyer and Moore's vote. */
static uint32_t find_background(const fk_survey *survey) {
    if (has_clear_pixel(survey->image))
        return 0;
    int border = 2 * (survey->image->width + survey->image->height), lead = 0, votes = 0;
    uint32_t leader = 0;
    for (int place = 0; place < border; place++) {
        if (!lead)
            leader = border_colour(survey, place);
        lead += border_colour(survey, place) == leader ? 1 : -1;
    }
    for (int place = 0; place < border; place++)
        votes += border_colour(survey, place) == leader;
    return votes > border / 2 ? leader : 0;
}

static void compare_neighbours(fk_line *line, fk_line *crossing, uint32_t colour, uint32_t before) {
    int distance = fk_colour_distance(colour, before);
    line->change += distance;
    crossing->varied |= distance != 0;
    /* Unlike colours still bond a little, and faint ones hardly at all. */
    int alpha = (int)FK_MIN(colour >> 24, before >> 24);
    line->bond += (FK_UNLIKE * 5 / 4 - distance) * alpha / 256;
}

static void measure_lines(fk_survey *survey) {
    for (int y = 0; y < survey->down.length; y++) {
        fk_line *row = &survey->down.lines[y];
        uint32_t left = 0;
        for (int x = 0; x < survey->across.length; x++) {
            fk_line *column = &survey->across.lines[x];
            uint32_t colour = fk_survey_colour(survey, x, y);
            uint32_t above = y ? fk_survey_colour(survey, x, y - 1) : 0;
            column->ink += colour != 0;
            row->ink += colour != 0;
            if (x && (colour || left))
                compare_neighbours(column, row, colour, left);
            if (y && (colour || above))
                compare_neighbours(row, column, colour, above);
            left = colour;
        }
        survey->ink += row->ink;
    }
}

static void add_up(fk_axis *axis) {
    fk_line *lines = axis->lines;
    int64_t bond = 0, copies = 0;
    for (int i = 0; i < axis->length; i++) {
        lines[i + 1].ink_before = lines[i].ink_before + lines[i].ink;
        lines[i + 1].moment_before = lines[i].moment_before + (int64_t)lines[i].ink * i;
        lines[i + 1].inked_before = lines[i].inked_before + (lines[i].ink > 0);
        lines[i + 1].after_inked = lines[i].ink ? i + 1 : lines[i].after_inked;
        bond += lines[i].bond;
        copies += i && lines[i].ink && !lines[i].change;
    }
    lines[axis->length].next_inked = axis->length;
    for (int i = axis->length - 1; i >= 0; i--)
        lines[i].next_inked = lines[i].ink ? i : lines[i + 1].next_inked;
    double inked = FK_MAX(lines[axis->length].inked_before, 1);
    axis->mean_bond = (double)(bond + 1) / inked;
    axis->copies = (double)copies / inked;
}

static void find_grain(fk_axis *axis) {
    int changes = 0;
    for (int i = 1; i < axis->length; i++) {
        if (!axis->lines[i].change)
            continue;
        if (!changes++)
            axis->grain_start = i;
        for (int other = i - axis->grain_start; other;) { /* Euclid's common divisor */
            int remainder = axis->grain % other;
            axis->grain = other;
            other = remainder;
        }
    }
    if (changes < 8) /* so few could agree by chance */
        axis->grain = 1;
}

static int compare_numbers(const void *a, const void *b) {
    int left = *(const int *)a, right = *(const int *)b;
    return (left > right) - (left < right);
}

static int count_below(const int *sorted, int count, int value) {
    int low = 0, high = count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (sorted[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Equal values share the middle of their ranks. */
static double rank_among(const int *sorted, int count, int value) {
    int twice = count_below(sorted, count, value) + count_below(sorted, count, value + 1);
    return (twice + 1.0) / (2.0 * count + 2);
}

/* Bonds are ranked between the first ink and the last, and changes where there are any. */
static bool rank_lines(fk_arena *arena, fk_axis *axis) {
    int *bonds = fk_arena_take(arena, (size_t)axis->length, sizeof *bonds);
    int *changes = fk_arena_take(arena, (size_t)axis->length, sizeof *changes);
    if (!bonds || !changes)
        return false;
    fk_line *lines = axis->lines;
    int bond_count = 0, change_count = 0;
    for (int i = lines[0].next_inked + 1; i < lines[axis->length].after_inked; i++) {
        bonds[bond_count++] = lines[i].bond;
        if (lines[i].change)
            changes[change_count++] = lines[i].change;
    }
    qsort(bonds, (size_t)bond_count, sizeof *bonds, compare_numbers);
    qsort(changes, (size_t)change_count, sizeof *changes, compare_numbers);
    for (int i = 0; i < axis->length; i++) {
        lines[i].bond_rank = rank_among(bonds, bond_count, lines[i].bond);
        lines[i].change_rank = rank_among(changes, change_count, lines[i].change);
    }
    return true;
}

/* An echo is the image's autocorrelation along an axis, from a sample of its ink. The frames of an
 * animation are alike, so it peaks at the distance from one cell to the next. */
enum { MOST_SAMPLES = 4096, MOST_COMPARISONS = 1 << 22 };

typedef struct position {
    int x, y;
} position;

/* Takes one pixel from each of `count` equal shares of the ink, at a place in it that wanders so as
 * not to fall into step with the cells. */
static void sample_ink(const fk_survey *survey, position *samples, int count) {
    int64_t seen = 0, due = 0;
    int taken = 0;
    for (int y = 0; y < survey->down.length; y++)
        for (int x = 0; x < survey->across.length; x++) {
            if (!fk_survey_colour(survey, x, y) || seen++ < due)
                continue;
            samples[taken++] = (position){x, y};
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

static bool correlate(fk_arena *arena, const fk_survey *survey, const position *samples, int count,
                      position step, fk_axis *axis) {
    size_t distances = (size_t)axis->length + 1;
    int *matches = fk_arena_take(arena, distances, sizeof *matches);
    int *reaching = fk_arena_take(arena, distances, sizeof *reaching);
    axis->echoes = fk_arena_take(arena, distances, sizeof *axis->echoes);
    if (!matches || !reaching || !axis->echoes)
        return false;
    for (const position *at = samples; at < samples + count; at++) {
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

static bool find_echoes(fk_arena *arena, fk_survey *survey) {
    int longest = FK_MAX(survey->across.length, survey->down.length);
    int count = (int)FK_MIN(survey->ink, FK_MIN(MOST_SAMPLES, MOST_COMPARISONS / longest + 1));
    position *samples = fk_arena_take(arena, (size_t)count + 1, sizeof *samples);
    if (!samples)
        return false;
    sample_ink(survey, samples, count);
    return correlate(arena, survey, samples, count, (position){1, 0}, &survey->across) &&
           correlate(arena, survey, samples, count, (position){0, 1}, &survey->down);
}

static bool start_axis(fk_arena *arena, fk_axis *axis, int length) {
    axis->length = length;
    axis->lines = fk_arena_take(arena, (size_t)length + 1, sizeof *axis->lines);
    return axis->lines != NULL;
}

bool fk_survey_take(fk_arena *arena, const fk_image *image, fk_survey *survey) {
    *survey = (fk_survey){.image = image};
    survey->background = find_background(survey);
    if (!start_axis(arena, &survey->across, image->width) ||
        !start_axis(arena, &survey->down, image->height))
        return false;
    measure_lines(survey);
    add_up(&survey->across);
    add_up(&survey->down);
    find_grain(&survey->across);
    find_grain(&survey->down);
    return rank_lines(arena, &survey->across) && rank_lines(arena, &survey->down) &&
           find_echoes(arena, survey) && fk_survey_find_blobs(arena, survey);
}
