#include "document/key.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_near(const uint8_t *pixel, fk_colour key, int tolerance) {
    return abs(pixel[0] - key.r) <= tolerance && abs(pixel[1] - key.g) <= tolerance &&
           abs(pixel[2] - key.b) <= tolerance;
}

fk_image *fk_image_keyed(fk_loader *loader, fk_image *image, fk_colour key, int tolerance) {
    char name[32];
    int length = snprintf(name, sizeof name, "%02x%02x%02x %d", key.r, key.g, key.b, tolerance);
    int known = fk_names_find(&image->keys, name);
    if (known != FK_NONE)
        return image->keyed.items[known];

    const char *kept = fk_arena_text(&loader->arena, name, (size_t)length);
    fk_image *copy = kept ? fk_loader_new_image(loader, image->width, image->height) : NULL;
    if (!copy || !fk_names_set(&image->keys, &loader->arena, kept, image->keyed.count) ||
        !FK_PUSH(&loader->arena, &image->keyed, copy))
        return NULL;
    copy->name = image->name;
    size_t size = loader->measuring ? 0 : (size_t)image->width * (size_t)image->height * 4;
    for (size_t at = 0; at < size; at += 4)
        if (!is_near(image->pixels + at, key, tolerance))
            memcpy(copy->pixels + at, image->pixels + at, 4);
    return copy;
}
