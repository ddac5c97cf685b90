/* Phaser's animation JSON. It names each texture by a key, which the game's code or an asset pack
 * ties to a file. So the pack, or else the file, is looked for beside it. */
#include "import/atlas/json.h"
#include "import/clips.h"
#include "import/loader.h"
#include "system/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_RATE = 24 };

typedef struct texture {
    const char *path;
    const fk_document *document; /* NULL if the file is neither an atlas nor an image */
    fk_names frame_names;
    fk_grid grid; /* of a plain image, once it is known */
    int first_cell;
} texture;

typedef struct phaser {
    fk_json json;
    fk_context *context;
    fk_clip_maker clips;
    fk_listing *listing;  /* of its folder, or NULL */
    json_t *packed;       /* from a key to its entry in an asset pack */
    fk_names paths, keys; /* Both lead to a place in `textures`. */
    FK_LIST(texture) textures;
} phaser;

/* Finding textures. */

static bool is_texture(const fk_file *file) {
    const fk_format *format = fk_format_of(file);
    return (format == &fk_format_image || format == &fk_format_sparrow ||
            format == &fk_format_libgdx ||
            (format == &fk_format_json && fk_atlas_mentions(file, "\"w\"", file->size))) &&
           format->recognise(file);
}

static bool read_texture(phaser *p, texture *found) {
    fk_file file;
    if (!fk_file_enter(p->json.atlas.file->loader, found->path, &file))
        return false;
    file.options = &(fk_source_options){0};
    bool ok = !is_texture(&file) || (found->document = fk_read_open_file(&file));
    for (int i = found->document ? found->document->frames.count : 0; ok && i--;) {
        const char *name = found->document->frames.items[i]->drawing.name;
        ok = !name || fk_names_set(&found->frame_names, &p->context->arena, name, i);
    }
    return fk_file_leave(&file, ok);
}

/* Sets `*place` to FK_NONE if no texture has this name beside the animations. */
static bool try_file(phaser *p, const char *name, int *place) {
    const fk_file *file = p->json.atlas.file;
    fk_arena *arena = &p->context->arena;
    const char *path = name ? fk_path_beside(arena, file->path, name) : NULL;
    *place = FK_NONE;
    if (!path || fk_path_is_absolute(name) || !fk_file_exists(file->loader, path))
        return !fk_context_is_exhausted(p->context);
    const char *identity = fk_file_identity(file->loader, path);
    if (identity && fk_names_find(&p->paths, identity) == FK_NONE) {
        texture found = {.path = path};
        if (!read_texture(p, &found) ||
            !fk_names_set(&p->paths, arena, identity, p->textures.count) ||
            !FK_PUSH(arena, &p->textures, found))
            return false;
    }
    int known = fk_names_find(&p->paths, identity);
    if (known != FK_NONE && p->textures.items[known].document)
        *place = known;
    return identity != NULL;
}

/* Looks for an atlas of any name that has the frame. */
static bool search_folder(phaser *p, const char *frame, int *place) {
    const fk_listing *listing = p->listing;
    for (int i = 0; listing && i < listing->names.count; i++) {
        if (!fk_path_has_extension(listing->names.items[i], "json xml atlas"))
            continue;
        if (!try_file(p, listing->names.items[i], place))
            return false;
        if (*place != FK_NONE &&
            fk_names_find(&p->textures.items[*place].frame_names, frame) != FK_NONE)
            return true;
    }
    *place = FK_NONE;
    return true;
}

/* An asset pack has sections, each with a list of files that ties keys to URLs. */
static bool add_pack_entries(phaser *p, json_t *pack) {
    for (void *at = json_object_iter(pack); at; at = json_object_iter_next(pack, at)) {
        const json_t *files = json_object_get(json_object_iter_value(at), "files");
        for (size_t i = 0; i < json_array_size(files); i++) {
            json_t *entry = json_array_get(files, i);
            const char *key = fk_json_text(entry, "key"), *type = fk_json_text(entry, "type");
            bool has_pictures =
                type && (strstr(type, "atlas") || strcmp(type, "image") == 0 ||
                         strcmp(type, "spritesheet") == 0 || strcmp(type, "aseprite") == 0);
            if (key && has_pictures && json_object_set(p->packed, key, entry) != 0)
                return fk_fail_memory(&p->context->error);
        }
    }
    return true;
}

static bool read_asset_pack(phaser *p, const char *path) {
    fk_file file;
    if (!fk_file_enter(p->json.atlas.file->loader, path, &file))
        return false;
    fk_json pack = {.atlas = {.context = p->context, .file = &file}};
    bool ok = !fk_json_is_other_than_atlas(&file, "\"files\"") ||
              (fk_json_parse(&pack) && add_pack_entries(p, pack.root));
    json_decref(pack.root);
    return fk_file_leave(&file, ok);
}

static bool read_folder(phaser *p) {
    const fk_file *file = p->json.atlas.file;
    const char *folder = fk_path_folder(&p->context->arena, file->path);
    if (!folder || !fk_folder_list(file->loader, folder, &p->listing))
        return false;
    if (!(p->packed = json_object()))
        return fk_fail_memory(&p->context->error);
    for (int i = 0; p->listing && i < p->listing->names.count; i++) {
        const char *name = p->listing->names.items[i];
        if (!strstr(name, "pack") || strncmp(name, "package", 7) == 0 ||
            !fk_path_has_extension(name, "json"))
            continue;
        const char *path = fk_context_print(p->context, "%s%s", folder, name);
        if (!path || !read_asset_pack(p, path))
            return false;
    }
    return true;
}

/* A URL starts from the game's page, which is some way above, so its folders are dropped in turn.
 */
static bool try_asset_packs(phaser *p, const char *key, int *place) {
    const json_t *entry = json_object_get(p->packed, key),
                 *cells = json_object_get(entry, "frameConfig");
    const char *url = fk_json_text(entry, fk_json_text(entry, "atlasURL") ? "atlasURL" : "url");
    for (; url && *place == FK_NONE; url = strchr(url, '/') ? strchr(url, '/') + 1 : NULL)
        if (!try_file(p, fk_context_print(p->context, "%s", url), place))
            return false;
    if (*place == FK_NONE)
        return true;
    texture own = p->textures.items[*place]; /* Two keys may cut one image in different ways. */
    const fk_drawing *whole = &own.document->frames.items[0]->drawing;
    int width = (int)fk_json_optional(&p->json, cells, "frameWidth");
    int height = (int)fk_json_optional(&p->json, cells, "frameHeight");
    own.grid = (fk_grid){width ? width : whole->width,
                         height  ? height
                         : width ? width
                                 : whole->height,
                         (int)fk_json_optional(&p->json, cells, "margin"),
                         (int)fk_json_optional(&p->json, cells, "spacing")};
    own.first_cell = (int)fk_json_optional(&p->json, cells, "startFrame");
    *place = p->textures.count;
    return !p->json.failed && FK_PUSH(&p->context->arena, &p->textures, own);
}

static texture *find_texture(phaser *p, const char *key, const char *frame) {
    static const char *const extensions[] = {"json", "xml", "atlas", "png", "webp", "jpg"};
    int place = fk_names_find(&p->keys, key);
    if (place != FK_NONE)
        return &p->textures.items[place];
    if (!try_asset_packs(p, key, &place))
        return NULL;
    for (int i = 0; place == FK_NONE && i < FK_COUNT(extensions); i++)
        if (!try_file(p, fk_context_print(p->context, "%s.%s", key, extensions[i]), &place))
            return NULL;
    bool is_image = place != FK_NONE && !p->textures.items[place].frame_names.count;
    bool is_named = frame && !fk_is_digit(*frame);
    if (frame && (place == FK_NONE || (is_image && is_named))) {
        if (!search_folder(p, frame, &place))
            return NULL;
        if (place != FK_NONE)
            fk_context_warn(p->context, FK_WARNING_GUESS,
                            "the texture '%s' is assumed to be '%s', which has the frame '%s'", key,
                            p->textures.items[place].path, frame);
    }
    if (place == FK_NONE) {
        fk_fail(&p->context->error, FK_ERROR_FILE,
                "the texture '%s' is not there%s; put its atlas or image beside this file, under "
                "that name",
                key, fk_confinement_note(p->context));
        return NULL;
    }
    const char *kept = fk_context_print(p->context, "%s", key);
    return kept && fk_names_set(&p->keys, &p->context->arena, kept, place)
               ? &p->textures.items[place]
               : NULL;
}

/* Without an asset pack, the size of a sheet's cell is only in the game's code. */
static bool find_cell(phaser *p, texture *sheet, int number, fk_frame *picture) {
    fk_image *image = picture->image;
    if (!sheet->grid.cell_width) {
        fk_sheet_cuts cuts = {0};
        if (!fk_image_load(p->context, image) || !p->context->guess_cuts(p->context, image, &cuts))
            return false;
        sheet->grid =
            cuts.grid.cell_width ? cuts.grid : (fk_grid){image->width, image->height, 0, 0};
        fk_context_warn(p->context, FK_WARNING_GUESS,
                        "the cell size of '%s' is not given, so it is assumed to be %dx%d",
                        sheet->path, sheet->grid.cell_width, sheet->grid.cell_height);
    }
    int columns, rows;
    number += FK_MAX(sheet->first_cell, 0);
    if (!fk_grid_fit(sheet->grid, image->width, image->height, &columns, &rows, NULL) ||
        number / columns >= rows)
        return fk_json_fail(
            &p->json, "shows cell %d, which '%s' does not seem to have; cut that sheet in a .flick",
            number, sheet->path);
    *picture =
        fk_frame_part(*picture, fk_grid_cell(sheet->grid, number % columns, number / columns));
    return true;
}

/* A frame is a name or a number. With neither, it is the texture's first. */
static bool find_picture(phaser *p, const char *key, const json_t *stated, fk_frame *picture) {
    const json_t *value = fk_json_member(stated, "frame");
    const char *frame = json_string_value(value);
    char digits[16];
    if (json_is_number(value)) {
        snprintf(digits, sizeof digits, "%d", fk_json_whole(&p->json, stated, "frame"));
        frame = digits;
    }
    if (frame && strcmp(frame, "__BASE") == 0)
        frame = NULL;
    texture *found = p->json.failed ? NULL : find_texture(p, key, frame);
    if (!found)
        return false;
    bool is_cell = frame && !found->frame_names.count && fk_is_digit(*frame) && strlen(frame) < 9;
    int number = frame && !is_cell ? fk_names_find(&found->frame_names, frame) : 0;
    if (number == FK_NONE)
        return fk_json_fail(&p->json, "shows '%s', but '%s' has no such frame", frame, found->path);
    *picture = *found->document->frames.items[number];
    return !is_cell || find_cell(p, found, (int)strtol(frame, NULL, 10), picture);
}

/* Animations. */

static double seconds_a_frame(fk_json *json, const json_t *animation, size_t count) {
    double rate = fk_json_optional(json, animation, "frameRate");
    double ms = fk_json_optional(json, animation, "duration");
    return rate > 0 ? 1 / rate : ms > 0 ? ms / 1000 / (double)count : 1.0 / USUAL_RATE;
}

static bool show_listed(phaser *p, const json_t *animation, const json_t *frames) {
    fk_json *json = &p->json;
    double usual = seconds_a_frame(json, animation, json_array_size(frames));
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        const char *key = fk_json_text(frame, "key");
        if (!key && !(key = fk_json_text(animation, "defaultTextureKey")))
            return fk_json_fail(json, "has a frame with no 'key'");
        double ms = fk_json_optional(json, frame, "duration");
        fk_frame picture = {0};
        if (!find_picture(p, key, frame, &picture))
            return false;
        picture.step.hold = fk_hold_of(ms > 0 ? ms / 1000 : usual);
        if (!fk_clip_maker_show(&p->clips, picture))
            return false;
    }
    return true;
}

static int compare_names(const void *left, const void *right) {
    const fk_frame *a = left, *b = right;
    return fk_natural_compare(a->drawing.name, b->drawing.name);
}

/* A key in place of the list stands for all the frames of an atlas, in the order of their names. */
static bool show_all(phaser *p, const json_t *animation, const char *key) {
    const texture *found = find_texture(p, key, NULL);
    if (!found || !found->frame_names.count)
        return found && fk_json_fail(&p->json, "needs an atlas, and '%s' is an image", found->path);
    int count = found->document->frames.count;
    fk_frame *pictures = fk_context_take(p->context, count, sizeof *pictures);
    if (!pictures)
        return false;
    for (int i = 0; i < count; i++) {
        pictures[i] = *found->document->frames.items[i];
        pictures[i].step.hold = fk_hold_of(seconds_a_frame(&p->json, animation, (size_t)count));
    }
    if (!json_is_false(json_object_get(animation, "sortFrames")))
        qsort(pictures, (size_t)count, sizeof *pictures, compare_names);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = fk_clip_maker_show(&p->clips, pictures[i]);
    return ok;
}

static void warn_of_options(fk_json *json, const json_t *animation) {
    static const char *const options[] = {"delay", "repeatDelay", "hideOnComplete", "randomFrame"};
    for (int i = 0; i < FK_COUNT(options); i++) {
        const json_t *value = json_object_get(animation, options[i]);
        if (json_is_true(value) || json_number_value(value) > 0)
            fk_context_warn(json->atlas.context, FK_WARNING_UNSUPPORTED,
                            "the %s of '%s' is not applied", options[i], json->name);
    }
}

static bool read_animation(phaser *p, const json_t *animation) {
    fk_json *json = &p->json;
    const char *name = fk_json_enter(json, "anims", "animation", fk_json_text(animation, "key"));
    const char *whole = fk_json_text(animation, "frames");
    const json_t *frames = whole ? NULL : fk_json_list(json, animation, "frames");
    int repeats = (int)fk_json_optional(json, animation, "repeat");
    fk_span span = {.pingpong = fk_json_flag(json, animation, "yoyo")};
    if (repeats >= 0 && repeats < FK_MOST_PLAYS)
        span.passes = (repeats + 1) * (span.pingpong ? 2 : 1);
    if (json->failed ||
        !(whole ? show_all(p, animation, whole) : show_listed(p, animation, frames)) ||
        json->failed)
        return false;
    warn_of_options(json, animation);
    return fk_clip_maker_finish(&p->clips, name, span);
}

static bool read_phaser(fk_document *document, const fk_file *file) {
    phaser p = {.json.atlas = {.context = file->context, .file = file},
                .context = file->context,
                .clips.document = document};
    bool ok = fk_json_parse(&p.json) && read_folder(&p);
    const json_t *animations = json_object_get(p.json.root, "anims");
    const json_t *scale = json_object_get(p.json.root, "globalTimeScale");
    if (json_is_number(scale) && json_number_value(scale) != 1)
        fk_context_warn(p.context, FK_WARNING_UNSUPPORTED,
                        "globalTimeScale is not applied; set the speed of the player");
    for (size_t i = 0; ok && i < json_array_size(animations); i++)
        ok = read_animation(&p, json_array_get(animations, i));
    if (!ok && p.json.failed)
        fk_json_locate(&p.json);
    json_decref(p.packed);
    json_decref(p.json.root);
    return ok;
}

static bool recognise_phaser(const fk_file *file) {
    return fk_json_is_other_than_atlas(file, "\"anims\"");
}

const fk_format fk_format_phaser = {.name = "Phaser animations",
                                    .is_text = true,
                                    .comes_last = true,
                                    .if_empty = "it has no animation in 'anims'",
                                    .recognise = recognise_phaser,
                                    .read = read_phaser};
