/* A still PNG, in place of libpng. The browser inflates it, but does not decode it: a canvas gives
 * pixels back only after it has premultiplied them, which changes the colours that `key` and
 * `recolour` look for. This way also works in Node. */
#include "codecs/png.h"

#include "base/error.h"
#include "codecs/bytes.h"
#include "host.h"

#include <string.h>

enum { HAS_PALETTE = 1, HAS_COLOUR = 2, HAS_ALPHA = 4 }; /* the bits of a colour type */
enum { MOST_COLOURS = 256 };

#define damaged(error, cause) fk_fail(error, FK_ERROR_INVALID, "damaged PNG: " cause)

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

typedef struct picture {
    size_t width, height, depth, channels;
    unsigned type;
    bool interlaced;
    span header, palette, transparency;
    fk_buffer stream;
} picture;

/* A pass holds every so many pixels, from a first one. */
typedef struct pass {
    size_t x, y, step_x, step_y;
} pass;

static const pass *passes_of(const picture *png) {
    static const pass whole[] = {{0, 0, 1, 1}, {0}};
    static const pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};
    return png->interlaced ? adam7 : whole;
}

static size_t row_size(const picture *png, const pass *p) {
    size_t columns = (png->width + p->step_x - 1 - p->x) / p->step_x;
    return (columns * png->channels * png->depth + 7) / 8;
}

/* A pass with no columns has no rows either. */
static size_t row_count(const picture *png, const pass *p) {
    return row_size(png, p) ? (png->height + p->step_y - 1 - p->y) / p->step_y : 0;
}

static bool read_chunks(picture *png, span file, fk_error *error) {
    for (size_t at = FK_PNG_SIGNATURE_SIZE; at + FK_PNG_CHUNK_OVERHEAD <= file.size;) {
        const uint8_t *type = file.bytes + at + 4;
        span data = {type + 4, fk_big32(file.bytes + at)};
        if (data.size > file.size - at - FK_PNG_CHUNK_OVERHEAD)
            break;
        at += data.size + FK_PNG_CHUNK_OVERHEAD;
        if (memcmp(type, "IEND", 4) == 0)
            return !png->stream.failed || fk_fail_memory(error);
        if (memcmp(type, "IDAT", 4) == 0)
            fk_buffer_append(&png->stream, data.bytes, data.size);
        else if (memcmp(type, "IHDR", 4) == 0)
            png->header = data;
        else if (memcmp(type, "PLTE", 4) == 0)
            png->palette = data;
        else if (memcmp(type, "tRNS", 4) == 0 && !png->stream.size)
            png->transparency = data;
        else if (!(*type & 0x20))
            return damaged(error, "it has a critical chunk of an unknown kind");
    }
    return damaged(error, "the file is cut short");
}

static bool read_header(picture *png, fk_error *error) {
    static const struct {
        uint8_t channels, depths; /* Each depth is a power of two, so these are their bits. */
    } types[] = {{1, 31}, {0, 0}, {3, 24}, {1, 15}, {2, 24}, {0, 0}, {4, 24}};
    const uint8_t *header = png->header.bytes;
    if (png->header.size != FK_PNG_HEADER_SIZE || fk_big32(header) != png->width ||
        fk_big32(header + 4) != png->height)
        return damaged(error, "it is not of the size stated for it");
    png->depth = header[8];
    png->type = header[9];
    png->interlaced = header[12];
    if (png->type >= FK_COUNT(types) || !(png->depth & types[png->type].depths) ||
        png->depth & (png->depth - 1) || header[10] || header[11] || header[12] > 1)
        return damaged(error, "its header is not valid");
    png->channels = types[png->type].channels;

    bool indexed = png->type & HAS_PALETTE;
    if (indexed && (png->palette.size % 3 || png->palette.size > (size_t)MOST_COLOURS * 3))
        return damaged(error, "its palette is not valid");
    size_t stated = png->transparency.size;
    if (indexed ? stated > png->palette.size / 3
                : png->type & HAS_ALPHA || stated != png->channels * 2)
        png->transparency.size = 0; /* as libpng ignores it */
    return !indexed || png->palette.size || damaged(error, "it has no palette");
}

/* `above` is NULL for the first row of a pass. */
static void unfilter(int filter, uint8_t *row, const uint8_t *above, size_t size, size_t back) {
    for (size_t i = 0; filter != FK_FILTER_NONE && i < size; i++) {
        int left = i >= back ? row[i - back] : 0, up = above ? above[i] : 0;
        int corner = above && i >= back ? above[i - back] : 0;
        int guess = filter == FK_FILTER_LEFT      ? left
                    : filter == FK_FILTER_UP      ? up
                    : filter == FK_FILTER_AVERAGE ? (left + up) / 2
                                                  : fk_paeth(left, up, corner);
        row[i] = (uint8_t)(row[i] + guess);
    }
}

static uint32_t sample_at(const picture *png, const uint8_t *row, size_t index) {
    size_t bit = index * png->depth;
    return png->depth == 16
               ? fk_big16(row + bit / 8)
               : (uint32_t)row[bit / 8] >> (8 - png->depth - bit % 8) & ((1U << png->depth) - 1);
}

static void put_pixel(const picture *png, const uint8_t *row, size_t column, uint8_t *rgba) {
    if (png->type & HAS_PALETTE) {
        size_t index = sample_at(png, row, column);
        bool is_listed = index < png->palette.size / 3;
        memcpy(rgba, is_listed ? png->palette.bytes + index * 3 : (uint8_t[3]){0}, 3);
        rgba[3] = index < png->transparency.size ? png->transparency.bytes[index] : 255;
        return;
    }
    uint32_t most = (1U << png->depth) - 1;
    bool is_clear = png->transparency.size > 0;
    for (size_t i = 0; i < png->channels; i++) {
        uint32_t sample = sample_at(png, row, column * png->channels + i);
        is_clear = is_clear && sample == (fk_big16(png->transparency.bytes + 2 * i) & most);
        rgba[i] = (uint8_t)((sample * 255 + most / 2) / most);
    }
    rgba[3] = png->type & HAS_ALPHA ? rgba[png->channels - 1] : is_clear ? 0 : 255;
    if (!(png->type & HAS_COLOUR))
        rgba[1] = rgba[2] = rgba[0];
}

static bool read_rows(const picture *png, uint8_t *row, uint8_t *rgba, fk_error *error) {
    size_t pixel_size = (png->channels * png->depth + 7) / 8;
    for (const pass *p = passes_of(png); p->step_x; p++) {
        size_t size = row_size(png, p);
        for (size_t n = 0; n < row_count(png, p); n++, row += size) {
            int filter = *row++;
            if (filter > FK_FILTER_PAETH)
                return damaged(error, "a row has an unknown filter");
            unfilter(filter, row, n ? row - size - 1 : NULL, size, pixel_size);
            uint8_t *line = rgba + (p->y + n * p->step_y) * png->width * 4;
            for (size_t x = p->x, column = 0; x < png->width; x += p->step_x)
                put_pixel(png, row, column++, line + x * 4);
        }
    }
    return true;
}

static bool read_pixels(const picture *png, uint8_t *rgba, fk_error *error) {
    size_t size = 0;
    for (const pass *p = passes_of(png); p->step_x; p++)
        size += row_count(png, p) * (1 + row_size(png, p));
    uint8_t *rows = fk_allocate(NULL, size, 1, error);
    bool ok = rows &&
              (host_inflate(png->stream.bytes, png->stream.size, rows, size) ||
               damaged(error, "its pixels cannot be inflated")) &&
              (host_is_waiting() || read_rows(png, rows, rgba, error));
    fk_release(NULL, rows);
    return ok;
}

bool fk_png_decode(const uint8_t *bytes, size_t size, uint8_t *rgba, int width, int height,
                   const fk_allocator *allocator, fk_error *error) {
    picture png = {
        .width = (size_t)width, .height = (size_t)height, .stream = fk_buffer_start(allocator)};
    bool ok = read_chunks(&png, (span){bytes, size}, error) && read_header(&png, error) &&
              read_pixels(&png, rgba, error);
    fk_buffer_free(&png.stream);
    return ok;
}
