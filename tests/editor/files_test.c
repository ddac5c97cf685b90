/* Saving, undoing and leaving, as the window does them, with no window. */
#include "editor/pointing.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define CLIPS HERO "clip idle row 0\nclip walk row 1\n"

static bool rename_clip(viewer *v, int clip, const char *name) {
    fk_edit edit = {.kind = FK_EDIT_RENAME_CLIP, .steps.clip = clip, .name = name};
    fk_error error;
    return viewer_take_edit(v, editing_apply(v->document.editing, &edit, &error), &error);
}

static viewer *open_edited(void) {
    viewer *v = studio_edit(CLIPS);
    assert_true(rename_clip(v, 1, "run"));
    return v;
}

static bool has_clip(const viewer *v, const char *name) {
    return fk_clip_find(v->document.book, name) != FK_NONE;
}

static bool file_holds(const char *name, const char *part) {
    char *text = read_whole_file(scratch_path(name), NULL);
    bool holds = text && strstr(text, part);
    free(text);
    return holds;
}

static void click(viewer *v, const char *label) {
    click_at(v, on_text(v, label));
}

static void wait_for_question(viewer *v) {
    for (int waited = 0; !v->widgets.question.count; waited++) {
        assert_true(waited < 10000);
        viewer_watch(v);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

TEST(the_title_marks_unsaved_work_through_undo_redo_and_save) {
    viewer *v = open_edited();
    assert_string_equal(files_title(v).text, "*hero.flick - Flickbook");
    control_key(v, "Ctrl+Z");
    assert_true(has_clip(v, "walk"));
    assert_string_equal(files_title(v).text, "hero.flick - Flickbook");
    control_key(v, "Ctrl+Shift+Z");
    assert_true(has_clip(v, "run"));
    click(v, "Undo");
    control_key(v, "Ctrl+Y");
    assert_non_null(studio_text(v, "Not saved"));
    assert_false(file_holds("hero.flick", "run"));
    click(v, "Save");
    assert_true(file_holds("hero.flick", "clip run"));
    assert_null(studio_text(v, "Not saved"));
    assert_true(rename_clip(v, 1, "dash"));
    assert_null(studio_text(v, "Saved"));
}

TEST(an_edit_keeps_the_step_and_a_refusal_says_why) {
    viewer *v = studio_edit(CLIPS);
    control_key(v, "Down");
    viewer_seek(v, 350 * MS);
    assert_true(rename_clip(v, 1, "run"));
    assert_string_equal(viewer_clip(v)->name, "run");
    assert_int_equal(v->actor.player.step, 3);
    assert_false(viewer_is_playing(v));
    assert_false(rename_clip(v, 1, "idle"));
    assert_non_null(studio_text(v, "Nothing was changed"));
    control_key(v, "Escape");
    assert_null(studio_text(v, "Nothing was changed"));
}

TEST(closing_asks_only_if_edits_would_be_lost) {
    viewer *v = studio_edit(CLIPS);
    control_key(v, "Ctrl+W");
    assert_true(v->quit);

    v = open_edited();
    control_key(v, "Ctrl+Q");
    assert_non_null(studio_text(v, "Save hero.flick before closing?"));
    control_key(v, "Escape");
    assert_false(v->quit);
    control_key(v, "q");
    click(v, "Don't save");
    assert_true(v->quit && !file_holds("hero.flick", "run"));

    v = open_edited();
    viewer_act(v, ACTION_QUIT, 0);
    control_key(v, "Return");
    assert_true(v->quit && file_holds("hero.flick", "run"));
}

TEST(a_dropped_file_waits_for_the_answer) {
    viewer *v = open_edited();
    const char *other = scratch_text("other.flick", HERO "clip swim row 2\n");
    viewer_drop(v, other);
    click(v, "Cancel");
    viewer_drop(v, scratch_text("notes.png", "not a picture"));
    click(v, "Don't save");
    assert_non_null(studio_text(v, "Cannot open"));
    assert_true(has_clip(v, "run") && files_state(v)->edited);
    viewer_drop(v, other);
    click(v, "Save");
    assert_true(has_clip(v, "swim") && file_holds("hero.flick", "run") && !v->quit);
    assert_non_null(v->document.editing);
}

TEST(a_dropped_folder_opens_as_a_draft) {
    viewer *v = studio_edit(CLIPS);
    scratch_copy("things/coin.png", ART "coin.png");
    viewer_drop(v, scratch_path("things"));
    assert_false(has_clip(v, "walk"));
    assert_non_null(studio_text(v, "Not saved"));
}

TEST(a_failed_save_says_why_and_keeps_the_edits_and_the_window) {
    viewer *v = open_edited();
    const char *path = scratch_path("hero.flick");
    assert_true(unlink(path) == 0 && mkdir(path, 0777) == 0);
    control_key(v, "Ctrl+Q");
    click(v, "Save");
    if (files_state(v)->conflict) {
        click(v, "Keep my edits");
        control_key(v, "Ctrl+S");
    }
    rmdir(path);
    assert_false(v->quit);
    assert_non_null(studio_text(v, "Cannot save"));
    assert_contains(v->refusal.message, "hero.flick");
    assert_true(has_clip(v, "run") && files_state(v)->unsaved);
}

TEST(a_change_on_the_disk_asks_which_to_keep) {
    viewer *v = open_edited();
    scratch_text("hero.flick", CLIPS "clip swim row 2\n");
    wait_for_question(v);
    click(v, "Load the file");
    assert_true(has_clip(v, "swim") && !has_clip(v, "run"));
    control_key(v, "Ctrl+Z");
    assert_true(has_clip(v, "run"));

    scratch_text("hero.flick", CLIPS "clip fly row 2\n");
    control_key(v, "Ctrl+S");
    assert_true(file_holds("hero.flick", "fly"));
    assert_non_null(studio_text(v, "Another program has changed hero.flick"));
    control_key(v, "Return");
    control_key(v, "Ctrl+S");
    assert_true(file_holds("hero.flick", "run"));
}

TEST(an_edit_in_an_included_file_says_whom_it_affects) {
    scratch_text("moves.flick", "clip walk row 1\n");
    scratch_text("twin.flick", HERO "include moves.flick\n");
    viewer *v = studio_edit(HERO "include moves.flick\n");
    assert_true(rename_clip(v, 0, "run"));
    assert_non_null(studio_text(v, "twin.flick"));
    control_key(v, "Escape");
    assert_null(studio_text(v, "twin.flick"));
}

TEST(a_viewed_file_is_not_saved_until_editing_is_asked_for) {
    viewer *v = studio_open(CLIPS);
    control_key(v, "Down");
    control_key(v, "Ctrl+Z");
    control_key(v, "Ctrl+S");
    assert_null(studio_text(v, "Save"));
    click(v, "Edit");
    assert_non_null(studio_text(v, "Save"));
    assert_string_equal(viewer_clip(v)->name, "walk");
}

TEST(a_conflict_names_the_included_file_that_has_changed) {
    scratch_text("moves.flick", "clip walk row 1\n");
    viewer *v = studio_edit(HERO "include moves.flick\n");
    assert_true(rename_clip(v, 0, "run"));
    scratch_text("moves.flick", "clip swim row 2 # theirs\n");
    wait_for_question(v);
    assert_non_null(studio_text(v, "Another program has changed moves.flick"));
}

TEST(the_open_menu_walks_through_folders_and_asks_about_edits) {
    viewer *v = open_edited();
    scratch_text("zoo/swimmer.flick", "source ../hero.png cell 32x32\nclip swim row 2\n");
    scratch_text("zoo/notes.doc", "");
    scratch_copy("zoo/coin.png", ART "coin.png");
    click(v, "Open");
    click(v, "zoo/");
    assert_null(studio_text(v, "notes.doc"));
    click(v, "../");
    press_keys(v, "z Return s Return");
    assert_non_null(studio_text(v, "Save hero.flick before opening swimmer.flick?"));
    click(v, "Save");
    assert_true(has_clip(v, "swim") && file_holds("hero.flick", "run"));
    press_keys(v, "Ctrl+O");
    click(v, "Open all of zoo");
    assert_contains(v->document.path, "zoo");
    assert_null(strstr(v->document.path, "swimmer"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_marks_unsaved_work_through_undo_redo_and_save),
        cmocka_unit_test(an_edit_keeps_the_step_and_a_refusal_says_why),
        cmocka_unit_test(closing_asks_only_if_edits_would_be_lost),
        cmocka_unit_test(a_dropped_file_waits_for_the_answer),
        cmocka_unit_test(a_dropped_folder_opens_as_a_draft),
        cmocka_unit_test(a_failed_save_says_why_and_keeps_the_edits_and_the_window),
        cmocka_unit_test(a_change_on_the_disk_asks_which_to_keep),
        cmocka_unit_test(an_edit_in_an_included_file_says_whom_it_affects),
        cmocka_unit_test(a_viewed_file_is_not_saved_until_editing_is_asked_for),
        cmocka_unit_test(a_conflict_names_the_included_file_that_has_changed),
        cmocka_unit_test(the_open_menu_walks_through_folders_and_asks_about_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
