#include "document/image.h"

#include <stdlib.h>
#include <string.h>

struct fk_image_set {
    const char *path;
    fk_image_decoder *decode;
    void *data;
    int count;
    fk_image images[];
};

fk_image *fk_images_add(fk_context *context, int width, int height, int count,
                        fk_image_decoder *decode, void *data) {
    if (!fk_context_admit_frames(context, count) ||
        !fk_context_admit_pixels(context, width, height, count))
        return NULL;
    fk_image_set *set =
        fk_arena_take(&context->arena, 1, sizeof *set + (size_t)count * sizeof *set->images);
    if (!set || !FK_PUSH(&context->arena, &context->image_sets, set))
        return NULL;
    *set = (fk_image_set){context->at.path, decode, data, count};
    for (int i = 0; i < count; i++)
        set->images[i] =
            (fk_image){.name = set->path,
                       .width = width,
                       .height = height,
                       .set = set,
                       .holder = fk_arena_start(&context->options.allocator, &context->error),
                       .page = FK_NONE};
    return set->images;
}

void fk_image_set_free(fk_image_set *set) {
    for (int i = 0; i < set->count; i++)
        fk_arena_free(&set->images[i].holder);
}

static bool decode_set(fk_context *context, fk_image_set *set) {
    uint8_t **pixels = fk_arena_take(&context->arena, (size_t)set->count, sizeof *pixels);
    for (int i = 0; pixels && i < set->count; i++) {
        fk_image *image = &set->images[i];
        pixels[i] = image->pixels =
            fk_arena_take_alone(&image->holder, (size_t)image->height, (size_t)image->width * 4);
        if (!pixels[i])
            return false;
    }
    return pixels && set->decode(context, set->data, pixels);
}

bool fk_image_load(fk_context *context, fk_image *image) {
    if (image->pixels)
        return true;
    fk_location outer = fk_context_enter(context, image->set->path);
    bool ok = decode_set(context, image->set);
    for (int i = 0; !ok && i < image->set->count; i++) /* A pack may go on without the image. */
        image->set->images[i].pixels = NULL;
    return fk_context_leave(context, outer, ok);
}

typedef struct filtering {
    fk_image *original, *result;
    const fk_filter *filter;
} filtering;

static bool decode_filtered(fk_context *context, void *data, uint8_t *const *pixels) {
    const filtering *copy = data;
    size_t count = (size_t)copy->original->width * (size_t)copy->original->height;
    if (!fk_image_load(context, copy->original))
        return false;
    memcpy(pixels[0], copy->original->pixels, count * 4);
    if (!copy->filter->apply(context, copy->filter->settings, pixels[0], count))
        return false;
    copy->result->unchanged = memcmp(pixels[0], copy->original->pixels, count * 4) == 0;
    return true;
}

fk_image *fk_image_filtered(fk_context *context, fk_image *image, const fk_filter *filter) {
    fk_arena *arena = &context->arena;
    int known = fk_names_find(&image->copy_names, filter->name);
    if (known != FK_NONE)
        return image->copies.items[known];
    filtering *data = fk_arena_copy(arena, &(filtering){image, NULL, filter}, 1, sizeof *data);
    fk_image *copy =
        data ? fk_images_add(context, image->width, image->height, 1, decode_filtered, data) : NULL;
    if (!copy || !fk_names_set(&image->copy_names, arena, filter->name, image->copies.count) ||
        !FK_PUSH(arena, &image->copies, copy))
        return NULL;
    data->result = copy;
    copy->name = image->name;
    copy->original = image;
    image->users++;
    return copy;
}

typedef struct colour_key {
    fk_filter filter;
    fk_colour colour;
    int tolerance;
} colour_key;

static bool apply_key(fk_context *context, const void *settings, uint8_t *rgba, size_t count) {
    (void)context;
    colour_key key = *(const colour_key *)settings;
    for (; count; count--, rgba += 4)
        if (abs(rgba[0] - key.colour.r) <= key.tolerance &&
            abs(rgba[1] - key.colour.g) <= key.tolerance &&
            abs(rgba[2] - key.colour.b) <= key.tolerance)
            memset(rgba, 0, 4);
    return true;
}

const fk_filter *fk_key_filter(fk_context *context, fk_colour key, int tolerance) {
    colour_key *made = fk_arena_take(&context->arena, 1, sizeof *made);
    const char *name =
        fk_arena_print(&context->arena, "key %d %d %d %d", key.r, key.g, key.b, tolerance);
    if (!made || !name)
        return NULL;
    *made = (colour_key){{name, apply_key, made}, key, tolerance};
    return &made->filter;
}
