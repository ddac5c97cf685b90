/* A fighting game for two. The fox has A, D and F, and the wolf has the arrows and Enter. Attack
 * three times in rhythm for a combo. A script calls the fox's buttons l, r and x, and the wolf's
 * L, R and X. */
#include "../host.h"
#include "game.h"

#include <stdio.h>

static game match;

static void start(const fk_book *book) {
    game_start(&match, book);
}

static void tick(const fk_book *book, unsigned buttons) {
    game_tick(&match, book, buttons);
}

static void draw(const fk_book *book, fk_batch *batch) {
    game_draw(&match, book, batch);
}

static void reload(const fk_book *old_book, const fk_book *new_book) {
    game_reload(&match, old_book, new_book);
}

static void report(const fk_book *book) {
    (void)book;
    printf("round %d, health %d and %d, hits %d, full combos %d\n", match.round,
           match.fighters[0].health, match.fighters[1].health, match.hits, match.full_combos);
}

int main(int argc, char **argv) {
    static const host_game fight = {.title = "Fight: A, D and F against the arrows and Enter",
                                    .art = ART "fight",
                                    .parts = {"fighter", "stage"},
                                    .width = VIEW_WIDTH,
                                    .height = VIEW_HEIGHT,
                                    .zoom = 4,
                                    .buttons = {{'l', SDL_SCANCODE_A, .tapped = false},
                                                {'r', SDL_SCANCODE_D, .tapped = false},
                                                {'x', SDL_SCANCODE_F, .tapped = true},
                                                {'L', SDL_SCANCODE_LEFT, .tapped = false},
                                                {'R', SDL_SCANCODE_RIGHT, .tapped = false},
                                                {'X', SDL_SCANCODE_RETURN, .tapped = true}},
                                    .start = start,
                                    .tick = tick,
                                    .draw = draw,
                                    .reload = reload,
                                    .report = report};
    return host_run(&fight, argc, argv);
}
