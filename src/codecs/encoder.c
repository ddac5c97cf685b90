#include "codecs/encoder.h"

#include "base/limits.h"
#include "base/time.h"
#include "codecs/rgba.h"

#include <string.h>

bool fk_encoder_start(fk_encoder *encoder, const fk_film *film, const fk_save_options *options,
                      fk_error *error) {
    *encoder = (fk_encoder){
        .film = *film, .options = *options, .arena = fk_arena_start(&options->allocator, error)};
    if (film->width < 1 || film->height < 1 || film->count < 1 || film->plays < 0 || !film->paint)
        return fk_fail(error, FK_ERROR_INVALID,
                       "an animation needs a size, at least one frame, a function that paints it, "
                       "and a play count of 0 or more");
    if (options->scale < 0)
        return fk_fail(error, FK_ERROR_INVALID, "the scale cannot be %d", options->scale);
    encoder->options.scale = FK_MAX(options->scale, 1);
    int64_t width = (int64_t)film->width * encoder->options.scale;
    int64_t height = (int64_t)film->height * encoder->options.scale;
    fk_limits limits = fk_limits_resolve(NULL); /* so that a frame can be loaded again */
    if (!fk_limits_admit_image(&limits, width, height, &(int64_t){0}, error))
        return false;
    encoder->width = (int)width;
    encoder->height = (int)height;
    encoder->pixels = (size_t)(width * height);
    if (encoder->options.scale == 1 && !options->flip && !options->background.a)
        return true;
    encoder->unscaled =
        fk_arena_take(&encoder->arena, (size_t)film->width * (size_t)film->height, 4);
    return encoder->unscaled != NULL;
}

void fk_encoder_free(fk_encoder *encoder) {
    fk_arena_free(&encoder->arena);
}

uint8_t *fk_encoder_new_frame(fk_encoder *encoder) {
    return fk_arena_take(&encoder->arena, encoder->pixels, 4);
}

static void finish_row(const fk_encoder *encoder, const uint8_t *row, uint8_t *out) {
    fk_colour back = encoder->options.background;
    fk_rgba behind = fk_rgba_of(back.r, back.g, back.b, back.a);
    for (int x = 0, last = encoder->film.width - 1; x <= last; x++) {
        fk_rgba colour = fk_rgba_at(row + (encoder->options.flip & FK_FLIP_X ? last - x : x) * 4);
        if (back.a)
            colour = fk_rgba_over(colour, behind);
        for (int copy = 0; copy < encoder->options.scale; copy++, out += 4)
            fk_rgba_put(out, colour);
    }
}

fk_time fk_encoder_paint(fk_encoder *encoder, int frame, uint8_t *picture) {
    const fk_film *film = &encoder->film;
    size_t row = (size_t)film->width * 4, scaled_row = (size_t)encoder->width * 4;
    uint8_t *painted = encoder->unscaled ? encoder->unscaled : picture;
    memset(painted, 0, row * (size_t)film->height);
    fk_time hold = film->paint(film->user, frame, painted);
    for (int y = 0, last = film->height - 1; encoder->unscaled && y <= last; y++) {
        size_t from = (size_t)(encoder->options.flip & FK_FLIP_Y ? last - y : y);
        finish_row(encoder, painted + from * row, picture);
        picture += scaled_row;
        for (int copy = 1; copy < encoder->options.scale; copy++, picture += scaled_row)
            memcpy(picture, picture - scaled_row, scaled_row);
    }
    return hold > 0 ? FK_MIN(hold, FK_MAX_HOLD) : FK_DEFAULT_HOLD;
}

fk_area fk_encoder_changes(const fk_encoder *encoder, const uint8_t *before, const uint8_t *after) {
    size_t row = (size_t)encoder->width * 4;
    int left = encoder->width, right = 0, top = encoder->height, bottom = 0;
    for (int y = 0; y < encoder->height; y++, before += row, after += row) {
        if (memcmp(before, after, row) == 0)
            continue;
        int first = 0, end = encoder->width;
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
