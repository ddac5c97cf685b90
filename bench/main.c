/* Chooses the workloads, and prints what they report. */
#include "bench.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RESULTS BUILD_DIR "/bench.tsv"

static const struct {
    const char *name;
    void (*run)(const char *workload);
} workloads[] = {
#define WORKLOAD(name, function) {name, function},
#include "workloads.def"
#undef WORKLOAD
};

int bench_characters = 20000;

static FILE *results;
static char notes[8192];

void bench_report(const char *workload, double ours_ns, const char *peer, double peer_ns,
                  double target) {
    double ratio = peer_ns / ours_ns;
    printf("%-26s %12.2f  %-28s %12.2f %7.2f", workload, ours_ns, peer, peer_ns, ratio);
    if (target > 0)
        printf(" %7.2f  %s", target, ratio >= target ? "met" : "MISSED");
    printf("\n");
    fflush(stdout);
    fprintf(results, "%s\t%.3f\t%s\t%.3f\t%.3f\n", workload, ours_ns, peer, peer_ns, ratio);
}

void bench_note(const char *format, ...) {
    char note[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    size_t used = strlen(notes);
    if (!strstr(notes, note))
        snprintf(notes + used, sizeof notes - used, "\n%s", note);
}

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "bench: ");
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\n");
    va_end(arguments);
    exit(1);
}

/* Marks the workloads whose names start so, and says whether there were any. */
static bool choose(const char *start, bool *chosen) {
    bool any = false;
    for (int i = 0; i < COUNT(workloads); i++)
        if (strncmp(workloads[i].name, start, strlen(start)) == 0)
            any = chosen[i] = true;
    return any;
}

static int usage(void) {
    fprintf(stderr,
            "usage: bench [--characters N] [NAME...]\nN is for the frame rows, from 1 to %d.\n"
            "Runs every workload, or those whose names start so:\n",
            BENCH_MOST_CHARACTERS);
    for (int i = 0; i < COUNT(workloads); i++)
        fprintf(stderr, "  %s\n", workloads[i].name);
    return 2;
}

int main(int argc, char **argv) {
    bool chosen[COUNT(workloads)] = {false};
    int first_name = 1;
    if (argc > 2 && strcmp(argv[1], "--characters") == 0) {
        char *end;
        long count = strtol(argv[2], &end, 10);
        if (*end || count < 1 || count > BENCH_MOST_CHARACTERS)
            return usage();
        bench_characters = (int)count;
        first_name = 3;
    }
    for (int i = first_name; i < argc; i++)
        if (!choose(argv[i], chosen))
            return usage();

    results = fopen(RESULTS, "w");
    if (!results)
        bench_fail("%s: %s", RESULTS, strerror(errno));
    fprintf(results, "workload\tours_ns\tpeer\tpeer_ns\tratio\n");
    printf("%-26s %12s  %-28s %12s %7s %7s\n", "workload", "ours, ns", "peer", "peer, ns", "ratio",
           "target");
    for (int i = 0; i < COUNT(workloads); i++)
        if (chosen[i] || argc == first_name)
            workloads[i].run(workloads[i].name);
    if (fclose(results) != 0)
        bench_fail("%s: %s", RESULTS, strerror(errno));
    printf("%s\nWrote %s\n", notes, RESULTS);
    return 0;
}
