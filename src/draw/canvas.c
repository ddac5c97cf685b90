/* The plain renderer draws a pixel at a time. It is the reference that the painter must equal. */
#include "draw/canvas.h"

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

static double snap_to_subpixel(float coordinate) {
    return floor((double)coordinate * FK_SUBPIXELS + 0.5) / FK_SUBPIXELS;
}

static int64_t to_gradient_units(double value) {
    return (int64_t)(value * (double)FK_GRADIENT_ONE + (value < 0 ? -0.5 : 0.5));
}

/* `x` and `y` lead from the drawing's origin to the first sample. It fails if the result would
 * overflow on this canvas, because the drawing is far away, far thinner than a pixel, or not a
 * number. */
static bool find_gradient(double right, double down, double x, double y, const fk_canvas *canvas,
                          fk_gradient *gradient) {
    double start = right * x + down * y;
    if (!(fabs(start) + fabs(right) * canvas->width + fabs(down) * canvas->height < 0x1p30))
        return false;
    *gradient =
        (fk_gradient){to_gradient_units(start), to_gradient_units(right), to_gradient_units(down)};
    /* Weights count from the pixels' centres, and half a step more rounds them to the nearest. */
    if (canvas->smooth)
        gradient->start += FK_GRADIENT_ONE / 2 + FK_GRADIENT_ONE / FK_WEIGHT_ONE / 2;
    return true;
}

/* Narrows one axis of the canvas to where the part lies, given where the drawing's axes lead on it.
 * It keeps `slack` of the drawing's pixels to spare, so that only the gradients decide. */
static void narrow_to_part(int *low, int *high, double origin, double right, double down,
                           fk_area part, double slack) {
    double corner = origin + right * part.x + down * part.y;
    double across = right * part.width, along = down * part.height;
    double middle = corner + (across + along) / 2;
    double reach = (fabs(across) + fabs(along)) / 2 + (fabs(right) + fabs(down)) * slack;
    double least = middle - reach + 0.25, most = middle + reach - 0.25;
    if (least > *low)
        *low = (int)FK_MIN(least, *high);
    if (most < *high)
        *high = most < *low ? *low : (int)most + 1;
}

bool fk_sampling_find(const fk_transform *transform, fk_area part, const fk_canvas *canvas,
                      fk_sampling *sampling) {
    fk_edges edges = fk_canvas_edges(canvas);
    if (fk_edges_empty(edges))
        return false;
    fk_vec2 right = transform->right, down = transform->down;
    double x = snap_to_subpixel(transform->origin.x), y = snap_to_subpixel(transform->origin.y);
    double slack = ((double)canvas->width + canvas->height + 4096) / (double)FK_GRADIENT_ONE;
    if (canvas->smooth)
        slack += 0.5;
    narrow_to_part(&edges.left, &edges.right, x, right.x, down.x, part, slack);
    narrow_to_part(&edges.top, &edges.bottom, y, right.y, down.y, part, slack);
    sampling->edges = edges;

    double area = (double)right.x * down.y - (double)right.y * down.x;
    if (fk_edges_empty(edges) || area == 0)
        return false;
    double shrink = 1 / area, sample = canvas->smooth ? 0.5 : 0.5 + 0.5 / FK_SUBPIXELS;
    x = sample - x;
    y = sample - y;
    return find_gradient(down.y * shrink, -down.x * shrink, x, y, canvas, &sampling->u) &&
           find_gradient(-right.y * shrink, right.x * shrink, x, y, canvas, &sampling->v);
}

bool fk_sprite_sampling(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_view *view,
                        fk_sampling *sampling, fk_error *error) {
    const fk_drawing *drawing = fk_drawing_get(sprite.book, sprite.drawing);
    if (!fk_page_require_pixels(sprite.book, drawing->page, error))
        return false;
    fk_transform transform = fk_sprite_transform(sprite, place);
    *view = fk_drawing_view(sprite.book, drawing);
    if (!view->origin || !fk_sampling_find(&transform, view->trimmed, canvas, sampling))
        *sampling = (fk_sampling){0};
    return true;
}

static void blend_channel(uint8_t *under, uint8_t over, uint8_t alpha) {
    int sum = over + fk_multiply(*under, (uint8_t)(255 - alpha));
    *under = (uint8_t)FK_MIN(sum, 255);
}

/* `red` is the byte of the canvas's pixel that holds it. */
static void blend_pixel(uint8_t *pixel, int red, fk_colour art, fk_colour factor) {
    uint8_t alpha = fk_multiply(art.a, factor.a);
    blend_channel(&pixel[red], fk_multiply(art.r, factor.r), alpha);
    blend_channel(&pixel[1], fk_multiply(art.g, factor.g), alpha);
    blend_channel(&pixel[2 - red], fk_multiply(art.b, factor.b), alpha);
    blend_channel(&pixel[3], alpha, alpha);
}

static void flash_pixel(uint8_t *pixel, int red, uint8_t alpha, fk_colour flash) {
    blend_channel(&pixel[red], fk_multiply(flash.r, alpha), 0);
    blend_channel(&pixel[1], fk_multiply(flash.g, alpha), 0);
    blend_channel(&pixel[2 - red], fk_multiply(flash.b, alpha), 0);
}

/* `x` and `y` are in the untrimmed drawing. Only its own pixels are read, never a neighbour's. */
static fk_colour colour_or_clear(const fk_view *view, int64_t x, int64_t y) {
    x -= view->trimmed.x;
    y -= view->trimmed.y;
    if (x < 0 || y < 0 || x >= view->trimmed.width || y >= view->trimmed.height)
        return (fk_colour){0};
    return fk_premultiplied(view, fk_view_pixel(view, (int)x, (int)y));
}

static uint8_t mix_channel(uint8_t a, uint8_t b, int weight) {
    return (uint8_t)((a * (FK_WEIGHT_ONE - weight) + b * weight + FK_WEIGHT_ONE / 2) /
                     FK_WEIGHT_ONE);
}

static fk_colour mix_colours(fk_colour a, fk_colour b, int64_t coordinate) {
    int weight = (int)fk_gradient_weight(coordinate);
    return (fk_colour){mix_channel(a.r, b.r, weight), mix_channel(a.g, b.g, weight),
                       mix_channel(a.b, b.b, weight), mix_channel(a.a, b.a, weight)};
}

/* It mixes across the drawing and then down it. The colours are premultiplied first, or those of
 * clear pixels would show as a rim. */
static fk_colour smooth_colour(const fk_view *view, const fk_sampling *sampling, int column,
                               int row) {
    int64_t u = fk_gradient_at(&sampling->u, column, row),
            v = fk_gradient_at(&sampling->v, column, row);
    if (u < 0 || v < 0)
        return (fk_colour){0};
    int64_t x = u / FK_GRADIENT_ONE, y = v / FK_GRADIENT_ONE;
    return mix_colours(
        mix_colours(colour_or_clear(view, x - 1, y - 1), colour_or_clear(view, x, y - 1), u),
        mix_colours(colour_or_clear(view, x - 1, y), colour_or_clear(view, x, y), u), v);
}

static fk_colour nearest_colour(const fk_view *view, const fk_sampling *sampling, int column,
                                int row) {
    const uint8_t *art = fk_sample(view, sampling, column, row);
    return art ? fk_premultiplied(view, art) : (fk_colour){0};
}

bool fk_canvas_draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_error *error) {
    if (!sprite.book || !fk_drawing_get(sprite.book, sprite.drawing))
        return true;
    fk_view view;
    fk_sampling sampling;
    if (!fk_sprite_sampling(canvas, sprite, place, &view, &sampling, error))
        return false;

    fk_colour factor = fk_place_factor(&place), flash = fk_place_flash(&place);
    int red = canvas->channels == FK_BGRA ? 2 : 0;
    for (int y = sampling.edges.top; y < sampling.edges.bottom; y++) {
        uint8_t *row = fk_canvas_pixel(canvas, 0, y);
        for (int x = sampling.edges.left; x < sampling.edges.right; x++) {
            fk_colour art = canvas->smooth ? smooth_colour(&view, &sampling, x, y)
                                           : nearest_colour(&view, &sampling, x, y);
            if (fk_is_blank(art))
                continue;
            blend_pixel(row + (ptrdiff_t)x * 4, red, art, factor);
            if (place.flash.a)
                flash_pixel(row + (ptrdiff_t)x * 4, red, art.a, flash);
        }
    }
    return true;
}
