#include "support/books.h"

#include <math.h>

enum { RIGHT = 0, DOWN = 90, LEFT = 180, UP = 270 };

/* Sixty-four drawings of 8x8, and then drawing 64 of 16x12 and drawing 65, which has no pivot. */
static fk_builder *sheet(void) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = 64, .height = 64});
    fk_builder_grid(builder, page, (fk_grid){.cell_width = 8, .cell_height = 8}, &(fk_vec2){3, 8});
    fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, 16, 12}});
    fk_builder_drawing(builder, &(fk_drawing){.area = {0, 0, 4, 2}});
    return builder;
}

/* Drawings 0 1 face down, 8 9 face up and 16 17 face right. */
static int add_walk(fk_builder *builder) {
    return fk_builder_clip(builder, &(fk_clip_plan){.name = "walk",
                                                    .count = 2,
                                                    .facings = (float[]){DOWN, UP, RIGHT},
                                                    .facing_count = 3,
                                                    .drawings = (int[]){0, 1, 8, 9, 16, 17}});
}

static void assert_refused(fk_builder *builder, const char *cause) {
    fk_error error;
    assert_null(fk_builder_finish(builder, &error));
    assert_contains(error.message, cause);
}

static fk_sprite turned(const fk_book *book, int step, float x, float y) {
    return fk_sprite_facing(fk_clip_sprite(book, 0, step), (fk_vec2){x, y});
}

TEST(a_direction_picks_the_nearest_facing_and_mirrors_a_missing_one) {
    fk_builder *builder = sheet();
    add_walk(builder);
    fk_book *book = must_finish(builder);
    const fk_clip *walk = fk_clip_get(book, 0);
    assert_int_equal(walk->facing_count, 4);
    assert_string_equal(walk->facings[3].name, "left");
    assert_int_equal(walk->facings[3].mirror_of, 2);

    assert_int_equal(turned(book, 1, 0, 0).drawing, 1);
    assert_int_equal(turned(book, 1, NAN, -1).drawing, 1);
    assert_int_equal(turned(book, 1, 1e-30F, -2e-30F).drawing, 9);
    assert_int_equal(turned(book, 0, 3e38F, 3e38F).drawing, 16);
    fk_sprite left = turned(book, 1, -1, -1);
    assert_int_equal(left.drawing, 17);
    assert_int_equal(left.flip, FK_FLIP_X);
    fk_sprite again = fk_sprite_facing(left, (fk_vec2){0, -1});
    assert_int_equal(again.drawing, 9);
    assert_int_equal(again.flip, FK_FLIP_NONE);
    assert_int_equal(fk_sprite_facing(fk_drawing_sprite(book, 1), (fk_vec2){1, 0}).drawing, 1);
    fk_book_free(book);
}

TEST(a_tie_between_equally_horizontal_facings_goes_to_the_earlier) {
    fk_builder *builder = sheet();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a",
                                             .count = 1,
                                             .facings = (float[]){-22.5F, 22.5F, 100.25F, 120},
                                             .facing_count = 4});
    fk_book *book = must_finish(builder);
    assert_int_equal(turned(book, 0, 1, 0).drawing, 0);
    const fk_facing *facings = fk_clip_get(book, 0)->facings;
    assert_string_equal(facings[0].name, "337.5");
    assert_string_equal(facings[2].name, "100.25");
    assert_string_equal(facings[3].name, "120");
    fk_book_free(book);
}

TEST(facings_share_timing_and_keep_their_own_boxes_and_pivots) {
    fk_builder *builder = sheet();
    int foot = fk_builder_event(builder, "foot");
    fk_value damage = {.name = "damage", .number = 12};
    fk_box box = {"hit", {6, 1, 2, 2}, {&damage, 1}};
    fk_step steps[] = {{.hold = 5 * MS, .events = &foot, .event_count = 1, .move_x = 3},
                       {.drawing = 1,
                        .hold = MS,
                        .boxes = &box,
                        .box_count = 1,
                        .has_pivot = true,
                        .pivot = {1, 0}}};
    fk_builder_clip(
        builder,
        &(fk_clip_plan){.name = "a", 1, steps, .facings = (float[]){UP, RIGHT}, .facing_count = 2});
    fk_book *book = must_finish(builder);
    fk_sprite left = turned(book, 0, -1, 0);
    assert_true(left.step->hold == 5 * MS && left.step->event_count == 1 && left.step->move_x == 3);
    fk_rect found;
    assert_false(fk_sprite_box(turned(book, 0, 0, -1), fk_at(0, 0), "hit", 0, &found));
    assert_true(fk_sprite_box(left, fk_at(100, 0), "hit", 0, &found));
    assert_memory_equal(&found, (&(fk_rect){93, 1, 2, 2}), sizeof found);
    assert_true(fk_value_number(left.step->boxes[0].values, "damage", 0) == 12);
    assert_string_equal(fk_value_text(left.step->boxes[0].values, "damage", "none"), "none");

    fk_vec2 move = fk_facing_move((fk_vec2){3, -1}, (fk_vec2){0, 1});
    assert_true(move.x == 0 && move.y == 2);
    fk_book_free(book);
}

TEST(faulty_facings_and_values_are_refused) {
    const struct {
        fk_clip_plan plan;
        const char *cause;
    } faults[] = {
        {{.facings = (float[]){-90, UP}, .facing_count = 2}, "a facing twice"},
        {{.facings = (float[]){NAN}, .facing_count = 1}, "out of range"},
        {{.facing_count = 65}, "the limit is 64"},
        {{.facings = (float[]){UP, DOWN}, .facing_count = 2, .first = 65}, "shows drawing 66"},
        {{.values = {&(fk_value){.name = "a", .text = ""}, 1}}, "a value needs"},
        {{.values = {&(fk_value){.name = "a", .number = INFINITY}, 1}}, "a value needs"},
        {{.values.count = -1}, "negative"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        fk_builder *builder = sheet();
        fk_clip_plan plan = faults[i].plan;
        plan.name = "a";
        plan.count = 1;
        fk_builder_clip(builder, &plan);
        assert_refused(builder, faults[i].cause);
    }
}

/* The drawings from back to front, as "40 0 32". */
static const char *layers_text(fk_sprite sprite, fk_outfit outfit) {
    static char text[128];
    int length = 0;
    fk_place place;
    text[0] = 0;
    for (fk_layers layers = fk_sprite_dress(sprite, fk_at(0, 0), outfit);
         fk_layers_next(&layers, &sprite, &place);)
        length +=
            snprintf(text + length, sizeof text - length, length ? " %d" : "%d", sprite.drawing);
    return text;
}

static fk_book *dressed_book(void) {
    fk_builder *builder = sheet();
    int walk = add_walk(builder), hair = fk_builder_slot(builder, "hair");
    int weapon = fk_builder_slot(builder, "weapon"), base = fk_builder_slot(builder, "base");
    fk_builder_clip(builder, &(fk_clip_plan){.name = "bow", 1, &(fk_step){.behind = 1U << hair}});
    fk_layer_plan layers[] = {{hair, "red", .first = 20, .count = 18},
                              {weapon, "dagger", .first = 40, .count = 18,
                               .behind_angles = (float[]){UP, RIGHT}, .behind_angle_count = 2},
                              {weapon, "sword", .count = 2, .clip = walk,
                               .drawings = (int[]){60, FK_NONE, 61, 62, 63, 64}},
                              {base, "orc", .first = 2, .count = 2},
                              {weapon, "sword", .first = 5, .count = 1, .over = 1, .behind = true}};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        fk_builder_layer(builder, &layers[i]);
    return must_finish(builder);
}

TEST(an_outfit_comes_from_back_to_front) {
    fk_book *book = dressed_book();
    fk_outfit outfit = {0};
    assert_string_equal(layers_text(turned(book, 0, 0, 1), outfit), "0");
    assert_string_equal(layers_text((fk_sprite){0}, outfit), "");
    assert_true(fk_outfit_wear(&outfit, book, "weapon", "dagger"));
    assert_true(fk_outfit_wear(&outfit, book, "hair", "red"));
    assert_false(fk_outfit_wear(&outfit, book, "hair", "blue"));
    assert_false(fk_outfit_wear(&outfit, book, "hat", NULL));
    assert_string_equal(layers_text(turned(book, 1, 0, 1), outfit), "1 21 41");
    assert_string_equal(layers_text(turned(book, 1, 0, -1), outfit), "49 9 29");
    assert_string_equal(layers_text(turned(book, 1, -1, 0), outfit), "57 17 37");
    assert_string_equal(layers_text(fk_clip_sprite(book, 1, 0), outfit), "20 0 40");
    assert_string_equal(layers_text(fk_drawing_sprite(book, 18), outfit), "18");

    assert_true(fk_outfit_wear(&outfit, book, "hair", NULL));
    assert_true(fk_outfit_wear(&outfit, book, "weapon", "sword"));
    assert_true(fk_outfit_wear(&outfit, book, "base", "orc"));
    assert_string_equal(layers_text(turned(book, 1, 0, 1), outfit), "5 3");
    assert_string_equal(layers_text(turned(book, 0, -1, 0), outfit), "16 63");
    assert_string_equal(layers_text(fk_clip_sprite(book, 1, 0), outfit), "2");
    memset(&outfit, 0xFF, sizeof outfit);
    assert_string_equal(layers_text(turned(book, 0, 0, 1), outfit), "0");
    fk_book_free(book);
}

/* The bounds of the picture that is drawn last. */
static fk_rect front_bounds(fk_sprite sprite, fk_place place, fk_outfit outfit) {
    fk_layers layers = fk_sprite_dress(sprite, place, outfit);
    while (fk_layers_next(&layers, &sprite, &place))
        continue;
    return fk_sprite_bounds(sprite, place);
}

TEST(a_larger_cell_is_centred_under_any_flip_and_turn) {
    fk_book *book = dressed_book();
    fk_outfit outfit = {0};
    fk_outfit_wear(&outfit, book, "weapon", "sword");
    for (int i = 0; i < 32; i++) {
        fk_place place = fk_at(10, 20);
        place.flip = i % 4;
        place.rotation = (float)(90 * (i >> 2 & 3));
        place.scale_x = 2;
        fk_sprite sprite = turned(book, 1, i < 16 ? 1 : -1, 0);
        fk_vec2 body = fk_rect_centre(fk_sprite_bounds(sprite, place));
        fk_rect sword = front_bounds(sprite, place, outfit);
        assert_true(sword.width * sword.height == 2 * 16 * 12);
        assert_true(fk_rect_centre(sword).x == body.x && fk_rect_centre(sword).y == body.y);
    }
    fk_book_free(book);
}

TEST(a_pinned_layer_follows_its_point_and_angle) {
    fk_builder *builder = sheet();
    fk_value angle = {.name = "angle", .number = 90};
    fk_step steps[] = {{.points = &(fk_point){"hand", {7, 4}, {&angle, 1}}, .point_count = 1}, {0}};
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", 2, steps});
    fk_builder_layer(
        builder, &(fk_layer_plan){fk_builder_slot(builder, "gun"), "pistol", 65, .point = "hand"});
    fk_book *book = must_finish(builder);
    fk_outfit outfit = {{1}};
    fk_sprite sprite = fk_clip_sprite(book, 0, 0);
    fk_place place = fk_at(0, 0);
    fk_rect gun = front_bounds(sprite, place, outfit);
    assert_memory_equal(&gun, (&(fk_rect){2, -4, 2, 4}), sizeof gun);
    place.flip = FK_FLIP_X;
    gun = front_bounds(sprite, place, outfit);
    assert_memory_equal(&gun, (&(fk_rect){-4, -4, 2, 4}), sizeof gun);
    place.flip = FK_FLIP_NONE;
    place.scale_y = -1;
    gun = front_bounds(sprite, place, outfit);
    assert_true(gun.x == 2 && gun.y == 0 && gun.height == 4);

    fk_vec2 aim;
    place.scale_y = -3;
    assert_true(fk_sprite_aim(sprite, place, "hand", &aim));
    assert_true(aim.x == 0 && aim.y == -1);
    assert_false(fk_sprite_aim(sprite, place, "foot", &aim));
    assert_string_equal(layers_text(fk_clip_sprite(book, 0, 1), outfit), "0");
    fk_book_free(book);
}

TEST(an_outfit_moves_to_a_new_book_by_name) {
    fk_book *old = dressed_book();
    fk_builder *builder = sheet();
    fk_builder_layer(builder,
                     &(fk_layer_plan){fk_builder_slot(builder, "weapon"), "sword", .count = 1});
    fk_book *fresh = must_finish(builder);
    fk_outfit outfit = {{0, 2}};
    assert_true(fk_outfit_reload(&outfit, old, fresh));
    assert_memory_equal(&outfit, &(fk_outfit){{1}}, sizeof outfit);
    outfit = (fk_outfit){{1, 2}};
    assert_false(fk_outfit_reload(&outfit, old, fresh));
    assert_memory_equal(&outfit, &(fk_outfit){{1}}, sizeof outfit);
    fk_book_free(old);
    fk_book_free(fresh);
}

TEST(faulty_layers_and_slots_are_refused) {
    const struct {
        fk_layer_plan layer;
        const char *cause;
    } faults[] = {{{1, "a", .count = 1}, "needs a slot"},
                  {{0, "", .count = 1}, "name of a choice"},
                  {{0, "a", .first = 60, .count = 7}, "a drawing that the book does not have"},
                  {{0, "a", .count = 1, .over = 66}, "a drawing that the book does not have"},
                  {{0, "a", .count = 1, .drawings = (int[]){0, 0, 66}}, "shows a drawing"},
                  {{0, "a", .count = 1, .drawings = (int[]){0}, .clip = 1}, "for a clip"},
                  {{0, "a", .drawings = (int[]){0}}, "count is out of range"},
                  {{0, "a", .count = 1, .behind_angle_count = -1}, "too many facings"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        fk_builder *builder = sheet();
        add_walk(builder);
        fk_builder_slot(builder, "hat");
        fk_builder_layer(builder, &faults[i].layer);
        assert_refused(builder, faults[i].cause);
    }
    char name[16];
    fk_builder *slots = sheet(), *choices = sheet();
    for (int i = 0; i <= FK_MAX_CHOICES; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_int_equal(fk_builder_slot(slots, name), i < FK_MAX_SLOTS ? i : FK_NONE);
        fk_layer_plan layer = {fk_builder_slot(choices, "hat"), name, .count = 1};
        assert_int_equal(fk_builder_layer(choices, &layer), i < FK_MAX_CHOICES ? i : FK_NONE);
    }
    assert_refused(slots, "at most 16 slots");
    assert_refused(choices, "over 65535 choices");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_direction_picks_the_nearest_facing_and_mirrors_a_missing_one),
        cmocka_unit_test(a_tie_between_equally_horizontal_facings_goes_to_the_earlier),
        cmocka_unit_test(facings_share_timing_and_keep_their_own_boxes_and_pivots),
        cmocka_unit_test(faulty_facings_and_values_are_refused),
        cmocka_unit_test(an_outfit_comes_from_back_to_front),
        cmocka_unit_test(a_larger_cell_is_centred_under_any_flip_and_turn),
        cmocka_unit_test(a_pinned_layer_follows_its_point_and_angle),
        cmocka_unit_test(an_outfit_moves_to_a_new_book_by_name),
        cmocka_unit_test(faulty_layers_and_slots_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
