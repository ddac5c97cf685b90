/* Leads keys, clicks and entered text to the tools, and their edits to the model. */
#include "editor/tools/tools.h"

#include <stdlib.h>
#include <string.h>

/* A press that strays less than this many points is a click. */
enum { CLICK_SLACK = 3 };

static void toggle_all_facings(viewer *v, int unused) {
    (void)unused;
    v->tools.all_facings = !v->tools.all_facings;
}

static void choose_side_panel(viewer *v, int which) {
    v->tools.inspects = which == FK_NONE ? !v->tools.inspects : which;
    viewer_resize(v, v->layout.window.width, v->layout.window.height);
}

static void commit(viewer *v, int unused) {
    (void)unused;
    end_preview(v, true);
}

typedef struct handlers {
    void (*act)(viewer *v, int value);
    bool (*enter)(viewer *v, int value, const char *text);
    void (*drag)(viewer *v, int value);
    void (*drop)(viewer *v, int value);
    bool needs_no_clip;
} handlers;

#define ON(command) [(command)-ACTION_TOOLS]

static const handlers commands[DO_END - ACTION_TOOLS] = {
    ON(DO_TOOL) = {.act = choose_tool, .needs_no_clip = true},
    ON(DO_ALL_FACINGS) = {.act = toggle_all_facings},
    ON(DO_SIDE_PANEL) = {.act = choose_side_panel, .needs_no_clip = true},
    ON(DO_SELECT_BOX) = {.act = select_box},
    ON(DO_SELECT_POINT) = {.act = select_point},
    ON(DO_SELECT_EVENT) = {.act = select_event},
    ON(DO_DESELECT) = {.act = deselect},
    ON(DO_NAME) = {.act = ask_for_name, .enter = enter_name},
    ON(DO_NEXT_NAME) = {.enter = enter_next_name},
    ON(DO_COORDINATE) = {.enter = enter_coordinate},
    ON(DO_DELETE) = {.act = delete_selected},
    ON(DO_COPY) = {.act = copy_selected},
    ON(DO_PASTE) = {.act = paste_copied},
    ON(DO_SPREAD) = {.act = spread_selected},
    ON(DO_SCOPE_MENU) = {.act = open_scope_menu},
    ON(DO_SCOPE) = {.act = set_scope},
    ON(DO_PIVOT_PLACE) = {.act = place_pivot},
    ON(DO_DRAW_BOX) = {.drag = drag_new_box, .drop = drop_shape},
    ON(DO_DRAG_SHAPE) = {.drag = drag_shape, .drop = drop_shape},
    ON(DO_NEW_VALUE) = {.enter = enter_new_value},
    ON(DO_VALUE) = {.enter = enter_value},
    ON(DO_REMOVE_VALUE) = {.act = remove_value},
    ON(DO_DRAG_STEP) = {.act = press_step, .drop = drop_step},
    ON(DO_DRAG_HOLD) = {.act = press_hold, .drag = drag_hold, .drop = commit},
    ON(DO_EVENT_LANE) = {.act = press_event_lane},
    ON(DO_RANGE_END) = {.enter = enter_range_end},
    ON(DO_ALL_STEPS) = {.act = select_all_steps},
    ON(DO_HOLD) = {.enter = enter_hold},
    ON(DO_MOVEMENT) = {.enter = enter_movement},
    ON(DO_NEW_EVENT) = {.act = ask_for_event, .enter = enter_event},
    ON(DO_MOVE_STEPS) = {.act = move_steps},
    ON(DO_DUPLICATE) = {.act = duplicate_steps},
    ON(DO_REMOVE_STEPS) = {.act = remove_steps},
    ON(DO_CLIP_NAME) = {.enter = enter_clip_name},
    ON(DO_REMOVE_CLIP) = {.act = remove_clip},
    ON(DO_ORDER_MENU) = {.act = open_order_menu},
    ON(DO_ORDER) = {.act = set_order},
    ON(DO_ENDING_MENU) = {.act = open_ending_menu},
    ON(DO_LOOP) = {.act = set_loop},
    ON(DO_THEN) = {.act = set_then},
    ON(DO_PASSES) = {.enter = enter_passes},
    ON(DO_PICK_CELLS) = {.act = press_cells, .drag = drag_cells, .needs_no_clip = true},
    ON(DO_SOURCE) = {.act = turn_source, .needs_no_clip = true},
    ON(DO_USE_GRID) = {.act = use_grid, .needs_no_clip = true},
    ON(DO_GRID) = {.enter = enter_grid, .needs_no_clip = true},
    ON(DO_NEW_CLIP) = {.act = ask_for_clip, .enter = enter_new_clip, .needs_no_clip = true},
    ON(DO_ADD_CELLS) = {.act = add_cells},
    ON(DO_CLEAR_CELLS) = {.act = clear_cells, .needs_no_clip = true},
};

/* They are all NULL for what is not a command, or cannot be done at present. */
static handlers handlers_of(const viewer *v, int what) {
    if (!is_editing(v) || what < ACTION_TOOLS || what >= DO_END)
        return (handlers){0};
    handlers found = commands[what - ACTION_TOOLS];
    return found.needs_no_clip || viewer_clip(v) ? found : (handlers){0};
}

void tools_act(viewer *v, int what, int value) {
    handlers h = handlers_of(v, what);
    if (h.act)
        h.act(v, value);
}

bool tools_enter(viewer *v, int what, int value, const char *text) {
    handlers h = handlers_of(v, what);
    return !h.enter || h.enter(v, value, text);
}

/* The pointer. */

void tools_press(viewer *v) {
    tools *t = &v->tools;
    t->drag = (drag){.x = v->pointer_x,
                     .y = v->pointer_y,
                     .picked_count = t->picked_count,
                     .selected = t->selected};
    if (!is_editing(v) || v->held.action != ACTION_PAN || v->button != BUTTON_LEFT)
        return;
    if (t->tool == TOOL_SHEET)
        v->held.action = DO_PICK_CELLS;
    else if (viewer_clip(v))
        press_stage(v);
}

void tools_move(viewer *v) {
    drag *d = &v->tools.drag;
    handlers h = handlers_of(v, v->held.action);
    d->moved |= most(abs(v->pointer_x - d->x), abs(v->pointer_y - d->y)) >= CLICK_SLACK;
    if (h.drag && d->moved)
        h.drag(v, v->held.value);
}

void tools_release(viewer *v) {
    handlers h = handlers_of(v, v->held.action);
    if (h.drop)
        h.drop(v, v->held.value);
}

static void cancel_drag(viewer *v) {
    tools *t = &v->tools;
    v->held = (target){0};
    t->selected = t->drag.selected;
    t->picked_count = least(t->picked_count, t->drag.picked_count);
    end_preview(v, false);
}

/* Keys. */

static const struct binding {
    const char *key;
    int what, value;
} bindings[] = {
    {"e", DO_TOOL, TOOL_SELECT},
    {"m", DO_TOOL, TOOL_BOX},
    {"i", DO_TOOL, TOOL_POINT},
    {"u", DO_TOOL, TOOL_PIVOT},
    {"g", DO_TOOL, TOOL_SHEET},
    {"y", DO_ALL_FACINGS, 0},
    {"k", DO_NEW_EVENT, 0},
    {"j", DO_NEW_CLIP, 0},
    {"F2", DO_NAME, 0},
    {"Delete", DO_DELETE, 0},
    {"Backspace", DO_DELETE, 0},
    {"Ctrl+C", DO_COPY, 0},
    {"Ctrl+V", DO_PASTE, 0},
    {"Ctrl+D", DO_DUPLICATE, 0},
    {"Ctrl+A", DO_ALL_STEPS, 0},
    {"Ctrl+Left", DO_MOVE_STEPS, -1},
    {"Ctrl+Right", DO_MOVE_STEPS, 1},
    {"Ctrl+R", DO_SPREAD, 0},
    {"Ctrl+Shift+R", DO_SPREAD, 1},
    {"Ctrl+L", DO_ENDING_MENU, 0},
    {"Ctrl+Shift+L", DO_ORDER_MENU, 0},
    {"Ctrl+U", DO_SCOPE_MENU, 0},
    {"Ctrl+Delete", DO_REMOVE_CLIP, 0},
    {"Ctrl+Backspace", DO_REMOVE_CLIP, 0},
    {"F4", DO_SIDE_PANEL, FK_NONE},
    {",", ACTION_STEP, -1},
    {".", ACTION_STEP, 1},
};

static bool is(const char *key, const char *name) {
    return strcmp(key, name) == 0;
}

/* The arrows move a selected shape. Without one, they are left to step and to choose a clip. */
static bool take_arrow(viewer *v, const char *key) {
    bool shift = strncmp(key, "Shift+", 6) == 0;
    key += shift ? 6 : 0;
    int x = is(key, "Right") - is(key, "Left"), y = is(key, "Down") - is(key, "Up");
    if (!x && !y)
        return false;
    if (has_selected_shape(v)) {
        nudge(v, shift ? 10 * x : x, shift ? 10 * y : y);
        return true;
    }
    v->tools.selected.any = false;
    if (shift && x && viewer_clip(v))
        extend_range(v, x);
    return shift && x;
}

static bool take_sheet_key(viewer *v, const char *key) {
    if (is(key, "Delete") || is(key, "Backspace"))
        unpick_cell(v);
    else if (is(key, "Return") && v->tools.picked_count)
        ask_for_clip(v, 0);
    else if (is(key, "Shift+Return") && v->tools.picked_count)
        tools_act(v, DO_ADD_CELLS, 0);
    else if (is(key, "Ctrl+Left") || is(key, "Ctrl+Right"))
        turn_source(v, is(key, "Ctrl+Left") ? -1 : 1);
    else
        return false;
    return true;
}

/* Each Escape lets go of one more thing. */
static bool take_escape(viewer *v) {
    tools *t = &v->tools;
    if (v->options & OPTION_HELP || v->refusal.status != FK_OK)
        return false;
    if (t->picked_count)
        clear_cells(v, 0);
    else if (t->tool != TOOL_SELECT)
        choose_tool(v, TOOL_SELECT);
    else if (selected_index(v) != FK_NONE)
        deselect(v, 0);
    else if (t->last > t->first)
        t->last = t->first;
    else
        return false;
    return true;
}

bool tools_key(viewer *v, const char *key) {
    if (!is_editing(v))
        return false;
    handlers held = handlers_of(v, v->held.action);
    if (held.drag || held.drop) { /* Any other key would change what the drag began from. */
        if (is(key, "Escape"))
            cancel_drag(v);
        return true;
    }
    if (is(key, "Escape"))
        return take_escape(v);
    if (take_arrow(v, key) || (v->tools.tool == TOOL_SHEET && take_sheet_key(v, key)))
        return true;
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        if (is(key, bindings[i].key)) {
            viewer_act(v, (action)bindings[i].what, bindings[i].value);
            return true;
        }
    }
    return false;
}

/* What is selected. */

static void swap_cameras(viewer *v) {
    camera other = v->tools.other_camera;
    v->tools.other_camera = (camera){v->zoom, v->pan_x, v->pan_y};
    v->zoom = other.zoom;
    v->pan_x = other.pan_x;
    v->pan_y = other.pan_y;
}

static void show_present_source(viewer *v) {
    v->tools.source = most(editing_source_of(v->document.editing, viewer_sprite(v).drawing), 0);
    v->tools.source_clip = v->actor.player.clip;
}

void choose_tool(viewer *v, int which) {
    static const int shows[TOOL_COUNT] = {
        [TOOL_BOX] = OPTION_BOXES, [TOOL_POINT] = OPTION_POINTS, [TOOL_PIVOT] = OPTION_PIVOT};
    tools *t = &v->tools;
    if ((which == TOOL_SHEET) != (t->tool == TOOL_SHEET)) {
        swap_cameras(v);
        show_present_source(v);
        t->picked_count = 0;
    }
    t->tool = (tool_kind)which;
    v->options |= shows[which];
    deselect(v, 0);
    if (shows[which])
        fk_player_pause(&v->actor.player, true);
}

int present_position(const viewer *v) {
    return viewer_sprite(v).step->position;
}

void show_position(viewer *v, int position) {
    int clip = v->actor.player.clip;
    int step = editing_step_at(v->document.editing, clip, position);
    if (step != FK_NONE)
        viewer_seek(v, fk_step_get(v->document.book, clip, step)->start);
}

void select_positions(viewer *v, int first, int last) {
    tools *t = &v->tools;
    int end = editing_position_count(v->document.editing, v->actor.player.clip) - 1;
    t->clip = v->actor.player.clip;
    t->first = clamp(least(first, last), 0, end);
    t->last = clamp(most(first, last), 0, end);
    int shown = clamp(present_position(v), t->first, t->last);
    fk_player_pause(&v->actor.player, true);
    if (shown != present_position(v))
        show_position(v, shown);
}

static bool has_range(const viewer *v) {
    const tools *t = &v->tools;
    return t->last > t->first && t->clip == v->actor.player.clip && viewer_clip(v) &&
           t->last < editing_position_count(v->document.editing, t->clip) &&
           present_position(v) >= t->first && present_position(v) <= t->last;
}

void tools_follow(viewer *v) {
    tools *t = &v->tools;
    if (!is_editing(v))
        return;
    if (!has_range(v))
        t->last = t->first;
    if (t->tool == TOOL_PIVOT && viewer_clip(v) && !is_selected(v, FK_ITEM_PIVOT))
        select_item(v, FK_ITEM_PIVOT, 0);
    if (t->source_clip != v->actor.player.clip && !t->picked_count)
        show_present_source(v);
    t->source_clip = v->actor.player.clip;
    t->source = clamp(t->source, 0, editing_source_count(v->document.editing) - 1);
    editing_source source = editing_source_get(v->document.editing, t->source);
    for (int i = 0; i < t->picked_count; i++)
        if (t->picked[i] < source.first_drawing ||
            t->picked[i] >= source.first_drawing + source.drawing_count)
            t->picked_count = 0;
}

void tools_reset(tools *t) {
    free(t->picked);
    fk_arena_free(&t->copied.arena);
    *t = (tools){0};
}

phrase say_steps(fk_edit_steps steps) {
    return steps.last > steps.first ? say("steps %d–%d", steps.first, steps.last)
                                    : say("step %d", steps.first);
}

/* Edits. */

fk_edit edit_of_steps(const viewer *v, fk_edit_kind kind) {
    const tools *t = &v->tools;
    const fk_step *step = viewer_sprite(v).step;
    bool ranged = has_range(v), faced = viewer_clip(v)->facing_count && !t->all_facings;
    return (fk_edit){.kind = kind,
                     .steps = {.clip = v->actor.player.clip,
                               .first = ranged ? t->first : step->position,
                               .last = ranged ? t->last : step->position,
                               .facing = faced ? step->facing : FK_NONE}};
}

/* A new book has its rules tried afresh, which could take away the clip that is being edited. */
static bool send_edit(viewer *v, bool (*send)(editing *, const fk_edit *, fk_error *),
                      const fk_edit *edit) {
    fk_error error = {0};
    v->options &= ~OPTION_RULES;
    return viewer_take_edit(v, send(v->document.editing, edit, &error), &error);
}

bool apply_edit(viewer *v, fk_edit edit) {
    return send_edit(v, editing_apply, &edit);
}

bool preview_edit(viewer *v, fk_edit edit) {
    return send_edit(v, editing_preview, &edit);
}

void end_preview(viewer *v, bool keeps) {
    (keeps ? editing_commit : editing_cancel)(v->document.editing);
    viewer_take_book(v);
}

bool refuse_edit(viewer *v, const char *message) {
    fk_error error = {.status = FK_ERROR_INVALID};
    snprintf(error.message, sizeof error.message, "%s", message);
    return viewer_take_edit(v, false, &error);
}
