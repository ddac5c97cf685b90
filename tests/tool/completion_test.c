/* The completion scripts. tests/outside/completion.zsh also presses Tab in real shells. */
#include "support/support.h"

/* Gives what bash would offer for the last of these words. */
static const char *offered(const char *words) {
    scratch_text("ask.bash", ". ./script.bash\n"
                             "compopt() { echo \"<$2>\"; }\n"
                             "COMP_WORDS=(flickbook \"$@\") COMP_CWORD=$#\n"
                             "_flickbook flickbook \"${!#}\"\n"
                             "echo \"${COMPREPLY[@]}\"\n");
    tool_run run = run_tool("--completion bash >script.bash && bash ask.bash %s", words);
    assert_string_equal(run.err, "");
    return run.out;
}

TEST(bash_offers_what_can_come_next) {
    const char *const cases[][2] = {{"re", "render retro\n"},
                                    {"help fr", "frame-data\n"},
                                    {"pack --for", "--format --force\n"},
                                    {"trace --for", "--for\n"},
                                    {"info --ce", "--cell\n"},
                                    {"pack --format go", "godot godot3\n"},
                                    {"retro a --machine = ''", "c64 nes zx\n"},
                                    {"info --cell ''", "\n"},
                                    {"info --json ''", "<default>\n\n"},
                                    {"info -- --j", "<default>\n\n"},
                                    {"render a -o ''", "<default>\n\n"},
                                    {"unpack a -o ''", "<dirnames>\n\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(offered(cases[i][0]), cases[i][1]);
}

TEST(zsh_is_given_choices_paths_and_quoted_help) {
    const char *script = run_tool("--completion zsh").out;
    assert_contains(script, "]:choice:(c64 nes zx)'");
    assert_contains(script, "]:DIR:_files -/'");
    assert_contains(script, "each clip'\\''s name.]:TEXT: '");
    assert_contains(script, "]:TIME\\:NAME=N: '");
}

TEST(another_shell_is_bad_usage) {
    tool_run run = run_tool("--completion fish");
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_int_equal(run_tool("--completion").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bash_offers_what_can_come_next),
        cmocka_unit_test(zsh_is_given_choices_paths_and_quoted_help),
        cmocka_unit_test(another_shell_is_bad_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
