/* Rectangles, angles, the cells of a sheet, and the quad of a drawing. */
#include "base/error.h"
#include "book/book.h"

#include <math.h>

bool fk_rect_contains(fk_rect rect, fk_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static bool spans_overlap(float a, float a_length, float b, float b_length) {
    return a_length > 0 && b_length > 0 && a < b + b_length && b < a + a_length;
}

bool fk_rect_intersects(fk_rect a, fk_rect b) {
    return spans_overlap(a.x, a.width, b.x, b.width) && spans_overlap(a.y, a.height, b.y, b.height);
}

fk_vec2 fk_rect_centre(fk_rect rect) {
    return (fk_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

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

static fk_vec2 corner_of(fk_area area, int corner, float inset) {
    bool right = corner == 1 || corner == 2, bottom = corner >= 2;
    return (fk_vec2){right ? (float)(area.x + area.width) - inset : (float)area.x + inset,
                     bottom ? (float)(area.y + area.height) - inset : (float)area.y + inset};
}

fk_outline fk_outline_of(const fk_drawing *drawing, const fk_page *page) {
    /* With corners numbered clockwise, a turn adds to the number and a mirror inverts its bits. */
    static const int turned_by[] = {[FK_TURN_CLOCKWISE] = 3, [FK_TURN_ANTICLOCKWISE] = 1};
    static const int mirrored_by[] = {[FK_FLIP_X] = 1, [FK_FLIP_Y] = 3, [FK_FLIP_XY] = 2};
    float across = 1 / (float)page->width, down = 1 / (float)page->height;
    fk_outline outline;
    for (int i = 0; i < 4; i++) {
        int upright = (i + turned_by[drawing->turn]) % 4 ^ mirrored_by[drawing->mirror];
        outline.corners[i] = corner_of(fk_drawing_trimmed(drawing), upright, 0);
        fk_vec2 texel = corner_of(drawing->area, i, FK_TEXEL_INSET);
        outline.uvs[i] = (fk_vec2){texel.x * across, texel.y * down};
    }
    return outline;
}

/* The cosine and the sine come from a series of our own, because libm's differ in the
 * last bit between platforms, and miss the exact 0 and 1 at the quarter turns. */
fk_vec2 fk_direction_of(float degrees) {
    if (!isfinite(degrees))
        return (fk_vec2){NAN, NAN};
    double turns = (double)degrees / 360;
    double quarters = (turns - floor(turns)) * 4, nearest = floor(quarters + 0.5);
    double angle = (quarters - nearest) * 1.5707963267948966, cosine = 1, sine = 1;
    for (int n = 12; n > 0; n -= 2) {
        cosine = 1 - cosine * angle * angle / (n * (n - 1));
        sine = 1 - sine * angle * angle / (n * (n + 1));
    }
    fk_vec2 direction = {(float)cosine, (float)(sine * angle)};
    for (int quarter = 0; quarter < (int)nearest; quarter++)
        direction = (fk_vec2){-direction.y, direction.x};
    return direction;
}

bool fk_angles_match(float a, float b) {
    return fabs(remainder((double)a - (double)b, 360)) < 0.01;
}
