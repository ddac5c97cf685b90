#include "import/aseprite/marks.h"

#include <stdlib.h>
#include <string.h>

/* What one frame has gathered. */
typedef struct frame_marks {
    FK_LIST(fk_box) boxes;
    FK_LIST(fk_point) points;
    FK_LIST(int) events;
    fk_names texts;
} frame_marks;

static int by_frame(const void *a, const void *b) {
    return ((const fk_slice_key *)a)->frame - ((const fk_slice_key *)b)->frame;
}

/* How many frames show this key of a sorted slice. */
static int key_length(const fk_slice *slice, int index, int frame_count) {
    const fk_slice_key *key = &slice->keys.items[index];
    int end = index + 1 < slice->keys.count ? FK_MIN(key[1].frame, frame_count) : frame_count;
    return key->bounds.width > 0 && key->bounds.height > 0 ? FK_MAX(end - key->frame, 0) : 0;
}

/* Sorts the keys. A few of them can stand for a great many boxes, so those are counted first. */
static bool admit_slices(fk_context *context, const fk_marks *marks, int frame_count) {
    int64_t boxes = 0;
    for (int i = 0; i < marks->slices.count; i++) {
        const fk_slice *slice = &marks->slices.items[i];
        fk_slice_key *keys = slice->keys.items;
        if (keys)
            qsort(keys, (size_t)slice->keys.count, sizeof *keys, by_frame);
        for (int k = 0; keys && k < slice->keys.count; k++) {
            if (k > 0 && keys[k].frame == keys[k - 1].frame)
                return fk_invalid(context, "slice '%s' has two keys at frame %d", slice->name,
                                  keys[k].frame);
            boxes += key_length(slice, k, frame_count);
        }
    }
    if (boxes > context->options.limits.steps)
        return fk_past_limit(context,
                             "the slices make %lld boxes, which is past the limit of %d steps",
                             (long long)boxes, context->options.limits.steps);
    return fk_context_spend(context, boxes * (int64_t)sizeof(fk_box));
}

static bool mark_key(fk_arena *arena, const char *name, const fk_slice_key *key,
                     frame_marks *gathered, fk_drawing *drawing) {
    fk_vec2 pivot = {key->bounds.x + key->pivot.x, key->bounds.y + key->pivot.y};
    if (strcmp(name, "pivot") == 0) {
        drawing->has_pivot = true;
        drawing->pivot = key->has_pivot ? pivot : fk_rect_centre(key->bounds);
    }
    return FK_PUSH(arena, &gathered->boxes, (fk_box){.name = name, .rect = key->bounds}) &&
           (!key->has_pivot ||
            FK_PUSH(arena, &gathered->points, (fk_point){.name = name, .at = pivot}));
}

static bool mark_slice(fk_arena *arena, const fk_slice *slice, frame_marks *gathered,
                       fk_frame *const *frames, int count) {
    for (int k = 0; k < slice->keys.count; k++) {
        const fk_slice_key *key = &slice->keys.items[k];
        int end = key->frame + key_length(slice, k, count);
        for (int frame = key->frame; frame < end; frame++)
            if (!mark_key(arena, slice->name, key, &gathered[frame], &frames[frame]->drawing))
                return false;
    }
    return true;
}

/* The same text on two layers of a frame is one event. */
static bool mark_text(fk_document *document, const char *text, frame_marks *gathered) {
    fk_context *context = document->context;
    if (!*text || fk_names_find(&gathered->texts, text) != FK_NONE)
        return true;
    int event = fk_document_add_event(document, text);
    return event != FK_NONE && fk_names_set(&gathered->texts, &context->arena, text, event) &&
           FK_PUSH(&context->arena, &gathered->events, event);
}

bool fk_marks_apply(fk_document *document, const fk_marks *marks, int first, int count) {
    fk_context *context = document->context;
    fk_frame *const *frames = document->frames.items + first;
    if (!marks->slices.count && !marks->texts.count)
        return true;
    frame_marks *gathered = fk_arena_take(&context->arena, (size_t)count, sizeof *gathered);
    bool ok = gathered && admit_slices(context, marks, count);
    for (int i = 0; ok && i < marks->slices.count; i++)
        ok = mark_slice(&context->arena, &marks->slices.items[i], gathered, frames, count);
    for (int i = 0; ok && i < marks->texts.count; i++) {
        fk_cel_text cel = marks->texts.items[i];
        ok = cel.frame >= count || mark_text(document, cel.text, &gathered[cel.frame]);
    }
    for (int i = 0; ok && i < count; i++) {
        fk_step *step = &frames[i]->step;
        step->boxes = gathered[i].boxes.items;
        step->box_count = gathered[i].boxes.count;
        step->points = gathered[i].points.items;
        step->point_count = gathered[i].points.count;
        step->events = gathered[i].events.items;
        step->event_count = gathered[i].events.count;
    }
    return ok;
}
