/* Decodes and encodes a still PNG of a known size, and writes single chunks. */
#ifndef FK_CODECS_PNG_H
#define FK_CODECS_PNG_H

#include "base/memory.h"

#include <stdlib.h>

/* Fills width * height * 4 bytes with straight RGBA, as stored: gamma and colour profiles change
 * nothing. Fails if the image is of another size. The allocator may be NULL. */
bool fk_png_decode(const uint8_t *bytes, size_t size, uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error);

/* Appends a whole PNG, taking memory from the buffer's allocator. Every byte of `rgba` is kept,
 * even the colour of clear pixels, and the same pixels always give the same bytes. */
bool fk_png_encode(fk_buffer *out, const uint8_t *rgba, int width, int height, fk_error *error);

/* Whether a file is just what Flickbook makes of these pixels, or what version 1.0.0 made of them.
 * The error is set only if memory runs out. */
bool fk_png_is_own(const uint8_t *bytes, size_t size, const uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error);

#define FK_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum {
    FK_PNG_SIGNATURE_SIZE = 8,
    FK_PNG_CHUNK_OVERHEAD = 12, /* length, type and checksum */
    FK_PNG_HEADER_SIZE = 13,
    FK_APNG_ANIMATION_SIZE = 8,
    FK_APNG_FRAME_SIZE = 26
};

/* Whatever is appended between these two is the chunk's data. */
size_t fk_png_begin_chunk(fk_buffer *out, const char *type);
void fk_png_end_chunk(fk_buffer *out, size_t begun);

void fk_png_put_chunk(fk_buffer *out, const char *type, const void *data, size_t size);

/* Each row of pixels starts with the number of its filter. */
enum { FK_FILTER_NONE, FK_FILTER_LEFT, FK_FILTER_UP, FK_FILTER_AVERAGE, FK_FILTER_PAETH };

static inline int fk_paeth(int left, int up, int corner) {
    int from_left = abs(up - corner), from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    return from_left <= from_up && from_left <= from_corner ? left
           : from_up <= from_corner                         ? up
                                                            : corner;
}

/* Decodes the joined IDAT chunks of 8-bit RGBA that is not interlaced. It fails if they are not
 * exactly that many sound rows, or if memory runs out. Only the latter sets the error. */
bool fk_png_inflate_rgba(const uint8_t *stream, size_t size, uint8_t *rgba, int width, int height,
                         const fk_allocator *allocator, fk_error *error);

#endif
