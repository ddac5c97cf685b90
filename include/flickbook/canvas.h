/** @file
 * Draws sprites into your own pixels, without a GPU.
 *
 * Each pixel of the canvas shows the pixel of the drawing that lies under its centre. On a smooth
 * canvas it shows a mix of the four pixels around that point. Each product of two channels is
 * rounded to the nearest integer. The result is the same on every platform, and a clip rectangle
 * does not change the pixels inside it.
 *
 * These calls never allocate. Several threads may draw into the same pixels at once if their clip
 * rectangles do not overlap. */
#ifndef FLICKBOOK_CANVAS_H
#define FLICKBOOK_CANVAS_H

#include "sprite.h"

FK_BEGIN_C

/** The order of the four bytes of a pixel in memory. */
typedef enum fk_channels {
    FK_RGBA, /**< Red, green, blue and alpha. */
    FK_BGRA  /**< Blue, green, red and alpha. */
} fk_channels;

/** A view of pixels that belong to the caller. The pixels have premultiplied alpha, which is the
 * same as straight alpha wherever they are opaque. FK_BLEND_ADD does not change their alpha. */
typedef struct fk_canvas {
    void *pixels;      /**< The address of the top left pixel, which needs no alignment. */
    int width, height; /**< The size in pixels. */

    /** The number of bytes from a row to the row below. It may be negative. 0 means `width * 4`. */
    ptrdiff_t stride;

    fk_channels channels; /**< The order of the bytes in a pixel. */
    bool has_clip;        /**< Whether `clip` is set. */
    fk_area clip;         /**< The clip rectangle. No pixel outside it is read or written. */

    /** Turns on bilinear sampling. Everything around a drawing then counts as transparent. */
    bool smooth;
} fk_canvas;

/** Returns the same canvas, with its clip rectangle narrowed to the part that lies in `area`. */
FK_API fk_canvas fk_canvas_clip(const fk_canvas *canvas, fk_area area);

/** Returns the same canvas, clipped to one of `count` bands that share its rows evenly. Give one
 * band to each thread. `index` counts from 0, and an index that is out of range gives an empty
 * band. */
FK_API fk_canvas fk_canvas_band(const fk_canvas *canvas, int index, int count);

/** Sets every pixel in the clip rectangle to one colour. */
FK_API void fk_canvas_clear(const fk_canvas *canvas, fk_colour colour);

/** Draws a sprite. The book needs no preparation. A place that holds a NaN draws nothing. The call
 * fails only if the sprite's page has no pixels. */
FK_API bool fk_canvas_draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place,
                           fk_error *error);

FK_END_C
#endif
