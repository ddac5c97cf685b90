/* Smooth sampling, against a reference in real numbers that shares no code with the renderer. */
#include "support/support.h"

#include "base/memory.h"

#include <math.h>

enum { SIDE = 64, PAGE = 40, CELL = 30, STORAGES = 12 };

typedef struct picture {
    uint8_t bytes[SIDE * SIDE * 4];
} picture;

static const fk_colour white = {255, 255, 255, 255}, clear = {0};

static fk_canvas smooth_canvas(picture *pixels, fk_colour background) {
    fk_canvas canvas = {.pixels = pixels->bytes, .width = SIDE, .height = SIDE, .smooth = true};
    fk_canvas_clear(&canvas, background);
    return canvas;
}

static const uint8_t *pixel_of(const picture *pixels, int x, int y) {
    return &pixels->bytes[(y * SIDE + x) * 4];
}

static fk_book *finish(fk_builder *builder) {
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

/* Its one drawing is this area of the page. */
static fk_book *book_of(const fk_colour *pixels, int width, int height, fk_area area) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){"", width, height, .pixels = &pixels->r});
    fk_builder_drawing(builder, &(fk_drawing){.area = area});
    return finish(builder);
}

/* Draws with the plain renderer, and checks that a painter agrees. */
static void draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place) {
    picture painted = *(picture *)canvas->pixels;
    fk_canvas other = *canvas;
    other.pixels = painted.bytes;
    fk_painter *painter = fk_painter_create(sprite.book, NULL, NULL);
    assert_non_null(painter);
    assert_true(fk_painter_draw(painter, &other, sprite, place, NULL));
    fk_painter_free(painter);
    assert_true(fk_canvas_draw(canvas, sprite, place, NULL));
    assert_memory_equal(painted.bytes, canvas->pixels, sizeof painted);
}

static fk_colour random_colour(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    return (fk_colour){bits, bits >> 8, bits >> 16, bits >> 24};
}

static float random_float(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)random_between(seed, 0, 9999) / 9999;
}

/* One trimmed area of a page of noise, stored with each turn and each mirror. */
static fk_book *noisy_book(uint64_t *seed) {
    fk_colour pixels[PAGE * PAGE];
    for (int i = 0; i < PAGE * PAGE; i++) {
        pixels[i] = random_colour(seed);
        if (random_between(seed, 0, 1))
            pixels[i].a = random_between(seed, 0, 1) * 255;
    }
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){"", PAGE, PAGE, .pixels = &pixels->r});
    for (int i = 0; i < STORAGES; i++)
        fk_builder_drawing(builder, &(fk_drawing){.area = {5, 7, 19, 23},
                                                  .width = CELL,
                                                  .height = CELL,
                                                  .trim_x = i % 5,
                                                  .trim_y = 3,
                                                  .turn = i % 3,
                                                  .mirror = i / 3,
                                                  .has_pivot = true,
                                                  .pivot = {14.3f, 16}});
    return finish(builder);
}

static fk_place random_place(uint64_t *seed) {
    fk_place place = fk_at(0, 0);
    place.x = random_float(seed, 0, SIDE);
    place.y = random_float(seed, 0, SIDE);
    place.scale_x = random_float(seed, 0.45f, 3);
    place.scale_y = random_float(seed, 0.45f, 3);
    place.flip = random_between(seed, 0, 3);
    if (random_between(seed, 0, 1))
        place.rotation = random_float(seed, -180, 180);
    if (random_between(seed, 0, 1))
        place.tint = random_colour(seed);
    if (!random_between(seed, 0, 2))
        place.flash = random_colour(seed);
    place.blend = random_between(seed, 0, 3) ? FK_BLEND_OVER : FK_BLEND_ADD;
    return place;
}

/* Each pixel of the art counts for less the further its centre is from (u, v). The result is
 * premultiplied, from 0 to 1. */
static void weigh_art(const uint8_t *art, double u, double v, double sum[4]) {
    for (int y = FK_MAX((int)v - 1, 0); y < FK_MIN((int)v + 2, CELL); y++)
        for (int x = FK_MAX((int)u - 1, 0); x < FK_MIN((int)u + 2, CELL); x++) {
            const uint8_t *pixel = &art[(y * CELL + x) * 4];
            double share = fmax(1 - fabs(x + 0.5 - u), 0) * fmax(1 - fabs(y + 0.5 - v), 0);
            for (int i = 0; i < 4; i++)
                sum[i] += share * (pixel[3] / 255.0) * (i < 3 ? pixel[i] / 255.0 : 1);
        }
}

static void expect_pixel(const uint8_t *art, fk_vec2 pivot, fk_place place, int x, int y,
                         double colour[4]) {
    double angle = place.rotation * M_PI / 180, dx = x + 0.5 - place.x, dy = y + 0.5 - place.y;
    double u = (dx * cos(angle) + dy * sin(angle)) / place.scale_x;
    double v = (dy * cos(angle) - dx * sin(angle)) / place.scale_y, over[4] = {0};
    weigh_art(art, pivot.x + (place.flip & FK_FLIP_X ? -u : u),
              pivot.y + (place.flip & FK_FLIP_Y ? -v : v), over);
    const uint8_t tint[] = {place.tint.r, place.tint.g, place.tint.b};
    const uint8_t flash[] = {place.flash.r, place.flash.g, place.flash.b};
    double fade = place.tint.a / 255.0, mix = place.flash.a / 255.0;
    double hidden = place.blend == FK_BLEND_ADD ? 0 : over[3] * fade;
    for (int i = 0; i < 3; i++) {
        double shown = over[i] * tint[i] * (1 - mix) + over[3] * flash[i] * mix;
        colour[i] = fmin(shown * fade + colour[i] * (1 - hidden), 255);
    }
    colour[3] = 255 * hidden + colour[3] * (1 - hidden);
}

/* The renderer snaps the origin, the weights and each product. On noise that adds up to a few
 * levels at worst, and it must lean neither way. */
TEST(it_is_bilinear_sampling_of_premultiplied_colours) {
    uint64_t seed = 15;
    fk_book *book = noisy_book(&seed);
    double lean = 0, touched = 0;
    for (int round = 0; round < 240; round++) {
        uint8_t art[CELL * CELL * 4];
        assert_true(fk_drawing_read(book, round % STORAGES, art, NULL));
        fk_sprite sprite = fk_drawing_sprite(book, round % STORAGES);
        fk_place place = random_place(&seed);
        picture pixels;
        fk_canvas canvas = smooth_canvas(&pixels, random_colour(&seed));
        const picture before = pixels;
        draw(&canvas, sprite, place);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint8_t *old = &before.bytes[i * 4], *got = &pixels.bytes[i * 4];
            double expected[] = {old[0], old[1], old[2], old[3]};
            expect_pixel(art, sprite.anchor->pivot, place, i % SIDE, i / SIDE, expected);
            for (int k = 0; k < 4; k++) {
                if (fabs(got[k] - expected[k]) > 4)
                    fail_msg("round %d, pixel %d: %d, not %.1f", round, i, got[k], expected[k]);
                lean += got[k] - expected[k];
                touched += got[k] != old[k];
            }
        }
    }
    assert_true(touched > 100000 && fabs(lean) / touched < 0.1);
    fk_book_free(book);
}

TEST(half_a_pixel_along_is_half_of_each_neighbour) {
    const fk_colour art[] = {{200, 0, 0, 255}, {0, 100, 0, 255}};
    fk_book *book = book_of(art, 2, 1, (fk_area){0, 0, 2, 1});
    picture pixels;
    fk_canvas canvas = smooth_canvas(&pixels, clear);
    draw(&canvas, fk_drawing_sprite(book, 0), fk_at(1.5f, 0));
    const fk_colour expected[] = {{0}, {100, 0, 0, 128}, {100, 50, 0, 255}, {0, 50, 0, 128}, {0}};
    assert_memory_equal(pixels.bytes, expected, sizeof expected);
    assert_memory_equal(pixel_of(&pixels, 2, 1), &clear, 4);
    fk_book_free(book);
}

/* The white drawing has a clear black hole, and opaque black neighbours on its page. */
TEST(neither_clear_pixels_nor_neighbours_darken_an_edge) {
    enum { WIDTH = 14 };
    fk_colour art[WIDTH * WIDTH];
    for (int i = 0; i < WIDTH * WIDTH; i++) {
        int ring = FK_MAX(abs(2 * (i % WIDTH) - 13), abs(2 * (i / WIDTH) - 13)) / 2;
        art[i] = ring == 6 ? (fk_colour){0, 0, 0, 255} : ring < 2 ? clear : white;
    }
    fk_book *book = book_of(art, WIDTH, WIDTH, (fk_area){1, 1, 12, 12});
    uint64_t seed = 4;
    for (int round = 0; round < 60; round++) {
        fk_place place = random_place(&seed);
        place.tint = white;
        place.flash = clear;
        picture pixels;
        fk_canvas canvas = smooth_canvas(&pixels, white);
        const picture before = pixels;
        draw(&canvas, fk_drawing_sprite(book, 0), place);
        assert_memory_equal(pixels.bytes, before.bytes, sizeof pixels);
    }
    fk_book_free(book);
}

static void check_drawn_alike(fk_sprite a, fk_sprite b, fk_place place) {
    picture first, second;
    fk_canvas canvas = smooth_canvas(&first, clear);
    draw(&canvas, a, place);
    canvas = smooth_canvas(&second, clear);
    draw(&canvas, b, place);
    assert_memory_equal(first.bytes, second.bytes, sizeof first);
}

TEST(trimming_turning_and_mirroring_change_nothing) {
    uint64_t seed = 7;
    fk_book *stored = noisy_book(&seed);
    for (int i = 0; i < 10 * STORAGES; i++) {
        fk_colour art[CELL * CELL];
        assert_true(fk_drawing_read(stored, i % STORAGES, &art->r, NULL));
        fk_book *whole = book_of(art, CELL, CELL, (fk_area){0, 0, CELL, CELL});
        fk_sprite sprite = fk_drawing_sprite(stored, i % STORAGES);
        fk_sprite upright = fk_drawing_sprite(whole, 0);
        upright.anchor = sprite.anchor;
        check_drawn_alike(sprite, upright, random_place(&seed));
        fk_book_free(whole);
    }
    fk_book_free(stored);
}

TEST(a_tightly_packed_book_draws_as_its_sheet_does) {
    fk_book *sheet = must_load(ART "hero.png", &(fk_load_options){.source.grid = {32, 32, 0, 0}});
    fk_book *packed = fk_pack(sheet, &(fk_pack_options){.tight = true, .turn = true}, NULL);
    assert_non_null(packed);
    uint64_t seed = 8;
    for (int i = 0; i < fk_drawing_count(sheet); i++)
        check_drawn_alike(fk_drawing_sprite(sheet, i), fk_drawing_sprite(packed, i),
                          random_place(&seed));
    fk_book_free(packed);
    fk_book_free(sheet);
}

/* So tiles meet with no seam, and a sprite at rest is as sharp as its art. */
TEST(a_whole_place_at_scale_1_mixes_nothing) {
    uint64_t seed = 11;
    fk_book *book = noisy_book(&seed);
    for (int i = 0; i < 10 * STORAGES; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % STORAGES);
        sprite.anchor = &(fk_drawing){.width = CELL, .height = CELL};
        fk_place place = random_place(&seed);
        place.x = floorf(place.x);
        place.y = floorf(place.y);
        place.scale_x = place.scale_y = 1;
        place.rotation = (float)random_between(&seed, 0, 3) * 90;
        picture smooth, nearest;
        fk_canvas canvas = smooth_canvas(&smooth, white);
        draw(&canvas, sprite, place);
        canvas = smooth_canvas(&nearest, white);
        canvas.smooth = false;
        draw(&canvas, sprite, place);
        assert_memory_equal(smooth.bytes, nearest.bytes, sizeof smooth);
    }
    fk_book_free(book);
}

TEST(clips_and_bands_change_nothing_inside_them) {
    uint64_t seed = 12;
    fk_book *book = noisy_book(&seed);
    for (int i = 0; i < 5 * STORAGES; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % STORAGES);
        fk_place place = random_place(&seed);
        picture whole, pieces;
        fk_canvas canvas = smooth_canvas(&whole, clear);
        draw(&canvas, sprite, place);
        canvas = smooth_canvas(&pieces, clear);
        int cut = random_between(&seed, 1, SIDE - 1), bands = random_between(&seed, 1, 9);
        for (int k = 0; k < 2 * bands; k++) {
            fk_canvas side = fk_canvas_clip(&canvas, (fk_area){cut - k % 2 * SIDE, 0, SIDE, SIDE});
            fk_canvas band = fk_canvas_band(&side, k / 2, bands);
            draw(&band, sprite, place);
        }
        assert_memory_equal(whole.bytes, pieces.bytes, sizeof whole);
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_bilinear_sampling_of_premultiplied_colours),
        cmocka_unit_test(half_a_pixel_along_is_half_of_each_neighbour),
        cmocka_unit_test(neither_clear_pixels_nor_neighbours_darken_an_edge),
        cmocka_unit_test(trimming_turning_and_mirroring_change_nothing),
        cmocka_unit_test(a_tightly_packed_book_draws_as_its_sheet_does),
        cmocka_unit_test(a_whole_place_at_scale_1_mixes_nothing),
        cmocka_unit_test(clips_and_bands_change_nothing_inside_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
