#include "document/stock.h"

#include "document/key.h"

#include <string.h>

static bool is_whole_image(const fk_frame *frame) {
    const fk_drawing *drawing = &frame->drawing;
    return !drawing->turn && !drawing->mirror && !drawing->trim_x && !drawing->trim_y &&
           drawing->area.width == frame->image->width &&
           drawing->area.height == frame->image->height;
}

static void apply_pivot_and_hold(fk_frame *frame, const fk_source_options *options) {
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

static bool copy_source(fk_loader *loader, fk_source *copy, const fk_source *source) {
    *copy = *source;
    copy->frames.capacity = source->frames.count;
    copy->tags.capacity = source->tags.count; /* so that one more moves them to a list of our own */
    copy->frames.items = fk_arena_copy(&loader->arena, source->frames.items,
                                       (size_t)source->frames.count, sizeof(fk_frame));
    return copy->frames.items != NULL;
}

static bool prepare_frames(fk_loader *loader, fk_stock *stock) {
    const fk_source_options *options = &stock->options;
    for (int i = 0; i < stock->source.frames.count; i++) {
        fk_frame *frame = &stock->source.frames.items[i];
        if (frame->drawing.name && !fk_loader_spend(loader, (int64_t)strlen(frame->drawing.name)))
            return false;
        if (!frame->drawing.width && !frame->drawing.height) {
            frame->drawing.width = fk_drawing_trimmed(&frame->drawing).width;
            frame->drawing.height = fk_drawing_trimmed(&frame->drawing).height;
        }
        if (options->keyed && !(frame->image = fk_image_keyed(loader, frame->image, options->key,
                                                              options->tolerance)))
            return false;
    }
    return true;
}

static bool check_options(fk_loader *loader, const fk_source *source,
                          const fk_source_options *options) {
    const fk_grid *grid = &options->grid;
    if (options->layer_count && !source->has_layers)
        return fk_loader_fail(loader, "`layers` was given, but this source has no layers");
    if (options->tolerance && !options->keyed)
        return fk_loader_fail(loader, "`tolerance` needs a `key`");
    if ((grid->margin || grid->spacing) && !grid->cell_width && !grid->cell_height)
        return fk_loader_fail(loader, "`margin` and `spacing` need the size of the `cell`");
    return true;
}

fk_stock *fk_stock_make(fk_loader *loader, const fk_source *source,
                        const fk_source_options *options, int first) {
    fk_stock *stock = fk_arena_take(&loader->arena, 1, sizeof *stock);
    if (!stock)
        return NULL;
    *stock = (fk_stock){.options = *options, .line = loader->line, .first = first};
    if (!check_options(loader, source, options) ||
        !fk_source_admit(loader, (int64_t)first + source->frames.count) ||
        !copy_source(loader, &stock->source, source) || !prepare_frames(loader, stock))
        return NULL;
    const fk_frame *only = stock->source.frames.items;
    if (source->frames.count == 1 && !source->loose && !source->book && is_whole_image(only))
        stock->sheet = *only;
    if (!fk_stock_cut_sheets(loader, stock))
        return NULL;
    for (int i = 0; i < stock->source.frames.count; i++)
        apply_pivot_and_hold(&stock->source.frames.items[i], options);
    return stock;
}

bool fk_stock_measure(fk_loader *loader, const fk_source *source,
                      const fk_source_options *options) {
    loader->frames_measured += source->frames.count;
    bool ok = fk_source_admit(loader, loader->frames_measured);
    for (int i = 0; ok && options->keyed && i < source->frames.count; i++)
        ok = fk_image_keyed(loader, source->frames.items[i].image, options->key,
                            options->tolerance) != NULL;
    return ok;
}

bool fk_stock_cut(fk_loader *loader, fk_stock *stock, fk_area area,
                  const fk_source_options *options) {
    const fk_image *image = stock->sheet.image;
    if (!image)
        return fk_loader_fail(loader, "`cut` needs a source that is one picture");
    if (area.width > image->width - area.x || area.height > image->height - area.y)
        return fk_loader_fail(loader, "a cut of %dx%d at %d,%d is outside the image of %dx%d",
                              area.width, area.height, area.x, area.y, image->width, image->height);
    if (!stock->is_cut)
        stock->source.frames.count = 0;
    stock->is_cut = true;
    fk_frame frame = fk_frame_part(&stock->sheet, area);
    apply_pivot_and_hold(&frame, options);
    return fk_source_admit(loader, (int64_t)stock->first + stock->source.frames.count + 1) &&
           fk_source_add_frame(loader, &stock->source, frame);
}

fk_step fk_stock_step(const fk_stock *stock, int frame) {
    fk_step step = stock->source.frames.items[frame].step;
    step.drawing = stock->first + frame;
    return step;
}

static bool is_empty(const fk_frame *frame) {
    fk_area area = frame->drawing.area;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (fk_image_pixel(frame->image, x, y)[3])
                return false;
    return true;
}

int fk_stock_filled(const fk_stock *stock, int first, int count) {
    int filled = count;
    while (filled && is_empty(&stock->source.frames.items[first + filled - 1]))
        filled--;
    return filled ? filled : count;
}

int fk_stock_row_length(const fk_stock *stock, int row) {
    if (!stock->row_lengths[row])
        stock->row_lengths[row] = fk_stock_filled(stock, row * stock->columns, stock->columns);
    return stock->row_lengths[row];
}

static int page_of(fk_builder *builder, fk_image *image) {
    if (image->page == FK_NONE) {
        fk_page page = {image->name,   image->width, image->height,
                        image->pixels, false,        image->grid};
        image->page = fk_builder_adopt_page(builder, &page, &image->holder);
    }
    return image->page;
}

bool fk_stock_build(fk_loader *loader, const fk_stock *stock) {
    for (int i = 0; i < stock->source.frames.count; i++) {
        fk_frame frame = stock->source.frames.items[i];
        frame.drawing.page = page_of(loader->builder, frame.image);
        fk_builder_drawing(loader->builder, &frame.drawing);
    }
    return fk_loader_check_builder(loader);
}
