/* Recoloured and flattened copies of a book. */
#include "book/builder.h"
#include "support/alike.h"
#include "support/books.h"
#include "support/ledger.h"
#include "support/wardrobe.h"

enum { SIDE = WARDROBE_SIDE };

static const fk_outfit armed = {{2, 2, 1, 1}};

static fk_book *must_flatten(const fk_book *book, fk_flatten_options options) {
    fk_error error;
    fk_book *flat = fk_book_flatten(book, &options, &error);
    if (!flat)
        fail_msg("%s", error.message);
    return flat;
}

static fk_book *row_of_pixels(const fk_colour *pixels, int count, bool premultiplied) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = count,
                                        .height = 1,
                                        .pixels = (const uint8_t *)pixels,
                                        .premultiplied = premultiplied});
    fk_builder_grid(builder, 0, (fk_grid){1, 1, 0, 0}, NULL);
    return must_finish(builder);
}

static void check_recoloured(const fk_colour *before, const fk_colour *after, int count,
                             bool premultiplied) {
    const fk_colour_pair pairs[] = {{{200, 100, 50, 9}, {10, 20, 250, 9}},
                                    {{10, 20, 250, 0}, {200, 100, 50, 0}},
                                    {{200, 100, 50, 0}, {1, 1, 1, 0}},
                                    {{0, 0, 0, 0}, {255, 255, 255, 0}}};
    fk_book *book = row_of_pixels(before, count, premultiplied);
    fk_book *copy = fk_book_recolour(book, pairs, FK_COUNT(pairs), NULL, NULL);
    assert_non_null(copy);
    assert_memory_equal(fk_page_get(book, 0)->pixels, before, 4 * count);
    fk_book_free(book);
    assert_memory_equal(fk_page_get(copy, 0)->pixels, after, 4 * count);
    assert_int_equal(fk_page_get(copy, 0)->premultiplied, premultiplied);
    fk_book_free(copy);
}

TEST(each_pixel_is_recoloured_once_and_keeps_its_alpha) {
    const fk_colour before[] = {
        {200, 100, 50, 255}, {10, 20, 250, 7}, {200, 100, 50, 0}, {200, 100, 51, 255}};
    const fk_colour after[] = {
        {10, 20, 250, 255}, {200, 100, 50, 7}, {10, 20, 250, 0}, {200, 100, 51, 255}};
    check_recoloured(before, after, FK_COUNT(before), false);
}

TEST(premultiplied_pixels_are_matched_however_they_were_rounded) {
    const fk_colour before[] = {
        {200, 100, 50, 255}, {24, 12, 6, 30}, {23, 11, 5, 30}, {25, 12, 6, 30}, {0}};
    const fk_colour after[] = {
        {10, 20, 250, 255}, {1, 2, 29, 30}, {1, 2, 29, 30}, {25, 12, 6, 30}, {0}};
    check_recoloured(before, after, FK_COUNT(before), true);
}

TEST(thousands_of_pairs_are_all_found) {
    enum { COUNT = 3000 };
    static fk_colour pixels[COUNT];
    static fk_colour_pair pairs[COUNT];
    for (int i = 0; i < COUNT; i++)
        pairs[i] = (fk_colour_pair){pixels[i] = (fk_colour){i % 256, i / 256, 0, 255},
                                    {0, i % 256, i / 256, 255}};
    fk_book *book = row_of_pixels(pixels, COUNT, false);
    fk_book *copy = fk_book_recolour(book, pairs, COUNT, NULL, NULL);
    for (int i = 0; i < COUNT; i++)
        assert_memory_equal(fk_page_get(copy, 0)->pixels + 4 * i, &pairs[i].to, 4);
    fk_book_free(book);
    fk_book_free(copy);
}

TEST(a_copy_that_changes_nothing_is_alike) {
    fk_book *dressed = wardrobe_book(true), *courier = must_load(ART "courier.flick", NULL);
    fk_book *copies[] = {
        fk_book_recolour(dressed, NULL, 0, NULL, NULL), fk_book_flatten(courier, NULL, NULL),
        must_flatten(courier, (fk_flatten_options){.split_facings = true}),
        must_flatten(courier, (fk_flatten_options){.outfit = armed, .direction = {1, 0}})};
    for (int i = 0; i < FK_COUNT(copies); i++) {
        assert_books_alike(i ? courier : dressed, copies[i]);
        fk_book_free(copies[i]);
    }
    fk_book_free(dressed);
    fk_book_free(courier);
}

/* The flat sprite must show the plain composite, and have the box and the point of the original. */
static void check_flat_pose(fk_sprite flat, fk_sprite original, wardrobe_pose pose,
                            bool with_pivots) {
    fk_colour expected[SIDE * SIDE] = {0}, shown[SIDE * SIDE] = {0};
    fk_place place = wardrobe_place(pose);
    wardrobe_composite(pose, with_pivots, expected);
    assert_true(fk_canvas_draw(&(fk_canvas){.pixels = shown, .width = SIDE, .height = SIDE}, flat,
                               place, NULL));
    assert_true(memcmp(shown, expected, sizeof shown) == 0);

    fk_rect boxes[2];
    fk_vec2 points[2] = {0};
    assert_true(fk_sprite_box(flat, place, "body", 0, &boxes[0]));
    assert_true(fk_sprite_box(original, place, "body", 0, &boxes[1]));
    assert_memory_equal(&boxes[0], &boxes[1], sizeof *boxes);
    fk_sprite_point(flat, place, "hand", &points[0]);
    fk_sprite_point(original, place, "hand", &points[1]);
    assert_memory_equal(&points[0], &points[1], sizeof *points);
}

static void check_flat_outfit(const fk_book *book, int first_pose, bool with_pivots) {
    fk_outfit outfit = wardrobe_pose_of(first_pose).outfit;
    fk_book *flat = must_flatten(book, (fk_flatten_options){.outfit = outfit});
    assert_int_equal(fk_slot_count(flat), 0);
    /* The first quarter of the poses has no flip. */
    for (int i = 0; i < (with_pivots ? WARDROBE_POSES : WARDROBE_POSES / 4); i++) {
        wardrobe_pose pose = wardrobe_pose_of(first_pose + i);
        check_flat_pose(wardrobe_sprite(flat, pose), wardrobe_sprite(book, pose), pose,
                        with_pivots);
    }
    fk_book_free(flat);
}

TEST(a_flattened_outfit_equals_the_plain_composite) {
    for (int with_pivots = 0; with_pivots < 2; with_pivots++) {
        fk_book *book = wardrobe_book(with_pivots);
        for (int outfit = 0; outfit < 36; outfit++)
            check_flat_outfit(book, outfit * WARDROBE_POSES, with_pivots);
        fk_book_free(book);
    }
}

TEST(one_direction_or_a_clip_for_each_shows_the_same) {
    fk_book *book = wardrobe_book(true);
    fk_book *split =
        must_flatten(book, (fk_flatten_options){.outfit = armed, .split_facings = true});
    assert_int_equal(fk_clip_count(split), 8);
    for (int i = 0; i < WARDROBE_POSES; i++) {
        wardrobe_pose pose = wardrobe_pose_of(i);
        fk_sprite original = wardrobe_sprite(book, pose);
        fk_book *one = must_flatten(book, (fk_flatten_options){.outfit = armed,
                                                               .direction = pose.direction,
                                                               .split_facings = true});
        assert_int_equal(fk_clip_get(one, pose.clip)->facing_count, 0);
        check_flat_pose(fk_clip_sprite(one, pose.clip, pose.step), original, pose, true);
        fk_book_free(one);
        int clip = 4 * pose.clip + original.step->facing;
        check_flat_pose(fk_clip_sprite(split, clip, pose.step), original, pose, true);
    }
    const fk_clip *slash = fk_clip_get(split, fk_clip_find(split, "slash_left"));
    assert_string_equal(fk_clip_get(split, slash->next)->name, "walk_left");
    fk_book_free(split);
    fk_book_free(book);
}

TEST(drawings_keep_their_numbers_and_the_layers_own_are_left_out) {
    fk_book *book = wardrobe_book(true);
    fk_book *haired = must_flatten(book, (fk_flatten_options){.outfit = {{1}}});
    assert_int_equal(fk_drawing_count(haired), 18);
    assert_string_equal(clip_text(haired, "slash"), "9 10 9");
    assert_int_equal(fk_clip_get(haired, 0)->facings[3].mirror_of, 2);

    /* The sword differs between two steps that show one drawing, in each of three facings. */
    fk_book *sworded = must_flatten(book, (fk_flatten_options){.outfit = {{0, 2}}});
    assert_int_equal(fk_drawing_count(sworded), 18 + 3);
    assert_string_equal(clip_text(sworded, "slash"), "9 10 18");
    assert_int_equal(fk_drawing_get(sworded, 9)->width, 24);
    assert_drawings_alike(book, 0, sworded, 0);

    fk_book *upward =
        must_flatten(book, (fk_flatten_options){.outfit = {{0, 2}}, .direction = {0, -1}});
    assert_string_equal(clip_text(upward, "slash"), "12 13 18");
    for (int i = 0; i < 18; i++)
        assert_drawings_alike(sworded, i, upward, i);
    fk_book_free(upward);
    fk_book_free(haired);
    fk_book_free(sworded);
    fk_book_free(book);
}

TEST(faint_pixels_keep_their_colours_and_blend) {
    const fk_colour pixels[] = {{201, 77, 13, 3}, {0}, {0, 0, 255, 128}, {255, 0, 0, 128}};
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder,
                    &(fk_page){.width = 4, .height = 1, .pixels = (const uint8_t *)pixels});
    fk_builder_page(builder, &(fk_page){.width = 2,
                                        .height = 1,
                                        .pixels = (const uint8_t[8]){[4] = 128, [7] = 128},
                                        .premultiplied = true});
    fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, 1, 1}});
    fk_builder_drawing(builder, &(fk_drawing){.area = {2, 0, 1, 1}});
    fk_builder_grid(builder, 1, (fk_grid){1, 1, 0, 0}, NULL);
    fk_builder_layer(
        builder, &(fk_layer_plan){fk_builder_slot(builder, "veil"), "red", .first = 2, .count = 2});
    fk_book *book = must_finish(builder),
            *flat = must_flatten(book, (fk_flatten_options){.outfit = {{1}}});
    fk_colour read[2];
    assert_true(fk_drawing_read(flat, 0, &read[0].r, NULL) &&
                fk_drawing_read(flat, 1, &read[1].r, NULL));
    assert_memory_equal(read, ((fk_colour[]){pixels[0], {170, 0, 85, 192}}), sizeof read);
    fk_book_free(flat);
    fk_book_free(book);
}

/* "go" gathers "go_down", but "go_up" is another animation. */
static void add_gathered_clips(fk_builder *builder) {
    fk_builder_clip(builder, &(fk_clip_plan){"go_down", 2, .hold = MS});
    fk_builder_clip(builder, &(fk_clip_plan){"go_up", 2, .first = 5, .then = "go"});
    fk_builder_clip(builder,
                    &(fk_clip_plan){"go", 2, .facings = (float[]){90, 270}, .facing_count = 2});
    fk_test test = {.input = fk_builder_input(builder, "jump", FK_INPUT_TRIGGER)};
    fk_builder_rule(builder, &(fk_rule){(int[]){2}, 1, .to = 1, .tests = &test, .test_count = 1});
}

/* Its page has no pixels. The part "hero" has the same clips, from drawing 8. */
static fk_book *gathered_book(void) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_grid(builder, fk_builder_page(builder, &(fk_page){.width = 16, .height = 1}),
                    (fk_grid){1, 1, 0, 0}, NULL);
    add_gathered_clips(builder);
    fk_builder_layer(
        builder, &(fk_layer_plan){fk_builder_slot(builder, "hat"), "cap", .first = 15, .count = 1});
    fk_builder *part = fk_builder_begin_part(builder, "hero", 8, 8);
    add_gathered_clips(part);
    fk_builder_end_part(builder, part);
    return must_finish(builder);
}

TEST(a_facing_takes_its_name_only_from_a_clip_that_it_repeats) {
    fk_book *book = gathered_book();
    fk_book *whole = must_flatten(book, (fk_flatten_options){.split_facings = true});
    const fk_book *books[] = {whole, fk_book_part(whole, "hero")};
    for (int i = 0; i < FK_COUNT(books); i++) {
        assert_int_equal(fk_clip_count(books[i]), 3);
        assert_string_equal(clip_text(books[i], "go_up"), "5 6");
        assert_string_equal(clip_text(books[i], "go_up_2"), "|2 3");
        assert_true(fk_step_get(books[i], fk_clip_find(books[i], "go_down"), 0)->hold == 100 * MS);
        assert_int_equal(fk_clip_get(books[i], 0)->next, fk_clip_find(books[i], "go_down"));
        assert_int_equal(fk_rule_get(books[i], 0)->from[0], fk_clip_find(books[i], "go_down"));
        assert_int_equal(fk_rule_get(books[i], 0)->to, fk_clip_find(books[i], "go_up"));
    }
    fk_book_free(whole);
    fk_book_free(book);
}

TEST(missing_pixels_and_limits_are_errors) {
    fk_book *bare = gathered_book(), *book = wardrobe_book(true);
    fk_error error;
    assert_null(fk_book_recolour(bare, NULL, 0, NULL, &error));
    assert_contains(error.message, "without its pixels");
    assert_null(fk_book_recolour(book, NULL, -1, NULL, &error));
    assert_contains(error.message, "negative");
    assert_null(fk_book_flatten(bare, &(fk_flatten_options){.outfit = {{1}}}, &error));
    assert_contains(error.message, "without its pixels");
    assert_null(fk_book_flatten(
        book, &(fk_flatten_options){.outfit = armed, .limits.image_side = 20}, &error));
    assert_int_equal(error.status, FK_ERROR_LIMIT);
    fk_book_free(bare);
    fk_book_free(book);
}

static fk_book *copy_in_way(int way, fk_book *const books[2], fk_allocator allocator,
                            fk_error *error) {
    fk_flatten_options options = {.split_facings = true, .allocator = allocator};
    if (way == 2)
        return fk_book_recolour(books[0], &(fk_colour_pair){0}, 1, &allocator, error);
    if (way == 0)
        options.outfit = armed;
    return fk_book_flatten(books[way], &options, error);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    fk_book *books[] = {wardrobe_book(true), gathered_book()};
    for (int way = 0; way < 3; way++)
        for (long refused = 1, made = false; !made; refused++) {
            ledger accounts = {.fail_at = refused};
            fk_error error = {0};
            fk_book *copy = copy_in_way(way, books, ledger_allocator(&accounts), &error);
            made = copy != NULL;
            assert_int_equal(made, !ledger_has_refused(&accounts));
            assert_int_equal(error.status, made ? FK_OK : FK_ERROR_MEMORY);
            fk_book_free(copy);
            assert_int_equal(accounts.held, 0);
        }
    fk_book_free(books[0]);
    fk_book_free(books[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_recoloured_once_and_keeps_its_alpha),
        cmocka_unit_test(premultiplied_pixels_are_matched_however_they_were_rounded),
        cmocka_unit_test(thousands_of_pairs_are_all_found),
        cmocka_unit_test(a_copy_that_changes_nothing_is_alike),
        cmocka_unit_test(a_flattened_outfit_equals_the_plain_composite),
        cmocka_unit_test(one_direction_or_a_clip_for_each_shows_the_same),
        cmocka_unit_test(drawings_keep_their_numbers_and_the_layers_own_are_left_out),
        cmocka_unit_test(faint_pixels_keep_their_colours_and_blend),
        cmocka_unit_test(a_facing_takes_its_name_only_from_a_clip_that_it_repeats),
        cmocka_unit_test(missing_pixels_and_limits_are_errors),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
