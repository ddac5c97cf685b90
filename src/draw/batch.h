/* The inside of a batch, and the short cut for an upright quad, which a crowd's loop takes too. */
#ifndef FK_DRAW_BATCH_H
#define FK_DRAW_BATCH_H

#include "draw/lanes.h"
#include "draw/sprite.h"

#include <flickbook/batch.h>

/* A quad's record is four vertices, or one instance. A run is counted only when it is handed out.
 */
typedef struct fk_quad_list {
    void *records;
    fk_run *runs;
    int count, run_count;
} fk_quad_list;

typedef struct fk_sort_key {
    uint64_t key;
    int quad;
} fk_sort_key;

struct fk_batch {
    fk_allocator allocator;
    bool instanced;
    bool out_of_memory; /* A sprite has been lost since the last clear. */

    int capacity; /* how many quads every array here has room for */
    fk_quad_list added;
    fk_run last_run; /* a copy; its book is NULL while there is no run */
    float *depths;
    uint32_t *indices;

    /* The first sort allocates the fields from here on. */
    fk_quad_list sorted;
    fk_sort_key *keys; /* There are twice as many, for the sort to work in. */
    int *run_of;       /* for each quad, its run in `added` */
};

static inline size_t fk_record_size(const fk_batch *batch) {
    return batch->instanced ? sizeof(fk_instance) : 4 * sizeof(fk_vertex);
}

/* Says whether a place's position, scale and tint are sure to show a sprite. */
FK_INLINE bool fk_place_is_visible(const fk_place *place) {
    return place->tint.a && fk_lanes_between(fk_lanes_abs(fk_lanes_load(place)),
                                             fk_lanes_of(-1, -1, 0, 0), fk_lanes_all(0x1p100F));
}

/* Comparing the bits is quicker, and leaves only a negative zero to the general path. */
FK_INLINE bool fk_place_is_upright(const fk_place *place) {
    uint32_t bits;
    memcpy(&bits, &place->rotation, sizeof bits);
    return !bits;
}

/* Says how far to move the edges that cut through pixel centres. Otherwise each pixel would sample
 * the line between two texels, and the inset would send half of them each way. */
FK_INLINE fk_lanes fk_centre_nudge(fk_lanes edges, fk_lanes scale) {
    fk_lanes rounder = fk_lanes_all(FK_ROUNDER);
    fk_lanes nearest = fk_lanes_subtract(fk_lanes_add(edges, rounder), rounder);
    fk_lanes nudge = fk_lanes_multiply(fk_lanes_abs(scale), fk_lanes_all(2 * FK_TEXEL_INSET));
    return fk_lanes_unless_less(fk_lanes_least(nudge, fk_lanes_all(0.25F)),
                                fk_lanes_abs(fk_lanes_subtract(edges, nearest)),
                                fk_lanes_all(0.5F));
}

/* Writes a quad whose first two corners are `top`, and whose last two are `bottom`. One vertex's
 * texture coordinates lie beside the next one's position, so the two are stored together. */
FK_INLINE void fk_write_vertices(fk_vertex vertices[4], fk_lanes top, fk_lanes bottom,
                                 const fk_outline *outline, const fk_place *place) {
    fk_lanes placed = fk_lanes_load(place);
    fk_lanes nudge = fk_centre_nudge(fk_lanes_firsts(top, top), fk_lanes_lasts(placed, placed));
    fk_lanes top_uvs = fk_lanes_load(outline->uvs), bottom_uvs = fk_lanes_load(outline->uvs + 2);
    uint32_t tint; /* GCC would copy a colour by its bytes. */
    memcpy(&tint, &place->tint, sizeof tint);
    top = fk_lanes_subtract(top, nudge);
    bottom = fk_lanes_subtract(bottom, nudge);

    char *uvs = (char *)vertices + offsetof(fk_vertex, u);
    fk_lanes_store(vertices, top);
    fk_lanes_store(uvs, fk_lanes_firsts(top_uvs, fk_lanes_lasts(top, top)));
    fk_lanes_store(uvs + sizeof *vertices,
                   fk_lanes_firsts(fk_lanes_lasts(top_uvs, top_uvs), bottom));
    fk_lanes_store(uvs + 2 * sizeof *vertices,
                   fk_lanes_firsts(bottom_uvs, fk_lanes_lasts(bottom, bottom)));
    memcpy(uvs + 3 * sizeof *vertices, &outline->uvs[3], sizeof(fk_vec2));
    FK_UNROLL
    for (int i = 0; i < 4; i++)
        memcpy(&vertices[i].tint, &tint, sizeof tint);
}

/* Gives what fk_sprite_vertices does, for a sprite that shows and is upright. `placement` holds the
 * origin and then the scale of its fk_placement. */
FK_INLINE void fk_upright_vertices(fk_vertex vertices[4], fk_lanes placement,
                                   const fk_outline *outline, const fk_place *place) {
    fk_lanes origin = fk_lanes_firsts(placement, placement),
             scale = fk_lanes_lasts(placement, placement);
    fk_lanes top = fk_lanes_multiply(scale, fk_lanes_load(outline->corners));
    fk_lanes bottom = fk_lanes_multiply(scale, fk_lanes_load(outline->corners + 2));
    fk_write_vertices(vertices, fk_lanes_add(origin, top), fk_lanes_add(origin, bottom), outline,
                      place);
}

/* The origin and scale of a sprite at fk_at(0, 0), as in fk_sprite_placement. A table gives the
 * signs, because a branch on the flips of many characters cannot be predicted. */
FK_INLINE fk_lanes fk_local_placement(const fk_drawing *anchor, fk_flip flip) {
    static const float signs[4][4] = {
        {-1, -1, 1, 1}, {1, -1, -1, 1}, {-1, 1, 1, -1}, {1, 1, -1, -1}};
    flip &= FK_FLIP_XY;
    fk_vec2 pivot = anchor->pivot;
    if (!anchor->has_pivot)
        pivot = (fk_vec2){(float)(anchor->width * (int)(flip & FK_FLIP_X)),
                          (float)(anchor->height * (int)(flip / FK_FLIP_Y))};
    return fk_lanes_multiply(fk_lanes_of(pivot.x, pivot.y, 1, 1), fk_lanes_load(signs[flip]));
}

/* Takes a point and a scale that were worked out for fk_at(0, 0) to an upright place. */
FK_INLINE fk_lanes fk_apply_place(const fk_place *place, fk_lanes local) {
    fk_lanes placed = fk_lanes_load(place);
    return fk_lanes_add(fk_lanes_firsts(placed, fk_lanes_all(0)),
                        fk_lanes_multiply(fk_lanes_lasts(placed, placed), local));
}

/* The record of a sprite that is not empty. */
fk_instance fk_instance_of(const fk_sprite *sprite, const fk_place *place);

#endif
