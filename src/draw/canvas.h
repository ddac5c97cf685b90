/* Finding a canvas's pixels, and the arithmetic of one pixel: what every way of drawing shares. */
#ifndef FK_DRAW_CANVAS_H
#define FK_DRAW_CANVAS_H

#include "base/memory.h"

#include <flickbook/canvas.h>

#include <string.h>

/* The pixels from `left` and `top` up to, but not at, `right` and `bottom`. */
typedef struct fk_edges {
    int left, top, right, bottom;
} fk_edges;

static inline bool fk_edges_empty(fk_edges edges) {
    return edges.left >= edges.right || edges.top >= edges.bottom;
}

static inline fk_edges fk_edges_within(fk_edges edges, fk_area area) {
    int64_t right = (int64_t)area.x + FK_MAX(area.width, 0);
    int64_t bottom = (int64_t)area.y + FK_MAX(area.height, 0);
    return (fk_edges){FK_MAX(edges.left, area.x), FK_MAX(edges.top, area.y),
                      (int)FK_MIN(edges.right, right), (int)FK_MIN(edges.bottom, bottom)};
}

/* The pixels that may be touched. */
static inline fk_edges fk_canvas_edges(const fk_canvas *canvas) {
    fk_edges whole = {0, 0, canvas->pixels ? canvas->width : 0, canvas->height};
    return canvas->has_clip ? fk_edges_within(whole, canvas->clip) : whole;
}

static inline ptrdiff_t fk_canvas_stride(const fk_canvas *canvas) {
    return canvas->stride ? canvas->stride : (ptrdiff_t)canvas->width * 4;
}

static inline uint8_t *fk_canvas_pixel(const fk_canvas *canvas, int x, int y) {
    return (uint8_t *)canvas->pixels + (y * fk_canvas_stride(canvas) + (ptrdiff_t)x * 4);
}

/* a * b / 255, to the nearest. */
static inline uint8_t fk_multiply(uint8_t a, uint8_t b) {
    unsigned product = (unsigned)a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline fk_colour fk_premultiply(fk_colour colour) {
    return (fk_colour){fk_multiply(colour.r, colour.a), fk_multiply(colour.g, colour.a),
                       fk_multiply(colour.b, colour.a), colour.a};
}

/* What a place multiplies premultiplied pixels by. A pixel with colour but no alpha hides nothing
 * of what it is drawn over, so adding is only a tint. */
static inline fk_colour fk_place_factor(const fk_place *place) {
    fk_colour factor = fk_premultiply(place->tint);
    if (place->blend == FK_BLEND_ADD)
        factor.a = 0;
    return factor;
}

#endif
