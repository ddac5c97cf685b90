/* Turns one sprite into what a GPU draws: four vertices, or an instance and its drawing's corners.
 */
#include "draw/batch.h"

_Static_assert(sizeof(fk_vertex) == 20 && sizeof(fk_instance) == 32, "shaders rely on these");

int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]) {
    fk_quad quad;
    if (!fk_sprite_quad(sprite, place, &quad))
        return FK_NONE;
    fk_write_vertices(vertices, fk_lanes_load(quad.corners), fk_lanes_load(quad.corners + 2),
                      &sprite.book->outlines[sprite.drawing], &place);
    return quad.page;
}

static void tint_quad(fk_vertex vertices[4], fk_colour tint) {
    for (int i = 0; i < 4; i++)
        vertices[i].tint = tint;
}

int fk_sprite_runs(fk_sprite sprite, fk_place place, fk_vertex vertices[8], fk_run runs[2]) {
    int page = fk_sprite_vertices(sprite, place, vertices);
    if (page == FK_NONE)
        return 0;
    runs[0] = (fk_run){sprite.book->whole, page, place.blend, 0, 1, false};
    if (!place.flash.a)
        return 1;
    if (place.flash.a == 255 && place.blend == FK_BLEND_OVER) {
        runs[0].silhouette = true;
        tint_quad(vertices, fk_silhouette_tint(&place));
        return 1;
    }
    runs[1] = (fk_run){sprite.book->whole, page, FK_BLEND_ADD, 1, 1, true};
    memcpy(&vertices[4], vertices, 4 * sizeof *vertices);
    tint_quad(vertices, fk_picture_tint(&place));
    tint_quad(&vertices[4], fk_silhouette_tint(&place));
    return 2;
}

/* The point of a drawing from which its corners are counted. */
static fk_vec2 own_pivot(const fk_drawing *drawing) {
    return drawing->has_pivot ? drawing->pivot : (fk_vec2){0, 0};
}

/* The table of corners knows only each drawing's own pivot. A sprite that is held by another point,
 * such as a step's pivot, gets the position at which its own pivot then lands. */
fk_instance fk_instance_of(const fk_sprite *sprite, const fk_place *place) {
    fk_placement placement = fk_sprite_placement(sprite, place);
    fk_vec2 own = own_pivot(&sprite->book->drawings.items[sprite->drawing]);
    fk_vec2 shift = {own.x - placement.pivot.x, own.y - placement.pivot.y};
    fk_vec2 at = {place->x, place->y};
    if (place->rotation == 0) {
        at = fk_add_scaled(at, placement.scale, shift);
    } else if (shift.x != 0 || shift.y != 0) {
        fk_transform transform = fk_sprite_transform(*sprite, *place);
        at = fk_transform_point(&transform, own.x, own.y);
    }
    return (fk_instance){.x = at.x,
                         .y = at.y,
                         .scale_x = placement.scale.x,
                         .scale_y = placement.scale.y,
                         .rotation = place->rotation,
                         .drawing = sprite->book->first_drawing + sprite->drawing,
                         .tint = place->tint,
                         .flash = place->flash};
}

int fk_book_corners(const fk_book *book, fk_corner *corners) {
    book = book->whole;
    for (int drawing = 0; corners && drawing < book->drawings.count; drawing++) {
        const fk_outline *outline = &book->outlines[drawing];
        fk_vec2 pivot = own_pivot(&book->drawings.items[drawing]);
        for (int i = 0; i < 4; i++)
            *corners++ =
                (fk_corner){outline->corners[i].x - pivot.x, outline->corners[i].y - pivot.y,
                            outline->uvs[i].x, outline->uvs[i].y};
    }
    return 4 * book->drawings.count;
}
