/* The two kernels that a painter draws with, and the instruction sets that they are built for. */
#ifndef FK_DRAW_KERNELS_H
#define FK_DRAW_KERNELS_H

#include "draw/blocks.h"
#include "draw/inlining.h"
#include "draw/sampling.h"

/* Within these, dividing by the scale gives exactly what the ramps of sampling.h give. */
#define FK_STAMP_MAX_SCALE 64
#define FK_STAMP_CANVAS_SIDE 65536

/* Where a kernel draws, and in what colours. */
typedef struct fk_brush {
    uint8_t *pixels;
    ptrdiff_t stride;
    fk_edges clip;    /* at least FK_BLOCK wide */
    fk_colour factor; /* fk_place_factor */
    bool tinted;      /* the factor is not opaque white */
    bool opaque;      /* its alpha is 255 */
    bool bgra;
} fk_brush;

FK_INLINE bool fk_place_tints(const fk_place *place) {
    return memcmp(&place->tint, "\xFF\xFF\xFF\xFF", 4) != 0 || place->blend == FK_BLEND_ADD;
}

FK_INLINE fk_brush fk_brush_for(const fk_canvas *canvas, const fk_place *place) {
    fk_brush brush = {.pixels = canvas->pixels,
                      .stride = fk_canvas_stride(canvas),
                      .clip = fk_canvas_edges(canvas),
                      .factor = place->tint,
                      .tinted = fk_place_tints(place),
                      .opaque = true,
                      .bgra = canvas->channels == FK_BGRA};
    if (place->tint.a != 255 || place->blend == FK_BLEND_ADD) {
        brush.factor = fk_place_factor(place);
        brush.opaque = false;
    }
    return brush;
}

static inline uint8_t *fk_brush_pixel(const fk_brush *brush, int x, int y) {
    return brush->pixels + (y * brush->stride + (ptrdiff_t)x * 4);
}

/* For an address whose sum strays outside the canvas, where pointer arithmetic may not go. */
static inline uint8_t *fk_address(uintptr_t address) {
    return (uint8_t *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline void fk_prefetch(const void *from, ptrdiff_t offset) {
#ifdef __GNUC__
    __builtin_prefetch(fk_address((uintptr_t)from + (uintptr_t)offset));
#else
    (void)from, (void)offset;
#endif
}

/* Stamping copies a drawing's blocks, upright and at a whole scale. */
typedef struct fk_stamp {
    const fk_compiled *compiled; /* listing only the blocks in the clip's rows */
    int x, y;                    /* of the corner where the part's top left lands */
    int scale_x, scale_y;        /* negative if flipped */
    bool inside;                 /* no block crosses the clip */
} fk_stamp;

/* Sweeping looks up the page's pixel for each of the canvas's, through any transform. */
typedef struct fk_sweep {
    fk_sampling sampling;
    fk_view view; /* of only the part */
    bool soft;    /* some pixel is neither clear nor opaque */
} fk_sweep;

typedef struct fk_kernels {
    void (*stamp)(const fk_canvas *canvas, const fk_place *place, const fk_stamp *stamp);
    void (*sweep)(const fk_canvas *canvas, const fk_place *place, const fk_sweep *sweep);
} fk_kernels;

/* Each is zeroed if the compiler or the processor lacks it. */
fk_kernels fk_avx2_kernels(void);
fk_kernels fk_sse2_kernels(void);
fk_kernels fk_neon_kernels(void);
fk_kernels fk_plain_kernels(void);

#endif
