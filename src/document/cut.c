/* Cutting sheets into frames. */
#include "book/book.h"
#include "document/stock.h"
#include "import/sheet/guess.h"

static bool has_cell(fk_grid grid) {
    return grid.cell_width || grid.cell_height;
}

/* The far margin, and a last spacing, may each be there or not. */
static bool divides(int length, int end_of_cells, fk_grid grid) {
    int64_t over = length - end_of_cells;
    return !over || over == grid.margin || over == grid.spacing ||
           over == (int64_t)grid.margin + grid.spacing;
}

static void warn_of_leftovers(fk_loader *loader, const fk_image *image, fk_grid grid,
                              fk_area last) {
    if (!divides(image->width, last.x + last.width, grid) ||
        !divides(image->height, last.y + last.height, grid))
        fk_loader_warn(loader,
                       "a cell of %dx%d does not divide the sheet of %dx%d; the rest is left out",
                       grid.cell_width, grid.cell_height, image->width, image->height);
}

/* The parts of a loose image are named after it. */
static bool add_part(fk_loader *loader, fk_stock *stock, const fk_frame *sheet, fk_area area,
                     int index) {
    fk_frame part = fk_frame_part(sheet, area);
    if (stock->source.loose &&
        !(part.drawing.name = fk_loader_print(loader, "%s/%d", sheet->drawing.name, index)))
        return false;
    return fk_source_add_frame(loader, &stock->source, part);
}

static bool reserve_cells(fk_loader *loader, fk_stock *stock, int64_t count) {
    return fk_source_admit(loader, count + stock->first + stock->source.frames.count) &&
           FK_RESERVE(&loader->arena, &stock->source.frames, (int)count);
}

static bool cut_grid(fk_loader *loader, fk_stock *stock, const fk_frame *sheet, fk_grid grid) {
    fk_image *image = sheet->image;
    int columns, rows;
    if (!fk_grid_fit(grid, image->width, image->height, &columns, &rows, &loader->error) ||
        !reserve_cells(loader, stock, (int64_t)columns * rows))
        return false;
    warn_of_leftovers(loader, image, grid, fk_grid_cell(grid, columns - 1, rows - 1));
    if (!has_cell(image->grid))
        image->grid = grid;
    if (!stock->source.loose) {
        stock->columns = columns;
        stock->rows = rows;
        if (!(stock->row_lengths = fk_arena_take(&loader->arena, (size_t)rows, sizeof(int))))
            return false;
    }
    for (int i = 0; i < columns * rows; i++)
        if (!add_part(loader, stock, sheet, fk_grid_cell(grid, i % columns, i / columns), i))
            return false;
    return true;
}

static bool cut_sheet(fk_loader *loader, fk_stock *stock, const fk_frame *sheet) {
    if (has_cell(stock->options.grid))
        return cut_grid(loader, stock, sheet, stock->options.grid);
    fk_sheet_guess guess;
    if (!fk_sheet_guess_cuts(loader, sheet->image, &guess))
        return false;
    if (has_cell(guess.grid))
        return cut_grid(loader, stock, sheet, guess.grid);
    for (int i = 0; i < guess.picture_count; i++)
        if (!add_part(loader, stock, sheet, guess.pictures[i], i))
            return false;
    return guess.picture_count || fk_source_add_frame(loader, &stock->source, *sheet);
}

/* A sheet that the grid does not fit is reported when it is cut. */
static int64_t count_cells(const fk_source *sheets, fk_grid grid) {
    int64_t cells = 0;
    for (int i = 0, columns, rows; has_cell(grid) && i < sheets->frames.count; i++) {
        const fk_image *image = sheets->frames.items[i].image;
        if (fk_grid_fit(grid, image->width, image->height, &columns, &rows, NULL))
            cells += (int64_t)columns * rows;
    }
    return cells;
}

/* Each image is a sheet, and a clip named after its file. */
static bool cut_loose_sheets(fk_loader *loader, fk_stock *stock) {
    fk_source images = stock->source;
    stock->source = (fk_source){.loose = true};
    if (!reserve_cells(loader, stock, count_cells(&images, stock->options.grid)))
        return false;
    for (int i = 0; i < images.frames.count; i++) {
        const fk_frame *sheet = &images.frames.items[i];
        int first = stock->source.frames.count;
        fk_location outer = fk_loader_enter(loader, sheet->image->name);
        if (!fk_loader_leave(loader, outer, cut_sheet(loader, stock, sheet)))
            return false;
        int count = fk_stock_filled(stock, first, stock->source.frames.count - first);
        fk_tag tag = {.name = sheet->drawing.name,
                      .span = {.first = first, .last = first + count - 1}};
        if (!fk_source_add_tag(loader, &stock->source, tag))
            return false;
    }
    return true;
}

bool fk_stock_cut_sheets(fk_loader *loader, fk_stock *stock) {
    fk_guess guess = stock->options.guess;
    bool stated = has_cell(stock->options.grid);
    if (!stated && guess != FK_GUESS_ALWAYS &&
        !(guess == FK_GUESS_LONE_IMAGE && stock->source.plain))
        return true;
    if (stock->source.loose)
        return cut_loose_sheets(loader, stock);
    if (!stock->sheet.image)
        return !stated ||
               fk_loader_fail(loader,
                              "`cell` cuts one picture, but this source has frames of its own");
    stock->source = (fk_source){.plays = stock->source.plays};
    stock->is_cut = true;
    return cut_sheet(loader, stock, &stock->sheet);
}
