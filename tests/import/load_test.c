/* Sheets, loose frames, and where a load gets its files. */
#include "codecs/png.h"
#include "support/books.h"
#include "system/output.h"
#include "system/path.h"

#include <unistd.h>

/* A PNG whose red counts its pixels from `first`, so that a drawing says where it came from. */
static const char *numbered_png(const char *name, int width, int height, int first) {
    uint8_t pixels[256 * 4];
    for (int i = 0; i < width * height; i++)
        memcpy(pixels + i * 4, (uint8_t[]){first + i, 0, 0, 255}, 4);
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, pixels, width, height, NULL));
    const char *path = scratch_file(name, png.bytes, png.size);
    fk_buffer_free(&png);
    return path;
}

static const uint8_t *first_pixel(const fk_book *book, int drawing) {
    static uint8_t pixels[64 * 64 * 4];
    assert_true(fk_drawing_read(book, drawing, pixels, NULL));
    return pixels;
}

TEST(a_grid_with_margin_and_spacing_gives_views_of_one_page) {
    char warnings[WARNINGS_SIZE] = "";
    fk_load_options options = {
        .source.grid = {2, 3, 1, 2}, .on_warning = collect_lines, .user = warnings};
    fk_book *book = must_load(numbered_png("grid.png", 12, 10, 0), &options);
    assert_int_equal(fk_page_count(book), 1);
    assert_string_equal(clip_text(book, "row1"), "|3 4 5");
    assert_int_equal(first_pixel(book, 4)[0], 6 * 12 + 5);
    assert_string_equal(warnings, "");
    fk_book_free(book);

    options.source.grid = (fk_grid){5, 5, 0, 0};
    fk_book_free(must_load(scratch_path("grid.png"), &options));
    assert_contains(warnings, "grid.png: a cell of 5x5 does not divide the sheet of 12x10");
}

TEST(a_key_clears_colours_within_its_tolerance_for_its_own_source_only) {
    numbered_png("ramp.png", 5, 1, 100);
    fk_book *book =
        must_load(scratch_text("keys.flick", "source ramp.png cell 1x1 key #660000 tolerance 1\n"
                                             "source ./ramp.png cell 1x1\nsource x/../ramp.png"),
                  NULL);
    for (int i = 0; i < 10; i++)
        assert_int_equal(first_pixel(book, i)[3], i >= 1 && i <= 3 ? 0 : 255);
    assert_int_equal(fk_page_count(book), 2);
    fk_book_free(book);
}

TEST(numbered_files_play_in_numeric_order_from_any_start) {
    static const char *const names[] = {"n/walk1.png", "n/walk02.png", "n/walk9.png",
                                        "n/walk10.png"};
    for (int i = 0; i < 4; i++)
        numbered_png(names[i], 1, 1, i);
    numbered_png("n/walk_up1.png", 1, 1, 99);
    fk_book *book = must_load(scratch_path("n/walk%03d.png"), NULL);
    assert_string_equal(clip_text(book, "walk"), "|0 1 2 3");
    for (int i = 0; i < 4; i++)
        assert_int_equal(first_pixel(book, i)[0], i);
    fk_book_free(book);

    fk_error error;
    assert_null(fk_load(scratch_path("n/run%d.png"), NULL, &error));
    assert_contains(error.message, "run%d.png: no file matches");
    fk_book_free(must_load(numbered_png("my%20dog.png", 1, 1, 0), NULL));
}

TEST(a_folder_is_grouped_by_subfolder_and_name) {
    static const char *const names[] = {"f/Idle (1).png",    "f/Idle (2).PNG", "f/logo.png",
                                        "f/run/0.png",       "f/run/1.png",    "f/walk/walk_2.png",
                                        "f/walk/walk_10.png"};
    for (int i = 0; i < FK_COUNT(names); i++)
        numbered_png(names[i], 2, 1, i);
    scratch_text("f/._logo.png", "left by an archiver");
    scratch_text("f/notes.txt", "not a frame");
    fk_book *book = must_load(scratch_path("f/"), NULL);
    assert_string_equal(clip_text(book, "Idle"), "|0 1");
    assert_string_equal(clip_text(book, "logo"), "|2");
    assert_string_equal(clip_text(book, "run"), "|3 4");
    assert_string_equal(clip_text(book, "walk"), "|5 6");
    assert_int_equal(fk_clip_find(book, "all"), 4);
    fk_book_free(book);

    book = must_load(scratch_path("f"), &(fk_load_options){.source.grid = {1, 1, 0, 0}});
    assert_string_equal(clip_text(book, "logo"), "|4 5");
    fk_book_free(book);

    fk_error error;
    assert_int_equal(symlink(".", scratch_path("f/again")), 0);
    assert_null(fk_load(scratch_path("f"), NULL, &error));
    assert_contains(error.message, "check for a link that leads back to a parent folder");
}

TEST(a_doubled_extension_does_not_hide_the_number) {
    numbered_png("twice/chain/01.png.png", 1, 1, 0);
    numbered_png("twice/chain/02.png.png", 1, 1, 1);
    numbered_png("twice/chain/03.png", 1, 1, 2);
    numbered_png("twice/logo.bmp.png", 1, 1, 3);
    fk_book *book = must_load(scratch_path("twice"), NULL);
    assert_string_equal(clip_text(book, "chain"), "|0 1 2");
    assert_string_equal(clip_text(book, "logo"), "|3");
    fk_book_free(book);
}

/* Serves the project's art as if from an archive, and counts what is asked of it. */
typedef struct archive {
    int opened, closed;
} archive;

static const void *open_art(void *user, const char *path, size_t *size) {
    char full[1024];
    snprintf(full, sizeof full, ART "%s", path);
    char *bytes = read_whole_file(full, size);
    ((archive *)user)->opened += bytes != NULL;
    return bytes;
}

static void close_art(void *user, const void *bytes) {
    ((archive *)user)->closed++;
    free((void *)bytes);
}

TEST(a_load_from_memory_asks_for_each_image_once) {
    const char text[] = "source ../coin.png cell 16x16\nsource ..\\coin.png key black\n";
    archive files = {0};
    fk_load_options options = {.files = {open_art, close_art, NULL, &files}};
    fk_book *book = fk_load_memory(text, strlen(text), "any/where.flick", &options, NULL);
    assert_non_null(book);
    assert_true(files.opened == 1 && files.closed == 1);
    fk_book_free(book);

    book = must_load("bat/bat%d.bmp", &options);
    assert_int_equal(fk_drawing_count(book), 6);
    assert_int_equal(files.opened, files.closed);
    fk_book_free(book);

    fk_error error;
    assert_null(fk_load_memory(text, strlen(text), NULL, NULL, &error));
    assert_contains(error.message,
                    "memory:1: ../coin.png: cannot be read: a load from memory needs `files`");
}

TEST(a_load_lists_the_files_to_watch_even_when_it_fails) {
    char files[WARNINGS_SIZE] = "", expected[WARNINGS_SIZE];
    numbered_png("w/a.png", 1, 1, 0);
    const char *path =
        scratch_text("w/w.flick", "source a.png\nsource ./a.png\nsource missing.png");
    assert_null(fk_load(path, &(fk_load_options){.on_file = collect_lines, .user = files}, NULL));
    snprintf(expected, sizeof expected, "%s\n%s\n%s\n", path, scratch_path("w/a.png"),
             scratch_path("w/missing.png"));
    assert_string_equal(files, expected);
}

TEST(a_confined_load_stays_in_its_folder) {
    const fk_load_options confined = {.confined = true};
    const char *outside = numbered_png("outside1.png", 1, 1, 0);
    numbered_png("mod/art/inside.png", 1, 1, 0);
    numbered_png("modern/beside.png", 1, 1, 0);
    assert_int_equal(symlink(outside, scratch_path("mod/link.png")), 0);
    fk_book_free(must_load(scratch_text("mod/m.flick", "source art/../art/inside.png"), &confined));
    fk_book_free(must_load(scratch_path("mod/art"), &confined));

    const char *escapes[] = {"../outside1.png", "art\\..\\..\\outside1.png", "../outside%d.png",
                             outside,           "../modern/beside.png",      "../modern",
                             "link.png"};
    for (int i = 0; i < FK_COUNT(escapes); i++) {
        char text[1024];
        fk_error error;
        snprintf(text, sizeof text, "source \"%s\"", escapes[i]);
        fk_book_free(must_load(scratch_text("mod/m.flick", text), NULL));
        assert_null(fk_load(scratch_path("mod/m.flick"), &confined, &error));
        assert_contains(error.message, "confined");
    }
}

TEST(what_cannot_be_loaded_is_named) {
    const struct {
        const char *path, *cause;
        fk_limits limits;
        fk_status status;
    } faults[] = {
        {scratch_path("absent.png"), "absent.png: cannot be read", {0}, FK_ERROR_FILE},
        {scratch_text("empty.png", ""), "it is empty", {0}, FK_ERROR_INVALID},
        {scratch_text("photo.psd", "8BPS"), "PNG, BMP", {0}, FK_ERROR_INVALID},
        {scratch_text("blank.flick", "# nothing\n"), "it has no `source`", {0}, FK_ERROR_INVALID},
        {scratch_path("blank.flick"), "limit of 5 bytes", {.text_bytes = 5}, FK_ERROR_LIMIT},
        {ART "coin.png", "limit of 2047 decoded pixels", {.pixels = 2047}, FK_ERROR_LIMIT},
        {ART "bat", "limit of 5 drawings", {.drawings = 5}, FK_ERROR_LIMIT},
    };
    for (int i = 0; i < FK_COUNT(faults); i++) {
        fk_error error;
        assert_null(
            fk_load(faults[i].path, &(fk_load_options){.limits = faults[i].limits}, &error));
        assert_contains(error.message, faults[i].cause);
        assert_int_equal(error.status, faults[i].status);
    }
}

TEST(one_file_has_one_tidy_path) {
    static const char *const cases[][2] = {{"a//b/./c/", "a/b/c"}, {"a\\..\\b", "b"},
                                           {"a/../..", ".."},      {"../../a/../b", "../../b"},
                                           {"/a/..", "/"},         {"./", ""}};
    fk_arena arena = fk_arena_start(NULL, NULL);
    for (int i = 0; i < FK_COUNT(cases); i++)
        assert_string_equal(fk_path_tidy(&arena, cases[i][0]), cases[i][1]);
    fk_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_with_margin_and_spacing_gives_views_of_one_page),
        cmocka_unit_test(a_key_clears_colours_within_its_tolerance_for_its_own_source_only),
        cmocka_unit_test(numbered_files_play_in_numeric_order_from_any_start),
        cmocka_unit_test(a_folder_is_grouped_by_subfolder_and_name),
        cmocka_unit_test(a_doubled_extension_does_not_hide_the_number),
        cmocka_unit_test(a_load_from_memory_asks_for_each_image_once),
        cmocka_unit_test(a_load_lists_the_files_to_watch_even_when_it_fails),
        cmocka_unit_test(a_confined_load_stays_in_its_folder),
        cmocka_unit_test(what_cannot_be_loaded_is_named),
        cmocka_unit_test(one_file_has_one_tidy_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
