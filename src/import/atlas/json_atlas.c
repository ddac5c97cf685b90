/* JSON atlases: TexturePacker's hash and array, Phaser's multi-atlas, Pixi's and Aseprite's. They
 * differ only in what they add, and a file may mix those, so one reader takes them all. */
#include "import/atlas/json.h"

#include "import/aseprite/marks.h"
#include "import/aseprite/sheet_tags.h"
#include "import/loader.h"
#include "system/path.h"

#include <string.h>

/* Pages and frames. */

static fk_area read_area(fk_json *json, const json_t *object) {
    fk_area area = {.x = fk_json_whole(json, object, "x")};
    area.y = fk_json_whole(json, object, "y");
    area.width = fk_json_whole(json, object, "w");
    area.height = fk_json_whole(json, object, "h");
    return area;
}

static void read_trim(fk_json *json, const json_t *frame, fk_drawing *drawing) {
    const json_t *part = fk_json_member(frame, "spriteSourceSize");
    const json_t *whole = fk_json_member(frame, "sourceSize");
    if (part) {
        drawing->trim_x = fk_json_whole(json, part, "x");
        drawing->trim_y = fk_json_whole(json, part, "y");
    }
    if (whole) {
        drawing->width = fk_json_whole(json, whole, "w");
        drawing->height = fk_json_whole(json, whole, "h");
    }
}

/* A pivot is stated as a fraction of the untrimmed size. */
static void read_pivot(fk_json *json, const json_t *frame, fk_area upright, fk_drawing *drawing) {
    const json_t *pivot = fk_json_member(frame, "anchor");
    if (!pivot && !(pivot = fk_json_member(frame, "pivot")))
        return;
    double x = fk_json_number(json, pivot, "x"), y = fk_json_number(json, pivot, "y");
    drawing->has_pivot = true;
    drawing->pivot = (fk_vec2){(float)(x * (drawing->width ? drawing->width : upright.width)),
                               (float)(y * (drawing->height ? drawing->height : upright.height))};
}

static bool read_frame(fk_json *json, const char *name, const json_t *frame) {
    fk_drawing drawing = {.name = fk_json_enter(json, "frames", "frame", name)};
    const json_t *place = json_object_get(frame, "frame");
    if (!json_is_object(place))
        return fk_json_fail(json, "has no 'frame' with its x, y, w and h");
    fk_area upright = read_area(json, place);
    drawing.turn = fk_json_flag(json, frame, "rotated") ? FK_TURN_CLOCKWISE : FK_TURN_NONE;
    drawing.area = fk_atlas_stored(upright, drawing.turn);
    read_trim(json, frame, &drawing);
    read_pivot(json, frame, upright, &drawing);
    double ms = fk_json_optional(json, frame, "duration");
    if (ms < 0)
        fk_json_fail(json, "has a negative duration");
    if (json->failed)
        return false;

    if (fk_json_member(frame, "vertices"))
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "polygon outlines are not read, so '%s' may show parts of its neighbours",
                      name);
    if (fk_json_member(frame, "borders") || fk_json_member(frame, "scale9Borders"))
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "the nine-slice borders of '%s' are not read", name);
    return fk_atlas_add(&json->atlas, drawing, fk_seconds(ms / 1000));
}

static bool open_page(fk_json *json, const json_t *page) {
    const char *image = fk_json_text(page, "image");
    const json_t *size = fk_json_member(page, "size");
    fk_json_enter(json, "image", "page", image);
    int width = (int)fk_json_optional(json, size, "w");
    int height = (int)fk_json_optional(json, size, "h");
    double scale = fk_json_optional(json, page, "scale");
    if (scale != 0 && scale != 1)
        fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                      "the scale is not applied: sizes are in the page's pixels");
    return !json->failed && fk_atlas_open_page(&json->atlas, image, width, height);
}

static bool read_page(fk_json *json, const json_t *page, json_t *frames) {
    fk_context *context = json->atlas.context;
    if (!json_is_array(frames) && !json_is_object(frames))
        return fk_invalid(context, "this JSON is not an atlas: it has no 'frames'");
    if (!open_page(json, page))
        return false;
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        const char *name = json_object_iter_key(at);
        if (fk_json_text(json_object_iter_value(at), "aliasOf")) /* `pack` adds these for Phaser. */
            continue;
        const char *mark = json->has_marks ? strrchr(name, FK_JSON_MARK) : NULL;
        if (mark)
            name = fk_context_print(context, "%.*s", (int)(mark - name), name);
        if (!name || !read_frame(json, name, json_object_iter_value(at)))
            return false;
    }
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        const char *name = fk_json_text(frame, "filename");
        if (!name || !*name)
            name = fk_context_print(context, "%d", json->atlas.document->frames.count);
        if (!name || !read_frame(json, name, frame))
            return false;
    }
    return true;
}

/* Phaser lists its pages. The others have one, which "meta" describes. A bare list has only
 * the frames. */
static bool read_frames(fk_json *json) {
    const json_t *pages = json_object_get(json->root, "textures");
    json->first = json->atlas.document->frames.count;
    json_t *frames = json_is_array(json->root) ? json->root : json_object_get(json->root, "frames");
    bool ok = json_is_array(pages) || read_page(json, json->meta, frames);
    for (size_t i = 0; ok && i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        ok = read_page(json, page, json_object_get(page, "frames"));
    }
    json->count = json->atlas.document->frames.count - json->first;
    return ok;
}

/* Aseprite adds tags, slices and the text of cels under "meta". */

static json_t *section_of(fk_json *json, const char *key) {
    fk_json_enter(json, "meta", "the object", "meta");
    return fk_json_list(json, json->meta, key);
}

static int frame_number(fk_json *json, const json_t *object, const char *key) {
    int frame = fk_json_whole(json, object, key);
    if (frame < 0)
        fk_json_fail(json, "has a negative '%s'", key);
    return frame;
}

static void read_direction(fk_json *json, const char *word, fk_span *span) {
    static const char *const words[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    for (int i = 0; i < FK_COUNT(words); i++) {
        if (strcmp(word, words[i]) == 0) {
            span->reverse = i % 2;
            span->pingpong = i / 2;
            return;
        }
    }
    fk_atlas_warn(&json->atlas, FK_WARNING_GUESS,
                  "tag '%s' has the unknown direction '%s', so it plays forward", json->name, word);
}

static bool read_tag(fk_json *json, const json_t *object, size_t number, fk_sheet_tags *sheet) {
    fk_context *context = json->atlas.context;
    const char *name = fk_json_text(object, "name"), *direction = fk_json_text(object, "direction");
    if ((!name || !*name) && !(name = fk_context_print(context, "tag%d", (int)number)))
        return false;
    fk_tag tag = {.name = fk_json_enter(json, "frameTags", "tag", name)};
    int from = frame_number(json, object, "from"), to = frame_number(json, object, "to");
    if (fk_json_member(object, "repeat"))
        tag.span.passes = frame_number(json, object, "repeat");
    if (from > to)
        fk_json_fail(json, "runs from frame %d back to %d", from, to);
    if (json->failed)
        return false;
    tag.span.first = from;
    tag.span.last = to;
    read_direction(json, direction ? direction : "forward", &tag.span);
    return FK_PUSH(&context->arena, &sheet->tags, tag);
}

static bool read_tags(fk_json *json) {
    const json_t *tags = section_of(json, "frameTags");
    fk_sheet_tags sheet = {
        .app = fk_json_text(json->meta, "app"), .first = json->first, .count = json->count};
    if (sheet.app &&
        strcmp(sheet.app, "Flickbook") == 0) /* Its tags run on into its other pages. */
        sheet.count = json->atlas.document->frames.count - json->first;
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!read_tag(json, json_array_get(tags, i), i, &sheet))
            return false;
    if (json->failed || !fk_sheet_tags_add(json->atlas.document, &sheet))
        return false;
    if (sheet.moved &&
        (json_array_size(json_object_get(json->meta, "slices")) || strstr(json->text, "\"cels\"")))
        fk_atlas_warn(&json->atlas, FK_WARNING_MISTAKE,
                      "slices and the text of cels use the frame numbers of one whole sprite, so "
                      "in this sheet they may be on the wrong frames");
    return true;
}

static fk_vec2 read_pair(fk_json *json, const json_t *object, const char *x, const char *y) {
    float first = (float)fk_json_number(json, object, x);
    return (fk_vec2){first, (float)fk_json_number(json, object, y)};
}

static bool read_slice(fk_json *json, const json_t *object, fk_marks *marks) {
    fk_arena *arena = &json->atlas.context->arena;
    fk_slice slice = {.name = fk_json_enter(json, "slices", "slice", fk_json_text(object, "name"))};
    const json_t *keys = fk_json_list(json, object, "keys");
    for (size_t i = 0; i < json_array_size(keys) && !json->failed; i++) {
        const json_t *stated = json_array_get(keys, i), *pivot = fk_json_member(stated, "pivot");
        const json_t *bounds = fk_json_member(stated, "bounds");
        fk_vec2 corner = read_pair(json, bounds, "x", "y"),
                size = read_pair(json, bounds, "w", "h");
        fk_slice_key key = {.frame = frame_number(json, stated, "frame"),
                            .bounds = {corner.x, corner.y, size.x, size.y},
                            .has_pivot = pivot != NULL};
        if (pivot)
            key.pivot = read_pair(json, pivot, "x", "y");
        if (fk_json_member(stated, "center"))
            fk_atlas_warn(&json->atlas, FK_WARNING_UNSUPPORTED,
                          "the nine-slice centre of '%s' is not read", slice.name);
        if (!FK_PUSH(arena, &slice.keys, key))
            return false;
    }
    return !json->failed && FK_PUSH(arena, &marks->slices, slice);
}

static bool read_cel_texts(fk_json *json, const json_t *layer, fk_marks *marks) {
    fk_context *context = json->atlas.context;
    fk_json_enter(json, "layers", "layer", fk_json_text(layer, "name"));
    const json_t *cels = fk_json_list(json, layer, "cels");
    for (size_t i = 0; i < json_array_size(cels) && !json->failed; i++) {
        const json_t *cel = json_array_get(cels, i);
        const char *data = fk_json_text(cel, "data");
        if (!data)
            continue;
        fk_cel_text text = {frame_number(json, cel, "frame"),
                            fk_context_print(context, "%s", data)};
        if (!text.text || !FK_PUSH(&context->arena, &marks->texts, text))
            return false;
    }
    return !json->failed;
}

static bool read_marks(fk_json *json) {
    fk_marks marks = {0};
    const json_t *slices = section_of(json, "slices"), *layers = section_of(json, "layers");
    bool ok = !json->failed;
    for (size_t i = 0; ok && i < json_array_size(slices); i++)
        ok = read_slice(json, json_array_get(slices, i), &marks);
    for (size_t i = 0; ok && i < json_array_size(layers); i++)
        ok = read_cel_texts(json, json_array_get(layers, i), &marks);
    if (!ok)
        return false;
    json->name = NULL;
    return fk_marks_apply(json->atlas.document, &marks, json->first, json->count);
}

/* The file that was asked for, and then those that it names as its other pages. */
typedef struct packs {
    FK_LIST(fk_json) files;
    fk_names paths, frame_names;
} packs;

static bool read_pack(packs *all, fk_atlas atlas) {
    fk_arena *arena = &atlas.context->arena;
    if (!FK_PUSH(arena, &all->files, (fk_json){.atlas = atlas}))
        return false;
    fk_json *json = &all->files.items[all->files.count - 1];
    bool ok = fk_json_parse(json) && read_frames(json);
    if (!ok)
        fk_json_locate(json);
    return ok;
}

static bool read_other_pack(packs *all, fk_atlas atlas, const char *path) {
    fk_file *file = fk_arena_take(&atlas.context->arena, 1, sizeof *file);
    if (!file || !fk_file_enter(atlas.file->loader, path, file))
        return false;
    atlas.file = file;
    bool ok = fk_file_leave(file, read_pack(all, atlas));
    *file = (fk_file){.path = path};
    return ok;
}

/* Each pack lists all the others, so only the first one's list is followed. */
static bool read_related(packs *all, fk_atlas first) {
    fk_context *context = first.context;
    const json_t *names = json_object_get(all->files.items[0].meta, "related_multi_packs");
    const char *own = fk_path_tidy(&context->arena, first.file->path);
    if (!own || !fk_names_set(&all->paths, &context->arena, own, 0))
        return false;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || fk_path_is_absolute(name))
            return fk_invalid(context, "related_multi_packs should list relative paths");
        const char *path = fk_path_beside(&context->arena, first.file->path, name);
        const char *key = path ? fk_path_tidy(&context->arena, path) : NULL;
        if (!key)
            return false;
        if (fk_names_find(&all->paths, key) != FK_NONE)
            continue;
        if (!fk_names_set(&all->paths, &context->arena, key, 0) ||
            !read_other_pack(all, first, path))
            return false;
    }
    return true;
}

static bool read_animation(packs *all, fk_json *json, const char *name, const json_t *list) {
    fk_context *context = json->atlas.context;
    size_t count = json_array_size(list);
    int *frames = fk_arena_take(&context->arena, count, sizeof *frames);
    fk_tag tag = {.name = fk_json_enter(json, "animations", "animation", name),
                  .frames = frames,
                  .count = (int)count};
    if (!frames || !tag.name)
        return false;
    if (!json_is_array(list))
        return fk_json_fail(json, "should be a list of frames' names");
    for (size_t i = 0; i < count; i++) {
        const char *frame = json_string_value(json_array_get(list, i));
        if (!frame)
            return fk_json_fail(json, "should be a list of frames' names");
        if ((frames[i] = fk_names_find(&all->frame_names, frame)) == FK_NONE)
            return fk_json_fail(json, "shows '%s', but there is no such frame", frame);
    }
    if (!count) {
        fk_context_warn(context, FK_WARNING_SKIPPED,
                        "animation '%s' has no frames, so it is left out", name);
        return true;
    }
    return fk_document_add_tag(json->atlas.document, tag);
}

/* A tag says more than an animation, so where both have one name the tag is the clip. */
static bool read_animations(packs *all, fk_json *json) {
    json_t *lists = json_object_get(json->root, "animations");
    for (void *at = json_object_iter(lists); at; at = json_object_iter_next(lists, at)) {
        const char *name = json_object_iter_key(at);
        if (fk_names_find(&json->atlas.document->clip_names, name) == FK_NONE &&
            !read_animation(all, json, name, json_object_iter_value(at)))
            return false;
    }
    return true;
}

static bool read_tags_and_marks(packs *all, fk_json *json) {
    (void)all;
    return read_tags(json) && read_marks(json);
}

static bool read_from_each(packs *all, bool (*read)(packs *all, fk_json *json)) {
    bool ok = true;
    for (int i = 0; ok && i < all->files.count; i++) {
        fk_json *json = &all->files.items[i];
        fk_location outer = fk_context_enter(json->atlas.context, json->atlas.file->path);
        if (!(ok = read(all, json)))
            fk_json_locate(json);
        fk_context_leave(json->atlas.context, outer, ok);
    }
    return ok;
}

static bool index_names(packs *all, fk_arena *arena, const fk_document *document) {
    bool ok = true;
    for (int i = document->frames.count - 1; ok && i >= 0; i--) /* the first of a name wins */
        ok = fk_names_set(&all->frame_names, arena, document->frames.items[i]->drawing.name, i);
    return ok;
}

static bool read_json(fk_document *document, const fk_file *file) {
    fk_context *context = file->context;
    packs all = {0};
    fk_atlas atlas = {.context = context, .file = file, .document = document};
    bool ok = read_pack(&all, atlas) && read_related(&all, atlas) &&
              (document->frames.count || fk_invalid(context, "the atlas has no frames")) &&
              read_from_each(&all, read_tags_and_marks) &&
              index_names(&all, &context->arena, document) && read_from_each(&all, read_animations);
    for (int i = 0; i < all.files.count; i++)
        json_decref(all.files.items[i].root);
    return ok && (document->clips.count || fk_tag_sequences(document, 0));
}

static bool recognise_json(const fk_file *file) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && file->bytes[start] == '{' &&
           fk_atlas_mentions(file, "\"frames\"", file->size);
}

const fk_format fk_format_json = {.name = "JSON atlas",
                                  .extensions = "json",
                                  .is_text = true,
                                  .recognise = recognise_json,
                                  .read = read_json};

static bool recognise_json_list(const fk_file *file) {
    size_t start = fk_atlas_text_start(file);
    return start < file->size && file->bytes[start] == '[' &&
           fk_atlas_mentions(file, "\"frame\"", 1024) && fk_atlas_mentions(file, "\"w\"", 1024);
}

const fk_format fk_format_json_list = {.name = "JSON atlas",
                                       .is_text = true,
                                       .comes_last = true,
                                       .recognise = recognise_json_list,
                                       .read = read_json};
