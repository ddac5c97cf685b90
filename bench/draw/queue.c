/* The processor's time to hand a frame's sprites to SDL2's GPU renderer. */
#include "draw/queue.h"

#include "bench.h"

#include <stdlib.h>
#include <string.h>

static void check_pictures(const draw_queue *queue, void *state) {
    size_t size = (size_t)SCENE_WIDTH * SCENE_HEIGHT * 4;
    char *blank = bench_allocate(3, size), *ours = blank + size, *theirs = ours + size;
    queue->photograph(state, queue->fill_and_submit, ours);
    queue->photograph(state, queue->copy_each, theirs);
    if (memcmp(ours, theirs, size) != 0 || memcmp(ours, blank, size) == 0)
        bench_fail("the batch and SDL2's copy calls do not draw the same picture");
    free(blank);
}

/* The peer's rectangles are worked out beforehand. We are still charged for filling the batch,
 * as a game's frame would be. */
void bench_sdl_batch(const char *workload) {
    const draw_queue *queue = bench_module_symbol("SDL2_queue", "sdl_queue");
    if (!queue)
        return;
    draw_scene scene = scene_make(0, (draw_style){.effect = PLAIN});
    void *state = queue->open(&scene);
    if (state) {
        check_pictures(queue, state);
        bench_contender all[] = {
            {"SDL2 copy calls", queue->copy_each, state, queue->discard, 0},
            {"fill and submit", queue->fill_and_submit, state, queue->discard, 0},
        };
        bench_race(all, COUNT(all), scene.count, BENCH_CPU);
        bench_report(workload, all[1].ns, all[0].name, all[0].ns, 0);
        queue->close(state);
    } else {
        bench_note("Left out, as SDL2 finds no GPU renderer: %s", workload);
    }
    scene_free(&scene);
}
