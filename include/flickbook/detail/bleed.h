/* Colour bleeding, which the packer and the adapters share. Nothing here is public.
 *
 * Smooth scaling mixes in the colour of clear pixels. That shows as a dark fringe, unless each
 * clear pixel has the colour of a visible neighbour. Premultiplied alpha would avoid the fringe
 * too, but SDL's software renderers cannot draw it. */
#ifndef FLICKBOOK_DETAIL_BLEED_H
#define FLICKBOOK_DETAIL_BLEED_H

#include <stdint.h>
#include <string.h>

/* At the image's edge, a pixel or a row stands in for the neighbour that it lacks. */
static inline void fk_bleed_row(uint8_t *row, const uint8_t *above, const uint8_t *below,
                                size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        if (row[at + 3])
            continue;
        size_t left = at ? at - 4 : at, right = at + 4 < size ? at + 4 : at;
        const uint8_t *nearest_first[] = {row + left,   row + right,   above + at,   below + at,
                                          above + left, above + right, below + left, below + right};
        for (int i = 0; i < 8; i++) {
            if (nearest_first[i][3]) {
                memcpy(row + at, nearest_first[i], 3);
                break;
            }
        }
    }
}

/* This copies one neighbour's colour instead of averaging, so that pixel art keeps its palette. */
static inline void fk_bleed(uint8_t *rgba, int width, int height) {
    size_t size = (size_t)width * 4;
    for (int y = 0; y < height; y++, rgba += size)
        fk_bleed_row(rgba, y ? rgba - size : rgba, y + 1 < height ? rgba + size : rgba, size);
}

#endif
