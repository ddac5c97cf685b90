/* flickbook init. */
#include "codecs/png.h"
#include "support/support.h"

static char flick[4096];

/* Runs init, keeps what it wrote in `flick`, and loads that. */
static fk_book *init(const char *arguments, const char *written) {
    tool_run run = run_tool("init %s", arguments);
    if (run.status)
        fail_msg("%s", run.err);
    assert_contains(run.out, written);
    size_t size;
    char *text = read_whole_file(scratch_path(written), &size);
    assert_non_null(text);
    snprintf(flick, sizeof flick, "%s", text);
    free(text);
    return must_load(scratch_path(written), NULL);
}

/* Coloured boxes on an opaque background. */
static void scratch_boxes(const char *name, int width, int height, const fk_area *boxes,
                          int count) {
    fk_colour *pixels = malloc((size_t)width * height * sizeof *pixels);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = (fk_colour){255, 0, 255, 255};
    for (int i = 0; i < count; i++)
        for (int y = boxes[i].y; y < boxes[i].y + boxes[i].height; y++)
            for (int x = boxes[i].x; x < boxes[i].x + boxes[i].width; x++)
                pixels[y * width + x] = (fk_colour){50 * i, 200, 0, 255};
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, (const uint8_t *)pixels, width, height, NULL));
    scratch_file(name, png.bytes, png.size);
    fk_buffer_free(&png);
    free(pixels);
}

static bool exists(const char *name) {
    size_t size;
    char *text = read_whole_file(scratch_path(name), &size);
    bool found = text != NULL;
    free(text);
    return found;
}

TEST(each_row_is_a_clip) {
    static const int lengths[] = {6, 8, 6, 3, 5, 2};
    scratch_copy("art/hero.png", ART "hero.png");
    fk_book *book = init("art/hero.png", "art/hero.flick");
    assert_contains(flick, "\nsource hero.png cell 32x32\n");
    for (int row = 0; row < 6; row++) {
        char name[16];
        snprintf(name, sizeof name, "row%d", row);
        int clip = fk_clip_find(book, name);
        assert_int_equal(fk_clip_get(book, clip)->step_count, lengths[row]);
        assert_int_equal(fk_step_get(book, clip, 0)->drawing, row * 8);
    }
    fk_book_free(book);
}

TEST(flags_are_written_down) {
    scratch_copy("slime.png", ART "slime.png");
    fk_book *book = init("slime.png --cell 32x16 --pivot bottom --key white --tolerance 3 --fps 12",
                         "slime.flick");
    assert_contains(flick, "source slime.png cell 32x16 key #ffffff tolerance 3 pivot bottom\n");
    assert_int_equal(fk_step_get(book, 0, 0)->hold, FK_SECOND / 12);
    fk_book_free(book);

    scratch_copy("coin.png", ART "coin.png");
    book = init("coin.png --hold 7t", "coin.flick");
    assert_int_equal(fk_step_get(book, 0, 0)->hold, FK_SECOND * 7 / 60);
    assert_contains(flick, "hold 7t\n");
    fk_book_free(book);
}

TEST(a_flick_is_never_overwritten) {
    scratch_copy("kept.png", ART "coin.png");
    const char *path = scratch_text("kept.flick", "mine");
    tool_run run = run_tool("init kept.png");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "kept.flick: it already exists");
    size_t size;
    char *text = read_whole_file(path, &size);
    assert_string_equal(text, "mine");
    free(text);
}

TEST(an_awkward_name_is_quoted) {
    scratch_copy("my \"b\xc3\xa9st\" #1.v2.png", ART "coin.png");
    fk_book *book = init("'my \"b\xc3\xa9st\" #1.v2.png'", "my \"b\xc3\xa9st\" #1.v2.flick");
    assert_contains(flick, "source \"my \"\"b\xc3\xa9st\"\" #1.v2.png\" cell 16x16\n");
    fk_book_free(book);
}

TEST(any_name_is_written_so_that_it_reads_back) {
    const char *const stems[] = {
        "no\u00A0break", "wide\u3000space", "\u201Ccurly\u201D", "\u201Dx", "a#b", "a,b", "key"};
    for (size_t i = 0; i < sizeof stems / sizeof *stems; i++) {
        char image[64], words[128], path[64];
        snprintf(image, sizeof image, "%s.png", stems[i]);
        snprintf(words, sizeof words, "'%s.png' --prefix '%s'", stems[i], stems[i]);
        snprintf(path, sizeof path, "%s.flick", stems[i]);
        scratch_copy(image, ART "coin.png");
        fk_book *book = init(words, path);
        assert_int_equal(fk_drawing_count(book), 8);
        fk_book_free(book);
    }
}

TEST(a_sheet_with_no_grid_is_cut_and_its_background_keyed) {
    static const fk_area boxes[] = {
        {1, 9, 17, 21}, {21, 1, 40, 33}, {66, 14, 29, 12}, {3, 44, 47, 15}, {55, 38, 11, 30}};
    scratch_boxes("bits.png", 97, 71, boxes, 5);
    fk_book *book = init("bits.png", "bits.flick");
    assert_contains(flick, "source bits.png key #ff00ff\n");
    assert_contains(flick, "clip row0  frames 0-2");
    assert_contains(flick, "clip row1  frames 3-4");
    assert_int_equal(fk_drawing_count(book), 5);
    for (int i = 0; i < 5; i++)
        assert_memory_equal(&fk_drawing_get(book, i)->area, &boxes[i], sizeof(fk_area));
    fk_book_free(book);
}

TEST(a_thin_border_is_only_suggested_as_a_key) {
    scratch_boxes("framed.png", 50, 40, &(fk_area){1, 1, 48, 38}, 1);
    fk_book_free(init("framed.png", "framed.flick"));
    assert_contains(flick, "source framed.png\n");
    assert_contains(flick, "add:  key #ff00ff\n");
}

TEST(empty_rows_get_no_clip_and_a_column_gets_one) {
    static const fk_area boxes[] = {{2, 2, 9, 9}, {18, 2, 9, 9}, {2, 34, 9, 9}};
    scratch_boxes("gap.png", 32, 48, boxes, 3);
    fk_book *book = init("gap.png --cell 16x16", "gap.flick");
    assert_int_equal(fk_clip_find(book, "row1"), FK_NONE);
    assert_int_equal(fk_clip_get(book, fk_clip_find(book, "row2"))->step_count, 1);
    fk_book_free(book);

    scratch_copy("column.png", ART "hero.png");
    book = init("column.png --cell 256x32", "column.flick");
    assert_int_equal(fk_clip_count(book), 1);
    assert_int_equal(fk_clip_get(book, 0)->step_count, 6);
    fk_book_free(book);
}

TEST(a_folder_gets_one_flick_wherever_it_is_asked_for) {
    scratch_copy("pack/bat/0.bmp", ART "bat/bat0.bmp");
    scratch_copy("pack/bat/1.bmp", ART "bat/bat1.bmp");
    scratch_copy("pack/coin.png", ART "coin.png");
    fk_book_free(init("pack/ -o new/deep/game.flick", "new/deep/game.flick"));
    assert_contains(flick, "source ../../pack/coin.png cell 16x16\nclip coin\n");
    fk_book_free(init("pack/coin.png -o coin2.flick", "coin2.flick"));
    assert_contains(flick, "source pack/coin.png cell 16x16\n");
    fk_book_free(init("pack", "pack/pack.flick"));
    assert_contains(run_tool("init pack").err, "already exists");
    fk_book *book = init("pack --force --exclude bat", "pack/pack.flick");
    assert_int_equal(fk_clip_count(book), 1);
    assert_int_equal(fk_drawing_count(book), 8);
    fk_book_free(book);
}

TEST(bad_input_leaves_no_file) {
    scratch_text("broken.png", "not a picture");
    assert_int_equal(run_tool("init broken.png").status, 1);
    assert_false(exists("broken.flick"));

    scratch_copy("two\nlines.png", ART "coin.png");
    assert_int_equal(run_tool("init 'two\nlines.png'").status, 1);
    assert_false(exists("two\nlines.flick"));

    scratch_copy("film.gif", FIXTURES "image/disposal.gif");
    assert_contains(run_tool("init film.gif").err, "has frames of its own");
    assert_false(exists("film.flick"));

    scratch_text("bare/notes.txt", "no art");
    assert_contains(run_tool("init bare").err, "bare: the folder has no art");
    assert_false(exists("bare/bare.flick"));
    assert_int_equal(run_tool("init bare -o film.gif --force").status, 2);

    assert_int_equal(run_tool("init - < /dev/null").status, 2);
}

TEST(damaged_files_in_a_folder_are_named_and_left_out) {
    size_t size;
    char *png = read_whole_file(ART "slime.png", &size);
    assert_non_null(png);
    scratch_file("hurt/short.png", png, size / 2);
    png[size - 30] ^= 1; /* Only decoding finds this. */
    scratch_file("hurt/pixels.png", png, size);
    free(png);
    scratch_text("hurt/empty.png", "");
    scratch_text("hurt/words.gif", "not a picture");
    scratch_text("hurt/words.aseprite", "not a sprite");
    scratch_copy("hurt/coin.png", ART "coin.png");
    tool_run run = run_tool("init hurt");
    assert_int_equal(run.status, 0);
    const char *const names[] = {
        "short.png: ", "pixels.png: ", "empty.png: ", "words.gif: ", "words.aseprite: "};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(run.err, names[i]);
    fk_book *book = must_load(scratch_path("hurt/hurt.flick"), NULL);
    assert_int_equal(fk_drawing_count(book), 8);
    fk_book_free(book);
    assert_int_equal(run_tool("init hurt --force --max-pixels 100").status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_files_in_a_folder_are_named_and_left_out),

        cmocka_unit_test(each_row_is_a_clip),
        cmocka_unit_test(flags_are_written_down),
        cmocka_unit_test(a_flick_is_never_overwritten),
        cmocka_unit_test(an_awkward_name_is_quoted),
        cmocka_unit_test(any_name_is_written_so_that_it_reads_back),
        cmocka_unit_test(a_sheet_with_no_grid_is_cut_and_its_background_keyed),
        cmocka_unit_test(a_thin_border_is_only_suggested_as_a_key),
        cmocka_unit_test(empty_rows_get_no_clip_and_a_column_gets_one),
        cmocka_unit_test(a_folder_gets_one_flick_wherever_it_is_asked_for),
        cmocka_unit_test(bad_input_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
