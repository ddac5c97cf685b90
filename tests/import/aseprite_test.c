/* What an Aseprite file says beyond its pixels, and what is said of a wrong one. */
#include "aseprite_writer.h"

static ase file;

static void start(void) {
    ase_start(&file, 16, 16, 4, HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){.name = "body"});
}

static void add_frames(int count) {
    while (count--)
        ase_frame(&file, 100);
}

TEST(tags_are_clips_with_direction_repeats_and_nesting) {
    start();
    ase_tag(&file, "outer", 0, 3, 1, 1);
    ase_tag(&file, "inner", 1, 2, 0, 2);
    ase_tag(&file, "bounce", 4, 6, 2, 0);
    ase_tag(&file, "rebound", 4, 6, 3, 2);
    ase_tag(&file, "", 7, 9, 0, 0);
    add_frames(7);
    fk_book *book = must_load(ase_save(&file), NULL);
    assert_string_equal(order_of(book, "outer"), "3 2 1 2 1 0 end");
    assert_string_equal(order_of(book, "inner"), "1 2 1 2 end");
    assert_string_equal(order_of(book, "bounce"), "4 5 6 5 loop");
    assert_string_equal(order_of(book, "rebound"), "6 5 4 5 6 end");
    assert_string_equal(order_of(book, "tag4"), "7 loop");
    fk_book_free(book);
    assert_contains(warnings_of(ase_save(&file)),
                    "tag 'tag4' runs to frame 9, but the last frame is 7");
}

TEST(a_slice_key_holds_until_the_next) {
    start();
    ase_slice(&file, "hit", false, 3, (int[]){3, -1, 2, 3, 4, 1, 5, 6, 7, 8, 4, 0, 0, 0, 0});
    add_frames(4);
    static const char *const wanted[] = {"100ms", "100ms hit[5 6 7 8]", "100ms hit[5 6 7 8]",
                                         "100ms hit[-1 2 3 4]", "100ms"};
    fk_book *book = must_load(ase_save(&file), NULL);
    for (int i = 0; i < 5; i++)
        assert_string_equal(marks_of(book, i), wanted[i]);
    assert_string_equal(pivot_of(book, 1), "none");
    fk_book_free(book);
}

TEST(a_pivot_counts_from_its_slice_or_is_its_centre) {
    start();
    ase_slice(&file, "pivot", true, 1, (int[]){0, 8, 4, 6, 6, 3, 5});
    fk_book *book = must_load(ase_save(&file), NULL);
    assert_string_equal(marks_of(book, 0), "100ms pivot[8 4 6 6] pivot(11 9)");
    assert_string_equal(pivot_of(book, 0), "11 9");
    fk_book_free(book);

    start();
    ase_slice(&file, "pivot", false, 1, (int[]){0, 8, 4, 2, 1});
    book = must_load(ase_save(&file), NULL);
    assert_string_equal(pivot_of(book, 0), "9 4.5");
    fk_book_free(book);
}

TEST(only_the_text_of_a_cel_is_an_event) {
    start();
    ase_text(&file, "of a layer");
    ase_add_layer(&file, (ase_layer){.hidden = true});
    ase_letters(&file, (ase_cel){0}, "R");
    ase_chunk(&file, 0x2006);
    ase_text(&file, "foot");
    ase_letters(&file, (ase_cel){.layer = 1}, "R");
    ase_text(&file, "dust");
    ase_frame(&file, 40);
    ase_letters(&file, (ase_cel){0}, "G");
    ase_slice(&file, "none", false, 0, NULL);
    ase_text(&file, "of a slice");
    ase_frame(&file, 0);
    ase_set(&file, 18, 70, 2); /* the time of frames that have none */
    ase_link(&file, (ase_cel){0}, 0);
    ase_letters(&file, (ase_cel){.layer = 1}, "R");
    ase_text(&file, "foot");
    fk_book *book = must_load(ase_save(&file), NULL);
    assert_string_equal(marks_of(book, 0), "100ms !foot !dust");
    assert_string_equal(marks_of(book, 1), "40ms");
    assert_string_equal(marks_of(book, 2), "70ms !foot");
    fk_book_free(book);
}

TEST(what_is_not_understood_is_named_once) {
    start();
    assert_string_equal(warnings_of(ase_save(&file)), "");
    ase_set(&file, 34, 0x0102, 2);
    ase_add_layer(&file, (ase_layer){.name = "glow", .mode = 19});
    ase_chunk(&file, 0x2099);
    ase_chunk(&file, 0x2099);
    ase_chunk(&file, 0x2007);
    ase_put(&file, 2, 16);
    ase_begin_cel(&file, (ase_cel){0}, 9);
    const char *warnings = warnings_of(ase_save(&file));
    assert_contains(warnings, "pixel ratio of 2:1");
    assert_contains(warnings, "'glow' has the unknown blend mode 19");
    assert_contains(warnings, "colour profile");
    assert_contains(warnings, "cel of the unknown type 9");
    assert_contains(warnings, "0x2099");
    assert_null(strstr(strstr(warnings, "0x2099") + 1, "0x2099"));
}

static void expect_refusal(const char *words) {
    assert_contains(refusal_of(ase_save(&file), NULL), words);
    start();
}

TEST(damage_is_named) {
    start();
    ase_letters(&file, (ase_cel){0}, "RGB");
    file.bytes[file.size - 1] ^= 1;
    expect_refusal("the compressed pixels of layer 'body' are damaged");
    ase_letters(&file, (ase_cel){.layer = 1}, "R");
    expect_refusal("is on layer 1, but there are 1");
    ase_link(&file, (ase_cel){0}, 0);
    expect_refusal("links to frame 0");
    ase_letters(&file, (ase_cel){0}, "R");
    ase_letters(&file, (ase_cel){0}, "G");
    expect_refusal("two cels on layer 'body'");
    ase_add_layer(&file, (ase_layer){.name = "orphan", .depth = 1});
    expect_refusal("'orphan' is in a group that is missing");
    ase_add_layer(&file, (ase_layer){.name = "map", .type = TILEMAP});
    expect_refusal("tileset of layer 'map' is missing");
    ase_chunk(&file, 0x2018);
    ase_put(&file, 500, 10);
    expect_refusal("a tags chunk in frame 0 is cut short");
    ase_set(&file, 12, 24, 2);
    expect_refusal("a pixel has 24 bits");
}

TEST(a_small_file_that_claims_to_be_huge_is_refused) {
    ase_start(&file, 8192, 8192, 4, HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    for (int i = 0; i < 5; i++, add_frames(1))
        ase_letters(&file, (ase_cel){0}, "R");
    expect_refusal("limit");
    ase_begin_cel(&file, (ase_cel){0}, COMPRESSED_CEL);
    ase_put(&file, 16000, 2);
    ase_put(&file, 16000, 20);
    expect_refusal("are damaged");
    for (int i = 0; i < 600; i++)
        ase_slice(&file, "", false, 1, (int[]){0, 0, 0, 1, 1});
    add_frames(2000);
    expect_refusal("the slices make 1200600 boxes");
}

TEST(a_saved_file_with_a_little_of_everything) {
    fk_book *book = must_load(FIXTURES "aseprite/layers.aseprite", NULL);
    assert_string_equal(picture_of(book, 0), "RYG"); /* a group of green, screened on red */
    assert_string_equal(picture_of(book, 1), ".RR");
    assert_string_equal(order_of(book, "swing"), "0 1 0 end");
    assert_string_equal(marks_of(book, 0), "100ms hit[0 0 1 1] hit(0 0) !flash");
    assert_string_equal(marks_of(book, 1), "50ms hit[1 0 2 1] hit(2 1)");
    fk_book_free(book);
}

TEST(a_saved_file_loads_whole_and_is_refused_at_every_shorter_length) {
    size_t size;
    char *bytes = read_whole_file(FIXTURES "aseprite/tiles.aseprite", &size);
    fk_book *book = fk_load_memory(bytes, size, "unnamed", NULL, NULL);
    assert_non_null(book);
    assert_string_equal(picture_of(book, 0), "RGGRBY/BYYBRG/..RBBR/..GYYG");
    fk_book_free(book);
    for (size_t length = 6; length < size; length++) {
        fk_error error;
        assert_null(fk_load_memory(bytes, length, "unnamed", NULL, &error));
        assert_contains(error.message, "cut short");
    }
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_are_clips_with_direction_repeats_and_nesting),
        cmocka_unit_test(a_slice_key_holds_until_the_next),
        cmocka_unit_test(a_pivot_counts_from_its_slice_or_is_its_centre),
        cmocka_unit_test(only_the_text_of_a_cel_is_an_event),
        cmocka_unit_test(what_is_not_understood_is_named_once),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_small_file_that_claims_to_be_huge_is_refused),
        cmocka_unit_test(a_saved_file_with_a_little_of_everything),
        cmocka_unit_test(a_saved_file_loads_whole_and_is_refused_at_every_shorter_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
