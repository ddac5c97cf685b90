/* An open input: its last good book, what its loads said, and the files to watch. */
#ifndef FK_VIEW_DOCUMENT_H
#define FK_VIEW_DOCUMENT_H

#include "tool/view/watch.h"

#include <flickbook/load.h>

enum { WARNINGS_KEPT = 8 };

typedef struct warnings {
    fk_error first[WARNINGS_KEPT];
    int count; /* of all */
} warnings;

typedef struct document {
    char *path;
    fk_load_options options;
    fk_book *book;
    warnings warnings; /* about that book */
    fk_error error;    /* of the latest load; its status is FK_OK if that gave the book */
    watch watch;
} document;

/* What `options` points to must outlive the document. Its `on_warning` still hears each warning.
 * On failure only `error` is of use, and there is nothing to close. */
bool document_open(document *d, const char *path, const fk_load_options *options);

/* Returns the book that has been replaced, for the caller to free, or NULL if the load failed. */
fk_book *document_reload(document *d);

void document_close(document *d);

#endif
