/* Puts pictures on a page so that filtering shows no seams. */
#ifndef FK_PACK_PASTE_H
#define FK_PACK_PASTE_H

#include "pack/pictures.h"
#include "pack/skyline.h"

/* Copies a picture to `area`, clockwise if `turned`, and repeats its edges out to `cell`. */
void fk_paste(uint8_t *page, fk_extent size, const fk_picture *picture, bool turned, fk_area area,
              fk_area cell);

/* Gives each clear pixel that touches a visible one its colour, so that a filter mixes in no black.
 * Copying a colour, where others average them, lets pixel art keep a palette. */
void fk_bleed(uint8_t *page, fk_extent size);

#endif
