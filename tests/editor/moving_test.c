/* Saving under another name, in the model. */
#include "editor/opened.h"

#include "system/disk.h"

static void add_event(editing *e, const char *name) {
    must_apply(e, (fk_edit){.kind = FK_EDIT_ADD, .item = {FK_ITEM_EVENT, name, 0}});
}

static void must_save_as(editing *e, const char *name) {
    fk_error error;
    if (!editing_save_as(e, scratch_path(name), &error))
        fail_msg("%s", error.message);
    assert_string_equal(editing_get(e)->path, scratch_path(name));
    assert_false(editing_get(e)->unsaved);
}

static void assert_loads(const char *name, int clips) {
    fk_error error;
    fk_book *book = fk_load(scratch_path(name), NULL, &error);
    if (!book)
        fail_msg("%s", error.message);
    assert_int_equal(fk_clip_count(book), clips);
    fk_book_free(book);
}

TEST(every_kind_of_path_still_leads_to_its_file_and_nothing_else_changes) {
    scratch_copy("my art/hero.png", ART "hero.png");
    scratch_text("my art/moves.flick", "clip walk row 1\n");
    scratch_text("deep/er/notes", "");
    editing *e = must_open(scratch_text("my art/hero.flick",
                                        "\xEF\xBB\xBFsource\t./hero.png  cell 32x32 # hero.png\r\n"
                                        "include \"moves.flick\"\r\n"
                                        "layer hero.png a hero.png recolor hero.png hero.png\r\n"
                                        "layer hero.png b hero.png recolour #000000=#ffffff"),
                           NULL);
    must_save_as(e, "deep/er/copy.flick");
    assert_file("deep/er/copy.flick",
                "\xEF\xBB\xBFsource\t\"../../my art/hero.png\"  cell 32x32 # hero.png\r\n"
                "include \"../../my art/moves.flick\"\r\n"
                "layer hero.png a \"../../my art/hero.png\" recolor \"../../my art/hero.png\" "
                "\"../../my art/hero.png\"\r\n"
                "layer hero.png b \"../../my art/hero.png\" recolour #000000=#ffffff");
    assert_loads("deep/er/copy.flick", 1);
    editing_close(e);
}

TEST(the_history_moves_too_and_the_old_file_stays_as_it_was) {
    const char *first = "source ./hero.png cell 32x32\nclip walk row 1\n";
    scratch_copy("a/hero.png", ART "hero.png");
    editing *e = must_open(scratch_text("a/hero.flick", first), NULL);
    must_save_as(e, "a/twin.flick");
    assert_file("a/twin.flick", first);
    must_apply(e, (fk_edit){.kind = FK_EDIT_GRID, .grid = {64, 64, 0, 0}});
    add_event(e, "foot");
    add_event(e, "dust");
    assert_true(editing_undo(e, NULL));
    must_save_as(e, "top.flick");
    assert_true(editing_undo(e, NULL) && editing_undo(e, NULL) && editing_save(e, NULL));
    assert_file("top.flick", "source a/hero.png cell 32x32\nclip walk row 1\n");
    assert_true(editing_redo(e, NULL) && editing_redo(e, NULL) && editing_redo(e, NULL));
    assert_true(editing_save(e, NULL));
    assert_file("top.flick", "source a/hero.png cell 64x64\nclip walk row 1\n"
                             "  step 0 event foot  event dust\n");
    assert_file("a/twin.flick", first);
    editing_close(e);
}

TEST(an_edited_include_is_copied_with_the_file_that_leads_to_it) {
    scratch_copy("b/hero.png", ART "hero.png");
    scratch_text("b/lib/moves.flick", "clip walk row 1\n");
    scratch_text("b/lib/more.flick", "clip run row 2\n");
    scratch_text("b/lib/all.flick", "include moves.flick\ninclude more.flick\n");
    scratch_text("out/new-moves.flick", "# someone else's\n");
    editing *e = must_open(
        scratch_text("b/hero.flick", "source hero.png cell 32x32\ninclude lib/all.flick\n"), NULL);
    add_event(e, "foot");
    fk_error error;
    assert_false(editing_save_as(e, scratch_path("b/lib/more.flick"), &error));
    assert_contains(error.message, "includes it");
    must_save_as(e, "out/new.flick");
    assert_file("out/new.flick", "source ../b/hero.png cell 32x32\ninclude new-all.flick\n");
    assert_file("out/new-all.flick", "include new-moves-2.flick\ninclude ../b/lib/more.flick\n");
    assert_file("out/new-moves-2.flick", "clip walk row 1\n  step 0 event foot\n");
    assert_file("out/new-moves.flick", "# someone else's\n");
    assert_file("b/lib/moves.flick", "clip walk row 1\n");
    assert_loads("out/new.flick", 2);
    assert_true(editing_undo(e, NULL));
    editing_close(e);
}

TEST(a_source_that_is_a_folder_loads_from_anywhere) {
    scratch_copy("pack/spin/1.png", ART "coin.png");
    scratch_copy("pack/spin/2.png", ART "coin.png");
    scratch_text("far/notes", "");
    editing *e =
        must_open(scratch_text("pack/spin/spin.flick", "source .\nclip both frames 0-1\n"), NULL);
    int clips = fk_clip_count(editing_get(e)->book);
    const char *const places[] = {"far/x.flick", "pack/x.flick", "pack/spin/x.flick", "x.flick"};
    for (int i = 0; i < 4; i++) {
        must_save_as(e, places[i]);
        assert_loads(places[i], clips);
        assert_int_equal(editing_get(e)->problem.status, FK_OK);
    }
    editing_close(e);
}

TEST(a_failure_changes_nothing_and_missing_art_is_no_failure) {
    const char *art = scratch_copy("c/hero.png", ART "hero.png");
    const char *path = scratch_text("c/hero.flick", "source hero.png cell 32x32\nclip a row 1\n");
    editing *e = must_open(path, NULL);
    add_event(e, "foot");
    fk_error error;
    scratch_text("folder.flick/notes", "");
    assert_false(editing_save_as(e, scratch_path("folder.flick"), &error));
    assert_contains(error.message, "folder.flick: cannot be written");
    assert_string_equal(editing_get(e)->path, path);
    assert_true(editing_undo(e, NULL) && !editing_get(e)->edited && editing_redo(e, NULL));

    fk_disk_remove(art);
    must_save_as(e, "kept.flick");
    assert_file("kept.flick", "source c/hero.png cell 32x32\nclip a row 1\n  step 0 event foot\n");
    assert_contains(editing_get(e)->problem.message, "hero.png");
    editing_close(e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_path_still_leads_to_its_file_and_nothing_else_changes),
        cmocka_unit_test(the_history_moves_too_and_the_old_file_stays_as_it_was),
        cmocka_unit_test(an_edited_include_is_copied_with_the_file_that_leads_to_it),
        cmocka_unit_test(a_source_that_is_a_folder_loads_from_anywhere),
        cmocka_unit_test(a_failure_changes_nothing_and_missing_art_is_no_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
