/* Holds the inline short cuts, the exported calls and the builder's tables to the general path. */
#include "play/advance.h"
#include "play/rules.h"
#include "support/books.h"

#define TICK (FK_SECOND / 60)

/* With guards that never pass, every try looks at the rules themselves. */
static void remove_guards(fk_book *book) {
    for (int i = 0; i < book->clips.count; i++)
        book->clips.items[i].guard = book->clips.items[i].end_guard = (fk_guard){.value = 1};
    for (int i = 0; i < book->rules.count; i++) {
        book->rules.items[i].tests = (fk_guard){.span = UINT32_MAX};
        book->rules.items[i].has_other_tests = true;
    }
}

typedef struct call {
    fk_time time;
    bool ruled, is_tick;
} call;

static fk_events general_advance(fk_actor *actor, const fk_book *book, call how) {
    fk_player *player = &actor->player;
    fk_inputs *inputs = how.ruled ? &actor->inputs : NULL;
    fk_entry entry = fk_advance_begin(player, inputs, book);
    fk_cursor start = fk_advance_cursor(player, inputs, book, entry);
    bool begins = entry.begins_clip && !fk_player_time(player, book);
    uint16_t remainder;
    start.distance = fk_scale_time(player, !how.is_tick ? how.time : begins ? 0 : TICK, &remainder);
    start.timed = true;
    fk_events events;
    fk_advance_end(player, inputs, &start, &events);
    player->remainder = remainder;
    events.skips_link |= how.is_tick && events.count && player->left;
    return events;
}

static fk_events inline_advance(fk_actor *actor, const fk_book *book, call how) {
    if (how.is_tick)
        return how.ruled ? fk_actor_tick(actor, book) : fk_player_tick(&actor->player, book);
    return how.ruled ? fk_actor_advance(actor, book, how.time)
                     : fk_player_advance(&actor->player, book, how.time);
}

/* A name in brackets is the exported call. */
static fk_events exported_advance(fk_actor *actor, const fk_book *book, call how) {
    if (how.is_tick)
        return how.ruled ? (fk_actor_tick)(actor, book) : (fk_player_tick)(&actor->player, book);
    return how.ruled ? (fk_actor_advance)(actor, book, how.time)
                     : fk_player_advance_call(&actor->player, book, how.time);
}

static void assert_same_event(const fk_event *a, const fk_event *b) {
    assert_true(a->kind == b->kind && a->at == b->at && a->clip == b->clip && a->step == b->step);
    assert_true(a->begins_clip == b->begins_clip && a->from_clip == b->from_clip);
    assert_true(a->id == b->id && a->values.count == b->values.count);
    assert_string_equal(a->name, b->name);
}

static void assert_same_events(fk_events got, fk_events expected, bool exported) {
    assert_memory_equal(&got.move, &expected.move, sizeof got.move);
    assert_int_equal(got.skips_link, expected.skips_link);
    assert_int_equal(got.link - got.link->sprite.book->tables.links[0],
                     expected.link - expected.link->sprite.book->tables.links[0]);
    fk_event a, b;
    while (exported ? (fk_events_next)(&got, &a) : fk_events_next(&got, &a)) {
        assert_true((fk_events_next)(&expected, &b));
        assert_same_event(&a, &b);
    }
    assert_false((fk_events_next)(&expected, &b) || fk_events_next(&got, &a));
}

static void disturb(uint64_t *seed, fk_player *player, const fk_book *book) {
    static const double speeds[] = {1, 1, 1, 1.2, 0.83, 1.0 / 3, 5.5, -1, 0, 1.0 / 60000};
    int choice = random_between(seed, 0, 120), clip = random_between(seed, 0, 5);
    if (choice < 3)
        fk_player_set_speed(player, speeds[random_between(seed, 0, 9)]);
    else if (choice == 3)
        fk_player_pause(player, !clip);
    else if (choice == 4)
        fk_player_stop_at_end(player, book, !clip);
    else if (choice == 5)
        fk_player_switch_quietly(player, book, clip);
    else if (choice < 9)
        fk_player_restart(player, book, clip);
    if (choice == 8 || choice == 9)
        fk_player_seek(player, book, random_between(seed, 0, 300 * MS));
}

/* The time often ends on the end of a step, or a flick to either side. */
static call random_call(uint64_t *seed, const fk_player *player) {
    const fk_time times[] = {TICK, random_between(seed, -MS, 120 * MS),
                             player->left + random_between(seed, -1, 1)};
    int choice = random_between(seed, 0, 3);
    return (call){times[choice % 3], random_between(seed, 0, 7) != 0, choice == 3};
}

static void assert_same_sprite(const fk_player *player, const fk_book *book) {
    fk_sprite expected = fk_clip_sprite(book, player->clip, player->step);
    fk_sprite sprites[] = {fk_player_sprite(player, book), (fk_player_sprite)(player, book)};
    for (int i = 0; i < 2; i++)
        assert_memory_equal(&sprites[i], &expected, sizeof expected);
}

/* Returns how many of the advances took their events from a list. */
static int compare_paths(uint64_t seed, const fk_book *book, const fk_book *unguarded) {
    fk_actor actor = fk_actor_start(book, 0);
    int listed = 0;
    for (int i = 0; i < 400; i++) {
        disturb(&seed, &actor.player, book);
        fk_actor exported = actor;
        int input = random_between(&seed, -2, 40), value = random_between(&seed, -1, 1);
        fk_actor_set(&actor, book, input, value);
        (fk_actor_set)(&exported, book, input, value);
        fk_actor general = exported;

        call how = random_call(&seed, &actor.player);
        fk_events expected = general_advance(&general, unguarded, how);
        fk_events events = inline_advance(&actor, book, how);
        assert_same_events(events, expected, false);
        assert_same_events(exported_advance(&exported, book, how), expected, true);
        assert_memory_equal(&actor, &general, sizeof actor);
        assert_memory_equal(&exported, &general, sizeof actor);
        assert_same_sprite(&actor.player, book);
        listed += events.count > 0;
    }
    return listed;
}

TEST(every_short_cut_gives_what_the_general_path_does) {
    enum { ROUNDS = 600 };
    int listed = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round, same_seed = round;
        fk_book *(*make_book)(uint64_t *) = round % 2 ? random_action_book : random_book;
        fk_book *book = make_book(&seed), *unguarded = make_book(&same_seed);
        remove_guards(unguarded);
        listed += compare_paths(seed, book, unguarded);
        fk_book_free(book);
        fk_book_free(unguarded);
    }
    assert_in_range(listed, 40 * ROUNDS, 400 * ROUNDS);
}

static bool guard_passes(const fk_book *book, const char *clip, uint32_t set) {
    return fk_guard_passes(&book->clips.items[fk_clip_find(book, clip)].guard,
                           &(fk_inputs){.set = set});
}

TEST(the_usual_ways_to_write_rules_need_no_try_while_nothing_changes) {
    enum { FALLING = 1, MOVING = 2 };
    fk_book *book = must_flick(
        "clip idle frames 0-1\nclip run frames 2-3\nclip fall frames 4\nclip jab frames 5\n"
        "input falling flag\ninput moving flag\ninput punch trigger\n"
        "rule run -> jab if moving and punch\nrule idle -> jab at-end\n"
        "rule any -> fall if falling\nrule any -> run if moving\nrule any -> idle");
    assert_true(guard_passes(book, "idle", 0) && guard_passes(book, "run", MOVING));
    assert_true(guard_passes(book, "fall", FALLING) &&
                guard_passes(book, "fall", FALLING | MOVING));
    assert_false(guard_passes(book, "idle", MOVING) || guard_passes(book, "jab", 0));
    fk_book_free(book);
}

TEST(rules_on_a_number_need_no_try_while_it_stays_in_its_clips_range) {
    fk_book *book = must_flick("clip idle frames 0\nclip walk frames 1\nclip run frames 2\n"
                               "input speed number\nrule any -> run if speed > 5\n"
                               "rule any -> idle if speed == 0\nrule any -> walk");
    for (int32_t speed = -2; speed < 8; speed++) {
        fk_inputs inputs = {.numbers = {speed}};
        assert_int_equal(fk_guard_passes(&book->clips.items[0].guard, &inputs), speed == 0);
        assert_int_equal(fk_guard_passes(&book->clips.items[2].guard, &inputs), speed > 5);
    }
    fk_book_free(book);
}

static int32_t edgy_number(uint64_t *seed) {
    static const int32_t numbers[] = {INT32_MIN, INT32_MIN + 1, -1,       0, 1,
                                      2,         INT32_MAX - 1, INT32_MAX};
    return numbers[random_between(seed, 0, 7)];
}

/* Its rules compare two numbers, often with the least and the greatest that there are. */
static fk_book *number_book(uint64_t seed) {
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "b", .count = 1});
    fk_builder_input(builder, "x", FK_INPUT_NUMBER);
    fk_builder_input(builder, "y", FK_INPUT_NUMBER);
    for (int rule = 0; rule < 3; rule++) {
        fk_test tests[3];
        for (int i = 0; i < 3; i++) {
            tests[i].input = !random_between(&seed, 0, 5);
            tests[i].is = random_between(&seed, FK_IS_SET, FK_IS_MORE);
            tests[i].value = edgy_number(&seed);
        }
        fk_rule any = {.any = true, .tests = tests, .to = random_between(&seed, 0, 1)};
        any.test_count = random_between(&seed, 1, 3);
        fk_builder_rule(builder, &any);
    }
    return must_finish(builder);
}

TEST(guards_on_numbers_change_no_outcome) {
    for (uint64_t round = 0; round < 500; round++) {
        fk_book *book = number_book(round), *unguarded = number_book(round);
        remove_guards(unguarded);
        uint64_t seed = round;
        for (int i = 0; i < 100; i++) {
            fk_actor actor = fk_actor_start(book, i % 2);
            fk_actor_set(&actor, book, 0, edgy_number(&seed));
            fk_actor_set(&actor, book, 1, edgy_number(&seed));
            fk_actor general = actor;
            fk_actor_advance(&actor, book, 0);
            fk_actor_advance(&general, unguarded, 0);
            assert_int_equal(actor.player.clip, general.player.clip);
        }
        fk_book_free(book);
        fk_book_free(unguarded);
    }
}

TEST(more_events_and_rules_than_the_tables_hold_still_work) {
    static const int events[20] = {0};
    fk_builder *builder = sheet_builder();
    const fk_step step = {.events = events, .event_count = 20};
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1, .steps = &step});
    fk_builder_clip(builder, &(fk_clip_plan){.name = "b", .count = 1});
    fk_test test = {fk_builder_input(builder, "n", FK_INPUT_NUMBER), FK_IS_EQUAL, 0};
    for (test.value = 1; test.value <= FK_MAX_RULES; test.value++)
        fk_builder_rule(builder, &(fk_rule){.to = 1, .tests = &test, .test_count = 1});
    fk_book *book = must_finish(builder);
    fk_actor actor = fk_actor_start(book, 0);
    int named = 0;
    for (int i = 0; i < 3; i++) {
        fk_events passed = fk_actor_advance(&actor, book, 70 * MS);
        for (fk_event event; fk_events_next(&passed, &event);)
            named += event.kind == FK_EVENT_NAMED;
    }
    assert_int_equal(named, 60);
    fk_actor_set(&actor, book, test.input, FK_MAX_RULES);
    assert_string_equal(events_text(fk_actor_advance(&actor, book, 0), book), "0:step b 0");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_cut_gives_what_the_general_path_does),
        cmocka_unit_test(the_usual_ways_to_write_rules_need_no_try_while_nothing_changes),
        cmocka_unit_test(rules_on_a_number_need_no_try_while_it_stays_in_its_clips_range),
        cmocka_unit_test(guards_on_numbers_change_no_outcome),
        cmocka_unit_test(more_events_and_rules_than_the_tables_hold_still_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
