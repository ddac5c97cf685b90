/* A stable sort in linear time that allocates nothing, which qsort does not promise. */
#ifndef FK_DRAW_SORT_H
#define FK_DRAW_SORT_H

#include <stdint.h>

typedef struct fk_ranked {
    uint64_t key;
    int item;
} fk_ranked;

/* Sorts by key. `ranks` must have room for `count` more, to work in. */
void fk_rank(fk_ranked *ranks, int count);

#endif
