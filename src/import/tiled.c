/* The tile animations of Tiled's maps and tile sets. The XML form is first made into the tree that
 * the JSON form has, so that one reader serves both. */
#include "import/atlas/json.h"
#include "import/atlas/xml.h"
#include "import/clips.h"
#include "import/loader.h"
#include "system/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From XML to a tree. */

typedef struct converter {
    fk_json *json;
    json_t *open[FK_XML_DEEPEST]; /* the object at each depth, or NULL where it is not needed */
} converter;

static bool copy_attributes(const fk_xml *xml, json_t *object) {
    bool ok = object != NULL;
    for (const char **pair = xml->attributes; ok && *pair; pair += 2)
        ok = json_object_set_new(object, pair[0], json_string(pair[1])) == 0;
    return ok;
}

static bool copy_attribute(const fk_xml *xml, const char *name, json_t *object, const char *key) {
    const char *value = fk_xml_attribute(xml, name);
    return !value || json_object_set_new(object, key, json_string(value)) == 0;
}

/* Adds an object to the parent's list of this name. NULL when memory runs out. */
static json_t *add_to_list(json_t *parent, const char *key) {
    if (!json_is_array(json_object_get(parent, key)) &&
        json_object_set_new(parent, key, json_array()) != 0)
        return NULL;
    json_t *added = json_object();
    return json_array_append_new(json_object_get(parent, key), added) == 0 ? added : NULL;
}

static bool convert_child(const fk_xml *xml, const char *name, json_t *parent, json_t **own) {
    static const char *const lists[][2] = {
        {"tileset", "tilesets"}, {"tile", "tiles"}, {"frame", "animation"}};
    for (int i = 0; i < FK_COUNT(lists); i++)
        if (strcmp(name, lists[i][0]) == 0)
            return copy_attributes(xml, *own = add_to_list(parent, lists[i][1]));
    if (strcmp(name, "animation") == 0)
        *own = parent;
    if (strcmp(name, "image") == 0)
        return copy_attribute(xml, "source", parent, "image") &&
               copy_attribute(xml, "trans", parent, "transparentcolor");
    if (strcmp(name, "tileoffset") != 0)
        return true;
    return json_object_set_new(parent, name, json_object()) == 0 &&
           copy_attributes(xml, json_object_get(parent, name));
}

static bool convert_element(fk_xml *xml, const char *name) {
    converter *tree = xml->user;
    fk_context *context = xml->atlas->context;
    json_t **own = &tree->open[xml->depth];
    *own = NULL;
    if (xml->depth)
        return !own[-1] || convert_child(xml, name, own[-1], own) ||
               fk_fail_memory(&context->error);
    if (strcmp(name, "map") != 0 && strcmp(name, "tileset") != 0)
        return fk_invalid(context, "this is not a Tiled map or tile set: it starts with <%s>",
                          name);
    return copy_attributes(xml, *own = tree->json->root = json_object()) ||
           fk_fail_memory(&context->error);
}

static bool parse(fk_json *json) {
    const fk_file *file = json->atlas.file;
    size_t start = fk_atlas_text_start(file);
    bool is_json = start < file->size && file->bytes[start] == '{';
    if (is_json || fk_path_has_extension(file->path, "tmj tsj json"))
        return fk_json_parse(json);
    converter tree = {.json = json};
    fk_xml xml = {.atlas = &json->atlas, .user = &tree, .on_start = convert_element};
    return fk_xml_parse(&xml, file->bytes, file->size);
}

/* Tile sets. */

typedef struct tile {
    int id;
    const json_t *object;
    fk_image *image;
} tile;

typedef struct tile_set {
    fk_json *json;
    fk_clip_maker *clips;
    const json_t *object;
    int first_id;
    FK_LIST(tile) tiles; /* those that the file says something of, in order of id */
    fk_image *image;
} tile_set;

static int compare_ids(const void *left, const void *right) {
    const tile *a = left, *b = right;
    return a->id - b->id;
}

/* Before version 1.2, the JSON form had an object whose keys are the ids. */
static bool list_tiles(tile_set *set) {
    fk_arena *arena = &set->json->atlas.context->arena;
    json_t *tiles = json_object_get(set->object, "tiles");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(tiles); i++) {
        const json_t *object = json_array_get(tiles, i);
        ok = FK_PUSH(arena, &set->tiles,
                     (tile){fk_json_whole(set->json, object, "id"), object, NULL});
    }
    for (void *at = json_object_iter(tiles); ok && at; at = json_object_iter_next(tiles, at)) {
        double id;
        ok = fk_atlas_scan(json_object_iter_key(at), &id)
                 ? FK_PUSH(arena, &set->tiles, (tile){(int)id, json_object_iter_value(at), NULL})
                 : fk_json_fail(set->json, "has a tile whose id is not a number");
    }
    if (ok && set->tiles.count)
        qsort(set->tiles.items, (size_t)set->tiles.count, sizeof(tile), compare_ids);
    return ok && !set->json->failed;
}

static fk_image *read_image(const tile_set *set, const json_t *owner) {
    fk_context *context = set->json->atlas.context;
    const char *name = fk_json_text(owner, "image"), *key = fk_json_text(owner, "transparentcolor");
    fk_image *image = fk_read_named_image(set->json->atlas.file, name);
    if (!image || !key)
        return image;
    unsigned long rgb = strtoul(key + (*key == '#'), NULL, 16);
    fk_colour colour = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    const fk_filter *filter = fk_key_filter(context, colour, 0);
    return filter ? fk_image_filtered(context, image, filter) : NULL;
}

static bool find_in_sheet(tile_set *set, int id, fk_image **image, fk_area *area) {
    fk_json *json = set->json;
    fk_grid grid = {fk_json_whole(json, set->object, "tilewidth"),
                    fk_json_whole(json, set->object, "tileheight"),
                    (int)fk_json_optional(json, set->object, "margin"),
                    (int)fk_json_optional(json, set->object, "spacing")};
    int64_t columns = (int64_t)fk_json_optional(json, set->object, "columns");
    if (grid.cell_width <= 0 || grid.cell_height <= 0 || grid.margin < 0 || grid.spacing < 0)
        fk_json_fail(json, "has a size, margin or spacing that is not possible");
    if (json->failed || (!set->image && !(set->image = read_image(set, set->object))))
        return false;
    *image = set->image;
    if (columns <= 0)
        columns = FK_MAX(
            (set->image->width - grid.margin + grid.spacing) / (grid.cell_width + grid.spacing), 1);
    int64_t x = grid.margin + id % columns * (grid.cell_width + grid.spacing);
    int64_t y = grid.margin + id / columns * (grid.cell_height + grid.spacing);
    *area = (fk_area){(int)FK_MIN(x, 1 << 24), (int)FK_MIN(y, 1 << 24), grid.cell_width,
                      grid.cell_height};
    return true;
}

static bool find_in_collection(tile_set *set, int id, fk_image **image, fk_area *area) {
    fk_json *json = set->json;
    tile *found = bsearch(&(tile){.id = id}, set->tiles.items, (size_t)set->tiles.count,
                          sizeof(tile), compare_ids);
    if (!found || !fk_json_text(found->object, "image"))
        return fk_json_fail(json, "names no image file for tile %d", id);
    if (!found->image && !(found->image = read_image(set, found->object)))
        return false;
    *image = found->image;
    *area = (fk_area){(int)fk_json_optional(json, found->object, "x"),
                      (int)fk_json_optional(json, found->object, "y"),
                      (int)fk_json_optional(json, found->object, "width"),
                      (int)fk_json_optional(json, found->object, "height")};
    area->width = area->width > 0 ? area->width : found->image->width;
    area->height = area->height > 0 ? area->height : found->image->height;
    return !json->failed;
}

/* Tiled stands a tile on the bottom left corner of its cell, and then moves it by the offset. */
static bool show_tile(tile_set *set, int id, double ms) {
    fk_json *json = set->json;
    const json_t *offset = fk_json_member(set->object, "tileoffset");
    fk_image *image = NULL;
    fk_area area = {0};
    if (!(fk_json_text(set->object, "image") ? find_in_sheet : find_in_collection)(set, id, &image,
                                                                                   &area) ||
        !image)
        return false;
    if (area.x < 0 || area.y < 0 || area.x + area.width > image->width ||
        area.y + area.height > image->height)
        return fk_json_fail(json, "has its tile %d outside '%s', of %dx%d", id, image->name,
                            image->width, image->height);
    fk_frame picture = fk_frame_part(fk_picture_of(image), area);
    picture.step.hold = ms > 0 ? fk_hold_of(ms / 1000) : 0;
    picture.drawing.has_pivot = true;
    picture.drawing.pivot = (fk_vec2){(float)(0 - fk_json_optional(json, offset, "x")),
                                      (float)(area.height - fk_json_optional(json, offset, "y"))};
    picture.drawing.name = fk_context_print(json->atlas.context, "tile%d", set->first_id + id);
    return !json->failed && picture.drawing.name && fk_clip_maker_show(set->clips, picture);
}

/* Tiled stops for good at a frame that has no duration. */
static bool read_animation(tile_set *set, const tile *animated) {
    fk_json *json = set->json;
    const json_t *frames = fk_json_list(json, animated->object, "animation");
    if (!json_array_size(frames))
        return !json->failed;
    bool stops = false;
    for (size_t i = 0; i < json_array_size(frames) && !stops; i++) {
        int id = fk_json_whole(json, json_array_get(frames, i), "tileid");
        double ms = fk_json_number(json, json_array_get(frames, i), "duration");
        if (id < 0)
            fk_json_fail(json, "has a negative 'tileid'");
        if (json->failed || !show_tile(set, id, ms))
            return false;
        stops = ms <= 0;
    }
    const char *name =
        fk_context_print(json->atlas.context, "tile%d", set->first_id + animated->id);
    if (name && stops)
        fk_atlas_warn(&json->atlas, FK_WARNING_MISTAKE,
                      "'%s' has a frame of 0 ms, so the animation ends there", name);
    return name && fk_clip_maker_finish(set->clips, name, (fk_span){.passes = stops});
}

static bool read_tile_set(fk_json *json, fk_clip_maker *clips, const json_t *object, int first_id) {
    tile_set set = {.json = json, .clips = clips, .object = object, .first_id = first_id};
    bool ok = fk_json_enter(json, "tilesets", "tile set", fk_json_text(object, "name")) &&
              list_tiles(&set);
    for (int i = 0; ok && i < set.tiles.count; i++)
        ok = read_animation(&set, &set.tiles.items[i]);
    return ok;
}

/* A map may name one file many times, so each reading of it is counted. */
static bool read_external(const fk_json *map, fk_clip_maker *clips, const char *path,
                          int first_id) {
    fk_context *context = map->atlas.context;
    fk_file file;
    if (!fk_file_enter(map->atlas.file->loader, path, &file))
        return false;
    fk_json json = {.atlas = {.context = context, .file = &file}};
    bool ok = fk_context_spend(context, (int64_t)file.size) && parse(&json) &&
              read_tile_set(&json, clips, json.root, first_id);
    json_decref(json.root);
    return fk_file_leave(&file, ok);
}

static bool read_from_map(fk_json *map, fk_clip_maker *clips, const json_t *object) {
    fk_context *context = map->atlas.context;
    const char *source = fk_json_text(object, "source");
    fk_json_enter(map, "tilesets", "tile set", source ? source : fk_json_text(object, "name"));
    int first_id = fk_json_whole(map, object, "firstgid");
    if (map->failed || !source)
        return !map->failed && read_tile_set(map, clips, object, first_id);
    const char *path = fk_find_named_file(map->atlas.file, source);
    if (path || fk_context_is_exhausted(context))
        return path && read_external(map, clips, path, first_id);
    fk_context_warn(context, FK_WARNING_SKIPPED,
                    "its tile set '%s' is not there%s, so it is left out", source,
                    fk_confinement_note(context));
    return true;
}

static bool read_tiled(fk_document *document, const fk_file *file) {
    fk_json json = {.atlas = {.context = file->context, .file = file}};
    fk_clip_maker clips = {.document = document};
    bool ok = parse(&json);
    const json_t *sets = json_object_get(json.root, "tilesets");
    ok = ok && (sets || read_tile_set(&json, &clips, json.root, 0));
    for (size_t i = 0; ok && i < json_array_size(sets); i++)
        ok = read_from_map(&json, &clips, json_array_get(sets, i));
    json_decref(json.root);
    return ok;
}

static bool recognise_tiled(const fk_file *file) {
    if (fk_xml_opens_with(file, "<map") || fk_xml_opens_with(file, "<tileset"))
        return fk_atlas_mentions(file, "tilewidth", 4096);
    return fk_json_is_other_than_atlas(file, "\"tilewidth\"");
}

const fk_format fk_format_tiled = {.name = "Tiled",
                                   .extensions = "tmx tsx tmj tsj",
                                   .is_text = true,
                                   .comes_last = true,
                                   .if_empty = "it has no animated tile",
                                   .recognise = recognise_tiled,
                                   .read = read_tiled};
