/* The whole game is one struct with no pointer in it, so a copy is a saved game. */
#ifndef COURIER_GAME_H
#define COURIER_GAME_H

#include <flickbook/flickbook.h>

enum { VIEW_WIDTH = 320, VIEW_HEIGHT = 180, MOST_THINGS = 48 };

enum { LEFT = 1, RIGHT = 2, JUMP = 4, STRIKE = 8, REWIND = 16 }; /* buttons */

typedef struct thing {
    int kind; /* 0 for a free slot */
    fk_actor actor;
    fk_place place;
    float home; /* the middle of its beat */
} thing;

typedef struct game {
    thing things[MOST_THINGS]; /* the courier comes first */
    float climb;
    int coins, hits, hurts;
} game;

void game_start(game *g, const fk_book *book);
void game_tick(game *g, const fk_book *book, unsigned buttons);
void game_reload(game *g, const fk_book *old_book, const fk_book *new_book);

/* Adds the view to a batch, to be drawn by depth. `tint` colours the scenery. */
void game_draw(const game *g, const fk_book *book, fk_colour tint, fk_batch *batch);

#endif
