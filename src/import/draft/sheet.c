/* The draft for one bare sheet. */
#include "flick/write.h"
#include "import/draft/draft.h"

#include <string.h>

typedef struct sheet {
    const char *name; /* its path from the .flick */
    fk_source_options options;
    bool suggests_key; /* `options.key` may be the background, but is not used */
    const fk_book *book;
    const fk_page *page;
} sheet;

static const uint8_t *pixel_at(const fk_page *page, int x, int y) {
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

/* How much of the border and of the whole a colour covers. Both are 0 if any pixel is clear. */
typedef struct coverage {
    double border, whole;
} coverage;

static coverage coverage_of(const fk_page *page, const uint8_t *colour) {
    double border = 0, on_border = 0, anywhere = 0;
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++) {
            const uint8_t *pixel = pixel_at(page, x, y);
            if (!pixel[3])
                return (coverage){0, 0};
            bool outermost = !x || !y || x == page->width - 1 || y == page->height - 1;
            bool same = memcmp(pixel, colour, 4) == 0;
            border += outermost;
            on_border += outermost && same;
            anywhere += same;
        }
    return (coverage){on_border / border, anywhere / page->width / page->height};
}

/* A corner's colour is surely the background if it surrounds the art and there is plenty of it.
 * Less of it may be a sky, or the lines between tiles. */
bool fk_draft_key(const fk_page *page, fk_source_options *options) {
    bool suggests = false;
    for (int corner = 0; corner < 4 && !options->keyed && !suggests; corner++) {
        const uint8_t *colour =
            pixel_at(page, corner % 2 * (page->width - 1), corner / 2 * (page->height - 1));
        coverage covers = coverage_of(page, colour);
        options->key = (fk_colour){colour[0], colour[1], colour[2], 255};
        options->keyed = covers.border > 0.75 && covers.whole > 0.25 && covers.whole < 1;
        suggests = !options->keyed && covers.border > 0.5;
    }
    return suggests;
}

static void put_advice(fk_buffer *out, const sheet *art) {
    if (art->suggests_key) {
        fk_buffer_print(out, "# To make the colour of the border clear, add:  ");
        fk_flick_put_key(out, art->options.key);
        fk_buffer_print(out, "\n");
    }
    if (art->options.pivot_kind == FK_PIVOT_OWN)
        fk_buffer_print(out,
                        "# To place and flip the drawings by their feet, add:  pivot bottom\n");
}

static void put_cuts(fk_buffer *out, const sheet *art) {
    fk_buffer_print(out,
                    "\n# There is no grid, so each frame is cut by its x, y, width and height.\n");
    for (int i = 0; i < fk_drawing_count(art->book); i++) {
        fk_area area = fk_drawing_get(art->book, i)->area;
        fk_buffer_print(out, "cut %d %d %d %d  # %d\n", area.x, area.y, area.width, area.height, i);
    }
}

/* Ends a clip's line. */
static void put_time(fk_buffer *out, const fk_source_options *options) {
    fk_buffer_print(out, "  %s", options->hold ? "" : "fps 10");
    if (options->hold)
        fk_flick_put_hold(out, options->hold, options->in_ticks);
    fk_buffer_print(out, "\n");
}

static bool is_empty(const fk_page *page, fk_area area) {
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (pixel_at(page, x, y)[3])
                return false;
    return true;
}

/* Drawings are in reading order, so a row lasts while they go rightwards, side by side. */
static int end_of_row(const fk_book *book, int first) {
    int end = first + 1;
    for (; end < fk_drawing_count(book); end++) {
        fk_area a = fk_drawing_get(book, end - 1)->area, b = fk_drawing_get(book, end)->area;
        if (b.x <= a.x || b.y >= a.y + a.height)
            break;
    }
    return end;
}

static void put_rows(fk_buffer *out, const sheet *art) {
    for (int row = 0, first = 0, end; first < fk_drawing_count(art->book); row++, first = end) {
        end = end_of_row(art->book, first);
        int last = end - 1;
        while (last >= first && is_empty(art->page, fk_drawing_get(art->book, last)->area))
            last--;
        if (last < first && (row || end < fk_drawing_count(art->book)))
            continue;
        if (art->page->grid.cell_width)
            fk_buffer_print(out, "clip row%d  row %d", row, row);
        else if (last > first)
            fk_buffer_print(out, "clip row%d  frames %d-%d", row, first, last);
        else
            fk_buffer_print(out, "clip row%d  frames %d", row, first);
        put_time(out, &art->options);
    }
}

static void put_flick(fk_buffer *out, const sheet *art) {
    bool has_grid = art->page->grid.cell_width > 0;
    int count = fk_drawing_count(art->book);
    fk_buffer_print(
        out, "# Animation for the sheet below. `flickbook view` plays this file as you edit it.\n");
    fk_source_options source = art->options;
    source.grid = art->page->grid;
    fk_flick_put_source(out, art->name, &source);
    put_advice(out, art);
    if (!has_grid && count > 1)
        put_cuts(out, art);
    fk_buffer_print(out, "\n# Rename the clips. They loop, and can also take, for example:\n"
                         "#   frames 0-2 1   hold 120ms   pingpong   once   then idle   flip x\n");
    if (count == 1 || (has_grid && end_of_row(art->book, 0) == 1)) {
        fk_buffer_print(out, "clip all"); /* A single column is one animation. */
        put_time(out, &art->options);
    } else {
        put_rows(out, art);
    }
}

/* Loads the image uncut, to see that it is one, and what its background is. */
static bool inspect(const char *path, fk_load_options options, sheet *art, fk_error *error) {
    options.source =
        (fk_source_options){.layers = art->options.layers, .layer_count = art->options.layer_count};
    options.on_warning = NULL;
    options.on_warning_kind = NULL;
    fk_book *book = fk_load(path, &options, error);
    if (!book)
        return false;
    bool lone = fk_drawing_count(book) == 1 && fk_page_count(book) == 1;
    if (lone)
        art->suggests_key = fk_draft_key(fk_page_get(book, 0), &art->options);
    fk_book_free(book);
    return lone || fk_fail(error, FK_ERROR_INVALID,
                           "%s: it has frames of its own, and init is for one still image or a "
                           "folder; a .flick needs only a `source` line to use it",
                           path);
}

bool fk_draft_sheet(const char *path, const char *from_flick, const fk_load_options *options,
                    fk_buffer *out, fk_error *error) {
    sheet art = {.name = from_flick, .options = options->source};
    if (!inspect(path, *options, &art, error))
        return false;
    fk_load_options guessing = *options;
    guessing.source = art.options;
    if (!art.options.guess && !art.options.whole)
        guessing.source.guess = FK_GUESS_LONE_IMAGE;
    fk_book *book = fk_load(path, &guessing, error);
    if (!book)
        return false;
    art.book = book;
    art.page = fk_page_get(book, 0);
    put_flick(out, &art);
    fk_book_free(book);
    return true;
}
