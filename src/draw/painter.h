/* The inside of a painter. */
#ifndef FK_DRAW_PAINTER_H
#define FK_DRAW_PAINTER_H

#include "draw/kernels.h"

#include <flickbook/painter.h>

struct fk_painter {
    const fk_book *book;
    fk_kernels kernels; /* the fastest that the processor has; tests put the others here */
    fk_allocator allocator;
    void *store; /* of all the blocks and spots */
    fk_compiled drawings[];
};

#endif
