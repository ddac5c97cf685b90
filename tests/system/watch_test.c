/* Every way of saving is noticed once it has finished, and nothing else is. */
#include "support/support.h"
#include "system/disk.h"
#include "system/watch.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

static fk_watch watch;
static int64_t now;

static void set_time(const char *path, struct timespec time) {
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0), 0);
}

static const char *old_file(const char *name, const char *text) {
    const char *path = scratch_text(name, text);
    set_time(path, (struct timespec){1000000000, 5000});
    return path;
}

/* Polls every millisecond for a time, and counts the saves. */
static int saves_in(int64_t time) {
    int saves = 0;
    for (int64_t end = now + time; now < end;)
        saves += fk_watch_poll(&watch, now += 1000);
    return saves;
}

static int saves(void) {
    return saves_in(FK_WATCH_LONGEST_ROUND + 2 * FK_WATCH_QUIET);
}

static void start_afresh(void) {
    fk_watch_free(&watch);
    watch = fk_watch_start(NULL);
    now = watch.started;
}

static void start_watching(const char *path) {
    start_afresh();
    assert_true(fk_watch_add(&watch, path));
    assert_int_equal(saves(), 0);
}

TEST(a_save_of_the_same_size_in_the_same_second_is_noticed) {
    start_watching(old_file("a", "one"));
    set_time(scratch_text("a", "two"), (struct timespec){1000000000, 6000});
    assert_int_equal(saves(), 1);
}

TEST(a_save_by_rename_is_noticed_even_with_the_same_time_and_size) {
    const char *fresh = old_file("b.new", "two");
    start_watching(old_file("b", "one"));
    assert_int_equal(rename(fresh, scratch_path("b")), 0);
    assert_int_equal(saves(), 1);
}

TEST(a_file_that_goes_or_comes_is_noticed) {
    start_watching(old_file("c", "one"));
    remove(scratch_path("c"));
    assert_int_equal(saves(), 1);
    scratch_text("c", "");
    assert_int_equal(saves(), 1);
}

TEST(a_new_frame_in_a_folder_is_noticed_but_a_swap_file_is_not) {
    old_file("frames/0", "");
    set_time(scratch_path("frames"), (struct timespec){1000000000, 0});
    start_watching(scratch_path("frames"));
    scratch_text("frames/.0.swp", "");
    set_time(scratch_path("frames"), (struct timespec){1000000001, 0});
    assert_int_equal(saves(), 0);
    scratch_text("frames/1", "");
    assert_int_equal(saves(), 1);
}

/* The second save often falls within the same tick of the disk's clock as the first. */
TEST(a_file_that_was_just_saved_counts_only_if_it_is_saved_again) {
    for (int again = 0; again < 2; again++) {
        const char *path = scratch_text("d", "one");
        start_afresh();
        assert_true(fk_watch_add(&watch, path));
        if (again)
            scratch_text("d", "two");
        nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
        assert_int_equal(saves(), again);
    }
}

TEST(a_save_between_the_start_and_the_adding_is_noticed) {
    start_afresh();
    watch.started -= 1000000;
    assert_true(fk_watch_add(&watch, scratch_text("e", "one")));
    assert_int_equal(saves(), 1);
}

TEST(a_save_of_several_files_in_several_writes_counts_once_at_its_end) {
    static const char text[] = "a file that is written a little at a time";
    old_file("g", "");
    start_watching(old_file("f", ""));
    assert_true(fk_watch_add(&watch, scratch_path("g")));
    for (size_t size = 1; size < sizeof text; size++) {
        scratch_file(size % 2 ? "f" : "g", text, size);
        assert_int_equal(saves_in(FK_WATCH_QUIET / 2), 0);
    }
    assert_int_equal(saves(), 1);
}

TEST(many_files_take_turns_and_a_clock_that_is_set_back_does_not_stop_them) {
    enum { COUNT = 1000 };
    char path[4096];
    start_afresh();
    for (int i = 0; i < COUNT; i++) {
        snprintf(path, sizeof path, "%s%d", scratch_path("many"), i);
        assert_true(fk_watch_add(&watch, path));
    }
    assert_int_equal(saves_in(16000), 0);
    assert_int_equal(watch.next, 64);
    now -= 3600000000;
    scratch_text("many7", "");
    assert_int_equal(saves(), 1);
}

static bool is_export(const void *user, const char *name) {
    (void)user;
    return strncmp(name, "out", 3) == 0;
}

static int saves_after_writing(const char *name) {
    fk_own_names own = {is_export, NULL};
    fk_watch_before_writing(&watch, own);
    scratch_text(name, "new");
    fk_watch_after_writing(&watch, own);
    return saves();
}

TEST(only_the_programs_own_files_are_ignored_while_it_writes) {
    scratch_text("mixed/art", "old");
    start_watching(scratch_path("mixed"));
    assert_int_equal(saves_after_writing("mixed/out1"), 0);
    assert_int_equal(saves_after_writing("mixed/theirs"), 1);
    scratch_text("mixed/outfit", "saved before the writing began");
    assert_int_equal(saves_after_writing("mixed/out2"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_programs_own_files_are_ignored_while_it_writes),
        cmocka_unit_test(a_save_of_the_same_size_in_the_same_second_is_noticed),
        cmocka_unit_test(a_save_by_rename_is_noticed_even_with_the_same_time_and_size),
        cmocka_unit_test(a_file_that_goes_or_comes_is_noticed),
        cmocka_unit_test(a_new_frame_in_a_folder_is_noticed_but_a_swap_file_is_not),
        cmocka_unit_test(a_file_that_was_just_saved_counts_only_if_it_is_saved_again),
        cmocka_unit_test(a_save_between_the_start_and_the_adding_is_noticed),
        cmocka_unit_test(a_save_of_several_files_in_several_writes_counts_once_at_its_end),
        cmocka_unit_test(many_files_take_turns_and_a_clock_that_is_set_back_does_not_stop_them),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fk_watch_free(&watch);
    return failures;
}
