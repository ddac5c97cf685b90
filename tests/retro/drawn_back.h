/* A model of the sprite hardware of the NES and the C64, to see what a conversion would show. */
#ifndef TESTS_RETRO_DRAWN_BACK_H
#define TESTS_RETRO_DRAWN_BACK_H

#include "export/retro/retro.h"
#include "support/support.h"

/* Fails the test unless each pose's sprites show its drawing, in the machine's colours, and nothing
 * else. The recolouring may be NULL. */
void check_drawn_back(const fk_retro *retro, const fk_recolouring *change);

typedef struct sprite_use {
    int sprites, on_a_line;
} sprite_use;

sprite_use use_of_pose(const fk_retro *retro, int pose);

/* This counts the cells that are not empty, in a grid from the corner of the picture or of its
 * solid pixels. */
sprite_use use_of_grid(const fk_page *picture, int width, int height, bool trimmed);

/* Whether each cell of a grid over the trimmed picture can be one NES sprite of 8x8, with some four
 * palettes. The conversion, which may have been refused, gives the colours their numbers. */
bool plain_grid_can_show(const fk_retro *retro, const fk_page *picture);

/* Makes a book that shows a picture, unflipped and with that flip, for the caller to free. */
fk_book *book_of_picture(const fk_page *picture, fk_flip flip);

#endif
