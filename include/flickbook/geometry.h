/* Points, rectangles and colours. x grows to the right and y downwards. */
#ifndef FLICKBOOK_GEOMETRY_H
#define FLICKBOOK_GEOMETRY_H

#include "base.h"

FK_BEGIN_C

typedef struct fk_vec2 {
    float x, y;
} fk_vec2;

/* Holds its left and top edges, but not its right and bottom ones. */
typedef struct fk_rect {
    float x, y, width, height;
} fk_rect;

/* A rectangle of whole pixels. */
typedef struct fk_area {
    int x, y, width, height;
} fk_area;

/* With straight alpha. */
typedef struct fk_colour {
    uint8_t r, g, b, a;
} fk_colour;

/* FK_FLIP_X mirrors left and right. Flips combine by exclusive or. */
typedef unsigned fk_flip;
enum { FK_FLIP_NONE, FK_FLIP_X, FK_FLIP_Y, FK_FLIP_XY };

FK_API bool fk_rect_contains(fk_rect rect, fk_vec2 point);

/* Rectangles that only share an edge do not intersect, and an empty one intersects nothing. */
FK_API bool fk_rect_intersects(fk_rect a, fk_rect b);

FK_API fk_vec2 fk_rect_centre(fk_rect rect);

FK_END_C
#endif
