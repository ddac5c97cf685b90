/* A compiled drawing: its pixels premultiplied and cut into blocks, with the clear ones left out.
 */
#ifndef FK_DRAW_BLOCKS_H
#define FK_DRAW_BLOCKS_H

#include "book/pixels.h"

#define FK_BLOCK 8  /* pixels in a row */
#define FK_GROUP 32 /* spots that a kernel reads at once, even past the end of a list */

typedef struct fk_block {
    fk_colour pixels[FK_BLOCK];
} fk_block;

/* Where a block starts, within the drawing's visible part. */
typedef struct fk_spot {
    uint16_t x, y;
} fk_spot;

/* How a block goes over what is there: by a store, by a choice for each pixel, or by arithmetic. */
typedef enum fk_cover { FK_COVER_CUT_OUT, FK_COVER_SOFT, FK_COVER_SOLID, FK_COVERS } fk_cover;

typedef struct fk_range {
    int first, end;
} fk_range;

/* Blocks are sorted by cover, and then from the top left. Only solid ones overlap: the last of an
 * opaque run laps over the one before it, since a store is cheaper than a choice. */
typedef struct fk_compiled {
    fk_block *blocks; /* NULL if they would take too much memory */
    fk_spot *spots;
    fk_range lists[FK_COVERS];
    fk_area part;  /* of the untrimmed drawing, around all that is not clear */
    float radius;  /* around the drawing's own pivot, holding the part however it is flipped */
    bool measured; /* false for a drawing that is left to the plain renderer */
} fk_compiled;

/* Finds the part and the lists. Returns the number of blocks. */
int fk_blocks_measure(fk_compiled *compiled, const fk_view *view);

/* Fills in the room that `blocks` and `spots` have been given. */
void fk_blocks_fill(const fk_compiled *compiled, const fk_view *view);

#endif
