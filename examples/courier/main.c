/* A small platform game. Arrows or A and D run, Space jumps, X strikes, and holding R rewinds. Save
 * art/courier.flick or any of its images while it runs, and the game changes.
 *
 * A script's buttons are l(eft), r(ight), j(ump), x (strike) and b(ack in time). */
#include "../host.h"
#include "game.h"

#include <stdio.h>

enum { REMEMBERED = 600 }; /* ticks */

/* A ring of the latest states. */
static game history[REMEMBERED];
static int now, past;
static bool rewinding;

static void start(const fk_book *book) {
    past = 0;
    game_start(&history[now], book);
}

static void tick(const fk_book *book, unsigned buttons) {
    rewinding = buttons & REWIND;
    if (!rewinding) {
        int next = (now + 1) % REMEMBERED;
        history[next] = history[now];
        game_tick(&history[next], book, buttons);
        now = next;
        past = SDL_min(past + 1, REMEMBERED - 1);
    } else if (past > 0) {
        now = (now + REMEMBERED - 1) % REMEMBERED;
        past--;
    }
}

static void draw(const fk_book *book, fk_batch *batch) {
    const fk_colour plain = {255, 255, 255, 255}, faded = {200, 190, 255, 255};
    game_draw(&history[now], book, rewinding ? faded : plain, batch);
}

static void reload(const fk_book *old_book, const fk_book *new_book) {
    for (int i = 0; i < REMEMBERED; i++)
        game_reload(&history[i], old_book, new_book);
}

static void report(const fk_book *book) {
    (void)book;
    const game *g = &history[now];
    printf("hits %d, coins %d, hurts %d\n", g->hits, g->coins, g->hurts);
}

int main(int argc, char **argv) {
    static const host_game courier = {
        .title = "Courier: arrows run, Space jumps, X strikes, R rewinds",
        .art = ART "courier.flick",
        .width = VIEW_WIDTH,
        .height = VIEW_HEIGHT,
        .zoom = 3,
        .buttons = {{'l', SDL_SCANCODE_LEFT, SDL_SCANCODE_A, .tapped = false},
                    {'r', SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, .tapped = false},
                    {'j', SDL_SCANCODE_SPACE, .tapped = true},
                    {'x', SDL_SCANCODE_X, .tapped = true},
                    {'b', SDL_SCANCODE_R, .tapped = false}},
        .start = start,
        .tick = tick,
        .draw = draw,
        .reload = reload,
        .report = report};
    return host_run(&courier, argc, argv);
}
