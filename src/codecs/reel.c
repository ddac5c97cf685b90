#include "codecs/reel.h"

#include "base/time.h"
#include "book/book.h"
#include "codecs/rgba.h"

#include <string.h>

bool fk_reel_start(fk_reel *reel, const fk_film *film, const fk_save_options *options,
                   fk_error *error) {
    *reel = (fk_reel){
        .film = *film, .options = *options, .arena = fk_arena_start(&options->allocator, error)};
    if (film->width < 1 || film->height < 1 || film->count < 1 || film->plays < 0 || !film->paint)
        return fk_fail(error, FK_ERROR_INVALID,
                       "a film needs a size, a frame, a way to paint it and 0 or more plays");
    if (options->scale < 0)
        return fk_fail(error, FK_ERROR_INVALID, "the scale cannot be %d", options->scale);
    reel->options.scale = FK_MAX(options->scale, 1);
    int64_t width = (int64_t)film->width * reel->options.scale;
    int64_t height = (int64_t)film->height * reel->options.scale;
    fk_limits limits = fk_limits_resolve(NULL); /* so that a frame can be loaded again */
    if (!fk_limits_admit_image(&limits, width, height, &(int64_t){0}, error))
        return false;
    reel->width = (int)width;
    reel->height = (int)height;
    reel->pixels = (size_t)(width * height);
    if (reel->options.scale == 1 && !options->flip && !options->background.a)
        return true;
    reel->unscaled = fk_arena_take(&reel->arena, (size_t)film->width * (size_t)film->height, 4);
    return reel->unscaled != NULL;
}

void fk_reel_free(fk_reel *reel) {
    fk_arena_free(&reel->arena);
}

uint8_t *fk_reel_new_picture(fk_reel *reel) {
    return fk_arena_take(&reel->arena, reel->pixels, 4);
}

static void finish_row(const fk_reel *reel, const uint8_t *row, uint8_t *out) {
    fk_colour back = reel->options.background;
    fk_rgba behind = fk_rgba_of(back.r, back.g, back.b, back.a);
    for (int x = 0, last = reel->film.width - 1; x <= last; x++) {
        fk_rgba colour = fk_rgba_at(row + (reel->options.flip & FK_FLIP_X ? last - x : x) * 4);
        if (back.a)
            colour = fk_rgba_over(colour, behind);
        for (int copy = 0; copy < reel->options.scale; copy++, out += 4)
            fk_rgba_put(out, colour);
    }
}

fk_time fk_reel_paint(fk_reel *reel, int frame, uint8_t *picture) {
    const fk_film *film = &reel->film;
    size_t row = (size_t)film->width * 4, scaled_row = (size_t)reel->width * 4;
    uint8_t *painted = reel->unscaled ? reel->unscaled : picture;
    memset(painted, 0, row * (size_t)film->height);
    fk_time hold = film->paint(film->user, frame, painted);
    for (int y = 0, last = film->height - 1; reel->unscaled && y <= last; y++) {
        size_t from = (size_t)(reel->options.flip & FK_FLIP_Y ? last - y : y);
        finish_row(reel, painted + from * row, picture);
        picture += scaled_row;
        for (int copy = 1; copy < reel->options.scale; copy++, picture += scaled_row)
            memcpy(picture, picture - scaled_row, scaled_row);
    }
    return hold > 0 ? FK_MIN(hold, FK_MAX_HOLD) : FK_DEFAULT_HOLD;
}

fk_area fk_reel_changes(const fk_reel *reel, const uint8_t *before, const uint8_t *after) {
    size_t row = (size_t)reel->width * 4;
    int left = reel->width, right = 0, top = reel->height, bottom = 0;
    for (int y = 0; y < reel->height; y++, before += row, after += row) {
        if (memcmp(before, after, row) == 0)
            continue;
        int first = 0, end = reel->width;
        while (fk_rgba_at(before + first * 4) == fk_rgba_at(after + first * 4))
            first++;
        while (fk_rgba_at(before + end * 4 - 4) == fk_rgba_at(after + end * 4 - 4))
            end--;
        left = FK_MIN(left, first);
        right = FK_MAX(right, end);
        top = FK_MIN(top, y);
        bottom = y + 1;
    }
    return bottom ? (fk_area){left, top, right - left, bottom - top} : (fk_area){0};
}

void fk_reel_warn(const fk_reel *reel, const char *message) {
    if (reel->options.on_warning)
        reel->options.on_warning(reel->options.user, message);
}
