#include "pack/pictures.h"

#include "book/pixels.h"

#include <string.h>

bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain) {
    size_t slots = 2;
    while (slots < (size_t)drawing_count * 2)
        slots *= 2;
    *pictures = (fk_pictures){.arena = arena, .plain = plain, .slot_mask = slots - 1};
    pictures->slots = fk_arena_take(arena, slots, sizeof(int));
    return pictures->slots != NULL;
}

/* The least part of a view that holds all that can be seen. */
static fk_area visible_part(const fk_view *view) {
    int width = view->trimmed.width, left = width, right = 0, top = 0, bottom = 0;
    for (int y = 0; y < view->trimmed.height; y++) {
        int first = 0, end = width;
        while (first < width && !fk_view_pixel(view, first, y)[3])
            first++;
        if (first == width)
            continue;
        while (end > right && !fk_view_pixel(view, end - 1, y)[3])
            end--;
        left = FK_MIN(left, first);
        right = end;
        top = bottom ? top : y;
        bottom = y + 1;
    }
    return bottom ? (fk_area){left, top, right - left, bottom - top} : (fk_area){0};
}

static void copy_part(const fk_view *view, fk_area part, uint8_t *rgba) {
    uint8_t *out = rgba;
    ptrdiff_t right = view->right;
    for (int y = 0; y < part.height; y++) {
        const uint8_t *row = fk_view_pixel(view, part.x, part.y + y);
        for (int x = 0; x < part.width; x++, out += 4) {
            uint32_t pixel;
            memcpy(&pixel, row + x * right, 4);
            pixel = row[x * right + 3] ? pixel : 0;
            memcpy(out, &pixel, 4);
        }
    }
    if (view->premultiplied)
        fk_unpremultiply(rgba, (size_t)part.width * (size_t)part.height);
}

static const uint8_t *row_of(const fk_picture *picture, int y) {
    return picture->pixels + (size_t)y * (size_t)picture->width * 4;
}

/* A sum over the pixels, each mixed with how far it is from the nearest edges. */
static uint64_t hash_picture(const fk_picture *picture) {
    uint64_t sum = 0;
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = row_of(picture, y);
        uint64_t down = (uint64_t)FK_MIN(y, picture->height - 1 - y) << 48;
        for (int x = 0; x < picture->width; x++) {
            uint32_t pixel;
            memcpy(&pixel, row + (size_t)x * 4, 4);
            uint64_t across = (uint64_t)FK_MIN(x, picture->width - 1 - x) << 32;
            uint64_t mixed = (down | across | pixel) * 0x9E3779B97F4A7C15U;
            sum += (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
        }
    }
    return sum ^ sum >> 32;
}

static bool is_mirror_of(const fk_picture *a, const fk_picture *b, fk_flip mirror) {
    size_t size = (size_t)a->width * 4;
    for (int y = 0; y < a->height; y++) {
        const uint8_t *own = row_of(a, y);
        const uint8_t *other = row_of(b, mirror & FK_FLIP_Y ? a->height - 1 - y : y);
        if (!(mirror & FK_FLIP_X) && memcmp(own, other, size) != 0)
            return false;
        for (size_t at = 0; mirror & FK_FLIP_X && at < size; at += 4)
            if (memcmp(own + at, other + size - 4 - at, 4) != 0)
                return false;
    }
    return true;
}

static bool is_alike(const fk_pictures *pictures, const fk_picture *a, const fk_picture *b,
                     fk_flip *mirror) {
    if (a->hash != b->hash || a->width != b->width || a->height != b->height)
        return false;
    for (fk_flip flip = 0; flip <= (pictures->plain ? FK_FLIP_NONE : FK_FLIP_XY); flip++) {
        if (is_mirror_of(a, b, flip)) {
            *mirror = flip;
            return true;
        }
    }
    return false;
}

static bool find_or_keep(fk_pictures *pictures, fk_picture picture, fk_likeness *likeness) {
    size_t slot = (size_t)(picture.hash = hash_picture(&picture)) & pictures->slot_mask;
    for (; pictures->slots[slot]; slot = (slot + 1) & pictures->slot_mask) {
        likeness->picture = pictures->slots[slot] - 1;
        if (is_alike(pictures, &picture, &pictures->list.items[likeness->picture],
                     &likeness->mirror))
            return true;
    }
    likeness->picture = pictures->list.count;
    pictures->slots[slot] = likeness->picture + 1;
    picture.pixels = fk_arena_copy(pictures->arena, picture.pixels, (size_t)picture.height,
                                   (size_t)picture.width * 4);
    return picture.pixels && FK_PUSH(pictures->arena, &pictures->list, picture);
}

bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_likeness *likeness) {
    static const uint8_t clear[4] = {0};
    fk_view view = fk_drawing_view(book, drawing);
    fk_area part = visible_part(&view);
    *likeness = (fk_likeness){.picture = FK_NONE};
    if (!part.width)
        return !pictures->plain || find_or_keep(pictures, (fk_picture){1, 1, clear, 0}, likeness);

    size_t size = (size_t)part.width * (size_t)part.height * 4;
    if (size > pictures->spare_size) {
        pictures->spare_size = FK_MAX(size, pictures->spare_size * 2);
        if (!(pictures->spare = fk_arena_take(pictures->arena, pictures->spare_size, 1)))
            return false;
    }
    copy_part(&view, part, pictures->spare);
    likeness->trim_x = view.trimmed.x + part.x;
    likeness->trim_y = view.trimmed.y + part.y;
    return find_or_keep(pictures, (fk_picture){part.width, part.height, pictures->spare, 0},
                        likeness);
}
