/* The tree of layers, and which of them are drawn. */
#include "import/aseprite/aseprite.h"

#include <stdio.h>
#include <string.h>

/* The file gives only a depth: a layer belongs to the latest group that is less deep. */
static bool place_layer(const fk_ase_sprite *sprite, fk_ase_layer *layer) {
    const fk_ase_layer *layers = sprite->layers.items;
    if (layer->depth >= FK_ASE_MAX_DEPTH)
        return fk_past_limit(sprite->context,
                             "layer '%s' is past the limit of %d groups within groups", layer->name,
                             FK_ASE_MAX_DEPTH);
    int parent = sprite->layers.count - 1;
    for (; parent != FK_NONE && layers[parent].depth >= layer->depth;
         parent = layers[parent].parent)
        layer->place = layers[parent].place + 1;
    layer->parent = parent;
    bool fits = parent == FK_NONE
                    ? layer->depth == 0
                    : layers[parent].group && layers[parent].depth == layer->depth - 1;
    return fits ||
           fk_invalid(sprite->context, "layer '%s' is in a group that is missing", layer->name);
}

bool fk_ase_read_layer(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    enum { GROUP = 1, TILEMAP = 2 };
    fk_ase_sprite *sprite = parser->sprite;
    int flags = fk_ase_word(in), type = fk_ase_word(in), depth = fk_ase_word(in);
    fk_ase_take(in, 4);
    int mode = fk_ase_word(in), opacity = fk_ase_byte(in);
    fk_ase_take(in, 3);
    fk_ase_layer layer = {.name = fk_ase_string(in, &parser->context->arena),
                          .depth = depth,
                          .visible = flags & VISIBLE,
                          .background = flags & BACKGROUND,
                          .reference = flags & REFERENCE,
                          .group = type == GROUP,
                          .tiled = type == TILEMAP,
                          .opacity = 255};
    if (!layer.name)
        return false;
    if (layer.tiled)
        layer.tileset_id = fk_ase_dword(in);
    if (type > TILEMAP)
        fk_ase_warn(sprite, FK_WARNING_UNSUPPORTED, "layer '%s' is of the unknown type %d",
                    layer.name, type);

    if (layer.group ? sprite->composes_groups : !layer.background) {
        if (sprite->has_opacity)
            layer.opacity = opacity;
        if (mode < FK_ASE_MODE_COUNT)
            layer.mode = (fk_ase_mode)mode;
        else
            fk_ase_warn(sprite, FK_WARNING_UNSUPPORTED,
                        "layer '%s' has the unknown blend mode %d, so it is drawn as normal",
                        layer.name, mode);
    }
    return place_layer(sprite, &layer) && FK_PUSH(&parser->context->arena, &sprite->layers, layer);
}

/* Whether the start of `path` is the layer's name, perhaps after those of its groups: "arm/left".
 */
static bool is_named(const fk_ase_layer *layers, int layer, const char *path, size_t length) {
    size_t own = strlen(layers[layer].name);
    if (own > length || memcmp(path + length - own, layers[layer].name, own) != 0)
        return false;
    return own == length || (path[length - own - 1] == '/' && layers[layer].parent != FK_NONE &&
                             is_named(layers, layers[layer].parent, path, length - own - 1));
}

static bool fail_unknown_layer(const fk_ase_sprite *sprite, const char *name) {
    char known[400] = "none";
    size_t length = 0;
    for (int i = 0; i < sprite->layers.count && length < sizeof known; i++)
        length += (size_t)snprintf(known + length, sizeof known - length, "%s'%s'", i ? ", " : "",
                                   sprite->layers.items[i].name);
    return fk_invalid(sprite->context, "there is no layer '%s'; the file has %s%s", name, known,
                      length < sizeof known ? "" : "...");
}

static bool show_named(fk_ase_sprite *sprite, const char *name) {
    fk_ase_layer *layers = sprite->layers.items;
    bool found = false;
    for (int i = 0; i < sprite->layers.count; i++) {
        if (!is_named(layers, i, name, strlen(name)))
            continue;
        found = layers[i].shown = true;
        if (layers[i].reference)
            fk_ase_warn(sprite, FK_WARNING_MISTAKE,
                        "'%s' is a reference layer, which is never drawn", name);
    }
    return found || fail_unknown_layer(sprite, name);
}

static bool is_drawn(const fk_ase_sprite *sprite, const fk_ase_cel *cel) {
    const fk_ase_layer *layer = &sprite->layers.items[cel->layer];
    const fk_ase_picture *picture = cel->picture;
    return layer->shown && !layer->reference && picture->data.width && picture->data.height &&
           (!picture->tiled || layer->tiles);
}

bool fk_ase_choose_layers(fk_ase_sprite *sprite, const fk_source_options *options) {
    for (int i = 0; i < options->layer_count; i++)
        if (!show_named(sprite, options->layers[i]))
            return false;
    fk_ase_layer *layers = sprite->layers.items;
    for (int i = 0; i < sprite->layers.count; i++) {
        int parent = layers[i].parent;
        bool in_view = parent == FK_NONE ? options->layer_count <= 0 : layers[parent].shown;
        layers[i].shown |= in_view && layers[i].visible;
    }
    for (int i = 0; i < sprite->frames.count; i++) {
        fk_ase_frame *frame = &sprite->frames.items[i];
        int kept = 0;
        for (int k = 0; k < frame->cels.count; k++)
            if (is_drawn(sprite, &frame->cels.items[k]))
                frame->cels.items[kept++] = frame->cels.items[k];
        frame->cels.count = kept;
    }
    return true;
}

void fk_ase_report_layers(const fk_ase_sprite *sprite, const char *path) {
    const fk_load_options *options = &sprite->context->options;
    const fk_ase_layer *layers = sprite->layers.items;
    for (int i = 0; options->on_layer && i < sprite->layers.count; i++) {
        fk_error name; /* an error's buffer keeps the text valid and short */
        fk_error_set(&name, FK_OK, "%s", layers[i].name);
        bool visible = layers[i].visible;
        for (int group = layers[i].parent; group != FK_NONE; group = layers[group].parent) {
            fk_error_set(&name, FK_OK, "%s/%s", layers[group].name, name.message);
            visible = visible && layers[group].visible;
        }
        options->on_layer(options->user, path, name.message, visible);
    }
}
