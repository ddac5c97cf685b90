/* What an Aseprite file looks like: colour, cels, layers and blending. */
#include "aseprite_writer.h"

static ase file;

static void expect_pictures(const fk_load_options *options, const char *first, const char *second) {
    fk_book *book = must_load(ase_save(&file), options);
    assert_string_equal(picture_of(book, 0), first);
    if (second)
        assert_string_equal(picture_of(book, 1), second);
    fk_book_free(book);
}

static void expect_colour(fk_colour wanted, int tolerance) {
    fk_book *book = must_load(ase_save(&file), NULL);
    fk_colour got = pixel_of(book, 0, 0);
    fk_book_free(book);
    if (abs(got.r - wanted.r) > tolerance || abs(got.g - wanted.g) > tolerance ||
        abs(got.b - wanted.b) > tolerance || got.a != wanted.a)
        fail_msg("%d %d %d %d, not %d %d %d %d", got.r, got.g, got.b, got.a, wanted.r, wanted.g,
                 wanted.b, wanted.a);
}

static void make_two_layers(fk_colour under, fk_colour over, int mode) {
    ase_start(&file, 1, 1, 4, HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_layer(&file, (ase_layer){.mode = mode});
    ase_pixels(&file, (ase_cel){.layer = 0}, 1, 1, &under);
    ase_pixels(&file, (ase_cel){.layer = 1}, 1, 1, &over);
}

/* The answers are the W3C's formulas in real numbers. Aseprite's own rounding is within 1. */
TEST(every_blend_mode) {
    static const fk_colour wanted[19] = {
        {60, 180, 120, 255},  /* normal */
        {47, 71, 24, 255},    /* multiply */
        {213, 209, 146, 255}, /* screen */
        {171, 141, 47, 255},  /* overlay */
        {60, 100, 50, 255},   /* darken */
        {200, 180, 120, 255}, /* lighten */
        {255, 255, 94, 255},  /* dodge */
        {21, 35, 0, 255},     /* burn */
        {94, 164, 47, 255},   /* hard light */
        {177, 125, 48, 255},  /* soft light */
        {140, 80, 70, 255},   /* difference */
        {166, 139, 123, 255}, /* exclusion */
        {28, 178, 103, 255},  /* hue */
        {185, 105, 65, 255},  /* saturation */
        {47, 167, 107, 255},  /* colour */
        {213, 113, 63, 255},  /* luminosity */
        {255, 255, 170, 255}, /* addition */
        {140, 0, 0, 255},     /* subtract */
        {255, 142, 106, 255}, /* divide */
    };
    fk_colour under = {200, 100, 50, 255}, over = {60, 180, 120, 255};
    for (int mode = 0; mode < 19; mode++) {
        make_two_layers(under, over, mode);
        expect_colour(wanted[mode], 1);
        make_two_layers((fk_colour){0}, over, mode);
        expect_colour(over, 0);
        make_two_layers(under, (fk_colour){9, 9, 9, 0}, mode);
        expect_colour(under, 0);
    }
}

/* Grey has no hue to saturate, but old versions of Aseprite made it red. */
TEST(saturation_is_as_the_version_that_saved_the_file_drew_it) {
    fk_colour grey = {100, 100, 100, 255};
    make_two_layers(grey, colour_of_letter('B'), 13);
    ase_palette(&file, 0, "K");
    expect_colour(grey, 1);
    ase_chunk(&file, 0x0004);
    ase_put(&file, 0, 2);
    expect_colour((fk_colour){170, 70, 70, 255}, 1);
}

/* White multiplied on half-clear black: a half of the mode, and then a half of what is left. */
TEST(a_mode_counts_for_less_on_what_is_half_clear) {
    make_two_layers((fk_colour){0, 0, 0, 128}, colour_of_letter('W'), 1);
    expect_colour((fk_colour){63, 63, 63, 255}, 0);
}

TEST(opacities_multiply_unless_the_file_has_none_for_layers) {
    for (int flags = 0; flags <= HAS_OPACITY; flags++) {
        ase_start(&file, 1, 1, 4, flags);
        ase_add_layer(&file, (ase_layer){.faded = 127});
        ase_letters(&file, (ase_cel){.faded = 127}, "R");
        expect_colour((fk_colour){255, 0, 0, flags ? 64 : 128}, 0);
    }
}

TEST(grey_and_raw) {
    ase_start(&file, 1, 1, 2, HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_begin_cel(&file, (ase_cel){0}, RAW_CEL);
    ase_bytes(&file, (uint8_t[]){1, 0, 1, 0, 70, 200}, 6);
    expect_colour((fk_colour){70, 70, 70, 200}, 0);
}

TEST(the_clear_index_is_a_colour_on_the_background_and_palettes_change) {
    ase_start(&file, 4, 1, 1, HAS_OPACITY);
    ase_set(&file, 28, 2, 1);
    ase_palette(&file, 0, "RGB");
    ase_add_layer(&file, (ase_layer){.background = true});
    ase_add_layer(&file, (ase_layer){0});
    ase_pixels(&file, (ase_cel){.layer = 0}, 3, 1, (uint8_t[]){2, 1, 1});
    ase_pixels(&file, (ase_cel){.layer = 1}, 4, 1, (uint8_t[]){2, 2, 0, 2});
    ase_frame(&file, 100);
    ase_palette(&file, 1, "Y");
    ase_link(&file, (ase_cel){.layer = 0}, 0);
    ase_link(&file, (ase_cel){.layer = 1}, 0);
    expect_pictures(NULL, "BGRB", "BYRB");
}

static void make_old_palette(int type, uint8_t full, bool new_too) {
    ase_start(&file, 2, 1, 1, 0);
    if (new_too)
        ase_palette(&file, 1, "W.K");
    ase_chunk(&file, type);
    ase_bytes(&file, (uint8_t[]){2, 0, 1, 1, full, 0, 0, 1, 1, 0, full, full}, 12);
    ase_add_layer(&file, (ase_layer){0});
    ase_pixels(&file, (ase_cel){0}, 2, 1, (uint8_t[]){1, 3});
}

TEST(old_palettes_count_only_without_a_new_one) {
    make_old_palette(0x0004, 255, false);
    expect_pictures(NULL, "RC", NULL);
    make_old_palette(0x0011, 63, false);
    expect_pictures(NULL, "RC", NULL);
    make_old_palette(0x0004, 255, true);
    expect_pictures(NULL, "WK", NULL);
}

TEST(cels_are_clipped_and_linked_frames_share_a_page) {
    ase_start(&file, 2, 1, 4, HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_letters(&file, (ase_cel){.x = -1}, "RGBY");
    ase_frame(&file, 100);
    ase_link(&file, (ase_cel){.x = 1}, 0);
    ase_frame(&file, 100);
    ase_link(&file, (ase_cel){.x = -1}, 0);
    expect_pictures(NULL, "GB", ".R");
    fk_book *book = must_load(ase_save(&file), NULL);
    assert_int_equal(fk_drawing_count(book), 3);
    assert_int_equal(fk_drawing_get(book, 2)->page, fk_drawing_get(book, 0)->page);
    fk_book_free(book);
}

TEST(a_z_index_moves_a_cel_by_layers_and_wins_a_tie) {
    static const struct {
        int back, front;
        const char *wanted;
    } cases[] = {{0, 0, "BGBB"}, {1, 0, "BGBB"},  {2, 0, "BRBB"},
                 {3, 0, "BRBR"}, {0, -2, "GGGB"}, {0, -3, "GGGR"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ase_start(&file, 4, 1, 4, HAS_OPACITY);
        ase_add_layer(&file, (ase_layer){0});
        ase_add_layer(&file, (ase_layer){.type = GROUP}); /* counts as a layer */
        ase_add_layer(&file, (ase_layer){.depth = 1});
        ase_add_layer(&file, (ase_layer){0});
        ase_letters(&file, (ase_cel){.layer = 3, .z_index = cases[i].front}, "B.BB");
        ase_letters(&file, (ase_cel){.layer = 0, .z_index = cases[i].back}, ".R.R");
        ase_letters(&file, (ase_cel){.layer = 2}, "GGG.");
        expect_pictures(NULL, cases[i].wanted, NULL);
    }
}

TEST(a_group_has_opacity_only_where_groups_are_composed) {
    for (int composed = 0; composed < 2; composed++) {
        ase_start(&file, 1, 1, 4, HAS_OPACITY | (composed ? COMPOSES_GROUPS : 0));
        ase_add_layer(&file, (ase_layer){.type = GROUP, .faded = 127});
        ase_add_layer(&file, (ase_layer){.depth = 1});
        ase_add_layer(&file, (ase_layer){.depth = 1});
        ase_letters(&file, (ase_cel){.layer = 1, .z_index = 1}, "R");
        ase_letters(&file, (ase_cel){.layer = 2}, "G");
        expect_colour((fk_colour){255, 0, 0, composed ? 128 : 255}, 0);
    }
}

static fk_load_options choosing(const char *const *names, int count) {
    return (fk_load_options){.source = {.layers = names, .layer_count = count}};
}

TEST(layers_are_chosen_by_visibility_or_by_name) {
    static const ase_layer layers[] = {
        {.name = "body"},
        {.name = "sketch", .reference = true},
        {.name = "arm", .type = GROUP, .hidden = true},
        {.name = "left", .depth = 1},
        {.name = "right", .depth = 1, .hidden = true},
        {.name = "left"},
    };
    ase_start(&file, 6, 1, 4, HAS_OPACITY);
    for (int i = 0; i < 6; i++)
        ase_add_layer(&file, layers[i]);
    for (int i = 0; i < 6; i++)
        if (layers[i].type != GROUP)
            ase_letters(&file, (ase_cel){.layer = i, .x = i}, "R");
    expect_pictures(NULL, "R....R", NULL);

    static const char *const names[] = {"arm", "left", "arm/left", "right", "body", "leg"};
    static const char *const wanted[] = {"...R..", "...R.R", "...R..", "....R."};
    for (int i = 0; i < 4; i++) {
        fk_load_options one = choosing(names + i, 1);
        expect_pictures(&one, wanted[i], NULL);
    }
    fk_load_options two = choosing(names + 3, 2), unknown = choosing(names + 4, 2);
    expect_pictures(&two, "R...R.", NULL);
    assert_contains(refusal_of(ase_save(&file), &unknown),
                    "no layer 'leg'; the file has 'body', 'sketch', 'arm', 'left'");
}

TEST(tiles_are_placed_and_flipped) {
    enum { X = 0x20, Y = 0x40, DIAGONAL = 0x80 };
    ase_start(&file, 6, 4, 1, HAS_OPACITY);
    ase_palette(&file, 1, "RGBY");
    ase_chunk(&file, 0x2023);
    ase_put(&file, 0, 4);
    ase_put(&file, 6, 4);
    ase_put(&file, 2, 4);
    ase_put(&file, 2, 2);
    ase_put(&file, 2, 18);
    ase_string(&file, "tiles");
    size_t length_at = file.size;
    ase_put(&file, 0, 4);
    ase_compressed(&file, (uint8_t[]){1, 1, 1, 1, 1, 2, 3, 4}, 8);
    ase_set(&file, length_at, file.size - length_at - 4, 4);

    ase_add_layer(&file, (ase_layer){.type = TILEMAP});
    ase_begin_cel(&file, (ase_cel){0}, TILEMAP_CEL);
    ase_bytes(&file, (uint8_t[]){3, 0, 2, 0, 32, 0}, 6);
    ase_put(&file, 0x1FFFFFFF, 4);
    ase_put(&file, (uint32_t)X << 24, 4);
    ase_put(&file, (uint32_t)Y << 24, 4);
    ase_put(&file, (uint32_t)DIAGONAL << 24, 14);
    uint8_t map[6][4] = {{1}, {1, 0, 0, X},        {1, 0, 0, Y},
                         {0}, {1, 0, 0, DIAGONAL}, {1, 0, 0, DIAGONAL | X}};
    ase_compressed(&file, map, sizeof map);
    expect_pictures(NULL, "RGGRBY/BYYBRG/..RBBR/..GYYG", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_blend_mode),
        cmocka_unit_test(saturation_is_as_the_version_that_saved_the_file_drew_it),
        cmocka_unit_test(a_mode_counts_for_less_on_what_is_half_clear),
        cmocka_unit_test(opacities_multiply_unless_the_file_has_none_for_layers),
        cmocka_unit_test(grey_and_raw),
        cmocka_unit_test(the_clear_index_is_a_colour_on_the_background_and_palettes_change),
        cmocka_unit_test(old_palettes_count_only_without_a_new_one),
        cmocka_unit_test(cels_are_clipped_and_linked_frames_share_a_page),
        cmocka_unit_test(a_z_index_moves_a_cel_by_layers_and_wins_a_tie),
        cmocka_unit_test(a_group_has_opacity_only_where_groups_are_composed),
        cmocka_unit_test(layers_are_chosen_by_visibility_or_by_name),
        cmocka_unit_test(tiles_are_placed_and_flipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
