#include "support/scripts.h"

#include <math.h>

#define WALKS "clip w_down frames 0-1\nclip w_up frames 2-3\n"

TEST(rows_columns_and_patterns_give_these_facings) {
    static const script_case cases[] = {
        {"facings up down\nclip a rows 1 0 frames 2-1", "up: 10 9, down: 2 1"},
        {"facings N, S\nclip a rows 3-4", "up: 24 25 26 27 28, down: 32 33 34 35 36"},
        {"facings left right\nclip a columns 1-2 frames 0 2", "left: 1 17, right: 2 18"},
        {"clip a column 7", "|7 15"},
        {"facings 3 from up\nclip a rows 0-2 frames 0", "up: 0, 30: 8, 150: 16"},
        {"facings 3 from 0 anticlockwise\nclip a rows 0-2 frames 0", "right: 0, 240: 8, 120: 16"},
        {"facings up down\nclip b rows 0-1 frames 1-3\nfacings left\nclip a like b steps 2 0 flip "
         "x",
         "up: ~3 ~1, down: ~11 ~9"},
        {"clip a like w_*\n" WALKS "clip w_fast", "down: 0 1, up: 2 3"},
        {WALKS "clip w_Side like w_up reverse flip x\nclip a like w*",
         "down: 0 1, up: 2 3, right: ~3 ~2"},
        {"clip NE.run frames 1\nclip down_left.run frames 2\nclip a like *.run",
         "up-right: 1, down-left: 2"},
        {"clip w-0 frames 1\nclip w-90 frames 2\nclip a like w*", "right: 1, down: 2"},
        {"clip w_-90 frames 1\nclip a like w*", "up: 1"},
        {"facings up left\nclip w01 frames 5\nclip w00 frames 6\nclip a like w*", "left: 5, up: 6"},
        {WALKS "clip w_* frames 7\nclip a like w_*", "|7"},
    };
    assert_clips(cases, FK_COUNT(cases));
}

TEST(a_facing_can_be_spelt_in_many_ways) {
    static const struct {
        const char *text;
        double degrees;
    } cases[] = {{"side", 0},
                 {"FRONT", 90},
                 {"back", 270},
                 {"DownRight", 45},
                 {"left_up", 225},
                 {"north west", 225},
                 {"sw", 135},
                 {"-45", 315},
                 {"382.5", 22.5},
                 {"NNE", 292.5},
                 {"east-north-east", 337.5}};
    fk_vec2 direction;
    for (int i = 0; i < FK_COUNT(cases); i++) {
        double radians = cases[i].degrees * acos(-1) / 180;
        assert_true(fk_facing_parse(cases[i].text, &direction, NULL));
        assert_true(hypot(direction.x - cos(radians), direction.y - sin(radians)) < 1e-6);
    }
    static const char *const wrong[] = {"",         "updown", "news",
                                        "upupupup", "1e3",    "a-very-long-word-indeed"};
    for (int i = 0; i < FK_COUNT(wrong); i++) {
        fk_error error;
        assert_false(fk_facing_parse(wrong[i], &direction, &error));
        assert_contains(error.message, "is not a facing");
    }
}

TEST(a_facings_own_shapes_replace_shared_ones_wherever_they_are_written) {
    fk_book *book = must_flick("facings up right\nclip a rows 0-1 frames 0-1 box body 1 1 1 1\n"
                               " step 0 facing right box hit 2 2 2 2 point hand 7 7 pivot 3 4\n"
                               " step 0 box hit 9 9 9 9 point hand 8 8 event go\n"
                               " step 0 facing right box hit 3 3 3 3");
    const fk_step *up = facing_sprite(book, "a", 0, "up").step;
    fk_sprite left = facing_sprite(book, "a", 0, "left");
    assert_true(up->box_count == 2 && up->boxes[1].rect.x == 9 && up->points->at.x == 8);
    assert_true(up->anchor->pivot.x == 16 && left.anchor->pivot.x == 3 && left.flip == FK_FLIP_X);
    assert_int_equal(left.step->box_count, 3);
    assert_true(left.step->boxes[1].rect.x == 2 && left.step->boxes[2].rect.x == 3);
    assert_true(left.step->points->at.x == 7 && left.step->event_count == 1);
    fk_book_free(book);
}

TEST(movement_is_as_for_facing_right_although_the_first_facing_is_flipped) {
    fk_book *book = must_flick("clip w_left like w_right flip x\nclip w_right frames 0 move 2 0\n"
                               "clip a like w_*\nclip b like a move 5 0");
    for (int clip = 2; clip < 4; clip++) {
        fk_player player = fk_player_start(book, clip);
        assert_true(fk_player_advance(&player, book, 100 * MS).move.x == (clip == 2 ? 2 : 5));
    }
    fk_book_free(book);
}

TEST(a_mistake_in_facings_is_named) {
    static const script_case cases[] = {
        {"clip a rows 0-3", ":2: `rows` needs an earlier line such as `facings"},
        {"facings up down\nclip a columns 0-2",
         ":3: there are 2 facings, so `columns` must list 2, not 3"},
        {"facings up down\nclip a rows 5-6", "there is no row 6: the sheet has rows 0-5"},
        {"clip a column 0 frames 6", "there is no frame 6: the column has frames 0-5"},
        {"source \"" ART "coin.png\"\nclip a column 0",
         "`column` needs a source that is one sheet"},
        {"clip a row 0 column 0", "cannot have both `row` and `column`"},
        {"facings up dwon", ":2: 'dwon' is not a facing; did you mean 'down'?"},
        {"facings down up north", "'north' is the same facing as 'up'"},
        {"facings 65 from up", "from 1 to 64"},
        {"facings 4 from up backwards", "is not a direction of rotation"},
        {"clip a like w_*", "no clip's name has a facing word"},
        {"clip a like *_*", "only one *"},
        {WALKS "clip w_front frames 4-5\nclip a like w_*",
         ":5: 'w_down' and 'w_front' are for the same"},
        {WALKS "clip w_left frames 4\nclip a like w_*",
         ":5: 'w_left' has 1 steps and 'w_down' has 2"},
        {"clip w0\nclip w1\nclip a like w*", "`facings 2 from down`"},
        {"facings up\nclip w_up rows 0\nclip a like w_*", "'w_up' has facings itself"},
        {"clip w_up like a\nclip a like w_*", "`like` leads in a circle"},
        {"clip a\n step 0 facing up pivot 0 0", ":3: clip 'a' has no facing 'up'; it gets facings"},
        {"facings side\nclip a rows 0\n step 0 facing left pivot 0 0", "only as a mirror image"},
        {"facings up\nclip a rows 0\n step 0 facing up event x", ":4: all facings share"},
        {"facings up\nclip a rows 0\n step 0 hold 1s facing up", "all facings share"},
        {"facings up\nclip a rows 0\n step 0 facing up move 0 0", "all facings share"},
        {"facings 6 from up\nclip a rows 0-5 passes 100000",
         ":3: clip 'a' takes the book past the limit"},
    };
    assert_errors(cases, FK_COUNT(cases));
}

TEST(gathering_warns_of_what_it_drops) {
    static const script_case cases[] = {
        {WALKS "clip a like w_*", ""},
        {WALKS " step 1 hold 1s\nclip a like w_*",
         ":5: 'w_up' differs from 'w_down' in its timing"},
        {WALKS " step 1 hold 1s\nclip a like w_* fps 9", ""},
        {WALKS " step 1 event x\nclip a like w_*", "in its events"},
        {WALKS "clip w_e frames 0-1 once\nclip a like w_*", "in its ending"},
        {WALKS "clip w_e frames 0-1 once\nclip a like w_* loop", ""},
        {"clip w1\nclip w2\nclip a like w*", "are read as degrees"},
        {"facings up\nclip b rows 0\nclip a like b frames 1", "'a' loses its facings"},
    };
    assert_warnings(cases, FK_COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_columns_and_patterns_give_these_facings),
        cmocka_unit_test(a_facing_can_be_spelt_in_many_ways),
        cmocka_unit_test(a_facings_own_shapes_replace_shared_ones_wherever_they_are_written),
        cmocka_unit_test(movement_is_as_for_facing_right_although_the_first_facing_is_flipped),
        cmocka_unit_test(a_mistake_in_facings_is_named),
        cmocka_unit_test(gathering_warns_of_what_it_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
