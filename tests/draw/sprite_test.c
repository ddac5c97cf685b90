/* Placement: the picture, its boxes and its points go through one transform. */
#include "support/books.h"

#include <math.h>

enum { SIDE = 96 };

static const fk_area trimmed = {4, 3, 10, 6}, marked = {6, 4, 3, 2};

/* A 20x12 picture, grey where `trimmed` is and red where `marked` is, stored as a packer would. */
static void store(uint8_t *page, fk_turn turn, fk_flip mirror) {
    for (int y = 0; y < trimmed.height; y++) {
        for (int x = 0; x < trimmed.width; x++) {
            int u = mirror & FK_FLIP_X ? trimmed.width - 1 - x : x;
            int v = mirror & FK_FLIP_Y ? trimmed.height - 1 - y : y;
            int across = turn == FK_TURN_CLOCKWISE ? trimmed.height - 1 - v : turn ? v : u;
            int down = turn == FK_TURN_ANTICLOCKWISE ? trimmed.width - 1 - u : turn ? u : v;
            int left = x + trimmed.x - marked.x, top = y + trimmed.y - marked.y;
            bool red = left >= 0 && left < marked.width && top >= 0 && top < marked.height;
            fk_colour colour = red ? (fk_colour){255, 0, 0, 255} : (fk_colour){64, 64, 64, 255};
            memcpy(page + ((down + 2) * 16 + across + 1) * 4, &colour, sizeof colour);
        }
    }
}

static fk_book *marked_book(fk_turn turn, fk_flip mirror, fk_flip flip, bool has_pivot) {
    uint8_t pixels[16 * 16 * 4] = {0};
    store(pixels, turn, mirror);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = 16, .height = 16, .pixels = pixels});
    fk_area area = {1, 2, turn ? trimmed.height : trimmed.width,
                    turn ? trimmed.width : trimmed.height};
    fk_builder_drawing(builder, &(fk_drawing){.area = area,
                                              .width = 20,
                                              .height = 12,
                                              .trim_x = trimmed.x,
                                              .trim_y = trimmed.y,
                                              .mirror = mirror,
                                              .turn = turn,
                                              .has_pivot = has_pivot,
                                              .pivot = {16, 11}});
    fk_box boxes[] = {{.name = "red", .rect = {6, 4, 3, 2}},
                      {.name = "other", .rect = {0, 0, 1, 1}},
                      {.name = "red", .rect = {18, 0, 2, 2}}};
    fk_step step = {.boxes = boxes,
                    .box_count = 3,
                    .points = &(fk_point){.name = "eye", .at = {7.5F, 5}},
                    .point_count = 1};
    fk_builder_clip(builder,
                    &(fk_clip_plan){.name = "a", .count = 1, .steps = &step, .flip = flip});
    return must_finish(builder);
}

static fk_sprite sprite_of(const fk_book *book) {
    return fk_clip_sprite(book, 0, 0);
}

static void assert_box_is_on_the_red(fk_sprite sprite, fk_place place) {
    static uint8_t pixels[SIDE * SIDE * 4];
    fk_canvas canvas = {.pixels = pixels, .width = SIDE, .height = SIDE};
    fk_canvas_clear(&canvas, (fk_colour){0});
    assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
    fk_rect box;
    fk_vec2 eye;
    assert_true(fk_sprite_box(sprite, place, "red", 0, &box));
    assert_true(fk_sprite_point(sprite, place, "eye", &eye));
    assert_true(eye.x == fk_rect_centre(box).x && eye.y == fk_rect_centre(box).y);
    int red = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool is_red = pixels[(y * SIDE + x) * 4] == 255;
            assert_int_equal(is_red,
                             fk_rect_contains(box, (fk_vec2){(float)x + 0.5F, (float)y + 0.5F}));
            red += is_red;
        }
    }
    assert_int_equal(red, marked.width * marked.height * (int)place.scale_x);
}

TEST(boxes_stay_on_the_pixels_they_mark_under_every_flip_trim_and_turn) {
    for (int stored = 0; stored < 3 * 4 * 4 * 2; stored++) {
        fk_book *book = marked_book(stored % 3, stored / 3 % 4, stored / 12 % 4, stored / 48);
        for (int placed = 0; placed < 4 * 4; placed++) {
            fk_place place = fk_at(48, 48);
            place.flip = placed % 4;
            place.rotation = (float)(90 * (placed >> 2));
            place.scale_x = (float)(1 + (placed + stored) % 2);
            assert_box_is_on_the_red(sprite_of(book), place);
        }
        fk_book_free(book);
    }
}

TEST(a_drawing_reads_back_whole_and_upright_however_it_is_stored) {
    uint8_t plain[20 * 12 * 4], other[sizeof plain];
    for (int stored = 0; stored < 12; stored++) {
        fk_book *book = marked_book(stored % 3, stored / 3, FK_FLIP_NONE, true);
        assert_true(fk_drawing_read(book, 0, stored ? other : plain, NULL));
        assert_memory_equal(plain, stored ? other : plain, sizeof plain);
        fk_book_free(book);
    }
    assert_int_equal(plain[(marked.y * 20 + marked.x) * 4], 255);
    assert_int_equal(plain[3], 0);
}

static void assert_covers(fk_sprite sprite, fk_place place, float from, float to) {
    fk_quad quad;
    assert_true(fk_sprite_quad(sprite, place, &quad));
    assert_true(quad.corners[0].x == from && quad.corners[1].x == to);
}

TEST(a_flip_is_about_the_pivot_after_the_trim_or_in_place_with_no_pivot) {
    fk_book *pivoted = marked_book(0, 0, 0, true), *loose = marked_book(0, 0, 0, false);
    fk_place place = fk_at(0, 0), flipped = place;
    flipped.flip = FK_FLIP_X;
    assert_covers(sprite_of(pivoted), place, -12, -2);
    assert_covers(sprite_of(pivoted), flipped, 12, 2);
    assert_covers(sprite_of(loose), flipped, 16, 6);
    fk_rect bounds = fk_sprite_bounds(sprite_of(loose), flipped);
    assert_true(bounds.x == 0 && bounds.y == 0 && bounds.width == 20 && bounds.height == 12);

    /* A paper doll's layer with no pivot of its own follows the body's. */
    assert_covers(fk_sprite_layer(sprite_of(pivoted), loose), flipped, 12, 2);
    assert_null(fk_sprite_layer((fk_sprite){0}, loose).book);
    fk_quad quad;
    place.scale_y = 0;
    assert_false(fk_sprite_quad(sprite_of(pivoted), place, &quad));
    assert_false(fk_sprite_quad(fk_drawing_sprite(loose, 1), flipped, &quad));
    fk_book_free(pivoted);
    fk_book_free(loose);
}

TEST(rotation_is_clockwise_and_as_exact_as_a_float) {
    fk_place place = fk_at(0, 0);
    for (int degrees = -720; degrees <= 720; degrees += 7) {
        place.rotation = (float)degrees;
        fk_vec2 turned = fk_place_vector(place, (fk_vec2){1, 0});
        assert_true(fabs(turned.x - cos(degrees * M_PI / 180)) < 1e-7);
        assert_true(fabs(turned.y - sin(degrees * M_PI / 180)) < 1e-7);
    }
}

TEST(any_box_of_a_name_can_meet_and_a_rotated_one_is_not_its_bounds) {
    fk_book *book = marked_book(0, 0, 0, false);
    fk_sprite sprite = sprite_of(book);
    fk_place origin = fk_at(0, 0), turned = origin;
    fk_rect box;
    assert_true(fk_boxes_meet(sprite, origin, "red", sprite, fk_at(8.5F, 5), "other"));
    assert_false(fk_boxes_meet(sprite, origin, "red", sprite, fk_at(9, 5), "other"));
    assert_true(fk_boxes_meet(sprite, origin, "red", sprite, fk_at(19, 1), "other"));
    assert_false(fk_boxes_meet(sprite, origin, "none", sprite, origin, "red"));
    assert_false(fk_sprite_box(sprite, origin, "red", 2, &box));

    turned.rotation = 45;
    turned.scale_x = turned.scale_y = 10; /* a diamond, with its top at the origin */
    assert_true(fk_boxes_meet(sprite, turned, "other", sprite, fk_at(0, 5), "other"));
    assert_false(fk_boxes_meet(sprite, turned, "other", sprite, fk_at(5, 1), "other"));
    fk_book_free(book);
}

static bool drawn_pixels_overlap(fk_sprite a, fk_place a_place, fk_sprite b, fk_place b_place) {
    static uint8_t pixels[2][SIDE * 2 * SIDE * 2 * 4];
    memset(pixels, 0, sizeof pixels);
    fk_canvas_draw(&(fk_canvas){.pixels = pixels[0], .width = SIDE * 2, .height = SIDE * 2}, a,
                   a_place, NULL);
    fk_canvas_draw(&(fk_canvas){.pixels = pixels[1], .width = SIDE * 2, .height = SIDE * 2}, b,
                   b_place, NULL);
    for (size_t i = 3; i < sizeof pixels[0]; i += 4)
        if (pixels[0][i] && pixels[1][i])
            return true;
    return false;
}

static fk_place random_place(uint64_t *seed) {
    fk_place place = fk_at((float)random_between(seed, 86, 106), 0);
    place.y = (float)random_between(seed, 86, 106);
    place.flip = random_between(seed, 0, 3);
    place.rotation = (float)(90 * random_between(seed, 0, 3));
    place.scale_x = place.scale_y = (float)random_between(seed, 1, 2);
    return place;
}

TEST(pixels_touch_exactly_when_they_are_drawn_on_each_other) {
    fk_book *book = must_flick("");
    uint64_t seed = 5;
    int touches = 0;
    for (int round = 0; round < 600; round++) {
        fk_sprite a = fk_drawing_sprite(book, round % 24),
                  b = fk_drawing_sprite(book, 32 + round % 5);
        fk_place a_place = random_place(&seed), b_place = random_place(&seed);
        bool touch = fk_pixels_touch(a, a_place, b, b_place, NULL);
        assert_int_equal(touch, drawn_pixels_overlap(a, a_place, b, b_place));
        touches += touch;
    }
    assert_in_range(touches, 100, 500);
    fk_book_free(book);

    fk_error error;
    book = random_book(&seed);
    assert_false(
        fk_pixels_touch(sprite_of(book), fk_at(0, 0), sprite_of(book), fk_at(0, 0), &error));
    assert_contains(error.message, "without its pixels");
    fk_book_free(book);
}

TEST(an_event_finds_the_points_of_a_step_that_the_player_has_left) {
    fk_book *book = must_flick("clip shoot row 4 hold 10ms flip x\n"
                               "step 2 event fire point muzzle 28 18\n");
    fk_player player = fk_player_start(book, fk_clip_find(book, "shoot"));
    fk_events events = fk_player_advance(&player, book, 35 * FK_MILLISECOND);
    fk_vec2 muzzle = {0};
    assert_false(fk_sprite_point(fk_player_sprite(&player, book), fk_at(0, 0), "muzzle", &muzzle));
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind == FK_EVENT_NAMED)
            fk_sprite_point(fk_clip_sprite(book, event.clip, event.step), fk_at(0, 0), "muzzle",
                            &muzzle);
    assert_true(muzzle.x == 16 - 28 && muzzle.y == 18 - 31);

    assert_int_equal(fk_clip_sprite(book, player.clip, 0).drawing, 32);
    assert_null(fk_clip_sprite(book, player.clip, 5).book);
    assert_null(fk_clip_sprite(book, FK_NONE, 0).book);
    fk_book_free(book);
}

static void check_that_nothing_is_there(fk_sprite sprite, fk_place place) {
    static const uint8_t clear[SIDE * SIDE * 4];
    uint8_t pixels[sizeof clear] = {0};
    fk_canvas canvas = {.pixels = pixels, .width = SIDE, .height = SIDE};
    fk_painter *painter = fk_painter_create(sprite.book, NULL, NULL);
    assert_true(fk_canvas_draw(&canvas, sprite, place, NULL));
    assert_true(fk_painter_draw(painter, &canvas, sprite, place, NULL));
    assert_memory_equal(pixels, clear, sizeof clear);
    fk_painter_free(painter);

    fk_batch *batch = fk_batch_create(NULL, NULL);
    fk_mesh mesh;
    fk_quad quad;
    fk_batch_add(batch, sprite, place); /* the first takes the slow path, which allocates */
    fk_batch_add(batch, sprite, place);
    assert_true(fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL));
    assert_int_equal(mesh.quad_count, 0);
    assert_false(fk_sprite_quad(sprite, place, &quad));
    fk_batch_free(batch);

    fk_place there = fk_at(40, 40);
    assert_false(fk_boxes_meet(sprite, place, "red", sprite, there, "red"));
    assert_false(fk_boxes_meet(sprite, there, "red", sprite, place, "red"));
    assert_false(fk_pixels_touch(sprite, place, sprite, there, NULL));
    assert_false(fk_pixels_touch(sprite, there, sprite, place, NULL));
}

TEST(a_place_that_is_not_finite_shows_nothing_and_meets_nothing) {
    fk_book *book = marked_book(FK_TURN_NONE, FK_FLIP_NONE, FK_FLIP_NONE, true);
    const float wild[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3 * 5; i++) {
        fk_place place = fk_at(40, 40);
        float *fields[] = {&place.rotation, &place.x, &place.y, &place.scale_x, &place.scale_y};
        *fields[i / 3] = wild[i % 3];
        check_that_nothing_is_there(fk_clip_sprite(book, 0, 0), place);
    }
    fk_book_free(book);
}

TEST(the_exported_fk_at_gives_a_plain_place) {
    fk_place place = fk_at_call(3, 4);
    assert_true(place.x == 3 && place.y == 4 && place.scale_x == 1 && place.scale_y == 1);
    assert_true(place.rotation == 0 && !place.flip && place.blend == FK_BLEND_OVER);
    assert_memory_equal(&place.tint, "\xFF\xFF\xFF\xFF", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_that_is_not_finite_shows_nothing_and_meets_nothing),
        cmocka_unit_test(the_exported_fk_at_gives_a_plain_place),
        cmocka_unit_test(boxes_stay_on_the_pixels_they_mark_under_every_flip_trim_and_turn),
        cmocka_unit_test(a_drawing_reads_back_whole_and_upright_however_it_is_stored),
        cmocka_unit_test(a_flip_is_about_the_pivot_after_the_trim_or_in_place_with_no_pivot),
        cmocka_unit_test(rotation_is_clockwise_and_as_exact_as_a_float),
        cmocka_unit_test(any_box_of_a_name_can_meet_and_a_rotated_one_is_not_its_bounds),
        cmocka_unit_test(an_event_finds_the_points_of_a_step_that_the_player_has_left),
        cmocka_unit_test(pixels_touch_exactly_when_they_are_drawn_on_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
