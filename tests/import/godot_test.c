/* The page is that of the atlases' tests. Its rows start RGCB, BYMY and CMWK. */
#include "reading.h"

#define GODOT FIXTURES "godot/"

#define HEAD "[gd_scene format=3]\n[ext_resource path=\"page.png\" id=\"p\"]\n"
#define FRAMES(resources, texture, speed)                                                          \
    HEAD resources                                                                                 \
        "[sub_resource type=\"SpriteFrames\" id=\"f\"]\nanimations = [{\"name\": \"a\", "          \
        "\"speed\": " speed ", \"frames\": [" texture "]}]\n"
#define PAGE "ExtResource(\"p\")"
#define REGION(rect)                                                                               \
    "[sub_resource type=\"AtlasTexture\" id=\"t\"]\natlas = " PAGE "\nregion = Rect2(" rect ")\n"
#define TRACK(n, path, update, times, values)                                                      \
    "tracks/" #n "/type = \"value\"\ntracks/" #n "/path = NodePath(\"" path "\")\ntracks/" #n      \
    "/keys = {\"times\": PackedFloat32Array(" times "), \"update\": " #update                      \
    ", \"values\": [" values "]}\n"
#define SPRITE(name)                                                                               \
    "[node name=\"" name "\" parent=\".\"]\ntexture = " PAGE "\nhframes = 8\nvframes = 3\n"
#define PLAYER(lines, more)                                                                        \
    HEAD "[sub_resource type=\"Animation\" id=\"a\"]\n" lines "[node name=\"R\"]\n" SPRITE("S")    \
        SPRITE("T") "[node name=\"P\" parent=\".\"]\nanims/a = SubResource(\"a\")\n" more

TEST(sprite_frames_have_durations_margins_and_empty_frames) {
    fk_book *book = must_load(GODOT "frames.tres", NULL);
    assert_string_equal(steps_of(book, "walk"), "RG:100 .BY/...:250 loop");
    assert_string_equal(steps_of(book, "caf\xC3\xA9 \"2\""), ".:50 RG:50 end");
    assert_int_equal(fk_drawing_count(book), 3);
    assert_string_equal(pivot_of(book, 1), "1.5 1");
    fk_book_free(book);
    assert_string_equal(warnings_of(GODOT "frames.tres"), "");
}

TEST(version_3_has_bare_textures_and_a_player_that_lists_its_animations) {
    fk_book *book = must_load(GODOT "scenes/three.tscn", NULL);
    assert_string_equal(steps_of(book, "hit"), "CMWK:250 end");
    assert_string_equal(pivot_of(book, 0), "1 2");
    assert_string_equal(steps_of(book, "Player/hit"), "C:100 M:200 K:200 loop");
    assert_int_equal(fk_clip_find(book, "RESET"), FK_NONE);
    fk_book_free(book);
    assert_string_equal(warnings_of(GODOT "scenes/three.tscn"), "");
}

TEST(version_4_has_libraries_and_a_scene_may_inherit_them) {
    fk_book *book = must_load(GODOT "scenes/four.tscn", NULL);
    assert_string_equal(steps_of(book, "run"), "CB:100 BY:300 BY:300 CB:100 loop");
    assert_string_equal(steps_of(book, "face/talk"), ".BY/...:250 RG:750 end");
    fk_book_free(book);
    book = must_load(GODOT "scenes/heir.tscn", NULL);
    assert_string_equal(steps_of(book, "run"), "G:100 B:300 B:300 G:100 loop");
    fk_book_free(book);
}

TEST(keys_hold_until_the_next) {
    static const char *const samples[][3] = {
        {PLAYER(TRACK(0, "S:frame", 1, "0.25, 0.5, 2", "0, 1, 2"), ""), "a", "R:500 G:500 end"},
        {PLAYER("loop = true\n" TRACK(0, "S:frame", 1, "0.25, 0.5, 2", "0, 1, 2"), ""), "a",
         "G:250 R:250 G:500 loop"},
        {PLAYER(TRACK(0, "S:frame", 0, "0, 0.75", "0, 3"), ""), "a", "R:250 G:250 C:250 B:250 end"},
        {PLAYER(TRACK(0, "S:frame", 1, "0, 0.5", "1, 24"), ""), "a", "G:500 G:500 end"},
        {PLAYER(TRACK(0, "S:frame", 1, "0", "1") TRACK(1, "T:frame", 1, "0", "2"), ""), "T/a",
         "C:1000 end"},
        {PLAYER(TRACK(0, "S:frame", 1, "0", "1") TRACK(1, "S:visible", 1, "0", "false") TRACK(
                    2, "T:frame", 1, "0", "2") TRACK(3, "T:visible", 1, "0, 0.5", "true, false"),
                ""),
         "a", "C:500 .:500 end"},
        {PLAYER(TRACK(0, "S:region_rect", 1, "0", "Rect2(0, 0, 16, 3)")
                    TRACK(1, "S:region_enabled", 1, "0", "true"),
                ""),
         "a", "RG:1000 end"},
        {PLAYER(TRACK(0, ".:frame", 1, "0", "3"), "root_node = NodePath(\"../T\")"), "a",
         "B:1000 end"},
        {FRAMES(REGION("-1, 0, 2, 1") "[sub_resource type=\"CanvasTexture\" id=\"c\"]\n"
                                      "diffuse_texture = SubResource(\"t\")\n",
                "SubResource(\"c\")", "5"),
         "a", ".R:200 loop"}};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        fk_book *book = must_load(beside_page("a.tscn", samples[i][0]), NULL);
        assert_string_equal(steps_of(book, samples[i][1]), samples[i][2]);
        fk_book_free(book);
    }
}

TEST(a_keyed_flip_leaves_the_picture_where_it_stands) {
    fk_book *book = must_load(
        beside_page("a.tscn",
                    PLAYER(TRACK(0, "S:frame", 1, "0", "0") TRACK(1, "S:flip_h", 1, "0", "true")
                               TRACK(2, "S:flip_v", 1, "0", "true")
                                   TRACK(3, "S:offset", 1, "0", "Vector2(2, 3)"),
                           "")),
        NULL);
    assert_int_equal(fk_step_get(book, 0, 0)->flip, FK_FLIP_XY);
    assert_string_equal(pivot_of(book, 0), "2.5 3.5");
    fk_book_free(book);
}

#define KEYED TRACK(0, "S:frame", 1, "0", "0")
#define ALSO(resources, texture)                                                                   \
    PLAYER(KEYED resources                                                                         \
           "[sub_resource type=\"SpriteFrames\" id=\"f\"]\nanimations = [{\"name\": "              \
           "\"b\", \"frames\": [" texture "]}]\n",                                                 \
           "")

TEST(what_is_not_read_is_named) {
    static const sample samples[] = {
        {"a.tscn", PLAYER(KEYED TRACK(1, "S:position", 1, "0", "0"), ""), "such as 'S:position'"},
        {"a.tscn", PLAYER(KEYED TRACK(1, "Gone:frame", 1, "0", "0"), ""),
         "'Gone:frame' of 'a' is left out"},
        {"a.tscn", PLAYER(TRACK(0, "S:frame", 1, "0, 1", "0, 1"), ""), "the very end of 'a'"},
        {"a.tscn", PLAYER(TRACK(0, "S:frame", 1, "0, 0.5", "0, 24"), ""), "has a key for frame 24"},
        {"a.tscn", PLAYER(KEYED, "speed_scale = 2"), "speed_scale is not applied"},
        {"a.tscn", PLAYER(KEYED, "next/a = \"a\""), "'next/a' is not read"},
        {"a.tscn", ALSO("", ""), "'b' has no frames"},
        {"a.tscn", ALSO("[sub_resource type=\"NoiseTexture2D\" id=\"n\"]\n", "SubResource(\"n\")"),
         "NoiseTexture2D is not read"},
        {"a.tscn", ALSO("[ext_resource path=\"t.res\" id=\"r\"]\n", "ExtResource(\"r\")"),
         "binary form"},
        {"a.tscn", FRAMES("", PAGE "," PAGE, "0"), "'a' has no speed"},
        {"a.tscn", FRAMES(REGION("7, 0, 2, 1"), "SubResource(\"t\")", "5"), "reaches outside"},
        {"a.tscn",
         FRAMES("[ext_resource path=\"res://art/page.png\" id=\"q\"]\n", "ExtResource(\"q\")", "5"),
         "'res://art/page.png' was not found from any project.godot"}};
    expect_warnings(samples, sizeof samples / sizeof *samples);
}

TEST(a_fault_is_named_with_its_line) {
    static const sample samples[] = {
        {"a.tscn", HEAD, "it has no SpriteFrames"},
        {"a.tres", "RSRC", "binary form"},
        {"a.tres", "hello", "expected a heading"},
        {"a.tscn", HEAD "a = [1,", "a.tscn:3: the file is cut short"},
        {"a.tscn", HEAD "a = \"b\nc", "a.tscn:4: the file is cut short inside quotes"},
        {"a.tscn", HEAD "a = [1 2]", "a.tscn:3: expected a comma"},
        {"a.tscn", HEAD "<<<<<<< HEAD\n", "a.tscn:3: it has a merge conflict"},
        {"a.tscn", HEAD "a = SubResource(7)", "no resource above this line has the id '7'"},
        {"a.tscn", HEAD "a = [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
         "past the limit of 64 levels"},
        {"a.tscn", PLAYER(TRACK(0, "S:frame", 1, "1, 0", "0, 1"), ""),
         "a.tscn:3: the keys of 'a' are out of order"},
        {"a.tscn", PLAYER(TRACK(0, "S:frame", 1, "0", "0, 1"), ""), "a value for each time"},
        {"a.tscn", PLAYER(TRACK(0, "S:frame", 0, "0, 1", "0, 1e15"), ""), "past the limit"},
        {"a.tscn", FRAMES("[ext_resource path=\"res://gone.png\" id=1]\n", "ExtResource(1)", "5"),
         "'res://gone.png' is not there"},
        {"a.tscn",
         "[gd_scene]\n[ext_resource path=\"a.tscn\" id=1]\n[node instance=ExtResource(1)]",
         "scenes inherit past the limit"},
        {"a.tres", FRAMES("[ext_resource path=\"t.tres\" id=1]\n", "ExtResource(1)", "5"),
         "textures nest past the limit"}};
    scratch_text("t.tres",
                 "[gd_resource type=\"AtlasTexture\"]\n[ext_resource path=\"t.tres\" id=1]\n"
                 "[resource]\natlas = ExtResource(1)");
    expect_refusals(samples, sizeof samples / sizeof *samples);
}

TEST(a_confined_scene_cannot_reach_its_project) {
    fk_load_options confined = {.confined = true};
    assert_contains(refusal_of(GODOT "scenes/three.tscn", &confined), "confined to");
    fk_book_free(must_load(GODOT "frames.tres", &confined));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprite_frames_have_durations_margins_and_empty_frames),
        cmocka_unit_test(version_3_has_bare_textures_and_a_player_that_lists_its_animations),
        cmocka_unit_test(version_4_has_libraries_and_a_scene_may_inherit_them),
        cmocka_unit_test(keys_hold_until_the_next),
        cmocka_unit_test(a_keyed_flip_leaves_the_picture_where_it_stands),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_confined_scene_cannot_reach_its_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
