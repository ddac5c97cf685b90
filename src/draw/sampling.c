#include "draw/sampling.h"

#include <math.h>

static double snap_to_subpixel(float coordinate) {
    return floor((double)coordinate * FK_SUBPIXELS + 0.5) / FK_SUBPIXELS;
}

static int64_t to_ramp_units(double value) {
    return (int64_t)(value * (double)FK_RAMP_ONE + (value < 0 ? -0.5 : 0.5));
}

/* `x` and `y` lead from the drawing's origin to the first sample. False if the ramp would overflow
 * on this canvas: the drawing is then far away, far thinner than a pixel, or not a number. */
static bool find_ramp(double right, double down, double x, double y, const fk_canvas *canvas,
                      fk_ramp *ramp) {
    double start = right * x + down * y;
    if (!(fabs(start) + fabs(right) * canvas->width + fabs(down) * canvas->height < 0x1p30))
        return false;
    *ramp = (fk_ramp){to_ramp_units(start), to_ramp_units(right), to_ramp_units(down)};
    return true;
}

/* Narrows one axis of the canvas to where the part lies, given where the drawing's axes lead on it.
 * It keeps `slack` of the drawing's pixels to spare, so that the ramps alone decide what shows. */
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
    double slack = ((double)canvas->width + canvas->height + 4096) / (double)FK_RAMP_ONE;
    narrow_to_part(&edges.left, &edges.right, x, right.x, down.x, part, slack);
    narrow_to_part(&edges.top, &edges.bottom, y, right.y, down.y, part, slack);
    sampling->edges = edges;

    double area = (double)right.x * down.y - (double)right.y * down.x;
    if (fk_edges_empty(edges) || area == 0)
        return false;
    double shrink = 1 / area, sample = 0.5 + 0.5 / FK_SUBPIXELS;
    x = sample - x;
    y = sample - y;
    return find_ramp(down.y * shrink, -down.x * shrink, x, y, canvas, &sampling->u) &&
           find_ramp(-right.y * shrink, right.x * shrink, x, y, canvas, &sampling->v);
}
