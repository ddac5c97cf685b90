/* Makes a painter, by compiling each of a book's pictures once. */
#include "draw/painter.h"

#include <stdlib.h>

enum { BLOCK_BYTES = sizeof(fk_block) + sizeof(fk_block_position) };

/* The spare blocks keep the others from crossing cache lines, and let a kernel read past the last
 * position. */
enum { SPARE_BLOCKS = (sizeof(fk_block) + FK_GROUP * sizeof(fk_block_position)) / BLOCK_BYTES + 1 };

/* Cuts one row of a view into blocks, from the left. */
typedef struct block_cutter {
    const fk_view *view;
    int y;
    fk_block block;
    fk_opacity opacity;
    int x;    /* where the block starts */
    int done; /* past its last pixel that shows */
} block_cutter;

static fk_colour premultiplied_at(const fk_view *view, int x, int y) {
    return fk_premultiplied(view, fk_view_pixel(view, x, y));
}

static fk_opacity opacity_of(const fk_block *block) {
    int opaque = 0, blank = 0;
    for (int i = 0; i < FK_BLOCK; i++) {
        opaque += block->pixels[i].a == 255;
        blank += fk_is_blank(block->pixels[i]);
    }
    if (opaque == FK_BLOCK)
        return FK_OPAQUE;
    return opaque + blank == FK_BLOCK ? FK_MASKED : FK_TRANSLUCENT;
}

static bool is_opaque(const fk_view *view, int y, int first, int end) {
    while (first < end && fk_view_pixel(view, first, y)[3] == 255)
        first++;
    return first == end;
}

static bool cut_block(block_cutter *cutter) {
    const fk_view *view = cutter->view;
    int first = cutter->done, width = view->trimmed.width;
    while (first < width && fk_is_blank(premultiplied_at(view, first, cutter->y)))
        first++;
    if (first == width)
        return false;
    int end = FK_MIN(first + FK_BLOCK, width);
    while (fk_is_blank(premultiplied_at(view, end - 1, cutter->y)))
        end--;

    /* The end of an opaque run moves back to fill its block, if nothing else shows. */
    if (cutter->opacity == FK_OPAQUE && first == cutter->done &&
        is_opaque(view, cutter->y, first, end))
        first = end - FK_BLOCK;

    cutter->x = first;
    cutter->block = (fk_block){0};
    for (int x = first; x < end; x++)
        cutter->block.pixels[x - first] = premultiplied_at(view, x, cutter->y);
    cutter->opacity = opacity_of(&cutter->block);
    cutter->done = end;
    return true;
}

/* Finds the visible part and the lists, and returns the number of blocks. */
static int measure_blocks(fk_compiled *compiled, const fk_view *view) {
    *compiled = (fk_compiled){.measured = true};
    fk_edges shown = {view->trimmed.width, view->trimmed.height, 0, 0};
    int counts[FK_OPACITIES] = {0}, total = 0;
    for (int y = 0; y < view->trimmed.height; y++)
        for (block_cutter cutter = {.view = view, .y = y}; cut_block(&cutter);) {
            shown = (fk_edges){FK_MIN(shown.left, cutter.x), FK_MIN(shown.top, y),
                               FK_MAX(shown.right, cutter.done), y + 1};
            counts[cutter.opacity]++;
        }
    for (int opacity = 0; opacity < FK_OPACITIES; opacity++) {
        compiled->lists[opacity] = (fk_range){total, total + counts[opacity]};
        total += counts[opacity];
    }
    if (!total)
        return 0;
    compiled->part = (fk_area){view->trimmed.x + shown.left, view->trimmed.y + shown.top,
                               shown.right - shown.left, shown.bottom - shown.top};
    return total;
}

/* Fills the memory that `blocks` and `positions` have been given. */
static void fill_blocks(const fk_compiled *compiled, const fk_view *view) {
    int next[FK_OPACITIES];
    for (int opacity = 0; opacity < FK_OPACITIES; opacity++)
        next[opacity] = compiled->lists[opacity].first;
    int left = compiled->part.x - view->trimmed.x, top = compiled->part.y - view->trimmed.y;
    for (int y = 0; y < compiled->part.height; y++)
        for (block_cutter cutter = {.view = view, .y = top + y}; cut_block(&cutter);) {
            int slot = next[cutter.opacity]++;
            compiled->blocks[slot] = cutter.block;
            compiled->positions[slot] =
                (fk_block_position){(uint16_t)(cutter.x - left), (uint16_t)y};
        }
}

/* Jobs are sorted, so that drawings which share their pixels stand together. */
typedef struct compile_job {
    const fk_drawing *drawing;
    int blocks;
    bool repeat; /* of the picture before it */
} compile_job;

static int compare_compile_jobs(const void *first, const void *second) {
    const fk_drawing *a = ((const compile_job *)first)->drawing;
    const fk_drawing *b = ((const compile_job *)second)->drawing;
    return fk_drawing_compare_stored(a, b);
}

static fk_compiled *compiled_for(fk_painter *painter, const compile_job *job) {
    return &painter->drawings[job->drawing - painter->book->drawings.items];
}

static void measure_pictures(fk_painter *painter, compile_job *jobs, int count) {
    for (int i = 0; i < count; i++) {
        fk_view view = fk_drawing_view(painter->book, jobs[i].drawing);
        jobs[i].repeat = i > 0 && compare_compile_jobs(&jobs[i - 1], &jobs[i]) == 0;
        if (!jobs[i].repeat)
            jobs[i].blocks = measure_blocks(compiled_for(painter, &jobs[i]), &view);
    }
}

/* A picture may take twice the bytes of its trimmed pixels. This returns what its blocks leave. */
static int64_t bytes_to_spare(fk_painter *painter, const compile_job *job) {
    fk_area part = compiled_for(painter, job)->part;
    return (int64_t)part.width * part.height * 4 * 2 - (int64_t)job->blocks * BLOCK_BYTES;
}

/* A picture a few pixels wide is mostly padding, so it gets blocks only while the others leave
 * room. Returns the number of blocks. */
static size_t ration_blocks(fk_painter *painter, compile_job *jobs, int count) {
    int64_t room = 0;
    size_t total = 0;
    for (const compile_job *job = jobs; job < jobs + count; job++)
        room += FK_MAX(bytes_to_spare(painter, job), 0);
    for (compile_job *job = jobs; job < jobs + count; job++) {
        int64_t excess = FK_MAX(-bytes_to_spare(painter, job), 0);
        if (excess > room)
            job->blocks = 0;
        else
            room -= excess;
        total += FK_MIN((size_t)job->blocks, SIZE_MAX / 2 - total);
    }
    return total;
}

/* The result has a margin for the rounding of a transform. */
static float radius_of(const fk_drawing *drawing, fk_area part) {
    fk_vec2 reach = fk_part_reach(drawing, part);
    return sqrtf(reach.x * reach.x + reach.y * reach.y) * 1.001F + 1;
}

static void fill_pictures(fk_painter *painter, const compile_job *jobs, int count, size_t total) {
    char *store = painter->store;
    fk_block *blocks = (fk_block *)(store + (0 - (uintptr_t)store) % sizeof(fk_block));
    fk_block_position *positions = (fk_block_position *)(blocks + total);
    for (const compile_job *job = jobs; job < jobs + count; job++) {
        fk_compiled *compiled = compiled_for(painter, job);
        if (job->repeat) {
            *compiled = *compiled_for(painter, job - 1);
            compiled->part.x += job->drawing->trim_x - job[-1].drawing->trim_x;
            compiled->part.y += job->drawing->trim_y - job[-1].drawing->trim_y;
        } else if (job->blocks) {
            fk_view view = fk_drawing_view(painter->book, job->drawing);
            compiled->blocks = blocks;
            compiled->positions = positions;
            fill_blocks(compiled, &view);
            blocks += job->blocks;
            positions += job->blocks;
        }
        compiled->radius = radius_of(job->drawing, compiled->part);
    }
}

/* The kernels count in 16 signed bits across a drawing and in 32 over a page, which is enough for
 * all that the default limits admit. The rest is left to the plain renderer. */
static bool can_compile(const fk_book *book, const fk_drawing *drawing) {
    const fk_page *page = &book->pages.items[drawing->page];
    return page->pixels && (int64_t)page->width * page->height <= INT32_MAX &&
           FK_MAX(drawing->width, drawing->height) - 1 <= INT16_MAX;
}

static bool compile_pictures(fk_painter *painter, fk_error *error) {
    const fk_book *book = painter->book;
    compile_job *jobs =
        fk_allocate(&painter->allocator, (size_t)book->drawings.count, sizeof *jobs, error);
    if (!jobs)
        return false;
    int count = 0;
    for (int i = 0; i < book->drawings.count; i++)
        if (can_compile(book, &book->drawings.items[i]))
            jobs[count++].drawing = &book->drawings.items[i];
    qsort(jobs, (size_t)count, sizeof *jobs, compare_compile_jobs);

    measure_pictures(painter, jobs, count);
    size_t total = ration_blocks(painter, jobs, count);
    painter->store = fk_allocate(&painter->allocator, total + SPARE_BLOCKS, BLOCK_BYTES, error);
    if (painter->store)
        fill_pictures(painter, jobs, count, total);
    fk_release(&painter->allocator, jobs);
    return painter->store != NULL;
}

static fk_kernels fastest_kernels(void) {
    const fk_kernels choices[] = {fk_avx2_kernels(), fk_sse2_kernels(), fk_neon_kernels()};
    for (int i = 0; i < FK_COUNT(choices); i++)
        if (choices[i].blit)
            return choices[i];
    return fk_plain_kernels();
}

fk_painter *fk_painter_create(const fk_book *book, const fk_allocator *allocator, fk_error *error) {
    book = book->whole;
    size_t size = sizeof(fk_painter) + (size_t)book->drawings.count * sizeof(fk_compiled);
    fk_painter *painter = fk_allocate(allocator, 1, size, error);
    if (!painter)
        return NULL;
    painter->book = book;
    painter->kernels = fastest_kernels();
    if (allocator)
        painter->allocator = *allocator;
    if (compile_pictures(painter, error))
        return painter;
    fk_painter_free(painter);
    return NULL;
}

void fk_painter_free(fk_painter *painter) {
    if (!painter)
        return;
    fk_allocator allocator = painter->allocator;
    fk_release(&allocator, painter->store);
    fk_release(&allocator, painter);
}
