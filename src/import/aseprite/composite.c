/* Flattening frames: the order of their cels, groups, and frames that repeat. */
#include "import/aseprite/paint.h"

#include <stdlib.h>

/* Linked cels cost a few bytes each, so painting is limited too: to this many times the pixels. */
enum { MOST_COATS = 8 };

_Static_assert(sizeof(fk_colour) == 4, "an image's bytes are used as colours");

/* A cel, or a group that is flattened by itself first. */
typedef struct coat {
    const fk_ase_layer *layer;
    int order, z_index;
    const fk_ase_cel *cels;
    int count;
} coat;

static int back_to_front(const void *a, const void *b) {
    const coat *first = a, *second = b;
    if (first->layer->background != second->layer->background)
        return first->layer->background ? -1 : 1;
    if (first->order != second->order)
        return first->order - second->order;
    return first->z_index - second->z_index;
}

/* A z-index moves a cel among all layers or, where groups are composed, within its own group. */
static coat coat_of(const fk_ase_document *document, const fk_ase_cel *cel, int depth) {
    const fk_ase_layer *layers = document->layers.items, *layer = &layers[cel->layer];
    if (!document->composes_groups)
        return (coat){layer, cel->layer + cel->z_index, cel->z_index, cel, 1};
    while (layer->depth > depth)
        layer = &layers[layer->parent];
    int z_index = layer->group ? 0 : cel->z_index;
    return (coat){layer, layer->place + z_index, z_index, cel, 1};
}

static bool paint_cels(fk_ase_painter *painter, const fk_ase_cel *cels, int count, int depth,
                       fk_colour *canvas);

static bool paint_group(fk_ase_painter *painter, const coat *group, fk_colour *canvas) {
    const fk_ase_document *document = painter->document;
    const fk_ase_layer *layer = group->layer;
    fk_loader *loader = document->loader;
    size_t size = loader->measuring ? 0 : (size_t)document->width * (size_t)document->height;
    fk_colour *own = fk_allocate(&loader->options.allocator, size, sizeof *own, &loader->error);
    bool ok = own && paint_cels(painter, group->cels, group->count, layer->depth + 1, own);
    if (ok)
        fk_ase_blend(canvas, own, size, layer->mode, layer->opacity);
    fk_release(&loader->options.allocator, own);
    return ok;
}

static bool paint_cels(fk_ase_painter *painter, const fk_ase_cel *cels, int count, int depth,
                       fk_colour *canvas) {
    coat *coats = fk_arena_take(&painter->passing, (size_t)count, sizeof *coats);
    if (!coats)
        return false;
    int coat_count = 0;
    for (int i = 0; i < count; i++) {
        coat next = coat_of(painter->document, &cels[i], depth);
        if (coat_count > 0 && coats[coat_count - 1].layer == next.layer)
            coats[coat_count - 1].count++;
        else
            coats[coat_count++] = next;
    }
    qsort(coats, (size_t)coat_count, sizeof *coats, back_to_front);
    bool ok = true;
    for (int i = 0; ok && i < coat_count; i++)
        ok = coats[i].layer->group ? paint_group(painter, &coats[i], canvas)
                                   : fk_ase_paint_cel(painter, coats[i].cels, canvas);
    return ok;
}

static fk_image *paint_frame(fk_ase_painter *painter, const fk_ase_frame *frame) {
    const fk_ase_document *document = painter->document;
    fk_image *image = fk_loader_new_image(document->loader, document->width, document->height);
    painter->palette = frame->palette;
    bool ok = image && paint_cels(painter, frame->cels.items, frame->cels.count, 0,
                                  (fk_colour *)image->pixels);
    fk_arena_free(&painter->passing);
    return ok ? image : NULL;
}

static bool look_alike(const fk_ase_frame *a, const fk_ase_frame *b) {
    if (a->palette != b->palette || a->cels.count != b->cels.count)
        return false;
    for (int i = 0; i < a->cels.count; i++) {
        const fk_ase_cel *first = &a->cels.items[i], *second = &b->cels.items[i];
        if (first->picture != second->picture || first->x != second->x || first->y != second->y ||
            first->z_index != second->z_index || first->opacity != second->opacity)
            return false;
    }
    return true;
}

/* An earlier frame with the same cels, or FK_NONE. The likely ones are the frame before, and the
 * latest that this one links to. */
static int twin_of(const fk_ase_document *document, int number) {
    const fk_ase_frame *frames = document->frames.items, *frame = &frames[number];
    int linked = 0;
    for (int i = 0; i < frame->cels.count; i++)
        linked = FK_MAX(linked, frame->cels.items[i].picture->frame);
    if (linked == number)
        return FK_NONE;
    if (look_alike(frame, &frames[linked]))
        return linked;
    return look_alike(frame, &frames[number - 1]) ? number - 1 : FK_NONE;
}

/* How many pixels are blended to flatten a frame. */
static int64_t work_of(const fk_ase_document *document, const fk_ase_frame *frame) {
    const fk_ase_layer *layers = document->layers.items;
    int64_t work = 0;
    for (int i = 0, previous = FK_NONE; i < frame->cels.count; i++) {
        const fk_ase_cel *cel = &frame->cels.items[i];
        fk_area area = fk_ase_cel_area(document, cel);
        work += (int64_t)area.width * area.height;
        for (int group = layers[cel->layer].parent; document->composes_groups && group > previous;
             group = layers[group].parent)
            work += (int64_t)document->width * document->height;
        previous = cel->layer;
    }
    return work;
}

/* Refuses a file that is too much, before any of it is painted. */
static bool admit_frames(const fk_ase_document *document) {
    fk_loader *loader = document->loader;
    int64_t most = loader->options.limits.pixels, work = 0;
    int distinct = 0, deepest = 0;
    for (int i = 0; i < document->frames.count && work / MOST_COATS <= most; i++) {
        if (twin_of(document, i) == FK_NONE) {
            distinct++;
            work += work_of(document, &document->frames.items[i]);
        }
    }
    for (int i = 0; document->composes_groups && i < document->layers.count; i++)
        deepest = FK_MAX(deepest, document->layers.items[i].depth);

    int64_t before = loader->pixels; /* each image is counted as it is made */
    if (!fk_loader_admit(loader, document->width, document->height, distinct + deepest))
        return false;
    loader->pixels = before;
    return work / MOST_COATS <= most ||
           fk_fail(&loader->error, FK_ERROR_LIMIT,
                   "the layers cover over %d times the limit of %lld decoded pixels", MOST_COATS,
                   (long long)most);
}

bool fk_ase_composite(fk_ase_document *document, fk_source *source) {
    if (!admit_frames(document))
        return false;
    fk_ase_painter painter;
    bool ok = fk_ase_painter_start(&painter, document);
    for (int i = 0; ok && i < document->frames.count; i++) {
        const fk_ase_frame *frame = &document->frames.items[i];
        int twin = twin_of(document, i);
        fk_image *image =
            twin == FK_NONE ? paint_frame(&painter, frame) : source->frames.items[twin].image;
        ok =
            image && fk_source_add_frame(document->loader, source, fk_frame_of(image, frame->hold));
    }
    fk_ase_painter_free(&painter);
    return ok;
}
