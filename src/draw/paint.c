/* Drawing with a painter: which kernel a sprite needs, and what to tell it. A small sprite's pixels
 * cost little more than this does, so the usual case is kept short and the rest out of its way. */
#include "draw/painter.h"

#include <math.h>
#include <stdlib.h>

static bool holds_a_block(fk_edges clip) {
    return !fk_edges_empty(clip) && clip.right - clip.left >= FK_BLOCK;
}

/* The first pixel whose sample lies past an edge, once that has snapped as sampling.h says. The
 * large number makes the conversion round down. */
static int pixel_after(float edge) {
    return (int)((double)edge + (0x1p25 + 0.5 - 0.5 / FK_SUBPIXELS)) - (1 << 25);
}

/* The first of a list's blocks that is in `row` or below. */
static int first_from_row(const fk_spot *spots, fk_range list, int row) {
    int first = list.first, count = list.end - list.first;
    for (; count > 1; count -= count / 2)
        first += spots[first + count / 2 - 1].y < row ? count / 2 : 0;
    return first + (count && spots[first].y < row);
}

FK_OUT_OF_LINE void stamp_rows(const fk_painter *painter, const fk_canvas *canvas,
                               const fk_place *place, const fk_stamp *stamp) {
    fk_edges clip = fk_canvas_edges(canvas);
    int scale = abs(stamp->scale_y);
    int above = stamp->scale_y < 0 ? stamp->y - clip.bottom : clip.top - stamp->y;
    int top = above / scale, bottom = (above + clip.bottom - clip.top + scale - 1) / scale;
    fk_compiled rows = *stamp->compiled;
    for (fk_range *list = rows.lists; list < rows.lists + FK_COVERS; list++)
        *list = (fk_range){first_from_row(rows.spots, *list, top),
                           first_from_row(rows.spots, *list, bottom)};
    fk_stamp clipped = *stamp;
    clipped.compiled = &rows;
    clipped.inside &= scale == 1; /* or the clip may cut through a row */
    painter->kernels.stamp(canvas, place, &clipped);
}

/* For an upright sprite at a whole scale. False if it must be drawn in some other way. */
FK_INLINE bool stamp_sprite(const fk_painter *painter, const fk_canvas *canvas,
                            const fk_sprite *sprite, const fk_place *place, int across, int down) {
    const fk_compiled *compiled = &painter->drawings[sprite->drawing];
    fk_flip flip = sprite->flip ^ place->flip;
    across *= 1 - 2 * (int)(flip & FK_FLIP_X);
    down *= 1 - (int)(flip & FK_FLIP_Y);
    fk_vec2 pivot = fk_anchor_pivot(sprite->anchor, flip);
    fk_vec2 origin = {place->x - (float)across * pivot.x, place->y - (float)down * pivot.y};
    if (!compiled->blocks || !(fabsf(origin.x) + fabsf(origin.y) < 0x1p24f) ||
        (canvas->width | canvas->height) >= FK_STAMP_CANVAS_SIDE)
        return false;

    fk_area part = compiled->part;
    int x = pixel_after(origin.x) + part.x * across, y = pixel_after(origin.y) + part.y * down;
    int far_x = x + (part.width + FK_BLOCK - 1) * across, far_y = y + part.height * down;
    fk_edges reach = {FK_MIN(x, far_x), FK_MIN(y, far_y), FK_MAX(x, far_x), FK_MAX(y, far_y)};
    fk_edges clip = fk_canvas_edges(canvas);
    if (FK_MAX(reach.top, clip.top) >= FK_MIN(reach.bottom, clip.bottom))
        return true;
    fk_stamp stamp = {compiled, x, y, across, down, true};
    if (reach.left < clip.left || reach.right > clip.right) {
        if (reach.left >= clip.right || reach.right <= clip.left)
            return true;
        if (!holds_a_block(clip))
            return false;
        stamp.inside = false;
    }
    if (reach.top < clip.top || reach.bottom > clip.bottom)
        stamp_rows(painter, canvas, place, &stamp);
    else
        painter->kernels.stamp(canvas, place, &stamp);
    return true;
}

static void sweep_sprite(const fk_painter *painter, const fk_canvas *canvas,
                         const fk_sprite *sprite, const fk_place *place) {
    const fk_compiled *compiled = &painter->drawings[sprite->drawing];
    fk_area part = compiled->part;
    fk_transform transform = fk_sprite_transform(*sprite, *place);
    fk_sweep sweep;
    if (!part.width || !fk_sampling_find(&transform, part, canvas, &sweep.sampling))
        return;
    fk_view view = fk_drawing_view(sprite->book, &sprite->book->drawings.items[sprite->drawing]);
    view.origin = fk_view_pixel(&view, part.x - view.trimmed.x, part.y - view.trimmed.y);
    view.trimmed = part;
    sweep.view = view;
    sweep.soft = compiled->lists[FK_COVER_SOFT].end > compiled->lists[FK_COVER_SOFT].first;
    painter->kernels.sweep(canvas, place, &sweep);
}

/* 0 unless it is whole and small enough to stamp. */
static int whole_scale(float scale) {
    return fabsf(scale) <= FK_STAMP_MAX_SCALE && (float)(int)scale == scale ? (int)scale : 0;
}

FK_OUT_OF_LINE bool paint_any_sprite(const fk_painter *painter, const fk_canvas *canvas,
                                     const fk_sprite *sprite, const fk_place *place,
                                     fk_error *error) {
    if (sprite->book != painter->book || !painter->drawings[sprite->drawing].measured ||
        !holds_a_block(fk_canvas_edges(canvas)))
        return fk_canvas_draw(canvas, *sprite, *place, error);
    int across = whole_scale(place->scale_x), down = whole_scale(place->scale_y);
    if (place->rotation != 0 || !across || !down ||
        !stamp_sprite(painter, canvas, sprite, place, across, down))
        sweep_sprite(painter, canvas, sprite, place);
    return true;
}

/* Each thread's band misses most sprites, so a rough test comes before all else. */
FK_INLINE bool is_far_from_band(const fk_painter *painter, const fk_canvas *canvas,
                                const fk_sprite *sprite, const fk_place *place) {
    const fk_compiled *compiled = &painter->drawings[sprite->drawing];
    float half = (float)canvas->clip.height / 2, middle = (float)canvas->clip.y + half;
    float reach = compiled->radius * FK_MAX(fabsf(place->scale_x), fabsf(place->scale_y));
    return fabsf(place->y - middle) > half + reach + 2 && compiled->measured &&
           sprite->anchor == &painter->book->drawings.items[sprite->drawing] &&
           (unsigned)(canvas->clip.y | canvas->clip.height) < FK_STAMP_CANVAS_SIDE;
}

bool fk_painter_draw(const fk_painter *painter, const fk_canvas *canvas, fk_sprite sprite,
                     fk_place place, fk_error *error) {
    bool own = sprite.book == painter->book;
    if (own && canvas->has_clip && is_far_from_band(painter, canvas, &sprite, &place))
        return true;
    bool usual = own && place.scale_x == 1 && place.scale_y == 1 && place.rotation == 0;
    return (usual && stamp_sprite(painter, canvas, &sprite, &place, 1, 1)) ||
           paint_any_sprite(painter, canvas, &sprite, &place, error);
}
