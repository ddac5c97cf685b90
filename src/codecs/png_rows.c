/* Nearly every sprite is 8-bit RGBA, whose rows need no conversion. libdeflate inflates them in one
 * go, in far less time than libpng takes through zlib. */
#include "codecs/png_rows.h"

#include "base/error.h"

#include <libdeflate.h>
#include <string.h>

/* A pixel's four bytes are worked on side by side in one word, so their order does not matter. */
static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint32_t add_bytes(uint32_t a, uint32_t b) {
    return ((a & 0x7F7F7F7FU) + (b & 0x7F7F7F7FU)) ^ ((a ^ b) & 0x80808080U);
}

static uint32_t average_bytes(uint32_t a, uint32_t b) {
    return (a & b) + (((a ^ b) & 0xFEFEFEFEU) >> 1);
}

static uint32_t paeth_bytes(uint32_t left, uint32_t up, uint32_t corner) {
    if (up == corner || left == corner) /* as in any flat area */
        return up == corner ? left : up;
    uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8)
        word |= (uint32_t)fk_paeth((uint8_t)(left >> shift), (uint8_t)(up >> shift),
                                   (uint8_t)(corner >> shift))
                << shift;
    return word;
}

static void add_neighbours(int filter, const uint8_t *row, const uint8_t *above, uint8_t *out,
                           size_t size) {
    uint32_t left = 0, corner = 0;
    for (size_t at = 0; at < size; at += 4) {
        uint32_t up = word_at(above + at);
        left = add_bytes(word_at(row + at), filter == FK_FILTER_LEFT ? left
                                            : filter == FK_FILTER_AVERAGE
                                                ? average_bytes(left, up)
                                                : paeth_bytes(left, up, corner));
        memcpy(out + at, &left, sizeof left);
        corner = up;
    }
}

static bool unfilter(int filter, const uint8_t *row, const uint8_t *above, uint8_t *out,
                     size_t size) {
    if (filter == FK_FILTER_NONE)
        memcpy(out, row, size);
    else if (filter == FK_FILTER_UP)
        for (size_t at = 0; at < size; at++)
            out[at] = (uint8_t)(row[at] + above[at]);
    else
        add_neighbours(filter, row, above, out, size);
    return filter <= FK_FILTER_PAETH;
}

bool fk_png_inflate_rgba(const uint8_t *stream, size_t size, uint8_t *rgba, int width, int height,
                         const fk_allocator *allocator, fk_error *error) {
    size_t row_size = (size_t)width * 4, stride = 1 + row_size, count = (size_t)height;
    uint8_t *rows = fk_allocate(allocator, count + 1, stride, error);
    if (!rows)
        return false;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = (inflater || fk_fail_memory(error)) &&
              libdeflate_zlib_decompress(inflater, stream, size, rows, count * stride, NULL) ==
                  LIBDEFLATE_SUCCESS;
    const uint8_t *above = rows + count * stride; /* the spare row, of zeros */
    for (size_t y = 0; ok && y < count; y++, above = rgba, rgba += row_size)
        ok = unfilter(rows[y * stride], rows + y * stride + 1, above, rgba, row_size);
    libdeflate_free_decompressor(inflater);
    fk_release(allocator, rows);
    return ok;
}
