#include "support/books.h"

#define ADVANCE(player, ms) events_text(fk_player_advance(&(player), book, (ms)*MS), book)

static int drawing_of(const fk_player *player, const fk_book *book) {
    return fk_player_sprite(player, book).drawing;
}

TEST(the_first_step_is_reported_once_by_the_first_advance) {
    fk_book *book = must_flick("clip a frames 0-1\n step 0 event foot event dust");
    fk_player player = fk_player_start(book, 0);
    assert_string_equal(ADVANCE(player, 0), "0:step a 0, 0:foot, 0:dust");
    assert_string_equal(ADVANCE(player, 99), "");
    assert_string_equal(ADVANCE(player, 101),
                        "1:step a 1, 101:loop a, 101:step a 0, 101:foot, 101:dust");
    assert_string_equal(ADVANCE(player, -500), "");
    fk_book_free(book);
}

TEST(a_one_shot_finishes_at_its_end_and_its_last_drawing_stays) {
    fk_book *book = must_flick("clip a frames 3-4 once");
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, 200 * MS - 1);
    assert_false(fk_player_is_finished(&player));
    assert_string_equal(events_text(fk_player_advance(&player, book, 1), book), "0:finish a");
    assert_true(fk_player_is_finished(&player));
    assert_string_equal(ADVANCE(player, 1000), "");
    assert_int_equal(drawing_of(&player, book), 4);
    fk_book_free(book);
}

TEST(asking_for_the_same_clip_changes_nothing_but_restarting_does) {
    fk_book *book = must_flick("clip a frames 0-3");
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, 250 * MS);
    fk_player before = player;
    fk_player_play(&player, book, 0);
    fk_player_switch(&player, book, 0);
    fk_player_play(&player, book, FK_NONE);
    fk_player_restart(&player, book, 1);
    assert_memory_equal(&player, &before, sizeof player);
    fk_player_restart(&player, book, 0);
    assert_string_equal(ADVANCE(player, 0), "0:step a 0");
    fk_book_free(book);
}

TEST(switching_keeps_the_phase_even_between_very_long_clips) {
    fk_book *book = must_flick("clip a frames 0-3 hold 3600s\nclip b frames 8-13 hold 7200s");
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, 9000 * FK_SECOND);
    fk_player_switch(&player, book, 1);
    assert_int_equal(fk_player_time(&player, book), 27000 * FK_SECOND);
    assert_string_equal(ADVANCE(player, 0), "0:step b 11");
    fk_book_free(book);
}

TEST(a_paused_player_keeps_its_place_and_its_speed) {
    fk_book *book = must_flick("clip a frames 0-3");
    fk_player player = fk_player_start(book, 0);
    fk_player_set_speed(&player, 2);
    fk_player_advance(&player, book, 20 * MS);
    fk_player_pause(&player, true);
    assert_true(fk_player_is_paused(&player));
    assert_string_equal(ADVANCE(player, 5000), "");
    fk_player_pause(&player, false);
    assert_string_equal(ADVANCE(player, 30), "30:step a 1");
    fk_book_free(book);
}

TEST(seeking_wraps_in_the_loop_stops_at_the_ends_and_reports_nothing) {
    fk_book *book =
        must_flick("clip a frames 0-3 loop-from 2\nclip b frames 4-5 once\nclip c frames 6 then b");
    fk_player player = fk_player_start(book, 0);
    fk_player_seek(&player, book, 1150 * MS);
    assert_int_equal(fk_player_time(&player, book), 350 * MS);
    assert_string_equal(ADVANCE(player, 0), "");
    fk_player_seek(&player, book, -1);
    assert_int_equal(fk_player_time(&player, book), 0);

    fk_player_play(&player, book, 1);
    fk_player_seek(&player, book, INT64_MAX);
    assert_true(fk_player_is_finished(&player));
    fk_player_play(&player, book, 2);
    fk_player_seek(&player, book, FK_SECOND);
    assert_string_equal(ADVANCE(player, 1), "0:finish c, 0:step b 4");
    fk_book_free(book);
}

TEST(backwards_a_loop_wraps_within_its_looping_part) {
    fk_book *book = must_flick("clip a frames 0-3 loop-from 2\n step 3 event foot");
    fk_player player = fk_player_start(book, 0);
    fk_player_seek(&player, book, 250 * MS);
    fk_player_set_speed(&player, -1);
    assert_string_equal(ADVANCE(player, 200), "50:loop a, 50:step a 3, 50:foot, 150:step a 2");
    fk_player_seek(&player, book, 150 * MS);
    assert_string_equal(ADVANCE(player, 1000), "50:step a 0");
    assert_int_equal(fk_player_time(&player, book), 0);
    fk_book_free(book);
}

TEST(a_finished_clip_plays_backwards_to_its_start_and_gives_its_movement_back) {
    fk_book *book = must_flick("clip a frames 0-2 once move 3 1");
    fk_player player = fk_player_start(book, 0);
    assert_true(fk_player_advance(&player, book, FK_SECOND).move.x == 9);
    fk_player_set_speed(&player, -1);
    fk_events events = fk_player_advance(&player, book, FK_SECOND);
    assert_string_equal(events_text(events, book), "100:step a 1, 200:step a 0");
    assert_true(events.move.x == -9 && events.move.y == -3);
    assert_false(fk_player_is_finished(&player));
    fk_book_free(book);
}

TEST(stopping_at_the_end_finishes_the_loop_and_can_be_taken_back) {
    fk_book *book = must_flick("clip a frames 0-1\nclip b frames 2 then a");
    fk_player player = fk_player_start(book, 0);
    fk_player_advance(&player, book, 250 * MS);
    fk_player_stop_at_end(&player, book, true);
    assert_string_equal(ADVANCE(player, 1000), "50:step a 1, 150:finish a");
    fk_player_stop_at_end(&player, book, false);
    assert_string_equal(ADVANCE(player, 100), "0:step a 0, 100:step a 1");

    fk_player_play(&player, book, 1);
    fk_player_stop_at_end(&player, book, true);
    assert_string_equal(ADVANCE(player, 1000), "0:step b 2, 100:finish b");
    fk_player_stop_at_end(&player, book, false);
    assert_string_equal(ADVANCE(player, 0), "0:step a 0");
    fk_book_free(book);
}

TEST(an_advance_sums_the_movement_of_the_steps_that_ended) {
    fk_book *book =
        must_flick("clip a frames 0-3\n step 0 move 2 0\n step 1 move 3 0\n step 2 move 5 -1\n"
                   " step 3 move 100 0\nclip left like a flip x");
    fk_player right = fk_player_start(book, 0), left = fk_player_start(book, 1);
    fk_vec2 move = fk_player_advance(&right, book, 350 * MS).move;
    assert_true(move.x == 10 && move.y == -1);
    assert_true(fk_player_advance(&left, book, 350 * MS).move.x == -10);
    fk_place place = fk_at(7, 7);
    place.flip = FK_FLIP_X;
    place.scale_x = 2;
    assert_true(fk_place_vector(place, move).x == -20);
    fk_book_free(book);
}

TEST(a_player_with_no_clip_is_harmless) {
    fk_book *book = must_flick("clip a frames 0-1");
    fk_player player = fk_player_start(book, fk_clip_find(book, "missing"));
    assert_string_equal(ADVANCE(player, 1000), "");
    assert_string_equal(events_text(fk_player_walk(&player, book, 5), book), "");
    fk_player_seek(&player, book, 5);
    fk_player_stop_at_end(&player, book, false);
    assert_null(fk_player_sprite(&player, book).book);
    assert_true(fk_player_is_finished(&player) && fk_player_is_valid(&player, book));
    fk_player_switch(&player, book, 0);
    assert_string_equal(ADVANCE(player, 0), "0:step a 0");
    fk_book_free(book);
}

TEST(reloading_follows_the_name_and_keeps_the_phase) {
    fk_book *old = must_flick("clip a frames 0-3\nclip gone frames 9");
    fk_book *book = must_flick("clip new frames 7\nclip a frames 8-15 hold 25ms");
    fk_player player = fk_player_start(old, 0), lost = fk_player_start(old, 1);
    fk_player_advance(&player, old, 300 * MS);
    assert_true(fk_player_reload(&player, old, book));
    assert_int_equal(drawing_of(&player, book), 14);
    assert_string_equal(ADVANCE(player, 0), "");
    assert_false(fk_player_reload(&lost, old, book));
    assert_string_equal(ADVANCE(lost, 0), "0:step new 7");
    fk_book_free(old);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_step_is_reported_once_by_the_first_advance),
        cmocka_unit_test(a_one_shot_finishes_at_its_end_and_its_last_drawing_stays),
        cmocka_unit_test(asking_for_the_same_clip_changes_nothing_but_restarting_does),
        cmocka_unit_test(switching_keeps_the_phase_even_between_very_long_clips),
        cmocka_unit_test(a_paused_player_keeps_its_place_and_its_speed),
        cmocka_unit_test(seeking_wraps_in_the_loop_stops_at_the_ends_and_reports_nothing),
        cmocka_unit_test(backwards_a_loop_wraps_within_its_looping_part),
        cmocka_unit_test(a_finished_clip_plays_backwards_to_its_start_and_gives_its_movement_back),
        cmocka_unit_test(stopping_at_the_end_finishes_the_loop_and_can_be_taken_back),
        cmocka_unit_test(an_advance_sums_the_movement_of_the_steps_that_ended),
        cmocka_unit_test(a_player_with_no_clip_is_harmless),
        cmocka_unit_test(reloading_follows_the_name_and_keeps_the_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
