/* `frame-data` says what a game sees when it calls fk_actor_tick. */
#include "support/support.h"

#include <jansson.h>

enum { CLIPS = 12, MOST_TICKS = 400 };

#define SOURCE "source \"" ART "hero.png\" cell 32x32\n"

static void write_fighter(void) {
    scratch_text("fighter.flick", SOURCE "clip idle frames 0 hold 30t\n"
                                         "clip jab frames 0-4 hold 2t then idle\n"
                                         "  step 1 box hit 0 0 4 4 damage=5 sound=\"tap\"\n"
                                         "  step 3 hold 1t box hit 0 0 4 4 damage=2.5\n"
                                         "  step 0 box guard 0 0 4 4\n"
                                         "input punch trigger buffer 8t\ninput meter number\n"
                                         "rule idle -> jab if punch\n"
                                         "rule jab -> jab if punch and meter >= 3 during 3-4\n"
                                         "rule jab -> jab at-end chance 15%\n"
                                         "rule any -> idle if meter < 0\n");
}

TEST(the_table_reads_as_published_ones_do) {
    write_fighter();
    assert_string_equal(
        run_tool("frame-data fighter.flick").out,
        "clip  start-up  active  recovery  total  on ticks  values\n"
        "idle         -       -         -     30\n"
        "jab          2   2(2)1         2      9  3-4, 7    damage=5 sound=\"tap\" / damage=2.5\n"
        "\n"
        "clip  cancel on ticks  into  if\n"
        "any   all              idle  meter < 0\n"
        "jab   7-9              jab   punch (buffer 8t) and meter >= 3\n"
        "      end              jab   chance 15%\n");
}

TEST(a_clip_with_no_box_lists_only_the_windows_that_its_rules_state) {
    scratch_text("dodger.flick", SOURCE "clip walk frames 0-3 hold 2t\n"
                                        "clip dodge frames 0-3 hold 2t then walk\n"
                                        "input roll trigger\ninput moving flag\n"
                                        "rule walk -> dodge if roll\n"
                                        "rule dodge -> walk if moving during 2-3\n");
    assert_string_equal(strstr(run_tool("frame-data dodger.flick").out, "\n\n"),
                        "\n\nclip   cancel on ticks  into  if\n"
                        "dodge  5-8              walk  moving\n");
    assert_contains(run_tool("frame-data dodger.flick --clip walk --json").out, "\"cancels\": []");
}

TEST(json_has_the_same_for_any_box) {
    write_fighter();
    assert_string_equal(
        run_tool("frame-data fighter.flick --box guard --clip jab --json").out,
        "{\"box\": \"guard\", \"tick_ms\": 16.6666666667, \"clips\": [{\"name\": \"jab\", "
        "\"startup\": 0, \"active\": [[1, 2]], \"recovery\": 7, \"total\": 9, \"boxes\": "
        "[{\"ticks\": [1, 2], \"values\": {}}], \"cancels\": [{\"to\": \"jab\", \"ticks\": [[7, "
        "9]], \"at_end\": false, \"if\": [{\"input\": \"punch\", \"is\": \"set\"}, {\"input\": "
        "\"meter\", \"is\": \">=\", \"value\": 3}]}, {\"to\": \"jab\", \"ticks\": [], \"at_end\": "
        "true, \"if\": [], \"chance\": 15}, {\"to\": \"idle\", \"ticks\": [[1, 9]], \"at_end\": "
        "false, \"if\": [{\"input\": \"meter\", \"is\": \"<\", \"value\": 0}]}]}]}\n");
    tool_run run = run_tool("frame-data fighter.flick --box gaurd");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "no box named 'gaurd'; it has guard, hit");
}

/* Holds are whole ticks, or else milliseconds that are often less than a tick. */
static void write_random_clip(FILE *file, uint64_t *seed, int number) {
    static const char *const orders[] = {"once", "once reverse", "once pingpong", "passes 2"};
    int count = random_between(seed, 1, 8), first = random_between(seed, 0, count - 1);
    fprintf(file, "clip c%d frames 0-%d %s\n", number, count - 1,
            orders[random_between(seed, 0, 3)]);
    for (int i = 0; i < count; i++) {
        bool in_ticks = number % 2;
        fprintf(file, "step %d hold %d%s", i, random_between(seed, 1, in_ticks ? 5 : 70),
                in_ticks ? "t" : "ms");
        if (random_between(seed, 0, 1))
            fprintf(file, " box hit 0 0 8 8 damage=%d", random_between(seed, 0, 2));
        fputc('\n', file);
    }
    fprintf(file, "rule c%d -> other if press during %d-%d\n", number, first,
            random_between(seed, first, count - 1));
}

/* For each tick from 1: a bit for each damage that would land, and whether a press then cancels. */
typedef struct observed {
    int total;
    unsigned damages[MOST_TICKS];
    bool cancels[MOST_TICKS];
} observed;

static unsigned damage_of(const fk_book *book, int clip, int step) {
    const fk_step *found = fk_step_get(book, clip, step);
    return found->box_count ? 1U << (int)fk_value_number(found->boxes->values, "damage", 9) : 0;
}

static observed play(const fk_book *book, int clip) {
    observed seen = {0};
    fk_actor actor = fk_actor_start(book, clip);
    for (int tick = 1;; tick++) {
        fk_events events = fk_actor_tick(&actor, book);
        for (fk_event event; fk_events_next(&events, &event);)
            if (event.kind == FK_EVENT_STEP)
                seen.damages[tick] |= damage_of(book, clip, event.step);
        if (fk_player_is_finished(&actor.player))
            return seen;
        seen.total = tick;
        seen.damages[tick] |= damage_of(book, clip, actor.player.step);
        fk_actor pressed = actor;
        fk_actor_set(&pressed, book, 0, 1);
        fk_actor_tick(&pressed, book);
        seen.cancels[tick] = pressed.player.clip != clip;
    }
}

static int end_of(json_t *run, size_t end) {
    return (int)json_integer_value(json_array_get(run, end));
}

static bool runs_hold(json_t *runs, int tick) {
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (end_of(json_array_get(runs, i), 0) <= tick &&
            tick <= end_of(json_array_get(runs, i), 1))
            return true;
    return false;
}

static unsigned damages_at(json_t *boxes, int tick) {
    unsigned damages = 0;
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        int first, last, damage;
        assert_int_equal(json_unpack(json_array_get(boxes, i), "{s[ii] s{si}}", "ticks", &first,
                                     &last, "values", "damage", &damage),
                         0);
        damages |= first <= tick && tick <= last ? 1U << damage : 0;
    }
    return damages;
}

static void assert_agrees(json_t *row, const observed *seen) {
    json_t *startup, *active, *recovery, *boxes, *window;
    int total, first = 0, last = 0;
    assert_int_equal(json_unpack(row, "{so so so si so s[{so}]}", "startup", &startup, "active",
                                 &active, "recovery", &recovery, "total", &total, "boxes", &boxes,
                                 "cancels", "ticks", &window),
                     0);
    assert_int_equal(total, seen->total);
    for (int tick = 1; tick < MOST_TICKS; tick++) {
        assert_int_equal(runs_hold(active, tick), seen->damages[tick] != 0);
        assert_int_equal(damages_at(boxes, tick), seen->damages[tick]);
        assert_int_equal(runs_hold(window, tick), seen->cancels[tick]);
        first = first || !seen->damages[tick] ? first : tick;
        last = seen->damages[tick] ? tick : last;
    }
    assert_true(json_is_null(startup) == !first && json_is_null(recovery) == !first);
    assert_int_equal(json_integer_value(startup), first ? first - 1 : 0);
    assert_int_equal(json_integer_value(recovery), first && last < total ? total - last : 0);
}

TEST(it_agrees_with_a_run_tick_by_tick) {
    for (uint64_t round = 1; round <= 30; round++) {
        uint64_t seed = round;
        const char *path = scratch_path("random.flick");
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fprintf(file, "tick %d\n" SOURCE "input press trigger\n", round % 3 ? 60 : 25);
        for (int i = 0; i < CLIPS; i++)
            write_random_clip(file, &seed, i);
        fputs("clip other frames 9\n", file);
        fclose(file);
        fk_book *book = must_load(path, NULL);
        json_t *table = json_loads(run_tool("frame-data random.flick --json").out, 0, NULL);
        for (int i = 0; i < CLIPS; i++) {
            observed seen = play(book, i);
            assert_agrees(json_array_get(json_object_get(table, "clips"), i), &seen);
        }
        json_decref(table);
        fk_book_free(book);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_reads_as_published_ones_do),
        cmocka_unit_test(a_clip_with_no_box_lists_only_the_windows_that_its_rules_state),
        cmocka_unit_test(json_has_the_same_for_any_box),
        cmocka_unit_test(it_agrees_with_a_run_tick_by_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
