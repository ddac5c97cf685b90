/* The benchmark's harness. A workload is a function in a file of its own, named in workloads.def.
 * It checks that its contenders' results agree, races them, and reports a row or more. */
#ifndef BENCH_H
#define BENCH_H

#include <flickbook/io.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* NOLINTNEXTLINE(readability-redundant-declaration): one function may serve several workloads */
#define WORKLOAD(name, function) void function(const char *workload);
#include "workloads.def"
#undef WORKLOAD

/* How many characters the frame rows have. The command line can change it. */
enum { BENCH_MOST_CHARACTERS = 1000000 };
extern int bench_characters;

typedef struct bench_contender {
    const char *name;
    void (*run)(void *state);
    void *state;
    void (*prepare)(void *state); /* before each run, and not timed; may be NULL */
    double ns;                    /* set by bench_race: its best run, for each item */
} bench_contender;

/* The calling thread's processor time, which a busy machine disturbs less, or the time of day. */
typedef enum bench_clock { BENCH_CPU, BENCH_WALL } bench_clock;

/* Runs the contenders in turn, for several rounds and about a second. Each run handles `items`
 * items, and should last from a millisecond to a tenth of a second. */
void bench_race(bench_contender *contenders, int count, double items, bench_clock clock);

/* Nanoseconds for one run. */
double bench_time(const bench_contender *contender, bench_clock clock);

/* Adds a row to the table and to bench.tsv. `target` is the ratio to reach, or 0 if it has none. */
void bench_report(const char *workload, double ours_ns, const char *peer, double peer_ns,
                  double target);

/* Adds a line below the table, unless it is there already. */
void bench_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Ends the program with status 1: for results that disagree, or work that cannot be set up. */
_Noreturn void bench_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A symbol of the module that CMakeLists.txt's bench_module made. If that peer is not installed,
 * notes that it is left out and returns NULL. */
const void *bench_module_symbol(const char *module, const char *symbol);

/* The path of a file or folder of the benchmark art, until the next call. If it is not there, notes
 * so and returns NULL: use the project's own, in ART. */
const char *bench_art(const char *name);

#define ART PROJECT_DIR "/art/"

/* These fail the benchmark rather than return NULL. Memory is zeroed, and goes back to free. */
void *bench_allocate(size_t count, size_t size);
fk_book *bench_load(const char *path, const fk_load_options *options);

/* From 0 to below `limit`, and the same on every platform. */
int bench_random(uint64_t *seed, int limit);

#endif
