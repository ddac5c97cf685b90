/* The inside of a painter. It compiles each drawing into blocks of premultiplied pixels, with the
 * clear ones left out, and draws with two kernels that are built for each instruction set. */
#ifndef FK_DRAW_PAINTER_H
#define FK_DRAW_PAINTER_H

#include "book/pixels.h"
#include "draw/canvas.h"
#include "draw/inlining.h"

#include <flickbook/painter.h>

#define FK_BLOCK 8  /* pixels in a row */
#define FK_GROUP 32 /* positions that a kernel reads at once, even past the end of a list */

typedef struct fk_block {
    fk_colour pixels[FK_BLOCK];
} fk_block;

/* Where a block starts, within the drawing's visible part. */
typedef struct fk_block_position {
    uint16_t x, y;
} fk_block_position;

/* A masked block has only clear and opaque pixels, so each is chosen. A translucent block is
 * blended, and an opaque one is simply stored. */
typedef enum fk_opacity { FK_MASKED, FK_TRANSLUCENT, FK_OPAQUE, FK_OPACITIES } fk_opacity;

typedef struct fk_range {
    int first, end;
} fk_range;

/* Blocks are sorted by opacity, and then from the top left. Only opaque ones overlap: the last of a
 * run covers part of the one before it, because a store is cheaper than a choice. */
typedef struct fk_compiled {
    fk_block *blocks; /* NULL if they would take too much memory */
    fk_block_position *positions;
    fk_range lists[FK_OPACITIES];
    fk_area part;  /* of the untrimmed drawing, around all that is not clear */
    float radius;  /* around the drawing's own pivot, holding the part however it is flipped */
    bool measured; /* false for a drawing that is left to the plain renderer */
} fk_compiled;

/* Returns how far a part of a drawing reaches each way from an anchor's pivot, under any flip. */
static inline fk_vec2 fk_part_reach(const fk_drawing *anchor, fk_area part) {
    if (!anchor->has_pivot)
        return (fk_vec2){(float)FK_MAX(anchor->width, part.x + part.width),
                         (float)FK_MAX(anchor->height, part.y + part.height)};
    float left = anchor->pivot.x - (float)part.x, top = anchor->pivot.y - (float)part.y;
    return (fk_vec2){FK_MAX(left, (float)part.width - left), FK_MAX(top, (float)part.height - top)};
}

/* Within these limits, dividing by the scale gives exactly what the gradients of canvas.h give. */
#define FK_BLIT_MAX_SCALE 64
#define FK_BLIT_CANVAS_SIDE 65536

/* A blit copies a drawing's blocks, upright and at a whole scale. */
typedef struct fk_blit {
    const fk_compiled *compiled; /* listing only the blocks in the clip's rows */
    int x, y;                    /* of the corner where the part's top left lands */
    int scale_x, scale_y;        /* negative if flipped */
    bool inside;                 /* no block crosses the clip */
} fk_blit;

/* A warp samples the page for each of the canvas's pixels, through any transform. */
typedef struct fk_warp {
    fk_sampling sampling;
    fk_view view;     /* of only the part */
    bool translucent; /* some pixel is neither clear nor opaque */
} fk_warp;

typedef struct fk_kernels {
    void (*blit)(const fk_canvas *canvas, const fk_place *place, const fk_blit *blit);
    void (*warp)(const fk_canvas *canvas, const fk_place *place, const fk_warp *warp);
} fk_kernels;

/* Each is zeroed if the compiler or the processor lacks it. */
fk_kernels fk_avx2_kernels(void);
fk_kernels fk_sse2_kernels(void);
fk_kernels fk_neon_kernels(void);
fk_kernels fk_plain_kernels(void);

struct fk_painter {
    const fk_book *book; /* always a whole book, since parts use its drawings */
    fk_kernels kernels;  /* the fastest that the processor has; tests put the others here */
    fk_allocator allocator;
    void *store; /* of all the blocks and positions */
    fk_compiled drawings[];
};

#endif
