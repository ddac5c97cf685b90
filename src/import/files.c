#include "import/files.h"

#include "system/disk.h"
#include "system/output.h"
#include "system/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DETOURS = 1024 };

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
        path = fk_path_folder(&loader->arena, path);
        if (!path || fk_disk_look(path, NULL) == FK_ENTRY_MISSING)
            return path != NULL;
    }
    const char *root = fk_disk_resolve(&loader->arena, *loader->root ? loader->root : ".");
    const char *real = fk_disk_resolve(&loader->arena, path);
    return root && real && is_under(root, real);
}

/* The path to ask for: as written for the disk, which knows what ".." means after a link, and tidy
 * for a callback. NULL if the load may not go there, or ran out while it looked for another. */
static const char *reach(fk_loader *loader, const char *path) {
    const char *tidy = fk_loader_is_exhausted(loader) ? NULL : fk_path_tidy(&loader->arena, path);
    if (!tidy)
        return NULL;
    path = !loader->on_disk ? tidy : *path ? path : ".";
    if (loader->options.confined &&
        !(is_under(loader->root, tidy) && links_stay_in_root(loader, path))) {
        if (loader->error.status != FK_ERROR_MEMORY)
            fk_loader_fail(loader, "it is outside the folder that this load is confined to");
        return NULL;
    }
    return path;
}

static bool report_file(fk_loader *loader, const char *path) {
    if (!loader->options.on_file)
        return true;
    if (loader->host)
        return report_file(loader->host, path) || fk_fail_memory(&loader->error);
    const char *tidy = fk_path_tidy(&loader->arena, path);
    if (!tidy)
        return false;
    if (fk_names_find(&loader->files_reported, tidy) == FK_NONE)
        loader->options.on_file(loader->options.user, path);
    return fk_names_set(&loader->files_reported, &loader->arena, tidy, 0);
}

static bool cannot_read(fk_loader *loader, const char *reason) {
    return fk_fail(&loader->error, FK_ERROR_FILE, "cannot be read: %s", reason);
}

bool fk_file_open_standard_input(fk_loader *loader, fk_file *file) {
    enum { GULP = 1 << 16 };
    /* No image takes more than this, even stored raw at 16 bits a channel. */
    uint64_t most = (uint64_t)FK_MIN(loader->options.limits.pixels, INT64_MAX / 16) * 8 + GULP;
    fk_buffer buffer = fk_buffer_start(&loader->options.allocator);
    FILE *stream = fk_disk_standard_input();
    for (uint8_t *room; !feof(stream) && !ferror(stream) && buffer.size <= most &&
                        (room = fk_buffer_extend(&buffer, GULP));)
        buffer.size -= GULP - fread(room, 1, GULP, stream);
    *file = (fk_file){loader->path, buffer.bytes, buffer.size};
    if (feof(stream) && buffer.bytes)
        return true;
    bool starved = buffer.failed;
    fk_buffer_free(&buffer);
    if (starved)
        return fk_fail_memory(&loader->error);
    if (file->size > most)
        return fk_fail(&loader->error, FK_ERROR_LIMIT, "too long for the limit of decoded pixels");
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
    if (format && format->is_text && !fk_loader_admit_text(loader, size))
        return false;
    FILE *stream = fk_disk_open(path);
    if (!stream)
        return cannot_read(loader, strerror(errno));
    uint8_t *bytes = fk_allocate(&loader->options.allocator, (size_t)size, 1, &loader->error);
    file->bytes = bytes;
    file->size = bytes ? fread(bytes, 1, (size_t)size, stream) : 0;
    bool ok = bytes && (!ferror(stream) || cannot_read(loader, strerror(errno)));
    fclose(stream);
    if (!ok)
        fk_file_close(loader, file);
    return ok;
}

bool fk_file_open(fk_loader *loader, const char *path, fk_file *file) {
    const fk_files *files = &loader->options.files;
    *file = (fk_file){.path = path};
    if (!(path = reach(loader, path)) || !report_file(loader, path))
        return false;
    if (loader->on_disk)
        return open_on_disk(loader, path, file);
    if (!files->open)
        return cannot_read(loader, "a load from memory needs `files` to reach other files");
    file->bytes = files->open(files->user, path, &file->size);
    return file->bytes || cannot_read(loader, "there is no such file");
}

void fk_file_close(fk_loader *loader, fk_file *file) {
    const fk_files *files = &loader->options.files;
    if (loader->on_disk)
        fk_release(&loader->options.allocator, (void *)file->bytes);
    else if (files->close)
        files->close(files->user, file->bytes);
    file->bytes = NULL;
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
    fk_file_close(loader, &file);
    return true;
}

bool fk_loader_can_list(const fk_loader *loader) {
    return loader->on_disk || loader->options.files.list;
}

typedef struct lister {
    fk_arena *arena;
    fk_listing *names;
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

static bool read_listing(fk_loader *loader, const char *path, fk_listing *names, bool *is_folder) {
    const fk_files *files = &loader->options.files;
    lister list = {&loader->arena, names, true};
    *is_folder = loader->on_disk ? fk_disk_list(path, add_name, &list)
                                 : files->list(files->user, path, add_name, &list);
    if (loader->on_disk && !*is_folder)
        return cannot_read(loader, strerror(errno));
    if (names->count)
        qsort(names->items, (size_t)names->count, sizeof *names->items, compare_names);
    return list.ok;
}

static bool note_listing(fk_loader *loader, const char *path, int listing) {
    const char *key = fk_arena_text(&loader->arena, path, strlen(path));
    return key && fk_names_set(&loader->folder_names, &loader->arena, key, listing);
}

/* Leaves `*listing` FK_NONE for what is no folder. A few links can lead to one by very many paths.
 */
static bool find_listing(fk_loader *loader, const char *path, int *listing) {
    const char *real = loader->on_disk ? fk_disk_resolve(&loader->arena, path) : path;
    if (!real)
        return !fk_loader_is_exhausted(loader) && cannot_read(loader, strerror(errno));
    if ((*listing = fk_names_find(&loader->folder_names, real)) != FK_NONE)
        return ++loader->detours <= MOST_DETOURS ||
               fk_fail(&loader->error, FK_ERROR_LIMIT,
                       "past the limit of %d links to folders that were read already",
                       MOST_DETOURS);
    fk_listing names = {0};
    bool is_folder;
    if (!read_listing(loader, path, &names, &is_folder))
        return false;
    if (!is_folder)
        return true;
    *listing = loader->listings.count;
    return FK_PUSH(&loader->arena, &loader->listings, names) &&
           note_listing(loader, real, *listing);
}

/* A .flick may take many patterns from one folder, so each listing is kept. */
bool fk_folder_list(fk_loader *loader, const char *path, fk_listing *names, bool *is_folder) {
    *names = (fk_listing){0};
    *is_folder = false;
    if (!fk_loader_can_list(loader) ||
        (loader->on_disk && *path && fk_disk_look(path, NULL) != FK_ENTRY_FOLDER))
        return true;
    if (!(path = reach(loader, path)))
        return false;
    int listing = fk_names_find(&loader->folder_names, path);
    if (listing == FK_NONE && !find_listing(loader, path, &listing))
        return false;
    if (listing == FK_NONE)
        return true;
    *names = loader->listings.items[listing];
    *is_folder = true;
    return note_listing(loader, path, listing) && report_file(loader, path);
}
