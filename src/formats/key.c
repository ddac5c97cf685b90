#include "formats/key.h"

#include <stdlib.h>
#include <string.h>

typedef struct fk_keyed {
    fk_colour key;
    int tolerance;
    fk_image *image;
    struct fk_keyed *next;
} fk_keyed;

static bool is_near(const uint8_t *pixel, fk_colour key, int tolerance) {
    return abs(pixel[0] - key.r) <= tolerance && abs(pixel[1] - key.g) <= tolerance &&
           abs(pixel[2] - key.b) <= tolerance;
}

fk_image *fk_image_keyed(fk_loader *loader, fk_image *image, fk_colour key, int tolerance) {
    for (const fk_keyed *known = image->keyed; known; known = known->next)
        if (known->tolerance == tolerance && memcmp(&known->key, &key, sizeof key) == 0)
            return known->image;

    fk_keyed *made = fk_arena_take(&loader->arena, 1, sizeof *made);
    fk_image *copy = made ? fk_loader_new_image(loader, image->width, image->height) : NULL;
    if (!copy)
        return NULL;
    *made = (fk_keyed){key, tolerance, copy, image->keyed};
    image->keyed = made;
    copy->name = image->name;
    size_t size = (size_t)image->width * (size_t)image->height * 4;
    for (size_t at = 0; at < size; at += 4)
        if (!is_near(image->pixels + at, key, tolerance))
            memcpy(copy->pixels + at, image->pixels + at, 4);
    return copy;
}
