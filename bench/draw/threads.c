/* draw-threads: a frame drawn by one thread, against the same frame as a band for each of two. */
#include "bench.h"
#include "draw/scene.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 16, PASSES = 3 };

/* The main thread draws the upper band, and a second thread the lower. */
typedef struct team {
    void *whole, *upper, *lower;
    atomic_int bands_drawn;
} team;

/* The threads meet after every frame. Like a game's workers, they do not sleep to wait. */
static void draw_bands(team *pair, void *band) {
    for (int frame = 1; frame <= FRAMES; frame++) {
        flickbook_way.draw(band);
        atomic_fetch_add(&pair->bands_drawn, 1);
        while (atomic_load(&pair->bands_drawn) < 2 * frame)
            sched_yield();
    }
}

static void *draw_lower_bands(void *state) {
    team *pair = state;
    draw_bands(pair, pair->lower);
    return NULL;
}

static void draw_together(void *state) {
    team *pair = state;
    atomic_store(&pair->bands_drawn, 0);
    pthread_t second;
    if (pthread_create(&second, NULL, draw_lower_bands, pair) != 0)
        bench_fail("could not start a thread");
    draw_bands(pair, pair->upper);
    pthread_join(second, NULL);
}

static void draw_alone(void *state) {
    const team *pair = state;
    for (int frame = 0; frame < FRAMES; frame++)
        flickbook_way.draw(pair->whole);
}

static void *open_band(const draw_scene *scene, int index, int count) {
    draw_scene band = *scene;
    band.canvas = fk_canvas_band(&scene->canvas, index, count);
    return flickbook_way.open(&band, 0);
}

static void check_pictures(const draw_scene *scene, team *pair) {
    size_t size = SCENE_WIDTH * SCENE_HEIGHT * 4;
    void *alone = bench_allocate(size, 1);
    scene_clear(scene);
    draw_alone(pair);
    memcpy(alone, scene->canvas.pixels, size);
    scene_clear(scene);
    draw_together(pair);
    if (memcmp(alone, scene->canvas.pixels, size) != 0)
        bench_fail("two threads drew another picture of %s than one did", scene->art);
    free(alone);
}

static void race_threads(const draw_scene *scene, bench_contender contenders[2]) {
    team pair = {open_band(scene, 0, 1), open_band(scene, 0, 2), open_band(scene, 1, 2), 0};
    check_pictures(scene, &pair);
    contenders[0] = (bench_contender){.name = "two threads", .run = draw_together, .state = &pair};
    contenders[1] = (bench_contender){.name = "one thread", .run = draw_alone, .state = &pair};
    bench_race(contenders, 2, scene->count * FRAMES, BENCH_WALL);
    contenders[0].state = contenders[1].state = NULL;
    flickbook_way.close(pair.whole);
    flickbook_way.close(pair.upper);
    flickbook_way.close(pair.lower);
}

/* A virtual machine's two processors may share one core for seconds at a time, so each art set is
 * raced in several passes. */
void bench_draw_threads(const char *workload) {
    double best[ART_SETS][2], two = 1, one = 1;
    for (int race = 0; race < PASSES * ART_SETS; race++) {
        draw_scene scene = scene_make(race % ART_SETS, (draw_style){.effect = PLAIN});
        bench_contender contenders[2];
        race_threads(&scene, contenders);
        double *ns = best[race % ART_SETS];
        for (int i = 0; i < 2; i++)
            ns[i] = race < ART_SETS ? contenders[i].ns : fmin(ns[i], contenders[i].ns);
        if (race / ART_SETS == PASSES - 1) {
            char row[64];
            snprintf(row, sizeof row, "%s/%s", workload, scene.art);
            bench_report(row, ns[0], "one thread", ns[1], 0);
            two *= ns[0];
            one *= ns[1];
        }
        scene_free(&scene);
    }
    double root = 1.0 / ART_SETS;
    bench_report(workload, pow(two, root), "one thread", pow(one, root), 0);
}
