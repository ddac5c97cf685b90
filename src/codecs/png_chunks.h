/* The chunks that a PNG or an APNG is made of. */
#ifndef FK_CODECS_PNG_CHUNKS_H
#define FK_CODECS_PNG_CHUNKS_H

#include "system/output.h"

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

#endif
