/* Painting one cel. */
#ifndef FK_IMPORT_ASEPRITE_PAINT_H
#define FK_IMPORT_ASEPRITE_PAINT_H

#include "import/aseprite/document.h"

typedef struct fk_ase_painter {
    fk_ase_document *document;
    const fk_colour *palette;
    struct libdeflate_decompressor *inflater;
    fk_arena lasting, passing; /* freed after the last frame, and after each */
    fk_colour *row;            /* as wide as the canvas */
} fk_ase_painter;

/* Call fk_ase_painter_free even if this fails. */
bool fk_ase_painter_start(fk_ase_painter *painter, fk_ase_document *document);
void fk_ase_painter_free(fk_ase_painter *painter);

/* The part of the canvas that a cel covers. */
fk_area fk_ase_cel_area(const fk_ase_document *document, const fk_ase_cel *cel);

bool fk_ase_paint_cel(fk_ase_painter *painter, const fk_ase_cel *cel, fk_colour *canvas);

#endif
