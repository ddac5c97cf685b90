/* Tests whether two placed sprites meet, by their boxes or by their pixels. */
#include "book/pixels.h"
#include "draw/sprite.h"

#include <math.h>
#include <string.h>

typedef struct parallelogram {
    fk_vec2 corners[4];
} parallelogram;

typedef struct interval {
    double low, high;
} interval;

static parallelogram place_rect(const fk_transform *transform, fk_rect rect) {
    parallelogram placed;
    fk_transform_corners(transform, rect, placed.corners);
    return placed;
}

/* Projects a shape onto the line at right angles to `edge`. */
static interval project_shape(const parallelogram *shape, fk_vec2 edge) {
    interval span = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double across = (double)shape->corners[i].x * edge.y - (double)shape->corners[i].y * edge.x;
        span = (interval){FK_MIN(span.low, across), FK_MAX(span.high, across)};
    }
    return span;
}

/* By the separating axis theorem, convex shapes that are apart have a gap along an edge of one. */
static bool has_gap_along_edge(const parallelogram *a, const parallelogram *b) {
    for (int i = 0; i < 2; i++) {
        fk_vec2 edge = {a->corners[i + 1].x - a->corners[i].x,
                        a->corners[i + 1].y - a->corners[i].y};
        interval of_a = project_shape(a, edge), of_b = project_shape(b, edge);
        if (!(of_a.low < of_b.high && of_b.low < of_a.high))
            return true;
    }
    return false;
}

static bool shapes_overlap(const parallelogram *a, const parallelogram *b) {
    return !has_gap_along_edge(a, b) && !has_gap_along_edge(b, a);
}

static bool meets_named_box(const parallelogram *shape, fk_sprite sprite, fk_place place,
                            const char *name) {
    fk_transform transform = fk_sprite_transform(sprite, place);
    for (int i = 0; i < sprite.step->box_count; i++) {
        if (strcmp(sprite.step->boxes[i].name, name) != 0)
            continue;
        parallelogram box = place_rect(&transform, sprite.step->boxes[i].rect);
        if (shapes_overlap(shape, &box))
            return true;
    }
    return false;
}

bool fk_boxes_meet(fk_sprite a, fk_place a_place, const char *a_box, fk_sprite b, fk_place b_place,
                   const char *b_box) {
    if (!a.step || !b.step)
        return false;
    fk_transform transform = fk_sprite_transform(a, a_place);
    for (int i = 0; i < a.step->box_count; i++) {
        if (strcmp(a.step->boxes[i].name, a_box) != 0)
            continue;
        parallelogram box = place_rect(&transform, a.step->boxes[i].rect);
        if (meets_named_box(&box, b, b_place, b_box))
            return true;
    }
    return false;
}

static parallelogram place_box(fk_sprite sprite, fk_place place, const fk_box *box) {
    fk_transform transform = fk_sprite_transform(sprite, place);
    return place_rect(&transform, box->rect);
}

bool fk_box_overlap(fk_sprite a, fk_place a_place, const fk_box *a_box, fk_sprite b,
                    fk_place b_place, const fk_box *b_box, fk_rect *overlap) {
    parallelogram a_shape = place_box(a, a_place, a_box), b_shape = place_box(b, b_place, b_box);
    if (!shapes_overlap(&a_shape, &b_shape))
        return false;
    fk_rect p = fk_corners_bounds(a_shape.corners), q = fk_corners_bounds(b_shape.corners);
    float left = FK_MAX(p.x, q.x), right = FK_MIN(p.x + p.width, q.x + q.width);
    float top = FK_MAX(p.y, q.y), bottom = FK_MIN(p.y + p.height, q.y + q.height);
    *overlap = (fk_rect){left, top, right - left, bottom - top};
    return true;
}

typedef struct pixel_mask {
    fk_view view;
    fk_transform to_world, from_world;
} pixel_mask;

/* Fails if the sprite covers nothing, or its pixels are missing. */
static bool make_mask(fk_sprite sprite, fk_place place, pixel_mask *mask, fk_error *error) {
    const fk_drawing *drawing = fk_drawing_get(sprite.book, sprite.drawing);
    mask->view = fk_drawing_view(sprite.book, drawing);
    mask->to_world = fk_sprite_transform(sprite, place);
    return fk_page_require_pixels(sprite.book, drawing->page, error) && mask->view.origin &&
           fk_transform_invert(&mask->to_world, &mask->from_world);
}

static int clamp_to_pixel(float value, int low, int high) {
    return value > (float)high ? high : value > (float)low ? (int)value : low;
}

/* Returns the stored pixels that a shape in the world may reach, in the drawing's coordinates. */
static fk_area pixels_under(const pixel_mask *mask, const parallelogram *shape) {
    fk_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            fk_transform_point(&mask->from_world, shape->corners[i].x, shape->corners[i].y);
    fk_rect reach = fk_corners_bounds(corners);
    fk_area part = mask->view.trimmed;
    int left = clamp_to_pixel(reach.x, part.x, part.x + part.width);
    int top = clamp_to_pixel(reach.y, part.y, part.y + part.height);
    int right = clamp_to_pixel(ceilf(reach.x + reach.width), left, part.x + part.width);
    int bottom = clamp_to_pixel(ceilf(reach.y + reach.height), top, part.y + part.height);
    return (fk_area){left, top, right - left, bottom - top};
}

/* Looks for an opaque pixel of `mask` that overlaps `shape`, and one of `other` if that is given.
 */
static bool touches_opaque(const pixel_mask *mask, const parallelogram *shape,
                           const pixel_mask *other) {
    fk_area area = pixels_under(mask, shape), part = mask->view.trimmed;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (fk_view_pixel(&mask->view, x - part.x, y - part.y)[3] < 128)
                continue;
            parallelogram pixel = place_rect(&mask->to_world, (fk_rect){(float)x, (float)y, 1, 1});
            if (other ? touches_opaque(other, &pixel, NULL) : shapes_overlap(shape, &pixel))
                return true;
        }
    }
    return false;
}

bool fk_pixels_touch(fk_sprite a, fk_place a_place, fk_sprite b, fk_place b_place,
                     fk_error *error) {
    if (error)
        error->status = FK_OK;
    pixel_mask of_a, of_b;
    if (!a.book || !b.book || !make_mask(a, a_place, &of_a, error) ||
        !make_mask(b, b_place, &of_b, error))
        return false;
    fk_area part = of_b.view.trimmed;
    parallelogram all_of_b =
        place_rect(&of_b.to_world,
                   (fk_rect){(float)part.x, (float)part.y, (float)part.width, (float)part.height});
    return touches_opaque(&of_a, &all_of_b, &of_b);
}
