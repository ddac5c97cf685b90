/* The art of a .flick, read and decoded once. Each run of the text borrows its pixels, so an edit
 * costs no decoding. */
#ifndef FK_EDITOR_ART_H
#define FK_EDITOR_ART_H

#include "import/loader.h"
#include "system/watch.h"

typedef struct art_store {
    fk_loader loader;
    fk_watch *watch; /* It hears of each file that is read. */
    fk_names keys;   /* from a path with its layers to its place in `documents` */
    FK_LIST(const fk_document *) documents;
    fk_strings warnings;
    int file_count;
    int users; /* The last of them frees it. */
} art_store;

/* It starts with one user. It is NULL if memory runs out. */
art_store *art_store_create(const char *flick, const fk_load_options *options, fk_watch *watch,
                            fk_error *error);
void art_store_release(art_store *store);

/* The images of a store as one context sees them. A context marks its images, so it needs its own.
 */
typedef struct art_loan {
    art_store *store;
    fk_context *context;
    fk_names originals; /* from the address of an image to its place in `images` */
    FK_LIST(fk_image *) images;
} art_loan;

/* As fk_flick_files.read_source. The store must outlive the context, and any book built from it. */
const fk_document *art_loan_read(art_loan *loan, const char *written,
                                 const fk_source_options *options);

#endif
