#include "export/bake.h"

#include "book/builder.h"
#include "draw/sprite.h"

#include <string.h>

/* A rectangle around the origin of the world, in which frames are lined up. */
typedef struct shared_canvas {
    fk_area area;
    fk_vec2 pivot; /* measured from the area's top left */
    bool has_pivot;
} shared_canvas;

/* One way in which a drawing is shown. */
typedef struct variant {
    fk_drawing drawing;
    int earlier; /* the previous variant of the same drawing, counted from 1 */
} variant;

typedef struct baker {
    const fk_book *book;
    fk_bake_options options;
    fk_builder *builder;
    fk_arena *arena;
    FK_LIST(variant) variants; /* numbered as the copy's drawings are */
    int *latest;               /* for each drawing, its last variant, counted from 1 */
    fk_names drawing_names, clip_names;
} baker;

static fk_area join_areas(fk_area a, fk_area b) {
    int left = FK_MIN(a.x, b.x), top = FK_MIN(a.y, b.y);
    return (fk_area){left, top, FK_MAX(a.x + a.width, b.x + b.width) - left,
                     FK_MAX(a.y + a.height, b.y + b.height) - top};
}

/* Mirrors a rectangle of a step's drawing as the step is mirrored. */
static fk_rect flip_rect(const fk_step *step, fk_rect rect) {
    if (step->flip & FK_FLIP_X)
        rect.x = (float)((float)step->anchor->width - rect.x) - rect.width;
    if (step->flip & FK_FLIP_Y)
        rect.y = (float)((float)step->anchor->height - rect.y) - rect.height;
    return rect;
}

static fk_vec2 flip_point(const fk_step *step, fk_vec2 point) {
    fk_rect rect = flip_rect(step, (fk_rect){point.x, point.y, 0, 0});
    return (fk_vec2){rect.x, rect.y};
}

static fk_area step_bounds(const fk_step *step) {
    return fk_drawing_pixel_bounds(step->anchor, step->flip);
}

/* The pivot keeps the fraction of a pixel that it has in the first step. */
static shared_canvas canvas_around(const fk_step *steps, int count) {
    fk_area first = step_bounds(steps);
    shared_canvas canvas = {.area = first};
    for (int i = 0; i < count; i++) {
        canvas.area = join_areas(canvas.area, step_bounds(&steps[i]));
        canvas.has_pivot |= steps[i].anchor->has_pivot;
    }
    fk_vec2 pivot =
        steps->anchor->has_pivot ? flip_point(steps, steps->anchor->pivot) : canvas.pivot;
    canvas.pivot = (fk_vec2){pivot.x + (float)(first.x - canvas.area.x),
                             pivot.y + (float)(first.y - canvas.area.y)};
    return canvas;
}

static shared_canvas centre_canvas(shared_canvas canvas) {
    fk_area area = canvas.area;
    int x = FK_MAX(-area.x, area.x + area.width), y = FK_MAX(-area.y, area.y + area.height);
    return canvas.has_pivot ? (shared_canvas){{-x, -y, 2 * x, 2 * y}, {(float)x, (float)y}, true}
                            : canvas;
}

static bool variants_match(const fk_drawing *a, const fk_drawing *b) {
    return a->mirror == b->mirror && a->width == b->width && a->height == b->height &&
           a->trim_x == b->trim_x && a->trim_y == b->trim_y && a->has_pivot == b->has_pivot &&
           a->pivot.x == b->pivot.x && a->pivot.y == b->pivot.y;
}

/* Gives the number in the copy of a drawing that is shown in this way. */
static int add_variant(baker *b, int original, fk_drawing drawing) {
    for (int i = b->latest[original]; i; i = b->variants.items[i - 1].earlier)
        if (variants_match(&b->variants.items[i - 1].drawing, &drawing))
            return i - 1;
    if (drawing.mirror != fk_drawing_get(b->book, original)->mirror)
        drawing.name = fk_arena_print(b->arena, "%s-flipped", drawing.name);
    if (!drawing.name ||
        !(drawing.name = fk_unique_name(&b->drawing_names, b->arena, drawing.name, '.')) ||
        !FK_PUSH(b->arena, &b->variants, (variant){drawing, b->latest[original]}))
        return FK_NONE;
    b->latest[original] = b->variants.count;
    return fk_builder_drawing(b->builder, &drawing);
}

static fk_values flip_angle(baker *b, const fk_point *point, fk_flip flip) {
    fk_values old = point->values;
    fk_value *values = fk_arena_copy(b->arena, old.items, (size_t)old.count, sizeof *values);
    for (int i = 0; values && i < old.count; i++) {
        if (values[i].text || strcmp(values[i].name, "angle") != 0)
            continue;
        if (flip & FK_FLIP_X)
            values[i].number = 180 - values[i].number;
        if (flip & FK_FLIP_Y)
            values[i].number = 0 - values[i].number;
    }
    return (fk_values){values, old.count};
}

static void bake_shapes(baker *b, fk_step *step, fk_vec2 shift) {
    fk_box *boxes = fk_arena_copy(b->arena, step->boxes, (size_t)step->box_count, sizeof *boxes);
    fk_point *points =
        fk_arena_copy(b->arena, step->points, (size_t)step->point_count, sizeof *points);
    for (int i = 0; boxes && i < step->box_count; i++) {
        boxes[i].rect = flip_rect(step, boxes[i].rect);
        boxes[i].rect.x += shift.x;
        boxes[i].rect.y += shift.y;
    }
    for (int i = 0; points && i < step->point_count; i++) {
        fk_vec2 at = flip_point(step, points[i].at);
        points[i].at = (fk_vec2){at.x + shift.x, at.y + shift.y};
        points[i].values = flip_angle(b, &points[i], step->flip);
    }
    step->boxes = boxes;
    step->points = points;
}

/* No pixel is copied: the drawing only reads its page the other way. */
static fk_step bake_step(baker *b, fk_step step, shared_canvas canvas) {
    fk_area bounds = step_bounds(&step), part = fk_drawing_trimmed(step.anchor);
    int right = bounds.x - canvas.area.x, down = bounds.y - canvas.area.y;
    fk_drawing drawing = *step.anchor;
    drawing.mirror ^= step.flip;
    drawing.trim_x = right + (step.flip & FK_FLIP_X ? bounds.width - part.x - part.width : part.x);
    drawing.trim_y = down + (step.flip & FK_FLIP_Y ? bounds.height - part.y - part.height : part.y);
    drawing.width = canvas.area.width;
    drawing.height = canvas.area.height;
    drawing.has_pivot = canvas.has_pivot;
    drawing.pivot = canvas.pivot;

    bake_shapes(b, &step, (fk_vec2){(float)right, (float)down});
    step.drawing = add_variant(b, step.drawing, drawing);
    step.move_x = fk_step_move(&step, 0);
    step.move_y = fk_step_move(&step, 1);
    step.flip = FK_FLIP_NONE;
    step.has_pivot = false;
    return step;
}

static const char *loop_name(baker *b, const char *clip) {
    const char *wanted = fk_arena_print(b->arena, "%s_loop", clip), *name = NULL;
    while (wanted && (name = fk_unique_name(&b->clip_names, b->arena, wanted, '_')) &&
           fk_clip_find(b->book, name) != FK_NONE)
        continue;
    return name;
}

static void add_baked_clip(baker *b, const fk_clip *clip, const fk_step *steps) {
    const fk_clip *next = fk_clip_get(b->book, clip->next);
    fk_clip_extras extras = {.own_positions = true};
    fk_clip_plan plan = {.name = clip->name,
                         .count = clip->step_count,
                         .steps = steps,
                         .once = clip->loop_from == FK_NONE,
                         .intro = FK_MAX(clip->loop_from, 0),
                         .then = next ? next->name : NULL,
                         .values = clip->values};
    if (plan.intro && b->options.split_introductions) {
        fk_clip_plan intro = {.name = clip->name,
                              .count = plan.intro,
                              .steps = steps,
                              .then = loop_name(b, clip->name),
                              .values = clip->values};
        fk_builder_clip_with(b->builder, &intro, extras);
        plan.name = intro.then;
        plan.steps += plan.intro;
        plan.count -= plan.intro;
        plan.intro = 0;
    }
    fk_builder_clip_with(b->builder, &plan, extras);
}

static void bake_clip(baker *b, int number, shared_canvas canvas) {
    const fk_clip *clip = fk_clip_get(b->book, number);
    const fk_step *steps = fk_clip_steps(b->book, number);
    fk_step *baked = fk_arena_take(b->arena, (size_t)clip->step_count, sizeof *baked);
    if (b->options.canvas == FK_CANVAS_OF_CLIP)
        canvas = canvas_around(steps, clip->step_count);
    for (int i = 0; fk_builder_ok(b->builder) && i < clip->step_count; i++) {
        if (b->options.canvas == FK_CANVAS_OF_FRAME)
            canvas = canvas_around(&steps[i], 1);
        baked[i] = bake_step(b, steps[i], canvas);
    }
    if (fk_builder_ok(b->builder))
        add_baked_clip(b, clip, baked);
}

static void bake_clips(baker *b) {
    const fk_book *book = b->book;
    if (!book->clips.count)
        return;
    shared_canvas canvas = canvas_around(book->steps.items, book->steps.count);
    if (b->options.canvas == FK_CANVAS_CENTRED)
        canvas = centre_canvas(canvas);
    for (int i = 0; fk_builder_ok(b->builder) && i < book->clips.count; i++)
        bake_clip(b, i, canvas);
}

static void bake_book(baker *b) {
    const fk_book *book = b->book;
    fk_builder_tick(b->builder, book->tick);
    for (int i = 0; i < book->pages.count; i++)
        fk_builder_adopt_page(b->builder, fk_page_get(book, i), &(fk_arena){0});
    for (int i = 0; i < book->events.count; i++)
        fk_builder_event(b->builder, fk_event_name(book, i));
    bake_clips(b);
    for (int i = 0; b->options.keep_stills && i < book->drawings.count; i++)
        if (!b->latest[i])
            add_variant(b, i, *fk_drawing_get(book, i));
    for (int i = 0; b->options.keep_rules && i < book->inputs.count; i++)
        fk_builder_copy_input(b->builder, fk_input_get(book, i));
    for (int i = 0; b->options.keep_rules && i < book->rules.count; i++)
        fk_builder_rule(b->builder, fk_rule_get(book, i));
}

fk_book *fk_bake(const fk_book *book, fk_bake_options options, const fk_load_options *load,
                 fk_error *error) {
    baker b = {.book = book, .options = options};
    b.builder = fk_builder_create(&load->allocator, &load->limits);
    b.arena = b.builder ? &b.builder->scratch : NULL;
    /* JavaScript drops the key "__proto__", so no drawing may have that name. */
    if (b.builder &&
        (b.latest = fk_arena_take(b.arena, (size_t)book->drawings.count, sizeof(int))) &&
        fk_names_set(&b.drawing_names, b.arena, "__proto__", 1))
        bake_book(&b);
    return fk_builder_finish(b.builder, error);
}
