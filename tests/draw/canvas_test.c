/* The plain renderer, against pictures written out in full and against real arithmetic. */
#include "support/support.h"

#include <limits.h>
#include <math.h>

enum { WIDTH = 8, HEIGHT = 6 };

static fk_book *book_of(fk_page page, fk_drawing drawing) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    drawing.page = fk_builder_page(builder, &page);
    fk_builder_drawing(builder, &drawing);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "all", .count = 1});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

/* A page whose pixels hold letters in their red channel:  abc
 *                                                         def */
static fk_book *letters(fk_drawing drawing) {
    uint8_t pixels[6][4] = {{0}};
    for (int i = 0; i < 6; i++) {
        pixels[i][0] = 'a' + i;
        pixels[i][3] = 255;
    }
    drawing.area = (fk_area){0, 0, 3, 2};
    return book_of((fk_page){.width = 3, .height = 2, .pixels = pixels[0]}, drawing);
}

/* `expected` is the canvas's first rows; the rest must be untouched. */
static void check_picture(fk_drawing drawing, fk_place place, const char *expected) {
    fk_book *book = letters(drawing);
    fk_colour pixels[WIDTH * HEIGHT];
    fk_canvas canvas = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    fk_canvas_clear(&canvas, (fk_colour){'.', 0, 0, 255});
    assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(book, 0), place, NULL));
    char shown[WIDTH * HEIGHT + 1] = "", whole[WIDTH * HEIGHT + 1] = "";
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++) {
        shown[i] = (char)pixels[i].r;
        whole[i] = (char)(i < strlen(expected) ? expected[i] : '.');
    }
    assert_string_equal(shown, whole);
    fk_book_free(book);
}

static fk_place scaled(float x, float y, float scale_x, float scale_y) {
    fk_place place = fk_at(x, y);
    place.scale_x = scale_x;
    place.scale_y = scale_y;
    return place;
}

static const fk_drawing plain;

// clang-format off
TEST(pixels_show_what_lies_under_their_centres) {
    check_picture(plain, fk_at(1, 0),        ".abc...." ".def....");
    check_picture(plain, fk_at(1.5f, 0.5f),  ".abc...." ".def....");
    check_picture(plain, fk_at(1.51f, 0.4f), "..abc..." "..def...");
    check_picture(plain, fk_at(-1, -1),      "ef......");
    check_picture(plain, scaled(0, 0, 2, 1),        "aabbcc.." "ddeeff..");
    check_picture(plain, scaled(-0.5f, 0, 3, 1),    "aabbbccc" "ddeeefff");
    check_picture(plain, scaled(0, 0, 1.5f, 0.5f),  "deef....");
}

TEST(a_flip_covers_the_same_pixels) {
    fk_place place = fk_at(1.5f, 0.5f);
    place.flip = FK_FLIP_X;
    check_picture(plain, place, ".cba...." ".fed....");
    place.flip = FK_FLIP_XY;
    check_picture(plain, place, ".fed...." ".cba....");
    check_picture(plain, scaled(4, 0, -1, 1), ".cba...." ".fed....");
}

TEST(rotation_is_clockwise_about_the_pivot) {
    fk_place place = fk_at(3, 1);
    place.rotation = 90;
    check_picture((fk_drawing){.has_pivot = true, .pivot = {1, 0}}, place,
                  ".da....." ".eb....." ".fc.....");
}

TEST(trimming_and_a_stored_turn_are_undone) {
    fk_drawing packed = {.width = 5, .height = 5, .trim_x = 2, .turn = FK_TURN_CLOCKWISE};
    check_picture(packed, fk_at(1, 0), "...cf..." "...be..." "...ad...");
}
// clang-format on

TEST(wild_places_are_safe) {
    const float nothing[] = {NAN, INFINITY, -INFINITY, 0, 1e-30f};
    for (size_t i = 0; i < sizeof nothing / sizeof *nothing; i++)
        check_picture(plain, scaled(1, 1, nothing[i], 1), "");
    const float nowhere[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e9f};
    for (size_t i = 0; i < sizeof nowhere / sizeof *nowhere; i++) {
        check_picture(plain, fk_at(nowhere[i], 0), "");
        check_picture(plain, fk_at(0, nowhere[i]), "");
    }
    check_picture(plain, scaled(-1.5e30f, 0, 1e30f, 1), "bbbbbbbbeeeeeeee");
}

static fk_colour blended(fk_colour art, bool premultiplied, fk_place place, fk_colour under) {
    fk_page page = {.width = 1, .height = 1, .pixels = &art.r, .premultiplied = premultiplied};
    fk_book *book = book_of(page, (fk_drawing){.area = {0, 0, 1, 1}});
    fk_canvas canvas = {.pixels = &under, .width = 1, .height = 1};
    assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(book, 0), place, NULL));
    fk_book_free(book);
    return under;
}

static int product(int a, int b) {
    return (int)lround(a * b / 255.0);
}

static fk_colour random_colour(uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    return (fk_colour){bits, bits >> 8, bits >> 16, bits >> 24};
}

TEST(every_product_is_rounded_to_the_nearest) {
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        fk_colour art = random_colour(&seed), under = random_colour(&seed);
        fk_place place = fk_at(0, 0);
        bool premultiplied = i & 1, add = i & 2;
        place.blend = add ? FK_BLEND_ADD : FK_BLEND_OVER;
        if (i & 4)
            place.tint = random_colour(&seed);
        int alpha = add ? 0 : product(art.a, place.tint.a);
        int green = product(premultiplied ? art.g : product(art.g, art.a),
                            product(place.tint.g, place.tint.a));
        fk_colour result = blended(art, premultiplied, place, under);
        assert_int_equal(result.g, (int)fmin(green + product(under.g, 255 - alpha), 255));
        assert_int_equal(result.a, alpha + product(under.a, 255 - alpha));
    }
}

TEST(rows_may_run_upwards_unaligned_in_either_order) {
    fk_book *book = letters(plain);
    uint8_t bytes[19] = {0};
    fk_canvas canvas = {bytes + 10, 2, 2, .stride = -9, .channels = FK_BGRA};
    fk_canvas_clear(&canvas, (fk_colour){10, 20, 30, 128});
    assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(book, 0), fk_at(1, 0), NULL));
    const uint8_t expected[19] = {0, 15, 10, 5, 128, 0, 0, 'd', 255,
                                  0, 15, 10, 5, 128, 0, 0, 'a', 255};
    assert_memory_equal(bytes, expected, sizeof bytes);
    fk_book_free(book);
}

TEST(bands_share_the_clip_between_them) {
    fk_colour pixels[HEIGHT][WIDTH] = {0};
    fk_canvas whole = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    fk_canvas clipped = fk_canvas_clip(&whole, (fk_area){2, 1, INT_MAX, INT_MAX});
    for (int index = -1; index <= 3; index++) {
        fk_canvas band = fk_canvas_band(&clipped, index, 3);
        fk_canvas_clear(&band, (fk_colour){10 + index, 0, 0, 255});
    }
    const int band_of_row[HEIGHT] = {0, 10, 11, 11, 12, 12};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(pixels[y][x].r, x < 2 ? 0 : band_of_row[y]);
}

TEST(only_a_page_without_pixels_fails) {
    fk_book *book = book_of((fk_page){.width = 1, .height = 1}, (fk_drawing){.area = {0, 0, 1, 1}});
    fk_canvas none = {0};
    fk_error error;
    assert_true(fk_canvas_draw(&none, (fk_sprite){0}, fk_at(0, 0), &error));
    assert_false(fk_canvas_draw(&none, fk_drawing_sprite(book, 0), fk_at(0, 0), &error));
    assert_contains(error.message, "without its pixels");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_show_what_lies_under_their_centres),
        cmocka_unit_test(a_flip_covers_the_same_pixels),
        cmocka_unit_test(rotation_is_clockwise_about_the_pivot),
        cmocka_unit_test(trimming_and_a_stored_turn_are_undone),
        cmocka_unit_test(wild_places_are_safe),
        cmocka_unit_test(every_product_is_rounded_to_the_nearest),
        cmocka_unit_test(rows_may_run_upwards_unaligned_in_either_order),
        cmocka_unit_test(bands_share_the_clip_between_them),
        cmocka_unit_test(only_a_page_without_pixels_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
