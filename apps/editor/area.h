/* Arithmetic for laying rectangles out. */
#ifndef FK_EDITOR_AREA_H
#define FK_EDITOR_AREA_H

#include <flickbook/geometry.h>

#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int most(int a, int b) {
    return a > b ? a : b;
}

/* `low` wins if the bounds cross. */
static inline int clamp(int value, int low, int high) {
    return most(low, least(value, high));
}

/* The nearest whole number, kept far enough from the limits that sums of them cannot overflow. */
static inline int whole(double value) {
    return (int)floor(fmax(-1e7, fmin(value, 1e7)) + 0.5);
}

static inline bool area_is_empty(fk_area area) {
    return area.width <= 0 || area.height <= 0;
}

static inline bool area_holds(fk_area area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

static inline fk_area area_within(fk_area a, fk_area b) {
    int x = most(a.x, b.x), y = most(a.y, b.y);
    return (fk_area){x, y, most(least(a.x + a.width, b.x + b.width) - x, 0),
                     most(least(a.y + a.height, b.y + b.height) - y, 0)};
}

static inline fk_area area_inset(fk_area area, int x, int y) {
    return (fk_area){area.x + x, area.y + y, most(area.width - 2 * x, 0),
                     most(area.height - 2 * y, 0)};
}

/* Never less than a pixel, so that it can be seen. */
static inline fk_area area_of_rect(fk_rect rect) {
    int x = whole(rect.x), y = whole(rect.y);
    return (fk_area){x, y, most(whole(rect.x + rect.width) - x, 1),
                     most(whole(rect.y + rect.height) - y, 1)};
}

/* Places an area of that size under another, or above it where there is no room, within bounds. */
static inline fk_area area_beside(fk_area other, int width, int height, fk_area bounds) {
    int below = other.y + other.height;
    width = least(width, bounds.width);
    return (fk_area){clamp(other.x, bounds.x, bounds.x + bounds.width - width),
                     below + height <= bounds.y + bounds.height ? below
                                                                : most(other.y - height, bounds.y),
                     width, height};
}

/* Each of these takes a slice off one side of `from`, or all that is left of it. */

static inline fk_area cut_left(fk_area *from, int width) {
    width = clamp(width, 0, from->width);
    from->x += width;
    from->width -= width;
    return (fk_area){from->x - width, from->y, width, from->height};
}

static inline fk_area cut_right(fk_area *from, int width) {
    width = clamp(width, 0, from->width);
    from->width -= width;
    return (fk_area){from->x + from->width, from->y, width, from->height};
}

static inline fk_area cut_top(fk_area *from, int height) {
    height = clamp(height, 0, from->height);
    from->y += height;
    from->height -= height;
    return (fk_area){from->x, from->y - height, from->width, height};
}

static inline fk_area cut_bottom(fk_area *from, int height) {
    height = clamp(height, 0, from->height);
    from->height -= height;
    return (fk_area){from->x, from->y + from->height, from->width, height};
}

#endif
