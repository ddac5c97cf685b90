/* A sprite's four vertices. The usual case is inline, because a crowd asks 100,000 times a frame.
 */
#ifndef FK_DRAW_VERTICES_H
#define FK_DRAW_VERTICES_H

#include "book/book.h"
#include "draw/transform.h"

#include <flickbook/batch.h>

#include <math.h>
#include <string.h>

/* How far to move an edge that cuts through pixel centres. Left there, each pixel would sample the
 * line between two texels, and the inset would send half of them one way and half the other. */
static inline float fk_centre_nudge(float edge, float scale) {
    const float rounder = 12582912; /* 1.5 * 2^23, where floats are whole numbers */
    float raised = edge + rounder, nearest = raised - rounder;
    return fabsf(edge - nearest) < 0.5F ? 0 : FK_MIN(fabsf(scale) * 2 * FK_TEXEL_INSET, 0.25F);
}

/* In pairs of floats, which compilers move as one. */
static inline void fk_vertices_fill(const fk_vec2 corners[4], const fk_outline *outline,
                                    const fk_place *place, fk_vertex vertices[4]) {
    fk_vec2 nudge = {fk_centre_nudge(corners[0].x, place->scale_x),
                     fk_centre_nudge(corners[0].y, place->scale_y)};
    fk_vec2 moved[4];
    fk_colour tint = place->tint;
    for (int i = 0; i < 4; i++)
        moved[i] = (fk_vec2){corners[i].x - nudge.x, corners[i].y - nudge.y};
    for (int i = 0; i < 4; i++) {
        char *vertex = (char *)&vertices[i];
        memcpy(vertex + offsetof(fk_vertex, x), &moved[i], sizeof(fk_vec2));
        vertices[i].tint = tint;
        memcpy(vertex + offsetof(fk_vertex, u), &outline->uvs[i], sizeof(fk_vec2));
    }
}

/* What fk_sprite_vertices gives, for a sprite that shows and is not rotated. */
static inline void fk_vertices_upright(const fk_sprite *sprite, const fk_place *place,
                                       fk_vertex vertices[4]) {
    const fk_outline *outline = &sprite->book->outlines[sprite->drawing];
    fk_flip flip = sprite->flip ^ place->flip;
    fk_vec2 pivot = fk_anchor_pivot(sprite->anchor, flip), scale = fk_flipped_scale(place, flip);
    fk_vec2 origin = {place->x - scale.x * pivot.x, place->y - scale.y * pivot.y}, corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (fk_vec2){origin.x + scale.x * outline->corners[i].x,
                               origin.y + scale.y * outline->corners[i].y};
    fk_vertices_fill(corners, outline, place, vertices);
}

#endif
