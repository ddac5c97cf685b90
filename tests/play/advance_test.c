/* What holds for any advance, on seeded random books. */
#include "support/books.h"

#define DAY (FK_SECOND * 60 * 60 * 24)

static fk_actor random_actor(uint64_t *seed, const fk_book *book) {
    static const double speeds[] = {1, 1, 1.5, 0.1, 1.0 / 3, 7.77, -1, -0.3, -2.5, 0, 1.0 / 60000};
    fk_actor actor = fk_actor_start(book, random_between(seed, 0, fk_clip_count(book) - 1));
    fk_actor_advance(&actor, book, random_between(seed, 0, FK_SECOND));
    fk_player_set_speed(&actor.player, speeds[random_between(seed, 0, 10)]);
    for (int input = 0; input < fk_input_count(book); input++)
        fk_actor_set(&actor, book, input, random_between(seed, 0, 1));
    if (!random_between(seed, 0, 5))
        fk_player_stop_at_end(&actor.player, book, true);
    return actor;
}

static fk_events advance(fk_actor *actor, const fk_book *book, bool ruled, fk_time time) {
    return ruled ? fk_actor_advance(actor, book, time)
                 : fk_player_advance(&actor->player, book, time);
}

/* Often exactly on, or a flick either side of, the end of a step. */
static fk_time random_cut(uint64_t *seed, const fk_player *player) {
    if (random_between(seed, 0, 2))
        return random_between(seed, 0, 400 * MS);
    return player->left + random_between(seed, player->left ? -1 : 0, 1);
}

static void check_cuts(uint64_t *seed, const fk_book *book, bool ruled) {
    fk_actor whole = random_actor(seed, book), cut = whole;
    fk_time total = 0;
    uint64_t hash = 0;
    fk_vec2 moved = {0};
    for (int pieces = random_between(seed, 2, 40); pieces; pieces--) {
        fk_time time = random_cut(seed, &cut.player);
        fk_events events = advance(&cut, book, ruled, time);
        hash = hash_events(hash, events, total);
        moved = (fk_vec2){moved.x + events.move.x, moved.y + events.move.y};
        total += time;
        assert_true(fk_actor_is_valid(&cut, book));
    }
    fk_events events = advance(&whole, book, ruled, total);
    assert_memory_equal(&whole, &cut, sizeof whole);
    assert_int_equal(hash_events(0, events, 0), hash);
    assert_true(events.move.x == moved.x && events.move.y == moved.y);
}

TEST(cutting_time_differently_changes_nothing) {
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round;
        fk_book *book = random_book(&seed);
        for (int i = 0; i < 10; i++)
            check_cuts(&seed, book, i % 2);
        fk_book_free(book);
    }
}

TEST(an_event_comes_with_the_advance_that_reaches_its_time_and_no_sooner) {
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round;
        fk_book *book = random_book(&seed);
        fk_actor start = random_actor(&seed, book);
        fk_actor_advance(&start, book, 12345);
        fk_actor ahead = start, early = start;
        fk_events events = fk_actor_advance(&ahead, book, 10 * FK_SECOND);
        fk_event first, again;
        if (fk_events_next(&events, &first)) {
            events = fk_actor_advance(&early, book, first.at - 1);
            assert_false(fk_events_next(&events, &again));
            events = fk_actor_advance(&early, book, 1);
            assert_true(fk_events_next(&events, &again) && again.kind == first.kind);
        }
        fk_book_free(book);
    }
}

/* An unoptimised build would take minutes over a year, so it plays a day. */
TEST(a_year_of_60_hz_ticks_does_not_drift) {
#ifdef NDEBUG
    const fk_time span = 365 * DAY;
#else
    const fk_time span = DAY;
#endif
    const fk_time tick = fk_seconds(1.0 / 60), hold = 9013 * MS;
    fk_book *book = must_flick("clip a frames 0-6 hold 9013ms move 1 0");
    fk_player ticked = fk_player_start(book, 0), leapt = ticked;
    for (int64_t ticks = span / FK_SECOND * 60; ticks; ticks--)
        fk_player_advance(&ticked, book, tick);
    assert_int_equal(fk_player_time(&ticked, book), span % (7 * hold));
    assert_int_equal((int64_t)fk_player_advance(&leapt, book, span).move.x, span / hold);
    assert_memory_equal(&ticked, &leapt, sizeof ticked);
    fk_book_free(book);
}

/* Stepping through these one at a time would take days. */
TEST(a_century_skips_whole_laps_of_loops_chains_and_rules) {
    fk_book *book =
        must_flick("clip a frames 0-1 hold 0.001ms then b\nclip b frames 2 hold 0.001ms then a\n"
                   "clip c frames 3 hold 0.001ms\nclip d like c\n"
                   "rule c -> d at-end\nrule d -> c at-end");
    const fk_time century = 36500 * DAY, hold = fk_step_get(book, 0, 0)->hold;
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, century / (3 * hold) * 3 * hold + 2 * hold);
    assert_int_equal(player.clip, 1);
    fk_actor actor = fk_actor_start(book, 2);
    fk_actor_advance(&actor, book, century / (2 * hold) * 2 * hold + hold);
    assert_int_equal(actor.player.clip, 3);
    fk_book_free(book);
}

TEST(extreme_times_and_speeds_leave_a_valid_player) {
    const double speeds[] = {1e300, -1e300, 1, -1, 1e-9, 1.0 / 60000};
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        fk_book *book = random_book(&seed);
        fk_actor actor = random_actor(&seed, book);
        fk_player_set_speed(&actor.player, speeds[round % 6]);
        fk_events events = fk_actor_advance(&actor, book, INT64_MAX);
        fk_event event;
        for (int i = 0; i < 50 && fk_events_next(&events, &event); i++)
            assert_true(event.at >= 0);
        fk_player_walk(&actor.player, book, speeds[round % 6]);
        assert_true(fk_actor_is_valid(&actor, book));
        fk_book_free(book);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_time_differently_changes_nothing),
        cmocka_unit_test(an_event_comes_with_the_advance_that_reaches_its_time_and_no_sooner),
        cmocka_unit_test(a_year_of_60_hz_ticks_does_not_drift),
        cmocka_unit_test(a_century_skips_whole_laps_of_loops_chains_and_rules),
        cmocka_unit_test(extreme_times_and_speeds_leave_a_valid_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
