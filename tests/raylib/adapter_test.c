/* How raylib.h makes its textures. */
#include "support/display.h"

#include <flickbook/raylib.h>

enum { TOO_LARGE = 65536 };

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

int main(void) {
#ifdef REAL_RAYLIB
    display_start(64, 64);
#endif
    InitWindow(64, 64, "test");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_larger_than_the_gpu_allows_is_an_error),
        cmocka_unit_test(a_large_page_that_fits_loads_and_leaves_the_render_target_alone),
        cmocka_unit_test(clear_pixels_take_their_neighbours_colour_for_smooth_scaling),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    CloseWindow();
    return failures;
}
