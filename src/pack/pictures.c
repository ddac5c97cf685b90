#include "pack/pictures.h"

#define GOLDEN 0x9E3779B97F4A7C15U /* spreads a number over all the bits above its own */

bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain) {
    size_t slots = 2;
    while (slots < (size_t)drawing_count * 2)
        slots *= 2;
    *pictures = (fk_pictures){.arena = arena, .plain = plain, .slot_mask = slots - 1};
    pictures->slots = fk_arena_take(arena, slots, sizeof(int));
    pictures->sighting_slots = fk_arena_take(arena, slots, sizeof(int));
    return pictures->slots && pictures->sighting_slots;
}

/* Most of a frame is margin, so the usual case is in a form that compilers vectorise. */
static bool is_clear(const fk_view *view, int y, int first, int end) {
    uint32_t all = 0, pixel;
    const uint8_t *row = fk_view_pixel(view, 0, y);
    if (view->right == 4) {
        for (ptrdiff_t x = first; x < end; x++) {
            memcpy(&pixel, row + x * 4, 4);
            all |= pixel;
        }
    } else {
        for (ptrdiff_t x = first; x < end; x++) {
            memcpy(&pixel, row + x * view->right, 4);
            all |= pixel;
        }
    }
    uint8_t channels[4];
    memcpy(channels, &all, 4);
    return !channels[3];
}

/* The least part of a view that holds all that can be seen. */
static fk_area visible_part(const fk_view *view) {
    int width = view->trimmed.width, left = width, right = 0;
    int top = 0, bottom = width ? view->trimmed.height : 0;
    while (top < bottom && is_clear(view, top, 0, width))
        top++;
    while (top < bottom && is_clear(view, bottom - 1, 0, width))
        bottom--;
    for (int y = top; y < bottom; y++) {
        if (!is_clear(view, y, 0, left))
            for (left = 0; !fk_view_pixel(view, left, y)[3];)
                left++;
        if (!is_clear(view, y, right, width))
            for (right = width; !fk_view_pixel(view, right - 1, y)[3];)
                right--;
    }
    return top < bottom ? (fk_area){left, top, right - left, bottom - top} : (fk_area){0};
}

/* Pixels are taken in pairs from the two ends, which a mirror only swaps. */
static uint64_t hash_row(const fk_picture *picture, int y) {
    uint64_t sum = 0;
    uint32_t salt = 0;
    for (int x = 0; x < (picture->width + 1) / 2; x++) {
        salt += (uint32_t)GOLDEN;
        uint32_t left = fk_picture_pixel(picture, x, y) + salt;
        uint32_t right = fk_picture_pixel(picture, picture->width - 1 - x, y) + salt;
        sum += (uint64_t)left * right;
    }
    return sum;
}

/* A sum over the rows, each mixed with how far it is from the nearest edge. */
static uint64_t hash_picture(fk_picture picture) {
    uint64_t sum = 0;
    for (int y = 0; y < picture.height; y++) {
        uint64_t down = (uint64_t)FK_MIN(y, picture.height - 1 - y);
        uint64_t mixed = (hash_row(&picture, y) + down * GOLDEN) * GOLDEN;
        sum += (mixed ^ mixed >> 29) * GOLDEN;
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

static bool examine(fk_pictures *pictures, fk_sighting *sighting) {
    fk_view view = sighting->view;
    fk_likeness *likeness = &sighting->likeness;
    static const uint8_t clear[4] = {0};
    fk_area part = visible_part(&view);
    *likeness = (fk_likeness){.picture = FK_NONE};
    sighting->clear = !part.width;
    if (sighting->clear) {
        fk_picture dot = {.view.origin = clear, .width = 1, .height = 1};
        return !pictures->plain || find_or_keep(pictures, dot, likeness);
    }
    likeness->trim_x = part.x;
    likeness->trim_y = part.y;
    view.origin = fk_view_pixel(&view, part.x, part.y);
    return find_or_keep(pictures, (fk_picture){view, part.width, part.height, 0}, likeness);
}

static bool show_the_same(const fk_view *a, const fk_view *b) {
    return a->origin == b->origin && a->right == b->right && a->down == b->down &&
           a->trimmed.width == b->trimmed.width && a->trimmed.height == b->trimmed.height;
}

/* The slot of an earlier sighting of these pixels, or else the empty one for them. */
static int *sighting_slot(const fk_pictures *pictures, const fk_view *view) {
    uint64_t size = (uint64_t)view->trimmed.width << 32 | (uint64_t)view->trimmed.height;
    uint64_t hash = ((uintptr_t)view->origin + size * GOLDEN) * GOLDEN;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        int *slot = &pictures->sighting_slots[at & pictures->slot_mask];
        if (!*slot || show_the_same(view, &pictures->sightings.items[*slot - 1].view))
            return slot;
    }
}

bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_likeness *likeness) {
    fk_view view = fk_drawing_view(book, drawing);
    int *slot = sighting_slot(pictures, &view);
    if (!*slot) {
        fk_sighting first = {.view = view};
        if (!examine(pictures, &first) || !FK_PUSH(pictures->arena, &pictures->sightings, first))
            return false;
        *slot = pictures->sightings.count;
    }
    const fk_sighting *seen = &pictures->sightings.items[*slot - 1];
    *likeness = seen->likeness;
    if (!seen->clear) {
        likeness->trim_x += view.trimmed.x;
        likeness->trim_y += view.trimmed.y;
    }
    return true;
}
