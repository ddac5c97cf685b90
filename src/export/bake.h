/* Turns what other engines lack into plain pictures and plain clips. */
#ifndef FK_EXPORT_BAKE_H
#define FK_EXPORT_BAKE_H

#include <flickbook/load.h>

/* Which frames share one size and one pivot. A canvas adds only clear edges, which packing trims,
 * and it lines frames up to the pixel as Flickbook draws them. */
typedef enum fk_canvas_kind {
    FK_CANVAS_OF_FRAME, /* None do, because the target has a pivot for each frame. */
    FK_CANVAS_OF_CLIP,
    FK_CANVAS_OF_BOOK,
    FK_CANVAS_CENTRED /* one for the whole book, enlarged to put any pivot in the middle */
} fk_canvas_kind;

typedef struct fk_bake_options {
    fk_canvas_kind canvas;
    bool split_introductions; /* "jump" plays only its introduction, and then "jump_loop". */
    bool keep_stills; /* Drawings that no clip shows come last, and are otherwise dropped. */
    bool keep_rules;
} fk_bake_options;

/* Copies a flattened book so that no step has a flip or a pivot of its own. Boxes, points and
 * movement are as they are seen, and each drawing has a name of its own. The copy has no parts. It
 * borrows the book's pixels, so free it first. */
fk_book *fk_bake(const fk_book *book, fk_bake_options options, const fk_load_options *load,
                 fk_error *error);

#endif
