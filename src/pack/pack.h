/* Moving the drawings of a book onto new pages. */
#ifndef FK_PACK_PACK_H
#define FK_PACK_PACK_H

#include "book/builder.h"

#include <flickbook/pack.h>

/* As fk_pack, but it needs `options`, does not scale, and fills in all of `report` except `bytes`.
 * For `plain`, see fk_pictures. */
fk_book *fk_pack_book(const fk_book *book, const fk_pack_options *options, bool plain,
                      fk_pack_report *report, fk_error *error);

/* Fails if the padding, the extrusion or the size of a page is out of range. */
bool fk_pack_check_options(const fk_pack_options *options, fk_error *error);

/* The longest side that a page may have. */
int fk_pack_max_size(const fk_pack_options *options);

static inline void fk_pack_progress(const fk_pack_options *options, const char *task, int done,
                                    int total) {
    if (options->on_progress)
        options->on_progress(options->load.user, task, done, total);
}

#endif
