/* Places rectangles on one page, by filling the lowest gap with the one that suits it best. */
#ifndef FK_PACK_SKYLINE_H
#define FK_PACK_SKYLINE_H

#include "pack/rack.h"

typedef struct fk_extent {
    int width, height;
} fk_extent;

/* A rectangle to place: its size before any turn, and where it went. */
typedef struct fk_piece {
    int width, height;
    int page, x, y;
    bool turned;
} fk_piece;

typedef struct fk_skyline {
    fk_piece *pieces;
    const int *chosen; /* those of `pieces` that go on this page */
    int count;
    int ways; /* 2 if pieces may turn; an entry's id is its place in `chosen` * ways + turned */
    fk_rack by_height, by_width;
    struct fk_ledge *ledges; /* from left to right, between two walls */
    int ledge_count;
} fk_skyline;

bool fk_skyline_start(fk_skyline *skyline, fk_arena *arena, fk_piece *pieces, const int *chosen,
                      int count, bool turn);

/* Places every piece afresh within `room`, and gives what they take up: 0 by 0 if they do not fit.
 */
fk_extent fk_skyline_fill(fk_skyline *skyline, fk_extent room);

#endif
