/* A stock is a source once its options have been applied: the frames that become drawings. */
#ifndef FK_DOCUMENT_STOCK_H
#define FK_DOCUMENT_STOCK_H

#include "document/source.h"

typedef struct fk_stock {
    fk_source source; /* its own copy, keyed and cut */
    fk_source_options options;
    int line;       /* of the .flick that named it, or 0 */
    int first;      /* the drawing that frame 0 will be */
    fk_frame sheet; /* the one picture that frames are cut from; with no image if there is none */
    bool is_cut;    /* otherwise the first cut replaces the whole picture */
    int columns, rows;  /* 0 unless it was cut by a grid */
    int *row_lengths;   /* without the empty cells at the end; 0 until asked for */
    fk_names name_uses; /* of its clips */
} fk_stock;

/* NULL on failure. */
fk_stock *fk_stock_make(fk_loader *loader, const fk_source *source,
                        const fk_source_options *options, int first);

/* For a rehearsal: counts the images that fk_stock_make would add. */
bool fk_stock_measure(fk_loader *loader, const fk_source *source, const fk_source_options *options);

/* Cuts one more frame from the stock's sheet. `options` gives its pivot. */
bool fk_stock_cut(fk_loader *loader, fk_stock *stock, fk_area area,
                  const fk_source_options *options);

/* The step that shows a frame, as the source has it. */
fk_step fk_stock_step(const fk_stock *stock, int frame);

/* How many of these frames are left without the empty ones at the end; all, if all are empty. */
int fk_stock_filled(const fk_stock *stock, int first, int count);
int fk_stock_row_length(const fk_stock *stock, int row);

/* Gives the builder its pages and drawings. */
bool fk_stock_build(fk_loader *loader, const fk_stock *stock);

/* In cut.c: cuts the stock's sheet, or each of its loose images, as its options ask. */
bool fk_stock_cut_sheets(fk_loader *loader, fk_stock *stock);

#endif
