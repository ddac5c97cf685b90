/* Every fixture is cut at every length, and has each of its load's allocations refused in turn. */
#include "book/fkb.h"
#include "codecs/image.h"
#include "import/format.h"
#include "support/exercise.h"
#include "support/ledger.h"
#include "support/shelf.h"
#include "support/support.h"
#include "system/path.h"

static shelf fixtures;

/* Inputs that are no one file, or that take options. */
static const struct {
    const char *path;
    fk_source_options options;
} further[] = {
    {"frames", {.hold = MS}},
    {"frames", {.grid = {1, 1, 0, 0}, .keyed = true, .prefix = "cut_"}},
    {"frames", {.guess = FK_GUESS_ALWAYS}},
    {"frames/bat/fly%d.bmp", {.pivot_kind = FK_PIVOT_CENTRE}},
    {"atlas/sparrow.xml", {.grid = {1, 1, 0, 0}}},
    {"fkb/png.fkb", {.prefix = "old_"}},
    {"art/slime.png", {.guess = FK_GUESS_LONE_IMAGE}},
};

static void ignore(void *user, const char *text) {
    (void)user, (void)text;
}

static fk_load_options options_for(fk_source_options source) {
    return (fk_load_options){
        .source = source, .files = shelf_files(&fixtures), .on_warning = ignore, .on_file = ignore};
}

static fk_status try_load(const char *path, fk_load_options options, ledger *accounts) {
    options.allocator = ledger_allocator(accounts);
    fk_error error = {0};
    fk_book *book = fk_load(path, &options, &error);
    if (book) {
        exercise_book(book, 1);
        fk_book_free(book);
    } else {
        assert_int_not_equal(error.status, FK_OK);
        check_message(error.message);
    }
    if (accounts->held || fixtures.open_count)
        fail_msg("%s leaks %zu bytes and %d files", path, accounts->held, fixtures.open_count);
    return book ? FK_OK : error.status;
}

static void starve(const char *path, fk_load_options options) {
    ledger plenty = {0};
    if (try_load(path, options, &plenty) != FK_OK)
        fail_msg("%s does not load", path);
    for (long turn = 0; turn < plenty.requests * 2; turn++) {
        ledger scarce = {.fail_at = turn / 2 + 1, .stay_dry = turn % 2};
        fk_status got = try_load(path, options, &scarce);
        if (got != FK_ERROR_MEMORY)
            fail_msg("%s: refusing allocation %ld gives status %d", path, scarce.fail_at, got);
    }
}

static void note_cut(void *user, const char *message) {
    *(bool *)user |=
        strstr(message, "no trailer (the mark that ends a GIF), so it may be cut short") != NULL;
}

/* Returns how many of the cuts still loaded, apart from GIFs that say that they may be cut. */
static int cut(shelf_file *file, const char *input, fk_load_options options) {
    size_t whole = file->size;
    int loaded = 0;
    for (file->size = 0; file->size < whole; file->size++) {
        bool warned = false;
        options.on_warning = note_cut;
        options.user = &warned;
        loaded += try_load(input, options, &(ledger){0}) == FK_OK && !warned;
    }
    return loaded;
}

static bool is_readable(const char *path) {
    return fk_format_of_path(path) && strncmp(path, "art/", 4) != 0 &&
           (FK_WITH_WEBP || !fk_path_has_extension(path, "webp")) &&
           (FK_WITH_JPEG || !fk_path_has_extension(path, "jpg"));
}

TEST(every_format_has_a_fixture) {
#define FORMAT(name) &fk_format_##name,
    const fk_format *formats[] = {
#include "import/formats.def"
    };
    for (int i = 0; i < FK_COUNT(formats); i++) {
        int count = 0;
        for (const shelf_file *file = fixtures.files.items;
             file < fixtures.files.items + fixtures.files.count; file++)
            count +=
                fk_format_of(&(fk_file){
                    .path = file->path, .bytes = file->bytes, .size = file->size}) == formats[i];
        if (!count)
            fail_msg("tests/fixtures has no %s", formats[i]->name);
    }
    for (const fk_codec *const *codec = fk_codecs; *codec; codec++) {
        int count = 0;
        for (int k = 0; k < fixtures.files.count; k++)
            count += fk_codec_of_path(fixtures.files.items[k].path) == *codec;
        assert_int_not_equal(count, 0);
    }
}

TEST(a_cut_file_is_refused_unless_it_is_text_that_still_makes_sense) {
    for (int i = 0; i < fixtures.files.count; i++) {
        shelf_file *file = &fixtures.files.items[i];
        if (is_readable(file->path) && cut(file, file->path, options_for((fk_source_options){0})) &&
            !fk_format_of_path(file->path)->is_text)
            fail_msg("%s loads when cut", file->path);
    }
}

TEST(a_cut_file_fails_whatever_refers_to_it) {
    static const char *const uses[][2] = {{"frames/spin.gif", "frames"},
                                          {"frames/bat/fly1.bmp", "frames/bat/fly%d.bmp"},
                                          {"atlas/page.png", "atlas/sparrow.xml"},
                                          {"atlas/second.png", "atlas/pixi-0.json"},
                                          {"fkb/raw.fkb", "flick/sources.flick"}};
    for (int i = 0; i < FK_COUNT(uses); i++)
        assert_int_equal(
            cut(shelf_find(&fixtures, uses[i][0]), uses[i][1], options_for((fk_source_options){0})),
            0);
}

TEST(a_cut_fkb_is_refused_even_with_a_sound_header) {
    const shelf_file *file = shelf_find(&fixtures, "fkb/png.fkb");
    for (size_t size = FK_FKB_BODY_AT; size < file->size; size++) {
        uint8_t *bytes = memcpy(test_malloc(size), file->bytes, size);
        fk_fkb_seal(bytes, size);
        ledger accounts = {0};
        fk_load_options options = {.allocator = ledger_allocator(&accounts)};
        assert_null(fk_load_memory(bytes, size, "cut.fkb", &options, NULL));
        assert_int_equal(accounts.held, 0);
        test_free(bytes);
    }
}

TEST(a_starved_load_says_that_memory_ran_out) {
    for (int i = 0; i < fixtures.files.count; i++)
        if (is_readable(fixtures.files.items[i].path))
            starve(fixtures.files.items[i].path, options_for((fk_source_options){0}));
    for (int i = 0; i < FK_COUNT(further); i++)
        starve(further[i].path, options_for(further[i].options));
}

TEST(so_does_one_that_only_just_fits) {
    const char *paths[] = {"flick/sources.flick", "frames", "atlas/old.atlas",
                           "aseprite/tiles.aseprite"};
    for (int i = 0; i < FK_COUNT(paths); i++) {
        fk_load_options options = options_for((fk_source_options){0});
        options.limits.pixels = 1;
        while (try_load(paths[i], options, &(ledger){0}) == FK_ERROR_LIMIT)
            options.limits.pixels *= 2;
        starve(paths[i], options);
    }
}

TEST(so_is_one_that_finds_numbered_files_by_counting) {
    fk_load_options options = options_for((fk_source_options){0});
    options.files.list = NULL;
    starve("frames/walk%d.png", options);
}

TEST(so_is_a_confined_one_from_the_disk) {
    starve(FIXTURES "frames", (fk_load_options){.confined = true, .on_file = ignore});
    starve(FIXTURES "frames/walk%d.png", (fk_load_options){.confined = true});
    starve(FIXTURES "atlas/pixi-0.json", (fk_load_options){.confined = true});
}

int main(void) {
    shelf_add_folder(&fixtures, "", FIXTURES);
    shelf_add_folder(&fixtures, "art/", ART);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_a_fixture),
        cmocka_unit_test(a_cut_file_is_refused_unless_it_is_text_that_still_makes_sense),
        cmocka_unit_test(a_cut_file_fails_whatever_refers_to_it),
        cmocka_unit_test(a_cut_fkb_is_refused_even_with_a_sound_header),
        cmocka_unit_test(a_starved_load_says_that_memory_ran_out),
        cmocka_unit_test(so_does_one_that_only_just_fits),
        cmocka_unit_test(so_is_one_that_finds_numbered_files_by_counting),
        cmocka_unit_test(so_is_a_confined_one_from_the_disk),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    shelf_free(&fixtures);
    return failures;
}
