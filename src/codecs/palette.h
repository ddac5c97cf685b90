/* Up to 256 exact colours, numbered in the order in which they were met. */
#ifndef FK_CODECS_PALETTE_H
#define FK_CODECS_PALETTE_H

#include "codecs/rgba.h"

#include <flickbook/base.h>

enum { FK_PALETTE_SIZE = 256, FK_PALETTE_SLOT_BITS = 11 };

/* Zeroed, it is empty. */
typedef struct fk_palette {
    int count;
    fk_rgba colours[FK_PALETTE_SIZE];
    uint16_t slots[1 << FK_PALETTE_SLOT_BITS]; /* a hash table of numbers plus one */
} fk_palette;

/* The colour's number, or FK_NONE. */
int fk_palette_find(const fk_palette *palette, fk_rgba colour);

/* The colour's number, new or old. FK_NONE if it is new and the palette is full. */
int fk_palette_add(fk_palette *palette, fk_rgba colour);

/* Adds the colours of `count` pixels, and says whether they all fitted. */
bool fk_palette_gather(fk_palette *palette, const uint8_t *rgba, size_t count);

/* How many bits, from 1 to 8, it takes to number `count` colours. */
int fk_palette_bits(int count);

#endif
