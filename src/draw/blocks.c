#include "draw/blocks.h"

#include "draw/canvas.h"

/* Cuts one row of a view into blocks, from the left. */
typedef struct block_cutter {
    const fk_view *view;
    int y;
    fk_block block;
    fk_cover cover;
    int x;    /* where the block starts */
    int done; /* past its last pixel that shows */
} block_cutter;

static bool is_blank(fk_colour colour) {
    return !(colour.r | colour.g | colour.b | colour.a);
}

static fk_colour premultiplied_at(const fk_view *view, int x, int y) {
    fk_colour colour;
    memcpy(&colour, fk_view_pixel(view, x, y), 4);
    return view->premultiplied ? colour : fk_premultiply(colour);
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

static bool is_opaque(const fk_view *view, int y, int first, int end) {
    while (first < end && fk_view_pixel(view, first, y)[3] == 255)
        first++;
    return first == end;
}

static bool cut_block(block_cutter *cutter) {
    const fk_view *view = cutter->view;
    int first = cutter->done, width = view->trimmed.width;
    while (first < width && is_blank(premultiplied_at(view, first, cutter->y)))
        first++;
    if (first == width)
        return false;
    int end = FK_MIN(first + FK_BLOCK, width);
    while (is_blank(premultiplied_at(view, end - 1, cutter->y)))
        end--;

    /* The tail of an opaque run laps back, if nothing else shows in the block that it would take.
     */
    if (cutter->cover == FK_COVER_SOLID && first == cutter->done &&
        is_opaque(view, cutter->y, first, end))
        first = end - FK_BLOCK;

    cutter->x = first;
    cutter->block = (fk_block){0};
    for (int x = first; x < end; x++)
        cutter->block.pixels[x - first] = premultiplied_at(view, x, cutter->y);
    cutter->cover = cover_of(&cutter->block);
    cutter->done = end;
    return true;
}

int fk_blocks_measure(fk_compiled *compiled, const fk_view *view) {
    *compiled = (fk_compiled){.measured = true};
    fk_edges shown = {view->trimmed.width, view->trimmed.height, 0, 0};
    int counts[FK_COVERS] = {0}, total = 0;
    for (int y = 0; y < view->trimmed.height; y++)
        for (block_cutter cutter = {.view = view, .y = y}; cut_block(&cutter);) {
            shown = (fk_edges){FK_MIN(shown.left, cutter.x), FK_MIN(shown.top, y),
                               FK_MAX(shown.right, cutter.done), y + 1};
            counts[cutter.cover]++;
        }
    for (int cover = 0; cover < FK_COVERS; cover++) {
        compiled->lists[cover] = (fk_range){total, total + counts[cover]};
        total += counts[cover];
    }
    if (!total)
        return 0;
    compiled->part = (fk_area){view->trimmed.x + shown.left, view->trimmed.y + shown.top,
                               shown.right - shown.left, shown.bottom - shown.top};
    return total;
}

void fk_blocks_fill(const fk_compiled *compiled, const fk_view *view) {
    int next[FK_COVERS];
    for (int cover = 0; cover < FK_COVERS; cover++)
        next[cover] = compiled->lists[cover].first;
    int left = compiled->part.x - view->trimmed.x, top = compiled->part.y - view->trimmed.y;
    for (int y = 0; y < compiled->part.height; y++)
        for (block_cutter cutter = {.view = view, .y = top + y}; cut_block(&cutter);) {
            int slot = next[cutter.cover]++;
            compiled->blocks[slot] = cutter.block;
            compiled->spots[slot] = (fk_spot){(uint16_t)(cutter.x - left), (uint16_t)y};
        }
}
