/* The plain renderer, a pixel at a time: the reference that every faster way must equal. */
#include "draw/canvas.h"

#include "book/pixels.h"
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

void fk_canvas_clear(const fk_canvas *canvas, fk_colour colour) {
    fk_edges edges = fk_canvas_edges(canvas);
    if (fk_edges_empty(edges))
        return;
    colour = fk_premultiply(colour);
    if (canvas->channels == FK_BGRA)
        colour = (fk_colour){colour.b, colour.g, colour.r, colour.a};
    uint8_t *first_row = fk_canvas_pixel(canvas, edges.left, edges.top);
    size_t size = (size_t)(edges.right - edges.left) * 4;
    for (size_t at = 0; at < size; at += 4)
        memcpy(first_row + at, &colour, 4);
    for (int y = edges.top + 1; y < edges.bottom; y++)
        memmove(fk_canvas_pixel(canvas, edges.left, y), first_row, size);
}

/* The view's pixel at a point of the untrimmed drawing, or NULL if it stores none there. */
static const uint8_t *sample_view(const fk_view *view, int64_t u, int64_t v) {
    int64_t x = u / FK_RAMP_ONE - view->trimmed.x, y = v / FK_RAMP_ONE - view->trimmed.y;
    if (u < 0 || v < 0 || x < 0 || y < 0 || x >= view->trimmed.width || y >= view->trimmed.height)
        return NULL;
    return fk_view_pixel(view, (int)x, (int)y);
}

static void blend_channel(uint8_t *under, uint8_t over, uint8_t alpha) {
    int sum = over + fk_multiply(*under, (uint8_t)(255 - alpha));
    *under = (uint8_t)FK_MIN(sum, 255);
}

/* `red` is the byte of the canvas's pixel that holds it. */
static void blend_pixel(uint8_t *pixel, int red, const uint8_t *art, bool premultiplied,
                        fk_colour factor) {
    uint8_t weight = premultiplied ? 255 : art[3], alpha = fk_multiply(art[3], factor.a);
    if (!weight)
        return;
    blend_channel(&pixel[red], fk_multiply(fk_multiply(art[0], weight), factor.r), alpha);
    blend_channel(&pixel[1], fk_multiply(fk_multiply(art[1], weight), factor.g), alpha);
    blend_channel(&pixel[2 - red], fk_multiply(fk_multiply(art[2], weight), factor.b), alpha);
    blend_channel(&pixel[3], alpha, alpha);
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

    fk_colour factor = fk_place_factor(&place);
    int red = canvas->channels == FK_BGRA ? 2 : 0;
    for (int y = sampling.edges.top; y < sampling.edges.bottom; y++) {
        uint8_t *row = fk_canvas_pixel(canvas, 0, y);
        for (int x = sampling.edges.left; x < sampling.edges.right; x++) {
            const uint8_t *art =
                sample_view(&view, fk_ramp_at(&sampling.u, x, y), fk_ramp_at(&sampling.v, x, y));
            if (art)
                blend_pixel(row + (ptrdiff_t)x * 4, red, art, view.premultiplied, factor);
        }
    }
    return true;
}
