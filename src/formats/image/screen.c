#include "formats/image/screen.h"

#include <limits.h>
#include <string.h>

bool fk_screen_start(fk_screen *screen, fk_loader *loader, fk_source *source, int64_t width,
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
    *screen =
        (fk_screen){.loader = loader, .source = source, .width = (int)width, .height = (int)height};
    return true;
}

fk_image *fk_screen_add_frame(fk_screen *screen, fk_area patch, fk_disposal disposal,
                              fk_time hold) {
    fk_image *image = fk_loader_new_image(screen->loader, screen->width, screen->height);
    if (!image || !fk_source_add_frame(screen->loader, screen->source, fk_frame_of(image, hold)))
        return NULL;
    if (screen->base)
        memcpy(image->pixels, screen->base->pixels,
               (size_t)image->width * (size_t)image->height * 4);
    fk_area cleared = screen->cleared;
    for (int y = cleared.y; y < cleared.y + cleared.height; y++)
        memset(fk_image_pixel(image, cleared.x, y), 0, (size_t)cleared.width * 4);

    if (disposal != FK_DISPOSE_UNDO) {
        screen->base = image;
        screen->cleared = disposal == FK_DISPOSE_CLEAR ? patch : (fk_area){0};
    }
    return image;
}

fk_image *fk_screen_add_still(fk_screen *screen) {
    screen->source->plain = true;
    return fk_screen_add_frame(screen, (fk_area){0}, FK_DISPOSE_KEEP, 0);
}

void fk_screen_finish(const fk_screen *screen, uint32_t plays) {
    fk_source *source = screen->source;
    source->plain = source->frames.count == 1;
    source->plays = source->plain ? 0 : (int)FK_MIN(plays, INT_MAX);
}
