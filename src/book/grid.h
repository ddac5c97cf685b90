/* The cells of a sheet. */
#ifndef FK_BOOK_GRID_H
#define FK_BOOK_GRID_H

#include <flickbook/book.h>

/* Counts the whole cells in an image. Fails if the grid makes no sense or not one cell fits. */
bool fk_grid_fit(fk_grid grid, int width, int height, int *columns, int *rows, fk_error *error);

fk_area fk_grid_cell(fk_grid grid, int column, int row);

#endif
