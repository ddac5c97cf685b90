/* Makes one drawing of a character and its layers, for a flattened book. */
#ifndef FK_DRAW_COMPOSITE_H
#define FK_DRAW_COMPOSITE_H

#include "book/builder.h"

/* One way in which a drawing of the character is dressed. */
typedef struct fk_composite {
    const fk_step *step; /* the first step that is dressed in this way, or NULL */
    int drawing;         /* the character's drawing in the original book */
    int number;          /* the dressed drawing in the copy */
    fk_area bounds;      /* around all the layers, measured from the character's top left */
    bool bare;           /* No layer shows. */
} fk_composite;

/* A compositor takes its memory from the builder's scratch arena, and reports failures to the
 * builder. */
typedef struct fk_compositor {
    fk_builder *builder;
    const fk_book *book;
    fk_outfit outfit;
    FK_LIST(fk_composite) composites;
    fk_names by_layers;
    FK_LIST(int) by_number; /* For each drawing of the copy, its composite or FK_NONE. */
} fk_compositor;

bool fk_compositor_start(fk_compositor *compositor, fk_builder *builder, const fk_book *book,
                         fk_outfit outfit);

/* Finds what a step shows, and gives it a number if it is new. The result lasts until the next
 * call, and is NULL on failure. */
const fk_composite *fk_compositor_find(fk_compositor *compositor, const fk_step *step);

/* Gives the builder its pages and drawings. Every step must have been found by then. */
bool fk_compositor_add_drawings(fk_compositor *compositor);

#endif
