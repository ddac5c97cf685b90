/* BMP, with Windows' and OS/2's headers. */
#include "codecs/decoder.h"

#include <string.h>

enum { FILE_HEADER = 14, OS2_HEADER = 12, INFO_HEADER = 40, LONG_OS2_HEADER = 64, V5_HEADER = 124 };
enum { PLAIN, RLE8, RLE4, MASKS, JPEG, PNG, ALPHA_MASKS };
enum { END_OF_ROW, END_OF_PICTURE, JUMP };

#define damaged(decoder, ...) fk_decoder_fail(decoder, "damaged BMP: " __VA_ARGS__)
#define cut_short(decoder) damaged(decoder, "the file is cut short")

typedef struct channel {
    uint32_t mask;
    int shift;
} channel;

typedef struct bitmap {
    int64_t width, height;
    bool top_down, os2;
    uint32_t header_size, bits, compression, colour_count;
    channel channels[4];
    bool alpha_in_doubt;
    fk_rgba palette[256];
    bool lacked_colour;
    const uint8_t *data;
    size_t data_size;
    uint8_t *pixels; /* NULL while runs are only being checked */
} bitmap;

static bool is_header_size(uint32_t size) {
    return size >= OS2_HEADER && size <= V5_HEADER && size % 4 == 0;
}

static int64_t signed32(const uint8_t *at) {
    return (int64_t)fk_little32(at) - (at[3] & 0x80 ? (int64_t)1 << 32 : 0);
}

static bool read_fields(fk_decoder *decoder, bitmap *bmp) {
    const fk_image_file *file = &decoder->file;
    uint32_t size = bmp->header_size = fk_little32(file->bytes + FILE_HEADER);
    size_t data_offset = fk_little32(file->bytes + 10);
    if (data_offset > file->size || FILE_HEADER + size > file->size)
        return cut_short(decoder);
    if (data_offset < FILE_HEADER + size)
        return damaged(decoder, "its pixels start inside its header");
    bmp->data = file->bytes + data_offset;
    bmp->data_size = file->size - data_offset;

    uint8_t header[V5_HEADER] = {0}; /* OS/2 may leave off fields that are 0 */
    memcpy(header, file->bytes + FILE_HEADER, size);
    bool oldest = size == OS2_HEADER;
    int64_t height = oldest ? fk_little16(header + 6) : signed32(header + 8);
    bmp->width = oldest ? fk_little16(header + 4) : signed32(header + 4);
    bmp->top_down = height < 0;
    bmp->height = bmp->top_down ? -height : height;
    bmp->bits = fk_little16(header + (oldest ? 10 : 14));
    bmp->compression = fk_little32(header + 16);
    bmp->colour_count = fk_little32(header + 32);
    bmp->os2 = size < INFO_HEADER || size == LONG_OS2_HEADER;
    return (bmp->width > 0 && bmp->height > 0) || damaged(decoder, "it has no width or no height");
}

static bool check_coding(fk_decoder *decoder, const bitmap *bmp) {
    uint32_t bits = bmp->bits, coding = bmp->compression;
    if (bmp->os2 && coding > RLE4)
        return fk_decoder_fail(
            decoder,
            "OS/2's Huffman and 24-bit run-length BMPs are not supported; save the image as a PNG");
    if (coding == JPEG || coding == PNG)
        return fk_decoder_fail(
            decoder, "a BMP that wraps a JPEG or a PNG is not supported; save the image as a PNG");
    if (coding > ALPHA_MASKS)
        return damaged(decoder, "its compression, %lu, is unknown", (unsigned long)coding);
    bool direct = bits == 16 || bits == 24 || bits == 32;
    bool indexed = bits == 1 || bits == 2 || bits == 4 || bits == 8;
    bool fits = coding == PLAIN  ? direct || indexed
                : coding == RLE8 ? bits == 8
                : coding == RLE4 ? bits == 4
                                 : direct;
    return fits || fk_decoder_fail(decoder,
                                   "a BMP of %d bits per pixel with compression %d is not "
                                   "supported; save the image as a PNG",
                                   (int)bits, (int)coding);
}

static bool read_palette(fk_decoder *decoder, bitmap *bmp) {
    const uint8_t *entry = decoder->file.bytes + FILE_HEADER + bmp->header_size;
    size_t entry_size = bmp->header_size == OS2_HEADER ? 3 : 4, count = (size_t)1 << bmp->bits;
    if (bmp->colour_count)
        count = FK_MIN(count, bmp->colour_count);
    bmp->colour_count = (uint32_t)FK_MIN(count, (size_t)(bmp->data - entry) / entry_size);
    for (uint32_t i = 0; i < bmp->colour_count; i++, entry += entry_size)
        bmp->palette[i] = fk_rgba_of(entry[2], entry[1], entry[0], 255);
    return bmp->colour_count || damaged(decoder, "it has no palette");
}

static bool read_masks(fk_decoder *decoder, bitmap *bmp) {
    const fk_image_file *file = &decoder->file;
    static const uint32_t of_16[] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t of_32[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    const uint8_t *stated = file->bytes + FILE_HEADER + INFO_HEADER;
    bool plain = bmp->compression == PLAIN;
    bool states_alpha = bmp->compression == ALPHA_MASKS || bmp->header_size >= INFO_HEADER + 16;
    bmp->alpha_in_doubt = plain && bmp->bits == 32;
    int count = bmp->alpha_in_doubt || (!plain && states_alpha) ? 4 : 3;
    if (!plain && bmp->data - stated < count * 4)
        return damaged(decoder, "its channel masks are missing");
    for (int i = 0; i < count; i++) {
        channel *c = &bmp->channels[i];
        c->mask = !plain ? fk_little32(stated + i * 4) : bmp->bits == 16 ? of_16[i] : of_32[i];
        for (; c->mask && !(c->mask & 1); c->mask >>= 1)
            c->shift++;
    }
    return true;
}

static uint8_t *pixel_at(const bitmap *bmp, int64_t x, int64_t row) {
    int64_t y = bmp->top_down ? row : bmp->height - 1 - row;
    return bmp->pixels + (size_t)(y * bmp->width + x) * 4;
}

/* Writers pad their runs past the end of a row, so what falls outside is dropped. */
static void put_index(bitmap *bmp, int64_t x, int64_t row, uint32_t index) {
    if (!bmp->pixels || x >= bmp->width || row >= bmp->height)
        return;
    bmp->lacked_colour |= index >= bmp->colour_count;
    fk_rgba_put(pixel_at(bmp, x, row), bmp->palette[index] | FK_OPAQUE);
}

static uint32_t index_at(const bitmap *bmp, const uint8_t *packed, size_t position) {
    size_t bit = position * bmp->bits;
    return (uint32_t)packed[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1U << bmp->bits) - 1);
}

static fk_rgba unmask(const bitmap *bmp, const uint8_t *stored) {
    uint32_t value = 0;
    for (uint32_t bit = 0; bit < bmp->bits; bit += 8)
        value |= (uint32_t)*stored++ << bit;
    fk_rgba colour = bmp->channels[3].mask ? 0 : FK_OPAQUE;
    for (int i = 0; i < 4; i++) {
        uint64_t most = bmp->channels[i].mask, level = value >> bmp->channels[i].shift & most;
        if (most && most != 255)
            level = (level * 255 + most / 2) / most;
        colour |= (fk_rgba)level << 8 * i;
    }
    return colour;
}

static uint64_t row_size(const bitmap *bmp) {
    return ((uint64_t)bmp->width * bmp->bits + 31) / 32 * 4;
}

static void read_rows(bitmap *bmp) {
    const uint8_t *stored = bmp->data;
    for (int row = 0; row < bmp->height; row++, stored += row_size(bmp))
        for (int x = 0; x < bmp->width; x++)
            if (bmp->bits <= 8)
                put_index(bmp, x, row, index_at(bmp, stored, (size_t)x));
            else
                fk_rgba_put(pixel_at(bmp, x, row), unmask(bmp, stored + (size_t)x * bmp->bits / 8));
}

/* Says whether the runs reach their end. Pixels that they jump over stay clear. */
static bool read_runs(bitmap *bmp) {
    const uint8_t *at = bmp->data, *end = at + bmp->data_size;
    for (int64_t x = 0, row = 0; end - at >= 2;) {
        size_t count = at[0], code = at[1];
        at += 2;
        if (count) {
            for (size_t i = 0; i < count; i++)
                put_index(bmp, x++, row, index_at(bmp, at - 1, i % (8 / bmp->bits)));
        } else if (code == END_OF_PICTURE) {
            return true;
        } else if (code == END_OF_ROW) {
            x = 0;
            row++;
        } else {
            size_t size = code == JUMP ? 2 : (code * bmp->bits + 15) / 16 * 2;
            if ((size_t)(end - at) < size)
                return false;
            if (code == JUMP) {
                x += at[0];
                row += at[1];
            } else {
                for (size_t i = 0; i < code; i++)
                    put_index(bmp, x++, row, index_at(bmp, at, i));
            }
            at += size;
        }
    }
    return false;
}

/* With no masks, a pixel's fourth byte is officially unused. Some programs keep alpha there; the
 * rest leave it 0. */
static void settle_alpha(const bitmap *bmp) {
    size_t size = (size_t)bmp->width * (size_t)bmp->height * 4;
    for (size_t i = 3; i < size; i += 4)
        if (bmp->pixels[i])
            return;
    for (size_t i = 3; i < size; i += 4)
        bmp->pixels[i] = 255;
}

static bool has_runs(const bitmap *bmp) {
    return bmp->compression == RLE8 || bmp->compression == RLE4;
}

static bool recognise_bmp(const uint8_t *bytes, size_t size) {
    return size >= FILE_HEADER + 4 && memcmp(bytes, "BM", 2) == 0 &&
           is_header_size(fk_little32(bytes + FILE_HEADER));
}

static bool parse(fk_decoder *decoder, bitmap *bmp) {
    if (!recognise_bmp(decoder->file.bytes, decoder->file.size))
        return fk_decoder_fail(decoder, "it is not a BMP: its header is missing or cut short");
    return read_fields(decoder, bmp) && check_coding(decoder, bmp) &&
           (bmp->bits <= 8 ? read_palette(decoder, bmp) : read_masks(decoder, bmp));
}

static bool read_bmp_header(fk_decoder *decoder) {
    bitmap bmp = {0};
    if (!parse(decoder, &bmp) || !fk_decoder_set_size(decoder, bmp.width, bmp.height, 1))
        return false;
    bool whole =
        has_runs(&bmp) ? read_runs(&bmp) : bmp.data_size / row_size(&bmp) >= (uint64_t)bmp.height;
    return whole || cut_short(decoder);
}

static bool decode_bmp(fk_decoder *decoder) {
    bitmap bmp = {.pixels = fk_decoder_next_frame(decoder, (fk_area){0}, FK_DISPOSE_KEEP)};
    if (!parse(decoder, &bmp))
        return false;
    if (has_runs(&bmp))
        read_runs(&bmp);
    else
        read_rows(&bmp);
    if (bmp.alpha_in_doubt)
        settle_alpha(&bmp);
    if (bmp.lacked_colour)
        fk_decoder_warn(
            decoder, FK_WARNING_DAMAGE,
            "some pixels use a colour that is not in the palette, so they are drawn black");
    return true;
}

const fk_codec fk_codec_bmp = {"BMP", "bmp", recognise_bmp, read_bmp_header, decode_bmp};
