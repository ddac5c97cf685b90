/* Writes PNG and APNG through libdeflate. Running out of memory shows in the output buffer. */
#include "base/time.h"
#include "codecs/encoder.h"
#include "codecs/palette.h"
#include "codecs/png.h"

#include <libdeflate.h>
#include <string.h>

/* Version 1.0.0 wrote the pages of a JSON atlas at the lower level. */
enum { LEVEL = 6, OLD_ATLAS_LEVEL = 4 };
enum { SAMPLE_BYTES = 1 << 16, MAX_CHUNK = 0x7fffffff };
enum { TYPE_RGB = 2, TYPE_INDEXED = 3, TYPE_RGBA = 6 };

typedef struct png_writer {
    const fk_palette *palette; /* holds every colour; NULL for true colour */
    bool opaque;               /* true colour needs no alpha */
    bool whole_bytes;          /* never packs several pixels into one */
    struct libdeflate_compressor *compressor;
    fk_buffer rows;
} png_writer;

static bool start_writer(png_writer *writer, int level, const fk_buffer *out, fk_error *error) {
    writer->rows = fk_buffer_start(&out->allocator);
    writer->compressor = libdeflate_alloc_compressor(level);
    return writer->compressor || fk_fail_memory(error);
}

static bool finish_writer(png_writer *writer, const fk_buffer *out, fk_error *error) {
    libdeflate_free_compressor(writer->compressor);
    fk_buffer_free(&writer->rows);
    return !out->failed || fk_fail_memory(error);
}

static bool is_opaque(const uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (rgba[i * 4 + 3] != 255)
            return false;
    return true;
}

static int bits_per_pixel(const png_writer *writer) {
    if (!writer->palette)
        return writer->opaque ? 24 : 32;
    int bits = fk_palette_bits(writer->palette->count);
    return bits > 4 || writer->whole_bytes ? 8 : bits == 3 ? 4 : bits;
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

/* Appends the signature, the header and any palette. */
static void put_head(const png_writer *writer, fk_buffer *out, int width, int height) {
    uint8_t header[FK_PNG_HEADER_SIZE] = {0};
    fk_put_big32(header, (uint32_t)width);
    fk_put_big32(header + 4, (uint32_t)height);
    header[8] = (uint8_t)FK_MIN(bits_per_pixel(writer), 8);
    header[9] = writer->palette ? TYPE_INDEXED : writer->opaque ? TYPE_RGB : TYPE_RGBA;
    fk_buffer_append(out, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE);
    fk_png_put_chunk(out, "IHDR", header, sizeof header);
    if (writer->palette)
        put_palette(writer->palette, out);
}

/* `row` starts zeroed. */
static void pack_row(const png_writer *writer, const uint8_t *rgba, size_t count, uint8_t *row) {
    size_t bits = (size_t)bits_per_pixel(writer);
    if (writer->palette) {
        int index = 0;
        for (size_t x = 0; x < count; x++, rgba += 4) {
            if (!x || memcmp(rgba, rgba - 4, 4) != 0)
                index = fk_palette_find(writer->palette, fk_rgba_at(rgba));
            row[x * bits / 8] |= (uint8_t)((unsigned)index << (8 - bits - x * bits % 8));
        }
    } else if (writer->opaque) {
        for (size_t x = 0; x < count; x++)
            memcpy(row + x * 3, rgba + x * 4, 3);
    } else {
        memcpy(row, rgba, count * 4);
    }
}

/* This works in place, so it goes from the last byte back. */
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
static size_t put_compressed(png_writer *writer, fk_buffer *out, const uint8_t *bytes,
                             size_t size) {
    size_t room = libdeflate_zlib_compress_bound(writer->compressor, size);
    uint8_t *end = fk_buffer_extend(out, room);
    if (!end)
        return 0;
    size_t used = libdeflate_zlib_compress(writer->compressor, bytes, size, end, room);
    out->size -= room - used;
    return used;
}

/* Pixel art is smaller unfiltered and paintings are smaller filtered, so a band is tried both ways.
 */
static bool filtering_pays(png_writer *writer, size_t row_size, size_t height, size_t pixel) {
    size_t count = FK_MIN(FK_MAX(SAMPLE_BYTES / row_size, 4), height), size = count * row_size;
    fk_buffer band = fk_buffer_start(&writer->rows.allocator), trial = band;
    fk_buffer_append(&band, writer->rows.bytes + (height - count) / 2 * row_size, size);
    bool pays = false;
    if (!band.failed) {
        size_t plain = put_compressed(writer, &trial, band.bytes, size);
        filter_rows(band.bytes, row_size, count, pixel);
        pays = put_compressed(writer, &trial, band.bytes, size) < plain;
    }
    writer->rows.failed |= band.failed || trial.failed;
    fk_buffer_free(&band);
    fk_buffer_free(&trial);
    return pays;
}

/* Appends `area` of a picture that is `width` across, filtered and compressed. */
static void put_pixels(png_writer *writer, fk_buffer *out, const uint8_t *rgba, int width,
                       fk_area area) {
    size_t bits = (size_t)bits_per_pixel(writer), height = (size_t)area.height;
    size_t row_size = 1 + ((size_t)area.width * bits + 7) / 8, stride = (size_t)width * 4;
    writer->rows.size = 0;
    uint8_t *rows = fk_buffer_extend(&writer->rows, row_size * height);
    if (rows) {
        rgba += (size_t)area.y * stride + (size_t)area.x * 4;
        for (size_t y = 0; y < height; y++)
            pack_row(writer, rgba + y * stride, (size_t)area.width, rows + y * row_size + 1);
        if (!writer->palette && filtering_pays(writer, row_size, height, bits / 8))
            filter_rows(rows, row_size, height, bits / 8);
        out->failed |= put_compressed(writer, out, rows, row_size * height) > MAX_CHUNK;
    }
    out->failed |= writer->rows.failed;
}

/* Appends a whole file, and gives its size. */
static size_t put_file(png_writer *writer, fk_buffer *out, const uint8_t *rgba, int width,
                       int height) {
    size_t start = out->size;
    put_head(writer, out, width, height);
    size_t begun = fk_png_begin_chunk(out, "IDAT");
    put_pixels(writer, out, rgba, width, (fk_area){0, 0, width, height});
    fk_png_end_chunk(out, begun);
    fk_png_put_chunk(out, "IEND", NULL, 0);
    return out->size - start;
}

/* A file with a palette can be the larger one only if the palette is a large part of it. */
static void put_smaller_file(png_writer *writer, fk_buffer *out, const uint8_t *rgba, int width,
                             int height) {
    size_t start = out->size, first = put_file(writer, out, rgba, width, height);
    if (!writer->palette || (size_t)writer->palette->count * 4 + 24 < first / 8)
        return;
    writer->palette = NULL;
    size_t second = put_file(writer, out, rgba, width, height);
    if (out->failed)
        return;
    if (second < first)
        memcpy(out->bytes + start, out->bytes + start + first, second);
    out->size = start + FK_MIN(first, second);
}

static bool encode_png(fk_buffer *out, const uint8_t *rgba, int width, int height, int level,
                       fk_error *error) {
    if (width < 1 || height < 1)
        return fk_fail(error, FK_ERROR_INVALID, "a PNG cannot be %dx%d", width, height);
    size_t count = (size_t)width * (size_t)height;
    fk_palette palette = {0};
    png_writer writer = {.palette = fk_palette_gather(&palette, rgba, count) ? &palette : NULL,
                         .opaque = is_opaque(rgba, count)};
    if (!start_writer(&writer, level, out, error))
        return false;
    put_smaller_file(&writer, out, rgba, width, height);
    return finish_writer(&writer, out, error);
}

bool fk_png_encode(fk_buffer *out, const uint8_t *rgba, int width, int height, fk_error *error) {
    return encode_png(out, rgba, width, height, LEVEL, error);
}

bool fk_png_is_own(const uint8_t *bytes, size_t size, const uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error) {
    const int levels[] = {LEVEL, OLD_ATLAS_LEVEL};
    bool same = false, encoded = true;
    for (int i = 0; i < FK_COUNT(levels) && encoded && !same; i++) {
        fk_buffer again = fk_buffer_start(allocator);
        encoded = encode_png(&again, rgba, width, height, levels[i], error);
        same = encoded && again.size == size && memcmp(again.bytes, bytes, size) == 0;
        fk_buffer_free(&again);
    }
    return same;
}

/* Each frame of an APNG replaces the rectangle that has changed, so no pixel depends on a reader's
 * blending. */
typedef struct apng_writer {
    fk_encoder *encoder;
    fk_buffer *out;
    png_writer png;
    uint32_t sequence;
    fk_time owed; /* held by the film, but not yet by the file */
} apng_writer;

/* A delay is a fraction of a second in two 16-bit numbers. It is exact if it can be, and otherwise
 * as fine as will fit. */
static void put_delay(apng_writer *apng, uint8_t *at, fk_time hold) {
    static const fk_time coarser[] = {60000, 1000, 100, 10, 1};
    apng->owed += hold;
    fk_time due = FK_MAX(apng->owed, 1), unit = fk_common_divisor(FK_SECOND, due);
    for (int i = 0; i < FK_COUNT(coarser) && FK_MAX(due, FK_SECOND) / unit > UINT16_MAX; i++)
        unit = FK_SECOND / coarser[i];
    fk_time count = FK_MIN(FK_MAX((due + unit / 2) / unit, 1), UINT16_MAX);
    apng->owed -= count * unit;
    if (apng->owed > FK_SECOND) {
        fk_warn(&apng->encoder->options, FK_WARNING_LOSS,
                "an APNG's frame can last 65,535 seconds at most");
        apng->owed = 0;
    }
    fk_put_big16(at, (uint32_t)count);
    fk_put_big16(at + 2, (uint32_t)(FK_SECOND / unit));
}

static void put_frame(apng_writer *apng, const uint8_t *picture, fk_area area, fk_time hold) {
    bool first = apng->sequence == 0;
    uint8_t control[FK_APNG_FRAME_SIZE] = {0};
    const int fields[] = {area.width, area.height, area.x, area.y};
    fk_put_big32(control, apng->sequence++);
    for (int i = 0; i < FK_COUNT(fields); i++)
        fk_put_big32(control + 4 + i * 4, (uint32_t)fields[i]);
    put_delay(apng, control + 20, hold);
    fk_png_put_chunk(apng->out, "fcTL", control, sizeof control);

    size_t begun = fk_png_begin_chunk(apng->out, first ? "IDAT" : "fdAT");
    if (!first) {
        uint8_t sequence[4];
        fk_put_big32(sequence, apng->sequence++);
        fk_buffer_append(apng->out, sequence, sizeof sequence);
    }
    put_pixels(&apng->png, apng->out, picture, apng->encoder->width, area);
    fk_png_end_chunk(apng->out, begun);
}

static void put_animation(apng_writer *apng, uint8_t *pictures[2]) {
    fk_encoder *encoder = apng->encoder;
    uint8_t animation[FK_APNG_ANIMATION_SIZE];
    fk_put_big32(animation, (uint32_t)encoder->film.count);
    fk_put_big32(animation + 4, (uint32_t)encoder->film.plays);
    put_head(&apng->png, apng->out, encoder->width, encoder->height);
    fk_png_put_chunk(apng->out, "acTL", animation, sizeof animation);
    for (int frame = 0; frame < encoder->film.count && !apng->out->failed; frame++) {
        uint8_t *picture = pictures[frame % 2];
        fk_time hold = fk_encoder_paint(encoder, frame, picture);
        fk_area area = frame ? fk_encoder_changes(encoder, pictures[0], pictures[1])
                             : (fk_area){0, 0, encoder->width, encoder->height};
        put_frame(apng, picture, area.width ? area : (fk_area){0, 0, 1, 1}, hold);
    }
    fk_png_put_chunk(apng->out, "IEND", NULL, 0);
}

bool fk_apng_encode(fk_buffer *out, fk_encoder *encoder) {
    uint8_t *pictures[2] = {fk_encoder_new_frame(encoder), fk_encoder_new_frame(encoder)};
    if (!pictures[0] || !pictures[1])
        return false;
    fk_palette palette = {0};
    bool fits = true, opaque = true;
    for (int frame = 0; frame < encoder->film.count; frame++) {
        fk_encoder_paint(encoder, frame, pictures[0]);
        fits = fits && fk_palette_gather(&palette, pictures[0], encoder->pixels);
        opaque = opaque && is_opaque(pictures[0], encoder->pixels);
    }
    apng_writer apng = {.encoder = encoder,
                        .out = out,
                        .png = {.palette = fits ? &palette : NULL, .opaque = opaque}};
    apng.png.whole_bytes = true; /* ffmpeg garbles a changed rectangle of smaller pixels */
    if (!start_writer(&apng.png, LEVEL, out, encoder->arena.error))
        return false;
    put_animation(&apng, pictures);
    return finish_writer(&apng.png, out, encoder->arena.error);
}
