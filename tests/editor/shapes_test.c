/* Boxes, points and pivots, edited on the stage and in the inspector. */
#include "editor/pointing.h"

#define ATTACK HERO "clip attack row 4\n"
#define BOXED ATTACK "  step 0 box hit 10 8 12 10\n"
#define FACED HERO "facings down right\nclip slash rows 3-4 frames 0-2\n"

static const fk_step *step_of(const viewer *v, int step) {
    return viewer_step_sprite(v, step).step;
}

/* All of a step's shapes, as a .flick would state them. */
static phrase shapes_of(const viewer *v, int number) {
    const fk_step *step = step_of(v, number);
    phrase all = {""};
    for (int i = 0; i < step->box_count; i++) {
        fk_rect r = step->boxes[i].rect;
        all = say("%s%s %g %g %g %g;", all.text, step->boxes[i].name, r.x, r.y, r.width, r.height);
    }
    for (const fk_point *p = step->points; p && p < step->points + step->point_count; p++)
        all = say("%s%s %g %g;", all.text, p->name, p->at.x, p->at.y);
    return all;
}

#define assert_shapes(v, step, expected) assert_string_equal(shapes_of(v, step).text, expected)
#define assert_text(v, expected)                                                                   \
    assert_string_equal(editing_text((v)->document.editing, &(size_t){0}), expected)
#define assert_pivot(v, step, at_x, at_y)                                                          \
    assert_true(step_of(v, step)->anchor->pivot.x == (at_x) &&                                     \
                step_of(v, step)->anchor->pivot.y == (at_y))

static void drag_pixels(viewer *v, float x, float y, float to_x, float to_y) {
    drag_between(v, on_stage(v, x, y), on_stage(v, to_x, to_y));
}

TEST(a_drawn_box_is_seen_at_once_and_is_one_step_of_the_history) {
    viewer *v = studio_edit(ATTACK);
    click_at(v, on_control(v, DO_TOOL, TOOL_BOX));
    click_at(v, on_stage(v, 3.5F, 3.5F));
    assert_text(v, ATTACK);
    spot halfway = on_stage(v, 25.5F, 9.5F), end = on_stage(v, 22.5F, 4.5F);
    press_at(v, on_stage(v, 30.5F, 24.5F));
    control_move(v, halfway.x, halfway.y);
    assert_shapes(v, 0, "hit 25 9 6 16;");
    control_move(v, end.x, end.y);
    control_release(v);
    assert_shapes(v, 0, "hit 22 4 9 21;");
    assert_shapes(v, 1, "");
    press_keys(v, "Ctrl+Z");
    assert_text(v, ATTACK);
}

TEST(escape_cancels_a_drag_and_other_keys_wait) {
    viewer *v = studio_edit(BOXED);
    spot to = on_stage(v, 20, 20);
    press_at(v, on_stage(v, 15, 12));
    control_move(v, to.x, to.y);
    press_keys(v, "Delete Ctrl+Z .");
    assert_shapes(v, 0, "hit 15 16 12 10;");
    press_keys(v, "Escape");
    control_move(v, to.x + 40, to.y);
    control_release(v);
    assert_text(v, BOXED);
    assert_null(files_state(v)->undo_label);
}

TEST(each_handle_moves_its_own_edges_however_the_picture_is_flipped) {
    static const struct {
        float x, y;
        const char *expected;
    } handles[] = {{10, 8, "hit 12 5 10 13;"},  {16, 8, "hit 10 5 12 13;"},
                   {22, 8, "hit 10 5 14 13;"},  {10, 13, "hit 12 8 10 10;"},
                   {16, 13, "hit 12 5 12 10;"}, {22, 13, "hit 10 8 14 10;"},
                   {10, 18, "hit 12 8 10 7;"},  {22, 18, "hit 10 8 14 7;"}};
    viewer *v = studio_edit(BOXED);
    for (fk_flip flip = 0; flip <= FK_FLIP_XY; flip++) {
        viewer_act(v, ACTION_FLIP, (int)(v->flip ^ flip));
        for (int i = 0; i < COUNT_OF(handles); i++) {
            click_at(v, on_stage(v, 15, 12));
            drag_pixels(v, handles[i].x, handles[i].y, handles[i].x + 2, handles[i].y - 3);
            assert_shapes(v, 0, handles[i].expected);
            press_keys(v, "Ctrl+Z");
        }
    }
    drag_pixels(v, 22, 13, 2, 13);
    assert_shapes(v, 0, "hit 10 8 1 10;");
}

TEST(the_smaller_of_two_boxes_is_taken_and_the_ground_pans) {
    viewer *v = studio_edit(ATTACK "  step 0 box hit 10 8 4 4  box body 2 2 26 26\n");
    drag_pixels(v, 12, 10, 13, 10);
    assert_contains(shapes_of(v, 0).text, "hit 11 8 4 4;");
    assert_contains(shapes_of(v, 0).text, "body 2 2 26 26;");
    spot ground = on_stage(v, 30, 1);
    drag_between(v, ground, (spot){ground.x - 20, ground.y});
    assert_int_equal(v->pan_x, -20);
    assert_int_equal(selected_index(v), FK_NONE);
}

TEST(keys_and_fields_nudge_rename_and_delete) {
    viewer *v = studio_edit(BOXED);
    click_at(v, on_control(v, DO_SELECT_BOX, 0));
    press_keys(v, "Right Up Shift+Down f Right f F2");
    type_line(v, "big hurt");
    fill_in(v, DO_COORDINATE, 2, "7,5");
    assert_shapes(v, 0, "big hurt 10 17 7.5 10;");
    fill_in(v, DO_COORDINATE, 3, "-1");
    assert_non_null(studio_text(v, "Nothing was changed"));
    press_keys(v, "Escape Escape Delete Right");
    assert_shapes(v, 0, "");
    assert_int_equal(viewer_clip(v)->step_count, 5);
    assert_int_equal(v->actor.player.step, 1);
}

TEST(a_point_is_placed_step_by_step) {
    viewer *v = studio_edit(ATTACK);
    press_keys(v, "i");
    fill_in(v, DO_NEXT_NAME, FK_ITEM_POINT, "paw");
    click_at(v, on_stage(v, 19.7F, 14.2F));
    press_keys(v, ".");
    click_at(v, on_stage(v, 1, 1));
    drag_pixels(v, 3, 3, 25, 9);
    assert_shapes(v, 0, "paw 20 14;");
    assert_shapes(v, 1, "paw 25 9;");
    press_keys(v, "e");
    drag_pixels(v, 25, 9, 24, 11);
    fill_in(v, DO_NEW_VALUE, OWNER_ITEM, "angle = -45");
    assert_shapes(v, 1, "paw 24 11;");
    assert_true(fk_value_number(step_of(v, 1)->points[0].values, "angle", 0) == -45);
}

TEST(a_shape_is_copied_to_a_range_and_pasted_in_another_clip) {
    viewer *v = studio_edit(ATTACK "  step 0 box hit 10 8 12 10 damage=3\nclip run row 2\n");
    click_at(v, on_stage(v, 15, 12));
    v->shift = true;
    click_at(v, on_control(v, DO_DRAG_STEP, 2));
    v->shift = false;
    click_at(v, on_control(v, DO_SPREAD, 0));
    press_keys(v, "Left Ctrl+C");
    assert_shapes(v, 2, "hit 9 8 12 10;");
    assert_shapes(v, 3, "");
    click_at(v, on_control(v, DO_DRAG_STEP, 4));
    press_keys(v, "Ctrl+V Ctrl+V");
    assert_shapes(v, 4, "hit 9 8 12 10;");
    assert_true(fk_value_number(step_of(v, 4)->boxes[0].values, "damage", 0) == 3);
    press_keys(v, "Escape Down Ctrl+V");
    assert_string_equal(viewer_clip(v)->name, "run");
    click_at(v, on_control(v, DO_SPREAD, 1));
    assert_shapes(v, 5, "hit 9 8 12 10;");
}

TEST(a_mirrored_facing_is_edited_as_its_original) {
    viewer *v = studio_edit(FACED);
    press_keys(v, "d m");
    assert_non_null(studio_text(v, "right, mirrored"));
    assert_true(on_stage(v, 30, 0).x < on_stage(v, 20, 0).x);
    drag_pixels(v, 20.5F, 4.5F, 29.5F, 9.5F);
    assert_contains(editing_text(v->document.editing, &(size_t){0}), "facing right");
    press_keys(v, "d");
    assert_string_equal(viewer_facing(v)->name, "right");
    assert_shapes(v, 0, "hit 20 4 10 6;");
    press_keys(v, "d");
    assert_shapes(v, 0, "");
    click_at(v, on_control(v, DO_ALL_FACINGS, 0));
    press_keys(v, "i");
    click_at(v, on_stage(v, 5, 6));
    press_keys(v, "a");
    assert_shapes(v, 0, "hit 20 4 10 6;hand 5 6;");
}

TEST(a_pivot_is_set_for_the_art_a_clip_or_a_step) {
    viewer *v = studio_edit(ATTACK "clip run row 2\n");
    press_keys(v, "u");
    click_at(v, on_stage(v, 14, 30));
    assert_text(v, "source hero.png cell 32x32 pivot 14 30\nclip attack row 4\nclip run row 2\n");
    click_at(v, on_control(v, DO_SCOPE_MENU, 0));
    click_at(v, on_text(v, "This clip"));
    click_at(v, on_text(v, "Centre"));
    assert_pivot(v, 4, 16, 16);
    click_at(v, on_control(v, DO_SCOPE_MENU, 0));
    click_at(v, on_text(v, "Selected steps"));
    drag_pixels(v, 16, 16, 18, 20);
    assert_pivot(v, 0, 18, 20);
    assert_pivot(v, 1, 16, 16);
    click_at(v, on_text(v, "Reset"));
    assert_pivot(v, 0, 14, 30);
    click_at(v, on_control(v, DO_DRAG_STEP, 1));
    press_keys(v, "Delete");
    assert_int_equal(viewer_clip(v)->step_count, 5);
    assert_pivot(v, 1, 14, 30);
    viewer_act(v, ACTION_CLIP, 1);
    assert_pivot(v, 0, 14, 30);
}

TEST(the_cursor_is_told_in_the_drawings_pixels_and_the_wheel_zooms_about_it) {
    viewer *v = studio_open(ATTACK);
    press_keys(v, "f");
    spot at = on_stage(v, 27.5F, 5.5F);
    control_move(v, at.x, at.y);
    assert_non_null(studio_text(v, "27, 5"));
    double zoom = viewer_zoom(v);
    control_wheel(v, 1);
    control_wheel(v, 1);
    assert_true(viewer_zoom(v) > zoom);
    assert_non_null(studio_text(v, "27, 5"));
}

TEST(a_small_character_in_a_large_cell_fills_the_stage) {
    const char *script = "source hero.png\ncut 128 128 128 64\nclip a\n";
    double viewed = viewer_zoom(studio_open(script));
    viewer *v = studio_edit(script);
    assert_true(viewer_zoom(v) >= 2 * viewed);
    spot corner = on_stage(v, 0, 0), opposite = on_stage(v, 32, 32);
    assert_true(area_holds(v->layout.stage, corner.x, corner.y));
    assert_true(area_holds(v->layout.stage, opposite.x, opposite.y));
}

TEST(a_file_that_is_only_viewed_has_no_tools) {
    viewer *v = studio_open(BOXED);
    press_keys(v, "m g k Delete");
    drag_pixels(v, 15, 12, 18, 12);
    assert_shapes(v, 0, "hit 10 8 12 10;");
    assert_true(v->pan_x > 0);
    assert_null(studio_text(v, "Select"));
}

TEST(a_pasted_shape_has_its_values_on_every_selected_step) {
    viewer *v = studio_edit(ATTACK "  step 0 box hit 10 8 12 10 damage=3 sound=thud\n"
                                   "clip run row 2\n  step 0 box hit 1 1 2 2 old=1\n");
    click_at(v, on_stage(v, 15, 12));
    press_keys(v, "Ctrl+C Delete");
    viewer_watch(v);
    press_keys(v, "Down Shift+Right Ctrl+V");
    assert_text(v, ATTACK "clip run row 2\n  step 0-1 box hit 10 8 12 10 damage=3 sound=thud\n");
}

TEST(a_pivot_is_not_given_to_art_of_another_size) {
#define SOURCES(pivot)                                                                             \
    "source hero.png cell 32x32" pivot "\nclip a row 0\nsource hero.png cell 16x16 pivot 8 "       \
    "16\nclip b row 0\nsource hero.png cell 32x32" pivot "\nclip c row 1\n"
    viewer *v = studio_edit(SOURCES(" pivot 1 1"));
    press_keys(v, "u");
    click_at(v, on_stage(v, 14, 30));
    assert_text(v, SOURCES(" pivot 14 30"));
}

TEST(the_box_tool_adjusts_its_box_and_stays_for_the_next_facing) {
    viewer *v = studio_edit(FACED);
    press_keys(v, "m");
    drag_pixels(v, 20.5F, 4.5F, 29.5F, 9.5F);
    drag_pixels(v, 25, 7, 24, 8);
    drag_pixels(v, 29, 11, 30, 13);
    assert_shapes(v, 0, "hit 19 5 11 8;");
    press_keys(v, "a");
    drag_pixels(v, 20.5F, 6.5F, 22.5F, 9.5F);
    assert_shapes(v, 0, "hit 20 6 3 4;");
}

TEST(a_double_click_renames_a_box_unless_it_turns_into_a_drag) {
    viewer *v = studio_edit(HERO "clip idle frames 0  box hit 4 4 10 10\n");
    v->clicks = 2;
    drag_between(v, on_stage(v, 9, 9), on_stage(v, 12, 9));
    assert_true(viewer_sprite(v).step->boxes[0].rect.x == 7 && !v->widgets.field.box.action);
    click_at(v, on_stage(v, 12, 9));
    type_line(v, "hurt");
    assert_string_equal(viewer_sprite(v).step->boxes[0].name, "hurt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawn_box_is_seen_at_once_and_is_one_step_of_the_history),
        cmocka_unit_test(escape_cancels_a_drag_and_other_keys_wait),
        cmocka_unit_test(each_handle_moves_its_own_edges_however_the_picture_is_flipped),
        cmocka_unit_test(the_smaller_of_two_boxes_is_taken_and_the_ground_pans),
        cmocka_unit_test(keys_and_fields_nudge_rename_and_delete),
        cmocka_unit_test(a_point_is_placed_step_by_step),
        cmocka_unit_test(a_shape_is_copied_to_a_range_and_pasted_in_another_clip),
        cmocka_unit_test(a_mirrored_facing_is_edited_as_its_original),
        cmocka_unit_test(a_pivot_is_set_for_the_art_a_clip_or_a_step),
        cmocka_unit_test(the_cursor_is_told_in_the_drawings_pixels_and_the_wheel_zooms_about_it),
        cmocka_unit_test(a_small_character_in_a_large_cell_fills_the_stage),
        cmocka_unit_test(a_file_that_is_only_viewed_has_no_tools),
        cmocka_unit_test(a_pasted_shape_has_its_values_on_every_selected_step),
        cmocka_unit_test(a_pivot_is_not_given_to_art_of_another_size),
        cmocka_unit_test(the_box_tool_adjusts_its_box_and_stays_for_the_next_facing),
        cmocka_unit_test(a_double_click_renames_a_box_unless_it_turns_into_a_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
