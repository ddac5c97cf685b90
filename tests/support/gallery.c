#include "support/gallery.h"

#include "book/builder.h"
#include "support/books.h"

enum { PAGE_WIDTH = 50, PAGE_HEIGHT = 41, DRAWINGS = 30, FIRST_LATE = 5, CLIPS = 6, STEPS = 3 };

static void add_page(fk_builder *builder, bool soft, uint64_t *seed) {
    static fk_colour noise[PAGE_WIDTH * PAGE_HEIGHT];
    for (int i = 0; i < PAGE_WIDTH * PAGE_HEIGHT; i++) {
        uint64_t bits = random_bits(seed);
        noise[i] = (fk_colour){bits, bits >> 8, bits >> 16,
                               soft         ? bits >> 24
                               : bits >> 62 ? 255
                                            : 0};
    }
    fk_builder_page(
        builder,
        &(fk_page){.width = PAGE_WIDTH, .height = PAGE_HEIGHT, .pixels = (const uint8_t *)noise});
}

static void add_clips(fk_builder *builder, int drawings, uint64_t *seed) {
    static const char *const names[CLIPS] = {"a", "b", "c", "d", "e", "f"};
    for (int clip = 0; clip < CLIPS; clip++) {
        fk_step steps[3 * STEPS];
        for (int i = 0; i < 3 * STEPS; i++)
            steps[i] = (fk_step){.drawing = (clip * 7 + i) % drawings,
                                 .hold = (30 + 20 * i) * MS,
                                 .flip = random_between(seed, 0, 3),
                                 .has_pivot = !random_between(seed, 0, 3),
                                 .pivot = {(float)i, 3}};
        fk_builder_clip(builder, &(fk_clip_plan){.name = names[clip],
                                                 .steps = steps,
                                                 .count = STEPS,
                                                 .facings = (const float[]){0, 90, 270},
                                                 .facing_count = clip % 3 ? 3 : 0,
                                                 .then = clip < 4 ? names[clip + 1] : NULL});
    }
}

fk_book *gallery_book(bool soft) {
    uint64_t seed = 1;
    fk_builder *builder = fk_builder_create(NULL, NULL);
    add_page(builder, soft, &seed);
    add_page(builder, soft, &seed);
    for (int i = 0; i < DRAWINGS; i++)
        fk_builder_drawing(
            builder, &(fk_drawing){.page = i % 7 == 0,
                                   .area = i == 29 ? (fk_area){0} : (fk_area){i + 9, i + 2, 11, 8},
                                   .width = 16,
                                   .height = 15,
                                   .trim_x = 3,
                                   .trim_y = 1,
                                   .turn = i % 3,
                                   .mirror = i % 4,
                                   .has_pivot = i / 12 == 1,
                                   .pivot = {7, 12}});
    add_clips(builder, DRAWINGS, &seed);
    fk_builder *part = fk_builder_begin_part(builder, "late", FIRST_LATE, DRAWINGS - FIRST_LATE);
    add_clips(part, DRAWINGS - FIRST_LATE, &seed);
    fk_builder_end_part(builder, part);
    return must_finish(builder);
}

static fk_vec2 any_direction(uint64_t *seed) {
    int number = random_between(seed, 0, 8), row = number / 3;
    return (fk_vec2){(float)(number % 3 - 1), (float)(row - 1)};
}

fk_sprite gallery_sprite(const fk_book *book, uint64_t *seed) {
    int number = random_between(seed, 0, 9999), drawings = fk_drawing_count(book);
    if (random_between(seed, 0, 1))
        return fk_sprite_facing(fk_clip_sprite(book, number % CLIPS, number / CLIPS % STEPS),
                                any_direction(seed));
    fk_sprite sprite = fk_drawing_sprite(book, number % drawings);
    if (random_between(seed, 0, 1))
        sprite.anchor = fk_drawing_get(book, number / drawings % drawings);
    return sprite;
}

fk_place gallery_place(int side, uint64_t *seed) {
    fk_place place = fk_at(0, 0);
    place.x = (float)random_between(seed, 0, side);
    place.y = (float)random_between(seed, 0, side);
    place.flip = random_between(seed, 0, 3);
    place.scale_x = (float)(random_between(seed, 0, 2) * 2 - 1);
    place.scale_y = (float)random_between(seed, 1, 2);
    place.rotation = random_between(seed, 0, 2) ? 0 : (float)random_between(seed, -1, 2) * 90;
    place.depth = (float)random_between(seed, -3, 3);
    return place;
}

static fk_colour any_colour(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    return (fk_colour){bits, bits >> 8, bits >> 16, bits >> 63 ? 255 : bits >> 24};
}

void gallery_colour(fk_place *place, uint64_t *seed) {
    if (!random_between(seed, 0, 2))
        place->tint = any_colour(seed);
    if (!random_between(seed, 0, 3))
        place->flash = any_colour(seed);
    if (!random_between(seed, 0, 5))
        place->blend = FK_BLEND_ADD;
}

fk_crowd *gallery_crowd(const fk_book *book, int count, uint64_t *seed) {
    fk_crowd *crowd = fk_crowd_create(book, count, NULL, NULL);
    for (int i = 0; i < count; i++) {
        fk_player player = fk_player_start(book, random_between(seed, 0, CLIPS - 1));
        fk_player_seek(&player, book, random_between(seed, 0, 150) * MS);
        assert_int_equal(fk_crowd_add(crowd, player), i);
        fk_crowd_face(crowd, i, any_direction(seed));
    }
    return crowd;
}
