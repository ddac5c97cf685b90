/* The viewer's state, driven by keys, clicks, saves and time, with no window. */
#include "editor/studio.h"

#define CLIPS                                                                                      \
    "clip idle row 0 hold 100ms\n"                                                                 \
    "clip walk row 1 hold 100ms\n"                                                                 \
    "clip attack row 4 hold 100ms then idle\n"
#define RULES                                                                                      \
    "input moving flag\ninput strike trigger\ninput speed number\n"                                \
    "rule any -> attack if strike\n"                                                               \
    "rule idle -> walk if moving\n"                                                                \
    "rule walk -> idle if not moving and speed >= -5 and speed <= 40 and speed = 7\n"

#define assert_at(v, clip_name, step_number)                                                       \
    (assert_string_equal(viewer_clip(v)->name, clip_name),                                         \
     assert_int_equal((v)->actor.player.step, step_number))

static void save(viewer *v, const char *script) {
    studio_save(script);
    studio_reload(v);
}

TEST(keys_play_pause_and_step) {
    viewer *v = studio_open(HERO CLIPS);
    viewer_advance(v, 250 * MS);
    assert_at(v, "idle", 2);
    control_key(v, "Space");
    viewer_advance(v, 200 * MS);
    assert_at(v, "idle", 2);
    control_key(v, "Down");
    control_key(v, "Left");
    assert_at(v, "walk", 7);
    control_key(v, "Right");
    control_key(v, "Space");
    control_key(v, "]");
    control_key(v, "]");
    viewer_advance(v, 150 * MS);
    assert_at(v, "walk", 3);
}

TEST(a_clip_that_ends_repeats_after_a_rest_or_goes_on) {
    viewer *v = studio_open(HERO CLIPS);
    control_key(v, "PageDown");
    viewer_advance(v, 500 * MS);
    viewer_advance(v, 400 * MS);
    assert_at(v, "attack", 4);
    viewer_advance(v, viewer_time_unchanged(v));
    assert_at(v, "attack", 0);
    control_key(v, "L");
    viewer_advance(v, 600 * MS);
    assert_at(v, "idle", 1);
}

TEST(inputs_run_the_rules_and_choosing_a_clip_stops_them) {
    viewer *v = studio_open(HERO CLIPS RULES);
    control_key(v, "1");
    assert_at(v, "walk", 0);
    control_key(v, "Up");
    viewer_advance(v, 150 * MS);
    assert_at(v, "idle", 1);
    control_key(v, "2");
    assert_at(v, "attack", 0);
    viewer_advance(v, 500 * MS);
    assert_at(v, "walk", 0);
}

TEST(a_number_key_visits_every_range_that_the_rules_tell_apart) {
    viewer *v = studio_open(HERO CLIPS RULES);
    const int expected[] = {7, 8, 41, -6, -5, 0, 7};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        control_key(v, "3");
        assert_int_equal(fk_actor_get(&v->actor, v->document.book, 2), expected[i]);
    }
    fk_area less = studio_target(v, ACTION_LOWER, 2);
    studio_click(v, less.x, less.y);
    assert_int_equal(fk_actor_get(&v->actor, v->document.book, 2), 6);
}

TEST(dragging_the_timeline_scrubs_and_stops_at_its_ends) {
    viewer *v = studio_open(HERO "clip a frames 0 1 2 hold 100ms\nstep 1 hold 800ms\n");
    fk_area track = studio_target(v, ACTION_SCRUB, 0);
    control_move(v, track.x + track.width * 85 / 100, track.y);
    control_press(v, studio_scene(v));
    assert_at(v, "a", 1);
    control_move(v, 5000, 0);
    assert_at(v, "a", 2);
    control_move(v, -5000, 0);
    control_release(v);
    control_move(v, 5000, 0);
    viewer_advance(v, 300 * MS);
    assert_at(v, "a", 0);
}

TEST(a_click_on_the_sheet_finds_the_clip_that_shows_it) {
    viewer *v = studio_open(HERO CLIPS);
    fk_area sheet = studio_target(v, ACTION_PICK, 0);
    studio_click(v, sheet.x + sheet.width / 2 - 10, sheet.y + sheet.height / 2 + 40);
    assert_at(v, "attack", 3);
}

TEST(a_reload_keeps_clip_phase_inputs_and_view) {
    viewer *v = studio_open(HERO CLIPS RULES);
    const char *const keys[] = {"1", "3", "+", "f", "o", "b"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        control_key(v, keys[i]);
    viewer_pan(v, 30, -20);
    viewer_advance(v, 450 * MS);
    viewer before = *v;
    save(v, HERO "clip new row 2\ninput speed number\ninput moving flag\nclip walk row 1 fps 5\n");
    assert_at(v, "walk", 4);
    assert_int_equal(fk_player_time(&v->actor.player, v->document.book), 900 * MS);
    assert_int_equal(fk_actor_get(&v->actor, v->document.book, 0), 7);
    assert_int_equal(fk_actor_get(&v->actor, v->document.book, 1), 1);
    assert_true(v->zoom == before.zoom && v->pan_x == 30 && v->pan_y == -20);
    assert_true(v->flip == FK_FLIP_X && v->options == before.options && v->background == 1);
}

TEST(a_reload_leaves_the_list_where_it_was_scrolled) {
    viewer *v = studio_open(studio_hundred_clips());
    v->widgets.scrolled[LIST_CLIPS] = 50 * ROW;
    save(v, studio_hundred_clips());
    assert_int_equal(v->widgets.scrolled[LIST_CLIPS], 50 * ROW);
}

TEST(a_broken_save_keeps_the_book_playing_until_it_is_mended) {
    viewer *v = studio_open(HERO CLIPS);
    save(v, "source later.png cell 32x32\nclip idle row 0\n");
    viewer_advance(v, 100 * MS);
    assert_at(v, "idle", 1);
    assert_non_null(studio_text(v, "later.png"));
    scratch_copy("later.png", ART "hero.png");
    studio_reload(v);
    assert_null(studio_text(v, "Cannot reload"));
    assert_int_equal(fk_clip_count(v->document.book), 1);
}

TEST(a_clip_that_half_a_save_lacks_is_returned_to) {
    viewer *v = studio_open(HERO CLIPS);
    control_key(v, "Down");
    save(v, HERO);
    assert_null(viewer_clip(v));
    save(v, HERO CLIPS);
    assert_at(v, "walk", 0);
}

TEST(a_dropped_file_opens_without_the_first_ones_options) {
    viewer *v = studio_open(HERO CLIPS);
    viewer_drop(v, scratch_text("notes.png", "not a picture"));
    assert_at(v, "idle", 0);
    assert_non_null(studio_text(v, "notes.png"));
    v->document.options.source.grid = (fk_grid){.cell_width = 8, .cell_height = 8};
    viewer_drop(v, ART "coin.png");
    assert_int_equal(fk_drawing_count(v->document.book), 8);
    assert_null(studio_text(v, "notes.png"));
    assert_non_null(studio_text(v, "guessed cell 16x16"));
    control_key(v, "Escape");
    assert_null(studio_text(v, "guessed"));
    assert_non_null(studio_text(v, "1 warning"));
}

TEST(a_book_with_no_clips_shows_its_drawings) {
    viewer *v = studio_open(HERO);
    const char *const keys[] = {"Down", "Space", "Home", "1", "Left"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        control_key(v, keys[i]);
    assert_int_equal(viewer_sprite(v).drawing, 47);
    assert_non_null(studio_text(v, "No clips"));
}

TEST(it_asks_to_be_woken_only_when_something_will_change) {
    viewer *v = studio_open(HERO "clip still frames 0\nclip jump row 3 hold 10ms once\n");
    assert_true(viewer_time_unchanged(v) == INT64_MAX);
    control_key(v, "Down");
    assert_int_equal(viewer_time_unchanged(v), 10 * MS);
    control_key(v, "Space");
    assert_true(viewer_time_unchanged(v) == INT64_MAX);
    control_key(v, "Space");
    control_key(v, "l");
    viewer_advance(v, FK_SECOND);
    assert_true(viewer_time_unchanged(v) == INT64_MAX);
    control_key(v, "Space");
    assert_at(v, "jump", 0);
}

TEST(a_part_of_a_folder_is_shown_and_reloaded) {
    scratch_copy("game/hero.png", ART "hero.png");
    scratch_text("game/ally.flick", HERO "clip wave row 0\n");
    scratch_text("game/foe.flick", HERO "clip lurk row 1\n");
    viewer v;
    assert_true(viewer_open(&v, scratch_path("game"), "foe", &(fk_load_options){0}));
    assert_int_equal(fk_clip_find(v.document.book, "lurk"), 0);
    scratch_text("game/foe.flick", HERO "clip lurk row 1\nclip leap row 2\n");
    studio_reload(&v);
    assert_int_equal(fk_clip_find(v.document.book, "leap"), 1);
    remove(scratch_path("game/foe.flick"));
    studio_reload(&v);
    assert_contains(v.document.error.message, "no part named 'foe'");
    assert_int_equal(viewer_watch(&v), FK_RELOAD_NONE);
    assert_int_equal(fk_clip_find(v.document.book, "leap"), 1);
    viewer_close(&v);
}

#define KNIGHT                                                                                     \
    HERO "facings down right up\n"                                                                 \
         "layer hat cap hero.png\nlayer hat crown hero.png\nlayer arm axe hero.png\n"              \
         "clip walk rows 0-2 frames 0-3\nstep 0 facing right box hit 1 2 3 4 damage=71\n"

static void click_target(viewer *v, action what, int value) {
    fk_area area = studio_target(v, what, value);
    studio_click(v, area.x + 2, area.y + 2);
}

static int sprites_on_stage(const viewer *v) {
    const scene *s = studio_scene(v);
    int count = 0;
    for (const item *it = s->items; it < s->items + s->item_count; it++)
        count += it->kind == ITEM_SPRITE && area_holds(v->layout.stage, it->area.x, it->area.y);
    return count;
}

TEST(turning_goes_round_the_facings_and_shows_their_boxes) {
    viewer *v = studio_open(KNIGHT);
    assert_null(studio_text(v, "hit"));
    control_key(v, "d");
    assert_true(viewer_sprite(v).drawing == 8 && viewer_sprite(v).flip == FK_FLIP_X);
    assert_non_null(studio_text(v, "left"));
    assert_non_null(studio_text(v, "hit"));
    assert_non_null(studio_text(v, "71"));
    click_target(v, ACTION_TURN, 1);
    assert_int_equal(viewer_sprite(v).drawing, 16);
    control_key(v, "a");
    click_target(v, ACTION_TURN, -1);
    assert_int_equal(viewer_sprite(v).drawing, 0);
    viewer_act(v, ACTION_DRAWING, 18);
    assert_at(v, "walk", 2);
    assert_int_equal(viewer_sprite(v).drawing, 18);
}

TEST(the_outfit_changes_by_key_and_click_and_survives_a_reload) {
    viewer *v = studio_open(KNIGHT);
    assert_int_equal(sprites_on_stage(v), 1);
    control_key(v, "z");
    assert_non_null(studio_text(v, "crown"));
    control_key(v, "s");
    control_key(v, "c");
    assert_non_null(studio_text(v, "axe"));
    assert_int_equal(sprites_on_stage(v), 3);
    click_target(v, ACTION_CHOICE_BACK, 0);
    assert_non_null(studio_text(v, "cap"));
    save(v, HERO "layer hat hood hero.png\nlayer hat cap hero.png\nclip walk row 0\n");
    assert_non_null(studio_text(v, "cap"));
    assert_null(studio_text(v, "Facing"));
    assert_int_equal(sprites_on_stage(v), 2);
    control_key(v, "c");
    assert_int_equal(sprites_on_stage(v), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_play_pause_and_step),
        cmocka_unit_test(a_clip_that_ends_repeats_after_a_rest_or_goes_on),
        cmocka_unit_test(inputs_run_the_rules_and_choosing_a_clip_stops_them),
        cmocka_unit_test(a_number_key_visits_every_range_that_the_rules_tell_apart),
        cmocka_unit_test(dragging_the_timeline_scrubs_and_stops_at_its_ends),
        cmocka_unit_test(a_click_on_the_sheet_finds_the_clip_that_shows_it),
        cmocka_unit_test(a_reload_keeps_clip_phase_inputs_and_view),
        cmocka_unit_test(a_reload_leaves_the_list_where_it_was_scrolled),
        cmocka_unit_test(a_broken_save_keeps_the_book_playing_until_it_is_mended),
        cmocka_unit_test(a_clip_that_half_a_save_lacks_is_returned_to),
        cmocka_unit_test(a_dropped_file_opens_without_the_first_ones_options),
        cmocka_unit_test(a_book_with_no_clips_shows_its_drawings),
        cmocka_unit_test(it_asks_to_be_woken_only_when_something_will_change),
        cmocka_unit_test(a_part_of_a_folder_is_shown_and_reloaded),
        cmocka_unit_test(turning_goes_round_the_facings_and_shows_their_boxes),
        cmocka_unit_test(the_outfit_changes_by_key_and_click_and_survives_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
