/* Replacing colours in pixels, and in a copy of a book. */
#include "book/recolour.h"

#include "book/builder.h"
#include "book/pixels.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A hash table of pairs, by their `from` colours. At least half of its slots are empty. */
typedef struct colour_map {
    const fk_colour_pair *pairs;
    int count;
    int *slots; /* Each holds the number of a pair, counted from 1. */
    size_t mask;
} colour_map;

static int *colour_slot(const colour_map *map, const uint8_t *rgb) {
    uint64_t key = (uint64_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> 32) & map->mask;
    while (map->slots[at] && memcmp(&map->pairs[map->slots[at] - 1].from, rgb, 3) != 0)
        at = (at + 1) & map->mask;
    return &map->slots[at];
}

static void recolour_straight(const colour_map *map, uint8_t *pixel) {
    int found = *colour_slot(map, pixel);
    if (found)
        memcpy(pixel, &map->pairs[found - 1].to, 3);
}

/* Premultiplying lost the pixel's exact colour, so this takes the nearest that could have rounded
 * to it, up or down. */
static void recolour_premultiplied(const colour_map *map, uint8_t *pixel) {
    const fk_colour *to = NULL;
    int alpha = pixel[3], least = 255;
    for (int i = 0; i < map->count; i++) {
        fk_colour from = map->pairs[i].from;
        int red = abs(from.r * alpha - pixel[0] * 255),
            green = abs(from.g * alpha - pixel[1] * 255);
        int blue = abs(from.b * alpha - pixel[2] * 255), apart = FK_MAX(red, FK_MAX(green, blue));
        if (apart < least) {
            least = apart;
            to = &map->pairs[i].to;
        }
    }
    for (int channel = 0; to && channel < 3; channel++)
        pixel[channel] = (uint8_t)((((const uint8_t *)to)[channel] * alpha + 127) / 255);
}

bool fk_recolour_pixels(uint8_t *rgba, size_t pixel_count, bool premultiplied,
                        const fk_colour_pair *pairs, int pair_count, const fk_allocator *allocator,
                        fk_error *error) {
    size_t size = 64;
    while (size / 2 < (size_t)pair_count)
        size *= 2;
    colour_map map = {pairs, pair_count, fk_allocate(allocator, size, sizeof(int), error),
                      size - 1};
    if (!map.slots)
        return false;
    for (int i = pair_count; i > 0;
         i--) /* The first of two pairs for one colour is written last. */
        *colour_slot(&map, (const uint8_t *)&pairs[i - 1].from) = i;
    for (; pixel_count; pixel_count--, rgba += 4) {
        if (!premultiplied || rgba[3] == 255)
            recolour_straight(&map, rgba);
        else if (rgba[3])
            recolour_premultiplied(&map, rgba);
    }
    fk_release(allocator, map.slots);
    return true;
}

static bool add_recoloured_page(fk_builder *builder, const fk_book *book, int number,
                                const fk_colour_pair *pairs, int count) {
    const fk_page *page = fk_page_get(book, number);
    if (!fk_page_require_pixels(book, number, &builder->error) ||
        fk_builder_page(builder, page) == FK_NONE)
        return false;
    uint8_t *copy = (uint8_t *)fk_page_get(builder->book, number)->pixels;
    return fk_recolour_pixels(copy, (size_t)page->width * (size_t)page->height, page->premultiplied,
                              pairs, count, &builder->scratch.allocator, &builder->error);
}

fk_book *fk_book_recolour(const fk_book *book, const fk_colour_pair *pairs, int count,
                          const fk_allocator *allocator, fk_error *error) {
    /* The original has passed its own limits, and the copy is no larger. */
    const fk_limits none = {INT_MAX, INT_MAX, INT_MAX, INT64_MAX, INT64_MAX};
    fk_builder *builder = fk_builder_create(allocator, &none);
    if (builder && count < 0)
        fk_builder_fail(builder, "a count of colours is negative");
    for (int i = 0; fk_builder_ok(builder) && i < book->pages.count; i++)
        add_recoloured_page(builder, book, i, pairs, count);
    for (int i = 0; i < book->drawings.count; i++)
        fk_builder_drawing(builder, fk_drawing_get(book, i));
    fk_builder_copy_animation(builder, book);
    return fk_builder_finish(builder, error);
}
