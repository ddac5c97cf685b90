/* The two kernels that a painter draws with, and the instruction sets that they are built for. */
#ifndef FK_DRAW_KERNELS_H
#define FK_DRAW_KERNELS_H

#include "draw/blocks.h"
#include "draw/sampling.h"

/* Up to these, dividing by the scale gives exactly what the ramps of sampling.h give. */
#define FK_STAMP_MAX_SCALE 64
#define FK_STAMP_MAX_CANVAS 65536

#define FK_NO_TINT 0xFFFFFFFFU

/* Where a kernel draws, and in what colours. */
typedef struct fk_brush {
    uint8_t *pixels;
    ptrdiff_t stride;
    fk_edges clip;   /* at least FK_BLOCK wide */
    uint32_t factor; /* fk_place_factor, as 0xAABBGGRR */
    bool bgra;
} fk_brush;

/* Stamping copies a drawing's blocks, upright and at a whole scale. */
typedef struct fk_stamp {
    const fk_compiled *compiled;
    int x, y;             /* of the corner where the part's top left lands */
    int scale_x, scale_y; /* negative if flipped */
    bool inside;          /* no block crosses the clip */
} fk_stamp;

/* Sweeping looks up the page's pixel for each of the canvas's, through any transform. */
typedef struct fk_sweep {
    fk_sampling sampling;
    fk_view view; /* of only the part */
    bool soft;    /* some pixel is neither clear nor opaque */
} fk_sweep;

typedef struct fk_kernels {
    void (*stamp)(const fk_brush *brush, const fk_stamp *stamp);
    void (*sweep)(const fk_brush *brush, const fk_sweep *sweep);
} fk_kernels;

/* Each is zeroed if the compiler or the processor lacks it. */
fk_kernels fk_avx2_kernels(void);
fk_kernels fk_sse2_kernels(void);
fk_kernels fk_neon_kernels(void);
fk_kernels fk_plain_kernels(void);

#endif
