#include "pack/pictures.h"

#include <string.h>

/* Multiplying by this spreads each bit of a number over all the bits above it. */
#define GOLDEN_RATIO 0x9E3779B97F4A7C15U

bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain) {
    size_t slots = 2;
    while (slots < (size_t)drawing_count * 2)
        slots *= 2;
    *pictures = (fk_pictures){.arena = arena, .plain = plain, .slot_mask = slots - 1};
    pictures->slots = fk_arena_take(arena, slots, sizeof(int));
    pictures->scan_slots = fk_arena_take(arena, slots, sizeof(int));
    return pictures->slots && pictures->scan_slots;
}

/* Returns a pixel's four bytes with straight alpha, or zeros if it is clear. */
static inline uint32_t picture_pixel(const fk_picture *picture, int x, int y) {
    const uint8_t *stored = fk_view_pixel(&picture->view, x, y);
    uint32_t pixel;
    memcpy(&pixel, stored, 4);
    if (picture->view.premultiplied) {
        uint8_t straight[4];
        fk_unpremultiply(memcpy(straight, stored, 4), 1);
        memcpy(&pixel, straight, 4);
    }
    return stored[3] ? pixel : 0;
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

fk_area fk_visible_area(const fk_view *view) {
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
        salt += (uint32_t)GOLDEN_RATIO;
        uint32_t left = picture_pixel(picture, x, y) + salt;
        uint32_t right = picture_pixel(picture, picture->width - 1 - x, y) + salt;
        sum += (uint64_t)left * right;
    }
    return sum;
}

/* Each row is mixed with its distance from the nearer edge, which a mirror does not change. */
static uint64_t hash_picture(fk_picture picture) {
    uint64_t sum = 0;
    for (int y = 0; y < picture.height; y++) {
        uint64_t down = (uint64_t)FK_MIN(y, picture.height - 1 - y);
        uint64_t mixed = (hash_row(&picture, y) + down * GOLDEN_RATIO) * GOLDEN_RATIO;
        sum += (mixed ^ mixed >> 29) * GOLDEN_RATIO;
    }
    return sum ^ sum >> 32;
}

static bool is_mirror_of(const fk_picture *a, const fk_picture *b, fk_flip mirror) {
    for (int y = 0; y < a->height; y++) {
        int other_y = mirror & FK_FLIP_Y ? a->height - 1 - y : y;
        for (int x = 0; x < a->width; x++)
            if (picture_pixel(a, x, y) !=
                picture_pixel(b, mirror & FK_FLIP_X ? a->width - 1 - x : x, other_y))
                return false;
    }
    return true;
}

static bool find_mirror(const fk_pictures *pictures, const fk_picture *a, const fk_picture *b,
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

static bool find_or_add(fk_pictures *pictures, fk_picture picture, fk_picture_ref *ref) {
    size_t slot = (size_t)(picture.hash = hash_picture(picture)) & pictures->slot_mask;
    for (; pictures->slots[slot]; slot = (slot + 1) & pictures->slot_mask) {
        ref->picture = pictures->slots[slot] - 1;
        if (find_mirror(pictures, &picture, &pictures->list.items[ref->picture], &ref->mirror))
            return true;
    }
    ref->picture = pictures->list.count;
    pictures->slots[slot] = ref->picture + 1;
    return FK_PUSH(pictures->arena, &pictures->list, picture);
}

static bool scan_view(fk_pictures *pictures, fk_scan *scan) {
    fk_view view = scan->view;
    fk_picture_ref *ref = &scan->ref;
    static const uint8_t clear[4] = {0};
    fk_area part = fk_visible_area(&view);
    *ref = (fk_picture_ref){.picture = FK_NONE};
    scan->clear = !part.width;
    if (scan->clear) {
        fk_picture dot = {.view.origin = clear, .width = 1, .height = 1};
        return !pictures->plain || find_or_add(pictures, dot, ref);
    }
    ref->trim_x = part.x;
    ref->trim_y = part.y;
    view.origin = fk_view_pixel(&view, part.x, part.y);
    return find_or_add(pictures, (fk_picture){view, part.width, part.height, 0}, ref);
}

static bool views_equal(const fk_view *a, const fk_view *b) {
    return a->origin == b->origin && a->right == b->right && a->down == b->down &&
           a->trimmed.width == b->trimmed.width && a->trimmed.height == b->trimmed.height;
}

/* Returns the slot of an earlier scan of these pixels, or else the empty slot for them. */
static int *scan_slot(const fk_pictures *pictures, const fk_view *view) {
    uint64_t size = (uint64_t)view->trimmed.width << 32 | (uint64_t)view->trimmed.height;
    uint64_t hash = ((uintptr_t)view->origin + size * GOLDEN_RATIO) * GOLDEN_RATIO;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        int *slot = &pictures->scan_slots[at & pictures->slot_mask];
        if (!*slot || views_equal(view, &pictures->scans.items[*slot - 1].view))
            return slot;
    }
}

bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_picture_ref *ref) {
    fk_view view = fk_drawing_view(book, drawing);
    int *slot = scan_slot(pictures, &view);
    if (!*slot) {
        fk_scan first = {.view = view};
        if (!scan_view(pictures, &first) || !FK_PUSH(pictures->arena, &pictures->scans, first))
            return false;
        *slot = pictures->scans.count;
    }
    const fk_scan *seen = &pictures->scans.items[*slot - 1];
    *ref = seen->ref;
    if (!seen->clear) {
        ref->trim_x += view.trimmed.x;
        ref->trim_y += view.trimmed.y;
    }
    return true;
}

static uint8_t *pixel_at(uint8_t *page, int width, int x, int y) {
    return page + ((size_t)y * (size_t)width + (size_t)x) * 4;
}

static fk_picture turned_clockwise(fk_picture picture) {
    fk_view view = {.origin = fk_view_pixel(&picture.view, 0, picture.height - 1),
                    .right = -picture.view.down,
                    .down = picture.view.right,
                    .premultiplied = picture.view.premultiplied};
    return (fk_picture){.view = view, .width = picture.height, .height = picture.width};
}

/* The usual case is written in a form that compilers vectorise. */
static void copy_plain_row(uint8_t *out, const uint8_t *in, size_t size) {
    uint32_t alpha, pixel;
    memcpy(&alpha, (uint8_t[]){0, 0, 0, 255}, 4);
    for (size_t at = 0; at < size; at += 4) {
        memcpy(&pixel, in + at, 4);
        pixel = pixel & alpha ? pixel : 0;
        memcpy(out + at, &pixel, 4);
    }
}

static void copy_row(uint8_t *out, fk_picture picture, int y) {
    if (picture.view.right == 4 && !picture.view.premultiplied) {
        copy_plain_row(out, fk_view_pixel(&picture.view, 0, y), (size_t)picture.width * 4);
        return;
    }
    for (int x = 0; x < picture.width; x++, out += 4) {
        uint32_t pixel = picture_pixel(&picture, x, y);
        memcpy(out, &pixel, 4);
    }
}

void fk_picture_paste(const fk_picture *picture, bool turned, uint8_t *page, int page_width,
                      fk_area area, fk_area cell) {
    fk_picture stored = turned ? turned_clockwise(*picture) : *picture;
    int last = area.x + area.width - 1;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        uint8_t *first = pixel_at(page, page_width, area.x, y);
        copy_row(first, stored, FK_MAX(FK_MIN(y - area.y, area.height - 1), 0));
        for (int x = cell.x; x < area.x; x++)
            memcpy(pixel_at(page, page_width, x, y), first, 4);
        for (int x = last + 1; x < cell.x + cell.width; x++)
            memcpy(pixel_at(page, page_width, x, y), pixel_at(page, page_width, last, y), 4);
    }
}
