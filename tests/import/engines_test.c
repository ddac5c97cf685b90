/* Tiled, Cocos2d and Phaser, on the page of the atlases' tests, and such files in a folder. */
#include "base/memory.h"
#include "reading.h"

#define TILED FIXTURES "tiled/"
#define ATLAS FIXTURES "atlas/"
#define UPRIGHT "RG/BY/CM"
#define TRIMMED ".RG/.BY/.CM/..."

TEST(a_tile_set_names_its_clips_by_id_and_a_map_by_global_id) {
    fk_book *book = must_load(TILED "water.tsx", NULL);
    assert_string_equal(steps_of(book, "tile4"), "R.:100 CM:250 loop");
    assert_int_equal(fk_drawing_find(book, "tile3"), 1);
    assert_string_equal(pivot_of(book, 0), "-1 3");
    fk_book_free(book);
    static const char *const maps[] = {TILED "map.tmx", TILED "map.json"};
    for (int i = 0; i < FK_COUNT(maps); i++) {
        book = must_load(maps[i], NULL);
        assert_string_equal(steps_of(book, "tile5"), "R.:100 CM:250 loop");
        assert_string_equal(steps_of(book, "tile9"), "W:40 BY/CM:60 loop");
        assert_string_equal(steps_of(book, "tile20"), "M:80 loop");
        fk_book_free(book);
        assert_string_equal(warnings_of(maps[i]), "");
    }
}

#define PLIST(frame, metadata)                                                                     \
    "<plist><dict><key>frames</key><dict><key>a</key><dict>" frame "</dict></dict>" metadata       \
    "</dict></plist>"
#define PAIR(key, value) "<key>" key "</key><string>" value "</string>"
#define DOT PAIR("frame", "{{4,2},{1,1}}")

TEST(every_format_of_plist_gives_the_same_picture) {
    fk_book *book = must_load(ATLAS "cocos.plist", NULL);
    assert_string_equal(steps_of(book, "walk"),
                        TRIMMED ":100 " UPRIGHT ":100 " UPRIGHT ":100 loop");
    assert_string_equal(pivot_of(book, 0), "1 3");
    fk_book_free(book);
    static const char *const older[] = {
        PLIST(PAIR("frame", "{{2,0},{2,3}}") PAIR("offset", "{0,0}") PAIR("sourceSize", "{3,4}")
                  PAIR("sourceColorRect", "{{1,0},{2,3}}") "<key>rotated</key><true/>",
              ""),
        PLIST(PAIR("x", "0") PAIR("y", "0") PAIR("width", "2") PAIR("height", "3")
                  PAIR("offsetX", "0.5") PAIR("offsetY", "0.5") PAIR("originalWidth", "3")
                      PAIR("originalHeight", "-4"),
              "")};
    for (int i = 0; i < FK_COUNT(older); i++) {
        book = must_load(beside_page("page.plist", older[i]), NULL);
        assert_string_equal(picture_of(book, 0), TRIMMED);
        fk_book_free(book);
    }
    book = must_load(
        beside_page(
            "page.plist",
            PLIST(DOT, "<key>metadata</key><dict><key>premultiplyAlpha</key><true/></dict>")),
        NULL);
    assert_int_equal(pixel_of(book, 0, 0).r, 255);
    fk_book_free(book);
}

#define ANIMS(fields) "{\"anims\": [\n{\"key\": \"a\", " fields "}]}"
#define SHOWS(key, frame) "\"frames\": [{\"key\": \"" key "\", \"frame\": " frame "}]"

TEST(phaser_finds_textures_beside_it_and_counts_repeats) {
    fk_book *book = must_load(ATLAS "anims.json", NULL);
    assert_string_equal(steps_of(book, "walk"), TRIMMED ":100 " UPRIGHT ":30 loop");
    assert_string_equal(steps_of(book, "sway"), TRIMMED ":250 " UPRIGHT ":250 " TRIMMED ":250 end");
    assert_string_equal(order_of(book, "sign"), "2 2 end");
    fk_book_free(book);
    assert_string_equal(warnings_of(ATLAS "anims.json"), "");

    scratch_copy("sheets/hero.png", ART "hero.png");
    const char *path = scratch_text("sheets/hero.json", ANIMS(SHOWS("hero", "1")));
    assert_contains(warnings_of(path), "is assumed to be 32x32");
    book = must_load(path, NULL);
    assert_memory_equal(&fk_drawing_get(book, 0)->area, (&(fk_area){32, 0, 32, 32}),
                        sizeof(fk_area));
    assert_int_equal(fk_step_get(book, 0, 0)->hold, FK_SECOND / 24);
    fk_book_free(book);
}

TEST(an_asset_pack_gives_phaser_its_files_and_cells) {
    scratch_copy("assets/art/page.png", ATLAS "page.png");
    scratch_copy("assets/art/generic.xml", ATLAS "generic.xml");
    scratch_text("assets/asset-pack.json",
                 "{\"all\": {\"files\": [{\"type\": \"atlasXML\", \"key\": \"hero\", \"atlasURL\": "
                 "\"assets/art/generic.xml\"},"
                 "{\"type\": \"audio\", \"key\": \"hero\", \"url\": \"hero.ogg\"},"
                 "{\"type\": \"spritesheet\", \"key\": \"dots\", \"url\": \"assets/art/page.png\","
                 "\"frameConfig\": {\"frameWidth\": 1, \"spacing\": 1, \"startFrame\": 4}}]}}");
    const char *path = scratch_text(
        "assets/a.json", ANIMS("\"frameRate\": 5, \"frames\": [{\"key\": \"dots\", \"frame\": 1}, "
                               "{\"key\": \"hero\", \"frame\": \"walk2.png\"}]"));
    fk_book *book = must_load(path, NULL);
    assert_string_equal(steps_of(book, "a"), "W:200 " UPRIGHT ":200 end");
    fk_book_free(book);
    assert_string_equal(warnings_of(path), "");
}

#define TILES(attributes, image, frames)                                                           \
    "<tileset name='t' " attributes ">" image "<tile id='0'><animation>" frames                    \
    "</animation></tile></tileset>"
#define SIZE "tilewidth='1' tileheight='1'"
#define IMAGE "<image source='page.png'/>"
#define FRAME(id, ms) "<frame tileid='" #id "' duration='" #ms "'/>"

TEST(what_is_not_read_is_named) {
    static const sample samples[] = {
        {"a.tsx", TILES(SIZE, IMAGE, FRAME(0, 0) FRAME(1, 9)), "'tile0' has a frame of 0 ms"},
        {"a.tmx",
         "<map><tileset firstgid='1' source='gone.tsx'/><tileset firstgid='2' "
         "source='C:/a.tsx'/></map>",
         "its tile set 'gone.tsx' is not there"},
        {"page.plist", PLIST(DOT PAIR("vertices", "0 0"), ""), "polygon outlines"},
        {"a.json", ANIMS(SHOWS("page", "\"__BASE\"") ", \"delay\": 5"), "the delay of 'a'"},
        {"a.json", "{\"globalTimeScale\": 2, \"anims\": [{\"frames\": [{\"key\": \"page\"}]}]}",
         "globalTimeScale"},
        {"a.json", ANIMS(SHOWS("other", "\"walk1.png\"")), "the texture 'other' is assumed to be"}};
    scratch_copy("generic.xml", ATLAS "generic.xml");
    expect_warnings(samples, FK_COUNT(samples));
}

TEST(a_fault_is_named) {
    static const sample samples[] = {
        {"a.tsx", "<svg/>", "not a Tiled map or tile set"},
        {"a.tsx", TILES(SIZE, IMAGE, ""), "it has no animated tile"},
        {"a.tsx", TILES(SIZE, IMAGE, FRAME(24, 9)), "tile set 't' has its tile 24 outside"},
        {"a.tsx", TILES(SIZE, IMAGE, FRAME(-1, 9)), "a negative 'tileid'"},
        {"a.tsx", TILES(SIZE, "", FRAME(1, 9)), "names no image file for tile 1"},
        {"a.tsx", TILES("tilewidth='0' tileheight='1'", IMAGE, FRAME(1, 9)), "not possible"},
        {"page.tsx", TILES(SIZE, "<image source='gone.png'/>", FRAME(1, 9)),
         "'gone.png' is not there"},
        {"a.tsj", "{\"tiles\": {\"x\": {}}}", "whose id is not a number"},
        {"a.tsj", "\xFF\xFE{", "not UTF-8"},
        {"a.plist", "bplist00", "plutil"},
        {"a.plist", "<svg/>", "not a property list"},
        {"a.plist", "<plist><dict/></plist>", "is not an atlas"},
        {"a.plist", "<plist><dict>\n<true/></dict></plist>", "a.plist:2: a value has no <key>"},
        {"page.plist", PLIST(PAIR("frame", "{{1,2},{3}}"), ""), "frame 'a' needs 4 numbers"},
        {"a.json", "{\"anims\": []}", "no animation"},
        {"a.json", ANIMS("\"frames\": [{}]"), "a.json:2: animation 'a' has a frame with no 'key'"},
        {"a.json", ANIMS(SHOWS("a", "\"x\"")), "the texture 'a' is not there"},
        {"a.json", ANIMS(SHOWS("generic", "\"x\"")), "has no such frame"},
        {"a.json", ANIMS(SHOWS("page", "99")), "shows cell 99"},
        {"a.json", ANIMS("\"frames\": \"page\""), "needs an atlas"}};
    scratch_copy("generic.xml", ATLAS "generic.xml");
    expect_refusals(samples, FK_COUNT(samples));

    char deep[2048] = "<plist>";
    for (size_t i = 1; i < 290; i++)
        memcpy(deep + 7 * i, "<array>", 8);
    assert_contains(refusal_of(scratch_text("a.plist", deep), NULL),
                    "past the limit of 256 levels");
}

TEST(a_confined_file_stays_in_its_folder_and_limits_hold) {
    static const sample samples[] = {
        {"in/a.tsx", TILES(SIZE, "<image source='../page.png'/>", FRAME(1, 9)), "confined to"},
        {"in/a.plist",
         PLIST(DOT, "<key>metadata</key><dict>" PAIR("textureFileName", "../page.png") "</dict>"),
         "confined to"},
        {"in/a.json", ANIMS(SHOWS("../page", "null")), "confined to"}};
    for (int i = 0; i < FK_COUNT(samples); i++) {
        const char *path = beside_page(samples[i].name, samples[i].text);
        fk_book_free(must_load(path, NULL));
        assert_contains(refusal_of(path, &(fk_load_options){.confined = true}), samples[i].message);
    }
    static const char *const paths[] = {TILED "map.tmx", ATLAS "cocos.plist", ATLAS "anims.json",
                                        ATLAS "page.txt", FIXTURES "godot/frames.tres"};
    static const fk_limits limits[] = {
        {.drawings = 1}, {.steps = 1}, {.pixels = 8}, {.text_bytes = 8}};
    for (int i = 0; i < FK_COUNT(paths); i++)
        for (int k = 0; k < FK_COUNT(limits); k++)
            assert_contains(refusal_of(paths[i], &(fk_load_options){.limits = limits[k]}), "limit");
}

static fk_book *load_both(char *warnings, int drawings) {
    const char *paths[] = {scratch_path("game"), scratch_path("more")};
    fk_load_options options = {
        .on_warning = keep_warning, .user = warnings, .limits.drawings = drawings};
    fk_error error;
    *warnings = '\0';
    fk_book *book = fk_load_assets(paths, 2, &options, &error);
    if (!book)
        fail_msg("%s", error.message);
    return book;
}

TEST(in_a_folder_these_files_come_last_and_never_stop_a_pack) {
    char warnings[WARNINGS_SIZE];
    scratch_copy("game/page.png", ATLAS "page.png");
    scratch_copy("game/water/tile4.png", ATLAS "second.png");
    scratch_copy("more/sign.png", ATLAS "second.png");
    fk_book *before = load_both(warnings, 0);
    scratch_copy("game/water.tsx", TILED "water.tsx");
    scratch_copy("game/cocos.plist", ATLAS "cocos.plist");
    scratch_copy("game/old.atlas.txt", ATLAS "new.atlas");
    scratch_text("game/list.json", "[{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1}}]");
    scratch_text("game/a.tscn", "[gd_scene]\n[node name=\"Menu\"]");
    scratch_text("game/b.tres", "[gd_resource]\nbroken");
    scratch_text("game/app.tsx", "export default 1");
    scratch_text("game/README.txt", "Thank you");
    scratch_text("game/Info.plist", "<plist><dict/></plist>");
    scratch_text("game/a.jpg", "\xFF\xD8\xFF\xE0");
    scratch_copy("game/b.jpg", FIXTURES "image/grey.jpg");
    fk_book *after = load_both(warnings, 0);
    for (int i = 0; i < fk_drawing_count(before); i++)
        assert_string_equal(fk_drawing_get(after, i)->name, fk_drawing_get(before, i)->name);
    for (int i = 0; i < fk_clip_count(before); i++) {
        assert_string_equal(fk_clip_get(after, i)->name, fk_clip_get(before, i)->name);
        assert_int_equal(fk_clip_get(after, i)->step_count, fk_clip_get(before, i)->step_count);
    }
    assert_string_equal(steps_of(fk_book_part(after, "game/water"), "tile4"), "R.:100 CM:250 loop");
    assert_int_not_equal(fk_clip_find(after, "game/cocos/walk"), FK_NONE);
    assert_int_equal(fk_clip_find(after, "game/b") != FK_NONE, FK_WITH_JPEG);
    static const char *const warned[] = {"b.tres:2: expected", "a.jpg: ", "list.json: "};
    static const char *const quiet[] = {"a.tscn", "app.tsx", "README", "Info"};
    for (int i = 0; i < FK_COUNT(warned); i++)
        assert_contains(warnings, warned[i]);
    for (int i = 0; i < FK_COUNT(quiet); i++)
        assert_null(strstr(warnings, quiet[i]));
    fk_book_free(after);
    fk_book_free(before);
    fk_book_free(load_both(warnings, 3));
    assert_contains(warnings, "the book has no room");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_set_names_its_clips_by_id_and_a_map_by_global_id),
        cmocka_unit_test(every_format_of_plist_gives_the_same_picture),
        cmocka_unit_test(phaser_finds_textures_beside_it_and_counts_repeats),
        cmocka_unit_test(an_asset_pack_gives_phaser_its_files_and_cells),
        cmocka_unit_test(what_is_not_read_is_named),
        cmocka_unit_test(a_fault_is_named),
        cmocka_unit_test(a_confined_file_stays_in_its_folder_and_limits_hold),
        cmocka_unit_test(in_a_folder_these_files_come_last_and_never_stop_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
