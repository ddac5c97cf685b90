/* Runs the reader of docs/architecture.md on a sound file and on one that is cut short. */
#include "page.inc"

#include "import/loader.h"

#include <assert.h>

static fk_book *load_dots(const uint8_t *bytes, size_t size, fk_error *error) {
    fk_loader loader;
    fk_loader_start(&loader, NULL);
    fk_file file = {"a.dots", bytes, size, .loader = &loader, .context = &loader.context};
    fk_document *document = fk_document_create(&loader.context);
    bool ok = document && fk_format_dots.read(document, &file);
    return fk_loader_finish(&loader, ok ? fk_document_build(document) : NULL, error);
}

int main(void) {
    const uint8_t dots[] = {2, 1, 255, 0, 0, 255, 0, 0, 255, 255};
    fk_error error;
    fk_book *book = load_dots(dots, sizeof dots, &error);
    assert(book && fk_drawing_count(book) == 1 && fk_drawing_get(book, 0)->width == 2);
    assert(memcmp(fk_page_get(book, 0)->pixels, dots + 2, sizeof dots - 2) == 0);
    fk_book_free(book);

    book = load_dots(dots, sizeof dots - 1, &error);
    assert(!book && strstr(error.message, "does not match its header"));
    return 0;
}
