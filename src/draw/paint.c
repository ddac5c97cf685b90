/* Drawing with a painter: which kernel a sprite needs, and what to tell it. */
#include "draw/painter.h"

#include <math.h>

static uint32_t packed_factor(const fk_place *place) {
    fk_colour factor = fk_place_factor(place);
    return factor.r | (uint32_t)factor.g << 8 | (uint32_t)factor.b << 16 | (uint32_t)factor.a << 24;
}

static bool is_stamp_scale(float scale) {
    return fabsf(scale) <= FK_STAMP_MAX_SCALE && (float)(int)scale == scale && (int)scale != 0;
}

/* The first pixel whose sample lies past an edge, once that has snapped as sampling.h says. */
static int pixel_after(float edge) {
    double shifted = (double)edge + (0.5 - 0.5 / FK_SUBPIXELS);
    int whole = (int)shifted;
    return whole - (shifted < whole);
}

/* False if the sprite is not upright, at a whole scale, and within reach of whole numbers. */
static bool plan_stamp(const fk_compiled *compiled, const fk_sprite *sprite, const fk_place *place,
                       fk_stamp *stamp) {
    fk_flip flip = sprite->flip ^ place->flip;
    fk_vec2 scale = fk_flipped_scale(place, flip), pivot = fk_anchor_pivot(sprite->anchor, flip);
    if (place->rotation != 0 || !is_stamp_scale(scale.x) || !is_stamp_scale(scale.y))
        return false;
    fk_transform upright = {{scale.x, 0}, {0, scale.y}, {place->x, place->y}};
    fk_vec2 origin = fk_transform_point(&upright, -pivot.x, -pivot.y);
    if (!(fabsf(origin.x) + fabsf(origin.y) < 0x1p24f) ||
        (compiled->part.x | compiled->part.y) > UINT16_MAX)
        return false;
    stamp->compiled = compiled;
    stamp->scale_x = (int)scale.x;
    stamp->scale_y = (int)scale.y;
    stamp->x = pixel_after(origin.x) + compiled->part.x * stamp->scale_x;
    stamp->y = pixel_after(origin.y) + compiled->part.y * stamp->scale_y;
    return true;
}

static void stamp_sprite(const fk_painter *painter, const fk_brush *brush, fk_stamp *stamp) {
    fk_area part = stamp->compiled->part;
    int far_x = stamp->x + (part.width + FK_BLOCK - 1) * stamp->scale_x;
    int far_y = stamp->y + part.height * stamp->scale_y;
    fk_edges clip = brush->clip, reach = {FK_MIN(stamp->x, far_x), FK_MIN(stamp->y, far_y),
                                          FK_MAX(stamp->x, far_x), FK_MAX(stamp->y, far_y)};
    if (reach.top >= clip.bottom || reach.bottom <= clip.top || reach.left >= clip.right ||
        reach.right <= clip.left)
        return;
    stamp->inside = reach.left >= clip.left && reach.right <= clip.right && reach.top >= clip.top &&
                    reach.bottom <= clip.bottom;
    painter->kernels.stamp(brush, stamp);
}

static void sweep_sprite(const fk_painter *painter, const fk_canvas *canvas, const fk_brush *brush,
                         const fk_sprite *sprite, const fk_place *place) {
    const fk_compiled *compiled = &painter->drawings[sprite->drawing];
    fk_transform transform = fk_sprite_transform(*sprite, *place);
    fk_sweep sweep;
    if (!fk_sampling_find(&transform, compiled->part, canvas, &sweep.sampling))
        return;
    fk_view view = fk_drawing_view(sprite->book, &sprite->book->drawings.items[sprite->drawing]);
    view.origin =
        fk_view_pixel(&view, compiled->part.x - view.trimmed.x, compiled->part.y - view.trimmed.y);
    view.trimmed = compiled->part;
    sweep.view = view;
    sweep.soft = compiled->counts[FK_COVER_SOFT] > 0;
    painter->kernels.sweep(brush, &sweep);
}

bool fk_painter_draw(const fk_painter *painter, const fk_canvas *canvas, fk_sprite sprite,
                     fk_place place, fk_error *error) {
    fk_brush brush = {canvas->pixels, fk_canvas_stride(canvas), fk_canvas_edges(canvas),
                      packed_factor(&place), canvas->channels == FK_BGRA};
    if (sprite.book != painter->book || !painter->drawings[sprite.drawing].part.width ||
        fk_edges_empty(brush.clip) || brush.clip.right - brush.clip.left < FK_BLOCK)
        return fk_canvas_draw(canvas, sprite, place, error);

    const fk_compiled *compiled = &painter->drawings[sprite.drawing];
    fk_stamp stamp;
    if (compiled->blocks && (canvas->width | canvas->height) <= FK_STAMP_MAX_CANVAS &&
        plan_stamp(compiled, &sprite, &place, &stamp))
        stamp_sprite(painter, &brush, &stamp);
    else
        sweep_sprite(painter, canvas, &brush, &sprite, &place);
    return true;
}
