/* Folders, several inputs, and the safety of the outputs. */
#include "base/memory.h"
#include "support/alike.h"
#include "support/books.h"

#include <sys/stat.h>

static void must_run(const char *words) {
    tool_run run = run_tool("pack %s", words);
    if (run.status)
        fail_msg("%s", run.err);
}

static void assert_fails(const char *words, int status, const char *message) {
    tool_run run = run_tool("pack %s", words);
    assert_int_equal(run.status, status);
    assert_contains(run.err, message);
}

static bool same_files(const char *a, const char *b) {
    size_t a_size, b_size;
    char *first = read_whole_file(a, &a_size), *second = read_whole_file(b, &b_size);
    bool same = first && second && a_size == b_size && memcmp(first, second, a_size) == 0;
    free(first);
    free(second);
    return same;
}

static void assert_clips(const char *name, const char *expected) {
    fk_book *book = must_load(scratch_path(name), NULL);
    char names[1024] = "";
    for (int i = 0; i < fk_clip_count(book); i++)
        snprintf(names + strlen(names), 64, "%s%s", i ? " " : "", fk_clip_get(book, i)->name);
    assert_string_equal(names, expected);
    fk_book_free(book);
}

/* The files are made in one order or its opposite, which is how some disks then list them. */
static void make_assets(const char *folder, bool backwards) {
    static const struct {
        const char *name, *original, *text;
    } files[] = {{"coin/coin.flick", NULL, "source ../sheets/coin.png cell 16x16\nclip spin\n"},
                 {"sheets/coin.png", ART "coin.png", NULL},
                 {"bat/flap1.bmp", ART "bat/bat1.bmp", NULL},
                 {"bat/flap2.bmp", ART "bat/bat2.bmp", NULL},
                 {"ui/menu.xml", FIXTURES "atlas/sparrow.xml", NULL},
                 {"ui/page.png", FIXTURES "atlas/page.png", NULL},
                 {"my fire.gif", FIXTURES "image/disposal.gif", NULL},
                 {"map.aseprite", FIXTURES "aseprite/tiles.aseprite", NULL},
                 {"level.json", NULL, "{\"tiles\": [1, 2]}"},
                 {"notes.md", NULL, "not art"}};
    for (int i = 0; i < FK_COUNT(files); i++) {
        int at = backwards ? FK_COUNT(files) - 1 - i : i;
        char name[64];
        snprintf(name, sizeof name, "%s/%s", folder, files[at].name);
        if (files[at].text)
            scratch_text(name, files[at].text);
        else
            scratch_copy(name, files[at].original);
    }
}

TEST(a_folder_of_everything_is_packed_once_each) {
    make_assets("mixed", false);
    must_run("mixed -o mixed.fkb");
    assert_clips("mixed.fkb",
                 "coin/spin map/all ui/menu/walk ui/menu/all my fire bat/flap ui/menu/cat & dog");
}

TEST(numbered_images_named_one_by_one_are_frames) {
    scratch_copy("shots/walk1.png", ART "backdrop.png");
    scratch_copy("shots/walk2.png", FIXTURES "atlas/page.png");
    scratch_copy("shots/walk10.png", ART "hero.png");
    scratch_copy("shots/sky.png", ART "backdrop.png");
    must_run("shots -o folder.fkb");
    assert_string_equal(run_tool("pack shots/*.png -o named.fkb").err, "");
    assert_true(same_files(scratch_path("folder.fkb"), scratch_path("named.fkb")));
    must_run("shots/walk1.png '" ART "'bat/*.bmp shots/walk2.png -o two.fkb");
    assert_clips("two.fkb", "shots/walk shots/all bat/bat bat/all");
}

TEST(images_that_cannot_be_read_are_not_left_out_in_silence) {
    scratch_copy("photos/walk1.png", ART "backdrop.png");
    scratch_text("photos/walk2.TIF", "II*");
    scratch_text("photos/walk.psd", "8BPS");
    const char *warning =
        "photos/walk2.TIF: it is left out, because its format is not supported; save it as a PNG\n";
    assert_string_equal(run_tool("pack photos -o photos.fkb").err, warning);
    assert_string_equal(run_tool("info photos").err, warning);
}

static void count_reading(void *user, const char *task, int done, int total) {
    int *seen = user;
    assert_in_range(done, 0, total - 1);
    if (strcmp(task, "reading") == 0) {
        assert_int_equal(done, seen[0]++);
        seen[1] = total;
    }
}

TEST(progress_counts_each_file_once_up_to_the_total) {
    make_assets("counted", false);
    const char *input = scratch_path("counted");
    int seen[2] = {0};
    fk_pack_options options = {.on_progress = count_reading, .load.user = seen};
    assert_true(fk_pack_files(&input, 1, scratch_path("counted.fkb"), &options, NULL, NULL));
    assert_int_equal(seen[0], 8);
    assert_int_equal(seen[1], 8);
}

TEST(only_an_image_given_alone_is_taken_for_a_sheet) {
    assert_contains(run_tool("pack '" ART "coin.png' -o alone.fkb").err, "guessed");
    must_run("'" ART "coin.png' '" ART "slime.png' -o whole.fkb");
    fk_book *book = must_load(scratch_path("whole.fkb"), NULL);
    assert_int_equal(fk_drawing_count(book), 2);
    fk_book_free(book);
    assert_contains(
        run_tool("pack '" ART "coin.png' '" ART "slime.png' --cell auto -o cut.fkb").err,
        "slime.png: guessed");
}

TEST(the_bytes_depend_on_nothing_but_the_art) {
    make_assets("here", false);
    make_assets("some/where else", true);
    must_run("here -o a/game.json");
    must_run("here -o a/game.c");
    must_run("'./some/where else/' -o b/game.json");
    must_run("\"$PWD/some/where else\" -o b/game.c");
    assert_true(same_files(scratch_path("a/game.json"), scratch_path("b/game.json")));
    assert_true(same_files(scratch_path("a/game.png"), scratch_path("b/game.png")));
    assert_true(same_files(scratch_path("a/game.c"), scratch_path("b/game.c")));
}

TEST(outputs_in_the_folder_are_not_inputs) {
    make_assets("inside", false);
    must_run("inside -o clean.fkb");
    must_run("inside -o inside/game.json --max-size 32");
    assert_null(strstr(run_tool("pack inside -o inside/game.json --max-size 32").err, "left out"));
    must_run("inside -o inside/game.fkb");
    assert_contains(run_tool("pack inside -o inside/game.fkb").err, "game.json: it is left out");
    assert_true(same_files(scratch_path("clean.fkb"), scratch_path("inside/game.fkb")));
}

TEST(an_output_that_is_an_input_is_refused) {
    make_assets("own", false);
    assert_fails("own/sheets/coin.png -o ./own/sheets/coin.json", 1, "also an input");
    assert_fails("own -o own/sheets/coin.json", 1, "coin.png: this output is also an input");
    assert_fails("own -o own/level.json", 1, "also an input");
    assert_fails("own -o own.fkb --depfile own/coin/coin.flick", 1, "also an input");
    assert_fails("own -o own.c --depfile own.h", 1, "also an output");
    assert_true(same_files(scratch_path("own/sheets/coin.png"), ART "coin.png"));
    must_run("own -o own.fkb");
    assert_fails("own.fkb -o own.fkb", 1, "also an input");
}

TEST(a_games_own_c_files_are_not_overwritten) {
    const char *header = scratch_text("mine/game.h", "void play(void);\n");
    tool_run run = run_tool("pack '" ART "hero.flick' -o mine/game.c");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "game.h: it already exists, and is not an earlier output");
    char *kept = read_whole_file(header, NULL);
    assert_string_equal(kept, "void play(void);\n");
    free(kept);
    for (int again = 0; again < 2; again++)
        assert_int_equal(run_tool("pack '" ART "hero.flick' -o mine/art.c").status, 0);
}

TEST(a_failure_leaves_the_old_outputs_whole) {
    must_run("'" ART "bat' -o kept.c");
    const char *before = scratch_copy("before.c", scratch_path("kept.c"));
    remove(scratch_path("kept.h"));
    scratch_text("kept.h/in the way", "");
    assert_fails("'" ART "hero.flick' -o kept.c", 1, "kept.h: cannot be written");
    assert_true(same_files(before, scratch_path("kept.c")));
    assert_int_not_equal(stat(scratch_path("kept.c.0.tmp"), &(struct stat){0}), 0);
}

static void write_flick(const char *name, const char *statements) {
    char text[512];
    snprintf(text, sizeof text, "source \"" ART "coin.png\" cell 16x16\nclip a\nclip b\n%s",
             statements);
    scratch_text(name, text);
}

TEST(joined_books_share_inputs_and_events_but_not_rules) {
    write_flick("one.flick", "step 0 event x\ninput hit flag\nrule any -> b if hit\n");
    write_flick("two.flick", "step 0 event y\nstep 1 event x\ntick pal\ninput other number\n"
                             "input hit flag\nrule any -> b if hit\n");
    must_run("one.flick two.flick '" ART "bat/bat%d.bmp' -o joined.fkb");
    assert_clips("joined.fkb", "one/a one/b two/a two/b bat/bat bat/all");
    fk_book *book = must_load(scratch_path("joined.fkb"), NULL);
    assert_int_equal(fk_book_tick(book), FK_SECOND / 50);
    assert_true(fk_input_count(book) == 2 && fk_event_count(book) == 2);
    assert_int_equal(fk_step_get(book, 3, 1)->events[0], fk_step_get(book, 1, 0)->events[0]);
    fk_book_free(book);

    const char *trace = run_tool("trace joined.fkb --clip two/a --for 1s --set 0ms:hit=1").out;
    assert_contains(trace, "two/b");
    assert_null(strstr(trace, "one/"));
}

TEST(disagreements_between_inputs_are_named) {
    write_flick("left/hero.flick", "tick 30\ninput hit flag\n");
    write_flick("right/hero.flick", "");
    write_flick("kinds.flick", "input hit trigger\n");
    write_flick("ticks.flick", "tick pal\n");
    assert_fails(
        "left/hero.flick right/hero.flick -o x.fkb", 1,
        "right/hero.flick: its clip 'hero/a' has the same name as a clip from left/hero.flick");
    assert_fails("left/hero.flick right/hero.flick -o x.fkb", 1, "an export of the other");
    assert_fails("left left -o x.fkb", 1, "left/hero.flick: it is given as an input twice");
    assert_contains(run_tool("pack left kinds.flick -o x.fkb").err,
                    "two files declare the input 'hit' in different ways");
    assert_contains(run_tool("pack left ticks.flick -o x.fkb").err,
                    "ticks.flick: its tick differs");
    assert_clips("x.fkb", "left/hero/a left/hero/b ticks/a ticks/b");
    assert_fails("left -o x.png", 2, "a .fkb, a .json or a .c");
    assert_fails("left absent -o x.fkb", 1, "absent: cannot be read");
}

TEST(the_depfile_lists_files_and_folders) {
    make_assets("deps", false);
    must_run("deps -o 'out #1.fkb' --depfile out.d");
    size_t size;
    char *text = read_whole_file(scratch_path("out.d"), &size);
    assert_contains(text, "out\\ \\#1.fkb: \\\n");
    assert_contains(text, "  deps/my\\ fire.gif");
    assert_contains(text, "sheets/coin.png:\n");
    assert_contains(text, "  deps/bat \\\n");
    assert_null(strstr(text, "notes.md"));
    free(text);
}

TEST(lack_of_memory_is_reported_wherever_it_strikes) {
    scratch_copy("small/sheet.png", FIXTURES "image/rgba.png");
    scratch_copy("small/loose.gif", FIXTURES "image/disposal.gif");
    scratch_text("small/a.flick", "source sheet.png\nclip a\nstep 0 event e\ninput i flag\n"
                                  "rule any -> a if i\n");
    const char *input = scratch_path("small"), *depfile = scratch_path("starved.d");
    const char *outputs[] = {scratch_path("starved.json"), scratch_path("starved.c")};
    for (int i = 0; i < FK_COUNT(outputs); i++) {
        for (ration memory = {.asked = 1}; memory.asked >= memory.refused; memory.refused++) {
            memory.asked = 0;
            fk_pack_options options = {
                .max_size = 8, .depfile = depfile, .load.allocator = rationed(&memory)};
            fk_error error;
            bool packed = fk_pack_files(&input, 1, outputs[i], &options, NULL, &error);
            if (memory.asked > memory.refused ? packed || error.status != FK_ERROR_MEMORY : !packed)
                fail_msg("request %d: %s", memory.refused, packed ? "not missed" : error.message);
            assert_int_equal(memory.held, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_of_everything_is_packed_once_each),
        cmocka_unit_test(numbered_images_named_one_by_one_are_frames),
        cmocka_unit_test(images_that_cannot_be_read_are_not_left_out_in_silence),
        cmocka_unit_test(progress_counts_each_file_once_up_to_the_total),
        cmocka_unit_test(only_an_image_given_alone_is_taken_for_a_sheet),
        cmocka_unit_test(the_bytes_depend_on_nothing_but_the_art),
        cmocka_unit_test(outputs_in_the_folder_are_not_inputs),
        cmocka_unit_test(an_output_that_is_an_input_is_refused),
        cmocka_unit_test(a_games_own_c_files_are_not_overwritten),
        cmocka_unit_test(a_failure_leaves_the_old_outputs_whole),
        cmocka_unit_test(joined_books_share_inputs_and_events_but_not_rules),
        cmocka_unit_test(disagreements_between_inputs_are_named),
        cmocka_unit_test(the_depfile_lists_files_and_folders),
        cmocka_unit_test(lack_of_memory_is_reported_wherever_it_strikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
