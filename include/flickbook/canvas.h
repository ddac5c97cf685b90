/* Draws sprites into the caller's own pixels, with no GPU.
 *
 * Each pixel shows the one pixel of the drawing that lies under its centre or, on a smooth canvas,
 * a mix of the four around it. Each product of two channels is rounded to the nearest. The result
 * is the same on every platform, and a clip changes nothing inside it. Threads may draw into the
 * same pixels at once if their clips do not overlap. */
#ifndef FLICKBOOK_CANVAS_H
#define FLICKBOOK_CANVAS_H

#include "sprite.h"

FK_BEGIN_C

/* The order of a pixel's four bytes in memory. */
typedef enum fk_channels { FK_RGBA, FK_BGRA } fk_channels;

/* Borrows its pixels. They hold premultiplied alpha, which is the same as straight alpha wherever
 * they are opaque. FK_BLEND_ADD leaves their alpha as it is. */
typedef struct fk_canvas {
    void *pixels; /* the top left one, at any alignment */
    int width, height;
    ptrdiff_t stride; /* bytes from a row to the one below, perhaps negative; 0 means width * 4 */
    fk_channels channels;
    bool has_clip; /* if so, no pixel outside `clip` is read or written */
    fk_area clip;
    bool smooth; /* if so, sampling is bilinear, and all that lies around a drawing counts as clear
                  */
} fk_canvas;

/* The same canvas, with its clip narrowed to the part that lies in `area`. */
FK_API fk_canvas fk_canvas_clip(const fk_canvas *canvas, fk_area area);

/* The same canvas, clipped to band `index` (from 0) of `count` that share its rows evenly: one for
 * each thread. A band that there is not is empty. */
FK_API fk_canvas fk_canvas_band(const fk_canvas *canvas, int index, int count);

/* Replaces every pixel within the clip. */
FK_API void fk_canvas_clear(const fk_canvas *canvas, fk_colour colour);

/* Needs no preparation and never allocates. A place that is not a number draws nothing. Fails only
 * if the sprite's page has no pixels. */
FK_API bool fk_canvas_draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place,
                           fk_error *error);

FK_END_C
#endif
