/* Building a book from a document. */
#include "document/document.h"

#include <string.h>

static size_t size_of_values(fk_values values) {
    size_t size = (size_t)values.count * sizeof *values.items;
    for (const fk_value *value = values.items; values.count--; value++)
        size += strlen(value->name) + (value->text ? strlen(value->text) : 0);
    return size;
}

static int64_t size_of_details(fk_step step) {
    size_t size = (size_t)step.event_count * sizeof *step.events + size_of_values(step.values);
    for (int i = 0; step.event_values && i < step.event_count; i++)
        size += size_of_values(step.event_values[i]);
    for (int i = 0; i < step.box_count; i++)
        size += sizeof(fk_box) + strlen(step.boxes[i].name) + size_of_values(step.boxes[i].values);
    for (int i = 0; i < step.point_count; i++)
        size +=
            sizeof(fk_point) + strlen(step.points[i].name) + size_of_values(step.points[i].values);
    return (int64_t)size;
}

/* Adds a clip's unrolled steps to `*steps`, and gives the position at which it ends. */
static int count_clip(const fk_document *document, const fk_document_clip *clip, fk_arena *arena,
                      int *steps) {
    fk_context *context = document->context;
    int limit = context->options.limits.steps, sides = fk_clip_sides(clip), end = 0;
    fk_unrolled order;
    /* Each step is there once for each facing, so only that share of the room is left. */
    int used = limit - (limit - *steps) / sides;
    if (!fk_unroll(&clip->plan, clip->extras.nesting, used, limit, arena, &order) ||
        !fk_context_spend(context, (int64_t)size_of_values(clip->plan.values)))
        return FK_NONE;
    for (int i = 0; i < order.positions.count * sides; i++) {
        int position = order.positions.items[i / sides];
        fk_step step =
            fk_document_clip_step(document, clip, i % sides * clip->plan.count + position);
        if (!fk_context_spend(context, size_of_details(step)))
            return FK_NONE;
        if (i % sides == 0)
            end = clip->extras.own_positions ? step.position : position;
    }
    *steps += order.positions.count * sides;
    return end;
}

int fk_document_count_steps(const fk_document *document, int *end_positions) {
    fk_context *context = document->context;
    int steps = 0;
    for (int i = 0; i < document->clips.count; i++) {
        fk_arena arena = fk_arena_start(&context->options.allocator, &context->error);
        context->at = document->clips.items[i].location;
        int end = count_clip(document, &document->clips.items[i], &arena, &steps);
        fk_arena_free(&arena);
        if (end == FK_NONE)
            return FK_NONE;
        if (end_positions)
            end_positions[i] = end;
    }
    return steps;
}

/* An image that only its copies needed is freed as soon as the last of them has been made. */
static bool add_page(fk_context *context, fk_builder *builder, fk_image *image) {
    if (!fk_image_load(context, image))
        return false;
    fk_page page = {image->name, image->width, image->height, image->pixels, false, image->grid};
    image->page = fk_builder_adopt_page(builder, &page, &image->holder);
    if (image->original && !--image->original->users)
        fk_arena_free(&image->original->holder);
    return true;
}

static bool add_drawings(const fk_document *document, fk_builder *builder) {
    fk_context *context = document->context;
    const fk_load_options *options = &context->options;
    int count = document->frames.count;
    for (int i = 0; i < count; i++)
        document->frames.items[i]->image->users++;
    for (int i = 0; i < count && fk_builder_ok(builder); i++) {
        fk_frame frame = *document->frames.items[i];
        context->at = frame.image->named_at;
        if (frame.image->page == FK_NONE) {
            if (options->on_progress)
                options->on_progress(options->user, "decoding", i, count);
            if (!add_page(context, builder, frame.image))
                return false;
        }
        frame.drawing.page = frame.image->page;
        fk_builder_drawing(builder, &frame.drawing);
    }
    return true;
}

/* Names that are not UTF-8 are mended by the builder, so two events may become one there. */
static void add_clip(const fk_document *document, fk_builder *builder, const fk_document_clip *clip,
                     const int *events) {
    fk_arena arena = fk_arena_start(&builder->scratch.allocator, &builder->error);
    fk_clip_plan plan = clip->plan;
    int total = fk_clip_step_total(clip);
    fk_step *steps = fk_arena_take_alone(&arena, (size_t)total, sizeof *steps);
    for (int i = 0; steps && i < total; i++) {
        fk_step *step = &steps[i];
        *step = fk_document_clip_step(document, clip, i);
        int count = step->event_count;
        int *own = count ? fk_arena_take(&arena, (size_t)count, sizeof *own) : NULL;
        for (int k = 0; own && k < count; k++)
            own[k] = events[step->events[k]];
        step->events = own;
    }
    plan.steps = steps;
    fk_builder_clip_with(builder, &plan, clip->extras);
    fk_arena_free(&arena);
}

static void add_clips(const fk_document *document, fk_builder *builder) {
    int *events = fk_arena_take(&builder->scratch, (size_t)document->events.count, sizeof *events);
    fk_builder_tick(builder, document->tick);
    for (int i = 0; events && i < document->events.count; i++)
        events[i] = fk_builder_event(builder, document->events.items[i]);
    for (int i = 0; events && i < document->clips.count && fk_builder_ok(builder); i++) {
        document->context->at = document->clips.items[i].location;
        add_clip(document, builder, &document->clips.items[i], events);
    }
}

static bool outfits_fit(const fk_document *document) {
    for (int i = 0; i < document->slots.count; i++)
        if (i == FK_MAX_SLOTS || document->slots.items[i].choices.count > FK_MAX_CHOICES)
            return false;
    return true;
}

static void add_layers(const fk_document *document, fk_builder *builder) {
    fk_context *context = document->context;
    if (fk_builder_ok(builder) && document->parts.count && !outfits_fit(document)) {
        fk_warn(&context->options, FK_WARNING_LOSS,
                "together the files have too many slots or choices, so the whole book has no "
                "outfits" FK_USE_PARTS);
        return;
    }
    for (int i = 0; i < document->slots.count && fk_builder_ok(builder); i++) {
        context->at = document->slots.items[i].location;
        fk_builder_slot(builder, document->slots.items[i].name);
    }
    for (int i = 0; i < document->layers.count && fk_builder_ok(builder); i++) {
        context->at = document->layers.items[i].location;
        fk_builder_layer(builder, &document->layers.items[i].layer);
    }
}

static bool add_rules(const fk_document *document, fk_builder *builder) {
    for (int i = 0; i < document->inputs.count && fk_builder_ok(builder); i++) {
        const fk_document_input *input = &document->inputs.items[i];
        document->context->at = input->location;
        fk_builder_copy_input(builder, &input->input);
    }
    for (int i = 0; i < document->rules.count && fk_builder_ok(builder); i++) {
        fk_rule rule;
        document->context->at = document->rules.items[i].location;
        if (!fk_document_get_rule(document, i, &rule))
            return false;
        fk_builder_rule(builder, &rule);
    }
    return true;
}

static bool add_parts(const fk_document *document, fk_builder *whole) {
    bool ok = true;
    for (int i = 0; ok && i < document->parts.count && fk_builder_ok(whole); i++) {
        fk_document_part part = document->parts.items[i];
        fk_builder *builder =
            fk_builder_begin_part(whole, part.name, part.first_frame, part.document->frames.count);
        if (!builder)
            break;
        add_clips(part.document, builder);
        add_layers(part.document, builder);
        ok = add_rules(part.document, builder);
        fk_builder_end_part(whole, builder);
    }
    return ok;
}

/* Returns the name of an input that two files of a pack declare differently, or NULL. */
static const char *find_clashing_input(const fk_document *document) {
    for (int i = 0; i < document->inputs.count; i++) {
        const char *name = document->inputs.items[i].input.name;
        if (fk_names_find(&document->input_names, name) != i)
            return name;
    }
    return NULL;
}

/* Why the joined inputs and rules of a pack cannot be those of one book, or NULL if they can. */
static const char *why_rules_do_not_fit(const fk_document *document) {
    bool buffered = false, has_chance = false;
    int numbers = 0;
    for (int i = 0; i < document->inputs.count; i++) {
        numbers += document->inputs.items[i].input.kind == FK_INPUT_NUMBER;
        buffered |= document->inputs.items[i].input.buffer != 0;
    }
    for (int i = 0; i < document->rules.count; i++)
        has_chance |= document->rules.items[i].rule.has_chance;
    if (document->inputs.count > FK_MAX_INPUTS || numbers + buffered + has_chance > FK_MAX_NUMBERS)
        return "together the files have too many inputs";
    return document->rules.count > FK_MAX_RULES ? "together the files have too many rules" : NULL;
}

/* Returns false if the context has failed. The builder keeps its own failures. */
static bool fill_builder(const fk_document *document, fk_builder *builder) {
    int steps = fk_document_count_steps(document, NULL);
    if (steps == FK_NONE)
        return false;
    (void)FK_RESERVE(&builder->scratch, &builder->book->steps, steps);
    if (!add_drawings(document, builder))
        return false;
    add_clips(document, builder);
    add_layers(document, builder);
    if (!add_parts(document, builder))
        return false;
    const char *clash = document->parts.count ? find_clashing_input(document) : NULL;
    const char *reason = document->parts.count ? why_rules_do_not_fit(document) : NULL;
    if (clash && fk_builder_ok(builder))
        fk_warn(&document->context->options, FK_WARNING_LOSS,
                "two files declare the input '%s' in different ways, so the whole book has no "
                "inputs or rules" FK_USE_PARTS,
                clash);
    else if (reason && fk_builder_ok(builder))
        fk_warn(&document->context->options, FK_WARNING_LOSS,
                "%s, so the whole book has no inputs or rules" FK_USE_PARTS, reason);
    return clash || reason || add_rules(document, builder);
}

fk_book *fk_document_build(const fk_document *document) {
    fk_context *context = document->context;
    fk_location whole = context->at;
    fk_builder *builder = fk_builder_create(&context->options.allocator, &context->options.limits);
    if (builder && !fill_builder(document, builder)) {
        fk_builder_discard(builder);
        return NULL;
    }
    if (fk_builder_ok(builder))
        context->at = whole;
    return fk_builder_finish(builder, &context->error);
}
