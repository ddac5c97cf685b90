#include "retro/converting.h"
#include "retro/drawn_back.h"

static fk_retro retro;
static fk_book *book;
static fk_error error;

static int forget(void **state) {
    fk_retro_free(&retro);
    fk_book_free(book);
    book = NULL;
    return forget_conversion(state);
}

/* The picture is a row with two pixels of each colour. */
static bool convert(fk_machine machine, const uint32_t *rgb, int count, fk_retro_options options) {
    uint8_t pixels[32][4];
    for (int i = 0; i < 2 * count; i++)
        memcpy(pixels[i], (uint8_t[]){rgb[i / 2] >> 16, rgb[i / 2] >> 8, rgb[i / 2], 255}, 4);
    forget(NULL);
    book = book_of_picture(&(fk_page){.width = 2 * count, .height = 1, .pixels = *pixels}, 0);
    return fk_retro_convert(&retro, book, machine, &options, &error);
}

static void check_numbers(fk_machine machine, const uint32_t *rgb, const char *numbers, int count,
                          fk_retro_options options) {
    if (!convert(machine, rgb, count, options))
        fail_msg("%s", error.message);
    for (int i = 0; i < count; i++)
        assert_int_equal(retro.pictures.colours[1 + i].shown, numbers[i]);
}

TEST(well_known_colours_get_their_own_numbers) {
    static const struct {
        fk_machine machine;
        uint32_t rgb[3];
        const char *numbers;
    } cases[] = {
        {FK_MACHINE_NES, {0x0000FC, 0xA81000, 0x881400}, "\x01\x06\x07"}, /* classic */
        {FK_MACHINE_NES, {0x0001FB, 0xA81101, 0x891400}, "\x01\x06\x07"}, /* the same, rounded */
        {FK_MACHINE_NES, {0x0000FC, 0xA81000, 0x010203}, "\x01\x06\x0F"}, /* and with a stray */
        {FK_MACHINE_NES, {0xD82800, 0xFC9838, 0x887000}, "\x16\x27\x18"}, /* FCEUX */
        {FK_MACHINE_NES, {0x4192C3, 0xDB4161, 0x2000B2}, "\x1C\x15\x01"}, /* Aseprite */
        {FK_MACHINE_NES, {0x011A51, 0xC8913E, 0xFEFFFF}, "\x01\x27\x30"}, /* Aseprite's NTSC */
        {FK_MACHINE_NES, {0x000000, 0xFFFFFF, 0xF8F8F8}, "\x0F\x30\x30"},
        {FK_MACHINE_C64, {0x68372B, 0x6F4F25, 0x959595}, "\x02\x08\x0F"}, /* Pepto */
        {FK_MACHINE_C64, {0xA1683C, 0x626262, 0x9F4E44}, "\x08\x0B\x02"}, /* Lospec */
    };
    for (int i = 0; i < FK_COUNT(cases); i++)
        check_numbers(cases[i].machine, cases[i].rgb, cases[i].numbers, 3, (fk_retro_options){0});
    check_numbers(FK_MACHINE_ZX, (uint32_t[]){0xEE0000}, "\x02", 1, (fk_retro_options){0});
}

static void count_warning(void *count, const char *message) {
    *(int *)count += strstr(message, "nearest to the same colour") != NULL;
}

TEST(a_colour_that_is_lost_gets_one_warning) {
    int count = 0;
    check_numbers(FK_MACHINE_NES, (uint32_t[]){0x000000, 0x010101, 0x020202, 0x030303},
                  "\x0F\x0F\x0F\x0F", 4,
                  (fk_retro_options){.on_warning = count_warning, .user = &count});
    assert_int_equal(count, 3);
}

/* A number may come back as another that looks the same in that palette. */
static void check_masters(fk_machine machine, const fk_machine_colours *colours) {
    for (const fk_master_palette *master = colours->masters;
         master < colours->masters + colours->master_count; master++) {
        for (int i = 0; i < colours->count; i++) {
            uint32_t rgb[] = {master->colours[i], master->colours[i % 16 == 6 ? 2 : 6]};
            if (colours->unused >> i & 1)
                continue;
            assert_true(convert(machine, rgb, 2, (fk_retro_options){0}));
            int shown = retro.pictures.colours[1].shown;
            assert_int_equal(master->colours[shown], rgb[0]);
            assert_false(colours->unused >> shown & 1);
        }
    }
}

TEST(every_colour_of_every_master_palette_comes_back) {
    check_masters(FK_MACHINE_NES, &fk_nes_colours);
    check_masters(FK_MACHINE_C64, &fk_c64_colours);
}

TEST(one_colour_that_matches_by_chance_does_not_choose_the_palette) {
    assert_true(convert(FK_MACHINE_NES, (uint32_t[]){0x0000FC, 0x804060, 0x60A080}, 3,
                        (fk_retro_options){0}));
    assert_ptr_equal(retro.pictures.master.colours, fk_nes_colours.masters->colours);
}

TEST(a_master_palette_can_be_a_file) {
    uint8_t raw[1536] = {[3 * 0x0D] = 9, [3 * 0x21] = 7, [3 * 0x05 + 2] = 200};
    for (size_t size = 192; size <= sizeof raw; size *= 8)
        check_numbers(FK_MACHINE_NES, (uint32_t[]){0x090000, 0x0000C8}, "\x21\x05", 2,
                      (fk_retro_options){.master_palette = scratch_file("my.pal", raw, size)});
    char text[512] = "\xEF\xBB\xBF# VICE Palette file\r\n";
    for (int i = 0; i < 16; i++)
        snprintf(text + strlen(text), 32, "\r\n# Colour\r\n%X0 00 fF 0\r\n", i);
    check_numbers(FK_MACHINE_C64, (uint32_t[]){0xA000FF, 0x3000FF}, "\x0A\x03", 2,
                  (fk_retro_options){.master_palette = scratch_text("my.VPL", text)});
}

static void check_refusal(fk_machine machine, fk_retro_options options, const char *message) {
    assert_false(convert(machine, (uint32_t[]){0x0000FC, 0xA81000}, 2, options));
    assert_contains(error.message, message);
}

TEST(wrong_palettes_are_refused) {
    const char *files[] = {scratch_text("a.pal", "JASC-PAL"), scratch_text("b.vpl", "00 00 00\n"),
                           scratch_text("c.vpl", "00 00 red\n")};
    for (int i = 0; i < FK_COUNT(files); i++)
        check_refusal(FK_MACHINE_C64, (fk_retro_options){.master_palette = files[i]},
                      "is 48 bytes of raw RGB, or a .vpl file of 16 colours");
    check_refusal(FK_MACHINE_NES, (fk_retro_options){.master_palette = scratch_path("none.pal")},
                  "none.pal: cannot read");
    check_refusal(FK_MACHINE_NES, (fk_retro_options){.palettes = {{1, {0x0D}}}}, "black is $0F");
    check_refusal(FK_MACHINE_NES, (fk_retro_options){.palettes = {{1, {0x40}}}}, "go up to $3F");
    check_refusal(FK_MACHINE_C64, (fk_retro_options){.palettes = {{.count = 3}}},
                  "1 palette of 2 colours");
    check_refusal(FK_MACHINE_ZX, (fk_retro_options){.palettes = {{.count = 1}}}, "has no palettes");
    check_refusal(FK_MACHINE_C64, (fk_retro_options){.tall_sprites = true}, "only the NES");
    check_refusal(FK_MACHINE_NES,
                  (fk_retro_options){.palettes = {{3, {0}}, {3, {0}}, {3, {0}}, {3, {1}}}},
                  "drawing 0, pixel 2,0: #a81000 is $06, which the given palettes lack");
}

static void check_palettes(fk_machine machine, const uint32_t *rgb, fk_retro_options options,
                           const char *palettes, int size, int detail) {
    assert_true(convert(machine, rgb, 3, options));
    check_drawn_back(&retro, NULL);
    assert_memory_equal(retro.pictures.palettes, palettes, size);
    assert_int_equal(retro.poses.items->pieces.count, 1);
    assert_int_equal(retro.poses.items->pieces.items->detail, detail);
}

TEST(given_colours_keep_their_places_and_the_art_fills_the_rest) {
    static const uint32_t nes[] = {0x0000FC, 0xA81000, 0x881400};
    check_palettes(FK_MACHINE_NES, nes,
                   (fk_retro_options){.palettes = {{3, {0x30, 1, 2}}, {3, {7, 1, 6}}}},
                   "\x0F\x30\x01\x02\x0F\x07\x01\x06\x0F\x0F", 10, 1);
    check_palettes(FK_MACHINE_NES, nes, (fk_retro_options){.palettes = {{1, {0x30}}, {1, {6}}}},
                   "\x0F\x30\x0F\x0F\x0F\x06\x01\x07", 8, 1);
    check_palettes(FK_MACHINE_NES, nes,
                   (fk_retro_options){.palettes = {{3, {7, 0x30, 1}}, {2, {7, 6}}}},
                   "\x0F\x07\x30\x01\x0F\x07\x06\x01", 8, 1);
    static const uint32_t c64[] = {0x000000, 0xFFFFFF, 0x68372B};
    check_palettes(FK_MACHINE_C64, c64, (fk_retro_options){.palettes = {{2, {2, 0}}}}, "\2\0", 2,
                   0x81);
}

TEST(shared_colours_that_the_art_lacks_cost_overlays) {
    assert_true(convert(FK_MACHINE_C64, (uint32_t[]){0x000000, 0xFFFFFF}, 2,
                        (fk_retro_options){.palettes = {{2, {5, 6}}}}));
    check_drawn_back(&retro, NULL);
    assert_memory_equal(retro.pictures.palettes, "\5\6", 2);
    assert_int_equal(retro.poses.items->pieces.count, 2);
}

TEST(colours_that_show_alike_are_merged_only_to_spare_an_overlay) {
    static const uint32_t rgb[] = {0xFFFFFF, 0xFEFEFE, 0x000000, 0x2828B0};
    check_palettes(FK_MACHINE_NES, rgb, (fk_retro_options){0}, "\x0F\x30\x30\x0F", 4, 0);
    for (fk_machine machine = FK_MACHINE_C64; machine <= FK_MACHINE_NES; machine++) {
        assert_true(convert(machine, rgb, 4, (fk_retro_options){0}));
        check_drawn_back(&retro, NULL);
        assert_int_equal(retro.poses.items->pieces.count, 1);
    }
}

TEST(overlays_on_art_with_a_background_are_told_of_key) {
    write_picture(4, 1, "abcd", "\nclip a");
    assert_contains(run_tool("retro art.flick --machine nes -o solid").err,
                    "transparent with `key`");
    write_picture(5, 1, "abcd", "\nclip a");
    tool_run run = run_tool("retro art.flick --machine nes -o solid");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "overlaid in 1 of the 1 poses, first in drawing 0");
}

TEST(a_sixteenth_recolouring_is_left_out_with_a_warning) {
    char flick[2048] = "\nclip a\n";
    for (int i = 0; i < 16; i++)
        snprintf(flick + strlen(flick), 64, "layer base c%d art0.png recolour #ffffff=#%x00000\n",
                 i, i);
    const fk_retro *done =
        must_convert(write_picture(2, 1, "a", flick), FK_MACHINE_C64, (fk_retro_options){0});
    assert_int_equal(done->pictures.recolourings.count, 15);
    assert_contains(conversion_warnings(), "'c15' and any others are left out");
}

TEST(the_report_gives_the_flags_that_share_the_palettes) {
    write_picture(8, 1, "aabbcc", "\nclip a");
    tool_run run = run_tool("retro art.flick --machine nes --palette '$0f, 0x21 11' -o out");
    assert_contains(run.out, "give it --palette 0F,21,11 --palette 30,");
    assert_contains(run_tool("retro art.flick --machine nes --palette red -o out").err,
                    "in hexadecimal");
    assert_int_equal(run_tool("retro art.flick --machine nes --palette 1,2,3,4 -o out").status, 2);
}

static const char recoloured[] =
    "\nclip a\nclip b like a flip x\n"
    "layer base green art0.png recolour #883030=#50b048\n"
    "layer base dark  art0.png recolour #ffffff=#000000 #883030=#787878\n"
    "layer base gold  art0.png recolour #883030=#f0f070\n"
    "layer base pink  art0.png recolour #883030=#c87070\n";

static const fk_recolouring *check_recolourings(fk_machine machine) {
    const fk_retro *done =
        must_convert(write_picture(8, 1, "aabbcc", recoloured), machine, (fk_retro_options){0});
    const fk_recolouring *changes = done->pictures.recolourings.items;
    assert_int_equal(done->pictures.recolourings.count, 4);
    assert_int_equal(done->graphics.count, machine == FK_MACHINE_NES ? 1 : 2);
    assert_int_equal(changes[0].rgb[2], 0x50B048);
    check_drawn_back(done, NULL);
    for (int i = 0; i < 4; i++)
        check_drawn_back(done, &changes[i]);
    assert_string_equal(conversion_warnings(), "");
    return changes;
}

TEST(nes_recolourings_take_the_spare_palettes) {
    const fk_recolouring *changes = check_recolourings(FK_MACHINE_NES);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(changes[i].must_load, i == 3);
        assert_int_equal(changes[i].map[0], (i + 1) % 4);
    }
}

TEST(c64_recolourings_change_a_sprites_own_colour_if_they_can) {
    const fk_recolouring *changes = check_recolourings(FK_MACHINE_C64);
    assert_int_equal(changes[0].map[2], 5);
    for (int i = 0; i < 4; i++)
        assert_int_equal(changes[i].must_load, i == 1);
}

TEST(a_choice_that_recolours_the_worn_one_is_a_palette_too) {
    write_picture(8, 2, "\naaaa", "");
    scratch_copy("body.png", scratch_path("art0.png"));
    write_picture(8, 2, "bbb", "");
    const char *path =
        scratch_text("hair.flick", "source body.png\nclip a\n"
                                   "layer hair red art0.png\n"
                                   "layer hair blue art0.png recolour #883030=#2828b0\n");
    assert_int_equal(
        must_convert(path, FK_MACHINE_NES, (fk_retro_options){0})->pictures.recolourings.count, 0);
    assert_contains(conversion_warnings(), "without its layers");
    const fk_retro *worn = must_convert(path, FK_MACHINE_NES, (fk_retro_options){.outfit = {{1}}});
    assert_int_equal(worn->pictures.recolourings.count, 1);
    check_drawn_back(worn, worn->pictures.recolourings.items);
    assert_contains(run_tool("retro hair.flick --machine nes --wear hair=red -o hair").out,
                    "The choice hair=blue can be on the screen beside the original.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(well_known_colours_get_their_own_numbers),
        cmocka_unit_test(a_colour_that_is_lost_gets_one_warning),
        cmocka_unit_test(every_colour_of_every_master_palette_comes_back),
        cmocka_unit_test(one_colour_that_matches_by_chance_does_not_choose_the_palette),
        cmocka_unit_test(a_master_palette_can_be_a_file),
        cmocka_unit_test(wrong_palettes_are_refused),
        cmocka_unit_test(given_colours_keep_their_places_and_the_art_fills_the_rest),
        cmocka_unit_test(shared_colours_that_the_art_lacks_cost_overlays),
        cmocka_unit_test(colours_that_show_alike_are_merged_only_to_spare_an_overlay),
        cmocka_unit_test(overlays_on_art_with_a_background_are_told_of_key),
        cmocka_unit_test(a_sixteenth_recolouring_is_left_out_with_a_warning),
        cmocka_unit_test(the_report_gives_the_flags_that_share_the_palettes),
        cmocka_unit_test(nes_recolourings_take_the_spare_palettes),
        cmocka_unit_test(c64_recolourings_change_a_sprites_own_colour_if_they_can),
        cmocka_unit_test(a_choice_that_recolours_the_worn_one_is_a_palette_too),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
