/* Flattening the frames of an Aseprite file. Frames that have the same cels share one image. */
#include "base/limits.h"
#include "import/aseprite/aseprite.h"

#include <libdeflate.h>
#include <stdlib.h>

/* Linked cels cost a few bytes each, so painting is limited too: to this many times the pixels. */
enum { MOST_OVERDRAW = 8 };

_Static_assert(sizeof(fk_colour) == 4, "an image's bytes are used as colours");

/* No deflate stream grows by more than this. */
enum { GREATEST_RATIO = 1032 };

typedef struct compositor {
    const fk_ase_sprite *sprite;
    const fk_file *file;
    const fk_colour *palette;
    struct libdeflate_decompressor *inflater;
    fk_arena lasting, passing; /* freed after the last frame, and after each frame */
    fk_colour *row;            /* as wide as the canvas */
} compositor;

static bool inflate_data(compositor *painter, fk_ase_data *data, fk_arena *arena,
                         const fk_ase_layer *layer) {
    fk_context *context = painter->sprite->context;
    const uint8_t *stored = painter->file->bytes + data->offset;
    if (!data->compressed)
        data->bytes = stored;
    if (data->bytes)
        return true;
    int64_t size = (int64_t)data->width * data->height * data->count;
    if (size / GREATEST_RATIO <= (int64_t)data->size / data->unit) {
        uint8_t *bytes = fk_arena_take(arena, (size_t)size, (size_t)data->unit);
        if (!bytes)
            return false;
        if (libdeflate_zlib_decompress(painter->inflater, stored, data->size, bytes,
                                       (size_t)(size * data->unit), NULL) == LIBDEFLATE_SUCCESS)
            data->bytes = bytes;
    }
    return data->bytes ||
           fk_invalid(context, "the compressed pixels of layer '%s' are damaged", layer->name);
}

static const uint8_t *unit_at(const fk_ase_data *data, size_t rectangle, int x, int y) {
    size_t row = rectangle * (size_t)data->height + (size_t)y;
    return data->bytes + (row * (size_t)data->width + (size_t)x) * (size_t)data->unit;
}

static fk_colour colour_at(const compositor *painter, const fk_ase_layer *layer,
                           const uint8_t *pixel) {
    switch (painter->sprite->pixel_size) {
    case 4:
        return (fk_colour){pixel[0], pixel[1], pixel[2], pixel[3]};
    case 2:
        return (fk_colour){pixel[0], pixel[0], pixel[0], pixel[1]};
    default:
        if (*pixel == painter->sprite->clear_index && !layer->background)
            return (fk_colour){0};
        return painter->palette[*pixel];
    }
}

/* The pixel that a tilemap shows at x and y, or NULL where it shows none. */
static const uint8_t *tile_pixel(const fk_ase_picture *map, const fk_ase_data *tiles, int x,
                                 int y) {
    const uint8_t *entry = unit_at(&map->data, 0, x / tiles->width, y / tiles->height);
    uint32_t tile = fk_ase_unsigned(entry, (size_t)map->data.unit), id = tile & map->id_mask;
    x %= tiles->width;
    y %= tiles->height;
    if (tile & map->flip_x_mask)
        x = tiles->width - 1 - x;
    if (tile & map->flip_y_mask)
        y = tiles->height - 1 - y;
    int across = tile & map->transpose_mask ? y : x, down = tile & map->transpose_mask ? x : y;
    if ((!id && tiles->first_is_empty) || id >= (uint32_t)tiles->count || across >= tiles->width ||
        down >= tiles->height)
        return NULL;
    return unit_at(tiles, id, across, down);
}

/* Fills the painter's row from x and y of the picture. */
static void fetch_row(compositor *painter, const fk_ase_layer *layer, const fk_ase_picture *picture,
                      int x, int y, int count) {
    for (int i = 0; i < count; i++) {
        const uint8_t *pixel = picture->tiled ? tile_pixel(picture, layer->tiles, x + i, y)
                                              : unit_at(&picture->data, 0, x + i, y);
        painter->row[i] = pixel ? colour_at(painter, layer, pixel) : (fk_colour){0};
    }
}

/* The part of the canvas that a cel covers. */
static fk_area cel_area(const fk_ase_sprite *sprite, const fk_ase_cel *cel) {
    int64_t width = cel->picture->data.width, height = cel->picture->data.height;
    if (cel->picture->tiled) {
        width *= sprite->layers.items[cel->layer].tiles->width;
        height *= sprite->layers.items[cel->layer].tiles->height;
    }
    int left = FK_MAX(cel->x, 0), right = (int)FK_MIN(cel->x + width, sprite->width);
    int top = FK_MAX(cel->y, 0), bottom = (int)FK_MIN(cel->y + height, sprite->height);
    if (left >= right || top >= bottom)
        return (fk_area){0};
    return (fk_area){left, top, right - left, bottom - top};
}

static bool paint_cel(compositor *painter, const fk_ase_cel *cel, fk_colour *canvas) {
    const fk_ase_sprite *sprite = painter->sprite;
    const fk_ase_layer *layer = &sprite->layers.items[cel->layer];
    fk_ase_picture *picture = cel->picture;
    fk_arena *arena = picture->linked ? &painter->lasting : &painter->passing;
    if (!inflate_data(painter, &picture->data, arena, layer) ||
        (picture->tiled && !inflate_data(painter, layer->tiles, &painter->lasting, layer)))
        return false;

    fk_area area = cel_area(sprite, cel);
    int opacity = fk_ase_scale(cel->opacity, layer->opacity);
    for (int y = area.y; y < area.y + area.height; y++) {
        fetch_row(painter, layer, picture, area.x - cel->x, y - cel->y, area.width);
        fk_ase_blend(canvas + (size_t)y * (size_t)sprite->width + area.x, painter->row,
                     (size_t)area.width, layer->mode, opacity);
    }
    return true;
}

/* A cel, or a group that is flattened by itself first. */
typedef struct stack_item {
    const fk_ase_layer *layer;
    int order, z_index;
    const fk_ase_cel *cels;
    int count;
} stack_item;

static int back_to_front(const void *a, const void *b) {
    const stack_item *first = a, *second = b;
    if (first->layer->background != second->layer->background)
        return first->layer->background ? -1 : 1;
    if (first->order != second->order)
        return first->order - second->order;
    return first->z_index - second->z_index;
}

/* A z-index moves a cel among all layers or, where groups are composed, within its own group. */
static stack_item item_of(const fk_ase_sprite *sprite, const fk_ase_cel *cel, int depth) {
    const fk_ase_layer *layers = sprite->layers.items, *layer = &layers[cel->layer];
    if (!sprite->composes_groups)
        return (stack_item){layer, cel->layer + cel->z_index, cel->z_index, cel, 1};
    while (layer->depth > depth)
        layer = &layers[layer->parent];
    int z_index = layer->group ? 0 : cel->z_index;
    return (stack_item){layer, layer->place + z_index, z_index, cel, 1};
}

static bool paint_cels(compositor *painter, const fk_ase_cel *cels, int count, int depth,
                       fk_colour *canvas);

static bool paint_group(compositor *painter, const stack_item *group, fk_colour *canvas) {
    const fk_ase_sprite *sprite = painter->sprite;
    const fk_ase_layer *layer = group->layer;
    fk_context *context = sprite->context;
    size_t size = (size_t)sprite->width * (size_t)sprite->height;
    fk_colour *own = fk_allocate(&context->options.allocator, size, sizeof *own, &context->error);
    bool ok = own && paint_cels(painter, group->cels, group->count, layer->depth + 1, own);
    if (ok)
        fk_ase_blend(canvas, own, size, layer->mode, layer->opacity);
    fk_release(&context->options.allocator, own);
    return ok;
}

static bool paint_cels(compositor *painter, const fk_ase_cel *cels, int count, int depth,
                       fk_colour *canvas) {
    stack_item *items = fk_arena_take(&painter->passing, (size_t)count, sizeof *items);
    if (!items)
        return false;
    int item_count = 0;
    for (int i = 0; i < count; i++) {
        stack_item next = item_of(painter->sprite, &cels[i], depth);
        if (item_count > 0 && items[item_count - 1].layer == next.layer)
            items[item_count - 1].count++;
        else
            items[item_count++] = next;
    }
    qsort(items, (size_t)item_count, sizeof *items, back_to_front);
    bool ok = true;
    for (int i = 0; ok && i < item_count; i++)
        ok = items[i].layer->group ? paint_group(painter, &items[i], canvas)
                                   : paint_cel(painter, items[i].cels, canvas);
    return ok;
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
static int earlier_copy(const fk_ase_sprite *sprite, int number) {
    const fk_ase_frame *frames = sprite->frames.items, *frame = &frames[number];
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
static int64_t work_of(const fk_ase_sprite *sprite, const fk_ase_frame *frame) {
    const fk_ase_layer *layers = sprite->layers.items;
    int64_t work = 0;
    for (int i = 0, previous = FK_NONE; i < frame->cels.count; i++) {
        const fk_ase_cel *cel = &frame->cels.items[i];
        fk_area area = cel_area(sprite, cel);
        work += (int64_t)area.width * area.height;
        for (int group = layers[cel->layer].parent; sprite->composes_groups && group > previous;
             group = layers[group].parent)
            work += (int64_t)sprite->width * sprite->height;
        previous = cel->layer;
    }
    return work;
}

/* Refuses a file that would take too long to paint, before any painting starts. */
static bool admit_frames(const fk_ase_sprite *sprite, int *distinct) {
    fk_context *context = sprite->context;
    int64_t most = context->options.limits.pixels, work = 0;
    int deepest = 0;
    for (int i = 0; i < sprite->frames.count && work / MOST_OVERDRAW <= most; i++) {
        if (earlier_copy(sprite, i) == FK_NONE) {
            ++*distinct;
            work += work_of(sprite, &sprite->frames.items[i]);
        }
    }
    for (int i = 0; sprite->composes_groups && i < sprite->layers.count; i++)
        deepest = FK_MAX(deepest, sprite->layers.items[i].depth);

    int64_t before = context->pixels; /* The frames are counted again as they are added. */
    if (!fk_context_admit_pixels(context, sprite->width, sprite->height, *distinct + deepest))
        return false;
    context->pixels = before;
    return work / MOST_OVERDRAW <= most ||
           fk_past_limit(
               context,
               "the layers cover over %d times the limit of %lld decoded pixels" FK_RAISE_PIXELS,
               MOST_OVERDRAW, (long long)most);
}

static bool admit_data(fk_context *context, fk_ase_data *data) {
    if (!data->compressed || data->counted)
        return true;
    data->counted = true;
    return fk_context_admit_pixels(context, data->width, data->height, data->count);
}

static bool admit_cels(const fk_ase_sprite *sprite, const fk_ase_frame *frame) {
    for (int i = 0; i < frame->cels.count; i++) {
        const fk_ase_cel *cel = &frame->cels.items[i];
        fk_ase_data *tiles = sprite->layers.items[cel->layer].tiles;
        if (!admit_data(sprite->context, &cel->picture->data) ||
            (cel->picture->tiled && !admit_data(sprite->context, tiles)))
            return false;
    }
    return true;
}

/* With an indexed background, the transparent index is a colour, and shows where no cel lies. */
static void fill_background(const compositor *painter, fk_colour *canvas) {
    const fk_ase_sprite *sprite = painter->sprite;
    const fk_ase_layer *bottom = sprite->layers.items;
    if (sprite->pixel_size != 1 || !sprite->layers.count || !bottom->background || !bottom->shown ||
        !painter->palette)
        return;
    for (size_t i = 0; i < (size_t)sprite->width * (size_t)sprite->height; i++)
        canvas[i] = painter->palette[sprite->clear_index];
}

static bool flatten_frames(const fk_file *file, void *data, uint8_t *const *pixels) {
    const fk_ase_sprite *sprite = data;
    fk_arena empty = fk_arena_start(&file->context->options.allocator, &file->context->error);
    compositor painter = {.sprite = sprite,
                          .file = file,
                          .inflater = libdeflate_alloc_decompressor(),
                          .lasting = empty,
                          .passing = empty};
    painter.row = fk_arena_take(&painter.lasting, (size_t)sprite->width, sizeof *painter.row);
    bool ok = (painter.inflater && painter.row) || fk_fail_memory(&file->context->error);
    for (int i = 0; ok && i < sprite->frames.count; i++) {
        const fk_ase_frame *frame = &sprite->frames.items[i];
        if (earlier_copy(sprite, i) != FK_NONE)
            continue;
        painter.palette = frame->palette;
        fill_background(&painter, (fk_colour *)*pixels);
        ok = paint_cels(&painter, frame->cels.items, frame->cels.count, 0, (fk_colour *)*pixels++);
        fk_arena_free(&painter.passing);
    }
    libdeflate_free_decompressor(painter.inflater);
    fk_arena_free(&painter.lasting);
    return ok;
}

bool fk_ase_add_frames(fk_ase_sprite *sprite, const fk_file *file, fk_document *document) {
    int distinct = 0;
    fk_image *next =
        admit_frames(sprite, &distinct)
            ? fk_file_images(file, sprite->width, sprite->height, distinct, flatten_frames, sprite)
            : NULL;
    bool ok = next != NULL;
    for (int i = 0; ok && i < sprite->frames.count; i++) {
        const fk_ase_frame *frame = &sprite->frames.items[i];
        int copy = earlier_copy(sprite, i);
        fk_image *image = copy == FK_NONE ? next++ : document->frames.items[copy]->image;
        ok = admit_cels(sprite, frame) && fk_document_add_image(document, image, frame->hold);
    }
    return ok;
}
