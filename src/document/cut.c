/* Cutting sheets into frames, and the clips that their rows make. */
#include "document/document.h"

#include <string.h>

static bool has_cell(fk_grid grid) {
    return grid.cell_width || grid.cell_height;
}

void fk_frame_apply_options(fk_frame *frame, const fk_source_options *options) {
    fk_drawing *drawing = &frame->drawing;
    float width = (float)drawing->width, height = (float)drawing->height;
    if (options->hold) {
        frame->step.hold = options->hold;
        frame->step.in_ticks = options->in_ticks;
    }
    if (options->pivot_kind == FK_PIVOT_OWN)
        return;
    drawing->has_pivot = true;
    drawing->pivot = options->pivot;
    if (options->pivot_kind != FK_PIVOT_AT)
        drawing->pivot =
            (fk_vec2){width / 2, options->pivot_kind == FK_PIVOT_BOTTOM ? height : height / 2};
}

/* Where a part of an upright picture lies in the way that the drawing stores it. */
static fk_area stored_part(const fk_drawing *drawing, int width, int height, fk_area part) {
    if (drawing->mirror & FK_FLIP_X)
        part.x = width - part.x - part.width;
    if (drawing->mirror & FK_FLIP_Y)
        part.y = height - part.y - part.height;
    if (drawing->turn == FK_TURN_CLOCKWISE)
        part = (fk_area){height - part.y - part.height, part.x, part.height, part.width};
    else if (drawing->turn == FK_TURN_ANTICLOCKWISE)
        part = (fk_area){part.y, width - part.x - part.width, part.height, part.width};
    return (fk_area){drawing->area.x + part.x, drawing->area.y + part.y, part.width, part.height};
}

fk_frame fk_frame_part(fk_frame frame, fk_area part) {
    fk_drawing *d = &frame.drawing;
    int width = d->turn ? d->area.height : d->area.width;
    int height = d->turn ? d->area.width : d->area.height;
    int x = part.x - d->trim_x, y = part.y - d->trim_y, left = FK_MAX(x, 0), top = FK_MAX(y, 0);
    fk_area kept = {left, top, FK_MIN(x + part.width, width) - left,
                    FK_MIN(y + part.height, height) - top};
    bool any = kept.width > 0 && kept.height > 0;
    d->area = any ? stored_part(d, width, height, kept) : (fk_area){0};
    d->trim_x = any ? left - x : 0;
    d->trim_y = any ? top - y : 0;
    d->width = FK_MAX(part.width, 1);
    d->height = FK_MAX(part.height, 1);
    return frame;
}

static fk_frame cell_of(const fk_frame *sheet, fk_area area) {
    fk_drawing cell = {.area = area, .width = area.width, .height = area.height};
    return (fk_frame){sheet->image, cell, {.hold = sheet->step.hold}};
}

static bool admit_cells(fk_document *document, int64_t count) {
    return fk_context_admit_frames(document->context, count + document->frames.count);
}

/* The far margin, and a last spacing, may each be there or not. */
bool fk_grid_divides(fk_grid grid, int length, int end_of_cells) {
    int64_t over = length - end_of_cells;
    return !over || over == grid.margin || over == grid.spacing ||
           over == (int64_t)grid.margin + grid.spacing;
}

static void warn_of_rest(fk_context *context, fk_grid grid, const fk_drawing *sheet, int columns,
                         int rows) {
    fk_area last = fk_grid_cell(grid, columns - 1, rows - 1);
    if (!fk_grid_divides(grid, sheet->width, last.x + last.width) ||
        !fk_grid_divides(grid, sheet->height, last.y + last.height))
        fk_context_warn(context, FK_WARNING_SKIPPED,
                        "a cell of %dx%d does not divide the sheet of %dx%d; the rest is left out",
                        grid.cell_width, grid.cell_height, sheet->width, sheet->height);
}

static bool cut_grid(fk_document *document, fk_source *source, const fk_frame *sheet,
                     fk_grid grid) {
    fk_context *context = document->context;
    fk_image *image = sheet->image;
    int columns, rows;
    if (!fk_grid_fit(grid, image->width, image->height, &columns, &rows, &context->error) ||
        !admit_cells(document, (int64_t)columns * rows))
        return false;
    warn_of_rest(context, grid, &(fk_drawing){.width = image->width, .height = image->height},
                 columns, rows);
    if (!has_cell(image->grid))
        image->grid = grid;
    if (sheet == &source->sheet) {
        source->columns = columns;
        source->rows = rows;
        source->line_lengths =
            fk_arena_take(&context->arena, (size_t)rows + (size_t)columns, sizeof(int));
        if (!source->line_lengths)
            return false;
    }
    /* A sheet can have a million cells, so they take one block. */
    fk_frame *cells = fk_arena_take(&context->arena, (size_t)columns * (size_t)rows, sizeof *cells);
    for (int i = 0; cells && i < columns * rows; i++) {
        cells[i] = cell_of(sheet, fk_grid_cell(grid, i % columns, i / columns));
        if (!FK_PUSH(&context->arena, &document->frames, &cells[i]))
            return false;
    }
    return cells != NULL;
}

/* Adds no frames if the guess is that the image is one picture. */
static bool cut_sheet(fk_document *document, fk_source *source, const fk_frame *sheet) {
    fk_context *context = document->context;
    fk_sheet_cuts cuts = {.grid = source->options.grid};
    if (!has_cell(cuts.grid) && !(fk_image_load(context, sheet->image) &&
                                  context->guess_cuts(context, sheet->image, &cuts)))
        return false;
    if (has_cell(cuts.grid))
        return cut_grid(document, source, sheet, cuts.grid);
    for (int i = 0; i < cuts.picture_count; i++)
        if (!fk_document_add_frame(document, cell_of(sheet, cuts.pictures[i])))
            return false;
    return true;
}

static bool is_empty(const fk_frame *frame) {
    fk_area area = frame->drawing.area;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (fk_image_pixel(frame->image, x, y)[3])
                return false;
    return true;
}

/* Counts some cells of one sheet, which are `stride` apart, without the empty ones at the end. */
static int count_filled(fk_document *document, int first, int count, int stride) {
    fk_frame *const *cells = document->frames.items + first;
    if (!fk_image_load(document->context, cells[0]->image))
        return FK_NONE;
    while (count && is_empty(cells[(ptrdiff_t)(count - 1) * stride]))
        count--;
    return count;
}

static bool add_run(fk_document *document, fk_source *source, fk_clip_plan plan) {
    return plan.name && plan.count != FK_NONE &&
           fk_document_add_source_clip(document, source, (fk_document_clip){.plan = plan});
}

/* The cells of a loose image, and the clip that they make, are named after it. */
static bool cut_loose_sheet(fk_document *document, fk_source *source, const fk_frame *sheet) {
    fk_context *context = document->context;
    const char *name = sheet->drawing.name;
    int first = document->frames.count;
    fk_location outer = fk_context_enter(context, sheet->image->name);
    if (!fk_context_leave(context, outer, cut_sheet(document, source, sheet)))
        return false;
    for (int i = first; i < document->frames.count; i++)
        if (!(document->frames.items[i]->drawing.name =
                  fk_context_print(context, "%s/%d", name, i - first)))
            return false;
    if (document->frames.count == first && !fk_document_add_frame(document, *sheet))
        return false;
    int cells = document->frames.count - first, filled = count_filled(document, first, cells, 1);
    return add_run(document, source,
                   (fk_clip_plan){.name = name, .first = first, .count = filled ? filled : cells});
}

/* All the cells are counted before any is cut. A grid that does not fit is reported later. */
static bool cut_loose_sheets(fk_document *document, fk_source *source, int count) {
    fk_frame **sheets =
        fk_arena_copy(&document->context->arena, document->frames.items + source->first_frame,
                      (size_t)count, sizeof(fk_frame *));
    int64_t cells = 0;
    for (int i = 0, columns, rows; sheets && i < count; i++) {
        const fk_image *image = sheets[i]->image;
        if (fk_grid_fit(source->options.grid, image->width, image->height, &columns, &rows, NULL))
            cells += (int64_t)columns * rows;
    }
    bool ok = sheets && admit_cells(document, cells);
    for (int i = 0; ok && i < count; i++)
        ok = cut_loose_sheet(document, source, sheets[i]);
    return ok;
}

/* A frame of an atlas is cut as a loose sheet is, but one that is smaller than a cell stays whole.
 * "run.png" gives the clip "run". */
static bool cut_strip(fk_document *document, fk_source *source, const fk_frame *strip) {
    fk_context *context = document->context;
    fk_grid grid = source->options.grid;
    const fk_drawing *whole = &strip->drawing;
    const char *dot = strrchr(whole->name, '.');
    const char *name =
        dot && strcmp(dot, ".png") == 0 && dot > whole->name
            ? fk_context_print(context, "%.*s", (int)(dot - whole->name), whole->name)
            : whole->name;
    int first = document->frames.count, columns, rows;
    if (!fk_grid_fit(grid, whole->width, whole->height, &columns, &rows, NULL))
        return fk_document_add_frame(document, *strip) &&
               add_run(document, source, (fk_clip_plan){.name = name, .first = first, .count = 1});
    if (!name || !admit_cells(document, (int64_t)columns * rows))
        return false;
    warn_of_rest(context, grid, whole, columns, rows);
    for (int i = 0; i < columns * rows; i++) {
        fk_frame cell = fk_frame_part(*strip, fk_grid_cell(grid, i % columns, i / columns));
        cell.drawing.has_pivot = false;
        cell.drawing.pivot = (fk_vec2){0};
        cell.step = (fk_step){.hold = strip->step.hold};
        if (!(cell.drawing.name = fk_context_print(context, "%s/%d", name, i)) ||
            !fk_document_add_frame(document, cell))
            return false;
    }
    int count = count_filled(document, first, columns * rows, 1);
    return add_run(document, source, (fk_clip_plan){.name = name, .first = first, .count = count});
}

static bool cut_strips(fk_document *document, fk_source *source, int count) {
    fk_context *context = document->context;
    fk_frame **strips = fk_arena_copy(&context->arena, document->frames.items + source->first_frame,
                                      (size_t)count, sizeof(fk_frame *));
    int width = 0, height = 0, columns, rows;
    for (int i = 0; strips && i < count; i++) {
        width = FK_MAX(width, strips[i]->drawing.width);
        height = FK_MAX(height, strips[i]->drawing.height);
    }
    bool ok = strips &&
              fk_grid_fit(source->options.grid, width, height, &columns, &rows, &context->error);
    for (int i = 0; ok && i < count; i++)
        ok = cut_strip(document, source, strips[i]);
    return ok;
}

bool fk_document_is_sheet(const fk_document *document) {
    if (document->frames.count != 1 || document->loose || document->complete)
        return false;
    const fk_drawing *drawing = &document->frames.items[0]->drawing;
    const fk_image *image = document->frames.items[0]->image;
    return !drawing->turn && !drawing->mirror && !drawing->trim_x && !drawing->trim_y &&
           drawing->area.width == image->width && drawing->area.height == image->height;
}

bool fk_document_is_to_be_cut(const fk_document *added, const fk_source_options *options) {
    return has_cell(options->grid) || (options->guess == FK_GUESS_LONE_IMAGE && added->plain) ||
           (options->guess == FK_GUESS_ALWAYS && (added->loose || fk_document_is_sheet(added)));
}

bool fk_document_cut_sheets(fk_document *document, fk_source *source, const fk_document *added) {
    int first = source->first_frame, count = document->frames.count - first;
    if (!added->loose && !added->is_atlas && !source->sheet.image)
        return fk_invalid(
            document->context,
            "`cell` cuts one picture, but this source has frames of its own; remove `cell`");
    document->frames.count = first;
    source->is_cut = true;
    if (added->loose)
        return cut_loose_sheets(document, source, count);
    if (!source->sheet.image)
        return cut_strips(document, source, count);
    return cut_sheet(document, source, &source->sheet) &&
           (document->frames.count > first || fk_document_add_frame(document, source->sheet));
}

bool fk_document_cut(fk_document *document, fk_source *source, fk_area area,
                     const fk_source_options *options) {
    const fk_image *image = source->sheet.image;
    if (!image)
        return fk_invalid(document->context, "`cut` needs a source that is one picture");
    if (area.width > image->width - area.x || area.height > image->height - area.y)
        return fk_invalid(document->context,
                          "a cut of %dx%d at %d,%d is outside the image of %dx%d", area.width,
                          area.height, area.x, area.y, image->width, image->height);
    if (!source->is_cut) {
        /* The clips that the file brought keep the boxes and events of the whole picture. */
        for (int i = source->first_clip; i < document->clips.count; i++)
            if (document->clips.items[i].source &&
                !fk_document_own_steps(document, &document->clips.items[i]))
                return false;
        document->frames.count = source->first_frame;
        source->is_cut = true;
    }
    if (!fk_document_add_frame(document, cell_of(&source->sheet, area)))
        return false;
    fk_frame_apply_options(document->frames.items[document->frames.count - 1], options);
    source->frame_count = document->frames.count - source->first_frame;
    return true;
}

int fk_document_line_length(fk_document *document, const fk_source *source, int line,
                            bool downwards) {
    int *known = &source->line_lengths[downwards ? source->rows + line : line];
    int first = source->first_frame, columns = source->columns;
    if (!*known)
        *known = 1 + (downwards ? count_filled(document, first + line, source->rows, columns)
                                : count_filled(document, first + line * columns, columns, 1));
    return *known - 1;
}

/* An atlas that was packed from a book has that book's `all`, and needs no second one. */
static bool has_all(const fk_document *document, const fk_source *source, const char *name) {
    int all = fk_names_find(&document->clip_names, name);
    return all != FK_NONE && document->clips.items[all].plan.count == source->frame_count;
}

bool fk_document_add_default_clips(fk_document *document, fk_source *source, int plays) {
    fk_context *context = document->context;
    for (int row = 0; source->rows > 1 && row < source->rows; row++) {
        int filled = fk_document_line_length(document, source, row, false);
        fk_clip_plan plan = {.name = fk_context_print(context, "row%d", row),
                             .first = source->first_frame + row * source->columns,
                             .count = filled ? filled : source->columns};
        if (!add_run(document, source, plan))
            return false;
    }
    const char *prefix = source->options.prefix;
    const char *name = fk_context_print(context, "%sall", prefix ? prefix : "");
    fk_clip_plan all = {.name = "all",
                        .first = source->first_frame,
                        .count = source->frame_count,
                        .passes = plays > FK_MOST_PLAYS ? 0 : plays};
    return name && (has_all(document, source, name) || add_run(document, source, all));
}
