#include "retro/converting.h"

static fk_retro *zx(const char *path, fk_masks masks, int shifts) {
    return must_convert(path, FK_MACHINE_ZX, (fk_retro_options){.masks = masks, .shifts = shifts});
}

static void check_bytes(const fk_retro *retro, const char *bytes, size_t size) {
    assert_int_equal(retro->graphic_bytes.size, size);
    assert_memory_equal(retro->graphic_bytes.bytes, bytes, size);
}

TEST(masks_go_before_or_after_or_nowhere) {
    const char *path = write_picture(8, 1, "aff....a", "\nclip a");
    check_bytes(zx(path, FK_MASKS_BEFORE, 0), "\x1E\x81", 2);
    check_bytes(zx(path, FK_MASKS_AFTER, 0), "\x81\x1E", 2);
    check_bytes(zx(path, FK_MASKS_NONE, 0), "\x81", 1);
}

TEST(eight_drawings_of_16_by_16_are_256_bytes) {
    assert_int_equal(zx(ART "8bit/robot.flick", FK_MASKS_NONE, 0)->graphic_bytes.size, 256);
    scratch_copy("robot.png", ART "8bit/robot.png");
    const char *by_cells = scratch_text("robot.flick", "source robot.png cell 16x16 pivot 4 16\n"
                                                       "clip a\nstep 3 move 8 0\n"
                                                       "clip b like a flip x\n");
    assert_int_equal(zx(by_cells, FK_MASKS_NONE, 0)->graphic_bytes.size, 256);
}

TEST(a_step_is_shifted_to_where_its_movement_takes_it) {
    const char *path =
        write_picture(32, 1, "a.......aa......a.......aa", "cell 8x1\nclip a move 2 0");
    check_bytes(zx(path, FK_MASKS_NONE, 0), "\x08\x80\x03\x30", 4);
}

TEST(a_lap_that_is_not_whole_cells_needs_every_shift) {
    const char *path = write_picture(8, 1, "a", "\nclip a move -3 0");
    assert_int_equal(zx(path, FK_MASKS_NONE, 0)->poses.items[0].pieces.count, 8);
    assert_string_equal(conversion_warnings(), "");
    check_bytes(zx(path, FK_MASKS_NONE, 4), "\x02\x08\x20\x80", 4);
    assert_contains(conversion_warnings(), "steps of 2 pixels");
}

TEST(a_shift_widens_a_full_drawing) {
    check_bytes(zx(write_picture(8, 1, "a......a", "\nclip a"), FK_MASKS_NONE, 2), "\x08\x10\x81",
                3);
}

static char noise(int x, int y) {
    return (x * x + y * x + y) / 7 % 2 ? 'a' : '.';
}

TEST(refusals_name_the_drawing_the_pixel_and_the_rule) {
    assert_contains(refusal_of(write_picture(8, 2, "ab\n.c", "\nclip a"), FK_MACHINE_ZX),
                    "drawing 0, pixel 1,1: #2828b0 is one colour too many: the Spectrum");
    assert_contains(refusal_of(write_picture(8, 193, "a", "\nclip a"), FK_MACHINE_ZX),
                    "drawing 0, pixel 0,192: at 8x193 it is too large");
    assert_contains(refusal_of(write_art(128, 128, noise, "\nclip a move 1 0"), FK_MACHINE_ZX),
                    "over budget: the Spectrum has 27K");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_go_before_or_after_or_nowhere),
        cmocka_unit_test(eight_drawings_of_16_by_16_are_256_bytes),
        cmocka_unit_test(a_step_is_shifted_to_where_its_movement_takes_it),
        cmocka_unit_test(a_lap_that_is_not_whole_cells_needs_every_shift),
        cmocka_unit_test(a_shift_widens_a_full_drawing),
        cmocka_unit_test(refusals_name_the_drawing_the_pixel_and_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
