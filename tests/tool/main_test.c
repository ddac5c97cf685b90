/* The tool's usage, and `info`. */
#include "support/support.h"

#include <jansson.h>

#define HERO "'" ART "hero.png' --cell 32x32"

TEST(help_shows_examples_and_version_the_version) {
    assert_contains(run_tool("--help").out, "Examples:\n  flickbook info");
    assert_contains(run_tool("trace --help").out, "Examples:\n  flickbook trace");
    assert_contains(run_tool("help render").out, "-o, --output");
    assert_string_equal(run_tool("--version").out, "flickbook " FK_VERSION "\n");
}

TEST(bad_usage_is_status_2_and_bad_input_status_1) {
    const struct {
        const char *words, *message;
        int status;
    } faults[] = {
        {"", "Usage:", 2},
        {"dance", "no command 'dance'", 2},
        {"info", "no file", 2},
        {"info a b", "'b' is a second", 2},
        {"info a --colour", "no option --colour", 2},
        {"info a --cell", "--cell needs WxH", 2},
        {"trace a --clip --for 1s", "--clip needs NAME", 2},
        {"info a --cell 32 16", "'16' does not belong to any option", 2},
        {"info a --cell=big", "--cell: expected a size such as 32x32", 2},
        {"info a --json=yes", "takes no value", 2},
        {"trace " HERO " --for 5", "needs a unit", 2},
        {"trace " HERO " --dt 0ms", "more than 0", 2},
        {"trace " HERO " --speed fast", "--speed", 2},
        {"trace " HERO " --set x", "TIME:NAME=NUMBER", 2},
        {"trace " HERO " --set 1s:x=1", "no input named 'x'", 1},
        {"trace " HERO " --clip walk", "no clip named 'walk'; it has row0, row1", 1},
        {"info -- --absent.png", "--absent.png: cannot be read", 1},
        {"info - </dev/null", "standard input: it is empty", 1},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        tool_run run = run_tool("%s", faults[i].words);
        assert_contains(run.err, faults[i].message);
        assert_int_equal(run.status, faults[i].status);
        assert_string_equal(run.out, "");
    }
}

static void write_gameplay_flick(void) {
    scratch_text("g.flick",
                 "source \"" ART "coin.png\" cell 16x16 pivot bottom\n"
                 "clip \"a\x1B[2J\x7F\" frames 0-1 fps 30 then b box hit 1 2 3 4 point tip 5 6\n"
                 " step 1 event foot\nclip b frames 2-4 loop-from 1\ninput pace number\n"
                 "rule b -> b if pace > 1");
}

TEST(info_reads_well_and_keeps_control_characters_from_the_terminal) {
    write_gameplay_flick();
    assert_string_equal(run_tool("info g.flick").out,
                        "8 drawings of 16x16 on 1 page of 128x16, taking 8.0 KiB of memory\n\n"
                        "clip    steps      length  then\n"
                        "a?[2J?      2       67 ms  goes on to b\n"
                        "b           3      300 ms  loops from step 1\n\n"
                        "events: foot\ninputs: pace (number)\nrules: 1\n");
    assert_null(strpbrk(run_tool("trace g.flick").out, "\x1B\x7F"));
    assert_null(strpbrk(run_tool("trace g.flick --clip x").err, "\x1B\x7F"));
    assert_null(strpbrk(run_tool("info g.flick --json").out, "\x1B\x7F"));
}

TEST(info_json_has_every_step_and_exact_names) {
    write_gameplay_flick();
    json_t *info = json_loads(run_tool("info g.flick --json").out, 0, NULL);
    const char *name, *then, *box;
    int cell, width, loop_from;
    double ms, pivot;
    assert_int_equal(json_unpack(info, "{s{s[i]} s[{si s[F]}] s[{ss sn ss s[{sF s[{ss}]}]} {si}]}",
                                 "grid", "cell", &cell, "drawings", "width", &width, "pivot",
                                 &pivot, "clips", "name", &name, "loop_from", "then", &then,
                                 "steps", "ms", &ms, "boxes", "name", &box, "loop_from",
                                 &loop_from),
                     0);
    assert_string_equal(name, "a\x1B[2J\x7F");
    assert_string_equal(then, "b");
    assert_string_equal(box, "hit");
    assert_true(cell == 16 && width == 16 && pivot == 8 && loop_from == 1 && ms > 33.333 &&
                ms < 33.334);
    json_decref(info);
    assert_contains(run_tool("info " HERO " --pivot 3 -4.5 --json").out, "\"pivot\": [3, -4.5]");
}

TEST(help_starts_with_what_a_command_does_and_wraps_its_options) {
    const char *help = run_tool("render --help").out;
    assert_ptr_equal(strstr(help, "Write a clip as a GIF"), help);
    assert_contains(help,
                    "\n  --cell WxH            Cut a sprite sheet into cells of this size. `auto`\n"
                    "                        guesses the size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_starts_with_what_a_command_does_and_wraps_its_options),

        cmocka_unit_test(help_shows_examples_and_version_the_version),
        cmocka_unit_test(bad_usage_is_status_2_and_bad_input_status_1),
        cmocka_unit_test(info_reads_well_and_keeps_control_characters_from_the_terminal),
        cmocka_unit_test(info_json_has_every_step_and_exact_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
