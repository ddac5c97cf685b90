#include "retro/converting.h"

static fk_retro *c64(const char *path) {
    return must_convert(path, FK_MACHINE_C64, (fk_retro_options){0});
}

TEST(one_colour_is_hires_and_a_flip_is_a_mirrored_copy) {
    fk_retro *retro =
        c64(write_picture(24, 21, "b.b\n........bb", "\nclip a\nclip b like a flip x"));
    assert_int_equal(retro->graphic_bytes.size, 128);
    assert_memory_equal(retro->graphic_bytes.bytes, ((uint8_t[64]){0xA0, 0, 0, 0, 0xC0}), 64);
    assert_memory_equal(retro->graphic_bytes.bytes + 64, ((uint8_t[64]){0, 0, 5, 0, 3}), 64);
    assert_int_equal(retro->poses.items[0].pieces.items[0].detail, 2);
    assert_int_equal(retro->mirroring_cost, 64);
}

TEST(three_colours_are_pairs_of_bits) {
    fk_retro *retro = c64(write_picture(24, 21, "bb..aacc", "\nclip a"));
    assert_int_equal(retro->graphic_bytes.bytes[0], 0x87);
    assert_int_equal(retro->poses.items[0].pieces.items[0].detail, 0x82);
}

TEST(equal_and_symmetrical_drawings_are_stored_once) {
    fk_retro *retro =
        c64(write_picture(8, 1, "a..aa..a", "cell 4x1\nclip a\nclip b like a flip x"));
    assert_int_equal(retro->graphics.count, 1);
    assert_int_equal(retro->reuse_saved + retro->mirroring_saved, 3 * 64);
}

TEST(pure_colours_keep_their_names) {
    const uint32_t *usual = fk_c64_colours.masters->colours;
    static const uint32_t pure[] = {0x000000, 0xFFFFFF, 0xFF0000, 0x00FFFF, 0xFF00FF,
                                    0x00FF00, 0x0000FF, 0xFFFF00, 0xFF8000};
    for (int i = 0; i < FK_COUNT(pure); i++)
        assert_int_equal(fk_nearest_colour(&fk_c64_colours, usual, pure[i], 0, 16), i);
    for (int i = 0; i < 16; i++)
        assert_int_equal(fk_nearest_colour(&fk_c64_colours, usual, usual[i], 0, 16), i);
}

static char solid(int x, int y) {
    (void)x, (void)y;
    return 'a';
}

static char numbered(int x, int y) {
    return (x * 2 + 1) >> y & 1 ? 'a' : '.';
}

TEST(a_large_drawing_takes_several_sprites) {
    const fk_pose *pose = c64(write_art(48, 42, solid, "pivot 24 42\nclip a"))->poses.items;
    assert_int_equal(pose->pieces.count, 4);
    assert_int_equal(pose->pieces.items[3].x, 0);
    assert_int_equal(pose->pieces.items[3].y, -21);
}

TEST(a_step_with_its_own_pivot_is_a_pose_of_its_own) {
    const fk_retro *retro =
        c64(write_art(8, 8, solid, "pivot 4 8\nclip a frames 0 0 0\nstep 1 pivot 1 2"));
    assert_int_equal(retro->poses.count, 2);
    assert_int_equal(retro->graphics.count, 1);
    assert_int_equal(retro->poses.items[0].pieces.items->y, -8);
    assert_int_equal(retro->poses.items[1].pieces.items->y, -2);
}

TEST(refusals_name_the_drawing_the_pixel_and_the_rule) {
    assert_contains(refusal_of(write_picture(16, 2, "a~", "cell 8x2\nclip a"), FK_MACHINE_C64),
                    "drawing 0, pixel 1,0: its alpha is 128");
    assert_contains(
        refusal_of(write_picture(24, 1, "a.b.c.d.e.f.g.h.i", "\nclip a"), FK_MACHINE_C64),
        "it needs 9 sprites of 24x21, and the C64 has 8; sprites are overlaid");
    assert_contains(refusal_of(write_art(72, 63, solid, "\nclip a"), FK_MACHINE_C64),
                    "pixel 48,42: it is too large: it needs 9 sprites");
    assert_contains(refusal_of(write_art(4, 4, solid, "pivot 200 0\nclip a"), FK_MACHINE_C64),
                    "pixel 0,0: it is too far from the pivot");
}

TEST(the_bank_holds_240_blocks) {
    assert_int_equal(c64(write_art(240, 9, numbered, "cell 1x9\nclip a"))->graphics.count, 240);
    assert_contains(refusal_of(write_art(241, 9, numbered, "cell 1x9\nclip a"), FK_MACHINE_C64),
                    "drawing 240, pixel 0,0: over budget: the C64's 16K video bank");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_colour_is_hires_and_a_flip_is_a_mirrored_copy),
        cmocka_unit_test(three_colours_are_pairs_of_bits),
        cmocka_unit_test(equal_and_symmetrical_drawings_are_stored_once),
        cmocka_unit_test(a_large_drawing_takes_several_sprites),
        cmocka_unit_test(a_step_with_its_own_pivot_is_a_pose_of_its_own),
        cmocka_unit_test(refusals_name_the_drawing_the_pixel_and_the_rule),
        cmocka_unit_test(the_bank_holds_240_blocks),
        cmocka_unit_test(pure_colours_keep_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
