/* Turns sprites into vertices, and sorts them into runs. */
#include "base/error.h"

#include "draw/inlining.h"
#include "draw/sprite.h"

#include <flickbook/batch.h>

#include <limits.h>
#include <string.h>

enum { MIN_QUADS = 256, MAX_QUADS = INT_MAX / 6 };

typedef struct quad_list {
    fk_vertex *vertices;
    fk_run *runs;
    int count, run_count;
} quad_list;

typedef struct sort_key {
    uint64_t key;
    int quad;
} sort_key;

struct fk_batch {
    fk_allocator allocator;
    bool out_of_memory; /* a sprite has been lost since the last clear */

    int capacity; /* in quads, of every array here */
    quad_list added;
    float *depths;
    uint32_t *indices;

    /* These are allocated by the first sort. */
    quad_list sorted;
    sort_key *keys; /* twice over, for the sort to work in */
    int *run_of;    /* each quad's run in `added` */
};

fk_batch *fk_batch_create(const fk_allocator *allocator, fk_error *error) {
    fk_batch *batch = fk_allocate(allocator, 1, sizeof *batch, error);
    if (batch && allocator)
        batch->allocator = *allocator;
    return batch;
}

static void release_arrays(const fk_batch *batch) {
    void *arrays[] = {batch->added.vertices,  batch->added.runs,  batch->depths, batch->indices,
                      batch->sorted.vertices, batch->sorted.runs, batch->keys,   batch->run_of};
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
    batch->out_of_memory = false;
}

/* Returns `array`, or if that is NULL a new one with `size` bytes for each quad. */
static void *quad_array(const fk_batch *batch, void *array, size_t size) {
    return array ? array : fk_allocate(&batch->allocator, (size_t)batch->capacity, size, NULL);
}

static bool allocate_quad_list(const fk_batch *batch, quad_list *list) {
    list->vertices = quad_array(batch, list->vertices, 4 * sizeof(fk_vertex));
    list->runs = quad_array(batch, list->runs, sizeof(fk_run));
    return list->vertices && list->runs;
}

static bool grow_batch(fk_batch *batch) {
    if (batch->out_of_memory || batch->capacity > MAX_QUADS / 2)
        return false;
    fk_batch grown = {.allocator = batch->allocator,
                      .capacity = FK_MAX(batch->capacity * 2, MIN_QUADS),
                      .added = {.count = batch->added.count, .run_count = batch->added.run_count}};
    grown.depths = quad_array(&grown, NULL, sizeof(float));
    grown.indices = quad_array(&grown, NULL, 6 * sizeof(uint32_t));
    if (!allocate_quad_list(&grown, &grown.added) || !grown.depths || !grown.indices) {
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

/* Returns how far to move an edge that cuts through pixel centres. Otherwise each pixel would
 * sample the line between two texels, and the inset would send half of them each way. */
static inline float centre_nudge(float edge, float scale) {
    const float rounder = 12582912; /* 1.5 * 2^23, where floats are whole numbers */
    float raised = edge + rounder, nearest = raised - rounder;
    return fabsf(edge - nearest) < 0.5F ? 0 : FK_MIN(fabsf(scale) * 2 * FK_TEXEL_INSET, 0.25F);
}

/* This copies floats in pairs, which compilers move as one. */
static inline void fill_vertices(const fk_vec2 corners[4], const fk_outline *outline,
                                 const fk_place *place, fk_vertex vertices[4]) {
    fk_vec2 nudge = {centre_nudge(corners[0].x, place->scale_x),
                     centre_nudge(corners[0].y, place->scale_y)};
    fk_vec2 moved[4];
    fk_colour tint = place->tint;
    for (int i = 0; i < 4; i++)
        moved[i] = (fk_vec2){corners[i].x - nudge.x, corners[i].y - nudge.y};
    for (int i = 0; i < 4; i++) {
        char *vertex = (char *)&vertices[i];
        memcpy(vertex + offsetof(fk_vertex, x), &moved[i], sizeof(fk_vec2));
        vertices[i].tint = tint;
        memcpy(vertex + offsetof(fk_vertex, u), &outline->uvs[i], sizeof(fk_vec2));
    }
}

int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]) {
    fk_quad quad;
    if (!fk_sprite_quad(sprite, place, &quad))
        return FK_NONE;
    fill_vertices(quad.corners, &sprite.book->outlines[sprite.drawing], &place, vertices);
    return quad.page;
}

static void tint_quad(fk_vertex vertices[4], fk_colour tint) {
    for (int i = 0; i < 4; i++)
        vertices[i].tint = tint;
}

int fk_sprite_runs(fk_sprite sprite, fk_place place, fk_vertex vertices[8], fk_run runs[2]) {
    int page = fk_sprite_vertices(sprite, place, vertices);
    if (page == FK_NONE)
        return 0;
    runs[0] = (fk_run){sprite.book->whole, page, place.blend, 0, 1, false};
    if (!place.flash.a)
        return 1;
    if (place.flash.a == 255 && place.blend == FK_BLEND_OVER) {
        runs[0].silhouette = true;
        tint_quad(vertices, fk_silhouette_tint(&place));
        return 1;
    }
    runs[1] = (fk_run){sprite.book->whole, page, FK_BLEND_ADD, 1, 1, true};
    memcpy(&vertices[4], vertices, 4 * sizeof *vertices);
    tint_quad(vertices, fk_picture_tint(&place));
    tint_quad(&vertices[4], fk_silhouette_tint(&place));
    return 2;
}

/* Gives what fk_sprite_vertices does, but faster, for a sprite that shows and is not rotated. */
static inline void upright_vertices(const fk_sprite *sprite, const fk_place *place,
                                    fk_vertex vertices[4]) {
    const fk_outline *outline = &sprite->book->outlines[sprite->drawing];
    fk_placement placement = fk_sprite_placement(sprite, place);
    fk_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = fk_add_scaled(placement.origin, placement.scale, outline->corners[i]);
    fill_vertices(corners, outline, place, vertices);
}

/* Adds the next quad to the runs. The caller writes its vertices. */
static inline void extend_runs(quad_list *list, const fk_book *book, int page, fk_blend blend,
                               bool silhouette) {
    fk_run *next = list->runs + list->run_count;
    if (list->run_count && next[-1].book == book && next[-1].page == page &&
        next[-1].blend == blend && next[-1].silhouette == silhouette)
        next[-1].quad_count++;
    else
        list->runs[list->run_count++] = (fk_run){book, page, blend, list->count, 1, silhouette};
    list->count++;
}

static inline void append_quad(quad_list *list, const fk_vertex vertices[4], const fk_run *run) {
    memcpy(&list->vertices[4 * list->count], vertices, 4 * sizeof *vertices);
    extend_runs(list, run->book, run->page, run->blend, run->silhouette);
}

static inline void record_sprite(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    const fk_book *book = sprite->book;
    batch->depths[batch->added.count] = place->depth;
    extend_runs(&batch->added, book->whole, book->drawings.items[sprite->drawing].page,
                place->blend, false);
}

static bool make_room_for_quad(fk_batch *batch) {
    if (batch->added.count < batch->capacity || grow_batch(batch))
        return true;
    batch->out_of_memory = true;
    return false;
}

FK_OUT_OF_LINE void add_flashed_sprite(fk_batch *batch, const fk_sprite *sprite,
                                       const fk_place *place) {
    fk_vertex vertices[8];
    fk_run runs[2];
    int count = fk_sprite_runs(*sprite, *place, vertices, runs);
    for (int i = 0; i < count && make_room_for_quad(batch); i++) {
        batch->depths[batch->added.count] = place->depth;
        append_quad(&batch->added, &vertices[4 * i], &runs[i]);
    }
}

FK_OUT_OF_LINE void add_any_sprite(fk_batch *batch, const fk_sprite *sprite,
                                   const fk_place *place) {
    quad_list *list = &batch->added;
    if (make_room_for_quad(batch) &&
        fk_sprite_vertices(*sprite, *place, &list->vertices[4 * list->count]) != FK_NONE)
        record_sprite(batch, sprite, place);
}

void fk_batch_add_call(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    quad_list *list = &batch->added;
    if (place->flash.a) {
        add_flashed_sprite(batch, sprite, place);
    } else if (list->count == batch->capacity || place->rotation != 0) {
        add_any_sprite(batch, sprite, place);
    } else if (fk_sprite_shows(sprite, place)) {
        fk_vertex *vertices = &list->vertices[4 * list->count];
        record_sprite(batch, sprite, place);
        upright_vertices(sprite, place, vertices);
    }
}

static void sort_by_byte(const sort_key *from, sort_key *to, int count, int shift) {
    int next[257] = {0};
    for (int i = 0; i < count; i++)
        next[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        next[byte] += next[byte - 1];
    for (int i = 0; i < count; i++)
        to[next[from[i].key >> shift & 255]++] = from[i];
}

/* Unlike qsort, this is stable, takes linear time and allocates nothing. `keys` must have room for
 * `count` more, to work in. */
static void radix_sort(sort_key *keys, int count) {
    uint64_t varying = 0;
    for (int i = 0; i < count; i++)
        varying |= keys[i].key ^ keys[0].key;

    sort_key *from = keys, *to = keys + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        sort_by_byte(from, to, count, shift);
        sort_key *previous = from;
        from = to;
        to = previous;
    }
    if (from != keys)
        memcpy(keys, from, (size_t)count * sizeof *keys);
}

/* Returns the bits of a float, arranged so that they sort as an unsigned number. */
static uint32_t depth_key(float depth) {
    uint32_t bits;
    depth += 0.0F; /* makes -0 tie with 0 */
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static void sort_by_depth(fk_batch *batch) {
    int count = batch->added.count;
    for (int i = 0; i < count; i++)
        batch->keys[i] = (sort_key){depth_key(batch->depths[i]), i};
    radix_sort(batch->keys, count);
}

/* A page's address brings its quads together. The groups are then sorted by their first quads, so
 * that the picture does not depend on where the books lie in memory. A silhouette that is added
 * belongs to the picture before it. */
static void sort_by_page(fk_batch *batch) {
    sort_key *keys = batch->keys;
    int count = batch->added.count;
    for (int i = 0; i < count; i++) {
        const fk_run *run = &batch->added.runs[batch->run_of[i]];
        uint64_t address = (uintptr_t)&run->book->pages.items[run->page];
        bool adds = run->blend == FK_BLEND_ADD;
        keys[i] = (sort_key){adds && run->silhouette ? keys[i - 1].key : address + adds, i};
    }
    radix_sort(keys, count);

    sort_key first = keys[0];
    for (int i = 0; i < count; i++) {
        if (keys[i].key != first.key)
            first = keys[i];
        keys[i].key = (uint64_t)first.quad;
    }
    radix_sort(keys, count);
}

static bool sort_quads(fk_batch *batch, fk_order order) {
    const quad_list *added = &batch->added;
    quad_list *sorted = &batch->sorted;
    batch->keys = quad_array(batch, batch->keys, 2 * sizeof(sort_key));
    batch->run_of = quad_array(batch, batch->run_of, sizeof(int));
    if (!allocate_quad_list(batch, sorted) || !batch->keys || !batch->run_of)
        return false;

    for (int run = 0; run < added->run_count; run++)
        for (int i = 0; i < added->runs[run].quad_count; i++)
            batch->run_of[added->runs[run].first_quad + i] = run;
    if (order == FK_ORDER_DEPTH)
        sort_by_depth(batch);
    else
        sort_by_page(batch);

    sorted->count = sorted->run_count = 0;
    for (int i = 0; i < added->count; i++) {
        int quad = batch->keys[i].quad;
        append_quad(sorted, &added->vertices[4 * quad], &added->runs[batch->run_of[quad]]);
    }
    return true;
}

bool fk_batch_mesh(fk_batch *batch, fk_order order, fk_mesh *mesh, fk_error *error) {
    bool sorting = (order == FK_ORDER_DEPTH && batch->added.count > 1) ||
                   (order == FK_ORDER_PAGE && batch->added.run_count > 1);
    *mesh = (fk_mesh){0};
    if (batch->out_of_memory || (sorting && !sort_quads(batch, order)))
        return fk_fail_memory(error);
    const quad_list *list = sorting ? &batch->sorted : &batch->added;
    *mesh = (fk_mesh){list->vertices, batch->indices, list->runs, list->count, list->run_count};
    return true;
}
