/* Asset folders: nothing is left out in silence, and what files share is read once. */
#include "support/books.h"
#include "support/forge.h"
#include "support/ledger.h"
#include "support/shelf.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char warnings[WARNINGS_SIZE];

static void note_skipped(void *user, fk_warning kind, const char *message) {
    assert_int_equal(kind, FK_WARNING_SKIPPED);
    collect_lines(user, message);
}

static const fk_load_options listening = {.on_warning_kind = note_skipped, .user = warnings};

static fk_book *must_load_assets(const char *path, const fk_load_options *options) {
    fk_error error;
    warnings[0] = 0;
    fk_book *book = fk_load_assets(&path, 1, options, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

static void write_utf16(const char *name, const char *text, bool big_endian) {
    uint8_t bytes[1024] = {0};
    size_t size = 2;
    bytes[big_endian] = 0xFF;
    bytes[!big_endian] = 0xFE;
    for (; *text; text++, size += 2)
        bytes[size + big_endian] = (uint8_t)*text;
    scratch_file(name, bytes, size);
}

TEST(an_atlas_in_utf16_is_read_or_named) {
    scratch_copy("wide/page.png", ART "coin.png");
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        write_utf16("wide/a.xml",
                    "<TextureAtlas imagePath='page.png'><SubTexture name='f' x='0' y='0' "
                    "width='4' height='4'/></TextureAtlas>",
                    big_endian);
        write_utf16("wide/b.json", "{\"frames\": {}}", big_endian);
        write_utf16("wide/c.atlas", "page.png\nsize: 1,1\n", big_endian);
        write_utf16("wide/level.json", "{\"tiles\": []}", big_endian);
        scratch_text("wide/lfs.json", "version https://git-lfs.github.com/spec/v1\n");
        scratch_text("wide/odd.atlas", "page.png\nscale: 1\n");
        fk_book *book = must_load_assets(scratch_path("wide"), &listening);
        assert_int_equal(fk_drawing_find(book, "a/f"), 0);
        assert_contains(warnings, "b.json: left out: its text is not UTF-8");
        assert_contains(warnings, "c.atlas: left out: its text is not UTF-8");
        assert_contains(warnings, "lfs.json: left out: it is only a pointer to a file in Git LFS");
        assert_contains(warnings,
                        "odd.atlas: left out: it does not look like an atlas; to read it anyway");
        assert_null(strstr(warnings, "level"));
        fk_book_free(book);
    }
}

TEST(another_engines_file_in_utf16_is_read_or_named) {
    scratch_copy("engines/page.png", ART "backdrop.png");
    write_utf16("engines/a.plist",
                "<plist><dict><key>frames</key><dict><key>f</key><dict><key>frame</key>"
                "<string>{{0,0},{4,4}}</string></dict></dict><key>metadata</key><dict>"
                "<key>format</key><integer>2</integer><key>textureFileName</key>"
                "<string>page.png</string></dict></dict></plist>",
                false);
    write_utf16("engines/b.tres", "[gd_resource type=\"SpriteFrames\" format=3]\n", false);
    write_utf16("engines/page.txt", "f = 0 0 4 4\n", true);
    write_utf16("engines/readme.txt", "Drawn by me.\n", false);
    fk_book *book = must_load_assets(scratch_path("engines"), &listening);
    assert_int_not_equal(fk_drawing_find(book, "a/f"), FK_NONE);
    assert_contains(warnings, "b.tres:1: the text is not UTF-8");
    assert_contains(warnings, "page.txt:1: the text is not UTF-8");
    assert_null(strstr(warnings, "readme"));
    fk_book_free(book);
}

TEST(a_file_that_is_left_out_is_named) {
    scratch_copy("data/a.png", ART "backdrop.png");
    scratch_text("data/level.json", "{\"frames\": [1, 2, 3]}");
    fk_book_free(must_load_assets(scratch_path("data"), &listening));
    assert_contains(warnings, "level.json: its image");
    assert_contains(warnings, "the file is left out");
}

TEST(a_pattern_names_the_files_that_differ_only_in_case) {
    const char *names[] = {"case/w1.png", "case/W2.png", "case/w3.PNG", "case/w10.png",
                           "case/Wall.png"};
    for (int i = 0; i < FK_COUNT(names); i++)
        scratch_copy(names[i], ART "backdrop.png");
    warnings[0] = 0;
    fk_book *book = must_load(scratch_path("case/w%d.png"), &listening);
    assert_int_equal(fk_drawing_count(book), 2);
    assert_int_equal(fk_drawing_find(book, "w10"), 1);
    assert_contains(warnings, "'W2.png' is left out, because its capital letters differ");
    assert_contains(warnings, "'w3.PNG' is left out");
    assert_null(strstr(warnings, "Wall"));
    fk_book_free(book);
}

/* Root may read anything, so the loads run in a child that gives that up. */
static bool both_loads_say(const char *folder, const char *message) {
    pid_t child = fork();
    if (child == 0) {
        fk_error loose, assets;
        _exit(chdir(folder) != 0 || (geteuid() == 0 && setuid(65534) != 0) ||
              fk_load(".", NULL, &loose) ||
              fk_load_assets((const char *[]){"."}, 1, NULL, &assets) ||
              strcmp(loose.message, message) != 0 || strcmp(assets.message, message) != 0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0;
}

TEST(an_unreadable_subfolder_is_named) {
    scratch_copy("locked/a.png", ART "coin.png");
    scratch_copy("locked/sub/deep/b.png", ART "coin.png");
    const char *folder = scratch_path("locked"), *sub = scratch_path("locked/sub");
    assert_int_equal(chmod(scratch_path(""), 0755) | chmod(folder, 0755), 0);
    chmod(sub, 0);
    bool closed = both_loads_say(folder, "./sub: cannot be read: Permission denied");
    chmod(sub, 0444);
    bool listed_only = both_loads_say(folder, "./sub/deep: cannot be read: Permission denied");
    chmod(sub, 0755);
    assert_true(closed);
    assert_true(listed_only);
}

static fk_files inner;
static int listings;

static bool count_listing(void *user, const char *path, void (*add)(void *, const char *),
                          void *names) {
    bool is_folder = inner.list(user, path, add, names);
    listings += is_folder;
    return is_folder;
}

static void add_file(shelf *files, const char *format, int number, fk_buffer content) {
    char path[64];
    snprintf(path, sizeof path, format, number);
    shelf_add(files, path, content.bytes, content.size);
    fk_buffer_free(&content);
}

TEST(files_share_their_folders_listing_and_their_images) {
    enum { FILES = 40, SIDE = 512 };
    shelf files = {0};
    add_file(&files, "in/sheet%d.png", 0, forge_png(SIDE, 1));
    for (int i = 0; i < FILES; i++) {
        fk_buffer text = fk_buffer_start(NULL);
        fk_buffer_print(&text, "source sheet0.png key red\nsource f%d_%%d.png\nclip a\n", i);
        add_file(&files, "in/%d.flick", i, text);
        add_file(&files, "in/f%d_1.png", i, forge_png(2, 1));
    }
    ledger accounts = {0};
    fk_load_options options = {.files = inner = shelf_files(&files),
                               .allocator = ledger_allocator(&accounts)};
    options.files.list = count_listing;
    fk_book *book = must_load_assets("in", &options);
    assert_int_equal(listings, 1);
    assert_int_equal(fk_page_count(book), 1 + FILES);
    assert_in_range(accounts.peak, 0, 4 * SIDE * SIDE * 4);
    fk_book_free(book);
    shelf_free(&files);
}

TEST(what_one_file_has_read_does_not_let_another_out_of_its_folder) {
    scratch_copy("mods/a/sheet.png", ART "coin.png");
    scratch_text("mods/a/a.flick", "source sheet.png\nclip a\n");
    scratch_text("mods/b/b.flick", "source ../a/sheet.png\nclip a\n");
    const char *path = scratch_path("mods");
    fk_book *book = must_load_assets(path, NULL);
    assert_int_equal(fk_page_count(book), 1);
    fk_book_free(book);
    fk_error error;
    assert_null(fk_load_assets(&path, 1, &(fk_load_options){.confined = true}, &error));
    assert_contains(error.message, "outside the folder that this load is confined to");
}

TEST(paths_that_only_look_alike_are_two_images) {
    scratch_copy("alike/x.png", ART "coin.png");
    scratch_copy("alike/far/x.png", ART "hero.png");
    scratch_text("alike/far/away/b.flick", "source ../x.png\nclip a\n");
    assert_int_equal(symlink("far/away", scratch_path("alike/link")), 0);
    const char *paths[] = {scratch_text("alike/a.flick", "source x.png\nclip a\n"),
                           scratch_path("alike/link/b.flick")};
    fk_book *book = fk_load_assets(paths, 2, NULL, NULL);
    assert_non_null(book);
    assert_int_not_equal(fk_drawing_get(book, 0)->height, fk_drawing_get(book, 1)->height);
    fk_book_free(book);
}

TEST(no_inputs_and_an_empty_path_are_errors) {
    fk_error error;
    assert_null(fk_load_assets(NULL, 0, NULL, &error));
    assert_string_equal(error.message, "the inputs have nothing to pack");
    assert_null(fk_load_assets((const char *[]){ART "coin.png", ""}, 2, NULL, &error));
    assert_string_equal(error.message, "no path was given");
}

TEST(what_is_included_does_not_depend_on_the_alphabet) {
    scratch_copy("cast/coin.png", ART "coin.png");
    scratch_text("cast/a_clips.flick", "# source of the clips\nclip spin frames 0-1\n");
    scratch_text("cast/b_more.flick", "include m_plain.flick\nclip back reverse\n");
    scratch_text("cast/m_plain.flick",
                 "\xEF\xBB\xBF SOURCE coin.png cell 16x16\rinclude a_clips.flick");
    fk_book *book = must_load_assets(scratch_path("cast"), &listening);
    assert_int_equal(fk_part_count(book), 2);
    assert_int_equal(fk_clip_count(fk_book_part(book, "b_more")), 2);
    assert_int_equal(fk_clip_count(fk_book_part(book, "m_plain")), 1);
    assert_string_equal(warnings, "");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_included_does_not_depend_on_the_alphabet),
        cmocka_unit_test(an_atlas_in_utf16_is_read_or_named),
        cmocka_unit_test(another_engines_file_in_utf16_is_read_or_named),
        cmocka_unit_test(a_file_that_is_left_out_is_named),
        cmocka_unit_test(a_pattern_names_the_files_that_differ_only_in_case),
        cmocka_unit_test(an_unreadable_subfolder_is_named),
        cmocka_unit_test(files_share_their_folders_listing_and_their_images),
        cmocka_unit_test(what_one_file_has_read_does_not_let_another_out_of_its_folder),
        cmocka_unit_test(paths_that_only_look_alike_are_two_images),
        cmocka_unit_test(no_inputs_and_an_empty_path_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
