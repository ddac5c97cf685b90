#include "watch.h"

#include <SDL.h>
#include <stdio.h>

typedef struct watched_file {
    struct watched_file *next;
    Uint32 checksum;
    char path[];
} watched_file;

/* Of the content, because a file's time may not tell two quick saves apart. */
static Uint32 checksum_of(const char *path) {
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    if (!file)
        return 0;
    char bytes[4096];
    Uint32 checksum = 1;
    for (size_t size; (size = SDL_RWread(file, bytes, 1, sizeof bytes)) > 0;)
        checksum = SDL_crc32(checksum, bytes, size);
    SDL_RWclose(file);
    return checksum;
}

static void note_file(void *user, const char *path) {
    watch *w = user;
    size_t size = SDL_strlen(path) + 1;
    watched_file *file = SDL_malloc(sizeof *file + size);
    if (!file)
        return;
    file->next = w->files;
    file->checksum = checksum_of(path);
    SDL_memcpy(file->path, path, size);
    w->files = file;
}

static void say(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

fk_book *watch_load(watch *w) {
    fk_error error;
    watch_free(w);
    fk_load_options options = {.on_file = note_file, .on_warning = say, .user = w};
    fk_book *book = fk_load(w->path, &options, &error);
    if (!book)
        say(w, error.message);
    return book;
}

bool watch_changed(const watch *w) {
    for (const watched_file *file = w->files; file; file = file->next)
        if (file->checksum != checksum_of(file->path))
            return true;
    return false;
}

void watch_free(watch *w) {
    while (w->files) {
        watched_file *file = w->files;
        w->files = file->next;
        SDL_free(file);
    }
}
