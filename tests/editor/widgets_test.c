/* Fields, menus, questions, tips and scrolling, with no window. */
#include "editor/studio.h"

#define CLIPS HERO "clip idle row 0\nclip walk row 1\n"

static char copied[64];

static void put_copy(const char *text) {
    snprintf(copied, sizeof copied, "%s", text);
}

static char *take_copy(void) {
    return strdup(copied);
}

static void press(viewer *v, const char *keys) {
    phrase all = say("%s", keys);
    for (char *key = strtok(all.text, " "); key; key = strtok(NULL, " "))
        control_key(v, key);
}

static viewer *open_search(const char *text) {
    viewer *v = studio_open(CLIPS);
    v->widgets.clipboard = (clipboard){put_copy, take_copy};
    control_key(v, "Ctrl+F");
    control_text(v, text);
    return v;
}

#define assert_field(v, expected) assert_string_equal((v)->widgets.field.text, expected)

static void click_text(viewer *v, const char *text) {
    const item *found = studio_text(v, text);
    assert_non_null(found);
    studio_click(v, found->area.x + 1, found->area.y + 5);
}

TEST(a_field_is_edited_by_whole_letters_and_words) {
    viewer *v = open_search("бег e\u0301 歩く");
    press(v, "Backspace Left Left Backspace");
    assert_field(v, "бег  歩");
    press(v, "Home Delete Shift+Right");
    control_text(v, "q");
    assert_field(v, "qг  歩");
    assert_false(v->quit);
    press(v, "Home Ctrl+Delete End Right Ctrl+Backspace");
    assert_field(v, "  ");
}

TEST(a_field_cuts_and_pastes_one_line) {
    viewer *v = open_search("idle walk");
    press(v, "Ctrl+Shift+Left Ctrl+X Home Ctrl+V Ctrl+C");
    assert_field(v, "walkidle ");
    assert_string_equal(copied, "walk");
    put_copy("a\xff\r\n");
    press(v, "Ctrl+A Ctrl+V");
    assert_field(v, "a\uFFFD");
}

TEST(the_pointer_places_the_caret_and_selects) {
    viewer *v = open_search("idle walk");
    const item text = *studio_text(v, "idle walk");
    control_move(v, text.x + font_width("idle "), text.y + 5);
    control_press(v, studio_scene(v));
    control_move(v, WIDTH, 0);
    control_release(v);
    control_text(v, "é");
    assert_field(v, "idle é");
    v->clicks = 2;
    studio_click(v, text.x, text.y + 5);
    control_text(v, "w");
    assert_field(v, "w");
    studio_click(v, WIDTH / 2, HEIGHT / 2);
    assert_int_equal(v->widgets.field.box.action, ACTION_NONE);
}

TEST(a_long_text_keeps_its_caret_in_sight) {
    viewer *v = open_search("");
    for (int i = 0; i < 100; i++)
        control_text(v, "ходьба");
    assert_int_equal(strlen(v->widgets.field.text), 1200);
    fk_area caret = studio_scene(v)->caret;
    assert_true(area_holds(v->layout.clips, caret.x, caret.y));
}

TEST(an_input_method_has_the_keys_until_it_settles) {
    viewer *v = open_search("a");
    strcpy(v->widgets.field.composing, "あるく");
    press(v, "Backspace Escape Return");
    assert_non_null(studio_text(v, "あるく"));
    control_text(v, "歩く");
    assert_field(v, "a歩く");
    assert_null(studio_text(v, "あるく"));
}

TEST(a_number_field_refuses_words_and_takes_a_decimal_comma) {
    viewer *v = open_search("");
    v->widgets.field.is_number = true;
    const char *const bad[] = {"", "ten", "1 2", "inf", "nan"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        press(v, "Ctrl+A");
        control_text(v, bad[i]);
        assert_false(field_enter(v));
        assert_field(v, bad[i]);
    }
    press(v, "Ctrl+A");
    control_text(v, " -1,5 ");
    assert_true(field_enter(v));
}

TEST(tab_opens_a_field) {
    viewer *v = studio_open(CLIPS);
    press(v, "Tab");
    assert_int_equal(v->widgets.field.box.action, ACTION_SEARCH);
    press(v, "Escape");
    assert_int_equal(v->widgets.field.box.action, ACTION_NONE);
}

static void open_menu(viewer *v, int ticked) {
    menu_open(v, (fk_area){WIDTH - 10, HEIGHT - 30, 10, 20});
    for (int i = 0; i < 100; i++)
        menu_add(v, say("entry %d.", i).text, ACTION_CLIP, i, i == ticked);
}

TEST(a_menu_stays_in_the_window_and_takes_keys_and_clicks) {
    viewer *v = studio_open(studio_hundred_clips());
    open_menu(v, 70);
    assert_non_null(studio_text(v, "entry 70."));
    press(v, "q Down Down Up Return");
    assert_false(v->quit);
    assert_int_equal(v->actor.player.clip, 71);
    open_menu(v, FK_NONE);
    control_wheel(v, -100);
    click_text(v, "entry 99.");
    assert_int_equal(v->actor.player.clip, 99);
    open_menu(v, 3);
    press(v, "Escape");
    open_menu(v, 3);
    studio_click(v, 20, HEIGHT / 3);
    assert_null(studio_text(v, "entry"));
    assert_int_equal(v->actor.player.clip, 99);
}

TEST(a_question_must_be_answered) {
    viewer *v = studio_open(CLIPS);
    const answer answers[MOST_ANSWERS] = {{"Second", ACTION_CLIP, 1}, {"First", ACTION_CLIP, 0}};
    fk_area row = studio_target(v, ACTION_CLIP, 1);
    ask(v, "Which?", "", answers);
    studio_click(v, row.x + 5, row.y + 5);
    press(v, "Down");
    assert_int_equal(v->actor.player.clip, 0);
    press(v, "Tab Left Return");
    assert_int_equal(v->actor.player.clip, 1);
    ask(v, "Which?", "", answers);
    press(v, "Escape");
    assert_int_equal(v->actor.player.clip, 0);
    ask(v, "Which?", "", answers);
    click_text(v, "Second");
    assert_int_equal(v->actor.player.clip, 1);
    assert_null(studio_text(v, "Which?"));
}

TEST(a_tip_shows_once_the_pointer_has_rested) {
    viewer *v = studio_open(HERO "clip still frames 0\n");
    const item search = *studio_text(v, "Search");
    control_move(v, search.x, search.y + 5);
    assert_null(studio_text(v, "Ctrl+F"));
    viewer_advance(v, viewer_time_unchanged(v));
    assert_non_null(studio_text(v, "Ctrl+F"));
    studio_click(v, search.x, search.y + 5);
    viewer_advance(v, FK_SECOND);
    assert_null(studio_text(v, "Ctrl+F"));
}

TEST(a_scroll_bar_follows_the_pointer_from_where_it_is_held) {
    viewer *v = studio_open(studio_hundred_clips());
    fk_area bar = studio_target(v, ACTION_SCROLLER, LIST_CLIPS);
    control_move(v, bar.x, bar.y + 3);
    control_press(v, studio_scene(v));
    assert_int_equal(v->widgets.scrolled[LIST_CLIPS], 0);
    control_move(v, WIDTH, bar.y + 3 + bar.height / 2);
    assert_in_range(v->widgets.scrolled[LIST_CLIPS], 49 * ROW, 51 * ROW);
    assert_non_null(studio_text(v, "é52"));
}

TEST(a_small_window_has_the_switches_in_a_menu) {
    viewer *v = studio_open(CLIPS);
    viewer_resize(v, 500, 400);
    assert_null(studio_text(v, "Boxes"));
    fk_area more = studio_target(v, ACTION_VIEW_MENU, 0);
    studio_click(v, more.x, more.y);
    click_text(v, "Show boxes");
    assert_false(v->options & OPTION_BOXES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_edited_by_whole_letters_and_words),
        cmocka_unit_test(a_field_cuts_and_pastes_one_line),
        cmocka_unit_test(the_pointer_places_the_caret_and_selects),
        cmocka_unit_test(a_long_text_keeps_its_caret_in_sight),
        cmocka_unit_test(an_input_method_has_the_keys_until_it_settles),
        cmocka_unit_test(a_number_field_refuses_words_and_takes_a_decimal_comma),
        cmocka_unit_test(tab_opens_a_field),
        cmocka_unit_test(a_menu_stays_in_the_window_and_takes_keys_and_clicks),
        cmocka_unit_test(a_question_must_be_answered),
        cmocka_unit_test(a_scroll_bar_follows_the_pointer_from_where_it_is_held),
        cmocka_unit_test(a_small_window_has_the_switches_in_a_menu),
        cmocka_unit_test(a_tip_shows_once_the_pointer_has_rested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
