/* Turns sprites into textured triangles, for any GPU API. Each frame: clear the batch, add the
 * sprites, take the mesh, and make one draw call for each of its runs. A batch keeps its memory, so
 * it stops allocating once it has seen its busiest frame.
 *
 * An instanced batch holds one small record for each sprite, in place of four vertices. */
#ifndef FLICKBOOK_BATCH_H
#define FLICKBOOK_BATCH_H

#include "sprite.h"

FK_BEGIN_C

typedef struct fk_batch fk_batch;

/* So that nearest filtering never shows the next cell, u and v lie a 128th of a texel inside the
 * drawing, and a quad whose edge would cut through pixel centres is moved by a 64th of one. */
typedef struct fk_vertex {
    float x, y;
    fk_colour tint; /* straight alpha, whatever the page's is */
    float u, v;     /* 0 to 1, from the top left of the page */
} fk_vertex;

/* Neighbouring quads that share a texture and a blend. */
typedef struct fk_run {
    const fk_book *book; /* It is always a whole book, so the sprites of its parts share runs. */
    int page;
    fk_blend blend;
    int first_quad, quad_count;

    /* Only a flash sets this. The texture is then the page with every pixel made white, and its
     * alpha kept. */
    bool silhouette;
} fk_run;

/* Each quad has four vertices, in the order of fk_quad's corners, and six indices: 0 1 2 0 2 3,
 * plus 4 for each quad before it. A flip reverses the winding, so turn culling off. */
typedef struct fk_mesh {
    const fk_vertex *vertices;
    const uint32_t *indices;
    const fk_run *runs;
    int quad_count, run_count;
} fk_mesh;

/* Sprites that tie stay in the order in which they were added. In every order, a flash stays with
 * its sprite, and so divides a run. */
typedef enum fk_order {
    FK_ORDER_ADDED,
    FK_ORDER_DEPTH,
    FK_ORDER_PAGE /* one run for each page and blend, in order of first use */
} fk_order;

/* The caller frees it with fk_batch_free, which allows NULL. */
FK_API fk_batch *fk_batch_create(const fk_allocator *allocator, fk_error *error);
FK_API void fk_batch_free(fk_batch *batch);

FK_API void fk_batch_clear(fk_batch *batch);

/* fk_batch_add, for bindings to other languages. */
FK_API void fk_batch_add_call(fk_batch *batch, const fk_sprite *sprite, const fk_place *place);

/* Sprites may come from any books, with or without pixels; one that shows nothing is left out. If
 * memory runs out, fk_batch_mesh fails until the batch is cleared, so check only that. */
static inline void fk_batch_add(fk_batch *batch, fk_sprite sprite, fk_place place) {
    fk_batch_add_call(batch, &sprite, &place); /* copying them would double the time */
}

/* The mesh borrows from the batch until the next call on it. On failure it is empty. */
FK_API bool fk_batch_mesh(fk_batch *batch, fk_order order, fk_mesh *mesh, fk_error *error);

/* The vertices that a batch would hold for one sprite, were it not flashed. Returns the page, or
 * FK_NONE if there is nothing to draw. */
FK_API int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]);

/* All that a batch would hold for one sprite: up to two runs of one quad each. Returns how many.
 *
 * A flash dims the picture and then adds its silhouette in the flash's colour, which mixes the two
 * rightly at any alpha. With FK_BLEND_OVER, a full flash needs only the silhouette. */
FK_API int fk_sprite_runs(fk_sprite sprite, fk_place place, fk_vertex vertices[8], fk_run runs[2]);

/* One sprite, for instanced drawing. A shader scales its drawing's corners, rotates them and moves
 * them to (x, y). It multiplies each texel by the tint, and then mixes the colour towards the flash
 * by the flash's alpha. The shaders of examples/opengl show all of it. */
typedef struct fk_instance {
    float x, y;
    float scale_x, scale_y; /* They are negative where the sprite is flipped. */
    float rotation;         /* It is in degrees clockwise. */
    int32_t drawing;        /* It is the number in the run's book, which is a whole book. */
    fk_colour tint, flash;
} fk_instance;

/* The runs count each instance as one quad, and none of them is a silhouette. */
typedef struct fk_instances {
    const fk_instance *items;
    const fk_run *runs;
    int count, run_count;
} fk_instances;

typedef struct fk_corner {
    float x, y; /* They are in pixels from the drawing's pivot, or its top left if it has none. */
    float u, v; /* They are as in fk_vertex. */
} fk_corner;

/* As fk_batch_create, for a batch that gives instances and no mesh. */
FK_API fk_batch *fk_batch_create_instanced(const fk_allocator *allocator, fk_error *error);

/* As fk_batch_mesh. Each of the two fails with FK_ERROR_INVALID for the other's kind of batch. */
FK_API bool fk_batch_instances(fk_batch *batch, fk_order order, fk_instances *instances,
                               fk_error *error);

/* Writes the table that instances refer to: four corners for each drawing, in the order of a quad's
 * vertices. A part gives its whole book's table. It returns how many corners there are, and only
 * counts them if `corners` is NULL. */
FK_API int fk_book_corners(const fk_book *book, fk_corner *corners);

FK_END_C
#endif
