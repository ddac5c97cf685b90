/* The web package has its own code for PNG, and for the headers of GIF, JPEG and WebP. That code is
 * compiled here under other names, and this file stands in for the browser. */
#include "fuzz/trial.h"

#include "../../web/readers/host.h"
#include "../../web/readers/include/webp/decode.h"
#include "base/error.h"
#include "codecs/bytes.h"
#include "codecs/image.h"
#include "codecs/png.h"

#include <libdeflate.h>

enum { LONGEST_SIDE = 64, WIDTH_AT = 16, HEIGHT_AT = 20 };

bool host_is_waiting(void) {
    return false;
}

/* Few mutations leave a sound stream, so a damaged one is taken to be the rows themselves. */
bool host_inflate(const void *stream, size_t size, void *out, size_t out_size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    insist(inflater);
    if (size && libdeflate_zlib_decompress(inflater, stream, size, out, out_size, NULL))
        for (size_t i = 0; i < out_size; i++)
            ((uint8_t *)out)[i] = ((const uint8_t *)stream)[i % size];
    libdeflate_free_decompressor(inflater);
    return size > 0;
}

const char *host_decode(const void *bytes, size_t size, bool is_gif, host_image *image) {
    (void)bytes, (void)size, (void)is_gif, (void)image;
    return NULL;
}

double host_frame_seconds(int frame) {
    return frame * 0.1;
}

void host_copy_frame(int frame, uint8_t *rgba) {
    memset(rgba, frame, 4);
}

static bool try_png(trial *run) {
    uint32_t width = fk_big32(run->bytes + WIDTH_AT), height = fk_big32(run->bytes + HEIGHT_AT);
    if (!width || !height || width > LONGEST_SIDE || height > LONGEST_SIDE)
        return fk_fail(&run->error, FK_ERROR_LIMIT, "a load would have checked its size");
    uint8_t *rgba = malloc((size_t)width * height * 4);
    insist(rgba);
    bool ok = fk_png_decode(run->bytes, run->size, rgba, (int)width, (int)height,
                            &run->options.allocator, &run->error);
    free(rgba);
    return ok;
}

static bool try_header(trial *run, const fk_codec *codec) {
    fk_arena arena = fk_arena_start(&run->options.allocator, &run->error);
    fk_image_file file = {.bytes = run->bytes,
                          .size = run->size,
                          .limits = &run->options.limits,
                          .error = &run->error};
    bool ok = fk_image_read_header(codec, &file, &arena, &(int64_t){0}, &(fk_image_header){0});
    fk_arena_free(&arena);
    return ok;
}

bool try_web_image(trial *run) {
    if (run->size >= HEIGHT_AT + 4 &&
        memcmp(run->bytes, FK_PNG_SIGNATURE, FK_PNG_SIGNATURE_SIZE) == 0)
        return try_png(run);
    if (fk_codec_gif.recognise(run->bytes, run->size))
        return try_header(run, &fk_codec_gif);
    if (fk_codec_jpeg.recognise(run->bytes, run->size))
        return try_header(run, &fk_codec_jpeg);
    return WebPGetInfo(run->bytes, run->size, &(int){0}, &(int){0}) ||
           fk_fail(&run->error, FK_ERROR_INVALID, "it is not an image");
}
