/* The examples with no display, run from a folder that has no art. */
#include "support/support.h"

#include <sys/wait.h>

/* What it printed, until the next run. */
static const char *run_example(const char *words, int expected_status) {
    static char *printed;
    char command[4096];
    snprintf(command, sizeof command,
             "cd '%s' && SDL_VIDEODRIVER=dummy '" BUILD_DIR "/examples/'%s >out 2>&1",
             scratch_path(""), words);
    int status = system(command);
    free(printed);
    printed = read_whole_file(scratch_path("out"), NULL);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
        fail_msg("%s: %s", words, printed);
    return printed;
}

TEST(the_demo_saves_a_gif_and_says_where) {
    remove(BUILD_DIR "/walk.gif");
    assert_contains(run_example("walk", 0), BUILD_DIR "/walk.gif");
    fk_book *film = must_load(BUILD_DIR "/walk.gif", NULL);
    assert_int_equal(fk_drawing_get(film, 0)->width, 640);
    assert_int_equal(fk_clip_get(film, 0)->length, 6 * FK_SECOND);
    assert_in_range(fk_drawing_count(film), 150, 180);
    fk_book_free(film);
}

#define UP_TO_A_SLIME "courier --script 36r 1rj 46r "

TEST(the_courier_lands_a_hit_only_if_he_strikes) {
    assert_string_equal(run_example(UP_TO_A_SLIME "1x 30", 0), "hits 1, coins 2, hurts 0\n");
    assert_string_equal(run_example(UP_TO_A_SLIME "31r", 0), "hits 0, coins 2, hurts 1\n");
}

TEST(rewinding_undoes_the_hit_and_lets_it_happen_again) {
    assert_contains(run_example(UP_TO_A_SLIME "1x 30 31b", 0), "hits 0");
    assert_contains(run_example(UP_TO_A_SLIME "1x 30 31b 1x 30", 0), "hits 1");
    assert_contains(run_example(UP_TO_A_SLIME "999b", 0), "coins 0");
}

TEST(the_bombers_fire_hurts_whoever_waits_below) {
    assert_contains(run_example("courier --script 600", 0), "hurts 0");
    assert_null(strstr(run_example("courier --script 125r 900", 0), "hurts 0"));
}

TEST(the_courier_says_what_it_cannot_do) {
    assert_contains(run_example("courier --script right", 1), "number of ticks");
    assert_contains(run_example("courier absent.flick", 1), "absent.flick");
    assert_contains(run_example("courier", 1), "no display");
}

TEST(the_fox_faces_where_he_last_walked_and_stops_at_walls) {
    assert_string_equal(run_example("village --script 10l 1", 0),
                        "idle left at 67 86, hits 0, sword\n");
    assert_contains(run_example("village --script 10r", 0), "walk right at 85 86");
    assert_contains(run_example("village --script 10d", 0), "walk down at 76 95");
    assert_contains(run_example("village --script 200u", 0), "walk up at 76 56");
    assert_contains(run_example("village --script 1u 1x 10l", 0), "attack up");
}

TEST(the_fox_changes_his_hat_and_his_weapon) {
    assert_contains(run_example("village --script 1h 1h 1g", 0), "hits 0, wizard, mallet\n");
    assert_contains(run_example("village --script 4h 2g", 0), "hits 0\n");
}

#define UP_TO_A_RABBIT "54r 10 "

TEST(a_swing_hits_once_and_only_in_front) {
    assert_contains(run_example("village --script " UP_TO_A_RABBIT "1x 40", 0), "hits 1");
    assert_contains(run_example("village --script " UP_TO_A_RABBIT "1l 1x 40", 0), "hits 0");
}

/* Films a script, and counts the pixels of a colour in the last frame. */
static int count_in_film(const char *game, const char *script, fk_colour colour) {
    static uint8_t pixels[512 * 288][4];
    char words[256];
    snprintf(words, sizeof words, "%s --film %s.gif %s", game, game, script);
    run_example(words, 0);
    snprintf(words, sizeof words, "%s.gif", game);
    fk_book *film = must_load(scratch_path(words), NULL);
    assert_int_equal(fk_drawing_get(film, 0)->width * fk_drawing_get(film, 0)->height, 512 * 288);
    assert_true(fk_drawing_read(film, fk_drawing_count(film) - 1, pixels[0], NULL));
    fk_book_free(film);
    remove(scratch_path(words));
    int count = 0;
    for (int i = 0; i < 512 * 288; i++)
        count += memcmp(pixels[i], &colour, 4) == 0;
    return count / 4; /* The film is twice as wide and as high as the game. */
}

TEST(a_villager_is_recoloured_outlined_when_near_and_white_when_hit) {
    const fk_colour snow = {228, 232, 238, 255}, outline = {255, 250, 160, 255},
                    white = {255, 255, 255, 255};
    assert_true(count_in_film("village", "30u", snow) > 30);
    assert_int_equal(count_in_film("village", "30u", outline), 0);
    assert_true(count_in_film("village", UP_TO_A_RABBIT, outline) > 50);
    assert_true(count_in_film("village", UP_TO_A_RABBIT "1x 7", white) < 50);
    assert_true(count_in_film("village", UP_TO_A_RABBIT "1x 13", white) > 200);
}

TEST(either_fighter_can_land_the_combo_but_not_too_slowly) {
    assert_string_equal(run_example("fight --script 30rL 1x 12 1x 16 1x 60", 0),
                        "round 1, health 100 and 66, hits 3, full combos 1\n");
    assert_string_equal(run_example("fight --script 30rL 1X 12 1X 16 1X 60", 0),
                        "round 1, health 66 and 100, hits 3, full combos 1\n");
    assert_string_equal(run_example("fight --script 30rL 1x 40 1x 40", 0),
                        "round 1, health 100 and 88, hits 2, full combos 0\n");
}

TEST(blows_in_the_same_tick_both_land) {
    assert_contains(run_example("fight --script 30rL 1xX 40", 0), "health 94 and 94");
}

TEST(a_game_refuses_art_that_lacks_one_of_its_parts) {
    assert_contains(run_example("village '" ART "fight'", 1), "no hero.flick");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_saves_a_gif_and_says_where),
        cmocka_unit_test(the_courier_lands_a_hit_only_if_he_strikes),
        cmocka_unit_test(rewinding_undoes_the_hit_and_lets_it_happen_again),
        cmocka_unit_test(the_bombers_fire_hurts_whoever_waits_below),
        cmocka_unit_test(the_courier_says_what_it_cannot_do),
        cmocka_unit_test(the_fox_faces_where_he_last_walked_and_stops_at_walls),
        cmocka_unit_test(the_fox_changes_his_hat_and_his_weapon),
        cmocka_unit_test(a_swing_hits_once_and_only_in_front),
        cmocka_unit_test(a_villager_is_recoloured_outlined_when_near_and_white_when_hit),
        cmocka_unit_test(either_fighter_can_land_the_combo_but_not_too_slowly),
        cmocka_unit_test(blows_in_the_same_tick_both_land),
        cmocka_unit_test(a_game_refuses_art_that_lacks_one_of_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
