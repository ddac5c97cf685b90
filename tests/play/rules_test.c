/* Buffered triggers, chances and quiet changes of clip. */
#include "support/books.h"

#include <math.h>

#define ADVANCE(actor, ms) events_text(fk_actor_advance(&(actor), book, (ms)*MS), book)

enum { PUNCH, KICK, FLAG };
enum { ROLL, JAB, SWEEP };

/* A roll of 200 ms, at whose end a punch or a kick may follow. */
static fk_book *buffer_book(fk_time punch, fk_time kick) {
    static const int from[] = {ROLL, JAB};
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "roll", .count = 2, .once = true});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "jab", .count = 1, .once = true});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "sweep", .count = 1, .once = true});
    fk_builder_buffer(builder, fk_builder_input(builder, "punch", FK_INPUT_TRIGGER), punch);
    fk_builder_buffer(builder, fk_builder_input(builder, "kick", FK_INPUT_TRIGGER), kick);
    fk_builder_input(builder, "flag", FK_INPUT_FLAG);
    for (int input = PUNCH; input <= KICK; input++)
        fk_builder_rule(builder, &(fk_rule){from, 2, .to = JAB + input, .at_end = true,
                                            .tests = &(fk_test){.input = input}, .test_count = 1});
    return must_finish(builder);
}

static int clip_after_press(const fk_book *book, fk_time press, double speed) {
    fk_actor actor = fk_actor_start(book, ROLL);
    fk_actor_advance(&actor, book, press);
    fk_player_set_speed(&actor.player, speed);
    fk_actor_set(&actor, book, PUNCH, 1);
    fk_actor_advance(&actor, book, 10 * FK_SECOND);
    return actor.player.clip;
}

TEST(a_press_holds_up_to_but_not_at_the_end_of_its_buffer_at_any_speed) {
    fk_book *book = buffer_book(80 * MS, 80 * MS);
    for (int quarters = 1; quarters < 12; quarters++) {
        assert_int_equal(clip_after_press(book, 120 * MS, quarters / 4.0), ROLL);
        assert_int_equal(clip_after_press(book, 120 * MS + 1, quarters / 4.0), JAB);
    }
    fk_book_free(book);
}

TEST(one_press_gives_one_move_and_leaves_no_trace_in_the_bytes) {
    fk_book *book = buffer_book(FK_SECOND, FK_SECOND);
    fk_actor actor = fk_actor_start(book, ROLL);
    fk_actor_set(&actor, book, PUNCH, 1);
    fk_actor_set(&actor, book, PUNCH, 0);
    assert_string_equal(ADVANCE(actor, 500), "0:step roll 0, 100:step roll 1, 200:finish roll, "
                                             "200:step jab 0, 300:finish jab");
    assert_memory_equal(&actor.inputs, &(fk_inputs){0}, sizeof actor.inputs);
    fk_book_free(book);
}

TEST(presses_before_one_advance_are_kept_together_and_a_later_one_replaces_them) {
    fk_book *book = buffer_book(30 * MS, 60 * MS);
    fk_actor actor = fk_actor_start(book, ROLL);
    fk_actor_set(&actor, book, PUNCH, 1);
    fk_actor_set(&actor, book, FLAG, 1);
    fk_actor_set(&actor, book, KICK, 1);
    fk_actor_advance(&actor, book, 0);
    assert_true(fk_actor_get(&actor, book, PUNCH) && fk_actor_get(&actor, book, KICK));

    fk_actor later = actor;
    fk_actor_set(&later, book, FLAG, 0);
    fk_actor_set(&later, book, PUNCH, 1);
    assert_true(fk_actor_get(&later, book, PUNCH) && !fk_actor_get(&later, book, KICK));

    fk_actor_advance(&actor, book, 30 * MS);
    assert_true(!fk_actor_get(&actor, book, PUNCH) && fk_actor_get(&actor, book, KICK));
    fk_book_free(book);
}

TEST(a_buffer_runs_backwards_and_when_finished_but_not_while_paused) {
    fk_book *book = buffer_book(80 * MS, 80 * MS);
    for (int speed = -1; speed <= 1; speed += 2) {
        fk_actor actor = fk_actor_start(book, SWEEP);
        fk_actor_advance(&actor, book, 50 * MS);
        fk_player_set_speed(&actor.player, speed);
        fk_player_pause(&actor.player, true);
        fk_actor_set(&actor, book, PUNCH, 1);
        fk_actor_advance(&actor, book, FK_SECOND);
        fk_player_pause(&actor.player, false);
        fk_actor_advance(&actor, book, 80 * MS - 1);
        assert_true(fk_actor_get(&actor, book, PUNCH));
        fk_actor_advance(&actor, book, 1);
        assert_false(fk_actor_get(&actor, book, PUNCH));
    }
    fk_book_free(book);
}

TEST(cancelling_takes_back_only_a_trigger) {
    fk_book *book = buffer_book(FK_SECOND, FK_SECOND);
    fk_actor actor = fk_actor_start(book, ROLL);
    for (int input = PUNCH; input <= FLAG; input++)
        fk_actor_set(&actor, book, input, 1);
    fk_actor_advance(&actor, book, 150 * MS);
    fk_actor_cancel(&actor, book, PUNCH);
    fk_actor_cancel(&actor, book, FLAG);
    fk_actor_cancel(&actor, book, FK_NONE);
    assert_true(fk_actor_is_valid(&actor, book) && fk_actor_get(&actor, book, FLAG));
    assert_string_equal(ADVANCE(actor, 50), "50:finish roll, 50:step sweep 0");
    fk_book_free(book);
}

TEST(a_reloaded_press_keeps_its_age) {
    fk_book *book = buffer_book(FK_SECOND, FK_SECOND), *newer = buffer_book(40 * MS, 60 * MS);
    fk_actor actor = fk_actor_start(book, ROLL);
    fk_actor_set(&actor, book, PUNCH, 1);
    fk_actor_set(&actor, book, KICK, 1);
    fk_actor_advance(&actor, book, 50 * MS);
    assert_false(fk_actor_is_valid(&actor, newer));
    fk_actor_reload(&actor, book, newer);
    assert_true(fk_actor_is_valid(&actor, newer));
    assert_true(!fk_actor_get(&actor, newer, PUNCH) && fk_actor_get(&actor, newer, KICK));
    fk_actor_advance(&actor, newer, 10 * MS);
    assert_false(fk_actor_get(&actor, newer, KICK));
    fk_book_free(book);
    fk_book_free(newer);
}

/* At the end of each lap of 100 ms, `idle` may go to `yawn`, or else to `look`. */
static fk_book *chance_book(int yawn, int look) {
    fk_builder *builder = sheet_builder();
    int idle = fk_builder_clip(builder, &(fk_clip_plan){.name = "idle", .count = 1});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "yawn", .count = 1, .then = "idle"});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "look", .count = 1, .then = "idle"});
    for (int to = 1; to <= 2; to++)
        fk_builder_rule(builder, &(fk_rule){&idle, 1, .to = to, .at_end = true, .has_chance = true,
                                            .chance = to == 1 ? yawn : look});
    return must_finish(builder);
}

static int draw_clip(fk_actor *actor, const fk_book *book) {
    fk_player_restart(&actor->player, book, 0);
    fk_actor_advance(actor, book, 100 * MS);
    return actor->player.clip;
}

static void assert_rate(int count, int trials, double rate) {
    assert_true(fabs(count - trials * rate) <= 4 * sqrt(trials * rate * (1 - rate)));
}

TEST(chances_come_out_at_their_stated_rates) {
    enum { SEEDS = 2000, DRAWS = 10 };
    static const int percents[] = {0, 1, 15, 50, 99, 100};
    for (size_t i = 0; i < sizeof percents / sizeof *percents; i++) {
        fk_book *book = chance_book(percents[i], 50);
        int counts[3] = {0}, first_yawns = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            fk_actor actor = fk_actor_start(book, 0);
            fk_actor_seed(&actor, book, seed);
            first_yawns += draw_clip(&actor, book) == 1;
            for (int draw = 0; draw < DRAWS; draw++)
                counts[draw_clip(&actor, book)]++;
        }
        double rate = percents[i] / 100.0;
        assert_rate(first_yawns, SEEDS, rate);
        assert_rate(counts[1], SEEDS * DRAWS, rate);
        assert_rate(counts[2], SEEDS * DRAWS, (1 - rate) / 2);
        fk_book_free(book);
    }
}

/* This is the formula of docs/timing.md. */
static int documented_draw(uint32_t seed, uint32_t count) {
    uint32_t x = seed * 1024 + count % 1024 + 0x9E3779B9;
    x = (x ^ x >> 16) * 0x85EBCA6B;
    x = (x ^ x >> 13) * 0xC2B2AE35;
    return (int)((x ^ x >> 16) * 100ULL >> 32);
}

TEST(the_draws_follow_the_documented_hash_and_survive_a_reload) {
    fk_book *book = chance_book(40, 0), *plain = must_flick("clip idle frames 0");
    fk_actor actor = fk_actor_start(book, 0);
    fk_actor_seed(&actor, book, 0xFFFFFFFF);
    for (uint32_t count = 0; count < 3000;) {
        bool yawns = documented_draw(0x3FFFFF, count) < 40;
        assert_int_equal(draw_clip(&actor, book), yawns);
        count += yawns ? 1 : 2;
        fk_actor_reload(&actor, book, book);
        assert_true(fk_actor_is_valid(&actor, book));
    }
    fk_actor_reload(&actor, book, plain);
    fk_actor_seed(&actor, plain, 5);
    assert_true(fk_actor_is_valid(&actor, plain));
    fk_book_free(book);
    fk_book_free(plain);
}

TEST(a_rule_draws_once_in_a_try_however_often_it_is_looked_at) {
    fk_builder *builder = sheet_builder();
    int a = fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1});
    int b = fk_builder_clip(builder, &(fk_clip_plan){.name = "b", .count = 1});
    int c = fk_builder_clip(builder, &(fk_clip_plan){.name = "c", .count = 1});
    fk_builder_rule(builder, &(fk_rule){.to = c, .has_chance = true, .chance = 50});
    fk_builder_rule(builder, &(fk_rule){&a, 1, .to = b});
    fk_book *book = must_finish(builder);
    for (uint32_t seed = 0; seed < 100; seed++) {
        fk_actor actor = fk_actor_start(book, a);
        fk_actor_seed(&actor, book, seed);
        fk_actor_advance(&actor, book, 0);
        assert_int_equal(actor.player.clip, documented_draw(seed, 0) < 50 ? c : b);
    }
    fk_book_free(book);
}

/* Each clip has a footstep on both steps. While `load` is set, `walk` goes to `carry` on step 1. */
static fk_book *quiet_book(void) {
    static const int foot = 0, walk = 0;
    const fk_step steps[] = {{.events = &foot, .event_count = 1},
                             {.drawing = 1, .events = &foot, .event_count = 1}};
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){"walk", 2, steps, .once = true});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "carry", .count = 2, .steps = steps});
    fk_test load = {.input = fk_builder_input(builder, "load", FK_INPUT_FLAG)};
    fk_builder_rule(builder,
                    &(fk_rule){&walk, 1, .to = 1, .tests = &load, .test_count = 1, .during = true,
                               .first = 1, .last = 1, .keep_phase = true, .quiet = true});
    return must_finish(builder);
}

TEST(a_quiet_rule_neither_doubles_a_footstep_nor_loses_one) {
    static const struct {
        int set_at, wait;
        const char *events;
    } cases[] = {{50, 50, "50:step carry 1, 50:foot"},
                 {100, 0, "0:step carry 1"},
                 {120, 80, "0:step carry 1, 80:loop carry, 80:step carry 0, 80:foot"},
                 {200, 0, "0:step carry 0, 0:foot"}};
    fk_book *book = quiet_book();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fk_actor actor = fk_actor_start(book, 0);
        fk_actor_advance(&actor, book, cases[i].set_at * MS);
        fk_actor_set(&actor, book, 0, 1);
        assert_string_equal(ADVANCE(actor, cases[i].wait), cases[i].events);
    }
    fk_book_free(book);
}

TEST(a_quiet_switch_does_the_same) {
    fk_book *book = quiet_book();
    fk_actor actor = fk_actor_start(book, FK_NONE);
    fk_player_switch_quietly(&actor.player, book, 0);
    fk_player_switch_quietly(&actor.player, book, 1);
    assert_string_equal(ADVANCE(actor, 0), "0:step carry 0, 0:foot");
    fk_player_switch_quietly(&actor.player, book, 0);
    fk_player_switch_quietly(&actor.player, book, 1);
    assert_true(fk_actor_is_valid(&actor, book));
    assert_string_equal(ADVANCE(actor, 10), "0:step carry 0");
    fk_player_switch_quietly(&actor.player, book, 1);
    assert_string_equal(ADVANCE(actor, 0), "");
    fk_player_switch_quietly(&actor.player, book, 0);
    fk_player_switch(&actor.player, book, 1);
    assert_string_equal(ADVANCE(actor, 0), "0:step carry 0, 0:foot");
    fk_book_free(book);
}

TEST(pausing_does_not_stop_the_rules) {
    fk_book *book = must_flick("clip a frames 0\nclip b frames 1\ninput x flag\nrule a -> b if x");
    fk_actor actor = fk_actor_start(book, 0);
    fk_player_pause(&actor.player, true);
    fk_actor_set(&actor, book, 0, 1);
    assert_string_equal(ADVANCE(actor, 500), "0:step b 1");
    fk_book_free(book);
}

/* As "0 1<0 1*": a step event's clip, with "*" if it begins it, or "<" and the clip that was left.
 */
static const char *entries_text(fk_events events) {
    static char text[64];
    int length = 0;
    text[0] = 0;
    for (fk_event event; fk_events_next(&events, &event);) {
        assert_true(event.begins_clip ? event.kind == FK_EVENT_STEP : event.from_clip == FK_NONE);
        if (event.from_clip != FK_NONE)
            length += snprintf(text + length, 8, "%d<%d ", event.clip, event.from_clip);
        else if (event.kind == FK_EVENT_STEP)
            length += snprintf(text + length, 8, "%d%s ", event.clip, event.begins_clip ? "*" : "");
    }
    return text;
}

TEST(a_step_event_says_that_it_begins_a_clip_and_which_was_left) {
    fk_book *book = must_flick("clip a frames 0-1 then b\nclip b frames 2\nclip c frames 3\n"
                               "input x trigger\nrule b -> c if x\nrule c -> a");
    fk_actor actor = fk_actor_start(book, 0);
    assert_string_equal(entries_text(fk_actor_advance(&actor, book, 300 * MS)), "0* 0 1<0 1 ");
    fk_actor_set(&actor, book, 0, 1);
    assert_string_equal(entries_text(fk_actor_advance(&actor, book, 0)), "0<1 ");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_holds_up_to_but_not_at_the_end_of_its_buffer_at_any_speed),
        cmocka_unit_test(one_press_gives_one_move_and_leaves_no_trace_in_the_bytes),
        cmocka_unit_test(
            presses_before_one_advance_are_kept_together_and_a_later_one_replaces_them),
        cmocka_unit_test(a_buffer_runs_backwards_and_when_finished_but_not_while_paused),
        cmocka_unit_test(cancelling_takes_back_only_a_trigger),
        cmocka_unit_test(a_reloaded_press_keeps_its_age),
        cmocka_unit_test(chances_come_out_at_their_stated_rates),
        cmocka_unit_test(the_draws_follow_the_documented_hash_and_survive_a_reload),
        cmocka_unit_test(a_rule_draws_once_in_a_try_however_often_it_is_looked_at),
        cmocka_unit_test(a_quiet_rule_neither_doubles_a_footstep_nor_loses_one),
        cmocka_unit_test(a_quiet_switch_does_the_same),
        cmocka_unit_test(pausing_does_not_stop_the_rules),
        cmocka_unit_test(a_step_event_says_that_it_begins_a_clip_and_which_was_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
