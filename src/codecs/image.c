#include "base/limits.h"
#include "codecs/decoder.h"

#include <limits.h>
#include <string.h>

const fk_codec *const fk_codecs[] = {&fk_codec_png,  &fk_codec_bmp,  &fk_codec_gif,
                                     &fk_codec_webp, &fk_codec_jpeg, NULL};

const fk_codec *fk_codec_of(const uint8_t *bytes, size_t size) {
    const fk_codec *const *codec = fk_codecs;
    while (*codec && !(*codec)->recognise(bytes, size))
        codec++;
    return *codec;
}

static fk_decoder start_decoder(const fk_codec *codec, const fk_image_file *file, fk_arena *arena) {
    return (fk_decoder){.file = *file,
                        .header.codec = codec,
                        .arena = arena,
                        .limits = fk_limits_resolve(file->limits)};
}

bool fk_image_read_header(const fk_codec *codec, const fk_image_file *file, fk_arena *arena,
                          int64_t *pixels, fk_image_header *header) {
    static const fk_time no_hold = 0;
    fk_decoder decoder = start_decoder(codec, file, arena);
    decoder.pixels = *pixels;
    if (!codec->read_header(&decoder))
        return false;
    *pixels = decoder.pixels;
    *header = decoder.header;
    header->holds = decoder.holds.count ? decoder.holds.items : &no_hold;
    return true;
}

/* The caller may have read the file again since it had the header, so nothing is taken on trust. */
static bool check_header(fk_decoder *decoder, const fk_image_header *expected) {
    fk_listener listener = decoder->file.listener;
    decoder->file.listener = (fk_listener){0};
    if (!expected->codec->read_header(decoder))
        return false;
    decoder->file.listener = listener;
    const fk_image_header *found = &decoder->header;
    return (found->width == expected->width && found->height == expected->height &&
            found->frame_count == expected->frame_count) ||
           fk_decoder_fail(decoder, "it changed while it was being read");
}

bool fk_image_decode(const fk_image_header *header, const fk_image_file *file,
                     uint8_t *const *frames) {
    fk_arena scratch = fk_arena_start(file->allocator, file->error);
    fk_decoder decoder = start_decoder(header->codec, file, &scratch);
    decoder.frames = frames;
    bool ok = check_header(&decoder, header) && header->codec->decode(&decoder);
    fk_arena_free(&scratch);
    return ok;
}

bool fk_decoder_set_size(fk_decoder *decoder, int64_t width, int64_t height, int64_t frames) {
    const fk_limits *limits = &decoder->limits;
    fk_error *error = decoder->file.error;
    if (!frames)
        return fk_decoder_fail(decoder, "it holds no picture");
    if (frames > limits->drawings)
        return fk_fail(error, FK_ERROR_LIMIT,
                       "it has %lld frames, which is past the limit of %d drawings",
                       (long long)frames, limits->drawings);
    if (!fk_limits_admit_image(limits, width, height, &decoder->pixels, error))
        return false;
    if (frames - 1 > (limits->pixels - decoder->pixels) / (width * height))
        return fk_fail(error, FK_ERROR_LIMIT,
                       "%lld images of %lldx%lld take the load past the limit of %lld decoded "
                       "pixels" FK_RAISE_PIXELS,
                       (long long)frames, (long long)width, (long long)height,
                       (long long)limits->pixels);
    decoder->pixels += (frames - 1) * width * height;
    decoder->header.width = (int)width;
    decoder->header.height = (int)height;
    decoder->header.frame_count = (int)frames;
    return true;
}

/* A file with more frames than the limit is about to be refused, so those holds are not kept. */
bool fk_decoder_add_hold(fk_decoder *decoder, fk_time hold) {
    return decoder->holds.count == decoder->limits.drawings ||
           FK_PUSH(decoder->arena, &decoder->holds, hold) || fk_fail_memory(decoder->file.error);
}

void fk_decoder_set_plays(fk_decoder *decoder, uint32_t plays) {
    decoder->header.plays = decoder->header.frame_count > 1 ? (int)FK_MIN(plays, INT_MAX) : 0;
}

static size_t frame_pixels(const fk_decoder *decoder) {
    return (size_t)decoder->header.width * (size_t)decoder->header.height;
}

uint8_t *fk_decoder_next_frame(fk_decoder *decoder, fk_area area, fk_disposal disposal) {
    uint8_t *frame = decoder->frames[decoder->frames_done++];
    if (decoder->base)
        memcpy(frame, decoder->base, frame_pixels(decoder) * 4);
    else
        memset(frame, 0, frame_pixels(decoder) * 4);
    fk_area cleared = decoder->cleared;
    for (int y = cleared.y; y < cleared.y + cleared.height; y++)
        memset(fk_decoder_pixel(decoder, frame, cleared.x, y), 0, (size_t)cleared.width * 4);

    if (disposal != FK_DISPOSE_UNDO) {
        decoder->base = frame;
        decoder->cleared = disposal == FK_DISPOSE_CLEAR ? area : (fk_area){0};
    }
    return frame;
}

uint8_t *fk_decoder_patch(fk_decoder *decoder) {
    if (!decoder->patch)
        decoder->patch = fk_arena_take(decoder->arena, frame_pixels(decoder), 4);
    return decoder->patch;
}

void fk_decoder_apply_patch(fk_decoder *decoder, fk_area area, bool blend, fk_disposal disposal) {
    uint8_t *frame = fk_decoder_next_frame(decoder, area, disposal);
    const uint8_t *patch = decoder->patch;
    size_t size = (size_t)area.width * 4;
    for (int y = 0; y < area.height; y++, patch += size) {
        uint8_t *row = fk_decoder_pixel(decoder, frame, area.x, area.y + y);
        if (!blend)
            memcpy(row, patch, size);
        else
            for (size_t i = 0; i < size; i += 4)
                fk_rgba_put(row + i, fk_rgba_over(fk_rgba_at(patch + i), fk_rgba_at(row + i)));
    }
}
