/* Aseprite's slices and cel texts, from its own files or its JSON, as boxes, points and events. */
#ifndef FK_IMPORT_ASEPRITE_MARKS_H
#define FK_IMPORT_ASEPRITE_MARKS_H

#include "document/document.h"

/* Holds from its frame until the slice's next key. An empty one hides the slice. */
typedef struct fk_slice_key {
    int frame; /* not negative */
    fk_rect bounds;
    bool has_pivot;
    fk_vec2 pivot; /* from the corner of `bounds` */
} fk_slice_key;

typedef struct fk_slice {
    const char *name;
    FK_LIST(fk_slice_key) keys;
} fk_slice;

typedef struct fk_cel_text {
    int frame; /* not negative */
    const char *text;
} fk_cel_text;

typedef struct fk_marks {
    FK_LIST(fk_slice) slices;
    FK_LIST(fk_cel_text) texts;
} fk_marks;

/* Puts the marks on frames that have none yet. Those past the last frame are left out. */
bool fk_marks_apply(fk_document *document, const fk_marks *marks, int first, int count);

#endif
