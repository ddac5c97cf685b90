/* The fixtures are white, with red, green and blue in three corners. Pillow wrote them. */
#include "reading.h"

#define IMAGES FIXTURES "image/"

#if FK_WITH_JPEG

/* The size, and the nearest letter for each corner in reading order. The book is freed. */
static const char *corners_of(fk_book *book) {
    static char text[32];
    assert_non_null(book);
    const fk_page *page = fk_page_get(book, 0);
    int length = sprintf(text, "%dx%d ", page->width, page->height);
    for (int i = 0; i < 4; i++) {
        const uint8_t *pixel =
            page->pixels +
            (size_t)4 * (i / 2 * (page->height - 1) * page->width + i % 2 * (page->width - 1));
        uint8_t near[3];
        for (int k = 0; k < 3; k++)
            near[k] = pixel[k] > 250 ? 255 : pixel[k] < 5 ? 0 : pixel[k];
        text[length++] = letter_of_colour((fk_colour){near[0], near[1], near[2], pixel[3]});
    }
    text[length] = '\0';
    fk_book_free(book);
    return text;
}

TEST(every_kind_gives_the_same_picture) {
    assert_string_equal(corners_of(must_load(IMAGES "progressive.jpg", NULL)), "24x16 RGBW");
    assert_string_equal(corners_of(must_load(IMAGES "cmyk.jpg", NULL)), "24x16 RGBW");
    assert_string_equal(corners_of(must_load(IMAGES "grey.jpg", NULL)), "8x8 WWWW");
    fk_load_options guessing = {.source.guess = FK_GUESS_LONE_IMAGE};
    fk_book *book = must_load(IMAGES "corners.jpg", &guessing);
    assert_int_equal(fk_drawing_count(book), 1);
    fk_book_free(book);
    assert_contains(warnings_of(IMAGES "cmyk.jpg"), "CMYK");
    assert_string_equal(warnings_of(IMAGES "corners.jpg"), "");
}

/* The answers are those of Pillow's exif_transpose. */
TEST(the_orientation_is_applied) {
    enum { ORIENTATION_AT = 49 };
    static const char *const wanted[] = {"24x16 RGBW", "24x16 GRWB", "24x16 WBGR",
                                         "24x16 BWRG", "16x24 RBGW", "16x24 BRWG",
                                         "16x24 WGBR", "16x24 GWRB", "24x16 RGBW"};
    size_t size;
    char *bytes = read_whole_file(IMAGES "corners.jpg", &size);
    for (int i = 0; i < 9; i++) {
        bytes[ORIENTATION_AT] = (char)(i + 1);
        assert_string_equal(corners_of(fk_load_memory(bytes, size, "a.jpg", NULL, NULL)),
                            wanted[i]);
    }
    free(bytes);
}

TEST(damage_and_limits_are_named) {
    size_t size;
    char *bytes = read_whole_file(IMAGES "progressive.jpg", &size);
    assert_contains(refusal_of(scratch_file("a.jpg", bytes, size - 9), NULL), "cut short");
    assert_contains(refusal_of(scratch_text("a.jpg", "\xFF\xD8\xFF\xD9"), NULL),
                    "damaged or unusual JPEG");
    fk_load_options tight = {.limits.pixels = 500};
    fk_book_free(must_load(IMAGES "corners.jpg", &tight));
    assert_contains(refusal_of(IMAGES "progressive.jpg", &tight), "limit");

    size_t last = size - 2; /* The last scan is repeated. */
    while (memcmp(bytes + last, "\xFF\xDA", 2) != 0)
        last--;
    size_t scan = size - 2 - last;
    char *longer = memcpy(test_malloc(size + 100 * scan), bytes, size);
    for (size_t i = 1; i <= 100; i++) {
        memcpy(longer + last + i * scan, bytes + last, scan + 2);
        if (i == 1)
            assert_contains(warnings_of(scratch_file("a.jpg", longer, size + scan)),
                            "may be damaged");
    }
    assert_contains(refusal_of(scratch_file("a.jpg", longer, size + 100 * scan), NULL),
                    "100 scans");
    test_free(longer);
    free(bytes);
}

TEST(a_folder_of_them_is_frames_unless_it_has_other_images) {
    scratch_copy("film/shot2.JPG", IMAGES "grey.jpg");
    scratch_copy("film/shot1.jpeg", IMAGES "grey.jpg");
    const char *folder = scratch_path("film");
    fk_book *book = must_load(folder, NULL), *packed = fk_load_assets(&folder, 1, NULL, NULL);
    assert_string_equal(order_of(book, "shot"), "0 1 loop");
    assert_string_equal(order_of(packed, "all"), "0 1 loop");
    fk_book_free(book);
    fk_book_free(packed);

    scratch_copy("film/shot3.png", IMAGES "rgb.png");
    assert_contains(warnings_of(folder), "shot1.jpeg: it is left out");
    packed = fk_load_assets(&folder, 1, NULL, NULL);
    assert_string_equal(order_of(packed, "shot"), "0 loop");
    assert_string_equal(order_of(packed, "all"), "0 loop");
    assert_int_equal(fk_drawing_find(packed, "shot2"), 2);
    fk_book_free(packed);
}

TEST(a_draft_joins_them_as_frames_and_cuts_them_when_told) {
    scratch_copy("pack/film/shot1.jpg", IMAGES "corners.jpg");
    scratch_copy("pack/film/shot2.jpg", IMAGES "progressive.jpg");
    scratch_copy("pack/fire_strip3.jpg", IMAGES "corners.jpg");
    scratch_copy("pack/photo.jpg", IMAGES "corners.jpg");
    char *text = fk_draft_flick(scratch_path("pack"), scratch_path("pack/a.flick"), NULL, NULL);
    assert_non_null(text);
    assert_contains(text, "source film/shot%d.jpg\n");
    assert_contains(text, "source fire_strip3.jpg cell 8x16\n");
    assert_contains(text, "source photo.jpg\n");
    free(text);
}

#else

TEST(a_build_without_the_library_says_so) {
    assert_contains(refusal_of(IMAGES "grey.jpg", NULL), "FLICKBOOK_JPEG");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#if FK_WITH_JPEG
        cmocka_unit_test(every_kind_gives_the_same_picture),
        cmocka_unit_test(the_orientation_is_applied),
        cmocka_unit_test(damage_and_limits_are_named),
        cmocka_unit_test(a_folder_of_them_is_frames_unless_it_has_other_images),
        cmocka_unit_test(a_draft_joins_them_as_frames_and_cuts_them_when_told),
#else
        cmocka_unit_test(a_build_without_the_library_says_so),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
