/* The different pictures among some drawings: trimmed, upright, and each kept once. */
#ifndef FK_PACK_PICTURES_H
#define FK_PACK_PICTURES_H

#include "book/pixels.h"

#include <string.h>

/* It borrows the pixels of the first drawing that showed it. */
typedef struct fk_picture {
    fk_view view; /* starts at the picture's own top left */
    int width, height;
    uint64_t hash; /* the same for its mirror images */
} fk_picture;

/* A pixel's four bytes with straight alpha, or zeros if it is clear. */
static inline uint32_t fk_picture_pixel(const fk_picture *picture, int x, int y) {
    const uint8_t *stored = fk_view_pixel(&picture->view, x, y);
    uint32_t pixel;
    memcpy(&pixel, stored, 4);
    if (picture->view.premultiplied) {
        uint8_t straight[4];
        fk_unpremultiply(memcpy(straight, stored, 4), 1);
        memcpy(&pixel, straight, 4);
    }
    return stored[3] ? pixel : 0;
}

/* How a drawing is made from a picture. */
typedef struct fk_likeness {
    int picture; /* FK_NONE for a drawing that is all clear */
    int trim_x, trim_y;
    fk_flip mirror;
} fk_likeness;

/* What was found in one rectangle of a page, which many drawings may show. */
typedef struct fk_sighting {
    fk_view view;
    fk_likeness likeness; /* trimmed from the rectangle's own corner */
    bool clear;
} fk_sighting;

typedef struct fk_pictures {
    fk_arena *arena;
    bool plain; /* for outputs that cannot mirror, and need a pixel even of a clear drawing */
    FK_LIST(fk_picture) list;
    int *slots; /* a hash table of places in `list`, counted from 1 */
    FK_LIST(fk_sighting) sightings;
    int *sighting_slots; /* the same for `sightings` */
    size_t slot_mask;
} fk_pictures;

/* Both return false when memory runs out. */
bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain);

/* The drawing's page must have pixels, which must outlast `pictures`. */
bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_likeness *likeness);

#endif
