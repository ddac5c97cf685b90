/* Replacing colours in pixels. */
#ifndef FK_BOOK_RECOLOUR_H
#define FK_BOOK_RECOLOUR_H

#include "base/memory.h"

#include <flickbook/copy.h>

/* Maps RGBA pixels in place, as fk_book_recolour describes. Clear pixels of straight alpha are
 * mapped too, so that they still match the neighbours that bled into them. It fails only if memory
 * runs out. */
bool fk_recolour_pixels(uint8_t *rgba, size_t pixel_count, bool premultiplied,
                        const fk_colour_pair *pairs, int pair_count, const fk_allocator *allocator,
                        fk_error *error);

#endif
