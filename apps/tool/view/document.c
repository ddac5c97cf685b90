#include "tool/view/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fk_error out_of_memory = {FK_ERROR_MEMORY, "out of memory"};

typedef struct listener {
    document *document;
    warnings warnings;
    bool starved;
} listener;

static void hear_warning(void *user, const char *message) {
    listener *heard = user;
    const fk_load_options *options = &heard->document->options;
    if (heard->warnings.count < WARNINGS_KEPT) {
        fk_error *kept = &heard->warnings.first[heard->warnings.count];
        snprintf(kept->message, sizeof kept->message, "%s", message);
    }
    heard->warnings.count++;
    if (options->on_warning)
        options->on_warning(options->user, message);
}

static void hear_file(void *user, const char *path) {
    listener *heard = user;
    heard->starved |= !watch_add(&heard->document->watch, path);
}

/* A failed load's files are the right ones to watch: only a change to one of them can mend it. */
const fk_book *document_reload(document *d) {
    listener heard = {.document = d};
    fk_load_options options = d->options;
    options.on_warning = hear_warning;
    options.on_file = hear_file;
    options.user = &heard;
    watch_free(&d->watch);
    const fk_book *book = cli_open(d->path, d->part, &options, &d->error), *old = d->book;
    if (!book)
        return NULL;
    d->book = book;
    d->warnings = heard.warnings;
    d->error = heard.starved ? out_of_memory : (fk_error){0};
    return old;
}

bool document_open(document *d, const char *path, const char *part,
                   const fk_load_options *options) {
    size_t size = strlen(path) + 1;
    *d =
        (document){.path = malloc(size), .part = part, .options = *options, .error = out_of_memory};
    if (d->path) {
        memcpy(d->path, path, size);
        document_reload(d);
    }
    if (!d->book)
        document_close(d);
    return d->book != NULL;
}

void document_close(document *d) {
    watch_free(&d->watch);
    cli_close(d->book);
    free(d->path);
    d->book = NULL;
    d->path = NULL;
}
