/* A sprite is what to show and a place is where. One transform puts the picture, its boxes, its
 * points and its movement in the world. Nothing here allocates. */
#ifndef FLICKBOOK_SPRITE_H
#define FLICKBOOK_SPRITE_H

#include "book.h"

FK_BEGIN_C

/* Borrows from its book. A zeroed sprite is empty: it draws nothing and meets nothing. */
typedef struct fk_sprite {
    const fk_book *book;
    const fk_step *step;      /* has the boxes and points; may be NULL */
    const fk_drawing *anchor; /* the drawing whose pivot places it */
    int drawing;
    fk_flip flip;
} fk_sprite;

typedef enum fk_blend { FK_BLEND_OVER, FK_BLEND_ADD } fk_blend;

/* Start from fk_at. A scale or an alpha of 0 shows nothing. A position, scale or rotation that is
 * infinite or not a number shows nothing and meets nothing. */
typedef struct fk_place {
    float x, y; /* of the pivot */
    float scale_x, scale_y;
    float rotation; /* degrees clockwise about the pivot */
    fk_flip flip;   /* on top of the sprite's own */
    fk_colour tint; /* multiplies the picture, alpha included */
    fk_blend blend;
    float depth; /* in a batch sorted by depth, greater is drawn later */

    /* After the tint, the picture is mixed towards this colour, as far as its alpha says. */
    fk_colour flash;
} fk_place;

static inline fk_place fk_at(float x, float y) {
    fk_place place = {x, y,           1, 1, 0, FK_FLIP_NONE, {255, 255, 255, 255}, FK_BLEND_OVER,
                      0, {0, 0, 0, 0}};
    return place;
}

/* fk_at, for bindings to other languages. */
FK_API fk_place fk_at_call(float x, float y);

/* The stored part of a drawing in the world. Corner 0 shows the top left of `area`, and the
 * others follow it clockwise around `area`. */
typedef struct fk_quad {
    int page;
    fk_area area;
    fk_vec2 corners[4];
} fk_quad;

/* A drawing by itself, such as a tile. Empty if the book lacks it. */
FK_API fk_sprite fk_drawing_sprite(const fk_book *book, int drawing);

/* A step of a clip, with no player: step 0 for a still picture, or an event's `clip` and `step` for
 * the boxes and points that it had. Empty if the book lacks it. */
FK_API fk_sprite fk_clip_sprite(const fk_book *book, int clip, int step);

/* The same step from the side that is nearest to `direction`, a vector of any length with y
 * downwards. A tie goes to the more horizontal facing, and then to the earlier one. A zero
 * direction, or a clip with no facings, leaves the sprite as it is. */
FK_API fk_sprite fk_sprite_facing(fk_sprite sprite, fk_vec2 direction);

/* An advance's movement, for a character who is heading in a direction. Its x is multiplied by the
 * direction, which usually has length 1. Its y stays vertical on the screen. */
FK_API fk_vec2 fk_facing_move(fk_vec2 move, fk_vec2 direction);

/* A paper doll's layer: the drawing of the same number in another book, with the same flip. If it
 * has no pivot it uses the sprite's. It has no boxes or points. Empty if that book lacks it.
 * After a pack, pass the layer's part. The sprite may come from a part or from the whole book. */
FK_API fk_sprite fk_sprite_layer(fk_sprite sprite, const fk_book *layer);

/* False, with `quad` untouched, if there is nothing to draw. */
FK_API bool fk_sprite_quad(fk_sprite sprite, fk_place place, fk_quad *quad);

/* The upright rectangle around the whole, untrimmed drawing. */
FK_API fk_rect fk_sprite_bounds(fk_sprite sprite, fk_place place);

/* Gives the upright rectangle around box `index` (from 0) of those with that name, or returns false
 * if the step has no such box. */
FK_API bool fk_sprite_box(fk_sprite sprite, fk_place place, const char *name, int index,
                          fk_rect *box);

/* False if the step has no such point. */
FK_API bool fk_sprite_point(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *point);

/* Gives the direction of a point's `angle` in the world, with length 1. A point with no angle aims
 * to the right of the picture. False if the step has no such point. */
FK_API bool fk_sprite_aim(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *direction);

/* Whether any box of one name overlaps any of the other. Rotated boxes are tested as rotated. */
FK_API bool fk_boxes_meet(fk_sprite a, fk_place a_place, const char *a_box, fk_sprite b,
                          fk_place b_place, const char *b_box);

/* Whether a pixel of one, at least half opaque, overlaps such a pixel of the other. If a page has
 * no pixels it returns false and sets `error`, whose status is otherwise FK_OK. */
FK_API bool fk_pixels_touch(fk_sprite a, fk_place a_place, fk_sprite b, fk_place b_place,
                            fk_error *error);

/* A vector of the drawing's, such as an advance's movement or the aim of a gun, in the world:
 * flipped, scaled and rotated as the place is. */
FK_API fk_vec2 fk_place_vector(fk_place place, fk_vec2 vector);

FK_END_C
#endif
