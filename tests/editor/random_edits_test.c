/* Thousands of random edits. After each, the saved text loads to what the editor shows, that is
 * what the edit asked for, and no other clip has changed. Undoing them all gives the first bytes.
 *
 * EDIT_ROUNDS in the environment makes it run for longer. With paths as arguments, it does the same
 * to those files and writes to them, so give it copies. */
#include "support/support.h"

#include "editor/sketch.h"

enum { EDITS = 75, ROUNDS = 6, LONGEST_CLIP = 8, MOST_CLIPS = 9 };

typedef struct start {
    const char *name, *text; /* With no text, the name is that of some art. */
    const char *included;
    const char *followers[8][2]; /* Each pair has a clip, and one that is like it. */
    bool regrids;                /* Its sheet has as many cells in either of two grids. */
    bool inherits;               /* Some of what its clips have is not theirs to take away. */
} start;

static const start starts[] = {
    {.name = "coin.png"},
    {.name = "grid.flick",
     .text = "source hero.png cell 32\nclip a row 1 frames 0-2\n",
     .regrids = true},
    {.name = "plain.flick",
     .text = "\xEF\xBB\xBF# Notes\r\nSOURCE page.png cell 1x1\r\n\r\n"
             "clip walk\trow 1  frames 0-3  fps 12  move 2 0 smooth  box body 0 0 1 1  # walks\r\n"
             "\tstep 3-1 event foot sound=thud, box hit 1,2,3,4 hold 2t damage=3 # hurts\r\n"
             "\t# More follows.\r\n\tstep 0-2 armour=1 hold 0.2s point hand 1 1 angle=90\r\n"
             "\tstep 2 box hit 0 0 9 9 pivot centre smooth move 1 1\r\n"
             "clip \"big hit\"  column 2  pingpong  loop-from 1  cost=3\r\n"
             "clip fall  frames 23 5-3  reverse  then walk"},
    {.name = "facings.flick",
     .text =
         "source page.png cell 1x1\nfacings north south side\n"
         "clip slash  rows 0-2  frames 0-2  point hand 0 0\n  step 1 facing up  box hit 1 1 1 1\n"
         "  step 0-2 box hit 2 2 2 2\n  step 1-2 pivot 1 1 facing right behind gun\n"
         "facings 2 from 30\nclip odd  columns 1 0  frames 0-1\nlayer gun a page.png at hand\n"},
    {.name = "like.flick",
     .text = "source page.png cell 1x1\nclip left  like walk  flip x\n  step 0 event foot\n"
             "clip walk  frames 0-3  once  box body 0 0 1 1\n  step 1 event hit  point hand 1 1\n"
             "clip limp  like walk  steps 0 0 1\nclip run  like walk  row 2  frames 0-2\n"
             "clip go_up  frames 8 9\nclip go_down  frames 10 11\nclip go  like go_*\n"
             "input fast flag\ngroup slow  walk limp\nrule slow -> run if fast\n",
     .followers =
         {{"walk", "left"}, {"walk", "limp"}, {"walk", "run"}, {"go_up", "go"}, {"go_down", "go"}},
     .inherits = true},
    {.name = "including.flick",
     .text =
         "source page.png cell 1x1\ninclude shared.flick\nclip walk  fps 8\n  step 0 event own\n",
     .included =
         "facings up right\nclip walk  rows 0-1  frames 0-2\n    step 1 event foot  box hit 0 0 1 "
         "1\n"
         "clip hurt  row 2  frames 0-1  then walk\ninput hit trigger\nrule any -> hurt if hit",
     .inherits = true},
    {.name = "brought.flick",
     .text = "source aseprite.json\nsource sparrow.xml prefix x_\nsource frames\nsource "
             "layers.aseprite prefix a_\n",
     .inherits = true},
    {.name = "png.fkb", .inherits = true}};

typedef struct session {
    start start;
    editing *e;
    uint64_t seed;
    int drawings[3];
    int accepted[FK_EDIT_SOURCE_PIVOT + 1], refused;
    bool is_given, has_unknown_followers;
} session;

static int pick(session *s, int low, int high) {
    return random_between(&s->seed, low, high);
}

static const char *pick_name(session *s) {
    static const char *const names[] = {
        "hit", "hand", "foot", "body", "a b", "say \"hi\"", "#1", "x=y", "hold",         "box",
        "any", "then", "7",    "剣",   "->",  "a,b",        "if", "*",   "\xE2\x80\x9Cq"};
    return names[pick(s, 0, pick(s, 0, 1) ? 3 : FK_COUNT(names) - 1)];
}

static fk_value pick_value(session *s) {
    static const char *const names[] = {"damage", "sound", "cost", "armour", "урон"};
    const char *name = names[pick(s, 0, FK_COUNT(names) - 1)];
    return pick(s, 0, 1) ? (fk_value){name, pick_name(s), 0}
                         : (fk_value){name, NULL, pick(s, -2, 2) / 4.0};
}

/* Few values, so that equal ones meet and ranges merge. */
static float pick_pixels(session *s, int low) {
    return (float)pick(s, low, 1) * (pick(s, 0, 7) ? 1 : 0.125F);
}

static fk_item pick_item(session *s, const sketch_clip *clip, const fk_edit *edit) {
    const sketch_step *step =
        &clip->steps[pick(s, 0, clip->sides - 1) * clip->count + edit->steps.first];
    if (edit->kind == FK_EDIT_ADD || !step->items.count)
        return (fk_item){(fk_item_kind)pick(s, FK_ITEM_BOX, FK_ITEM_EVENT), pick_name(s), 0};
    const sketch_item *chosen = &step->items.items[pick(s, 0, step->items.count - 1)];
    fk_item item = {chosen->kind, chosen->name, 0};
    for (const sketch_item *other = step->items.items; other < chosen; other++)
        item.nth += other->kind == item.kind && strcmp(other->name, item.name) == 0;
    return item;
}

static void pick_drawings(session *s, const sketch_clip *clip, fk_edit *edit) {
    editing_source source =
        editing_source_get(s->e, editing_source_of(s->e, clip->steps->step.drawing));
    edit->drawings = s->drawings;
    edit->drawing_count = pick(s, 1, FK_COUNT(s->drawings));
    for (int i = 0; i < edit->drawing_count; i++)
        s->drawings[i] = clip->sides > 1
                             ? clip->steps[pick(s, 0, clip->count - 1)].step.drawing
                             : source.first_drawing + pick(s, 0, source.drawing_count - 1);
    edit->to = pick(s, 0, clip->count);
}

static void pick_details(session *s, const sketch *now, fk_edit *edit) {
    const sketch_clip *clip = &now->clips.items[edit->steps.clip];
    bool has_value = edit->kind == FK_EDIT_SET_VALUE || edit->kind == FK_EDIT_REMOVE_VALUE;
    if (edit->kind <= FK_EDIT_REMOVE_VALUE || edit->kind == FK_EDIT_COPY)
        edit->item = pick_item(s, clip, edit);
    if (has_value && pick(s, 0, 1))
        edit->item = (fk_item){.kind = pick(s, 0, 1) ? FK_ITEM_STEP : FK_ITEM_CLIP};
    if (edit->kind == FK_EDIT_COPY && (edit->item.kind == FK_ITEM_EVENT || pick(s, 0, 1))) {
        static const fk_item_kind kinds[] = {FK_ITEM_BOX, FK_ITEM_POINT, FK_ITEM_PIVOT,
                                             FK_ITEM_STEP};
        edit->item = (fk_item){.kind = kinds[pick(s, 0, 3)]};
    }
    if (edit->kind == FK_EDIT_MOVEMENT)
        edit->at = (fk_vec2){(float)pick(s, -1, 1), 0};
    if (edit->kind == FK_EDIT_MOVE_STEPS)
        edit->to = pick(s, 0, clip->count - 1 - edit->steps.last + edit->steps.first);
    if (edit->kind == FK_EDIT_ADD_STEPS || edit->kind == FK_EDIT_ADD_CLIP)
        pick_drawings(s, clip, edit);
    edit->playback = (fk_playback){.reverse = !pick(s, 0, 2), .pingpong = !pick(s, 0, 2)};
    edit->playback.passes = pick(s, 0, 1) ? 0 : pick(s, 1, 3);
    edit->playback.then = pick(s, 0, 2) ? FK_NONE : pick(s, 0, now->clips.count - 1);
    edit->playback.loop_from = pick(s, 0, 2) ? FK_NONE : pick(s, 0, clip->count - 1);
}

static fk_edit_kind pick_kind(session *s, const sketch *now, const sketch_clip *clip) {
    fk_edit_kind kind =
        pick(s, 0, 5) ? (fk_edit_kind)pick(s, 0, FK_EDIT_SOURCE_PIVOT) : FK_EDIT_ADD;
    if ((kind == FK_EDIT_REPEAT_STEPS || kind == FK_EDIT_ADD_STEPS) && clip->count >= LONGEST_CLIP)
        return FK_EDIT_REMOVE_STEPS;
    if (kind == FK_EDIT_ADD_CLIP && now->clips.count >= MOST_CLIPS && !s->is_given)
        return FK_EDIT_REMOVE_CLIP;
    if (kind == FK_EDIT_REMOVE_CLIP && now->clips.count < 4)
        return FK_EDIT_ADD_CLIP;
    return kind == FK_EDIT_GRID && !s->start.regrids ? FK_EDIT_PLACE : kind;
}

/* The numbers are drawn one statement at a time, so that every compiler takes them in one order. */
static fk_edit pick_edit(session *s, const sketch *now) {
    static const fk_time holds[] = {100 * MS, 50 * MS, FK_SECOND / 12};
    int number = pick(s, 0, now->clips.count - 1);
    const sketch_clip *clip = &now->clips.items[number];
    fk_edit edit = {.kind = pick_kind(s, now, clip), .steps.clip = number};
    edit.steps.first = pick(s, 0, 3) ? pick(s, 0, clip->count - 1) : 0;
    edit.steps.last = pick(s, 0, 1) ? edit.steps.first : pick(s, edit.steps.first, clip->count - 1);
    edit.steps.facing = pick(s, FK_NONE, fk_clip_get(now->book, number)->facing_count - 1);
    edit.name = pick_name(s);
    edit.value = pick_value(s);
    edit.rect.x = edit.at.x = pick_pixels(s, -1);
    edit.rect.height = edit.at.y = pick_pixels(s, 0);
    edit.rect.width = 2;
    edit.hold = holds[pick(s, 0, 2)];
    edit.in_ticks = edit.hold % fk_book_tick(now->book) == 0 && pick(s, 0, 1);
    edit.from = pick(s, 0, clip->count - 1);
    edit.grid = pick(s, 0, 1) ? (fk_grid){32, 32, 0, 0} : (fk_grid){30, 30, 1, 2};
    pick_details(s, now, &edit);
    return edit;
}

static void fail_edit(const session *s, const fk_edit *edit, const char *what, const char *detail) {
    size_t size;
    const char *text = editing_text(s->e, &size);
    fail_msg("%s: edit %d of clip %d, steps %d-%d, facing %d, item %d '%s': %s\n%s\n%.*s",
             s->start.name, edit->kind, edit->steps.clip, edit->steps.first, edit->steps.last,
             edit->steps.facing, edit->item.kind, edit->item.name ? edit->item.name : "", what,
             detail, (int)FK_MIN(size, 4000), text);
}

static bool follows(const session *s, const char *leader, const char *name) {
    for (int i = 0; s->start.followers[i][0]; i++)
        if (strcmp(s->start.followers[i][0], leader) == 0 &&
            strcmp(s->start.followers[i][1], name) == 0)
            return true;
    return s->has_unknown_followers && strcmp(leader, name) != 0;
}

static void rename_followers(session *s, const char *old, const char *name) {
    for (int i = 0; s->start.followers[i / 2][0]; i++)
        if (strcmp(s->start.followers[i / 2][i % 2], old) == 0)
            s->start.followers[i / 2][i % 2] = name;
}

static void compare(session *s, const fk_edit *edit, const sketch *wanted, const sketch *got,
                    const char *leader) {
    assert_int_equal(got->clips.count, wanted->clips.count);
    for (const sketch_clip *clip = wanted->clips.items; clip < FK_END(wanted->clips); clip++) {
        const sketch_clip *found = sketch_find(got, clip->name);
        if (!found)
            fail_edit(s, edit, "a clip is missing", clip->name);
        if (!found || (leader && follows(s, leader, clip->name)))
            continue;
        const char *a = sketch_describe(got->arena, clip, clip),
                   *b = sketch_describe(got->arena, found, clip);
        if (strcmp(a, b) != 0)
            fail_edit(s, edit, "a clip is wrong",
                      fk_arena_print(got->arena, "wanted %s\ngot %s", a, b));
    }
}

static void check_drawings(const session *s, const fk_edit *edit, const fk_book *before,
                           const fk_book *after) {
    assert_int_equal(fk_drawing_count(after), fk_drawing_count(before));
    for (int i = 0; i < fk_drawing_count(after); i++) {
        fk_drawing wanted = *fk_drawing_get(before, i), got = *fk_drawing_get(after, i);
        int source = editing_source_of(s->e, i);
        if (edit->kind == FK_EDIT_SOURCE_PIVOT && source == 0)
            wanted.pivot = edit->at;
        if (edit->kind == FK_EDIT_GRID)
            wanted.area = (fk_area){i % 8 * 32 + edit->grid.margin, i / 8 * 32 + edit->grid.margin,
                                    edit->grid.cell_width, edit->grid.cell_height};
        assert_true(source == FK_NONE ||
                    (got.pivot.x == wanted.pivot.x && got.pivot.y == wanted.pivot.y));
        assert_memory_equal(&got.area, &wanted.area, sizeof got.area);
    }
}

static void check_result(session *s, const fk_edit *edit, const sketch *wanted, const char *name) {
    const editing_state *state = editing_get(s->e);
    fk_error error;
    if (!editing_save(s->e, &error))
        fail_msg("%s", error.message);
    fk_book *loaded = must_load(state->path, NULL);
    sketch shown = sketch_of(wanted->arena, state->book, s->e),
           saved = sketch_of(wanted->arena, loaded, s->e);
    compare(s, edit, wanted, &shown, edit->kind < FK_EDIT_RENAME_CLIP ? name : NULL);
    compare(s, edit, &shown, &saved, NULL);
    check_drawings(s, edit, wanted->book, state->book);
    check_drawings(s, edit, wanted->book, loaded);
    assert_int_equal(fk_rule_count(loaded), fk_rule_count(wanted->book));
    fk_book_free(loaded);
}

static void make_edit(session *s) {
    fk_arena arena = fk_arena_start(NULL, NULL);
    const editing_state *state = editing_get(s->e);
    sketch wanted = sketch_of(&arena, state->book, s->e);
    fk_edit edit = pick_edit(s, &wanted);
    const char *name = wanted.clips.items[edit.steps.clip].name;
    bool makes_sense = sketch_apply(&wanted, &edit);
    fk_error error;
    if (editing_apply(s->e, &edit, &error)) {
        if (!makes_sense)
            fail_edit(s, &edit, "it was not refused", "");
        check_result(s, &edit, &wanted, name);
        if (edit.kind == FK_EDIT_RENAME_CLIP)
            rename_followers(s, name, edit.name);
        s->accepted[edit.kind]++;
    } else {
        if (makes_sense && ((!s->start.inherits && !strstr(error.message, "is used on")) ||
                            strstr(error.message, "no way")))
            fail_edit(s, &edit, "it was refused", error.message);
        assert_ptr_equal(state->book, wanted.book);
        assert_false(state->edited);
        s->refused += makes_sense;
    }
    fk_arena_free(&arena);
    assert_int_not_equal(editing_update(s->e, NULL), FK_RELOAD_FAILED);
}

static char *save_and_read(session *s, const char *path) {
    assert_true(editing_save(s->e, NULL));
    char *text = read_whole_file(path, &(size_t){0});
    assert_non_null(text);
    return text;
}

static void assert_saves_as(session *s, const char *path, char *expected) {
    char *text = save_and_read(s, path);
    assert_string_equal(text, expected);
    free(text);
    free(expected);
}

static int count_comments(const char *text) {
    int count = 0;
    for (; (text = strstr(text, "# ")); text++)
        count++;
    return count;
}

static void run_session(session *s, const char *path) {
    fk_error error;
    if (!(s->e = editing_open(path, NULL, NULL, &error)))
        fail_msg("%s", error.message);
    const editing_state *state = editing_get(s->e);
    const char *shared = scratch_path("shared.flick");
    char *first = save_and_read(s, state->path), *first_shared = save_and_read(s, shared);
    s->has_unknown_followers =
        s->is_given && (strstr(first, " like ") || strstr(first, "include "));
    for (int i = 0; i < EDITS; i++)
        make_edit(s);
    char *last = save_and_read(s, state->path);
    assert_int_equal(count_comments(last), count_comments(first));
    while (state->undo_label)
        assert_true(editing_undo(s->e, NULL) && editing_update(s->e, NULL) != FK_RELOAD_FAILED);
    assert_saves_as(s, state->path, first);
    assert_saves_as(s, shared, first_shared);
    while (state->redo_label)
        assert_true(editing_redo(s->e, NULL) && editing_update(s->e, NULL) != FK_RELOAD_FAILED);
    assert_saves_as(s, state->path, last);
    if (!s->is_given)
        remove(state->path);
    editing_close(s->e);
}

static void copy_art(void) {
    scratch_copy("hero.png", ART "hero.png");
    scratch_copy("coin.png", ART "coin.png");
    scratch_copy("page.png", FIXTURES "atlas/page.png");
    scratch_copy("aseprite.json", FIXTURES "atlas/aseprite.json");
    scratch_copy("sparrow.xml", FIXTURES "atlas/sparrow.xml");
    scratch_copy("frames/walk1.png", FIXTURES "frames/walk1.png");
    scratch_copy("frames/walk2.png", FIXTURES "frames/walk2.png");
    scratch_copy("frames/still.png", FIXTURES "frames/walk2.png");
    scratch_copy("layers.aseprite", FIXTURES "aseprite/layers.aseprite");
    scratch_copy("png.fkb", FIXTURES "fkb/png.fkb");
}

TEST(random_edits_do_what_they_say_and_can_all_be_undone) {
    session s = {.seed = 18};
    const char *rounds = getenv("EDIT_ROUNDS");
    copy_art();
    for (long i = 0; i < (rounds ? strtol(rounds, NULL, 10) : ROUNDS) * FK_COUNT(starts); i++) {
        s.start = starts[i % FK_COUNT(starts)];
        scratch_text("shared.flick", s.start.included ? s.start.included : "");
        run_session(&s, s.start.text ? scratch_text(s.start.name, s.start.text)
                                     : scratch_path(s.start.name));
    }
    int accepted = 0;
    for (int kind = 0; kind < FK_COUNT(s.accepted); kind++) {
        assert_in_range(s.accepted[kind], 10, 1000000);
        accepted += s.accepted[kind];
    }
    print_message("%d edits were made, and %d could not be said\n", accepted, s.refused);
    assert_true(s.refused * 10 < accepted);
}

static char **given_paths;

TEST(the_given_files_take_random_edits) {
    scratch_text("shared.flick", "");
    for (char **path = given_paths; *path; path++) {
        session s = {.start = {.name = *path, .inherits = true}, .seed = 18, .is_given = true};
        run_session(&s, *path);
        print_message("%s: %d of %d edits could not be said\n", *path, s.refused, EDITS);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest own[] = {
        cmocka_unit_test(random_edits_do_what_they_say_and_can_all_be_undone)};
    const struct CMUnitTest given[] = {cmocka_unit_test(the_given_files_take_random_edits)};
    given_paths = arguments + 1;
    return count > 1 ? cmocka_run_group_tests(given, NULL, NULL)
                     : cmocka_run_group_tests(own, NULL, NULL);
}
