/* Reading a drawing's pixels upright, however it is stored. */
#ifndef FK_BOOK_PIXELS_H
#define FK_BOOK_PIXELS_H

#include "book/book.h"

/* The stored part of a drawing, with its turn and mirror undone by the strides. */
typedef struct fk_view {
    const uint8_t *origin; /* NULL if the page has no pixels, or nothing is stored */
    ptrdiff_t right, down; /* bytes to the next pixel */
    fk_area trimmed;       /* where it lies in the untrimmed drawing */
    bool premultiplied;
} fk_view;

fk_view fk_drawing_view(const fk_book *book, const fk_drawing *drawing);

/* x and y count from the top left of the stored part. */
static inline const uint8_t *fk_view_pixel(const fk_view *view, int x, int y) {
    return view->origin + x * view->right + y * view->down;
}

/* Fails, and says why, if the page was given without its pixels. */
bool fk_page_require_pixels(const fk_book *book, int page, fk_error *error);

/* Turns premultiplied RGBA pixels into straight ones, in place. */
void fk_unpremultiply(uint8_t *rgba, size_t count);

#endif
