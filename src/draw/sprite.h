/* Places a sprite: the one transform from a drawing's own coordinates to the world's. What a crowd
 * needs for each of its members is inline.
 *
 * On s390x and on the x87, C keeps the steps of a float expression in a wider type. So each step is
 * cast to float, which rounds it as other processors do. */
#ifndef FK_DRAW_SPRITE_H
#define FK_DRAW_SPRITE_H

#include "book/book.h"

#include <flickbook/sprite.h>

#include <math.h>

/* As on a GPU, a drawing's origin snaps to this fraction of a pixel. Samples are taken half of that
 * past each pixel's centre. So an edge through the centre takes the pixel to its right or below it,
 * flipped or not, and no rounding can make the pixels of a whole scale uneven. */
#define FK_SUBPIXELS 256

/* The result of applying the flips and the pivot. It is all that an upright sprite needs. */
typedef struct fk_placement {
    fk_vec2 pivot;  /* in the untrimmed drawing */
    fk_vec2 scale;  /* negative where it is flipped */
    fk_vec2 origin; /* where the drawing's top left lands if there is no rotation */
} fk_placement;

typedef struct fk_transform {
    fk_vec2 right, down; /* where one pixel across, and one down, lead */
    fk_vec2 origin;      /* where the top left of the untrimmed drawing lands */
} fk_transform;

static inline fk_sprite fk_step_sprite(const fk_book *book, const fk_step *step) {
    return (fk_sprite){book, step, step->anchor, step->drawing, step->flip};
}

static inline bool fk_sprite_shows(const fk_sprite *sprite, const fk_place *place) {
    float sum = (place->x + place->y) + (place->scale_x + place->scale_y) + place->rotation;
    return sprite->book && place->tint.a && place->scale_x != 0 && place->scale_y != 0 &&
           isfinite(sum) && sprite->book->drawings.items[sprite->drawing].area.width;
}

/* A table gives the signs, because a branch on the flips of a crowd cannot be predicted. */
static inline fk_vec2 fk_flipped_scale(const fk_place *place, fk_flip flip) {
    static const fk_vec2 signs[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    fk_vec2 sign = signs[flip & FK_FLIP_XY];
    return (fk_vec2){place->scale_x * sign.x, place->scale_y * sign.y};
}

static inline fk_vec2 fk_add_scaled(fk_vec2 base, fk_vec2 scale, fk_vec2 offset) {
    return (fk_vec2){base.x + (float)(scale.x * offset.x), base.y + (float)(scale.y * offset.y)};
}

/* The sprite must not be empty. A drawing with no pivot is held by whichever corner the flip brings
 * to the top left. */
static inline fk_placement fk_sprite_placement(const fk_sprite *sprite, const fk_place *place) {
    const fk_drawing *anchor = sprite->anchor;
    fk_flip flip = sprite->flip ^ place->flip;
    fk_vec2 pivot = anchor->pivot, scale = fk_flipped_scale(place, flip);
    if (!anchor->has_pivot)
        pivot = (fk_vec2){(float)(flip & FK_FLIP_X ? anchor->width : 0),
                          (float)(flip & FK_FLIP_Y ? anchor->height : 0)};
    fk_vec2 at = {place->x, place->y}, back = {-pivot.x, -pivot.y};
    return (fk_placement){pivot, scale, fk_add_scaled(at, scale, back)};
}

/* Returns the first pixel whose sample lies past an edge, which must be within 2^25 of zero. Adding
 * that much first makes the conversion round down. */
static inline int fk_pixel_after(float edge) {
    return (int)((double)edge + (0x1p25 + 0.5 - 0.5 / FK_SUBPIXELS)) - (1 << 25);
}

/* Returns the pixels that a whole drawing covers when it is drawn at (0, 0) with this flip. */
fk_area fk_drawing_pixel_bounds(const fk_drawing *drawing, fk_flip flip);

/* The sprite must not be empty. */
fk_transform fk_sprite_transform(fk_sprite sprite, fk_place place);

static inline fk_vec2 fk_transform_point(const fk_transform *transform, float x, float y) {
    fk_vec2 across = {transform->right.x * x, transform->right.y * x};
    fk_vec2 offset = fk_add_scaled(across, transform->down, (fk_vec2){y, y});
    return (fk_vec2){transform->origin.x + offset.x, transform->origin.y + offset.y};
}

/* Gives the corners of a rectangle of the drawing, clockwise from its top left. */
void fk_transform_corners(const fk_transform *transform, fk_rect rect, fk_vec2 corners[4]);

/* Fails if the transform flattens the drawing, or holds something that is not a number. */
bool fk_transform_invert(const fk_transform *transform, fk_transform *inverse);

fk_rect fk_corners_bounds(const fk_vec2 corners[4]);

/* Whether a box of one sprite meets a box of another, as in fk_boxes_meet. If so, `overlap` is the
 * part that their upright rectangles share. */
bool fk_box_overlap(fk_sprite a, fk_place a_place, const fk_box *a_box, fk_sprite b,
                    fk_place b_place, const fk_box *b_box, fk_rect *overlap);

/* Returns a * b / 255, rounded to the nearest. */
static inline uint8_t fk_multiply(uint8_t a, uint8_t b) {
    unsigned product = (unsigned)a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

/* A flashed sprite is the sum of its picture and its white silhouette, each under its own tint. */
static inline fk_colour fk_picture_tint(const fk_place *place) {
    fk_colour tint = place->tint;
    uint8_t rest = (uint8_t)(255 - place->flash.a);
    return (fk_colour){fk_multiply(tint.r, rest), fk_multiply(tint.g, rest),
                       fk_multiply(tint.b, rest), tint.a};
}

static inline fk_colour fk_silhouette_tint(const fk_place *place) {
    fk_colour flash = place->flash;
    return (fk_colour){flash.r, flash.g, flash.b, fk_multiply(flash.a, place->tint.a)};
}

#endif
