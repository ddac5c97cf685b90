/* Opening, the history, saving, and what happens when another program writes a file. */
#include "support/alike.h"

#include "editor/opened.h"
#include "system/disk.h"

#include <time.h>

#define SHEET "source hero.png cell 32x32\n"
#define WALK SHEET "clip walk  row 1\n"
#define FOOT "  step 0 event foot\n"

static const fk_edit add_foot = {.kind = FK_EDIT_ADD, .item = {FK_ITEM_EVENT, "foot", 0}};

static bool text_is(const editing *e, const char *expected) {
    size_t size;
    const char *text = editing_text(e, &size);
    return size == strlen(expected) && memcmp(text, expected, size) == 0;
}

/* Updates until something comes of a change on the disk. */
static fk_reload wait_for_change(editing *e, fk_error *error) {
    for (int i = 0; i < 4000; i++) {
        fk_reload result = editing_update(e, error);
        if (result != FK_RELOAD_NONE || editing_get(e)->conflict)
            return result;
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    fail_msg("no change was noticed");
    return FK_RELOAD_NONE;
}

static editing *open_walk(void) {
    scratch_copy("hero.png", ART "hero.png");
    return must_open(scratch_text("hero.flick", WALK), NULL);
}

TEST(a_bare_sheet_starts_from_the_draft_and_follows_its_grid) {
    const char *sheet = scratch_copy("bare/hero.png", ART "hero.png");
    editing *e = must_open(sheet, NULL);
    const editing_state *now = editing_get(e);
    char *draft = fk_draft_flick(sheet, now->path, NULL, NULL);
    assert_string_equal(now->path, scratch_path("bare/hero.flick"));
    assert_true(text_is(e, draft) && now->unsaved && !now->edited);
    assert_int_equal(fk_disk_look(now->path, NULL), FK_ENTRY_MISSING);
    assert_int_equal(fk_clip_count(now->book), 6);
    assert_int_equal(now->warning_count, 1);
    assert_contains(now->warnings[0], "32x32");

    must_apply(e, (fk_edit){.kind = FK_EDIT_GRID, .grid = {64, 64, 0, 0}});
    assert_int_equal(fk_clip_count(now->book), 3);
    assert_int_equal(now->warning_count, 0);
    editing_source source = editing_source_get(e, 0);
    assert_true(source.columns == 4 && source.rows == 3 && source.page == 0 &&
                source.drawing_count == 12);
    must_apply(e, (fk_edit){.kind = FK_EDIT_GRID, .grid = {32, 32, 0, 0}});
    assert_true(text_is(e, draft) && editing_save(e, NULL) && !now->unsaved);
    assert_file("bare/hero.flick", draft);
    free(draft);
    editing_close(e);
}

TEST(art_finds_its_own_flick_and_leaves_any_other_alone) {
    const char *sheet = scratch_copy("two/hero.png", ART "hero.png");
    const char *gif = scratch_copy("two/hero.gif", FIXTURES "frames/spin.gif");
    scratch_text("two/hero.flick", WALK);
    editing *e = must_open(sheet, NULL);
    assert_true(text_is(e, WALK) && !editing_get(e)->unsaved);
    editing_close(e);

    e = must_open(gif, NULL);
    assert_true(editing_save(e, NULL));
    assert_file("two/hero.flick", WALK);
    assert_string_equal(editing_get(e)->path, scratch_path("two/hero-2.flick"));
    fk_book *alone = must_load(gif, NULL);
    assert_books_alike(editing_get(e)->book, alone);
    fk_book_free(alone);
    editing_close(e);
}

TEST(folders_their_parts_and_patterns_open) {
    scratch_copy("pack/coin.png", ART "coin.png");
    scratch_copy("pack/run/run_1.png", FIXTURES "frames/walk1.png");
    scratch_copy("pack/run/run_2.png", FIXTURES "frames/walk2.png");
    scratch_copy("pack/sword.aseprite", FIXTURES "aseprite/layers.aseprite");
    scratch_text("pack/king.flick", "source coin.png\nclip all\n");
    static const char *const cases[][3] = {{"pack", NULL, "pack/pack.flick"},
                                           {"pack", "sword", "pack/sword.flick"},
                                           {"pack", "king", "pack/king.flick"},
                                           {"pack", "run", "pack/run/run.flick"},
                                           {"pack/run/run_%d.png", NULL, "pack/run/run.flick"}};
    for (int i = 0; i < FK_COUNT(cases); i++) {
        editing *e = must_open(scratch_path(cases[i][0]), cases[i][1]);
        assert_string_equal(editing_get(e)->path, scratch_path(cases[i][2]));
        must_apply(e, add_foot);
        editing_close(e);
    }
    fk_error error;
    assert_null(editing_open(scratch_path("pack"), "queen", NULL, &error));
    assert_contains(error.message, "no part named 'queen'");
    assert_null(editing_open(scratch_path("none.flick"), NULL, NULL, &error));
    assert_contains(error.message, "none.flick: cannot be read");
    assert_null(editing_open(scratch_text("bad.flick", "\nsource none.png\n"), NULL, NULL, &error));
    assert_contains(error.message, "bad.flick:2: ");
    assert_contains(error.message, "none.png: cannot be read");
}

TEST(the_book_is_the_one_that_a_load_gives) {
    static const char *const paths[] = {
        FIXTURES "flick/character.flick", FIXTURES "flick/sources.flick",
        FIXTURES "flick/rules.flick", ART "village/hero.flick", ART "hero.flick"};
    for (int i = 0; i < FK_COUNT(paths); i++) {
        editing *e = must_open(paths[i], NULL);
        fk_book *loaded = must_load(paths[i], NULL);
        int art_revision = editing_get(e)->art_revision;
        must_apply(e, add_foot);
        assert_true(editing_undo(e, NULL));
        assert_books_alike(editing_get(e)->book, loaded);
        assert_int_equal(editing_get(e)->art_revision, art_revision);
        fk_book_free(loaded);
        editing_close(e);
    }
}

TEST(a_drag_is_one_step_of_the_history) {
    editing *e = open_walk();
    const editing_state *now = editing_get(e);
    fk_edit box = {.kind = FK_EDIT_ADD, .item = {FK_ITEM_BOX, "hit", 0}};
    for (int size = 1; size <= 3; size++) {
        box.rect = (fk_rect){0, 0, (float)size, 1};
        assert_true(editing_preview(e, &box, NULL));
        assert_int_equal(fk_step_get(now->book, 0, 0)->box_count, 1);
    }
    box.rect.width = -1;
    assert_false(editing_preview(e, &box, NULL));
    editing_commit(e);
    assert_true(editing_preview(e, &add_foot, NULL));
    editing_cancel(e);
    assert_true(text_is(e, WALK "  step 0 box hit 0 0 3 1\n") && now->edited && now->unsaved);
    assert_string_equal(now->undo_label, "Add box");

    assert_true(editing_undo(e, NULL) && text_is(e, WALK) && !now->unsaved && !now->undo_label);
    assert_string_equal(now->redo_label, "Add box");
    assert_int_equal(now->clip, 0);
    must_apply(e, add_foot);
    assert_false(editing_redo(e, NULL));
    editing_close(e);
}

TEST(a_failed_save_says_why_and_keeps_the_edits) {
    editing *e = open_walk();
    fk_error error;
    must_apply(e, add_foot);
    assert_int_equal(remove(scratch_path("hero.flick")), 0);
    assert_true(fk_disk_make_folder(scratch_path("hero.flick")));
    assert_false(editing_save(e, &error));
    assert_contains(error.message, "hero.flick");
    assert_true(text_is(e, WALK FOOT) && editing_get(e)->unsaved);
    fk_disk_remove_empty_folder(scratch_path("hero.flick"));
    assert_true(editing_save(e, NULL));
    assert_file("hero.flick", WALK FOOT);
    editing_close(e);
}

TEST(without_edits_a_change_on_the_disk_is_taken) {
    editing *e = open_walk();
    const editing_state *now = editing_get(e);
    fk_error error;
    scratch_text("hero.flick", WALK "  step 99 event foot\n");
    assert_int_equal(wait_for_change(e, &error), FK_RELOAD_FAILED);
    assert_contains(error.message, "hero.flick:3: there is no step 99");
    assert_true(text_is(e, WALK));
    scratch_text("hero.flick", WALK FOOT);
    assert_int_equal(wait_for_change(e, &error), FK_RELOAD_DONE);
    assert_true(text_is(e, WALK FOOT) && !now->unsaved && fk_event_count(now->book) == 1);
    assert_true(editing_undo(e, NULL) && text_is(e, WALK) && now->unsaved);
    editing_close(e);
}

TEST(new_art_is_taken_and_the_edits_stay) {
    scratch_copy("swap/a.png", ART "hero.png");
    editing *e = must_open(scratch_text("swap/a.flick", "source a.png\nclip all\n"), NULL);
    const editing_state *now = editing_get(e);
    int art_revision = now->art_revision;
    must_apply(e, add_foot);
    scratch_copy("swap/a.png", FIXTURES "atlas/page.png");
    while (fk_page_get(now->book, 0)->width != 8)
        assert_int_equal(wait_for_change(e, NULL), FK_RELOAD_DONE);
    assert_true(now->art_revision != art_revision && now->edited && fk_event_count(now->book) == 1);
    editing_close(e);
}

TEST(with_edits_the_user_chooses) {
    editing *e = open_walk();
    const editing_state *now = editing_get(e);
    fk_error error;
    must_apply(e, add_foot);
    scratch_text("hero.flick", WALK "# theirs\n");
    while (!now->conflict)
        wait_for_change(e, NULL);
    assert_true(text_is(e, WALK FOOT));
    assert_true(editing_resolve(e, false, NULL) && text_is(e, WALK "# theirs\n"));
    assert_false(now->conflict || now->unsaved);
    assert_true(editing_undo(e, NULL) && text_is(e, WALK FOOT));

    scratch_text("hero.flick", "broken");
    assert_false(editing_save(e, &error));
    assert_contains(error.message, "another program has changed it");
    assert_file("hero.flick", "broken");
    assert_true(!editing_resolve(e, false, NULL) && now->conflict && text_is(e, WALK FOOT));
    assert_true(editing_resolve(e, true, NULL) && !now->conflict && editing_save(e, NULL));
    assert_file("hero.flick", WALK FOOT);
    editing_close(e);
}

TEST(a_draft_does_not_replace_a_file_that_has_appeared) {
    editing *e = must_open(scratch_copy("late/hero.png", ART "hero.png"), NULL);
    scratch_text("late/hero.flick", WALK);
    assert_true(!editing_save(e, NULL) && editing_get(e)->conflict);
    assert_file("late/hero.flick", WALK);
    editing_close(e);
}

TEST(a_change_to_an_included_file_names_the_others) {
    static const char own[] = SHEET "include ../shared/moves.flick\n";
    scratch_copy("cast/hero/hero.png", ART "hero.png");
    scratch_text("cast/shared/moves.flick",
                 "input go flag\r\n  rule walk -> walk if go # again\r\nclip walk  row 1\r\n");
    scratch_text("cast/shared/more.flick", "include moves.flick\ninclude more.flick\n");
    scratch_text("cast/orc/orc.flick", "include ../shared/more.flick\n");
    scratch_text("cast/hero/twin.flick", own);
    scratch_text("cast/hero/alone.flick", WALK);
    editing *e = must_open(scratch_text("cast/hero/hero.flick", own), NULL);
    editing_line rule = editing_rule_line(e, 0);
    assert_string_equal(rule.text, "rule walk -> walk if go # again");
    assert_int_equal(rule.number, 2);
    assert_int_equal(editing_clip_line(e, 0).number, 3);
    assert_null(editing_rule_line(e, 1).path);

    must_apply(e, add_foot);
    assert_string_equal(
        editing_get(e)->notice,
        "This changes moves.flick, so it also affects more.flick, orc.flick and twin.flick.");
    must_apply(
        e, (fk_edit){
               .kind = FK_EDIT_ADD_CLIP, .name = "own", .drawings = &(int){0}, .drawing_count = 1});
    assert_null(editing_get(e)->notice);
    assert_true(editing_save(e, NULL));
    assert_file("cast/hero/hero.flick",
                SHEET "include ../shared/moves.flick\nclip own  row 0  frames 0\n");
    assert_file("cast/shared/moves.flick", "input go flag\r\n  rule walk -> walk if go # "
                                           "again\r\nclip walk  row 1\r\n  step 0 event foot\r\n");
    editing_close(e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_sheet_starts_from_the_draft_and_follows_its_grid),
        cmocka_unit_test(art_finds_its_own_flick_and_leaves_any_other_alone),
        cmocka_unit_test(folders_their_parts_and_patterns_open),
        cmocka_unit_test(the_book_is_the_one_that_a_load_gives),
        cmocka_unit_test(a_drag_is_one_step_of_the_history),
        cmocka_unit_test(a_failed_save_says_why_and_keeps_the_edits),
        cmocka_unit_test(without_edits_a_change_on_the_disk_is_taken),
        cmocka_unit_test(new_art_is_taken_and_the_edits_stay),
        cmocka_unit_test(with_edits_the_user_chooses),
        cmocka_unit_test(a_draft_does_not_replace_a_file_that_has_appeared),
        cmocka_unit_test(a_change_to_an_included_file_names_the_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
