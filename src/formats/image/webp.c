/* WebP, still or animated. libwebp does the blending, so frames are as a browser shows them. */
#include "formats/format.h"

#include <string.h>

static bool recognise_webp(const fk_file *file) {
    return file->size >= 12 && memcmp(file->bytes, "RIFF", 4) == 0 &&
           memcmp(file->bytes + 8, "WEBP", 4) == 0;
}

#if FK_WITH_WEBP

#include "formats/image/bytes.h"
#include "formats/image/screen.h"

#include <webp/demux.h>

enum { DECODER_CANVASES = 2 };

static size_t screen_size(const fk_screen *screen) {
    return (size_t)screen->width * (size_t)screen->height * 4;
}

static bool fail_frame(const fk_screen *screen, int frame) {
    return fk_loader_fail(screen->loader, "damaged WebP: frame %d cannot be decoded", frame);
}

static bool read_still(fk_screen *screen, const WebPData *data) {
    fk_image *image = fk_screen_add_still(screen);
    return image && (WebPDecodeRGBAInto(data->bytes, data->size, image->pixels, screen_size(screen),
                                        screen->width * 4) ||
                     fail_frame(screen, 0));
}

static bool read_frames(fk_screen *screen, WebPAnimDecoder *decoder) {
    for (int frame = 0, start = 0, end; WebPAnimDecoderHasMoreFrames(decoder); frame++) {
        uint8_t *pixels;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &end))
            return fail_frame(screen, frame);
        fk_time hold = ((uint32_t)end - (uint32_t)start) * FK_MILLISECOND; /* the clock may wrap */
        fk_image *image = fk_screen_add_frame(screen, (fk_area){0}, FK_DISPOSE_UNDO, hold);
        if (!image)
            return false;
        memcpy(image->pixels, pixels, screen_size(screen));
        start = end;
    }
    return true;
}

static bool read_animation(fk_screen *screen, const WebPData *data) {
    if (!fk_loader_admit(screen->loader, screen->width, screen->height, DECODER_CANVASES))
        return false;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(data, NULL);
    bool ok = decoder ? read_frames(screen, decoder) : fail_frame(screen, 0);
    WebPAnimDecoderDelete(decoder);
    return ok;
}

static bool read_webp(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                      fk_source *source) {
    (void)options;
    if (!recognise_webp(file))
        return fk_loader_fail(loader, "not a WebP: its signature is missing or cut short");
    if (fk_little32(file->bytes + 4) > file->size - 8)
        return fk_loader_fail(loader, "damaged WebP: the file is cut short");
    WebPData data = {file->bytes, file->size};
    WebPDemuxer *chunks = WebPDemux(&data);
    if (!chunks)
        return fk_loader_fail(loader, "damaged WebP: its chunks do not make a picture");
    bool animated = WebPDemuxGetI(chunks, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG;
    uint32_t plays = WebPDemuxGetI(chunks, WEBP_FF_LOOP_COUNT);
    fk_screen screen;
    bool ok = fk_screen_start(&screen, loader, source, WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH),
                              WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT),
                              WebPDemuxGetI(chunks, WEBP_FF_FRAME_COUNT));
    WebPDemuxDelete(chunks);
    if (!ok || !(animated ? read_animation(&screen, &data) : read_still(&screen, &data)))
        return false;
    fk_screen_finish(&screen, plays);
    return true;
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
    .recognise = recognise_webp,
    .read = read_webp,
};
