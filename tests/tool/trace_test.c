/* Runs the .flick files in cases/. In one, "# trace: ARGS" starts a run; the "#> " lines after it
 * are its output, however the time is cut, or "#! TEXT" asks for a failure that says TEXT. */
#include "support/support.h"

#include <glob.h>

/* Without quotes, and with a space for each tab, the two forms of a line are the same. */
static void append_plain(char *plain, const char *text, size_t length) {
    plain += strlen(plain);
    for (size_t i = 0; i < length; i++)
        if (text[i] != '"')
            *plain++ = (char)(text[i] == '\t' ? ' ' : text[i]);
    *plain = 0;
}

static void check_run(const char *path, const char *line, const char *cut) {
    size_t length = strcspn(line, "\r\n");
    tool_run run = run_tool("trace '%s' %.*s --dt %s", path, (int)length, line, cut);
    char want[4096] = "", got[4096] = "";
    while (line += length + strspn(line + length, "\r\n"),
           line[0] == '#' && strchr(">!", line[1])) {
        length = strcspn(line, "\r\n");
        append_plain(want, line + 3, length - 3);
        if (line[1] == '!') {
            assert_int_equal(run.status, 1);
            assert_contains(run.err, want);
            want[0] = 0;
        } else {
            append_plain(want, "\n", 1);
        }
    }
    append_plain(got, run.out, strnlen(run.out, sizeof got - 1));
    if (strcmp(got, want) != 0)
        fail_msg("%s gave\n%s%s\nand not\n%s", path, got, run.err, want);
}

TEST(each_case_gives_the_trace_in_its_comments) {
    glob_t found;
    assert_int_equal(glob(PROJECT_DIR "/tests/tool/cases/*/*.flick", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *text = read_whole_file(found.gl_pathv[i], NULL);
        const char *start = "# trace:", *run = strstr(text, start);
        assert_non_null(run);
        for (; run; run = strstr(run + 1, start)) {
            check_run(found.gl_pathv[i], run + strlen(start), "16.667ms");
            check_run(found.gl_pathv[i], run + strlen(start), "3600s");
        }
        free(text);
    }
    globfree(&found);
}

TEST(a_trace_lasts_the_clips_length_unless_told) {
    tool_run run = run_tool("trace - --cell 64x16 --fps 3 --speed 2 <'" ART "coin.png'");
    assert_string_equal(
        run.out,
        "0\tstep\tall\t0\n166.667\tstep\tall\t1\n333.333\tloop\tall\n333.333\tstep\tall\t0\n");
}

TEST(a_trace_lasts_until_every_setting_has_acted) {
    scratch_text("late.flick", "source \"" ART "coin.png\"\nclip a once\nclip b once\n"
                               "input go flag\nrule a -> b if go");
    assert_string_equal(run_tool("trace late.flick --set 2s:go=1").out,
                        "0\tstep\ta\t0\n100\tfinish\ta\n2000\tstep\tb\t0\n2100\tfinish\tb\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_gives_the_trace_in_its_comments),
        cmocka_unit_test(a_trace_lasts_the_clips_length_unless_told),
        cmocka_unit_test(a_trace_lasts_until_every_setting_has_acted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
