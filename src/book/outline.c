#include "book/outline.h"

#include "book/book.h"

static fk_vec2 corner_of(fk_area area, int corner, float inset) {
    bool right = corner == 1 || corner == 2, bottom = corner >= 2;
    return (fk_vec2){right ? (float)(area.x + area.width) - inset : (float)area.x + inset,
                     bottom ? (float)(area.y + area.height) - inset : (float)area.y + inset};
}

fk_outline fk_outline_of(const fk_drawing *drawing, const fk_page *page) {
    /* With corners numbered clockwise, a turn adds to the number and a mirror inverts its bits. */
    static const int turned_by[] = {[FK_TURN_CLOCKWISE] = 3, [FK_TURN_ANTICLOCKWISE] = 1};
    static const int mirrored_by[] = {[FK_FLIP_X] = 1, [FK_FLIP_Y] = 3, [FK_FLIP_XY] = 2};
    float across = 1 / (float)page->width, down = 1 / (float)page->height;
    fk_outline outline;
    for (int i = 0; i < 4; i++) {
        int upright = (i + turned_by[drawing->turn]) % 4 ^ mirrored_by[drawing->mirror];
        outline.corners[i] = corner_of(fk_drawing_trimmed(drawing), upright, 0);
        fk_vec2 texel = corner_of(drawing->area, i, FK_TEXEL_INSET);
        outline.uvs[i] = (fk_vec2){texel.x * across, texel.y * down};
    }
    return outline;
}
