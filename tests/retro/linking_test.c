/* What lets a book go into a game: prefixes, segments, the files for C, and the gameplay tables. */
#include "retro/converting.h"

static const char *write_clips(const char *clips) {
    char flick[4096];
    snprintf(flick, sizeof flick, "cell 4x2 pivot 1 2\n%s", clips);
    return write_picture(8, 4, "aa..a...\n.a..aa..\naaaa.a..", flick);
}

static void expect_in_file(const char *name, const char *part) {
    char *text = read_whole_file(scratch_path(name), NULL);
    assert_non_null(text);
    assert_contains(text, part);
    free(text);
}

static void expect_refusal(const char *flags, const char *message) {
    tool_run run = run_tool("retro art.flick %s -o refused", flags);
    assert_int_not_equal(run.status, 0);
    assert_contains(run.err, message);
    assert_null(read_whole_file(scratch_path("refused/book.inc"), NULL));
}

TEST(a_prefix_starts_every_name_of_the_book) {
    write_clips("clip walk frames 0 box hit 0 0 2 1 point hand 3 1");
    for (int again = 0; again < 2; again++)
        assert_int_equal(
            run_tool(
                "retro art.flick --machine nes --label-prefix Big_Boss%s --first-tile %d -o boss",
                again ? "_" : "", 39 + again)
                .status,
            0);
    expect_in_file("boss/big_boss_book.h", "#define BIG_BOSS_CLIP_WALK ");
    expect_in_file("boss/big_boss_book.h", "#define BIG_BOSS_FIRST_GRAPHIC  40 ");
    expect_in_file("boss/big_boss_book.s", ".export _big_boss_book := big_boss_book\n");
    expect_in_file("boss/book.inc", "BIG_BOSS_BOX_HIT, <-1, 2, <-2, 1\n");
    expect_in_file("boss/book.inc", "BIG_BOSS_POINT_HAND, <2, 0, <-1, 0\n");
    expect_in_file("boss/book.inc", ".byte <-1, <-2, 40, $00\n");
    expect_in_file("boss/big_boss_flipped.s", ".byte <-7, <-2, 40, $40\n");
    assert_int_equal(run_tool("retro art.flick --machine zx --label-prefix boss -o zx").status, 0);
    expect_in_file("zx/book.inc", "incbin \"boss_drawings.bin\"");
    expect_in_file("zx/book.inc", "defb BOSS_BOX_HIT, -1, 2, -2, 1\n");
}

TEST(the_flag_for_clips_names_leaves_the_other_labels_alone) {
    write_clips("clip a");
    assert_int_equal(run_tool("retro art0.png --cell 8x4 --machine nes --prefix my_ -o old").status,
                     0);
    expect_in_file("old/book.inc", "\nCLIP_MY_ALL ");
    expect_in_file("old/book.inc", "\nfk_palettes:");
}

TEST(the_report_says_where_the_next_book_can_start) {
    static const char *const cases[][2] = {
        {"nes --first-tile 0x40", "tiles 64 to 64. Give the next book --first-tile 65.\n"},
        {"nes --first-tile 010", "tiles 10 to 10."},
        {"nes --first-tile 255", "tiles 255 to 255.\n"},
        {"nes --first-tile 7 --sprites 8x16",
         "tiles 6 to 7 of the pattern table at $1000. Give the next book --first-tile 9."},
        {"c64 --first-block '$c0'", "blocks 192 to 192. Give the next book --first-block 193."}};
    write_clips("clip a frames 0");
    for (int i = 0; i < FK_COUNT(cases); i++)
        assert_contains(run_tool("retro art.flick --machine %s -o next", cases[i][0]).out,
                        cases[i][1]);
    expect_refusal("--machine nes --first-tile 256", "from 0 to 255");
    expect_refusal("--machine nes --first-tile 4O", "from 0 to 255");
    expect_refusal("--machine nes --first-block 1", "--first-block is for --machine c64");
    expect_refusal("--machine zx --first-tile 1", "--first-tile is for --machine nes");
}

TEST(palettes_may_be_pasted_from_a_game) {
    write_clips("clip a");
    assert_contains(run_tool("retro art.flick --machine nes --palette '{0x0f,0x16,0x27,0x30, "
                             "0x0f,0x01,0x11,0x21}' --palette '$22,$0A,$1A,$2A' -o pasted")
                        .out,
                    "give it --palette 16,27,30 --palette 01,11,21 --palette 0A,1A,2A\n");
    expect_refusal("--machine nes --palette $16,$27,$30", "a shell removes $");
    expect_refusal("--machine nes --palette 0F,16,27,30,0F", "up to three colours");
    expect_refusal("--machine c64 --palette white", "two colours");
    expect_refusal("--machine nes --palette , --palette , --palette , --palette , --palette 16",
                   "4 palettes at most");
}

TEST(a_label_that_had_to_change_is_announced) {
    write_clips("clip \"go left\"\nclip go-left");
    assert_contains(run_tool("retro art.flick --machine nes -o alike").err,
                    "'go-left' has the label CLIP_GO_LEFT_2");
}

TEST(choices_of_one_name_are_told_apart_by_their_slots) {
    write_clips("clip a\nlayer base red art0.png recolour #ffffff=#883030\n"
                "layer coat red art0.png recolour #ffffff=#c87070\n"
                "layer coat blue art0.png recolour #ffffff=#2828b0");
    assert_string_equal(run_tool("retro art.flick --machine c64 -o slots").err, "");
    expect_in_file("slots/fk_book.h", "#define CHOICE_BASE_RED ");
    expect_in_file("slots/fk_book.h", "#define CHOICE_COAT_RED ");
    expect_in_file("slots/fk_book.h", "#define CHOICE_BLUE ");
}

TEST(one_facing_keeps_its_choices) {
    write_clips("layer base red art0.png recolour #ffffff=#883030\n"
                "facings right up\nclip a rows 0 1 frames 0");
    tool_run run = run_tool("retro art.flick --machine nes --facing up -o up");
    assert_string_equal(run.err, "");
    expect_in_file("up/fk_book.h", "#define CHOICE_RED ");
    expect_in_file("up/book.inc", "fk_pose_0: ; drawing \"2\"");
    assert_contains(run_tool("retro art.flick --machine zx --facing up -o up_zx").err,
                    "without its layers");
}

TEST(an_emptied_slot_keeps_the_choices_and_brings_no_warning) {
    write_clips("layer base red art0.png recolour #ffffff=#883030\nlayer hat cap art0.png\nclip a");
    tool_run run = run_tool("retro art.flick --machine nes --wear base= -o bare");
    assert_string_equal(run.err, "");
    expect_in_file("bare/fk_book.h", "#define CHOICE_RED ");
    assert_string_equal(run_tool("retro art.flick --machine zx --wear hat= -o bare_zx").err, "");
}

TEST(segments_are_named_in_the_book_and_the_player) {
    write_clips("clip a");
    assert_int_equal(run_tool("retro art.flick --machine c64 --segment code=A --segment rodata=B "
                              "--segment bss=C --segment zeropage=D --segment graphics=E -o placed")
                         .status,
                     0);
    expect_in_file("placed/draw.inc", ".segment \"A\"\n");
    expect_in_file("placed/book.inc", ".segment \"B\"\n");
    expect_in_file("placed/player.inc", ".segment \"C\"\n");
    expect_in_file("placed/player.inc", ".segment \"D\": zeropage\n");
    expect_in_file("placed/fk_book.s", ".segment \"E\"\n");
    assert_int_equal(run_tool("retro art.flick --machine c64 -o placed").status, 0);
}

TEST(a_prefix_or_a_segment_that_is_not_a_name_is_refused) {
    write_clips("clip a");
    expect_refusal("--machine nes --label-prefix 'a b'", "a prefix is a letter");
    expect_refusal("--machine nes --label-prefix 1a", "a prefix is a letter");
    expect_refusal("--machine nes --label-prefix=", "prefix");
    expect_refusal("--machine nes --label-prefix abcdefghijklmnopq", "up to 15");
    expect_refusal("--machine nes --label-prefix FK", "the word 'fk'");
    expect_refusal("--machine nes --label-prefix hero_clip", "the word 'clip'");
    expect_refusal("--machine nes --segment 'code=A\"'", "a segment's name is");
    expect_refusal("--machine nes --segment text=A", "--segment takes");
    expect_refusal("--machine zx --segment code=A", "only the NES and the C64");
}

TEST(boxes_cover_whole_pixels_and_flip_with_the_step) {
    const fk_retro *retro = must_convert(
        write_clips(
            "clip a frames 0 0 box hit 1.5 0 1 1.25 box none 1 1 0 0\nclip b like a flip x"),
        FK_MACHINE_NES, (fk_retro_options){0});
    assert_int_equal(retro->cels.all.count, 2);
    assert_int_equal(retro->cels.all.items[0].box_count, 1);
    assert_memory_equal(&retro->cels.all.items[0].boxes[0].area, &((fk_area){0, -2, 2, 2}),
                        sizeof(fk_area));
    assert_memory_equal(&retro->cels.all.items[1].boxes[0].area, &((fk_area){-2, -2, 2, 2}),
                        sizeof(fk_area));
    assert_string_equal(conversion_warnings(), "");
}

TEST(boxes_that_do_not_fit_are_left_out_with_a_warning) {
    must_convert(write_clips("clip a box far 200 0 1 1\nclip b box wide 0 0 256 1"), FK_MACHINE_C64,
                 (fk_retro_options){0});
    assert_contains(conversion_warnings(), "clip 'a': 'far' and any others like it are left out");
    assert_contains(conversion_warnings(), "clip 'b': 'wide'");
    char clips[4000] = "clip a frames 0";
    for (int i = 0; i <= 50; i++)
        snprintf(strchr(clips, '\0'), 32, " box b%d 0 0 1 1", i);
    must_convert(write_clips(clips), FK_MACHINE_C64, (fk_retro_options){0});
    assert_contains(conversion_warnings(), "'b50' and any others like it are left out");
}

TEST(directions_that_look_alike_share_a_side) {
    const char *path = write_clips("facings right\nclip a rows 0");
    assert_int_equal(must_convert(path, FK_MACHINE_C64, (fk_retro_options){0})->cels.side_count, 2);
    assert_string_equal(conversion_warnings(), "");
    assert_int_equal(must_convert(path, FK_MACHINE_ZX, (fk_retro_options){0})->cels.side_count, 1);
    assert_contains(conversion_warnings(), "only the first facing");
    must_convert(write_clips("facings 0 10\nclip a rows 0 1 frames 0\n"
                             "facings 0 10 45\nclip b rows 0 1 0 frames 0"),
                 FK_MACHINE_NES, (fk_retro_options){0});
    assert_contains(conversion_warnings(), "clip 'b': the player turns in eight directions");
}

/* MAME measures 411 and 791 cycles for this tick, which moves, loops and shows a step. */
TEST(the_report_gives_cycles_for_each_player) {
    write_clips("facings right up\nclip a rows 0 1 frames 0 1 move 3 -2");
    const char *report = run_tool("retro art.flick --machine nes -o timed").out;
    assert_contains(report, "Cycles for one character, at worst\n      tick    draw  player\n"
                            "       440     383  plain\n       842     439  full\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefix_starts_every_name_of_the_book),
        cmocka_unit_test(the_flag_for_clips_names_leaves_the_other_labels_alone),
        cmocka_unit_test(the_report_says_where_the_next_book_can_start),
        cmocka_unit_test(palettes_may_be_pasted_from_a_game),
        cmocka_unit_test(a_label_that_had_to_change_is_announced),
        cmocka_unit_test(choices_of_one_name_are_told_apart_by_their_slots),
        cmocka_unit_test(one_facing_keeps_its_choices),
        cmocka_unit_test(an_emptied_slot_keeps_the_choices_and_brings_no_warning),
        cmocka_unit_test(segments_are_named_in_the_book_and_the_player),
        cmocka_unit_test(a_prefix_or_a_segment_that_is_not_a_name_is_refused),
        cmocka_unit_test(boxes_cover_whole_pixels_and_flip_with_the_step),
        cmocka_unit_test(boxes_that_do_not_fit_are_left_out_with_a_warning),
        cmocka_unit_test(directions_that_look_alike_share_a_side),
        cmocka_unit_test(the_report_gives_cycles_for_each_player),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
