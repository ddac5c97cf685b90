/* Packing, beside stb_rect_pack and the npm packers, which peers.cjs runs and times. */
#include "bench.h"
#include "pack/layout.h"
#include "pack/placer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORK BUILD_DIR "/bench/pack"
#define PEERS PROJECT_DIR "/bench/pack/peers.cjs"

enum { STAND_IN_FRAMES = 1000, MAX_SIZE = 4096, FEW = 2000, MANY = 10 * FEW, STB_WIDTHS = 16 };

static const double LEAST_FILL = 98.5, MOST_GROWTH = 15;
static const fk_pack_options tight = {.tight = true};

typedef struct peer_result {
    double ns, area, page_bytes, json_bytes;
} peer_result;

/* False, with a note, if `make bench` could not install the peer. */
static bool run_peer(const char *name, const char *mode, const char *input, peer_result *result) {
    char module[4096];
    snprintf(module, sizeof module, WORK "/node_modules/%s", name);
    if (access(module, F_OK) != 0) {
        bench_note("Left out, as it is not installed (it needs npm): %s", name);
        return false;
    }
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        setenv("NODE_PATH", WORK "/node_modules", 1);
        if (freopen(WORK "/result.txt", "w", stdout))
            execlp("node", "node", PEERS, mode, input, WORK, (char *)NULL);
        _exit(1);
    }
    int status = 1;
    char line[128], *rest;
    FILE *file = waitpid(child, &status, 0) > 0 && !status ? fopen(WORK "/result.txt", "r") : NULL;
    if (!file || !fgets(line, sizeof line, file))
        bench_fail("%s did not run", name);
    fclose(file);
    result->ns = strtod(line, &rest);
    result->area = strtod(rest, &rest);
    result->page_bytes = strtod(rest, &rest);
    result->json_bytes = strtod(rest, NULL);
    return true;
}

/* Frames of every size up to `side`, all different: windows on a page of soft stripes. */
static fk_book *made_up_frames(int count, int side) {
    enum { PAGE = 512 };
    uint64_t seed = 6;
    uint8_t *rgba = bench_allocate((size_t)PAGE * PAGE, 4);
    for (size_t i = 0; i < (size_t)PAGE * PAGE; i++)
        memcpy(rgba + i * 4, (uint8_t[]){(uint8_t)(i / 4), (uint8_t)(i / PAGE / 2), 90, 255}, 4);
    fk_builder *builder = fk_builder_create(NULL, NULL);
    fk_builder_page(builder, &(fk_page){.width = PAGE, .height = PAGE, .pixels = rgba});
    free(rgba);
    for (int i = 0; i < count; i++) {
        fk_area area = {.x = bench_random(&seed, PAGE - side)};
        area.y = bench_random(&seed, PAGE - side);
        area.width = 4 + bench_random(&seed, side - 4);
        area.height = 4 + bench_random(&seed, side - 4);
        fk_builder_drawing(builder, &(fk_drawing){.area = area});
    }
    fk_error error;
    fk_book *book = fk_builder_finish(builder, &error);
    if (!book)
        bench_fail("%s", error.message);
    return book;
}

static const char *save_made_up_frames(const char *folder, int count, int side) {
    fk_book *book = made_up_frames(count, side);
    fk_error error;
    if (!fk_save_drawings(book, folder, NULL, &error))
        bench_fail("%s", error.message);
    fk_book_free(book);
    return folder;
}

static const char *frames_folder(void) {
    mkdir(WORK, 0777);
    const char *folder = bench_art("pack-1000");
    return folder ? folder : save_made_up_frames(WORK "/stand-in", STAND_IN_FRAMES, 96);
}

typedef struct placing {
    fk_piece *pieces;
    int count;
    double area, page_area;
} placing;

static void place(void *state) {
    placing *job = state;
    fk_arena arena = fk_arena_start(NULL, NULL);
    fk_layout layout = {.pieces = job->pieces, .piece_count = job->count, .max_size = MAX_SIZE};
    if (!fk_layout_solve(&layout, &arena))
        bench_fail("out of memory");
    job->page_area = 0;
    for (int i = 0; i < layout.pages.count; i++)
        job->page_area += (double)layout.pages.items[i].width * layout.pages.items[i].height;
    fk_arena_free(&arena);
}

/* Every frame's trimmed size, equal ones too, for us and in a file for the peer. */
static placing trimmed_sizes(const char *path) {
    fk_book *frames = bench_load(frames_folder(), NULL);
    fk_error error;
    fk_book *packed = fk_pack(frames, &tight, &error);
    FILE *file = fopen(path, "w");
    if (!packed || !file)
        bench_fail("%s", packed ? "the sizes cannot be written" : error.message);
    placing job = {.pieces = bench_allocate((size_t)fk_drawing_count(packed), sizeof(fk_piece))};
    for (int i = 0; i < fk_drawing_count(packed); i++) {
        fk_area area = fk_drawing_get(packed, i)->area;
        if (!area.width)
            continue;
        job.pieces[job.count++] = (fk_piece){.width = area.width, .height = area.height};
        job.area += (double)area.width * area.height;
        fprintf(file, "%d %d\n", area.width, area.height);
    }
    fclose(file);
    fk_book_free(packed);
    fk_book_free(frames);
    return job;
}

/* stb_rect_pack must be told the page's width. It tries that of a square, and then wider ones. */
typedef struct stb_placing {
    const pack_placer *placer;
    const placing *job;
    int widths, heuristics;
    fk_area *areas;
    double page_area; /* the least of any try */
} stb_placing;

static double bounding_area(const fk_area *areas, int count) {
    int right = 0, bottom = 0;
    for (int i = 0; i < count; i++) {
        right = FK_MAX(right, areas[i].x + areas[i].width);
        bottom = FK_MAX(bottom, areas[i].y + areas[i].height);
    }
    return (double)right * bottom;
}

static void place_by_stb(void *state) {
    stb_placing *stb = state;
    int count = stb->job->count;
    stb->page_area = INFINITY;
    for (int i = 0; i < stb->widths; i++) {
        int width = (int)fmin(sqrt(stb->job->area) * (1 + (double)i / STB_WIDTHS), MAX_SIZE);
        for (int heuristic = 0; heuristic < stb->heuristics; heuristic++)
            if (stb->placer->place(stb->areas, count, width, MAX_SIZE, heuristic))
                stb->page_area = fmin(stb->page_area, bounding_area(stb->areas, count));
    }
    if (isinf(stb->page_area))
        bench_fail("stb_rect_pack did not place every frame");
}

/* Races one call, which is how most programs use it, and a search for the fullest page. */
static void race_stb(const char *workload, const bench_contender *ours) {
    const pack_placer *placer = bench_module_symbol("stb_rect_pack", "placer");
    if (!placer)
        return;
    const placing *job = ours->state;
    fk_area *areas = bench_allocate((size_t)job->count, sizeof *areas);
    for (int i = 0; i < job->count; i++)
        areas[i] = (fk_area){.width = job->pieces[i].width, .height = job->pieces[i].height};
    stb_placing ways[] = {{placer, job, 1, 1, areas, 0},
                          {placer, job, STB_WIDTHS, placer->heuristics, areas, 0}};
    bench_contender all[] = {
        {.name = "stb_rect_pack, one call", .run = place_by_stb, .state = &ways[0]},
        {.name = "stb_rect_pack, a search", .run = place_by_stb, .state = &ways[1]},
        *ours};
    bench_race(all, COUNT(all), 1, BENCH_CPU);
    for (int i = 0; i < COUNT(ways); i++) {
        char row[64];
        snprintf(row, sizeof row, "%s/%s", workload, i ? "stb-search" : "stb");
        bench_report(row, all[2].ns, all[i].name, all[i].ns, 0);
        bench_note("%s: %s, fills %.2f%%.", workload, all[i].name,
                   100 * job->area / ways[i].page_area);
    }
    free(areas);
}

void bench_pack_place(const char *workload) {
    placing job = trimmed_sizes(WORK "/sizes.txt");
    bench_contender ours = {.name = "Flickbook", .run = place, .state = &job};
    bench_race(&ours, 1, 1, BENCH_CPU);
    double fill = 100 * job.area / job.page_area;
    bench_note("%s: ours fills %.2f%% of the page; the target of %.1f%% is %s.", workload, fill,
               LEAST_FILL, fill >= LEAST_FILL ? "met" : "MISSED");
    peer_result peer;
    if (run_peer("maxrects-packer", "place", WORK "/sizes.txt", &peer)) {
        bench_report(workload, ours.ns, "maxrects-packer", peer.ns, 20);
        bench_note("%s: maxrects-packer fills %.2f%%.", workload, 100 * job.area / peer.area);
    }
    race_stb(workload, &ours);
    free(job.pieces);
}

static void pack_folder(void *folder) {
    fk_error error;
    if (!fk_pack_files((const char *[]){folder}, 1, WORK "/ours.json", &tight, NULL, &error))
        bench_fail("%s", error.message);
}

static double file_bytes(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        bench_fail("%s was not written", path);
    return (double)status.st_size;
}

static void note_sizes(const char *workload, const char *who, double page, double json) {
    bench_note("%s: %s writes %.0f bytes of PNG and %.0f of JSON.", workload, who, page, json);
}

void bench_pack_whole(const char *workload) {
    const char *folder = frames_folder();
    bench_contender ours = {.name = "Flickbook", .run = pack_folder, .state = (void *)folder};
    bench_race(&ours, 1, 1, BENCH_CPU);
    note_sizes(workload, ours.name, file_bytes(WORK "/ours.png"), file_bytes(WORK "/ours.json"));
    peer_result peer;
    if (run_peer("free-tex-packer-core", "whole", folder, &peer)) {
        bench_report(workload, ours.ns, "free-tex-packer-core", peer.ns, 0);
        note_sizes(workload, "free-tex-packer-core", peer.page_bytes, peer.json_bytes);
    }
}

/* The row's ratio is 1 where ten times the frames take fifteen times as long. */
void bench_pack_growth(const char *workload) {
    bench_contender sizes[] = {
        {.run = pack_folder, .state = (void *)save_made_up_frames(WORK "/few", FEW, 32)},
        {.run = pack_folder, .state = (void *)save_made_up_frames(WORK "/many", MANY, 32)}};
    bench_race(sizes, COUNT(sizes), 1, BENCH_CPU);
    bench_report(workload, sizes[1].ns, "15 x a tenth of the frames", MOST_GROWTH * sizes[0].ns, 1);
    bench_note("%s: %d frames take %.1f times as long as %d.", workload, MANY,
               sizes[1].ns / sizes[0].ns, FEW);
}
