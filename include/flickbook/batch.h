/** @file
 * A batch turns sprites into textured triangles, for any GPU API.
 *
 * In each frame, clear the batch, add the sprites, take the mesh, and make one draw call for each
 * run of the mesh. An instanced batch works in the same way, but holds one small record for each
 * sprite instead of four vertices.
 *
 * A batch keeps its memory, so it stops allocating after its busiest frame. Only one thread at a
 * time may use a batch. Any thread may make the calls that take no batch. */
#ifndef FLICKBOOK_BATCH_H
#define FLICKBOOK_BATCH_H

#include "sprite.h"

FK_BEGIN_C

/** The sprites of one frame. */
typedef struct fk_batch fk_batch;

/** One corner of a quad.
 *
 * Two small offsets stop nearest filtering from showing the next cell of a sheet. `u` and `v` lie a
 * 128th of a texel inside the drawing. If an edge of a quad would pass through the centres of
 * pixels, the quad is moved by a 64th of a pixel. */
typedef struct fk_vertex {
    float x, y;     /**< The position in the world. */
    fk_colour tint; /**< The tint. It has straight alpha, even if the page is premultiplied. */
    float u, v;     /**< The texture coordinates, from 0 to 1, from the top left of the page. */
} fk_vertex;

/** Consecutive quads that share a texture and a blend, and so need only one draw call. */
typedef struct fk_run {
    const fk_book *book; /**< Always a whole book, so that the sprites of its parts share runs. */
    int page;            /**< The page of that book to draw from. */
    fk_blend blend;      /**< How to blend the quads. */
    int first_quad;      /**< The index of the run's first quad. */
    int quad_count;      /**< The number of quads in the run. */

    /** Whether to draw from the page's silhouette, which only a flash needs. The silhouette is the
     * page with every pixel made white and its alpha kept. */
    bool silhouette;
} fk_run;

/** The triangles of a batch. A flip reverses their winding, so turn culling off. */
typedef struct fk_mesh {
    /** Four vertices for each quad, in the order of fk_quad.corners. */
    const fk_vertex *vertices;

    /** Six indices for each quad. They are 0, 1, 2, 0, 2 and 3, plus 4 for each earlier quad. */
    const uint32_t *indices;

    const fk_run *runs; /**< The draw calls to make, in order. */
    int quad_count;     /**< The number of quads. */
    int run_count;      /**< The number of runs. */
} fk_mesh;

/** The order in which the sprites of a batch are drawn. Sprites that tie stay in the order in which
 * they were added. In every order a flash stays with its sprite, and so it divides a run. */
typedef enum fk_order {
    FK_ORDER_ADDED, /**< Sprites are drawn in the order in which they were added. */
    FK_ORDER_DEPTH, /**< Sprites with a greater fk_place.depth are drawn later. */
    FK_ORDER_PAGE   /**< There is one run for each page and blend, in order of first use. */
} fk_order;

/** Creates an empty batch, or returns NULL if memory runs out. The caller frees it with
 * fk_batch_free(). */
FK_API fk_batch *fk_batch_create(const fk_allocator *allocator, fk_error *error);

/** Frees a batch of either kind. It does nothing if `batch` is NULL. */
FK_API void fk_batch_free(fk_batch *batch);

/** Removes all the sprites, and keeps the memory for the next frame. */
FK_API void fk_batch_clear(fk_batch *batch);

/** Does the same as fk_batch_add(). It is exported, so that other languages can call it. */
FK_API void fk_batch_add_call(fk_batch *batch, const fk_sprite *sprite, const fk_place *place);

/** Adds a sprite. Sprites may come from any books, with or without pixels, and a sprite that shows
 * nothing is left out. If memory runs out, fk_batch_mesh() fails until the batch is cleared, so you
 * need to check only that call. */
static inline void fk_batch_add(fk_batch *batch, fk_sprite sprite, fk_place place) {
    fk_batch_add_call(batch, &sprite, &place); /* Copying them would double the time. */
}

/** Gives the triangles of the sprites that have been added. The batch owns the mesh's arrays, and
 * they stay valid until the next call on the batch. The call fails if memory has run out, or with
 * FK_ERROR_INVALID if the batch is instanced. The mesh is then empty. */
FK_API bool fk_batch_mesh(fk_batch *batch, fk_order order, fk_mesh *mesh, fk_error *error);

/** Gives the vertices that a batch would hold for one sprite with no flash. It returns the page, or
 * FK_NONE if there is nothing to draw. */
FK_API int fk_sprite_vertices(fk_sprite sprite, fk_place place, fk_vertex vertices[4]);

/** Gives everything that a batch would hold for one sprite, including its flash. It returns the
 * number of runs, which is 0, 1 or 2. Each run has one quad.
 *
 * A flash dims the picture and then adds the silhouette in the flash's colour, which mixes the two
 * correctly at any alpha. With FK_BLEND_OVER, a full flash needs only the silhouette. */
FK_API int fk_sprite_runs(fk_sprite sprite, fk_place place, fk_vertex vertices[8], fk_run runs[2]);

/** One sprite, for instanced drawing.
 *
 * Your shader scales the corners of the drawing, rotates them, and moves them to (x, y). It
 * multiplies each texel by the tint, and then mixes the colour towards the flash by the flash's
 * alpha. The shaders in `examples/opengl` do all of this. */
typedef struct fk_instance {
    float x, y;             /**< The position in the world. */
    float scale_x, scale_y; /**< The scale. It is negative along an axis that is flipped. */
    float rotation;         /**< The rotation in degrees clockwise. */
    int32_t drawing;        /**< The drawing's number in the run's book, which is a whole book. */
    fk_colour tint, flash;  /**< The colours of the same names in fk_place. */
} fk_instance;

/** The instances of a batch. */
typedef struct fk_instances {
    const fk_instance *items; /**< The instances, in the order in which to draw them. */

    /** The draw calls to make. A run counts each instance as one quad, and is never a silhouette.
     */
    const fk_run *runs;

    int count;     /**< The number of instances. */
    int run_count; /**< The number of runs. */
} fk_instances;

/** One corner of a drawing, in the table that fk_book_corners() writes. */
typedef struct fk_corner {
    float x, y; /**< The offset in pixels from the pivot, or from the top left if there is none. */
    float u, v; /**< The texture coordinates, as in fk_vertex. */
} fk_corner;

/** Works as fk_batch_create() does, but the batch gives instances instead of a mesh. */
FK_API fk_batch *fk_batch_create_instanced(const fk_allocator *allocator, fk_error *error);

/** Works as fk_batch_mesh() does, but gives instances. It fails with FK_ERROR_INVALID if the batch
 * is not instanced. */
FK_API bool fk_batch_instances(fk_batch *batch, fk_order order, fk_instances *instances,
                               fk_error *error);

/** Writes the table of corners that instances refer to, and returns the number of corners. Call it
 * first with NULL for `corners`, to learn how large your array must be.
 *
 * The table has four corners for each drawing, in the order of a quad's vertices. A part gives the
 * table of its whole book. */
FK_API int fk_book_corners(const fk_book *book, fk_corner *corners);

FK_END_C
#endif
