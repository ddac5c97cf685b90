/* What the panels put in a scene. */
#include "editor/studio.h"

static bool overlap(fk_area a, fk_area b) {
    return !area_is_empty(area_within(a, b));
}

static const item *first_item(const scene *s, item_kind kind, fk_area panel) {
    for (int i = 0; i < s->item_count; i++)
        if (s->items[i].kind == kind && overlap(s->items[i].area, panel))
            return &s->items[i];
    return NULL;
}

/* The stage is left out, since its tags follow the art wherever that goes. */
static void assert_no_texts_collide(const viewer *v) {
    const scene *s = studio_scene(v);
    for (const item *a = s->items; a < s->items + s->item_count; a++) {
        assert_memory_equal(&a->area, (fk_area[]){area_within(a->area, s->bounds)}, sizeof a->area);
        if (a->kind != ITEM_TEXT || overlap(a->area, v->layout.stage))
            continue;
        if (a->area.width != font_width(a->text))
            fail_msg("'%s' is cut at %dx%d", a->text, s->bounds.width, s->bounds.height);
        for (const item *b = s->items; b < a; b++)
            if (b->kind == ITEM_TEXT && overlap(a->area, b->area))
                fail_msg("'%s' meets '%s' at %dx%d", a->text, b->text, s->bounds.width,
                         s->bounds.height);
    }
}

TEST(at_any_size_texts_stay_apart_and_the_art_is_shown) {
    viewer *v = studio_open(studio_hundred_clips());
    uint64_t seed = 7;
    for (int i = 0; i < 300; i++) {
        int most_side = i % 3 ? 800 : 2400;
        viewer_resize(v, random_between(&seed, 1, most_side), random_between(&seed, 1, most_side));
        viewer_act(v, ACTION_CLIP, random_between(&seed, 0, 99));
        viewer_advance(v, 130 * MS);
        assert_no_texts_collide(v);
        assert_non_null(first_item(studio_scene(v), ITEM_SPRITE, v->layout.stage));
        if (v->layout.clips.height > HEADING + ROW)
            assert_int_equal(studio_target(v, ACTION_CLIP, v->actor.player.clip).height, ROW);
    }
}

TEST(the_art_fits_at_a_whole_zoom_on_a_whole_point) {
    viewer *v = studio_open(HERO "clip idle row 0\n");
    for (int height = 300; height < 1000; height += 37) {
        viewer_resize(v, WIDTH, height);
        const item *art = first_item(studio_scene(v), ITEM_SPRITE, v->layout.stage);
        assert_non_null(art);
        fk_rect bounds = fk_sprite_bounds(art->sprite, art->place);
        fk_area seen = area_within(area_of_rect(bounds), v->layout.stage);
        assert_true(seen.x == bounds.x && seen.y == bounds.y && seen.height == bounds.height);
        assert_int_equal(seen.height % 32, 0);
        assert_true(seen.height > least(v->layout.stage.width, v->layout.stage.height) * 2 / 3);
    }
}

TEST(an_event_is_marked_at_its_share_of_the_timeline) {
    viewer *v = studio_open(HERO "clip a frames 0 1\nstep 0 hold 300ms\nstep 1 event foot\n");
    fk_area track = studio_target(v, ACTION_SCRUB, 0);
    const item *mark = studio_text(v, "◆");
    assert_non_null(mark);
    assert_true(abs(mark->area.x + mark->area.width / 2 - track.x - track.width * 3 / 4) <= 1);
    assert_non_null(studio_text(v, "foot"));
}

TEST(a_box_is_tagged_where_it_flips_to) {
    viewer *v = studio_open(HERO "clip a frames 0 box hit 22 4 9 21\n");
    int zoom = (int)viewer_zoom(v), before = studio_text(v, "hit")->x;
    control_key(v, "f");
    assert_int_equal(studio_text(v, "hit")->x, before - 21 * zoom);
    control_key(v, "x");
    assert_false(overlap(studio_text(v, "hit")->area, v->layout.stage));
}

TEST(a_sheet_too_large_to_show_follows_its_drawing) {
    viewer *v = studio_open("source hero.png cell 1x1\nclip all\n");
    viewer_resize(v, 620, 300);
    for (int i = 0; i < 256 * 192; i += 2477) {
        viewer_seek(v, i * 100 * MS);
        fk_area room = studio_target(v, ACTION_PICK, 0);
        const item *page = first_item(studio_scene(v), ITEM_PAGE, room);
        assert_non_null(page);
        assert_true(page->zoom == 1 && area_holds(room, page->x + i % 256, page->y + i / 256));
        assert_in_range(studio_scene(v)->item_count, 1, 1000);
    }
}

static viewer *open_loose_frames(int count) {
    for (int i = 0; i < count; i++)
        scratch_copy(say("frame%d_%d.png", count, i).text, ART "slime.png");
    return studio_open(say("source frame%d_%%d.png\nclip a frames 0\nclip all\n", count).text);
}

TEST(loose_frames_are_shown_side_by_side_and_can_be_clicked) {
    viewer *v = open_loose_frames(5);
    for (int i = 4; i >= 0; i--) {
        fk_area cell = studio_target(v, ACTION_DRAWING, i);
        const item *art = first_item(studio_scene(v), ITEM_SPRITE, area_inset(cell, 4, 4));
        assert_non_null(art);
        assert_int_equal(art->sprite.drawing, i);
        studio_click(v, cell.x, cell.y);
        assert_int_equal(viewer_sprite(v).drawing, i);
    }
}

TEST(loose_frames_too_many_to_show_follow_the_present_one) {
    viewer *v = open_loose_frames(60);
    viewer_resize(v, 620, 300);
    for (int i = 0; i < 60; i++) {
        viewer_act(v, ACTION_DRAWING, i);
        fk_area cell = studio_target(v, ACTION_DRAWING, i);
        assert_true(cell.width >= 32 && cell.height == cell.width);
    }
}

TEST(a_long_name_keeps_both_ends) {
    viewer *v = studio_open(studio_hundred_clips());
    control_key(v, "PageDown");
    const item *name = studio_text(v, "0010");
    assert_non_null(name);
    assert_contains(name->text, "é00");
    assert_contains(name->text, "…");
}

TEST(the_wheel_and_the_scrollbar_reach_the_last_clip) {
    viewer *v = studio_open(studio_hundred_clips());
    fk_area bar = studio_target(v, ACTION_SCROLLER, LIST_CLIPS);
    studio_click(v, bar.x, bar.y + bar.height - 1);
    assert_non_null(studio_text(v, "é99"));
    control_wheel(v, 100);
    assert_null(studio_text(v, "é99"));
    assert_int_equal(v->widgets.scrolled[LIST_CLIPS], 0);
}

TEST(the_help_takes_the_next_click) {
    viewer *v = studio_open(studio_hundred_clips());
    fk_area row = studio_target(v, ACTION_CLIP, 5);
    control_key(v, "?");
    assert_non_null(studio_text(v, "Onion skin"));
    studio_click(v, row.x, row.y);
    assert_null(studio_text(v, "Onion skin"));
    assert_int_equal(v->actor.player.clip, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_any_size_texts_stay_apart_and_the_art_is_shown),
        cmocka_unit_test(the_art_fits_at_a_whole_zoom_on_a_whole_point),
        cmocka_unit_test(an_event_is_marked_at_its_share_of_the_timeline),
        cmocka_unit_test(a_box_is_tagged_where_it_flips_to),
        cmocka_unit_test(a_sheet_too_large_to_show_follows_its_drawing),
        cmocka_unit_test(loose_frames_are_shown_side_by_side_and_can_be_clicked),
        cmocka_unit_test(loose_frames_too_many_to_show_follow_the_present_one),
        cmocka_unit_test(a_long_name_keeps_both_ends),
        cmocka_unit_test(the_wheel_and_the_scrollbar_reach_the_last_clip),
        cmocka_unit_test(the_help_takes_the_next_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
