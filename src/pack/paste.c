#include "pack/paste.h"

#include <string.h>

static uint8_t *pixel_at(uint8_t *page, fk_extent size, int x, int y) {
    return page + ((size_t)y * (size_t)size.width + (size_t)x) * 4;
}

static fk_picture turned_clockwise(fk_picture picture) {
    fk_view view = {.origin = fk_view_pixel(&picture.view, 0, picture.height - 1),
                    .right = -picture.view.down,
                    .down = picture.view.right,
                    .premultiplied = picture.view.premultiplied};
    return (fk_picture){.view = view, .width = picture.height, .height = picture.width};
}

/* The usual case, in a form that compilers vectorise. */
static void copy_plain_row(uint8_t *out, const uint8_t *in, size_t size) {
    uint32_t alpha, pixel;
    memcpy(&alpha, (uint8_t[]){0, 0, 0, 255}, 4);
    for (size_t at = 0; at < size; at += 4) {
        memcpy(&pixel, in + at, 4);
        pixel = pixel & alpha ? pixel : 0;
        memcpy(out + at, &pixel, 4);
    }
}

static void copy_row(uint8_t *out, fk_picture picture, int y) {
    if (picture.view.right == 4 && !picture.view.premultiplied) {
        copy_plain_row(out, fk_view_pixel(&picture.view, 0, y), (size_t)picture.width * 4);
        return;
    }
    for (int x = 0; x < picture.width; x++, out += 4) {
        uint32_t pixel = fk_picture_pixel(&picture, x, y);
        memcpy(out, &pixel, 4);
    }
}

void fk_paste(uint8_t *page, fk_extent size, const fk_picture *picture, bool turned, fk_area area,
              fk_area cell) {
    fk_picture stored = turned ? turned_clockwise(*picture) : *picture;
    int last = area.x + area.width - 1;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        uint8_t *first = pixel_at(page, size, area.x, y);
        copy_row(first, stored, FK_MAX(FK_MIN(y - area.y, area.height - 1), 0));
        for (int x = cell.x; x < area.x; x++)
            memcpy(pixel_at(page, size, x, y), first, 4);
        for (int x = last + 1; x < cell.x + cell.width; x++)
            memcpy(pixel_at(page, size, x, y), pixel_at(page, size, last, y), 4);
    }
}

/* At the page's edge, a pixel or a row stands in for the neighbour that it lacks. */
static void bleed_row(uint8_t *row, const uint8_t *above, const uint8_t *below, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        if (row[at + 3])
            continue;
        size_t left = at ? at - 4 : at, right = at + 4 < size ? at + 4 : at;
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
