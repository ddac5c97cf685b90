#include "import/aseprite/paint.h"

#include "import/aseprite/chunks.h"

#include <libdeflate.h>

/* No deflate stream grows by more than this. */
enum { GREATEST_RATIO = 1032 };

bool fk_ase_painter_start(fk_ase_painter *painter, fk_ase_document *document) {
    fk_loader *loader = document->loader;
    fk_arena empty = fk_arena_start(&loader->options.allocator, &loader->error);
    *painter = (fk_ase_painter){.document = document,
                                .inflater = libdeflate_alloc_decompressor(),
                                .lasting = empty,
                                .passing = empty};
    painter->row = fk_arena_take(&painter->lasting, (size_t)document->width, sizeof *painter->row);
    return (painter->inflater && painter->row) || fk_fail_memory(&loader->error);
}

void fk_ase_painter_free(fk_ase_painter *painter) {
    libdeflate_free_decompressor(painter->inflater);
    fk_arena_free(&painter->lasting);
    fk_arena_free(&painter->passing);
}

static bool inflate_data(fk_ase_painter *painter, fk_ase_data *data, fk_arena *arena,
                         const fk_ase_layer *layer) {
    fk_loader *loader = painter->document->loader;
    if (data->bytes)
        return true;
    if (!fk_loader_admit(loader, data->width, data->height, data->count))
        return false;
    if (loader->measuring) {
        data->bytes = data->packed; /* so that it is counted once */
        return true;
    }
    int64_t size = (int64_t)data->width * data->height * data->count;
    if (size / GREATEST_RATIO <= (int64_t)data->packed_size / data->unit) {
        uint8_t *bytes = fk_arena_take(arena, (size_t)size, (size_t)data->unit);
        if (!bytes)
            return false;
        if (libdeflate_zlib_decompress(painter->inflater, data->packed, data->packed_size, bytes,
                                       (size_t)(size * data->unit), NULL) == LIBDEFLATE_SUCCESS)
            data->bytes = bytes;
    }
    return data->bytes ||
           fk_loader_fail(loader, "the compressed pixels of layer '%s' are damaged", layer->name);
}

static const uint8_t *unit_at(const fk_ase_data *data, size_t rectangle, int x, int y) {
    size_t row = rectangle * (size_t)data->height + (size_t)y;
    return data->bytes + (row * (size_t)data->width + (size_t)x) * (size_t)data->unit;
}

static fk_colour colour_at(const fk_ase_painter *painter, const fk_ase_layer *layer,
                           const uint8_t *pixel) {
    switch (painter->document->pixel_size) {
    case 4:
        return (fk_colour){pixel[0], pixel[1], pixel[2], pixel[3]};
    case 2:
        return (fk_colour){pixel[0], pixel[0], pixel[0], pixel[1]};
    default:
        if (*pixel == painter->document->clear_index && !layer->background)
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
    if (id >= (uint32_t)tiles->count || across >= tiles->width || down >= tiles->height)
        return NULL;
    return unit_at(tiles, id, across, down);
}

/* Fills the painter's row from x and y of the picture. */
static void fetch_row(fk_ase_painter *painter, const fk_ase_layer *layer,
                      const fk_ase_picture *picture, int x, int y, int count) {
    for (int i = 0; i < count; i++) {
        const uint8_t *pixel = picture->tiled ? tile_pixel(picture, layer->tiles, x + i, y)
                                              : unit_at(&picture->data, 0, x + i, y);
        painter->row[i] = pixel ? colour_at(painter, layer, pixel) : (fk_colour){0};
    }
}

fk_area fk_ase_cel_area(const fk_ase_document *document, const fk_ase_cel *cel) {
    int64_t width = cel->picture->data.width, height = cel->picture->data.height;
    if (cel->picture->tiled) {
        width *= document->layers.items[cel->layer].tiles->width;
        height *= document->layers.items[cel->layer].tiles->height;
    }
    int left = FK_MAX(cel->x, 0), right = (int)FK_MIN(cel->x + width, document->width);
    int top = FK_MAX(cel->y, 0), bottom = (int)FK_MIN(cel->y + height, document->height);
    if (left >= right || top >= bottom)
        return (fk_area){0};
    return (fk_area){left, top, right - left, bottom - top};
}

bool fk_ase_paint_cel(fk_ase_painter *painter, const fk_ase_cel *cel, fk_colour *canvas) {
    const fk_ase_document *document = painter->document;
    const fk_ase_layer *layer = &document->layers.items[cel->layer];
    fk_ase_picture *picture = cel->picture;
    fk_arena *arena = picture->linked ? &painter->lasting : &painter->passing;
    if (!inflate_data(painter, &picture->data, arena, layer) ||
        (picture->tiled && !inflate_data(painter, layer->tiles, &painter->lasting, layer)))
        return false;
    if (document->loader->measuring)
        return true;

    fk_area area = fk_ase_cel_area(document, cel);
    int opacity = fk_ase_scale(cel->opacity, layer->opacity);
    for (int y = area.y; y < area.y + area.height; y++) {
        fetch_row(painter, layer, picture, area.x - cel->x, y - cel->y, area.width);
        fk_ase_blend(canvas + (size_t)y * (size_t)document->width + area.x, painter->row,
                     (size_t)area.width, layer->mode, opacity);
    }
    return true;
}
