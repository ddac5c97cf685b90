/* Editing on the timeline and on the sheet, and trying the rules. */
#include "editor/pointing.h"

#include "codecs/png.h"

#define WALK HERO "clip walk frames 0 1 2 3 hold 100ms\n  step 1 event foot\nclip idle row 0\n"

/* Each step of the present clip as its drawing, a hold that is not 100 ms, and its events. */
static phrase steps_of(const viewer *v) {
    phrase all = {""};
    for (int i = 0; i < viewer_clip(v)->step_count; i++) {
        const fk_step *step = viewer_step_sprite(v, i).step;
        all = say("%s%s%d", all.text, i ? " " : "", step->drawing);
        if (step->hold != 100 * MS)
            all = say("%s/%g", all.text, (double)step->hold / MS);
        for (int j = 0; j < step->event_count; j++)
            all = say("%s:%s", all.text, fk_event_name(v->document.book, step->events[j]));
    }
    return all;
}

#define assert_steps(v, expected) assert_string_equal(steps_of(v).text, expected)

static spot on_step(const viewer *v, int step) {
    return on_control(v, DO_DRAG_STEP, step);
}

static void drag_edge(viewer *v, int step, int by) {
    spot edge = on_control(v, DO_DRAG_HOLD, step);
    drag_between(v, edge, (spot){edge.x + by, edge.y});
}

static void choose(viewer *v, int dropdown, const char *entry) {
    click_at(v, on_control(v, dropdown, 0));
    click_at(v, on_text(v, entry));
}

TEST(an_edge_follows_the_pointer_and_sets_the_hold) {
    viewer *v = studio_edit(WALK);
    int width = studio_target(v, (action)DO_DRAG_STEP, 0).width;
    spot edge = on_control(v, DO_DRAG_HOLD, 1);
    press_at(v, edge);
    control_move(v, edge.x + width / 2, edge.y);
    assert_steps(v, "0 1/150:foot 2 3");
    assert_in_range(on_control(v, DO_DRAG_HOLD, 1).x - edge.x, width / 2 - 2, width / 2 + 2);
    control_move(v, 0, edge.y);
    control_release(v);
    assert_steps(v, "0 1/10:foot 2 3");
    assert_int_equal(v->actor.player.step, 1);
    press_keys(v, "Ctrl+Z Ctrl+A");
    drag_edge(v, 3, -width * 4 / 5);
    drag_edge(v, 0, 1);
    assert_steps(v, "0/80 1/80:foot 2/80 3/80");
}

TEST(a_hold_in_ticks_stays_in_ticks) {
    viewer *v = studio_edit(HERO "tick 50\nclip a frames 0 1 hold 4t\n");
    drag_edge(v, 0, studio_target(v, (action)DO_DRAG_STEP, 0).width / 2);
    assert_steps(v, "0/120 1/80");
    fill_in(v, DO_HOLD, 0, "7");
    assert_non_null(studio_text(v, "7 t"));
    fill_in(v, DO_HOLD, 0, "0.25 s");
    assert_steps(v, "0/250 1/80");
    fill_in(v, DO_HOLD, 0, "soon");
    assert_non_null(studio_text(v, "a time such as"));
    assert_steps(v, "0/250 1/80");
}

TEST(steps_are_dragged_repeated_and_removed_with_their_events) {
    viewer *v = studio_edit(WALK);
    drag_between(v, on_step(v, 1), on_step(v, 3));
    assert_steps(v, "0 2 3 1:foot");
    press_keys(v, "Shift+Left");
    drag_between(v, on_step(v, 2), on_step(v, 0));
    assert_steps(v, "3 1:foot 0 2");
    press_keys(v, "Ctrl+Right Ctrl+D");
    assert_steps(v, "0 3 1:foot 3 1:foot 2");
    assert_non_null(studio_text(v, "steps 3–4"));
    click_at(v, on_step(v, 3));
    click_at(v, on_control(v, DO_REMOVE_STEPS, 0));
    assert_steps(v, "0 3 1:foot 1:foot 2");
    fill_in(v, DO_RANGE_END, 0, "1");
    press_keys(v, "Delete");
    assert_steps(v, "0 2");
    press_keys(v, "Ctrl+A Delete");
    assert_non_null(studio_text(v, "Nothing was changed"));
    assert_steps(v, "0 2");
}

TEST(a_reversed_ping_pong_is_edited_by_its_positions) {
    viewer *v = studio_edit(HERO "clip a frames 0 1 2\n");
    choose(v, DO_ORDER_MENU, "Reverse ping-pong");
    assert_steps(v, "2 1 0 1");
    click_at(v, on_step(v, 3));
    fill_in(v, DO_HOLD, 0, "50");
    assert_steps(v, "2 1/50 0 1/50");
    press_keys(v, "Ctrl+Left");
    assert_steps(v, "1/50 2 0 2");
}

TEST(events_and_values_are_added_changed_and_removed) {
    viewer *v = studio_edit(WALK);
    click_at(v, on_step(v, 3));
    press_keys(v, "k");
    type_line(v, "land");
    fill_in(v, DO_NEW_VALUE, OWNER_ITEM, "sound=soft thud.wav");
    assert_steps(v, "0 1:foot 2 3:land");
    assert_string_equal(fk_value_text(viewer_sprite(v).step->event_values[0], "sound", ""),
                        "soft thud.wav");
    click_at(v, on_control(v, DO_EVENT_LANE, 1));
    press_keys(v, "Delete");
    assert_steps(v, "0 1 2 3:land");
    fill_in(v, DO_NEW_VALUE, OWNER_STEP, "armour");
    assert_non_null(studio_text(v, "NAME=VALUE"));
    type_line(v, "=1");
    fill_in(v, DO_VALUE, value_number(OWNER_STEP, 0), "2.5");
    fill_in(v, DO_MOVEMENT, 1, "-3");
    assert_true(fk_value_number(viewer_sprite(v).step->values, "armour", 0) == 2.5);
    assert_int_equal(viewer_sprite(v).step->move_y, -3);
    fill_in(v, DO_NEW_VALUE, OWNER_CLIP, "cost=3");
    click_at(v, on_control(v, DO_REMOVE_VALUE, value_number(OWNER_STEP, 0)));
    assert_int_equal(viewer_sprite(v).step->values.count, 0);
    assert_true(fk_value_number(viewer_clip(v)->values, "cost", 0) == 3);
}

TEST(a_clips_ending_and_name_are_set) {
    viewer *v = studio_edit(WALK);
    click_at(v, on_step(v, 2));
    choose(v, DO_ENDING_MENU, "Loop from step 2");
    assert_int_equal(viewer_clip(v)->loop_from, 2);
    choose(v, DO_ENDING_MENU, "Play idle");
    assert_true(viewer_clip(v)->loop_from == FK_NONE && viewer_clip(v)->next == 1);
    fill_in(v, DO_PASSES, 0, "2");
    choose(v, DO_ENDING_MENU, "Stop");
    assert_true(viewer_clip(v)->step_count == 8 && viewer_clip(v)->next == FK_NONE);
    choose(v, DO_ENDING_MENU, "Loop");
    press_keys(v, "F2");
    type_line(v, "idle");
    assert_non_null(studio_text(v, "Nothing was changed"));
    type_line(v, "r");
    assert_true(viewer_clip(v)->loop_from == 0 && strcmp(viewer_clip(v)->name, "idler") == 0);
    click_at(v, on_control(v, DO_REMOVE_CLIP, 0));
    assert_int_equal(fk_clip_count(v->document.book), 1);
}

static spot on_cell(const viewer *v, int row, int column) {
    return on_stage(v, (float)column * 32 + 16, (float)row * 32 + 16);
}

TEST(a_clip_is_made_from_cells_in_the_order_picked) {
    viewer *v = studio_edit(HERO);
    click_at(v, on_control(v, DO_NEW_CLIP, 0));
    drag_between(v, on_cell(v, 2, 3), on_cell(v, 1, 2));
    click_at(v, on_cell(v, 0, 5));
    click_at(v, on_cell(v, 2, 2));
    v->shift = true;
    click_at(v, on_cell(v, 2, 3));
    click_at(v, on_cell(v, 2, 3));
    v->shift = false;
    assert_non_null(studio_text(v, "row 2, column 3"));
    press_at(v, on_cell(v, 5, 0));
    press_keys(v, "Escape Backspace Return");
    type_line(v, "dash");
    assert_string_equal(viewer_clip(v)->name, "dash");
    assert_steps(v, "19 11 10 5 19");
    click_at(v, on_cell(v, 0, 1));
    click_at(v, on_control(v, DO_ADD_CELLS, 0));
    assert_steps(v, "19 11 10 5 19 1");
}

TEST(loose_frames_and_other_sources_can_be_picked) {
    for (int i = 0; i < 4; i++)
        scratch_copy(say("f%d.png", i).text, ART "coin.png");
    viewer *v = studio_edit(HERO "clip a frames 0\nsource f%d.png\n");
    press_keys(v, "g");
    click_at(v, on_control(v, DO_SOURCE, 1));
    spot first = on_stage(v, 1, 1);
    fk_area stage = v->layout.stage;
    drag_between(v, first, (spot){stage.x + stage.width, stage.y + stage.height});
    fill_in(v, DO_NEW_CLIP, 0, "spin");
    assert_steps(v, "48 49 50 51");
}

TEST(a_click_on_a_label_opens_its_field) {
    viewer *v = studio_edit(HERO "clip idle frames 0\n");
    click_at(v, on_text(v, "Order"));
    assert_true(!v->widgets.field.box.action && !v->widgets.menu.count);
    click_at(v, on_text(v, "Hold"));
    control_text(v, "9");
    click_at(v, on_text(v, "Hold"));
    type_line(v, "250");
    assert_int_equal(viewer_clip(v)->length, 250 * MS);
}

static const char *irregular_sheet(void) {
    enum { ACROSS = 97, DOWN = 71 };
    static const fk_area pictures[] = {{1, 9, 17, 21},  {21, 1, 40, 33},  {66, 14, 29, 12},
                                       {3, 44, 47, 15}, {55, 38, 11, 30}, {70, 41, 23, 22}};
    static uint8_t pixels[DOWN][ACROSS][4];
    for (const fk_area *p = pictures; p < pictures + COUNT_OF(pictures); p++)
        for (int y = p->y; y < p->y + p->height; y++)
            memset(pixels[y][p->x], 255, (size_t)p->width * 4);
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, (const uint8_t *)pixels, ACROSS, DOWN, NULL));
    const char *path = scratch_file("irregular.png", png.bytes, png.size);
    fk_buffer_free(&png);
    return path;
}

TEST(a_grid_can_replace_a_guess_of_separate_pictures) {
    viewer *v = studio_edit(HERO);
    viewer_drop(v, irregular_sheet());
    assert_int_equal(fk_drawing_count(v->document.book), 6);
    press_keys(v, "g");
    click_at(v, on_text(v, "Use a grid"));
    fill_in(v, DO_GRID, GRID_COLUMNS, "4");
    assert_int_equal(fk_drawing_count(v->document.book), 8);
    assert_null(studio_text(v, "Use a grid"));
}

TEST(a_guessed_grid_is_adjusted) {
    viewer *v = studio_open(HERO);
    viewer_close(v);
    assert_true(viewer_edit(v, scratch_copy("bare/sheet.png", ART "hero.png"), NULL,
                            &(fk_load_options){0}));
    viewer_resize(v, WIDTH, HEIGHT);
    press_keys(v, "g");
    fill_in(v, DO_GRID, GRID_COLUMNS, "4");
    fill_in(v, DO_GRID, GRID_HEIGHT, "60");
    fill_in(v, DO_GRID, GRID_WIDTH, "60");
    fill_in(v, DO_GRID, GRID_SPACING, "4");
    click_at(v, on_field(v, DO_GRID, GRID_MARGIN));
    press_keys(v, "Up Up Return");
    assert_memory_equal(&fk_page_get(v->document.book, 0)->grid, (&(fk_grid){60, 60, 2, 4}),
                        sizeof(fk_grid));
    click_at(v, on_stage(v, 67, 67));
    assert_true(v->tools.picked_count == 1 && v->tools.picked[0] == 5);
}

#define RULED                                                                                      \
    HERO "clip idle row 0\nclip walk row 1\nclip run row 2\nclip attack row 4 then idle\n"         \
         "input moving flag\ninput fast flag\ninput strike trigger buffer 1s\n"                    \
         "rule idle -> attack if strike during 2-3\n"                                              \
         "rule idle -> attack if strike during 4-5\n"                                              \
         "rule idle -> walk if moving\n"                                                           \
         "rule walk   -> run if fast\n"                                                            \
         "rule run -> idle if not moving at-end\n"

TEST(the_rules_that_fired_are_named) {
    viewer *v = studio_edit(RULED);
    viewer_advance(v, 50 * MS);
    press_keys(v, "3");
    assert_null(studio_text(v, "Fired"));
    viewer_advance(v, 200 * MS);
    assert_non_null(
        studio_text(v, "Fired: rule idle -> attack if strike during 2-3 (hero.flick:9)"));
    press_keys(v, "1 2");
    viewer_advance(v, 500 * MS);
    assert_string_equal(viewer_clip(v)->name, "run");
    assert_null(studio_text(v, "Fired: rule idle -> attack"));
    assert_non_null(studio_text(v, "Fired: rule idle -> walk"));
    assert_non_null(studio_text(v, "Fired: rule walk -> run"));
    press_keys(v, "1");
    viewer_advance(v, 1000 * MS);
    press_keys(v, "3");
    assert_non_null(studio_text(v, "during 4-5 (hero.flick:10)"));

    v = studio_open(RULED);
    press_keys(v, "1");
    assert_non_null(studio_text(v, "Fired: idle → walk if moving"));
}

TEST(explaining_the_rules_does_not_change_what_they_do) {
    const fk_book *book = studio_open(RULED)->document.book;
    fk_actor plain = fk_actor_start(book, 0), explained = plain;
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        int input = random_between(&seed, 0, 9), value = random_between(&seed, 0, 1);
        fk_actor_set(&plain, book, input, value);
        fk_player_set_speed(&plain.player, random_between(&seed, 1, 40) / 10.0);
        explained = plain;
        fk_time time = random_between(&seed, 0, 300) * MS;
        fk_fired_rules fired = {.count = 0};
        fk_actor_advance(&plain, book, time);
        advance_and_explain(&explained, book, time, &fired);
        assert_memory_equal(&plain, &explained, sizeof plain);
    }
}

/* Whatever is pressed, dragged and typed, undoing it all gives back the first text. */
TEST(random_pointing_can_all_be_undone) {
    static const char *const keys[] = {
        "e",          "m",         "i",      "u",      "g",      "y",      "k",
        "j",          "F2",        "Delete", "Escape", "Ctrl+C", "Ctrl+V", "Ctrl+D",
        "Ctrl+A",     "Ctrl+Z",    "Return", "Left",   "Down",   "Tab",    "d",
        "Shift+Left", "Ctrl+Left", "Space",  "Ctrl+R", "Ctrl+L", "Ctrl+U", "Ctrl+Delete"};
    static const char *const texts[] = {"2", "16", "0", "-5", "a=1", "x y", "1e9"};
    const char *script = RULED "facings up right\nclip side rows 1-2 pingpong box b 4 4 9 9\n";
    viewer *v = studio_edit(script);
    uint64_t seed = 11;
    for (int i = 0; i < 700; i++) {
        const scene *s = studio_scene(v);
        target t = s->targets[random_between(&seed, 0, s->target_count - 1)];
        fk_area area = i % 3 ? t.area : v->layout.stage;
        spot from = {area.x + random_between(&seed, 0, area.width), area.y + area.height / 2};
        if (t.action != ACTION_SAVE && t.action != ACTION_BROWSE)
            press_at(v, from);
        control_move(v, from.x + random_between(&seed, -99, 99), from.y + i % 50);
        if (i % 7)
            control_release(v);
        if (v->widgets.field.box.action)
            type_line(v, texts[random_between(&seed, 0, COUNT_OF(texts) - 1)]);
        control_key(v, keys[random_between(&seed, 0, COUNT_OF(keys) - 1)]);
        control_release(v);
        viewer_advance(v, 70 * MS);
        viewer_watch(v);
        if (viewer_clip(v) && viewer_clip(v)->step_count > 64) /* Doubling again would be slow. */
            viewer_act(v, ACTION_UNDO, 0);
    }
    int undone = 0;
    for (fk_error error; editing_undo(v->document.editing, &error);)
        undone++;
    assert_true(undone > 20);
    assert_string_equal(editing_text(v->document.editing, &(size_t){0}), script);
}

TEST(of_two_rules_with_a_chance_the_lucky_one_is_named) {
    const fk_book *book = studio_open(HERO "clip a row 0 once\nclip b row 1\n"
                                           "rule a -> b at-end chance 50%\n"
                                           "rule a -> b at-end\n")
                              ->document.book;
    fk_book *alone = must_load(scratch_text("alone.flick", HERO "clip a row 0 once\nclip b row 1\n"
                                                                "rule a -> b at-end chance 50%\n"),
                               NULL);
    int lucky_count = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        fk_actor actor = fk_actor_start(book, 0), witness = fk_actor_start(alone, 0);
        fk_fired_rules fired = {.count = 0};
        fk_actor_seed(&actor, book, seed);
        fk_actor_seed(&witness, alone, seed);
        advance_and_explain(&actor, book, FK_SECOND, &fired);
        fk_actor_advance(&witness, alone, FK_SECOND);
        bool lucky = witness.player.clip == 1;
        assert_int_equal(fired.count, 1);
        assert_int_equal(fired.rules[0], lucky ? 0 : 1);
        lucky_count += lucky;
    }
    assert_in_range(lucky_count, 1, 39);
    fk_book_free(alone);
}

TEST(the_inspectors_buttons_and_menus_have_keys) {
    viewer *v = studio_edit(HERO "clip a frames 0-3\n  step 0 box hit 1 2 3 4\nclip b row 1\n");
    press_keys(v, "Space Shift+Right Ctrl+R");
    assert_contains(editing_text(v->document.editing, &(size_t){0}), "step 0-1 box hit");
    press_keys(v, "Ctrl+Shift+R");
    assert_int_equal(viewer_step_sprite(v, 3).step->box_count, 1);
    press_keys(v, "Ctrl+L p Return Ctrl+Shift+L r Return");
    assert_int_equal(viewer_clip(v)->next, 1);
    assert_int_equal(viewer_step_sprite(v, 0).drawing, 3);
    press_keys(v, "Ctrl+U t Return");
    assert_true(v->tools.tool == TOOL_PIVOT && v->tools.scope == SCOPE_CLIP);
    press_keys(v, "g");
    click_at(v, on_stage(v, 5, 40));
    press_keys(v, "Shift+Return");
    assert_int_equal(viewer_clip(v)->step_count, 5);
    press_keys(v, "Ctrl+Delete");
    assert_non_null(studio_text(v, "Removed a"));
    assert_int_equal(fk_clip_count(v->document.book), 1);
}

TEST(a_narrow_window_has_tabs_for_the_clips_and_the_inspector) {
    viewer *v = studio_edit(WALK);
    viewer_resize(v, 500, 600);
    assert_null(studio_text(v, "Ending"));
    assert_string_equal(studio_text(v, "Click a box")->text, "Click a box or a point.");
    click_at(v, on_text(v, "Inspector"));
    fill_in(v, DO_HOLD, 0, "40");
    assert_steps(v, "0/40 1:foot 2 3");
    press_keys(v, "F4");
    click_at(v, on_control(v, ACTION_CLIP, 1));
    assert_string_equal(viewer_clip(v)->name, "idle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_follows_the_pointer_and_sets_the_hold),
        cmocka_unit_test(a_hold_in_ticks_stays_in_ticks),
        cmocka_unit_test(steps_are_dragged_repeated_and_removed_with_their_events),
        cmocka_unit_test(a_reversed_ping_pong_is_edited_by_its_positions),
        cmocka_unit_test(events_and_values_are_added_changed_and_removed),
        cmocka_unit_test(a_clips_ending_and_name_are_set),
        cmocka_unit_test(a_clip_is_made_from_cells_in_the_order_picked),
        cmocka_unit_test(loose_frames_and_other_sources_can_be_picked),
        cmocka_unit_test(a_click_on_a_label_opens_its_field),
        cmocka_unit_test(a_grid_can_replace_a_guess_of_separate_pictures),
        cmocka_unit_test(a_guessed_grid_is_adjusted),
        cmocka_unit_test(the_rules_that_fired_are_named),
        cmocka_unit_test(explaining_the_rules_does_not_change_what_they_do),
        cmocka_unit_test(random_pointing_can_all_be_undone),
        cmocka_unit_test(of_two_rules_with_a_chance_the_lucky_one_is_named),
        cmocka_unit_test(the_inspectors_buttons_and_menus_have_keys),
        cmocka_unit_test(a_narrow_window_has_tabs_for_the_clips_and_the_inspector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
