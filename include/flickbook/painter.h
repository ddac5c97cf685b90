/** @file
 * A painter is the fast way to draw into a canvas.
 *
 * It holds the drawings of a book, prepared once for the processor's vector instructions. It gives
 * exactly the same pixels as fk_canvas_draw(). Any number of threads may share a painter. */
#ifndef FLICKBOOK_PAINTER_H
#define FLICKBOOK_PAINTER_H

#include "canvas.h"

FK_BEGIN_C

/** The drawings of one book, prepared for fast drawing. */
typedef struct fk_painter fk_painter;

/** Creates a painter for a book, or returns NULL if memory runs out. The book must outlive the
 * painter, and the caller frees the painter with fk_painter_free(). If you pass a part, the call
 * prepares the whole book, so one painter serves all the parts.
 *
 * A painter takes at most twice the bytes of the drawings' trimmed pixels, plus 64 bytes for each
 * drawing and 256 bytes for itself. */
FK_API fk_painter *fk_painter_create(const fk_book *book, const fk_allocator *allocator,
                                     fk_error *error);

/** Frees a painter. It does nothing if `painter` is NULL. */
FK_API void fk_painter_free(fk_painter *painter);

/** Works as fk_canvas_draw() does, but faster.
 *
 * It is fastest with no rotation and a whole number as the scale. On a smooth canvas, it is fastest
 * at a whole pixel position with a scale of 1. It also draws a sprite of another book, but no
 * faster than fk_canvas_draw(). */
FK_API bool fk_painter_draw(const fk_painter *painter, const fk_canvas *canvas, fk_sprite sprite,
                            fk_place place, fk_error *error);

FK_END_C
#endif
