/* The plain JSON atlas, looked up as Phaser and Pixi look it up. */
#include "base/memory.h"
#include "support/alike.h"
#include "support/books.h"
#include "support/ledger.h"

#include <jansson.h>

static json_t *must_parse(const char *name) {
    json_t *root = json_load_file(scratch_path(name), 0, NULL);
    assert_non_null(root);
    return root;
}

TEST(phaser_finds_a_tags_frames_by_their_numbers) {
    assert_int_equal(run_tool("pack '" ART "hero.flick' '" ART "bat' -o two.json").status, 0);
    json_t *root = must_parse("two.json"), *frames = json_object_get(root, "frames"), *tag;
    json_t *tags = json_object_get(json_object_get(root, "meta"), "frameTags");
    size_t i;
    assert_true(json_array_size(tags) > 5);
    json_array_foreach(tags, i, tag) {
        const char *name;
        int from, to;
        assert_int_equal(json_unpack(tag, "{sssisi}", "name", &name, "from", &from, "to", &to), 0);
        json_t *names = json_object_get(json_object_get(root, "animations"), name);
        for (int k = from; k <= to; k++) {
            char key[16];
            snprintf(key, sizeof key, "%d", k);
            json_t *named =
                json_object_get(frames, json_string_value(json_array_get(names, k - from)));
            json_t *numbered = json_object_get(frames, key);
            json_object_del(numbered, "aliasOf");
            assert_true(json_equal(named, numbered));
        }
    }
    json_decref(root);
}

TEST(a_clip_with_no_tag_is_warned_of) {
    scratch_copy("hero.png", ART "hero.png");
    scratch_text("hops.flick",
                 "source hero.png cell 32x32\nclip run frames 0-2\nclip hop frames 0 2 1\n");
    assert_contains(run_tool("pack hops.flick -o hops.json").err,
                    "frameTags entry for frames that are not consecutive (--format phaser needs "
                    "none): clip 'hop'\n");
    scratch_text("rows.flick", "source hero.png cell 32x32\nclip a row 1\nclip b row 2\n");
    assert_contains(run_tool("pack rows.flick --max-size 100 -o rows.json").err,
                    "frame numbers that Phaser");
}

/* Each clip fits on a page, but they share pictures, and together they do not. */
static const char chain[] = "clip a frames 8-11\nclip b frames 11-14\nclip c frames 14-17\n"
                            "clip d frames 17-20\nclip e frames 8 20\nclip f frames 9 19\n";

TEST(pixi_finds_each_clip_whole_on_one_page) {
    fk_book *book = must_flick(chain);
    fk_pack_report report;
    assert_true(fk_pack_save(book, scratch_path("chain.json"), &(fk_pack_options){.max_size = 72},
                             &report, NULL));
    fk_book *back = must_load(scratch_path("chain.json"), NULL);
    assert_int_equal(fk_page_count(back), report.pages);
    assert_true(fk_drawing_count(back) > fk_drawing_count(book));
    for (int i = 0; i < fk_clip_count(book); i++) {
        int clip = fk_clip_find(back, fk_clip_get(book, i)->name);
        for (int k = 0; k < fk_clip_get(book, i)->step_count; k++) {
            const fk_step *step = fk_step_get(back, clip, k);
            assert_int_equal(step->anchor->page, fk_step_get(back, clip, 0)->anchor->page);
            assert_drawings_alike(book, fk_step_get(book, i, k)->drawing, back, step->drawing);
        }
    }
    fk_book_free(back);
    fk_book_free(book);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    fk_book *book = must_flick(chain);
    bool ok = false;
    for (long request = 1; !ok; request++) {
        ledger accounts = {.fail_at = request};
        fk_pack_options options = {.max_size = 72, .load.allocator = ledger_allocator(&accounts)};
        fk_error error;
        ok = fk_pack_save(book, scratch_path("dry.json"), &options, NULL, &error);
        assert_int_equal(accounts.held, 0);
        assert_true(ok || error.status == FK_ERROR_MEMORY);
    }
    fk_book_free(book);
}

TEST(a_drawing_gets_one_frame_for_each_of_its_pivots) {
    enum { PIVOTS = 2000 };
    fk_buffer text = fk_buffer_start(NULL);
    fk_buffer_print(&text, "source \"%s\" cell 16x16\n", ART "coin.png");
    for (int i = 0; i < 2 * PIVOTS; i++)
        fk_buffer_print(&text, "clip c%d frames 0 1 pivot %d.5 1\n", i, i % PIVOTS);
    scratch_file("pivots.flick", text.bytes, text.size);
    fk_buffer_free(&text);
    assert_int_equal(run_tool("pack pivots.flick -o pivots.json").status, 0);
    fk_book *book = must_load(scratch_path("pivots.json"), NULL);
    assert_int_equal(fk_drawing_count(book), 6 + 2 * PIVOTS);
    const fk_step *first = fk_step_get(book, fk_clip_find(book, "c777"), 1);
    assert_int_equal(fk_step_get(book, fk_clip_find(book, "c2777"), 1)->drawing, first->drawing);
    assert_true(fk_drawing_get(book, first->drawing)->pivot.x == 777.5F);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawing_gets_one_frame_for_each_of_its_pivots),

        cmocka_unit_test(phaser_finds_a_tags_frames_by_their_numbers),
        cmocka_unit_test(a_clip_with_no_tag_is_warned_of),
        cmocka_unit_test(pixi_finds_each_clip_whole_on_one_page),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
