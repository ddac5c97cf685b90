#include "support/books.h"

#define ADVANCE(actor, ms) events_text(fk_actor_advance(&(actor), book, (ms)*MS), book)
#define SET(actor, name, value) fk_actor_set(&(actor), book, fk_input_find(book, name), value)

TEST(a_rule_that_holds_at_the_start_hides_the_first_step) {
    fk_book *book = must_flick(
        "clip a frames 0\n step 0 event hidden\nclip b frames 1\ninput x flag\nrule a -> b if x");
    fk_actor actor = fk_actor_start(book, 0);
    SET(actor, "x", 7);
    assert_int_equal(fk_actor_get(&actor, book, 0), 1);
    assert_int_equal(actor.player.clip, 0);
    assert_string_equal(ADVANCE(actor, 0), "0:step b 1");
    fk_book_free(book);
}

TEST(rules_that_chase_each_other_enter_each_clip_once) {
    fk_book *book = must_flick(
        "clip a frames 0\nclip b frames 1\ninput x flag\nrule a -> b if x\nrule b -> a if x");
    fk_actor actor = fk_actor_start(book, 0);
    fk_actor_advance(&actor, book, 50 * MS);
    SET(actor, "x", 1);
    assert_string_equal(ADVANCE(actor, 99), "0:step a 0");
    fk_book_free(book);
}

TEST(a_trigger_fires_one_rule_and_is_then_spent) {
    fk_book *book =
        must_flick("clip a frames 0\nclip b frames 1\nclip c frames 2\ninput t trigger\n"
                   "rule a -> b if t\nrule b -> c if t");
    fk_actor actor = fk_actor_start(book, 0);
    SET(actor, "t", 1);
    assert_string_equal(ADVANCE(actor, 100), "0:step b 1, 100:loop b, 100:step b 1");
    assert_int_equal(fk_actor_get(&actor, book, 0), 0);
    fk_book_free(book);
}

TEST(rules_come_before_then_and_are_tried_again_after_it) {
    fk_book *book =
        must_flick("clip hit frames 0 then idle\nclip idle frames 1\nclip walk frames 2\n"
                   "clip dead frames 3 once\ninput moving flag\ninput life number\n"
                   "rule hit -> dead if life < 0 at-end\nrule idle -> walk if moving");
    fk_actor mover = fk_actor_start(book, 0), victim = mover;
    SET(mover, "moving", 1);
    assert_string_equal(ADVANCE(mover, 100), "0:step hit 0, 100:finish hit, 100:step walk 2");
    SET(victim, "life", -1);
    assert_string_equal(ADVANCE(victim, 100), "0:step hit 0, 100:finish hit, 100:step dead 3");
    fk_book_free(book);
}

TEST(at_end_holds_while_the_clip_stays_finished) {
    fk_book *book =
        must_flick("clip a frames 0 once\nclip b frames 1\ninput x flag\nrule a -> b if x at-end");
    fk_actor actor = fk_actor_start(book, 0);
    fk_actor_advance(&actor, book, FK_SECOND);
    SET(actor, "x", 1);
    assert_string_equal(ADVANCE(actor, 0), "0:step b 1");
    fk_book_free(book);
}

TEST(a_window_opens_at_a_step_boundary_and_counts_positions_as_written) {
    fk_book *book = must_flick(
        "clip a frames 0-3 reverse\nclip b frames 9\ninput x flag\nrule a -> b if x during 0-1");
    fk_actor actor = fk_actor_start(book, 0);
    SET(actor, "x", 1);
    assert_string_equal(ADVANCE(actor, 200), "0:step a 3, 100:step a 2, 200:step b 9");
    fk_book_free(book);
}

TEST(keeping_the_phase_never_stalls_a_player) {
    fk_book *book =
        must_flick("clip a frames 0-2 hold 70ms\nclip b frames 3 hold 0.1234567ms\n"
                   "clip c frames 4 then a\nrule a -> b keep-phase\nrule b -> a keep-phase\n"
                   "rule c -> c at-end keep-phase");
    fk_actor chased = fk_actor_start(book, 0), restarted = fk_actor_start(book, 2);
    fk_actor_advance(&chased, book, 150 * MS);
    assert_int_equal(chased.player.step, 2);
    assert_string_equal(ADVANCE(restarted, 150), "0:step c 4, 100:finish c, 100:step c 4");
    fk_book_free(book);
}

TEST(inputs_follow_their_names_into_a_reloaded_book) {
    fk_book *book = must_flick("clip a frames 0\ninput gone flag\ninput pace number");
    fk_book *newer = must_flick("clip b frames 1\nclip a frames 0\ninput n number\ninput pace "
                                "number\nrule a -> b if pace = 42");
    fk_actor actor = fk_actor_start(book, 0);
    SET(actor, "gone", 1);
    SET(actor, "pace", 42);
    SET(actor, "undeclared", 1);
    fk_actor_advance(&actor, book, MS);
    assert_true(fk_actor_reload(&actor, book, newer));
    assert_true(fk_actor_is_valid(&actor, newer));
    assert_string_equal(events_text(fk_actor_advance(&actor, newer, 0), newer), "0:step b 1");
    fk_book_free(book);
    fk_book_free(newer);
}

typedef struct world {
    fk_actor actor;
    uint64_t history; /* every event and movement so far */
} world;

/* The input for a tick depends only on its number, as a remote player's would. */
static void play_tick(world *w, const fk_book *book, int tick) {
    uint64_t seed = (uint64_t)tick;
    int input = random_between(&seed, 0, 20);
    fk_actor_set(&w->actor, book, input, random_between(&seed, 0, 2));
    fk_events events = fk_actor_advance(&w->actor, book, fk_book_tick(book));
    w->history = hash_events(w->history, events, tick) + (uint64_t)(int64_t)events.move.x;
}

TEST(ten_thousand_ticks_with_random_rollbacks_end_in_the_same_bytes) {
    enum { TICKS = 10000 };
    static world saved[TICKS + 1];
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round;
        fk_book *book = round % 2 ? random_action_book(&seed) : random_book(&seed);
        world straight = {fk_actor_start(book, 0), 0}, rolled = straight;
        for (int tick = 0; tick < TICKS; tick++)
            play_tick(&straight, book, tick);
        for (int tick = 0; tick < TICKS; tick++) {
            memcpy(&saved[tick], &rolled, sizeof rolled);
            if (!random_between(&seed, 0, 19)) {
                play_tick(&rolled, book, -tick); /* a wrong prediction */
                tick -= random_between(&seed, 0, tick < 10 ? tick : 10);
                memcpy(&rolled, &saved[tick], sizeof rolled);
            }
            play_tick(&rolled, book, tick);
        }
        assert_memory_equal(&rolled, &straight, sizeof rolled);
        assert_true(straight.history != 0);
        fk_book_free(book);
    }
}

static void check_damage(fk_book *(*make_book)(uint64_t *)) {
    uint64_t seed = 3;
    fk_book *book = make_book(&seed);
    int refused = 0, accepted = 0;
    for (int round = 0; round < 20000; round++) {
        fk_actor actor = fk_actor_start(book, round % 6);
        fk_actor_set(&actor, book, round % 7, 1);
        fk_actor_advance(&actor, book, round % 2 * MS);
        int byte = random_between(&seed, 0, sizeof actor - 1);
        ((uint8_t *)&actor)[byte] = (uint8_t)random_bits(&seed);
        if (!fk_actor_is_valid(&actor, book)) {
            refused++;
            continue;
        }
        accepted++;
        fk_actor_advance(&actor, book, FK_SECOND);
        assert_true(fk_actor_is_valid(&actor, book));
        assert_non_null(fk_player_sprite(&actor.player, book).book);
    }
    assert_true(refused > 1000 && accepted > 1000);
    fk_book_free(book);
}

TEST(damaged_bytes_are_refused_or_are_safe_to_play) {
    check_damage(random_book);
    check_damage(random_action_book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_that_holds_at_the_start_hides_the_first_step),
        cmocka_unit_test(rules_that_chase_each_other_enter_each_clip_once),
        cmocka_unit_test(a_trigger_fires_one_rule_and_is_then_spent),
        cmocka_unit_test(rules_come_before_then_and_are_tried_again_after_it),
        cmocka_unit_test(at_end_holds_while_the_clip_stays_finished),
        cmocka_unit_test(a_window_opens_at_a_step_boundary_and_counts_positions_as_written),
        cmocka_unit_test(keeping_the_phase_never_stalls_a_player),
        cmocka_unit_test(inputs_follow_their_names_into_a_reloaded_book),
        cmocka_unit_test(ten_thousand_ticks_with_random_rollbacks_end_in_the_same_bytes),
        cmocka_unit_test(damaged_bytes_are_refused_or_are_safe_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
