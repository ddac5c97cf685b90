/* Which pixel of a drawing each pixel of a canvas shows. The rule is in whole numbers, and knows
 * nothing of clips or trimming, so that every way of drawing can follow it exactly. */
#ifndef FK_DRAW_SAMPLING_H
#define FK_DRAW_SAMPLING_H

#include "draw/canvas.h"
#include "draw/transform.h"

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

#endif
