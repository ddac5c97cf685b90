/* No clip is chosen here after a thing is born: the game sets inputs, and courier.flick decides. */
#include "game.h"

#include <math.h>

enum { TILE = 16, COLUMNS = 48, ROWS = 11, TOP = VIEW_HEIGHT - ROWS * TILE };

static const float run_speed = 1.5F, jump_speed = 5, gravity = 0.22F; /* pixels and ticks */

/* Digits are tiles, and letters are the kinds below. */
static const char level[ROWS][COLUMNS + 1] = {
    "                                                ",
    "               B                     B          ",
    "                    ccc                   ccc   ",
    "                    8 7       b           7 8   ",
    "          c c      45556                 45556  ",
    "         8 s                c c c               ",
    "        455556    b        4555556   456        ",
    "                                                ",
    "7 8           8 ccc 77  s    8 s  7    s  8  c77",
    "111111111111111111111111111111111111111111111111",
    "333333333333333333333333333333333333333333333333",
};

enum { NOTHING, COURIER, COIN, SLIME, BAT, BOMBER, SPARK, KINDS };

static const struct kind {
    const char *clip;
    char letter;
    bool walks, harms;
    float beat; /* how far from home it turns back */
    fk_colour tint;
    int fires; /* what its "fire" event makes */
} kinds[KINDS] = {
    [COURIER] = {"idle", 0, true, false, 0, {255, 255, 255, 255}, NOTHING},
    [COIN] = {"coin", 'c', false, false, 0, {255, 255, 255, 255}, NOTHING},
    [SLIME] = {"slime", 's', true, true, 24, {255, 255, 255, 255}, NOTHING},
    [BAT] = {"bat", 'b', false, true, 32, {255, 255, 255, 255}, NOTHING},
    [BOMBER] = {"bomber", 'B', false, true, 24, {255, 130, 110, 255}, SPARK},
    [SPARK] = {"spark", 0, false, true, 0, {255, 150, 110, 255}, NOTHING},
};

static void spawn(game *g, const fk_book *book, int kind, float x, float y) {
    for (thing *t = g->things; t < g->things + MOST_THINGS; t++) {
        if (t->kind == NOTHING) {
            *t = (thing){kind, fk_actor_start(book, fk_clip_find(book, kinds[kind].clip)),
                         fk_at(x, y), x};
            t->place.tint = kinds[kind].tint;
            return;
        }
    }
}

void game_start(game *g, const fk_book *book) {
    *g = (game){0};
    spawn(g, book, COURIER, 4 * TILE, TOP + 9 * TILE);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            for (int kind = 0; kind < KINDS; kind++)
                if (level[row][column] == kinds[kind].letter)
                    spawn(g, book, kind, ((float)column + 0.5F) * TILE,
                          TOP + ((float)row + (kinds[kind].walks ? 1 : 0.5F)) * TILE);
}

static fk_sprite sprite_of(const thing *t, const fk_book *book) {
    return fk_player_sprite(&t->actor.player, book);
}

static void tell(thing *t, const fk_book *book, const char *input, int value) {
    fk_actor_set(&t->actor, book, fk_input_find(book, input), value);
}

/* The top of the floor that is met in falling from one height to another, or infinity. */
static float floor_between(float x, float from, float to) {
    int row = (int)ceilf((from - TOP) / TILE), column = (int)(x / TILE);
    float top = (float)(TOP + row * TILE);
    bool inside = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
    bool solid = inside && level[row][column] >= '0' && level[row][column] <= '6';
    return solid && top <= to ? top : INFINITY;
}

static void steer(game *g, const fk_book *book, unsigned buttons) {
    thing *courier = g->things;
    fk_place *place = &courier->place;
    if (courier->actor.player.clip == fk_clip_find(book, "hurt"))
        buttons = 0;
    float way = (float)(!!(buttons & RIGHT) - !!(buttons & LEFT));
    if (way != 0)
        place->flip = way < 0 ? FK_FLIP_X : FK_FLIP_NONE;
    place->x = fminf(fmaxf(place->x + way * run_speed, TILE), (COLUMNS - 1) * TILE);

    if (buttons & JUMP && isfinite(floor_between(place->x, place->y, place->y)) && g->climb == 0)
        g->climb = jump_speed;
    g->climb -= gravity;
    float ground = floor_between(place->x, place->y, place->y - g->climb);
    place->y = fminf(place->y - g->climb, ground);
    if (isfinite(ground))
        g->climb = 0;

    tell(courier, book, "moving", way != 0);
    tell(courier, book, "airborne", !isfinite(ground));
    tell(courier, book, "climb", (int)ceilf(g->climb));
    tell(courier, book, "strike", (buttons & STRIKE) != 0);
}

static void animate(game *g, const fk_book *book, thing *t) {
    const struct kind *kind = &kinds[t->kind];
    fk_events events = fk_actor_tick(&t->actor, book);
    fk_vec2 move = fk_place_vector(t->place, events.move), mouth;
    for (fk_event event; fk_events_next(&events, &event);)
        if (event.kind == FK_EVENT_NAMED && event.id == fk_event_find(book, "fire") &&
            kind->fires && fk_sprite_point(sprite_of(t, book), t->place, "mouth", &mouth))
            spawn(g, book, kind->fires, mouth.x, mouth.y);

    if (move.y > 0 && isfinite(floor_between(t->place.x, t->place.y + 1, t->place.y + move.y)))
        tell(t, book, "struck", true);
    t->place.x += move.x;
    t->place.y += move.y;
    if (kind->beat > 0 && fabsf(t->place.x - t->home) > kind->beat)
        t->place.flip = t->place.x > t->home ? FK_FLIP_X : FK_FLIP_NONE;
    if (t->kind != COURIER && fk_player_is_finished(&t->actor.player))
        t->kind = NOTHING;
}

static void collide(game *g, const fk_book *book, thing *t) {
    thing *courier = g->things;
    fk_sprite own = sprite_of(courier, book), other = sprite_of(t, book);
    bool harms = kinds[t->kind].harms;
    if (harms && fk_boxes_meet(own, courier->place, "hit", other, t->place, "body")) {
        tell(t, book, "struck", true);
        g->hits++;
    } else if (fk_boxes_meet(own, courier->place, "body", other, t->place, "body")) {
        tell(harms ? courier : t, book, "struck", true);
        if (harms) /* he faces it, so that his clip throws him clear */
            courier->place.flip = t->place.x < courier->place.x ? FK_FLIP_X : FK_FLIP_NONE;
        g->hurts += harms;
        g->coins += !harms;
    }
}

void game_tick(game *g, const fk_book *book, unsigned buttons) {
    steer(g, book, buttons);
    for (thing *t = g->things; t < g->things + MOST_THINGS; t++)
        if (t->kind != NOTHING)
            animate(g, book, t);
    for (thing *t = g->things + 1; t < g->things + MOST_THINGS; t++)
        if (t->kind != NOTHING)
            collide(g, book, t);
}

void game_reload(game *g, const fk_book *old_book, const fk_book *new_book) {
    for (thing *t = g->things; t < g->things + MOST_THINGS; t++)
        if (t->kind != NOTHING && !fk_actor_reload(&t->actor, old_book, new_book))
            t->actor = fk_actor_start(new_book, fk_clip_find(new_book, kinds[t->kind].clip));
}

static void add(fk_batch *batch, fk_sprite sprite, fk_place place, float camera, float depth) {
    place.x = roundf(place.x) - roundf(camera);
    place.y = roundf(place.y);
    place.depth = depth;
    fk_batch_add(batch, sprite, place);
}

void game_draw(const game *g, const fk_book *book, fk_colour tint, fk_batch *batch) {
    float centred = g->things->place.x - VIEW_WIDTH / 2.0F;
    float camera = fminf(fmaxf(centred, 0), COLUMNS * TILE - VIEW_WIDTH);
    fk_place place = fk_at(0, 0);
    place.tint = tint;

    fk_sprite backdrop = fk_clip_sprite(book, fk_clip_find(book, "backdrop"), 0);
    for (int i = 0; i < 2; i++, place.x += VIEW_WIDTH)
        add(batch, backdrop, place, camera / 3, 0);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS, column = i % COLUMNS, tile = level[row][column] - '0';
        place.x = (float)(column * TILE);
        place.y = (float)(TOP + row * TILE);
        if (tile >= 0 && tile <= 9)
            add(batch, fk_drawing_sprite(book, tile), place, camera, 1);
    }
    for (const thing *t = g->things; t < g->things + MOST_THINGS; t++)
        if (t->kind != NOTHING)
            add(batch, sprite_of(t, book), t->place, camera, t->kind == COURIER ? 3 : 2);

    fk_sprite coin = fk_clip_sprite(book, fk_clip_find(book, "coin"), 0);
    for (int i = 0; i < g->coins - g->hurts; i++) /* each hurt costs him one */
        add(batch, coin, fk_at((float)(12 + 6 * i), 12), 0, 4);
}
