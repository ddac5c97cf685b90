/* How the tool starts the editor, and what they say when no window can be opened. */
#include "support/support.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A program names each library that it links, and each call that it takes from one. */
static bool names(const char *program, const char *word) {
    size_t size, length = strlen(word);
    char *bytes = read_whole_file(program, &size);
    assert_non_null(bytes);
    bool found = false;
    for (size_t i = 0; !found && i + length <= size; i++)
        found = bytes[i] == *word && memcmp(bytes + i, word, length) == 0;
    free(bytes);
    return found;
}

/* Runs a scratch file as the tool, and checks that it fails with a message. */
static void assert_says(const char *name, const char *message) {
    char command[1024];
    snprintf(command, sizeof command, "cd '%s' && ./%s edit missing.png 2>said", scratch_path(""),
             name);
    int status = system(command);
    assert_int_equal(WEXITSTATUS(status), 1);
    char *said = read_whole_file(scratch_path("said"), NULL);
    assert_contains(said, message);
    free(said);
}

TEST(the_tool_links_nothing_for_a_window) {
    const char *const words[] = {"libSDL", "SDL_Init", "libpango", "libcairo"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        assert_false(names(BUILD_DIR "/flickbook", words[i]));
    assert_true(!FK_WITH_SDL || names(BUILD_DIR "/flickbook-editor", "SDL_Init"));
}

TEST(a_tool_with_no_editor_says_what_to_install) {
    chmod(scratch_copy("alone", BUILD_DIR "/flickbook"), 0755);
    assert_says("alone", "install SDL2 and Pango");
    scratch_text("flickbook-editor", "");
    assert_says("alone", "flickbook-editor cannot be started: ");
}

#if FK_WITH_SDL

TEST(the_editor_is_found_through_a_link_and_gets_its_words_whole) {
    assert_int_equal(symlink(BUILD_DIR "/flickbook", scratch_path("linked")), 0);
    assert_says("linked", "missing.png");
    assert_contains(run_tool("view -- '-a \"b\" $c; é.png'").err, "-a \"b\" $c; é.png");
}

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
        cmocka_unit_test(the_tool_links_nothing_for_a_window),
        cmocka_unit_test(a_tool_with_no_editor_says_what_to_install),
        cmocka_unit_test(the_editor_is_found_through_a_link_and_gets_its_words_whole),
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
        cmocka_unit_test(the_tool_links_nothing_for_a_window),
        cmocka_unit_test(a_tool_with_no_editor_says_what_to_install),
        cmocka_unit_test(it_says_that_it_was_built_without_the_viewer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
