/* cc65 builds this with the largest book of players.c. Its status says which check failed. */
#include "fk_book.h"

#define OAM ((unsigned char *)49152U)

int main(void) {
    int step;
    fk_set_book(0, fk_book);
    fk_set_place(0, 100, 100);
    fk_start(0, CLIP_LAST);
    for (step = 0; step < 299; ++step) {
        if (fk_step[0] != step % 256 || fk_find_box(0, BOX_B, 0))
            return 1;
        fk_tick(0);
    }
    if (fk_find_box(0, BOX_B, 50) || !fk_find_box(0, BOX_B, 49))
        return 2;
    if (fk_box.left != -28 || fk_box.right != 227 || fk_box.top != 227 || fk_box.bottom != 482)
        return 3;
    fk_flip[0] = FK_FLIP_X | FK_FLIP_Y;
    fk_find_box(0, BOX_B, 49);
    if (fk_box.left != -27 || fk_box.right != 228 || fk_box.top != -282 || fk_box.bottom != -27)
        return 4;
    fk_draw(0);
    return FK_SPRITES == 64 && OAM[252] == 35 && OAM[255] == 36 ? 0 : 5;
}
