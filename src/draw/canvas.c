/* The plain renderer, a pixel at a time: the reference that every faster way must equal. */
#include "draw/canvas.h"

#include "draw/sampling.h"

fk_canvas fk_canvas_clip(const fk_canvas *canvas, fk_area area) {
    fk_edges edges = fk_edges_within(fk_canvas_edges(canvas), area);
    fk_canvas clipped = *canvas;
    clipped.has_clip = true;
    clipped.clip =
        fk_edges_empty(edges)
            ? (fk_area){0}
            : (fk_area){edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top};
    return clipped;
}

fk_canvas fk_canvas_band(const fk_canvas *canvas, int index, int count) {
    fk_edges edges = fk_canvas_edges(canvas);
    if (fk_edges_empty(edges) || index < 0 || index >= count)
        return fk_canvas_clip(canvas, (fk_area){0});
    int64_t rows = edges.bottom - edges.top;
    int first = (int)(rows * index / count), end = (int)(rows * (index + 1) / count);
    return fk_canvas_clip(canvas, (fk_area){0, edges.top + first, canvas->width, end - first});
}

static fk_colour in_canvas_order(const fk_canvas *canvas, fk_colour colour) {
    return canvas->channels == FK_BGRA ? (fk_colour){colour.b, colour.g, colour.r, colour.a}
                                       : colour;
}

void fk_canvas_clear(const fk_canvas *canvas, fk_colour colour) {
    fk_edges edges = fk_canvas_edges(canvas);
    if (fk_edges_empty(edges))
        return;
    colour = in_canvas_order(canvas, fk_premultiply(colour));
    uint8_t *first_row = fk_canvas_pixel(canvas, edges.left, edges.top);
    size_t size = (size_t)(edges.right - edges.left) * 4;
    for (size_t at = 0; at < size; at += 4)
        memcpy(first_row + at, &colour, 4);
    for (int y = edges.top + 1; y < edges.bottom; y++)
        memmove(fk_canvas_pixel(canvas, edges.left, y), first_row, size);
}

static fk_colour tinted_by(fk_colour colour, fk_colour factor) {
    return (fk_colour){fk_multiply(colour.r, factor.r), fk_multiply(colour.g, factor.g),
                       fk_multiply(colour.b, factor.b), fk_multiply(colour.a, factor.a)};
}

static void blend_pixel(uint8_t *pixel, fk_colour colour) {
    const uint8_t source[4] = {colour.r, colour.g, colour.b, colour.a};
    for (int channel = 0; channel < 4; channel++) {
        int sum = source[channel] + fk_multiply(pixel[channel], (uint8_t)(255 - colour.a));
        pixel[channel] = (uint8_t)FK_MIN(sum, 255);
    }
}

/* The view's premultiplied pixel at a point of the untrimmed drawing; false if it stores none. */
static bool sample_view(const fk_view *view, int64_t u, int64_t v, fk_colour *colour) {
    int64_t x = u / FK_RAMP_ONE - view->trimmed.x, y = v / FK_RAMP_ONE - view->trimmed.y;
    if (u < 0 || v < 0 || x < 0 || y < 0 || x >= view->trimmed.width || y >= view->trimmed.height)
        return false;
    *colour = fk_view_premultiplied(view, (int)x, (int)y);
    return true;
}

bool fk_canvas_draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_error *error) {
    const fk_drawing *drawing = sprite.book ? fk_drawing_get(sprite.book, sprite.drawing) : NULL;
    if (!drawing)
        return true;
    if (!fk_page_require_pixels(sprite.book, drawing->page, error))
        return false;
    fk_view view = fk_drawing_view(sprite.book, drawing);
    fk_transform transform = fk_sprite_transform(sprite, place);
    fk_sampling sampling;
    if (!view.origin || !fk_sampling_find(&transform, view.trimmed, canvas, &sampling))
        return true;

    fk_colour factor = fk_place_factor(&place), colour;
    for (int y = sampling.edges.top; y < sampling.edges.bottom; y++)
        for (int x = sampling.edges.left; x < sampling.edges.right; x++)
            if (sample_view(&view, fk_ramp_at(&sampling.u, x, y), fk_ramp_at(&sampling.v, x, y),
                            &colour))
                blend_pixel(fk_canvas_pixel(canvas, x, y),
                            in_canvas_order(canvas, tinted_by(colour, factor)));
    return true;
}
