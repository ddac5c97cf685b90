#include "pack/paste.h"

#include <string.h>

static uint8_t *pixel_at(uint8_t *page, fk_extent size, int x, int y) {
    return page + ((size_t)y * (size_t)size.width + (size_t)x) * 4;
}

static void copy_row(uint8_t *out, const fk_picture *picture, bool turned, int y) {
    size_t width = (size_t)picture->width, height = (size_t)picture->height;
    if (!turned)
        memcpy(out, picture->pixels + (size_t)y * width * 4, width * 4);
    else
        for (size_t x = 0; x < height; x++)
            memcpy(out + x * 4, picture->pixels + ((height - 1 - x) * width + (size_t)y) * 4, 4);
}

void fk_paste(uint8_t *page, fk_extent size, const fk_picture *picture, bool turned, fk_area area,
              fk_area cell) {
    int last = area.x + area.width - 1;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        uint8_t *first = pixel_at(page, size, area.x, y);
        copy_row(first, picture, turned, FK_MAX(FK_MIN(y - area.y, area.height - 1), 0));
        for (int x = cell.x; x < area.x; x++)
            memcpy(pixel_at(page, size, x, y), first, 4);
        for (int x = last + 1; x < cell.x + cell.width; x++)
            memcpy(pixel_at(page, size, x, y), pixel_at(page, size, last, y), 4);
    }
}

/* At the page's edge, a pixel or a row stands in for the neighbour that it lacks. */
static void bleed_row(uint8_t *row, const uint8_t *above, const uint8_t *below, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        size_t left = at ? at - 4 : at, right = at + 4 < size ? at + 4 : at;
        if (row[at + 3])
            continue;
        const uint8_t *nearest_first[] = {row + left,   row + right,   above + at,   below + at,
                                          above + left, above + right, below + left, below + right};
        for (int i = 0; i < FK_COUNT(nearest_first); i++) {
            if (nearest_first[i][3]) {
                memcpy(row + at, nearest_first[i], 3);
                break;
            }
        }
    }
}

void fk_bleed(uint8_t *page, fk_extent size) {
    for (int y = 0; y < size.height; y++)
        bleed_row(pixel_at(page, size, 0, y), pixel_at(page, size, 0, FK_MAX(y - 1, 0)),
                  pixel_at(page, size, 0, FK_MIN(y + 1, size.height - 1)), (size_t)size.width * 4);
}
