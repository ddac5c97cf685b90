/* What each kind of edit does to the text. */
#include "support/support.h"

#include "editor/model/editing.h"

#define SHEET "source hero.png cell 32x32\n"
#define SIDES SHEET "facings south up right\n"
#define STEPS(first, last) .steps = {0, first, last, FK_NONE}
#define FACING(first, last, facing) .steps = {0, first, last, facing}
#define BOX(name) .item = {FK_ITEM_BOX, name, 0}
#define POINT(name) .item = {FK_ITEM_POINT, name, 0}
#define EVENT(name) .item = {FK_ITEM_EVENT, name, 0}
#define PLAYS(...)                                                                                 \
    {                                                                                              \
        .kind = FK_EDIT_PLAYBACK, .playback = { __VA_ARGS__ }                                      \
    }

#define FRAME "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}, \"duration\": 50}"

typedef struct example {
    const char *before;
    fk_edit edit;
    const char *after; /* or a part of the refusal */
} example;

static editing *open_text(const char *text) {
    fk_error error;
    scratch_copy("hero.png", ART "hero.png");
    scratch_copy("packed.fkb", FIXTURES "fkb/png.fkb");
    scratch_text("nested.json",
                 "{\"frames\": [" FRAME "," FRAME "," FRAME
                 "], \"meta\": {\"image\": \"hero.png\", \"frameTags\": ["
                 "{\"name\": \"outer\", \"from\": 0, \"to\": 2},"
                 "{\"name\": \"inner\", \"from\": 1, \"to\": 2, \"repeat\": \"2\"}]}}");
    scratch_copy("tags.aseprite", FIXTURES "aseprite/layers.aseprite");
    editing *e = editing_open(scratch_text("hero.flick", text), NULL, NULL, &error);
    if (!e)
        fail_msg("%s", error.message);
    return e;
}

static void assert_text(const editing *e, const char *expected) {
    size_t size;
    const char *text = editing_text(e, &size);
    if (size != strlen(expected) || memcmp(text, expected, size) != 0)
        fail_msg("the text is\n%.*s\nand not\n%s", (int)size, text, expected);
}

static void check_examples(const example *examples, size_t count) {
    for (const example *x = examples; x < examples + count; x++) {
        editing *e = open_text(x->before);
        fk_error error;
        if (!editing_apply(e, &x->edit, &error))
            fail_msg("%s\n%s", x->before, error.message);
        assert_text(e, x->after);
        assert_int_equal(editing_undo(e, NULL), strcmp(x->before, x->after) != 0);
        assert_text(e, x->before);
        editing_close(e);
    }
}

#define CHECK(examples) check_examples(examples, sizeof(examples) / sizeof *(examples))

TEST(shapes_go_on_as_few_lines_as_possible) {
    static const example examples[] = {
        {SHEET "clip a  row 1\n",
         {.kind = FK_EDIT_ADD, STEPS(2, 3), BOX("hit"), .rect = {1, 2, 3.5F, 4}},
         SHEET "clip a  row 1\n  step 2-3 box hit 1 2 3.5 4\n"},
        {SHEET "clip a  row 1\n\tstep 1-5 box hit 1 2 3 4 damage=2  # ouch\n",
         {.kind = FK_EDIT_PLACE, STEPS(3, 3), BOX("hit"), .rect = {5, 6, 7, 8}},
         SHEET "clip a  row 1\n\tstep 1-2 box hit 1 2 3 4 damage=2  # ouch\n"
               "\tstep 3 box hit 5 6 7 8 damage=2\n\tstep 4-5 box hit 1 2 3 4 damage=2\n"},
        {SHEET "clip a  row 1\n  step 1 box hit 1 2 3 4\n  step 2 box hit 0 0 1 1\n  step 3 box "
               "hit 1 2 3 4\n",
         {.kind = FK_EDIT_COPY, STEPS(2, 2), BOX("hit"), .from = 1},
         SHEET "clip a  row 1\n  step 1-3 box hit 1 2 3 4\n"},
        {SHEET "clip a  row 1\n  STEP 1   Hold 2t   point gun 1 1   event bang\n",
         {.kind = FK_EDIT_PLACE, STEPS(1, 1), POINT("gun"), .at = {-2, 9}},
         SHEET "clip a  row 1\n  STEP 1   Hold 2t   point gun -2 9   event bang\n"},
        {SHEET "clip a  row 1  frames 0-2 # walks\n  step 1 pivot 0 0\n",
         {.kind = FK_EDIT_PIVOT, STEPS(0, 2), .at = {16, 31}},
         SHEET "clip a  row 1  frames 0-2  pivot 16 31 # walks\n"},
        {SHEET "clip a  frames 0-3  box body 1 1 8 8\n",
         {.kind = FK_EDIT_REMOVE, STEPS(1, 1), BOX("body")},
         SHEET "clip a  frames 0-3\n  step 0 box body 1 1 8 8\n  step 2-3 box body 1 1 8 8\n"},
        {SHEET "clip a  row 1\n  step 1 box hit 1 2 3 4 # the tip\n",
         {.kind = FK_EDIT_REMOVE, STEPS(1, 1), BOX("hit")},
         SHEET "clip a  row 1\n  # the tip\n"},
        {SIDES "clip a  rows 0-2  frames 0-2\n  step 1 box hit 1 2 3 4\n",
         {.kind = FK_EDIT_PLACE, FACING(1, 1, 0), BOX("hit"), .rect = {5, 6, 7, 8}},
         SIDES "clip a  rows 0-2  frames 0-2\n  step 1 box hit 1 2 3 4\n  step 1 facing south  box "
               "hit 5 6 7 8\n"},
        {SIDES "clip a  rows 0-2  frames 0-2\n",
         {.kind = FK_EDIT_ADD, FACING(1, 1, 3), POINT("hand"), .at = {5, 6}},
         SIDES "clip a  rows 0-2  frames 0-2\n  step 1 facing right  point hand 5 6\n"}};
    CHECK(examples);
}

TEST(holds_events_and_values) {
    static const example examples[] = {
        {SHEET "clip a  row 1  hold 80ms\n  step 2 hold 200ms\n",
         {.kind = FK_EDIT_HOLD, STEPS(2, 2), .hold = 80 * MS},
         SHEET "clip a  row 1  hold 80ms\n"},
        {SHEET "clip a  frames 0-1  hold 80ms  once\n",
         {.kind = FK_EDIT_HOLD, STEPS(0, 1), .hold = FK_SECOND / 12},
         SHEET "clip a  frames 0-1  fps 12  once\n"},
        {"tick pal\n" SHEET "clip a  row 1\n  step 2 event x\n",
         {.kind = FK_EDIT_HOLD, STEPS(2, 2), .hold = FK_SECOND / 10, .in_ticks = true},
         "tick pal\n" SHEET "clip a  row 1\n  step 2 event x  hold 5t\n"},
        {SHEET "clip a  row 1\n  step 2 event x\n",
         {.kind = FK_EDIT_SET_VALUE,
          STEPS(2, 2),
          .item = {.kind = FK_ITEM_STEP},
          .value = {"armour", NULL, 1}},
         SHEET "clip a  row 1\n  step 2 armour=1  event x\n"},
        {SHEET "clip a  row 1\n  step 2 event x\n",
         {.kind = FK_EDIT_SET_VALUE, STEPS(2, 2), EVENT("x"), .value = {"sound", "12", 0}},
         SHEET "clip a  row 1\n  step 2 event x sound=\"12\"\n"},
        {SHEET "clip a  row 1\n",
         {.kind = FK_EDIT_ADD, STEPS(0, 0), EVENT("say \"a=b\" # 音")},
         SHEET "clip a  row 1\n  step 0 event \"say \"\"a=b\"\" # 音\"\n"},
        {SHEET "clip a  row 1  cost=1\n",
         {.kind = FK_EDIT_SET_VALUE, .item = {.kind = FK_ITEM_CLIP}, .value = {"cost", "high", 0}},
         SHEET "clip a  row 1  cost=high\n"}};
    CHECK(examples);
}

TEST(steps_take_what_they_have_with_them) {
    static const int cells[] = {9, 0};
    static const example examples[] = {
        {SHEET "clip a  row 1  frames 0-3  loop-from 1\n  step 0 event go\n  step 1-2 hold 4t\n",
         {.kind = FK_EDIT_MOVE_STEPS, STEPS(3, 3), .to = 0},
         SHEET "clip a  row 1  frames 3 0-2  loop-from 2\n  step 1 event go\n  step 2-3 hold 4t\n"},
        {SHEET "clip a  row 1  frames 0-2\n  step 0 event a # first\n  step 1 event b\n  step 2 "
               "event c\n  step 2 hold 1t\n",
         {.kind = FK_EDIT_MOVE_STEPS, STEPS(0, 0), .to = 2},
         SHEET "clip a  row 1  frames 1-2 0\n  step 0 event b\n  step 1 event c  hold 1t\n  step 2 "
               "event a # first\n"},
        {SHEET "clip a  like b  steps 1 0\nclip b  frames 0-1  loop-from 1\n",
         {.kind = FK_EDIT_MOVE_STEPS, STEPS(0, 0), .to = 1},
         SHEET "clip a  like b  loop-from 0\nclip b  frames 0-1  loop-from 1\n"},
        {SHEET "clip a  frames 4-6\n  step 1 box b 0 0 1 1\n",
         {.kind = FK_EDIT_REPEAT_STEPS, STEPS(1, 1)},
         SHEET "clip a  frames 4-5 5-6\n  step 1-2 box b 0 0 1 1\n"},
        {SHEET "clip a  like b  flip x\nclip b  frames 0-3\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(1, 1)},
         SHEET "clip a  like b  steps 0 2-3  flip x\nclip b  frames 0-3\n"},
        {SHEET "clip a  like b  steps 1 0\nclip b  frames 0-1\n",
         {.kind = FK_EDIT_MOVE_STEPS, STEPS(0, 0), .to = 1},
         SHEET "clip a  like b\nclip b  frames 0-1\n"},
        {SHEET "clip a  row 1  frames 0-1\n",
         {.kind = FK_EDIT_ADD_STEPS, .drawings = cells, .drawing_count = 1, .to = 2},
         SHEET "clip a  row 1  frames 0-1 1\n"},
        {SHEET "clip a  row 1  frames 0-1\n",
         {.kind = FK_EDIT_ADD_STEPS, .drawings = cells, .drawing_count = 2, .to = 0},
         SHEET "clip a  frames 9 0 8-9\n"}};
    CHECK(examples);
}

TEST(playback_says_only_what_differs) {
    static const example examples[] = {
        {SHEET "clip a  row 1  once  fps 8\nclip b  row 2\n", PLAYS(false, false, 0, 1, FK_NONE),
         SHEET "clip a  row 1  fps 8  then b\nclip b  row 2\n"},
        {SHEET "clip a  row 1\n", PLAYS(true, true, 3, FK_NONE, FK_NONE),
         SHEET "clip a  row 1  reverse  pingpong  passes 3\n"},
        {SHEET "clip a  like b\nclip b  row 1  reverse  once\n", PLAYS(false, false, 0, FK_NONE, 2),
         SHEET "clip a  like b  forward  loop  loop-from 2\nclip b  row 1  reverse  once\n"}};
    CHECK(examples);
}

TEST(clips_and_sources) {
    static const int row[] = {8, 9, 10}, column[] = {1, 9}, anywhere[] = {0, 9};
    static const example examples[] = {
        {SHEET "# About it.\n\n# The next.\n" SHEET,
         {.kind = FK_EDIT_ADD_CLIP, .name = "b", .drawings = anywhere, .drawing_count = 2},
         SHEET "# About it.\nclip b  frames 0 9\n\n# The next.\n" SHEET},
        {SHEET "# The next.\n" SHEET,
         {.kind = FK_EDIT_ADD_CLIP, .name = "b", .drawings = anywhere, .drawing_count = 2},
         SHEET "clip b  frames 0 9\n# The next.\n" SHEET},
        {SHEET "clip a  row 0\n  step 0 event x\n\ninput go flag\n",
         {.kind = FK_EDIT_ADD_CLIP,
          .name = "big jump",
          .drawings = row,
          .drawing_count = 3,
          .hold = 50 * MS},
         SHEET "clip a  row 0\n  step 0 event x\nclip \"big jump\"  row 1  frames 0-2  hold "
               "50ms\n\ninput go flag\n"},
        {SHEET,
         {.kind = FK_EDIT_ADD_CLIP, .name = "b", .drawings = column, .drawing_count = 2},
         SHEET "clip b  column 1  frames 0-1\n"},
        {SHEET,
         {.kind = FK_EDIT_ADD_CLIP, .name = "b", .drawings = anywhere, .drawing_count = 2},
         SHEET "clip b  frames 0 9\n"},
        {SHEET "clip a      row 0\nclip b      like a  then a\ninput a flag\ngroup g a\nrule a -> "
               "b if a\nrule g->a\n",
         {.kind = FK_EDIT_RENAME_CLIP, .name = "any"},
         SHEET "clip \"any\"  row 0\nclip b      like \"any\"  then \"any\"\ninput a flag\ngroup g "
               "\"any\"\n"
               "rule \"any\" -> b if a\nrule g->\"any\"\n"},
        {SHEET "clip a  row 0 # first\n  step 0 event x\nclip b  row 1\n",
         {.kind = FK_EDIT_REMOVE_CLIP},
         SHEET "# first\nclip b  row 1\n"},
        {"source hero.png cell 32 key white\nclip a  row 0\nclip b  row 4\n",
         {.kind = FK_EDIT_GRID, .grid = {60, 60, 0, 2}},
         "source hero.png cell 60x60 key white spacing 2\nclip a  row 0\n"},
        {"source hero.png pivot bottom cell 32\nsource hero.png\nsource hero.png cell 32\n",
         {.kind = FK_EDIT_SOURCE_PIVOT, .source = FK_NONE, .at = {3, 4}},
         "source hero.png pivot 3 4 cell 32\nsource hero.png\nsource hero.png cell 32 pivot 3 "
         "4\n"}};
    CHECK(examples);
}

TEST(clips_that_the_art_brought_get_a_line_when_they_need_one) {
    static const int cell[] = {0};
    static const example examples[] = {
        {"source nested.json\n",
         {.kind = FK_EDIT_ADD_STEPS,
          .steps.clip = 1,
          .drawings = cell,
          .drawing_count = 1,
          .to = 2},
         "source nested.json\nclip inner  frames 1-2 0\n"},
        {"source nested.json\n",
         {.kind = FK_EDIT_ADD, STEPS(1, 1), EVENT("x")},
         "source nested.json\nclip outer\n  step 1 event x\n"},
        {"source nested.json\nclip outer\n  step 1 event x\n",
         {.kind = FK_EDIT_REMOVE, STEPS(1, 1), EVENT("x")},
         "source nested.json\n"},
        {"source nested.json\nrename inner b\nclip outer  once\n",
         {.kind = FK_EDIT_RENAME_CLIP, .name = "a"},
         "source nested.json\nrename inner b\nrename outer a\nclip a  once\n"},
        {"source nested.json\nrename outer a\n",
         {.kind = FK_EDIT_RENAME_CLIP, .name = "outer"},
         "source nested.json\n"}};
    CHECK(examples);
}

TEST(side_effects_are_told) {
    static const example examples[] = {{SHEET "clip a  row 0\nclip b  like a\n",
                                        {.kind = FK_EDIT_REPEAT_STEPS, STEPS(0, 0)},
                                        "'b' is like this clip"},
                                       {SHEET
                                        "clip a  row 0\nclip b  row 1\nrule a -> b during 1-2\n",
                                        {.kind = FK_EDIT_MOVE_STEPS, STEPS(0, 0), .to = 1},
                                        "rule on line 4"},
                                       {SHEET "clip a  row 4\nclip b  frames 40\n",
                                        {.kind = FK_EDIT_GRID, .grid = {64, 64, 0, 0}},
                                        "2 clips lay outside"}};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        editing *e = open_text(examples[i].before);
        assert_true(editing_apply(e, &examples[i].edit, NULL));
        assert_contains(editing_get(e)->notice, examples[i].after);
        editing_close(e);
    }
}

TEST(line_ends_and_the_byte_order_mark_stay) {
    static const example examples[] = {
        {"\xEF\xBB\xBFsource hero.png cell 32\r\nclip a row 1",
         {.kind = FK_EDIT_ADD, STEPS(0, 0), EVENT("x")},
         "\xEF\xBB\xBFsource hero.png cell 32\r\nclip a row 1\r\n  step 0 event x"},
        {"source hero.png cell 32\rclip a row 1\r  step 0 event x",
         {.kind = FK_EDIT_REMOVE, STEPS(0, 0), EVENT("x")},
         "source hero.png cell 32\rclip a row 1"},
        {"\xEF\xBB\xBFsource hero.png cell 32 \r\n\nclip a row 1\n\n",
         {.kind = FK_EDIT_GRID, .grid = {16, 32, 0, 0}},
         "\xEF\xBB\xBFsource hero.png cell 16x32 \r\n\nclip a row 1\n\n"},
        {SHEET "clip a  row 1\n  step 1 hold 0.2s\n",
         {.kind = FK_EDIT_HOLD, STEPS(1, 1), .hold = 200 * MS},
         SHEET "clip a  row 1\n  step 1 hold 0.2s\n"}};
    CHECK(examples);
}

TEST(what_the_language_cannot_say_is_refused_with_its_cause) {
    static const int cell[] = {1};
    static const example examples[] = {
        {SHEET "clip a  like b\nclip b  row 1\n  step 0 box hit 0 0 1 1\n",
         {.kind = FK_EDIT_REMOVE, STEPS(0, 0), BOX("hit")},
         "'a' has the box 'hit' from 'b'"},
        {SHEET "clip a  like b\nclip b  row 1  then b\n", PLAYS(false, false, 1, FK_NONE, FK_NONE),
         "but not stop"},
        {SHEET "clip a  row 0\nclip b  row 1  then a\n",
         {.kind = FK_EDIT_REMOVE_CLIP},
         "'a' is used on line 3"},
        {SHEET "clip a  row 0\nclip b  row 1\n",
         {.kind = FK_EDIT_RENAME_CLIP, .name = "b"},
         "a clip named 'b' already"},
        {SHEET "clip a_up  frames 0\nclip a_down  frames 1\nclip a  like a_*\n",
         {.kind = FK_EDIT_RENAME_CLIP, .name = "b"},
         "'a' gathers its facings"},
        {SHEET "clip a  frames 0\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)},
         "at least one step"},
        {SHEET "clip a  frames 0\n",
         {.kind = FK_EDIT_HOLD, STEPS(0, 1), .hold = 1},
         "no steps 0-1"},
        {SHEET "clip a  frames 0\n",
         {.kind = FK_EDIT_ADD, STEPS(0, 0), EVENT("a\nclip b")},
         "one line"},
        {SHEET "clip a  frames 0\n",
         {.kind = FK_EDIT_ADD, STEPS(0, 0), BOX("")},
         "a box needs a name"},
        {SHEET "clip a  frames 0\n",
         {.kind = FK_EDIT_SET_VALUE, .item = {.kind = FK_ITEM_CLIP}, .value = {"a b", "c", 0}},
         "a space"},
        {SHEET "clip a  frames 0-1\nclip b  row 1\nrule a -> b during 1\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(1, 1)},
         "would not load after that"},
        {SHEET "clip a  row 4\n  step 0 event x\n",
         {.kind = FK_EDIT_GRID, .grid = {64, 64, 0, 0}},
         "too few for 'a'"},
        {"source packed.fkb\n",
         {.kind = FK_EDIT_ADD_STEPS, .steps.clip = 3, .drawings = cell, .drawing_count = 1},
         "would lose"},
        {"source nested.json\n", {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)}, "tags inside it"},
        {"source tags.aseprite\n", {.kind = FK_EDIT_REMOVE_CLIP}, "comes with the art"},
        {SHEET "clip a  like b\nclip b  row 0\n",
         {.kind = FK_EDIT_ADD_STEPS, .drawings = cell, .drawing_count = 1},
         "from another line"}};
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        editing *e = open_text(examples[i].before);
        fk_error error;
        assert_false(editing_apply(e, &examples[i].edit, &error));
        assert_contains(error.message, examples[i].after);
        assert_text(e, examples[i].before);
        assert_null(editing_get(e)->undo_label);
        editing_close(e);
    }
}

TEST(lines_that_count_steps_follow_them) {
#define PAIR(frames) SHEET "clip a  frames " frames "\nclip z  row 1\n"
    static const example examples[] = {
        {PAIR("0-3") "rule a -> z  during 1-2  at-end # late\n",
         {.kind = FK_EDIT_MOVE_STEPS, STEPS(0, 0), .to = 3},
         PAIR("1-3 0") "rule a -> z  during 0-1  at-end # late\n"},
        {PAIR("0-3") "input during number\nrule a -> z during 2 - 3 if during > 1\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)},
         PAIR("1-3") "input during number\nrule a -> z during 1-2 if during > 1\n"},
        {PAIR("0-3") "rule a -> z during 2-3\r\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(2, 2)},
         PAIR("0-1 3") "rule a -> z during 2\r\n"},
        {PAIR("0-3") "clip y  row 2\nrule a y -> z during 1\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)},
         PAIR("1-3") "clip y  row 2\nrule a y -> z during 1\n"},
        {PAIR("0-3") "clip c  like b\n  step 3 event y\nclip b  like a  loop-from 2\n  step 1 "
                     "event x\nrule a c -> z during 3\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)},
         PAIR("1-3") "clip c  like b\n  step 2 event y\nclip b  like a  loop-from 1\n  step 0 "
                     "event x\nrule a c -> z during 2\n"},
        {PAIR("0-3") "clip b  like a  steps 3 1\n  step 1 event x\n",
         {.kind = FK_EDIT_REMOVE_STEPS, STEPS(0, 0)},
         PAIR("1-3") "clip b  like a  steps 2 0\n  step 1 event x\n"}};
    CHECK(examples);

    editing *e = open_text(PAIR("0-3") "clip b  like a  steps 1\n");
    fk_error error;
    assert_false(editing_apply(e, &(fk_edit){.kind = FK_EDIT_REMOVE_STEPS, STEPS(1, 1)}, &error));
    assert_contains(error.message, "'b' uses step 1 on line 4");
    editing_close(e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_go_on_as_few_lines_as_possible),
        cmocka_unit_test(holds_events_and_values),
        cmocka_unit_test(steps_take_what_they_have_with_them),
        cmocka_unit_test(playback_says_only_what_differs),
        cmocka_unit_test(clips_and_sources),
        cmocka_unit_test(clips_that_the_art_brought_get_a_line_when_they_need_one),
        cmocka_unit_test(side_effects_are_told),
        cmocka_unit_test(line_ends_and_the_byte_order_mark_stay),
        cmocka_unit_test(what_the_language_cannot_say_is_refused_with_its_cause),
        cmocka_unit_test(lines_that_count_steps_follow_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
