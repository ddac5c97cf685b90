/* The peer of the frame rows: the animation code that a game would otherwise write for itself. Its
 * arrays are static, as a small game's are, so a compiler knows that they do not overlap. */
#ifndef BENCH_BY_HAND_H
#define BENCH_BY_HAND_H

#include "bench.h"

/* Clips come in pairs, standing and moving. Each is a row of a sheet of 32x32 cells. */
enum { CLIPS = 64, FRAMES = 12 };

typedef struct hand_clip {
    float hold[FRAMES];
    unsigned char foot[FRAMES]; /* It is 1 for a frame that has an event. */
    int count, first;
} hand_clip;

typedef struct hand_player {
    int clip, frame;
    float timer, speed;
} hand_player;

/* Which characters want to move. In each frame, a 60th of them change their minds. */
typedef struct wish_list {
    unsigned char moving[BENCH_MOST_CHARACTERS];
    uint64_t seed;
} wish_list;

static inline void change_wishes(wish_list *wishes, int count) {
    for (int i = (count + bench_random(&wishes->seed, 60)) / 60; i > 0; i--)
        wishes->moving[bench_random(&wishes->seed, count)] ^= 1;
}

extern hand_clip hand_clips[CLIPS];
extern hand_player hand_players[BENCH_MOST_CHARACTERS];
extern wish_list hand_wishes;
extern fk_place hand_places[BENCH_MOST_CHARACTERS];
extern fk_vertex hand_vertices[4 * BENCH_MOST_CHARACTERS];
extern fk_instance hand_instances[BENCH_MOST_CHARACTERS];

/* Each is one frame of `count` characters. It returns the number of events, and the first two add
 * the numbers of the drawings to that. */
long hand_play(int count);
long hand_act(int count);
long hand_fill_quads(int count);
long hand_fill_instances(int count);

#endif
