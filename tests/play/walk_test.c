#include "support/books.h"

#include <math.h>

#define WALK(player, pixels) events_text(fk_player_walk(&(player), book, pixels), book)

TEST(the_frame_number_is_the_position_in_both_directions) {
    fk_book *book = must_flick("clip a frames 0-3 hold 110ms move 2 0");
    fk_player player = fk_player_start(book, 0);
    uint64_t seed = 1;
    int x = 8000;
    float moved = 0;
    for (int i = 0; i < 5000; i++) {
        int pixels = random_between(&seed, -20, 20);
        moved += fk_player_walk(&player, book, pixels).move.x;
        x += pixels;
        assert_int_equal(player.step, x / 2 % 4);
        assert_int_equal((int)moved, x / 2 * 2 - 8000);
    }
    fk_book_free(book);
}

TEST(fractions_add_up_exactly_whatever_the_stride) {
    fk_book *book = must_flick("clip a frames 0-1 hold 7ms move 11 0\n step 1 event foot");
    fk_player player = fk_player_start(book, 0);
    for (int i = 0; i < 109; i++)
        fk_player_walk(&player, book, 0.1);
    assert_int_equal(player.step, 0);
    assert_string_equal(WALK(player, 0.1), "0:step a 1, 0:foot");
    assert_int_equal(fk_player_time(&player, book), 7 * MS);
    fk_book_free(book);
}

TEST(a_step_with_no_movement_is_passed_and_a_clip_with_none_stays_put) {
    fk_book *book =
        must_flick("clip a frames 0-2 move 3 4\n step 1 move 0 0\nclip still frames 5-6\n"
                   "clip settles frames 7-8 loop-from 1\n step 0 move 1 0");
    fk_player player = fk_player_start(book, 0);
    assert_string_equal(WALK(player, 5), "0:step a 0, 0:step a 1, 0:step a 2");
    fk_player_play(&player, book, 1);
    assert_string_equal(WALK(player, 100), "0:step still 5");
    fk_player_play(&player, book, 2);
    assert_string_equal(WALK(player, 100), "0:step settles 7, 0:step settles 8");
    assert_string_equal(WALK(player, -100), "");
    assert_string_equal(WALK(player, NAN), "");
    fk_book_free(book);
}

TEST(a_clip_that_does_not_loop_ends_the_walk) {
    fk_book *book = must_flick("clip a frames 0-1 once move 4 0");
    fk_player player = fk_player_start(book, 0);
    assert_string_equal(WALK(player, 100), "0:step a 0, 0:step a 1, 0:finish a");
    assert_string_equal(WALK(player, 1), "");
    assert_string_equal(WALK(player, -100), "0:step a 0");
    assert_int_equal(fk_player_time(&player, book), 0);
    fk_book_free(book);
}

TEST(an_actor_walks_by_the_stride_of_the_clip_that_its_rules_choose) {
    fk_book *book = must_flick("clip idle frames 0\nclip walk frames 1-2 move 2 0\n"
                               "clip run frames 3-4 hold 30ms move 10 0\n"
                               "input moving flag\ninput fast flag\nrule idle -> walk if moving\n"
                               "rule walk -> run if fast at-end\nrule run -> idle if not moving");
    fk_actor actor = fk_actor_start(book, 0);
    assert_string_equal(events_text(fk_actor_walk(&actor, book, 3), book), "0:step idle 0");
    fk_actor_set(&actor, book, 0, 1);
    assert_string_equal(events_text(fk_actor_walk(&actor, book, 3), book),
                        "0:step walk 1, 0:step walk 2");
    fk_actor_set(&actor, book, 1, 1);
    assert_string_equal(events_text(fk_actor_walk(&actor, book, 16), book),
                        "0:loop walk, 0:step run 3, 0:step run 4");
    assert_int_equal(fk_player_time(&actor.player, book), 45 * MS);
    fk_actor_walk(&actor, book, 2e8 + 10);
    assert_int_equal(fk_player_time(&actor.player, book), 15 * MS);
    fk_actor_set(&actor, book, 0, 0);
    assert_string_equal(events_text(fk_actor_walk(&actor, book, 0), book), "0:step idle 0");
    fk_book_free(book);
}

TEST(a_walk_ends_if_the_rules_keep_it_from_every_step_that_moves) {
    fk_book *book = must_flick("clip a frames 0-2\n step 2 move 5 0\nrule a -> a during 1");
    fk_actor actor = fk_actor_start(book, 0);
    assert_true(fk_actor_walk(&actor, book, 100).move.x == 0);
    assert_int_equal(actor.player.step, 0);
    fk_book_free(book);
}

TEST(smooth_steps_give_back_the_distance_that_was_walked) {
    fk_builder *builder = sheet_builder();
    const fk_step steps[] = {{.move_x = 4, .smooth = true}, {.move_x = 8, .smooth = true}};
    fk_builder_clip(builder, &(fk_clip_plan){.name = "a", .steps = steps, .count = 2});
    fk_book *book = must_finish(builder);
    fk_actor actor = fk_actor_start(book, 0);
    for (int quarters = -60; quarters < 60; quarters++)
        assert_true(fk_actor_walk(&actor, book, quarters / 4.0).move.x == (float)quarters / 4);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_number_is_the_position_in_both_directions),
        cmocka_unit_test(fractions_add_up_exactly_whatever_the_stride),
        cmocka_unit_test(a_step_with_no_movement_is_passed_and_a_clip_with_none_stays_put),
        cmocka_unit_test(a_clip_that_does_not_loop_ends_the_walk),
        cmocka_unit_test(an_actor_walks_by_the_stride_of_the_clip_that_its_rules_choose),
        cmocka_unit_test(a_walk_ends_if_the_rules_keep_it_from_every_step_that_moves),
        cmocka_unit_test(smooth_steps_give_back_the_distance_that_was_walked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
