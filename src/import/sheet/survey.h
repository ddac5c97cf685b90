/* What is measured of a sheet, once, so that thousands of grids can be judged without its pixels.
 * Ink is whatever is not background. A line is a column or a row of pixels. */
#ifndef FK_IMPORT_SHEET_SURVEY_H
#define FK_IMPORT_SHEET_SURVEY_H

#include "document/image.h"

typedef struct fk_line {
    int ink;                       /* pixels */
    int bond;                      /* how much ink runs on from the line before, in a like colour */
    int change;                    /* how much it differs from the line before */
    bool varied;                   /* it has more than one colour */
    double bond_rank, change_rank; /* among the axis's lines, from 0 to 1 */

    /* Totals over the lines before this one, and the nearest lines with ink. */
    int64_t ink_before, moment_before;
    int inked_before;
    int next_inked;  /* this line or a later one; the axis's length if there is none */
    int after_inked; /* just past the last before this one; 0 if there is none */
} fk_line;

/* How like itself the image is when shifted along an axis by some distance. */
typedef struct fk_echo {
    double likeness;  /* from 0 to 1 */
    double rise;      /* above the lowest likeness at any shorter distance */
    double best_rise; /* at this distance or a shorter one */
} fk_echo;

typedef struct fk_axis {
    int length;
    fk_line *lines;  /* with one more at the end, for the totals */
    fk_echo *echoes; /* for each distance up to the length */
    double mean_bond;
    double copies; /* the share of inked lines that repeat the one before, as in enlarged art */
    int grain, grain_start; /* enlarged art changes only every so many lines, from there */
} fk_axis;

/* A connected patch of ink. */
typedef struct fk_blob {
    int left, top, right, bottom; /* the last two lie just outside it */
    int64_t ink;
} fk_blob;

typedef struct fk_survey {
    const fk_image *image;
    uint32_t background; /* a colour as fk_survey_colour gives them, or 0 for clear */
    int64_t ink;
    fk_axis across, down;
    fk_blob *blobs; /* the largest first */
    int blob_count;
} fk_survey;

/* These fail only when memory runs out. */
bool fk_survey_take(fk_arena *arena, const fk_image *image, fk_survey *survey);
bool fk_survey_find_blobs(fk_arena *arena, fk_survey *survey);

/* The separate pictures in reading order; none if the image is better taken as one picture. */
bool fk_survey_pictures(fk_arena *arena, const fk_survey *survey, fk_area **pictures, int *count);

/* A pixel as one number, which is 0 unless it is ink. */
static inline uint32_t fk_survey_colour(const fk_survey *survey, int x, int y) {
    const uint8_t *p = fk_image_pixel(survey->image, x, y);
    uint32_t colour = p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
    return p[3] && colour != survey->background ? colour : 0;
}

enum { FK_UNLIKE = 128 };

/* From 0 for equal colours, up to FK_UNLIKE for those with nothing in common. */
static inline int fk_colour_distance(uint32_t a, uint32_t b) {
    if (a == b)
        return 0;
    if (!a || !b)
        return FK_UNLIKE;
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int difference = (int)(a >> shift & 255) - (int)(b >> shift & 255);
        sum += difference < 0 ? -difference : difference;
    }
    return FK_MIN(sum, FK_UNLIKE);
}

#endif
