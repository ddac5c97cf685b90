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
    fk_actor_seed(&actor, book, (uint32_t)random_bits(seed));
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

/* All that a game learns from its advances. */
typedef struct history {
    fk_actor actor;
    fk_hit_memory memory;
    fk_time time;
    uint64_t events, hits;
    fk_vec2 moved;
} history;

static void record_hits(history *seen, fk_events events) {
    static const fk_box body = {.name = "body", .rect = {0, 0, 4, 4}};
    static const fk_step step = {.boxes = &body, .box_count = 1};
    static const fk_drawing anchor = {.has_pivot = true};
    const fk_sprite sprite = {.step = &step, .anchor = &anchor};
    const fk_target targets[] = {{.sprite = sprite, .place = fk_at(2, 2), .id = 7},
                                 {.sprite = sprite, .place = fk_at(12, 2), .id = 8}};
    fk_attack attack = {"hit", fk_at(0, 0), {0, 0}, "body", targets, 2, &seen->memory};
    fk_hits hits = fk_hits_start(events, &attack);
    for (fk_hit hit; fk_hits_next(&hits, &hit); seen->hits = random_bits(&seen->hits))
        seen->hits += (uint64_t)(seen->time + hit.at) * 4096 +
                      (uint64_t)(hit.target + 2 * hit.clip + 16 * hit.step + 256 * hit.swing);
}

static void record(history *seen, const fk_book *book, bool ruled, fk_time time) {
    fk_events events = advance(&seen->actor, book, ruled, time);
    seen->events = hash_events(seen->events, events, seen->time);
    record_hits(seen, events);
    seen->moved = (fk_vec2){seen->moved.x + events.move.x, seen->moved.y + events.move.y};
    seen->time += time;
    assert_true(fk_actor_is_valid(&seen->actor, book));
}

/* Returns whether anything was hit. */
static bool check_cuts(uint64_t *seed, const fk_book *book, bool ruled) {
    history whole = {.actor = random_actor(seed, book)}, cut = whole;
    for (int pieces = random_between(seed, 2, 40); pieces; pieces--)
        record(&cut, book, ruled, random_cut(seed, &cut.actor.player));
    record(&whole, book, ruled, cut.time);
    assert_memory_equal(&whole, &cut, sizeof whole);
    return whole.hits != 0;
}

TEST(cutting_time_differently_changes_nothing) {
    int with_hits = 0;
    for (uint64_t round = 0; round < 1000; round++) {
        uint64_t seed = round;
        fk_book *book = round < 400 ? random_book(&seed) : random_action_book(&seed);
        for (int i = 0; i < 10; i++)
            with_hits += check_cuts(&seed, book, i % 2);
        fk_book_free(book);
    }
    assert_true(with_hits > 2000);
}

/* It is long enough for the count of draws to wrap, which the short pieces never skip over. */
TEST(skipping_laps_of_chances_and_buffers_changes_nothing) {
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        fk_book *book = random_action_book(&seed);
        fk_actor whole = random_actor(&seed, book), cut = whole;
        for (int i = 0; i < 20000; i++)
            fk_actor_advance(&cut, book, 100 * MS);
        fk_actor_advance(&whole, book, 2000 * FK_SECOND);
        assert_memory_equal(&whole, &cut, sizeof whole);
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
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        fk_book *book = round < 60 ? random_book(&seed) : random_action_book(&seed);
        fk_actor actor = random_actor(&seed, book);
        fk_player_set_speed(&actor.player, speeds[round % 6]);
        fk_events events = fk_actor_advance(&actor, book, INT64_MAX);
        fk_event event;
        for (int i = 0; i < 50 && fk_events_next(&events, &event); i++)
            assert_true(event.at >= 0);
        fk_player_walk(&actor.player, book, speeds[round % 6]);
        fk_actor_walk(&actor, book, speeds[round % 6]);
        assert_true(fk_actor_is_valid(&actor, book));
        fk_book_free(book);
    }
}

/* The press alone outlasts two billion of these steps. */
TEST(a_century_skips_whole_laps_while_a_press_waits_and_chances_are_drawn) {
    fk_builder *builder = sheet_builder();
    int a = fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1, .hold = 1});
    int b = fk_builder_clip(builder, &(fk_clip_plan){.name = "b", .count = 1, .once = true});
    fk_test released = {fk_builder_input(builder, "press", FK_INPUT_TRIGGER), FK_IS_CLEAR, 0};
    fk_builder_buffer(builder, released.input, FK_MAX_BUFFER);
    fk_builder_rule(builder, &(fk_rule){&a, 1, .to = b, .tests = &released, .test_count = 1});
    fk_builder_rule(builder, &(fk_rule){&a, 1, .to = a, .has_chance = true, .chance = 30});
    fk_book *book = must_finish(builder);
    fk_actor actor = fk_actor_start(book, a), unpressed = actor;
    fk_actor_set(&actor, book, released.input, 1);
    fk_actor_advance(&actor, book, FK_MAX_BUFFER - 1);
    assert_int_equal(actor.player.clip, a);
    fk_actor_advance(&actor, book, 1);
    assert_int_equal(actor.player.clip, b);

    history seen = {.actor = unpressed};
    fk_actor_set(&seen.actor, book, released.input, 1);
    record_hits(&seen, fk_actor_advance(&seen.actor, book, 36500 * DAY));
    fk_actor_advance(&actor, book, FK_SECOND);
    assert_memory_equal(&seen.actor, &actor, sizeof actor);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cutting_time_differently_changes_nothing),
        cmocka_unit_test(skipping_laps_of_chances_and_buffers_changes_nothing),
        cmocka_unit_test(an_event_comes_with_the_advance_that_reaches_its_time_and_no_sooner),
        cmocka_unit_test(a_year_of_60_hz_ticks_does_not_drift),
        cmocka_unit_test(a_century_skips_whole_laps_of_loops_chains_and_rules),
        cmocka_unit_test(extreme_times_and_speeds_leave_a_valid_player),
        cmocka_unit_test(a_century_skips_whole_laps_while_a_press_waits_and_chances_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
