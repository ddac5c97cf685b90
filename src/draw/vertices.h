/* A sprite's four vertices. The usual case is inline, because a crowd asks 100,000 times a frame.
 */
#ifndef FK_DRAW_VERTICES_H
#define FK_DRAW_VERTICES_H

#include "book/book.h"
#include "draw/transform.h"

#include <flickbook/batch.h>

#include <math.h>

/* In texels. A GPU rounds both vertices and texture coordinates to about a 256th. */
#define FK_TEXEL_INSET (1.0F / 128)

/* How far to move an edge that cuts through pixel centres. Left there, each pixel would sample the
 * line between two texels, and the inset would send half of them one way and half the other. */
static inline float fk_centre_nudge(float edge, float scale) {
    const float rounder = 12582912; /* 1.5 * 2^23, where floats are whole numbers */
    float raised = edge + rounder, nearest = raised - rounder;
    return fabsf(edge - nearest) == 0.5F ? FK_MIN(fabsf(scale) * 2 * FK_TEXEL_INSET, 0.25F) : 0;
}

static inline void fk_vertices_fill(const fk_vec2 corners[4], const fk_page *page, fk_area area,
                                    fk_colour tint, fk_vertex vertices[4]) {
    float across = 1 / (float)page->width, down = 1 / (float)page->height;
    float left = ((float)area.x + FK_TEXEL_INSET) * across;
    float top = ((float)area.y + FK_TEXEL_INSET) * down;
    float right = ((float)(area.x + area.width) - FK_TEXEL_INSET) * across;
    float bottom = ((float)(area.y + area.height) - FK_TEXEL_INSET) * down;
    vertices[0] = (fk_vertex){corners[0].x, corners[0].y, tint, left, top};
    vertices[1] = (fk_vertex){corners[1].x, corners[1].y, tint, right, top};
    vertices[2] = (fk_vertex){corners[2].x, corners[2].y, tint, right, bottom};
    vertices[3] = (fk_vertex){corners[3].x, corners[3].y, tint, left, bottom};
}

/* Gives just what fk_sprite_vertices does. */
static inline int fk_vertices_write(const fk_sprite *sprite, const fk_place *place,
                                    fk_vertex vertices[4]) {
    if (!fk_sprite_shows(sprite, place))
        return FK_NONE;
    const fk_drawing *drawing = &sprite->book->drawings.items[sprite->drawing];
    if (place->rotation != 0 || drawing->turn || drawing->mirror)
        return fk_sprite_vertices(*sprite, *place, vertices);

    fk_flip flip = sprite->flip ^ place->flip;
    fk_vec2 pivot = fk_anchor_pivot(sprite->anchor, flip), scale = fk_flipped_scale(place, flip);
    fk_vec2 origin = {place->x - scale.x * pivot.x, place->y - scale.y * pivot.y};
    fk_area area = drawing->area;
    float left = origin.x + scale.x * (float)drawing->trim_x;
    float top = origin.y + scale.y * (float)drawing->trim_y;
    float right = origin.x + scale.x * (float)(drawing->trim_x + area.width);
    float bottom = origin.y + scale.y * (float)(drawing->trim_y + area.height);

    fk_vec2 nudge = {fk_centre_nudge(left, scale.x), fk_centre_nudge(top, scale.y)};
    left -= nudge.x, right -= nudge.x, top -= nudge.y, bottom -= nudge.y;
    fk_vec2 corners[4] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    fk_vertices_fill(corners, &sprite->book->pages.items[drawing->page], area, place->tint,
                     vertices);
    return drawing->page;
}

#endif
