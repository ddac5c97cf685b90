#include "codecs/png_encoder.h"
#include "codecs/png_rows.h"
#include "codecs/png_write.h"

#include <libdeflate.h>
#include <string.h>

enum { LEVEL = 6, QUICK_LEVEL = 4, SAMPLE_BYTES = 1 << 16, MAX_CHUNK = 0x7fffffff };
enum { TYPE_RGB = 2, TYPE_INDEXED = 3, TYPE_RGBA = 6 };

bool fk_png_encoder_start(fk_png_encoder *encoder, const fk_allocator *allocator, fk_error *error) {
    encoder->rows = fk_buffer_start(allocator);
    encoder->compressor = libdeflate_alloc_compressor(encoder->quick ? QUICK_LEVEL : LEVEL);
    return encoder->compressor || fk_fail_memory(error);
}

void fk_png_encoder_free(fk_png_encoder *encoder) {
    libdeflate_free_compressor(encoder->compressor);
    fk_buffer_free(&encoder->rows);
}

bool fk_pixels_are_opaque(const uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (rgba[i * 4 + 3] != 255)
            return false;
    return true;
}

static int bits_per_pixel(const fk_png_encoder *encoder) {
    if (!encoder->palette)
        return encoder->opaque ? 24 : 32;
    int bits = fk_palette_bits(encoder->palette->count);
    return bits > 4 || encoder->whole_bytes ? 8 : bits == 3 ? 4 : bits;
}

static void put_palette(const fk_palette *palette, fk_buffer *out) {
    uint8_t colours[FK_PALETTE_SIZE][3] = {{0}}, alphas[FK_PALETTE_SIZE] = {0};
    size_t count = (size_t)palette->count, alpha_count = 0;
    for (size_t i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++)
            colours[i][channel] = fk_rgba_channel(palette->colours[i], channel);
        alphas[i] = fk_rgba_channel(palette->colours[i], 3);
        if (alphas[i] != 255)
            alpha_count = i + 1;
    }
    fk_png_put_chunk(out, "PLTE", colours, count * 3);
    if (alpha_count)
        fk_png_put_chunk(out, "tRNS", alphas, alpha_count);
}

void fk_png_put_head(const fk_png_encoder *encoder, fk_buffer *out, int width, int height) {
    uint8_t header[FK_PNG_HEADER_SIZE] = {0};
    fk_put_big32(header, (uint32_t)width);
    fk_put_big32(header + 4, (uint32_t)height);
    header[8] = (uint8_t)FK_MIN(bits_per_pixel(encoder), 8);
    header[9] = encoder->palette ? TYPE_INDEXED : encoder->opaque ? TYPE_RGB : TYPE_RGBA;
    fk_buffer_append(out, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE);
    fk_png_put_chunk(out, "IHDR", header, sizeof header);
    if (encoder->palette)
        put_palette(encoder->palette, out);
}

/* `row` starts zeroed. */
static void pack_row(const fk_png_encoder *encoder, const uint8_t *rgba, size_t count,
                     uint8_t *row) {
    size_t bits = (size_t)bits_per_pixel(encoder);
    if (encoder->palette) {
        int index = 0;
        for (size_t x = 0; x < count; x++, rgba += 4) {
            if (!x || memcmp(rgba, rgba - 4, 4) != 0)
                index = fk_palette_find(encoder->palette, fk_rgba_at(rgba));
            row[x * bits / 8] |= (uint8_t)((unsigned)index << (8 - bits - x * bits % 8));
        }
    } else if (encoder->opaque) {
        for (size_t x = 0; x < count; x++)
            memcpy(row + x * 3, rgba + x * 4, 3);
    } else {
        memcpy(row, rgba, count * 4);
    }
}

/* In place, so from the last byte back. Each row starts with its filter's number. */
static void filter_rows(uint8_t *rows, size_t row_size, size_t count, size_t pixel) {
    for (size_t y = count; y-- > 0;) {
        uint8_t *row = rows + y * row_size;
        const uint8_t *above = y ? row - row_size : row;
        for (size_t i = row_size - 1; i > 0; i--) {
            bool inside = i > pixel;
            row[i] = (uint8_t)(row[i] - fk_paeth(inside ? row[i - pixel] : 0, y ? above[i] : 0,
                                                 y && inside ? above[i - pixel] : 0));
        }
        row[0] = FK_FILTER_PAETH;
    }
}

/* Appends the bytes compressed, and says how many that took. */
static size_t put_compressed(fk_png_encoder *encoder, fk_buffer *out, const uint8_t *bytes,
                             size_t size) {
    size_t room = libdeflate_zlib_compress_bound(encoder->compressor, size);
    uint8_t *end = fk_buffer_extend(out, room);
    if (!end)
        return 0;
    size_t used = libdeflate_zlib_compress(encoder->compressor, bytes, size, end, room);
    out->size -= room - used;
    return used;
}

/* Pixel art is smaller unfiltered and paintings are smaller filtered, so a band is tried both ways.
 */
static bool filtering_pays(fk_png_encoder *encoder, size_t row_size, size_t height, size_t pixel) {
    size_t count = FK_MIN(FK_MAX(SAMPLE_BYTES / row_size, 4), height), size = count * row_size;
    fk_buffer band = fk_buffer_start(&encoder->rows.allocator), trial = band;
    fk_buffer_append(&band, encoder->rows.bytes + (height - count) / 2 * row_size, size);
    bool pays = false;
    if (!band.failed) {
        size_t plain = put_compressed(encoder, &trial, band.bytes, size);
        filter_rows(band.bytes, row_size, count, pixel);
        pays = put_compressed(encoder, &trial, band.bytes, size) < plain;
    }
    encoder->rows.failed |= band.failed || trial.failed;
    fk_buffer_free(&band);
    fk_buffer_free(&trial);
    return pays;
}

void fk_png_put_pixels(fk_png_encoder *encoder, fk_buffer *out, const uint8_t *rgba, int width,
                       fk_area area) {
    size_t bits = (size_t)bits_per_pixel(encoder), height = (size_t)area.height;
    size_t row_size = 1 + ((size_t)area.width * bits + 7) / 8, stride = (size_t)width * 4;
    encoder->rows.size = 0;
    uint8_t *rows = fk_buffer_extend(&encoder->rows, row_size * height);
    if (rows) {
        rgba += (size_t)area.y * stride + (size_t)area.x * 4;
        for (size_t y = 0; y < height; y++)
            pack_row(encoder, rgba + y * stride, (size_t)area.width, rows + y * row_size + 1);
        if (!encoder->palette && filtering_pays(encoder, row_size, height, bits / 8))
            filter_rows(rows, row_size, height, bits / 8);
        out->failed |= put_compressed(encoder, out, rows, row_size * height) > MAX_CHUNK;
    }
    out->failed |= encoder->rows.failed;
}

/* Appends a whole file, and gives its size. */
static size_t put_file(fk_png_encoder *encoder, fk_buffer *out, const uint8_t *rgba, int width,
                       int height) {
    size_t start = out->size;
    fk_png_put_head(encoder, out, width, height);
    size_t begun = fk_png_begin_chunk(out, "IDAT");
    fk_png_put_pixels(encoder, out, rgba, width, (fk_area){0, 0, width, height});
    fk_png_end_chunk(out, begun);
    fk_png_put_chunk(out, "IEND", NULL, 0);
    return out->size - start;
}

/* A palette can lose to true colour only when its table is a fair part of the file. */
static void put_smaller_file(fk_png_encoder *encoder, fk_buffer *out, const uint8_t *rgba,
                             int width, int height) {
    size_t start = out->size, first = put_file(encoder, out, rgba, width, height);
    if (!encoder->palette || (size_t)encoder->palette->count * 4 + 24 < first / 8)
        return;
    encoder->palette = NULL;
    size_t second = put_file(encoder, out, rgba, width, height);
    if (out->failed)
        return;
    if (second < first)
        memcpy(out->bytes + start, out->bytes + start + first, second);
    out->size = start + FK_MIN(first, second);
}

static bool encode_png(fk_buffer *out, const uint8_t *rgba, int width, int height, bool quick,
                       fk_error *error) {
    if (width < 1 || height < 1)
        return fk_fail(error, FK_ERROR_INVALID, "a PNG cannot be %dx%d", width, height);
    size_t count = (size_t)width * (size_t)height;
    fk_palette palette = {0};
    fk_png_encoder encoder = {.palette = fk_palette_gather(&palette, rgba, count) ? &palette : NULL,
                              .opaque = fk_pixels_are_opaque(rgba, count),
                              .quick = quick};
    bool started = fk_png_encoder_start(&encoder, &out->allocator, error);
    if (started)
        put_smaller_file(&encoder, out, rgba, width, height);
    fk_png_encoder_free(&encoder);
    return started && (!out->failed || fk_fail_memory(error));
}

bool fk_png_encode(fk_buffer *out, const uint8_t *rgba, int width, int height, fk_error *error) {
    return encode_png(out, rgba, width, height, false, error);
}

bool fk_png_encode_quickly(fk_buffer *out, const uint8_t *rgba, int width, int height,
                           fk_error *error) {
    return encode_png(out, rgba, width, height, true, error);
}
