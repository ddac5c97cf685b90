#include "retro/converting.h"
#include "retro/drawn_back.h"

enum { SIDE = 44 };

typedef struct doodle {
    uint8_t pixels[SIDE * SIDE][4];
    fk_page page;
} doodle;

static void put(doodle *art, int x, int y, uint32_t rgb) {
    if (x < art->page.width && y < art->page.height)
        memcpy(art->pixels[y * art->page.width + x], (uint8_t[]){rgb >> 16, rgb >> 8, rgb, 255}, 4);
}

/* Draws speckled blocks, whose pixels are `wide` across and start at one parity. */
static void scribble(doodle *art, uint64_t *seed, const uint32_t *colours, int count, int wide) {
    int parity = random_between(seed, 0, 1);
    for (int block = random_between(seed, 1, 5); block; block--) {
        int left = random_between(seed, 0, art->page.width - 2) / wide * wide + parity;
        int top = random_between(seed, 0, art->page.height - 1);
        int width = random_between(seed, 1, 18) * 2 / wide, height = random_between(seed, 1, 18);
        int first = random_between(seed, 0, count - 1);
        for (int i = 0; i < width / 2 * height + 1; i++) {
            uint32_t rgb = colours[(first + random_between(seed, 0, 2)) % count];
            for (int j = 0; j < wide; j++)
                put(art, left + i / height * wide + j, top + i % height, rgb);
        }
    }
}

static void start_doodle(doodle *art, uint64_t *seed, int most_side) {
    *art = (doodle){.page = {.width = random_between(seed, 2, most_side),
                             .height = random_between(seed, 1, most_side),
                             .pixels = *art->pixels}};
}

/* Checks the pixels, and that a flip costs nothing. Gives what the picture takes. */
static sprite_use check_doodle(const doodle *art, uint64_t *seed, fk_machine machine, bool tall) {
    fk_book *book = book_of_picture(&art->page, random_between(seed, FK_FLIP_X, FK_FLIP_XY));
    fk_retro retro;
    fk_error error;
    if (!fk_retro_convert(&retro, book, machine, &(fk_retro_options){.tall_sprites = tall}, &error))
        fail_msg("%s", error.message);
    check_drawn_back(&retro, NULL);
    sprite_use use = use_of_pose(&retro, 0);
    assert_int_equal(use_of_pose(&retro, 1).sprites, use.sprites);
    assert_in_range(use.sprites * 2, 2, retro.pictures.grid_sprites);
    if (machine == FK_MACHINE_NES) {
        assert_in_range(retro.graphics.count, 1, use.sprites);
        assert_int_equal(retro.pictures.most_on_a_line, use.on_a_line);
    }
    fk_retro_free(&retro);
    fk_book_free(book);
    return use;
}

TEST(nes_sprites_show_the_picture_and_never_exceed_the_grid) {
    static doodle art;
    uint64_t seed = 1;
    int saved = 0;
    for (int i = 0; i < 120; i++) {
        start_doodle(&art, &seed, SIDE);
        scribble(&art, &seed, fk_nes_colours.masters->colours + 0x11, 3, 1);
        sprite_use use = check_doodle(&art, &seed, FK_MACHINE_NES, i % 2);
        sprite_use grid = use_of_grid(&art.page, 8, i % 2 ? 16 : 8, true);
        assert_in_range(use.sprites, 1, grid.sprites);
        assert_in_range(use.on_a_line, 1, grid.on_a_line);
        saved += grid.sprites - use.sprites;
    }
    assert_true(saved > 40);
}

/* Each speck has a colour of its cell's palette, on a grid that is not the picture's own. */
TEST(art_in_several_palettes_never_exceeds_a_grid_that_can_show_it) {
    static doodle art;
    const uint32_t *colours = fk_nes_colours.masters->colours + 0x11;
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        art = (doodle){.page = {.width = 32, .height = 32, .pixels = *art.pixels}};
        int left = random_between(&seed, 1, 7), top = random_between(&seed, 1, 7);
        for (int cell = 0; cell < 6; cell++) {
            int first = 3 * random_between(&seed, 0, 3);
            for (int speck = 0; speck < 3; speck++)
                put(&art, left + cell % 3 * 8 + (cell || speck ? random_between(&seed, 0, 7) : 0),
                    top + cell / 3 * 8 + (cell || speck ? random_between(&seed, 0, 7) : 0),
                    colours[first + speck]);
        }
        assert_in_range(check_doodle(&art, &seed, FK_MACHINE_NES, false).sprites, 1, 6);
    }
}

TEST(nes_overlays_show_the_picture) {
    static doodle art;
    uint64_t seed = 2;
    for (int i = 0; i < 40; i++) {
        start_doodle(&art, &seed, 16);
        scribble(&art, &seed, fk_nes_colours.masters->colours + 0x11, 4 + i % 9, 1);
        check_doodle(&art, &seed, FK_MACHINE_NES, i % 2);
    }
}

TEST(c64_hires_multicolour_and_overlays_show_the_picture) {
    static doodle art;
    uint64_t seed = 3;
    const uint32_t *colours = fk_c64_colours.masters->colours;
    for (int i = 0; i < 60; i++) {
        bool plain = i % 4 == 0;
        start_doodle(&art, &seed, plain ? SIDE : 21);
        scribble(&art, &seed, colours + 1, plain ? 1 : 2 + i % 4, plain ? 1 : 2);
        if (i % 4 == 3)
            scribble(&art, &seed, colours, 1, 1);
        sprite_use use = check_doodle(&art, &seed, FK_MACHINE_C64, false);
        if (plain)
            assert_in_range(use.sprites, 1, use_of_grid(&art.page, 24, 21, true).sprites);
    }
}

static fk_retro *convert_art(int width, int height, letter_at *letter, fk_machine machine,
                             fk_retro_options options) {
    fk_retro *retro = must_convert(write_art(width, height, letter, "\nclip a"), machine, options);
    check_drawn_back(retro, NULL);
    return retro;
}

static void check_nes(int width, int height, letter_at *letter, int sprites, int on_a_line) {
    sprite_use use =
        use_of_pose(convert_art(width, height, letter, FK_MACHINE_NES, (fk_retro_options){0}), 0);
    assert_int_equal(use.sprites, sprites);
    assert_int_equal(use.on_a_line, on_a_line);
}

static char off_the_grid(int x, int y) {
    return (char)(x >= 3 && x < 19 && y >= 5 && y < 21 ? "abc"[(x * x * y / 5 + x) % 3] : '.');
}

static char leaning(int x, int y) {
    return x >= y / 8 * 3 && x < y / 8 * 3 + 8 ? 'a' : '.';
}

static char sloping(int x, int y) {
    return leaning(y, x);
}

/* Four bars of 16x8 and 8x16 go round a hole, so that no straight cut parts them. */
static char pinwheel(int x, int y) {
    static const fk_area bars[] = {{0, 3, 16, 8}, {16, 0, 8, 16}, {11, 19, 16, 8}, {3, 11, 8, 16}};
    for (int i = 0; i < FK_COUNT(bars); i++) {
        int down = y - bars[i].y;
        if (x >= bars[i].x && x < bars[i].x + bars[i].width && down >= 0 && down < bars[i].height)
            return 'a';
    }
    return '.';
}

/* Two sprites side by side would do, but one above the other spares the line. */
static char two_dots(int x, int y) {
    return (x == 0 && y == 0) || (x == 20 && y == 3) ? 'a' : '.';
}

TEST(sprites_go_where_the_picture_is) {
    check_nes(24, 24, off_the_grid, 4, 2);
    check_nes(16, 24, leaning, 3, 1);
    check_nes(24, 16, sloping, 3, 3);
    check_nes(32, 32, pinwheel, 8, 3);
    check_nes(24, 8, two_dots, 2, 1);
}

TEST(a_tall_sprite_is_two_tiles) {
    fk_retro *retro =
        convert_art(24, 24, off_the_grid, FK_MACHINE_NES, (fk_retro_options){.tall_sprites = true});
    assert_int_equal(retro->poses.items->pieces.count, 2);
    assert_int_equal(retro->graphic_bytes.size, 64);
}

static char symmetrical(int x, int y) {
    return "abc"[(FK_MIN(x, 11 - x) * (y + 1) / 2 + y) % 3];
}

TEST(sprites_overlap_where_that_lets_them_share_a_tile) {
    fk_retro *retro = convert_art(12, 8, symmetrical, FK_MACHINE_NES, (fk_retro_options){0});
    assert_int_equal(retro->poses.items->pieces.count, 2);
    assert_int_equal(retro->graphics.count, 1);
}

static char with_a_face(int x, int y) {
    return (x >= 4 && x < 12 && y >= 3 && y < 9 ? "def" : x + y ? "abc" : "...")[(x + y) % 3];
}

TEST(a_face_in_other_colours_is_one_more_sprite) {
    check_nes(16, 16, with_a_face, 5, 3);
}

static char outlined(int x, int y) {
    int edge = abs(2 * x - 23) + abs(2 * y - 20);
    return (char)(edge > 21 ? '.' : edge > 17 ? 'f' : "abc"[(x / 2 + y) % 3]);
}

TEST(a_hires_outline_goes_in_front_of_multicolour) {
    const fk_pose *pose =
        convert_art(24, 21, outlined, FK_MACHINE_C64, (fk_retro_options){0})->poses.items;
    assert_int_equal(pose->pieces.count, 2);
    assert_int_equal(pose->pieces.items[0].detail, 0);
    assert_true(pose->pieces.items[1].detail & 0x80);
}

/* Each drawing is two tiles side by side, of which the second is clear but for one column. Sprites
 * could be fewer, across the join, but then no two drawings would share a tile. */
static char few_tiles_on_the_grid(int x, int y) {
    int cell = x / 16, column = x % 16, number = (column < 8 ? cell % 5 : cell / 5) + 1;
    return (char)(column < 4 || column > 11 ? '.'
                  : y == 7                  ? "ab"[column / 8]
                  : number >> y & 1         ? 'c'
                                            : '.');
}

TEST(sprites_are_spent_before_the_tiles_run_out) {
    const char *path = write_art(25 * 16, 8, few_tiles_on_the_grid, "cell 16x8\nclip a");
    assert_int_equal(must_convert(path, FK_MACHINE_NES, (fk_retro_options){0})->graphics.count, 25);
    fk_retro *retro = must_convert(path, FK_MACHINE_NES, (fk_retro_options){.first_graphic = 244});
    assert_in_range(retro->graphics.count, 1, 12);
    check_drawn_back(retro, NULL);
    assert_contains(conversion_warnings(), "more sprites");
}

/* A game that was written for 1.0.0 has room for the graphics of a plain grid, which are 10. */
TEST(a_game_can_keep_its_budget_of_tiles) {
    const char *path = write_art(25 * 16, 8, few_tiles_on_the_grid, "cell 16x8\nclip a");
    fk_retro *retro = must_convert(path, FK_MACHINE_NES, (fk_retro_options){.max_graphics = 10});
    assert_in_range(retro->graphics.count, 1, 10);
    check_drawn_back(retro, NULL);

    assert_contains(run_tool("retro '%s' --machine nes --max-tiles 10 -o ten", path).out,
                    "10 of 256 tiles");
    assert_contains(run_tool("retro '%s' --machine nes --max-tiles 3 -o few", path).err,
                    "more than the 3 tiles or blocks");
    assert_contains(run_tool("retro '%s' --machine c64 --max-blocks 3 -o few", path).err,
                    "more than the 3 tiles or blocks");
    assert_int_equal(run_tool("retro '%s' --machine c64 --max-tiles 10 -o few", path).status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nes_sprites_show_the_picture_and_never_exceed_the_grid),
        cmocka_unit_test(art_in_several_palettes_never_exceeds_a_grid_that_can_show_it),
        cmocka_unit_test(nes_overlays_show_the_picture),
        cmocka_unit_test(c64_hires_multicolour_and_overlays_show_the_picture),
        cmocka_unit_test(sprites_go_where_the_picture_is),
        cmocka_unit_test(a_tall_sprite_is_two_tiles),
        cmocka_unit_test(sprites_overlap_where_that_lets_them_share_a_tile),
        cmocka_unit_test(a_face_in_other_colours_is_one_more_sprite),
        cmocka_unit_test(a_hires_outline_goes_in_front_of_multicolour),
        cmocka_unit_test(sprites_are_spent_before_the_tiles_run_out),
        cmocka_unit_test(a_game_can_keep_its_budget_of_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
