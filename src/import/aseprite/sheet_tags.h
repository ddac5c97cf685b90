/* Where the tags of Aseprite's JSON lie in its list of frames. A tag counts the frames of its own
 * sprite, but the list may hold many sprites, go tag by tag, or leave frames out. */
#ifndef FK_IMPORT_ASEPRITE_SHEET_TAGS_H
#define FK_IMPORT_ASEPRITE_SHEET_TAGS_H

#include "document/document.h"

typedef struct fk_sheet_tags {
    FK_LIST(fk_tag) tags; /* with the ranges that the file states */
    const char *app;      /* that wrote the file, or NULL */
    int first, count;     /* the file's frames among the document's, all of which have names */
    bool moved;           /* whether some tag's numbers were not its places in the list */
} fk_sheet_tags;

/* Adds the tags whose frames can be found, and warns of each doubt. */
bool fk_sheet_tags_add(fk_document *document, fk_sheet_tags *sheet);

#endif
