/* Every part of a pack behaves as its file does alone. */
#include "base/memory.h"
#include "support/alike.h"
#include "support/books.h"

enum { PACKS = 8, MOST_FILES = 6, CLIPS = 4, INPUTS = 5 };

static char warnings[WARNINGS_SIZE];

static const char *pick(uint64_t *seed, const char *const *choices, int count) {
    return choices[random_between(seed, 0, count - 1)];
}

#define PICK(seed, ...)                                                                            \
    pick(seed, (const char *const[]){__VA_ARGS__}, FK_COUNT(((const char *const[]){__VA_ARGS__})))

/* The files share some names of inputs and events, in other orders and sometimes of other kinds. */
static void write_random_flick(uint64_t *seed, const char *name, bool kinds_agree) {
    static const char *const kinds[] = {"flag", "number", "trigger"};
    fk_buffer text = fk_buffer_start(NULL);
    fk_buffer_print(&text, "tick %s\n", PICK(seed, "pal", "ntsc", "30"));
    fk_buffer_print(&text, "source \"" ART "%s %s\n",
                    PICK(seed, "hero.png\" cell 32x32", "hero.png\" cell 32x32 key black",
                         "coin.png\" cell 16x16", "bat/bat%d.bmp\" key white"),
                    PICK(seed, "", "pivot bottom", "pivot 3 4"));
    for (int i = 0; i < CLIPS; i++) {
        fk_buffer_print(&text, "clip c%d frames %s", i, PICK(seed, "0-3", "3 1 2", "2 2 0"));
        fk_buffer_print(&text, " hold %s", PICK(seed, "3t", "70ms"));
        fk_buffer_print(&text, " %s\n",
                        PICK(seed, "", "pingpong", "then c0", "reverse passes 2", "flip x move 1 2",
                             "loop-from 1 box b 1 2 3 4"));
        fk_buffer_print(&text, "step 1 event e%d\n", random_between(seed, 0, 5));
    }
    int first = random_between(seed, 0, 3);
    for (int i = first; i < first + INPUTS; i++) {
        fk_buffer_print(&text, "input i%d %s\n", i,
                        kinds[kinds_agree ? i % 3 : random_between(seed, 0, 2)]);
        fk_buffer_print(&text, "rule %s", PICK(seed, "any", "c0", "c1 c2", "c3"));
        fk_buffer_print(&text, " -> c%d", random_between(seed, 0, CLIPS - 1));
        fk_buffer_print(&text, " if i%d %s\n", i, PICK(seed, "", "at-end", "keep-phase"));
    }
    scratch_file(name, text.bytes, text.size);
    fk_buffer_free(&text);
}

static void assert_same_play(const fk_book *alone, const fk_book *part, uint64_t *seed) {
    int clip = random_between(seed, 0, fk_clip_count(alone) - 1);
    fk_actor a = fk_actor_start(alone, clip), b = fk_actor_start(part, clip);
    for (int i = 0; i < 100; i++) {
        int input = random_between(seed, 0, INPUTS - 1), value = random_between(seed, 0, 2) == 0;
        fk_time time = random_between(seed, 0, 300) * MS;
        fk_actor_set(&a, alone, input, value);
        fk_actor_set(&b, part, input, value);
        assert_int_equal(hash_events(0, fk_actor_advance(&a, alone, time), 0),
                         hash_events(0, fk_actor_advance(&b, part, time), 0));
        assert_memory_equal(&a, &b, sizeof a);
    }
}

/* As a layer, the part shows the drawing that its file would, over any other part. */
static void assert_same_layer(const fk_book *alone, const fk_book *part) {
    const fk_book *whole = fk_book_whole(part);
    const fk_book *body = fk_book_part(whole, fk_part_name(whole, 0));
    for (int i = 0; i < fk_drawing_count(body); i++) {
        fk_sprite worn = fk_sprite_layer(fk_drawing_sprite(body, i), part);
        assert_true((worn.book != NULL) == (i < fk_drawing_count(alone)));
        if (worn.book)
            assert_drawings_alike(alone, i, worn.book, worn.drawing);
    }
}

static void assert_parts_are_their_files(const fk_book *whole, const char *prefix,
                                         fk_book *const *alone, int count, uint64_t *seed) {
    assert_non_null(whole);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%sf%d", prefix, i);
        const fk_book *part = fk_book_part(whole, name);
        assert_non_null(part);
        assert_ptr_equal(fk_book_whole(part), whole);
        assert_books_alike(alone[i], part);
        assert_same_play(alone[i], part, seed);
        assert_same_layer(alone[i], part);
    }
}

/* The first two files are an Aseprite file and an atlas, and the rest are .flick files. */
static void load_each_alone(const char *folder, uint64_t *seed, bool kinds_agree, fk_book **alone,
                            int count) {
    char name[64];
    snprintf(name, sizeof name, "%s/page.png", folder);
    scratch_copy(name, FIXTURES "atlas/page.png");
    for (int i = 0; i < count; i++) {
        snprintf(name, sizeof name, "%s/f%d.%s", folder, i, i > 1 ? "flick" : i ? "xml" : "ase");
        if (i > 1)
            write_random_flick(seed, name, kinds_agree);
        else
            scratch_copy(name,
                         i ? FIXTURES "atlas/sparrow.xml" : FIXTURES "aseprite/tiles.aseprite");
        alone[i] = must_load(scratch_path(name), NULL);
    }
}

TEST(every_part_gives_the_traces_and_pixels_of_its_file_alone) {
    uint64_t seed = 12;
    for (int round = 0; round < PACKS; round++) {
        char folder[16];
        fk_book *alone[MOST_FILES];
        int count = random_between(&seed, 4, MOST_FILES);
        snprintf(folder, sizeof folder, "in%d", round);
        load_each_alone(folder, &seed, round % 2, alone, count);

        const char *input = scratch_path(folder);
        const char *again[] = {ART "coin.png", scratch_path("game.fkb")};
        fk_pack_options options = {.turn = round & 2, .raw = round & 4, .max_size = 64 << round};
        assert_true(fk_pack_files(&input, 1, again[1], &options, NULL, NULL));
        fk_book *loose = fk_load_assets(&input, 1, NULL, NULL);
        assert_non_null(loose);
        assert_int_equal(fk_part_count(loose), count);
        fk_book *forms[] = {loose, fk_pack(loose, &options, NULL), must_load(again[1], NULL),
                            fk_load_assets(&again[1], 1, NULL, NULL),
                            fk_load_assets(again, 2, NULL, NULL)};
        for (int i = 0; i < FK_COUNT(forms); i++) {
            assert_parts_are_their_files(forms[i], i == 4 ? "game/" : "", alone, count, &seed);
            fk_book_free(forms[i]);
        }
        for (int i = 0; i < count; i++)
            fk_book_free(alone[i]);
    }
}

static fk_book *load_folder(const char *folder) {
    const char *path = scratch_path(folder);
    fk_error error;
    warnings[0] = 0;
    fk_load_options options = {.on_warning = collect_lines, .user = warnings};
    fk_book *book = fk_load_assets(&path, 1, &options, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

static void write_character(const char *folder, int number, const char *line, int lines) {
    char name[64];
    fk_buffer text = fk_buffer_start(NULL);
    fk_buffer_print(&text,
                    "source \"" ART "coin.png\" cell 16x16\nclip a\nclip b\n"
                    "input speed%d number\n",
                    number);
    for (int i = 0; i < lines; i++)
        fk_buffer_print(&text, "%s speed%d = %d\n", line, number, i);
    snprintf(name, sizeof name, "%s/c%d.flick", folder, number);
    scratch_file(name, text.bytes, text.size);
    fk_buffer_free(&text);
}

TEST(the_whole_book_keeps_its_joined_rules_only_while_they_fit) {
    for (int count = 1; count <= 12; count++) {
        write_character("twelve", count, "rule a -> b if", 1);
        fk_book *book = load_folder("twelve");
        assert_int_equal(fk_rule_count(book), count <= FK_MAX_NUMBERS ? count : 0);
        assert_int_equal(fk_input_count(book), fk_rule_count(book));
        assert_int_equal(strstr(warnings, "each part keeps its own") != NULL,
                         count > FK_MAX_NUMBERS);
        assert_int_equal(fk_clip_count(book), 2 * count);
        assert_int_equal(fk_rule_count(fk_book_part(book, "c1")), 1);
        fk_book_free(book);
    }
    write_character("rules", 1, "rule a -> b if", 600);
    write_character("rules", 2, "rule a -> b if", 600);
    fk_book_free(load_folder("rules"));
    assert_contains(warnings, "too many rules");

    write_character("rules", 2, "rule a -> b if", FK_MAX_RULES + 1);
    fk_error error;
    assert_null(fk_load_assets((const char *[]){scratch_path("rules")}, 1, NULL, &error));
    assert_contains(error.message, "c2.flick: a book has at most 1024 rules");
}

TEST(parts_are_named_as_their_clips_prefixes) {
    write_character("named/hero", 1, "", 0);
    scratch_text("named/hero/hero.flick", "source \"" ART "coin.png\"\nclip a\n");
    scratch_copy("named/hero/hero.aseprite", FIXTURES "aseprite/tiles.aseprite");
    scratch_copy("named/hero/portrait.png", ART "coin.png");
    const char *paths[] = {scratch_path("named/hero"), ART "bat"};
    warnings[0] = 0;
    fk_book *book = fk_load_assets(
        paths, 2, &(fk_load_options){.on_warning = collect_lines, .user = warnings}, NULL);
    const char *expected[] = {"hero/c1", "hero", "hero.2", "bat"};
    assert_int_equal(fk_part_count(book), FK_COUNT(expected));
    for (int i = 0; i < FK_COUNT(expected); i++)
        assert_string_equal(fk_part_name(book, i), expected[i]);
    assert_contains(warnings,
                    "hero.flick: two parts are named 'hero', so the second is renamed to 'hero.2'");
    fk_book_free(book);

    book = fk_load_assets(&paths[1], 1, NULL, NULL);
    assert_int_equal(fk_part_count(book), 0);
    fk_book_free(book);
}

TEST(options_reach_the_parts_of_a_packed_file) {
    write_character("held", 1, "rule any -> b if", 1);
    const char *input = scratch_path("held"), *packed = scratch_path("held.fkb");
    assert_true(fk_pack_files(&input, 1, packed, NULL, NULL, NULL));
    for (ration memory = {.asked = 1}; memory.asked >= memory.refused; memory.refused++) {
        fk_load_options options = {.source = {.hold = 7 * MS, .keyed = true},
                                   .allocator = rationed(&memory)};
        fk_error error;
        memory.asked = 0;
        fk_book *book = fk_load_assets(&packed, 1, &options, &error);
        if (memory.asked > memory.refused)
            assert_true(!book && error.status == FK_ERROR_MEMORY);
        else
            assert_int_equal(fk_step_get(fk_book_part(book, "c1"), 0, 0)->hold, 7 * MS);
        fk_book_free(book);
        assert_int_equal(memory.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_gives_the_traces_and_pixels_of_its_file_alone),
        cmocka_unit_test(the_whole_book_keeps_its_joined_rules_only_while_they_fit),
        cmocka_unit_test(parts_are_named_as_their_clips_prefixes),
        cmocka_unit_test(options_reach_the_parts_of_a_packed_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
