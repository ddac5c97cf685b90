/* The draw-* workloads that race the software renderer against other libraries. */
#include "bench.h"
#include "draw/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 32, PATCH = 16 };

typedef struct race {
    const char *workload;
    draw_effect effect;
    double target;
    bool sdl_only;
} race;

/* Those who draw one scene: Flickbook first. */
typedef struct field {
    const draw_scene *scene;
    const draw_way *ways[MOST_ENTRIES];
    bench_contender contenders[MOST_ENTRIES];
    int count;
} field;

static const bench_contender *enter(field *entries, const draw_way *way) {
    void *state = entries->count < MOST_ENTRIES ? way->open(entries->scene, way->settings) : NULL;
    if (!state)
        bench_fail("%s could not be set up", way->name);
    entries->ways[entries->count] = way;
    bench_contender *contender = &entries->contenders[entries->count++];
    *contender = (bench_contender){.name = way->name, .run = way->draw, .state = state};
    scene_clear(entries->scene);
    way->draw(state);
    return contender;
}

static void withdraw(field *entries, int entry) {
    entries->ways[entry]->close(entries->contenders[entry].state);
    entries->count--;
    entries->ways[entry] = entries->ways[entries->count];
    entries->contenders[entry] = entries->contenders[entries->count];
}

/* The mean difference in a colour channel, out of 255, between squares of `side` pixels. */
static double difference(const uint8_t *a, const uint8_t *b, int side) {
    double total = 0;
    for (int top = 0; top < SCENE_HEIGHT; top += side)
        for (int left = 0; left < SCENE_WIDTH; left += side)
            for (int channel = 0; channel < 3; channel++) {
                int sum = 0;
                for (int y = top; y < top + side; y++)
                    for (int x = left; x < left + side; x++) {
                        int at = (y * SCENE_WIDTH + x) * 4 + channel;
                        sum += a[at] - b[at];
                    }
                total += abs(sum);
            }
    return total / (SCENE_WIDTH * SCENE_HEIGHT * 3);
}

/* Peers round differently. Some also put a rotated sprite up to a pixel away. */
static bool agrees(const draw_scene *scene, const uint8_t *ours) {
    return scene->effect == ROTATE ? difference(ours, scene->canvas.pixels, PATCH) < 6
                                   : difference(ours, scene->canvas.pixels, 1) < 2;
}

static void enter_peers(field *entries, const race *event) {
    static const char *const modules[] = {"SDL2", "SDL3", "pixman"};
    const draw_scene *scene = entries->scene;
    uint8_t *ours = bench_allocate(SCENE_WIDTH * SCENE_HEIGHT, 4);
    memcpy(ours, scene->canvas.pixels, SCENE_WIDTH * SCENE_HEIGHT * 4);
    for (int i = 0; i < (event->sdl_only ? 2 : COUNT(modules)); i++)
        for (const draw_way *way = bench_module_symbol(modules[i], "draw_ways"); way && way->name;
             way++) {
            if (!(way->effects & scene->effect))
                continue;
            enter(entries, way);
            if (!agrees(scene, ours)) {
                bench_note("Left out of %s/%s, as its picture differs: %s", event->workload,
                           scene->art, way->name);
                withdraw(entries, entries->count - 1);
            }
        }
    free(ours);
}

static const bench_contender *fastest_peer(const bench_contender *contenders, int count) {
    const bench_contender *fastest = &contenders[1];
    for (int i = 2; i < count; i++)
        if (contenders[i].ns < fastest->ns)
            fastest = &contenders[i];
    return fastest;
}

/* A heat, so that the race's time is not spent on ways that cannot win. */
static void withdraw_slow_peers(field *entries) {
    for (int i = 1; i < entries->count; i++)
        entries->contenders[i].ns = bench_time(&entries->contenders[i], BENCH_CPU);
    double best = fastest_peer(entries->contenders, entries->count)->ns;
    for (int i = entries->count - 1; i > 0; i--)
        if (entries->contenders[i].ns > 2 * best)
            withdraw(entries, i);
}

/* The products of the art sets' times, for their geometric means. */
typedef struct products {
    double ours, peer, limit;
    int count;
} products;

static void race_scene(const race *event, const draw_scene *scene, products *all) {
    field entries = {.scene = scene};
    const bench_contender *ours = enter(&entries, &flickbook_way);
    enter_peers(&entries, event);
    if (entries.count > 1) {
        withdraw_slow_peers(&entries);
        int drawers = entries.count;
        const bench_contender *limit = scene->effect == PLAIN ? enter(&entries, &memcpy_way) : ours;
        bench_race(entries.contenders, entries.count, scene->count, BENCH_CPU);
        const bench_contender *peer = fastest_peer(entries.contenders, drawers);
        char row[64];
        snprintf(row, sizeof row, "%s/%s", event->workload, scene->art);
        bench_report(row, ours->ns, peer->name, peer->ns, scene->effect == PLAIN ? 1.1 : 0);
        snprintf(row, sizeof row, "draw-limit/%s", scene->art);
        if (limit != ours)
            bench_report(row, ours->ns, limit->name, limit->ns, 0);
        *all = (products){all->ours * ours->ns, all->peer * peer->ns, all->limit * limit->ns,
                          all->count + 1};
    }
    while (entries.count)
        withdraw(&entries, entries.count - 1);
}

static void race_art_sets(race event) {
    products all = {1, 1, 1, 0};
    for (int art_set = 0; art_set < ART_SETS; art_set++) {
        draw_scene scene = scene_make(art_set, event.effect);
        race_scene(&event, &scene, &all);
        scene_free(&scene);
    }
    if (all.count < ART_SETS) {
        bench_note("Left out, for want of a peer: %s", event.workload);
        return;
    }
    double root = 1.0 / ART_SETS, ours = pow(all.ours, root);
    bench_report(event.workload, ours, "the fastest for each", pow(all.peer, root), event.target);
    if (event.effect == PLAIN)
        bench_report("draw-limit", ours, memcpy_way.name, pow(all.limit, root), 0);
}

void bench_draw_plain(const char *workload) {
    race_art_sets((race){workload, PLAIN, .target = 1.6});
}

void bench_draw_flip(const char *workload) {
    race_art_sets((race){workload, FLIP, .target = 5});
}

void bench_draw_scale3(const char *workload) {
    race_art_sets((race){workload, SCALE, .target = 6});
}

void bench_draw_tint(const char *workload) {
    race_art_sets((race){workload, TINT, .target = 15});
}

/* Only SDL tints in one call. pixman is faster, though it takes two. */
void bench_draw_tint_sdl(const char *workload) {
    race_art_sets((race){workload, TINT, .sdl_only = true});
}

void bench_draw_rotate(const char *workload) {
    race_art_sets((race){workload, ROTATE, .target = 2.5});
}
