/* Every way of saving is noticed, and nothing else is. */
#include "view/studio.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>

static void set_time(const char *path, struct timespec time) {
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0), 0);
}

static const char *old_file(const char *name, const char *text) {
    const char *path = scratch_text(name, text);
    set_time(path, (struct timespec){1000000000, 5000});
    return path;
}

static watch watching(const char *path) {
    watch w = {0};
    assert_true(watch_add(&w, path));
    assert_false(watch_has_changed(&w));
    return w;
}

static void assert_noticed(watch *w) {
    assert_true(watch_has_changed(w));
    watch_free(w);
}

TEST(a_save_of_the_same_size_in_the_same_second_is_noticed) {
    watch w = watching(old_file("a", "one"));
    set_time(scratch_text("a", "two"), (struct timespec){1000000000, 6000});
    assert_noticed(&w);
}

TEST(a_save_by_rename_is_noticed_even_with_the_same_time_and_size) {
    const char *fresh = old_file("b.new", "two");
    watch w = watching(old_file("b", "one"));
    assert_int_equal(rename(fresh, scratch_path("b")), 0);
    assert_noticed(&w);
}

TEST(a_file_that_goes_or_comes_is_noticed) {
    watch w = watching(old_file("c", "one"));
    remove(scratch_path("c"));
    assert_noticed(&w);
    w = watching(scratch_path("c"));
    scratch_text("c", "");
    assert_noticed(&w);
}

TEST(a_new_frame_in_a_folder_is_noticed) {
    old_file("frames/0", "");
    set_time(scratch_path("frames"), (struct timespec){1000000000, 0});
    watch w = watching(scratch_path("frames"));
    scratch_text("frames/1", "");
    assert_noticed(&w);
}

TEST(a_coarse_clock_is_not_trusted_until_it_has_ticked) {
    const char *path = scratch_text("d", "one");
    watch w = {0};
    set_time(path, (struct timespec){time(NULL) + 1, 0});
    assert_true(watch_add(&w, path));
    assert_noticed(&w);
    set_time(path, (struct timespec){time(NULL) + 3600, 0});
    w = watching(path);
    watch_free(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_the_same_size_in_the_same_second_is_noticed),
        cmocka_unit_test(a_save_by_rename_is_noticed_even_with_the_same_time_and_size),
        cmocka_unit_test(a_file_that_goes_or_comes_is_noticed),
        cmocka_unit_test(a_new_frame_in_a_folder_is_noticed),
        cmocka_unit_test(a_coarse_clock_is_not_trusted_until_it_has_ticked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
