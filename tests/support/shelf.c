#include "support/shelf.h"

#include "support/support.h"
#include "system/disk.h"
#include "system/path.h"

void shelf_add(shelf *files, const char *path, const void *bytes, size_t size) {
    shelf_file file = {fk_arena_text(&files->arena, path, strlen(path)),
                       fk_arena_copy(&files->arena, bytes, size, 1), size};
    assert_true(FK_PUSH(&files->arena, &files->files, file));
}

typedef struct stocking {
    shelf *files;
    const char *at, *folder;
} stocking;

static void add_entry(void *user, const char *name) {
    const stocking *from = user;
    if (*name == '.')
        return;
    fk_arena *arena = &from->files->arena;
    const char *on_disk = fk_arena_print(arena, "%s/%s", from->folder, name);
    if (fk_disk_look(on_disk, NULL) == FK_ENTRY_FOLDER) {
        shelf_add_folder(from->files, fk_arena_print(arena, "%s%s/", from->at, name), on_disk);
        return;
    }
    size_t size = 0;
    char *bytes = read_whole_file(on_disk, &size);
    shelf_add(from->files, fk_arena_print(arena, "%s%s", from->at, name), bytes, size);
    free(bytes);
}

void shelf_add_folder(shelf *files, const char *at, const char *folder) {
    assert_true(fk_disk_list(folder, add_entry, &(stocking){files, at, folder}));
}

shelf_file *shelf_find(const shelf *files, const char *path) {
    for (int i = 0; i < files->files.count; i++)
        if (strcmp(files->files.items[i].path, path) == 0)
            return &files->files.items[i];
    return NULL;
}

void shelf_free(shelf *files) {
    fk_arena_free(&files->arena);
    *files = (shelf){0};
}

static const void *open_file(void *user, const char *path, size_t *size) {
    shelf *files = user;
    const shelf_file *file = shelf_find(files, path);
    if (!file)
        return NULL;
    files->open_count++;
    *size = file->size;
    void *copy = malloc(FK_MAX(file->size, 1));
    assert_non_null(copy);
    return memcpy(copy, file->bytes, file->size);
}

static void close_file(void *user, const void *bytes) {
    ((shelf *)user)->open_count--;
    free((void *)bytes);
}

/* The part of `path` that lies within the folder, or NULL. */
static const char *within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    if (!length)
        return path;
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

/* A subfolder's files must be next to each other on the shelf. */
static bool list_folder(void *user, const char *folder, void (*add)(void *, const char *),
                        void *names) {
    const shelf *files = user;
    char name[256], last[sizeof name] = "";
    for (int i = 0; i < files->files.count; i++) {
        const char *rest = within(folder, files->files.items[i].path);
        if (!rest)
            continue;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        if (strcmp(name, last) != 0)
            add(names, memcpy(last, name, sizeof name));
    }
    return *last;
}

fk_files shelf_files(shelf *files) {
    return (fk_files){open_file, close_file, list_folder, files};
}
