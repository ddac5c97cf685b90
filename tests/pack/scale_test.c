#include "base/memory.h"
#include "support/books.h"
#include "support/shots.h"
#include "support/wardrobe.h"

#include <math.h>

static fk_book *must_scale(const fk_book *book, double scale) {
    fk_error error;
    fk_book *scaled = fk_pack(book, &(fk_pack_options){.scale = scale}, &error);
    if (!scaled)
        fail_msg("%s", error.message);
    return scaled;
}

static fk_place magnified(fk_place place, float scale) {
    place.scale_x = place.scale_y = scale;
    return place;
}

TEST(a_whole_scale_equals_drawing_larger_with_every_layer) {
    for (int scale = 2; scale <= 3; scale++) {
        fk_book *character = wardrobe_book(scale == 2), *cast = wardrobe_cast(character, 2);
        fk_book *scaled = must_scale(cast, scale);
        const fk_book *small = fk_book_part(cast, "b"), *large = fk_book_part(scaled, "b");
        int shown = 0;
        for (int i = 0; i < 4 * WARDROBE_POSES; i++) {
            wardrobe_pose pose = wardrobe_pose_of(i);
            fk_place place = wardrobe_place(pose), one, other;
            fk_layers a = fk_sprite_dress(wardrobe_sprite(small, pose),
                                          magnified(place, (float)scale), pose.outfit);
            fk_layers b = fk_sprite_dress(wardrobe_sprite(large, pose), place, pose.outfit);
            for (fk_sprite old, new; fk_layers_next(&a, &old, &one);) {
                assert_true(fk_layers_next(&b, &new, &other));
                shown += assert_shown_alike("a layer", old, one, new, other);
            }
        }
        assert_true(shown > 4 * WARDROBE_POSES);
        fk_book_free(scaled);
        fk_book_free(cast);
        fk_book_free(character);
    }
}

static void check_pixels(fk_page page, double scale, const uint8_t *expected, int width,
                         int height) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_grid(builder, fk_builder_page(builder, &page),
                    (fk_grid){page.width, page.height, 0, 0}, NULL);
    fk_book *book = must_finish(builder), *scaled = must_scale(book, scale);
    uint8_t rgba[64];
    assert_int_equal(fk_drawing_get(scaled, 0)->width, width);
    assert_int_equal(fk_drawing_get(scaled, 0)->height, height);
    assert_true(fk_drawing_read(scaled, 0, rgba, NULL));
    assert_memory_equal(rgba, expected, (size_t)width * height * 4);
    fk_book_free(scaled);
    fk_book_free(book);
}

TEST(other_scales_average_by_area_and_alpha) {
    /* The green of the clear pixels must not show. */
    const uint8_t mixed[] = {255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 85, 0, 255, 0, 0};
    const uint8_t multiplied[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 85, 85, 0, 0, 0, 0};
    const uint8_t half[] = {191, 0, 64, 85};
    check_pixels((fk_page){.width = 2, .height = 2, .pixels = mixed}, 0.5, half, 1, 1);
    check_pixels((fk_page){.width = 2, .height = 2, .pixels = multiplied, .premultiplied = true},
                 0.5, half, 1, 1);

    /* The second row is half covered. */
    const uint8_t two[] = {200, 0, 0, 255, 0, 100, 0, 255};
    const uint8_t wider[] = {200, 0, 0, 255, 100, 50, 0, 255, 0, 100, 0, 255,
                             200, 0, 0, 128, 100, 50, 0, 128, 0, 100, 0, 128};
    check_pixels((fk_page){.width = 2, .height = 1, .pixels = two}, 1.5, wider, 3, 2);

    uint8_t white[3 * 3 * 4];
    memset(white, 255, sizeof white);
    check_pixels((fk_page){.width = 3, .height = 3, .pixels = white}, 1.0 / 3, white, 1, 1);
}

TEST(shapes_scale_and_movement_does_not_drift) {
    fk_book *book =
        must_flick("clip a frames 0-7 move 1 -3 box b 2 4 6 9 point p 10 1 pivot 6 30\n");
    fk_book *scaled = must_scale(book, 0.25);
    const fk_step *step = fk_step_get(scaled, 0, 0);
    assert_memory_equal(&step->boxes->rect, &((fk_rect){0.5F, 1, 1.5F, 2.25F}), sizeof(fk_rect));
    assert_true(step->points->at.x == 2.5F && step->points->at.y == 0.25F);
    assert_true(step->anchor->pivot.x == 1.5F && step->anchor->pivot.y == 7.5F);
    fk_player player = fk_player_start(scaled, 0);
    fk_vec2 move = fk_player_advance(&player, scaled, 10 * fk_clip_get(scaled, 0)->length).move;
    assert_true(move.x == 20 && move.y == -60);
    fk_book_free(scaled);
    fk_book_free(book);
}

TEST(a_scale_out_of_range_or_past_a_limit_fails) {
    fk_book *book = must_flick("clip a frames 0\n");
    const double wrong[] = {-1, 0.001, 65, NAN};
    fk_error error;
    for (int i = 0; i < FK_COUNT(wrong); i++) {
        assert_null(fk_pack(book, &(fk_pack_options){.scale = wrong[i]}, &error));
        assert_contains(error.message, "the scale must be from 1/64 to 64");
    }
    assert_null(
        fk_pack(book, &(fk_pack_options){.scale = 64, .load.limits.pixels = 1 << 16}, &error));
    assert_int_equal(error.status, FK_ERROR_LIMIT);
    fk_book_free(book);
}

TEST(the_tool_scales_every_kind_of_output) {
    const char *ways[][3] = {{"2", "a.fkb", "a.fkb"},
                             {"2", "a.json", "a.json"},
                             {"4/2", "b.png --format sheet", "b.flick"}};
    fk_book *book = must_load(ART "hero.flick", NULL);
    for (int i = 0; i < FK_COUNT(ways); i++) {
        assert_int_equal(
            run_tool("pack '" ART "hero.flick' --scale %s -o %s", ways[i][0], ways[i][1]).status,
            0);
        fk_book *back = must_load(scratch_path(ways[i][2]), NULL);
        assert_true(
            assert_shown_alike(ways[i][1], fk_clip_sprite(book, 0, 1), magnified(fk_at(0, 0), 2),
                               fk_clip_sprite(back, fk_clip_find(back, "idle"), 1), fk_at(0, 0)));
        fk_book_free(back);
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_scale_equals_drawing_larger_with_every_layer),
        cmocka_unit_test(other_scales_average_by_area_and_alpha),
        cmocka_unit_test(shapes_scale_and_movement_does_not_drift),
        cmocka_unit_test(a_scale_out_of_range_or_past_a_limit_fails),
        cmocka_unit_test(the_tool_scales_every_kind_of_output)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
