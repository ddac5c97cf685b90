/* `pack --watch`, run as a user runs it. */
#include "support/support.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t tool;
static FILE *said;

static void start_watching(const char *input, const char *format, const char *output) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    if (!(tool = fork())) {
        signal(SIGINT, SIG_DFL);
        alarm(100); /* It must not outlive a test that has hung. */
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execl(BUILD_DIR "/flickbook", "flickbook", "pack", input, "--watch", "--format", format,
              "-o", output, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    said = fdopen(ends[0], "r");
    setvbuf(said, NULL, _IONBF, 0); /* What has not been read stays in the pipe, for poll. */
}

/* Reads on until the tool has said these words, and is watching again. */
static void wait_for(const char *words) {
    char line[1024];
    for (bool seen = false; fgets(line, sizeof line, said); seen |= strstr(line, words) != NULL)
        if (seen && strstr(line, "Watching"))
            return;
    fail_msg("the tool ended before it said '%s'", words);
}

static int stop_watching(void **state) {
    int status = -1;
    (void)state;
    kill(tool, SIGINT);
    waitpid(tool, &status, 0);
    fclose(said);
    return !WIFEXITED(status) || WEXITSTATUS(status) != 0;
}

static int clips_in(const char *name) {
    fk_book *book = must_load(scratch_path(name), NULL);
    int count = fk_clip_count(book);
    fk_book_free(book);
    return count;
}

TEST(each_save_is_exported_and_a_broken_one_loses_nothing) {
    const char *flick = scratch_text("a.flick", "source a.png cell 16x16\nclip one\n");
    start_watching(flick, "sheet", scratch_path("out.png"));
    wait_for("a.png");
    scratch_copy("a.png", ART "coin.png");
    wait_for("1 clip ");
    scratch_text("a.flick", "source a.png cell 16x16\nclip one\nclip two fps\n");
    wait_for("a.flick:3");
    assert_int_equal(clips_in("out.flick"), 1);
    scratch_text("a.flick", "source a.png cell 16x16\nclip one\nclip two fps 5\n");
    wait_for("2 clips");
    assert_int_equal(clips_in("out.flick"), 2);
}

TEST(a_new_file_in_a_folder_is_exported) {
    scratch_copy("art/spin1.png", ART "coin.png");
    start_watching(scratch_path("art"), "sheet", scratch_path("art/out.png"));
    wait_for("1 drawing,");
    scratch_copy("art/spin2.png", ART "slime.png");
    wait_for("2 drawings,");
}

TEST(its_own_files_in_a_watched_folder_are_not_a_save) {
    scratch_copy("own/spin1.png", ART "coin.png");
    start_watching(scratch_path("own"), "godot", scratch_path("own/out.tres"));
    wait_for("1 drawing,");
    assert_int_equal(poll(&(struct pollfd){.fd = fileno(said), .events = POLLIN}, 1, 500), 0);
    scratch_copy("own/outer.png", ART "slime.png");
    wait_for("2 drawings,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(its_own_files_in_a_watched_folder_are_not_a_save, stop_watching),

        cmocka_unit_test_teardown(each_save_is_exported_and_a_broken_one_loses_nothing,
                                  stop_watching),
        cmocka_unit_test_teardown(a_new_file_in_a_folder_is_exported, stop_watching)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
