/* The writers for Godot, Phaser, Pixi, Lua and CSS, judged by their text and by reading them back.
 * check.js plays the same files in the engines themselves. */
#include "base/memory.h"
#include "support/ledger.h"
#include "support/support.h"

#include <jansson.h>

#define AWKWARD PROJECT_DIR "/tests/engines/awkward.flick"

static const struct {
    const char *format, *file;
} targets[] = {{"godot", "hero.tres"}, {"godot3", "hero.tres"}, {"phaser", "hero.json"},
               {"pixi", "hero.json"},  {"lua", "hero.lua"},     {"css", "hero.css"}};

static char warnings[2048];

static void keep_warning(void *user, const char *message) {
    (void)user;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

/* The text lasts until the next call. */
static const char *text_of(const char *file) {
    static char *text;
    free(text);
    text = read_whole_file(scratch_path(file), &(size_t){0});
    assert_non_null(text);
    return text;
}

static const char *export_as(const char *format, const char *input, const char *file, int side) {
    fk_pack_options options = {.format = format, .max_size = side, .load.on_warning = keep_warning};
    fk_error error;
    warnings[0] = '\0';
    if (!fk_pack_files(&input, 1, scratch_path(file), &options, NULL, &error))
        fail_msg("%s", error.message);
    return text_of(file);
}

static const char *flick_of(const char *clips) {
    char text[4096];
    scratch_copy("art.png", ART "hero.png");
    snprintf(text, sizeof text, "source art.png cell 32x32\n%s", clips);
    return scratch_text("art.flick", text);
}

static json_t *parse(const char *text) {
    json_error_t error;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail_msg("line %d: %s", error.line, error.text);
    return root;
}

static void check_holds(const char *file, const char *clip, const int *ms, int count) {
    fk_book *book = must_load(scratch_path(file), NULL);
    int number = fk_clip_find(book, clip);
    assert_int_not_equal(number, FK_NONE);
    assert_int_equal(fk_clip_get(book, number)->step_count, count);
    for (int i = 0; i < count; i++)
        assert_in_range(fk_step_get(book, number, i)->hold, ms[i] * MS - 2, ms[i] * MS + 2);
    fk_book_free(book);
}

TEST(unequal_holds_and_odd_names_read_back) {
    static const int once[] = {70, 70, 45}, pingpong[] = {50, 170, 50, 50, 50, 170};
    export_as("godot", AWKWARD, "back/hero.tres", 48);
    check_holds("back/hero.tres", "say \"hi\" \\ 'x'", once, 3);
    check_holds("back/hero.tres", "there and back", pingpong, 6);
    export_as("phaser", AWKWARD, "back/phaser.json", 48);
    check_holds("back/phaser.anims.json", "say \"hi\" \\ 'x'", once, 3);
    export_as("pixi", AWKWARD, "back/pixi.json", 0);
    check_holds("back/pixi.json", "there and back", pingpong, 6);
}

TEST(godot_3_repeats_frames) {
    const char *input = flick_of("clip a frames 0 47 1 hold 100ms once\nstep 0 hold 200ms\n");
    const char *text = export_as("godot3", input, "three.tres", 0);
    assert_contains(text, "[SubResource(1), SubResource(1), SubResource(2), SubResource(3)],\n"
                          "\"loop\": false,\n\"name\": \"a\",\n\"speed\": 10\n");
    assert_contains(text, "\"frame_steps\": [0, 0, 1, 2]");
    assert_string_equal(warnings, "");
    export_as("godot3", flick_of("clip a frames 0-2 hold 100s\nstep 1 hold 7ms\n"), "three.tres",
              0);
    assert_contains(warnings, "times to the millisecond");
}

TEST(the_table_counts_from_the_pivot_after_the_flip) {
    const char *text = export_as("pixi", AWKWARD, "table.json", 48);
    assert_contains(text,
                    "{\"name\": \"hit\", \"x\": -18, \"y\": -27, \"width\": 9, \"height\": 21, "
                    "\"values\": {\"damage\": 5}}");
    assert_contains(text, "{\"name\": \"the hand\", \"x\": -7.5, \"y\": -22, ");
    assert_contains(text, "\"move\": {\"x\": -1, \"y\": 0, \"smooth\": false}");
    assert_contains(text, "\"again\": {\n      \"loop\": true,\n      \"steps\"");
    assert_contains(text, "\"next\": \"end_loop\"");
    assert_string_equal(warnings, "");
}

TEST(a_pixi_sheet_lists_only_its_own_frames) {
    json_t *root = parse(export_as("pixi", ART "hero.flick", "own.json", 128));
    json_t *frames = json_object_get(root, "frames"),
           *animations = json_object_get(root, "animations");
    assert_int_equal(json_object_size(json_object_get(root, "clips")), 6);
    assert_in_range(json_object_size(animations), 1, 5);
    const char *clip;
    json_t *names;
    json_object_foreach(animations, clip, names) {
        for (size_t i = 0; i < json_array_size(names); i++)
            assert_non_null(json_object_get(frames, json_string_value(json_array_get(names, i))));
    }
    json_decref(root);
}

TEST(phaser_leaves_the_origin_of_art_with_no_pivot) {
    assert_null(strstr(export_as("phaser", flick_of("clip a row 0\n"), "free.json", 0), "anchor"));
    assert_null(strstr(text_of("free.anims.json"), "duration"));
    assert_contains(export_as("phaser", ART "hero.flick", "free.json", 0),
                    "\"anchor\": {\"x\": 0.5, \"y\": 0.96875}");
}

TEST(phaser_refuses_a_name_that_would_break_it) {
    const char *input = flick_of("clip hasOwnProperty row 0\n");
    fk_error error;
    assert_false(fk_pack_files(&input, 1, scratch_path("taken.json"),
                               &(fk_pack_options){.format = "phaser"}, NULL, &error));
    assert_contains(error.message, "cannot take the name 'hasOwnProperty'");
}

TEST(names_stay_text_in_lua) {
    const char *text = export_as("lua", AWKWARD, "names.lua", 0);
    assert_contains(text, "[\"say \\\"hi\\\" \\\\ 'x'\"] = {");
    assert_contains(text, "[\"end\"] = {\n      loop = true,\n      loop_from = 3,");
    assert_contains(text, "[\"1\"] = {");
    assert_contains(export_as("lua", flick_of("clip \"a\t1\" row 0\n"), "names.lua", 0),
                    "[\"a\\0091\"] = {");
}

TEST(names_stay_text_in_css) {
    const char *text = export_as("css", AWKWARD, "8 #a.css", 0);
    assert_null(strchr(text, '<'));
    assert_contains(text, ".\\38 -\\23 a[data-clip=\"say \\22 hi\\22  \\5c  \\27 x\\27 \"] {");
    assert_contains(text, "url(\"8 %23a.png\")");
    assert_contains(warnings, "events");
}

TEST(css_plays_the_clips_that_follow) {
    const char *text = export_as("css", AWKWARD, "chain.css", 0);
    assert_contains(text, "animation: chain-end 115ms step-end 0ms forwards, "
                          "chain_then-end 160ms step-end 115ms infinite;");
    assert_contains(text, "animation: chain-1 250ms step-end 0ms infinite;");

    char clips[2048] = "clip c32 frames 0\n";
    for (int i = 0; i < 32; i++)
        snprintf(clips + strlen(clips), 40, "clip c%d frames 0 then c%d\n", i, i + 1);
    export_as("css", flick_of(clips), "chain.css", 0);
    assert_contains(warnings, "a chain of more than 32 clips");
}

TEST(a_second_export_replaces_the_first_but_no_other_file) {
    for (int i = 0; i < FK_COUNT(targets); i++) {
        char file[64];
        snprintf(file, sizeof file, "again-%s/%s", targets[i].format, targets[i].file);
        export_as(targets[i].format, ART "hero.flick", file, 64);
        export_as(targets[i].format, ART "bat", file, 0);
        assert_contains(warnings, "hero-1.");
        assert_false(fk_pack_files(&(const char *){ART "bat"}, 1, scratch_text(file, "my own"),
                                   &(fk_pack_options){.format = targets[i].format}, NULL, NULL));
        assert_string_equal(text_of(file), "my own");
    }
}

TEST(every_allocation_may_fail) {
    fk_book *book = must_load(flick_of("clip \"a b\" frames 0 8 once\nstep 0 event e\n"), NULL);
    for (int i = 0; i < FK_COUNT(targets); i++) {
        bool refused = true;
        for (long request = 1; refused; request++) {
            ledger accounts = {.fail_at = request};
            fk_pack_options options = {.format = targets[i].format,
                                       .max_size = 34,
                                       .force = true,
                                       .load.allocator = ledger_allocator(&accounts)};
            fk_error error = {0};
            bool ok = fk_pack_save(book, scratch_path(targets[i].file), &options, NULL, &error);
            refused = ledger_has_refused(&accounts);
            assert_true(ok || (refused && error.status == FK_ERROR_MEMORY));
            assert_int_equal(accounts.held, 0);
        }
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unequal_holds_and_odd_names_read_back),
        cmocka_unit_test(godot_3_repeats_frames),
        cmocka_unit_test(the_table_counts_from_the_pivot_after_the_flip),
        cmocka_unit_test(a_pixi_sheet_lists_only_its_own_frames),
        cmocka_unit_test(phaser_leaves_the_origin_of_art_with_no_pivot),
        cmocka_unit_test(phaser_refuses_a_name_that_would_break_it),
        cmocka_unit_test(names_stay_text_in_lua),
        cmocka_unit_test(names_stay_text_in_css),
        cmocka_unit_test(css_plays_the_clips_that_follow),
        cmocka_unit_test(a_second_export_replaces_the_first_but_no_other_file),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
