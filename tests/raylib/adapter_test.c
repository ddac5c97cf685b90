/* How raylib.h makes its textures, and what it draws. */
#include "support/display.h"
#include "support/wardrobe.h"

#include <flickbook/raylib.h>

enum { TOO_LARGE = 65536, SIDE = WARDROBE_SIDE };

/* Page 0 is one pixel. Page 1 has the given size, and is clear but for its first pixel. */
static fk_book *book_with_page(int width, int height) {
    static const uint8_t pixels[TOO_LARGE * 4] = {200, 100, 50, 255};
    fk_builder *builder = fk_builder_create(NULL, &(fk_limits){.image_side = TOO_LARGE});
    fk_builder_page(builder, &(fk_page){.width = 1, .height = 1, .pixels = pixels});
    fk_builder_page(builder, &(fk_page){.width = width, .height = height, .pixels = pixels});
    fk_builder_drawing(builder, &(fk_drawing){.page = 1, .area = {0, 0, 1, 1}});
    fk_book *book = fk_builder_finish(builder, NULL);
    assert_non_null(book);
    return book;
}

static void check_refused(int width, int height, const char *words) {
    fk_book *book = book_with_page(width, height);
    fk_error error = {.status = FK_OK};
    fk_raylib *gfx = fk_raylib_create(book, &error);
    bool refused = !gfx;
    fk_raylib_free(gfx);
    assert_true(refused);
    assert_int_equal(error.status, FK_ERROR_LIMIT);
    assert_contains(error.message, words);
    fk_book_free(book);
}

TEST(a_page_larger_than_the_gpu_allows_is_an_error) {
    check_refused(TOO_LARGE, 1, "page 1 is 65536x1");
    check_refused(1, TOO_LARGE, "page 1 is 1x65536");
}

TEST(a_large_page_that_fits_loads_and_leaves_the_render_target_alone) {
    fk_book *book = book_with_page(4096, 2);
    unsigned target = rlLoadFramebuffer();
    rlEnableFramebuffer(target);
    fk_raylib *gfx = fk_raylib_create(book, NULL);
    assert_non_null(gfx);
    assert_int_equal(rlGetActiveFramebuffer(), target);
    rlUnloadFramebuffer(target);
    fk_raylib_free(gfx);
    fk_book_free(book);
}

TEST(clear_pixels_take_their_neighbours_colour_for_smooth_scaling) {
    fk_book *book = book_with_page(3, 1);
    fk_raylib *gfx = fk_raylib_create(book, NULL);
    assert_non_null(gfx);
    Image image = LoadImageFromTexture(gfx->textures[1]);
    const uint8_t expected[] = {200, 100, 50, 255, 200, 100, 50, 0, 0, 0, 0, 0};
    assert_memory_equal(image.data, expected, sizeof expected);
    MemFree(image.data);
    fk_raylib_free(gfx);
    fk_book_free(book);
}

static fk_colour expected[SIDE * SIDE];
static const fk_canvas canvas = {.pixels = expected, .width = SIDE, .height = SIDE};

static void clear_both(void) {
    fk_canvas_clear(&canvas, (fk_colour){40, 90, 160, 255});
    ClearBackground((Color){40, 90, 160, 255});
}

static void check_screen(int tolerance) {
    rlDrawRenderBatchActive();
    Image image = LoadImageFromScreen();
    const uint8_t *shown = image.data, *wanted = (const uint8_t *)expected;
    int apart = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        apart += i % 4 < 3 && abs(shown[i] - wanted[i]) > tolerance;
    MemFree(image.data);
    assert_int_equal(apart, 0);
}

static void check_outfit(const fk_raylib *gfx, const fk_book *book, wardrobe_pose pose) {
    clear_both();
    wardrobe_composite(pose, true, expected);
    fk_sprite sprite = wardrobe_sprite(book, pose);
    fk_place place = wardrobe_place(pose);
    for (fk_layers layers = fk_sprite_dress(sprite, place, pose.outfit);
         fk_layers_next(&layers, &sprite, &place);)
        assert_true(fk_raylib_draw(gfx, sprite, place));
    check_screen(0);
}

TEST(the_outfits_of_any_part_equal_the_composite_of_their_sheets) {
    fk_book *character = wardrobe_book(true), *cast = wardrobe_cast(character, 2);
    for (int way = 0; way < WARDROBE_PACKS; way++) {
        fk_pack_options options = wardrobe_pack_options(way);
        fk_book *packed = fk_pack(cast, &options, NULL);
        fk_raylib *gfx = fk_raylib_create(fk_book_part(packed, "a"), NULL);
        assert_non_null(gfx);
        for (int i = 0; i < WARDROBE_POSES; i++)
            check_outfit(gfx, fk_book_part(packed, "b"),
                         wardrobe_pose_of(way * WARDROBE_POSES + i));
        assert_false(fk_raylib_draw(gfx, fk_clip_sprite(character, 0, 0), fk_at(0, 0)));
        assert_int_equal(gfx->silhouettes[0].id, 0);
        fk_raylib_free(gfx);
        fk_book_free(packed);
    }
    fk_book_free(cast);
    fk_book_free(character);
}

/* The sprite that is drawn after each flash shows that raylib was left as it was. */
TEST(a_full_flash_is_exact_and_any_other_differs_only_by_rounding) {
    fk_book *book = wardrobe_book(true);
    fk_raylib *gfx = fk_raylib_create(book, NULL);
    assert_non_null(gfx);
    for (int i = 0; i < 128; i++) {
        bool full = i % 3 == 0;
        fk_place places[] = {fk_at(30, 30), fk_at(36, 30)};
        places[0].flash = (fk_colour){i, 255, 90, full ? 255 : 2 * i};
        if (!full) {
            places[0].blend = i % 2;
            places[0].tint = (fk_colour){255, i, 200, 255 - i};
        }
        clear_both();
        for (int k = 0; k < 2; k++) {
            assert_true(fk_canvas_draw(&canvas, fk_drawing_sprite(book, i), places[k], NULL));
            assert_true(fk_raylib_draw(gfx, fk_drawing_sprite(book, i), places[k]));
        }
        check_screen(full ? 0 : 2);
    }
    assert_int_equal(fk_raylib_silhouette(gfx, fk_page_count(book)).id, 0);
    fk_raylib_free(gfx);
    fk_book_free(book);
}

int main(void) {
#ifdef REAL_RAYLIB
    display_start(SIDE, SIDE);
#endif
    InitWindow(SIDE, SIDE, "test");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_larger_than_the_gpu_allows_is_an_error),
        cmocka_unit_test(a_large_page_that_fits_loads_and_leaves_the_render_target_alone),
        cmocka_unit_test(clear_pixels_take_their_neighbours_colour_for_smooth_scaling),
        cmocka_unit_test(the_outfits_of_any_part_equal_the_composite_of_their_sheets),
        cmocka_unit_test(a_full_flash_is_exact_and_any_other_differs_only_by_rounding),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    CloseWindow();
    return failures;
}
