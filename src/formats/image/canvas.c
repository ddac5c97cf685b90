#include "formats/image/canvas.h"

#include <limits.h>
#include <string.h>

bool fk_canvas_start(fk_canvas *canvas, fk_loader *loader, fk_source *source, int64_t width,
                     int64_t height, int64_t frames) {
    if (!frames)
        return fk_loader_fail(loader, "it holds no picture");
    if (frames > loader->options.limits.drawings)
        return fk_fail(&loader->error, FK_ERROR_LIMIT,
                       "%lld frames is past the limit of %d drawings", (long long)frames,
                       loader->options.limits.drawings);
    int64_t admitted = loader->pixels;
    if (!fk_loader_admit(loader, width, height, frames))
        return false;
    loader->pixels = admitted; /* each frame is counted again as it is made */
    *canvas =
        (fk_canvas){.loader = loader, .source = source, .width = (int)width, .height = (int)height};
    return true;
}

fk_image *fk_canvas_add_frame(fk_canvas *canvas, fk_area patch, fk_disposal disposal,
                              fk_time hold) {
    fk_image *image = fk_loader_new_image(canvas->loader, canvas->width, canvas->height);
    if (!image || !fk_source_add_frame(canvas->loader, canvas->source, fk_frame_of(image, hold)))
        return NULL;
    if (canvas->base)
        memcpy(image->pixels, canvas->base->pixels,
               (size_t)image->width * (size_t)image->height * 4);
    fk_area cleared = canvas->cleared;
    for (int y = cleared.y; y < cleared.y + cleared.height; y++)
        memset(fk_image_pixel(image, cleared.x, y), 0, (size_t)cleared.width * 4);

    if (disposal != FK_DISPOSE_UNDO) {
        canvas->base = image;
        canvas->cleared = disposal == FK_DISPOSE_CLEAR ? patch : (fk_area){0};
    }
    return image;
}

fk_image *fk_canvas_add_still(fk_canvas *canvas) {
    canvas->source->plain = true;
    return fk_canvas_add_frame(canvas, (fk_area){0}, FK_DISPOSE_KEEP, 0);
}

void fk_canvas_finish(const fk_canvas *canvas, uint32_t plays) {
    fk_source *source = canvas->source;
    source->plain = source->frames.count == 1;
    source->plays = source->plain ? 0 : (int)FK_MIN(plays, INT_MAX);
}
