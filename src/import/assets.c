#include "import/assets.h"

#include "import/atlas/atlas.h"
#include "system/path.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 24 };

/* A game's folder holds JSON and XML of all sorts, so here the content decides. */
static bool classify_text(fk_loader *loader, const fk_format *format, fk_asset *asset) {
    fk_location outer = fk_loader_enter(loader, asset->path);
    fk_file file;
    if (!fk_file_open(loader, asset->path, &file))
        return fk_loader_leave(loader, outer, false);
    if (fk_atlas_mentions(&file, "\"app\": \"Flickbook\"", 64))
        asset->kind = FK_ASSET_OUTPUT;
    else if (format->recognise && !format->recognise(&file))
        asset->kind = FK_ASSET_OTHER;
    fk_file_close(loader, &file);
    return fk_loader_leave(loader, outer, true);
}

static fk_asset_kind kind_of(const fk_format *format, bool in_folder) {
    if (format == &fk_format_flick)
        return FK_ASSET_SCRIPT;
    if (format == &fk_format_fkb && in_folder)
        return FK_ASSET_OUTPUT;
    if (format && format->is_image)
        return in_folder ? FK_ASSET_FRAME : FK_ASSET_IMAGE;
    return FK_ASSET_DOCUMENT;
}

static bool add_file(fk_loader *loader, fk_asset_set *input, const char *path, const char *name) {
    const fk_format *format = fk_format_of_path(name);
    if (!format) {
        fk_format_pass_over(loader, path);
        return true;
    }
    fk_asset asset = {path, fk_path_stem(&loader->arena, name), kind_of(format, true), NULL};
    bool is_doubtful = asset.kind == FK_ASSET_DOCUMENT && format->is_text;
    return asset.name && (!is_doubtful || classify_text(loader, format, &asset)) &&
           FK_PUSH(&loader->arena, &input->assets, asset);
}

/* `within` leads from the input to this folder, and ends in a slash or is empty. */
static bool add_folder(fk_loader *loader, fk_asset_set *input, const char *folder,
                       const char *within, const fk_listing *names, int depth) {
    if (depth > DEEPEST_FOLDER)
        return fk_loader_fail(loader, "folders nest over %d deep; does a link lead back?",
                              DEEPEST_FOLDER);
    bool ok =
        FK_PUSH(&loader->arena, &input->assets, (fk_asset){.path = folder, .kind = FK_ASSET_OTHER});
    const char *slash = *fk_path_base(folder) ? "/" : "";
    for (int i = 0; ok && i < names->count; i++) {
        const char *path = fk_loader_print(loader, "%s%s%s", folder, slash, names->items[i]);
        fk_listing inner;
        bool is_folder;
        if (!path || !fk_folder_list(loader, path, &inner, &is_folder))
            return false;
        const char *name =
            fk_loader_print(loader, "%s%s%s", within, names->items[i], is_folder ? "/" : "");
        ok = name && (is_folder ? add_folder(loader, input, path, name, &inner, depth + 1)
                                : add_file(loader, input, path, name));
    }
    return ok;
}

/* "art/hero.flick" and "art/hero/" are "hero"; so are "hero_%02d.png" and "hero/%d.png". */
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

bool fk_assets_find(fk_loader *loader, const char *path, fk_asset_set *input) {
    fk_location outer = fk_loader_enter(loader, path);
    fk_listing names = {0};
    *input = (fk_asset_set){.path = path};
    bool ok = (loader->root = fk_path_tidy(&loader->arena, path)) &&
              (!*path || fk_folder_list(loader, path, &names, &input->is_folder)) &&
              (input->name = name_of(&loader->arena, path, input->is_folder));
    fk_asset alone = {.path = path, .kind = kind_of(fk_format_of_path(path), false)};
    ok = ok && (input->is_folder ? add_folder(loader, input, path, "", &names, 0)
                                 : FK_PUSH(&loader->arena, &input->assets, alone));
    return fk_loader_leave(loader, outer, ok);
}

/* Not a pattern, which has frames of its own. */
static bool is_one_image(const fk_asset_set *input) {
    return !input->is_folder && input->assets.items[0].kind == FK_ASSET_IMAGE &&
           !strchr(fk_path_base(input->path), '%');
}

static bool count_numbered(fk_arena *arena, const fk_asset_set *input, fk_names *counts) {
    if (!is_one_image(input) || !*input->name || !fk_is_digit(strchr(input->name, 0)[-1]))
        return true;
    const char *folder = fk_path_folder(arena, input->path);
    return folder &&
           fk_names_set(counts, arena, folder, FK_MAX(fk_names_find(counts, folder), 0) + 1);
}

static bool start_frames(fk_arena *arena, fk_asset_set *set, const char *folder) {
    const char *path = *folder ? folder : ".";
    *set = (fk_asset_set){.path = path, .name = name_of(arena, path, true), .is_folder = true};
    return set->name != NULL;
}

static int compare_paths(const void *left, const void *right) {
    const fk_asset *a = left, *b = right;
    return fk_natural_compare(a->path, b->path);
}

bool fk_assets_join_frames(fk_arena *arena, fk_asset_set *inputs, int *count) {
    fk_names numbered = {0}, places = {0}; /* by folder */
    for (int i = 0; i < *count; i++)
        if (!count_numbered(arena, &inputs[i], &numbered))
            return false;
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        fk_asset_set input = inputs[i];
        const char *folder = fk_path_folder(arena, input.path);
        if (!folder)
            return false;
        if (!is_one_image(&input) || fk_names_find(&numbered, folder) < 2) {
            inputs[kept++] = input;
            continue;
        }
        if (fk_names_find(&places, folder) == FK_NONE &&
            !(fk_names_set(&places, arena, folder, kept) &&
              start_frames(arena, &inputs[kept++], folder)))
            return false;
        fk_asset frame = {input.path, input.name, FK_ASSET_FRAME, NULL};
        if (!FK_PUSH(arena, &inputs[fk_names_find(&places, folder)].assets, frame))
            return false;
    }
    *count = kept;
    for (fk_asset_set *set = inputs; set < inputs + kept; set++)
        if (set->assets.items[0].kind == FK_ASSET_FRAME) /* each shell has its own order */
            qsort(set->assets.items, (size_t)set->assets.count, sizeof(fk_asset), compare_paths);
    return true;
}
