/* Opens the input as a .flick in the editor's model, and makes random edits to it. An edit that is
 * refused must change nothing, and undoing the others must give the input back. */
#include "base/memory.h"
#include "editor/model/editing.h"
#include "fuzz/trial.h"

enum { EDITS = 6 };

/* The editor reads only from the disk, so the art is copied to a folder that it is confined to. */
static const char *input_path(void) {
    static const char *path;
    if (!path) {
        scratch_copy("edit/page.png", FIXTURES "atlas/page.png");
        scratch_copy("edit/aseprite.json", FIXTURES "atlas/aseprite.json");
        scratch_copy("edit/png.fkb", FIXTURES "fkb/png.fkb");
        scratch_text("edit/shared.flick", "clip hurt  frames 0-2\n  step 1 event ouch\n");
        path = scratch_path("edit/input.flick");
    }
    return path;
}

static const char *pick_name(uint64_t *seed) {
    static const char *const names[] = {"hit", "hand", "foot", "a b", "x=y", "#1", "then", "剣"};
    return names[random_between(seed, 0, random_between(seed, 0, FK_COUNT(names) - 1))];
}

/* Now and then the number is out of range, which the model must refuse. */
static int pick_index(uint64_t *seed, int count) {
    return count && random_between(seed, 0, 15) ? random_between(seed, 0, count - 1)
                                                : random_between(seed, -1, count);
}

static fk_edit_steps pick_steps(const editing *e, uint64_t *seed) {
    const fk_book *book = editing_get(e)->book;
    fk_edit_steps steps = {.clip = pick_index(seed, fk_clip_count(book))};
    const fk_clip *clip = fk_clip_get(book, steps.clip);
    int count = clip ? editing_position_count(e, steps.clip) : 0;
    steps.first = pick_index(seed, count);
    steps.last = steps.first + pick_index(seed, FK_MAX(count - steps.first, 0));
    steps.facing = pick_index(seed, clip ? clip->facing_count + 1 : 0) - 1;
    return steps;
}

static fk_item_kind pick_item_kind(fk_edit_kind kind, uint64_t *seed) {
    return random_between(seed, FK_ITEM_BOX, kind <= FK_EDIT_REMOVE ? FK_ITEM_EVENT : FK_ITEM_CLIP);
}

/* The numbers are drawn one statement at a time, so that every compiler takes them in one order. */
static fk_edit pick_edit(const editing *e, uint64_t *seed, int drawings[static 2]) {
    const fk_book *book = editing_get(e)->book;
    fk_edit edit = {.drawings = drawings, .drawing_count = 2, .rect = {1, 0, 2, 2}, .at = {1, 0}};
    edit.kind = random_between(seed, 0, FK_EDIT_SOURCE_PIVOT);
    edit.steps = pick_steps(e, seed);
    edit.item.kind = pick_item_kind(edit.kind, seed);
    edit.item.name = pick_name(seed);
    edit.item.nth = pick_index(seed, 1);
    edit.name = pick_name(seed);
    edit.value = fk_typed_value("damage", pick_name(seed));
    edit.in_ticks = random_between(seed, 0, 1);
    edit.hold = fk_book_tick(book) * random_between(seed, 0, 9);
    edit.from = pick_index(seed, edit.steps.last + 1);
    edit.to = pick_index(seed, edit.steps.last + 1);
    edit.playback.reverse = random_between(seed, 0, 1);
    edit.playback.pingpong = random_between(seed, 0, 1);
    edit.playback.passes = random_between(seed, 0, 2);
    edit.playback.then = pick_index(seed, fk_clip_count(book) + 1) - 1;
    edit.playback.loop_from = pick_index(seed, 2) - 1;
    drawings[0] = pick_index(seed, fk_drawing_count(book));
    drawings[1] = pick_index(seed, fk_drawing_count(book));
    edit.source = pick_index(seed, editing_source_count(e));
    edit.grid.cell_width = edit.grid.cell_height = random_between(seed, 0, 2);
    return edit;
}

static void make_edit(editing *e, uint64_t *seed) {
    int drawings[2], revision = editing_get(e)->revision;
    fk_edit edit = pick_edit(e, seed, drawings);
    fk_error error = {0};
    if (editing_apply(e, &edit, &error))
        return;
    insist(editing_get(e)->revision == revision);
    insist(error.status != FK_OK && error.status != FK_ERROR_MEMORY);
    check_message(error.message);
}

bool try_edits(trial *run) {
    write_input(run, input_path());
    run->options.confined = true;
    editing *e = editing_open(input_path(), NULL, &run->options, &run->error);
    if (!e)
        return false;
    for (int i = 0; i < EDITS; i++)
        make_edit(e, &run->seed);
    while (editing_get(e)->undo_label)
        insist(editing_undo(e, NULL));
    size_t size;
    const char *text = editing_text(e, &size);
    insist(size == run->size && (!size || memcmp(text, run->bytes, size) == 0));
    editing_close(e);
    return true;
}
