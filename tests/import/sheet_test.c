/* Guessing how a bare sheet is cut. */
#include "codecs/png.h"
#include "support/support.h"

static const fk_colour clear = {0}, magenta = {255, 0, 255, 255}, black = {0, 0, 0, 255};

static char warning[512];

static void keep_warning(void *user, const char *message) {
    (void)user;
    snprintf(warning, sizeof warning, "%s", message);
}

static const fk_load_options guessing = {.source.guess = FK_GUESS_LONE_IMAGE,
                                         .on_warning = keep_warning};

typedef struct bitmap {
    int width, height;
    uint8_t *pixels;
} bitmap;

static uint8_t *pixel_of(const bitmap *image, int x, int y) {
    return image->pixels + (y * image->width + x) * 4;
}

static void fill(bitmap *image, fk_area area, fk_colour colour) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            memcpy(pixel_of(image, x, y), &colour, 4);
}

static bitmap new_image(int width, int height, fk_colour background) {
    bitmap image = {.width = width, .height = height};
    image.pixels = malloc((size_t)width * height * 4);
    assert_non_null(image.pixels);
    fill(&image, (fk_area){0, 0, width, height}, background);
    return image;
}

static void paste(bitmap *image, int left, int top, const fk_page *page, fk_area from) {
    for (int y = 0; y < from.height; y++)
        for (int x = 0; x < from.width; x++) {
            const uint8_t *pixel = page->pixels + ((from.y + y) * page->width + from.x + x) * 4;
            if (pixel[3])
                memcpy(pixel_of(image, left + x, top + y), pixel, 4);
        }
}

/* Frees the image. */
static fk_book *guess_image(bitmap image) {
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, image.pixels, image.width, image.height, NULL));
    fk_book *book = fk_load_memory(png.bytes, png.size, "sheet.png", &guessing, NULL);
    assert_non_null(book);
    fk_buffer_free(&png);
    free(image.pixels);
    return book;
}

/* Frees the book. */
static void expect_grid(fk_book *book, fk_grid want) {
    if (memcmp(&fk_page_get(book, 0)->grid, &want, sizeof want) != 0)
        fail_msg("%s; want %dx%d margin %d spacing %d", warning, want.cell_width, want.cell_height,
                 want.margin, want.spacing);
    fk_book_free(book);
}

static void expect_whole(fk_book *book) {
    assert_int_equal(fk_drawing_count(book), 1);
    assert_contains(warning, "guessed one whole picture");
    expect_grid(book, (fk_grid){0});
}

static bitmap image_for(fk_grid grid, int columns, int rows, fk_colour background) {
    int besides = 2 * grid.margin - grid.spacing;
    return new_image(columns * (grid.cell_width + grid.spacing) + besides,
                     rows * (grid.cell_height + grid.spacing) + besides, background);
}

static fk_area cell_of(fk_grid grid, int columns, int index) {
    return (fk_area){grid.margin + index % columns * (grid.cell_width + grid.spacing),
                     grid.margin + index / columns * (grid.cell_height + grid.spacing),
                     grid.cell_width, grid.cell_height};
}

/* The first frames of the hero's walk, each in the middle of its cell. */
static bitmap lay_out_walk(fk_grid grid, int columns, int frames, fk_colour background) {
    fk_book *hero = must_load(ART "hero.png", NULL);
    bitmap image = image_for(grid, columns, (frames + columns - 1) / columns, background);
    for (int i = 0; i < frames; i++) {
        fk_area cell = cell_of(grid, columns, i);
        paste(&image, cell.x + (cell.width - 32) / 2, cell.y + (cell.height - 32) / 2,
              fk_page_get(hero, 0), (fk_area){i % 8 * 32, 32, 32, 32});
    }
    fk_book_free(hero);
    return image;
}

/* The solid tiles, in an order that does not repeat; each spreads `extrusion` pixels outwards. */
static bitmap lay_out_tiles(fk_grid grid, int extrusion, fk_colour background) {
    fk_book *tiles = must_load(ART "tiles.png", NULL);
    bitmap image = image_for(grid, 5, 4, background);
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        fk_area cell = cell_of(grid, 5, i);
        int left = 16 * random_between(&seed, 0, 3);
        for (int y = -extrusion; y < 16 + extrusion; y++)
            for (int x = -extrusion; x < 16 + extrusion; x++)
                paste(&image, cell.x + x, cell.y + y, fk_page_get(tiles, 0),
                      (fk_area){left + FK_MIN(FK_MAX(x, 0), 15), FK_MIN(FK_MAX(y, 0), 15), 1, 1});
    }
    fk_book_free(tiles);
    return image;
}

TEST(the_demo_sheets_are_found) {
    static const struct {
        const char *path;
        fk_grid grid;
    } sheets[] = {{ART "hero.png", {32, 32, 0, 0}},       {ART "coin.png", {16, 16, 0, 0}},
                  {ART "explosion.png", {32, 32, 0, 0}},  {ART "slime.png", {16, 16, 0, 0}},
                  {ART "tiles.png", {16, 16, 0, 0}},      {ART "8bit/runner.png", {24, 21, 0, 0}},
                  {ART "8bit/scout.png", {16, 24, 0, 0}}, {ART "8bit/robot.png", {16, 16, 0, 0}}};
    for (int i = 0; i < FK_COUNT(sheets); i++)
        expect_grid(must_load(sheets[i].path, &guessing), sheets[i].grid);
}

TEST(a_sure_guess_is_said_plainly) {
    fk_book_free(must_load(ART "hero.png", &guessing));
    assert_contains(warning, "hero.png: guessed cell 32x32");
    assert_null(strstr(warning, "unsure"));
}

TEST(a_doubtful_guess_names_the_runner_up) {
    /* Nothing in the pixels tells a blank border round each cell from padding within it. */
    fk_book_free(guess_image(lay_out_walk((fk_grid){32, 32, 1, 2}, 4, 8, clear)));
    assert_contains(warning, "unsure; the second choice is cell");
    assert_contains(warning, "cell 32x32 margin 1 spacing 2");
    assert_contains(warning, "cell 34x34");
}

TEST(any_padding_shape_and_background_will_do) {
    uint64_t seed = 7;
    for (int round = 0; round < 40; round++) {
        fk_grid grid = {random_between(&seed, 35, 64), random_between(&seed, 35, 64), 0, 0};
        int frames = random_between(&seed, 3, 16), columns = random_between(&seed, 1, frames);
        fk_colour background = round % 2 ? magenta : clear;
        expect_grid(guess_image(lay_out_walk(grid, columns, frames, background)), grid);
    }
}

TEST(margins_and_spacing_are_found) {
    static const fk_grid grids[] = {{32, 32, 0, 1}, {32, 32, 1, 1}, {32, 32, 0, 2}, {32, 32, 4, 4}};
    for (int i = 0; i < FK_COUNT(grids); i++)
        expect_grid(guess_image(lay_out_walk(grids[i], 4, 11, clear)), grids[i]);
}

TEST(a_sheet_may_be_padded_to_a_power_of_two) {
    static const struct {
        fk_grid grid;
        int columns, frames;
    } sheets[] = {{{36, 38, 0, 0}, 6, 18}, {{42, 45, 0, 0}, 4, 8}};
    for (int i = 0; i < FK_COUNT(sheets); i++) {
        bitmap tight = lay_out_walk(sheets[i].grid, sheets[i].columns, sheets[i].frames, clear);
        bitmap padded = new_image(256, 128, clear);
        paste(&padded, 0, 0, &(fk_page){.width = tight.width, .pixels = tight.pixels},
              (fk_area){0, 0, tight.width, tight.height});
        free(tight.pixels);
        expect_grid(guess_image(padded), sheets[i].grid);
    }
}

TEST(tiles_may_touch_or_be_ruled_or_extruded) {
    fk_grid touching = {16, 16, 0, 0}, ruled = {16, 16, 0, 1}, extruded = {16, 16, 1, 2};
    expect_grid(guess_image(lay_out_tiles(touching, 0, black)), touching);
    expect_grid(guess_image(lay_out_tiles(ruled, 0, magenta)), ruled);
    expect_grid(guess_image(lay_out_tiles(extruded, 1, black)), extruded);
}

TEST(cards_may_meet_border_to_border) {
    fk_grid grid = {38, 50, 0, 0};
    bitmap image = lay_out_walk(grid, 5, 15, magenta);
    for (int i = 0; i < 15; i++) {
        fk_area card = cell_of(grid, 5, i);
        fill(&image, (fk_area){card.x, card.y, 38, 1}, black);
        fill(&image, (fk_area){card.x, card.y + 49, 38, 1}, black);
        fill(&image, (fk_area){card.x, card.y, 1, 50}, black);
        fill(&image, (fk_area){card.x + 37, card.y, 1, 50}, black);
    }
    expect_grid(guess_image(image), grid);
}

TEST(a_single_picture_stays_whole) {
    expect_whole(must_load(ART "backdrop.png", &guessing));
    expect_whole(must_load(ART "bat/bat0.bmp", &guessing));
    expect_whole(guess_image(lay_out_walk((fk_grid){32, 32, 0, 0}, 1, 1, clear)));
    expect_whole(guess_image(lay_out_walk((fk_grid){96, 64, 0, 0}, 1, 1, magenta)));
}

TEST(an_image_with_nothing_in_it_stays_whole) {
    static const int sizes[][2] = {{1, 1}, {1, 70}, {70, 1}, {2, 3}, {64, 64}};
    for (int i = 0; i < FK_COUNT(sizes); i++) {
        expect_whole(guess_image(new_image(sizes[i][0], sizes[i][1], clear)));
        expect_whole(guess_image(new_image(sizes[i][0], sizes[i][1], magenta)));
    }
}

TEST(separate_pictures_come_in_reading_order) {
    static const fk_area pictures[] = {{1, 9, 17, 21},  {21, 1, 40, 33},  {66, 14, 29, 12},
                                       {3, 44, 47, 15}, {55, 38, 11, 30}, {70, 41, 23, 22}};
    bitmap image = new_image(97, 71, clear);
    for (int i = 0; i < FK_COUNT(pictures); i++)
        fill(&image, pictures[i], (fk_colour){40 * i, 255 - 50 * i, 90 * (i % 3), 255});
    fill(&image, (fk_area){21, 2, 40, 2}, clear); /* the top edge comes loose, but still belongs */
    fk_book *book = guess_image(image);
    assert_contains(warning, "guessed 6 separate pictures");
    assert_int_equal(fk_drawing_count(book), FK_COUNT(pictures));
    for (int i = 0; i < FK_COUNT(pictures); i++)
        assert_memory_equal(&fk_drawing_get(book, i)->area, &pictures[i], sizeof(fk_area));
    expect_grid(book, (fk_grid){0});
}

static int ink_in(const uint8_t *pixels, int width, fk_area area) {
    int ink = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            ink += pixels[(y * width + x) * 4 + 3] != 0;
    return ink;
}

TEST(separate_pictures_share_out_all_the_ink) {
    uint64_t seed = 3;
    int sheets = 0;
    for (int round = 0; round < 200; round++) {
        int width = random_between(&seed, 1, 90), height = random_between(&seed, 1, 90);
        bitmap image = new_image(width, height, clear);
        for (int count = random_between(&seed, 1, 14); count > 0; count--) {
            int x = random_between(&seed, 0, width - 1), y = random_between(&seed, 0, height - 1);
            int across = random_between(&seed, 1, FK_MIN(width - x, 20));
            int down = random_between(&seed, 1, FK_MIN(height - y, 20));
            fill(&image, (fk_area){x, y, across, down}, (fk_colour){18 * count, 0, 0, 255});
        }
        int ink = ink_in(image.pixels, width, (fk_area){0, 0, width, height});
        fk_book *book = guess_image(image);
        const fk_page *page = fk_page_get(book, 0);
        for (int i = 0; i < fk_drawing_count(book); i++)
            ink -= ink_in(page->pixels, width, fk_drawing_get(book, i)->area);
        if (!page->grid.cell_width) {
            assert_int_equal(ink, 0);
            sheets += fk_drawing_count(book) > 1;
        }
        fk_book_free(book);
    }
    assert_true(sheets > 20);
}

static void *allocate_a_few(void *user, size_t size) {
    return (*(int *)user)-- > 0 ? malloc(size) : NULL;
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(running_out_of_memory_is_an_error) {
    for (int allowed = 0;; allowed++) {
        int left = allowed;
        fk_load_options options = guessing;
        options.allocator = (fk_allocator){allocate_a_few, release, &left};
        fk_error error;
        fk_book *book = fk_load(ART "slime.png", &options, &error);
        if (book) {
            expect_grid(book, (fk_grid){16, 16, 0, 0});
            return;
        }
        assert_int_equal(error.status, FK_ERROR_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_sheets_are_found),
        cmocka_unit_test(a_sure_guess_is_said_plainly),
        cmocka_unit_test(a_doubtful_guess_names_the_runner_up),
        cmocka_unit_test(any_padding_shape_and_background_will_do),
        cmocka_unit_test(margins_and_spacing_are_found),
        cmocka_unit_test(a_sheet_may_be_padded_to_a_power_of_two),
        cmocka_unit_test(tiles_may_touch_or_be_ruled_or_extruded),
        cmocka_unit_test(cards_may_meet_border_to_border),
        cmocka_unit_test(a_single_picture_stays_whole),
        cmocka_unit_test(an_image_with_nothing_in_it_stays_whole),
        cmocka_unit_test(separate_pictures_come_in_reading_order),
        cmocka_unit_test(separate_pictures_share_out_all_the_ink),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
