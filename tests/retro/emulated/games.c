/* The games of examples/8bit are built by their Makefile and played in MAME. The same game is
 * played here on the C player, with the same buttons. Every step, event, box, hit and pixel must
 * agree. */
#include "retro/emulated/tools.h"

#define GAMES PROJECT_DIR "/examples/8bit/"

enum { FRAMES = 900, MOST_PIXELS = 512 * 384, MOST_COLOURS = 16, UNSEEN = -1 };
enum { HERO, GREEN_BEETLE, RED_BEETLE, CHARACTERS };
enum { LEFT = 1, RIGHT = 2, FIRE = 4, GROUND = 176, MARGIN = 16, SCORE_LINES = 32 };

typedef struct game {
    const fk_machine_info *machine;
    figure all[CHARACTERS];
    int frame, score;

    uint16_t record[256], record_size, record_read; /* from play.lua */
    int32_t size[2], pixels[MOST_PIXELS];
    int32_t scenery[MOST_PIXELS];
    uint32_t colours[MOST_COLOURS]; /* of the art, */
    int32_t shown[MOST_COLOURS];    /* and MAME's idea of each */
    int colour_count;
} game;

static void expect(game *g, const char *what, float value) {
    int got = g->record_read < g->record_size ? (int16_t)g->record[g->record_read++] : INT32_MIN;
    if (got != (int)value)
        fail_msg("frame %d: %s is %d, not %d\n", g->frame, what, got, (int)value);
}

static void expect_events(game *g, const figure *c) {
    for (int i = 0; i < c->model.event_count; i++)
        expect(g, "an event", (float)c->model.events[i]);
}

static bool find_box(game *g, const figure *c, const char *name, fk_rect *box) {
    if (!fk_sprite_box(figure_sprite(c), c->place, name, 0, box))
        return false;
    expect(g, "a box's left", box->x);
    expect(g, "a box's top", box->y);
    expect(g, "a box's right", box->x + box->width);
    expect(g, "a box's bottom", box->y + box->height);
    return true;
}

static bool is_playing(const figure *c, const char *clip) {
    return c->model.player.clip == fk_clip_find(c->book, clip);
}

static void start(game *g, figure *c, const char *clip) {
    figure_start(c, fk_clip_find(c->book, clip));
    expect_events(g, c);
}

static void turn(const game *g, figure *c, float direction) {
    if (g->machine->flips)
        c->place.flip = direction < 0 ? FK_FLIP_X : FK_FLIP_NONE;
    else
        c->direction = (fk_vec2){direction, 0};
}

static void update_hero(game *g, figure *hero, int buttons) {
    figure_tick(hero);
    expect_events(g, hero);
    if (!is_playing(hero, "dash")) {
        if (buttons & (LEFT | RIGHT))
            turn(g, hero, buttons & LEFT ? -1 : 1);
        const char *clip = buttons & FIRE ? "dash" : buttons ? "walk" : "stand";
        if (!is_playing(hero, clip))
            start(g, hero, clip);
    }
    fk_rect body;
    assert_true(find_box(g, hero, "body", &body));
    hero->place.x += FK_MAX(MARGIN - body.x, 0);
    hero->place.x -= FK_MAX(body.x + body.width - (float)(g->machine->width - MARGIN), 0);
}

static void update_beetle(game *g, figure *beetle, const figure *hero) {
    fk_rect box;
    figure_tick(beetle);
    expect_events(g, beetle);
    if (!find_box(g, beetle, "body", &box))
        return;
    if (box.x < MARGIN || box.x + box.width > (float)(g->machine->width - MARGIN))
        turn(g, beetle, box.x < MARGIN ? 1 : -1);
    if (find_box(g, hero, "hit", &box))
        find_box(g, beetle, "body", &box);
    if (fk_boxes_meet(figure_sprite(hero), hero->place, "hit", figure_sprite(beetle), beetle->place,
                      "body")) {
        start(g, beetle, "tumble");
        g->score++;
    }
}

static void check_update(game *g) {
    assert_in_range(g->record_size, 1, FK_COUNT(g->record));
    g->record_read = 1;
    update_hero(g, &g->all[HERO], g->record[0]);
    update_beetle(g, &g->all[GREEN_BEETLE], &g->all[HERO]);
    update_beetle(g, &g->all[RED_BEETLE], &g->all[HERO]);
    for (const figure *c = g->all; c < g->all + CHARACTERS; c++) {
        expect(g, "a clip", (float)c->model.player.clip);
        expect(g, "a step", (float)c->model.player.step);
        expect(g, "x", c->place.x);
        expect(g, "y", c->place.y);
    }
    expect(g, "the score", (float)g->score);
    assert_int_equal(g->record_read, g->record_size);
}

/* MAME may show a colour of the art as anything at first, but as nothing else after that. */
static int32_t *shown_for(game *g, const uint8_t *rgba) {
    uint32_t rgb = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
    for (int i = 0; i < g->colour_count; i++)
        if (g->colours[i] == rgb)
            return &g->shown[i];
    assert_in_range(g->colour_count, 0, MOST_COLOURS - 1);
    g->colours[g->colour_count] = rgb;
    return &g->shown[g->colour_count++];
}

static void check_picture(game *g) {
    static uint8_t wanted[MOST_PIXELS][4];
    int width = g->machine->width, height = g->machine->height, last = g->size[0] * g->size[1] - 1;
    while (last > 0 && !(g->pixels[last] & 0xFFFFFF)) /* The border is black. */
        last--;
    int corner = last + 1 - width - (height - 1) * g->size[0];
    assert_in_range(corner, 0, last);
    memset(wanted, 0, sizeof wanted);
    for (int who = CHARACTERS - 1; who >= 0; who--)
        figure_draw(&g->all[who], &(fk_canvas){.pixels = wanted, .width = width, .height = height});
    /* MAME has not yet drawn the NES's last line when it gives the frame. */
    for (int i = SCORE_LINES * width; i < width * (height - 1); i++) {
        int32_t *known = wanted[i][3] ? shown_for(g, wanted[i]) : &g->scenery[i];
        int32_t got = g->pixels[corner + i / width * g->size[0] + i % width] & 0xFFFFFF;
        if (*known != UNSEEN && *known != got)
            fail_msg("frame %d: pixel %d,%d is wrong\n", g->frame, i % width, i / width);
        *known = got;
    }
}

/* So that missing sprites are not taken for ones of the sky's colour. */
static void check_colours_differ(const game *g) {
    assert_int_equal(g->colour_count, 5);
    for (int a = 0; a < g->colour_count; a++) {
        assert_int_not_equal(g->shown[a], g->scenery[SCORE_LINES * g->machine->width]);
        for (int b = 0; b < a; b++)
            assert_int_not_equal(g->shown[a], g->shown[b]);
    }
}

static void read_frame(game *g, FILE *stream) {
    assert_int_equal(fread(&g->record_size, 2, 1, stream), 1);
    assert_in_range(g->record_size, 1, FK_COUNT(g->record));
    assert_int_equal(fread(g->record, 2, g->record_size, stream), g->record_size);
    assert_int_equal(fread(g->size, sizeof g->size, 1, stream), 1);
    assert_in_range(g->size[0] * g->size[1], 1, MOST_PIXELS);
    assert_int_equal(fread(g->pixels, g->size[0] * 4, g->size[1], stream), g->size[1]);
}

static void play(game *g, fk_book *hero, fk_book *beetle, double rate, FILE *stream) {
    static const float places[] = {120, 40, 170};
    memset(g->scenery, UNSEEN, sizeof g->scenery);
    memset(g->shown, UNSEEN, sizeof g->shown);
    for (int who = 0; who < CHARACTERS; who++) {
        g->all[who] = figure_of(who == HERO ? hero : beetle, rate);
        g->all[who].place = fk_at(places[who], GROUND);
    }
    turn(g, &g->all[GREEN_BEETLE], -1);
    assert_true(fk_outfit_wear(&g->all[RED_BEETLE].outfit, beetle, "base", "red"));
    for (; g->frame < FRAMES; g->frame++) {
        read_frame(g, stream);
        check_update(g);
        check_picture(g);
    }
    check_colours_differ(g);
    assert_in_range(g->score, 3, 24);
    pclose(stream);
    for (int who = 0; who < CHARACTERS; who++)
        fk_book_free(g->all[who].model.book);
    fk_book_free(hero);
    fk_book_free(beetle);
}

static int build_games(void **state) {
    (void)state;
    setenv("FOLDER", scratch_path("games"), 1);
    setenv("GAMES", GAMES, 1);
    setenv("FLICKBOOK", BUILD_DIR "/flickbook", 1);
    return system("cp -R \"$GAMES\" \"$FOLDER\" && make -B -C \"$FOLDER\" > \"$FOLDER/make.log\"");
}

TEST(the_nes_game_agrees_with_the_c_player) {
    static game g = {.machine = &fk_nes};
    setenv("LABELS", "game.nes.labels", 1);
    play(&g, must_load(GAMES "nes/hero.flick", NULL), must_load(GAMES "nes/beetle.flick", NULL),
         60.0988, read_mame("nes -cart game.nes", "play.lua", ""));
}

TEST(the_c64_game_agrees_with_the_c_player) {
    static game g = {.machine = &fk_c64};
    setenv("LABELS", "game.prg.labels", 1);
    play(&g, must_load(GAMES "c64/hero.flick", NULL), must_load(GAMES "c64/beetle.flick", NULL),
         50.1246, read_mame("c64p -iec8 '' -joy2 joy -quik game.prg", "play.lua", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nes_game_agrees_with_the_c_player),
        cmocka_unit_test(the_c64_game_agrees_with_the_c_player),
    };
    return cmocka_run_group_tests(tests, build_games, NULL);
}
