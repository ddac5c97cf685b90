/* An open input: its last good book, what its loads said, and the files to watch. */
#ifndef FK_VIEW_DOCUMENT_H
#define FK_VIEW_DOCUMENT_H

#include "tool/open.h"
#include "tool/view/watch.h"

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
    watch watch;
} document;

/* `part`, and what `options` points to, must outlive the document. Its `on_warning` still hears
 * each warning. On failure only `error` is of use, and there is nothing to close. */
bool document_open(document *d, const char *path, const char *part, const fk_load_options *options);

/* Returns the book that has been replaced, for cli_close, or NULL if the load failed. */
const fk_book *document_reload(document *d);

void document_close(document *d);

#endif
