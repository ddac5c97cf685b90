#include "draw/blocks.h"

#include "draw/canvas.h"

static bool is_blank(fk_colour colour) {
    return !(colour.r | colour.g | colour.b | colour.a);
}

/* Finds the next block of a row, from `*x` on. It starts at a pixel that shows. */
static bool next_block(const fk_view *view, int *x, int y, fk_block *block) {
    while (*x < view->trimmed.width && is_blank(fk_view_premultiplied(view, *x, y)))
        ++*x;
    int count = FK_MIN(view->trimmed.width - *x, FK_BLOCK);
    *block = (fk_block){0};
    for (int i = 0; i < count; i++)
        block->pixels[i] = fk_view_premultiplied(view, *x + i, y);
    return count > 0;
}

static fk_cover cover_of(const fk_block *block) {
    int opaque = 0, blank = 0;
    for (int i = 0; i < FK_BLOCK; i++) {
        opaque += block->pixels[i].a == 255;
        blank += is_blank(block->pixels[i]);
    }
    if (opaque == FK_BLOCK)
        return FK_COVER_SOLID;
    return opaque + blank == FK_BLOCK ? FK_COVER_CUT_OUT : FK_COVER_SOFT;
}

static int shown_width(const fk_block *block) {
    int width = FK_BLOCK;
    while (width > 1 && is_blank(block->pixels[width - 1]))
        width--;
    return width;
}

/* A drawing a few pixels wide would be mostly padding. */
static bool worth_keeping(int64_t blocks, fk_area part) {
    int64_t bytes = blocks * (int64_t)(sizeof(fk_block) + sizeof(fk_spot));
    return bytes <= (int64_t)part.width * part.height * 4 * 2;
}

int fk_blocks_measure(fk_compiled *compiled, const fk_view *view) {
    *compiled = (fk_compiled){0};
    fk_edges shown = {view->trimmed.width, view->trimmed.height, 0, 0};
    fk_block block;
    int counts[FK_COVERS] = {0}, total = 0;
    for (int y = 0; y < view->trimmed.height; y++)
        for (int x = 0; next_block(view, &x, y, &block); x += FK_BLOCK) {
            shown = (fk_edges){FK_MIN(shown.left, x), FK_MIN(shown.top, y),
                               FK_MAX(shown.right, x + shown_width(&block)), y + 1};
            counts[cover_of(&block)]++;
        }
    for (int cover = 0; cover < FK_COVERS; total += counts[cover++])
        compiled->lists[cover] = (fk_range){total, total + counts[cover]};
    if (!total)
        return 0;
    compiled->part = (fk_area){view->trimmed.x + shown.left, view->trimmed.y + shown.top,
                               shown.right - shown.left, shown.bottom - shown.top};
    return worth_keeping(total, compiled->part) ? total : 0;
}

void fk_blocks_fill(const fk_compiled *compiled, const fk_view *view) {
    int next[FK_COVERS];
    for (int cover = 0; cover < FK_COVERS; cover++)
        next[cover] = compiled->lists[cover].first;
    int left = compiled->part.x - view->trimmed.x, top = compiled->part.y - view->trimmed.y;
    fk_block block;
    for (int y = 0; y < compiled->part.height; y++)
        for (int x = left; next_block(view, &x, top + y, &block); x += FK_BLOCK) {
            int slot = next[cover_of(&block)]++;
            compiled->blocks[slot] = block;
            compiled->spots[slot] = (fk_spot){(uint16_t)(x - left), (uint16_t)y};
        }
}
