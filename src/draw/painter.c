/* Draws with a painter, by choosing a kernel for each sprite. For a small sprite, choosing costs
 * almost as much as drawing. So the usual case is kept short, and the other cases are in separate
 * functions. */
#include "draw/painter.h"

#include <stdlib.h>

/* Returns NULL for a sprite that is empty, or comes from another book. */
FK_INLINE const fk_compiled *compiled_sprite(const fk_painter *painter, const fk_sprite *sprite) {
    const fk_book *book = sprite->book;
    if (book == painter->book)
        return &painter->drawings[sprite->drawing];
    return book && book->whole == painter->book
               ? &painter->drawings[book->first_drawing + sprite->drawing]
               : NULL;
}

static bool holds_a_block(fk_edges clip) {
    return !fk_edges_empty(clip) && clip.right - clip.left >= FK_BLOCK;
}

/* Finds the first of a list's blocks that is in `row` or below. */
static int first_from_row(const fk_block_position *positions, fk_range list, int row) {
    int first = list.first, count = list.end - list.first;
    for (; count > 1; count -= count / 2)
        first += positions[first + count / 2 - 1].y < row ? count / 2 : 0;
    return first + (count && positions[first].y < row);
}

FK_OUT_OF_LINE void blit_rows(const fk_painter *painter, const fk_canvas *canvas,
                              const fk_place *place, const fk_blit *blit) {
    fk_edges clip = fk_canvas_edges(canvas);
    int scale = abs(blit->scale_y);
    int above = blit->scale_y < 0 ? blit->y - clip.bottom : clip.top - blit->y;
    int top = above / scale, bottom = (above + clip.bottom - clip.top + scale - 1) / scale;
    fk_compiled rows = *blit->compiled;
    for (fk_range *list = rows.lists; list < rows.lists + FK_OPACITIES; list++)
        *list = (fk_range){first_from_row(rows.positions, *list, top),
                           first_from_row(rows.positions, *list, bottom)};
    fk_blit clipped = *blit;
    clipped.compiled = &rows;
    clipped.inside &= scale == 1; /* at other scales the clip may cut through a row */
    painter->kernels.blit(canvas, place, &clipped);
}

/* If so, smooth sampling mixes nothing, and a blit gives the same pixels. */
FK_INLINE bool lands_on_whole_pixels(fk_placement placement) {
    fk_vec2 origin = placement.origin;
    return fabsf(placement.scale.x) == 1 && fabsf(placement.scale.y) == 1 &&
           (float)(int)origin.x == origin.x && (float)(int)origin.y == origin.y;
}

/* The sprite must be upright and at a whole scale. Returns false if it must be drawn another way.
 */
FK_INLINE bool blit_sprite(const fk_painter *painter, const fk_canvas *canvas,
                           const fk_compiled *compiled, const fk_sprite *sprite,
                           const fk_place *place) {
    fk_placement placement = fk_sprite_placement(sprite, place);
    fk_vec2 origin = placement.origin;
    int across = (int)placement.scale.x, down = (int)placement.scale.y;
    if (!compiled->blocks || !(fabsf(origin.x) + fabsf(origin.y) < 0x1p24f) ||
        (canvas->width | canvas->height) >= FK_BLIT_CANVAS_SIDE ||
        (canvas->smooth && !lands_on_whole_pixels(placement)))
        return false;

    fk_area part = compiled->part;
    int x = fk_pixel_after(origin.x) + part.x * across,
        y = fk_pixel_after(origin.y) + part.y * down;
    int far_x = x + (part.width + FK_BLOCK - 1) * across, far_y = y + part.height * down;
    fk_edges reach = {FK_MIN(x, far_x), FK_MIN(y, far_y), FK_MAX(x, far_x), FK_MAX(y, far_y)};
    fk_edges clip = fk_canvas_edges(canvas);
    if (FK_MAX(reach.top, clip.top) >= FK_MIN(reach.bottom, clip.bottom))
        return true;
    fk_blit blit = {compiled, x, y, across, down, true};
    if (reach.left < clip.left || reach.right > clip.right) {
        if (reach.left >= clip.right || reach.right <= clip.left)
            return true;
        if (!holds_a_block(clip))
            return false;
        blit.inside = false;
    }
    if (reach.top < clip.top || reach.bottom > clip.bottom)
        blit_rows(painter, canvas, place, &blit);
    else
        painter->kernels.blit(canvas, place, &blit);
    return true;
}

static void warp_sprite(const fk_painter *painter, const fk_canvas *canvas,
                        const fk_compiled *compiled, const fk_sprite *sprite,
                        const fk_place *place) {
    fk_area part = compiled->part;
    fk_transform transform = fk_sprite_transform(*sprite, *place);
    fk_warp warp;
    if (!part.width || !fk_sampling_find(&transform, part, canvas, &warp.sampling))
        return;
    fk_view view = fk_drawing_view(sprite->book, &sprite->book->drawings.items[sprite->drawing]);
    view.origin = fk_view_pixel(&view, part.x - view.trimmed.x, part.y - view.trimmed.y);
    view.trimmed = part;
    warp.view = view;
    warp.translucent = compiled->lists[FK_TRANSLUCENT].end > compiled->lists[FK_TRANSLUCENT].first;
    painter->kernels.warp(canvas, place, &warp);
}

static bool can_blit_at(float scale) {
    return scale != 0 && fabsf(scale) <= FK_BLIT_MAX_SCALE && (float)(int)scale == scale;
}

FK_OUT_OF_LINE bool paint_any_sprite(const fk_painter *painter, const fk_canvas *canvas,
                                     const fk_sprite *sprite, const fk_place *place,
                                     fk_error *error) {
    const fk_compiled *compiled = compiled_sprite(painter, sprite);
    if (!compiled || !compiled->measured || !holds_a_block(fk_canvas_edges(canvas)))
        return fk_canvas_draw(canvas, *sprite, *place, error);
    if (place->rotation != 0 || !can_blit_at(place->scale_x) || !can_blit_at(place->scale_y) ||
        !blit_sprite(painter, canvas, compiled, sprite, place))
        warp_sprite(painter, canvas, compiled, sprite, place);
    return true;
}

/* Returns how far the visible part can lie from a sprite's pivot. A layer, or a step with a pivot
 * of its own, is held at another point than the one that the radius was measured from. */
FK_INLINE float reach_of(const fk_compiled *compiled, const fk_sprite *sprite) {
    const fk_drawing *anchor = sprite->anchor;
    if (anchor == &sprite->book->drawings.items[sprite->drawing])
        return compiled->radius;
    fk_vec2 reach = fk_part_reach(anchor, compiled->part);
    return (reach.x + reach.y) * 1.001F + 1;
}

/* Each thread's band misses most sprites, so a rough test comes before all else. */
FK_INLINE bool is_far_from_band(const fk_canvas *canvas, const fk_compiled *compiled,
                                const fk_sprite *sprite, const fk_place *place) {
    float half = (float)canvas->clip.height / 2, middle = (float)canvas->clip.y + half;
    float reach = reach_of(compiled, sprite) * FK_MAX(fabsf(place->scale_x), fabsf(place->scale_y));
    return fabsf(place->y - middle) > half + reach + 2 && compiled->measured &&
           (unsigned)(canvas->clip.y | canvas->clip.height) < FK_BLIT_CANVAS_SIDE;
}

bool fk_painter_draw(const fk_painter *painter, const fk_canvas *canvas, fk_sprite sprite,
                     fk_place place, fk_error *error) {
    const fk_compiled *compiled = compiled_sprite(painter, &sprite);
    if (compiled && canvas->has_clip && is_far_from_band(canvas, compiled, &sprite, &place))
        return true;
    bool usual = compiled && place.scale_x == 1 && place.scale_y == 1 && place.rotation == 0;
    return (usual && blit_sprite(painter, canvas, compiled, &sprite, &place)) ||
           paint_any_sprite(painter, canvas, &sprite, &place, error);
}
