#include "play/by_hand.h"

hand_clip hand_clips[CLIPS];
hand_player hand_players[BENCH_MOST_CHARACTERS];
wish_list hand_wishes;
fk_place hand_places[BENCH_MOST_CHARACTERS];
fk_vertex hand_vertices[4 * BENCH_MOST_CHARACTERS];
fk_instance hand_instances[BENCH_MOST_CHARACTERS];

static inline int hand_advance(hand_player *h) {
    const hand_clip *c = &hand_clips[h->clip];
    int feet = 0;
    for (h->timer += h->speed / 60; h->timer >= c->hold[h->frame]; feet += c->foot[h->frame]) {
        h->timer -= c->hold[h->frame];
        h->frame = h->frame + 1 < c->count ? h->frame + 1 : 0;
    }
    return feet;
}

long hand_play(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
        sum += hand_advance(&hand_players[i]);
        sum += hand_clips[hand_players[i].clip].first + hand_players[i].frame;
    }
    return sum;
}

long hand_act(int count) {
    change_wishes(&hand_wishes, count);
    long sum = 0;
    for (int i = 0; i < count; i++) {
        hand_player *h = &hand_players[i];
        if ((h->clip & 1) != hand_wishes.moving[i]) {
            *h = (hand_player){h->clip ^ 1, 0, 0, h->speed};
            sum += hand_clips[h->clip].foot[0];
        }
        sum += hand_advance(h);
        sum += hand_clips[h->clip].first + h->frame;
    }
    return sum;
}

long hand_fill_quads(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
        hand_player *h = &hand_players[i];
        sum += hand_advance(h);
        const fk_place *p = &hand_places[i];
        float side = (float)(p->flip ? -16 : 16) * p->scale_x;
        float top = p->y - 31 * p->scale_y, end = p->y + p->scale_y;
        float u = (float)h->frame * (1.0F / FRAMES), v = (float)h->clip * (1.0F / CLIPS);
        fk_vertex *q = &hand_vertices[4 * i];
        q[0] = (fk_vertex){p->x - side, top, p->tint, u, v};
        q[1] = (fk_vertex){p->x + side, top, p->tint, u + 1.0F / FRAMES, v};
        q[2] = (fk_vertex){p->x + side, end, p->tint, u + 1.0F / FRAMES, v + 1.0F / CLIPS};
        q[3] = (fk_vertex){p->x - side, end, p->tint, u, v + 1.0F / CLIPS};
    }
    return sum;
}

long hand_fill_instances(int count) {
    static const float signs[] = {1, -1}; /* A branch on the flip could not be predicted. */
    long sum = 0;
    for (int i = 0; i < count; i++) {
        hand_player *h = &hand_players[i];
        sum += hand_advance(h);
        const fk_place *p = &hand_places[i];
        hand_instances[i] =
            (fk_instance){p->x,       p->y,        p->scale_x * signs[p->flip],
                          p->scale_y, p->rotation, hand_clips[h->clip].first + h->frame,
                          p->tint,    p->flash};
    }
    return sum;
}
