#include "retro/converting.h"

TEST(the_report_has_the_colours_the_budget_and_the_command) {
    tool_run run = run_tool("retro '" ART "8bit/runner.flick' --machine c64 -o out");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "#fff4da -> $01 #ffffff white");
    assert_contains(run.out, "       384      81     465      24  run_left\n");
    assert_contains(run.out, "Mirroring saved 0 and cost 384");
    assert_contains(run.out, "768 of 16384 bytes of the video bank");
    assert_contains(run.out, "162 of 10240 bytes for tables");
    assert_contains(run.out, "(cd ./out && cl65 ");
}

TEST(the_command_finds_any_folder) {
    static const char *const folders[] = {"-x", "a b", "it's $HOME; `x` \"%s\\", "line\n",
                                          "\033[1m"};
    for (int i = 0; i < FK_COUNT(folders); i++) {
        setenv("FOLDER", folders[i], 1);
        tool_run run =
            run_tool("retro '" ART "8bit/scout.flick' --machine nes --output=\"$FOLDER\"");
        const char *command = strstr(run.out, "(cd "), *end = strstr(run.out, "cl65");
        assert_true(command && end && strcspn(command, "\n\033") == strlen(command) - 1);
        char line[1024];
        snprintf(line, sizeof line, "cd '%s' && %.*s test -f tiles.chr)", scratch_path(""),
                 (int)(end - command), command);
        assert_int_equal(system(line), 0);
    }
}

TEST(names_become_labels_that_differ) {
    write_picture(2, 1, "a", "\nclip \"a b\"\nclip a-b\nclip A_B_2\nstep 0 event \"x; y\"");
    assert_int_equal(run_tool("retro art.flick --machine zx -o names").status, 0);
    char *book = read_whole_file(scratch_path("names/book.inc"), NULL);
    assert_contains(book, "CLIP_A_B_2      equ 1 ");
    assert_contains(book, "CLIP_A_B_2_2    equ 2 ");
    assert_contains(book, "FK_DO_EVENT, EVENT_X__Y\n");
    free(book);
    assert_string_equal(fk_safe_name_of("a\nb\033").text, "a?b?");
}

TEST(bad_art_and_bad_usage_write_nothing) {
    write_picture(2, 1, "a~", "\nclip a");
    tool_run run = run_tool("retro art.flick --machine zx -o none");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "art.flick: drawing 0");
    static const char *const flags[] = {"", "--machine vic", "--machine zx --video ntsc",
                                        "--machine nes --masks none", "--machine zx --shifts 3"};
    for (int i = 0; i < FK_COUNT(flags); i++)
        assert_int_equal(run_tool("retro art.flick -o none %s", flags[i]).status, 2);
    assert_null(read_whole_file(scratch_path("none/book.inc"), NULL));
}

static void *allocate_until_spent(void *left, size_t size) {
    return (*(int *)left)-- ? malloc(size) : NULL;
}

static void release(void *left, void *memory) {
    (void)left;
    free(memory);
}

TEST(each_allocation_may_fail) {
    fk_book *book = must_load(write_picture(2, 1, "a", "\nclip a\nstep 0 event e"), NULL);
    for (fk_machine machine = FK_MACHINE_C64; machine <= FK_MACHINE_ZX; machine++) {
        for (int allowed = 0, left = -1; left < 0; allowed++) {
            left = allowed;
            fk_retro_options options = {.allocator = {allocate_until_spent, release, &left}};
            fk_error error = {0};
            bool saved = fk_save_retro(book, machine, scratch_path("starved"), &options, &error);
            assert_int_equal(saved, left >= 0);
            assert_int_equal(error.status, saved ? FK_OK : FK_ERROR_MEMORY);
        }
    }
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_has_the_colours_the_budget_and_the_command),
        cmocka_unit_test(the_command_finds_any_folder),
        cmocka_unit_test(names_become_labels_that_differ),
        cmocka_unit_test(bad_art_and_bad_usage_write_nothing),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, forget_conversion);
}
