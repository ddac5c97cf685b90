/* Finding the files of a pack, and telling what kind each is. */
#include "flick/write.h"
#include "import/assets.h"
#include "import/atlas/atlas.h"
#include "system/output.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

/* A game's folder holds JSON and XML of all sorts, so there the content decides. What may have been
 * meant as an atlas is not left out in silence. */
static bool classify_text(const fk_format *format, const fk_file *file, asset_kind *kind) {
    if (fk_atlas_mentions(file, "\"app\": \"Flickbook\"", 64))
        *kind = PACKED;
    if (*kind == PACKED || !format->recognise || format->recognise(file))
        return true;
    bool is_utf16;
    if (!fk_format_recognises_utf16(format, file, &is_utf16))
        return false;
    if (is_utf16 && format == &fk_format_sparrow) /* XML may be in any encoding. */
        return true;
    *kind = OTHER;
    const char *reason =
        is_utf16 ? "its text is not UTF-8; save it again as UTF-8" : fk_format_advice(file);
    if (!reason && fk_path_has_extension(file->path, "atlas"))
        reason = "it does not look like an atlas; to read it anyway, name it as an input";
    if (reason)
        fk_context_warn(file->context, FK_WARNING_SKIPPED, "left out: %s", reason);
    return true;
}

/* Such a file is damaged if it cannot be read, and a game would miss its art. */
static bool is_plainly_atlas(const fk_file *file) {
    return fk_path_has_extension(file->path, "atlas") ||
           fk_atlas_mentions(file, "<TextureAtlas", file->size) ||
           fk_atlas_mentions(file, "\"sourceSize\"", file->size) ||
           (fk_atlas_mentions(file, "\"frame\"", file->size) &&
            fk_atlas_mentions(file, "\"w\"", file->size));
}

static asset_kind kind_of(const fk_format *format, bool in_folder) {
    if (format == &fk_format_flick)
        return FLICK;
    if (format && format->comes_last && in_folder)
        return LATE_FILE;
    if (format == &fk_format_fkb && in_folder)
        return PACKED;
    if (format == &fk_format_image)
        return in_folder ? FRAME : IMAGE;
    return format || !in_folder ? ANIMATED : OTHER;
}

static const char *identity_of_folder(collection *c, const char *path) {
    const char *folder = fk_arena_print(c->arena, "%.*s.", (int)(fk_path_base(path) - path), path);
    const char *identity = folder ? fk_file_identity(&c->loader, folder) : NULL;
    c->out_of_memory |= !identity;
    return identity ? identity : "";
}

/* The files of an export lie beside the output, and their names start as the output's does. */
static bool belongs_to_output(collection *c, const char *path) {
    const char *output = c->output;
    if (!output)
        return false;
    const char *name = fk_path_base(output);
    return strncmp(fk_path_base(path), name, (size_t)(fk_path_extension(output) - name)) == 0 &&
           fk_has_export_mark(output) &&
           strcmp(identity_of_folder(c, path), identity_of_folder(c, output)) == 0;
}

/* An export may lie in the folder that it was made from. It can have hundreds of files, so one
 * warning stands for all, and there is none for the export that is being replaced. */
static bool leave_out_export(collection *c, const char *path) {
    if (c->caller.files.open || !fk_has_export_mark(path))
        return false;
    if (!c->warned_of_exports && !belongs_to_output(c, path)) {
        fk_warn(&c->caller, FK_WARNING_SKIPPED,
                "%s: it is left out, like every file that was exported for an engine; to read such "
                "a file, name it as an input",
                path);
        c->warned_of_exports = true;
    }
    return true;
}

/* A folder that `unpack` wrote packs as its frames, as it did when 1.0.0 wrote only those. */
static bool classify_unpacked(collection *c, asset *flick) {
    fk_file file;
    if (!fk_file_enter(&c->loader, flick->path, &file))
        return false;
    if (fk_flick_is_unedited(file.bytes, file.size)) {
        flick->kind = OTHER;
        fk_context_warn(file.context, FK_WARNING_SKIPPED,
                        "it is left out, because it is as `unpack` wrote it; to get its clips, "
                        "edit it or name it as an input");
    }
    return fk_file_leave(&file, true);
}

static bool add_asset(void *user, const char *path, const char *name, const fk_format *format) {
    collection *c = user;
    if (leave_out_export(c, path))
        return true;
    asset found = {
        .path = path, .name = fk_path_stem(c->arena, name), .kind = kind_of(format, true)};
    if (found.kind == FRAME && fk_image_comes_last(path))
        found.kind = LATE_FRAME;
    if (strcmp(fk_path_base(path), FK_UNPACKED_FLICK) == 0 && !classify_unpacked(c, &found))
        return false;
    if (format && format->is_text && found.kind == ANIMATED) {
        fk_file file;
        if (!fk_file_enter(&c->loader, path, &file))
            return false;
        bool ok = classify_text(format, &file, &found.kind);
        const fk_format *content = fk_format_of(&file);
        if (content && content->comes_last && found.kind != PACKED)
            found.kind = LATE_FILE;
        found.may_be_game_data = !is_plainly_atlas(&file);
        if (!fk_file_leave(&file, ok))
            return false;
    }
    return found.name && FK_PUSH(c->arena, &c->inputs.items[c->inputs.count - 1].assets, found);
}

/* "art/hero.flick" and "art/hero/" are "hero", and so are "hero_%02d.png" and "hero/%d.png". */
static const char *name_of(fk_arena *arena, const char *path, bool is_folder) {
    char *name = fk_path_tidy(arena, path);
    if (!name)
        return NULL;
    if (!is_folder) {
        size_t length = (size_t)(fk_path_extension(name) - name);
        const char *mark = strrchr(fk_path_base(name), '%');
        if (mark && mark[1 + strspn(mark + 1, FK_DIGITS)] == 'd')
            for (length = (size_t)(mark - name); length && strchr(" _-./", name[length - 1]);)
                length--;
        name[length] = 0;
    }
    return strcmp(fk_path_base(name), "..") == 0 ? "" : fk_path_base(name);
}

static bool add_input(collection *c, const char *path) {
    fk_listing *listing = NULL;
    c->context->at.path = "";
    if (!path || !*path)
        return fk_fail(&c->context->error, FK_ERROR_FILE, "no path was given");
    if (!fk_loader_begin_input(&c->loader, path, true) ||
        !fk_folder_list(&c->loader, path, &listing))
        return false;
    input added = {.path = path, .name = name_of(c->arena, path, listing), .is_folder = listing};
    asset alone = {.path = path, .kind = kind_of(fk_format_of_path(path), false)};
    return added.name && (listing || FK_PUSH(c->arena, &added.assets, alone)) &&
           FK_PUSH(c->arena, &c->inputs, added) &&
           (!listing || fk_folder_walk(&c->loader, path, listing, add_asset, c));
}

/* A pattern is not one image, since it has frames of its own. */
static bool is_one_image(const input *in) {
    return !in->is_folder && in->assets.items[0].kind == IMAGE &&
           !strchr(fk_path_base(in->path), '%');
}

static bool count_if_numbered(fk_arena *arena, const input *in, fk_names *counts) {
    if (!is_one_image(in) || !*in->name || !fk_is_digit(strchr(in->name, 0)[-1]))
        return true;
    const char *folder = fk_path_folder(arena, in->path);
    return folder &&
           fk_names_set(counts, arena, folder, FK_MAX(fk_names_find(counts, folder), 0) + 1);
}

static int compare_paths(const void *left, const void *right) {
    const asset *a = left, *b = right;
    return fk_natural_compare(a->path, b->path);
}

/* A shell turns a wildcard into one input for each image. Where two or more from a folder are
 * numbered, all from there become one input, which is that folder as if it held nothing else. */
static bool join_numbered_images(collection *c) {
    input *inputs = c->inputs.items;
    fk_names numbered = {0}, places = {0}; /* by folder */
    for (int i = 0; i < c->inputs.count; i++)
        if (!count_if_numbered(c->arena, &inputs[i], &numbered))
            return false;
    int kept = 0;
    for (int i = 0; i < c->inputs.count; i++) {
        input in = inputs[i];
        const char *folder = fk_path_folder(c->arena, in.path);
        if (!folder)
            return false;
        if (!is_one_image(&in) || fk_names_find(&numbered, folder) < 2) {
            inputs[kept++] = in;
            continue;
        }
        if (fk_names_find(&places, folder) == FK_NONE) {
            const char *path = *folder ? folder : ".", *name = name_of(c->arena, path, true);
            if (!name || !fk_names_set(&places, c->arena, folder, kept))
                return false;
            inputs[kept++] = (input){.path = path, .name = name, .is_folder = true};
        }
        asset frame = {.path = in.path, .name = in.name, .kind = FRAME};
        if (!FK_PUSH(c->arena, &inputs[fk_names_find(&places, folder)].assets, frame))
            return false;
    }
    c->inputs.count = kept;
    for (input *in = inputs; in != FK_END(c->inputs); in++)
        if (in->assets.items[0].kind == FRAME) /* Each shell has its own order. */
            qsort(in->assets.items, (size_t)in->assets.count, sizeof(asset), compare_paths);
    return true;
}

bool fk_assets_find(collection *c, const char *const *paths, int count) {
    const fk_source_options *source = &c->caller.source;
    for (int i = 0; i < count; i++)
        if (!add_input(c, paths[i]))
            return false;
    bool are_sheets = source->grid.cell_width || source->guess == FK_GUESS_ALWAYS;
    if (!are_sheets && !join_numbered_images(c))
        return false;
    for (const input *in = c->inputs.items; in != FK_END(c->inputs); in++)
        for (int i = 0; i < in->assets.count; i++)
            c->asset_count += in->assets.items[i].kind != OTHER;
    return true;
}
