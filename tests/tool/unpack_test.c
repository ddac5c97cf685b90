/* The .flick that `flickbook unpack` writes. */
#include "support/support.h"

/* The part of `info --json` that describes the clips. The caller frees it. */
static char *clips_json(const char *path) {
    tool_run run = run_tool("info '%s' --json", path);
    assert_int_equal(run.status, 0);
    const char *start = strstr(run.out, "\"clips\""), *end = strstr(run.out, "\"inputs\"");
    assert_true(start && end > start);
    char *clips = strndup(start, end - start);
    /* A drawing's pivot may come back as its steps'. The pivots in effect are compared below. */
    for (char *at = clips; at && (at = strstr(at, ", \"pivot\": ["));)
        memmove(at, strchr(at, ']') + 1, strlen(strchr(at, ']')));
    return clips;
}

static fk_vec2 pivot_of(const fk_book *book, int clip, int position) {
    const fk_step *step = fk_step_get(book, clip, position);
    return step->has_pivot ? step->pivot : fk_drawing_get(book, step->drawing)->pivot;
}

static void expect_round_trip(const char *path) {
    tool_run run = run_tool("unpack '%s' -o trip", path);
    assert_int_equal(run.status, 0);
    char *before = clips_json(path), *after = clips_json("trip/clips.flick");
    assert_string_equal(after, before);
    free(before);
    free(after);
    fk_book *old = must_load(path, NULL),
            *again = must_load(scratch_path("trip/clips.flick"), NULL);
    assert_int_equal(fk_book_tick(again), fk_book_tick(old));
    for (int clip = 0; clip < fk_clip_count(old); clip++)
        for (int i = 0; i < fk_clip_get(old, clip)->step_count; i++) {
            fk_vec2 want = pivot_of(old, clip, i), got = pivot_of(again, clip, i);
            assert_memory_equal(&got, &want, sizeof want);
            assert_int_equal(fk_step_get(again, clip, i)->hold, fk_step_get(old, clip, i)->hold);
            assert_int_equal(fk_step_get(again, clip, i)->in_ticks,
                             fk_step_get(old, clip, i)->in_ticks);
        }
    fk_book_free(old);
    fk_book_free(again);
}

TEST(the_flick_loads_back_to_the_same_clips) {
    scratch_copy("coin.png", ART "coin.png");
    expect_round_trip(scratch_text(
        "a.flick",
        "tick 59.94\nsource coin.png cell 16x16 pivot 8 15.25\n"
        "clip \"a \"\"b\"\" #1\" frames 5-2 2 7 fps 29.97 pingpong passes 3 then frames\n"
        "  step 1 hold 3t event \"x, y\" box hit 0.5 -1 2 3 point tip 1 0.001 move -2 1\n"
        "clip frames frames 0-3 loop-from 2 flip xy hold 7t\n"
        "clip end once fps 12\n"
        "source coin.png\ncut 0 0 4 4 pivot 1 2\ncut 4 0 4 4\ncut 8 0 4 4 pivot 3 3\nclip cuts\n"));
    expect_round_trip(FIXTURES "image/disposal.gif");
    expect_round_trip(FIXTURES "atlas/sparrow.xml");
}

TEST(values_load_back_too) {
    scratch_copy("coin.png", ART "coin.png");
    expect_round_trip(
        scratch_text("values.flick",
                     "source coin.png cell 16x16\nclip a frames 0-1 cost=-100 tiny=0.000000000001\n"
                     "  step 1 armour=0 event go say=\"a \"\"b\"\", #c\" n=\"12\" box hit 0 0 1 1 "
                     "damage=123456.789 huge=100000000000000000000 point tip 0 0 angle=-45.5\n"));
    assert_string_equal(run_tool("unpack values.flick -o values").err, "");
    assert_contains(run_tool("trace values/clips.flick --values").out, "say=\"a \"\"b\"\", #c\"");
}

TEST(an_edited_flick_is_not_replaced) {
    assert_int_equal(run_tool("unpack " ART "coin.png -o mine").status, 0);
    assert_int_equal(run_tool("unpack " ART "coin.png --fps 5 -o mine").status, 0);
    assert_int_equal(run_tool("unpack mine/clips.flick -o mine --force").status, 1);
    FILE *file = fopen(scratch_path("mine/clips.flick"), "a");
    assert_non_null(file);
    fputs("clip back reverse\n", file);
    fclose(file);
    assert_contains(run_tool("unpack " ART "hero.png -o mine").err,
                    "clips.flick: it already exists");
    fk_book *book = must_load(scratch_path("mine/clips.flick"), NULL);
    assert_int_equal(fk_clip_find(book, "back"), 1);
    assert_int_equal(fk_drawing_count(book), 8);
    fk_book_free(book);
    assert_int_equal(run_tool("unpack " ART "hero.png -o mine --force").status, 0);

    scratch_text("theirs/0.png", "an artist's");
    assert_int_equal(run_tool("unpack " ART "coin.png -o theirs").status, 1);
    size_t size;
    assert_null(read_whole_file(scratch_path("theirs/clips.flick"), &size));
}

TEST(a_name_stays_text_and_a_loss_is_named) {
    scratch_copy("odd/a\nsource b.png", ART "backdrop.png");
    assert_contains(run_tool("unpack odd -o even").err, "a line break in a name is replaced");
    fk_book *book = must_load(scratch_path("even/clips.flick"), NULL);
    assert_string_equal(fk_clip_get(book, 0)->name, "a source b");
    fk_book_free(book);
}

TEST(inputs_and_rules_load_back_too) {
    scratch_copy("coin.png", ART "coin.png");
    scratch_text(
        "rules.flick",
        "source coin.png cell 16x16\nclip \"any\" frames 0-3\nclip \"b*\" frames 4-5\n"
        "clip bc frames 6 7 pingpong\n"
        "input \"not\" flag\ninput n number\ninput t trigger buffer 8t\n"
        "input u trigger buffer 33.3ms\n"
        "rule any -> bc if t and not \"not\" chance 40%\n"
        "rule \"any\" \"b*\" -> bc if n >= -2 and n < 7 during 1-1 keep-phase quiet\n"
        "rule bc -> \"b*\" if u and n = 3 at-end\nrule bc -> \"any\" if n > 8 and n <= 9\n");
    assert_string_equal(run_tool("unpack rules.flick -o rules").err, "");
    fk_book *old = must_load(scratch_path("rules.flick"), NULL);
    fk_book *again = must_load(scratch_path("rules/clips.flick"), NULL);
    assert_int_equal(fk_input_count(again), 4);
    for (int i = 0; i < 4; i++) {
        const fk_input *want = fk_input_get(old, i), *got = fk_input_get(again, i);
        assert_string_equal(got->name, want->name);
        assert_true(got->kind == want->kind && got->buffer == want->buffer);
    }
    assert_int_equal(fk_rule_count(again), 4);
    for (int i = 0; i < 4; i++) {
        const fk_rule *a = fk_rule_get(old, i), *b = fk_rule_get(again, i);
        assert_true(a->from_count == b->from_count && a->test_count == b->test_count);
        assert_true(!a->from_count || !memcmp(a->from, b->from, a->from_count * sizeof *a->from));
        assert_memory_equal(a->tests, b->tests, a->test_count * sizeof *a->tests);
        assert_true(a->any == b->any && a->to == b->to && a->at_end == b->at_end);
        assert_true(a->during == b->during && a->first == b->first && a->last == b->last);
        assert_true(a->keep_phase == b->keep_phase && a->quiet == b->quiet);
        assert_true(a->has_chance == b->has_chance && a->chance == b->chance);
    }
    fk_book_free(old);
    fk_book_free(again);
}

TEST(each_loss_has_its_own_warning) {
    scratch_copy("hero.png", ART "hero.png");
    scratch_text("loss.flick", "source hero.png cell 32x32\nfacings down right\n"
                               "layer hat cap hero.png\nclip a rows 0 1 frames 0-2 reverse\n"
                               "clip b row 2\ninput go flag\nrule a -> b if go during 0-0\n");
    const char *said = run_tool("unpack loss.flick -o loss").err;
    assert_contains(said, "clips.flick: it has only the first facing");
    assert_contains(said, "clips.flick: it has no layers");
    assert_contains(said, "clips.flick: it has no inputs or rules");
    assert_null(strstr(run_tool("info loss/clips.flick").out, "rules"));
    said = run_tool("unpack loss.flick --facing down --wear hat=cap -o flat").err;
    assert_true(!strstr(said, "facing") && !strstr(said, "layers"));
}

static void expect_packed_clip(const char *input, const char *name, fk_time hold) {
    assert_int_equal(run_tool("pack %s -o packed.fkb", input).status, 0);
    fk_book *book = must_load(scratch_path("packed.fkb"), NULL);
    assert_string_equal(fk_clip_get(book, 0)->name, name);
    assert_int_equal(fk_step_get(book, 0, 0)->hold, hold);
    fk_book_free(book);
}

TEST(an_unpacked_folder_packs_as_frames_until_its_flick_is_edited) {
    assert_int_equal(run_tool("unpack " ART "coin.png --hold 70ms -o spin").status, 0);
    expect_packed_clip("spin --fps 20", "all", 50 * MS);
    assert_contains(run_tool("pack spin -o packed.fkb").err, "clips.flick: it is left out");
    expect_packed_clip("spin/clips.flick", "all", 70 * MS);

    char *text = read_whole_file(scratch_path("spin/clips.flick"), NULL);
    FILE *file = fopen(scratch_path("spin/clips.flick"), "wb");
    assert_true(text && file);
    for (const char *at = text; *at; at++)
        fprintf(file, "%s%c", *at == '\n' ? "\r" : "", *at);
    free(text);
    fflush(file);
    expect_packed_clip("spin", "all", 100 * MS);
    fputs("clip back reverse\n", file);
    fclose(file);
    expect_packed_clip("spin", "clips/all", 70 * MS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_and_rules_load_back_too),
        cmocka_unit_test(each_loss_has_its_own_warning),

        cmocka_unit_test(the_flick_loads_back_to_the_same_clips),
        cmocka_unit_test(values_load_back_too),
        cmocka_unit_test(an_edited_flick_is_not_replaced),
        cmocka_unit_test(an_unpacked_folder_packs_as_frames_until_its_flick_is_edited),
        cmocka_unit_test(a_name_stays_text_and_a_loss_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
