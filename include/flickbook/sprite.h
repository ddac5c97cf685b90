/** @file
 * A sprite says what to show, and a place says where to show it.
 *
 * The same transform puts the picture, its boxes, its points and its movement into the world.
 * Sprites and places are plain values. These calls never allocate, and any thread may make them. */
#ifndef FLICKBOOK_SPRITE_H
#define FLICKBOOK_SPRITE_H

#include "book.h"

FK_BEGIN_C

/** What to show. A sprite points into its book, so the book must outlive it. A zeroed sprite is
 * empty: it draws nothing and collides with nothing. */
typedef struct fk_sprite {
    const fk_book *book; /**< The book that the drawing belongs to. */

    /** The step that has the boxes and points, or NULL. To turn or dress the sprite, this must
     * point into the book, and not to a copy of a step. */
    const fk_step *step;

    const fk_drawing *anchor; /**< The drawing whose pivot places the sprite. */
    int drawing;              /**< The drawing to show. */
    fk_flip flip;             /**< How the drawing is mirrored. */
} fk_sprite;

/** How a picture is combined with what is already there. */
typedef enum fk_blend {
    FK_BLEND_OVER, /**< The picture covers what is under it, according to its alpha. */
    FK_BLEND_ADD   /**< The picture adds its light, as fire or a glow does. */
} fk_blend;

/** Where and how to show a sprite.
 *
 * Always start from fk_at(). A zeroed place shows nothing, because its scale and its alpha are 0.
 * If the position, the scale or the rotation is infinite or NaN, the sprite shows nothing and
 * collides with nothing. */
typedef struct fk_place {
    float x, y;             /**< The position of the pivot in the world. */
    float scale_x, scale_y; /**< The scale, where 1 is the drawing's own size. */
    float rotation;         /**< The rotation about the pivot, in degrees clockwise. */
    fk_flip flip;           /**< A flip that is applied on top of the sprite's own. */
    fk_colour tint;         /**< A colour that multiplies the picture, including its alpha. */
    fk_blend blend;         /**< How the picture is combined with what is under it. */
    float depth;            /**< In a batch that is sorted by depth, greater is drawn later. */

    /** A colour that the picture is mixed towards, after the tint. Its alpha says how far: 0 leaves
     * the picture as it is, and 255 gives a solid shape in this colour. */
    fk_colour flash;
} fk_place;

/** Returns a place at (x, y) that shows a sprite at its own size and in its own colours. */
static inline fk_place fk_at(float x, float y) {
    fk_place place = {x, y,           1, 1, 0, FK_FLIP_NONE, {255, 255, 255, 255}, FK_BLEND_OVER,
                      0, {0, 0, 0, 0}};
    return place;
}

/** Does the same as fk_at(). It is exported, so that other languages can call it. */
FK_API fk_place fk_at_call(float x, float y);

/** The stored part of a drawing, placed in the world. */
typedef struct fk_quad {
    int page;     /**< The page to draw from. */
    fk_area area; /**< The area of that page. */

    /** The corners in the world. Corner 0 shows the top left of `area`, and the others follow it
     * clockwise around `area`. */
    fk_vec2 corners[4];
} fk_quad;

/** Returns the sprite of a single drawing, such as a tile. The sprite is empty if the book has no
 * such drawing. */
FK_API fk_sprite fk_drawing_sprite(const fk_book *book, int drawing);

/** Returns the sprite of one step of a clip, without a player. Pass step 0 for a still picture, or
 * pass an event's `clip` and `step` to get the boxes and points at that event. The sprite is empty
 * if the book has no such step. */
FK_API fk_sprite fk_clip_sprite(const fk_book *book, int clip, int step);

/** Turns a sprite to the facing that is nearest to a direction, and keeps its step.
 *
 * The direction may have any length, and its y points down. If two facings are equally near, the
 * more horizontal one wins, and then the earlier one. If the direction is zero, or the clip has no
 * facings, the sprite stays as it is. */
FK_API fk_sprite fk_sprite_facing(fk_sprite sprite, fk_vec2 direction);

/** Returns the movement of an advance for a character who is heading in a direction. The movement's
 * x is multiplied by the direction, which usually has length 1. Its y stays vertical on the screen.
 */
FK_API fk_vec2 fk_facing_move(fk_vec2 move, fk_vec2 direction);

/** Returns the drawing with the same number in another book, as a layer of a paper doll.
 *
 * The result has the sprite's flip, and no boxes or points. If its drawing has no pivot, it uses
 * the sprite's pivot. It is empty if `layer` has no such drawing. In a pack, pass the layer's part
 * as `layer`. The sprite itself may come from a part or from the whole book. */
FK_API fk_sprite fk_sprite_layer(fk_sprite sprite, const fk_book *layer);

/** Gives the quad that draws a sprite. If there is nothing to draw, it returns false and leaves
 * `quad` as it was. */
FK_API bool fk_sprite_quad(fk_sprite sprite, fk_place place, fk_quad *quad);

/** Returns the upright rectangle in the world around the whole, untrimmed drawing. */
FK_API fk_rect fk_sprite_bounds(fk_sprite sprite, fk_place place);

/** Gives the upright rectangle in the world around a box. `index` counts from 0 among the boxes
 * with that name. It returns false if the step has no such box. */
FK_API bool fk_sprite_box(fk_sprite sprite, fk_place place, const char *name, int index,
                          fk_rect *box);

/** Gives the position of a point in the world. It returns false if the step has no such point. */
FK_API bool fk_sprite_point(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *point);

/** Gives the direction of a point's `angle` in the world, with length 1. A point with no angle aims
 * to the right of the picture. It returns false if the step has no such point. */
FK_API bool fk_sprite_aim(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *direction);

/** Returns whether any box of `a` named `a_box` overlaps any box of `b` named `b_box`. A rotated
 * box is tested in its true shape, not as the upright rectangle around it. */
FK_API bool fk_boxes_meet(fk_sprite a, fk_place a_place, const char *a_box, fk_sprite b,
                          fk_place b_place, const char *b_box);

/** Returns whether the pictures of two sprites overlap. Only pixels that are at least half opaque
 * count. If a page has no pixels, the call returns false and sets `error`. Otherwise it sets the
 * status of `error` to FK_OK, so that you can tell a miss from a failure. */
FK_API bool fk_pixels_touch(fk_sprite a, fk_place a_place, fk_sprite b, fk_place b_place,
                            fk_error *error);

/** Flips, scales and rotates a vector as a place does. This turns a vector of the drawing, such as
 * the movement of an advance or the aim of a gun, into a vector in the world. */
FK_API fk_vec2 fk_place_vector(fk_place place, fk_vec2 vector);

FK_END_C
#endif
