/** @file
 * Points, rectangles and colours.
 *
 * The x axis points to the right, and the y axis points down. These types are plain values. The
 * calls cannot fail, and any thread may make them. */
#ifndef FLICKBOOK_GEOMETRY_H
#define FLICKBOOK_GEOMETRY_H

#include "base.h"

FK_BEGIN_C

/** A point, a movement or a direction. */
typedef struct fk_vec2 {
    float x, y; /**< The coordinates. */
} fk_vec2;

/** A rectangle. It contains its left and top edges, but not its right and bottom edges. */
typedef struct fk_rect {
    float x, y;          /**< The top left corner. */
    float width, height; /**< The size. */
} fk_rect;

/** A rectangle of whole pixels. */
typedef struct fk_area {
    int x, y;          /**< The top left pixel. */
    int width, height; /**< The size in pixels. */
} fk_area;

/** A colour with straight alpha, which means that it is not premultiplied. */
typedef struct fk_colour {
    uint8_t r, g, b, a; /**< The red, green, blue and alpha channels, from 0 to 255. */
} fk_colour;

/** How a picture is mirrored, as one of the `FK_FLIP_` values. Combine two flips with `^`. */
typedef unsigned fk_flip;

/** The values of an fk_flip. */
enum {
    FK_FLIP_NONE, /**< The picture is not mirrored. */
    FK_FLIP_X,    /**< Left and right are swapped. */
    FK_FLIP_Y,    /**< Top and bottom are swapped. */
    FK_FLIP_XY    /**< The picture is mirrored both ways. */
};

/** Returns whether a point lies in a rectangle. */
FK_API bool fk_rect_contains(fk_rect rect, fk_vec2 point);

/** Returns whether two rectangles overlap. Rectangles that only share an edge do not overlap, and
 * an empty rectangle overlaps nothing. */
FK_API bool fk_rect_intersects(fk_rect a, fk_rect b);

/** Returns the centre of a rectangle. */
FK_API fk_vec2 fk_rect_centre(fk_rect rect);

FK_END_C
#endif
