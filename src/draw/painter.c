/* Making a painter: compiling each of a book's pictures once. */
#include "draw/painter.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_BYTES = sizeof(fk_block) + sizeof(fk_spot) };

/* Room to keep blocks from straddling cache lines, and to read a group past the last spot. */
enum { SPARE_BLOCKS = (sizeof(fk_block) + FK_GROUP * sizeof(fk_spot)) / BLOCK_BYTES + 1 };

/* A drawing in the queue to be compiled, where those that share their pixels stand together. */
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
            jobs[i].blocks = fk_blocks_measure(compiled_for(painter, &jobs[i]), &view);
    }
}

/* By how much a picture's blocks come to less than twice its trimmed pixels. */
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

/* With a margin for the rounding of a transform. */
static float radius_of(const fk_drawing *drawing, fk_area part) {
    fk_vec2 reach = {(float)drawing->width, (float)drawing->height};
    if (drawing->has_pivot) {
        float left = drawing->pivot.x - (float)part.x, top = drawing->pivot.y - (float)part.y;
        reach = (fk_vec2){FK_MAX(left, (float)part.width - left),
                          FK_MAX(top, (float)part.height - top)};
    }
    return sqrtf(reach.x * reach.x + reach.y * reach.y) * 1.001F + 1;
}

static void fill_pictures(fk_painter *painter, const compile_job *jobs, int count, size_t total) {
    char *store = painter->store;
    fk_block *blocks = (fk_block *)(store + (0 - (uintptr_t)store) % sizeof(fk_block));
    fk_spot *spots = (fk_spot *)(blocks + total);
    for (const compile_job *job = jobs; job < jobs + count; job++) {
        fk_compiled *compiled = compiled_for(painter, job);
        if (job->repeat) {
            *compiled = *compiled_for(painter, job - 1);
            compiled->part.x += job->drawing->trim_x - job[-1].drawing->trim_x;
            compiled->part.y += job->drawing->trim_y - job[-1].drawing->trim_y;
        } else if (job->blocks) {
            fk_view view = fk_drawing_view(painter->book, job->drawing);
            compiled->blocks = blocks;
            compiled->spots = spots;
            fk_blocks_fill(compiled, &view);
            blocks += job->blocks;
            spots += job->blocks;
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
        if (choices[i].stamp)
            return choices[i];
    return fk_plain_kernels();
}

fk_painter *fk_painter_create(const fk_book *book, const fk_allocator *allocator, fk_error *error) {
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
