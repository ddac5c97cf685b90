/* Sheets, strips, and the atlases of Sparrow and libGDX, read back and played beside their sources.
 * With arguments, it tries those files or folders instead. */
#include "base/memory.h"
#include "support/books.h"
#include "support/ledger.h"
#include "support/shots.h"

#include <math.h>
#include <unistd.h>

#define AWKWARD PROJECT_DIR "/tests/export/awkward.flick"

static char warnings[WARNINGS_SIZE];

static const char *export(const char *input, const char *format, const char *name,
                          fk_pack_options options, int *pages) {
    const char *output = scratch_path(name);
    fk_error error;
    fk_pack_report report = {0};
    options.format = format;
    options.load.on_warning = collect_lines;
    options.load.user = warnings;
    *warnings = 0;
    if (!fk_pack_files(&input, 1, output, &options, &report, &error))
        fail_msg("%s", error.message);
    if (pages)
        *pages = report.pages;
    return output;
}

static fk_book *load_flat(const char *input) {
    fk_book *book = fk_load_assets(&input, 1, NULL, NULL);
    assert_non_null(book);
    fk_book *flat = fk_book_flatten(book, &(fk_flatten_options){.split_facings = true}, NULL);
    fk_book_free(book);
    assert_non_null(flat);
    return flat;
}

/* The grid and the strips. */

static void assert_shapes_alike(fk_sprite a, fk_sprite b) {
    fk_place place = fk_at(0, 0);
    assert_int_equal(a.step->box_count, b.step->box_count);
    for (int i = 0; i < a.step->box_count; i++) {
        fk_rect one, other;
        assert_true(fk_sprite_box(a, place, a.step->boxes[i].name, 0, &one));
        assert_true(fk_sprite_box(b, place, a.step->boxes[i].name, 0, &other));
        assert_true(one.x == other.x && one.y == other.y && one.width == other.width);
    }
    for (int i = 0; i < a.step->point_count; i++) {
        const char *name = a.step->points[i].name;
        fk_vec2 one, other;
        assert_true(fk_sprite_point(a, place, name, &one) &&
                    fk_sprite_point(b, place, name, &other));
        assert_true(one.x == other.x && one.y == other.y);
        assert_true(fk_sprite_aim(a, place, name, &one) && fk_sprite_aim(b, place, name, &other));
        assert_true(fabsf(one.x - other.x) + fabsf(one.y - other.y) < 1e-5F);
    }
}

/* Plays a clip in both books for twice its length, and so past its end. */
static bool assert_plays_alike(const fk_book *source, int number, const fk_book *back) {
    const fk_clip *clip = fk_clip_get(source, number);
    int twin = fk_clip_find(back, clip->name);
    assert_int_not_equal(twin, FK_NONE);
    fk_player a = fk_player_start(source, number), b = fk_player_start(back, twin);
    bool shows = false;
    for (int i = 0; i <= 2 * clip->step_count; i++) {
        fk_sprite one = fk_player_sprite(&a, source), other = fk_player_sprite(&b, back);
        shows |= assert_shown_alike(clip->name, one, fk_at(0, 0), other, fk_at(0, 0));
        assert_shapes_alike(one, other);
        assert_true(one.step->hold == other.step->hold);
        assert_int_equal(one.step->event_count, other.step->event_count);
        fk_vec2 move = fk_player_advance(&a, source, one.step->hold).move;
        fk_vec2 same = fk_player_advance(&b, back, one.step->hold).move;
        assert_true(move.x == same.x && move.y == same.y);
        assert_int_equal(fk_player_is_finished(&a), fk_player_is_finished(&b));
    }
    return shows;
}

static void check_flick(const char *input, const char *flick) {
    fk_book *source = load_flat(input), *back = must_load(flick, NULL);
    bool shows = false;
    for (int i = 0; i < fk_clip_count(source); i++)
        shows |= assert_plays_alike(source, i, back);
    assert_true(shows);
    fk_book_free(source);
    fk_book_free(back);
}

static int check_sheet(const char *input, fk_pack_options options) {
    int pages;
    export(input, "sheet", "sheet/out.png", options, &pages);
    check_flick(input, scratch_path("sheet/out.flick"));
    return pages;
}

static void check_strips(const char *input) {
    check_flick(input, export(input, "strips", "strips/out.flick", (fk_pack_options){0}, NULL));
}

TEST(a_sheet_plays_as_its_source) {
    assert_true(check_sheet(AWKWARD, (fk_pack_options){.max_size = 200}) > 2);
    check_sheet(AWKWARD, (fk_pack_options){.padding = 3, .extrude = 2, .power_of_two = true});
    assert_int_equal(check_sheet(AWKWARD, (fk_pack_options){0}), 1);
    assert_contains(warnings, "unequal durations");

    char *text = read_whole_file(scratch_path("sheet/out.flick"), &(size_t){0});
    assert_contains(text, "event foot volume=0.0000001\n");
    free(text);

    fk_book *back = must_load(scratch_path("sheet/out.flick"), NULL);
    const fk_page *page = fk_page_get(back, 0);
    assert_int_equal(page->height, fk_clip_count(back) * page->grid.cell_height);
    for (int i = 0; i < fk_clip_count(back); i++)
        assert_int_equal(fk_step_get(back, i, 0)->drawing, i * page->width / page->grid.cell_width);
    assert_string_equal(fk_value_text(fk_clip_get(back, 0)->values, "sound", ""), "a \"b\".wav");
    assert_true(fk_value_number(*fk_step_get(back, 0, 0)->event_values, "volume", 0) == 1e-7);
    const fk_step *blow = fk_step_get(back, fk_clip_find(back, "Attack"), 2);
    assert_true(blow->smooth && fk_value_number(blow->values, "kind", 0) == 3);
    assert_true(fk_value_number(blow->boxes->values, "damage", 0) == 12);
    fk_book_free(back);
}

static bool exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

TEST(strips_repeat_frames_and_are_named_for_gamemaker) {
    check_strips(AWKWARD);
    assert_string_equal(warnings, "");
    assert_true(exists("strips/out_walk_strip8.png") && exists("strips/out_turn_left_strip2.png"));
    assert_true(exists("strips/out_Attack_strip5.png") && exists("strips/out_attack_2_strip2.png"));

    /* Holds of 80, 120 and 80 ms are 2, 3 and 2 frames. */
    fk_book *back = must_load(scratch_path("strips/out.flick"), NULL);
    int jump = fk_clip_find(back, "прыжок 跳"), first = fk_step_get(back, jump, 0)->drawing;
    assert_true(exists("strips/out_прыжок_跳_strip7.png"));
    for (int i = 0; i < 7; i++)
        assert_shown_alike("jump", fk_drawing_sprite(back, first + i), fk_at(0, 0),
                           fk_clip_sprite(back, jump, (i >= 2) + (i >= 5)), fk_at(0, 0));
    fk_book_free(back);

    check_strips(ART "bat");
    assert_contains(warnings, "out_walk_strip8.png: it is left over");
}

/* The atlases. Their engines find an animation by its name, and play it at one rate. */

typedef struct atlas {
    bool is_sparrow;
    fk_book *books[64];
    char *text; /* of all the files */
    int count;
} atlas;

typedef struct animation {
    fk_sprite frames[2048];
    int count;
    double rate;
    bool loops;
    fk_place place;
} animation;

static atlas read_atlas(const char *input, bool is_sparrow, fk_pack_options options, int *pages) {
    const char *path = is_sparrow ? export(input, "sparrow", "sparrow/out.xml", options, pages)
                                  : export(input, "libgdx", "libgdx/out.atlas", options, pages);
    atlas read = {.is_sparrow = is_sparrow, .count = is_sparrow ? *pages : 1};
    assert_true(read.count <= FK_COUNT(read.books));
    fk_buffer text = fk_buffer_start(NULL);
    for (int i = 0; i < read.count; i++) {
        char name[64];
        size_t size;
        snprintf(name, sizeof name, "sparrow/out-%d.xml", i);
        path = i ? scratch_path(name) : path;
        read.books[i] = must_load(path, NULL);
        char *bytes = read_whole_file(path, &size);
        fk_buffer_append(&text, bytes, size + (i + 1 == read.count));
        free(bytes);
    }
    read.text = strdup((char *)text.bytes);
    fk_buffer_free(&text);
    return read;
}

static const char *after(const char *text, const char *words) {
    assert_contains(text, words);
    return strstr(text, words) + strlen(words);
}

static void read_sparrow_fields(const atlas *from, const char *name, animation *found) {
    fk_buffer start = fk_buffer_start(NULL);
    fk_buffer_print(&start, "name=\"");
    for (; *name; name++) {
        const char *signs = "&<>\"", *sign = strchr(signs, *name);
        if (sign)
            fk_buffer_print(&start, "&%s;",
                            (const char *[]){"amp", "lt", "gt", "quot"}[sign - signs]);
        else
            fk_buffer_append(&start, name, 1);
    }
    fk_buffer_append(&start, " 0000\"", sizeof " 0000\"");
    const char *line = after(from->text, (char *)start.bytes);
    found->rate = strtod(after(line, "fps=\""), NULL);
    found->loops = *after(line, "loop=\"") == 't';
    found->place = fk_at(0, 0);
    fk_buffer_free(&start);
}

static void read_libgdx_fields(const atlas *from, const char *name, animation *found) {
    char start[256], *end;
    snprintf(start, sizeof start, "\n%s\n", name);
    const char *fields = from->text;
    do
        fields = after(after(fields, start), "index: ");
    while (*fields != '0');
    long x = strtol(after(fields, "pivot: "), &end, 10), y = strtol(end + 1, NULL, 10);
    found->rate = 1e6 / strtod(after(fields, "micros: "), NULL);
    found->loops = *after(fields, "loop: ") == '1';
    found->place = fk_at((float)-x, (float)(y - found->frames->anchor->height));
}

/* Starling takes every name that starts in a certain way. Our reader adds libGDX's index. */
static void find_animation(const atlas *from, const char *name, animation *found) {
    char start[256], *end;
    size_t length = snprintf(start, sizeof start, "%s%s", name, from->is_sparrow ? " 0" : "_");
    memset(found, 0, sizeof *found);
    for (int i = 0; i < from->count; i++)
        for (int k = 0; k < fk_drawing_count(from->books[i]); k++) {
            const char *frame = fk_drawing_get(from->books[i], k)->name;
            if (strncmp(frame, start, length) != 0)
                continue;
            long index = strtol(frame + length, &end, 10);
            if (*end && !from->is_sparrow)
                continue;
            assert_true(!*end && index < FK_COUNT(found->frames) && !found->frames[index].book);
            found->frames[index] = fk_drawing_sprite(from->books[i], k);
            found->count++;
        }
    if (!found->frames->book)
        fail_msg("there is no animation '%s'", name);
    (from->is_sparrow ? read_sparrow_fields : read_libgdx_fields)(from, name, found);
}

/* Compares the steps from `first` to before `end`, each just after it starts and before it ends. */
static void check_animation(const atlas *from, const char *name, const fk_book *source, int clip,
                            int first, int end, bool loops) {
    static animation found;
    find_animation(from, name, &found);
    assert_int_equal(found.loops, loops);
    double time = 0, slack = 0.0011;
    for (int i = first; i < end; i++) {
        double hold = (double)fk_step_get(source, clip, i)->hold / FK_SECOND;
        for (int side = 0; side < 2; side++) {
            int frame = (int)((side ? time + hold - slack : time + slack) * found.rate);
            assert_true(frame < found.count);
            assert_shown_alike(name, fk_clip_sprite(source, clip, i), fk_at(0, 0),
                               found.frames[frame], found.place);
        }
        time += hold;
    }
    assert_true(fabs(found.count / found.rate - time) < time / 1e4);
}

static int check_atlas(const char *input, bool is_sparrow, fk_pack_options options) {
    int pages;
    atlas read = read_atlas(input, is_sparrow, options, &pages);
    fk_book *source = load_flat(input);
    for (int i = 0; i < fk_clip_count(source); i++) {
        const fk_clip *clip = fk_clip_get(source, i);
        char name[200], loop[220];
        snprintf(name, sizeof name, "%s", clip->name);
        for (char *fault; (fault = strstr(name, is_sparrow ? " 0" : ":"));)
            *fault = '_';
        snprintf(loop, sizeof loop, "%s_loop", name);
        int intro = FK_MAX(clip->loop_from, 0);
        if (intro)
            check_animation(&read, name, source, i, 0, intro, false);
        check_animation(&read, intro ? loop : name, source, i, intro, clip->step_count,
                        clip->loop_from != FK_NONE);
    }
    fk_book_free(source);
    for (int i = 0; i < read.count; i++)
        fk_book_free(read.books[i]);
    free(read.text);
    return pages;
}

TEST(atlases_play_as_their_source) {
    for (int is_sparrow = 0; is_sparrow < 2; is_sparrow++) {
        fk_pack_options small = {.max_size = 64, .turn = is_sparrow};
        assert_true(check_atlas(AWKWARD, is_sparrow, small) > 2);
        assert_int_equal(check_atlas(AWKWARD, is_sparrow, (fk_pack_options){0}), 1);
        assert_contains(warnings, "left over");
    }
}

TEST(drawings_that_no_clip_shows_keep_their_names) {
    scratch_copy("coin.png", ART "coin.png");
    const char *input =
        scratch_text("still.flick", "source coin.png cell 16x16\nclip 1 frames 0\n");
    fk_book *back = must_load(export(input, "libgdx", "s.atlas", (fk_pack_options){0}, NULL), NULL);
    fk_book *source = must_load(input, NULL);
    assert_int_equal(fk_drawing_count(back), fk_drawing_count(source));
    assert_shown_alike("still", fk_drawing_sprite(source, 2), fk_at(0, 0),
                       fk_drawing_sprite(back, fk_drawing_find(back, "2")), fk_at(0, 0));
    assert_int_equal(fk_drawing_find(back, "1"), FK_NONE); /* The clip has that name. */
    fk_book_free(back);
    fk_book_free(source);
}

/* The base. */

static const struct {
    const char *format, *name;
} outputs[] = {{"sheet", "a.png"},    {"strips", "b.flick"}, {"sparrow", "c.xml"},
               {"libgdx", "d.atlas"}, {"godot", "e.tres"},   {"godot3", "f.tres"},
               {"phaser", "g.json"},  {"pixi", "h.json"},    {"lua", "i.lua"},
               {"css", "j.css"}};

TEST(one_warning_names_all_that_is_lost) {
    export(AWKWARD, "sparrow", "lost.xml", (fk_pack_options){0}, NULL);
    const char *lost[] = {"events (clip 'walk' and 2 more), boxes (clip 'Attack')", "points",
                          "movement", "values", "or the clip that plays next"};
    for (int i = 0; i < FK_COUNT(lost); i++)
        assert_contains(warnings, lost[i]);
    assert_string_equal(strchr(warnings, '\n'), "\n");

    char text[1024] = "source coin.png cell 16x16\nlayer hat tall coin.png\ninput go flag\nclip ";
    memset(text + strlen(text), 'x', 500);
    snprintf(text + strlen(text), 200,
             " frames 0-1 box b 1 1 1 1\nstep 0 hold 1ms\n"
             "clip b\nrule any -> b if go\n");
    scratch_copy("coin.png", ART "coin.png");
    export(scratch_text("long.flick", text), "libgdx", "lost.atlas", (fk_pack_options){0}, NULL);
    assert_contains(warnings, "cannot hold boxes, layers (choose them with --wear)");
    assert_contains(warnings, "rules\n");
}

TEST(an_export_may_go_into_the_folder_that_it_is_made_from) {
    for (int i = 0; i < FK_COUNT(outputs); i++) {
        char name[64];
        snprintf(name, sizeof name, "own%d/%.1s1.bmp", i, outputs[i].name);
        scratch_copy(name, ART "bat/bat1.bmp");
        tool_run run = run_tool("pack own%d --format %s -o own%d/%s", i, outputs[i].format, i,
                                outputs[i].name);
        char *first = strdup(run.out);
        assert_contains(first, "1 drawing,");
        run = run_tool("pack own%d --format %s -o own%d/%s", i, outputs[i].format, i,
                       outputs[i].name);
        assert_string_equal(run.err, "");
        assert_string_equal(run.out, first);
        free(first);
    }
}

TEST(an_export_for_libgdx_is_read_without_a_warning) {
    export(ART "hero.flick", "libgdx", "quiet.atlas", (fk_pack_options){0}, NULL);
    assert_string_equal(run_tool("info quiet.atlas").err, "");
    scratch_text("other.atlas",
                 "quiet.png\nfilter: Nearest, Nearest\na\nbounds: 0,0,1,1\nloop: 1\n");
    assert_contains(run_tool("info other.atlas").err, "the field 'loop' is not read");
}

TEST(an_export_in_a_folder_is_not_taken_for_art) {
    scratch_copy("mixed/bat1.bmp", ART "bat/bat1.bmp");
    for (int i = 0; i < FK_COUNT(outputs); i++) {
        tool_run run =
            run_tool("pack mixed --format %s -o mixed/%s", outputs[i].format, outputs[i].name);
        assert_contains(run.out, "1 drawing,");
    }
    tool_run run = run_tool("pack mixed -o mixed.fkb");
    assert_contains(run.out, "1 drawing,");
    assert_contains(run.err, "exported for an engine");
    assert_string_equal(strchr(run.err, '\n'), "\n");

    char *draft = fk_draft_flick(scratch_path("mixed"), scratch_path("mixed.flick"), NULL, NULL);
    assert_non_null(draft);
    assert_null(strstr(draft, ".png"));
    assert_null(strstr(draft, ".tres"));
    free(draft);
}

TEST(the_clip_all_does_not_widen_a_sheet) {
    const char *names[] = {"many/a1.bmp", "many/a2.bmp", "many/b1.bmp",
                           "many/b2.bmp", "many/c1.bmp", "many/c2.bmp"};
    for (int i = 0; i < FK_COUNT(names); i++)
        scratch_copy(names[i], i % 2 ? ART "bat/bat1.bmp" : ART "bat/bat2.bmp");
    char *folder = strdup(scratch_path("many"));
    assert_int_equal(check_sheet(folder, (fk_pack_options){0}), 1);
    free(folder);
    fk_book *back = must_load(scratch_path("sheet/out.flick"), NULL);
    const fk_page *page = fk_page_get(back, 0);
    assert_int_equal(page->width, 2 * page->grid.cell_width);
    assert_int_equal(page->height, 6 * page->grid.cell_height);
    fk_book_free(back);
}

TEST(mistakes_are_refused_by_name) {
    static const struct {
        const char *flags, *message;
    } mistakes[] = {{"--format unity -o x.png", "--format takes fkb|json"},
                    {"--format sheet", "the output is missing; name it"},
                    {"--format sheet -o x.xml", "must end in .png"},
                    {"--format libgdx --turn -o x.atlas", "leave out --turn"},
                    {"--format libgdx -o x:y.atlas", "has a colon"},
                    {"--format sparrow -o 'x\ty.xml'", "printable UTF-8"},
                    {"--format sheet --max-size 64 -o x.png", "clip 'walk' needs 8 cells"},
                    {"--format strips --padding 1 -o x.flick", "takes no padding"},
                    {"--format sheet -o mine.png", "--force"},
                    {"--scale 0 -o x.fkb", "--scale must be"},
                    {"--scale 1,5 -o x.fkb", "--scale must be"},
                    {"--scale 1/0 -o x.fkb", "--scale must be"}};
    scratch_text("mine.flick", "# The user wrote this.\n");
    for (int i = 0; i < FK_COUNT(mistakes); i++) {
        tool_run run = run_tool("pack '" AWKWARD "' %s", mistakes[i].flags);
        assert_int_not_equal(run.status, 0);
        assert_contains(run.err, mistakes[i].message);
    }
    assert_false(exists("mine.png") || exists("x.png"));

    fk_error error;
    fk_book *book = must_finish(sheet_builder());
    const char *path = scratch_path("x.png");
    assert_false(fk_pack_save(book, path, &(fk_pack_options){.format = "unity"}, NULL, &error));
    assert_contains(error.message, "no format named 'unity'; the formats are fkb, json");
    assert_false(fk_pack_save(book, path, &(fk_pack_options){.format = "sheet"}, NULL, &error));
    assert_contains(error.message, "no clip to export");
    fk_book_free(book);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    fk_book *book = must_flick("clip a frames 0-1 flip x loop-from 1 box b 1 1 2 2 k=1\n"
                               "step 0 hold 50ms event e point p 1 1 angle=3\n");
    for (int i = 0; i < FK_COUNT(outputs); i++)
        for (long request = 1;; request++) {
            ledger accounts = {.fail_at = request};
            fk_pack_options options = {.format = outputs[i].format,
                                       .scale = 0.25,
                                       .load.allocator = ledger_allocator(&accounts)};
            fk_error error;
            bool ok = fk_pack_save(book, scratch_path(outputs[i].name), &options, NULL, &error);
            assert_int_equal(accounts.held, 0);
            assert_true(ok || error.status == FK_ERROR_MEMORY);
            if (!ledger_has_refused(&accounts)) {
                assert_true(ok);
                break;
            }
        }
    fk_book_free(book);
}

static const char *const *inputs =
    (const char *[]){ART "courier.flick",        ART "bat",
                     FIXTURES "image/blink.gif", FIXTURES "aseprite/layers.aseprite",
                     FIXTURES "atlas/hash.json", NULL};

TEST(every_kind_of_input_plays_alike) {
    for (const char *const *input = inputs; *input; input++) {
        check_sheet(*input, (fk_pack_options){0});
        check_strips(*input);
        check_atlas(*input, true, (fk_pack_options){0});
        check_atlas(*input, false, (fk_pack_options){0});
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_plays_as_its_source),
        cmocka_unit_test(strips_repeat_frames_and_are_named_for_gamemaker),
        cmocka_unit_test(atlases_play_as_their_source),
        cmocka_unit_test(drawings_that_no_clip_shows_keep_their_names),
        cmocka_unit_test(one_warning_names_all_that_is_lost),
        cmocka_unit_test(an_export_may_go_into_the_folder_that_it_is_made_from),
        cmocka_unit_test(an_export_for_libgdx_is_read_without_a_warning),
        cmocka_unit_test(an_export_in_a_folder_is_not_taken_for_art),
        cmocka_unit_test(the_clip_all_does_not_widen_a_sheet),
        cmocka_unit_test(mistakes_are_refused_by_name),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(every_kind_of_input_plays_alike)};
    if (argc > 1) {
        inputs = (const char *const *)argv + 1;
        cmocka_set_test_filter("every_kind_of_input_plays_alike");
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
