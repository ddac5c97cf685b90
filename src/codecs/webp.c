/* WebP, still or animated. libwebp decodes each frame, but the chunks are walked here: its own
 * animation decoder takes time that grows with the square of the number of frames. */
#include "import/format.h"

#include <string.h>

static bool recognise_webp(const fk_file *file) {
    return file->size >= 12 && memcmp(file->bytes, "RIFF", 4) == 0 &&
           memcmp(file->bytes + 8, "WEBP", 4) == 0;
}

#if FK_WITH_WEBP

#include "codecs/bytes.h"
#include "codecs/screen.h"

#include <webp/decode.h>

enum { CHUNK_HEADER = 8, FEATURES_SIZE = 10, ANIMATION_SIZE = 6, FRAME_HEADER = 16 };
enum { IS_ANIMATED = 2 };
enum { FRAME_CLEARS = 1, FRAME_REPLACES = 2 };

#define damaged(loader, ...) fk_loader_fail(loader, "damaged WebP: " __VA_ARGS__)

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

/* Takes the next chunk's data from `rest`. False at the end, or if the chunk overruns it. */
static bool take_chunk(span *rest, span *data) {
    if (rest->size < CHUNK_HEADER || fk_little32(rest->bytes + 4) > rest->size - CHUNK_HEADER)
        return false;
    *data = (span){rest->bytes + CHUNK_HEADER, fk_little32(rest->bytes + 4)};
    size_t used = FK_MIN(CHUNK_HEADER + data->size + data->size % 2, rest->size);
    *rest = (span){rest->bytes + used, rest->size - used};
    return true;
}

static bool chunk_is(span data, const char *type) {
    return memcmp(data.bytes - CHUNK_HEADER, type, 4) == 0;
}

static bool decode(fk_loader *loader, span coded, uint8_t *rgba, int width, int height) {
    int across, down;
    return (WebPGetInfo(coded.bytes, coded.size, &across, &down) && across == width &&
            down == height &&
            WebPDecodeRGBAInto(coded.bytes, coded.size, rgba, (size_t)width * (size_t)height * 4,
                               width * 4)) ||
           damaged(loader, "its pixels cannot be decoded");
}

static bool read_still(fk_loader *loader, span file, fk_source *source) {
    int width, height;
    if (!WebPGetInfo(file.bytes, file.size, &width, &height))
        return damaged(loader, "its chunks do not make a picture");
    fk_screen screen;
    if (!fk_screen_start(&screen, loader, source, width, height, 1))
        return false;
    if (loader->measuring)
        return true;
    fk_image *image = fk_screen_add_still(&screen);
    return image && decode(loader, file, image->pixels, width, height);
}

static bool read_frame(fk_screen *screen, span frame) {
    if (frame.size < FRAME_HEADER)
        return damaged(screen->loader, "a frame is too short");
    const uint8_t *header = frame.bytes;
    fk_area area = {(int)fk_little24(header) * 2, (int)fk_little24(header + 3) * 2,
                    (int)fk_little24(header + 6) + 1, (int)fk_little24(header + 9) + 1};
    if (area.x + area.width > screen->width || area.y + area.height > screen->height)
        return damaged(screen->loader, "frame %d is not inside the picture",
                       screen->source->frames.count);
    span coded = {header + FRAME_HEADER, frame.size - FRAME_HEADER};
    uint8_t *patch = fk_screen_patch(screen), flags = header[15];
    return patch && decode(screen->loader, coded, patch, area.width, area.height) &&
           fk_screen_add_patch(screen, area, !(flags & FRAME_REPLACES),
                               flags & FRAME_CLEARS ? FK_DISPOSE_CLEAR : FK_DISPOSE_KEEP,
                               fk_little24(header + 12) * FK_MILLISECOND);
}

static bool read_animation(fk_loader *loader, span features, span chunks, fk_source *source) {
    int64_t frames = 0;
    uint32_t plays = 0;
    span rest = chunks, data;
    while (take_chunk(&rest, &data)) {
        frames += chunk_is(data, "ANMF");
        if (chunk_is(data, "ANIM") && data.size >= ANIMATION_SIZE)
            plays = fk_little16(data.bytes + 4);
    }
    if (rest.size)
        return damaged(loader, "a chunk is cut short");
    fk_screen screen;
    if (!fk_screen_start(&screen, loader, source, fk_little24(features.bytes + 4) + 1,
                         fk_little24(features.bytes + 7) + 1, frames))
        return false;
    while (!loader->measuring && take_chunk(&chunks, &data))
        if (chunk_is(data, "ANMF") && !read_frame(&screen, data))
            return false;
    fk_screen_finish(&screen, plays);
    return true;
}

static bool read_webp(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                      fk_source *source) {
    (void)options;
    if (!recognise_webp(file))
        return fk_loader_fail(loader, "not a WebP: its signature is missing or cut short");
    span rest = {file->bytes, file->size}, riff, first;
    if (!take_chunk(&rest, &riff) || riff.size < 4)
        return damaged(loader, "the file is cut short");
    span chunks = {riff.bytes + 4, riff.size - 4};
    bool animated = take_chunk(&chunks, &first) && chunk_is(first, "VP8X") &&
                    first.size >= FEATURES_SIZE && first.bytes[0] & IS_ANIMATED;
    return animated ? read_animation(loader, first, chunks, source)
                    : read_still(loader, (span){file->bytes, file->size}, source);
}

#else

static bool read_webp(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                      fk_source *source) {
    (void)file;
    (void)options;
    (void)source;
    return fk_loader_fail(loader, "this build cannot read WebP; install libwebp and configure with "
                                  "-DFLICKBOOK_WEBP=ON");
}

#endif

const fk_format fk_format_webp = {
    .name = "WebP",
    .extensions = "webp",
    .is_image = true,
    .can_measure = true,
    .recognise = recognise_webp,
    .read = read_webp,
};
