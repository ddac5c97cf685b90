/* A new pixel is the average of the old ones that it covers, weighted by area and by alpha. At a
 * whole scale it covers only one, and so is sharp. The scale is made a fraction, so that the sums
 * are exact and every machine gives the same bytes. */
#include "pack/scale.h"

#include "book/builder.h"
#include "book/pixels.h"
#include "pack/pack.h"
#include "pack/pictures.h"

#include <math.h>
#include <stdlib.h>

enum { MILLION = 1000000, LARGEST_DENOMINATOR = 1000 };

/* Lengths are counted in units, of which an old pixel has `from` and a new one has `to`. */
typedef struct ratio {
    int64_t from, to;
} ratio;

/* One side of a scaled drawing. */
typedef struct side {
    int length;    /* in new pixels */
    int64_t shift; /* in units, from the new drawing's edge to the old one's */
} side;

typedef struct outline {
    side x, y;
} outline;

static ratio nearest_ratio(double scale) {
    int64_t millionths = llround(scale * MILLION);
    for (int64_t to = 1;; to++) {
        int64_t from = (millionths * to + MILLION / 2) / MILLION;
        if (llabs(from * MILLION - millionths * to) <= to || to == LARGEST_DENOMINATOR)
            return (ratio){from, to};
    }
}

static int64_t divide_down(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static int divide_up(int64_t a, int64_t b) {
    return (int)FK_MIN((a + b - 1) / b, INT32_MAX / 4);
}

static side scale_side(ratio r, int length) {
    return (side){.length = divide_up(length * r.from, r.to)};
}

/* A layer is centred on its character to a whole pixel. So that it still lands in the same place,
 * it takes the size that centres it nearest, and its picture moves by what is left. */
static side centred_side(ratio r, int layer, int character) {
    int64_t offset = divide_down(character - layer, 2) * r.from, pixels = divide_down(offset, r.to);
    return (side){(int)FK_MIN(scale_side(r, character).length - 2 * pixels, INT32_MAX),
                  offset - pixels * r.to};
}

static void fit_overlay(ratio r, const fk_book *book, outline *outlines, int overlay, int drawing) {
    const fk_drawing *layer = fk_drawing_get(book, overlay), *under = fk_drawing_get(book, drawing);
    if (layer)
        outlines[overlay] = (outline){centred_side(r, layer->width, under->width),
                                      centred_side(r, layer->height, under->height)};
}

static void fit_layers(ratio r, const fk_book *book, outline *outlines) {
    for (int i = 0; i < book->layers.count; i++) {
        const fk_layer_plan *layer = &book->layers.items[i].layer;
        for (int k = 0; !layer->point && !layer->drawings && k < layer->count; k++)
            fit_overlay(r, book, outlines, layer->first + k, layer->over + k);
        for (int k = 0; layer->drawings && k < fk_clip_own_steps(book, layer->clip); k++) {
            const fk_step *step = &fk_clip_steps(book, layer->clip)[k];
            fit_overlay(r, book, outlines, fk_layer_overlay(book, layer, step->drawing, step),
                        step->drawing);
        }
    }
}

static outline *plan_outlines(ratio r, const fk_book *book, fk_arena *arena) {
    outline *outlines = fk_arena_take(arena, (size_t)book->drawings.count, sizeof *outlines);
    if (!outlines)
        return NULL;
    for (int i = 0; i < book->drawings.count; i++)
        outlines[i] = (outline){scale_side(r, fk_drawing_get(book, i)->width),
                                scale_side(r, fk_drawing_get(book, i)->height)};
    fit_layers(r, book, outlines);
    for (int i = 0; i < book->parts.count; i++)
        fit_layers(r, book->parts.items[i], outlines + book->parts.items[i]->first_drawing);
    return outlines;
}

/* Sheets are mostly clear, and only what shows is worth the memory. */
static fk_view visible_part(fk_view view) {
    fk_area area = fk_visible_area(&view);
    if (!area.width)
        return (fk_view){0};
    view.origin = fk_view_pixel(&view, area.x, area.y);
    view.trimmed =
        (fk_area){view.trimmed.x + area.x, view.trimmed.y + area.y, area.width, area.height};
    return view;
}

/* The old pixels, along one side, that a new one covers. */
typedef struct cover {
    int64_t start, end; /* in units */
    int first, last;
} cover;

static cover cover_from(ratio r, int64_t start, int old_length) {
    int64_t end = start + r.to;
    return (cover){start, end, (int)(FK_MAX(start, 0) / r.from),
                   (int)FK_MIN((end - 1) / r.from, old_length - 1)};
}

static int64_t overlap(ratio r, const cover *along, int pixel) {
    return FK_MIN(along->end, (pixel + 1) * r.from) - FK_MAX(along->start, pixel * r.from);
}

static void average(ratio r, const fk_view *view, const cover *across, const cover *down,
                    uint8_t *out) {
    int64_t sums[3] = {0}, alpha = 0, whole = r.to * r.to;
    for (int y = down->first; y <= down->last; y++)
        for (int x = across->first; x <= across->last; x++) {
            const uint8_t *pixel = fk_view_pixel(view, x, y);
            int64_t area = overlap(r, across, x) * overlap(r, down, y);
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += area * pixel[channel] * (view->premultiplied ? 255 : pixel[3]);
            alpha += area * pixel[3];
        }
    out[3] = (uint8_t)((alpha + whole / 2) / whole);
    for (int channel = 0; alpha && channel < 3; channel++)
        out[channel] = (uint8_t)FK_MIN((sums[channel] + alpha / 2) / alpha, 255);
}

/* Gives the drawing a page with its visible part. */
static void add_scaled_page(fk_builder *builder, ratio r, const fk_view *view, outline shape,
                            fk_drawing *drawing) {
    fk_area old = view->trimmed;
    int64_t left = old.x * r.from + shape.x.shift, top = old.y * r.from + shape.y.shift;
    drawing->trim_x = (int)(left / r.to);
    drawing->trim_y = (int)(top / r.to);
    int width = drawing->area.width = divide_up(left % r.to + old.width * r.from, r.to);
    int height = drawing->area.height = divide_up(top % r.to + old.height * r.from, r.to);
    if (!fk_limits_admit_image(&builder->limits, width, height, &(int64_t){builder->pixels},
                               &builder->error))
        return;
    fk_arena holder = fk_arena_start(&builder->scratch.allocator, &builder->error);
    uint8_t *pixels = fk_arena_take_alone(&holder, (size_t)height, (size_t)width * 4),
            *out = pixels;
    for (int y = 0; pixels && y < height; y++) {
        cover down = cover_from(r, y * r.to - top % r.to, old.height);
        for (int x = 0; x < width; x++, out += 4) {
            cover across = cover_from(r, x * r.to - left % r.to, old.width);
            average(r, view, &across, &down, out);
        }
    }
    fk_page page = {.width = width, .height = height, .pixels = pixels};
    drawing->page = fk_builder_adopt_page(builder, &page, &holder);
    fk_arena_free(&holder);
}

static float scale_length(ratio r, float length) {
    return (float)((double)length * (double)r.from / (double)r.to);
}

static fk_vec2 scale_point(ratio r, fk_vec2 point) {
    return (fk_vec2){scale_length(r, point.x), scale_length(r, point.y)};
}

static void add_scaled_drawing(fk_builder *builder, ratio r, const fk_book *book,
                               const fk_drawing *old, outline shape) {
    if (!fk_page_require_pixels(book, old->page, &builder->error))
        return;
    fk_drawing drawing = {.name = old->name,
                          .width = shape.x.length,
                          .height = shape.y.length,
                          .has_pivot = old->has_pivot,
                          .pivot = scale_point(r, old->pivot)};
    fk_view view = visible_part(fk_drawing_view(book, old));
    if (view.origin)
        add_scaled_page(builder, r, &view, shape, &drawing);
    fk_builder_drawing(builder, &drawing);
}

static void scale_shapes(ratio r, fk_arena *arena, fk_step *step) {
    fk_box *boxes = fk_arena_copy(arena, step->boxes, (size_t)step->box_count, sizeof *boxes);
    fk_point *points =
        fk_arena_copy(arena, step->points, (size_t)step->point_count, sizeof *points);
    for (int i = 0; boxes && i < step->box_count; i++) {
        fk_rect box = boxes[i].rect;
        boxes[i].rect = (fk_rect){scale_length(r, box.x), scale_length(r, box.y),
                                  scale_length(r, box.width), scale_length(r, box.height)};
    }
    for (int i = 0; points && i < step->point_count; i++)
        points[i].at = scale_point(r, points[i].at);
    step->boxes = boxes;
    step->points = points;
    step->pivot = scale_point(r, step->pivot);
}

/* Halves round away from zero, so that a walk is as long to the left as to the right. */
static int64_t scale_distance(ratio r, int64_t distance) {
    return (2 * distance * r.from + (distance < 0 ? -r.to : r.to)) / (2 * r.to);
}

/* Movement is in whole pixels, so it is the distance so far that is rounded. */
static int scale_move(ratio r, int64_t *so_far, int move) {
    *so_far += move;
    return (int)(scale_distance(r, *so_far) - scale_distance(r, *so_far - move));
}

static void scale_steps(void *user, fk_arena *arena, const fk_book *book, int clip,
                        fk_step *steps) {
    ratio r = *(const ratio *)user;
    int64_t x = 0, y = 0;
    for (int i = 0; i < fk_clip_own_steps(book, clip); i++) {
        if (i == fk_clip_get(book, clip)->loop_from)
            x = y = 0;
        scale_shapes(r, arena, &steps[i]);
        steps[i].move_x = scale_move(r, &x, steps[i].move_x);
        steps[i].move_y = scale_move(r, &y, steps[i].move_y);
    }
}

static void scale_book(fk_builder *builder, const fk_book *book, const fk_pack_options *options) {
    static const uint8_t clear[4];
    ratio r = nearest_ratio(options->scale);
    const outline *outlines = plan_outlines(r, book, &builder->scratch);
    /* A drawing that is all clear needs a page too. */
    fk_builder_page(builder, &(fk_page){.width = 1, .height = 1, .pixels = clear});
    for (int i = 0; outlines && fk_builder_ok(builder) && i < book->drawings.count; i++) {
        fk_pack_progress(options, "scaling", i, book->drawings.count);
        add_scaled_drawing(builder, r, book, fk_drawing_get(book, i), outlines[i]);
    }
    fk_builder_copy_edited_animation(builder, book, scale_steps, &r);
}

fk_book *fk_scale(const fk_book *book, const fk_pack_options *options, fk_error *error) {
    fk_builder *builder = fk_builder_create(&options->load.allocator, &options->load.limits);
    if (builder && options->scale >= 1.0 / FK_MAX_SCALE && options->scale <= FK_MAX_SCALE)
        scale_book(builder, book, options);
    else if (builder)
        fk_builder_fail(builder, "the scale must be from 1/%d to %d", FK_MAX_SCALE, FK_MAX_SCALE);
    return fk_builder_finish(builder, error);
}
