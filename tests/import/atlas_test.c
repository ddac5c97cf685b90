/* The fixtures' page holds one picture upright, then turned clockwise, then anticlockwise:
 *     RG CBR GYM
 *     BY MYG RBC
 *     CM WK, and a half-clear orange that is premultiplied */
#include "reading.h"

#define ATLAS FIXTURES "atlas/"
#define UPRIGHT "RG/BY/CM"
#define TRIMMED ".RG/.BY/.CM/..."

#define XML(elements) "<TextureAtlas imagePath='page.png'>\n" elements "</TextureAtlas>"
#define JSON(frame, meta)                                                                          \
    "{\"frames\": {\n\"a\": {" frame "}},\n\"meta\": {\"image\": \"page.png\"" meta "}}"
#define DOT "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}"

static void expect_picture(const char *name, const char *text, const char *wanted) {
    fk_book *book = must_load(beside_page(name, text), NULL);
    assert_string_equal(picture_of(book, 0), wanted);
    fk_book_free(book);
}

TEST(every_format_gives_the_same_turned_and_trimmed_walk_whatever_its_name) {
    static const char *const paths[] = {ATLAS "hash.json", ATLAS "sparrow.xml", ATLAS "old.atlas",
                                        ATLAS "new.atlas", ATLAS "generic.xml"};
    scratch_copy("page.png", ATLAS "page.png");
    scratch_copy("second.png", ATLAS "second.png");
    for (int i = 0; i < 5; i++) {
        fk_book *book = must_load(scratch_copy("sheet.txt", paths[i]), NULL);
        assert_string_equal(picture_of(book, 0), UPRIGHT);
        assert_string_equal(picture_of(book, 1), TRIMMED);
        assert_string_equal(order_of(book, "walk"), "1 0 loop");
        assert_int_equal(fk_page_get(book, 0)->width, 8);
        fk_book_free(book);
        assert_string_equal(warnings_of(paths[i]), "");
    }
}

TEST(dialects_are_read) {
    fk_book *book = must_load(ATLAS "page.txt", NULL);
    assert_string_equal(steps_of(book, "walk"), "WK:100 " UPRIGHT ":100 loop");
    fk_book_free(book);
    assert_string_equal(warnings_of(ATLAS "page.txt"), "");
    book = must_load(ATLAS "generic.xml", NULL);
    assert_string_equal(pivot_of(book, 0), "1 3");
    fk_book_free(book);
    expect_picture("page.json", "[{\"filename\": \"a\", " DOT "}]", "R");
    expect_picture("a.json", JSON(DOT, ", \"scale\": 2, \"scale\": 1"), "R");
    expect_picture("a.xml", XML("<SubTexture name='a' x='0' y='0' w='2' h='1'/>"), "RG");
    expect_picture("a.xml",
                   XML("<SubTexture name='a' x='0' y='0' width='0' height='0' frameX='107374181' "
                       "frameY='107374181'/>"),
                   ".");
}

TEST(a_cell_cuts_the_strips_of_an_atlas_however_they_are_stored) {
    const char *path = beside_page(
        "a.atlas", "page.png\nup.png\nbounds:0,0,2,3\nright\nbounds:2,0,2,3\nrotate:270\n"
                   "left\nbounds:5,0,2,3\nrotate:90\nover\nbounds:0,0,2,3\nrotate:180\n"
                   "trimmed\nbounds:0,0,1,2\noffsets:1,1,2,4\ndot\nbounds:0,0,1,1\n");
    fk_book *book = must_load(path, &(fk_load_options){.source.grid = {2, 1, 0, 0}});
    static const char *const alike[] = {"up", "right", "left"};
    for (int i = 0; i < 3; i++)
        assert_string_equal(steps_of(book, alike[i]), "RG:100 BY:100 CM:100 loop");
    assert_string_equal(steps_of(book, "over"), "MC:100 YB:100 GR:100 loop");
    assert_string_equal(steps_of(book, "trimmed"), "..:100 .R:100 .B:100 loop");
    assert_string_equal(steps_of(book, "dot"), "R:100 loop");
    fk_book_free(book);
    assert_contains(refusal_of(path, &(fk_load_options){.source.grid = {9, 9, 0, 0}}), "9x9");
}

TEST(json_pivots_are_fractions) {
    fk_book *book = must_load(ATLAS "hash.json", NULL);
    assert_string_equal(pivot_of(book, 0), "1 3");
    assert_string_equal(pivot_of(book, 1), "none");
    fk_book_free(book);
}

TEST(aseprite_json_has_tags_slices_and_events_and_a_tag_replaces_an_animation) {
    fk_book *book = must_load(ATLAS "aseprite.json", NULL);
    assert_int_equal(fk_clip_count(book), 3);
    assert_string_equal(order_of(book, "swing"), "2 1 0 1 2 end");
    assert_string_equal(order_of(book, "ends"), "2 0 loop");
    assert_string_equal(marks_of(book, 1), "50ms pivot[1 0 1 1] pivot(1 1) !foot");
    assert_string_equal(marks_of(book, 2), "60ms pivot[0 0 2 1] pivot(2 0)");
    assert_string_equal(pivot_of(book, 2), "2 0");
    fk_book_free(book);
}

#define TWO_FRAMES(first, second, tags)                                                            \
    "{\"frames\": {\"" first "\": {" DOT "}, \"" second "\": {" DOT "}}, "                         \
    "\"meta\": {\"image\": \"page.png\", \"frameTags\": [" tags "]}}"
#define TAG(name, frame) "{\"name\": \"" name "\", \"from\": " #frame ", \"to\": " #frame "}"

TEST(an_export_split_by_layer_is_warned_of_but_not_one_split_by_tag) {
    const char *by_layer = TWO_FRAMES("a (body) 0.ase", "a (hat) 0.ase", TAG("idle", 0));
    const char *by_tag =
        TWO_FRAMES("a #idle 0.ase", "a #run 0.ase", TAG("idle", 0) "," TAG("run", 1));
    assert_contains(warnings_of(beside_page("a.json", by_layer)), "again at 'a (hat) 0.ase'");
    assert_string_equal(warnings_of(beside_page("a.json", by_tag)), "");
}

TEST(a_phaser_clip_spans_pages) {
    fk_book *book = must_load(ATLAS "phaser.json", NULL);
    assert_int_equal(fk_page_count(book), 2);
    assert_string_equal(order_of(book, "fly"), "1 0 loop");
    assert_string_equal(picture_of(book, 1), "KW");
    fk_book_free(book);
}

TEST(related_packs_are_read_once_from_either_end) {
    fk_book *book = must_load(ATLAS "pixi-0.json", NULL);
    assert_int_equal(fk_drawing_count(book), 2);
    assert_string_equal(order_of(book, "blink"), "1 0 1 loop");
    assert_string_equal(pivot_of(book, 0), "0.5 1");
    assert_string_equal(picture_of(book, 1), "KW");
    fk_book_free(book);
    book = must_load(ATLAS "pixi-1.json", NULL);
    assert_string_equal(order_of(book, "blink"), "0 1 0 loop");
    fk_book_free(book);
}

TEST(a_sparrow_pivot_carries_on_within_an_animation_and_flips_mirror_the_trim) {
    fk_book *book = must_load(ATLAS "sparrow.xml", NULL);
    assert_string_equal(pivot_of(book, 1), "1.5 3");
    assert_string_equal(pivot_of(book, 2), "none");
    assert_string_equal(picture_of(book, fk_drawing_find(book, "cat & dog")), "GR.");
    fk_book_free(book);
}

#define SPOT(name) "<SubTexture name=\"" name "\" x='0' y='0' width='1' height='1'/>"

TEST(sparrow_names_need_not_be_escaped) {
    fk_book *book =
        must_load(beside_page("a.xml", XML(SPOT("<0000") SPOT("R&B;") SPOT("&lt;&#65;&"))), NULL);
    assert_int_equal(fk_drawing_find(book, "<0000"), 0);
    assert_int_equal(fk_drawing_find(book, "R&B;"), 1);
    assert_int_equal(fk_drawing_find(book, "<A&"), 2);
    fk_book_free(book);
}

TEST(a_sparrow_clip_may_end_in_a_digit_of_its_own) {
    fk_book *book = must_load(
        beside_page("a.xml", XML(SPOT("splash 10000") SPOT("splash 10001") SPOT("splash 020000")
                                     SPOT("splash 020001") SPOT("fog_00000") SPOT("fog_00001"))),
        NULL);
    assert_string_equal(order_of(book, "splash 1"), "0 1 loop");
    assert_string_equal(order_of(book, "splash 02"), "2 3 loop");
    assert_string_equal(order_of(book, "fog"), "4 5 loop");
    fk_book_free(book);
    book = must_load(beside_page("a.xml", XML(SPOT("film9999") SPOT("film10000"))), NULL);
    assert_string_equal(order_of(book, "film"), "0 1 loop");
    fk_book_free(book);
}

TEST(libgdx_pages_names_and_other_turns) {
    fk_book *book = must_load(ATLAS "old.atlas", NULL);
    assert_int_equal(fk_drawing_find(book, "walk_2"), 1);
    assert_string_equal(picture_of(book, fk_drawing_find(book, "sign")), "KW");
    fk_book_free(book);
    expect_picture("a.atlas", "page.png\na\nbounds:2,0,2,3\nrotate:270", UPRIGHT);
    expect_picture("a.atlas", "page.png\na\nbounds:0,0,2,3\nrotate:180", "MC/YB/GR");
    expect_picture("a.atlas", "\xEF\xBB\xBFpage.png \r\n\r\na\r\n\r\n\tbounds : 0, 0, 2, 3\r\n",
                   UPRIGHT);
}

TEST(a_premultiplied_page_is_made_straight_in_a_copy) {
    fk_book *book = must_load(beside_page("a.atlas", "page.png\npma:true\na\nbounds:4,2,1,1\n\n"
                                                     "page.png\nb\nbounds:4,2,1,1\n"),
                              NULL);
    fk_colour straight = pixel_of(book, 0, 0), stored = pixel_of(book, 1, 0);
    assert_memory_equal(&straight, ((uint8_t[]){255, 128, 0, 128}), 4);
    assert_memory_equal(&stored, ((uint8_t[]){128, 64, 0, 128}), 4);
    fk_book_free(book);
}

TEST(an_overhang_is_kept_and_an_empty_frame_is_clear) {
    const char *overhang = XML("<SubTexture name='a' x='0' y='0' width='2' height='1' frameX='1' "
                               "frameWidth='2' frameHeight='1'/>");
    expect_picture("a.xml", overhang, "RG.");
    assert_contains(warnings_of(beside_page("a.xml", overhang)),
                    "a.xml:2: frame 'a' reaches outside");
    expect_picture("a.xml", XML("<SubTexture name='a' x='0' y='0' width='0' height='0'/>"), ".");
}

TEST(what_is_not_read_is_named) {
    static const sample samples[] = {
        {"a.json", JSON(DOT ", \"vertices\": []", ""), "polygon outlines are not read"},
        {"a.json", JSON(DOT, ", \"scale\": \"0.5\""), "the scale is not applied"},
        {"a.json", JSON(DOT, ", \"size\": {\"w\": 16, \"h\": 6}"), "the page should be 16x6"},
        {"a.json",
         "{\"frames\": {\"a 1.ase\": {" DOT "}}, \"meta\": {\"image\": \"page.png\", "
         "\"frameTags\": [{\"name\": \"t\", \"from\": 0, \"to\": 0}]}}",
         "'a 1.ase'; if earlier frames were left out"},
        {"a.xml", XML("<SubTexture name='a' x='0' y='0' width='1' height='1'/><Mesh/>"), "<Mesh>"},
        {"a.atlas", "page.png\na\nbounds:0,0,1,1\nsplit:1,1,1,1", "a.atlas:4: nine-patch"},
        {"a.atlas", "page.png\na\nbounds:0,0,1,1\norigin:1,1", "the field 'origin'"},
    };
    expect_warnings(samples, sizeof samples / sizeof *samples);
}

TEST(a_fault_is_named_with_its_line) {
    static const sample samples[] = {
        {"a.json", "{\"frames\":\n[", "a.json:2: the JSON is cut short"},
        {"a.json", "{\"name\": 1}", "no 'frames'"},
        {"a.json", JSON("\"frame\": {\"x\": 0}", ""), "a.json:2: frame 'a' has no 'y'"},
        {"a.json", JSON(DOT ", \"duration\": \"long\"", ""), "for 'duration'"},
        {"a.json", JSON("\"frame\": {\"x\": 7, \"y\": 0, \"w\": 2, \"h\": 1}", ""),
         "a.json:2: frame 'a' (2x1 at 7,0) is outside its page"},
        {"a.json", JSON(DOT, ", \"frameTags\": [\n{\"name\": \"t\", \"from\": 1, \"to\": 0}]"),
         "a.json:4: tag 't' runs from frame 1 back to 0"},
        {"page.txt", "a = 0 0 1 1\nb = 0 0 1", "page.txt:2: a line of a text atlas should be"},
        {"a.json", JSON(DOT, "}, \"animations\": {\"run\": [\"b\"]"),
         "a.json:3: animation 'run' shows 'b'"},
        {"a.json", JSON(DOT, ", \"related_multi_packs\": [\"gone.json\"]"), "gone.json"},
        {"a.xml", "<TextureAtlas imagePath='page.png'>\n<Sub", "a.xml:2: the XML is cut short"},
        {"a.xml", "<svg/>", "it starts with <svg>"},
        {"a.xml", XML(""), "has no <SubTexture>"},
        {"a.xml", XML("<SubTexture name='a' x='0'/>"), "a.xml:2: a SubTexture has no y"},
        {"a.xml", XML("<SubTexture name='a' x='1,5' y='0' width='1' height='1'/>"), "not '1,5'"},
        {"a.xml", XML("<SubTexture name='a' x='0' y='3' width='1' height='1'/>"),
         "a.xml:2: frame 'a' (1x1 at 0,3) is outside its page"},
        {"page.atlas", "page.png\na\nbounds:0,0,1,1\n\npage2.png\nb\nbounds:0,0,1,1",
         "page.atlas:5: the image 'page2.png', which a later page needs, is not there"},
        {"a.atlas", "page.png\na\nbounds:0,0,1", "a.atlas:3: bounds needs 4 numbers"},
        {"a.atlas", "page.png\na\nxy:0,0\n", "a.atlas:2: region 'a' needs bounds"},
        {"a.atlas", "page.png\na\nbounds:0,0,1,1\nrotate:45", "a.atlas:4: rotate should be"},
        {"a.atlas", "page.png\na\nbounds:0,0,8,3\nrotate:true", "a.atlas:2: frame 'a' (3x8 at"},
    };
    expect_refusals(samples, sizeof samples / sizeof *samples);
}

TEST(a_page_in_a_format_that_is_not_read_is_named_for_what_it_is) {
    static const sample pages[] = {
        {"page.psd", "8BPS", "page.psd: it is a Photoshop document"},
        {"psd.png", "8BPS", "psd.png: it is a Photoshop document"},
        {"big.png", "version https://git-lfs.github.com/spec/v1\n", "run `git lfs pull`"}};
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) {
        char atlas[64];
        snprintf(atlas, sizeof atlas, "%s\na\nbounds:0,0,1,1", pages[i].name);
        scratch_text(pages[i].name, pages[i].text);
        assert_contains(refusal_of(scratch_text("a.atlas", atlas), NULL), pages[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_turned_and_trimmed_walk_whatever_its_name),
        cmocka_unit_test(dialects_are_read),
        cmocka_unit_test(a_cell_cuts_the_strips_of_an_atlas_however_they_are_stored),
        cmocka_unit_test(json_pivots_are_fractions),
        cmocka_unit_test(aseprite_json_has_tags_slices_and_events_and_a_tag_replaces_an_animation),
        cmocka_unit_test(an_export_split_by_layer_is_warned_of_but_not_one_split_by_tag),
        cmocka_unit_test(a_phaser_clip_spans_pages),
        cmocka_unit_test(related_packs_are_read_once_from_either_end),
        cmocka_unit_test(a_sparrow_pivot_carries_on_within_an_animation_and_flips_mirror_the_trim),
        cmocka_unit_test(sparrow_names_need_not_be_escaped),
        cmocka_unit_test(a_sparrow_clip_may_end_in_a_digit_of_its_own),
        cmocka_unit_test(libgdx_pages_names_and_other_turns),
        cmocka_unit_test(a_premultiplied_page_is_made_straight_in_a_copy),
        cmocka_unit_test(an_overhang_is_kept_and_an_empty_frame_is_clear),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_page_in_a_format_that_is_not_read_is_named_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
