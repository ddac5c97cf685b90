/* Appending one document to another, for a .flick's `source` and for the files of a pack. */
#include "document/document.h"

#include <string.h>

typedef struct appender {
    fk_document *to;
    const fk_document *added;
    fk_context *context;
    fk_source *source;
    int *events, *inputs, *slots; /* the new number of each of those that are added */
    int *clips;                   /* the same, but FK_NONE for a late clip that waits */
} appender;

static bool check_options(fk_context *context, const fk_document *added,
                          const fk_source_options *options) {
    const fk_grid *grid = &options->grid;
    if (options->layer_count && !added->has_layers)
        return fk_invalid(context, "`layers` was given, but this source has no layers");
    if (options->tolerance && !options->keyed)
        return fk_invalid(context, "`tolerance` needs a `key`");
    if ((grid->margin || grid->spacing) && !grid->cell_width && !grid->cell_height)
        return fk_invalid(
            context, "`margin` and `spacing` need the size of the `cell`, such as `cell 32x32`");
    return true;
}

static int append_event(const appender *a, int event) {
    const char *name = a->added->events.items[event];
    if (a->events[event] == FK_NONE && fk_context_spend(a->context, (int64_t)strlen(name)))
        a->events[event] = fk_document_add_event(a->to, name);
    return a->events[event];
}

/* The events of a complete document are added later, in the order in which its steps use them. */
static bool append_events(appender *a) {
    a->events = fk_context_take(a->context, a->added->events.count, sizeof *a->events);
    for (int i = 0; a->events && i < a->added->events.count; i++) {
        a->events[i] = FK_NONE;
        if (!a->added->complete && append_event(a, i) == FK_NONE)
            return false;
    }
    return a->events != NULL;
}

static bool append_slots(appender *a) {
    a->slots = fk_context_take(a->context, a->added->slots.count, sizeof *a->slots);
    for (int i = 0; a->slots && i < a->added->slots.count; i++)
        if ((a->slots[i] = fk_document_add_slot(a->to, a->added->slots.items[i].name)) == FK_NONE)
            return false;
    return a->slots != NULL;
}

/* A slot past the limit has no bit. A book with so many has no slots at all, or is refused. */
static uint16_t renumber_behind(const appender *a, unsigned behind) {
    unsigned bits = 0;
    for (int i = 0; behind && i < a->added->slots.count; i++, behind >>= 1)
        if (behind & 1 && a->slots[i] < FK_MAX_SLOTS)
            bits |= 1U << a->slots[i];
    return (uint16_t)bits;
}

/* A hold keeps its time, but it counts ticks only if the two documents have the same tick. */
static bool renumber_step(const appender *a, fk_step *step) {
    step->drawing += a->source->first_frame;
    step->in_ticks &= a->added->tick == a->to->tick;
    step->behind = renumber_behind(a, step->behind);
    if (!step->event_count)
        return true;
    int *events = fk_context_take(a->context, step->event_count, sizeof *events);
    for (int i = 0; events && i < step->event_count; i++)
        if ((events[i] = append_event(a, step->events[i])) == FK_NONE)
            return false;
    step->events = events;
    return events != NULL;
}

static bool append_frame(appender *a, fk_frame frame, const fk_filter *key) {
    const char *name = frame.drawing.name;
    if ((name && !fk_context_spend(a->context, (int64_t)strlen(name))) ||
        (key && !(frame.image = fk_image_filtered(a->context, frame.image, key))))
        return false;
    fk_keyed_image keyed = {frame.image, a->source->options.key, a->context->at};
    if (key && !FK_PUSH(&a->context->arena, &a->context->keyed_images, keyed))
        return false;
    if (!frame.image->named_at.line)
        frame.image->named_at = a->context->at;
    return renumber_step(a, &frame.step) && fk_document_add_frame(a->to, frame);
}

static bool append_frames(appender *a) {
    const fk_source_options *options = &a->source->options;
    const fk_document *added = a->added;
    const fk_filter *key = NULL;
    int count = added->frames.count;
    if ((options->keyed && !(key = fk_key_filter(a->context, options->key, options->tolerance))) ||
        !fk_context_admit_frames(a->context, (int64_t)a->to->frames.count + count))
        return false;
    for (int i = 0; i < count; i++)
        if (!append_frame(a, *added->frames.items[i], key))
            return false;
    if (fk_document_is_sheet(added))
        a->source->sheet = *a->to->frames.items[a->source->first_frame];
    return true;
}

static const char *with_prefix(fk_context *context, const fk_source *source, const char *name) {
    const char *prefix = source->options.prefix;
    return fk_context_print(context, "%s%s", prefix ? prefix : "", name);
}

bool fk_document_add_source_clip(fk_document *document, fk_source *source, fk_document_clip clip) {
    fk_context *context = document->context;
    const char *unique = fk_unique_name(&source->clip_names, &context->arena, clip.plan.name, '.');
    if (unique && unique != clip.plan.name)
        fk_context_warn(context, FK_WARNING_RENAMED,
                        "two clips are named '%s', so the second is renamed to '%s'",
                        clip.plan.name, unique);
    clip.source = source;
    return unique && (clip.plan.name = with_prefix(context, source, unique)) &&
           (!clip.plan.then || (clip.plan.then = with_prefix(context, source, clip.plan.then))) &&
           fk_document_add_clip(document, clip);
}

static bool append_late_clip(appender *a, fk_document_clip clip) {
    clip.plan.first += a->source->first_frame;
    clip.source = a->source;
    if (a->source->options.prefix)
        clip.plan.name = with_prefix(a->context, a->source, clip.plan.name);
    return clip.plan.name && fk_context_spend(a->context, sizeof clip) &&
           fk_document_add_late_clip(a->to, clip);
}

static bool append_clip(appender *a, fk_document_clip clip) {
    const fk_source_options *options = &a->source->options;
    clip.plan.first += a->source->first_frame;
    if (!fk_document_add_source_clip(a->to, a->source, clip))
        return false;
    if (!clip.steps)
        return true;
    int total = fk_clip_step_total(&clip);
    fk_step *steps = fk_arena_copy(&a->context->arena, clip.steps, (size_t)total, sizeof *steps);
    a->to->clips.items[a->to->clips.count - 1].steps = steps;
    for (int i = 0; steps && i < total; i++) {
        if (!renumber_step(a, &steps[i]))
            return false;
        if (options->hold) {
            steps[i].hold = options->hold;
            steps[i].in_ticks = options->in_ticks;
        }
    }
    return steps != NULL;
}

/* A .flick has already placed its late clips. They become late again, unless it has changed
 * them, or a rule or a layer refers to them. */
static void mark_waiting_clips(appender *a) {
    const fk_document *added = a->added;
    for (int i = 0; i < added->clips.count; i++)
        a->clips[i] = added->clips.items[i].late && !added->clips.items[i].steps ? FK_NONE : 0;
    for (int i = 0; i < added->rules.count; i++) {
        const fk_rule *rule = &added->rules.items[i].rule;
        a->clips[rule->to] = 0;
        for (int j = 0; j < rule->from_count; j++)
            a->clips[rule->from[j]] = 0;
    }
    for (int i = 0; i < added->layers.count; i++)
        if (added->layers.items[i].layer.drawings)
            a->clips[added->layers.items[i].layer.clip] = 0;
}

static bool append_clips(appender *a) {
    const fk_document *added = a->added;
    bool ok = (a->clips = fk_context_take(a->context, added->clips.count, sizeof *a->clips));
    if (ok)
        mark_waiting_clips(a);
    for (int i = 0; ok && i < added->clips.count; i++) {
        bool waits = a->clips[i] == FK_NONE;
        a->clips[i] = waits ? FK_NONE : a->to->clips.count;
        ok = waits ? append_late_clip(a, added->clips.items[i])
                   : append_clip(a, added->clips.items[i]);
    }
    for (int i = 0; ok && i < added->late_clips.count; i++)
        ok = append_late_clip(a, added->late_clips.items[i]);
    return ok;
}

/* Documents share an input that has the same name, kind and buffer. */
static bool append_inputs(appender *a) {
    a->inputs = fk_context_take(a->context, a->added->inputs.count, sizeof *a->inputs);
    for (int i = 0; a->inputs && i < a->added->inputs.count; i++) {
        fk_document_input added = a->added->inputs.items[i];
        int known = fk_names_find(&a->to->input_names, added.input.name);
        const fk_input *old = known == FK_NONE ? NULL : &a->to->inputs.items[known].input;
        bool shared = old && old->kind == added.input.kind && old->buffer == added.input.buffer;
        a->inputs[i] = shared ? known : a->to->inputs.count;
        if (!shared && !fk_document_add_input(a->to, added))
            return false;
    }
    return a->inputs != NULL;
}

static bool append_rule(appender *a, int number) {
    fk_document_rule added = {.source = a->source,
                              .location = a->added->rules.items[number].location};
    fk_rule *rule = &added.rule;
    if (!fk_document_get_rule(a->added, number, rule))
        return false;
    int *from = fk_context_take(a->context, rule->from_count, sizeof *from);
    fk_test *tests = fk_context_take(a->context, rule->test_count, sizeof *tests);
    if (!from || !tests || !fk_context_spend(a->context, sizeof added))
        return false;
    for (int i = 0; i < rule->from_count; i++)
        from[i] = a->clips[rule->from[i]];
    for (int i = 0; i < rule->test_count; i++) {
        tests[i] = rule->tests[i];
        tests[i].input = a->inputs[tests[i].input];
    }
    rule->from = from;
    rule->tests = tests;
    rule->to = a->clips[rule->to];
    if (!added.location.line)
        added.location = a->context->at;
    return FK_PUSH(&a->context->arena, &a->to->rules, added);
}

static bool renumber_table(const appender *a, fk_layer_plan *layer) {
    int size = layer->count * fk_clip_sides(&a->added->clips.items[layer->clip]);
    int *table = fk_context_take(a->context, size, sizeof *table);
    for (int i = 0; table && i < size; i++)
        table[i] =
            layer->drawings[i] == FK_NONE ? FK_NONE : layer->drawings[i] + a->source->first_frame;
    layer->drawings = table;
    layer->clip = a->clips[layer->clip];
    return table != NULL;
}

static bool append_layer(appender *a, fk_document_layer added) {
    fk_layer_plan *layer = &added.layer;
    layer->slot = a->slots[layer->slot];
    if (layer->drawings)
        return renumber_table(a, layer) && fk_document_add_layer(a->to, added);
    if (layer->point && !layer->count) { /* Other characters may have a point of that name too. */
        layer->over = 0;
        layer->count = a->added->frames.count;
    }
    layer->first += a->source->first_frame;
    layer->over += a->source->first_frame;
    return fk_document_add_layer(a->to, added);
}

static bool append_animation(appender *a) {
    bool ok = (a->added->rules.count <= FK_MAX_RULES ||
               fk_invalid(a->context, "a book has at most %d rules", FK_MAX_RULES)) &&
              append_inputs(a) && append_clips(a);
    for (int i = 0; ok && i < a->added->rules.count; i++)
        ok = append_rule(a, i);
    for (int i = 0; ok && i < a->added->layers.count; i++)
        ok = append_layer(a, a->added->layers.items[i]);
    return ok;
}

fk_source *fk_document_append(fk_document *document, const fk_document *added,
                              const fk_source_options *options) {
    fk_context *context = document->context;
    fk_source *source = fk_arena_take(&context->arena, 1, sizeof *source);
    if (!source)
        return NULL;
    *source = (fk_source){.options = *options,
                          .location = context->at,
                          .first_frame = document->frames.count,
                          .first_clip = document->clips.count};
    appender a = {.to = document, .added = added, .context = context, .source = source};
    bool ok =
        check_options(context, added, options) && append_events(&a) && append_slots(&a) &&
        append_frames(&a) &&
        (fk_document_is_to_be_cut(added, options) ? fk_document_cut_sheets(document, source, added)
                                                  : append_animation(&a));
    source->frame_count = document->frames.count - source->first_frame;
    for (int i = source->first_frame; i < document->frames.count; i++)
        fk_frame_apply_options(document->frames.items[i], options);
    return ok ? source : NULL;
}

static bool add_part(fk_document *document, fk_document_part part) {
    fk_context *context = document->context;
    const char *wanted = part.name;
    if (!wanted ||
        !(part.name = fk_unique_name(&document->part_names, &context->arena, wanted, '.')))
        return false;
    if (part.name != wanted)
        fk_context_warn(context, FK_WARNING_RENAMED,
                        "two parts are named '%s', so the second is renamed to '%s'", wanted,
                        part.name);
    return FK_PUSH(&context->arena, &document->parts, part);
}

static bool prefix_frames(fk_document *document, const fk_source *source) {
    for (int i = 0; i < source->frame_count; i++) {
        const char **name = &document->frames.items[source->first_frame + i]->drawing.name;
        *name = *name ? with_prefix(document->context, source, *name)
                      : fk_context_print(document->context, "%s%d", source->options.prefix, i);
        if (!*name)
            return false;
    }
    return true;
}

bool fk_document_append_part(fk_document *document, const fk_document *added, const char *prefix) {
    fk_context *context = document->context;
    for (int i = 0; i < added->events.count; i++) /* A pack keeps each file's order of events. */
        if (fk_document_add_event(document, added->events.items[i]) == FK_NONE)
            return false;
    fk_source *source = fk_document_append(document, added, &(fk_source_options){.prefix = prefix});
    if (!source || !prefix_frames(document, source))
        return false;
    int first = source->first_frame;
    bool ok = true;
    if (*prefix) {
        const char *name = fk_arena_text(&context->arena, prefix, strlen(prefix) - 1);
        /* Loose images beside hero.flick have the same prefix, but the .flick is the one that
         * becomes the part. */
        bool gives_way = added->loose && fk_names_find(&document->part_names, name) != FK_NONE;
        ok = gives_way || add_part(document, (fk_document_part){name, first, added});
    }
    for (int i = 0; ok && i < added->parts.count; i++) {
        fk_document_part inner = added->parts.items[i];
        inner.name = with_prefix(context, source, inner.name);
        inner.first_frame += first;
        ok = add_part(document, inner);
    }
    return ok;
}
