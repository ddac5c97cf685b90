#include "base/memory.h"
#include "support/alike.h"
#include "support/books.h"

enum { SIDE = 64, CLIP_LENGTH = 4 };

static fk_book *must_pack(const fk_book *book, fk_pack_options options) {
    fk_error error;
    fk_book *packed = fk_pack(book, &options, &error);
    if (!packed)
        fail_msg("%s", error.message);
    assert_books_alike(book, packed);
    return packed;
}

/* A builder with a page of noise, `clear` hundredths of it clear. */
static fk_builder *start_noisy(uint64_t *seed, int clear) {
    static uint8_t rgba[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof rgba; i++)
        rgba[i] =
            i % 4 == 3 && random_between(seed, 0, 99) < clear ? 0 : random_between(seed, 1, 255);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = SIDE, .height = SIDE, .pixels = rgba});
    return builder;
}

static fk_book *noisy_book(uint64_t *seed, int clips, int largest, int clear) {
    fk_builder *builder = start_noisy(seed, clear);
    for (int i = 0; i < clips * CLIP_LENGTH; i++) {
        fk_drawing drawing = {.area.width = random_between(seed, 3, largest)};
        drawing.area.height = random_between(seed, 3, largest);
        drawing.area.x = random_between(seed, 0, SIDE - drawing.area.width);
        drawing.area.y = random_between(seed, 0, SIDE - drawing.area.height);
        drawing.mirror = random_between(seed, 0, FK_FLIP_XY);
        drawing.turn = random_between(seed, 0, FK_TURN_ANTICLOCKWISE);
        fk_builder_drawing(builder, &drawing);
    }
    for (int i = 0; i < clips; i++) {
        char name[16];
        snprintf(name, sizeof name, "clip%d", i);
        fk_builder_clip(builder, &(fk_clip_plan){name, CLIP_LENGTH, .first = i * CLIP_LENGTH});
    }
    return must_finish(builder);
}

static void assert_apart(const fk_book *book, int distance) {
    for (int i = 0; i < fk_drawing_count(book); i++) {
        for (int j = 0; j < i; j++) {
            const fk_drawing *x = fk_drawing_get(book, i), *y = fk_drawing_get(book, j);
            fk_area a = x->area, b = y->area;
            if (x->page != y->page || !a.width || !b.width || !memcmp(&a, &b, sizeof a))
                continue;
            assert_true(a.x + a.width + distance <= b.x || b.x + b.width + distance <= a.x ||
                        a.y + a.height + distance <= b.y || b.y + b.height + distance <= a.y);
        }
    }
}

TEST(any_options_keep_the_pixels_the_distances_and_the_page_size) {
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t seed = round;
        int clips = random_between(&seed, 1, 20), clear = random_between(&seed, 0, 100);
        fk_book *book = noisy_book(&seed, clips, 32, clear);
        int padding = random_between(&seed, 0, 3), extrude = random_between(&seed, 0, 2);
        fk_pack_options options = {.padding = padding,
                                   .extrude = extrude,
                                   .tight = true,
                                   .max_size = random_between(&seed, 32, 200),
                                   .power_of_two = round % 3 == 0,
                                   .turn = round % 2};
        fk_book *packed = must_pack(book, options);
        assert_apart(packed, padding + 2 * extrude);
        for (int i = 0; i < fk_page_count(packed); i++) {
            int width = fk_page_get(packed, i)->width, height = fk_page_get(packed, i)->height;
            assert_true(width <= options.max_size && height <= options.max_size);
            assert_true(!options.power_of_two ||
                        !((width & (width - 1)) | (height & (height - 1))));
        }
        for (int i = 0; i < fk_drawing_count(packed); i++)
            assert_true(options.turn || !fk_drawing_get(packed, i)->turn);
        fk_book_free(packed);
        fk_book_free(book);
    }
}

TEST(margins_are_at_least_a_pixel_unless_tight) {
    uint64_t seed = 5;
    fk_book *book = noisy_book(&seed, 10, 20, 0), *packed = must_pack(book, (fk_pack_options){0});
    assert_apart(packed, 3);
    fk_book_free(packed);
    fk_book_free(book);
}

TEST(a_clip_stays_on_one_page_where_it_fits) {
    uint64_t seed = 1;
    fk_book *book = noisy_book(&seed, 60, 28, 0);
    fk_book *packed = must_pack(book, (fk_pack_options){.max_size = 96});
    assert_in_range(fk_page_count(packed), 8, 14);
    for (int i = 0; i < fk_drawing_count(packed); i++)
        assert_int_equal(fk_drawing_get(packed, i)->page,
                         fk_drawing_get(packed, i - i % CLIP_LENGTH)->page);
    fk_book_free(packed);
    fk_book_free(book);
}

TEST(a_page_is_filled_tightly) {
    uint64_t seed = 2;
    fk_book *book = noisy_book(&seed, 250, 40, 0);
    fk_pack_report report;
    fk_pack_options options = {.tight = true, .raw = true};
    assert_true(fk_pack_save(book, scratch_path("tight.fkb"), &options, &report, NULL));
    assert_int_equal(report.pages, 1);
    assert_true(report.picture_pixels * 1000 >= report.page_pixels * 985);
    fk_book_free(book);
}

TEST(equal_and_mirrored_drawings_are_stored_once) {
    uint64_t seed = 3;
    fk_builder *builder = start_noisy(&seed, 0);
    for (int i = 0; i < 8; i++)
        fk_builder_drawing(
            builder,
            &(fk_drawing){
                .area = {5, 5, 7, 4}, .width = 20 + i, .height = 9, .trim_x = i, .mirror = i % 4});
    fk_book *book = must_finish(builder);
    fk_book *packed = must_pack(book, (fk_pack_options){.padding = 1, .tight = true});
    assert_true(fk_page_get(packed, 0)->width == 7 && fk_page_get(packed, 0)->height == 4);
    fk_pack_report report;
    assert_true(fk_pack_save(book, scratch_path("unmirrored.json"), NULL, &report, NULL));
    assert_int_equal(report.pictures, 4);
    fk_book_free(packed);
    fk_book_free(book);
}

TEST(drawings_of_one_rectangle_keep_their_own_margins) {
    uint64_t seed = 4;
    fk_builder *builder = start_noisy(&seed, 90);
    for (int i = 0; i < 400; i++) {
        fk_drawing drawing = {.area = {i % 2, 0, 2 + i % 5, 9 - i % 3}, .width = 40, .height = 40};
        drawing.trim_x = random_between(&seed, 0, 30);
        drawing.trim_y = random_between(&seed, 0, 30);
        drawing.mirror = random_between(&seed, 0, FK_FLIP_XY);
        drawing.turn = random_between(&seed, 0, FK_TURN_ANTICLOCKWISE);
        fk_builder_drawing(builder, &drawing);
    }
    fk_book *book = must_finish(builder);
    fk_book_free(must_pack(book, (fk_pack_options){0}));
    fk_book_free(book);
}

TEST(edges_are_extruded_and_colour_is_bled) {
    const uint8_t hidden[4] = {9, 9, 9, 0}, red[4] = {200, 0, 0, 255}, blue[4] = {0, 0, 200, 128};
    const uint8_t *row[] = {hidden, red, hidden, hidden, hidden, blue};
    uint8_t rgba[6][4];
    for (int i = 0; i < 6; i++)
        memcpy(rgba[i], row[i], 4);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 6, .height = 1, .pixels = rgba[0]});
    fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, 6, 1}});
    fk_book *book = must_finish(builder),
            *packed = must_pack(book, (fk_pack_options){.extrude = 2});

    const uint8_t expected[9][4] = {{200, 0, 0, 255}, {200, 0, 0, 255}, {200, 0, 0, 255},
                                    {200, 0, 0, 0},   {0, 0, 0, 0},     {0, 0, 200, 0},
                                    {0, 0, 200, 128}, {0, 0, 200, 128}, {0, 0, 200, 128}};
    const fk_page *page = fk_page_get(packed, 0);
    assert_true(page->width == 9 && page->height == 5);
    for (int y = 0; y < 5; y++)
        assert_memory_equal(page->pixels + y * sizeof expected, expected, sizeof expected);
    fk_book_free(packed);
    fk_book_free(book);
}

TEST(what_cannot_be_packed_is_named) {
    uint64_t seed = 4;
    fk_builder *builder = start_noisy(&seed, 0);
    fk_builder_drawing(builder, &(fk_drawing){.name = "sky", .area = {0, 0, SIDE, 2}});
    fk_book *book = must_finish(builder);
    fk_error error;
    fk_book_free(must_pack(book, (fk_pack_options){.max_size = SIDE}));
    assert_null(fk_pack(book, &(fk_pack_options){.max_size = SIDE - 1}, &error));
    assert_contains(error.message, "drawing 'sky' is 64x2");
    assert_null(fk_pack(book, &(fk_pack_options){.padding = -1}, &error));
    assert_contains(error.message, "padding");
    fk_book_free(book);

    builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 4, .height = 4});
    fk_builder_grid(builder, 0, (fk_grid){2, 2, 0, 0}, NULL);
    assert_null(fk_pack(book = must_finish(builder), NULL, &error));
    assert_contains(error.message, "without its pixels");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_options_keep_the_pixels_the_distances_and_the_page_size),
        cmocka_unit_test(margins_are_at_least_a_pixel_unless_tight),
        cmocka_unit_test(a_clip_stays_on_one_page_where_it_fits),
        cmocka_unit_test(a_page_is_filled_tightly),
        cmocka_unit_test(equal_and_mirrored_drawings_are_stored_once),
        cmocka_unit_test(drawings_of_one_rectangle_keep_their_own_margins),
        cmocka_unit_test(edges_are_extruded_and_colour_is_bled),
        cmocka_unit_test(what_cannot_be_packed_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
