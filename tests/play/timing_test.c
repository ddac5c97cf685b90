/* Ticks, fitted lengths, smooth movement and the values of events. */
#include "support/books.h"

#define TICK (FK_SECOND / 60)

static fk_book *tick_book(void) {
    return must_flick("clip idle frames 0\nclip jab frames 1-3 then idle\n step 0 hold 3t\n"
                      " step 1 hold 1t\n step 2 hold 2t\ninput punch trigger\n"
                      "rule idle -> jab if punch");
}

static const char *ticked_drawings(fk_actor *actor, const fk_book *book, bool ruled) {
    static char text[9];
    for (int i = 0; i < 8; i++) {
        if (ruled)
            fk_actor_tick(actor, book);
        else
            fk_player_tick(&actor->player, book);
        text[i] = (char)('0' + fk_player_sprite(&actor->player, book).drawing);
    }
    return text;
}

TEST(a_step_of_n_ticks_lasts_n_calls_however_its_clip_began) {
    fk_book *book = tick_book();
    for (int ruled = 0; ruled < 2; ruled++) {
        fk_actor actor = fk_actor_start(book, 1);
        assert_string_equal(ticked_drawings(&actor, book, ruled), "11123300");
        fk_player_play(&actor.player, book, 1);
        assert_string_equal(ticked_drawings(&actor, book, ruled), "11123300");
        fk_actor_set(&actor, book, 0, 1);
        assert_string_equal(ticked_drawings(&actor, book, ruled), ruled ? "11123300" : "00000000");
    }
    fk_book_free(book);
}

TEST(a_clip_that_is_entered_part_way_takes_its_tick) {
    fk_book *book = tick_book();
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, 2 * TICK);
    fk_player_switch(&player, book, 1);
    fk_player_tick(&player, book);
    assert_int_equal(fk_player_time(&player, book), 3 * TICK);
    fk_book_free(book);
}

TEST(a_fitted_clip_ends_in_the_very_tick_that_was_asked_for) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        fk_builder *builder = sheet_builder();
        fk_time hold = random_between(&seed, 5 * MS, 400 * MS);
        fk_builder_clip(builder, &(fk_clip_plan){"a", 1 + round % 7, .hold = hold, .once = true});
        fk_book *book = must_finish(builder);
        for (int ticks = 1; ticks <= 56; ticks++) {
            fk_player player = fk_player_start(book, 0);
            fk_player_fit(&player, book, ticks * TICK);
            int taken = 0;
            for (; !fk_player_is_finished(&player); taken++)
                fk_player_advance(&player, book, TICK);
            assert_int_equal(taken, ticks);
        }
        fk_book_free(book);
    }
}

TEST(fitting_is_exact_where_it_can_be_and_stays_within_the_speeds) {
    fk_book *book = must_flick("clip a frames 0-3");
    fk_player player = fk_player_start(book, 0), none = fk_player_start(book, FK_NONE);
    fk_player_fit(&player, book, 200 * MS);
    assert_int_equal(player.speed, 2 * FK_SPEED_NORMAL);
    fk_player_fit(&player, book, INT64_MAX);
    assert_int_equal(player.speed, 1);
    fk_player_fit(&player, book, -1);
    assert_int_equal(player.speed, INT32_MAX);
    fk_player_fit(&none, book, MS);
    assert_int_equal(none.speed, FK_SPEED_NORMAL);
    fk_book_free(book);
}

/* `dash` has a smooth step and a plain one. `stop` takes it to `slide` at the same phase. */
static fk_book *smooth_book(void) {
    const fk_step dash[] = {{.move_x = 7, .move_y = -1, .smooth = true}, {.move_x = 100}};
    const fk_step slide = {.move_x = 20, .smooth = true, .hold = 200 * MS, .flip = FK_FLIP_X};
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "dash", .count = 2, .steps = dash});
    fk_builder_clip(builder, &(fk_clip_plan){"slide", 1, &slide, .once = true});
    fk_test stop = {.input = fk_builder_input(builder, "stop", FK_INPUT_FLAG)};
    fk_builder_rule(builder,
                    &(fk_rule){.to = 1, .tests = &stop, .test_count = 1, .keep_phase = true});
    return must_finish(builder);
}

TEST(smooth_movement_follows_its_formula_in_both_directions) {
    fk_book *book = smooth_book();
    fk_player player = fk_player_start(book, 0);
    fk_vec2 at = {0, 0};
    for (int i = 1; i <= 200; i++) {
        fk_player_set_speed(&player, i <= 100 ? 1 : -1);
        fk_vec2 move = fk_player_advance(&player, book, MS).move;
        at = (fk_vec2){at.x + move.x, at.y + move.y};
        int ms = i <= 100 ? i : 200 - i, x = 256 * 7 * ms / 100, y = 256 * -1 * ms / 100;
        assert_true(at.x * 256 == (float)x && at.y * 256 == (float)y);
    }
    assert_true(fk_player_advance(&player, book, 2150 * MS).move.x == -11 * 107 + 3.5F);
    fk_book_free(book);
}

TEST(an_interrupted_step_keeps_its_part_and_a_jump_moves_nothing) {
    fk_book *book = smooth_book();
    fk_actor actor = fk_actor_start(book, 0);
    assert_true(fk_actor_advance(&actor, book, 50 * MS).move.x == 3.5F);
    fk_actor_set(&actor, book, 0, 1);
    assert_true(fk_actor_advance(&actor, book, 0).move.x == 0);
    assert_true(fk_actor_advance(&actor, book, 10 * MS).move.x == -1);
    fk_player_seek(&actor.player, book, 150 * MS);
    assert_true(fk_actor_advance(&actor, book, FK_SECOND).move.x == -5);
    fk_book_free(book);
}

TEST(a_crowd_reports_a_smooth_member_at_every_advance) {
    fk_book *book = smooth_book();
    fk_crowd *crowd = fk_crowd_create(book, 1, NULL, NULL);
    fk_crowd_add(crowd, fk_player_start(book, 0));
    for (int i = 0; i < 24; i++) {
        fk_crowd_advance(crowd, 25 * MS);
        int member;
        fk_events events;
        if (i % 8 < 4)
            assert_true(fk_crowd_next(crowd, &member, &events) && events.move.x == 1.75F);
    }
    fk_crowd_free(crowd);
    fk_book_free(book);
}

TEST(a_named_event_carries_its_own_values) {
    static const int ids[] = {0, 1};
    static const fk_value sound = {"sound", "thud", 0};
    static const fk_values values[] = {{NULL, 0}, {&sound, 1}};
    const fk_step step = {.events = ids, .event_count = 2, .event_values = values};
    fk_builder *builder = sheet_builder();
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .count = 1, .steps = &step});
    fk_book *book = must_finish(builder);
    fk_player player = fk_player_start(book, 0);
    int heard = 0;
    for (int i = 0; i < 3; i++) {
        fk_events events = fk_player_advance(&player, book, 70 * MS);
        for (fk_event event; fk_events_next(&events, &event); heard += event.id == 1)
            assert_string_equal(fk_value_text(event.values, "sound", ""),
                                event.id == 1 ? "thud" : "");
    }
    assert_int_equal(heard, 3);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_of_n_ticks_lasts_n_calls_however_its_clip_began),
        cmocka_unit_test(a_clip_that_is_entered_part_way_takes_its_tick),
        cmocka_unit_test(a_fitted_clip_ends_in_the_very_tick_that_was_asked_for),
        cmocka_unit_test(fitting_is_exact_where_it_can_be_and_stays_within_the_speeds),
        cmocka_unit_test(smooth_movement_follows_its_formula_in_both_directions),
        cmocka_unit_test(an_interrupted_step_keeps_its_part_and_a_jump_moves_nothing),
        cmocka_unit_test(a_crowd_reports_a_smooth_member_at_every_advance),
        cmocka_unit_test(a_named_event_carries_its_own_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
