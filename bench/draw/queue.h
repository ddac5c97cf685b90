/* Ways to queue a scene on SDL2's GPU renderer. Its module has one of these, `sdl_queue`. */
#ifndef BENCH_DRAW_QUEUE_H
#define BENCH_DRAW_QUEUE_H

#include "draw/scene.h"

typedef struct draw_queue {
    void *(*open)(const draw_scene *scene); /* NULL if there is no GPU renderer */
    void (*close)(void *state);

    void (*copy_each)(void *state);
    void (*fill_and_submit)(void *state);

    /* Empties the queue, drawing next to nothing. */
    void (*discard)(void *state);

    /* Draws for real in one of the ways above, and reads back the scene's size in 32-bit pixels. */
    void (*photograph)(void *state, void (*way)(void *state), void *pixels);
} draw_queue;

#endif
