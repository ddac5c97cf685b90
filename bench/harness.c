/* Timing, and what the workloads need to set themselves up. */
#include "bench.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FEWEST_ROUNDS = 7, TURN_NS = 10000000, RACE_NS = 1000000000 };

static double now_ns(bench_clock clock) {
    struct timespec now;
    clock_gettime(clock == BENCH_CPU ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double bench_time(const bench_contender *contender, bench_clock clock) {
    if (contender->prepare)
        contender->prepare(contender->state);
    double start = now_ns(clock);
    contender->run(contender->state);
    return now_ns(clock) - start;
}

/* Short runs are repeated, so that none is judged on caches that another has just filled. */
static double best_of_turn(const bench_contender *contender, bench_clock clock) {
    double best = INFINITY, end = now_ns(clock) + TURN_NS;
    while (now_ns(clock) < end || isinf(best))
        best = fmin(best, bench_time(contender, clock));
    return best;
}

void bench_race(bench_contender *contenders, int count, double items, bench_clock clock) {
    for (int i = 0; i < count; i++)
        contenders[i].ns = INFINITY;
    double end = now_ns(clock) + RACE_NS;
    for (int round = 0; round < FEWEST_ROUNDS || now_ns(clock) < end; round++)
        for (int i = 0; i < count; i++)
            contenders[i].ns = fmin(contenders[i].ns, best_of_turn(&contenders[i], clock) / items);
}

const void *bench_module_symbol(const char *module, const char *symbol) {
    char path[4096];
    snprintf(path, sizeof path, "%s/bench/%s.so", BUILD_DIR, module);
    if (access(path, F_OK) != 0) {
        bench_note("Left out, as it is not installed: %s", module);
        return NULL;
    }
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const void *found = handle ? dlsym(handle, symbol) : NULL;
    if (!found)
        bench_fail("%s", dlerror());
    return found;
}

const char *bench_art(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", BENCH_ART, name);
    if (access(path, R_OK) == 0)
        return path;
    bench_note("The project's own art stands in for what %s lacks.", BENCH_ART);
    return NULL;
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        bench_fail("out of memory");
    return memory;
}

fk_book *bench_load(const char *path, const fk_load_options *options) {
    fk_error error;
    fk_book *book = fk_load(path, options, &error);
    if (!book)
        bench_fail("%s", error.message);
    return book;
}

int bench_random(uint64_t *seed, int limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 32) * (uint64_t)limit >> 32);
}
