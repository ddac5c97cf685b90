/* What `flickbook view` says when it cannot open a window. */
#include "support/support.h"

#if FK_WITH_SDL

TEST(with_no_display_it_points_to_render) {
    const char *const drivers[] = {"offscreen", "dummy", "no-such-driver"};
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++) {
        setenv("SDL_VIDEODRIVER", drivers[i], 1);
        tool_run run = run_tool("view '%s'", ART "hero.flick");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "no display");
        assert_contains(run.err, "flickbook render");
    }
}

TEST(bad_input_and_usage_are_refused_before_any_window) {
    tool_run run = run_tool("view missing.png");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "missing.png");
    run = run_tool("view '%s' --clip swim", ART "hero.flick");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "no clip named 'swim'");
    assert_int_equal(run_tool("view '%s' --density 0", ART "hero.flick").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_it_points_to_render),
        cmocka_unit_test(bad_input_and_usage_are_refused_before_any_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(it_says_that_it_was_built_without_the_viewer) {
    tool_run run = run_tool("view '%s'", ART "hero.flick");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "built without the viewer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_that_it_was_built_without_the_viewer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
