/* Palettes of up to 256 colours, and choosing one for a picture that has more. */
#ifndef FK_CODECS_PALETTE_H
#define FK_CODECS_PALETTE_H

#include "base/memory.h"
#include "codecs/rgba.h"

enum { FK_PALETTE_SIZE = 256, FK_PALETTE_SLOT_BITS = 11 };

/* Colours are numbered in the order in which they were added. A zeroed palette is empty. */
typedef struct fk_palette {
    int count;
    fk_rgba colours[FK_PALETTE_SIZE];
    uint16_t slots[1 << FK_PALETTE_SLOT_BITS]; /* a hash table of numbers plus one */
} fk_palette;

/* Gives the colour's number, or FK_NONE. */
int fk_palette_find(const fk_palette *palette, fk_rgba colour);

/* Gives the colour's number, new or old, or FK_NONE if it is new and the palette is full. */
int fk_palette_add(fk_palette *palette, fk_rgba colour);

/* Adds the colours of `count` pixels, and says whether they all fitted. */
bool fk_palette_gather(fk_palette *palette, const uint8_t *rgba, size_t count);

/* Says how many bits, from 1 to 8, it takes to number `count` colours. */
int fk_palette_bits(int count);

/* A quantiser chooses a few colours to stand for many. There is no dithering, which crawls in an
 * animation and spoils flat art. All arithmetic is in integers, so every platform chooses the same.
 */
typedef struct fk_quantiser fk_quantiser;

/* The quantiser lives in the arena. This gives NULL when memory runs out. */
fk_quantiser *fk_quantiser_create(fk_arena *arena);

/* Call these three in turn. Pixels must be opaque, or 0, which is passed over. */
void fk_quantiser_count(fk_quantiser *quantiser, const uint8_t *rgba, size_t count);
void fk_quantiser_choose(fk_quantiser *quantiser, int most, fk_palette *palette);
void fk_quantiser_apply(fk_quantiser *quantiser, uint8_t *rgba, size_t count);

#endif
