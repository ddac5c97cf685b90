#include "page.inc"

#include <assert.h>
#include <stdio.h>

int main(void) {
    static char bytes[1 << 16];
    FILE *file = fopen("hero.fkb", "rb");
    assert(file);
    size_t size = fread(bytes, 1, sizeof bytes, file), png_size;
    fclose(file);

    fk_book *decoded = load_art(bytes, size, NULL);
    assert(decoded && fk_page_get(decoded, 0)->pixels);
    fk_book_free(decoded);

    fk_book *undecoded = fk_fkb_load(bytes, size, NULL, NULL);
    assert(undecoded && !fk_page_get(undecoded, 0)->pixels);
    assert(fk_page_png(undecoded, 0, &png_size) && png_size > 0);
    fk_book_free(undecoded);

    fk_error error;
    assert(!load_art(bytes, size - 1, &error) && error.status == FK_ERROR_INVALID);
    return 0;
}
