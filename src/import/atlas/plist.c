/* The property lists of Cocos2d, in its formats 0 to 3. A list is first made into a JSON tree. */
#include "import/atlas/json.h"
#include "import/atlas/xml.h"

#include <math.h>
#include <string.h>

/* From XML to a tree. */

typedef struct plist {
    fk_json json;
    json_t *open[FK_XML_DEEPEST]; /* the <dict> or <array> at each depth, or NULL */
    json_t *key;                  /* that waits for its value */
} plist;

/* Takes the value over. */
static bool add_value(fk_xml *xml, json_t *value) {
    plist *list = xml->user;
    fk_context *context = xml->atlas->context;
    json_t *parent = list->open[xml->depth - 1], *key = list->key;
    bool ok = value != NULL, has_place = true;
    list->key = NULL;
    if (json_is_array(parent))
        ok = json_array_append(parent, value) == 0;
    else if (parent && key)
        ok = json_object_set(parent, json_string_value(key), value) == 0;
    else if ((has_place = xml->depth == 1 && !list->json.root))
        list->json.root = json_incref(value);
    json_decref(key);
    json_decref(value);
    return ok ? has_place || fk_invalid(context, "a value has no <key>")
              : fk_fail_memory(&context->error);
}

static bool start_element(fk_xml *xml, const char *name) {
    plist *list = xml->user;
    list->open[xml->depth] = NULL;
    if (!xml->depth)
        return strcmp(name, "plist") == 0 ||
               fk_invalid(xml->atlas->context, "this is not a property list: it starts with <%s>",
                          name);
    if (strcmp(name, "dict") != 0 && strcmp(name, "array") != 0)
        return true;
    list->open[xml->depth] = *name == 'd' ? json_object() : json_array();
    return add_value(xml, list->open[xml->depth]);
}

static bool end_element(fk_xml *xml, const char *name, const char *text) {
    plist *list = xml->user;
    if (!xml->depth || list->open[xml->depth])
        return true;
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0)
        return add_value(xml, json_boolean(*name == 't'));
    if (strcmp(name, "key") != 0)
        return add_value(xml, json_string(text));
    json_decref(list->key);
    return (list->key = json_string(text)) || fk_fail_memory(&xml->atlas->context->error);
}

/* Frames. */

/* Reads the numbers of "{1,2}" or "{{1,2},{3,4}}". If the key is absent, they are left as they are.
 */
static void read_braces(fk_json *json, const json_t *frame, const char *key, double *numbers,
                        int count) {
    static const char marks[] = "{}, \t\n";
    const char *at = fk_json_text(frame, key);
    if (!fk_json_member(frame, key))
        return;
    for (int i = 0; at && i < count; i++)
        at = fk_atlas_scan(at + strspn(at, marks), &numbers[i]);
    if (!at || at[strspn(at, marks)])
        fk_json_fail(json, "needs %d numbers in braces for '%s'", count, key);
}

typedef struct geometry {
    double rect[4];   /* x, y, and the upright width and height */
    double offset[2]; /* of its centre from that of the untrimmed frame, with y upwards */
    double size[2];   /* untrimmed */
} geometry;

/* Each format has its own keys, so a frame shows which it is in. */
static geometry read_geometry(fk_json *json, const json_t *frame) {
    geometry g = {0};
    if (fk_json_member(frame, "textureRect")) {
        read_braces(json, frame, "textureRect", g.rect, 4);
        read_braces(json, frame, "spriteSize", g.rect + 2, 2);
        read_braces(json, frame, "spriteOffset", g.offset, 2);
        read_braces(json, frame, "spriteSourceSize", g.size, 2);
    } else if (fk_json_member(frame, "frame")) {
        read_braces(json, frame, "frame", g.rect, 4);
        read_braces(json, frame, "offset", g.offset, 2);
        read_braces(json, frame, "sourceSize", g.size, 2);
    } else {
        static const char *const sides[] = {"x", "y", "width", "height"};
        for (int i = 0; i < FK_COUNT(sides); i++)
            g.rect[i] = fk_json_number(json, frame, sides[i]);
        g.offset[0] = fk_json_optional(json, frame, "offsetX");
        g.offset[1] = fk_json_optional(json, frame, "offsetY");
        g.size[0] = fabs(fk_json_optional(json, frame, "originalWidth"));
        g.size[1] = fabs(fk_json_optional(json, frame, "originalHeight"));
    }
    for (int i = 0; i < 2; i++)
        g.size[i] = g.size[i] != 0 ? g.size[i] : g.rect[2 + i];
    return g;
}

/* Some packers round the offset to whole pixels, and `exact` then says which way. */
static int trim_of(double by_offset, double exact) {
    return (int)floor(fabs(by_offset - exact) < 1 ? exact : by_offset);
}

static fk_drawing read_drawing(fk_json *json, const json_t *frame) {
    geometry g = read_geometry(json, frame);
    double corner[4] = {INFINITY, INFINITY}, anchor[2] = {0};
    read_braces(json, frame, "sourceColorRect", corner, 4);
    read_braces(json, frame, "anchor", anchor, 2);
    fk_area upright = {(int)lround(g.rect[0]), (int)lround(g.rect[1]), (int)lround(g.rect[2]),
                       (int)lround(g.rect[3])};
    bool turned =
        fk_json_flag(json, frame, "rotated") || fk_json_flag(json, frame, "textureRotated");
    fk_drawing drawing = {.width = (int)lround(g.size[0]),
                          .height = (int)lround(g.size[1]),
                          .trim_x = trim_of((g.size[0] - g.rect[2]) / 2 + g.offset[0], corner[0]),
                          .trim_y = trim_of((g.size[1] - g.rect[3]) / 2 - g.offset[1], corner[1]),
                          .turn = turned ? FK_TURN_CLOCKWISE : FK_TURN_NONE,
                          .has_pivot = fk_json_member(frame, "anchor") != NULL};
    drawing.area = fk_atlas_stored(upright, drawing.turn);
    if (drawing.has_pivot)
        drawing.pivot =
            (fk_vec2){(float)(anchor[0] * g.size[0]), (float)((1 - anchor[1]) * g.size[1])};
    return drawing;
}

/* An alias is another frame with the same picture. */
static bool read_frame(fk_json *json, const char *name, const json_t *frame) {
    name = fk_json_enter(json, "frames", "frame", name);
    fk_drawing drawing = read_drawing(json, frame);
    const json_t *aliases = fk_json_list(json, frame, "aliases");
    drawing.name = name;
    if (json->failed || !fk_atlas_add(&json->atlas, drawing, 0))
        return false;
    if (fk_json_member(frame, "vertices"))
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "polygon outlines are not read, so '%s' may show parts of its neighbours",
                      name);
    for (size_t i = 0; i < json_array_size(aliases); i++) {
        drawing.name =
            fk_json_enter(json, "frames", "frame", json_string_value(json_array_get(aliases, i)));
        if (!drawing.name || !fk_atlas_add(&json->atlas, drawing, 0))
            return false;
    }
    return true;
}

static bool open_page(fk_json *json) {
    const json_t *metadata = json_object_get(json->root, "metadata");
    const char *image = fk_json_text(metadata, "textureFileName");
    double size[2] = {0};
    fk_json_enter(json, "metadata", "the dictionary", "metadata");
    read_braces(json, metadata, "size", size, 2);
    bool premultiplied = json_is_true(json_object_get(metadata, "premultiplyAlpha"));
    return !json->failed &&
           (image ? fk_atlas_open_page(&json->atlas, image, (int)size[0], (int)size[1])
                  : fk_atlas_open_own_page(&json->atlas)) &&
           (!premultiplied || fk_atlas_straighten_page(&json->atlas));
}

static bool read_frames(fk_json *json) {
    json_t *frames = json_object_get(json->root, "frames");
    if (json_object_size(frames) && !open_page(json))
        return false;
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at))
        if (!read_frame(json, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return fk_tag_sequences(json->atlas.document, 0);
}

static bool read_plist(fk_document *document, const fk_file *file) {
    if (fk_atlas_mentions(file, "bplist", 6))
        return fk_invalid(file->context,
                          "it is a binary property list; convert it with `plutil -convert xml1`");
    plist list = {.json.atlas = {.context = file->context, .file = file, .document = document}};
    fk_xml xml = {
        .atlas = &list.json.atlas, .user = &list, .on_start = start_element, .on_end = end_element};
    bool ok = fk_xml_parse(&xml, file->bytes, file->size) && read_frames(&list.json);
    json_decref(list.key);
    json_decref(list.json.root);
    return ok;
}

static bool recognise_plist(const fk_file *file) {
    return fk_xml_opens_with(file, "<plist");
}

const fk_format fk_format_plist = {.name = "Cocos2d plist",
                                   .extensions = "plist",
                                   .is_text = true,
                                   .comes_last = true,
                                   .if_empty =
                                       "this property list is not an atlas: it has no 'frames'",
                                   .recognise = recognise_plist,
                                   .read = read_plist};
