#include "everywhere/workout.h"

enum { TURNS = 3000, MEMBERS = 100 };

typedef struct trace {
    const fk_book *book;
    uint64_t seed, hash;
} trace;

static void note_player(trace *t, const fk_player *player) {
    hash_number(&t->hash, player->clip);
    hash_number(&t->hash, player->step);
    hash_number(&t->hash, player->left);
    hash_number(&t->hash, player->remainder);
    hash_number(&t->hash, fk_player_is_finished(player));
    hash_number(&t->hash, fk_player_time(player, t->book));
    hash_number(&t->hash, fk_player_sprite(player, t->book).drawing);
}

static void note_events(uint64_t *hash, fk_events events, bool with_steps) {
    hash_number(hash, (int64_t)events.move.x);
    hash_number(hash, (int64_t)events.move.y);
    for (fk_event event; fk_events_next(&events, &event);) {
        const int64_t facts[] = {event.kind, event.at, event.clip, event.step, event.id};
        for (int i = 0; i < 5 && (with_steps || event.kind != FK_EVENT_STEP); i++)
            hash_number(hash, facts[i]);
    }
}

static int pick_clip(trace *t) {
    return pick(&t->seed, 0, fk_clip_count(t->book) - 1);
}

/* Mostly a frame of a game, and now and then a long stall. */
static fk_time pick_time(trace *t) {
    int most = pick(&t->seed, 0, 40) ? 4000 : 900000;
    return fk_seconds(pick(&t->seed, 0, most) / 70001.0);
}

static void meddle(trace *t, fk_player *player) {
    switch (pick(&t->seed, 0, 50)) {
    case 0:
        fk_player_play(player, t->book, pick_clip(t));
        break;
    case 1:
        fk_player_switch(player, t->book, pick_clip(t));
        break;
    case 2:
        fk_player_restart(player, t->book, pick_clip(t));
        break;
    case 3:
        fk_player_seek(player, t->book, pick_time(t) * 9);
        break;
    case 4:
        fk_player_set_speed(player, pick(&t->seed, -150, 400) / 97.0);
        break;
    case 5:
        fk_player_set_speed(player, 1);
        break;
    case 6:
        fk_player_pause(player, pick(&t->seed, 0, 9) == 0);
        break;
    case 7:
        fk_player_stop_at_end(player, t->book, pick(&t->seed, 0, 1));
        break;
    default:
        break;
    }
}

static void trace_player(trace *t) {
    fk_player player = fk_player_start(t->book, 0);
    for (int turn = 0; turn < TURNS; turn++) {
        meddle(t, &player);
        note_events(&t->hash, fk_player_advance(&player, t->book, pick_time(t)), true);
        note_player(t, &player);
    }
}

static void trace_walker(trace *t) {
    fk_player player = fk_player_start(t->book, 1);
    for (int turn = 0; turn < TURNS; turn++) {
        meddle(t, &player);
        double distance = pick(&t->seed, -200, 700) / 113.0;
        note_events(&t->hash, fk_player_walk(&player, t->book, distance), true);
        note_player(t, &player);
    }
}

static void trace_actor(trace *t) {
    fk_actor actor = fk_actor_start(t->book, 0);
    for (int turn = 0; turn < TURNS; turn++) {
        int input = pick(&t->seed, 0, 30);
        fk_actor_set(&actor, t->book, input, pick(&t->seed, 0, 3) * (turn % 2));
        note_events(&t->hash, fk_actor_advance(&actor, t->book, pick_time(t)), true);
        note_player(t, &actor.player);
    }
}

/* A crowd promises neither the order of its members nor their plain steps, so neither counts. */
static void note_crowd_events(trace *t, fk_crowd *crowd) {
    uint64_t sum = 0;
    fk_events events;
    for (int member; fk_crowd_next(crowd, &member, &events);) {
        uint64_t own = 0;
        note_events(&own, events, false);
        sum += own * (uint64_t)(2 * member + 1);
    }
    hash_number(&t->hash, (int64_t)sum);
}

static void trace_crowd(trace *t) {
    fk_crowd *crowd = fk_crowd_create(t->book, MEMBERS, NULL, NULL);
    for (int i = 0; crowd && i < MEMBERS; i++)
        fk_crowd_add(crowd, fk_player_start(t->book, pick_clip(t)));
    for (int turn = 0; crowd && turn < TURNS / 10; turn++) {
        fk_crowd_advance(crowd, pick_time(t));
        note_crowd_events(t, crowd);
        for (int member = 0; member < MEMBERS; member++) {
            fk_player player = fk_crowd_get(crowd, member);
            note_player(t, &player);
            if (pick(&t->seed, 0, 3))
                continue;
            meddle(t, &player);
            fk_crowd_set(crowd, member, player);
        }
    }
    fk_crowd_free(crowd);
}

uint64_t hash_traces(const fk_book *book) {
    trace t = {book, HASH_START, HASH_START};
    trace_player(&t);
    trace_walker(&t);
    trace_actor(&t);
    trace_crowd(&t);
    return t.hash;
}
