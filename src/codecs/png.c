/* PNG and APNG. Stock libpng knows nothing of animation, so each frame's chunks are handed to it
 * as a PNG of their own. */
#include "codecs/bytes.h"
#include "codecs/png_chunks.h"
#include "codecs/png_read.h"
#include "codecs/png_rows.h"
#include "codecs/screen.h"
#include "import/format.h"

#include <libdeflate.h>
#include <string.h>

enum { SEQUENCE_SIZE = 4, MOST_COLOURS = 256, BEST_DEFLATE_RATIO = 1032 };
enum { MOST_PIXELS_AT_ONCE = 1 << 20 }; /* inflating in one go holds them twice */

#define damaged(loader, ...) fk_loader_fail(loader, "damaged PNG: " __VA_ARGS__)

typedef struct chunk {
    const uint8_t *data; /* NULL for a chunk that the file lacks */
    size_t size;
} chunk;

/* What a first pass over the chunks finds. */
typedef struct outline {
    chunk header, palette, transparency, animation;
    size_t pixel_bytes; /* in IDAT chunks */
    int64_t frames;
    bool unusual;  /* a chunk that is not known here says that it may not be ignored */
    fk_file after; /* whatever follows IEND */
} outline;

static bool chunk_is(chunk c, const char *type) {
    return memcmp(c.data - 4, type, 4) == 0;
}

static chunk chunk_at(const uint8_t *start) {
    return (chunk){start + 8, fk_big32(start)};
}

static const uint8_t *chunk_end(chunk c) {
    return c.data + c.size + 4;
}

/* A wrong checksum on a comment or a profile is common, and harms no pixel. */
static bool is_intact(chunk c) {
    static const char *const needed[] = {"IHDR", "PLTE", "tRNS", "acTL", "fcTL", "IDAT", "fdAT"};
    for (int i = 0; i < FK_COUNT(needed); i++)
        if (chunk_is(c, needed[i]))
            return libdeflate_crc32(0, c.data - 4, c.size + 4) == fk_big32(c.data + c.size);
    return true;
}

/* A palette is copied for every frame, so one that is too long to be of use is left out. */
static void note_chunk(outline *png, chunk c) {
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
        png->unusual = true;
}

/* After this, the chunks can be walked up to IEND with no more checks. */
static bool survey(fk_loader *loader, const fk_file *file, outline *png) {
    const uint8_t *at = file->bytes + FK_PNG_SIGNATURE_SIZE, *end = file->bytes + file->size;
    for (;;) {
        size_t left = (size_t)(end - at);
        if (left < FK_PNG_CHUNK_OVERHEAD || fk_big32(at) > left - FK_PNG_CHUNK_OVERHEAD)
            return damaged(loader, "the file is cut short");
        chunk c = chunk_at(at);
        if (!png->header.data) {
            if (!chunk_is(c, "IHDR") || c.size != FK_PNG_HEADER_SIZE)
                return damaged(loader, "it does not start with a header");
            png->header = c;
        }
        if (!is_intact(c))
            return damaged(loader, "a chunk %.4s has the wrong checksum", (const char *)at + 4);
        note_chunk(png, c);
        at = chunk_end(c);
        png->after = (fk_file){.bytes = at, .size = (size_t)(end - at)};
        if (chunk_is(c, "IEND"))
            return true;
    }
}

/* Stops a few bytes from claiming a gigabyte. */
static bool check_enough_data(const fk_screen *screen, const outline *png) {
    static const uint8_t channels[8] = {1, 1, 3, 1, 2, 1, 4, 1};
    const uint8_t *header = png->header.data;
    int64_t row = ((int64_t)screen->width * header[8] * channels[header[9] % 8] + 7) / 8;
    return (uint64_t)row * (uint64_t)screen->height / BEST_DEFLATE_RATIO <= png->pixel_bytes ||
           damaged(screen->loader, "it has too little data for %dx%d pixels", screen->width,
                   screen->height);
}

typedef struct animation {
    fk_screen screen;
    const outline *png;
    uint32_t sequence;
    fk_buffer file; /* the frame as a PNG */
} animation;

static bool check_sequence(animation *apng, chunk c) {
    return (c.size >= SEQUENCE_SIZE && fk_big32(c.data) == apng->sequence++) ||
           damaged(apng->screen.loader, "its frames are out of order, or one is missing");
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
    for (chunk c = chunk_at(chunk_end(control)); !chunk_is(c, "fcTL") && !chunk_is(c, "IEND");
         c = chunk_at(chunk_end(c))) {
        if (chunk_is(c, "IDAT")) {
            copy_chunk(file, c);
        } else if (chunk_is(c, "fdAT")) {
            if (!check_sequence(apng, c))
                return false;
            fk_png_put_chunk(file, "IDAT", c.data + SEQUENCE_SIZE, c.size - SEQUENCE_SIZE);
        }
    }
    fk_png_put_chunk(file, "IEND", NULL, 0);
    return !file->failed || fk_fail_memory(&apng->screen.loader->error);
}

static bool read_area(const fk_screen *screen, chunk control, fk_area *area) {
    int64_t width = fk_big32(control.data + 4), height = fk_big32(control.data + 8);
    int64_t x = fk_big32(control.data + 12), y = fk_big32(control.data + 16);
    if (!width || !height || x + width > screen->width || y + height > screen->height)
        return damaged(screen->loader, "frame %d is not inside the picture",
                       screen->source->frames.count);
    *area = (fk_area){(int)x, (int)y, (int)width, (int)height};
    return true;
}

static fk_time read_hold(chunk control) {
    fk_time numerator = fk_big16(control.data + 20), denominator = fk_big16(control.data + 22);
    denominator = denominator ? denominator : 100;
    return (numerator * FK_SECOND + denominator / 2) / denominator;
}

static bool read_frame(animation *apng, chunk control) {
    fk_loader *loader = apng->screen.loader;
    if (control.size != FK_APNG_FRAME_SIZE)
        return damaged(loader, "a frame's control chunk is of the wrong size");
    uint8_t disposal = control.data[24], blend = control.data[25];
    if (disposal > FK_DISPOSE_UNDO || blend > 1)
        return damaged(loader, "a frame has an unknown disposal or blend");
    fk_area area;
    if (!check_sequence(apng, control) || !read_area(&apng->screen, control, &area) ||
        !gather_frame(apng, control))
        return false;

    uint8_t *patch = fk_screen_patch(&apng->screen);
    return patch &&
           fk_png_decode(apng->file.bytes, apng->file.size, patch, area.width, area.height,
                         &loader->options.allocator, &loader->error) &&
           fk_screen_add_patch(&apng->screen, area, blend, (fk_disposal)disposal,
                               read_hold(control));
}

static bool read_animation(const fk_screen *screen, const outline *png) {
    fk_loader *loader = screen->loader;
    if (png->animation.size != FK_APNG_ANIMATION_SIZE)
        return damaged(loader, "its animation chunk is of the wrong size");
    uint32_t stated = fk_big32(png->animation.data); /* all ones from a writer that cannot seek */
    if (stated != png->frames && stated != UINT32_MAX)
        fk_loader_warn(loader, "it says that it has %lu frames, but has %d", (unsigned long)stated,
                       (int)png->frames);

    animation apng = {
        .screen = *screen, .png = png, .file = fk_buffer_start(&loader->options.allocator)};
    bool ok = true;
    for (chunk c = png->header; ok && !chunk_is(c, "IEND"); c = chunk_at(chunk_end(c)))
        if (chunk_is(c, "fcTL"))
            ok = read_frame(&apng, c);
    fk_buffer_free(&apng.file);
    fk_screen_finish(screen, fk_big32(png->animation.data + 4));
    return ok;
}

static bool is_small_rgba(const outline *png, const fk_image *image) {
    static const uint8_t plain_rgba[] = {8, 6, 0, 0, 0}; /* depth, type, and no interlacing */
    return !png->unusual && png->pixel_bytes &&
           memcmp(png->header.data + 8, plain_rgba, sizeof plain_rgba) == 0 &&
           (int64_t)image->width * image->height <= MOST_PIXELS_AT_ONCE;
}

static bool inflate_rgba(fk_loader *loader, const outline *png, fk_image *image, fk_error *error) {
    fk_buffer stream = fk_buffer_start(&loader->options.allocator);
    for (chunk c = png->header; !chunk_is(c, "IEND"); c = chunk_at(chunk_end(c)))
        if (chunk_is(c, "IDAT"))
            fk_buffer_append(&stream, c.data, c.size);
    bool ok = (!stream.failed || fk_fail_memory(error)) &&
              fk_png_inflate_rgba(stream.bytes, stream.size, image->pixels, image->width,
                                  image->height, &loader->options.allocator, error);
    fk_buffer_free(&stream);
    return ok;
}

/* Whatever is not plainly sound goes to libpng, which forgives it or names the damage. */
static bool read_still(fk_screen *screen, const fk_file *file, const outline *png) {
    fk_loader *loader = screen->loader;
    fk_image *image = fk_screen_add_still(screen);
    fk_error starved = {0};
    if (!image)
        return false;
    if (is_small_rgba(png, image) && inflate_rgba(loader, png, image, &starved))
        return true;
    return starved.status
               ? fk_fail_memory(&loader->error)
               : fk_png_decode(file->bytes, file->size, image->pixels, image->width, image->height,
                               &loader->options.allocator, &loader->error);
}

static bool recognise_png(const fk_file *file) {
    return file->size >= FK_PNG_SIGNATURE_SIZE &&
           memcmp(file->bytes, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE) == 0;
}

static bool read_png(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                     fk_source *source) {
    (void)options;
    if (!recognise_png(file))
        return fk_loader_fail(loader, "not a PNG: its signature is missing or cut short");
    outline png = {0};
    if (!survey(loader, file, &png))
        return false;
    if (recognise_png(&png.after))
        fk_loader_warn(loader, "only the first of several PNGs is read; from ffmpeg, use -f apng");
    bool animated = png.animation.data && png.frames;
    if (!animated && (png.animation.data || png.frames))
        fk_loader_warn(loader, "its animation is incomplete, so only its still image is read");

    fk_screen screen;
    return fk_screen_start(&screen, loader, source, fk_big32(png.header.data),
                           fk_big32(png.header.data + 4), animated ? png.frames : 1) &&
           check_enough_data(&screen, &png) &&
           (loader->measuring ||
            (animated ? read_animation(&screen, &png) : read_still(&screen, file, &png)));
}

const fk_format fk_format_png = {
    .name = "PNG",
    .extensions = "png apng",
    .is_image = true,
    .can_measure = true,
    .recognise = recognise_png,
    .read = read_png,
};
