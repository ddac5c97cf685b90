/* A book with every way to store and to hold a drawing, for the tests of quads and instances. */
#ifndef TESTS_GALLERY_H
#define TESTS_GALLERY_H

#include "support/support.h"

/* The drawings are noise on two pages. They are trimmed, mirrored and turned, half have pivots, and
 * one is empty. The six clips have flips, step pivots, facings and `then`. The part "late" has the
 * later drawings, with clips like those. Pixels are clear or opaque unless `soft` is set. */
fk_book *gallery_book(bool soft);

/* Any step from any side, or a drawing by itself, or a drawing that is held by another's pivot. */
fk_sprite gallery_sprite(const fk_book *book, uint64_t *seed);

/* A place within `side` pixels, with any flip, a whole scale and a quarter turn. */
fk_place gallery_place(int side, uint64_t *seed);

/* Now and then, gives the place a tint, a flash or the other blend. */
void gallery_colour(fk_place *place, uint64_t *seed);

/* A full crowd, with members that face every way. */
fk_crowd *gallery_crowd(const fk_book *book, int count, uint64_t *seed);

#endif
