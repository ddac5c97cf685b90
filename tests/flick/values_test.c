/* Values and pivots, and the words for timing in combat. */
#include "support/scripts.h"

TEST(a_value_belongs_to_what_comes_before_it) {
    fk_book *book = must_flick(
        "clip a frames 0-2 2x=1 cost=-.5 box body 0 0 1 1 soft=yes\n"
        " step 0-1 armour=2 event plain event go sound=\"a \"\"b\"\", #c \" hold 1t n=\"12\" "
        "box hit 0 0 1 1 damage=0.000000000001 point hand 0 0 angle=90\n"
        " step 0 armour=3 event late\nclip b like a cost=7 kind=1.2.3");
    const fk_step *step = facing_sprite(book, "b", 0, NULL).step;
    fk_values a = fk_clip_get(book, 0)->values, b = fk_clip_get(book, 1)->values;
    assert_true(a.count == 2 && fk_value_number(a, "cost", 0) == -0.5);
    assert_true(b.count == 3 && fk_value_number(b, "cost", 0) == 7 && fk_value_number(b, "2x", 0));
    assert_string_equal(fk_value_text(b, "kind", ""), "1.2.3");
    assert_true(step->values.count == 1 && step->values.items->number == 3);
    assert_true(fk_value_number(facing_sprite(book, "a", 1, NULL).step->values, "armour", 0) == 2);
    assert_true(!step->event_values[0].count && !step->event_values[2].count);
    assert_string_equal(fk_value_text(step->event_values[1], "sound", ""), "a \"b\", #c ");
    assert_string_equal(fk_value_text(step->event_values[1], "n", ""), "12");
    assert_string_equal(fk_value_text(step->boxes[0].values, "soft", ""), "yes");
    assert_true(fk_value_number(step->boxes[1].values, "damage", 0) == 1e-12);
    assert_true(fk_value_number(step->points[0].values, "angle", 0) == 90);
    fk_book_free(book);
}

TEST(a_name_may_look_like_a_value) {
    fk_book *book = must_flick("clip a=\"b frames 0 then a=\"b\n"
                               " step 0 event x=\"y event z\" event event n=1 box b=c 0 0 1 1");
    const fk_step *step = facing_sprite(book, "a=\"b", 0, NULL).step;
    assert_string_equal(fk_event_name(book, 0), "x=\"y");
    assert_string_equal(fk_event_name(book, 1), "z\"");
    assert_true(step->event_count == 3 && step->event_values[2].count == 1);
    assert_string_equal(step->boxes->name, "b=c");
    fk_book_free(book);
}

TEST(pivots_and_smooth_movement_reach_their_steps) {
    fk_book *book = must_flick("clip a frames 0-2 pivot 1 2 move 6 0 smooth\n"
                               " step 1 pivot bottom move 1 0\nclip b like a frames 9");
    const fk_step *first = facing_sprite(book, "b", 0, NULL).step;
    const fk_step *second = facing_sprite(book, "a", 1, NULL).step;
    assert_true(first->smooth && first->move_x == 6 && first->anchor->pivot.y == 2);
    assert_true(!second->smooth && second->anchor->pivot.y == 32);
    assert_true(fk_drawing_get(book, 0)->pivot.y == 31);
    fk_book_free(book);
}

TEST(buffers_chances_and_quiet_rules_are_read) {
    fk_book *book =
        must_flick("clip a\ninput go trigger buffer 8t\ntick pal\n"
                   "rule a -> a chance 15 % if go keep-phase quiet\nrule a -> a at-end");
    const fk_rule *rule = fk_rule_get(book, 0);
    assert_int_equal(fk_input_get(book, 0)->buffer, 160 * MS);
    assert_true(rule->has_chance && rule->chance == 15 && rule->quiet && rule->keep_phase);
    assert_false(fk_rule_get(book, 1)->has_chance || fk_rule_get(book, 1)->quiet);
    fk_book_free(book);
}

TEST(a_mistake_in_a_value_is_named) {
    static const script_case cases[] = {
        {"clip a tint=#f00", ":2: 'tint=' needs a name and a value"},
        {"clip a x=\"\"", "needs a name and a value"},
        {"clip a x = 1", "(a value has no spaces around its =)"},
        {"clip a x=big sword", "(a value with a space or a comma needs double quotes)"},
        {"clip a x=1,5", "a decimal number with a point"},
        {"clip a x=\"open", "a quote is not closed"},
        {"clip a x=1 x=2", "'x' is given twice"},
        {"clip a point p 0 0 angle=up", "a point's angle is a number of degrees"},
        {"input f flag buffer 1t", ":2: only a trigger can have a `buffer`"},
        {"input f trigger buffer 3.1s", ":2: a buffer must last longer than 0, and at most 3 s"},
        {"input f trigger bufer 1t", "did you mean 'buffer'?"},
        {"input f trigger\ninput f trigger buffer 1t",
         ":3: there are two inputs named 'f', and the one on line 2 has a different buffer"},
        {"clip a\nrule a -> a chance 15", ":3: a chance must be a whole percent"},
        {"clip a\nrule a -> a chance 0.5%", "a chance must be a whole percent"},
        {"clip a\nrule a -> a chance 101%", "a chance must be a whole percent"},
        {"clip a\nrule a -> a quiet", "write `keep-phase quiet`"},
    };
    assert_errors(cases, FK_COUNT(cases));
}

TEST(an_option_that_is_written_as_a_value_is_warned_of) {
    static const script_case cases[] = {
        {"clip a FPS=12", ":2: 'FPS=' only gives a value to the game; to use the option `fps`, "
                          "write it without the ="},
        {"clip a\nstep 0 hold=5t", ":3: 'hold=' only gives a value"},
        {"clip a cost=1\nstep 0 row=2 box hit 0 0 1 1 hold=5", ""},
    };
    assert_warnings(cases, FK_COUNT(cases));
}

#define RULES "clip a\nclip b\nclip c\ninput t trigger\ninput held trigger buffer 1s\n"

TEST(warnings_about_rules_know_of_buffers_and_chance) {
    static const script_case cases[] = {
        {RULES "rule a -> b if t at-end", ":7: this rule will almost never fire: the trigger 't'"},
        {RULES "rule a -> b if held and not t at-end", ""},
        {RULES "rule a -> b at-end chance 99%\nrule a -> c at-end", ""},
        {RULES "rule a -> b at-end chance 100%\nrule a -> c at-end", "always comes first"},
        {RULES "rule a -> b at-end\nrule a -> c at-end chance 5%", "always comes first"},
    };
    assert_warnings(cases, FK_COUNT(cases));
}

TEST(a_rule_that_keeps_restarting_its_own_clip_is_warned_of) {
    static const script_case cases[] = {
        {RULES "input f flag\ngroup g a b\nrule g -> b if f",
         ":9: 'b' is on both sides of the `->`"},
        {RULES "rule a b -> b if not t", "restarts at every step"},
        {RULES "rule a b -> b if held", ""},
        {RULES "input f flag\nrule a b -> b if f at-end\nrule a b -> c if f", ""},
        {RULES "input f flag\nrule a b -> b if f during 3\nrule any -> c if f", ""},
    };
    assert_warnings(cases, FK_COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_belongs_to_what_comes_before_it),
        cmocka_unit_test(a_name_may_look_like_a_value),
        cmocka_unit_test(pivots_and_smooth_movement_reach_their_steps),
        cmocka_unit_test(buffers_chances_and_quiet_rules_are_read),
        cmocka_unit_test(a_mistake_in_a_value_is_named),
        cmocka_unit_test(an_option_that_is_written_as_a_value_is_warned_of),
        cmocka_unit_test(warnings_about_rules_know_of_buffers_and_chance),
        cmocka_unit_test(a_rule_that_keeps_restarting_its_own_clip_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
