/* PNG bytes to pixels, for those who know what size to expect. */
#ifndef FK_CODECS_PNG_READ_H
#define FK_CODECS_PNG_READ_H

#include <flickbook/base.h>

/* Fills width * height * 4 bytes with straight RGBA, as stored: gamma and colour profiles change
 * nothing. Fails if the image is of another size. The allocator may be NULL. */
bool fk_png_decode(const uint8_t *bytes, size_t size, uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error);

#endif
