/* Says where a sprite's picture, boxes and points are in the world. */
#include "draw/sprite.h"

#include "base/memory.h"

#include <string.h>

fk_place fk_at_call(float x, float y) {
    return fk_at(x, y);
}

fk_sprite fk_drawing_sprite(const fk_book *book, int drawing) {
    const fk_drawing *found = fk_drawing_get(book, drawing);
    return found ? (fk_sprite){.book = book, .anchor = found, .drawing = drawing} : (fk_sprite){0};
}

fk_sprite fk_clip_sprite(const fk_book *book, int clip, int step) {
    const fk_step *found = fk_step_get(book, clip, step);
    return found ? fk_step_sprite(book, found) : (fk_sprite){0};
}

fk_sprite fk_sprite_layer(fk_sprite sprite, const fk_book *layer) {
    int drawing = sprite.book ? sprite.drawing : FK_NONE;
    if (layer->whole != layer && layer->whole == sprite.book)
        drawing = fk_drawing_in_part(sprite.book, drawing);
    fk_sprite worn = fk_drawing_sprite(layer, drawing);
    if (!worn.book)
        return worn;
    worn.flip = sprite.flip;
    if (!worn.anchor->has_pivot)
        worn.anchor = sprite.anchor;
    return worn;
}

/* Scales and then rotates, about the origin. */
static fk_transform scale_and_rotate(fk_vec2 scale, float degrees) {
    fk_vec2 turn = degrees == 0 ? (fk_vec2){1, 0} : fk_direction_of(degrees);
    return (fk_transform){.right = {turn.x * scale.x, turn.y * scale.x},
                          .down = {-turn.y * scale.y, turn.x * scale.y}};
}

fk_transform fk_sprite_transform(fk_sprite sprite, fk_place place) {
    fk_placement placement = fk_sprite_placement(&sprite, &place);
    fk_transform transform = scale_and_rotate(placement.scale, place.rotation);
    transform.origin = (fk_vec2){place.x, place.y};
    transform.origin = fk_transform_point(&transform, -placement.pivot.x, -placement.pivot.y);
    return transform;
}

fk_vec2 fk_place_vector(fk_place place, fk_vec2 vector) {
    fk_transform transform = scale_and_rotate(fk_flipped_scale(&place, place.flip), place.rotation);
    return fk_transform_point(&transform, vector.x, vector.y);
}

void fk_transform_corners(const fk_transform *transform, fk_rect rect, fk_vec2 corners[4]) {
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    corners[0] = fk_transform_point(transform, rect.x, rect.y);
    corners[1] = fk_transform_point(transform, right, rect.y);
    corners[2] = fk_transform_point(transform, right, bottom);
    corners[3] = fk_transform_point(transform, rect.x, bottom);
}

bool fk_transform_invert(const fk_transform *transform, fk_transform *inverse) {
    fk_vec2 right = transform->right, down = transform->down;
    float area = (float)(right.x * down.y) - (float)(right.y * down.x);
    if (!isnormal(area))
        return false;
    *inverse = (fk_transform){.right = {down.y / area, -right.y / area},
                              .down = {-down.x / area, right.x / area}};
    inverse->origin = fk_transform_point(inverse, -transform->origin.x, -transform->origin.y);
    return isfinite(inverse->origin.x) && isfinite(inverse->origin.y);
}

fk_rect fk_corners_bounds(const fk_vec2 corners[4]) {
    fk_vec2 low = corners[0], high = corners[0];
    for (int i = 1; i < 4; i++) {
        low = (fk_vec2){FK_MIN(low.x, corners[i].x), FK_MIN(low.y, corners[i].y)};
        high = (fk_vec2){FK_MAX(high.x, corners[i].x), FK_MAX(high.y, corners[i].y)};
    }
    return (fk_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

bool fk_sprite_quad(fk_sprite sprite, fk_place place, fk_quad *quad) {
    if (!fk_sprite_shows(&sprite, &place))
        return false;
    const fk_drawing *drawing = &sprite.book->drawings.items[sprite.drawing];
    const fk_vec2 *corners = sprite.book->outlines[sprite.drawing].corners;
    fk_transform transform = fk_sprite_transform(sprite, place);
    for (int i = 0; i < 4; i++)
        quad->corners[i] = fk_transform_point(&transform, corners[i].x, corners[i].y);
    quad->page = drawing->page;
    quad->area = drawing->area;
    return true;
}

static fk_rect placed_bounds(fk_sprite sprite, fk_place place, fk_rect rect) {
    fk_transform transform = fk_sprite_transform(sprite, place);
    fk_vec2 corners[4];
    fk_transform_corners(&transform, rect, corners);
    return fk_corners_bounds(corners);
}

fk_rect fk_sprite_bounds(fk_sprite sprite, fk_place place) {
    if (!sprite.book)
        return (fk_rect){place.x, place.y, 0, 0};
    const fk_drawing *drawing = &sprite.book->drawings.items[sprite.drawing];
    return placed_bounds(sprite, place,
                         (fk_rect){0, 0, (float)drawing->width, (float)drawing->height});
}

fk_area fk_drawing_pixel_bounds(const fk_drawing *drawing, fk_flip flip) {
    fk_rect whole = {0, 0, (float)drawing->width, (float)drawing->height};
    fk_rect at = placed_bounds((fk_sprite){.anchor = drawing, .flip = flip}, fk_at(0, 0), whole);
    return (fk_area){fk_pixel_after(FK_MAX(at.x, -0x1p25F)), fk_pixel_after(FK_MAX(at.y, -0x1p25F)),
                     drawing->width, drawing->height};
}

bool fk_sprite_box(fk_sprite sprite, fk_place place, const char *name, int index, fk_rect *box) {
    for (int i = 0; sprite.step && i < sprite.step->box_count; i++) {
        const fk_box *found = &sprite.step->boxes[i];
        if (strcmp(found->name, name) == 0 && index >= 0 && index-- == 0) {
            *box = placed_bounds(sprite, place, found->rect);
            return true;
        }
    }
    return false;
}

bool fk_sprite_point(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *point) {
    const fk_point *found = fk_step_point(sprite.step, name);
    if (!found)
        return false;
    fk_transform transform = fk_sprite_transform(sprite, place);
    *point = fk_transform_point(&transform, found->at.x, found->at.y);
    return true;
}

bool fk_sprite_aim(fk_sprite sprite, fk_place place, const char *name, fk_vec2 *direction) {
    const fk_point *found = fk_step_point(sprite.step, name);
    if (!found)
        return false;
    place.flip ^= sprite.flip;
    place.scale_x = copysignf(1, place.scale_x);
    place.scale_y = copysignf(1, place.scale_y);
    *direction = fk_place_vector(place, fk_direction_of(fk_point_angle(found)));
    return true;
}
