/* Adding events and clips to a book, with their steps, facings and values. */
#include "base/time.h"
#include "book/builder.h"

#include <math.h>
#include <stdio.h>

int fk_builder_event(fk_builder *builder, const char *name) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    int event = fk_event_find(book, name);
    if (event != FK_NONE)
        return event;
    const char *copy = fk_builder_name(builder, name);
    if (!copy || (!*copy && !fk_builder_fail(builder, "an event needs a name")))
        return FK_NONE;
    if ((event = fk_event_find(book, copy)) != FK_NONE) /* the copy may have been mended */
        return event;
    event = book->events.count;
    if (!fk_names_set(&book->event_names, &book->arena, copy, event) ||
        !FK_PUSH(&builder->scratch, &book->events, copy))
        return FK_NONE;
    return event;
}

static bool is_point(float x, float y) {
    return fk_is_coordinate(x) && fk_is_coordinate(y);
}

static bool is_move(int pixels) {
    return pixels >= -FK_MAX_MOVE && pixels <= FK_MAX_MOVE;
}

/* What is wrong with a step, or NULL. */
static const char *step_fault(const fk_book *book, const fk_step *step) {
    if (step->hold <= 0 || step->hold > FK_MAX_HOLD)
        return "a step must last longer than 0, and at most a day";
    if (step->flip > FK_FLIP_XY)
        return "a step has an unknown flip";
    if (step->position < 0)
        return "a step's position is negative";
    if (!is_move(step->move_x) || !is_move(step->move_y))
        return "a step moves more than 32767 pixels";
    if (step->event_count < 0 || step->box_count < 0 || step->point_count < 0)
        return "a step has a negative count";
    for (int i = 0; i < step->event_count; i++)
        if (!fk_event_name(book, step->events[i]))
            return "a step has an event that the book does not have";
    for (int i = 0; i < step->box_count; i++) {
        fk_rect box = step->boxes[i].rect;
        if (!is_point(box.x, box.y) || !is_point(box.width, box.height) || box.width < 0 ||
            box.height < 0)
            return "a box is out of range, or has a negative size";
    }
    for (int i = 0; i < step->point_count; i++)
        if (!is_point(step->points[i].at.x, step->points[i].at.y))
            return "a point is out of range";
    return is_point(step->pivot.x, step->pivot.y) ? NULL : "a step's pivot is out of range";
}

static fk_values copy_values(fk_builder *builder, fk_values values) {
    if (values.count < 0)
        fk_builder_fail(builder, "a count of values is negative");
    if (!fk_builder_ok(builder) || !fk_builder_admit_details(builder, values.count))
        return (fk_values){0};
    fk_value *copies = fk_builder_copy(builder, values.items, values.count, sizeof *copies);
    for (int i = 0; copies && i < values.count && fk_builder_ok(builder); i++) {
        fk_value *value = &copies[i];
        if (!value->name || !*value->name ||
            (value->text ? !*value->text : !isfinite(value->number)))
            fk_builder_fail(builder, "a value needs a name, and a number or some text");
        value->name = fk_builder_shared_name(builder, value->name);
        if (value->text)
            *value = (fk_value){value->name, fk_builder_shared_name(builder, value->text), 0};
    }
    return (fk_values){copies, values.count};
}

/* Copies what each facing has of its own. */
static void copy_shapes(fk_builder *builder, fk_step *step) {
    if (!fk_builder_admit_details(builder, (int64_t)step->box_count + step->point_count))
        return;
    fk_box *boxes = fk_builder_copy(builder, step->boxes, step->box_count, sizeof *boxes);
    fk_point *points = fk_builder_copy(builder, step->points, step->point_count, sizeof *points);
    for (int i = 0; boxes && i < step->box_count; i++) {
        boxes[i].name = fk_builder_shared_name(builder, boxes[i].name);
        boxes[i].values = copy_values(builder, boxes[i].values);
    }
    for (int i = 0; points && i < step->point_count; i++) {
        points[i].name = fk_builder_shared_name(builder, points[i].name);
        points[i].values = copy_values(builder, points[i].values);
    }
    step->boxes = boxes;
    step->points = points;
}

/* Copies what the facings share. */
static void copy_events(fk_builder *builder, fk_step *step) {
    if (!fk_builder_admit_details(builder, step->event_count))
        return;
    step->events = fk_builder_copy(builder, step->events, step->event_count, sizeof *step->events);
    fk_values *values = fk_builder_copy(builder, step->event_values,
                                        step->event_values ? step->event_count : 0, sizeof *values);
    for (int i = 0; values && i < step->event_count; i++)
        values[i] = copy_values(builder, values[i]);
    step->event_values = values;
    step->values = copy_values(builder, step->values);
}

static fk_step planned_step(const fk_clip_plan *plan, int facing, int position) {
    fk_step step = {0};
    int64_t index = (int64_t)facing * plan->count + position;
    if (plan->steps)
        step = plan->steps[index];
    else if (plan->drawings)
        step.drawing = plan->drawings[index];
    else
        step.drawing = (int)FK_MAX(FK_MIN(plan->first + index, INT32_MAX), FK_NONE);
    if (!step.hold)
        step.hold = plan->hold ? plan->hold : FK_DEFAULT_HOLD;
    if (!step.has_pivot)
        step.pivot = (fk_vec2){0, 0};
    step.flip ^= plan->flip;
    return step;
}

/* The first facing's step, with all that another facing has of its own. */
static fk_step seen_from(fk_step shared, const fk_step *own) {
    shared.drawing = own->drawing;
    shared.flip = own->flip;
    shared.boxes = own->boxes;
    shared.box_count = own->box_count;
    shared.points = own->points;
    shared.point_count = own->point_count;
    shared.has_pivot = own->has_pivot;
    shared.pivot = own->pivot;
    shared.behind = own->behind;
    return shared;
}

static bool check_step(fk_builder *builder, const fk_clip *clip, const fk_step *step) {
    if (!fk_drawing_get(builder->book, step->drawing))
        return fk_builder_fail(builder, "clip '%s' shows drawing %d, but the book has %d",
                               clip->name, step->drawing, builder->book->drawings.count);
    const char *fault = step_fault(builder->book, step);
    if (!fault && step->hold > FK_MAX_TIME - step->start)
        fault = "it is over 200 years long";
    return !fault || fk_builder_fail(builder, "clip '%s': %s", clip->name, fault);
}

static bool push_step(fk_builder *builder, fk_step step, int facing) {
    step.clip = builder->book->clips.count;
    step.facing = facing;
    return fk_builder_ok(builder) && FK_PUSH(&builder->scratch, &builder->book->steps, step);
}

static bool add_first_facing(fk_builder *builder, fk_book_clip *added, const fk_clip_plan *plan,
                             const int *positions, bool own_positions) {
    fk_clip *clip = &added->clip;
    for (int i = 0; i < clip->step_count; i++) {
        fk_step step = planned_step(plan, 0, positions[i]);
        step.position = own_positions ? step.position : positions[i];
        step.start = clip->length;
        if (!check_step(builder, clip, &step))
            return false;
        added->last_position = FK_MAX(added->last_position, step.position);
        clip->length += step.hold;
        copy_events(builder, &step);
        copy_shapes(builder, &step);
        if (!push_step(builder, step, 0))
            return false;
    }
    return true;
}

static bool add_own_facing(fk_builder *builder, const fk_book_clip *added, const fk_clip_plan *plan,
                           const int *positions, int facing) {
    for (int i = 0; i < added->clip.step_count; i++) {
        fk_step own = planned_step(plan, facing, positions[i]);
        fk_step step = seen_from(builder->book->steps.items[added->first_step + i], &own);
        if (!check_step(builder, &added->clip, &step))
            return false;
        copy_shapes(builder, &step);
        if (!push_step(builder, step, facing))
            return false;
    }
    return true;
}

static bool add_mirrored_facing(fk_builder *builder, const fk_book_clip *added, int facing) {
    int count = added->clip.step_count;
    int first = added->first_step + added->clip.facings[facing].mirror_of * count;
    for (int i = 0; i < count; i++) {
        fk_step step = builder->book->steps.items[first + i];
        step.flip ^= FK_FLIP_X;
        if (!push_step(builder, step, facing))
            return false;
    }
    return true;
}

static bool admit_facings(fk_builder *builder, const fk_clip *clip) {
    int limit = builder->limits.steps;
    return (int64_t)clip->step_count * clip->facing_count <= limit - builder->book->steps.count ||
           fk_fail(&builder->error, FK_ERROR_LIMIT,
                   "clip '%s' takes the book past the limit of %d steps", clip->name, limit);
}

static bool add_steps(fk_builder *builder, fk_book_clip *added, const fk_clip_plan *plan,
                      fk_clip_extras extras) {
    fk_clip *clip = &added->clip;
    fk_arena arena = fk_arena_start(&builder->scratch.allocator, &builder->error);
    fk_unrolled order;
    bool ok = fk_unroll(plan, extras.nesting, builder->book->steps.count, builder->limits.steps,
                        &arena, &order);
    clip->step_count = order.positions.count;
    clip->loop_from = order.loop_from;
    ok = ok && admit_facings(builder, clip) &&
         add_first_facing(builder, added, plan, order.positions.items, extras.own_positions);
    for (int facing = 1; ok && facing < clip->facing_count; facing++)
        ok = facing < added->own_facings
                 ? add_own_facing(builder, added, plan, order.positions.items, facing)
                 : add_mirrored_facing(builder, added, facing);
    fk_arena_free(&arena);
    return ok;
}

/* The digits are printed as integers, because printing a float follows the locale. */
static const char *facing_name(fk_builder *builder, float angle) {
    static const char *const words[] = {"right", "down-right", "down", "down-left",
                                        "left",  "up-left",    "up",   "up-right"};
    for (int i = 0; i < FK_COUNT(words); i++)
        if (fk_angles_match(angle, 45.0F * (float)i))
            return words[i];
    int hundredths = (int)lround((double)angle * 100);
    char text[32];
    int length = snprintf(text, sizeof text, "%d.%02d", hundredths / 100, hundredths % 100);
    text[length - (hundredths % 10 ? 0 : hundredths % 100 ? 1 : 3)] = 0;
    return fk_builder_shared_name(builder, text);
}

/* Appends a facing, unless the clip has one at that angle already. */
static bool add_facing(fk_builder *builder, fk_facing *facings, int *count, float degrees,
                       int mirror_of) {
    float angle = (float)((double)degrees - 360 * floor((double)degrees / 360));
    angle = angle < 360 ? angle : 0;
    for (int i = 0; i < *count; i++)
        if (fk_angles_match(facings[i].angle, angle))
            return false;
    facings[(*count)++] =
        (fk_facing){facing_name(builder, angle), angle, fk_direction_of(angle), mirror_of};
    return true;
}

static bool add_facings(fk_builder *builder, fk_book_clip *added, const fk_clip_plan *plan) {
    fk_clip *clip = &added->clip;
    fk_facing facings[2 * FK_MAX_FACINGS];
    if (plan->facing_count < 0 || plan->facing_count > FK_MAX_FACINGS)
        return fk_builder_fail(builder, "clip '%s' has %d facings, but the limit is %d", clip->name,
                               plan->facing_count, FK_MAX_FACINGS);
    for (int i = 0; i < plan->facing_count; i++)
        if (!fk_is_coordinate(plan->facings[i]) ||
            !add_facing(builder, facings, &clip->facing_count, plan->facings[i], FK_NONE))
            return fk_builder_fail(builder,
                                   "clip '%s' has a facing twice, or an angle that is out of range",
                                   clip->name);
    added->own_facings = clip->facing_count;
    for (int i = 0; i < added->own_facings; i++)
        add_facing(builder, facings, &clip->facing_count, 180 - facings[i].angle, i);
    clip->facings = fk_builder_copy(builder, facings, clip->facing_count, sizeof *facings);
    return fk_builder_ok(builder);
}

static bool check_plan(fk_builder *builder, const char *name, const fk_clip_plan *plan) {
    if (!*name)
        return fk_builder_fail(builder, "a clip needs a name");
    if (fk_clip_find(builder->book, name) != FK_NONE)
        return fk_builder_fail(builder, "there are two clips named '%s'", name);
    if (plan->count <= 0)
        return fk_builder_fail(builder, "clip '%s' has no frames", name);
    if (plan->passes < 0)
        return fk_builder_fail(builder, "clip '%s' has a negative count of passes", name);
    if (plan->intro < 0 || plan->intro >= plan->count)
        return fk_builder_fail(builder,
                               "clip '%s' has %d frames, so it cannot loop from position %d", name,
                               plan->count, plan->intro);
    return true;
}

static bool note_next_clip(fk_builder *builder, int clip, const char *name) {
    fk_next_clip next = {clip, fk_builder_shared_name(builder, name)};
    return next.name && FK_PUSH(&builder->scratch, &builder->next_clips, next);
}

int fk_builder_clip_with(fk_builder *builder, const fk_clip_plan *plan, fk_clip_extras extras) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    int number = book->clips.count;
    fk_book_clip added = {.clip = {.name = fk_builder_name(builder, plan->name), .next = FK_NONE},
                          .first_step = book->steps.count};
    added.clip.values = copy_values(builder, plan->values);
    bool ok = added.clip.name && check_plan(builder, added.clip.name, plan) &&
              add_facings(builder, &added, plan) && add_steps(builder, &added, plan, extras) &&
              (!plan->then || note_next_clip(builder, number, plan->then)) &&
              fk_names_set(&book->clip_names, &book->arena, added.clip.name, number) &&
              FK_PUSH(&builder->scratch, &book->clips, added);
    return ok ? number : FK_NONE;
}

int fk_builder_clip(fk_builder *builder, const fk_clip_plan *plan) {
    return fk_builder_clip_with(builder, plan, (fk_clip_extras){0});
}
