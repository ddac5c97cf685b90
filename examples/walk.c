/* The demo. Arrows or WASD walk, Shift runs, Space jumps and Escape quits. With no display, or as
 * `walk FILE.gif`, it plays by itself and saves the scene. */
#include "window.h"

#include <flickbook/io.h>

#include <math.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, TILE = 16, COINS = 5 };
enum { WALK_SPEED = 30, RUN_SPEED = 90, JUMP_HEIGHT = 26 }; /* pixels, and pixels a second */

/* Each digit is a tile. The lowest row stands on the bottom of the window. */
static const char *const scenery[] = {
    "               8 7  ", "  78          45556 ", " 4556               ", "                    ",
    "7 8    8     8   877", "11111111111111111111", "33333333333333333333",
};

typedef struct controls {
    float x, y; /* -1, 0 or 1 */
    bool run, jump;
} controls;

typedef struct scene {
    fk_book *fox, *props;
    fk_player hero, coins[COINS], bat, blast;
    fk_place place; /* of the hero's feet, when he is not jumping */
    fk_time clock;
} scene;

static void start(scene *s) {
    s->hero = fk_player_start(s->fox, fk_clip_find(s->fox, "idle"));
    s->bat = fk_player_start(s->props, fk_clip_find(s->props, "flap"));
    s->blast = fk_player_start(s->props, fk_clip_find(s->props, "explode"));
    for (int i = 0; i < COINS; i++) {
        s->coins[i] = fk_player_start(s->props, fk_clip_find(s->props, "spin"));
        fk_player_seek(&s->coins[i], s->props, (COINS - i) * 5 * fk_book_tick(s->props));
    }
    s->place = fk_at(70, HEIGHT - 2 * TILE);
    s->clock = 0;
}

static bool is_jumping(const scene *s) {
    return s->hero.clip == fk_clip_find(s->fox, "jump") && !fk_player_is_finished(&s->hero);
}

static void choose_clip(scene *s, controls input) {
    const fk_book *fox = s->fox;
    int walk = fk_clip_find(fox, "walk"), run = fk_clip_find(fox, "run");
    if (is_jumping(s))
        return;
    if (input.jump)
        fk_player_restart(&s->hero, fox, fk_clip_find(fox, "jump"));
    else if (input.x == 0 && input.y == 0)
        fk_player_play(&s->hero, fox, fk_clip_find(fox, "idle"));
    else if (s->hero.clip == walk || s->hero.clip == run) /* keeps his stride */
        fk_player_switch(&s->hero, fox, input.run ? run : walk);
    else
        fk_player_play(&s->hero, fox, input.run ? run : walk);
}

static void move_hero(scene *s, controls input, fk_time time) {
    float distance = (float)((input.run ? RUN_SPEED : WALK_SPEED) * time) / (float)FK_SECOND;
    distance /= fmaxf(hypotf(input.x, input.y), 1); /* no faster on a diagonal */
    s->place.x += input.x * distance;
    s->place.y += input.y * distance;
    if (input.x != 0)
        s->place.flip = input.x < 0 ? FK_FLIP_X : FK_FLIP_NONE;

    fk_rect bounds = fk_sprite_bounds(fk_player_sprite(&s->hero, s->fox), s->place);
    s->place.x += SDL_clamp(bounds.x, 0, WIDTH - bounds.width) - bounds.x;
    s->place.y += SDL_clamp(bounds.y, 0, HEIGHT - bounds.height) - bounds.y;
}

static void update(scene *s, controls input, fk_time time) {
    choose_clip(s, input);
    move_hero(s, input, time);
    fk_player_advance(&s->hero, s->fox, time);
    fk_player_advance(&s->bat, s->props, time);
    fk_player_advance(&s->blast, s->props, time);
    for (int i = 0; i < COINS; i++)
        fk_player_advance(&s->coins[i], s->props, time);
    if (s->clock % FK_SECOND + time >= FK_SECOND)
        fk_player_restart(&s->blast, s->props, s->blast.clip);
    s->clock += time;
}

/* An arc over the middle two thirds of the jump's clip: the rest is crouching. */
static float jump_height(const scene *s) {
    if (!is_jumping(s))
        return 0;
    float length = (float)fk_clip_get(s->fox, s->hero.clip)->length;
    float from_top = 3 * ((float)fk_player_time(&s->hero, s->fox) / length - 0.5F);
    float headroom = fk_sprite_bounds(fk_player_sprite(&s->hero, s->fox), s->place).y;
    return SDL_clamp(JUMP_HEIGHT * (1 - from_top * from_top), 0, headroom);
}

typedef void painter(void *target, fk_sprite sprite, fk_place place);

static fk_place on_pixel(float x, float y, fk_flip flip) {
    fk_place place = fk_at(roundf(x), roundf(y));
    place.flip = flip;
    return place;
}

static void draw(const scene *s, painter *paint, void *target) {
    const fk_book *props = s->props;
    paint(target, fk_clip_sprite(props, fk_clip_find(props, "backdrop"), 0), fk_at(0, 0));
    for (int row = 0, rows = SDL_arraysize(scenery); row < rows; row++)
        for (int column = 0; scenery[row][column]; column++) /* a space is no drawing */
            paint(target, fk_drawing_sprite(props, scenery[row][column] - '0'),
                  fk_at((float)(column * TILE), (float)(HEIGHT - (rows - row) * TILE)));

    for (int i = 0; i < COINS; i++)
        paint(target, fk_player_sprite(&s->coins[i], props),
              fk_at((float)(120 + 20 * i), (float)(70 + 3 * (i - 2) * (i - 2))));
    float lap = 6.2831853F * (float)(s->clock % (6 * FK_SECOND)) / (float)(6 * FK_SECOND);
    paint(target, fk_player_sprite(&s->bat, props),
          on_pixel(160 + 90 * sinf(lap), 36 + 9 * sinf(2 * lap), FK_FLIP_NONE));
    if (!fk_player_is_finished(&s->blast))
        paint(target, fk_player_sprite(&s->blast, props), fk_at(270, 126));
    paint(target, fk_player_sprite(&s->hero, s->fox),
          on_pixel(s->place.x, s->place.y - jump_height(s), s->place.flip));
}

/* In a window */

static void paint_in_window(void *gfx, fk_sprite sprite, fk_place place) {
    fk_sdl_draw(gfx, sprite, place);
}

static float either(SDL_Scancode one, SDL_Scancode other) {
    return key_held(one) || key_held(other) ? 1 : 0;
}

static controls read_keys(void) {
    return (controls){
        .x = either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
        .y = either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W),
        .run = key_held(SDL_SCANCODE_LSHIFT) || key_held(SDL_SCANCODE_RSHIFT),
        .jump = key_pressed(SDL_SCANCODE_SPACE)};
}

static bool play(scene *s, SDL_Renderer *renderer, fk_error *error) {
    fk_sdl *gfx = fk_sdl_create(renderer, s->fox, error);
    bool ready = gfx && fk_sdl_add(gfx, s->props, error);
    start(s);
    for (fk_time time = 0; ready && window_poll(); time = window_show(renderer)) {
        update(s, read_keys(), time);
        draw(s, paint_in_window, gfx);
    }
    fk_sdl_free(gfx);
    window_close(renderer);
    return ready;
}

/* As a GIF */

/* What is held up to each frame. It ends where it began, so that the film loops. */
static const struct {
    int until;
    controls input;
} script[] = {
    {12, {.x = 0}},
    {48, {.x = 1}},
    {57, {.x = 1, .run = true}},
    {58, {.x = 1, .run = true, .jump = true}},
    {86, {.x = 1, .run = true}},
    {110, {.x = 0}},
    {161, {.x = -1, .run = true}},
    {164, {.x = 1}},
    {180, {.x = 0}},
};

static void paint_on_canvas(void *canvas, fk_sprite sprite, fk_place place) {
    fk_canvas_draw(canvas, sprite, place, NULL);
}

static fk_time paint_frame(void *user, int frame, uint8_t *rgba) {
    const fk_time hold = FK_SECOND / 30;
    scene *s = user;
    if (frame == 0)
        start(s);
    draw(s, paint_on_canvas, &(fk_canvas){.pixels = rgba, .width = WIDTH, .height = HEIGHT});
    int line = 0;
    while (script[line].until <= frame)
        line++;
    update(s, script[line].input, hold);
    return hold;
}

static bool record(scene *s, const char *path, fk_error *error) {
    fk_film film = {.width = WIDTH,
                    .height = HEIGHT,
                    .count = script[SDL_arraysize(script) - 1].until,
                    .paint = paint_frame,
                    .user = s};
    bool saved = fk_save_film(&film, path, &(fk_save_options){.scale = 2}, error);
    if (saved)
        printf("Saved the scene as %s\n", path);
    return saved;
}

static bool run(scene *s, const char *film_path, fk_error *error) {
    if (film_path)
        return record(s, film_path, error);
    const char *title = "Flickbook: arrows or WASD walk, Shift runs, Space jumps";
    SDL_Renderer *renderer = window_open(title, WIDTH, HEIGHT, 3);
    if (renderer)
        return play(s, renderer, error);
    puts("There is no display, so the demo plays by itself.");
    return record(s, OUTPUT "walk.gif", error);
}

int main(int argc, char **argv) {
    fk_error error;
    scene s = {.fox = fk_load(ART "hero.flick", NULL, &error)};
    s.props = s.fox ? fk_load(ART "scene.flick", NULL, &error) : NULL;
    bool ran = s.props && run(&s, argc > 1 ? argv[1] : NULL, &error);
    if (!ran)
        fprintf(stderr, "%s\n", error.message);
    fk_book_free(s.fox);
    fk_book_free(s.props);
    return ran ? 0 : 1;
}
