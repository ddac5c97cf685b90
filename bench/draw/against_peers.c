/* The draw-* workloads that race the software renderer against other libraries. */
#include "bench.h"
#include "draw/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MOST_ENTRIES = 32, PATCH = 16 };

typedef struct race {
    const char *workload;
    draw_style style;
    double target;
    bool mirrored_copies; /* the peers keep flipped frames, and do not flip as they draw */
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

static int largest_difference(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int at = 0; at < SCENE_WIDTH * SCENE_HEIGHT * 4; at++)
        if (at % 4 != 3 && abs(a[at] - b[at]) > largest)
            largest = abs(a[at] - b[at]);
    return largest;
}

/* Peers round differently. SDL also puts a rotated or zoomed sprite up to a pixel away. */
static bool agrees(const draw_scene *scene, const uint8_t *ours) {
    const uint8_t *theirs = scene->canvas.pixels;
    if (scene->canvas.smooth)
        return difference(ours, theirs, 1) < 1 && largest_difference(ours, theirs) <= 8;
    return scene->effect & (ROTATE | ZOOM) ? difference(ours, theirs, PATCH) < 6
                                           : difference(ours, theirs, 1) < 2;
}

static void enter_module(field *entries, const race *event, const char *module,
                         const uint8_t *ours) {
    const draw_scene *scene = entries->scene;
    const char *ways = event->mirrored_copies ? "mirrored_ways" : "draw_ways";
    for (const draw_way *way = bench_module_symbol(module, ways); way && way->name; way++) {
        if (!(way->effects & scene->effect))
            continue;
        enter(entries, way);
        if (!agrees(scene, ours)) {
            bench_note("Left out of %s/%s, as its picture differs: %s", event->workload, scene->art,
                       way->name);
            withdraw(entries, entries->count - 1);
        }
    }
}

/* Smooth sampling is raced against pixman alone, which also treats all around a frame as clear. */
static void enter_peers(field *entries, const race *event) {
    uint8_t *ours = bench_allocate(SCENE_WIDTH * SCENE_HEIGHT, 4);
    memcpy(ours, entries->scene->canvas.pixels, SCENE_WIDTH * SCENE_HEIGHT * 4);
    if (!event->style.smooth) {
        enter_module(entries, event, "SDL2", ours);
        enter_module(entries, event, "SDL3", ours);
    }
    if (!event->mirrored_copies)
        enter_module(entries, event, "pixman", ours);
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

#ifdef __GLIBC__
static double heap_kib(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
}

/* It draws once, because SDL encodes a frame's runs when it first draws the frame. */
static double kib_held(const draw_scene *scene, const draw_way *way) {
    field entries = {.scene = scene};
    double before = heap_kib();
    enter(&entries, way);
    double held = heap_kib() - before;
    withdraw(&entries, 0);
    return held;
}

static void note_memory(const char *row, const draw_scene *scene, const draw_way *peer) {
    bench_note("%s: the mirrored copies add %.0f KiB; our whole painter holds %.0f KiB.", row,
               kib_held(scene, peer), kib_held(scene, &flickbook_way));
}
#else
static void note_memory(const char *row, const draw_scene *scene, const draw_way *peer) {
    (void)row, (void)scene, (void)peer;
    bench_note("Left out, as it needs glibc: the memory of mirrored copies");
}
#endif

/* The products of the art sets' times, for their geometric means. */
typedef struct products {
    double ours, peer;
    int count;
} products;

static void race_scene(const race *event, const draw_scene *scene, products *all) {
    field entries = {.scene = scene};
    const bench_contender *ours = enter(&entries, &flickbook_way);
    enter_peers(&entries, event);
    if (entries.count > 1) {
        withdraw_slow_peers(&entries);
        bench_race(entries.contenders, entries.count, scene->count, BENCH_CPU);
        const bench_contender *peer = fastest_peer(entries.contenders, entries.count);
        char row[64];
        snprintf(row, sizeof row, "%s/%s", event->workload, scene->art);
        bench_report(row, ours->ns, peer->name, peer->ns, scene->effect == PLAIN ? 1.1 : 0);
        if (event->mirrored_copies)
            note_memory(row, scene, entries.ways[peer - entries.contenders]);
        *all = (products){all->ours * ours->ns, all->peer * peer->ns, all->count + 1};
    }
    while (entries.count)
        withdraw(&entries, entries.count - 1);
}

static void race_art_sets(race event) {
    products all = {1, 1, 0};
    for (int art_set = 0; art_set < ART_SETS; art_set++) {
        draw_scene scene = scene_make(art_set, event.style);
        race_scene(&event, &scene, &all);
        scene_free(&scene);
    }
    if (all.count < ART_SETS) {
        bench_note("Left out, for want of a peer: %s", event.workload);
        return;
    }
    double root = 1.0 / ART_SETS;
    bench_report(event.workload, pow(all.ours, root), "the fastest for each", pow(all.peer, root),
                 event.target);
}

void bench_draw_plain(const char *workload) {
    race_art_sets((race){workload, {.effect = PLAIN}, .target = 1.6});
}

void bench_draw_flip(const char *workload) {
    race_art_sets((race){workload, {.effect = FLIP}, .target = 5});
}

void bench_draw_mirrored(const char *workload) {
    race_art_sets((race){workload, {.effect = FLIP}, .mirrored_copies = true});
}

void bench_draw_scale3(const char *workload) {
    race_art_sets((race){workload, {SCALE, .scale = 3}, .target = 6});
}

void bench_draw_zoom(const char *workload) {
    race_art_sets((race){workload, {ZOOM, .scale = 1.6f}, .target = 0});
}

void bench_draw_tint(const char *workload) {
    race_art_sets((race){workload, {.effect = TINT}, .target = 0});
}

void bench_draw_rotate(const char *workload) {
    race_art_sets((race){workload, {.effect = ROTATE}, .target = 2.5});
}

void bench_draw_smooth_up(const char *workload) {
    race_art_sets((race){workload, {ZOOM, 1.6f, .smooth = true}, .target = 1.5});
}

void bench_draw_smooth_down(const char *workload) {
    race_art_sets((race){workload, {ZOOM, 0.7f, .smooth = true}, .target = 1.5});
}

void bench_draw_smooth_rotate(const char *workload) {
    race_art_sets((race){workload, {ROTATE, .smooth = true}, .target = 3});
}
