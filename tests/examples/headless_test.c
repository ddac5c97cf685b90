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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_saves_a_gif_and_says_where),
        cmocka_unit_test(the_courier_lands_a_hit_only_if_he_strikes),
        cmocka_unit_test(rewinding_undoes_the_hit_and_lets_it_happen_again),
        cmocka_unit_test(the_bombers_fire_hurts_whoever_waits_below),
        cmocka_unit_test(the_courier_says_what_it_cannot_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
