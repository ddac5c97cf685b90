#include "draw/vertices.h"

int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]) {
    fk_quad quad;
    if (!fk_sprite_quad(sprite, place, &quad))
        return FK_NONE;
    fk_vertices_fill(quad.corners, &sprite.book->outlines[sprite.drawing], &place, vertices);
    return quad.page;
}
