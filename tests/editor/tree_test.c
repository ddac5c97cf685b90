/* The tree of clips, and its search. */
#include "editor/studio.h"

#define CLIPS                                                                                      \
    HERO "clip hero/idle row 0\nclip Враг/Бег row 1\nclip hero/air/jump row 3\n"            \
         "clip coin row 2\nclip hero/run row 2\n"

static phrase rows_of(const viewer *v) {
    phrase all = {""};
    for (int i = 0; i < v->tree.row_count; i++) {
        const tree_node *node = &v->tree.nodes.items[v->tree.rows[i]];
        all = say("%s%.*s%s ", all.text, node->depth, "....", node->name);
    }
    return all;
}

#define assert_rows(v, expected) assert_string_equal(rows_of(v).text, expected)

TEST(slashes_make_folders_in_the_order_of_the_book) {
    viewer *v = studio_open(CLIPS);
    assert_rows(v, "hero .idle .air ..jump .run Враг .Бег coin ");
    const char *const order[] = {"hero/air/jump", "hero/run", "Враг/Бег", "coin", "coin"};
    for (int i = 0; i < COUNT_OF(order); i++) {
        control_key(v, "Down");
        assert_string_equal(viewer_clip(v)->name, order[i]);
    }
}

TEST(a_slash_at_either_end_makes_no_folder) {
    viewer *v = studio_open(HERO "clip /a row 0\nclip b/ row 0\nclip b//c row 0\nclip b row 0\n");
    assert_rows(v, "/a b/ b ./c b ");
}

TEST(a_closed_folder_survives_a_reload_and_opens_for_its_clip) {
    viewer *v = studio_open(CLIPS);
    fk_area air = studio_target(v, ACTION_FOLD, v->tree.rows[2]);
    studio_click(v, air.x + 30, air.y + 5);
    studio_save(CLIPS "clip hero/air/fall row 3\n");
    studio_reload(v);
    assert_rows(v, "hero .idle .air .run Враг .Бег coin ");
    control_key(v, "/");
    assert_rows(v, "hero Враг coin ");
    control_key(v, "Down");
    assert_rows(v, "hero .idle .air ..jump ..fall .run Враг coin ");
}

TEST(a_search_takes_words_in_any_order_and_case) {
    viewer *v = studio_open(CLIPS);
    control_key(v, "/");
    control_key(v, "Ctrl+F");
    control_text(v, "U HERO");
    assert_rows(v, "hero .air ..jump .run ");
    assert_non_null(studio_text(v, "2 of 5"));
    control_key(v, "Down");
    control_key(v, "Down");
    assert_string_equal(viewer_clip(v)->name, "hero/run");
    control_text(v, "x");
    control_key(v, "Down");
    assert_non_null(studio_text(v, "No clip matches"));
    control_key(v, "Ctrl+A");
    control_text(v, "бег");
    control_key(v, "Return");
    assert_string_equal(viewer_clip(v)->name, "Враг/Бег");
    assert_rows(v, "Враг .Бег ");
    control_key(v, "Escape");
    assert_rows(v, "hero Враг .Бег coin ");
}

TEST(a_scene_of_five_thousand_clips_holds_only_those_in_sight) {
    static char script[200000];
    int used = sprintf(script, HERO);
    for (int i = 0; i < 5000; i++)
        used += sprintf(script + used, "clip unit%d/move%d frames 0\n", i % 500, i);
    viewer *v = studio_open(script);
    assert_int_equal(v->tree.row_count, 510);
    control_key(v, "Ctrl+F");
    control_text(v, "move");
    assert_int_equal(v->tree.row_count, 5500);
    assert_in_range(studio_scene(v)->item_count, 1, 1000);
    control_text(v, "4999");
    assert_rows(v, "unit499 .move4999 ");
}

TEST(the_folder_of_the_first_clip_is_in_sight_at_the_start) {
    phrase script = say("%s", HERO);
    for (int name = 'a'; name <= 'z'; name++)
        script = say("%sclip %c/x row 0\n", script.text, name);
    assert_int_equal(studio_open(script.text)->widgets.scrolled[LIST_CLIPS], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slashes_make_folders_in_the_order_of_the_book),
        cmocka_unit_test(a_slash_at_either_end_makes_no_folder),
        cmocka_unit_test(a_closed_folder_survives_a_reload_and_opens_for_its_clip),
        cmocka_unit_test(a_search_takes_words_in_any_order_and_case),
        cmocka_unit_test(a_scene_of_five_thousand_clips_holds_only_those_in_sight),
        cmocka_unit_test(the_folder_of_the_first_clip_is_in_sight_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
