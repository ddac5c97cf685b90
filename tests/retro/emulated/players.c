/* The assembly players, with many characters at once, against the C player. */
#include "retro/emulated/tools.h"

enum { TICKS = 1400, MOST_CLIPS = 16 };

static int next_byte(FILE *trace) {
    int byte = fgetc(trace);
    assert_int_not_equal(byte, EOF);
    return byte;
}

static int next_word(FILE *trace) {
    int low = next_byte(trace);
    return next_byte(trace) << 8 | low;
}

static void check_state(FILE *trace, const fk_retro *retro, const reference *character) {
    assert_int_equal(next_byte(trace), character->player.clip);
    assert_int_equal(next_byte(trace) == 0, fk_player_is_finished(&character->player));
    int pose = next_byte(trace);
    assert_in_range(pose, 0, retro->poses.count - 1);
    assert_int_equal(retro->poses.items[pose].drawing, reference_step(character)->drawing);
    assert_int_equal(retro->poses.items[pose].flip, reference_step(character)->flip);
    assert_int_equal(next_word(trace), (uint16_t)character->x);
    assert_int_equal(next_word(trace), (uint16_t)character->y);
    assert_int_equal(next_byte(trace), character->event_count);
    for (int i = 0; i < character->event_count; i++)
        assert_int_equal(next_byte(trace), character->events[i]);
}

static void ask_for_first(reference *character) {
    character->event_count = 0;
    if (character->player.clip != 0)
        reference_start(character, 0);
}

static void check_trace(FILE *trace, const fk_retro *retro, double rate) {
    reference model = reference_of(retro->book, rate), characters[MOST_CLIPS];
    int count = fk_clip_count(retro->book);
    for (int call = 0; call < TICKS + 2; call++) {
        for (int i = 0; i < count; i++) {
            if (call == 0) {
                characters[i] = model;
                reference_start(&characters[i], i);
            } else if (call == TICKS / 2 + 1) {
                ask_for_first(&characters[i]);
            } else {
                reference_tick(&characters[i]);
            }
            check_state(trace, retro, &characters[i]);
        }
    }
    assert_int_equal(fgetc(trace), EOF);
    assert_int_equal(pclose(trace), 0);
    fk_book_free(model.book);
}

static const char *write_clips(void) {
    char flick[2048];
    snprintf(flick, sizeof flick, "cell 2x1\n%s", every_kind_of_clip);
    return write_picture(8, 1, "a..aaa..", flick);
}

static void check_6502(const char *flags, fk_video video, double rate) {
    const char *path = write_clips();
    convert(path, flags);
    scratch_copy(FOLDER "/trace.s", HERE "trace.s");
    check_trace(read_command("cl65 -t sim6502 -o trace trace.s && sim65 trace"),
                must_convert(path, FK_MACHINE_NES, (fk_retro_options){.video = video}), rate);
}

TEST(the_6502_plays_as_the_c_player_does) {
    check_6502("--machine nes --video pal", FK_VIDEO_PAL, 50.0070);
    check_6502("--machine nes --video ntsc", FK_VIDEO_NTSC, 60.0988);
}

TEST(the_z80_plays_as_the_c_player_does) {
    const char *path = write_clips();
    convert(path, "--machine zx");
    scratch_copy(FOLDER "/program.inc", HERE "trace.asm");
    run_shell("cd \"$FOLDER\" && pasmo --bin snapshot.asm trace.sna");
    run_shell(
        "rm \"$FOLDER/program.inc\""); /* It is not the tool's, so it would not be replaced. */
    check_trace(read_mame("spectrum -dump trace.sna", "listen.lua", ""),
                must_convert(path, FK_MACHINE_ZX, (fk_retro_options){0}), 50.0801);
}

TEST(any_name_assembles) {
    const char *path = write_picture(2, 1, "a",
                                     "cell 2x1\nclip \"a b\"\nclip a_b\nclip A-B\nclip a_b_2\nclip "
                                     "1\nclip x\nclip \xE8\xB5\xB0\n"
                                     "clip \"; .error 'x' \\\"\n step 0 event lda event \"%d %s\" "
                                     "event \xC3\xA9 event \xC3\xA8");
    run_shell(convert(path, "--machine c64"));
    run_shell(convert(path, "--machine nes"));
    run_shell(convert(path, "--machine zx"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_6502_plays_as_the_c_player_does),
        cmocka_unit_test(the_z80_plays_as_the_c_player_does),
        cmocka_unit_test(any_name_assembles),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
