/* The random foxes that both crowd examples show. They are the same on every run. */
#ifndef EXAMPLES_FOXES_H
#define EXAMPLES_FOXES_H

#include <flickbook/flickbook.h>

static inline int random_below(int limit) {
    static uint64_t seed;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(seed >> 33) % limit;
}

/* Each fox starts at its own time, so that they do not all move in step. */
static inline fk_player random_fox(const fk_book *book) {
    static const char *const clips[] = {"idle", "walk", "run"};
    fk_player fox = fk_player_start(book, fk_clip_find(book, clips[random_below(3)]));
    fk_player_seek(&fox, book, random_below(2000) * FK_MILLISECOND);
    return fox;
}

#endif
