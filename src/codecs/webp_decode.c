/* WebP, still or animated. libwebp decodes each frame, but the chunks are walked here: its own
 * animation decoder takes time that grows with the square of the number of frames. */
#include "codecs/decoder.h"

#include <string.h>

static bool recognise_webp(const uint8_t *bytes, size_t size) {
    return size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0;
}

#if FK_WITH_WEBP

#include <webp/decode.h>

enum {
    RIFF_HEADER = 12,
    CHUNK_HEADER = 8,
    FEATURES_SIZE = 10,
    ANIMATION_SIZE = 6,
    FRAME_HEADER = 16
};
enum { IS_ANIMATED = 2 };
enum { FRAME_CLEARS = 1, FRAME_REPLACES = 2 };

#define damaged(decoder, ...) fk_decoder_fail(decoder, "damaged WebP: " __VA_ARGS__)

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

/* Takes the next chunk's data from `rest`. It fails at the end, or if the chunk overruns it. */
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

static bool decode_pixels(fk_decoder *decoder, span coded, uint8_t *rgba, int width, int height) {
    int across, down;
    return (WebPGetInfo(coded.bytes, coded.size, &across, &down) && across == width &&
            down == height &&
            WebPDecodeRGBAInto(coded.bytes, coded.size, rgba, (size_t)width * (size_t)height * 4,
                               width * 4)) ||
           damaged(decoder, "its pixels cannot be decoded");
}

/* Gives the chunks of an animation that follow `features`, and says whether the file is one. */
static bool find_animation(const fk_image_file *file, span *features, span *chunks) {
    *chunks = (span){file->bytes + RIFF_HEADER, fk_little32(file->bytes + 4) - 4};
    return take_chunk(chunks, features) && chunk_is(*features, "VP8X") &&
           features->size >= FEATURES_SIZE && features->bytes[0] & IS_ANIMATED;
}

static bool read_animation_header(fk_decoder *decoder, span features, span chunks) {
    int64_t frames = 0;
    uint32_t plays = 0;
    span rest = chunks, data;
    while (take_chunk(&rest, &data)) {
        frames += chunk_is(data, "ANMF");
        if (chunk_is(data, "ANIM") && data.size >= ANIMATION_SIZE)
            plays = fk_little16(data.bytes + 4);
    }
    if (rest.size)
        return damaged(decoder, "a chunk is cut short");
    if (!fk_decoder_set_size(decoder, fk_little24(features.bytes + 4) + 1,
                             fk_little24(features.bytes + 7) + 1, frames))
        return false;
    fk_decoder_set_plays(decoder, plays);
    while (take_chunk(&chunks, &data)) {
        if (!chunk_is(data, "ANMF"))
            continue;
        if (data.size < FRAME_HEADER)
            return damaged(decoder, "a frame is too short");
        if (!fk_decoder_add_hold(decoder, fk_little24(data.bytes + 12) * FK_MILLISECOND))
            return false;
    }
    return true;
}

static bool read_webp_header(fk_decoder *decoder) {
    const fk_image_file *file = &decoder->file;
    if (!recognise_webp(file->bytes, file->size))
        return fk_decoder_fail(decoder, "it is not a WebP: its signature is missing or cut short");
    span rest = {file->bytes, file->size}, riff, features, chunks;
    if (!take_chunk(&rest, &riff) || riff.size < 4)
        return damaged(decoder, "the file is cut short");
    if (find_animation(file, &features, &chunks))
        return read_animation_header(decoder, features, chunks);
    int width, height;
    return WebPGetInfo(file->bytes, file->size, &width, &height)
               ? fk_decoder_set_size(decoder, width, height, 1)
               : damaged(decoder, "its chunks do not make a picture");
}

static bool decode_frame(fk_decoder *decoder, span frame) {
    const uint8_t *header = frame.bytes;
    fk_area area = {(int)fk_little24(header) * 2, (int)fk_little24(header + 3) * 2,
                    (int)fk_little24(header + 6) + 1, (int)fk_little24(header + 9) + 1};
    if (area.x + area.width > decoder->header.width ||
        area.y + area.height > decoder->header.height)
        return damaged(decoder, "frame %d is not inside the picture", decoder->frames_done);
    span coded = {header + FRAME_HEADER, frame.size - FRAME_HEADER};
    uint8_t *patch = fk_decoder_patch(decoder), flags = header[15];
    if (!patch || !decode_pixels(decoder, coded, patch, area.width, area.height))
        return false;
    fk_decoder_apply_patch(decoder, area, !(flags & FRAME_REPLACES),
                           flags & FRAME_CLEARS ? FK_DISPOSE_CLEAR : FK_DISPOSE_KEEP);
    return true;
}

static bool decode_webp(fk_decoder *decoder) {
    const fk_image_file *file = &decoder->file;
    span features, chunks, data;
    if (!find_animation(file, &features, &chunks))
        return decode_pixels(decoder, (span){file->bytes, file->size}, decoder->frames[0],
                             decoder->header.width, decoder->header.height);
    while (take_chunk(&chunks, &data))
        if (chunk_is(data, "ANMF") && !decode_frame(decoder, data))
            return false;
    return true;
}

const fk_codec fk_codec_webp = {"WebP", "webp", recognise_webp, read_webp_header, decode_webp};

#else

static bool refuse_webp(fk_decoder *decoder) {
    return fk_decoder_fail(decoder,
                           "this build cannot read WebP; install libwebp and configure with "
                           "-DFLICKBOOK_WEBP=ON");
}

const fk_codec fk_codec_webp = {"WebP", "webp", recognise_webp, refuse_webp, refuse_webp};

#endif
