/* Advancing: a crowd, and single players, against the struct that most games write themselves. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CLIPS = 64, MOST_FRAMES = 12, UPDATES = 8000000 };

#define TICK (FK_SECOND / 60)

/* It does the same job as a player: a time for each frame, and a speed. */
typedef struct usual_clip {
    float frame_times[MOST_FRAMES];
    int frame_count;
} usual_clip;

typedef struct usual_animation {
    const usual_clip *clip;
    float timer, speed;
    int frame;
} usual_animation;

typedef struct herd {
    fk_book *book;
    int count, updates; /* in one run */
    fk_time tick;
    fk_player *start, *players;
    usual_animation *usual;
    usual_clip *clips;
    fk_crowd *crowd;
} herd;

/* Holds of 80 to 130 ms: at 60 Hz, 16% of the drawings change in an update. */
static fk_book *make_book(void) {
    uint64_t seed = 1;
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = MOST_FRAMES, .height = CLIPS});
    fk_builder_grid(builder, page, (fk_grid){.cell_width = 1, .cell_height = 1}, NULL);
    for (int i = 0; i < CLIPS; i++) {
        char name[16];
        snprintf(name, sizeof name, "clip%d", i);
        int count = 4 + bench_random(&seed, MOST_FRAMES - 3);
        fk_time hold = (80 + bench_random(&seed, 51)) * FK_MILLISECOND;
        fk_builder_clip(
            builder,
            &(fk_clip_plan){.name = name, .first = i * MOST_FRAMES, .count = count, .hold = hold});
    }
    fk_error error;
    fk_book *book = fk_builder_finish(builder, &error);
    if (!book)
        bench_fail("%s", error.message);
    return book;
}

static float in_seconds(fk_time time) {
    return (float)((double)time / (double)FK_SECOND);
}

static void reset_usual(void *state) {
    herd *h = state;
    for (int i = 0; i < CLIPS; i++) {
        h->clips[i].frame_count = fk_clip_get(h->book, i)->step_count;
        for (int frame = 0; frame < h->clips[i].frame_count; frame++)
            h->clips[i].frame_times[frame] = in_seconds(fk_step_get(h->book, i, frame)->hold);
    }
    for (int i = 0; i < h->count; i++) {
        const fk_player *player = &h->start[i];
        fk_time into = fk_step_get(h->book, player->clip, player->step)->hold - player->left;
        h->usual[i] = (usual_animation){&h->clips[player->clip], in_seconds(into), 1, player->step};
    }
}

static void reset_players(void *state) {
    herd *h = state;
    memcpy(h->players, h->start, (size_t)h->count * sizeof *h->players);
}

/* Phases are random, but leave at least `quiet` of the step to go. */
static herd make_herd(int count, fk_time tick, fk_time quiet) {
    uint64_t seed = 2;
    herd h = {.book = make_book(), .count = count, .updates = UPDATES / count, .tick = tick};
    h.start = bench_allocate((size_t)count, sizeof *h.start);
    h.players = bench_allocate((size_t)count, sizeof *h.players);
    h.usual = bench_allocate((size_t)count, sizeof *h.usual);
    h.clips = bench_allocate(CLIPS, sizeof *h.clips);
    for (int i = 0; i < count; i++) {
        h.start[i] = fk_player_start(h.book, bench_random(&seed, CLIPS));
        do
            fk_player_seek(&h.start[i], h.book,
                           bench_random(&seed, (int)fk_clip_get(h.book, h.start[i].clip)->length));
        while (h.start[i].left <= quiet);
    }
    reset_usual(&h);
    reset_players(&h);
    return h;
}

static void free_herd(herd *h) {
    fk_crowd_free(h->crowd);
    fk_book_free(h->book);
    free(h->start);
    free(h->players);
    free(h->usual);
    free(h->clips);
}

static void run_usual(void *state) {
    const herd h = *(herd *)state;
    float dt = in_seconds(h.tick);
    for (int update = 0; update < h.updates; update++) {
        for (usual_animation *a = h.usual; a < h.usual + h.count; a++) {
            a->timer += dt * a->speed;
            while (a->timer >= a->clip->frame_times[a->frame]) {
                a->timer -= a->clip->frame_times[a->frame];
                a->frame = a->frame + 1 < a->clip->frame_count ? a->frame + 1 : 0;
            }
        }
    }
}

static void run_players(void *state) {
    const herd h = *(herd *)state;
    for (int update = 0; update < h.updates; update++)
        for (fk_player *player = h.players; player < h.players + h.count; player++)
            fk_player_advance(player, h.book, h.tick);
}

static void run_crowd(void *state) {
    const herd *h = state;
    for (int update = 0; update < h->updates; update++)
        fk_crowd_advance(h->crowd, h->tick);
}

/* A float timer drifts, so the two need only be within 10 ms of each other in the loop. */
static void check_agreement(const herd *h, const char *workload) {
    for (int i = 0; i < h->count; i++) {
        fk_player player = h->crowd ? fk_crowd_get(h->crowd, i) : h->players[i];
        const usual_animation *a = &h->usual[i];
        float apart = fabsf(in_seconds(fk_player_time(&player, h->book)) -
                            ((float)a->frame * a->clip->frame_times[0] + a->timer));
        if (fminf(apart, (float)a->clip->frame_count * a->clip->frame_times[0] - apart) > 0.01F)
            bench_fail("%s: animation %d is %g s from the float timer's", workload, i,
                       (double)apart);
    }
}

static void race(herd *h, bench_contender ours, bench_contender usual, const char *workload,
                 double target) {
    ours.run(h);
    usual.run(h);
    check_agreement(h, workload);
    bench_contender both[] = {ours, usual};
    bench_race(both, COUNT(both), (double)h->count * h->updates, BENCH_CPU);
    bench_report(workload, both[0].ns, usual.name, both[1].ns, target);
    free_herd(h);
}

static void race_crowd(const char *workload, int count, double target) {
    herd h = make_herd(count, TICK, 0);
    if (!(h.crowd = fk_crowd_create(h.book, count, NULL, NULL)))
        bench_fail("%s: out of memory", workload);
    for (int i = 0; i < count; i++)
        fk_crowd_add(h.crowd, h.start[i]);
    race(&h, (bench_contender){.name = "ours", .run = run_crowd, .state = &h},
         (bench_contender){.name = "float timer", .run = run_usual, .state = &h}, workload, target);
}

void bench_crowd_1k(const char *workload) {
    race_crowd(workload, 1000, 0);
}

void bench_crowd_100k(const char *workload) {
    race_crowd(workload, 100000, 7);
}

void bench_crowd_1m(const char *workload) {
    race_crowd(workload, 1000000, 7);
}

/* Ticks so short that in a whole run no step ends, for either contender. */
void bench_player(const char *workload) {
    herd h = make_herd(10000, FK_MILLISECOND / 100, 10 * FK_MILLISECOND);
    race(&h,
         (bench_contender){
             .name = "ours", .run = run_players, .state = &h, .prepare = reset_players},
         (bench_contender){
             .name = "float timer", .run = run_usual, .state = &h, .prepare = reset_usual},
         workload, 0.7);
}
