/* PNG and APNG. Stock libpng knows nothing of animation, so each frame's chunks are handed to it
 * as a PNG of their own. */
#include "codecs/decoder.h"
#include "codecs/png.h"

#include <libdeflate.h>
#include <string.h>

enum { SEQUENCE_SIZE = 4, MOST_COLOURS = 256, BEST_DEFLATE_RATIO = 1032 };
enum { MOST_PIXELS_AT_ONCE = 1 << 20 }; /* inflating in one go holds them twice */

#define damaged(decoder, ...) fk_decoder_fail(decoder, "damaged PNG: " __VA_ARGS__)

/* Nearly every sprite is 8-bit RGBA, whose rows need no conversion. libdeflate inflates them in one
 * go, in far less time than libpng takes through zlib. */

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

/* The codec walks the chunks itself, to find the frames and to choose a way of decoding. */

typedef struct chunk {
    const uint8_t *data; /* NULL for a chunk that the file lacks */
    size_t size;
} chunk;

/* What the first pass over the chunks finds. */
typedef struct png_chunks {
    chunk header, palette, transparency, animation;
    size_t pixel_bytes; /* in IDAT chunks */
    int64_t frames;
    bool has_unknown_critical;
    const uint8_t *end; /* of IEND, which may not be the end of the file */
} png_chunks;

static bool chunk_is(chunk c, const char *type) {
    return memcmp(c.data - 4, type, 4) == 0;
}

static chunk chunk_at(const uint8_t *start) {
    return (chunk){start + 8, fk_big32(start)};
}

static const uint8_t *chunk_end(chunk c) {
    return c.data + c.size + 4;
}

static chunk next_chunk(chunk c) {
    return chunk_at(chunk_end(c));
}

static bool check_checksum(fk_decoder *decoder, chunk c) {
    return libdeflate_crc32(0, c.data - 4, c.size + 4) == fk_big32(c.data + c.size) ||
           damaged(decoder, "a chunk %.4s has the wrong checksum", (const char *)c.data - 4);
}

/* The checksums of the pixels are left until they are decoded. A wrong one on any other chunk, such
 * as a comment or a profile, is common and does no harm. */
static bool describes_pixels(chunk c) {
    return chunk_is(c, "IHDR") || chunk_is(c, "PLTE") || chunk_is(c, "tRNS") ||
           chunk_is(c, "acTL") || chunk_is(c, "fcTL");
}

/* A palette is copied for every frame, so one that is too long to be of use is left out. */
static void note_chunk(png_chunks *png, chunk c) {
    if (chunk_is(c, "IDAT"))
        png->pixel_bytes += c.size;
    else if (chunk_is(c, "fcTL"))
        png->frames++;
    else if (chunk_is(c, "PLTE") && c.size <= MOST_COLOURS * 3)
        png->palette = c;
    else if (chunk_is(c, "tRNS") && c.size <= MOST_COLOURS)
        png->transparency = c;
    else if (chunk_is(c, "acTL"))
        png->animation = c;
    else if (!(c.data[-4] & 0x20) && c.data != png->header.data && !chunk_is(c, "IEND"))
        png->has_unknown_critical = true;
}

/* After this, the chunks can be walked up to IEND with no more checks. */
static bool scan_chunks(fk_decoder *decoder, png_chunks *png) {
    const fk_image_file *file = &decoder->file;
    const uint8_t *at = file->bytes + FK_PNG_SIGNATURE_SIZE, *end = file->bytes + file->size;
    for (;;) {
        size_t left = (size_t)(end - at);
        if (left < FK_PNG_CHUNK_OVERHEAD || fk_big32(at) > left - FK_PNG_CHUNK_OVERHEAD)
            return damaged(decoder, "the file is cut short");
        chunk c = chunk_at(at);
        if (!png->header.data) {
            if (!chunk_is(c, "IHDR") || c.size != FK_PNG_HEADER_SIZE)
                return damaged(decoder, "it does not start with a header");
            png->header = c;
        }
        if (describes_pixels(c) && !check_checksum(decoder, c))
            return false;
        note_chunk(png, c);
        png->end = at = chunk_end(c);
        if (chunk_is(c, "IEND"))
            return true;
    }
}

/* Without this check, a file of a few bytes could make the loader allocate a gigabyte. */
static bool check_enough_data(fk_decoder *decoder, const png_chunks *png) {
    static const uint8_t channels[8] = {1, 1, 3, 1, 2, 1, 4, 1};
    const uint8_t *header = png->header.data;
    int64_t row = ((int64_t)decoder->header.width * header[8] * channels[header[9] % 8] + 7) / 8;
    return (uint64_t)row * (uint64_t)decoder->header.height / BEST_DEFLATE_RATIO <=
               png->pixel_bytes ||
           damaged(decoder, "it has too little data for %dx%d pixels", decoder->header.width,
                   decoder->header.height);
}

static fk_time read_hold(chunk control) {
    fk_time numerator = fk_big16(control.data + 20), denominator = fk_big16(control.data + 22);
    denominator = denominator ? denominator : 100;
    return (numerator * FK_SECOND + denominator / 2) / denominator;
}

static bool read_timing(fk_decoder *decoder, const png_chunks *png) {
    if (png->animation.size != FK_APNG_ANIMATION_SIZE)
        return damaged(decoder, "its animation chunk is of the wrong size");
    uint32_t stated = fk_big32(png->animation.data); /* all ones from a writer that cannot seek */
    if (stated != png->frames && stated != UINT32_MAX)
        fk_decoder_warn(decoder, FK_WARNING_DAMAGE, "it says that it has %lu frames, but has %d",
                        (unsigned long)stated, (int)png->frames);
    fk_decoder_set_plays(decoder, fk_big32(png->animation.data + 4));
    for (chunk c = png->header; !chunk_is(c, "IEND"); c = next_chunk(c)) {
        if (!chunk_is(c, "fcTL"))
            continue;
        if (c.size != FK_APNG_FRAME_SIZE)
            return damaged(decoder, "a frame's control chunk is of the wrong size");
        if (!fk_decoder_add_hold(decoder, read_hold(c)))
            return false;
    }
    return true;
}

static bool is_animated(const png_chunks *png) {
    return png->animation.data && png->frames;
}

static bool recognise_png(const uint8_t *bytes, size_t size) {
    return size >= FK_PNG_SIGNATURE_SIZE &&
           memcmp(bytes, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE) == 0;
}

static bool read_png_header(fk_decoder *decoder) {
    const fk_image_file *file = &decoder->file;
    if (!recognise_png(file->bytes, file->size))
        return fk_decoder_fail(decoder, "it is not a PNG: its signature is missing or cut short");
    png_chunks png = {0};
    if (!scan_chunks(decoder, &png))
        return false;
    if (recognise_png(png.end, file->size - (size_t)(png.end - file->bytes)))
        fk_decoder_warn(decoder, FK_WARNING_SKIPPED,
                        "the file has several PNGs, and only the first is read; if they come from "
                        "ffmpeg, use -f apng");
    bool animated = is_animated(&png);
    if (!animated && (png.animation.data || png.frames))
        fk_decoder_warn(decoder, FK_WARNING_DAMAGE,
                        "its animation is incomplete, so only its still image is read");
    return fk_decoder_set_size(decoder, fk_big32(png.header.data), fk_big32(png.header.data + 4),
                               animated ? png.frames : 1) &&
           check_enough_data(decoder, &png) && (!animated || read_timing(decoder, &png));
}

typedef struct animation {
    fk_decoder *decoder;
    const png_chunks *png;
    uint32_t sequence;
    fk_buffer file; /* the frame as a PNG */
} animation;

static bool check_sequence(animation *apng, chunk c) {
    return (c.size >= SEQUENCE_SIZE && fk_big32(c.data) == apng->sequence++) ||
           damaged(apng->decoder, "its frames are out of order, or one is missing");
}

static void copy_chunk(fk_buffer *out, chunk c) {
    if (c.data)
        fk_buffer_append(out, c.data - 8, c.size + FK_PNG_CHUNK_OVERHEAD);
}

/* Makes a PNG of the pixels that follow a frame's control chunk. */
static bool gather_frame(animation *apng, chunk control) {
    fk_buffer *file = &apng->file;
    uint8_t header[FK_PNG_HEADER_SIZE];
    memcpy(header, apng->png->header.data, sizeof header);
    memcpy(header, control.data + SEQUENCE_SIZE, 8); /* width and height */
    file->size = 0;
    fk_buffer_append(file, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE);
    fk_png_put_chunk(file, "IHDR", header, sizeof header);
    copy_chunk(file, apng->png->palette);
    copy_chunk(file, apng->png->transparency);
    for (chunk c = next_chunk(control); !chunk_is(c, "fcTL") && !chunk_is(c, "IEND");
         c = next_chunk(c)) {
        if (chunk_is(c, "IDAT")) {
            copy_chunk(file, c);
        } else if (chunk_is(c, "fdAT")) {
            if (!check_sequence(apng, c))
                return false;
            fk_png_put_chunk(file, "IDAT", c.data + SEQUENCE_SIZE, c.size - SEQUENCE_SIZE);
        }
    }
    fk_png_put_chunk(file, "IEND", NULL, 0);
    return !file->failed || fk_fail_memory(apng->decoder->file.error);
}

static bool read_area(fk_decoder *decoder, chunk control, fk_area *area) {
    int64_t width = fk_big32(control.data + 4), height = fk_big32(control.data + 8);
    int64_t x = fk_big32(control.data + 12), y = fk_big32(control.data + 16);
    if (!width || !height || x + width > decoder->header.width ||
        y + height > decoder->header.height)
        return damaged(decoder, "frame %d is not inside the picture", decoder->frames_done);
    *area = (fk_area){(int)x, (int)y, (int)width, (int)height};
    return true;
}

static bool decode_frame(animation *apng, chunk control) {
    fk_decoder *decoder = apng->decoder;
    uint8_t disposal = control.data[24], blend = control.data[25];
    if (disposal > FK_DISPOSE_UNDO || blend > 1)
        return damaged(decoder, "a frame has an unknown disposal or blend");
    fk_area area;
    if (!check_sequence(apng, control) || !read_area(decoder, control, &area) ||
        !gather_frame(apng, control))
        return false;
    uint8_t *patch = fk_decoder_patch(decoder);
    if (!patch || !fk_png_decode(apng->file.bytes, apng->file.size, patch, area.width, area.height,
                                 decoder->file.allocator, decoder->file.error))
        return false;
    fk_decoder_apply_patch(decoder, area, blend, (fk_disposal)disposal);
    return true;
}

static bool decode_animation(fk_decoder *decoder, const png_chunks *png) {
    animation apng = {
        .decoder = decoder, .png = png, .file = fk_buffer_start(decoder->file.allocator)};
    bool ok = true;
    for (chunk c = png->header; ok && !chunk_is(c, "IEND"); c = next_chunk(c))
        if (chunk_is(c, "fcTL"))
            ok = decode_frame(&apng, c);
    fk_buffer_free(&apng.file);
    return ok;
}

static bool is_small_rgba(const png_chunks *png, const fk_image_header *header) {
    static const uint8_t plain_rgba[] = {8, 6, 0, 0, 0}; /* depth, type, and no interlacing */
    return !png->has_unknown_critical && png->pixel_bytes &&
           memcmp(png->header.data + 8, plain_rgba, sizeof plain_rgba) == 0 &&
           (int64_t)header->width * header->height <= MOST_PIXELS_AT_ONCE;
}

static bool inflate_rgba(fk_decoder *decoder, const png_chunks *png, fk_error *error) {
    fk_buffer stream = fk_buffer_start(decoder->file.allocator);
    for (chunk c = png->header; !chunk_is(c, "IEND"); c = next_chunk(c))
        if (chunk_is(c, "IDAT"))
            fk_buffer_append(&stream, c.data, c.size);
    bool ok =
        (!stream.failed || fk_fail_memory(error)) &&
        fk_png_inflate_rgba(stream.bytes, stream.size, decoder->frames[0], decoder->header.width,
                            decoder->header.height, decoder->file.allocator, error);
    fk_buffer_free(&stream);
    return ok;
}

/* Anything unusual goes to libpng, which either accepts it or says what is damaged. */
static bool decode_still(fk_decoder *decoder, const png_chunks *png) {
    const fk_image_file *file = &decoder->file;
    fk_error out_of_memory = {0};
    if (is_small_rgba(png, &decoder->header) && inflate_rgba(decoder, png, &out_of_memory))
        return true;
    return out_of_memory.status
               ? fk_fail_memory(file->error)
               : fk_png_decode(file->bytes, file->size, decoder->frames[0], decoder->header.width,
                               decoder->header.height, file->allocator, file->error);
}

static bool decode_png(fk_decoder *decoder) {
    png_chunks png = {0};
    if (!scan_chunks(decoder, &png))
        return false;
    for (chunk c = png.header; !chunk_is(c, "IEND"); c = next_chunk(c))
        if ((chunk_is(c, "IDAT") || chunk_is(c, "fdAT")) && !check_checksum(decoder, c))
            return false;
    return is_animated(&png) ? decode_animation(decoder, &png) : decode_still(decoder, &png);
}

const fk_codec fk_codec_png = {"PNG", "png apng", recognise_png, read_png_header, decode_png};
