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
    narrow_to_part(&edges.left, &edges.right, x, right.x, down.x, part, slack);
    narrow_to_part(&edges.top, &edges.bottom, y, right.y, down.y, part, slack);
    sampling->edges = edges;

    double area = (double)right.x * down.y - (double)right.y * down.x;
    if (fk_edges_empty(edges) || area == 0)
        return false;
    double shrink = 1 / area, sample = 0.5 + 0.5 / FK_SUBPIXELS;
    x = sample - x;
    y = sample - y;
    return find_gradient(down.y * shrink, -down.x * shrink, x, y, canvas, &sampling->u) &&
           find_gradient(-right.y * shrink, right.x * shrink, x, y, canvas, &sampling->v);
}

bool fk_sprite_sampling(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_view *view,
                        fk_sampling *sampling) {
    fk_transform transform = fk_sprite_transform(sprite, place);
    *view = fk_drawing_view(sprite.book, fk_drawing_get(sprite.book, sprite.drawing));
    return view->origin && fk_sampling_find(&transform, view->trimmed, canvas, sampling);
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

static void flash_pixel(uint8_t *pixel, int red, uint8_t alpha, fk_colour flash) {
    blend_channel(&pixel[red], fk_multiply(flash.r, alpha), 0);
    blend_channel(&pixel[1], fk_multiply(flash.g, alpha), 0);
    blend_channel(&pixel[2 - red], fk_multiply(flash.b, alpha), 0);
}

bool fk_canvas_draw(const fk_canvas *canvas, fk_sprite sprite, fk_place place, fk_error *error) {
    const fk_drawing *drawing = sprite.book ? fk_drawing_get(sprite.book, sprite.drawing) : NULL;
    if (!drawing)
        return true;
    if (!fk_page_require_pixels(sprite.book, drawing->page, error))
        return false;
    fk_view view;
    fk_sampling sampling;
    if (!fk_sprite_sampling(canvas, sprite, place, &view, &sampling))
        return true;

    fk_colour factor = fk_place_factor(&place), flash = fk_place_flash(&place);
    int red = canvas->channels == FK_BGRA ? 2 : 0;
    for (int y = sampling.edges.top; y < sampling.edges.bottom; y++) {
        uint8_t *row = fk_canvas_pixel(canvas, 0, y);
        for (int x = sampling.edges.left; x < sampling.edges.right; x++) {
            const uint8_t *art = fk_sample(&view, &sampling, x, y);
            if (art)
                blend_pixel(row + (ptrdiff_t)x * 4, red, art, view.premultiplied, factor);
            if (art && place.flash.a)
                flash_pixel(row + (ptrdiff_t)x * 4, red, art[3], flash);
        }
    }
    return true;
}
