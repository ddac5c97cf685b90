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

TEST(save_as_takes_a_name_and_asks_before_it_replaces_a_file) {
    viewer *v = open_edited();
    click(v, "Save as");
    control_text(v, "q");
    press_keys(v, "Ctrl+Q Escape");
    assert_true(!v->quit && !v->widgets.field.box.action && files_state(v)->unsaved);

    scratch_text("taken.flick", "# theirs\n");
    control_key(v, "Ctrl+Shift+S");
    type_line(v, "missing/taken");
    assert_contains(v->widgets.question.text.text, "cannot be written");
    click_at(v, on_field(v, ACTION_SAVE_AS, 0));
    control_key(v, "Ctrl+A");
    type_line(v, "taken");
    assert_non_null(studio_text(v, "Replace taken.flick?"));
    control_key(v, "Return");
    assert_true(file_holds("taken.flick", "theirs"));
    control_key(v, "Ctrl+Shift+S");
    type_line(v, "taken");
    click(v, "Replace");
    assert_true(file_holds("taken.flick", "run") && !file_holds("hero.flick", "run"));
    assert_string_equal(files_title(v).text, "taken.flick - Flickbook");

    scratch_text("boss/notes", "");
    control_key(v, "Ctrl+Shift+S");
    type_line(v, "boss");
    control_key(v, "Ctrl+Shift+S");
    type_line(v, "./boss");
    assert_true(file_holds("boss.flick", "run") && file_holds("boss/boss.flick", "run"));
    control_key(v, "Ctrl+Shift+S");
    type_line(v, "hero.png");
    assert_string_equal(files_name(v), "hero.png.flick");
}

TEST(closing_the_window_does_not_answer_save_as) {
    viewer *v = open_edited();
    control_key(v, "Ctrl+Shift+S");
    control_text(v, "half");
    viewer_act(v, ACTION_QUIT, 0);
    assert_non_null(studio_text(v, "Save hero.flick before closing?"));
    assert_false(file_holds("half.flick", "clip"));
}

/* Root may write to any file, so it saves as another user, who is given the folder. */
TEST(a_read_only_file_is_not_replaced_and_the_message_offers_save_as) {
    viewer *v = open_edited();
    scratch_text("home/notes", "");
    assert_true(chmod(scratch_path("hero.flick"), 0444) == 0 &&
                chmod(scratch_path("."), 0777) == 0);
    bool was_root = geteuid() == 0 && seteuid(65534) == 0;
    bool is_in_reach = file_holds("hero.flick", "walk");
    control_key(v, "Ctrl+S");
    assert_true((!was_root || seteuid(0) == 0) && chmod(scratch_path("hero.flick"), 0644) == 0);
    assert_contains(v->refusal.message, is_in_reach ? "read-only" : "cannot be written");
    assert_false(file_holds("hero.flick", "run"));
    scratch_copy("hero.png", ART "hero.png");
    studio_reload(v);
    click(v, "Save as…");
    setenv("HOME", scratch_path("home"), 1);
    type_line(v, "~");
    assert_true(file_holds("home/hero.flick", "source ../hero.png"));
    assert_null(studio_text(v, "Cannot save"));
}

TEST(save_as_keeps_both_sides_of_a_conflict) {
    viewer *v = open_edited();
    scratch_text("hero.flick", CLIPS "clip swim row 2\n");
    wait_for_question(v);
    click(v, "Save as…");
    type_line(v, "mine");
    viewer_watch(v);
    assert_int_equal(v->widgets.question.count, 0);
    assert_true(file_holds("mine.flick", "run") && file_holds("hero.flick", "swim"));
}

TEST(a_deleted_file_is_unsaved_work) {
    viewer *v = studio_edit(CLIPS);
    unlink(scratch_path("hero.flick"));
    studio_reload(v);
    assert_non_null(studio_text(v, "has been deleted"));
    control_key(v, "Ctrl+Q");
    press_keys(v, "Escape Ctrl+S");
    assert_true(!v->quit && file_holds("hero.flick", "walk"));
    assert_null(studio_text(v, "has been deleted"));
}

TEST(an_error_is_shown_for_just_as_long_as_it_is_true) {
    viewer *v = studio_edit(CLIPS);
    scratch_text("hero.flick", HERO "cli");
    studio_reload(v);
    assert_non_null(studio_text(v, "Cannot reload"));
    scratch_text("hero.flick", CLIPS);
    studio_reload(v);
    assert_null(studio_text(v, "Cannot reload"));

    unlink(scratch_path("hero.png"));
    studio_reload(v);
    assert_true(rename_clip(v, 1, "run"));
    control_key(v, "Ctrl+S");
    assert_non_null(studio_text(v, "Cannot reload"));
    scratch_copy("hero.png", ART "hero.png");
    while (v->document.error.status != FK_OK)
        studio_reload(v);
    assert_true(has_clip(v, "run"));
}

TEST(an_interrupt_leaves_a_copy_until_the_work_is_safe) {
    viewer *v = open_edited();
    viewer_interrupt(v);
    assert_true(!v->quit && file_holds("hero.flick.unsaved", "run"));
    click(v, "Save");
    assert_true(v->quit && !file_holds("hero.flick.unsaved", "run"));

    const char *earlier = scratch_text("hero.flick.unsaved", "# earlier\n");
    v = studio_edit(CLIPS);
    assert_non_null(studio_text(v, "hero.flick.unsaved has edits"));
    assert_true(rename_clip(v, 1, "run"));
    viewer_interrupt(v);
    assert_true(file_holds("hero.flick-2.unsaved", "run"));
    v = studio_edit(CLIPS);
    assert_true(file_holds("hero.flick.unsaved", "earlier") && unlink(earlier) == 0);
    assert_false(file_holds("hero.flick-2.unsaved", "run"));
    viewer_interrupt(v);
    assert_true(v->quit);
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
        cmocka_unit_test(save_as_takes_a_name_and_asks_before_it_replaces_a_file),
        cmocka_unit_test(closing_the_window_does_not_answer_save_as),
        cmocka_unit_test(a_read_only_file_is_not_replaced_and_the_message_offers_save_as),
        cmocka_unit_test(save_as_keeps_both_sides_of_a_conflict),
        cmocka_unit_test(a_deleted_file_is_unsaved_work),
        cmocka_unit_test(an_error_is_shown_for_just_as_long_as_it_is_true),
        cmocka_unit_test(an_interrupt_leaves_a_copy_until_the_work_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
