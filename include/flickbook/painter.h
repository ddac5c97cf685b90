/* The fast way to draw into a canvas. A painter holds a book's drawings, compiled once for the
 * processor's vector instructions, and gives the very same pixels as fk_canvas_draw. */
#ifndef FLICKBOOK_PAINTER_H
#define FLICKBOOK_PAINTER_H

#include "canvas.h"

FK_BEGIN_C

typedef struct fk_painter fk_painter;

/* The book must outlive the painter, which the caller frees. Fails only if memory runs out.
 * It holds at most twice the bytes of the drawings' trimmed pixels, besides 64 for each drawing and
 * 256 for itself. Given a part, it compiles the whole book, so one painter serves all parts. */
FK_API fk_painter *fk_painter_create(const fk_book *book, const fk_allocator *allocator,
                                     fk_error *error);

/* NULL is allowed. */
FK_API void fk_painter_free(fk_painter *painter);

/* As fk_canvas_draw. It is fastest with no rotation and a whole scale or, on a smooth canvas, at a
 * whole place with a scale of 1. A sprite of another book is drawn too, but no faster. Any number
 * of threads may share a painter. */
FK_API bool fk_painter_draw(const fk_painter *painter, const fk_canvas *canvas, fk_sprite sprite,
                            fk_place place, fk_error *error);

FK_END_C
#endif
