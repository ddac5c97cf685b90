/* The numbers in a written .flick. With an argument, they are written in that locale. */
#include "flick/write.h"
#include "support/books.h"

#include <locale.h>

static void assert_written(fk_buffer *out, const char *text) {
    fk_buffer_append(out, "", 1);
    assert_string_equal((const char *)out->bytes, text);
    fk_buffer_free(out);
}

TEST(a_pivot_has_few_digits_and_no_exponent) {
    fk_buffer out = fk_buffer_start(NULL);
    fk_source_options options = {.pivot_kind = FK_PIVOT_AT, .pivot = {0.1F, -1e-5F}};
    fk_flick_put_source(&out, "a.png", &options);
    assert_written(&out, "source a.png pivot 0.1 -0.00001\n");
}

TEST(holds_and_values_have_a_point) {
    fk_buffer out = fk_buffer_start(NULL);
    fk_flick_put_hold(&out, FK_SECOND / 40, true);
    fk_buffer_print(&out, " ");
    fk_flick_put_hold(&out, FK_MILLISECOND * 33 / 2, false);
    fk_buffer_print(&out, " ");
    fk_flick_put_value(&out, &(fk_value){.name = "volume", .number = 2.5e-7});
    assert_written(&out, "hold 1.5t hold 16.5ms volume=0.00000025");
}

TEST(what_a_flick_cannot_hold_is_changed_and_reported) {
    const fk_value values[] = {{"урон", NULL, 3}, {"a b\xC2\xA0#", "x\ny", 0}, {"empty", "", 0}};
    fk_buffer out = fk_buffer_start(NULL);
    assert_true(fk_flick_put_values(&out, (fk_values){.items = values, .count = 1}));
    assert_false(fk_flick_put_values(&out, (fk_values){.items = values + 1, .count = 1}));
    assert_false(fk_flick_put_values(&out, (fk_values){.items = values + 2, .count = 1}));
    assert_false(fk_flick_put_named(&out, "event", "two\nlines"));
    assert_written(&out, " урон=3 a_b__=\"x y\"  event \"two lines\"");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pivot_has_few_digits_and_no_exponent),
        cmocka_unit_test(holds_and_values_have_a_point),
        cmocka_unit_test(what_a_flick_cannot_hold_is_changed_and_reported)};
    if (argc > 1 && !setlocale(LC_NUMERIC, argv[1]))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
