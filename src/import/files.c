/* Reaching files and folders, on the disk or through the caller's fk_files. */
#include "base/limits.h"
#include "import/loader.h"
#include "system/disk.h"
#include "system/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DETOURS = 1024, DEEPEST_FOLDER = 24 };

/* A file of up to this size is cheaper to keep until it is decoded than to open again. */
enum { SMALL_FILE = 16 << 10 };

static bool is_under(const char *root, const char *path) {
    size_t length = strlen(root);
    if (strncmp(path, root, length) != 0)
        return false;
    const char *rest = path + length;
    if (length && root[length - 1] != '/' && *rest && *rest++ != '/')
        return false;
    return !fk_path_is_absolute(rest) && strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

/* A link on the disk can lead out of a folder that the path's text stays in. A missing file is
 * judged by the folder that it would be in. */
static bool links_stay_in_root(fk_loader *loader, const char *path) {
    if (!loader->on_disk)
        return true;
    if (fk_disk_look(path, NULL) == FK_ENTRY_MISSING) {
        path = fk_path_folder(&loader->context.arena, path);
        if (!path || fk_disk_look(path, NULL) == FK_ENTRY_MISSING)
            return path != NULL;
    }
    const char *root = fk_disk_resolve(&loader->context.arena, *loader->root ? loader->root : ".");
    const char *real = fk_disk_resolve(&loader->context.arena, path);
    return root && real && is_under(root, real);
}

/* Gives the path to ask for. The disk gets it as written, since it knows what ".." means after a
 * link, and a callback gets it tidied. Gives NULL if the load may not go there, or must end. */
static const char *reach(fk_loader *loader, const char *path) {
    const char *tidy = fk_context_is_exhausted(&loader->context)
                           ? NULL
                           : fk_path_tidy(&loader->context.arena, path);
    if (!tidy)
        return NULL;
    path = !loader->on_disk ? tidy : *path ? path : ".";
    if (loader->context.options.confined &&
        !(is_under(loader->root, tidy) && links_stay_in_root(loader, path))) {
        if (loader->context.error.status != FK_ERROR_MEMORY)
            fk_invalid(&loader->context, "it is outside the folder that this load is confined to");
        return NULL;
    }
    return path;
}

static bool report_file(fk_loader *loader, const char *path) {
    if (!loader->context.options.on_file)
        return true;
    const char *tidy = fk_path_tidy(&loader->context.arena, path);
    if (!tidy)
        return false;
    if (fk_names_find(&loader->reported, tidy) == FK_NONE)
        loader->context.options.on_file(loader->context.options.user, path);
    return fk_names_set(&loader->reported, &loader->context.arena, tidy, 0);
}

static bool cannot_read(fk_loader *loader, const char *reason) {
    return fk_fail(&loader->context.error, FK_ERROR_FILE, "cannot be read: %s", reason);
}

bool fk_file_open_standard_input(fk_loader *loader, fk_file *file) {
    enum { GULP = 1 << 16 };
    /* No image takes more than this, even stored raw at 16 bits a channel. */
    uint64_t most =
        (uint64_t)FK_MIN(loader->context.options.limits.pixels, INT64_MAX / 16) * 8 + GULP;
    fk_buffer buffer = fk_buffer_start(&loader->context.options.allocator);
    FILE *stream = fk_disk_standard_input();
    for (uint8_t *room; !feof(stream) && !ferror(stream) && buffer.size <= most &&
                        (room = fk_buffer_extend(&buffer, GULP));)
        buffer.size -= GULP - fread(room, 1, GULP, stream);
    *file = (fk_file){.path = loader->context.at.path,
                      .bytes = buffer.bytes,
                      .size = buffer.size,
                      .loader = loader,
                      .context = &loader->context};
    if (feof(stream) && buffer.bytes)
        return true;
    bool starved = buffer.failed;
    fk_buffer_free(&buffer);
    if (starved)
        return fk_fail_memory(&loader->context.error);
    if (file->size > most)
        return fk_past_limit(
            &loader->context,
            "the file is too long for the limit of decoded pixels" FK_RAISE_PIXELS);
    return cannot_read(loader, ferror(stream) ? strerror(errno) : "it has been read already");
}

static bool open_on_disk(fk_loader *loader, const char *path, fk_file *file) {
    int64_t size = 0;
    fk_entry_kind kind = fk_disk_look(path, &size);
    if (kind == FK_ENTRY_MISSING && strchr(path, '*'))
        return cannot_read(loader, "for numbered frames, write %d in place of *");
    if (kind != FK_ENTRY_FILE)
        return cannot_read(loader, kind == FK_ENTRY_MISSING ? strerror(errno) : "it is not a file");
    const fk_format *format = fk_format_of_path(path);
    if (format && format->is_text && !fk_admit_text(&loader->context, size))
        return false;
    FILE *stream = fk_disk_open(path);
    if (!stream)
        return cannot_read(loader, strerror(errno));
    uint8_t *bytes =
        fk_allocate(&loader->context.options.allocator, (size_t)size, 1, &loader->context.error);
    file->bytes = bytes;
    file->size = bytes ? fread(bytes, 1, (size_t)size, stream) : 0;
    bool ok = bytes && (!ferror(stream) || cannot_read(loader, strerror(errno)));
    fclose(stream);
    if (!ok)
        fk_file_close(file);
    return ok;
}

bool fk_file_open(fk_loader *loader, const char *path, fk_file *file) {
    const fk_files *files = &loader->context.options.files;
    *file = (fk_file){.path = path, .loader = loader, .context = &loader->context};
    if (!(path = reach(loader, path)) || !report_file(loader, path))
        return false;
    if (loader->on_disk)
        return open_on_disk(loader, path, file);
    if (!files->open)
        return cannot_read(loader, "a load from memory needs `files` to reach other files");
    file->bytes = files->open(files->user, path, &file->size);
    return file->bytes || cannot_read(loader, "there is no such file");
}

void fk_file_close(fk_file *file) {
    const fk_loader *loader = file->loader;
    const fk_files *files = &loader->context.options.files;
    if (loader->on_disk)
        fk_release(&loader->context.options.allocator, (void *)file->bytes);
    else if (files->close)
        files->close(files->user, file->bytes);
    file->bytes = NULL;
}

bool fk_file_enter(fk_loader *loader, const char *path, fk_file *file) {
    fk_location outer = fk_context_enter(&loader->context, path);
    if (!fk_file_open(loader, path, file))
        return fk_context_leave(&loader->context, outer, false);
    file->outer = outer;
    return true;
}

bool fk_file_leave(fk_file *file, bool ok) {
    fk_file_close(file);
    return fk_context_leave(file->context, file->outer, ok);
}

bool fk_file_exists(fk_loader *loader, const char *path) {
    if (loader->on_disk) {
        const char *reached = reach(loader, path);
        return reached && report_file(loader, reached) &&
               fk_disk_look(reached, NULL) == FK_ENTRY_FILE;
    }
    fk_file file;
    if (!fk_file_open(loader, path, &file))
        return false;
    fk_file_close(&file);
    return true;
}

const char *fk_file_identity(fk_loader *loader, const char *path) {
    fk_context *context = &loader->context;
    const char *real = loader->on_disk ? fk_disk_resolve(&context->arena, path) : NULL;
    return real || context->error.status == FK_ERROR_MEMORY ? real
                                                            : fk_path_tidy(&context->arena, path);
}

/* A file whose pixels are still to be decoded. It has no bytes if it must be opened again. */
typedef struct pending_file {
    fk_file file;
    const char *root;
    fk_file_decoder *decode;
    void *data;
} pending_file;

static bool decode_file(fk_context *context, void *data, uint8_t *const *pixels) {
    const pending_file *pending = data;
    if (pending->file.bytes)
        return pending->decode(&pending->file, pending->data, pixels);
    fk_loader *loader = pending->file.loader;
    const char *root = loader->root;
    fk_file file;
    loader->root = pending->root;
    bool ok = fk_file_open(loader, pending->file.path, &file);
    loader->root = root;
    if (!ok)
        return false;
    ok = file.size == pending->file.size
             ? pending->decode(&file, pending->data, pixels)
             : fk_fail(&context->error, FK_ERROR_FILE, "it changed while it was being read");
    fk_file_close(&file);
    return ok;
}

fk_image *fk_file_images(const fk_file *file, int width, int height, int count,
                         fk_file_decoder *decode, void *data) {
    fk_arena *arena = &file->context->arena;
    pending_file pending = {*file, file->loader->root, decode, data};
    pending.file.options = NULL;
    if (!file->stays_open && file->size > SMALL_FILE)
        pending.file.bytes = NULL;
    else if (!file->stays_open &&
             !(pending.file.bytes = fk_arena_copy(arena, file->bytes, file->size, 1)))
        return NULL;
    void *kept = fk_arena_copy(arena, &pending, 1, sizeof pending);
    return kept ? fk_images_add(file->context, width, height, count, decode_file, kept) : NULL;
}

bool fk_loader_can_list(const fk_loader *loader) {
    return loader->on_disk || loader->context.options.files.list;
}

typedef struct lister {
    fk_arena *arena;
    fk_strings *names;
    bool ok;
} lister;

static void add_name(void *user, const char *name) {
    lister *list = user;
    if (!list->ok || *name == '.' || !*name)
        return;
    const char *copy = fk_arena_text(list->arena, name, strlen(name));
    list->ok = copy && FK_PUSH(list->arena, list->names, copy);
}

static int compare_names(const void *a, const void *b) {
    return fk_natural_compare(*(const char *const *)a, *(const char *const *)b);
}

static bool remember_listing(fk_loader *loader, const char *path, int number) {
    const char *key = fk_arena_text(&loader->context.arena, path, strlen(path));
    return key && fk_names_set(&loader->listing_paths, &loader->context.arena, key, number);
}

static bool read_listing(fk_loader *loader, const char *path, const char *real, int *number) {
    const fk_files *files = &loader->context.options.files;
    fk_arena *arena = &loader->context.arena;
    fk_listing found = {0};
    lister list = {arena, &found.names, true};
    if (loader->on_disk ? !fk_disk_list(path, add_name, &list)
                        : !files->list(files->user, path, add_name, &list))
        return loader->on_disk ? cannot_read(loader, strerror(errno)) : list.ok;
    if (found.names.count)
        qsort(found.names.items, (size_t)found.names.count, sizeof(char *), compare_names);
    fk_listing *kept = list.ok ? fk_arena_copy(arena, &found, 1, sizeof found) : NULL;
    *number = loader->listings.count;
    return kept && FK_PUSH(arena, &loader->listings, kept) &&
           remember_listing(loader, real, *number);
}

/* A few links can lead to one folder by very many paths, so the further paths are counted. */
static bool find_listing(fk_loader *loader, const char *path, int *number) {
    const char *real = loader->on_disk ? fk_disk_resolve(&loader->context.arena, path) : path;
    if (!real)
        return !fk_context_is_exhausted(&loader->context) && cannot_read(loader, strerror(errno));
    if ((*number = fk_names_find(&loader->listing_paths, real)) == FK_NONE)
        return read_listing(loader, path, real, number);
    loader->detours += loader->listings.items[*number]->input == loader->input;
    return loader->detours <= MOST_DETOURS ||
           fk_past_limit(
               &loader->context,
               "the folder goes past the limit of %d links to folders that were read already",
               MOST_DETOURS);
}

/* Many patterns may be taken from one folder, so each listing is kept. */
bool fk_folder_list(fk_loader *loader, const char *path, fk_listing **listing) {
    *listing = NULL;
    if (!fk_loader_can_list(loader))
        return true;
    fk_entry_kind kind = loader->on_disk && *path ? fk_disk_look(path, NULL) : FK_ENTRY_FOLDER;
    if (kind != FK_ENTRY_FOLDER)
        return true;
    if (!(path = reach(loader, path)))
        return false;
    int number = fk_names_find(&loader->listing_paths, path);
    if (number == FK_NONE && !find_listing(loader, path, &number))
        return false;
    if (number == FK_NONE)
        return true;
    *listing = loader->listings.items[number];
    (*listing)->input = loader->input;
    return remember_listing(loader, path, number) && report_file(loader, path);
}

typedef struct walker {
    fk_loader *loader;
    const char *root; /* ends in a slash, or is empty */
    fk_folder_visitor *visit;
    void *user;
} walker;

/* An entry that we have no permission to look at may be a folder full of frames, so it is an
 * error. */
static bool check_skipped(fk_loader *loader, const char *path) {
    if (loader->on_disk && fk_disk_look(path, NULL) == FK_ENTRY_MISSING && errno == EACCES)
        return cannot_read(loader, strerror(errno));
    if (fk_path_has_extension(path, "tga tif tiff qoi avif jxl pcx dds"))
        fk_context_warn(&loader->context, FK_WARNING_SKIPPED,
                        "it is left out, because its format is not supported; save it as a PNG");
    return true;
}

/* "Previews/" is "Previews", and "./sky.png" is only the one at the top. */
static bool find_exclusion(fk_loader *loader, const char *name, bool *excluded) {
    const fk_load_options *options = &loader->context.options;
    *excluded = false;
    for (int i = 0; i < options->exclude_count; i++) {
        const char *given = options->excludes[i], *slash = strpbrk(given, "/\\");
        char *pattern = fk_path_tidy(&loader->context.arena, given);
        if (!pattern)
            return false;
        if (!fk_glob(pattern, slash && slash[1] ? name : fk_path_base(name)))
            continue;
        *excluded = true;
        if (!fk_names_set(&loader->used_excludes, &loader->context.arena, given, 0))
            return false;
    }
    return true;
}

/* `within` leads from the root to this folder, and ends in a slash or is empty. */
static bool walk(const walker *w, const char *within, const fk_listing *listing, int depth) {
    fk_context *context = &w->loader->context;
    if (depth > DEEPEST_FOLDER)
        return fk_past_limit(context,
                             "the path goes past the limit of %d folders within folders; check for "
                             "a link that leads back to a parent folder",
                             DEEPEST_FOLDER);
    bool ok = true;
    for (int i = 0; ok && i < listing->names.count; i++) {
        const char *path =
            fk_context_print(context, "%s%s%s", w->root, within, listing->names.items[i]);
        bool excluded;
        if (!path || !find_exclusion(w->loader, path + strlen(w->root), &excluded))
            return false;
        if (excluded)
            continue;
        const char *name = path + strlen(w->root);
        const fk_format *format = fk_format_of_path(name);
        fk_listing *inner;
        fk_location outer = fk_context_enter(context, path);
        ok = fk_folder_list(w->loader, path, &inner) &&
             (inner || format || check_skipped(w->loader, path));
        if (!fk_context_leave(context, outer, ok))
            return false;
        if (inner) {
            const char *deeper = fk_context_print(context, "%s/", name);
            ok = deeper && w->visit(w->user, path, name, NULL) && walk(w, deeper, inner, depth + 1);
        } else if (format) {
            ok = w->visit(w->user, path, name, format);
        }
    }
    return ok;
}

bool fk_folder_walk(fk_loader *loader, const char *path, const fk_listing *listing,
                    fk_folder_visitor *visit, void *user) {
    const char *root = *fk_path_base(path) ? fk_context_print(&loader->context, "%s/", path) : path;
    return root && visit(user, path, "", NULL) &&
           walk(&(walker){loader, root, visit, user}, "", listing, 0);
}
