#include "pack/pictures.h"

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

/* A sum over the pixels, each mixed with how far it is from the nearest edges. */
static uint64_t hash_picture(fk_picture picture) {
    uint64_t sum = 0;
    for (int y = 0; y < picture.height; y++) {
        uint64_t down = (uint64_t)FK_MIN(y, picture.height - 1 - y) << 48;
        for (int x = 0; x < picture.width; x++) {
            uint64_t across = (uint64_t)FK_MIN(x, picture.width - 1 - x) << 32;
            uint64_t mixed =
                (down | across | fk_picture_pixel(&picture, x, y)) * 0x9E3779B97F4A7C15U;
            sum += mixed ^ mixed >> 29;
        }
    }
    return sum ^ sum >> 32;
}

static bool is_mirror_of(const fk_picture *a, const fk_picture *b, fk_flip mirror) {
    for (int y = 0; y < a->height; y++) {
        int other_y = mirror & FK_FLIP_Y ? a->height - 1 - y : y;
        for (int x = 0; x < a->width; x++)
            if (fk_picture_pixel(a, x, y) !=
                fk_picture_pixel(b, mirror & FK_FLIP_X ? a->width - 1 - x : x, other_y))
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
    size_t slot = (size_t)(picture.hash = hash_picture(picture)) & pictures->slot_mask;
    for (; pictures->slots[slot]; slot = (slot + 1) & pictures->slot_mask) {
        likeness->picture = pictures->slots[slot] - 1;
        if (is_alike(pictures, &picture, &pictures->list.items[likeness->picture],
                     &likeness->mirror))
            return true;
    }
    likeness->picture = pictures->list.count;
    pictures->slots[slot] = likeness->picture + 1;
    return FK_PUSH(pictures->arena, &pictures->list, picture);
}

bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_likeness *likeness) {
    static const uint8_t clear[4] = {0};
    fk_view view = fk_drawing_view(book, drawing);
    fk_area part = visible_part(&view);
    *likeness = (fk_likeness){.picture = FK_NONE};
    if (!part.width) {
        fk_picture dot = {.view.origin = clear, .width = 1, .height = 1};
        return !pictures->plain || find_or_keep(pictures, dot, likeness);
    }
    likeness->trim_x = view.trimmed.x + part.x;
    likeness->trim_y = view.trimmed.y + part.y;
    view.origin = fk_view_pixel(&view, part.x, part.y);
    return find_or_keep(pictures, (fk_picture){view, part.width, part.height, 0}, likeness);
}
