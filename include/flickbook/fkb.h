/** @file
 * Loads the `.fkb` file that `flickbook pack` writes, using only the core library.
 *
 * Loads on different threads are independent, and the callback runs on the thread that loads. */
#ifndef FLICKBOOK_FKB_H
#define FLICKBOOK_FKB_H

#include "book.h"

FK_BEGIN_C

/** The options of fk_fkb_load(). */
typedef struct fk_fkb_options {
    fk_allocator allocator; /**< Where the book gets its memory. */
    fk_limits limits;       /**< The most that the load may take. */

    /** Decodes the PNG of a page into `width * height * 4` bytes of RGBA, exactly as it is stored.
     * If the PNG is damaged or has another size, it returns false and may say why in `error`.
     *
     * fk_decode_png() in `flickbook::io` is such a function. If this field is NULL, pages that are
     * stored as PNG get no pixels, and fk_page_png() gives their files. */
    bool (*decode_png)(void *user, const void *png, size_t size, uint8_t *rgba, int width,
                       int height, fk_error *error);

    void *user; /**< The first argument of `decode_png`. */
} fk_fkb_options;

/** Loads a book from the bytes of a `.fkb` file. It checks the whole file, and returns NULL if the
 * file is damaged or has a newer version. The bytes are needed only during the call. The caller
 * frees the book with fk_book_free(). */
FK_API fk_book *fk_fkb_load(const void *bytes, size_t size, const fk_fkb_options *options,
                            fk_error *error);

/** Returns the PNG of a page that fk_fkb_load() did not decode, for the game's own texture loader.
 * The book owns the bytes. Any other page gives NULL and a size of 0. */
FK_API const void *fk_page_png(const fk_book *book, int page, size_t *size);

FK_END_C
#endif
