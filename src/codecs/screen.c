#include "codecs/screen.h"

#include "codecs/rgba.h"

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
    for (int i = 0; loader->measuring && i < frames; i++)
        if (!fk_screen_add_frame(screen, (fk_area){0}, FK_DISPOSE_UNDO, 0))
            return false;
    return true;
}

fk_image *fk_screen_add_frame(fk_screen *screen, fk_area area, fk_disposal disposal, fk_time hold) {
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
        screen->cleared = disposal == FK_DISPOSE_CLEAR ? area : (fk_area){0};
    }
    return image;
}

uint8_t *fk_screen_patch(fk_screen *screen) {
    if (!screen->patch)
        screen->patch = fk_arena_take(&screen->loader->arena,
                                      (size_t)screen->width * (size_t)screen->height, 4);
    return screen->patch;
}

static void paint(fk_image *image, fk_area area, const uint8_t *patch, bool blend) {
    size_t size = (size_t)area.width * 4;
    for (int y = 0; y < area.height; y++, patch += size) {
        uint8_t *row = fk_image_pixel(image, area.x, area.y + y);
        if (!blend)
            memcpy(row, patch, size);
        else
            for (size_t i = 0; i < size; i += 4)
                fk_rgba_put(row + i, fk_rgba_over(fk_rgba_at(patch + i), fk_rgba_at(row + i)));
    }
}

bool fk_screen_add_patch(fk_screen *screen, fk_area area, bool blend, fk_disposal disposal,
                         fk_time hold) {
    fk_image *image = fk_screen_add_frame(screen, area, disposal, hold);
    if (image)
        paint(image, area, screen->patch, blend);
    return image != NULL;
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
