/* Drafting a .flick for a whole folder. */
#include "import/reading.h"

#include "codecs/png.h"
#include "support/ledger.h"
#include "support/shelf.h"

/* Frames of the hero's walk, in cells of any size. */
typedef struct sheet {
    int width, height; /* of a cell */
    int columns, rows;
    int left, top; /* where the hero's own 32x32 lies in it */
    int figures;   /* how many heroes stand side by side in each cell, less one */
} sheet;

static void save(const char *name, const uint8_t *pixels, int width, int height) {
    fk_buffer png = fk_buffer_start(NULL);
    assert_true(fk_png_encode(&png, pixels, width, height, NULL));
    scratch_file(name, png.bytes, png.size);
    fk_buffer_free(&png);
}

static void draw(const char *name, sheet art) {
    fk_book *hero = must_load(ART "hero.png", NULL);
    const fk_page *page = fk_page_get(hero, 0);
    int width = art.width * art.columns, height = art.height * FK_MAX(art.rows, 1);
    uint8_t *pixels = calloc((size_t)width * height, 4);
    assert_non_null(pixels);
    for (int i = 0; i < art.columns * FK_MAX(art.rows, 1); i++)
        for (int figure = 0; figure <= art.figures; figure++)
            for (int y = 0; y < 32; y++) {
                int left = i % art.columns * art.width + art.left + 32 * figure;
                int top = i / art.columns * art.height + art.top + y;
                int from =
                    (32 * (1 + i / art.columns) + y) * page->width + i % art.columns % 3 * 32;
                memcpy(pixels + (top * width + left) * 4, page->pixels + from * 4, 32 * 4);
            }
    save(name, pixels, width, height);
    free(pixels);
    fk_book_free(hero);
}

static sheet strip(int width, int height, int count) {
    return (sheet){width, height, count, .left = (width - 32) / 2, .top = height - 32};
}

static char text[4096], doubts[WARNINGS_SIZE];

/* Keeps the draft in `text`, and gives its book, which must load with no warning. */
static fk_book *draft_with(const char *folder, fk_load_options options) {
    char name[64];
    fk_error error;
    snprintf(name, sizeof name, "%s/draft.flick", folder);
    options.on_warning = keep_warning;
    options.user = doubts;
    doubts[0] = 0;
    char *made = fk_draft_flick(scratch_path(folder), scratch_path(name), &options, &error);
    if (!made)
        fail_msg("%s", error.message);
    snprintf(text, sizeof text, "%s", made);
    free(made);
    assert_string_equal(warnings_of(scratch_text(name, text)), "");
    return must_load(scratch_path(name), NULL);
}

static fk_book *draft(const char *folder) {
    return draft_with(folder, (fk_load_options){0});
}

static const fk_drawing *first_of(const fk_book *book, const char *name) {
    int clip = fk_clip_find(book, name);
    if (clip == FK_NONE)
        fail_msg("no clip '%s' in\n%s", name, text);
    return fk_drawing_get(book, fk_step_get(book, clip, 0)->drawing);
}

static void expect(const fk_book *book, const char *name, int count, int width) {
    int found = first_of(book, name)->width;
    if (found != width || fk_clip_get(book, fk_clip_find(book, name))->step_count != count)
        fail_msg("'%s' is not %d frames of width %d in\n%s", name, count, width, text);
}

TEST(a_name_states_the_cell_and_is_cleaned) {
    draw("named/01-King/Sprites/king_run (64x32).png", strip(32, 32, 6));
    draw("named/Cat/Sit-Sheet_strip2.png", strip(32, 32, 4));
    draw("named/x/y/wrong (30x30).png", strip(32, 32, 4));
    draw("named/z/z/odd_strip7.png", strip(32, 32, 4));
    fk_book *book = draft("named");
    expect(book, "Cat/Sit", 2, 64);
    expect(book, "x/y/wrong", 4, 32);
    expect(book, "z/odd", 4, 32);
    assert_non_null(first_of(book, "King/run"));
    assert_contains(doubts, "wrong (30x30).png: guessed cell 32x32, but its name says 30x30");
    assert_contains(text, "# Check this: guessed cell 32x32, but its name says 7 frames.\n");
    fk_book_free(book);
}

TEST(neighbours_overrule_a_confident_guess) {
    sheet pair = {64, 32, 2, .figures = 1};
    draw("alone/split.png", pair);
    fk_book *book = draft("alone");
    expect(book, "split", 4, 32);
    assert_string_equal(doubts, "");
    fk_book_free(book);

    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
    for (int i = 0; i < FK_COUNT(names); i++) {
        char name[32];
        snprintf(name, sizeof name, "slime/%s.png", names[i]);
        draw(name, strip(64, 32, 3 + i));
    }
    draw("slime/split.png", pair);
    book = draft("slime");
    expect(book, "split", 2, 64);
    assert_contains(text, "\nsource ./ cell 64x32\n# Its clips: a, b, ");
    fk_book_free(book);
}

TEST(numbered_files_are_strips_or_frames_by_what_is_in_them) {
    draw("mixed/Attack1.png", strip(40, 40, 5));
    draw("mixed/Attack2.png", strip(40, 40, 5));
    const char *frames[] = {"mixed/walk_1@2x.png",
                            "mixed/walk_2@2x.png",
                            "mixed/walk_3@2x.png",
                            "mixed/Fall 01.png",
                            "mixed/pot/frame_0_delay-0.5s.png",
                            "mixed/pot/frame_1_delay-0.04s.png"};
    for (int i = 0; i < FK_COUNT(frames); i++)
        draw(frames[i], strip(40, 40, 1));
    draw("mixed/rock1.png", strip(40, 40, 1));
    draw("mixed/rock2.png", strip(36, 36, 1));
    draw("mixed/rock3.png", strip(32, 32, 5));
    scratch_copy("mixed/walk_1@2x.bmp", ART "bat/bat0.bmp");
    const char *excludes[] = {"walk_2*"};
    fk_book *book =
        draft_with("mixed", (fk_load_options){.excludes = excludes, .exclude_count = 1});
    expect(book, "Attack1", 5, 40);
    expect(book, "Attack2", 5, 40);
    expect(book, "rock3", 5, 32);
    expect(book, "Fall", 1, 40);
    expect(book, "pot", 2, 40);
    assert_int_equal(fk_step_get(book, fk_clip_find(book, "pot"), 1)->hold, 40 * MS);
    assert_contains(text, "clip walk  frames 0 2\n");
    assert_contains(
        doubts, "walk_1@2x.bmp: it is left out, because the same image is there in another format");
    fk_book_free(book);
}

TEST(backgrounds_and_tile_sets_stay_whole) {
    uint8_t tiles[64 * 64 * 4];
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64, tile = x / 16 + y / 16 * 4;
        fk_colour colour = {tile * 97, tile * 41, x % 16 * 9 + y % 16 * 5, 255};
        memcpy(tiles + i * 4, &colour, 4);
    }
    save("world/ground (16x16).png", tiles, 64, 64);
    draw("world/Terrain (32x32).png", (sheet){32, 32, 4, .rows = 3});
    scratch_copy("world/bg1.png", ART "backdrop.png");
    scratch_copy("world/bg2.png", ART "backdrop.png");
    fk_book *book = draft("world");
    assert_int_equal(fk_drawing_count(book), 4);
    assert_int_equal(fk_clip_count(book), 4);
    assert_null(strstr(text, "pivot"));
    fk_book_free(book);
}

TEST(buttons_and_outlines_are_left_alone) {
    uint8_t pixels[96 * 32 * 4] = {0};
    for (int i = 96; i < 96 * 31; i++)
        if (i % 96 > 1 && i % 96 < 94)
            memcpy(pixels + i * 4,
                   &(fk_colour){i % 96 < 6 || i % 96 > 89 ? 0 : 200, i / 96 * 8, 0, 255}, 4);
    save("menu/wide.png", pixels, 96, 32);
    const char *squares[] = {"menu/a.png", "menu/b.png", "menu/icon1.png", "menu/icon2.png"};
    for (int i = 0; i < FK_COUNT(squares); i++)
        draw(squares[i], strip(32, 32, 1));
    scratch_copy("menu/crate.bmp", ART "bat/bat0.bmp");
    fk_book *book = draft("menu");
    expect(book, "wide", 1, 96);
    assert_contains(text, "source crate.bmp\n");
    assert_contains(
        doubts,
        "icon1.png: it and 1 more are used as frames of one animation, but they may be separate");
    fk_book_free(book);
}

/* The hero is at another place in a larger cell, so the pivot must have moved just as far. */
TEST(one_characters_pivots_line_up) {
    draw("cast/cat_idle.png", (sheet){48, 48, 4, .left = 4, .top = 6});
    draw("cast/cat_run.png", (sheet){48, 48, 6, .left = 6, .top = 4});
    draw("cast/cat_attack.png", (sheet){96, 64, 5, .left = 15, .top = 26});
    draw("cast/dog_idle.png", (sheet){48, 48, 4, .left = 12, .top = 16});
    draw("cast/cat_die1.png", strip(32, 32, 1));
    draw("cast/cat_die2.png", strip(36, 32, 1));
    fk_book *book = draft("cast");
    assert_contains(text, "source cat_die%d.png pivot bottom\n");
    fk_vec2 idle = first_of(book, "cat_idle")->pivot;
    assert_in_range(idle.x, 4 + 13, 4 + 19);
    assert_in_range(idle.y, 6 + 30, 6 + 32);
    assert_memory_equal(&first_of(book, "cat_run")->pivot, &idle, sizeof idle);
    assert_memory_equal(&first_of(book, "cat_attack")->pivot,
                        &((fk_vec2){idle.x + 11, idle.y + 20}), sizeof idle);
    assert_true(first_of(book, "dog_idle")->pivot.y == idle.y + 10);
    fk_book_free(book);
}

static void write_everything(void) {
    scratch_copy("all/hero.png", ART "hero.png");
    scratch_copy("all/fire.gif", FIXTURES "image/blink.gif");
    scratch_copy("all/ui/menu.xml", FIXTURES "atlas/sparrow.xml");
    scratch_copy("all/ui/page.png", FIXTURES "atlas/page.png");
    scratch_copy("all/map.aseprite", FIXTURES "aseprite/tiles.aseprite");
    scratch_copy("all/old/coin.png", ART "coin.png");
    scratch_text("all/old/coin.flick", "source coin.png\n");
    scratch_copy("all/bat/0.bmp", ART "bat/bat0.bmp");
    scratch_copy("all/bat/1.bmp", ART "bat/bat1.bmp");
    scratch_copy("all/a \"b\" #1, then c.png", ART "coin.png");
    scratch_copy("all/two\nclip lines.png", ART "coin.png");
}

TEST(other_files_keep_their_own_clips) {
    write_everything();
    scratch_text("all/broken.jpg", "\xFF\xD8\xFF\xE0");
    scratch_text("all/ui/ghost.txt", "float_1 = 0 0 2 2\nfloat_2 = 2 0 2 2\n");
    fk_book *book = draft("all");
    assert_contains(doubts, "broken.jpg: ");
    assert_contains(doubts,
                    "ghost.txt:1: its image 'ghost.png' is not there; the file is left out");
    remove(scratch_path("all/ui/ghost.txt"));
    expect(book, "hero/row1", 8, 32);
    expect(book, "a \"b\" #1, then c", 8, 16);
    assert_non_null(first_of(book, "ui/menu/walk"));
    assert_non_null(first_of(book, "map"));
    assert_non_null(first_of(book, "fire"));
    assert_contains(text, "source bat/%d.bmp key #ffffff");
    assert_null(strstr(text, "page.png"));
    assert_null(strstr(text, "coin.png"));
    assert_contains(doubts, "coin.flick: it is a .flick already, so it is left out");
    assert_contains(doubts,
                    "lines.png: it is left out, because its name cannot be written in a .flick");
    fk_book_free(book);
}

TEST(other_engines_files_are_sources) {
    scratch_copy("game/godot/frames.tres", FIXTURES "godot/frames.tres");
    scratch_copy("game/godot/project.godot", FIXTURES "godot/project.godot");
    scratch_copy("game/godot/page.png", FIXTURES "godot/page.png");
    scratch_text("game/godot/menu.tscn", "[gd_scene format=3]\n[node name=\"A\" type=\"Node\"]\n");
    scratch_copy("game/cocos/cocos.plist", FIXTURES "atlas/cocos.plist");
    scratch_copy("game/cocos/page.png", FIXTURES "atlas/page.png");
    scratch_text("game/ghost.txt", "float_1 = 0 0 2 2\nfloat_2 = 2 0 2 2\n");
    scratch_copy("game/ghost.png", FIXTURES "atlas/page.png");
    scratch_text("game/coin.txt", "spin_1 = 0 0 16 16\nspin_2 = 900 0 16 16\n");
    scratch_copy("game/coin.png", ART "coin.png");
    scratch_text(
        "game/lake.tsx",
        "<tileset tilewidth='32' tileheight='32' columns='8'>"
        "<image source='water.png'/><tile id='0'><animation><frame tileid='1' duration='90'/>"
        "</animation></tile></tileset>");
    scratch_copy("game/water.png", ART "hero.png");
    fk_book *book = draft("game");
    assert_contains(text, "source godot/frames.tres");
    assert_contains(text, "source cocos/cocos.plist");
    assert_non_null(first_of(book, "ghost/float"));
    assert_non_null(first_of(book, "lake/tile0"));
    assert_contains(text, "source water.png\n");
    assert_null(strstr(text, "page.png"));
    assert_null(strstr(text, "ghost.png"));
    assert_null(strstr(doubts, "menu.tscn"));
    assert_contains(doubts, "coin.txt");
    expect(book, "coin", 8, 16);
    fk_book_free(book);
}

TEST(a_strip_keeps_its_clip_when_an_atlas_has_the_name) {
    scratch_text("twice/hero.txt", "walk_1 = 0 0 2 2\nwalk_2 = 2 0 2 2\n");
    scratch_copy("twice/hero.png", FIXTURES "atlas/page.png");
    draw("twice/hero/jump.png", strip(32, 32, 5));
    draw("twice/hero/run.png", strip(32, 32, 6));
    draw("twice/hero/walk.png", strip(32, 32, 4));
    fk_book *book = draft("twice");
    expect(book, "hero/walk", 2, 2);
    expect(book, "hero/walk.2", 4, 32);
    fk_book_free(book);
}

TEST(a_solid_strip_beside_clear_ones_keeps_its_background) {
    enum { WIDTH = 64, HEIGHT = 16 };
    fk_colour pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = colour_of_letter(i % 16 / 4 == 1 && i / WIDTH / 4 == 1 ? 'W' : 'B');
    save("floor/trap_strip4.png", (const uint8_t *)pixels, WIDTH, HEIGHT);
    fk_book_free(draft("floor"));
    assert_contains(text, "cell 16x16 key #0000ff");
    draw("floor/walk.png", strip(32, 32, 4));
    fk_book_free(draft("floor"));
    assert_null(strstr(text, "16x16 key"));
    assert_contains(doubts, "its background is kept; add `key #0000ff` to make it transparent");
}

TEST(what_the_user_states_is_written_down) {
    draw("told/a.png", strip(32, 32, 4));
    draw("told/b.png", strip(40, 40, 3));
    fk_source_options stated = {.grid = {64, 32, 0, 0},
                                .pivot_kind = FK_PIVOT_CENTRE,
                                .prefix = "my ",
                                .hold = FK_SECOND / 12};
    fk_book_free(draft_with("told", (fk_load_options){.source = stated}));
    assert_contains(text, "source a.png cell 64x32 pivot centre fps 12\nclip \"my a\"\n");
    assert_contains(doubts, "b.png: it is left whole, because the cell does not divide it");
    fk_book *book = draft_with("told", (fk_load_options){.source.whole = true});
    assert_int_equal(fk_drawing_count(book), 2);
    fk_book_free(book);
}

TEST(any_allocation_may_fail) {
    write_everything();
    shelf files = {0};
    shelf_add_folder(&files, "art/", scratch_path("all/bat"));
    shelf_add_folder(&files, "art/ui/", scratch_path("all/ui"));
    draw("one/idle.png", strip(32, 32, 2));
    shelf_add_folder(&files, "art/one/", scratch_path("one"));
    const char *inputs[] = {"art", "art/one/idle.png"};
    for (int i = 0; i < FK_COUNT(inputs); i++) {
        char *made = NULL;
        for (long fail_at = 1; !made; fail_at++) {
            ledger accounts = {.fail_at = fail_at};
            fk_load_options options = {.files = shelf_files(&files),
                                       .allocator = ledger_allocator(&accounts)};
            fk_error error;
            made = fk_draft_flick(inputs[i], "game/a.flick", &options, &error);
            assert_true(made ? !ledger_has_refused(&accounts) : error.status == FK_ERROR_MEMORY);
            if (made)
                assert_contains(made, "source ../art/one/idle.png cell 32x32");
            fk_release(&options.allocator, made);
            assert_int_equal(accounts.held, 0);
        }
    }
    shelf_free(&files);
    assert_null(fk_draft_flick("art", NULL, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_states_the_cell_and_is_cleaned),
        cmocka_unit_test(neighbours_overrule_a_confident_guess),
        cmocka_unit_test(numbered_files_are_strips_or_frames_by_what_is_in_them),
        cmocka_unit_test(backgrounds_and_tile_sets_stay_whole),
        cmocka_unit_test(buttons_and_outlines_are_left_alone),
        cmocka_unit_test(one_characters_pivots_line_up),
        cmocka_unit_test(other_files_keep_their_own_clips),
        cmocka_unit_test(other_engines_files_are_sources),
        cmocka_unit_test(a_strip_keeps_its_clip_when_an_atlas_has_the_name),
        cmocka_unit_test(a_solid_strip_beside_clear_ones_keeps_its_background),
        cmocka_unit_test(what_the_user_states_is_written_down),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
