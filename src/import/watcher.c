/* Loads a book again whenever one of its files is saved. */
#include "system/disk.h"
#include "system/watch.h"

#include <flickbook/watcher.h>

#include <string.h>

struct fk_watcher {
    fk_arena arena; /* owns this struct and the paths */
    const char **paths;
    int count;
    bool as_assets;
    fk_load_options options;
    fk_book *book, *old_book;
    fk_watch watch;
};

/* All of a load's callbacks share one `user`. To replace `on_file`, the others must be forwarded
 * too. */
typedef struct relay {
    const fk_load_options *caller;
    fk_watch watch;
    bool out_of_memory;
} relay;

static void hear_of_file(void *user, const char *path) {
    relay *load = user;
    load->out_of_memory |= !fk_watch_add(&load->watch, path);
    if (load->caller->on_file)
        load->caller->on_file(load->caller->user, path);
}

static void hear_warning(void *user, fk_warning kind, const char *message) {
    fk_warn(((const relay *)user)->caller, kind, "%s", message);
}

static void hear_progress(void *user, const char *task, int done, int total) {
    const fk_load_options *caller = ((const relay *)user)->caller;
    if (caller->on_progress)
        caller->on_progress(caller->user, task, done, total);
}

static fk_book *load_book(const fk_watcher *watcher, relay *load, fk_error *error) {
    fk_load_options options = watcher->options;
    options.on_warning = NULL;
    options.on_warning_kind = hear_warning;
    options.on_file = hear_of_file;
    options.on_progress = hear_progress;
    options.on_layer = NULL;
    options.user = load;
    return watcher->as_assets ? fk_load_assets(watcher->paths, watcher->count, &options, error)
                              : fk_load(watcher->paths[0], &options, error);
}

/* A load that fails has not reached every file, so the earlier ones are still watched. */
static fk_book *load_and_watch(fk_watcher *watcher, fk_error *error) {
    relay load = {&watcher->options, fk_watch_start(&watcher->options.allocator), false};
    fk_book *book = load_book(watcher, &load, error);
    if (load.out_of_memory || (!book && !fk_watch_add_all(&load.watch, &watcher->watch))) {
        fk_watch_free(&load.watch);
        fk_book_free(book);
        fk_fail_memory(error);
        return NULL;
    }
    fk_watch_free(&watcher->watch);
    watcher->watch = load.watch;
    return book;
}

static bool copy_paths(fk_watcher *watcher, const char *const *paths) {
    watcher->paths = fk_arena_take(&watcher->arena, (size_t)watcher->count, sizeof(char *));
    bool ok = watcher->paths != NULL;
    for (int i = 0; ok && i < watcher->count; i++)
        if (paths[i])
            ok = (watcher->paths[i] = fk_arena_text(&watcher->arena, paths[i], strlen(paths[i])));
    return ok;
}

static fk_watcher *create_watcher(const char *const *paths, int count, bool as_assets,
                                  const fk_load_options *options, fk_error *error) {
    fk_watcher start = {.count = FK_MAX(count, 0), .as_assets = as_assets};
    if (options)
        start.options = *options;
    start.arena = fk_arena_start(&start.options.allocator, NULL);
    fk_watcher *watcher =
        copy_paths(&start, paths) ? fk_arena_take(&start.arena, 1, sizeof start) : NULL;
    if (!watcher) {
        fk_arena_free(&start.arena);
        fk_fail_memory(error);
        return NULL;
    }
    *watcher = start;
    if ((watcher->book = load_and_watch(watcher, error)))
        return watcher;
    fk_watcher_free(watcher);
    return NULL;
}

fk_watcher *fk_watcher_create(const char *path, const fk_load_options *options, fk_error *error) {
    return create_watcher(&path, 1, false, options, error);
}

fk_watcher *fk_watcher_create_assets(const char *const *paths, int count,
                                     const fk_load_options *options, fk_error *error) {
    return create_watcher(paths, count, true, options, error);
}

void fk_watcher_free(fk_watcher *watcher) {
    if (!watcher)
        return;
    fk_book_free(watcher->book);
    fk_book_free(watcher->old_book);
    fk_watch_free(&watcher->watch);
    fk_arena arena = watcher->arena;
    fk_arena_free(&arena);
}

const fk_book *fk_watcher_book(const fk_watcher *watcher) {
    return watcher->book;
}

fk_reload fk_watcher_update(fk_watcher *watcher, fk_error *error) {
    fk_book_free(watcher->old_book);
    watcher->old_book = NULL;
    if (!fk_watch_poll(&watcher->watch, fk_disk_time()))
        return FK_RELOAD_NONE;
    fk_book *book = load_and_watch(watcher, error);
    if (!book)
        return FK_RELOAD_FAILED;
    watcher->old_book = watcher->book;
    watcher->book = book;
    return FK_RELOAD_DONE;
}

void fk_watcher_revert(fk_watcher *watcher) {
    if (!watcher->old_book)
        return;
    fk_book_free(watcher->book);
    watcher->book = watcher->old_book;
    watcher->old_book = NULL;
}
