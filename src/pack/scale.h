/* Copies a book at another size. */
#ifndef FK_PACK_SCALE_H
#define FK_PACK_SCALE_H

#include <flickbook/pack.h>

static inline bool fk_pack_scales(const fk_pack_options *options) {
    return options->scale != 0 && options->scale != 1;
}

/* Scales the pictures, and all that is measured in their pixels. Everything keeps its number. Each
 * drawing has a page of its own until the copy is packed. */
fk_book *fk_scale(const fk_book *book, const fk_pack_options *options, fk_error *error);

#endif
