/* `--part`, on a pack and on the folder that it was made from. */
#include "support/support.h"

static int make_pack(void **state) {
    (void)state;
    scratch_copy("art/coin.png", ART "coin.png");
    scratch_copy("art/slime.png", ART "slime.png");
    scratch_text("art/coin.flick", "source coin.png cell 16x16\nclip spin\n");
    scratch_text("art/slime.flick", "source slime.png cell 16x16\nclip hop row 0\nclip melt row 1\n"
                                    "input hot flag\nrule hop -> melt if hot\n");
    return run_tool("pack art -o game.fkb").status;
}

static void assert_same_file(const char *a, const char *b) {
    size_t a_size = 0, b_size = 0;
    char *first = read_whole_file(scratch_path(a), &a_size);
    char *second = read_whole_file(scratch_path(b), &b_size);
    assert_true(first && second && a_size == b_size && memcmp(first, second, a_size) == 0);
    free(first);
    free(second);
}

TEST(info_lists_the_parts) {
    assert_contains(run_tool("info game.fkb").out, "\nparts: coin, slime\n");
    assert_contains(run_tool("info game.fkb --json").out, "\"parts\": [\"coin\", \"slime\"]");
    assert_null(strstr(run_tool("info game.fkb --part coin").out, "slime"));
    assert_null(strstr(run_tool("info art/coin.flick --json").out, "parts"));
}

TEST(a_part_gives_what_its_file_does) {
    const char *const commands[][2] = {{"trace %s --for 1s --set 250ms:hot=1 >%s", "txt"},
                                       {"render %s --clip melt -o %s", "gif"},
                                       {"pack %s -o %s", "fkb"}};
    const char *const inputs[] = {"game.fkb --part slime", "art --part slime"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        char alone[16], part[16];
        snprintf(alone, sizeof alone, "alone.%s", commands[i][1]);
        snprintf(part, sizeof part, "part.%s", commands[i][1]);
        assert_int_equal(run_tool(commands[i][0], "art/slime.flick", alone).status, 0);
        for (int from = 0; from < 2; from++) {
            assert_int_equal(run_tool(commands[i][0], inputs[from], part).status, 0);
            assert_same_file(alone, part);
        }
    }
    assert_int_equal(run_tool("unpack art --part coin -o frames").status, 0);
    assert_contains(run_tool("info frames").out, "8 drawings of 16x16");
}

TEST(an_unknown_part_is_named) {
    const char *const cases[][2] = {
        {"info game.fkb --part bat", "game.fkb: there is no part named 'bat'; it has coin, slime"},
        {"retro art --part bat --machine nes -o nes", "no part named 'bat'; it has coin, slime"},
        {"info art/coin.flick --part bat", "only a pack or a folder of several files has parts"},
        {"pack art --part bat -o bat.fkb",
         "art: there is no part named 'bat'; it has coin, slime"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tool_run run = run_tool("%s", cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
    }
    assert_int_equal(run_tool("init art/coin.png --part coin").status, 2);
    assert_int_equal(run_tool("init art/coin.png --facing left").status, 2);
    assert_null(strstr(run_tool("init --help").out, "--wear"));
    assert_non_null(strstr(run_tool("info --help").out, "--wear"));
}

TEST(what_only_the_whole_pack_loses_is_not_said_to_the_user_of_a_part) {
    scratch_copy("clash/coin.png", ART "coin.png");
    scratch_text("clash/a.flick", "tick 50\nsource coin.png\nclip a\ninput go flag\n");
    scratch_text("clash/b.flick", "tick 30\nsource coin.png\nclip b\ninput go number\n");
    const char *said = run_tool("pack clash -o whole.fkb").err;
    assert_contains(said, "its tick differs");
    assert_contains(said, "no inputs or rules");
    const char *const commands[] = {"info", "trace", "render -o b.apng", "pack -o b.fkb"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        tool_run run = run_tool("%s clash --part b", commands[i]);
        assert_int_equal(run.status, 0);
        assert_string_equal(run.err, "");
    }
    assert_contains(run_tool("info clash --part b --exclude none").err, "matches the exclusion");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_only_the_whole_pack_loses_is_not_said_to_the_user_of_a_part),

        cmocka_unit_test(info_lists_the_parts),
        cmocka_unit_test(a_part_gives_what_its_file_does),
        cmocka_unit_test(an_unknown_part_is_named),
    };
    return cmocka_run_group_tests(tests, make_pack, NULL);
}
