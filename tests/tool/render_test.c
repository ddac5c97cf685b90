/* The commands `render` and `unpack`. */
#include "support/letters.h"

#include <unistd.h>

#define IMAGES FIXTURES "image/"

static void check_picture(const char *name, int drawing, const char *letters) {
    fk_book *book = must_load(scratch_path(name), NULL);
    assert_string_equal(spell_drawing(book, drawing), letters);
    fk_book_free(book);
}

static void check_refused(tool_run run, int status, const char *message) {
    assert_int_equal(run.status, status);
    assert_contains(run.err, message);
}

TEST(render_takes_its_flags) {
    tool_run run = run_tool("render '%s' --cell 1x1 --clip row3 --scale 2 --flip x "
                            "--background blue -o out/row.gif",
                            IMAGES "interlaced.gif");
    assert_int_equal(run.status, 0);
    check_picture("out/row.gif", 0, "WW WW");

    run = run_tool("render '%s' --flip xy --background blue -o f%%02d.png", IMAGES "disposal.gif");
    assert_int_equal(run.status, 0);
    check_picture("f03.png", 0, "WRB RRR");
}

TEST(unpack_keys_what_is_piped) {
    tool_run run =
        run_tool("unpack - --key 10f010 --tolerance 40 -o keyed < '%s'", IMAGES "piped.apng");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    check_picture("keyed/0.png", 0, "RRR RRR");
    check_picture("keyed/1.png", 0, "RRR R.R");
}

TEST(mistakes_are_named) {
    scratch_copy("in.gif", IMAGES "disposal.gif");
    check_refused(run_tool("render in.gif"), 2, "-o");
    check_refused(run_tool("render in.gif --flip z -o a.gif"), 2, "x, y or xy");
    check_refused(run_tool("render in.gif --scale 0 -o a.gif"), 2, "--scale");
    check_refused(run_tool("render in.gif --background sky -o a.gif"), 2, "--background");
    check_refused(run_tool("render in.gif -o a.mp4"), 2, ".apng");
    check_refused(run_tool("render in.gif --clip run -o a.gif"), 1, "run");
    check_refused(run_tool("unpack in.gif -o in.gif"), 1, "in.gif");
    assert_int_not_equal(access(scratch_path("a.gif"), F_OK), 0);
}

TEST(an_input_is_never_written_over) {
    scratch_copy("self.gif", IMAGES "disposal.gif");
    assert_int_equal(symlink(".", scratch_path("here")), 0);
    check_refused(run_tool("render self.gif --flip x -o here/self.gif"), 1, "also an input");
    check_refused(run_tool("render - --flip x -o self.gif < self.gif"), 1, "also an input");
    check_picture("self.gif", 3, "RRR .RW");
    assert_int_equal(unlink(scratch_path("here")), 0);

    scratch_copy("frames/1.png", IMAGES "rgb.png");
    scratch_copy("frames/2.png", IMAGES "rgba.png");
    check_refused(run_tool("unpack frames -o frames"), 1, "1.png: this output is also an input");
    assert_int_not_equal(access(scratch_path("frames/0.png"), F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_takes_its_flags),
        cmocka_unit_test(unpack_keys_what_is_piped),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(an_input_is_never_written_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
