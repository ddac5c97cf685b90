/* draw-threads: a frame drawn by one thread, against the same frame as a band for each of two. */
#include "bench.h"
#include "draw/scene.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 4 };

/* The main thread draws the upper band and a helper the lower. They meet after every frame. */
typedef struct team {
    void *whole, *upper, *lower;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    enum order { REST, DRAW, LEAVE } order;
} team;

static void give_order(team *pair, enum order order) {
    pthread_mutex_lock(&pair->mutex);
    pair->order = order;
    pthread_mutex_unlock(&pair->mutex);
    pthread_cond_broadcast(&pair->changed);
}

static enum order wait_while(team *pair, enum order order) {
    pthread_mutex_lock(&pair->mutex);
    while (pair->order == order)
        pthread_cond_wait(&pair->changed, &pair->mutex);
    order = pair->order;
    pthread_mutex_unlock(&pair->mutex);
    return order;
}

static void *help(void *state) {
    team *pair = state;
    while (wait_while(pair, REST) == DRAW) {
        flickbook_way.draw(pair->lower);
        give_order(pair, REST);
    }
    return NULL;
}

static void draw_together(void *state) {
    team *pair = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        give_order(pair, DRAW);
        flickbook_way.draw(pair->upper);
        wait_while(pair, DRAW);
    }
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
    team pair = {open_band(scene, 0, 1),    open_band(scene, 0, 2),   open_band(scene, 1, 2),
                 PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, REST};
    pthread_t helper;
    if (pthread_create(&helper, NULL, help, &pair) != 0)
        bench_fail("could not start a thread");
    check_pictures(scene, &pair);
    contenders[0] = (bench_contender){.name = "two threads", .run = draw_together, .state = &pair};
    contenders[1] = (bench_contender){.name = "one thread", .run = draw_alone, .state = &pair};
    bench_race(contenders, 2, scene->count * FRAMES, BENCH_WALL);
    contenders[0].state = contenders[1].state = NULL;
    give_order(&pair, LEAVE);
    pthread_join(helper, NULL);
    flickbook_way.close(pair.whole);
    flickbook_way.close(pair.upper);
    flickbook_way.close(pair.lower);
}

void bench_draw_threads(const char *workload) {
    double two = 1, one = 1;
    bench_contender contenders[2];
    for (int art_set = 0; art_set < ART_SETS; art_set++) {
        draw_scene scene = scene_make(art_set, PLAIN);
        race_threads(&scene, contenders);
        char row[64];
        snprintf(row, sizeof row, "%s/%s", workload, scene.art);
        bench_report(row, contenders[0].ns, contenders[1].name, contenders[1].ns, 0);
        two *= contenders[0].ns;
        one *= contenders[1].ns;
        scene_free(&scene);
    }
    double root = 1.0 / ART_SETS;
    bench_report(workload, pow(two, root), contenders[1].name, pow(one, root), 1.6);
}
