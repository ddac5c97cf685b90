/* Adding pages and drawings to a book. */
#include "base/limits.h"
#include "book/builder.h"

#include <stdio.h>
#include <stdlib.h>

/* The drawings may cover this many times the limit of pixels. The first limit counts stored pixels,
 * and equal drawings only once. The second counts every drawing at its untrimmed size. */
enum { MOST_OVERLAP = 2, MOST_SPREAD = 16 };

static bool admit_page(fk_builder *builder, const fk_page *page) {
    if (!fk_builder_ok(builder))
        return false;
    fk_limits limits = builder->limits;
    int64_t unspent = 0, *pixels = &builder->pixels;
    if (!page->pixels) { /* it takes no memory, so only its sides count */
        limits.pixels = INT64_MAX;
        pixels = &unspent;
    }
    return fk_limits_admit_image(&limits, page->width, page->height, pixels, &builder->error);
}

static int push_page(fk_builder *builder, fk_page page) {
    page.name = fk_builder_name(builder, page.name);
    if (!page.name || !FK_PUSH(&builder->scratch, &builder->book->pages, page))
        return FK_NONE;
    return builder->book->pages.count - 1;
}

int fk_builder_page(fk_builder *builder, const fk_page *page) {
    if (!admit_page(builder, page))
        return FK_NONE;
    fk_page copy = *page;
    if (page->pixels) {
        copy.pixels = fk_arena_copy(&builder->book->arena, page->pixels, (size_t)page->height,
                                    (size_t)page->width * 4);
        if (!copy.pixels)
            return FK_NONE;
    }
    return push_page(builder, copy);
}

int fk_builder_adopt_page(fk_builder *builder, const fk_page *page, fk_arena *holder) {
    if (!admit_page(builder, page))
        return FK_NONE;
    fk_arena_absorb(&builder->book->arena, holder);
    return push_page(builder, *page);
}

static bool lies_within(fk_area area, int width, int height) {
    return area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
           (int64_t)area.x + area.width <= width && (int64_t)area.y + area.height <= height;
}

static bool check_drawing(fk_builder *builder, const fk_drawing *drawing) {
    const char *name = drawing->name;
    const fk_page *page = fk_page_get(builder->book, drawing->page);
    fk_area area = drawing->area, part = fk_drawing_trimmed(drawing);
    if (!page)
        return fk_builder_fail(builder, "drawing '%s' is on page %d, but there is no such page",
                               name, drawing->page);
    if (!lies_within(area, page->width, page->height))
        return fk_builder_fail(builder,
                               "drawing '%s' (%dx%d at %d,%d) is outside its page of %dx%d", name,
                               area.width, area.height, area.x, area.y, page->width, page->height);
    if (!lies_within(part, drawing->width, drawing->height))
        return fk_builder_fail(
            builder, "drawing '%s' is %dx%d, which cannot hold its %dx%d at %d,%d", name,
            drawing->width, drawing->height, part.width, part.height, part.x, part.y);
    if ((unsigned)drawing->turn > FK_TURN_ANTICLOCKWISE || drawing->mirror > FK_FLIP_XY)
        return fk_builder_fail(builder, "drawing '%s' has an unknown turn or mirror", name);
    if (!fk_is_coordinate(drawing->pivot.x) || !fk_is_coordinate(drawing->pivot.y))
        return fk_builder_fail(builder, "drawing '%s' has a pivot that is out of range", name);
    int64_t alone = 0; /* a reader of the whole drawing will need this much */
    return fk_limits_admit_image(&builder->limits, drawing->width, drawing->height, &alone,
                                 &builder->error);
}

static bool admit_drawings(fk_builder *builder, int64_t count) {
    return count <= builder->limits.drawings - builder->book->drawings.count ||
           fk_fail(&builder->error, FK_ERROR_LIMIT, "the book goes past the limit of %d drawings",
                   builder->limits.drawings);
}

int fk_builder_drawing(fk_builder *builder, const fk_drawing *drawing) {
    if (!fk_builder_ok(builder) || !admit_drawings(builder, 1))
        return FK_NONE;
    int number = builder->book->drawings.count;
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);

    fk_drawing copy = *drawing;
    copy.name = fk_builder_name(builder, drawing->name ? drawing->name : digits);
    if (!copy.has_pivot)
        copy.pivot = (fk_vec2){0, 0};
    if (!copy.width && !copy.height) {
        copy.width = fk_drawing_trimmed(drawing).width;
        copy.height = fk_drawing_trimmed(drawing).height;
    }
    if (!copy.name || !check_drawing(builder, &copy))
        return FK_NONE;
    if (!copy.area.width || !copy.area.height)
        copy.area.width = copy.area.height = 0;
    return FK_PUSH(&builder->scratch, &builder->book->drawings, copy) ? number : FK_NONE;
}

int fk_builder_grid(fk_builder *builder, int page, fk_grid grid, const fk_vec2 *pivot) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    if (!fk_page_get(builder->book, page)) {
        fk_builder_fail(builder, "there is no page %d to cut", page);
        return FK_NONE;
    }
    fk_page *sheet = &builder->book->pages.items[page];
    int columns, rows, first = builder->book->drawings.count;
    if (!fk_grid_fit(grid, sheet->width, sheet->height, &columns, &rows, &builder->error) ||
        !admit_drawings(builder, (int64_t)columns * rows))
        return FK_NONE;
    sheet->grid = grid;

    fk_drawing cell = {.page = page, .has_pivot = pivot != NULL};
    if (pivot)
        cell.pivot = *pivot;
    for (int i = 0; i < columns * rows; i++) {
        cell.area = fk_grid_cell(grid, i % columns, i / columns);
        fk_builder_drawing(builder, &cell);
    }
    return fk_builder_ok(builder) ? first : FK_NONE;
}

static int compare_stored(const void *a, const void *b) {
    return fk_drawing_compare_stored(a, b);
}

/* A drawing that repeats the one before it adds nothing. */
static int64_t pixels_covered(const fk_book *book, const fk_drawing *drawings) {
    int64_t total = 0;
    for (int i = 0; i < book->drawings.count && total < INT64_MAX / 2; i++)
        if (book->pages.items[drawings[i].page].pixels &&
            (i == 0 || compare_stored(&drawings[i - 1], &drawings[i]) != 0))
            total += (int64_t)drawings[i].area.width * drawings[i].area.height;
    return total;
}

static int64_t pixels_spread(const fk_book *book) {
    int64_t total = 0;
    for (int i = 0; i < book->drawings.count && total < INT64_MAX / 2; i++) {
        const fk_drawing *drawing = &book->drawings.items[i];
        if (book->pages.items[drawing->page].pixels)
            total += (int64_t)drawing->width * drawing->height;
    }
    return total;
}

static bool admit_coverage(fk_builder *builder, int64_t pixels, int times) {
    return pixels / times <= builder->limits.pixels ||
           fk_fail(
               &builder->error, FK_ERROR_LIMIT,
               "the drawings cover over %d times the limit of %lld decoded pixels" FK_RAISE_PIXELS,
               times, (long long)builder->limits.pixels);
}

bool fk_builder_check_coverage(fk_builder *builder) {
    const fk_book *book = builder->book;
    if (!admit_coverage(builder, pixels_spread(book), MOST_SPREAD))
        return false;
    if (pixels_covered(book, book->drawings.items) / MOST_OVERLAP <= builder->limits.pixels)
        return true;
    size_t count = (size_t)book->drawings.count;
    fk_drawing *sorted =
        fk_arena_copy(&builder->scratch, book->drawings.items, count, sizeof *sorted);
    if (!sorted)
        return false;
    qsort(sorted, count, sizeof *sorted, compare_stored);
    return admit_coverage(builder, pixels_covered(book, sorted), MOST_OVERLAP);
}
