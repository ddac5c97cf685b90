/* The different pictures among some drawings: trimmed, upright, and each kept once. */
#ifndef FK_PACK_PICTURES_H
#define FK_PACK_PICTURES_H

#include "book/book.h"

typedef struct fk_picture {
    int width, height;
    const uint8_t *pixels; /* straight RGBA; clear pixels are all zeros */
    uint64_t hash;         /* the same for its mirror images */
} fk_picture;

/* How a drawing is made from a picture. */
typedef struct fk_likeness {
    int picture; /* FK_NONE for a drawing that is all clear */
    int trim_x, trim_y;
    fk_flip mirror;
} fk_likeness;

typedef struct fk_pictures {
    fk_arena *arena;
    bool plain; /* for outputs that cannot mirror, and need a pixel even of a clear drawing */
    FK_LIST(fk_picture) list;
    int *slots; /* a hash table of places in `list`, counted from 1 */
    size_t slot_mask;
    uint8_t *spare; /* holds a picture until it proves to be new */
    size_t spare_size;
} fk_pictures;

/* Both return false when memory runs out. */
bool fk_pictures_start(fk_pictures *pictures, fk_arena *arena, int drawing_count, bool plain);

/* The drawing's page must have pixels. */
bool fk_pictures_add(fk_pictures *pictures, const fk_book *book, const fk_drawing *drawing,
                     fk_likeness *likeness);

#endif
