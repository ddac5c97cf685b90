/* The font, and scenes as pixels. */
#include "editor/studio.h"

#include "editor/paint.h"

enum { SMALL_WIDTH = 650, SMALL_HEIGHT = 490 };

static fk_canvas new_canvas(int width, int height) {
    fk_canvas canvas = {calloc((size_t)width * height, 4), width, height, .stride = width * 4};
    assert_non_null(canvas.pixels);
    return canvas;
}

static uint64_t digest_of_text(const char *text) {
    mask ink = font_draw(text);
    uint64_t digest = 0;
    for (int i = 0; i < ink.stride * ink.height; i++)
        digest = digest * 31 + ink.coverage[i];
    return digest;
}

TEST(letters_of_other_alphabets_have_shapes_of_their_own) {
    const char *const letters[] = {"a", "é", "ж", "я", "λ", "ש", "ع", "ب"};
    for (int i = 0; i < COUNT_OF(letters); i++)
        for (int j = 0; j < i; j++)
            assert_true(digest_of_text(letters[i]) != digest_of_text(letters[j]));
    assert_true(font_width("ببب") < 3 * font_width("ب")); /* Arabic letters join. */
    assert_true(font_caret_x("مشي", 0) > font_caret_x("مشي", 6));
}

TEST(an_accent_stays_with_its_letter_and_bad_bytes_are_shown) {
    assert_true(digest_of_text("é") == digest_of_text("e\u0301"));
    assert_true(digest_of_text("a\xff") == digest_of_text("a\uFFFD"));
    assert_int_equal(font_fit("éa", 100, 1), 0);
    assert_int_equal(font_fit("ae\u0301", 100, 3), 1);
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

/* Returns how many squares of 2 by 2 pixels are not of one colour. */
static int count_finer_than_points(const scene *s) {
    fk_canvas dense = new_canvas(2 * s->bounds.width, 2 * s->bounds.height);
    paint_scene(s, &dense, 2);
    const uint32_t *pixels = dense.pixels;
    int count = 0;
    for (int y = 0; y < dense.height; y += 2)
        for (int at = y * dense.width; at < (y + 1) * dense.width; at += 2)
            count += pixels[at] != pixels[at + 1] || pixels[at] != pixels[at + dense.width];
    free(dense.pixels);
    font_set_density(1);
    return count;
}

TEST(a_dense_screen_has_finer_text_and_icons_and_square_art) {
    scene s = {0};
    fk_place place = fk_at(40, 60);
    scene_begin(&s, (fk_area){0, 0, 100, 90});
    scene_sprite(&s, viewer_sprite(studio_open(HERO "clip walk row 1\n")), place);
    assert_int_equal(count_finer_than_points(&s), 0);
    scene_text(&s, s.bounds, ALIGN_LEFT, 0xFFFFFF, "walk");
    assert_true(count_finer_than_points(&s) > 40);
    for (icon which = 0; which <= ICON_STEP_ON; which++) {
        scene_begin(&s, (fk_area){0, 0, ICON_SIDE, ICON_SIDE});
        scene_icon(&s, s.bounds, 0xFFFFFF, which);
        assert_true(which == ICON_PAUSE || count_finer_than_points(&s) > 0);
    }
    scene_free(&s);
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
        cmocka_unit_test(letters_of_other_alphabets_have_shapes_of_their_own),
        cmocka_unit_test(an_accent_stays_with_its_letter_and_bad_bytes_are_shown),
        cmocka_unit_test(painting_the_changes_gives_the_same_pixels_as_painting_everything),
        cmocka_unit_test(a_dense_screen_has_finer_text_and_icons_and_square_art),
        cmocka_unit_test(enlarged_art_is_exactly_what_the_software_renderer_draws),
        cmocka_unit_test(a_page_made_small_is_averaged_without_the_colour_of_clear_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
