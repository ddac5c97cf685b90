/* `include`, `group`, `rename` and `steps`. */
#include "support/alike.h"
#include "support/scripts.h"

#define BATS "source \"" ART "bat\"\n"

static void write_moves(void) {
    scratch_text("shared/moves.flick", "tick pal\ninput go flag\nclip b frames 1-3 hold 2t\n"
                                       " step 1 event foot\nclip a like b\nrule a -> b if go");
    scratch_text("shared/outer.flick", "\ninclude moves.flick\nclip b steps 1-2");
}

TEST(shared_and_shortened_clips_have_these_orders) {
    static const script_case cases[] = {
        {"include shared/moves.flick\ntick 50\ninput go flag\nclip b reverse", "|3 2 1"},
        {"include shared\\outer.flick\nclip b once", "2 3"},
        {"include shared/moves.flick\ninclude shared/moves.flick", "|1 2 3"},
        {"clip b frames 4-7\nclip a like b steps 3-2 0 0", "|7 6 4 4"},
        {"clip b frames 0-5 loop-from 3\nclip a like b steps 1 4 5", "1 |4 5"},
        {"clip b frames 0-5 reverse loop-from 3\nclip a like b steps 1 2 5", "5 |2 1"},
        {BATS "rename bat a\nclip a steps 1-2 pingpong once", "49 50 49"},
        {BATS "rename bat a\nclip bat frames 0", "|48 49 50 51 52 53"},
    };
    write_moves();
    assert_clips(cases, FK_COUNT(cases));
}

TEST(an_amendment_changes_only_what_it_states) {
    write_moves();
    fk_book *book = must_flick("include shared/moves.flick\nclip b steps 1-2\n step 0 event dust\n"
                               "clip a frames 9");
    const fk_step *step = facing_sprite(book, "b", 0, NULL).step;
    assert_true(step->drawing == 2 && step->event_count == 2 && step->hold == 40 * MS);
    assert_int_equal(facing_sprite(book, "a", 0, NULL).step->hold, 40 * MS);
    fk_book_free(book);
}

TEST(a_group_lists_each_clip_once) {
    fk_book *book = must_flick("rule all z -> z at-end\nclip x1\nclip y\nclip x2\nclip z\n"
                               "group xs x* x1\ngroup all xs\ngroup all y x2");
    const fk_rule *rule = fk_rule_get(book, 0);
    assert_int_equal(rule->from_count, 4);
    assert_memory_equal(rule->from, ((int[]){0, 2, 1, 3}), 4 * sizeof(int));
    fk_book_free(book);
}

TEST(what_follows_a_renamed_clip_is_kept) {
    fk_book *book = must_flick("clip x frames 0 then y\nclip y frames 1-3 pingpong");
    assert_true(fk_pack_save(book, scratch_path("xy.fkb"), NULL, NULL, NULL));
    fk_book_free(book);
    book = must_flick("source xy.fkb\nrename y a\nclip a steps 2 0 1");
    assert_int_equal(fk_clip_get(book, 0)->next, fk_clip_find(book, "a"));
    assert_string_equal(clip_text(book, "a"), "|51 49 50 49");
    fk_book_free(book);
}

TEST(a_mistake_in_sharing_is_named) {
    static const script_case cases[] = {
        {"include shared/bad.flick", "test.flick:2: "},
        {"include shared/bad.flick", "shared/bad.flick:2: there is no row 9"},
        {"include shared/worse.flick", "shared/worse.flick:1: 'clpi' is not a statement"},
        {"include shared/loop.flick", "shared/loop.flick:1: '../test.flick' includes itself"},
        {"include none.flick", "none.flick: cannot be read"},
        {"include \"" ART "coin.png\"", "`include` reads a .flick"},
        {"include shared/moves.flick\nclip a\nclip a", ":4: clip 'a' is already defined on line 3"},
        {"clip a\ninclude shared/moves.flick", "put that line after the `include`"},
        {"include shared/moves.flick\ntick 60", "and line 1 of "},
        {"clip a frames 5 -1 2", ":2: '-1' is negative"},
        {"clip a frames 5 -1", "'-1' is negative"},
        {"clip a frames 0 -1 2", "'-1' is negative"},
        {"clip a steps 0", "`steps` needs `like`"},
        {"clip b frames 0-1\nclip a like b steps 2",
         "there is no step 2 to keep: the clip has steps 0-1"},
        {"clip b\nclip a like b steps 0 frames 0", "cannot have both `frames` and `steps`"},
        {"clip a\ngroup a a", ":3: 'a' already has a meaning in a rule, as a clip"},
        {"clip a\ngroup g b*", "no clip's name matches 'b*'"},
        {"clip a\ngroup g", "a clip's name must follow 'g'"},
        {"clip a\ngroup g a\nrule a -> g", ":4: 'g' is a group, and one clip is needed"},
        {"clip a\nrename a b", "`rename` is for a clip that comes from a source"},
        {BATS "clip a\nrename bat a",
         "line 3 has a clip named 'a' already; put the `rename` before"},
        {BATS "rename bta a", "did you mean 'bat'?"},
    };
    write_moves();
    scratch_text("shared/bad.flick", "\nclip a row 9");
    scratch_text("shared/worse.flick", "clpi a");
    scratch_text("shared/loop.flick", "include ../test.flick");
    assert_errors(cases, FK_COUNT(cases));
}

TEST(frames_that_may_not_be_meant_are_warned_of) {
    static const script_case cases[] = {
        {"source tags.fkb\nclip y frames 0-1",
         ":3: `frames` counts through the whole source, so 'y' shows none of its own frames; to "
         "count within the clip, use `steps`"},
        {"source tags.fkb\nclip y frames 1-2", ""},
        {"clip y frames 2-3\nclip z like y frames 0", ""},
        {"clip a frames 0 -3", "'0 -3' is read as the range 0-3"},
        {"clip a frames 0 -3 5 -7", "'5 -7' is read as the range 5-7"},
    };
    fk_book *book = must_flick("clip y frames 2-3");
    assert_true(fk_pack_save(book, scratch_path("tags.fkb"), NULL, NULL, NULL));
    fk_book_free(book);
    assert_warnings(cases, FK_COUNT(cases));
}

TEST(new_frames_that_drop_included_step_lines_are_warned_of) {
    static const script_case cases[] = {
        {"include steps.flick\nclip a row 1", ":3: with new frames, 'a' loses the `step` lines"},
        {"include steps.flick\nclip a row 1\nstep 1 event foot", ""},
        {"include steps.flick\nclip a hold 2t steps 0 1\nclip b row 1", ""},
    };
    scratch_text("steps.flick", "clip a row 0\nstep 0 event foot\nclip b row 0");
    assert_warnings(cases, FK_COUNT(cases));
}

TEST(includes_are_reported_and_confined) {
    char files[WARNINGS_SIZE] = "";
    fk_load_options options = {.confined = true, .on_file = collect_lines, .user = files};
    fk_error error;
    write_moves();
    scratch_copy("in/art/coin.png", ART "coin.png");
    scratch_text("in/art/art.flick", "source coin.png");
    const char *path =
        scratch_text("in/a.flick", "include art/art.flick\ninclude ../shared/moves.flick");
    assert_null(fk_load(path, &options, &error));
    assert_contains(error.message, "outside the folder that this load is confined to");
    assert_contains(files, "art/art.flick");
    assert_null(strstr(files, "moves"));
}

TEST(a_folder_does_not_load_an_included_file_by_itself) {
    scratch_copy("game/coin.png", ART "coin.png");
    scratch_text("game/y.flick", "source coin.png\ninclude moves.flick");
    scratch_text("game/moves.flick", "clip spin");
    scratch_text("game/z.flick", "source coin.png\ninclude moves.flick");
    const char *folder = scratch_path("game");
    fk_error error;
    fk_book *book = fk_load_assets(&folder, 1, NULL, &error);
    if (!book)
        fail_msg("%s", error.message);
    assert_true(fk_part_count(book) == 2 && fk_clip_find(book, "z/spin") == 1);
    fk_book_free(book);
}

/* Each file includes the next so many times. */
static void assert_includes_stop(int files, int times, const char *last, const char *message) {
    char name[32], text[1024];
    for (int i = 0; i <= files; i++) {
        int length = 0;
        for (int k = 0; k < times; k++)
            length +=
                snprintf(text + length, sizeof text - (size_t)length, "include %d.flick\n", i + 1);
        snprintf(name, sizeof name, "bomb/%d.flick", i);
        scratch_text(name, i < files ? text : last);
    }
    fk_error error;
    assert_null(try_flick("include bomb/0.flick", NULL, &error));
    assert_int_equal(error.status, FK_ERROR_LIMIT);
    assert_contains(error.message, message);
}

TEST(explosive_includes_meet_a_limit) {
    static char long_line[1 << 16] = "rule";
    for (size_t i = strlen(long_line); i < sizeof long_line - 1; i++)
        long_line[i] = i % 2 ? 'a' : ' ';
    assert_includes_stop(40, 1, "", "32 includes within includes");
    assert_includes_stop(20, 10, "", "4096 includes");
    assert_includes_stop(3, 10, long_line, "past the limit of 67108864 bytes");
}

TEST(every_new_statement_survives_a_lack_of_memory) {
    for (ration memory = {.asked = 1}; memory.asked >= memory.refused; memory.refused++) {
        fk_load_options options = {.allocator = rationed(&memory)};
        fk_error error;
        memory.asked = 0;
        fk_book *book = fk_load(FIXTURES "flick/character.flick", &options, &error);
        assert_true(book ? fk_slot_count(book) == 3 : error.status == FK_ERROR_MEMORY);
        assert_true(book || memory.asked > memory.refused);
        fk_book_free(book);
        assert_int_equal(memory.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_and_shortened_clips_have_these_orders),
        cmocka_unit_test(an_amendment_changes_only_what_it_states),
        cmocka_unit_test(a_group_lists_each_clip_once),
        cmocka_unit_test(what_follows_a_renamed_clip_is_kept),
        cmocka_unit_test(a_mistake_in_sharing_is_named),
        cmocka_unit_test(frames_that_may_not_be_meant_are_warned_of),
        cmocka_unit_test(new_frames_that_drop_included_step_lines_are_warned_of),
        cmocka_unit_test(includes_are_reported_and_confined),
        cmocka_unit_test(a_folder_does_not_load_an_included_file_by_itself),
        cmocka_unit_test(explosive_includes_meet_a_limit),
        cmocka_unit_test(every_new_statement_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
