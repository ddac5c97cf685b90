/* Changes to a clip's steps, their order, their timing and their events. The timeline
 * shows the book's steps, so with ping-pong or passes several of them stand for one position. */
#include "editor/tools/tools.h"

#include "flick/values.h"

#include <stdlib.h>
#include <string.h>

/* NULL for a step that the clip lacks, as after a click on a scene that is out of date. */
static const fk_step *step_of(const viewer *v, int step) {
    return fk_step_get(v->document.book, v->actor.player.clip, step);
}

/* All facings share a clip's order and timing. */
static fk_edit shared_edit(const viewer *v, fk_edit_kind kind) {
    fk_edit edit = edit_of_steps(v, kind);
    edit.steps.facing = FK_NONE;
    return edit;
}

static bool covers(fk_edit_steps steps, int position) {
    return position >= steps.first && position <= steps.last;
}

static int whole_number(const char *text) {
    return whole(strtod(text, NULL));
}

/* Selecting steps. */

/* With Shift the present step stays, so that what it has can be copied to the others. */
void press_step(viewer *v, int step) {
    const fk_step *pressed = step_of(v, step);
    if (pressed && !v->shift) {
        viewer_seek(v, pressed->start);
        deselect(v, 0);
        return;
    }
    if (pressed)
        select_positions(v, present_position(v), pressed->position);
    v->held = (target){0};
}

void extend_range(viewer *v, int way) {
    fk_edit_steps steps = shared_edit(v, 0).steps;
    int present = present_position(v);
    if (steps.first < present && (way > 0 || steps.last == present))
        steps.first += way;
    else
        steps.last += way;
    select_positions(v, steps.first, steps.last);
}

bool enter_range_end(viewer *v, int is_last, const char *text) {
    fk_edit_steps steps = shared_edit(v, 0).steps;
    int end = whole_number(text);
    select_positions(v, is_last ? least(steps.first, end) : end,
                     is_last ? end : most(steps.last, end));
    return true;
}

void select_all_steps(viewer *v, int unused) {
    (void)unused;
    select_positions(v, 0, INT32_MAX);
}

/* Their order. */

static void move_steps_to(viewer *v, int to) {
    fk_edit edit = shared_edit(v, FK_EDIT_MOVE_STEPS);
    int span = edit.steps.last - edit.steps.first, within = present_position(v) - edit.steps.first;
    edit.to = clamp(to, 0, editing_position_count(v->document.editing, edit.steps.clip) - 1 - span);
    if (edit.to == edit.steps.first || !apply_edit(v, edit))
        return;
    show_position(v, edit.to + within);
    select_positions(v, edit.to, edit.to + span);
}

/* In a clip that is reversed, the timeline's left is the later positions. */
void move_steps(viewer *v, int way) {
    bool reversed = editing_playback(v->document.editing, v->actor.player.clip).reverse;
    move_steps_to(v, shared_edit(v, 0).steps.first + (reversed ? -way : way));
}

int drop_target(const viewer *v) {
    if (v->held.action != DO_DRAG_STEP || !v->tools.drag.moved)
        return FK_NONE;
    int step = timeline_step_at(v, v->pointer_x);
    return covers(shared_edit(v, 0).steps, step_of(v, step)->position) ? FK_NONE : step;
}

void drop_step(viewer *v, int step) {
    (void)step;
    fk_edit_steps steps = shared_edit(v, 0).steps;
    const fk_step *beside = step_of(v, drop_target(v));
    if (beside && beside->position > steps.last)
        move_steps_to(v, beside->position - (steps.last - steps.first));
    else if (beside)
        move_steps_to(v, beside->position);
    else if (!v->tools.drag.moved)
        select_positions(v, present_position(v), present_position(v));
}

void duplicate_steps(viewer *v, int unused) {
    (void)unused;
    fk_edit edit = shared_edit(v, FK_EDIT_REPEAT_STEPS);
    int first = edit.steps.last + 1;
    if (apply_edit(v, edit))
        select_positions(v, first, first + edit.steps.last - edit.steps.first);
}

void remove_steps(viewer *v, int unused) {
    (void)unused;
    fk_edit edit = shared_edit(v, FK_EDIT_REMOVE_STEPS);
    if (!apply_edit(v, edit))
        return;
    select_positions(v, edit.steps.first, edit.steps.first);
    viewer_tell(v, say("Removed %s", say_steps(edit.steps).text).text);
}

/* Their timing. */

void press_hold(viewer *v, int step) {
    drag *d = &v->tools.drag;
    const fk_step *pressed = step_of(v, step);
    if (!pressed) {
        v->held = (target){0};
        return;
    }
    viewer_seek(v, pressed->start);
    d->hold = pressed->hold;
    d->length = viewer_clip(v)->length;
    fk_edit_steps steps = shared_edit(v, 0).steps;
    for (int i = 0; i <= step; i++)
        d->step_count += covers(steps, step_of(v, i)->position);
}

/* The selected steps up to the edge share the change, so that the edge follows the pointer. */
void drag_hold(viewer *v, int step) {
    const drag *d = &v->tools.drag;
    const fk_step *shown = step_of(v, step);
    if (!shown)
        return;
    fk_edit edit = shared_edit(v, FK_EDIT_HOLD);
    bool fine = v->shift || d->hold < 20 * FK_MILLISECOND;
    fk_time unit =
        shown->in_ticks ? fk_book_tick(v->document.book) : (fine ? 1 : 10) * FK_MILLISECOND;
    double change = (v->pointer_x - d->x) * timeline_time_per_point(v) / d->step_count;
    edit.hold = unit * most(whole(((double)d->hold + change) / (double)unit), 1);
    edit.in_ticks = shown->in_ticks;
    if (edit.hold != shown->hold && preview_edit(v, edit))
        viewer_seek(v, step_of(v, step)->start);
}

phrase say_hold(const viewer *v, const fk_step *step) {
    if (step->in_ticks)
        return say("%g t", (double)step->hold / (double)fk_book_tick(v->document.book));
    return say("%.6g ms", (double)step->hold / (double)FK_MILLISECOND);
}

/* The text is read as a .flick would read it, but a bare number keeps the step's present unit. */
bool enter_hold(viewer *v, int unused, const char *text) {
    (void)unused;
    fk_edit edit = shared_edit(v, FK_EDIT_HOLD);
    const char *unit = viewer_sprite(v).step->in_ticks ? "t" : "ms";
    phrase time = say("%s %s", text, text[strspn(text, "0123456789. ")] ? "" : unit);
    fk_error error = {0};
    fk_arena arena = fk_arena_start(NULL, &error);
    fk_words words;
    bool read = fk_words_split(&arena, time.text, false, &words) &&
                fk_take_hold(&words, fk_book_tick(v->document.book), &edit.hold, &edit.in_ticks) &&
                fk_words_end(&words);
    fk_arena_free(&arena);
    return read ? apply_edit(v, edit) : refuse_edit(v, error.message);
}

bool enter_movement(viewer *v, int axis, const char *text) {
    const fk_step *step = step_of(v, v->actor.player.step);
    fk_edit edit = shared_edit(v, FK_EDIT_MOVEMENT);
    float entered = (float)whole_number(text);
    edit.at = axis ? (fk_vec2){(float)written_move_x(v), entered}
                   : (fk_vec2){entered, (float)step->move_y};
    return apply_edit(v, edit);
}

/* With facings, the book has the movement flipped as the first facing is. */
int written_move_x(const viewer *v) {
    const fk_step *step = step_of(v, v->actor.player.step);
    return viewer_clip(v)->facing_count && step->flip & FK_FLIP_X ? -step->move_x : step->move_x;
}

/* Their events. */

void press_event_lane(viewer *v, int step) {
    if (!step_of(v, step))
        return;
    viewer_seek(v, step_of(v, step)->start);
    deselect(v, 0);
    if (!item_count(v, FK_ITEM_EVENT) && v->clicks > 1)
        ask_for_event(v, 0);
    select_event(v, 0);
    if (item_count(v, FK_ITEM_EVENT) && v->clicks > 1)
        ask_for_name(v, 0);
}

void ask_for_event(viewer *v, int unused) {
    (void)unused;
    field_open(v, (target){timeline_event_field(v), DO_NEW_EVENT, 0}, next_name(v, FK_ITEM_EVENT));
}

bool enter_event(viewer *v, int unused, const char *text) {
    (void)unused;
    if (v->tools.tool != TOOL_SELECT)
        choose_tool(v, TOOL_SELECT);
    return !*text || apply_edit(v, begin_adding(v, FK_ITEM_EVENT, text, (fk_rect){0}));
}
