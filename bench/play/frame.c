/* The frame that a game runs: advance every character, hear its events, and find what it shows. */
#include "play/by_hand.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UPDATES_IN_A_RUN = 600000, CHECKED_FRAMES = 60, MOVING = 0 };

#define TICK (FK_SECOND / 60)

/* Added to each hold, it keeps the end of a step away from the end of a frame, where a float timer
 * could round either way. So the two sides can be required to agree exactly. */
#define SKEW (FK_MILLISECOND / 500)

static fk_book *book;
static fk_player players[BENCH_MOST_CHARACTERS];
static fk_actor actors[BENCH_MOST_CHARACTERS];
static wish_list wishes;
static unsigned char told[BENCH_MOST_CHARACTERS]; /* These are the wishes that the crowd knows. */
static fk_crowd *crowd;
static fk_batch *batch;
static fk_mesh mesh;
static fk_instances instances;

static float in_seconds(fk_time time) {
    return (float)((double)time / (double)FK_SECOND);
}

/* With holds of 80 to 130 ms, a sixth of the characters change step in a frame. */
static void add_clip(fk_builder *builder, int number, uint64_t *seed) {
    int foot = fk_builder_event(builder, "foot");
    hand_clip *clip = &hand_clips[number];
    *clip = (hand_clip){.count = 4 + bench_random(seed, FRAMES - 3), .first = number * FRAMES};
    fk_step steps[FRAMES];
    for (int i = 0; i < clip->count; i++) {
        steps[i] = (fk_step){.drawing = clip->first + i,
                             .hold = (80 + bench_random(seed, 51)) * FK_MILLISECOND + SKEW,
                             .events = &foot,
                             .event_count = i % 4 == 0};
        clip->hold[i] = in_seconds(steps[i].hold);
        clip->foot[i] = i % 4 == 0;
    }
    char name[16];
    snprintf(name, sizeof name, "clip%d", number);
    fk_builder_clip(builder, &(fk_clip_plan){.name = name, .steps = steps, .count = clip->count});
}

static fk_book *make_book(fk_input_kind input, uint64_t *seed) {
    fk_builder *builder = fk_builder_create(NULL, NULL);
    int page = fk_builder_page(builder, &(fk_page){.width = 32 * FRAMES, .height = 32 * CLIPS});
    fk_builder_grid(builder, page, (fk_grid){32, 32, 0, 0}, &(fk_vec2){16, 31});
    for (int clip = 0; clip < CLIPS; clip++)
        add_clip(builder, clip, seed);
    fk_builder_input(builder, "moving", input);
    for (int clip = 0; clip < CLIPS; clip++) {
        fk_test test = {MOVING, clip & 1 ? FK_IS_CLEAR : FK_IS_SET, 0};
        fk_builder_rule(
            builder,
            &(fk_rule){
                .from = &clip, .from_count = 1, .to = clip ^ 1, .tests = &test, .test_count = 1});
    }
    fk_error error;
    fk_book *made = fk_builder_finish(builder, &error);
    if (!made)
        bench_fail("%s", error.message);
    return made;
}

static void start_character(int i, bool own_speed, uint64_t *seed) {
    int clip = bench_random(seed, CLIPS), step = bench_random(seed, hand_clips[clip].count);
    fk_time into = bench_random(seed, 80) * FK_MILLISECOND;
    double speed = own_speed ? (200 + bench_random(seed, 101)) / 250.0 : 1;
    hand_players[i] = (hand_player){clip, step, in_seconds(into), (float)speed};
    hand_wishes.moving[i] = wishes.moving[i] = told[i] = clip & 1;
    hand_places[i] = fk_at((float)bench_random(seed, 1280), (float)bench_random(seed, 720));
    hand_places[i].flip = bench_random(seed, 2) ? FK_FLIP_X : FK_FLIP_NONE;

    actors[i] = fk_actor_start(book, clip);
    fk_actor_set(&actors[i], book, MOVING, clip & 1);
    fk_player_seek(&actors[i].player, book, fk_step_get(book, clip, step)->start + into);
    fk_player_set_speed(&actors[i].player, speed);
    players[i] = actors[i].player;
}

static inline int count_feet(fk_events *events) {
    int feet = 0;
    for (fk_event event; fk_events_next(events, &event);)
        feet += event.kind == FK_EVENT_NAMED;
    return feet;
}

static long play(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
        fk_events events = fk_player_advance(&players[i], book, TICK);
        sum += count_feet(&events) + fk_player_sprite(&players[i], book).drawing;
    }
    return sum;
}

static long act(int count) {
    change_wishes(&wishes, count);
    long sum = 0;
    for (int i = 0; i < count; i++) {
        fk_actor_set(&actors[i], book, MOVING, wishes.moving[i]);
        fk_events events = fk_actor_advance(&actors[i], book, TICK);
        sum += count_feet(&events) + fk_player_sprite(&actors[i].player, book).drawing;
    }
    return sum;
}

static long fill_from_players(int count) {
    long sum = 0;
    fk_batch_clear(batch);
    for (int i = 0; i < count; i++) {
        fk_events events = fk_player_advance(&players[i], book, TICK);
        sum += count_feet(&events);
        fk_batch_add(batch, fk_player_sprite(&players[i], book), hand_places[i]);
    }
    fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL);
    return sum;
}

static long advance_crowd(void) {
    long sum = 0;
    int member;
    fk_crowd_advance(crowd, TICK);
    for (fk_events events; fk_crowd_next(crowd, &member, &events);)
        sum += count_feet(&events);
    return sum;
}

static long crowd_play(int count) {
    long sum = advance_crowd();
    const int *drawings = fk_crowd_drawings(crowd);
    for (int i = 0; i < count; i++)
        sum += drawings[i];
    return sum;
}

/* As in the peer, every character's wish is looked at in every frame. */
static long crowd_act(int count) {
    change_wishes(&wishes, count);
    for (int i = 0; i < count; i++)
        if (wishes.moving[i] != told[i])
            fk_crowd_set_input(crowd, i, MOVING, told[i] = wishes.moving[i]);
    return crowd_play(count);
}

static long fill_from_crowd(void) {
    long sum = advance_crowd();
    fk_batch_clear(batch);
    fk_crowd_fill(crowd, batch, hand_places);
    return sum;
}

static long crowd_quads(int count) {
    (void)count;
    long sum = fill_from_crowd();
    fk_batch_mesh(batch, FK_ORDER_ADDED, &mesh, NULL);
    return sum;
}

static long crowd_instances(int count) {
    (void)count;
    long sum = fill_from_crowd();
    fk_batch_instances(batch, FK_ORDER_ADDED, &instances, NULL);
    return sum;
}

/* Our texture coordinates lie a little inside the drawing, and the peer's on its edge. */
static bool same_quads(int count) {
    bool same = mesh.quad_count == count;
    for (int i = 0; same && i < 4 * count; i++) {
        const fk_vertex *a = &mesh.vertices[i], *b = &hand_vertices[i];
        same = a->x == b->x && a->y == b->y && memcmp(&a->tint, &b->tint, sizeof a->tint) == 0 &&
               fabsf(a->u - b->u) < 1e-4F && fabsf(a->v - b->v) < 1e-4F;
    }
    return same;
}

static bool same_instances(int count) {
    return instances.count == count &&
           memcmp((const void *)instances.items, (const void *)hand_instances,
                  (size_t)count * sizeof *hand_instances) == 0;
}

typedef struct frame_row {
    const char *name;
    double target;
    long (*ours)(int count), (*peer)(int count);
    bool (*same_records)(int count); /* It is NULL if the sums are all that the two produce. */
    enum { USUAL, OWN_SPEEDS, NUMBER_INPUT } variant;
} frame_row;

static const frame_row rows[] = {
    {"play", 0.8, play, hand_play, NULL, USUAL},
    {"play-speeds", 0.6, play, hand_play, NULL, OWN_SPEEDS},
    {"act", 0.6, act, hand_act, NULL, USUAL},
    {"act-numbers", 0.6, act, hand_act, NULL, NUMBER_INPUT},
    {"frame-players", 0.5, fill_from_players, hand_fill_quads, same_quads, USUAL},
    {"frame-crowd", 0.9, crowd_quads, hand_fill_quads, same_quads, USUAL},
    {"frame-crowd-speeds", 0.8, crowd_quads, hand_fill_quads, same_quads, OWN_SPEEDS},
    {"crowd-drawings", 2, crowd_play, hand_play, NULL, USUAL},
    {"crowd-instances", 1.5, crowd_instances, hand_fill_instances, same_instances, USUAL},
    {"crowd-act", 1.2, crowd_act, hand_act, NULL, USUAL},
};

static void set_up(const frame_row *row, int count) {
    uint64_t seed = 1;
    book = make_book(row->variant == NUMBER_INPUT ? FK_INPUT_NUMBER : FK_INPUT_FLAG, &seed);
    crowd = fk_crowd_create(book, count, NULL, NULL);
    batch =
        (row->ours == crowd_instances ? fk_batch_create_instanced : fk_batch_create)(NULL, NULL);
    hand_wishes.seed = wishes.seed = seed;
    for (int i = 0; i < count; i++) {
        start_character(i, row->variant == OWN_SPEEDS, &seed);
        if (!crowd || !batch ||
            (row->ours == crowd_act ? fk_crowd_add_actor(crowd, actors[i])
                                    : fk_crowd_add(crowd, players[i])) != i)
            bench_fail("out of memory");
    }
}

static void check_agreement(const frame_row *row, int count) {
    for (int frame = 0; frame < CHECKED_FRAMES; frame++) {
        long ours = row->ours(count), theirs = row->peer(count);
        if (ours != theirs || (row->same_records && !row->same_records(count)))
            bench_fail("%s: frame %d is not that of the hand-written code", row->name, frame);
    }
}

typedef struct frame_run {
    long (*frame)(int count);
    int count, frames;
    long sum;
} frame_run;

static void run_frames(void *state) {
    frame_run *run = state;
    for (int i = 0; i < run->frames; i++)
        run->sum += run->frame(run->count);
}

static void race(const frame_row *row, int count) {
    set_up(row, count);
    check_agreement(row, count);
    int frames = UPDATES_IN_A_RUN / count + 1;
    frame_run ours = {row->ours, count, frames, 0}, peer = {row->peer, count, frames, 0};
    bench_contender both[] = {{.name = "ours", .run = run_frames, .state = &ours},
                              {.name = "by hand", .run = run_frames, .state = &peer}};
    bench_race(both, COUNT(both), (double)count * frames, BENCH_CPU);
    bench_report(row->name, both[0].ns, both[1].name, both[1].ns, row->target);
    fk_batch_free(batch);
    fk_crowd_free(crowd);
    fk_book_free(book);
}

void bench_frame(const char *workload) {
    for (int i = 0; i < COUNT(rows); i++)
        if (strcmp(rows[i].name, workload) == 0)
            race(&rows[i], bench_characters);
}
