/* The one transform from a drawing's own coordinates to the world's. */
#ifndef FK_DRAW_TRANSFORM_H
#define FK_DRAW_TRANSFORM_H

#include "book/book.h"

#include <flickbook/sprite.h>

typedef struct fk_transform {
    fk_vec2 right, down; /* where one pixel across, and one down, lead */
    fk_vec2 origin;      /* where the top left of the untrimmed drawing lands */
} fk_transform;

static inline bool fk_sprite_shows(const fk_sprite *sprite, const fk_place *place) {
    return sprite->book && place->tint.a && place->scale_x != 0 && place->scale_y != 0 &&
           sprite->book->drawings.items[sprite->drawing].area.width;
}

/* A drawing with no pivot is held by whichever corner the flip brings to the top left. */
static inline fk_vec2 fk_anchor_pivot(const fk_drawing *anchor, fk_flip flip) {
    if (anchor->has_pivot)
        return anchor->pivot;
    return (fk_vec2){(float)(flip & FK_FLIP_X ? anchor->width : 0),
                     (float)(flip & FK_FLIP_Y ? anchor->height : 0)};
}

/* By a table, because a branch on the flips of a crowd cannot be predicted. */
static inline fk_vec2 fk_flipped_scale(const fk_place *place, fk_flip flip) {
    static const fk_vec2 signs[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    fk_vec2 sign = signs[flip & FK_FLIP_XY];
    return (fk_vec2){place->scale_x * sign.x, place->scale_y * sign.y};
}

/* The sprite must not be empty. */
fk_transform fk_sprite_transform(fk_sprite sprite, fk_place place);

static inline fk_vec2 fk_transform_point(const fk_transform *transform, float x, float y) {
    return (fk_vec2){transform->origin.x + (transform->right.x * x + transform->down.x * y),
                     transform->origin.y + (transform->right.y * x + transform->down.y * y)};
}

/* The corners of a rectangle of the drawing, clockwise from its top left. */
void fk_transform_corners(const fk_transform *transform, fk_rect rect, fk_vec2 corners[4]);

/* False if the transform flattens the drawing, or holds something that is not a number. */
bool fk_transform_invert(const fk_transform *transform, fk_transform *inverse);

fk_rect fk_corners_bounds(const fk_vec2 corners[4]);

#endif
