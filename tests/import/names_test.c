/* Clips from the names of frames, and the hints that a load gives. */
#include "import/reading.h"

#include "base/text.h"
#include "import/file_names.h"

/* The clips in order, as in "walk=0 1 all=0 1 2". The string lasts until the next call. */
static const char *clips_of(fk_book *book) {
    static char text[1024];
    char *at = text;
    for (int i = 0; i < fk_clip_count(book); i++) {
        at += sprintf(at, "%s%s=", i ? " " : "", fk_clip_get(book, i)->name);
        for (int k = 0; k < fk_clip_get(book, i)->step_count; k++)
            at += sprintf(at, "%s%d", k ? " " : "", fk_step_get(book, i, k)->drawing);
    }
    fk_book_free(book);
    return text;
}

/* The names are parted by commas. */
static const char *write_atlas(const char *path, const char *names) {
    char text[2048], *at = text + sprintf(text, "<TextureAtlas imagePath='page.png'>");
    for (size_t length; *names; names += length + (names[length] != 0)) {
        length = strcspn(names, ",");
        at += sprintf(at, "<SubTexture name='%.*s' x='0' y='0' width='2' height='2'/>", (int)length,
                      names);
    }
    sprintf(at, "</TextureAtlas>");
    scratch_copy("atlas/page.png", ART "coin.png");
    return scratch_text(path, text);
}

static const char *write_folder(const char *folder, const char *names) {
    for (size_t length; *names; names += length + (names[length] != 0)) {
        char path[256];
        length = strcspn(names, ",");
        snprintf(path, sizeof path, "%s/%.*s", folder, (int)length, names);
        scratch_copy(path, ART "bat/bat0.bmp");
    }
    return scratch_path(folder);
}

TEST(an_atlas_has_its_new_clips_after_the_old) {
    static const char *const cases[][2] = {
        {"jump0000,run0000,run0001,logo.png", "run=1 2 all=0 1 2 3 jump=0 logo=3"},
        {"walk_03@2x,walk_01@2x,walk_02@2x", "all=0 1 2 walk=1 2 0"},
        {"0_walk,1_walk,0_run,1_run", "all=0 1 2 3 walk=0 1 run=2 3"},
        {"A0001a,A0002a", "all=0 1 A=0 1"},
        {"w_1@1x,w_1@2x,w_2@1x,w_2@2x", "all=0 1 2 3 w@1x=0 2 w@2x=1 3"},
        {"w_1,w_1@1.5x,w_2,w_2@1.5x", "w=0 2 all=0 1 2 3 w@1.5x=1 3"},
        {"w_1_32x32,w_2_32x32,w_1_64x64,w_2_64x64", "all=0 1 2 3 w_32x32=0 1 w_64x64=2 3"},
        {"w_1_32,w_1_64,w_2_32,w_2_64", "w_1=0 1 w_2=2 3 all=0 1 2 3 w_32=0 2 w_64=1 3"},
        {"hit1 0000,hit2 0000", "all=0 1 hit1=0 hit2=1"},
        {"p1_jump,p2_jump", "all=0 1 p=0 1 p1_jump=0 p2_jump=1"},
        {"all,run,run1,run2", "run=2 3 all=0 1 2 3"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(clips_of(must_load(write_atlas("atlas/a.xml", cases[i][0]), NULL)),
                            cases[i][1]);
}

TEST(a_new_clip_gives_way_in_a_flick_and_comes_last_in_a_pack) {
    const char *paths[] = {write_atlas("atlas/a.xml", "jump,sit"),
                           write_atlas("atlas/b.xml", "sit,run1,run2")};
    const char *flick =
        scratch_text("atlas/c.flick", "source a.xml\nclip jump\nsource b.xml\nclip nap like sit\n");
    assert_string_equal(clips_of(must_load(flick, NULL)), "jump=0 1 run=3 4 nap=1 sit=1");
    fk_book *pack = fk_load_assets(paths, 2, NULL, NULL);
    assert_int_equal(fk_clip_find(fk_book_part(pack, "b"), "sit"), 2);
    assert_string_equal(clips_of(pack), "a/all=0 1 b/run=3 4 b/all=2 3 4 a/jump=0 a/sit=1 b/sit=2");
}

TEST(a_flicks_rules_do_not_move_the_clips_of_later_parts) {
    write_atlas("atlas/a.xml", "jump,sit,run1,run2");
    const char *paths[] = {scratch_text("atlas/r.flick",
                                        "source a.xml\nclip idle frames 0\n"
                                        "input go trigger\nrule idle -> sit if go\n"
                                        "rule any -> run if go\n"),
                           write_atlas("atlas/b.xml", "fly1,fly2")};
    fk_book *pack = fk_load_assets(paths, 2, NULL, NULL);
    assert_int_equal(fk_rule_get(pack, 0)->to, fk_clip_find(pack, "r/sit"));
    assert_int_equal(fk_rule_get(pack, 0)->from[0], fk_clip_find(pack, "r/idle"));
    assert_int_equal(fk_rule_get(pack, 1)->from_count, 4);
    assert_string_equal(clips_of(pack), "r/run=2 3 r/idle=0 r/sit=1 b/fly=4 5 b/all=4 5 r/jump=0");
}

TEST(a_new_clip_can_be_renamed_and_shortened) {
    static const char *const cases[][2] = {
        {"rename jump leap\n", "leap=0 walk=1 2 3"},
        {"rename jump leap\nclip jump frames 1\n", "leap=0 jump=1 walk=1 2 3"},
        {"rename jump leap\nrename leap hop\n", "hop=0 walk=1 2 3"},
        {"rename walk go\nclip go steps 0 2\n", "go=1 3 jump=0"},
        {"clip walk steps 2 0\n", "walk=3 1 jump=0"},
        {"clip limp like walk steps 1-2\n", "limp=2 3 walk=1 2 3 jump=0"}};
    write_atlas("atlas/a.xml", "jump,0_walk,1_walk,2_walk");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[128];
        snprintf(text, sizeof text, "source a.xml\n%s", cases[i][0]);
        assert_string_equal(clips_of(must_load(scratch_text("atlas/c.flick", text), NULL)),
                            cases[i][1]);
    }
}

TEST(loose_frames_keep_their_old_clips) {
    assert_string_equal(clips_of(must_load(write_folder("two", "r_1@2x.bmp,r_2@2x.bmp"), NULL)),
                        "r_1@2x=0 r_2@2x=1 all=0 1 r=0 1");
    assert_string_equal(
        clips_of(must_load(write_folder("size", "Idle (32x32).bmp,Idle (32x48).bmp"), NULL)),
        "Idle (32x32)=0 all=0 1 Idle (32x48)=1");
    assert_string_equal(clips_of(must_load(write_folder("map", "m8x8.bmp,m8x9.bmp"), NULL)),
                        "m8x=0 1 all=0 1");
}

TEST(a_delay_in_a_name_is_the_hold) {
    write_folder("gif", "frame_00_delay-0.04s.bmp,frame_01_delay-1.5s.bmp");
    const char *paths[] = {scratch_path("gif"), scratch_path("gif/frame_%d_*.bmp")};
    for (int i = 0; i < 2; i++) {
        fk_book *book = must_load(paths[i], NULL);
        int clip = fk_clip_find(book, "frame");
        assert_int_equal(fk_step_get(book, clip, 0)->hold, 40 * MS);
        assert_int_equal(fk_step_get(book, clip, 1)->hold, 1500 * MS);
        fk_book_free(book);
    }
    assert_int_equal(fk_name_delay("a_delay-99999999s", NULL), 0);
    assert_int_equal(fk_name_delay("a_delay-line", NULL), 0);
}

TEST(a_frame_in_two_formats_plays_once) {
    const char *folder = write_folder("twins", "r0.bmp,r0.png,r1.bmp,r1.png");
    assert_string_equal(clips_of(must_load(folder, NULL)), "r=1 3 all=0 1 2 3");
    assert_contains(warnings_of(folder), "r0.bmp' seems to be a copy of '");
}

TEST(strips_are_named_once_and_stay_whole) {
    scratch_copy("strips/coin.png", ART "coin.png");
    scratch_copy("strips/sky.png", ART "backdrop.png");
    assert_contains(warnings_of(scratch_path("strips")), "coin.png: it looks like a strip");
    scratch_copy("strips/hero_strip8.png", ART "hero.png");
    const char *warnings = warnings_of(scratch_path("strips"));
    assert_contains(warnings, "it and 1 more look like strips");
    assert_string_equal(strchr(warnings, '\n'), "\n");
    assert_string_equal(clips_of(must_load(scratch_path("strips"), NULL)),
                        "coin=0 hero_strip=1 sky=2 all=0 1 2");
    assert_contains(run_tool("pack strips -o strips.fkb").err, "`flickbook init FOLDER`");
    assert_string_equal(run_tool("pack strips --cell whole -o strips.fkb").err, "");
    assert_string_equal(warnings_of(scratch_text("s.flick", "source strips/\n")), "");
}

TEST(a_key_that_matches_nothing_warns) {
    write_folder("keys", "a.bmp");
    scratch_copy("keys/b.png", ART "backdrop.png");
    assert_string_equal(warnings_of(scratch_text("k.flick", "source keys/ key white\n")), "");
    assert_contains(warnings_of(scratch_text("k.flick", "source keys/a.bmp key white\n"
                                                        "source keys/a.bmp key 123456\n")),
                    "k.flick:2: the key #123456 matches no pixel");
    assert_string_equal(run_tool("pack keys/a.bmp keys/b.png --key white -o k.fkb").err, "");
    assert_contains(run_tool("pack keys --key 123456 -o k.fkb").err, "matches no pixel");
}

TEST(files_can_be_left_out) {
    const char *folder = write_folder("some", "a.bmp,b.png,old/c.bmp,in/a.bmp,in/old/d.bmp");
    const char *excludes[] = {"*.png", "old/", "./a.bm?"};
    fk_load_options options = {.excludes = excludes, .exclude_count = 3};
    assert_string_equal(clips_of(must_load(folder, &options)), "in/a=0 all=0");
    assert_string_equal(clips_of(fk_load_assets(&folder, 1, &options, NULL)), "in/a=0 all=0");
    options = (fk_load_options){.excludes = (const char *[]){"in\\old"}, .exclude_count = 1};
    assert_string_equal(clips_of(must_load(folder, &options)),
                        "a=0 b=1 in/a=2 old/c=3 all=0 1 2 3");
    tool_run run = run_tool("info some --exclude in/old --exclude '*.gif'");
    assert_contains(run.out, "4 drawings");
    assert_string_equal(run.err, "nothing in a folder matches the exclusion '*.gif'\n");
    assert_true(fk_glob("*a*b*", "xaxaxb") && fk_glob("**", "") && !fk_glob("*a?", "ba"));
}

TEST(json_that_is_no_atlas_does_not_stop_a_pack) {
    write_folder("game", "run0.bmp,run1.bmp");
    scratch_text("game/data.json", "{\"frames\": 12, \"meta\": {\"image\": \"run0.bmp\"}}");
    tool_run run = run_tool("pack game -o game.fkb");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "2 drawings");
    scratch_text("game/data.json", "{\"frames\": {\"a\": {\"frame\": {\"w\": 1");
    assert_int_equal(run_tool("pack game -o game.fkb").status, 1);
}

TEST(an_opened_folder_names_the_atlas_that_it_does_not_read) {
    write_atlas("atlas/a.xml", "jump");
    scratch_text("atlas/0.json", "{}");
    const char *warnings = warnings_of(scratch_path("atlas"));
    assert_contains(warnings,
                    "a.xml: it is left out, because opening a folder reads only its images");
    assert_null(strstr(warnings, "0.json"));
}

TEST(the_limit_of_pixels_can_be_raised) {
    assert_contains(run_tool("info " ART "coin.png --max-pixels 100").err, "with --max-pixels");
    assert_int_equal(run_tool("pack " ART "coin.png --max-pixels 100 -o c.fkb").status, 1);
    assert_int_equal(run_tool("info " ART "coin.png --max-pixels 1M").status, 0);
    assert_int_equal(run_tool("info " ART "coin.png --max-pixels lots").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_atlas_has_its_new_clips_after_the_old),
        cmocka_unit_test(a_new_clip_gives_way_in_a_flick_and_comes_last_in_a_pack),
        cmocka_unit_test(a_flicks_rules_do_not_move_the_clips_of_later_parts),
        cmocka_unit_test(a_new_clip_can_be_renamed_and_shortened),
        cmocka_unit_test(loose_frames_keep_their_old_clips),
        cmocka_unit_test(a_delay_in_a_name_is_the_hold),
        cmocka_unit_test(a_frame_in_two_formats_plays_once),
        cmocka_unit_test(strips_are_named_once_and_stay_whole),
        cmocka_unit_test(a_key_that_matches_nothing_warns),
        cmocka_unit_test(files_can_be_left_out),
        cmocka_unit_test(json_that_is_no_atlas_does_not_stop_a_pack),
        cmocka_unit_test(an_opened_folder_names_the_atlas_that_it_does_not_read),
        cmocka_unit_test(the_limit_of_pixels_can_be_raised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
