#include "base/error.h"
#include "book/book.h"
#include "draw/inlining.h"
#include "draw/sort.h"
#include "draw/vertices.h"

#include <limits.h>
#include <string.h>

enum { FEWEST_QUADS = 256, MOST_QUADS = INT_MAX / 6 };

typedef struct quad_list {
    fk_vertex *vertices;
    fk_run *runs;
    int count, run_count;
} quad_list;

struct fk_batch {
    fk_allocator allocator;
    bool starved; /* a sprite has been lost since the last clear */

    int capacity; /* in quads, of every array here */
    quad_list added;
    float *depths;
    uint32_t *indices;

    /* Taken at the first sort. */
    quad_list sorted;
    fk_ranked *ranks; /* twice over, for the sort to work in */
    int *run_of;      /* each quad's run in `added` */
};

fk_batch *fk_batch_create(const fk_allocator *allocator, fk_error *error) {
    fk_batch *batch = fk_allocate(allocator, 1, sizeof *batch, error);
    if (batch && allocator)
        batch->allocator = *allocator;
    return batch;
}

static void release_arrays(const fk_batch *batch) {
    void *arrays[] = {batch->added.vertices,  batch->added.runs,  batch->depths, batch->indices,
                      batch->sorted.vertices, batch->sorted.runs, batch->ranks,  batch->run_of};
    for (int i = 0; i < FK_COUNT(arrays); i++)
        fk_release(&batch->allocator, arrays[i]);
}

void fk_batch_free(fk_batch *batch) {
    if (!batch)
        return;
    fk_allocator allocator = batch->allocator;
    release_arrays(batch);
    fk_release(&allocator, batch);
}

void fk_batch_clear(fk_batch *batch) {
    batch->added.count = batch->added.run_count = 0;
    batch->starved = false;
}

/* Returns `array`, or if that is NULL a new one with `size` bytes for each quad. */
static void *quad_array(const fk_batch *batch, void *array, size_t size) {
    return array ? array : fk_allocate(&batch->allocator, (size_t)batch->capacity, size, NULL);
}

static bool take_quad_list(const fk_batch *batch, quad_list *list) {
    list->vertices = quad_array(batch, list->vertices, 4 * sizeof(fk_vertex));
    list->runs = quad_array(batch, list->runs, sizeof(fk_run));
    return list->vertices && list->runs;
}

static bool grow_batch(fk_batch *batch) {
    if (batch->starved || batch->capacity > MOST_QUADS / 2)
        return false;
    fk_batch grown = {.allocator = batch->allocator,
                      .capacity = FK_MAX(batch->capacity * 2, FEWEST_QUADS),
                      .added = {.count = batch->added.count, .run_count = batch->added.run_count}};
    grown.depths = quad_array(&grown, NULL, sizeof(float));
    grown.indices = quad_array(&grown, NULL, 6 * sizeof(uint32_t));
    if (!take_quad_list(&grown, &grown.added) || !grown.depths || !grown.indices) {
        release_arrays(&grown);
        return false;
    }

    static const uint32_t two_triangles[] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < 6 * (uint32_t)grown.capacity; i++)
        grown.indices[i] = i / 6 * 4 + two_triangles[i % 6];
    size_t count = (size_t)grown.added.count;
    if (count) {
        memcpy(grown.added.vertices, batch->added.vertices, count * 4 * sizeof(fk_vertex));
        memcpy(grown.added.runs, batch->added.runs, (size_t)grown.added.run_count * sizeof(fk_run));
        memcpy(grown.depths, batch->depths, count * sizeof(float));
    }
    release_arrays(batch);
    *batch = grown;
    return true;
}

/* Counts in the next quad, whose vertices the caller writes. */
static inline void count_quad(quad_list *list, const fk_book *book, int page, fk_blend blend) {
    fk_run *next = list->runs + list->run_count;
    if (list->run_count && next[-1].book == book && next[-1].page == page &&
        next[-1].blend == blend)
        next[-1].quad_count++;
    else
        list->runs[list->run_count++] = (fk_run){book, page, blend, list->count, 1};
    list->count++;
}

static inline void count_sprite(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    const fk_book *book = sprite->book;
    batch->depths[batch->added.count] = place->depth;
    count_quad(&batch->added, book, book->drawings.items[sprite->drawing].page, place->blend);
}

FK_OUT_OF_LINE void add_any_sprite(fk_batch *batch, const fk_sprite *sprite,
                                   const fk_place *place) {
    quad_list *list = &batch->added;
    if (list->count == batch->capacity && !grow_batch(batch))
        batch->starved = true;
    else if (fk_sprite_vertices(*sprite, *place, &list->vertices[4 * list->count]) != FK_NONE)
        count_sprite(batch, sprite, place);
}

void fk_batch_add_call(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    quad_list *list = &batch->added;
    if (list->count == batch->capacity || place->rotation != 0) {
        add_any_sprite(batch, sprite, place);
    } else if (fk_sprite_shows(sprite, place)) {
        fk_vertex *vertices = &list->vertices[4 * list->count];
        count_sprite(batch, sprite, place);
        fk_vertices_upright(sprite, place, vertices);
    }
}

/* The bits of a float, arranged to sort as an unsigned number does. */
static uint32_t depth_key(float depth) {
    uint32_t bits;
    depth += 0.0F; /* makes -0 tie with 0 */
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static void rank_by_depth(fk_batch *batch) {
    int count = batch->added.count;
    for (int i = 0; i < count; i++)
        batch->ranks[i] = (fk_ranked){depth_key(batch->depths[i]), i};
    fk_rank(batch->ranks, count);
}

/* A page's address brings its quads together. The groups are then ranked by their first quads, so
 * that the picture does not depend on where the books lie in memory. */
static void rank_by_page(fk_batch *batch) {
    fk_ranked *ranks = batch->ranks;
    int count = batch->added.count;
    for (int i = 0; i < count; i++) {
        const fk_run *run = &batch->added.runs[batch->run_of[i]];
        uint64_t address = (uintptr_t)&run->book->pages.items[run->page];
        ranks[i] = (fk_ranked){address + (run->blend == FK_BLEND_ADD), i};
    }
    fk_rank(ranks, count);

    fk_ranked first = ranks[0];
    for (int i = 0; i < count; i++) {
        if (ranks[i].key != first.key)
            first = ranks[i];
        ranks[i].key = (uint64_t)first.item;
    }
    fk_rank(ranks, count);
}

static bool sort_quads(fk_batch *batch, fk_order order) {
    const quad_list *added = &batch->added;
    quad_list *sorted = &batch->sorted;
    batch->ranks = quad_array(batch, batch->ranks, 2 * sizeof(fk_ranked));
    batch->run_of = quad_array(batch, batch->run_of, sizeof(int));
    if (!take_quad_list(batch, sorted) || !batch->ranks || !batch->run_of)
        return false;

    for (int run = 0; run < added->run_count; run++)
        for (int i = 0; i < added->runs[run].quad_count; i++)
            batch->run_of[added->runs[run].first_quad + i] = run;
    if (order == FK_ORDER_DEPTH)
        rank_by_depth(batch);
    else
        rank_by_page(batch);

    sorted->count = sorted->run_count = 0;
    for (int i = 0; i < added->count; i++) {
        int quad = batch->ranks[i].item;
        const fk_run *run = &added->runs[batch->run_of[quad]];
        memcpy(&sorted->vertices[4 * i], &added->vertices[4 * quad], 4 * sizeof(fk_vertex));
        count_quad(sorted, run->book, run->page, run->blend);
    }
    return true;
}

bool fk_batch_mesh(fk_batch *batch, fk_order order, fk_mesh *mesh, fk_error *error) {
    bool sorting = (order == FK_ORDER_DEPTH && batch->added.count > 1) ||
                   (order == FK_ORDER_PAGE && batch->added.run_count > 1);
    *mesh = (fk_mesh){0};
    if (batch->starved || (sorting && !sort_quads(batch, order)))
        return fk_fail_memory(error);
    const quad_list *list = sorting ? &batch->sorted : &batch->added;
    *mesh = (fk_mesh){list->vertices, batch->indices, list->runs, list->count, list->run_count};
    return true;
}
