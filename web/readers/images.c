/* GIF, JPEG and WebP, which the browser decodes. Only a picture's size is read here, so that the
 * limits are checked first. */
#include "images.h"

#include "base/limits.h"
#include "book/fkb.h"
#include "codecs/decoder.h"
#include "host.h"

#include <string.h>
#include <webp/decode.h>

const uint8_t fk_web_blank_page[10] = "GIF89a\0\x20\0\x20";

static bool read_header(fk_decoder *decoder, uint32_t width, uint32_t height) {
    const fk_image_file *file = &decoder->file;
    if (!fk_limits_admit_image(&decoder->limits, width, height, &(int64_t){decoder->pixels},
                               file->error))
        return false;
    bool is_gif = decoder->header.codec == &fk_codec_gif;
    host_image image = {(int32_t)width, (int32_t)height, 1, 0};
    const char *failure = host_decode(file->bytes, file->size, is_gif, &image);
    if (failure)
        return fk_decoder_fail(decoder, "%s", failure);
    bool ok = fk_decoder_set_size(decoder, image.width, image.height, image.frames);
    for (int i = 0; ok && is_gif && i < image.frames; i++)
        ok = fk_decoder_add_hold(decoder, fk_seconds(host_frame_seconds(i)));
    fk_decoder_set_plays(decoder, (uint32_t)image.plays);
    return ok;
}

static bool copy_frames(fk_decoder *decoder) {
    for (int i = 0; i < decoder->header.frame_count; i++)
        host_copy_frame(i, decoder->frames[i]);
    return true;
}

static bool recognise_gif(const uint8_t *bytes, size_t size) {
    return size >= 10 && (memcmp(bytes, "GIF87a", 6) == 0 || memcmp(bytes, "GIF89a", 6) == 0);
}

static bool read_gif_header(fk_decoder *decoder) {
    const uint8_t *bytes = decoder->file.bytes;
    if (!recognise_gif(bytes, decoder->file.size))
        return fk_decoder_fail(decoder, "not a GIF: its signature is missing or cut short");
    uint32_t width = fk_little16(bytes + 6), height = fk_little16(bytes + 8);
    return bytes == fk_web_blank_page ? fk_decoder_set_size(decoder, width, height, 1)
                                      : read_header(decoder, width, height);
}

const fk_codec fk_codec_gif = {"GIF", "gif", recognise_gif, read_gif_header, copy_frames};

static bool recognise_jpeg(const uint8_t *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xFF\xD8\xFF", 3) == 0;
}

/* The markers from C0 to CF start a frame, but for three. */
static bool starts_frame(uint8_t marker) {
    return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static bool read_jpeg_header(fk_decoder *decoder) {
    const uint8_t *bytes = decoder->file.bytes;
    size_t size = decoder->file.size;
    if (!recognise_jpeg(bytes, size))
        return fk_decoder_fail(decoder, "not a JPEG: its signature is missing or cut short");
    for (size_t at = 2; at + 9 <= size;) {
        if (bytes[at] != 0xFF || bytes[at + 1] == 0xFF) /* padding */
            at++;
        else if (starts_frame(bytes[at + 1]))
            return read_header(decoder, fk_big16(bytes + at + 7), fk_big16(bytes + at + 5));
        else
            at += 2 + fk_big16(bytes + at + 2);
    }
    return fk_decoder_fail(decoder, "damaged JPEG: the file is cut short");
}

const fk_codec fk_codec_jpeg = {"JPEG", "jpg jpeg", recognise_jpeg, read_jpeg_header, copy_frames};

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, LOSSY_HEADER = 10, LOSSLESS_HEADER = 5 };

static bool is_whole_file(const uint8_t *bytes, size_t size) {
    return size >= RIFF_HEADER && memcmp(bytes, "RIFF", 4) == 0;
}

int WebPGetInfo(const uint8_t *bytes, size_t size, int *width, int *height) {
    for (size_t at = is_whole_file(bytes, size) ? RIFF_HEADER : 0; at + CHUNK_HEADER <= size;) {
        const uint8_t *data = bytes + at + CHUNK_HEADER;
        size_t length = fk_little32(bytes + at + 4);
        if (length > size - at - CHUNK_HEADER)
            break;
        if (memcmp(bytes + at, "VP8 ", 4) == 0 && length >= LOSSY_HEADER) {
            *width = (int)(fk_little16(data + 6) & 0x3FFF);
            *height = (int)(fk_little16(data + 8) & 0x3FFF);
            return true;
        }
        if (memcmp(bytes + at, "VP8L", 4) == 0 && length >= LOSSLESS_HEADER) {
            *width = (int)(fk_little32(data + 1) & 0x3FFF) + 1;
            *height = (int)(fk_little32(data + 1) >> 14 & 0x3FFF) + 1;
            return true;
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return false;
}

/* Starts a file that will hold one frame's chunks, and that says it may have alpha. */
static void start_webp(fk_buffer *file, size_t size, host_image image) {
    uint8_t head[30] = "RIFF....WEBPVP8X\12\0\0\0\x10";
    fk_put_little(head + 4, 4, sizeof head - CHUNK_HEADER + size);
    fk_put_little(head + 24, 3, (uint64_t)image.width - 1);
    fk_put_little(head + 27, 3, (uint64_t)image.height - 1);
    fk_buffer_append(file, head, sizeof head);
}

uint8_t *WebPDecodeRGBAInto(const uint8_t *bytes, size_t size, uint8_t *rgba, size_t rgba_size,
                            int stride) {
    host_image stated = {stride / 4, (int32_t)(rgba_size / (size_t)stride), 1, 0}, found = stated;
    fk_buffer file = fk_buffer_start(NULL);
    if (!is_whole_file(bytes, size))
        start_webp(&file, size, stated);
    fk_buffer_append(&file, bytes, size);
    bool ok = !file.failed && !host_decode(file.bytes, file.size, false, &found) &&
              found.width == stated.width && found.height == stated.height;
    if (ok)
        host_copy_frame(0, rgba);
    fk_buffer_free(&file);
    return ok ? rgba : NULL;
}
