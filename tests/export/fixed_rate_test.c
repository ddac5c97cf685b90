#include "export/fixed_rate.h"
#include "support/books.h"

static fk_fixed_rate rate_of(const char *statements, fk_time shortest, int64_t *repeats) {
    fk_book *book = must_flick(statements);
    fk_fixed_rate rate = fk_clip_fixed_rate(book, 0, shortest);
    int64_t total = 0;
    for (int i = 0; i < fk_clip_get(book, 0)->step_count; i++)
        total += repeats[i] = fk_step_repeats(fk_step_get(book, 0, i), rate);
    assert_int_equal(total, rate.count);
    fk_book_free(book);
    return rate;
}

TEST(holds_with_a_common_divisor_are_exact) {
    int64_t repeats[3] = {0};
    fk_fixed_rate rate = rate_of("clip a frames 0-2 hold 100ms\nstep 1 hold 250ms\n", MS, repeats);
    assert_true(rate.error == 0 && fk_frames_per_second(rate) == 20);
    assert_true(repeats[0] == 2 && repeats[1] == 5 && repeats[2] == 2);
    assert_int_equal(rate_of("clip a frames 0-2 hold 1ms\n", 50 * MS, repeats).count, 3);
}

TEST(other_holds_take_the_fewest_frames_that_are_near) {
    int64_t repeats[2] = {0};
    fk_fixed_rate rate =
        rate_of("clip a frames 0-1 hold 100ms\nstep 1 hold 133ms\n", 5 * MS, repeats);
    assert_true(repeats[0] == 3 && repeats[1] == 4 && rate.error > 0 && rate.error < MS);
    rate = rate_of("clip a frames 0-1 hold 100ms\nstep 1 hold 4ms\n", 20 * MS, repeats);
    assert_true(repeats[1] == 0 && rate.error == 4 * MS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_with_a_common_divisor_are_exact),
        cmocka_unit_test(other_holds_take_the_fewest_frames_that_are_near)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
