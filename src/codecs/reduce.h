/* Chooses a few colours to stand for many. There is no dithering, which crawls in an animation and
 * spoils flat art. All arithmetic is in integers, so every platform chooses the same. */
#ifndef FK_CODECS_REDUCE_H
#define FK_CODECS_REDUCE_H

#include "base/memory.h"
#include "codecs/palette.h"

typedef struct fk_reducer fk_reducer;

/* Lives in the arena. NULL when memory runs out. */
fk_reducer *fk_reducer_create(fk_arena *arena);

/* Call these three in turn. Pixels must be opaque, or 0, which is passed over. */
void fk_reducer_count(fk_reducer *reducer, const uint8_t *rgba, size_t count);
void fk_reducer_choose(fk_reducer *reducer, int most, fk_palette *palette);
void fk_reducer_apply(fk_reducer *reducer, uint8_t *rgba, size_t count);

#endif
