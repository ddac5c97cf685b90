/* Loads a .fkb, the file that `flickbook pack` writes, with nothing but the core. */
#ifndef FLICKBOOK_FKB_H
#define FLICKBOOK_FKB_H

#include "book.h"

FK_BEGIN_C

typedef struct fk_fkb_options {
    fk_allocator allocator;
    fk_limits limits;

    /* Fills width * height * 4 bytes with a page's RGBA, exactly as stored. It returns false, and
     * may say why in `error`, if the PNG is damaged or of another size. flickbook::io has one,
     * fk_decode_png. If this is NULL, PNG pages get no pixels: see fk_page_png. */
    bool (*decode_png)(void *user, const void *png, size_t size, uint8_t *rgba, int width,
                       int height, fk_error *error);
    void *user;
} fk_fkb_options;

/* Checks the whole file, and refuses one that is damaged or of a newer version. The bytes need last
 * only for the call. The caller frees the book with fk_book_free. */
FK_API fk_book *fk_fkb_load(const void *bytes, size_t size, const fk_fkb_options *options,
                            fk_error *error);

/* The PNG of a page that fk_fkb_load did not decode, for the game's own texture loader. The book
 * owns it. Any other page gives NULL and a size of 0. */
FK_API const void *fk_page_png(const fk_book *book, int page, size_t *size);

FK_END_C
#endif
