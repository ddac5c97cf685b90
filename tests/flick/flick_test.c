#include "support/books.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const fk_step *step_of(const fk_book *book, const char *clip, int step) {
    const fk_step *found = fk_step_get(book, fk_clip_find(book, clip), step);
    assert_non_null(found);
    return found;
}

TEST(clip_options_give_these_orders) {
    static const char *const cases[][2] = {
        {"clip a row 3", "|24 25 26"},
        {"clip a frames 7 0 row 3", "|31 24"},
        {"clip a fps 10,frames 0,1,2", "|0 1 2"},
        {"clip row frames 4\nclip a like row", "|4"},
        {"clip a frames 3-1,1 , 5 - 6", "|3 2 1 1 5 6"},
        {"CLIP a FRAMES 0\xE2\x80\x93"
         "2\xC2\xA0ONCE#done",
         "0 1 2"},
        {"clip \xE2\x80\x9C"
         "a\xE2\x80\x9D frames 1",
         "|1"},
        {"clip a like b reverse\nclip b frames 0-3 loop-from 1", "3 2 |1 0"},
        {"clip b frames 0-2 reverse pingpong passes 3\nclip a like b forward loop", "|0 1 2"},
        {"clip b frames 0-2 passes 2\nclip a like b then b", "0 1 2 0 1 2"},
        {"clip b frames 0-2 once\nclip a like b frames 5-6", "5 6"},
        {"cut 0 0 4 4\nclip a frames 47-48", "|47 48"},
        {"source \"" ART "coin.png\"\ncut 0 0 16 16\ncut 16 0 16 16 pivot centre\nclip a",
         "|48 49"},
        {"source \"" ART "bat\\bat%d.bmp\" key 255,255,255\nclip a", "|48 49 50 51 52 53"},
        {"source \"" ART "bat\" prefix x/\nclip a like x/bat frames 0", "|48"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fk_book *book = must_flick(cases[i][0]);
        assert_string_equal(clip_text(book, "a"), cases[i][1]);
        fk_book_free(book);
    }
}

TEST(times_are_exact_and_the_tick_is_for_the_whole_file) {
    fk_book *book = must_flick("clip a frames 0-3 fps 29.97\n step 1 hold 4t\n step 2 hold .125 s\n"
                               " step 3 hold 16.667ms\ntick pal\nclip b like a frames 9");
    assert_int_equal(step_of(book, "a", 0)->hold, 23543544);
    assert_int_equal(step_of(book, "a", 1)->hold, 80 * MS);
    assert_int_equal(step_of(book, "a", 2)->hold, 125 * MS);
    assert_int_equal(step_of(book, "a", 3)->hold, 11760235);
    assert_int_equal(step_of(book, "b", 0)->hold, 23543544);
    assert_int_equal(fk_book_tick(book), 20 * MS);
    fk_book_free(book);
}

TEST(a_steps_boxes_of_one_name_add_up_and_replace_the_clips) {
    fk_book *book = must_flick(
        "clip a frames 0-2 box body 1 1 1 1 box hit 2 2 2 2 point hand 1 2\n"
        " step 1-2 box hit 3 3 3 3 event swing\n step 1 box hit 4 4 4.5 4 point hand 5 6\n"
        "clip b like a flip x\n step 1 box hit 9 9 9 9");
    const fk_step *step = step_of(book, "a", 1);
    assert_int_equal(step_of(book, "a", 0)->box_count, 2);
    assert_int_equal(step->box_count, 3);
    assert_string_equal(step->boxes[0].name, "body");
    assert_true(step->boxes[1].rect.x == 3 && step->boxes[2].rect.width == 4.5F);
    assert_true(step->point_count == 1 && step->points[0].at.x == 5);
    assert_true(step->event_count == 1 && !step_of(book, "a", 2)->event_count);

    step = step_of(book, "b", 1);
    assert_true(step->box_count == 2 && step->boxes[1].rect.x == 9);
    assert_true(step->flip == FK_FLIP_X && step->event_count == 1);
    fk_book_free(book);
}

TEST(a_quoted_name_can_hold_anything) {
    fk_book *book = must_flick("clip \"say \"\"hi\"\" #1\" frames 0\nclip any frames 1\nrule "
                               "\"any\"->\"say \"\"hi\"\" #1\" at-end");
    assert_string_equal(fk_clip_get(book, 0)->name, "say \"hi\" #1");
    assert_false(fk_rule_get(book, 0)->any);
    fk_book_free(book);
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"clpi a", ":2: 'clpi' is not a statement; did you mean 'clip'?"},
        {"clip my walk",
         ":2: 'walk' is not an option of a clip (a name with a space or a comma needs"},
        {"source my hero.png", ":2: 'hero.png' is not an option of a source (a name with a space"},
        {"clip a flip left", ":2: 'left' is not a flip direction; use x, y or xy"},
        {"input a,b flag", ":2: 'b' is not a kind of input (a name with a space or a comma"},
        {"// walking", ":2: '//' is not a statement (a comment starts with #)"},
        {"tick 50 ;PAL", ":2: there is an extra word ';PAL' (a comment starts with #)"},
        {"clip a hold 0,5s", ":2: '0,5s' has a comma; write a decimal number with a point"},
        {"clip a fps 7,5", ":2: '7,5' has a comma"},
        {"clip row 1", ":2: a clip's name must come before its options"},
        {"clip a\n step 0,4 event foot", ":3: a `step` takes one position or range"},
        {"source x.png hold 1s fps 2", ":2: a source cannot have both `hold` and `fps`"},
        {"source bat*.bmp", "bat*.bmp: cannot be read: for numbered frames, write %d"},
        {"source \"" ART "coin.png\"\nclip a frames 0-3",
         ":3: there is no frame 3: the source has only one; a sheet needs a `cell`"},
        {"clip", ":2: a clip's name must follow 'clip'"},
        {"clip \"a", ":2: a quote is not closed"},
        {"clip a\n\nclip a", ":4: clip 'a' is already defined on line 2"},
        {"clip a once once", ":2: 'once' is given twice"},
        {"clip a once loop", ":2: a clip cannot have both `loop` and `once`"},
        {"clip a row 6", ":2: there is no row 6: the sheet has rows 0-5"},
        {"clip a row 1 frames 8", ":2: there is no frame 8: the row has frames 0-7"},
        {"clip a frames 1.5", ":2: expected a frame or a range such as 0-3, not '1.5'"},
        {"clip a frames 0-2 loop-from 3", ":2: there is no position 3"},
        {"clip a passes 0", ":2: the number of passes must be a whole number from 1 up"},
        {"clip a passes 2000000000", ":2: clip 'a' takes the book past the limit of 1048576 steps"},
        {"clip a fps 0", ":2: expected a rate per second that is above 0"},
        {"clip a hold 99999999999s", ":2: the time '99999999999s' is too long"},
        {"clip a move 1.5 0", ":2: a move's DX must be a whole number"},
        {"clip a box b 0 0 -1 1", ":2: box 'b' has a negative size"},
        {"clip a like b\nclip b like a", "`like` leads in a circle"},
        {"clip walk\nclip a then wlak", ":3: there is no clip named 'wlak'; did you mean 'walk'?"},
        {"step 0 event x", ":2: a `step` must come under a `clip`"},
        {"clip a frames 0-1\n step 2 event x", ":3: there is no step 2: clip 'a' has steps 0-1"},
        {"tick 50\ntick 60", ":3: `tick` is for the whole file"},
        {"cut 250 0 7 7", ":2: a cut of 7x7 at 250,0 is outside the image of 256x192"},
        {"source x.png cell auto", ":2: a .flick cannot use `cell auto`"},
        {"source x.png key purplish", ":2: expected a colour such as"},
        {"source test.flick", "a .flick cannot be the source of another"},
        {"source \"" ART "coin.png\" margin 1", ":2: `margin` and `spacing` need"},
        {"source \"" ART "coin.png\" layers a b", ":2: `layers` was given"},
        {"source \"" ART "bat\"\nsource \"" ART "bat\"",
         ":3: line 2 has a clip named 'bat' too; give one of the sources a `prefix`"},
        {"\nclip caf\xE9", ":3: the text is not UTF-8"},
        {"clip a\nrule a a", ":3: write a rule as `rule FROM -> TO`"},
        {"clip a\ninput moving flag\nrule a -> a if movng",
         ":4: no `input` line declares 'movng'; did you mean 'moving'?"},
        {"clip a frames 0-3\nrule a -> a during 2-4",
         ":3: during 2-4 is outside clip 'a', which has positions 0-3"},
        {"clip a\ninput n number\nrule a -> a if n != 1", ":4: a rule has no `!=`"},
        {"input x flag\ninput x number", ":3: there are two inputs named 'x'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fk_error error;
        assert_null(try_flick(cases[i][0], NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void assert_refused(const char *text, const char *message) {
    fk_error error;
    assert_null(try_flick(text, NULL, &error));
    assert_contains(error.message, message);
}

TEST(a_name_that_lacks_its_quotes_is_shown_with_them) {
    assert_refused("clip \"Big Pig/Idle\"\nclip \"Big Pig/Run\"\nrule any -> Big Pig/Run",
                   ":4: a name with a space needs quotes; did you mean \"Big Pig/Run\"?");
    assert_refused("clip \"Take hit\"\nclip a like Take hit", "needs quotes");
    assert_refused("clip \"Take hit\"\nclip a then Take hit", "needs quotes");
    assert_refused("clip \"Take hit\"\nclip a then Take fps 5", "there is no clip named 'Take'");
    assert_refused("clip \"Take hit\"\nclip a then Take", "there is no clip named 'Take'");
}

static void assert_inputs_fit(const char *kind, int most, const char *message) {
    char text[2048] = "";
    for (int i = 0; i <= most; i++) {
        fk_book_free(must_flick(text));
        snprintf(text + strlen(text), sizeof text - strlen(text), "input i%d %s\n", i, kind);
    }
    assert_refused(text, message);
}

TEST(more_inputs_than_fit_is_an_error_with_its_line) {
    assert_inputs_fit("flag", 32, ":34: input 'i32' does not fit");
    assert_inputs_fit("number", 8, ":10: input 'i8' does not fit");
}

TEST(only_a_rule_that_can_never_fire_is_warned_of) {
    static const char *const cases[][2] = {
        {"rule a -> b if f and not f", ":7: this rule can never fire: no value of 'f'"},
        {"rule a -> b if n>5 and n<=5", "no value of 'n'"},
        {"rule a -> b if f > 1", "no value of 'f'"},
        {"rule a -> b at-end during 0", "does not end during 0-0"},
        {"rule a -> b if n > 0\nrule a -> c if n >= 5 and f",
         ":8: this rule can never fire: the one on line 7"},
        {"rule any -> b if f\nrule any -> c if f at-end", "the one on line 7"},
        {"rule a -> b if n >= 5\nrule a -> c if n > 0", ""},
        {"rule a -> b if n\nrule a -> c if n < 3", ""},
        {"rule a -> b at-end\nrule a -> c if f", ""},
        {"rule a -> b during 0\nrule a -> c during 0-1", ""},
        {"rule a -> b if f\nrule a b -> c if f", ""},
        {"rule any -> b if f\nrule b -> c if f", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256], warnings[WARNINGS_SIZE] = "";
        snprintf(text, sizeof text, "clip a\nclip b\nclip c\ninput f flag\ninput n number\n%s",
                 cases[i][0]);
        fk_book *book = try_flick(
            text, &(fk_load_options){.on_warning = collect_lines, .user = warnings}, NULL);
        assert_non_null(book);
        assert_contains(warnings, cases[i][1]);
        assert_int_equal(!*warnings, !*cases[i][1]);
        fk_book_free(book);
    }
}

TEST(values_can_be_parsed_by_themselves) {
    fk_colour colour;
    fk_time time;
    fk_source_options options = {0};
    assert_true(fk_colour_parse("#f0A", &colour, NULL));
    assert_memory_equal(&colour, "\xFF\x00\xAA\xFF", 4);
    assert_true(fk_colour_parse("00ff0080", &colour, NULL) && colour.g == 255 && colour.a == 128);
    assert_true(fk_colour_parse("Cyan", &colour, NULL) && !colour.r && colour.b == 255);
    assert_false(fk_colour_parse("#ff00f", &colour, NULL) || fk_colour_parse("", &colour, NULL));
    assert_true(fk_time_parse("3t", MS, &time, NULL) && time == 3 * MS);
    assert_false(fk_time_parse("3ms 4", MS, &time, NULL));
    assert_true(fk_source_option_parse(&options, "cell", "24 x 16", NULL));
    assert_true(options.grid.cell_width == 24 && options.grid.cell_height == 16);
    assert_false(fk_source_option_parse(&options, "prefix", "x", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clip_options_give_these_orders),
        cmocka_unit_test(times_are_exact_and_the_tick_is_for_the_whole_file),
        cmocka_unit_test(a_steps_boxes_of_one_name_add_up_and_replace_the_clips),
        cmocka_unit_test(a_quoted_name_can_hold_anything),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_name_that_lacks_its_quotes_is_shown_with_them),
        cmocka_unit_test(more_inputs_than_fit_is_an_error_with_its_line),
        cmocka_unit_test(only_a_rule_that_can_never_fire_is_warned_of),
        cmocka_unit_test(values_can_be_parsed_by_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
