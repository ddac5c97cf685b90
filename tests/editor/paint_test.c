/* The font, and scenes as pixels. */
#include "editor/studio.h"

#include "editor/paint.h"

enum { SMALL_WIDTH = 650, SMALL_HEIGHT = 490 };

static fk_canvas new_canvas(int width, int height) {
    fk_canvas canvas = {calloc((size_t)width * height, 4), width, height, .stride = width * 4};
    assert_non_null(canvas.pixels);
    return canvas;
}

static bool look_alike(const char *a, const char *b) {
    glyph first = font_next(&a), second = font_next(&b);
    return memcmp(&first, &second, sizeof first) == 0;
}

TEST(every_letter_of_ascii_and_latin_1_has_a_shape_of_its_own) {
    char letters[200][3] = {"\x7f"}; /* the stand-in */
    int count = 1;
    for (int code = ' '; code <= '~'; code++)
        letters[count++][0] = (char)code;
    for (int code = 0x80; code <= 0xBF; code++, count++)
        letters[count][0] = (char)0xC3, letters[count][1] = (char)code;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (look_alike(letters[i], letters[j]))
                fail_msg("'%s' looks like '%s'", letters[i], letters[j]);
}

TEST(an_accent_may_follow_its_letter_and_the_unknown_is_one_box) {
    assert_true(look_alike("é", "e\u0301"));
    assert_int_equal(font_width("cafe\u0301s"), font_width("cafés"));
    assert_int_equal(font_width("日😀\x1b\xff"), font_width("□□□□"));
    assert_int_equal(font_fit("éa", 100, 1), 0);
}

static void poke(viewer *v, uint64_t *seed) {
    static const char *const keys[] = {"Down", "Right", "Space", "f", "v", "o", "b", "+", "-",
                                       "0",    "1",     "2",     "x", "p", "h", "h", "]"};
    control_key(v, keys[random_between(seed, 0, COUNT_OF(keys) - 1)]);
    studio_click(v, random_between(seed, 0, SMALL_WIDTH), random_between(seed, 0, SMALL_HEIGHT));
    viewer_advance(v, random_between(seed, 0, 200) * MS);
}

TEST(painting_the_changes_gives_the_same_pixels_as_painting_everything) {
    viewer *v = studio_open(studio_hundred_clips());
    fk_canvas kept = new_canvas(SMALL_WIDTH, SMALL_HEIGHT),
              fresh = new_canvas(kept.width, kept.height);
    tiles t = {0};
    uint64_t seed = 3;
    viewer_resize(v, SMALL_WIDTH, SMALL_HEIGHT);
    for (int i = 0; i < 50; i++, poke(v, &seed)) {
        assert_true(paint_changes(&t, studio_scene(v), &kept, 1));
        paint_scene(studio_scene(v), &fresh, 1);
        assert_true(memcmp(kept.pixels, fresh.pixels, (size_t)kept.stride * kept.height) == 0);
        assert_true(paint_changes(&t, studio_scene(v), &kept, 1));
        assert_int_equal(t.painted_count, 0);
    }
    tiles_free(&t);
    free(kept.pixels);
    free(fresh.pixels);
}

TEST(a_dense_screen_shows_each_point_as_a_sharp_square) {
    viewer *v = studio_open(HERO "clip walk row 1 box hit 1 2 3 4\nstep 2 event foot\n");
    fk_canvas plain = new_canvas(WIDTH, HEIGHT), dense = new_canvas(2 * WIDTH, 2 * HEIGHT);
    paint_scene(studio_scene(v), &plain, 1);
    paint_scene(studio_scene(v), &dense, 2);
    const uint32_t *points = plain.pixels, *pixels = dense.pixels;
    int unlike = 0;
    for (int y = 0; y < dense.height; y++)
        for (int x = 0; x < dense.width; x++)
            unlike += pixels[y * dense.width + x] != points[y / 2 * WIDTH + x / 2];
    assert_int_equal(unlike, 0);
    free(plain.pixels);
    free(dense.pixels);
}

TEST(enlarged_art_is_exactly_what_the_software_renderer_draws) {
    fk_book *book =
        must_load(ART "explosion.png", &(fk_load_options){.source.grid = {32, 32, 0, 0}});
    fk_canvas ours = new_canvas(100, 90), theirs = new_canvas(100, 90);
    scene s = {0};
    uint64_t seed = 5;
    for (int i = 0; i < 200; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i % 8);
        fk_place place =
            fk_at((float)random_between(&seed, -99, 60), (float)random_between(&seed, -99, 60));
        place.scale_x = place.scale_y = (float)random_between(&seed, 1, 9);
        place.flip = random_between(&seed, 0, 3);
        place.tint.a = i % 3 ? 255 : 120;
        scene_begin(&s, (fk_area){0, 0, 100, 90});
        scene_fill(&s, s.bounds, 0x204060);
        scene_sprite(&s, sprite, place);
        paint_scene(&s, &ours, 1);
        fk_canvas_clear(&theirs, (fk_colour){0x20, 0x40, 0x60, 255});
        assert_true(fk_canvas_draw(&theirs, sprite, place, NULL));
        assert_true(memcmp(ours.pixels, theirs.pixels, (size_t)ours.stride * ours.height) == 0);
    }
    scene_free(&s);
    free(ours.pixels);
    free(theirs.pixels);
    fk_book_free(book);
}

TEST(a_page_made_small_is_averaged_without_the_colour_of_clear_pixels) {
    const uint8_t rgba[] = {200, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 200, 0, 0, 255};
    const fk_page page = {.width = 2, .height = 2, .pixels = rgba};
    fk_canvas canvas = new_canvas(1, 1);
    scene s = {0};
    scene_begin(&s, (fk_area){0, 0, 1, 1});
    scene_fill(&s, s.bounds, 0x000064);
    scene_page(&s, &page, 0, 0, 0.5);
    paint_scene(&s, &canvas, 1);
    assert_memory_equal(canvas.pixels, ((uint8_t[]){100, 0, 50, 255}), 4);
    scene_free(&s);
    free(canvas.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_letter_of_ascii_and_latin_1_has_a_shape_of_its_own),
        cmocka_unit_test(an_accent_may_follow_its_letter_and_the_unknown_is_one_box),
        cmocka_unit_test(painting_the_changes_gives_the_same_pixels_as_painting_everything),
        cmocka_unit_test(a_dense_screen_shows_each_point_as_a_sharp_square),
        cmocka_unit_test(enlarged_art_is_exactly_what_the_software_renderer_draws),
        cmocka_unit_test(a_page_made_small_is_averaged_without_the_colour_of_clear_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
