/* Writes a PNG's chunks. The decoder needs this for each frame of an APNG, and the web package has
 * the decoder without the encoder, so it is a file of its own. */
#include "codecs/bytes.h"
#include "codecs/png.h"

#include <libdeflate.h>

size_t fk_png_begin_chunk(fk_buffer *out, const char *type) {
    size_t begun = out->size;
    fk_buffer_extend(out, 4);
    fk_buffer_append(out, type, 4);
    return begun;
}

void fk_png_end_chunk(fk_buffer *out, size_t begun) {
    if (!fk_buffer_extend(out, 4))
        return;
    uint8_t *chunk = out->bytes + begun;
    size_t size = out->size - begun - FK_PNG_CHUNK_OVERHEAD;
    fk_put_big32(chunk, (uint32_t)size);
    fk_put_big32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, 4 + size));
}

void fk_png_put_chunk(fk_buffer *out, const char *type, const void *data, size_t size) {
    size_t begun = fk_png_begin_chunk(out, type);
    if (size)
        fk_buffer_append(out, data, size);
    fk_png_end_chunk(out, begun);
}
