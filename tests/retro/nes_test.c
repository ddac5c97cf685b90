#include "retro/converting.h"

static fk_retro *nes(const char *path) {
    return must_convert(path, FK_MACHINE_NES, (fk_retro_options){0});
}

TEST(a_tile_is_the_low_plane_and_then_the_high) {
    fk_retro *retro = nes(write_picture(8, 8, "abc\n.......c", "\nclip a"));
    assert_int_equal(retro->graphic_bytes.size, 16);
    assert_memory_equal(retro->graphic_bytes.bytes, ((uint8_t[16]){0xA0, 1, [8] = 0x60, 1}), 16);
}

/* The second tile is the first flipped across, and the third is it flipped down. */
static char corners(int x, int y) {
    int across = x / 8 == 1 ? 7 - x % 8 : x % 8, down = x / 8 == 2 ? 7 - y : y;
    return across || down ? 'a' : 'b';
}

TEST(flipped_tiles_and_flipped_clips_cost_no_tile) {
    fk_retro *retro = nes(write_art(24, 8, corners, "pivot 4 8\nclip a\nclip b like a flip x"));
    assert_int_equal(retro->graphics.count, 1);
    assert_int_equal(retro->mirroring_saved, 5 * 16);
    fk_buffer_extend(&retro->tables, 1);
    assert_contains((char *)retro->tables.bytes, "    .byte <-4, <-8, 0, $00\n"
                                                 "    .byte <4, <-8, 0, $40\n"
                                                 "    .byte <12, <-8, 0, $80\n"
                                                 "    .byte 128\n");
    assert_contains((char *)retro->tables.bytes, "    .byte <-4, <-8, 0, $40\n"
                                                 "    .byte <-12, <-8, 0, $00\n"
                                                 "    .byte <-20, <-8, 0, $C0\n"
                                                 "    .byte 128\n");
}

TEST(palettes_are_found_where_filling_them_in_order_fails) {
    fk_retro *retro =
        nes(write_picture(48, 1, "a.......d.......abc.....def.....ghi.....jkl.....", "\nclip a"));
    const fk_piece *pieces = retro->poses.items[0].pieces.items;
    assert_int_equal(pieces[0].detail, pieces[2].detail);
    assert_int_equal(pieces[1].detail, pieces[3].detail);
}

static char dotted(int x, int y) {
    return x % 8 == 2 && y % 8 == 1 ? 'a' : '.';
}

static char six_colours(int x, int y) {
    return "abcdef"[(x + y) % 6];
}

static char all_different(int x, int y) {
    int number = x / 8 + 1, bit = y * 8 + x % 8;
    return (char)(bit == 63 ? 'b' : bit < 10 && number >> bit & 1 ? 'a' : 'c');
}

static void check_refusal(const char *path, const char *message) {
    assert_contains(refusal_of(path, FK_MACHINE_NES), message);
}

TEST(refusals_name_the_drawing_the_pixel_and_the_rule) {
    check_refusal(write_picture(8, 8, "abcdefgh\nijklm", "\nclip a"),
                  "drawing 0, pixel 4,1: #787878 is one colour too many: the NES has four");
    check_refusal(write_art(40, 8, six_colours, "\nclip a"),
                  "sprites on a line, and the NES shows 8; sprites are overlaid");
    check_refusal(write_art(72, 8, dotted, "\nclip a"), "pixel 66,1: it is too wide");
    check_refusal(write_art(64, 72, dotted, "\nclip a"), "pixel 2,65: it is too large");
    check_refusal(write_art(258 * 8, 8, all_different, "cell 16x8\nclip a"),
                  "drawing 128, pixel 0,0: over budget: the NES's pattern table holds 256 tiles");
    check_refusal(write_art(252 * 8, 8, all_different, "cell 8x8\nclip a"),
                  "over budget: the tables number 251");
}

TEST(art_with_a_background_is_told_of_key) {
    check_refusal(write_picture(13, 1, "abcdefghijklm", "\nclip a"),
                  "make it transparent with `key`");
    assert_null(strstr(
        refusal_of(write_picture(14, 1, ".abcdefghijklm", "\nclip a"), FK_MACHINE_NES), "key"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_the_low_plane_and_then_the_high),
        cmocka_unit_test(flipped_tiles_and_flipped_clips_cost_no_tile),
        cmocka_unit_test(palettes_are_found_where_filling_them_in_order_fails),
        cmocka_unit_test(refusals_name_the_drawing_the_pixel_and_the_rule),
        cmocka_unit_test(art_with_a_background_is_told_of_key),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
