/* The chunks that hold pixels: cels and tilesets. */
#include "import/aseprite/aseprite.h"

#include <stdlib.h>

enum { RAW, LINKED, COMPRESSED, TILEMAP };

static int by_layer(const void *a, const void *b) {
    return ((const fk_ase_cel *)a)->layer - ((const fk_ase_cel *)b)->layer;
}

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const fk_ase_tileset *)a)->id, second = ((const fk_ase_tileset *)b)->id;
    return (first > second) - (first < second);
}

static bool read_link(fk_ase_parser *parser, fk_ase_fields *in, fk_ase_cel *cel) {
    const fk_ase_sprite *sprite = parser->sprite;
    int target = fk_ase_word(in), number = sprite->frames.count - 1;
    const fk_ase_frame *frame = target < number ? &sprite->frames.items[target] : NULL;
    const fk_ase_cel *original = NULL;
    if (frame && frame->cels.count)
        original =
            bsearch(cel, frame->cels.items, (size_t)frame->cels.count, sizeof *cel, by_layer);
    if (!original)
        return fk_invalid(
            parser->context,
            "a cel in frame %d links to frame %d, which has no such cel or is not an earlier frame",
            number, target);
    cel->picture = original->picture;
    cel->picture->linked = true;
    return true;
}

static bool read_tile_layout(fk_ase_parser *parser, fk_ase_fields *in, fk_ase_picture *picture) {
    int bits = fk_ase_word(in);
    picture->tiled = true;
    picture->data.unit = bits / 8;
    picture->id_mask = fk_ase_dword(in);
    picture->flip_x_mask = fk_ase_dword(in);
    picture->flip_y_mask = fk_ase_dword(in);
    picture->transpose_mask = fk_ase_dword(in);
    fk_ase_take(in, 10);
    return bits == 8 || bits == 16 || bits == 32 ||
           fk_invalid(parser->context, "a tile in frame %d has %d bits, not 8, 16 or 32",
                      picture->frame, bits);
}

static bool read_picture(fk_ase_parser *parser, fk_ase_fields *in, int type,
                         fk_ase_picture *picture) {
    fk_ase_data *data = &picture->data;
    picture->frame = parser->sprite->frames.count - 1;
    if (type > TILEMAP) {
        fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                    "a cel of the unknown type %d is not drawn", type);
        return true;
    }
    data->width = fk_ase_word(in);
    data->height = fk_ase_word(in);
    data->count = 1;
    data->unit = parser->sprite->pixel_size;
    if (type == TILEMAP && !read_tile_layout(parser, in, picture))
        return false;
    data->offset = (size_t)(in->at - parser->start);
    data->size = in->left;
    data->compressed = type != RAW;
    if (type == RAW)
        in->cut |= (uint64_t)data->width * (uint64_t)(data->height * data->unit) > in->left;
    return true;
}

bool fk_ase_read_cel(fk_ase_parser *parser, fk_ase_fields *in) {
    fk_ase_sprite *sprite = parser->sprite;
    fk_arena *arena = &parser->context->arena;
    fk_ase_cel cel = {.layer = fk_ase_word(in)};
    cel.x = fk_ase_short(in);
    cel.y = fk_ase_short(in);
    cel.opacity = fk_ase_byte(in);
    int type = fk_ase_word(in), number = sprite->frames.count - 1;
    cel.z_index = fk_ase_short(in);
    fk_ase_take(in, 5);
    if (cel.layer >= sprite->layers.count)
        return fk_invalid(parser->context,
                          "a cel in frame %d is on layer %d, but there are %d layers", number,
                          cel.layer, sprite->layers.count);

    bool ok = type == LINKED ? read_link(parser, in, &cel)
                             : (cel.picture = fk_arena_take(arena, 1, sizeof *cel.picture)) &&
                                   read_picture(parser, in, type, cel.picture);
    if (!ok)
        return false;
    const fk_ase_layer *layer = &sprite->layers.items[cel.layer];
    if (layer->group || (cel.picture->tiled && !layer->tiled))
        return fk_invalid(parser->context, "a cel in frame %d is of the wrong kind for '%s'",
                          number, layer->name);
    parser->subject = cel.picture;
    return FK_PUSH(arena, &parser->frame->cels, cel);
}

bool fk_ase_sort_cels(fk_ase_parser *parser) {
    fk_ase_cel *cels = parser->frame->cels.items;
    int count = parser->frame->cels.count;
    if (count > 1)
        qsort(cels, (size_t)count, sizeof *cels, by_layer);
    for (int i = 1; i < count; i++)
        if (cels[i].layer == cels[i - 1].layer)
            return fk_invalid(parser->context, "frame %d has two cels on layer '%s'",
                              parser->sprite->frames.count - 1,
                              parser->sprite->layers.items[cels[i].layer].name);
    return true;
}

bool fk_ase_read_tileset(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { LINKS_OUT = 1, HAS_TILES = 2, ZERO_IS_EMPTY = 4 };
    fk_ase_tileset set = {.id = fk_ase_dword(in), .tiles.unit = parser->sprite->pixel_size};
    uint32_t flags = fk_ase_dword(in), count = fk_ase_dword(in);
    set.tiles.width = fk_ase_word(in);
    set.tiles.height = fk_ase_word(in);
    fk_ase_take(in, 16);
    const char *name = fk_ase_string(in, &parser->context->arena);
    if (!name)
        return false;
    if (!set.tiles.width || !set.tiles.height || count > INT32_MAX)
        return fk_invalid(parser->context, "tileset '%s' has an impossible size", name);
    fk_ase_take(in, flags & LINKS_OUT ? 8 : 0);
    if (flags & HAS_TILES) {
        fk_ase_fields packed = fk_ase_take(in, fk_ase_dword(in));
        set.tiles.count = (int)count;
        set.tiles.offset = (size_t)(packed.at - parser->start);
        set.tiles.size = packed.left;
        set.tiles.compressed = true;
        set.tiles.first_is_empty = flags & ZERO_IS_EMPTY;
    } else {
        fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                    "tileset '%s' is in another file, so it is not drawn", name);
    }
    return FK_PUSH(&parser->context->arena, &parser->sprite->tilesets, set);
}

bool fk_ase_find_tiles(fk_ase_sprite *sprite) {
    fk_ase_tileset *sets = sprite->tilesets.items;
    size_t count = (size_t)sprite->tilesets.count;
    if (count)
        qsort(sets, count, sizeof *sets, by_id);
    for (int i = 0; i < sprite->layers.count; i++) {
        fk_ase_layer *layer = &sprite->layers.items[i];
        if (!layer->tiled)
            continue;
        fk_ase_tileset wanted = {.id = layer->tileset_id};
        fk_ase_tileset *set = count ? bsearch(&wanted, sets, count, sizeof *sets, by_id) : NULL;
        if (!set)
            return fk_invalid(sprite->context, "the tileset of layer '%s' is missing", layer->name);
        layer->tiles = set->tiles.count ? &set->tiles : NULL;
    }
    return true;
}
