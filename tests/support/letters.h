/* Small pictures spelt in letters, a word for each row: "RG. .KW".
 *
 * R, G, B, W and K are opaque red, green, blue, white and black, and m is mid grey; r and b are red
 * and blue at alpha 128; p is that b over R, and k that r over K; a dot is clear. */
#ifndef TESTS_LETTERS_H
#define TESTS_LETTERS_H

#include "support/support.h"

/* Writes the pixels, which must fit, and gives the picture's size. */
fk_area paint_letters(const char *letters, uint8_t *rgba);

/* With '?' for any other colour. The string lasts until the next call. */
const char *spell_drawing(const fk_book *book, int drawing);

#endif
