/* Adding frames, clips, events, inputs and layers to a document. */
#include "document/document.h"

#include "base/time.h"

#include <stdlib.h>
#include <string.h>

fk_document *fk_document_create(fk_context *context) {
    fk_document empty = {.context = context, .tick = FK_DEFAULT_TICK};
    return fk_arena_copy(&context->arena, &empty, 1, sizeof empty);
}

bool fk_document_add_frame(fk_document *document, fk_frame frame) {
    fk_arena *arena = &document->context->arena;
    if (!fk_context_admit_frames(document->context, (int64_t)document->frames.count + 1))
        return false;
    fk_frame *kept = fk_arena_copy(arena, &frame, 1, sizeof frame);
    return kept && FK_PUSH(arena, &document->frames, kept);
}

bool fk_document_add_image(fk_document *document, fk_image *image, fk_time hold) {
    if (!image)
        return false;
    fk_drawing whole = {.area = {0, 0, image->width, image->height},
                        .width = image->width,
                        .height = image->height};
    return fk_document_add_frame(document, (fk_frame){image, whole, {.hold = hold}});
}

static bool push_clip(fk_document *document, fk_document_clip clip) {
    fk_arena *arena = &document->context->arena;
    return fk_names_set(&document->clip_names, arena, clip.plan.name, document->clips.count) &&
           FK_PUSH(arena, &document->clips, clip);
}

static bool check_tag_frame(fk_document *document, const fk_tag *tag, int frame) {
    return (frame >= 0 && frame < document->frames.count) ||
           fk_invalid(document->context, "tag '%s' points to frame %d, but the file has %d frames",
                      tag->name, frame, document->frames.count);
}

bool fk_document_add_tag(fk_document *document, fk_tag tag) {
    fk_span span = tag.span;
    if (tag.frames ? tag.count <= 0 : span.first > span.last)
        return fk_invalid(document->context, "tag '%s' has no frames", tag.name);
    if (!tag.frames && !(check_tag_frame(document, &tag, span.first) &&
                         check_tag_frame(document, &tag, span.last)))
        return false;
    for (int i = 0; tag.frames && i < tag.count; i++)
        if (!check_tag_frame(document, &tag, tag.frames[i]))
            return false;
    fk_clip_plan plan = {.name = *tag.name ? tag.name : "unnamed",
                         .count = tag.frames ? tag.count : span.last - span.first + 1,
                         .drawings = tag.frames,
                         .first = tag.frames ? 0 : span.first,
                         .reverse = span.reverse,
                         .pingpong = span.pingpong,
                         .passes = span.passes};
    return push_clip(document, (fk_document_clip){.plan = plan});
}

typedef struct numbered_span {
    fk_span span;
    int number;
} numbered_span;

static int compare_spans(const void *left, const void *right) {
    const numbered_span *a = left, *b = right;
    if (a->span.first != b->span.first)
        return a->span.first - b->span.first;
    return a->span.last != b->span.last ? b->span.last - a->span.last : a->number - b->number;
}

bool fk_document_nest_tags(fk_document *document) {
    size_t room = (size_t)document->clips.count;
    if (room < 2 || document->complete)
        return true;
    numbered_span *sorted = fk_arena_take(&document->context->arena, room, sizeof *sorted);
    fk_span *spans = fk_arena_take(&document->context->arena, room, sizeof *spans);
    if (!sorted || !spans)
        return false;
    int count = 0;
    for (int i = 0; i < document->clips.count; i++) {
        const fk_clip_plan *plan = &document->clips.items[i].plan;
        fk_span span = {plan->first, plan->first + plan->count - 1, plan->reverse, plan->pingpong,
                        plan->passes};
        if (!plan->drawings)
            sorted[count++] = (numbered_span){span, i};
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_spans);
    for (int i = 0; i < count; i++) {
        spans[i] = sorted[i].span;
        document->clips.items[sorted[i].number].extras.nesting =
            (fk_nesting){spans, count, spans[i].first};
    }
    return true;
}

bool fk_document_admit_steps(fk_document *document, int64_t count) {
    int limit = document->context->options.limits.steps;
    document->step_count += count;
    return document->step_count <= limit ||
           fk_past_limit(document->context, "the book goes past the limit of %d steps", limit);
}

/* Two clips of one name come from two lines of a .flick, or else from two files of a pack. */
static bool fail_name_taken(fk_context *context, const fk_document_clip *earlier) {
    const char *name = earlier->plan.name;
    if (context->at.line)
        return fk_invalid(context,
                          "%s has a clip named '%s' too; give one of the sources a `prefix`",
                          fk_context_name_line(context, earlier->location).text, name);
    if (strcmp(earlier->location.path, context->at.path) == 0)
        return fk_invalid(context, "it is given as an input twice");
    return fk_invalid(
        context,
        "its clip '%s' has the same name as a clip from %s; rename one file, or if one is an "
        "export of the other, move the export away or list only the files that you want",
        name, earlier->location.path);
}

bool fk_document_add_clip(fk_document *document, fk_document_clip clip) {
    int known = fk_names_find(&document->clip_names, clip.plan.name);
    if (known != FK_NONE)
        return fail_name_taken(document->context, &document->clips.items[known]);
    if (!clip.location.line)
        clip.location = document->context->at;
    return fk_document_admit_steps(document, fk_clip_step_total(&clip)) &&
           push_clip(document, clip);
}

bool fk_document_add_late_clip(fk_document *document, fk_document_clip clip) {
    clip.late = true;
    return FK_PUSH(&document->context->arena, &document->late_clips, clip);
}

bool fk_document_settle_late_clips(fk_document *document) {
    for (int i = 0; i < document->late_clips.count; i++) {
        fk_document_clip clip = document->late_clips.items[i];
        if (fk_names_find(&document->clip_names, clip.plan.name) == FK_NONE &&
            !fk_document_add_clip(document, clip))
            return false;
    }
    document->late_clips.count = 0;
    return true;
}

int fk_document_add_event(fk_document *document, const char *name) {
    fk_arena *arena = &document->context->arena;
    int event = fk_names_find(&document->event_names, name);
    if (event != FK_NONE)
        return event;
    event = document->events.count;
    bool ok = (*name || fk_invalid(document->context, "an event needs a name")) &&
              fk_names_set(&document->event_names, arena, name, event) &&
              FK_PUSH(arena, &document->events, name);
    return ok ? event : FK_NONE;
}

bool fk_document_add_input(fk_document *document, fk_document_input input) {
    fk_arena *arena = &document->context->arena;
    if (!input.location.line)
        input.location = document->context->at;
    return fk_names_set(&document->input_names, arena, input.input.name, document->inputs.count) &&
           FK_PUSH(arena, &document->inputs, input);
}

int fk_document_add_slot(fk_document *document, const char *name) {
    fk_arena *arena = &document->context->arena;
    int slot = fk_names_find(&document->slot_names, name);
    if (slot != FK_NONE)
        return slot;
    slot = document->slots.count;
    fk_document_slot added = {.name = name, .location = document->context->at};
    bool ok = fk_names_set(&document->slot_names, arena, name, slot) &&
              FK_PUSH(arena, &document->slots, added);
    return ok ? slot : FK_NONE;
}

bool fk_document_add_layer(fk_document *document, fk_document_layer layer) {
    fk_context *context = document->context;
    fk_names *choices = &document->slots.items[layer.layer.slot].choices;
    if (!layer.location.line)
        layer.location = context->at;
    return fk_context_spend(context, sizeof layer) &&
           fk_names_set(choices, &context->arena, layer.layer.choice, 0) &&
           FK_PUSH(&context->arena, &document->layers, layer);
}

fk_step *fk_document_take_steps(fk_document *document, int64_t count) {
    return fk_document_admit_steps(document, count)
               ? fk_arena_take(&document->context->arena, (size_t)count, sizeof(fk_step))
               : NULL;
}

fk_step fk_document_frame_step(const fk_document *document, int frame) {
    fk_step step = document->frames.items[frame]->step;
    step.drawing = frame;
    return step;
}

fk_step fk_document_clip_step(const fk_document *document, const fk_document_clip *clip,
                              int position) {
    const fk_clip_plan *plan = &clip->plan;
    if (clip->steps)
        return clip->steps[position];
    int frame = plan->first + (plan->drawings ? plan->drawings[position] : position);
    return fk_document_frame_step(document, frame);
}

bool fk_document_own_steps(fk_document *document, fk_document_clip *clip) {
    if (clip->steps && !clip->shares_steps)
        return true;
    int total = fk_clip_step_total(clip);
    fk_step *steps = fk_arena_take(&document->context->arena, (size_t)total, sizeof *steps);
    for (int i = 0; steps && i < total; i++)
        steps[i] = fk_document_clip_step(document, clip, i);
    clip->steps = steps;
    clip->shares_steps = false;
    return steps != NULL;
}

static bool is_in_scope(const fk_document_clip *clip, const fk_source *scope) {
    return !clip->source || clip->source == scope;
}

bool fk_document_get_rule(const fk_document *document, int number, fk_rule *rule) {
    const fk_source *scope = document->rules.items[number].source;
    *rule = document->rules.items[number].rule;
    rule->any |= !rule->from_count;
    if (rule->from_count || !scope)
        return true;
    int count = 0;
    for (int i = 0; i < document->clips.count; i++)
        count += is_in_scope(&document->clips.items[i], scope);
    if (count == document->clips.count)
        return true;
    int *from = fk_context_take(document->context, count, sizeof *from);
    for (int i = 0; from && i < document->clips.count; i++)
        if (is_in_scope(&document->clips.items[i], scope))
            from[rule->from_count++] = i;
    rule->from = from;
    return from != NULL;
}
