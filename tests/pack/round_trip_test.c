/* Every kind of input, packed to every output and read back. */
#include "base/memory.h"
#include "support/alike.h"
#include "support/books.h"

typedef struct input {
    const char *path;
    bool beyond_json; /* it has times or endings that JSON cannot hold, and is warned of */
} input;

static const input inputs[] = {
    {ART "hero.flick", true},
    {ART "courier.flick", true},
    {ART "slime.png", false},
    {ART "bat", false},
    {ART "bat/bat%d.bmp", false},
    {FIXTURES "image/disposal.gif", false},
    {FIXTURES "image/disposal.apng", false},
#if FK_WITH_WEBP
    {FIXTURES "image/animated.webp", false},
#endif
    {FIXTURES "aseprite/layers.aseprite", false},
    {FIXTURES "aseprite/tiles.aseprite", false},
    {FIXTURES "atlas/hash.json", false},
    {FIXTURES "atlas/aseprite.json", false},
    {FIXTURES "atlas/phaser.json", false},
    {FIXTURES "atlas/pixi-0.json", false},
    {FIXTURES "atlas/sparrow.xml", false},
    {FIXTURES "atlas/new.atlas", false},
    {FIXTURES "fkb/version1-png.fkb", true},
};

static const fk_load_options loading = {.source.guess = FK_GUESS_LONE_IMAGE};
static char warnings[WARNINGS_SIZE];

static const char *must_pack(const char *path, const char *name, fk_pack_options options) {
    const char *output = scratch_path(name);
    fk_error error;
    options.load = loading;
    options.load.on_warning = collect_lines;
    options.load.user = warnings;
    *warnings = 0;
    if (!fk_pack_files(&path, 1, output, &options, NULL, &error))
        fail_msg("%s", error.message);
    return output;
}

/* The array's numbers, as a compiler would take them. embedded_test.c has a real one do it. */
static fk_book *load_c(const char *path) {
    size_t size, count = 0;
    char *text = read_whole_file(path, &size), *at = strchr(text, '{') + 1;
    for (char *end; text[count] = (char)strtol(at, &end, 10), end != at; at = end + 1)
        count++;
    fk_book *book = fk_fkb_load(text, count, &(fk_fkb_options){.decode_png = fk_decode_png}, NULL);
    free(text);
    assert_non_null(book);
    return book;
}

static void check_and_free(const fk_book *original, fk_book *packed) {
    assert_books_alike(original, packed);
    fk_book_free(packed);
}

TEST(fkb_and_c_hold_everything) {
    for (int i = 0; i < FK_COUNT(inputs); i++) {
        const char *path = inputs[i].path;
        fk_book *book = must_load(path, &loading);
        fk_pack_options plain = {0}, odd = {.raw = true, .turn = true, .power_of_two = true};
        check_and_free(book, must_load(must_pack(path, "a.fkb", plain), NULL));
        check_and_free(book, must_load(must_pack(path, "a.fkb", odd), NULL));
        check_and_free(book, load_c(must_pack(path, "a.c", plain)));
        fk_book_free(book);
    }
}

static bool plays_alike(const fk_book *a, int a_clip, const fk_book *b, int b_clip) {
    const fk_clip *x = fk_clip_get(a, a_clip), *y = fk_clip_get(b, b_clip);
    assert_true(y && x->step_count == y->step_count);
    bool alike = x->loop_from == y->loop_from;
    for (int i = 0; i < x->step_count; i++) {
        const fk_step *own = fk_step_get(a, a_clip, i), *other = fk_step_get(b, b_clip, i);
        assert_drawings_alike(a, own->drawing, b, other->drawing);
        alike = alike && own->hold == other->hold;
    }
    return alike;
}

/* Says whether every clip kept its times and its ending. It must keep its pictures. */
static bool json_plays_alike(const char *path, fk_pack_options options) {
    fk_book *book = must_load(path, &loading);
    fk_book *back = must_load(must_pack(path, "a.json", options), NULL);
    bool alike = true;
    assert_int_equal(fk_drawing_count(book), fk_drawing_count(back));
    for (int i = 0; fk_page_count(back) == 1 && i < fk_drawing_count(book); i++)
        assert_drawings_alike(book, i, back, i);
    for (int i = 0; i < fk_clip_count(book); i++)
        alike &= plays_alike(book, i, back, fk_clip_find(back, fk_clip_get(book, i)->name));
    assert_int_equal(fk_clip_find(back, "all.2"), FK_NONE);
    fk_book_free(back);
    fk_book_free(book);
    return alike;
}

static bool warned_of_timing(void) {
    return strstr(warnings, "duration") || strstr(warnings, "ending") ||
           strstr(warnings, "introduction");
}

TEST(json_holds_pixels_order_and_times) {
    for (int i = 0; i < FK_COUNT(inputs); i++) {
        bool alike = json_plays_alike(inputs[i].path, (fk_pack_options){.turn = i % 2});
        if (alike == inputs[i].beyond_json || alike == warned_of_timing())
            fail_msg("%s: %s", inputs[i].path, warnings);
    }
    assert_true(json_plays_alike(ART "slime.png", (fk_pack_options){.max_size = 32}));
    assert_contains(warnings, "over several pages");
}

/* Tags that lie inside one another are the hard part. */
TEST(json_plays_alike_or_warns) {
    static const char *const ways[] = {
        "",     "reverse",       "pingpong",          "passes 2",
        "once", "pingpong once", "pingpong passes 3", "reverse once"};
    scratch_copy("coin.png", ART "coin.png");
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        char text[512] = "source coin.png cell 16x16\n";
        for (int clip = 0; clip < 3; clip++) {
            int from = random_between(&seed, 0, 4), to = random_between(&seed, 0, 4);
            snprintf(text + strlen(text), 80, "clip c%d frames %d-%d fps 30 %s\n", clip, from, to,
                     ways[random_between(&seed, 0, FK_COUNT(ways) - 1)]);
        }
        bool alike = json_plays_alike(scratch_text("tags.flick", text), (fk_pack_options){0});
        if (alike == warned_of_timing())
            fail_msg("%s%s", text, warnings);
    }
}

TEST(json_names_what_it_cannot_hold) {
    must_pack(FIXTURES "fkb/version1-raw.fkb", "a.json", (fk_pack_options){0});
    const char *lost[] = {"events: clip 'strike' and 1 more",
                          "boxes",
                          "points",
                          "movement",
                          "flips",
                          "introduction",
                          "clip that plays next",
                          "inputs or rules",
                          "the tick"};
    for (int i = 0; i < FK_COUNT(lost); i++)
        assert_contains(warnings, lost[i]);
    assert_true(json_plays_alike(FIXTURES "pack/names.flick", (fk_pack_options){0}));
}

TEST(the_tool_traces_a_packed_book_as_it_does_the_source) {
    const char *trace = "--clip idle --for 3s --set 100ms:moving=1 --set 900ms:strike=1";
    char *expected = strdup(run_tool("trace '" ART "courier.flick' %s", trace).out);
    assert_contains(expected, "attack");
    assert_contains(run_tool("pack '" ART "courier.flick' -o game.fkb").out, "which saves");
    assert_string_equal(run_tool("trace game.fkb %s", trace).out, expected);
    free(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fkb_and_c_hold_everything),
        cmocka_unit_test(json_holds_pixels_order_and_times),
        cmocka_unit_test(json_plays_alike_or_warns),
        cmocka_unit_test(json_names_what_it_cannot_hold),
        cmocka_unit_test(the_tool_traces_a_packed_book_as_it_does_the_source)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
