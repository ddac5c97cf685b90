/* Places rectangles on one page by the skyline method: the lowest gap is filled next, with the
 * rectangle that suits it best. */
#ifndef FK_PACK_SKYLINE_H
#define FK_PACK_SKYLINE_H

#include "base/memory.h"

typedef struct fk_extent {
    int width, height;
} fk_extent;

/* A rectangle to place. The size is given, before any turn, and the rest says where it went. */
typedef struct fk_piece {
    int width, height;
    int page, x, y;
    bool turned;
} fk_piece;

typedef struct fk_skyline fk_skyline;

/* Prepares to place the `count` pieces whose numbers are in `chosen`. The result lives in the
 * arena, and is NULL if memory runs out. */
fk_skyline *fk_skyline_create(fk_arena *arena, fk_piece *pieces, const int *chosen, int count,
                              bool turn);

/* Places all of them afresh. Returns the size that they take up, or 0 by 0 if they do not fit. */
fk_extent fk_skyline_fill(fk_skyline *skyline, fk_extent room);

#endif
