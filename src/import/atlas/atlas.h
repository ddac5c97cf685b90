/* What the readers of atlases share. */
#ifndef FK_IMPORT_ATLAS_ATLAS_H
#define FK_IMPORT_ATLAS_ATLAS_H

#include "import/format.h"

typedef struct fk_atlas {
    fk_context *context;
    const fk_file *file;
    fk_document *document;
    fk_image *page; /* that frames are being added from */
    fk_warned warned;
} fk_atlas;

#define fk_atlas_warn(atlas, ...)                                                                  \
    fk_context_warn_once((atlas)->context, &(atlas)->warned, __VA_ARGS__)

/* Makes this image the page. The name may be NULL and the size 0, if the file does not say. */
bool fk_atlas_open_page(fk_atlas *atlas, const char *name, int width, int height);

/* For a format that names no image, since that has the file's own name with ".png". */
bool fk_atlas_open_own_page(fk_atlas *atlas);

/* Turns a page whose alpha is premultiplied into one whose alpha is straight. */
bool fk_atlas_straighten_page(fk_atlas *atlas);

/* Adds a drawing of the page. Its name must last as long as the context's arena, and its numbers be
 * in range. A side of 0 is untrimmed. */
bool fk_atlas_add(fk_atlas *atlas, fk_drawing drawing, fk_time hold);

/* Where a picture of this upright size lies on the page. */
fk_area fk_atlas_stored(fk_area upright, fk_turn turn);

/* Whether a number can be a coordinate. Sums of a few such do not overflow. */
static inline bool fk_atlas_in_range(double number) {
    return number >= -0x1p24 && number <= 0x1p24;
}

/* Reads a decimal number that is in range, in any locale, and passes the blanks around it. Returns
 * where it stopped, or NULL if there is no such number. */
const char *fk_atlas_scan(const char *text, double *number);

/* Where a text's first character is, after any byte-order mark and blanks; or its size. */
size_t fk_atlas_text_start(const fk_file *file);

/* Whether these words are among the first `reach` bytes. */
bool fk_atlas_mentions(const fk_file *file, const char *words, size_t reach);

#endif
