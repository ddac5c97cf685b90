#include "editor/document.h"

#include "export/choices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the load that is under way has said. The watcher points to it, so it does not move. */
typedef struct listener {
    fk_load_options caller;
    bool has_part;
    warnings warnings;
    int file_count;
} listener;

static void keep_warning(warnings *kept, const char *message) {
    if (kept->count < WARNINGS_KEPT)
        snprintf(kept->first[kept->count].message, sizeof kept->first->message, "%s", message);
    kept->count++;
}

static void hear_warning(void *user, const char *message) {
    listener *heard = user;
    if (heard->has_part && fk_is_about_whole(message))
        return;
    keep_warning(&heard->warnings, message);
    if (heard->caller.on_warning)
        heard->caller.on_warning(heard->caller.user, message);
}

static void hear_file(void *user, const char *path) {
    (void)path;
    ((listener *)user)->file_count++;
}

static bool take_book(document *d) {
    const fk_book *book = fk_choose_part(fk_watcher_book(d->watcher), d->part, d->path, &d->error);
    if (!book)
        return false;
    d->book = book;
    d->warnings = d->listener->warnings;
    d->file_count = d->listener->file_count;
    d->error = (fk_error){0};
    return true;
}

static void take_edited_book(document *d) {
    const editing_state *state = editing_get(d->editing);
    d->book = state->book;
    d->revision = state->revision;
    d->file_count = state->file_count;
    d->warnings.count = 0;
    for (int i = 0; i < state->warning_count; i++)
        keep_warning(&d->warnings, state->warnings[i]);
    d->error = state->problem;
}

bool document_follow_editing(document *d) {
    int revision = d->revision;
    if (d->editing)
        take_edited_book(d);
    return d->revision != revision;
}

static fk_reload update_editing(document *d) {
    fk_reload result = editing_update(d->editing, NULL);
    document_follow_editing(d);
    return result;
}

char *copy_of_path(const char *path) {
    size_t size = strlen(path) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, path, size) : NULL;
}

bool document_save_as(document *d, const char *path, fk_error *error) {
    char *copy = copy_of_path(path);
    if (!(copy ? editing_save_as(d->editing, path, error) : fk_fail_memory(error))) {
        free(copy);
        return false;
    }
    free(d->path);
    d->path = copy;
    d->part = NULL;
    return true;
}

fk_reload document_update(document *d) {
    if (d->editing)
        return update_editing(d);
    d->listener->warnings.count = d->listener->file_count = 0;
    fk_reload result = fk_watcher_update(d->watcher, &d->error);
    if (result != FK_RELOAD_DONE || take_book(d))
        return result;
    fk_watcher_revert(d->watcher);
    return FK_RELOAD_FAILED;
}

static fk_watcher *start_watching(document *d, const char *path) {
    fk_load_options options = d->listener->caller = d->options;
    d->listener->has_part = d->part != NULL;
    options.on_warning = hear_warning;
    options.on_file = hear_file;
    options.user = d->listener;
    return cli_is_asset_folder(path, d->part)
               ? fk_watcher_create_assets(&path, 1, &options, &d->error)
               : fk_watcher_create(path, &options, &d->error);
}

bool document_open(document *d, const char *path, const char *part, const fk_load_options *options,
                   bool edits) {
    *d = (document){.path = copy_of_path(path),
                    .part = part,
                    .options = *options,
                    .error = {FK_ERROR_MEMORY, "out of memory"},
                    .listener = calloc(1, sizeof(listener))};
    if (d->path && d->listener) {
        d->editing = edits ? editing_open(path, part, options, &d->error) : NULL;
        d->watcher = edits ? NULL : start_watching(d, path);
    }
    if (d->editing)
        take_edited_book(d);
    if (d->editing || (d->watcher && take_book(d)))
        return true;
    document_close(d);
    return false;
}

void document_close(document *d) {
    editing_close(d->editing);
    fk_watcher_free(d->watcher);
    free(d->listener);
    free(d->path);
    *d = (document){.error = d->error};
}
