#include "book/grid.h"

#include "base/error.h"

/* The far margin is not required: many sheets end at their last cell. */
static int cells_along(int length, int cell, fk_grid grid) {
    int64_t room = (int64_t)length - grid.margin + grid.spacing;
    return room > 0 ? (int)(room / ((int64_t)cell + grid.spacing)) : 0;
}

bool fk_grid_fit(fk_grid grid, int width, int height, int *columns, int *rows, fk_error *error) {
    if (grid.cell_width <= 0 || grid.cell_height <= 0)
        return fk_fail(error, FK_ERROR_INVALID, "a cell of %dx%d is empty", grid.cell_width,
                       grid.cell_height);
    if (grid.margin < 0 || grid.spacing < 0)
        return fk_fail(error, FK_ERROR_INVALID, "margin and spacing cannot be negative");
    *columns = cells_along(width, grid.cell_width, grid);
    *rows = cells_along(height, grid.cell_height, grid);
    if (!*columns || !*rows)
        return fk_fail(error, FK_ERROR_INVALID,
                       "a cell of %dx%d does not fit %sin an image of %dx%d", grid.cell_width,
                       grid.cell_height, grid.margin ? "past the margin " : "", width, height);
    return true;
}

fk_area fk_grid_cell(fk_grid grid, int column, int row) {
    return (fk_area){grid.margin + column * grid.cell_width + column * grid.spacing,
                     grid.margin + row * grid.cell_height + row * grid.spacing, grid.cell_width,
                     grid.cell_height};
}
