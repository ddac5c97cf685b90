#include "book/builder.h"
#include "support/books.h"

#include <math.h>

/* Sixteen drawings of 8x8, in two rows, with no pixels. */
static fk_builder *sheet(const fk_limits *limits) {
    fk_builder *builder = fk_builder_create(NULL, limits);
    int page = fk_builder_page(builder, &(fk_page){.width = 64, .height = 16});
    fk_builder_grid(builder, page, (fk_grid){.cell_width = 8, .cell_height = 8}, &(fk_vec2){4, 8});
    return builder;
}

static void assert_refused(fk_builder *builder, fk_status status, const char *cause) {
    fk_error error;
    assert_null(fk_builder_finish(builder, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
}

static void assert_order(fk_clip_plan plan, fk_nesting nesting, const char *order) {
    fk_builder *builder = sheet(NULL);
    plan.name = "a";
    fk_builder_clip_with(builder, &plan, (fk_clip_extras){.nesting = nesting});
    fk_book *book = must_finish(builder);
    assert_string_equal(clip_text(book, "a"), order);
    fk_book_free(book);
}

#define ASSERT_ORDER(order, ...) assert_order((fk_clip_plan){__VA_ARGS__}, (fk_nesting){0}, order)

TEST(rows_of_different_lengths_need_no_file) {
    fk_builder *builder = sheet(NULL);
    fk_builder_tick(builder, FK_SECOND / 50);
    fk_builder_clip(builder,
                    &(fk_clip_plan){.name = "jump", .first = 8, .count = 2, .then = "walk"});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "walk", .count = 5, .hold = 80 * MS});
    fk_book *book = must_finish(builder);
    assert_string_equal(clip_text(book, "jump"), "8 9");
    assert_int_equal(fk_clip_get(book, 0)->next, 1);
    assert_int_equal(fk_clip_get(book, 1)->length, 400 * MS);
    assert_int_equal(fk_book_tick(book), 20 * MS);
    assert_int_equal(fk_drawing_find(book, "9"), 9);
    assert_memory_equal(&fk_drawing_get(book, 9)->area, (&(fk_area){8, 8, 8, 8}), sizeof(fk_area));
    assert_null(fk_step_get(book, 0, 2));

    fk_error error;
    uint8_t pixels[8 * 8 * 4];
    assert_false(fk_drawing_read(book, 0, pixels, &error));
    assert_contains(error.message, "without its pixels");
    fk_book_free(book);
}

TEST(direction_passes_and_introduction_unroll_into_steps) {
    ASSERT_ORDER("|2 1 0", .count = 3, .reverse = true);
    ASSERT_ORDER("|0 1 2 1", .count = 3, .pingpong = true);
    ASSERT_ORDER("|0 1", .count = 2, .pingpong = true);
    ASSERT_ORDER("|0", .count = 1, .pingpong = true);
    ASSERT_ORDER("0 1 2 1 0", .count = 3, .pingpong = true, .once = true);
    ASSERT_ORDER("0 1 2 1 0 1 2", .count = 3, .pingpong = true, .passes = 3);
    ASSERT_ORDER("0 0 0", .count = 1, .pingpong = true, .passes = 3);
    ASSERT_ORDER("0 1 2 1 2", .count = 3, .intro = 1, .passes = 2);
    ASSERT_ORDER("4 3 |2 1 0 1", .count = 5, .intro = 2, .reverse = true, .pingpong = true);
    ASSERT_ORDER("|5 5 2 5", .count = 3, .drawings = (int[]){5, 5, 2}, .pingpong = true);
}

TEST(an_inner_tag_plays_all_its_passes_in_the_direction_of_the_outer) {
    const fk_span bouncing[] = {{.last = 4}, {1, 3, .pingpong = true}};
    const fk_span overlapping[] = {{.last = 3}, {.last = 3, .passes = 9}, {2, 5, .passes = 2}};
    const fk_span deep[] = {{.last = 3}, {1, 3, .reverse = true}, {1, 2, .passes = 2}};
    assert_order((fk_clip_plan){.count = 5}, (fk_nesting){bouncing, 2, 0}, "|0 1 2 3 2 1 4");
    assert_order((fk_clip_plan){.count = 5, .reverse = true}, (fk_nesting){bouncing, 2, 0},
                 "|4 3 2 1 2 3 0");
    assert_order((fk_clip_plan){.count = 4}, (fk_nesting){overlapping, 3, 0}, "|0 1 2 3");
    assert_order((fk_clip_plan){.count = 4}, (fk_nesting){deep, 3, 0}, "|0 3 2 1 2 1");
}

static void assert_clip_refused(fk_clip_plan plan, const char *cause) {
    fk_builder *builder = sheet(NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "first", .count = 1});
    fk_builder_clip(builder, &plan);
    fk_builder_clip(builder, &(fk_clip_plan){0}); /* only the first failure is reported */
    assert_refused(builder, FK_ERROR_INVALID, cause);
}

#define ASSERT_CLIP_REFUSED(cause, ...) assert_clip_refused((fk_clip_plan){__VA_ARGS__}, cause)

TEST(a_clip_that_makes_no_sense_is_refused_with_the_cause) {
    ASSERT_CLIP_REFUSED("two clips named 'first'", .name = "first", .count = 1);
    ASSERT_CLIP_REFUSED("no frames", .name = "a");
    ASSERT_CLIP_REFUSED("drawing 16", .name = "a", .first = 15, .count = 2);
    ASSERT_CLIP_REFUSED("longer than 0", .name = "a", .count = 1, .hold = -1);
    ASSERT_CLIP_REFUSED("cannot loop from position 2", .name = "a", .count = 2, .intro = 2);
    ASSERT_CLIP_REFUSED("event", .name = "a", .count = 1,
                        .steps = &(fk_step){.events = &(int){0}, .event_count = 1});
    ASSERT_CLIP_REFUSED("box", .name = "a", .count = 1,
                        .steps = &(fk_step){.boxes = &(fk_box){.name = "b", .rect = {NAN, 0, 1, 1}},
                                            .box_count = 1});
    fk_builder *builder = sheet(NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1, .then = "nowhere"});
    assert_refused(builder, FK_ERROR_INVALID, "'nowhere'");
    assert_refused(NULL, FK_ERROR_MEMORY, "memory");
}

TEST(a_drawing_must_lie_on_its_page_and_within_its_own_size) {
    const struct {
        fk_drawing drawing;
        const char *cause;
    } faults[] = {
        {{.page = 1}, "no such page"},
        {{.area = {60, 0, 8, 8}}, "outside its page of 64x16"},
        {{.area = {INT32_MAX, 0, 8, 8}}, "outside its page"},
        {{.area = {0, 0, 8, 4}, .width = 8, .height = 4, .turn = FK_TURN_CLOCKWISE}, "cannot hold"},
        {{.area = {0, 0, 8, 8}, .has_pivot = true, .pivot = {INFINITY, 0}}, "pivot"},
    };
    for (int i = 0; i < FK_COUNT(faults); i++) {
        fk_builder *builder = sheet(NULL);
        assert_int_equal(fk_builder_drawing(builder, &faults[i].drawing), FK_NONE);
        assert_refused(builder, FK_ERROR_INVALID, faults[i].cause);
    }
}

TEST(limits_are_named_and_allow_exactly_their_number) {
    assert_refused(sheet(&(fk_limits){.drawings = 15}), FK_ERROR_LIMIT, "15 drawings");
    assert_refused(sheet(&(fk_limits){.image_side = 63}), FK_ERROR_LIMIT,
                   "63 pixels in width or height");
    fk_builder *builder = sheet(&(fk_limits){.drawings = 16, .steps = 4});
    assert_int_equal(
        fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 3, .pingpong = true}), 0);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "b", .count = 1});
    assert_refused(builder, FK_ERROR_LIMIT, "4 steps");
    builder = sheet(NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 2, .passes = INT32_MAX});
    assert_refused(builder, FK_ERROR_LIMIT, "1048576 steps");
}

TEST(names_are_kept_as_utf8_and_messages_hold_no_control_characters) {
    fk_builder *builder = sheet(NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "\xC3\xA9p\xE9\x1B", .count = 1});
    assert_int_equal(fk_builder_event(builder, "x\xFF"), fk_builder_event(builder, "x\xFF"));
    fk_book *book = must_finish(builder);
    assert_string_equal(fk_clip_get(book, 0)->name, "\xC3\xA9p?\x1B");
    fk_book_free(book);
    ASSERT_CLIP_REFUSED("'?[2J?\?'", .name = "\x1B[2J\xC2\x9B");
}

TEST(seconds_round_to_the_nearest_flick) {
    assert_int_equal(fk_seconds(1.0 / 60), FK_SECOND / 60);
    assert_int_equal(fk_seconds(1.0 / 144) * 144, FK_SECOND);
    assert_int_equal(fk_seconds(-0.001), -MS);
    assert_int_equal(fk_seconds(NAN), 0);
    assert_true(fk_seconds(INFINITY) > 0 && fk_seconds(-1e300) < 0);
}

TEST(rectangles_hold_their_left_and_top_edges_only) {
    fk_rect rect = {1, 2, 4, 6};
    assert_true(fk_rect_contains(rect, (fk_vec2){1, 2}));
    assert_false(fk_rect_contains(rect, (fk_vec2){5, 4}) ||
                 fk_rect_contains(rect, (fk_vec2){3, 8}));
    assert_true(fk_rect_intersects(rect, (fk_rect){4.5F, 7.5F, 9, 9}));
    assert_false(fk_rect_intersects(rect, (fk_rect){5, 2, 4, 6}));
    assert_false(fk_rect_intersects(rect, (fk_rect){2, 3, 0, 1}));
    assert_true(fk_rect_centre(rect).x == 3 && fk_rect_centre(rect).y == 5);
}

TEST(a_part_has_its_own_numbers_and_the_pages_of_the_whole) {
    fk_builder *builder = sheet(NULL);
    fk_builder_drawing(builder, &(fk_drawing){.name = "bat/wing", .area = {8, 0, 4, 4}});
    fk_builder *filling = fk_builder_begin_part(builder, "bat", 15, 2);
    fk_builder_clip(filling, &(fk_clip_plan){.name = "flap", .count = 2});
    assert_true(fk_builder_end_part(builder, filling));
    fk_book *book = must_finish(builder);

    const fk_book *bat = fk_book_part(book, "bat");
    assert_non_null(bat);
    fk_book_free((fk_book *)bat);
    assert_ptr_equal(fk_book_whole(bat), book);
    assert_ptr_equal(fk_book_whole(book), book);
    assert_ptr_equal(fk_page_get(bat, 0), fk_page_get(book, 0));
    assert_int_equal(fk_drawing_find(bat, "wing"), 1);
    assert_string_equal(clip_text(bat, "flap"), "|0 1");
    assert_string_equal(fk_part_name(book, 0), "bat");
    assert_int_equal(fk_sprite_layer(fk_drawing_sprite(book, 16), bat).drawing, 1);
    assert_null(fk_part_name(book, 1));
    assert_null(fk_book_part(book, "bat/"));
    assert_null(fk_book_part(book, NULL));
    fk_book_free(book);
}

TEST(a_faulty_part_fails_the_whole) {
    fk_builder *builder = sheet(NULL);
    assert_false(fk_builder_end_part(builder, fk_builder_begin_part(builder, "a", 15, 2)));
    assert_refused(builder, FK_ERROR_INVALID, "drawings that the book has");

    builder = sheet(NULL);
    fk_builder *part = fk_builder_begin_part(builder, "a", 0, 2);
    fk_builder_clip(part, &(fk_clip_plan){.name = "long", .count = 3});
    assert_false(fk_builder_end_part(builder, part));
    assert_refused(builder, FK_ERROR_INVALID, "shows drawing 2");

    builder = sheet(NULL);
    for (int i = 0; i < 9; i++)
        fk_builder_end_part(builder, fk_builder_begin_part(builder, "a", 0, 16));
    assert_refused(builder, FK_ERROR_LIMIT, "parts within parts");
}

/* Going through every test for every clip would take minutes for a file of a few megabytes. */
TEST(a_rule_with_very_many_tests_is_left_to_the_general_path) {
    static const fk_test tests[1000] = {{0, FK_IS_SET, 0}};
    fk_builder *builder = sheet(NULL);
    fk_builder_clip(builder, &(fk_clip_plan){.name = "idle", .count = 2});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "walk", .count = 2});
    int moving = fk_builder_input(builder, "moving", FK_INPUT_FLAG);
    fk_builder_rule(builder, &(fk_rule){.to = 1, .tests = tests, .test_count = FK_COUNT(tests)});
    fk_book *book = must_finish(builder);
    fk_actor actor = fk_actor_start(book, 0);
    assert_false(fk_guard_passes(&book->clips.items[0].guard, &actor.inputs));
    fk_actor_advance(&actor, book, 150 * MS);
    assert_int_equal(actor.player.clip, 0);
    fk_actor_set(&actor, book, moving, 1);
    fk_actor_advance(&actor, book, MS);
    assert_int_equal(actor.player.clip, 1);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_with_very_many_tests_is_left_to_the_general_path),
        cmocka_unit_test(a_part_has_its_own_numbers_and_the_pages_of_the_whole),
        cmocka_unit_test(a_faulty_part_fails_the_whole),
        cmocka_unit_test(rows_of_different_lengths_need_no_file),
        cmocka_unit_test(direction_passes_and_introduction_unroll_into_steps),
        cmocka_unit_test(an_inner_tag_plays_all_its_passes_in_the_direction_of_the_outer),
        cmocka_unit_test(a_clip_that_makes_no_sense_is_refused_with_the_cause),
        cmocka_unit_test(a_drawing_must_lie_on_its_page_and_within_its_own_size),
        cmocka_unit_test(limits_are_named_and_allow_exactly_their_number),
        cmocka_unit_test(names_are_kept_as_utf8_and_messages_hold_no_control_characters),
        cmocka_unit_test(seconds_round_to_the_nearest_flick),
        cmocka_unit_test(rectangles_hold_their_left_and_top_edges_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
