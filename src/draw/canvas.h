/* Every way of drawing in software shares these: where a canvas's pixels are, which pixel of a
 * drawing each one shows, and the arithmetic of blending. */
#ifndef FK_DRAW_CANVAS_H
#define FK_DRAW_CANVAS_H

#include "base/memory.h"
#include "book/pixels.h"
#include "draw/sprite.h"

#include <flickbook/canvas.h>

#include <string.h>

/* A rectangle of pixels. It includes `left` and `top`, but not `right` and `bottom`. */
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

/* Returns the pixels that may be touched. */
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

static inline fk_colour fk_premultiply(fk_colour colour) {
    return (fk_colour){fk_multiply(colour.r, colour.a), fk_multiply(colour.g, colour.a),
                       fk_multiply(colour.b, colour.a), colour.a};
}

/* `pixel` is one of the view's. */
static inline fk_colour fk_premultiplied(const fk_view *view, const uint8_t *pixel) {
    fk_colour colour = {pixel[0], pixel[1], pixel[2], pixel[3]};
    if (view->premultiplied || colour.a == 255)
        return colour;
    return colour.a ? fk_premultiply(colour) : (fk_colour){0};
}

/* A premultiplied colour that is blank changes nothing when it is drawn. */
static inline bool fk_is_blank(fk_colour colour) {
    return !(colour.r | colour.g | colour.b | colour.a);
}

/* Returns what a place multiplies premultiplied pixels by. A pixel with colour but no alpha hides
 * nothing that is under it, so adding is only another tint. */
static inline fk_colour fk_place_factor(const fk_place *place) {
    fk_colour factor = fk_premultiply(place->flash.a ? fk_picture_tint(place) : place->tint);
    if (place->blend == FK_BLEND_ADD)
        factor.a = 0;
    return factor;
}

/* Returns the colour that a place's flash adds to an opaque pixel. It adds no alpha. */
static inline fk_colour fk_place_flash(const fk_place *place) {
    fk_colour flash = fk_premultiply(fk_silhouette_tint(place));
    flash.a = 0;
    return flash;
}

/* A gradient gives one coordinate of the untrimmed drawing for each pixel of the canvas, with 32
 * bits of fraction. It knows nothing of clips or trimming, so every renderer can follow it exactly.
 */
typedef struct fk_gradient {
    int64_t start;       /* at the top left pixel */
    int64_t right, down; /* added for each pixel that way */
} fk_gradient;

#define FK_GRADIENT_ONE ((int64_t)1 << 32)

/* Smooth sampling weighs two neighbours in 128ths, so that a vector can hold weights as bytes. */
#define FK_WEIGHT_BITS 7
#define FK_WEIGHT_ONE (1 << FK_WEIGHT_BITS)

/* On a smooth canvas, a gradient's whole part names the second of the two pixels that are mixed,
 * and the top bits of its fraction are that pixel's weight. */
typedef struct fk_sampling {
    fk_gradient u, v; /* across and down the drawing */
    fk_edges edges;   /* within the clip, and around all the pixels that show the part */
} fk_sampling;

/* Fails if nothing of that part of the drawing can show. */
bool fk_sampling_find(const fk_transform *transform, fk_area part, const fk_canvas *canvas,
                      fk_sampling *sampling);

/* Does the same for all that is stored of a sprite, which must not be empty. If nothing of it can
 * show, the sampling has empty edges. It fails only if the sprite's page has no pixels. */
bool fk_sprite_sampling(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_view *view,
                        fk_sampling *sampling, fk_error *error);

/* The result stays within 2^62 on the canvas. */
static inline int64_t fk_gradient_at(const fk_gradient *gradient, int x, int y) {
    return gradient->start + gradient->right * x + gradient->down * y;
}

/* Rounds down, also below zero. */
static inline int32_t fk_gradient_whole(int64_t value) {
    return (int32_t)((uint64_t)value >> 32);
}

static inline uint32_t fk_gradient_weight(int64_t value) {
    return (uint32_t)value >> (32 - FK_WEIGHT_BITS);
}

/* Returns the stored pixel that a pixel of the canvas shows, or NULL if there is none. The canvas
 * must not be smooth. */
static inline const uint8_t *fk_sample(const fk_view *view, const fk_sampling *sampling, int column,
                                       int row) {
    int64_t u = fk_gradient_at(&sampling->u, column, row),
            v = fk_gradient_at(&sampling->v, column, row);
    int64_t x = u / FK_GRADIENT_ONE - view->trimmed.x, y = v / FK_GRADIENT_ONE - view->trimmed.y;
    if (u < 0 || v < 0 || x < 0 || y < 0 || x >= view->trimmed.width || y >= view->trimmed.height)
        return NULL;
    return fk_view_pixel(view, (int)x, (int)y);
}

#endif
