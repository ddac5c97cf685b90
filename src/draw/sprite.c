/* Where a sprite's picture, boxes and points are in the world. */
#include "draw/sprite.h"

#include "draw/transform.h"

#include <string.h>

fk_sprite fk_drawing_sprite(const fk_book *book, int drawing) {
    const fk_drawing *found = fk_drawing_get(book, drawing);
    return found ? (fk_sprite){.book = book, .anchor = found, .drawing = drawing} : (fk_sprite){0};
}

fk_sprite fk_clip_sprite(const fk_book *book, int clip, int step) {
    const fk_step *found = fk_step_get(book, clip, step);
    return found ? fk_step_sprite(book, found) : (fk_sprite){0};
}

fk_sprite fk_sprite_layer(fk_sprite sprite, const fk_book *layer) {
    fk_sprite worn = fk_drawing_sprite(layer, sprite.book ? sprite.drawing : FK_NONE);
    if (!worn.book)
        return worn;
    worn.flip = sprite.flip;
    if (!worn.anchor->has_pivot)
        worn.anchor = sprite.anchor;
    return worn;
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
    for (int i = 0; sprite.step && i < sprite.step->point_count; i++) {
        const fk_point *found = &sprite.step->points[i];
        if (strcmp(found->name, name) == 0) {
            fk_transform transform = fk_sprite_transform(sprite, place);
            *point = fk_transform_point(&transform, found->at.x, found->at.y);
            return true;
        }
    }
    return false;
}
