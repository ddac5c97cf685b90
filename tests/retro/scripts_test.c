#include "retro/converting.h"

static const char *write_clips(const char *clips) {
    char flick[2048];
    snprintf(flick, sizeof flick, "cell 2x1\n%s", clips);
    return write_picture(8, 1, "a..aaa..", flick);
}

/* The holds of the first clip, as "4 4 5 ". */
static const char *holds(const char *clips, fk_video video) {
    static char text[256];
    const fk_clip_script *script =
        must_convert(write_clips(clips), FK_MACHINE_C64, (fk_retro_options){.video = video})
            ->scripts;
    *text = 0;
    for (int i = 0; i < script->ops.count; i++)
        if (script->ops.items[i].kind == FK_OP_SHOW)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%d ",
                     script->ops.items[i].frames);
    return text;
}

TEST(holds_are_retimed_by_the_running_total) {
    assert_string_equal(holds("clip a hold 110ms", FK_VIDEO_PAL), "6 5 6 5 ");
    assert_string_equal(holds("clip a hold 110ms", FK_VIDEO_NTSC), "7 6 7 6 ");
    assert_string_equal(holds("clip a hold 110ms loop-from 1", FK_VIDEO_PAL), "6 6 5 6 ");
    assert_string_equal(holds("clip a frames 0 hold 10s", FK_VIDEO_PAL), "255 246 ");
}

TEST(ticks_stay_ticks_and_an_equal_time_does_not) {
    assert_string_equal(holds("clip a hold 6t\nstep 1 hold 100ms", FK_VIDEO_PAL), "6 5 6 6 ");
    assert_string_equal(holds("tick pal\nclip a hold 200t", FK_VIDEO_NTSC), "200 200 200 200 ");
    assert_string_equal(holds("tick 30\nclip a hold 2t", FK_VIDEO_PAL), "4 4 4 4 ");
    assert_string_equal(holds("tick 100\nclip a hold 4t", FK_VIDEO_PAL), "2 2 2 2 ");
}

TEST(a_tick_that_suits_neither_standard_keeps_its_time) {
    assert_string_equal(holds("tick 24\nclip a hold 2t", FK_VIDEO_NTSC), "5 5 5 5 ");
    assert_string_equal(holds("tick 40\nclip a hold 4t", FK_VIDEO_PAL), "5 5 5 5 ");
    assert_string_equal(holds("tick 25\nclip a hold 2t", FK_VIDEO_NTSC), "4 4 4 4 ");
    assert_string_equal(holds("tick 59.94\nclip a hold 7t", FK_VIDEO_PAL), "7 7 7 7 ");
}

TEST(ticks_survive_a_source_option_and_packing) {
    write_picture(8, 1, "a..aaa..", "cell 2x1 hold 6t\nclip a");
    assert_int_equal(run_tool("pack art.flick -o art.fkb").status, 0);
    fk_retro *retro = must_convert(scratch_path("art.fkb"), FK_MACHINE_C64, (fk_retro_options){0});
    assert_int_equal(retro->scripts[0].frames, 24);
}

TEST(ticks_survive_like_steps_and_the_flag) {
    const char *path =
        write_clips("clip a hold 6t\nclip b like a\nstep 1 hold 7t\nclip c like a fps 10");
    const fk_clip_script *scripts =
        must_convert(path, FK_MACHINE_C64, (fk_retro_options){0})->scripts;
    assert_int_equal(scripts[1].frames, 25);
    assert_int_equal(scripts[2].frames, 20);
    assert_contains(run_tool("retro art0.png --cell 2x1 --hold 6t --machine c64 -o out").out,
                    " 24  all\n");
}

TEST(ticks_of_another_book_keep_their_time) {
    write_clips("clip a hold 6t");
    scratch_text("pal.flick", "tick pal\nsource art0.png\nclip b hold 6t\n");
    assert_int_equal(run_tool("pack art.flick pal.flick -o both.fkb").status, 0);
    fk_retro_options ntsc = {.video = FK_VIDEO_NTSC};
    const fk_clip_script *scripts =
        must_convert(scratch_path("both.fkb"), FK_MACHINE_C64, ntsc)->scripts;
    assert_int_equal(scripts[0].frames, 24);
    assert_int_equal(scripts[1].frames, 6);

    const char *path = scratch_text("again.flick", "source both.fkb\n");
    assert_false(fk_step_get(must_convert(path, FK_MACHINE_C64, ntsc)->book, 1, 0)->in_ticks);
    path = scratch_text("again.flick", "tick pal\nsource both.fkb\n");
    assert_true(fk_step_get(must_convert(path, FK_MACHINE_C64, ntsc)->book, 1, 0)->in_ticks);
}

TEST(brief_steps_are_dropped_but_a_lap_takes_time) {
    assert_string_equal(holds("clip a hold 1ms", FK_VIDEO_PAL), "1 ");
    assert_contains(conversion_warnings(), "3 of its 4 steps");
}

static void check_frames(const fk_retro *retro, reference character) {
    int clip = character.player.clip, x = 0, y = 0, events = 0;
    for (int frame = 0, at = 0; frame < 700;) {
        fk_op op = retro->scripts[clip].ops.items[at++];
        if (op.kind == FK_OP_EVENT)
            assert_int_equal(op.event, character.events[events++]);
        for (int i = 0; op.kind == FK_OP_SHOW && i < op.frames; i++, frame++, events = 0) {
            assert_int_equal(events, character.event_count);
            assert_true(events <= retro->most_events && x == character.x && y == character.y);
            assert_int_equal(retro->poses.items[op.pose].drawing,
                             reference_step(&character)->drawing);
            reference_tick(&character);
        }
        x += op.dx;
        y += op.dy;
        clip = op.kind == FK_OP_THEN ? op.target : clip;
        at = op.kind == FK_OP_THEN ? 0 : op.kind == FK_OP_LOOP ? op.target : at;
        assert_int_equal(op.kind == FK_OP_STOP, op.kind != FK_OP_MOVE && op.kind != FK_OP_SHOW &&
                                                    fk_player_is_finished(&character.player));
        if (op.kind == FK_OP_STOP)
            return;
    }
}

TEST(scripts_say_what_the_c_player_does) {
    fk_retro *retro =
        must_convert(write_clips(every_kind_of_clip), FK_MACHINE_NES, (fk_retro_options){0});
    reference character = reference_of(retro->book, 60.0988);
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++) {
        character.x = character.y = 0;
        reference_start(&character, clip);
        check_frames(retro, character);
    }
    fk_book_free(character.book);
}

TEST(what_the_tables_cannot_hold_is_named) {
    holds("clip a box hit 0 0 1 1 damage=2\nclip b\ninput go flag\nrule a -> b if go",
          FK_VIDEO_PAL);
    assert_contains(conversion_warnings(), "no rules");
    assert_contains(conversion_warnings(), "clip 'a': the tables hold no values, so 'damage'");
    assert_contains(refusal_of(write_clips("clip a hold 86400s"), FK_MACHINE_C64),
                    "clip 'a': over budget");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_are_retimed_by_the_running_total),
        cmocka_unit_test(ticks_stay_ticks_and_an_equal_time_does_not),
        cmocka_unit_test(ticks_survive_a_source_option_and_packing),
        cmocka_unit_test(brief_steps_are_dropped_but_a_lap_takes_time),
        cmocka_unit_test(scripts_say_what_the_c_player_does),
        cmocka_unit_test(what_the_tables_cannot_hold_is_named),
        cmocka_unit_test(a_tick_that_suits_neither_standard_keeps_its_time),
        cmocka_unit_test(ticks_survive_like_steps_and_the_flag),
        cmocka_unit_test(ticks_of_another_book_keep_their_time),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
