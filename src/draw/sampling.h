/* Which pixel of a drawing each pixel of a canvas shows. The rule is in whole numbers, and knows
 * nothing of clips or trimming, so that every way of drawing can follow it exactly. */
#ifndef FK_DRAW_SAMPLING_H
#define FK_DRAW_SAMPLING_H

#include "draw/canvas.h"
#include "draw/transform.h"

#include <limits.h>

/* As on a GPU, a drawing's origin snaps to a fraction of a pixel. Samples are taken half of that
 * past each pixel's centre: so an edge through the centre has the pixel to its right or below it,
 * flipped or not, and no rounding can make the pixels of a whole scale uneven. */
#define FK_SUBPIXELS 256

/* One coordinate of the untrimmed drawing, with 32 bits of fraction, all over the canvas. */
typedef struct fk_ramp {
    int64_t start;       /* at the top left pixel */
    int64_t right, down; /* added for each pixel that way */
} fk_ramp;

#define FK_RAMP_ONE ((int64_t)1 << 32)

typedef struct fk_sampling {
    fk_ramp u, v;   /* across and down the drawing */
    fk_edges edges; /* within the clip, and around all the pixels that show the part */
} fk_sampling;

/* False if nothing of that part of the drawing can show. */
bool fk_sampling_find(const fk_transform *transform, fk_area part, const fk_canvas *canvas,
                      fk_sampling *sampling);

/* Stays within 2^62 on the canvas. */
static inline int64_t fk_ramp_at(const fk_ramp *ramp, int x, int y) {
    return ramp->start + ramp->right * x + ramp->down * y;
}

/* The slanting band of the canvas where a strip can meet a ramp's values from 0 to a length: rows
 * `top` to below `bottom` for a strip at the left edge, and `slope` lower for each pixel across. */
typedef struct fk_slant {
    double top, bottom, slope;
} fk_slant;

/* A little too wide, to allow for rounding. */
static inline fk_slant fk_slant_of(const fk_ramp *ramp, int length, int strip_width) {
    if (!ramp->down)
        return (fk_slant){0, INT_MAX, 0};
    double rows = 1 / (double)ramp->down, across = (double)ramp->right * (strip_width - 1);
    double spare = 0x1p20, start = (double)ramp->start;
    double enter = (-spare - start - FK_MAX(across, 0)) * rows;
    double leave = ((double)(length * FK_RAMP_ONE) + spare - start - FK_MIN(across, 0)) * rows;
    return (fk_slant){FK_MIN(enter, leave) + 1, FK_MAX(enter, leave) + 1,
                      -(double)ramp->right * rows};
}

static inline void fk_slant_narrow(const fk_slant *slant, int x, double *top, double *bottom) {
    *top = FK_MAX(*top, slant->top + slant->slope * x);
    *bottom = FK_MIN(*bottom, slant->bottom + slant->slope * x);
}

#endif
