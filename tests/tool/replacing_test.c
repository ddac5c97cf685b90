/* Which files each command may replace, and what it says of those that it leaves behind. */
#include "codecs/bytes.h"
#include "codecs/png.h"
#include "support/alike.h"
#include "support/support.h"

#include <jansson.h>
#include <libdeflate.h>
#include <unistd.h>

#define HERO "'" ART "hero.flick'"
#define COIN "'" ART "coin.png' --cell 16x16"
#define RUNNER "'" PROJECT_DIR "/tests/release/art/runner.flick' --machine c64"
#define ROBOT "'" PROJECT_DIR "/tests/release/art/robot.flick' --machine zx"

static const char *must_run(const char *words) {
    tool_run run = run_tool("%s", words);
    if (run.status)
        fail_msg("%s: %s", words, run.err);
    return run.err;
}

/* The command spares the file until it is forced, and then needs no flag to run again. */
static void assert_needs_force(const char *words, const char *path) {
    size_t size = 0, size_after = 0;
    char *before = read_whole_file(path, &size);
    tool_run run = run_tool("%s", words);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, strrchr(path, '/') + 1);
    assert_contains(run.err, "--force");
    char *after = read_whole_file(path, &size_after);
    assert_true(size == size_after && memcmp(before, after, size) == 0);
    free(after);
    assert_int_equal(run_tool("%s --force", words).status, 0);
    after = read_whole_file(path, &size_after);
    assert_true(size != size_after || memcmp(before, after, size) != 0);
    free(before);
    free(after);
    assert_int_equal(run_tool("%s", words).status, strncmp(words, "init", 4) == 0);
}

TEST(a_users_files_are_replaced_only_by_force) {
    const char *makefile = "all: \\\n  game\n\ngame:\n\tcc game.c\n";
    const char *const cases[][3] = {
        {"pack " HERO " -o package.json", "package.json", "{\"name\": \"game\"}"},
        {"pack " HERO " -o a.json", "a.json", "{\"meta\": {\"app\": \"Aseprite\"}}"},
        {"pack " HERO " -o b.json --max-size 64", "b-1.json", "[1, 2]"},
        {"pack " HERO " -o c.fkb --depfile Makefile", "Makefile", makefile},
        {"pack " HERO " -o c.fkb --depfile rules.mk", "rules.mk", "all: game\n\n"},
        {"pack " HERO " -o c.fkb --depfile notes", "notes", "buy milk"},
        {"pack " HERO " -o d.fkb", "d.fkb", "my notes"},
        {"pack " HERO " -o e.c", "e.c", "int main(void);\n"},
        {"pack " HERO " -o f.c", "f.h", "/* W"},
        {"render " HERO " -o g.gif", "g.gif", "my notes"},
        {"retro " RUNNER " -o h", "h/demo.s", "; My game.\n"},
        {"retro " RUNNER " -o i", "i/book.inc", "; My tables.\n"},
        {"retro " RUNNER " -o j", "j/sprites.bin", "my sprites"},
        {"init k.png", "k.flick", "# Mine.\n"},
        {"pack " HERO " -o l.json", "l.png", NULL},
        {"render " HERO " -o m.png", "m.png", NULL},
        {"render " HERO " -o n%d.png", "n2.png", NULL},
        {"unpack " HERO " -o o", "o/3.png", NULL}};
    scratch_copy("k.png", ART "coin.png");
    for (int i = 0; i < FK_COUNT(cases); i++)
        assert_needs_force(cases[i][0], cases[i][2] ? scratch_text(cases[i][1], cases[i][2])
                                                    : scratch_copy(cases[i][1], ART "slime.png"));
}

TEST(a_refusal_writes_nothing_and_force_spares_the_inputs) {
    scratch_copy("own/coin.png", ART "coin.png");
    assert_int_equal(run_tool("pack " HERO " -o own/coin.json").status, 1);
    assert_int_not_equal(access(scratch_path("own/coin.json"), F_OK), 0);
    assert_contains(run_tool("pack own/coin.png -o own/coin.json --force").err, "also an input");
    assert_contains(run_tool("render own/coin.png -o own/coin.png --force").err, "also an input");
}

TEST(other_art_replaces_an_earlier_output_with_no_flag) {
    const char *const commands[] = {"pack %s -o again.json --max-size 64 --depfile again.d",
                                    "pack %s -o again.fkb --depfile again.d",
                                    "pack %s -o again.c",
                                    "render %s -o again.gif",
                                    "render %s -o moving.png",
                                    "render %s -o again%%02d.png",
                                    "unpack %s -o again"};
    for (int i = 0; i < FK_COUNT(commands) * 2; i++)
        assert_int_equal(run_tool(commands[i / 2], i % 2 ? COIN : HERO).status, 0);
    must_run("retro " RUNNER " -o again");
    must_run("retro " ROBOT " -o again");
    must_run("retro " ROBOT " -o again --masks none");
    must_run("retro " RUNNER " -o again --video ntsc");
}

TEST(an_image_that_is_named_replaces_any_of_its_kind) {
    scratch_copy("named.gif", FIXTURES "image/disposal.gif");
    scratch_copy("named.apng", FIXTURES "image/piped.apng");
    must_run("render " HERO " -o named.gif");
    must_run("render " HERO " -o named.apng");
    fk_book *book = must_load(ART "hero.flick", NULL);
    assert_true(fk_save_drawing(book, 0, scratch_copy("named.png", ART "coin.png"), NULL, NULL));
    fk_error error;
    const char *notes = scratch_text("notes.png", "my notes");
    assert_false(fk_save_drawing(book, 0, notes, NULL, &error));
    assert_int_equal(error.status, FK_ERROR_FILE);
    assert_true(fk_save_drawing(book, 0, notes, &(fk_save_options){.force = true}, NULL));
    fk_book_free(book);
}

/* Version 1.0.0 wrote frames just as the encoder gives them, with no signature. */
static void write_unsigned_frame(const char *name) {
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 128};
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, pixels, 2, 1, NULL));
    scratch_file(name, png.bytes, png.size);
    fk_buffer_free(&png);
}

TEST(frames_and_assembly_of_the_first_release_are_recognised) {
    write_unsigned_frame("first/0.png");
    must_run("unpack " COIN " -o first");
    scratch_text("first/player.inc",
                 "; The Flickbook player for the 6502. Include book.inc first.\r\n");
    scratch_text("first/demo.s", "; Plays each clip in turn on an NES.\n");
    scratch_text("first/book.inc", "; A book for the NES, written by flickbook retro.\n");
    scratch_text("first/sprites.bin", "old");
    must_run("retro " RUNNER " -o first");
}

/* Writes a page with its rows compressed at another level, and returns its size. A stored file
 * would not do, because each version of libdeflate gives other bytes. */
static size_t write_recompressed_page(const char *name, const char *page, int level) {
    static char rows[1 << 20], stream[1 << 20];
    size_t size, row_bytes, at = FK_PNG_SIGNATURE_SIZE;
    char *bytes = read_whole_file(scratch_path(page), &size);
    assert_non_null(bytes);
    while (memcmp(bytes + at + 4, "IDAT", 4) != 0)
        at += fk_big32((uint8_t *)bytes + at) + FK_PNG_CHUNK_OVERHEAD;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    assert_int_equal(libdeflate_zlib_decompress(decompressor, bytes + at + 8, size - at - 8, rows,
                                                sizeof rows, &row_bytes),
                     LIBDEFLATE_SUCCESS);
    fk_buffer png = fk_buffer_start(NULL);
    fk_buffer_append(&png, bytes, at);
    fk_png_put_chunk(&png, "IDAT", stream,
                     libdeflate_zlib_compress(compressor, rows, row_bytes, stream, sizeof stream));
    fk_png_put_chunk(&png, "IEND", NULL, 0);
    scratch_file(name, png.bytes, png.size);
    size = png.size;
    fk_buffer_free(&png);
    libdeflate_free_compressor(compressor);
    libdeflate_free_decompressor(decompressor);
    free(bytes);
    return size;
}

/* Version 1.0.0 compressed an atlas's pages at level 4. These have no JSON to speak for them. */
TEST(pages_are_smaller_than_the_first_releases_which_are_still_recognised) {
    must_run("pack " ART "backdrop.png -o new.json");
    size_t size;
    free(read_whole_file(scratch_path("new.png"), &size));
    assert_true(size < write_recompressed_page("old.png", "new.png", 4));
    must_run("pack " COIN " -o old.json");
    write_recompressed_page("foreign.png", "new.png", 1);
    assert_int_equal(run_tool("pack " COIN " -o foreign.json").status, 1);
}

TEST(an_atlas_is_recognised_after_a_formatter_and_an_optimiser) {
    must_run("pack " COIN " -o web.json");
    json_t *atlas = json_load_file(scratch_path("web.json"), 0, NULL);
    assert_int_equal(json_dump_file(atlas, scratch_path("web.json"), JSON_COMPACT | JSON_SORT_KEYS),
                     0);
    json_decref(atlas);
    FILE *page = fopen(scratch_path("web.png"), "ab"); /* Its bytes change, but not its size. */
    assert_non_null(page);
    fputc(0, page);
    fclose(page);
    must_run("pack " HERO " -o web.json");

    remove(scratch_path("web.json"));
    must_run("pack " COIN " -o web.json");
    assert_needs_force("pack " COIN " -o web.json", scratch_copy("web.png", ART "hero.png"));
}

static void note_kind(void *seen, fk_warning kind, const char *message) {
    (void)message;
    *(unsigned *)seen |= 1U << kind;
}

TEST(what_a_longer_output_has_left_is_named_and_kept) {
    must_run("render " COIN " -o left%d.png");
    assert_string_equal(must_run("render '" ART "bat' -o left%d.png"),
                        "left6.png: it is left over from an earlier output, and is not part of "
                        "this one; there are 2 such files, up to left7.png\n");
    assert_int_equal(access(scratch_path("left7.png"), F_OK), 0);
    must_run("unpack " COIN " -o left");
    scratch_copy("left/7.png", ART "coin.png");
    assert_string_equal(must_run("unpack '" ART "bat' -o left"),
                        "left/6.png: it is left over from an earlier output, and is not part of "
                        "this one\n");
    assert_null(strstr(must_run("pack " HERO " -o left.json --max-size 64"), "left over"));
    assert_contains(must_run("pack " HERO " -o left.json"), "left-1.png: it is left over");

    unsigned seen = 0;
    fk_pack_options options = {.load = {.on_warning_kind = note_kind, .user = &seen}};
    const char *input = ART "hero.flick";
    assert_true(fk_pack_files(&input, 1, scratch_path("left.json"), &options, NULL, NULL));
    assert_int_equal(seen, 1U << FK_WARNING_LEFTOVER | 1U << FK_WARNING_LOSS);
}

TEST(lack_of_memory_while_judging_old_files_is_reported) {
    fk_book *book = must_load(FIXTURES "image/disposal.gif", NULL);
    for (ration memory = {.asked = 1}; memory.asked >= memory.refused; memory.refused++) {
        write_unsigned_frame("starved/0.png");
        write_unsigned_frame("starved/4.png");
        memory.asked = 0;
        fk_save_options options = {.allocator = rationed(&memory)};
        fk_error error;
        bool saved = fk_save_drawings(book, scratch_path("starved"), &options, &error);
        assert_true(memory.asked > memory.refused ? !saved && error.status == FK_ERROR_MEMORY
                                                  : saved);
        assert_int_equal(memory.held, 0);
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_users_files_are_replaced_only_by_force),
        cmocka_unit_test(a_refusal_writes_nothing_and_force_spares_the_inputs),
        cmocka_unit_test(other_art_replaces_an_earlier_output_with_no_flag),
        cmocka_unit_test(an_image_that_is_named_replaces_any_of_its_kind),
        cmocka_unit_test(frames_and_assembly_of_the_first_release_are_recognised),
        cmocka_unit_test(pages_are_smaller_than_the_first_releases_which_are_still_recognised),
        cmocka_unit_test(an_atlas_is_recognised_after_a_formatter_and_an_optimiser),
        cmocka_unit_test(what_a_longer_output_has_left_is_named_and_kept),
        cmocka_unit_test(lack_of_memory_while_judging_old_files_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
