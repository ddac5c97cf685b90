/* JSON atlases: TexturePacker's hash and array, Phaser's multi-atlas, Pixi's and Aseprite's. They
 * differ only in what they add, and a file may mix those, so one reader takes them all. */
#include "import/atlas/json.h"

#include "import/loader.h"
#include "system/path.h"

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
    bool ok = fk_json_parse(json) && fk_json_read_frames(json);
    if (!ok)
        fk_json_locate(json);
    return ok;
}

static bool read_other_pack(packs *all, fk_atlas atlas, const char *path) {
    fk_context *context = atlas.context;
    fk_location outer = fk_context_enter(context, path);
    fk_file *file = fk_arena_take(&context->arena, 1, sizeof *file);
    bool ok = file && fk_file_open(atlas.file->loader, path, file);
    if (ok) {
        atlas.file = file;
        ok = read_pack(all, atlas);
        fk_file_close(file);
        *file = (fk_file){.path = path};
    }
    return fk_context_leave(context, outer, ok);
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
        fk_context_warn(context, FK_WARNING_SKIPPED, "animation '%s' has no frames, so is left out",
                        name);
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
    return fk_json_read_tags(json) && fk_json_read_marks(json);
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
