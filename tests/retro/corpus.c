/* Converts each drawing of other people's files for the NES, and checks that its sprites show it
 * and are no more than a plain grid over its trimmed bounds would take. Usage: retro_corpus FILE...
 * where a sheet is preceded by its cell, such as 16x16
 *
 * Little of that art was drawn for the machine. So each drawing is converted in three shades, which
 * tests placement alone, and also in its own colours if it has few enough, which takes overlays. */
#include "retro/drawn_back.h"

enum { WIDEST = 64, TALLEST = 64, MOST_SIDE = 240, SHADES = 3 };

typedef struct totals {
    const char *name;
    int drawings, refused;
    int plain; /* drawings that need no overlays on the trimmed grid */
    sprite_use cell_grid, trimmed_grid, placed;
    int overlaid_grid, over_plain_grid, more_on_a_line;
} totals;

static totals shaded = {.name = "8x8, in three shades"}, tall = {.name = "8x16, in three shades"};
static totals few = {.name = "8x8, drawn in up to 3 colours"};
static totals many = {.name = "8x8, drawn in 4 to 12 colours"};
static char **arguments;

static void add_use(sprite_use *sum, sprite_use use) {
    sum->sprites += use.sprites;
    sum->on_a_line += use.on_a_line;
}

static void measure(const fk_page *picture, totals *sum) {
    fk_book *book = book_of_picture(picture, FK_FLIP_X);
    fk_retro retro;
    fk_error error;
    int height = sum == &tall ? 16 : 8;
    if (fk_retro_convert(&retro, book, FK_MACHINE_NES,
                         &(fk_retro_options){.tall_sprites = sum == &tall}, &error)) {
        sprite_use placed = use_of_pose(&retro, 0), grid = use_of_grid(picture, 8, height, true);
        check_drawn_back(&retro, NULL);
        int overlaid_grid = retro.pictures.grid_sprites / retro.poses.count;
        bool plain = plain_grid_can_show(&retro, picture);
        assert_in_range(placed.sprites, 1, plain ? grid.sprites : overlaid_grid);
        sum->plain += plain;
        sum->drawings++;
        sum->overlaid_grid += overlaid_grid;
        sum->over_plain_grid += placed.sprites > grid.sprites;
        sum->more_on_a_line += placed.on_a_line > grid.on_a_line;
        add_use(&sum->cell_grid, use_of_grid(picture, 8, height, false));
        add_use(&sum->trimmed_grid, grid);
        add_use(&sum->placed, placed);
    } else if (sum == &many && strstr(error.message, "overlaid")) {
        assert_false(plain_grid_can_show(&retro, picture));
        sum->refused++;
    } else {
        fail_msg("%s: %s", *arguments, error.message);
    }
    fk_retro_free(&retro);
    fk_book_free(book);
}

/* Makes each pixel clear or solid, and counts the colours up to `most` + 1. */
static int harden(uint8_t (*pixels)[4], int count, int most) {
    uint32_t seen[FK_MOST_ART_COLOURS + 1];
    int colours = 0;
    for (int i = 0; i < count; i++) {
        pixels[i][3] = pixels[i][3] < 128 ? 0 : 255;
        int j = 0;
        while (j < colours && seen[j] != fk_rgb_of(pixels[i]))
            j++;
        if (pixels[i][3] && j == colours && colours <= most)
            seen[colours++] = fk_rgb_of(pixels[i]);
    }
    return colours;
}

static void measure_drawing(const fk_book *book, int number) {
    static uint8_t pixels[MOST_SIDE * MOST_SIDE][4];
    const fk_drawing *drawing = fk_drawing_get(book, number);
    fk_page picture = {.width = drawing->width, .height = drawing->height, .pixels = *pixels};
    if (picture.width > MOST_SIDE || picture.height > MOST_SIDE)
        return;
    assert_true(fk_drawing_read(book, number, *pixels, NULL));
    int colours = harden(pixels, picture.width * picture.height, fk_nes_colours.most);
    if (!colours || use_of_grid(&picture, WIDEST, TALLEST, true).sprites > 1)
        return;
    if (colours <= fk_nes_colours.most)
        measure(&picture, colours <= SHADES ? &few : &many);
    for (int i = 0; i < picture.width * picture.height; i++)
        memset(pixels[i], pixels[i][1] * SHADES / 256 * 127, 3);
    measure(&picture, &shaded);
    measure(&picture, &tall);
}

static void print_totals(const totals *sum) {
    printf("%s: %d drawings, of which a plain grid can show %d, and %d refused\n"
           "  sprites: %d on the cell's grid, %d on a trimmed grid (%d with overlays), %d placed\n"
           "  sum of the fullest lines: %d, %d, %d placed\n"
           "  drawings with more than the plain trimmed grid: %d in all, %d on a line\n",
           sum->name, sum->drawings, sum->plain, sum->refused, sum->cell_grid.sprites,
           sum->trimmed_grid.sprites, sum->overlaid_grid, sum->placed.sprites,
           sum->cell_grid.on_a_line, sum->trimmed_grid.on_a_line, sum->placed.on_a_line,
           sum->over_plain_grid, sum->more_on_a_line);
    assert_true(sum->drawings > 0);
}

TEST(no_drawing_takes_more_sprites_than_a_grid) {
    while (*++arguments) {
        fk_load_options options = {0};
        char *end;
        int width = (int)strtol(*arguments, &end, 10);
        if (width && *end == 'x' && arguments[1]) {
            options.source.grid = (fk_grid){width, (int)strtol(end + 1, NULL, 10), 0, 0};
            arguments++;
        }
        fk_book *book = must_load(*arguments, &options);
        for (int i = 0; i < fk_drawing_count(book); i++)
            measure_drawing(book, i);
        fk_book_free(book);
    }
    print_totals(&shaded);
    print_totals(&tall);
    print_totals(&few);
    print_totals(&many);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_drawing_takes_more_sprites_than_a_grid)};
    arguments = words;
    return count > 1 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
