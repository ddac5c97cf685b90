/* The pixels that the adapters upload. Nothing here is public. */
#ifndef FLICKBOOK_DETAIL_TEXELS_H
#define FLICKBOOK_DETAIL_TEXELS_H

#include "../book.h"
#include "bleed.h"

/* Works as fk_page_read does, but gives the page ready for smooth scaling, or its silhouette. */
static inline bool fk_page_texels(const fk_book *book, int number, bool silhouette, uint8_t *rgba,
                                  fk_error *error) {
    if (!fk_page_read(book, number, rgba, error))
        return false;
    const fk_page *page = fk_page_get(book, number);
    if (silhouette)
        for (size_t i = 0; i < (size_t)page->width * (size_t)page->height; i++)
            memset(&rgba[4 * i], 255, 3);
    else
        fk_bleed(rgba, page->width, page->height);
    return true;
}

#endif
