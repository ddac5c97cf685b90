/* What `init` has learnt of a sheet. */
#ifndef FK_CLI_INIT_H
#define FK_CLI_INIT_H

#include "tool/cli.h"

typedef struct cli_sheet {
    const char *name; /* without its folder */
    fk_source_options options;
    bool suggests_key; /* `options.key` may be the background, but is not used */
    const fk_book *book;
    const fk_page *page;
} cli_sheet;

static inline const uint8_t *cli_pixel(const fk_page *page, int x, int y) {
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

/* Writes the text of its .flick. */
void cli_sheet_write(FILE *out, const cli_sheet *art);

#endif
