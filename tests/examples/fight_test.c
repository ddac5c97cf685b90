/* The fighting example's game, with no window. */
#include "../../examples/fight/game.h"
#include "support/support.h"

enum { TICKS = 100000, LONGEST_DELAY = 12, KEPT = LONGEST_DELAY + 1 };

static const fk_book *book;

/* What each player pressed in each tick, and the tick in which the other machine hears of it. */
static struct press {
    unsigned buttons, assumed;
    int arrives;
} presses[2][TICKS];

/* One player's machine. It guesses the other's buttons, and plays again when it hears better. */
typedef struct machine {
    int side;
    game now, before[KEPT];
    int rollbacks, changed_hits;
} machine;

static void invent_presses(int side, uint64_t seed) {
    const unsigned towards = side ? LEFT : RIGHT, ways[] = {towards, towards, 0, LEFT, RIGHT};
    unsigned way = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (random_between(&seed, 0, 30) == 0)
            way = ways[random_between(&seed, 0, 4)];
        bool rests = tick % 2000 > 1600; /* That is long enough to fidget. */
        unsigned buttons = way | (random_between(&seed, 0, 11) == 0 ? ATTACK : 0U);
        presses[side][tick] =
            (struct press){.buttons = rests ? 0 : buttons,
                           .arrives = tick + random_between(&seed, 0, LONGEST_DELAY)};
    }
}

static unsigned joined(int side, unsigned own, unsigned other) {
    return side ? other | own << BUTTONS_EACH : own | other << BUTTONS_EACH;
}

/* Until it hears, it assumes that the other player keeps walking and does not attack. */
static void simulate(machine *m, int tick, int clock) {
    struct press *theirs = &presses[!m->side][tick];
    unsigned guess = tick > 0 ? theirs[-1].assumed & (LEFT | RIGHT) : 0;
    theirs->assumed = theirs->arrives <= clock ? theirs->buttons : guess;
    m->before[tick % KEPT] = m->now;
    game_tick(&m->now, book, joined(m->side, presses[m->side][tick].buttons, theirs->assumed));
}

static void roll_back(machine *m, int clock) {
    const struct press *theirs = presses[!m->side];
    int end = clock < TICKS ? clock : TICKS;
    int wrong = clock > LONGEST_DELAY ? clock - LONGEST_DELAY : 0;
    while (wrong < end &&
           (theirs[wrong].arrives > clock || theirs[wrong].assumed == theirs[wrong].buttons))
        wrong++;
    if (wrong >= end)
        return;
    int hits = m->now.hits;
    m->now = m->before[wrong % KEPT];
    for (int tick = wrong; tick < end; tick++)
        simulate(m, tick, clock);
    m->rollbacks++;
    m->changed_hits += m->now.hits != hits;
}

static void play_with_delays(machine *m) {
    game_start(&m->now, book);
    for (int clock = 0; clock < TICKS + LONGEST_DELAY; clock++) {
        roll_back(m, clock);
        if (clock < TICKS)
            simulate(m, clock, clock);
    }
}

static bool shows(const game *g, int side, const char *clip) {
    return g->fighters[side].actor.player.clip == fk_clip_find(fk_book_part(book, "fighter"), clip);
}

TEST(two_machines_that_roll_back_end_with_the_bytes_of_a_match_with_no_delay) {
    invent_presses(0, 1);
    invent_presses(1, 2);
    game direct;
    int fidgeting = 0;
    game_start(&direct, book);
    for (int tick = 0; tick < TICKS; tick++) {
        game_tick(&direct, book, joined(0, presses[0][tick].buttons, presses[1][tick].buttons));
        fidgeting += shows(&direct, 0, "fidget");
    }
    print_message("%d rounds, %d hits, %d full combos\n", direct.round, direct.hits,
                  direct.full_combos);
    assert_true(direct.round > 20 && direct.hits > 500 && direct.full_combos > 20);
    assert_true(fidgeting > 100);

    for (int side = 0; side < 2; side++) {
        machine m = {.side = side};
        play_with_delays(&m);
        print_message("%d rollbacks, %d of which changed the hits\n", m.rollbacks, m.changed_hits);
        assert_true(m.rollbacks > 1000 && m.changed_hits > 100);
        assert_memory_equal(&m.now, &direct, sizeof direct);
    }
}

static void hold(game *g, unsigned buttons, int ticks) {
    while (ticks--)
        game_tick(g, book, buttons);
}

/* The jab can be cancelled from its eighth tick, and a press waits for eight. */
TEST(a_press_before_the_cancel_window_waits_for_it) {
    game g;
    game_start(&g, book);
    hold(&g, ATTACK, 2);
    hold(&g, 0, 5);
    assert_true(shows(&g, 0, "jab"));
    hold(&g, 0, 1);
    assert_true(shows(&g, 0, "cross"));
}

TEST(a_blow_stops_the_game_and_then_pushes_as_its_box_says) {
    game g;
    game_start(&g, book);
    hold(&g, RIGHT, 58);
    hold(&g, ATTACK, 1);
    hold(&g, 0, 3);
    assert_int_equal(g.hits, 0);
    hold(&g, 0, 1);
    assert_int_equal(g.fighters[1].health, FULL_HEALTH - 6);
    assert_true(shows(&g, 1, "hurt"));

    game struck = g;
    hold(&g, 0, 5);
    assert_memory_equal(g.fighters, struck.fighters, sizeof g.fighters);
    hold(&g, 0, 60);
    assert_true(g.fighters[1].x == struck.fighters[1].x + 5);
    assert_int_equal(g.hits, 1);
}

int main(void) {
    fk_error error;
    fk_book *art = fk_load_assets((const char *[]){ART "fight"}, 1, NULL, &error);
    if (!art) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    book = art;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_machines_that_roll_back_end_with_the_bytes_of_a_match_with_no_delay),
        cmocka_unit_test(a_press_before_the_cancel_window_waits_for_it),
        cmocka_unit_test(a_blow_stops_the_game_and_then_pushes_as_its_box_says),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fk_book_free(art);
    return failures;
}
