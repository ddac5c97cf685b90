/* Depfiles with awkward names, read by the real Make and Ninja. */
#include "base/memory.h"
#include "support/support.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define PACK "'" BUILD_DIR "/flickbook' pack in.flick -o out.fkb --depfile out.d && touch packed"

typedef struct awkward {
    const char *name;
    bool ninja_reads_it;
} awkward;

static const awkward names[] = {
    {"a:b.png", true},          {"art/c:d.png", true},       {"two words.png", true},
    {"#1.png", true},           {"$(x)$.png", true},         {"100%.png", true},
    {"[old] a.png", true},      {"art (old)/w%d.png", true}, {"to do:/w%d.png", true},
    {"кадр {1},+@!.png", true}, {"a;b.png", false},          {"a=b.png", false},
    {"a|b.png", false},         {"a\tb.png", false},         {"it's.png", false},
    {"a&b*.png", false},        {"x;y/w%d.png", false}};

static int shell(const char *command) {
    char line[1024];
    snprintf(line, sizeof line, "cd '%s' && MAKEFLAGS= %s >log 2>&1", scratch_path(""), command);
    return system(line);
}

/* Says whether the build ran the pack. */
static bool build(const char *tool) {
    remove(scratch_path("packed"));
    if (shell(tool) != 0)
        fail_msg("%s", read_whole_file(scratch_path("log"), NULL));
    return access(scratch_path("packed"), F_OK) == 0;
}

static void set_time(const char *path, struct timespec time) {
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0), 0);
}

static void name_in_flick(const char *name) {
    char text[128];
    snprintf(text, sizeof text, "source \"%s%s\"\nclip a\n", name[1] == ':' ? "./" : "", name);
    scratch_text("in.flick", text);
}

static void check_name(const char *tool, const char *name, bool is_exact) {
    char file[64];
    snprintf(file, sizeof file, "%s", name);
    char *number = strstr(file, "%d");
    if (number)
        memcpy(number, "1.png", sizeof "1.png");
    const char *image = scratch_copy(file, ART "coin.png");
    name_in_flick(name);
    remove(scratch_path("out.fkb"));
    assert_true(build(tool));
    if (is_exact && build(tool))
        fail_msg("%s packed '%s' again for no reason", tool, name);

    struct stat output;
    assert_int_equal(stat(scratch_path("out.fkb"), &output), 0);
    set_time(image, (struct timespec){.tv_sec = output.st_mtime + 2});
    if (!build(tool))
        fail_msg("%s missed a change to '%s'", tool, name);

    remove(image);
    name_in_flick(ART "coin.png");
    assert_true(build(tool)); /* The deleted file does not stop it. */
}

/* CI must not pass by leaving a test out. */
static void require(const char *command) {
    if (shell(command) == 0)
        return;
    const char *ci = getenv("CI");
    if (ci && strcmp(ci, "true") == 0)
        fail_msg("this test needs '%s' to work", command);
    skip();
}

TEST(make_notices_each_change_and_no_more) {
    require("make --version");
    scratch_text("Makefile", "out.fkb:\n\t" PACK "\n-include out.d\n");
    for (int i = 0; i < FK_COUNT(names); i++)
        check_name("make", names[i].name, true);
}

TEST(ninja_misses_no_change) {
    require("ninja --version");
    scratch_text("build.ninja", "rule pack\n command = " PACK "\n depfile = out.d\n"
                                "build out.fkb: pack\n");
    for (int i = 0; i < FK_COUNT(names); i++)
        check_name("ninja", names[i].name, names[i].ninja_reads_it);
}

TEST(a_name_that_ninja_cannot_read_is_warned_of) {
    scratch_copy("a;b.png", ART "coin.png");
    scratch_copy("a:b.png", ART "coin.png");
    assert_string_equal(run_tool("pack 'a;b.png' --cell whole -o x.fkb --depfile x.d").err,
                        "x.d: Ninja may be unable to read the name 'a;b.png', and will then pack "
                        "again at every build; rename that file\n");
    assert_string_equal(run_tool("pack a:b.png --cell whole -o x.fkb --depfile x.d").err, "");
    char *text = read_whole_file(scratch_path("x.d"), NULL);
    assert_string_equal(text, "x.fkb: \\\n  a\\:b.png\n\na\\:b.png:\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_notices_each_change_and_no_more),
        cmocka_unit_test(ninja_misses_no_change),
        cmocka_unit_test(a_name_that_ninja_cannot_read_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
