/* The one transform from a drawing's own coordinates to the world's. */
#ifndef FK_DRAW_TRANSFORM_H
#define FK_DRAW_TRANSFORM_H

#include <flickbook/sprite.h>

typedef struct fk_transform {
    fk_vec2 right, down; /* where one pixel across, and one down, lead */
    fk_vec2 origin;      /* where the top left of the untrimmed drawing lands */
} fk_transform;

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
