/* The part of libwebp that the readers use, done by the browser's decoder. Each call takes a whole
 * file, or the chunks of one frame of an animation. */
#ifndef FK_WEB_WEBP_DECODE_H
#define FK_WEB_WEBP_DECODE_H

#include <stddef.h>
#include <stdint.h>

int WebPGetInfo(const uint8_t *bytes, size_t size, int *width, int *height);

/* The rows must have no gaps. */
uint8_t *WebPDecodeRGBAInto(const uint8_t *bytes, size_t size, uint8_t *rgba, size_t rgba_size,
                            int stride);

#endif
