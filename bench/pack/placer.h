/* A peer that places rectangles in this process. Its module has one of these, `placer`. */
#ifndef BENCH_PACK_PLACER_H
#define BENCH_PACK_PLACER_H

#include <flickbook/flickbook.h>

typedef struct pack_placer {
    int heuristics;

    /* Sets each area's x and y, on a page of this width. Returns false if they do not all fit. */
    bool (*place)(fk_area *areas, int count, int width, int max_height, int heuristic);
} pack_placer;

#endif
