/* No name from a file, and no file's own name, reaches a terminal as control characters. */
#include "base/memory.h"
#include "base/text.h"
#include "support/support.h"

/* Escape, bell, backspace, delete and the one-character escape, U+009B. */
#define NASTY "odd\033[2J\a\b\177\302\233"
#define NASTY_JSON "odd\\u001b[2J\\u0007\\r\\u007f\\u009b"

static int make_files(void **state) {
    (void)state;
    scratch_copy("in/" NASTY "/" NASTY "0.png", ART "coin.png");
    scratch_copy("in/" NASTY "/" NASTY "1.png", ART "coin.png");
    scratch_copy("in/sheet" NASTY ".png", ART "slime.png");
    scratch_text("good.flick",
                 "source in/sheet" NASTY ".png cell 16x15 prefix " NASTY "\n"
                 "clip a" NASTY " row 0 loop-from 1 box " NASTY " 0 0 1 1 point " NASTY " 1 1\n"
                 "step 0 event " NASTY "\n"
                 "clip b" NASTY " then a" NASTY "\n"
                 "input " NASTY " flag\n"
                 "rule a" NASTY " -> b" NASTY " if " NASTY "\n"
                 "rule any -> a" NASTY " if " NASTY " and not " NASTY "\n");
    scratch_text("bad.flick", "source " NASTY ".png\n");
    scratch_copy("atlas.png", ART "coin.png");
    scratch_text("atlas.json",
                 "{\"frames\":{\"" NASTY_JSON "\":{\"frame\":{\"x\":0,\"y\":0,\"w\":9,\"h\":9}}},"
                 "\"meta\":{\"image\":\"" NASTY_JSON "\",\"frameTags\":[{\"name\":\"" NASTY_JSON
                 "\","
                 "\"from\":0,\"to\":0,\"direction\":\"" NASTY_JSON "\"}]}}");
    return 0;
}

static void assert_harmless(const char *text, const char *command, const char *input) {
    bool harmless = fk_text_valid_length(text, strlen(text)) == strlen(text);
    for (const uint8_t *at = (const uint8_t *)text; *at; at++)
        if ((*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7F ||
            (at[0] == 0xC2 && at[1] < 0xA0))
            harmless = false;
    if (!harmless)
        fail_msg("`%s` prints a control character from %s", command, input);
}

TEST(no_command_prints_a_control_character) {
    const char *inputs[] = {"good.flick", "bad.flick", "atlas.json", "in", "in/sheet*"};
    const char *commands[] = {"info",
                              "info --json",
                              "trace --for 1s",
                              "trace --clip odd",
                              "trace --set 0ms:odd=1",
                              "render -o out/a.gif",
                              "render --clip odd -o out/a.png",
                              "unpack -o out",
                              "pack -o out/a.json",
                              "pack -o out/a.c",
                              "pack --max-size 4 -o out/a.fkb",
                              "retro --machine zx -o out",
                              "retro --machine nes -o out",
                              "retro --machine c64 -o out",
                              "init",
                              "init"};
    for (int i = 0; i < FK_COUNT(inputs); i++) {
        int mentions = 0;
        for (int k = 0; k < FK_COUNT(commands); k++) {
            tool_run run = run_tool("%s %s", commands[k], inputs[i]);
            assert_in_range(run.status, 0, 2);
            assert_harmless(run.out, commands[k], inputs[i]);
            assert_harmless(run.err, commands[k], inputs[i]);
            mentions += strstr(run.out, "[2J") || strstr(run.err, "[2J");
        }
        assert_true(mentions >= 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_prints_a_control_character),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
