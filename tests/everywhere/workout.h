/* Puts the whole core to work on a book built in code, and hashes all that comes out. It needs only
 * libc, so that it runs wherever the core does. */
#ifndef TESTS_WORKOUT_H
#define TESTS_WORKOUT_H

#include <flickbook/flickbook.h>

enum { SCENE_WIDTH = 161, SCENE_HEIGHT = 97, SCENE_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 4 };

#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline void hash_number(uint64_t *hash, int64_t number) {
    *hash = (*hash ^ (uint64_t)number) * 0x9E3779B97F4A7C15U;
    *hash ^= *hash >> 29;
}

/* Both ends are included. Take one number a statement: C leaves the order within one open. */
static inline int pick(uint64_t *seed, int low, int high) {
    hash_number(seed, 0x2545F4914F6CDD1D);
    return low + (int)(*seed % (uint64_t)(high - low + 1));
}

/* Every bit counts, but for the sign of a zero. */
void hash_pair(uint64_t *hash, float x, float y);

/* It is somewhere on or near a scene, and has no flash. */
fk_place pick_place(uint64_t *seed);

/* Every kind of page, drawing, clip and rule. The caller frees it. */
fk_book *workout_book(fk_error *error);

/* Players, actors, walking and a crowd. */
uint64_t hash_traces(const fk_book *book);

/* A batch's vertices, and boxes, points and collisions. */
uint64_t hash_geometry(const fk_book *book);

/* Draws a scene, through the painter unless that is NULL. */
void draw_scene(const fk_book *book, const fk_painter *painter, const fk_canvas *canvas, int scene);

/* Several scenes, in both orders of channels. */
uint64_t hash_pixels(const fk_book *book, const fk_painter *painter);

/* The same on a smooth canvas, where some sprites also flash. */
uint64_t hash_smooth_pixels(const fk_book *book, const fk_painter *painter);

/* Flashed outfits of the book that wardrobe_book gives, as pixels and as runs. */
uint64_t hash_outfits(const fk_book *book, const fk_painter *painter);

#endif
