/* Writing a set of files: failures, links, signals, and two writers at once. */
#include "support/support.h"
#include "system/disk.h"
#include "system/output.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool add_text(fk_outputs *outputs, const char *name, const char *text) {
    fk_buffer content = {.bytes = (uint8_t *)text, .size = strlen(text)};
    return fk_outputs_add(outputs, scratch_path(name), &content, NULL);
}

static fk_outputs start_forced(fk_error *error) {
    fk_outputs outputs = fk_outputs_start(NULL, error);
    outputs.force = true;
    return outputs;
}

static bool write_text(const char *name, const char *text, fk_error *error) {
    fk_outputs outputs = start_forced(error);
    return fk_outputs_finish(&outputs, add_text(&outputs, name, text));
}

static void assert_holds(const char *name, const char *expected) {
    char *text = read_whole_file(scratch_path(name), NULL);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

static void count_name(void *count, const char *name) {
    *(int *)count += *name != '.';
}

static int count_files(const char *folder) {
    int count = 0;
    assert_true(fk_disk_list(scratch_path(folder), count_name, &count));
    return count;
}

static int wait_for(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(outputs_take_their_names_only_when_all_are_written) {
    scratch_text("out/kept", "old");
    fk_error error;
    fk_outputs outputs = start_forced(&error);
    assert_true(add_text(&outputs, "out/kept", "new"));
    assert_false(fk_outputs_finish(&outputs, add_text(&outputs, "out/kept/under", "new")));
    assert_contains(error.message, "kept/under: cannot be written");
    assert_holds("out/kept", "old");
    assert_int_equal(count_files("out"), 1);
}

TEST(a_failure_removes_only_the_empty_folders_that_it_made) {
    assert_true(fk_disk_make_folder(scratch_path("old")));
    fk_outputs outputs = start_forced(NULL);
    assert_true(add_text(&outputs, "old/new/deep/a", "a"));
    assert_false(fk_outputs_finish(&outputs, false));
    assert_int_equal(count_files("old"), 0);
    outputs = start_forced(NULL);
    assert_true(add_text(&outputs, "old/new/deep/a", "a"));
    scratch_text("old/new/theirs", "b");
    assert_false(fk_outputs_finish(&outputs, false));
    assert_int_equal(count_files("old/new"), 1);
    assert_holds("old/new/theirs", "b");
}

TEST(an_empty_or_equal_file_needs_no_force) {
    scratch_text("empty", "");
    scratch_text("equal", "new");
    fk_outputs outputs = fk_outputs_start(NULL, NULL);
    assert_true(fk_outputs_finish(&outputs, add_text(&outputs, "empty", "new") &&
                                                add_text(&outputs, "equal", "new")));
    assert_holds("empty", "new");
}

TEST(a_replaced_file_keeps_its_permissions) {
    struct stat info;
    assert_int_equal(chmod(scratch_text("private", "old"), 0640), 0);
    assert_true(write_text("private", "new", NULL));
    assert_int_equal(stat(scratch_path("private"), &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
}

TEST(a_link_is_written_through) {
    scratch_text("links/real/file", "old");
    assert_int_equal(symlink("real/file", scratch_path("links/near")), 0);
    assert_int_equal(symlink(scratch_path("links/near"), scratch_path("links/far")), 0);
    assert_int_equal(symlink("new/file", scratch_path("links/dangling")), 0);
    assert_true(write_text("links/far", "one", NULL) && write_text("links/dangling", "two", NULL));
    assert_holds("links/real/file", "one");
    assert_holds("links/new/file", "two");
    assert_holds("links/dangling", "two");

    fk_error error;
    fk_outputs outputs = start_forced(&error);
    assert_false(fk_outputs_finish(&outputs, add_text(&outputs, "links/near", "a") &&
                                                 add_text(&outputs, "links/real/file", "b")));
    assert_contains(error.message, "also an output");
    assert_int_equal(symlink("circle", scratch_path("links/circle")), 0);
    assert_false(write_text("links/circle", "three", &error));
    assert_contains(error.message, "circle: cannot be written");
}

/* The signal comes after `added` of the two files. */
static int write_with_signal(int number, void (*handler)(int), int added) {
    pid_t child = fork();
    if (child)
        return wait_for(child);
    signal(number, handler);
    fk_outputs outputs = start_forced(NULL);
    bool ok = true;
    for (int i = 1; i <= 2; i++) {
        ok = ok && add_text(&outputs, i == 1 ? "stopped/a" : "stopped/b", "new");
        if (i == added)
            raise(number);
    }
    _exit(!fk_outputs_finish(&outputs, ok));
}

static void carry_on(int number) {
    (void)number;
}

TEST(a_signal_ends_the_process_and_leaves_only_the_old_files) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    scratch_text("stopped/a", "old");
    for (int i = 0; i < FK_COUNT(signals) * 2; i++) {
        int status = write_with_signal(signals[i / 2], SIG_DFL, 1 + i % 2);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i / 2]);
        assert_holds("stopped/a", "old");
        assert_int_equal(count_files("stopped"), 1);
    }
    assert_int_equal(write_with_signal(SIGINT, carry_on, 1), 0);
    assert_int_equal(write_with_signal(SIGHUP, SIG_IGN, 1), 0);
    assert_holds("stopped/b", "new");
}

static const char *numbered(int number) {
    static char name[32];
    snprintf(name, sizeof name, "race/%d", number);
    return name;
}

/* Each writer stops with its files ready, and they are all let go together. */
static pid_t start_writer(const char *text, int files) {
    pid_t child = fork();
    if (child) {
        assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
        return child;
    }
    fk_outputs outputs = start_forced(NULL);
    bool ok = true;
    for (int i = 0; ok && i < files; i++)
        ok = add_text(&outputs, numbered(i), text);
    raise(SIGSTOP);
    _exit(!fk_outputs_finish(&outputs, ok));
}

TEST(writers_at_once_do_not_mix_their_files) {
    enum { FILES = 40 };
    scratch_text(numbered(0), "old");
    for (int round = 0; round < 10; round++) {
        pid_t writers[] = {start_writer("a", FILES), start_writer("b", FILES),
                           start_writer("c", FILES)};
        for (int i = 0; i < FK_COUNT(writers); i++)
            kill(writers[i], SIGCONT);
        for (int i = 0; i < FK_COUNT(writers); i++)
            assert_int_equal(wait_for(writers[i]), 0);
        char *first = read_whole_file(scratch_path(numbered(0)), NULL);
        for (int i = 1; i < FILES; i++)
            assert_holds(numbered(i), first);
        free(first);
        assert_int_equal(count_files("race"), FILES);
    }
}

TEST(a_writer_waits_for_the_lock) {
    scratch_text(numbered(0), "old");
    pid_t writer = start_writer("new", 1);
    intptr_t lock = fk_disk_lock(scratch_path("race"));
    kill(writer, SIGCONT);
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    assert_holds(numbered(0), "old");
    fk_disk_unlock(lock);
    assert_int_equal(wait_for(writer), 0);
    assert_holds(numbered(0), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outputs_take_their_names_only_when_all_are_written),
        cmocka_unit_test(a_failure_removes_only_the_empty_folders_that_it_made),
        cmocka_unit_test(an_empty_or_equal_file_needs_no_force),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(a_signal_ends_the_process_and_leaves_only_the_old_files),
        cmocka_unit_test(writers_at_once_do_not_mix_their_files),
        cmocka_unit_test(a_writer_waits_for_the_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
