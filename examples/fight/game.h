/* A match is one struct with no pointer and no padding. So a copy is a saved game, and two
 * machines can compare their bytes. */
#ifndef FIGHT_GAME_H
#define FIGHT_GAME_H

#include <flickbook/flickbook.h>

enum { VIEW_WIDTH = 256, VIEW_HEIGHT = 144, FULL_HEALTH = 100 };

/* The second player's buttons are the same, shifted up by BUTTONS_EACH bits. */
enum { LEFT = 1, RIGHT = 2, ATTACK = 4, BUTTONS_EACH = 3 };

typedef struct fighter {
    fk_actor actor;
    fk_hit_memory memory;
    float x;
    int32_t health;
    int32_t slide; /* It is the knock-back that is still to come, in pixels. */
    int32_t combo; /* It counts the blows that he has taken since he could last move. */
} fighter;

typedef struct game {
    fighter fighters[2];
    fk_player spark;
    fk_vec2 spark_at;
    int32_t stop; /* It is the hit-stop that is still to come, in ticks. */
    int32_t round, hits, full_combos;
} game;

/* The book is art/fight, with its parts "fighter" and "stage". */
void game_start(game *g, const fk_book *book);
void game_tick(game *g, const fk_book *book, unsigned buttons);
void game_reload(game *g, const fk_book *old_book, const fk_book *new_book);
void game_draw(const game *g, const fk_book *book, fk_batch *batch);

#endif
