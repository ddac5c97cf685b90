/* Divides rectangles among pages, and finds each page's size. */
#ifndef FK_PACK_LAYOUT_H
#define FK_PACK_LAYOUT_H

#include "pack/skyline.h"

/* These pieces should share a page, because one clip or one character shows them all. A number may
 * repeat. */
typedef struct fk_piece_set {
    const int *pieces;
    int count;
} fk_piece_set;

typedef struct fk_layout {
    fk_piece *pieces; /* each includes `padding` at its right and bottom, and fits a page */
    int piece_count;
    const fk_piece_set *sets; /* where they compete, the earlier wins */
    int set_count;
    int max_size, padding; /* the padding may hang over a page's edge */
    bool power_of_two, turn;

    FK_LIST(fk_extent) pages;
} fk_layout;

/* Gives each piece its place, and fills in `pages`. It fails only if memory runs out. */
bool fk_layout_solve(fk_layout *layout, fk_arena *arena);

#endif
