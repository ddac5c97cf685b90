/* Finds the different pictures among some drawings, and copies them to pages. A picture is trimmed
 * and upright, and stands for all the drawings that equal it or mirror it. */
#ifndef FK_PACK_PICTURES_H
#define FK_PACK_PICTURES_H

#include "book/pixels.h"

/* A picture borrows the pixels of the first drawing that showed it. */
typedef struct fk_picture {
    fk_view view; /* starts at the picture's own top left */
    int width, height;
    uint64_t hash; /* the same for its mirror images */
} fk_picture;

/* How a drawing is made from a picture. */
typedef struct fk_picture_ref {
    int picture; /* FK_NONE for a drawing that is all clear */
    int trim_x, trim_y;
    fk_flip mirror;
} fk_picture_ref;

/* Many drawings may show one rectangle of a page, so what was found there is remembered. */
typedef struct fk_scan {
    fk_view view;
    fk_picture_ref ref; /* trimmed from the rectangle's own corner */
    bool clear;
} fk_scan;

typedef struct fk_pictures {
    fk_arena *arena;
    bool plain; /* for outputs that cannot mirror, and need a pixel even of a clear drawing */
    FK_LIST(fk_picture) list;
    int *slots; /* a hash table of places in `list`, counted from 1 */
    FK_LIST(fk_scan) scans;
    int *scan_slots; /* the same for `scans` */
    size_t slot_mask;
} fk_pictures;

/* The smallest part of a view that holds all its visible pixels. It is zeroed if there are none. */
fk_area fk_visible_area(const fk_view *view);

/* Both return false when memory runs out. */
bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain);

/* The drawing's page must have pixels, which must outlast `pictures`. */
bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_picture_ref *ref);

/* Copies a picture to `area` of a page, clockwise if `turned`. Its edge pixels are repeated out to
 * `cell`, so that filtering shows no seams. */
void fk_picture_paste(const fk_picture *picture, bool turned, uint8_t *page, int page_width,
                      fk_area area, fk_area cell);

#endif
