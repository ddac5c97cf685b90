/* Lets fk_load open a .fkb, with its pages decoded. */
#include "book/fkb.h"
#include "formats/format.h"
#include "formats/png_read.h"

bool fk_decode_png(void *allocator, const void *png, size_t size, uint8_t *rgba, int width,
                   int height, fk_error *error) {
    return fk_png_decode(png, size, rgba, width, height, allocator, error);
}

static bool recognise(const fk_file *file) {
    return fk_fkb_has_signature(file->bytes, file->size);
}

static bool read_fkb(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                     fk_source *source) {
    (void)options;
    fk_fkb_options loading = {loader->options.allocator, loader->options.limits, fk_decode_png,
                              &loader->options.allocator};
    fk_book *book = fk_fkb_load(file->bytes, file->size, &loading, &loader->error);
    if (!book || !fk_source_set_book(loader, source, book))
        return false;
    for (int i = 0; i < fk_page_count(book); i++) {
        const fk_page *page = fk_page_get(book, i);
        if (page->pixels && !fk_loader_admit(loader, page->width, page->height, 1))
            return false;
    }
    return true;
}

const fk_format fk_format_fkb = {
    .name = ".fkb", .extensions = "fkb", .recognise = recognise, .read = read_fkb};
