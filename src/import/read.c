#include "import/read.h"

#include "import/files.h"
#include "system/path.h"

#include <string.h>

static const fk_source *read_as(fk_loader *loader, const fk_file *file, bool image_only,
                                const fk_source_options *options) {
    const fk_format *format = file->size ? fk_format_of(file) : NULL;
    if (!format) {
        fk_format_fail_unknown(loader, file);
        return NULL;
    }
    fk_source *source = fk_arena_take(&loader->arena, 1, sizeof *source);
    bool ok = source != NULL;
    if (ok && image_only && !format->is_image)
        ok = fk_loader_fail(loader, "an image is needed here, and this is %s", format->name);
    bool measuring = loader->measuring;
    loader->measuring = ok && measuring && format->can_measure;
    ok = ok && format->read(loader, file, options, source) && fk_loader_check_builder(loader);
    loader->measuring = measuring;
    if (ok && !source->frames.count && !source->book)
        ok = fk_loader_fail(loader, "it has no frames");
    return ok ? source : NULL;
}

const fk_source *fk_read_bytes(fk_loader *loader, const fk_file *file,
                               const fk_source_options *options) {
    return read_as(loader, file, false, options);
}

static const fk_source *open_and_read(fk_loader *loader, const char *path, bool image_only,
                                      const fk_source_options *options) {
    fk_location outer = fk_loader_enter(loader, path);
    const fk_source *source = NULL;
    fk_file file;
    if (fk_file_open(loader, path, &file)) {
        source = read_as(loader, &file, image_only, options);
        fk_file_close(loader, &file);
    }
    fk_loader_leave(loader, outer, source != NULL);
    return source;
}

/* Other layers make other pictures, so a file is read afresh each time, and that is counted. */
static const fk_source *read_layers(fk_loader *loader, const char *path,
                                    const fk_source_options *options) {
    size_t before = loader->arena.taken;
    const fk_source *source = open_and_read(loader, path, false, options);
    return source && fk_loader_spend(loader, (int64_t)(loader->arena.taken - before)) ? source
                                                                                      : NULL;
}

static const fk_source *read_once(fk_loader *loader, const char *path, bool image_only,
                                  const fk_source_options *options) {
    const char *key = fk_path_tidy(&loader->arena, path);
    if (!key)
        return NULL;
    int known = fk_names_find(&loader->source_names, key);
    if (known != FK_NONE)
        return loader->sources.items[known];
    const fk_source *source = open_and_read(loader, path, image_only, options);
    bool kept = source &&
                fk_names_set(&loader->source_names, &loader->arena, key, loader->sources.count) &&
                FK_PUSH(&loader->arena, &loader->sources, source);
    return kept ? source : NULL;
}

const fk_source *fk_read_file(fk_loader *loader, const char *path,
                              const fk_source_options *options) {
    return options->layer_count ? read_layers(loader, path, options)
                                : read_once(loader, path, false, options);
}

const fk_source *fk_read_image(fk_loader *loader, const char *path) {
    const fk_source *source = read_once(loader, path, true, &(fk_source_options){0});
    if (source && source->book) { /* read before, as a source of its own */
        fk_loader_fail(loader, "an image is needed, and '%s' is none", path);
        return NULL;
    }
    return source;
}

static const char *find_page_image(fk_loader *loader, const char *atlas, const char *stated) {
    fk_arena *arena = &loader->arena;
    const char *stem = fk_path_stem(arena, atlas);
    const char *tries[] = {
        *stated && !fk_path_is_absolute(stated) ? fk_path_beside(arena, atlas, stated) : NULL,
        *fk_path_base(stated) ? fk_path_beside(arena, atlas, fk_path_base(stated)) : NULL,
        stem ? fk_loader_print(loader, "%s.png", stem) : NULL};
    for (int i = 0; i < FK_COUNT(tries) && !fk_loader_is_exhausted(loader); i++) {
        if (!tries[i] || !fk_file_exists(loader, tries[i]))
            continue;
        if (!*stated)
            fk_loader_warn(loader, "it names no image, so '%s' is used", tries[i]);
        else if (i)
            fk_loader_warn(loader, "its image '%s' is not there, so '%s' is used", stated,
                           tries[i]);
        return tries[i];
    }
    if (!fk_loader_is_exhausted(loader))
        fk_fail(&loader->error, FK_ERROR_FILE, "its image '%s' is not there%s",
                *stated ? stated : tries[2],
                loader->options.confined ? ", within the folder that this load is confined to"
                                         : "");
    return NULL;
}

fk_image *fk_loader_page_image(fk_loader *loader, const fk_file *atlas, const char *stated) {
    const char *path = find_page_image(loader, atlas->path, stated ? stated : "");
    const fk_source *source = path ? fk_read_image(loader, path) : NULL;
    return source ? source->frames.items[0].image : NULL;
}
