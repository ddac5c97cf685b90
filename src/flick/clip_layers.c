/* Layers that are `for` a clip. The book wants a drawing for each position, but other clips may
 * show the same frames in another order. So each picture is first tied to the frame that it goes
 * over. */
#include "flick/script.h"

#include <stdlib.h>

typedef struct overlay {
    int frame, facing; /* the character's frame and facing */
    int drawing;
} overlay;

typedef struct overlays {
    const fk_clip_plan *plan; /* the clip whose facings the items refer to */
    overlay *items;
    int count;
} overlays;

static int compare_frames(const void *a, const void *b) {
    return ((const overlay *)a)->frame - ((const overlay *)b)->frame;
}

static int compare_overlays(const void *a, const void *b) {
    int order = compare_frames(a, b);
    return order ? order : ((const overlay *)a)->facing - ((const overlay *)b)->facing;
}

/* The first item that is not before the key. */
static int lower_bound(const overlays *all, overlay key) {
    int low = 0, high = all->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_overlays(&all->items[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Two facings may show one frame, so the same facing is tried first, and then any. */
static int drawing_over(const overlays *all, int frame, int facing) {
    overlay key = {frame, facing, 0};
    int at = lower_bound(all, key);
    if (at == all->count || compare_overlays(&all->items[at], &key) != 0)
        at = lower_bound(all, (overlay){frame, 0, 0});
    return at < all->count && all->items[at].frame == frame ? all->items[at].drawing : FK_NONE;
}

static int position_of(const fk_document_clip *clip, int step) {
    return clip->extras.own_positions ? clip->steps[step % clip->plan.count].position
                                      : step % clip->plan.count;
}

static bool add_table(fk_script *script, fk_layer_plan layer, const overlays *all) {
    const fk_document_clip *clip = &script->document->clips.items[layer.clip];
    int64_t count = 0;
    for (int i = 0; i < clip->plan.count; i++)
        count = FK_MAX(count, (int64_t)position_of(clip, i) + 1);
    int64_t size = count * fk_clip_sides(clip);
    int *table = fk_context_spend(script->context, size * (int64_t)sizeof *table) &&
                         fk_script_search(script, fk_clip_step_total(clip))
                     ? fk_arena_take(&script->context->arena, (size_t)size, sizeof *table)
                     : NULL;
    if (!table)
        return false;
    for (int i = 0; i < size; i++)
        table[i] = FK_NONE;
    for (int side = 0, step = 0; side < fk_clip_sides(clip); side++) {
        int facing = clip->plan.facing_count
                         ? fk_find_facing(all->plan->facings, all->plan->facing_count,
                                          clip->plan.facings[side])
                         : 0;
        for (int i = 0; i < clip->plan.count; i++, step++)
            table[side * count + position_of(clip, step)] = drawing_over(
                all, fk_document_clip_step(script->document, clip, step).drawing, facing);
    }
    layer.drawings = table;
    layer.count = (int)count;
    return fk_document_add_layer(script->document, (fk_document_layer){.layer = layer});
}

/* Adds the layer to each clip that is like its own, however many clips are in between. */
static bool add_to_copies(fk_script *script, fk_layer_plan layer, const overlays *all) {
    int mark = script->clips[layer.clip].mark = ++script->mark;
    for (int i = 0; i < script->defined.count; i++) {
        layer.clip = script->defined.items[i];
        fk_clip_notes *notes = &script->clips[layer.clip];
        bool is_copy = false;
        for (int k = 0; k < notes->likes.count; k++)
            is_copy |= script->clips[notes->likes.items[k]].mark == mark;
        if (!fk_script_search(script, 1 + notes->likes.count) ||
            (is_copy && !add_table(script, layer, all)))
            return false;
        notes->mark = is_copy ? mark : notes->mark;
    }
    return true;
}

/* Frames that are numbered through a whole source, and beyond the sheet, count from the lowest. */
static bool counts_from_lowest(const fk_strip *strips, int count, int columns) {
    for (int i = 0; i < count; i++)
        if (!strips[i].is_line && strips[i].highest >= columns)
            return true;
    return false;
}

bool fk_script_add_clip_layer(fk_script *script, fk_layer_plan layer, int columns) {
    const fk_document_clip *clip = &script->document->clips.items[layer.clip];
    const fk_strip *strips = fk_script_strips(script, layer.clip);
    int sides = fk_clip_sides(clip);
    overlays all = {.plan = &clip->plan};
    if (!strips ||
        !(all.items = fk_context_take(script->context, sides * columns, sizeof *all.items)))
        return false;
    bool shifted = counts_from_lowest(strips, sides, columns);
    for (int side = 0; side < sides; side++) {
        fk_strip strip = strips[side];
        int first = shifted ? strip.lowest : 0;
        for (int column = 0; column < columns && first + column <= strip.highest; column++)
            all.items[all.count++] = (overlay){strip.origin + (first + column) * strip.stride, side,
                                               layer.first + side * columns + column};
    }
    qsort(all.items, (size_t)all.count, sizeof *all.items, compare_overlays);
    layer.first = 0;
    return add_table(script, layer, &all) && add_to_copies(script, layer, &all);
}

static bool refit(fk_script *script, fk_document_layer old) {
    const fk_layer_plan *layer = &old.layer;
    const fk_document_clip *clip = &script->brought[layer->clip];
    int total = fk_clip_step_total(clip);
    overlays all = {&clip->plan, fk_context_take(script->context, total, sizeof *all.items), 0};
    if (!all.items)
        return false;
    for (int i = 0; i < total; i++) {
        int side = i / clip->plan.count, position = position_of(clip, i);
        if (position < layer->count)
            all.items[all.count++] =
                (overlay){fk_document_clip_step(script->document, clip, i).drawing, side,
                          layer->drawings[side * layer->count + position]};
    }
    qsort(all.items, (size_t)all.count, sizeof *all.items, compare_overlays);
    return (script->clips[layer->clip].first ? add_table(script, *layer, &all)
                                             : fk_document_add_layer(script->document, old)) &&
           add_to_copies(script, *layer, &all);
}

bool fk_script_refit_clip_layers(fk_script *script) {
    fk_document *document = script->document;
    const fk_document_layer *old = document->layers.items;
    int count = document->layers.count;
    document->layers.items = NULL;
    document->layers.count = document->layers.capacity = 0;
    for (int i = 0; i < count; i++) {
        script->context->at = old[i].location;
        if (!(old[i].layer.drawings ? refit(script, old[i])
                                    : fk_document_add_layer(document, old[i])))
            return false;
    }
    return true;
}
