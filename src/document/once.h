/* Warnings that a file could earn on every frame, but should give only once. */
#ifndef FK_DOCUMENT_ONCE_H
#define FK_DOCUMENT_ONCE_H

#include "document/loader.h"

/* The kinds of warning given so far. A zeroed one has given none. */
typedef struct fk_once {
    const char *formats[16];
    int count;
} fk_once;

/* As fk_loader_warn, unless a warning with this format has been given. */
void fk_warn_once(fk_loader *loader, fk_once *once, const char *format, ...) FK_PRINTF(3, 4);

#endif
