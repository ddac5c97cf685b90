/* Turns direction, ping-pong, passes and nested tags into a flat order of positions. */
#ifndef FK_BOOK_UNROLL_H
#define FK_BOOK_UNROLL_H

#include "base/memory.h"

#include <flickbook/builder.h>

/* A tag: a range of frames, and how it plays. */
typedef struct fk_span {
    int first, last;
    bool reverse, pingpong;
    int passes; /* 0: one, or two if ping-pong */
} fk_span;

/* The tags of the file that a clip comes from. Those wholly inside it play within each pass. */
typedef struct fk_nesting {
    const fk_span *spans; /* by `first`, the longer before the shorter */
    int count;
    int origin; /* the frame that is the clip's position 0 */
} fk_nesting;

typedef struct fk_unrolled {
    FK_LIST(int) positions;
    int loop_from; /* an index of `positions`, or FK_NONE */
} fk_unrolled;

/* Needs 0 <= intro < count. Fails, into the arena's error, rather than take a book that has
 * `used` steps past its `limit`. */
bool fk_unroll(const fk_clip_plan *plan, fk_nesting nesting, int used, int limit, fk_arena *arena,
               fk_unrolled *order);

#endif
