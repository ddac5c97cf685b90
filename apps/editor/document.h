/* An open input: its last good book, what its loads said, and its watcher or its editing. */
#ifndef FK_EDITOR_DOCUMENT_H
#define FK_EDITOR_DOCUMENT_H

#include "cli/open.h"
#include "editor/model/editing.h"

#include <flickbook/watcher.h>

enum { WARNINGS_KEPT = 8 };

typedef struct warnings {
    fk_error first[WARNINGS_KEPT];
    int count; /* of all */
} warnings;

typedef struct document {
    char *path;
    const char *part; /* or NULL for the whole book */
    fk_load_options options;
    const fk_book *book;
    warnings warnings; /* about that book */
    fk_error error;    /* of the latest load; its status is FK_OK if that gave the book */
    int file_count;    /* that the book was read from */
    editing *editing;  /* NULL if it is only viewed */
    int revision;      /* of that editing, which `book` is from */
    fk_watcher *watcher;
    struct listener *listener;
} document;

/* `part`, and what `options` points to, must outlive the document. Its `on_warning` still hears
 * each warning. On failure only `error` is of use, and there is nothing to close. */
bool document_open(document *d, const char *path, const char *part, const fk_load_options *options,
                   bool edits);

/* Takes up the book that is being edited, and returns whether it is another. */
bool document_follow_editing(document *d);

/* As fk_watcher_update. A book that lacks the part counts as a failure. */
fk_reload document_update(document *d);

/* As editing_save_as. The document then stands for the new file. */
bool document_save_as(document *d, const char *path, fk_error *error);

void document_close(document *d);

/* The caller frees the result, which is NULL if memory runs out. */
char *copy_of_path(const char *path);

#endif
