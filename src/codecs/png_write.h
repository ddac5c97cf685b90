/* Pixels to PNG bytes. */
#ifndef FK_CODECS_PNG_WRITE_H
#define FK_CODECS_PNG_WRITE_H

#include "system/output.h"

/* Appends a whole PNG, taking memory from the buffer's allocator. Every byte of `rgba` is kept,
 * even the colour of clear pixels, and the same pixels always give the same bytes. */
bool fk_png_encode(fk_buffer *out, const uint8_t *rgba, int width, int height, fk_error *error);

/* The same pixels in about two thirds of the time, and a tenth more bytes. */
bool fk_png_encode_quickly(fk_buffer *out, const uint8_t *rgba, int width, int height,
                           fk_error *error);

#endif
