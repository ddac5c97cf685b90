/* Facings, outfits, values and the pivots of steps, through every command. */
#include "support/support.h"
#include "support/wardrobe.h"

#define SOURCE "source \"" ART "hero.png\" cell 32x32 pivot 16 31\n"

enum { SIDE = WARDROBE_SIDE };

static void write_knight(void) {
    scratch_text("knight.flick",
                 SOURCE "facings down right\n"
                        "layer hat cap \"" ART "hero.png\"\nlayer hat crown \"" ART "hero.png\"\n"
                        "clip walk rows 0 1 frames 0-1 hold 100ms move 4 0 smooth pace=2\n"
                        "  step 1 weight=3 event foot sound=\"mud\"\n"
                        "  step 1 facing right box hit 1 2 3 4 damage=7\n"
                        "clip yawn frames 40 once\ninput poke trigger buffer 80ms\n"
                        "rule walk -> yawn at-end chance 50%\nrule yawn -> walk if poke\n");
}

TEST(info_lists_what_can_be_chosen) {
    write_knight();
    assert_contains(run_tool("info knight.flick").out,
                    "\n\nevents: foot\ninputs: poke (trigger, buffer 80ms)\nrules: 2\n"
                    "chances: walk -> yawn 50%\n"
                    "values: pace (clip), weight (step), sound (event foot), damage (box hit)\n"
                    "facings of walk: down, right, left (mirrored)\nslot hat: cap, crown\n");
    const char *json = run_tool("info knight.flick --json").out;
    assert_contains(json, "\"slots\": [{\"name\": \"hat\", \"choices\": [\"cap\", \"crown\"]}]");
    assert_contains(json, "{\"name\": \"left\", \"angle\": 180, \"mirror_of\": \"right\", "
                          "\"steps\": [{\"drawing\": 8, \"ms\": 100, \"flip\": \"x\"");
    assert_contains(json, "\"rect\": [1, 2, 3, 4], \"values\": {\"damage\": 7}");
    assert_contains(json, "\"smooth\": true, \"values\": {\"weight\": 3}, "
                          "\"event_values\": [{\"sound\": \"mud\"}]");
    assert_contains(json, "\"buffer_ms\": 80");
    assert_contains(json, "[{\"from\": [\"walk\"], \"to\": \"yawn\", \"percent\": 50}]");
}

TEST(info_lists_the_layers_of_an_aseprite_file) {
    const char *path = PROJECT_DIR "/tests/release/art/layers.aseprite";
    assert_contains(run_tool("info '%s'", path).out, "\nlayers: body, glow, glow/spark\n");
    assert_contains(run_tool("info - --json <'%s'", path).out,
                    "{\"name\": \"body\", \"visible\": true}");
}

TEST(a_misspelling_lists_the_choices) {
    const struct {
        const char *words, *message;
        int status;
    } faults[] = {
        {"info knight.flick --wear hta=cap", "no slot named 'hta'; it has hat", 1},
        {"trace knight.flick --wear hat=cpa", "no choice named 'cpa'; it has cap, crown", 1},
        {"pack knight.flick --wear hat=cpa -o k.fkb", "it has cap, crown", 1},
        {"unpack knight.flick --wear cap -o k", "'cap' is not SLOT=CHOICE; it has hat", 1},
        {"info '" ART "hero.flick' --wear hat=cap", "a `layer` line", 1},
        {"trace knight.flick --facing dwon", "down", 2},
        {"trace knight.flick --seed 4194304", "from 0 to 4194303", 2},
    };
    write_knight();
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        tool_run run = run_tool("%s", faults[i].words);
        assert_contains(run.err, faults[i].message);
        assert_int_equal(run.status, faults[i].status);
    }
}

TEST(trace_shows_values_and_movement_when_asked_however_time_is_cut) {
    write_knight();
    for (int cut = 7; cut < 1000; cut *= 10)
        assert_string_equal(
            run_tool("trace knight.flick --facing west --for 150ms --values --move --dt %dms", cut)
                .out,
            "0\tstep\twalk\t8\t0,0\tpace=2\n100\tstep\twalk\t9\t-4,0\tweight=3\n"
            "100\tevent\twalk\tfoot\t-4,0\tsound=\"mud\"\n");
    assert_contains(run_tool("trace knight.flick --facing down --move").out, "walk\t1\t0,4\n");
}

TEST(a_seed_gives_the_draws_that_a_game_gets) {
    write_knight();
    fk_book *book = must_load(scratch_path("knight.flick"), NULL);
    int yawns = 0;
    for (int seed = 0; seed < 12; seed++) {
        fk_actor actor = fk_actor_start(book, 0);
        fk_actor_seed(&actor, book, seed);
        fk_actor_advance(&actor, book, 200 * MS);
        bool yawned = strstr(run_tool("trace knight.flick --seed %d", seed).out, "yawn");
        assert_int_equal(yawned, actor.player.clip == 1);
        yawns += yawned;
    }
    assert_in_range(yawns, 1, 11);
    fk_book_free(book);
}

TEST(what_is_left_out_is_said_with_its_flag) {
    static const char *const commands[] = {"render knight.flick -o k.apng",
                                           "pack knight.flick -o k.json",
                                           "retro dots.flick --machine zx -o zx"};
    write_knight();
    scratch_text("dots.flick",
                 "source \"" ART "hero.png\" cell 1x1\nfacings down right\n"
                 "layer hat cap \"" ART "hero.png\"\nclip walk rows 0 1 frames 0 move 1 0 smooth\n"
                 "step 0 weight=3\n");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *said = run_tool("%s", commands[i]).err;
        assert_contains(said,
                        "clip 'walk' is written; use --facing to choose one of down, right, left");
        assert_contains(said, "--wear SLOT=CHOICE fills the slots hat");
        assert_contains(run_tool("%s --facing left", commands[i]).err, "--wear");
        tool_run run = run_tool("%s --facing left --wear hat=cap --wear hat=", commands[i]);
        assert_int_equal(run.status, 0);
        assert_null(strstr(run.err, "--"));
    }
    assert_contains(run_tool("%s", commands[2]).err, "no smooth movement");
    assert_contains(run_tool("%s", commands[2]).err, "no values, so 'weight'");
    assert_string_equal(run_tool("pack knight.flick -o k.fkb").err, "");
    assert_contains(run_tool("trace '" ART "hero.flick' --facing up").err, "no clip has facings");
}

/* Gives the opaque pixels of a picture, moved to its top left. */
static void crop(const fk_colour *picture, int width, int height, fk_colour *cropped) {
    int left = width, top = height;
    for (int i = 0; i < width * height; i++) {
        left = picture[i].a && i % width < left ? i % width : left;
        top = picture[i].a && i / width < top ? i / width : top;
    }
    memset(cropped, 0, SIDE * SIDE * sizeof *cropped);
    for (int i = 0; i < width * height; i++)
        if (picture[i].a)
            cropped[(i / width - top) * SIDE + i % width - left] = picture[i];
}

static void assert_shows(const char *name, wardrobe_pose pose) {
    static fk_colour picture[SIDE * SIDE], want[SIDE * SIDE], got[SIDE * SIDE];
    memset(picture, 0, sizeof picture);
    wardrobe_composite(pose, true, picture);
    crop(picture, SIDE, SIDE, want);
    fk_book *book = must_load(scratch_path(name), NULL);
    const fk_page *page = fk_page_get(book, 0);
    crop((const fk_colour *)page->pixels, page->width, page->height, got);
    assert_memory_equal(got, want, sizeof got);
    fk_book_free(book);
}

static void say_flags(const fk_book *book, wardrobe_pose pose, char *flags, size_t size) {
    int used = snprintf(flags, size, "--facing %s",
                        pose.direction.x > 0   ? "right"
                        : pose.direction.x < 0 ? "left"
                        : pose.direction.y > 0 ? "down"
                                               : "up");
    for (int i = 0; i < fk_slot_count(book); i++) {
        const fk_slot *slot = fk_slot_get(book, i);
        int choice = pose.outfit.choices[i];
        used += snprintf(flags + used, size - used, " --wear %s=%s", slot->name,
                         choice ? slot->choices[choice - 1] : "");
    }
}

TEST(render_unpack_and_pack_give_the_composite_of_the_sheets) {
    fk_book *book = wardrobe_book(true);
    assert_true(fk_pack_save(book, scratch_path("doll.fkb"), NULL, NULL, NULL));
    for (int number = 0; number < 12 * WARDROBE_POSES; number += 77) {
        wardrobe_pose pose = wardrobe_pose_of(number);
        pose.flip = FK_FLIP_NONE;
        char flags[256], name[32];
        say_flags(book, pose, flags, sizeof flags);
        const char *clip = fk_clip_get(book, pose.clip)->name;
        run_tool("render doll.fkb --clip %s %s -o r%%d.png", clip, flags);
        snprintf(name, sizeof name, "r%d.png", pose.step);
        assert_shows(name, pose);

        run_tool("pack doll.fkb %s -o flat.fkb", flags);
        assert_string_equal(run_tool("render flat.fkb --clip %s -o r%%d.png", clip).err, "");
        assert_shows(name, pose);

        fk_book *flat = must_load(scratch_path("flat.fkb"), NULL);
        snprintf(name, sizeof name, "u/%d.png", fk_step_get(flat, pose.clip, pose.step)->drawing);
        run_tool("unpack doll.fkb %s -o u", flags);
        assert_shows(name, pose);
        fk_book_free(flat);
    }
    fk_book_free(book);
}

TEST(unpack_with_a_facing_leaves_the_other_drawings_out) {
    write_knight();
    run_tool("unpack knight.flick --facing right -o side");
    for (int i = 0; i < 48; i++) {
        char name[32];
        snprintf(name, sizeof name, "side/%d.png", i);
        char *bytes = read_whole_file(scratch_path(name), NULL);
        assert_int_equal(bytes != NULL, i == 8 || i == 9 || i == 40);
        free(bytes);
    }
}

static fk_vec2 pivot_of(const fk_book *book, const char *clip, int step) {
    return fk_clip_sprite(book, fk_clip_find(book, clip), step).anchor->pivot;
}

TEST(the_pivot_of_a_step_is_honoured) {
    scratch_text("hop.flick",
                 "source \"" ART "hero.png\" cell 4x2 pivot 2 1\n"
                 "clip hop frames 0 0 0 1\nstep 1 pivot 0 2\nclip low frames 2-3 pivot 1 0\n");
    run_tool("render hop.flick -o hop.apng");
    assert_contains(run_tool("info hop.apng").out, " of 6x3 ");

    assert_string_equal(run_tool("pack hop.flick -o hop.json").err,
                        "hop.json: JSON cannot hold a frameTags entry for frames that are not "
                        "consecutive (--format phaser needs none): clip 'hop'\n");
    fk_book *book = must_load(scratch_path("hop.json"), NULL);
    assert_true(pivot_of(book, "hop", 0).x == 2 && pivot_of(book, "hop", 2).x == 2);
    assert_true(pivot_of(book, "hop", 1).x == 0 && pivot_of(book, "hop", 1).y == 2);
    assert_true(pivot_of(book, "low", 1).x == 1 && pivot_of(book, "low", 1).y == 0);
    fk_book_free(book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_lists_what_can_be_chosen),
        cmocka_unit_test(info_lists_the_layers_of_an_aseprite_file),
        cmocka_unit_test(a_misspelling_lists_the_choices),
        cmocka_unit_test(trace_shows_values_and_movement_when_asked_however_time_is_cut),
        cmocka_unit_test(a_seed_gives_the_draws_that_a_game_gets),
        cmocka_unit_test(what_is_left_out_is_said_with_its_flag),
        cmocka_unit_test(render_unpack_and_pack_give_the_composite_of_the_sheets),
        cmocka_unit_test(unpack_with_a_facing_leaves_the_other_drawings_out),
        cmocka_unit_test(the_pivot_of_a_step_is_honoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
