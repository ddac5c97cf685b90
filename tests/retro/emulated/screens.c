/* Each demo is built by the command that the tool prints and run in MAME. Every pixel of every
 * frame must be what the C player and the software renderer show, or else unchanging scenery. */
#include "retro/emulated/tools.h"

enum { MOST_PIXELS = 512 * 384, UNSEEN = -1, LONGEST_START = 4000 };

typedef struct demo {
    const char *flags;
    fk_machine machine;
    fk_retro_options options; /* the same as the flags */
    double rate;
    const char *mame, *keys;
} demo;

typedef struct viewer {
    const fk_retro *retro;
    FILE *stream;
    int32_t size[2], pixels[MOST_PIXELS]; /* MAME's frame, with its border */
    int left, top;                        /* of the screen within that */
    uint8_t wanted[MOST_PIXELS][4];
    int32_t scenery[MOST_PIXELS];
    int32_t shown[1 + FK_MOST_ART_COLOURS]; /* MAME's idea of each of the art's colours */
} viewer;

static void read_frame(viewer *view) {
    assert_int_equal(fread(view->size, sizeof view->size, 1, view->stream), 1);
    assert_in_range(view->size[0] * view->size[1], 1, MOST_PIXELS);
    assert_int_equal(fread(view->pixels, view->size[0] * 4, view->size[1], view->stream),
                     view->size[1]);
}

/* The border is black, and the earth fills the screen's last line. */
static bool find_screen(viewer *view) {
    const fk_machine_info *machine = view->retro->machine;
    int last = view->size[0] * view->size[1] - 1;
    while (last > 0 && !(view->pixels[last] & 0xFFFFFF))
        last--;
    view->left = last % view->size[0] + 1 - machine->width;
    view->top = last / view->size[0] + 1 - machine->height;
    return view->left >= 0 && view->top >= 0;
}

static void draw_wanted(viewer *view, const reference *character) {
    const fk_machine_info *machine = view->retro->machine;
    fk_canvas canvas = {.pixels = view->wanted, .width = machine->width, .height = machine->height};
    fk_sprite sprite = fk_drawing_sprite(view->retro->book, reference_step(character)->drawing);
    sprite.flip = reference_step(character)->flip;
    memset(view->wanted, 0, sizeof view->wanted);
    assert_true(fk_canvas_draw(&canvas, sprite, fk_at(character->x, character->y), NULL));
}

/* Gives the first pixel that is wrong, or FK_NONE. A colour, or a pixel of the scenery, may be
 * anything when first seen, and must then stay. */
static int first_wrong_pixel(viewer *view) {
    const fk_retro *retro = view->retro;
    int width = retro->machine->width;
    for (int i = 0; i < width * retro->machine->height; i++) {
        const uint8_t *rgba = view->wanted[i];
        int32_t *known = &view->scenery[i];
        for (int colour = 1; rgba[3] && colour <= retro->pictures.colour_count; colour++)
            if (retro->pictures.colours[colour].rgb ==
                (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]))
                known = &view->shown[colour];
        int32_t got =
            view->pixels[(view->top + i / width) * view->size[0] + view->left + i % width] &
            0xFFFFFF;
        if (*known != UNSEEN && *known != got)
            return i;
        *known = got;
    }
    return FK_NONE;
}

/* Palettes differ, so each colour need only be nearer to its own than to any other of the art's. */
static bool colours_are_right(const viewer *view) {
    const fk_retro *retro = view->retro;
    for (int a = 1; a <= retro->pictures.colour_count; a++) {
        int own = fk_colour_distance(
            view->shown[a],
            retro->machine->colours->masters->colours[retro->pictures.colours[a].shown]);
        for (int b = 1; view->shown[a] != UNSEEN && b <= retro->pictures.colour_count; b++)
            if (own > 80 * 80 ||
                own > fk_colour_distance(view->shown[a],
                                         retro->machine->colours->masters
                                             ->colours[retro->pictures.colours[b].shown]))
                return false;
    }
    return true;
}

/* So that a blank screen is not taken for art of one colour. */
static bool stands_out(const viewer *view) {
    int same = 0, count = view->retro->machine->width * view->retro->machine->height;
    for (int i = 0; i < count; i++)
        same += view->scenery[i] == view->shown[1];
    return same < count / 10 || view->retro->pictures.colour_count > 1;
}

static void wait_for_first_drawing(viewer *view) {
    for (int frame = 0; frame < LONGEST_START; frame++) {
        read_frame(view);
        if (!find_screen(view))
            continue;
        memset(view->scenery, UNSEEN, sizeof view->scenery);
        memset(view->shown, UNSEEN, sizeof view->shown);
        if (first_wrong_pixel(view) == FK_NONE && colours_are_right(view) && stands_out(view)) {
            /* The picture may have come on part of the way down this frame. */
            memset(view->scenery, UNSEEN, sizeof view->scenery);
            return;
        }
    }
    fail_msg("the first drawing never appeared");
}

static void watch_scene(viewer *view, reference *character, fk_scene scene, bool first) {
    character->x = scene.x;
    character->y = scene.y;
    reference_start(character, scene.clip);
    for (int frame = 0; frame < scene.frames; frame++, reference_tick(character)) {
        draw_wanted(view, character);
        if (first && !frame) {
            wait_for_first_drawing(view);
            continue;
        }
        read_frame(view);
        int wrong = first_wrong_pixel(view), width = view->retro->machine->width;
        if (wrong != FK_NONE)
            fail_msg("clip %d, frame %d: pixel %d,%d is wrong for drawing %d at %d,%d", scene.clip,
                     frame, wrong % width, wrong / width, reference_step(character)->drawing,
                     character->x, character->y);
    }
}

static void watch_built(const char *path, demo run) {
    static viewer view;
    view.retro = must_convert(path, run.machine, run.options);
    view.stream = read_mame(run.mame, "capture.lua", run.keys);
    reference character = reference_of(view.retro->book, run.rate);
    assert_int_equal(view.retro->scenes.count, fk_clip_count(view.retro->book));
    for (int i = 0; i < view.retro->scenes.count; i++) {
        fk_scene scene = view.retro->scenes.items[i];
        assert_true(scene.frames * FK_SECOND >= fk_clip_get(character.book, i)->length);
        watch_scene(&view, &character, scene, i == 0);
    }
    fk_scene again = view.retro->scenes.items[0];
    again.frames = FK_MIN(again.frames, 10);
    watch_scene(&view, &character, again, false);
    assert_true(colours_are_right(&view));
    pclose(view.stream);
    fk_book_free(character.book);
}

static void watch(const char *path, demo run) {
    run_shell(convert(path, run.flags));
    watch_built(path, run);
}

#define QUICKLOAD " -iec8 '' -quik demo.prg", "RUN"
#define SNAPSHOT 50.0801, "spectrum -dump demo.sna", ""
#define NTSC                                                                                       \
    { .video = FK_VIDEO_NTSC }
#define PAL                                                                                        \
    { .video = FK_VIDEO_PAL }

static const demo c64_pal = {"--machine c64", FK_MACHINE_C64, PAL, 50.1246, "c64p" QUICKLOAD};
static const demo c64_ntsc = {"--machine c64 --video ntsc --label-prefix big --first-block 99",
                              FK_MACHINE_C64, NTSC, 59.8261, "c64" QUICKLOAD};
static const demo nes_pal = {
    "--machine nes --video pal", FK_MACHINE_NES, PAL, 50.0070, "nespal -cart demo.nes", ""};
static const demo nes_ntsc = {"--machine nes", FK_MACHINE_NES,       NTSC,
                              60.0988,         "nes -cart demo.nes", ""};
static const demo zx = {"--machine zx", FK_MACHINE_ZX, PAL, SNAPSHOT};

/* Three cells of 36x26, with an irregular pattern that no flip or shift leaves alike. */
static char speckle(int x, int y, const char *letters) {
    return letters[(x * x * 7 + y * 13 + x * y * y) / 3 % strlen(letters)];
}

static char one_colour(int x, int y) {
    return speckle(x, y, "aa.");
}

static char two_colours(int x, int y) {
    return speckle(x, y, "af.");
}

static char many_colours(int x, int y) {
    return speckle(x / 2, y, (const char *[]){"abc.", "afc.", "aec."}[x / 36]);
}

static const char *write_large(letter_at *letter, const char *more) {
    char flick[1024];
    snprintf(flick, sizeof flick,
             "cell 36x26 pivot 15 24\n"
             "clip dash  hold 60ms  move 35 0  loop-from 1\n"
             "clip back  like dash  flip x\n"
             "clip hop   hold 4t  move 1 -2  flip xy  then rest\n"
             "clip rest  frames 1  once\n%s",
             more);
    return write_art(108, 26, letter, flick);
}

TEST(c64_runner) {
    watch(ART "8bit/runner.flick", c64_pal);
}

TEST(c64_hires_on_several_sprites_ntsc) {
    watch(write_large(one_colour, ""), c64_ntsc);
}

TEST(c64_multicolour_on_several_sprites) {
    watch(write_large(many_colours, ""), c64_pal);
}

TEST(nes_scout) {
    watch(ART "8bit/scout.flick", nes_ntsc);
}

TEST(nes_several_palettes_pal) {
    watch(write_large(many_colours, ""), nes_pal);
}

/* A diamond of 24x21 in each cell lies off the grid, and has a hires outline round wide pixels. */
static char outlined(int x, int y) {
    int edge = abs(2 * (x % 36) - 31) + abs(2 * y - 24 - x / 36);
    return (char)(edge > 21 ? '.' : edge > 17 ? 'f' : speckle(x / 2, y, "abe"));
}

static const char *write_outlined(void) {
    return write_art(108, 26, outlined,
                     "cell 36x26 pivot 15 24\nclip go hold 2t move 41 0\nclip back like go flip "
                     "x\nclip down like go flip y\nclip both like go flip xy\n");
}

TEST(c64_hires_over_multicolour) {
    watch(write_outlined(), c64_pal);
}

TEST(nes_overlays) {
    watch(write_outlined(), nes_ntsc);
}

TEST(nes_tall_overlays_with_given_palettes) {
    watch(
        write_outlined(),
        (demo){"--machine nes --sprites 8x16 --first-tile 7 --label-prefix big --palette 2C,2C,30",
               FK_MACHINE_NES,
               {.tall_sprites = true, .first_graphic = 7, .palettes = {{3, {0x2C, 0x2C, 0x30}}}},
               60.0988,
               "nes -cart demo.nes",
               ""});
}

/* Edits the demo as a game would be written: it sets the second choice, and loads that choice's
 * palettes. It must then look like the book that wears the choice. */
static void watch_loaded_choice(demo run, const char *palette_edit) {
    const char *path = write_large(
        many_colours,
        "layer base other art0.png recolour #ffffff=#787878\n"
        "layer base night art0.png recolour #ffffff=#f0f070 #883030=#c87070 #2828b0=#50b048\n");
    assert_true(
        must_convert(path, run.machine, run.options)->pictures.recolourings.items[1].must_load);
    char line[2048];
    snprintf(line, sizeof line,
             "(cd \"$FOLDER\" && sed -i '%s' demo.s && sed -i "
             "'s/jsr fk_set_book/&\\n lda #BIG_CHOICE_NIGHT\\n sta fk_choice/' director.inc) && %s",
             palette_edit, convert(path, run.flags));
    run_shell(line);
    run.options.outfit.choices[0] = 2;
    watch_built(path, run);
}

TEST(nes_choice_with_its_own_palettes) {
    demo run = nes_ntsc;
    run.flags = "--machine nes --label-prefix big";
    watch_loaded_choice(run, "s/lda fk_palettes,x/lda big_palettes + 16 * BIG_CHOICE_NIGHT,x/");
}

TEST(c64_choice_with_its_own_shared_colours) {
    demo run = c64_pal;
    run.flags = "--machine c64 --label-prefix big";
    watch_loaded_choice(run, "s/#FK_SHARED_\\(.\\)/big_palettes + 2 * BIG_CHOICE_NIGHT + \\1 - 1/");
}

TEST(zx_robot) {
    watch(ART "8bit/robot.flick", zx);
}

TEST(zx_from_tape_without_masks) {
    watch(write_picture(8, 4, "\n\naaa..a.a\na...aaaa",
                        "cell 4x4\nclip go move 25 0\n"
                        "clip off_the_top once\nstep 0 move 0 -150"),
          (demo){"--machine zx --masks none",
                 FK_MACHINE_ZX,
                 {.masks = FK_MASKS_NONE},
                 50.0801,
                 "spectrum -cass demo.tap",
                 "LOAD \"\""});
}

TEST(zx_two_colours_with_every_shift_and_masks_after) {
    watch(write_large(two_colours, ""),
          (demo){"--machine zx --masks after --shifts 8 --label-prefix big",
                 FK_MACHINE_ZX,
                 {.masks = FK_MASKS_AFTER, .shifts = 8},
                 SNAPSHOT});
}

TEST(zx_crops_at_the_sides) {
    watch(write_large(one_colour, "clip right frames 0-2 0-2 0-2 0-2 hold 2t move 27 0\n"
                                  "clip left like right flip x\n"),
          zx);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c64_runner),
        cmocka_unit_test(c64_hires_on_several_sprites_ntsc),
        cmocka_unit_test(c64_multicolour_on_several_sprites),
        cmocka_unit_test(nes_scout),
        cmocka_unit_test(nes_several_palettes_pal),
        cmocka_unit_test(c64_hires_over_multicolour),
        cmocka_unit_test(nes_overlays),
        cmocka_unit_test(nes_tall_overlays_with_given_palettes),
        cmocka_unit_test(nes_choice_with_its_own_palettes),
        cmocka_unit_test(c64_choice_with_its_own_shared_colours),
        cmocka_unit_test(zx_robot),
        cmocka_unit_test(zx_from_tape_without_masks),
        cmocka_unit_test(zx_two_colours_with_every_shift_and_masks_after),
        cmocka_unit_test(zx_crops_at_the_sides),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
