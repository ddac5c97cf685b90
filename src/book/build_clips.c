/* Adding events and clips to a book. */
#include "base/time.h"
#include "book/builder.h"

/* How many events, boxes and points a book may hold for each step that its limits allow. */
enum { DETAILS_A_STEP = 4 };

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
        return "a step must take some time, and at most a day";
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
            return "a step has an event that the book lacks";
    for (int i = 0; i < step->box_count; i++) {
        fk_rect box = step->boxes[i].rect;
        if (!is_point(box.x, box.y) || !is_point(box.width, box.height) || box.width < 0 ||
            box.height < 0)
            return "a box is out of range, or has a negative size";
    }
    for (int i = 0; i < step->point_count; i++)
        if (!is_point(step->points[i].at.x, step->points[i].at.y))
            return "a point is out of range";
    return NULL;
}

/* Boxes and points repeat a few names over many steps, so the book keeps each name once. */
static const char *shared_name(fk_builder *builder, const char *name) {
    int known = fk_names_find(&builder->label_names, name);
    if (known != FK_NONE)
        return builder->labels.items[known];
    const char *copy = fk_builder_name(builder, name);
    bool kept =
        copy && FK_PUSH(&builder->scratch, &builder->labels, copy) &&
        fk_names_set(&builder->label_names, &builder->scratch, copy, builder->labels.count - 1);
    return kept ? copy : NULL;
}

static void *own_copy(fk_builder *builder, const void *items, int count, size_t size) {
    return count ? fk_arena_copy(&builder->book->arena, items, (size_t)count, size) : NULL;
}

static bool copy_details(fk_builder *builder, fk_step *step) {
    int64_t most = (int64_t)builder->limits.steps * DETAILS_A_STEP;
    builder->details += (int64_t)step->event_count + step->box_count + step->point_count;
    if (builder->details > most)
        return fk_fail(&builder->error, FK_ERROR_LIMIT,
                       "past the limit of %lld events, boxes and points", (long long)most);
    fk_box *boxes = own_copy(builder, step->boxes, step->box_count, sizeof *boxes);
    fk_point *points = own_copy(builder, step->points, step->point_count, sizeof *points);
    for (int i = 0; boxes && i < step->box_count; i++)
        boxes[i].name = shared_name(builder, boxes[i].name);
    for (int i = 0; points && i < step->point_count; i++)
        points[i].name = shared_name(builder, points[i].name);
    step->events = own_copy(builder, step->events, step->event_count, sizeof *step->events);
    step->boxes = boxes;
    step->points = points;
    return fk_builder_ok(builder);
}

static fk_step planned_step(const fk_clip_plan *plan, int position) {
    fk_step step = {0};
    if (plan->steps)
        step = plan->steps[position];
    else if (plan->drawings)
        step.drawing = plan->drawings[position];
    else
        step.drawing = (int)FK_MIN((int64_t)plan->first + position, INT32_MAX);
    if (!step.hold)
        step.hold = plan->hold ? plan->hold : FK_DEFAULT_HOLD;
    step.flip ^= plan->flip;
    return step;
}

static bool add_step(fk_builder *builder, fk_clip *clip, fk_step step) {
    if (!fk_drawing_get(builder->book, step.drawing))
        return fk_builder_fail(builder, "clip '%s' shows drawing %d, but the book has %d",
                               clip->name, step.drawing, builder->book->drawings.count);
    const char *fault = step_fault(builder->book, &step);
    if (!fault && step.hold > FK_MAX_TIME - clip->length)
        fault = "it is over 200 years long";
    if (fault)
        return fk_builder_fail(builder, "clip '%s': %s", clip->name, fault);
    step.start = clip->length;
    clip->length += step.hold;
    clip->step_count++;
    return copy_details(builder, &step) && FK_PUSH(&builder->scratch, &builder->book->steps, step);
}

static bool add_steps(fk_builder *builder, fk_book_clip *added, const fk_clip_plan *plan,
                      fk_clip_extras extras) {
    fk_clip *clip = &added->clip;
    fk_arena arena = fk_arena_start(&builder->scratch.allocator, &builder->error);
    fk_unrolled order;
    bool ok = fk_unroll(plan, extras.nesting, builder->book->steps.count, builder->limits.steps,
                        &arena, &order);
    for (int i = 0; ok && i < order.positions.count; i++) {
        fk_step step = planned_step(plan, order.positions.items[i]);
        if (!extras.own_positions)
            step.position = order.positions.items[i];
        added->last_position = FK_MAX(added->last_position, step.position);
        ok = add_step(builder, clip, step);
    }
    clip->loop_from = order.loop_from;
    fk_arena_free(&arena);
    return ok;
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
        return fk_builder_fail(builder, "clip '%s' has %d frames, so its introduction cannot be %d",
                               name, plan->count, plan->intro);
    return true;
}

static bool note_next_clip(fk_builder *builder, int clip, const char *name) {
    fk_next_clip next = {clip, shared_name(builder, name)};
    return next.name && FK_PUSH(&builder->scratch, &builder->next_clips, next);
}

int fk_builder_clip_with(fk_builder *builder, const fk_clip_plan *plan, fk_clip_extras extras) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    int number = book->clips.count;
    fk_book_clip added = {.clip = {.name = fk_builder_name(builder, plan->name), .next = FK_NONE},
                          .first_step = book->steps.count};
    bool ok = added.clip.name && check_plan(builder, added.clip.name, plan) &&
              add_steps(builder, &added, plan, extras) &&
              (!plan->then || note_next_clip(builder, number, plan->then)) &&
              fk_names_set(&book->clip_names, &book->arena, added.clip.name, number) &&
              FK_PUSH(&builder->scratch, &book->clips, added);
    return ok ? number : FK_NONE;
}

int fk_builder_clip(fk_builder *builder, const fk_clip_plan *plan) {
    return fk_builder_clip_with(builder, plan, (fk_clip_extras){0});
}
