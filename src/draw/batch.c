/* Collects sprites as quads or as instances, and sorts them into runs. */
#include "draw/batch.h"

#include "base/error.h"

#include <limits.h>

enum { MIN_QUADS = 256, MAX_QUADS = INT_MAX / 6 };

fk_batch *fk_batch_create(const fk_allocator *allocator, fk_error *error) {
    fk_batch *batch = fk_allocate(allocator, 1, sizeof *batch, error);
    if (batch && allocator)
        batch->allocator = *allocator;
    return batch;
}

fk_batch *fk_batch_create_instanced(const fk_allocator *allocator, fk_error *error) {
    fk_batch *batch = fk_batch_create(allocator, error);
    if (batch)
        batch->instanced = true;
    return batch;
}

static void release_arrays(const fk_batch *batch) {
    void *arrays[] = {batch->added.records,  batch->added.runs,  batch->depths, batch->indices,
                      batch->sorted.records, batch->sorted.runs, batch->keys,   batch->run_of};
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
    batch->last_run.book = NULL;
    batch->out_of_memory = false;
}

static fk_vertex *vertices_at(const fk_quad_list *list, int quad) {
    return (fk_vertex *)list->records + 4 * (size_t)quad;
}

static fk_instance *instance_at(const fk_quad_list *list, int quad) {
    return (fk_instance *)list->records + quad;
}

/* Returns `array`, or if that is NULL a new one with `size` bytes for each quad. */
static void *quad_array(const fk_batch *batch, void *array, size_t size) {
    return array ? array : fk_allocate(&batch->allocator, (size_t)batch->capacity, size, NULL);
}

static bool allocate_quad_list(const fk_batch *batch, fk_quad_list *list) {
    list->records = quad_array(batch, list->records, fk_record_size(batch));
    list->runs = quad_array(batch, list->runs, sizeof(fk_run));
    return list->records && list->runs;
}

static bool make_indices(fk_batch *batch) {
    static const uint32_t two_triangles[] = {0, 1, 2, 0, 2, 3};
    batch->indices = quad_array(batch, NULL, sizeof two_triangles);
    for (uint32_t i = 0; batch->indices && i < 6 * (uint32_t)batch->capacity; i++)
        batch->indices[i] = i / 6 * 4 + two_triangles[i % 6];
    return batch->indices != NULL;
}

static bool grow_batch(fk_batch *batch) {
    if (batch->out_of_memory || batch->capacity > MAX_QUADS / 2)
        return false;
    fk_batch grown = {.allocator = batch->allocator,
                      .instanced = batch->instanced,
                      .capacity = FK_MAX(batch->capacity * 2, MIN_QUADS),
                      .added = {.count = batch->added.count, .run_count = batch->added.run_count},
                      .last_run = batch->last_run};
    grown.depths = quad_array(&grown, NULL, sizeof(float));
    if (!allocate_quad_list(&grown, &grown.added) || !grown.depths ||
        (!grown.instanced && !make_indices(&grown))) {
        release_arrays(&grown);
        return false;
    }

    size_t count = (size_t)grown.added.count;
    if (count) {
        memcpy(grown.added.records, batch->added.records, count * fk_record_size(batch));
        memcpy(grown.added.runs, batch->added.runs, (size_t)grown.added.run_count * sizeof(fk_run));
        memcpy(grown.depths, batch->depths, count * sizeof(float));
    }
    release_arrays(batch);
    *batch = grown;
    return true;
}

static bool make_room_for_quad(fk_batch *batch) {
    if (batch->added.count < batch->capacity || grow_batch(batch))
        return true;
    batch->out_of_memory = true;
    return false;
}

/* Adds a quad to the last run, or to a new one, and returns its number. */
FK_INLINE int extend_runs(fk_quad_list *list, fk_run *last, fk_run run) {
    if ((last->page ^ run.page) | (int)(last->blend ^ run.blend) || last->book != run.book ||
        last->silhouette != run.silhouette) {
        run.first_quad = list->count;
        list->runs[list->run_count++] = *last = run;
    }
    return list->count++;
}

/* The batch must have room. The caller writes the record whose number is returned. */
FK_INLINE int add_quad(fk_batch *batch, fk_run run, const fk_place *place) {
    batch->depths[batch->added.count] = place->depth;
    return extend_runs(&batch->added, &batch->last_run, run);
}

FK_INLINE fk_run run_of_sprite(const fk_sprite *sprite, const fk_place *place) {
    return (fk_run){.book = sprite->book->whole,
                    .page = sprite->book->drawings.items[sprite->drawing].page,
                    .blend = place->blend};
}

FK_OUT_OF_LINE void add_instance(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    if (fk_sprite_shows(sprite, place) && make_room_for_quad(batch)) {
        int quad = add_quad(batch, run_of_sprite(sprite, place), place);
        *instance_at(&batch->added, quad) = fk_instance_of(sprite, place);
    }
}

FK_OUT_OF_LINE void add_any_quads(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    fk_vertex vertices[8];
    fk_run runs[2];
    int count = fk_sprite_runs(*sprite, *place, vertices, runs);
    for (int i = 0; i < count && make_room_for_quad(batch); i++)
        memcpy(vertices_at(&batch->added, add_quad(batch, runs[i], place)), &vertices[4 * i],
               4 * sizeof *vertices);
}

FK_INLINE void add_upright_quad(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    const fk_outline *outline = &sprite->book->outlines[sprite->drawing];
    fk_lanes placement =
        fk_apply_place(place, fk_local_placement(sprite->anchor, sprite->flip ^ place->flip));
    int quad = add_quad(batch, run_of_sprite(sprite, place), place);
    fk_upright_vertices(vertices_at(&batch->added, quad), placement, outline, place);
}

void fk_batch_add_call(fk_batch *batch, const fk_sprite *sprite, const fk_place *place) {
    if (batch->instanced)
        add_instance(batch, sprite, place);
    else if (batch->added.count < batch->capacity && !place->flash.a &&
             fk_place_is_upright(place) && fk_place_is_visible(place) && sprite->book &&
             sprite->book->drawings.items[sprite->drawing].area.width)
        add_upright_quad(batch, sprite, place);
    else
        add_any_quads(batch, sprite, place);
}

static void sort_by_byte(const fk_sort_key *from, fk_sort_key *to, int count, int shift) {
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
static void radix_sort(fk_sort_key *keys, int count) {
    uint64_t varying = 0;
    for (int i = 0; i < count; i++)
        varying |= keys[i].key ^ keys[0].key;

    fk_sort_key *from = keys, *to = keys + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        sort_by_byte(from, to, count, shift);
        fk_sort_key *previous = from;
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
        batch->keys[i] = (fk_sort_key){depth_key(batch->depths[i]), i};
    radix_sort(batch->keys, count);
}

/* A page's address brings its quads together. The groups are then sorted by their first quads, so
 * that the picture does not depend on where the books lie in memory. A silhouette that is added
 * belongs to the picture before it. */
static void sort_by_page(fk_batch *batch) {
    fk_sort_key *keys = batch->keys;
    int count = batch->added.count;
    for (int i = 0; i < count; i++) {
        const fk_run *run = &batch->added.runs[batch->run_of[i]];
        uint64_t address = (uintptr_t)&run->book->pages.items[run->page];
        bool adds = run->blend == FK_BLEND_ADD;
        keys[i] = (fk_sort_key){adds && run->silhouette ? keys[i - 1].key : address + adds, i};
    }
    radix_sort(keys, count);

    fk_sort_key first = keys[0];
    for (int i = 0; i < count; i++) {
        if (keys[i].key != first.key)
            first = keys[i];
        keys[i].key = (uint64_t)first.quad;
    }
    radix_sort(keys, count);
}

static void count_runs(fk_quad_list *list) {
    for (int run = list->run_count - 1, end = list->count; run >= 0; run--) {
        list->runs[run].quad_count = end - list->runs[run].first_quad;
        end = list->runs[run].first_quad;
    }
}

static void copy_in_order(fk_batch *batch) {
    const fk_quad_list *added = &batch->added;
    fk_quad_list *sorted = &batch->sorted;
    fk_run last = {0};
    sorted->count = sorted->run_count = 0;
    for (int i = 0; i < added->count; i++) {
        int quad = batch->keys[i].quad;
        extend_runs(sorted, &last, added->runs[batch->run_of[quad]]);
        if (batch->instanced)
            *instance_at(sorted, i) = *instance_at(added, quad);
        else
            memcpy(vertices_at(sorted, i), vertices_at(added, quad), 4 * sizeof(fk_vertex));
    }
    count_runs(sorted);
}

static bool sort_quads(fk_batch *batch, fk_order order) {
    const fk_quad_list *added = &batch->added;
    batch->keys = quad_array(batch, batch->keys, 2 * sizeof(fk_sort_key));
    batch->run_of = quad_array(batch, batch->run_of, sizeof(int));
    if (!allocate_quad_list(batch, &batch->sorted) || !batch->keys || !batch->run_of)
        return false;

    for (int run = 0; run < added->run_count; run++)
        for (int i = 0; i < added->runs[run].quad_count; i++)
            batch->run_of[added->runs[run].first_quad + i] = run;
    if (order == FK_ORDER_DEPTH)
        sort_by_depth(batch);
    else
        sort_by_page(batch);
    copy_in_order(batch);
    return true;
}

static const fk_quad_list *quads_in_order(fk_batch *batch, fk_order order, fk_error *error) {
    bool sorting = (order == FK_ORDER_DEPTH && batch->added.count > 1) ||
                   (order == FK_ORDER_PAGE && batch->added.run_count > 1);
    count_runs(&batch->added);
    if (batch->out_of_memory || (sorting && !sort_quads(batch, order))) {
        fk_fail_memory(error);
        return NULL;
    }
    return sorting ? &batch->sorted : &batch->added;
}

bool fk_batch_mesh(fk_batch *batch, fk_order order, fk_mesh *mesh, fk_error *error) {
    *mesh = (fk_mesh){0};
    if (batch->instanced)
        return fk_fail(error, FK_ERROR_INVALID,
                       "an instanced batch has no mesh: use fk_batch_instances");
    const fk_quad_list *list = quads_in_order(batch, order, error);
    if (list)
        *mesh = (fk_mesh){list->records, batch->indices, list->runs, list->count, list->run_count};
    return list != NULL;
}

bool fk_batch_instances(fk_batch *batch, fk_order order, fk_instances *instances, fk_error *error) {
    *instances = (fk_instances){0};
    if (!batch->instanced)
        return fk_fail(error, FK_ERROR_INVALID,
                       "only a batch from fk_batch_create_instanced has instances");
    const fk_quad_list *list = quads_in_order(batch, order, error);
    if (list)
        *instances = (fk_instances){list->records, list->runs, list->count, list->run_count};
    return list != NULL;
}
