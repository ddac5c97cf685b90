/* A .fkb as the source of a .flick, and images that are decoded late and once. */
#include "document/document.h"
#include "support/books.h"
#include "support/forge.h"
#include "support/ledger.h"
#include "support/shelf.h"

#define SHEET "source \"" ART "hero.png\" cell 32x32\n"

static void pack_text(const char *output, const char *text) {
    const char *input = scratch_text("packed.flick", text);
    fk_error error;
    if (!fk_pack_files(&input, 1, scratch_path(output), &(fk_pack_options){.raw = true}, NULL,
                       &error))
        fail_msg("%s", error.message);
}

static fk_book *load_text(const char *text, const fk_load_options *options) {
    return must_load(scratch_text("main.flick", text), options);
}

static const char *clip_after_hit(const fk_book *book, const char *from) {
    fk_actor actor = fk_actor_start(book, fk_clip_find(book, from));
    fk_actor_set(&actor, book, fk_input_find(book, "hit"), 1);
    fk_actor_advance(&actor, book, MS);
    return fk_clip_get(book, actor.player.clip)->name;
}

TEST(an_any_rule_stays_with_its_source_and_the_clips_of_the_flick) {
    pack_text("a.fkb", SHEET "clip idle row 0\nclip hurt row 1\ninput hit flag\n"
                             "rule any -> hurt if hit\n");
    fk_book *book = load_text("source a.fkb prefix a/\nsource a.fkb prefix b/\n"
                              "clip own frames 0\nclip b/idle hold 1s\n",
                              NULL);
    assert_string_equal(clip_after_hit(book, "a/idle"), "a/hurt");
    assert_string_equal(clip_after_hit(book, "b/idle"), "b/hurt");
    assert_string_equal(clip_after_hit(book, "own"), "a/hurt");
    fk_book_free(book);

    book = load_text("source a.fkb\nclip own frames 0\n", NULL);
    assert_int_equal(fk_rule_get(book, 0)->from_count, 0);
    fk_book_free(book);
}

TEST(a_source_numbers_its_events_as_they_come_and_a_pack_as_they_were) {
    pack_text("events.fkb", SHEET "clip a frames 0-1\nstep 1 event late\nstep 0 event early\n");
    fk_book *book = load_text("source events.fkb\n", NULL);
    assert_string_equal(fk_event_name(book, 0), "early");
    fk_book_free(book);
    book = fk_load_assets((const char *[]){scratch_path("events.fkb")}, 1, NULL, NULL);
    assert_string_equal(fk_event_name(book, 0), "late");
    fk_book_free(book);
}

TEST(a_packed_clip_is_changed_as_its_original_would_be) {
    static const char *const originals[] = {"",
                                            "once",
                                            "reverse",
                                            "pingpong",
                                            "reverse pingpong",
                                            "pingpong once",
                                            "passes 3",
                                            "pingpong passes 3",
                                            "loop-from 2",
                                            "reverse loop-from 2",
                                            "pingpong loop-from 1",
                                            "passes 2 loop-from 1",
                                            "reverse pingpong passes 4 loop-from 3"};
    static const char *const changes[] = {
        "forward", "loop-from 1", "loop-from 4", "reverse", "pingpong",
        "once",    "passes 2",    "loop",        "then c0", "forward loop loop-from 3"};
    fk_buffer clips = fk_buffer_start(NULL), likes = clips;
    fk_buffer_print(&clips, SHEET);
    for (int i = 0; i < FK_COUNT(originals); i++) {
        fk_buffer_print(&clips, "clip c%d frames 3-7 %s\n", i, originals[i]);
        for (int k = 0; k < FK_COUNT(changes); k++)
            fk_buffer_print(&likes, "clip \"%s + %s\" like c%d %s\n", originals[i], changes[k], i,
                            changes[k]);
    }
    pack_text("clips.fkb", (char *)clips.bytes);
    fk_buffer_print(&clips, "%s", (char *)likes.bytes);
    fk_book *direct = load_text((char *)clips.bytes, NULL);
    clips.size = 0;
    fk_buffer_print(&clips, "source clips.fkb\n%s", (char *)likes.bytes);
    fk_book *packed = load_text((char *)clips.bytes, NULL);
    for (int i = 0; i < fk_clip_count(direct); i++) {
        const char *name = fk_clip_get(direct, i)->name;
        char expected[256];
        snprintf(expected, sizeof expected, "%s", clip_text(direct, name));
        if (strcmp(clip_text(packed, name), expected) != 0)
            fail_msg("%s gives %s, not %s", name, clip_text(packed, name), expected);
    }
    assert_string_equal(clip_text(packed, "reverse pingpong + forward"), "|3 4 5 6 7");
    assert_string_equal(clip_text(packed, "reverse + loop-from 1"), "7 6 5 |4 3");
    fk_book_free(direct);
    fk_book_free(packed);
    fk_buffer_free(&clips);
    fk_buffer_free(&likes);
}

TEST(a_packed_clip_with_tags_inside_still_counts_positions) {
    scratch_copy("page.png", ART "coin.png");
    fk_buffer json =
        forge_text("{\"frames\":[", "{\"frame\":{\"x\":%d,\"y\":0,\"w\":1,\"h\":1}},", 3,
                   "{\"frame\":{\"x\":3,\"y\":0,\"w\":1,\"h\":1}}],\"meta\":{"
                   "\"image\":\"page.png\",\"frameTags\":["
                   "{\"name\":\"a\",\"from\":0,\"to\":3},"
                   "{\"name\":\"b\",\"from\":1,\"to\":2,\"repeat\":2}]}}");
    scratch_file("nested.json", json.bytes, json.size);
    fk_buffer_free(&json);
    pack_text("nested.fkb", "source nested.json\n");
    char warnings[WARNINGS_SIZE] = "";
    fk_book *book = load_text("source nested.fkb\nclip a loop-from 3 forward\n",
                              &(fk_load_options){.on_warning = collect_lines, .user = warnings});
    assert_string_equal(clip_text(book, "a"), "0 1 2 1 2 |3");
    assert_contains(warnings, "main.flick:2: 'a' was packed with tags inside it");
    fk_book_free(book);
    fk_error error;
    assert_null(fk_load(scratch_text("bad.flick", "source nested.fkb\nclip a loop-from 4\n"), NULL,
                        &error));
    assert_contains(error.message, "there is no position 4");
}

static bool count_decodes(fk_context *context, void *count, uint8_t *const *pixels) {
    (void)context;
    memset(pixels[0], 255, 4);
    return ++*(int *)count;
}

TEST(an_image_is_decoded_once_and_only_when_the_book_is_built) {
    fk_context context;
    fk_context_start(&context, NULL);
    int decodes = 0;
    fk_document *file = fk_document_create(&context), *whole = fk_document_create(&context);
    assert_true(
        fk_document_add_image(file, fk_images_add(&context, 2, 1, 1, count_decodes, &decodes), 0));
    fk_source_options keyed = {.keyed = true, .key = {255, 255, 255, 255}};
    assert_non_null(fk_document_append(whole, file, &keyed));
    assert_non_null(fk_document_append(whole, file, &keyed));
    assert_non_null(fk_document_append(whole, file, &(fk_source_options){.grid = {1, 1, 0, 0}}));
    assert_int_equal(decodes, 0);
    fk_book *book = fk_document_build(whole);
    fk_context_free(&context);
    assert_int_equal(decodes, 1);
    assert_true(fk_drawing_count(book) == 4 && fk_page_count(book) == 2);
    assert_int_equal(fk_page_get(book, 0)->pixels[3], 0);
    assert_int_equal(fk_page_get(book, 1)->pixels[3], 255);
    fk_book_free(book);
}

TEST(damaged_pixels_name_their_file_and_the_line_that_asked_for_it) {
    fk_buffer png = forge_png(64, 1);
    png.bytes[png.size - 24] ^= 0xFF;
    scratch_file("bad.png", png.bytes, png.size);
    fk_buffer_free(&png);
    fk_error error;
    const char *path = scratch_text("a.flick", "\nsource bad.png key red\nclip a\n");
    assert_null(fk_load(path, NULL, &error));
    assert_contains(error.message, "a.flick:2: ");
    assert_contains(error.message, "bad.png: ");
    assert_null(fk_load_assets(&path, 1, NULL, &error));
    assert_contains(error.message, "a.flick:2: ");
}

static void shorten_file(void *file, const char *task, int done, int total) {
    (void)task, (void)done, (void)total;
    ((shelf_file *)file)->size--;
}

TEST(a_large_file_is_opened_again_and_must_not_have_changed) {
    shelf files = {0};
    fk_buffer padded = forge_aseprite(4, 2);
    fk_buffer_extend(&padded, 1 << 16);
    shelf_add(&files, "a.aseprite", padded.bytes, padded.size);
    shelf_add(&files, "a.flick", "source a.aseprite", 17);
    fk_buffer_free(&padded);
    fk_load_options options = {.files = shelf_files(&files), .confined = true};
    fk_book_free(must_load("a.flick", &options));
    options.on_progress = shorten_file;
    options.user = shelf_find(&files, "a.aseprite");
    fk_error error;
    assert_null(fk_load("a.flick", &options, &error));
    assert_string_equal(error.message, "a.flick:1: a.aseprite: it changed while it was being read");
    assert_int_equal(files.open_count, 0);
    shelf_free(&files);
}

TEST(the_original_of_a_keyed_image_is_freed_at_once) {
    enum { SIDE = 512, BYTES = SIDE * SIDE * 4, SHEETS = 8 };
    for (int i = 0; i < SHEETS; i++) {
        char name[16];
        snprintf(name, sizeof name, "keyed%d.png", i);
        fk_buffer png = forge_png(SIDE, 1);
        scratch_file(name, png.bytes, png.size);
        fk_buffer_free(&png);
    }
    ledger accounts = {0};
    fk_book_free(load_text("source keyed%d.png key red\n",
                           &(fk_load_options){.allocator = ledger_allocator(&accounts)}));
    assert_in_range(accounts.peak, SHEETS * BYTES, (SHEETS + 3) * BYTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_any_rule_stays_with_its_source_and_the_clips_of_the_flick),
        cmocka_unit_test(a_source_numbers_its_events_as_they_come_and_a_pack_as_they_were),
        cmocka_unit_test(a_packed_clip_is_changed_as_its_original_would_be),
        cmocka_unit_test(a_packed_clip_with_tags_inside_still_counts_positions),
        cmocka_unit_test(an_image_is_decoded_once_and_only_when_the_book_is_built),
        cmocka_unit_test(damaged_pixels_name_their_file_and_the_line_that_asked_for_it),
        cmocka_unit_test(a_large_file_is_opened_again_and_must_not_have_changed),
        cmocka_unit_test(the_original_of_a_keyed_image_is_freed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
