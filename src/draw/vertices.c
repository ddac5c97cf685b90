#include "draw/vertices.h"

int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]) {
    fk_quad quad;
    if (!fk_sprite_quad(sprite, place, &quad))
        return FK_NONE;
    fk_vec2 nudge = {fk_centre_nudge(quad.corners[0].x, place.scale_x),
                     fk_centre_nudge(quad.corners[0].y, place.scale_y)};
    for (int i = 0; i < 4; i++)
        quad.corners[i] = (fk_vec2){quad.corners[i].x - nudge.x, quad.corners[i].y - nudge.y};
    fk_vertices_fill(quad.corners, &sprite.book->pages.items[quad.page], quad.area, place.tint,
                     vertices);
    return quad.page;
}
