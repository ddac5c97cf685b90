/* Where the tags of Aseprite's JSON are found. */
#include "base/memory.h"
#include "reading.h"

/* `names` has bars between the frames' names, and `tags` is like "run 0 1 sit 2 2". */
static const char *write_export(const char *app, const char *names, const char *tags) {
    fk_buffer text = fk_buffer_start(NULL);
    fk_buffer_print(&text, "{\"frames\": {");
    for (int length; *names; names += length + (names[length] == '|')) {
        length = (int)strcspn(names, "|");
        fk_buffer_print(&text, "\"%.*s\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}%s",
                        length, names, names[length] ? "," : "");
    }
    fk_buffer_print(
        &text, "}, \"meta\": {\"app\": \"%s\", \"image\": \"page.png\", \"frameTags\": [", app);
    char name[32], from[8], to[8];
    for (int used; sscanf(tags, "%31s %7s %7s%n", name, from, to, &used) == 3; tags += used)
        fk_buffer_print(&text, "{\"name\": \"%s\", \"from\": %s, \"to\": %s}%s", name, from, to,
                        tags[used] ? "," : "");
    fk_buffer_append(&text, "]}}", 4);
    const char *path = beside_page("a.json", (const char *)text.bytes);
    fk_buffer_free(&text);
    return path;
}

/* Every clip up to `all`, as in "run 0 1, sit 2". */
static const char *clips_of(const fk_book *book) {
    static char text[512];
    int length = 0;
    text[0] = '\0';
    for (int clip = 0; clip < fk_clip_find(book, "all"); clip++) {
        length += sprintf(text + length, "%s%s", clip ? ", " : "", fk_clip_get(book, clip)->name);
        for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++)
            length += sprintf(text + length, " %d", fk_step_get(book, clip, i)->drawing);
    }
    return text;
}

typedef struct export {
    const char *names, *tags, *clips, *warning;
}
export;

static void check(const char *app, const export *exports, int count) {
    for (const export *e = exports; e < exports + count; e++) {
        const char *path = write_export(app, e->names, e->tags);
        fk_book *book = must_load(path, NULL);
        assert_string_equal(clips_of(book), e->clips);
        fk_book_free(book);
        if (e->warning)
            assert_contains(warnings_of(path), e->warning);
        else
            assert_string_equal(warnings_of(path), "");
    }
}

#define ASEPRITE "https://www.aseprite.org/"

TEST(names_that_hold_the_tag_settle_it) {
    static const export exports[] = {
        {"c #a 0.ase|c #a 1.ase|c #b.ase", "a 1 2 b 5 5", "a 0 1, b 2", NULL},
        {"c_a:0|x_:0|x_:1|o_a_b:0|o_a_b:1", "c_a 0 0 o_a_b 0 1", "c_a 0, o_a_b 3 4", NULL},
        {"cat run0|owl run0|owl run1", "run 0 0 run 0 1", "run 0, run.2 1 2",
         "two clips are named"},
        {"c a 0|c a 1|o out 0|o in 0|o out 2|o z 0", "a 0 1 out 0 2 in 1 1 z 3 3",
         "a 0 1, out 2 3 4, in 3, z 5", NULL},
        {"c a 0|c a 2|c b 0|c b 1", "a 0 2 b 3 4", "a 0 1, b 2 3",
         "'a' has only 2 of its 3 frames"},
        {"c #b 0.ase|c #b 1.ase", "a 0 1 b 2 3", "b 0 1", "tag 'a' is left out"},
        {"a_|a_|b_", "a 0 1 b 2 2", "a 0 1, b 2", NULL}};
    check(ASEPRITE, exports, FK_COUNT(exports));
}

TEST(names_that_hold_only_the_sprite_are_matched_by_title_or_by_order) {
    static const export exports[] = {
        {"cat 0.ase|cat 1.ase|owl 0.ase|owl 1.ase", "owl-a 0 1", "owl-a 2 3", NULL},
        {"cat 0.ase|cat 1.ase|owl 0.ase|owl 1.ase", "a 0 1 b 0 0 c 1 1", "a 0 1, b 2, c 3", NULL},
        {"cat 0.ase|cat 1.ase|rock.ase|owl 0.ase|owl 1.ase|owl 2.ase", "a 0 1 b 0 2",
         "a 0 1, b 3 4 5", "by their order and length"},
        {"cat 0.ase|cat 1.ase|owl 0.ase|owl 1.ase", "a 0 1", "cat 0 1, owl 2 3",
         "tag 'a' is left out"},
        {"c (body) 0.ase|c (body) 1.ase|c (hat) 0.ase|c (hat) 1.ase", "a 1 1", "a 1",
         "numbers start again"},
        {"0|1|0|1|2", "a 0 1 b 0 2", "a 0 1, b 2 3 4", NULL},
        {"p|q|r", "a 0 1 b 2 2", "a 0 1, b 2", NULL},
        {"p|q|r", "a 1 2 b 0 1", "a 1 2, b 0 1", "may show the wrong frames"}};
    check(ASEPRITE, exports, FK_COUNT(exports));
}

TEST(one_sprite_may_lack_frames) {
    static const export exports[] = {
        {"c 0.ase|c 2.ase|c 3.ase", "a 0 1 b 2 3", "a 0, b 1 2", "'a' has only 1 of its 2"},
        {"c 1.ase|c 2.ase", "a 0 0 b 1 2", "b 0 1", "tag 'a' is left out"},
        {"c1|c2|c3", "a 0 0 b 1 2", "a 0, b 1 2", NULL},
        {"c 0.ase|c 1.ase|c 2.ase", "a 0 1 b 2 4", "b 0 1 2", "belong to one tag, b"},
        {"c 0.ase|c 1.ase", "a 0 1 b 2 3", "c 0 1", "belong to one tag"},
        {"c 0.ase|c 1.ase", "a 0 0 b 1 5", "a 0", "not every frame was exported"}};
    check(ASEPRITE, exports, FK_COUNT(exports));
}

TEST(the_tags_of_other_programs_are_places_in_the_list) {
    check("Flickbook", &(export){"b_0|a_0", "b 1 1 a 0 0", "b 1, a 0", NULL}, 1);
    check("packer", &(export){"b_0|a_0", "a 0 0 b 1 2", "a 0", "tag 'b' is left out"}, 1);
}

TEST(repeated_keys_keep_their_frames) {
    fk_book *book = must_load(FIXTURES "atlas/sprites.json", NULL);
    assert_string_equal(steps_of(book, "cat_run"), "R:100 G:100 loop");
    assert_string_equal(steps_of(book, "owl_fly"), "B:100 loop");
    assert_string_equal(fk_drawing_get(book, 2)->name, "rock_.ase");
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_hold_the_tag_settle_it),
        cmocka_unit_test(names_that_hold_only_the_sprite_are_matched_by_title_or_by_order),
        cmocka_unit_test(one_sprite_may_lack_frames),
        cmocka_unit_test(the_tags_of_other_programs_are_places_in_the_list),
        cmocka_unit_test(repeated_keys_keep_their_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
