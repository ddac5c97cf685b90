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

static void check_second_box(FILE *trace, figure *c) {
    fk_rect box;
    assert_int_equal(next_byte(trace), c->model.player.step);
    if (fk_sprite_box(figure_sprite(c), fk_at(0, 0), "hit", 1, &box)) {
        const float fields[] = {box.x, box.width, box.y, box.height};
        for (int i = 0; i < 4; i++)
            assert_int_equal(next_byte(trace), (uint8_t)(int)fields[i]);
    } else {
        assert_int_equal(next_byte(trace), 0);
    }
    figure_tick(c);
}

TEST(two_books_share_the_z80_player) {
    static const char *const clips[] = {
        "cell 2x1 pivot 1 1\nclip a hold 2t box hit 0 0 1 1\nstep 2 point p 1 1 box hit -3 -4 5 6",
        "cell 4x1\nclip b hold 1t box body 0 0 1 1 box hit 0 0 1 1 box hit 1 2 3 4 flip x\n"
        "clip a hold 3t then b"};
    figure figures[2];
    fk_book *books[2];
    for (int i = 0; i < 2; i++) {
        const char *path = write_picture(8, 1, "a..aaa..", clips[i]), *name = i ? "two" : "one";
        convert(path, "--machine zx");
        assert_int_equal(run_tool("retro art.flick --machine zx --label-prefix %s "
                                  "--output=\"${FOLDER##*/}\"/%s",
                                  name, name)
                             .status,
                         0);
        books[i] = must_load(path, NULL);
        figures[i] = figure_of(books[i], 50.0801);
        figure_start(&figures[i], i);
    }
    scratch_copy(FOLDER "/program.inc", HERE "two_books.asm");
    run_shell("cd \"$FOLDER\" && pasmo -I one -I two --bin snapshot.asm two.sna && rm program.inc");
    FILE *trace = read_mame("spectrum -dump two.sna", "listen.lua", "");
    for (int i = 0; i < 2 * 20; i++)
        check_second_box(trace, &figures[i % 2]);
    assert_int_equal(pclose(trace), 0);
    for (int i = 0; i < 2; i++) {
        fk_book_free(figures[i].model.book);
        fk_book_free(books[i]);
    }
}

TEST(a_book_with_too_many_events_for_the_player_does_not_link) {
    convert(write_picture(2, 1, "a",
                          "\nclip a\nstep 0 event a event b event c event d event e event f "
                          "event g event h event i"),
            "--machine nes");
    scratch_text(FOLDER "/empty.c", "int main(void) { return 0; }\n");
    run_shell("cd \"$FOLDER\" && link() { cl65 -t nes --asm-define FK_EVENT_ROOM=$1 empty.c "
              "flickbook.s fk_book.s fk_flipped.s; } && link 9 && link 8 2>&1 | grep -q 'as 9 or "
              "more' && "
              "link 7 2>&1 | grep -q 'as 8 or more'");
}

TEST(metasprites_link_without_the_player) {
    convert(write_clips(), "--machine nes");
    scratch_text(FOLDER "/tables.c",
                 "#include \"fk_book.h\"\n"
                 "int main(void) { return *fk_metasprites[0] + *fk_metasprites_flipped[0]; }\n");
    run_shell("cd \"$FOLDER\" && cl65 -t nes tables.c fk_book.s fk_flipped.s");
}

static char white(int x, int y) {
    (void)x, (void)y;
    return 'a';
}

/* The last of 255 clips has 300 steps. Its last has 50 boxes, and a pose of 64 sprites. */
TEST(the_full_player_reaches_the_end_of_every_table) {
    static char clips[8192];
    int length = sprintf(clips, "pivot 0 0\n");
    for (int i = 0; i < 254; i++)
        length += sprintf(clips + length, "clip c%d\n", i);
    length += sprintf(clips + length, "clip last once hold 1t frames");
    for (int i = 0; i < 300; i++)
        length += sprintf(clips + length, " 0");
    for (int i = 0; i < 49; i++)
        length += sprintf(clips + length, "\nstep 299 box b %d 0 1 1", i);
    sprintf(clips + length, "\nstep 299 box b -128 127 255 255");
    convert(write_art(64, 64, white, clips), "--machine nes");
    scratch_copy(FOLDER "/limits.c", HERE "limits.c");
    run_shell("cd \"$FOLDER\" && cl65 -t sim6502 --asm-define FK_OAM=49152 -o limits limits.c "
              "fk_book.s flickbook.s && sim65 limits");
}

TEST(the_segments_are_used_by_a_game_and_not_by_the_demo) {
    run_shell(convert(write_clips(), "--machine nes --segment code=A --segment rodata=B "
                                     "--segment bss=C --segment zeropage=D"));
    scratch_text(FOLDER "/placed.s", "FK_FULL = 1\nFK_OAM = 512\n.include \"book.inc\"\n"
                                     ".include \"player.inc\"\n.include \"fk_boxes.inc\"\n"
                                     ".include \"draw.inc\"\n");
    run_shell("cd \"$FOLDER\" && ca65 placed.s && test ABCD = \"$(od65 -S placed.o | "
              "sed -n 's/^ *\\([A-Z]*\\): *[1-9].*/\\1/p' | sort | tr -d '\\n')\"");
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

TEST(any_name_compiles) {
#define LONG "a_name_that_is_much_longer_than_cc65_would_read_of_it_"
    convert(write_picture(2, 1, "a",
                          "\nclip \"*/ #error /*\" box \"\\\\\" 0 0 1 1 point \"?\?/\" 0 0\n"
                          "clip " LONG "1\nclip " LONG "2\nclip clips box h 0 0 1 1 box H 0 0 1 1"),
            "--machine c64 --label-prefix sixteen_letters1");
    scratch_text(FOLDER "/names.c", "#include \"sixteen_letters1_book.h\"\n"
                                    "int main(void) { return SIXTEEN_LETTERS1_BOX_H_2; }\n");
    run_shell("cd \"$FOLDER\" && cl65 -t c64 -W error names.c sixteen_letters1_book.s flickbook.s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_6502_plays_as_the_c_player_does),
        cmocka_unit_test(the_z80_plays_as_the_c_player_does),
        cmocka_unit_test(two_books_share_the_z80_player),
        cmocka_unit_test(a_book_with_too_many_events_for_the_player_does_not_link),
        cmocka_unit_test(metasprites_link_without_the_player),
        cmocka_unit_test(the_full_player_reaches_the_end_of_every_table),
        cmocka_unit_test(the_segments_are_used_by_a_game_and_not_by_the_demo),
        cmocka_unit_test(any_name_assembles),
        cmocka_unit_test(any_name_compiles),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
