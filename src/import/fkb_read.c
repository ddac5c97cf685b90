/* Lets fk_load open a .fkb, with its pages decoded. */
#include "book/fkb.h"
#include "codecs/png.h"
#include "import/format.h"

bool fk_decode_png(void *allocator, const void *png, size_t size, uint8_t *rgba, int width,
                   int height, fk_error *error) {
    return fk_png_decode(png, size, rgba, width, height, allocator, error);
}

static bool recognise(const fk_file *file) {
    return fk_fkb_has_signature(file->bytes, file->size);
}

typedef struct admission {
    fk_loader *loader;
    bool refused; /* and the loader's error says why */
} admission;

static bool admit_page(void *user, int width, int height) {
    admission *pages = user;
    pages->refused = !fk_loader_admit(pages->loader, width, height, 1);
    return !pages->refused;
}

static bool read_fkb(fk_loader *loader, const fk_file *file, const fk_source_options *options,
                     fk_source *source) {
    (void)options;
    fk_fkb_options loading = {loader->options.allocator, loader->options.limits,
                              loader->measuring ? NULL : fk_decode_png, &loader->options.allocator};
    admission pages = {.loader = loader};
    fk_error error;
    fk_book *book = fk_fkb_load_gated(file->bytes, file->size, &loading,
                                      (fk_fkb_gate){admit_page, &pages}, &error);
    if (!book && !pages.refused)
        loader->error = error;
    return book && fk_source_set_book(loader, source, book);
}

const fk_format fk_format_fkb = {
    .name = ".fkb",
    .extensions = "fkb",
    .can_measure = true,
    .recognise = recognise,
    .read = read_fkb,
};
