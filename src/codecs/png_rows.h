/* The filtered rows inside a PNG. */
#ifndef FK_CODECS_PNG_ROWS_H
#define FK_CODECS_PNG_ROWS_H

#include "base/memory.h"

#include <stdlib.h>

/* Each row starts with one of these. */
enum { FK_FILTER_NONE, FK_FILTER_LEFT, FK_FILTER_UP, FK_FILTER_AVERAGE, FK_FILTER_PAETH };

static inline int fk_paeth(int left, int up, int corner) {
    int from_left = abs(up - corner), from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    return from_left <= from_up && from_left <= from_corner ? left
           : from_up <= from_corner                         ? up
                                                            : corner;
}

/* Decodes the joined IDAT chunks of 8-bit RGBA that is not interlaced. False if they are not
 * exactly that many sound rows, or if memory runs out, which alone sets the error. */
bool fk_png_inflate_rgba(const uint8_t *stream, size_t size, uint8_t *rgba, int width, int height,
                         const fk_allocator *allocator, fk_error *error);

#endif
