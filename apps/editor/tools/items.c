/* The selected box, point, event or pivot, and all that is done to it other than by dragging. */
#include "editor/tools/tools.h"

#include <stdlib.h>
#include <string.h>

int item_count(const viewer *v, fk_item_kind kind) {
    const fk_step *step = viewer_sprite(v).step;
    if (!step)
        return 0;
    const int counts[] = {[FK_ITEM_BOX] = step->box_count,
                          [FK_ITEM_POINT] = step->point_count,
                          [FK_ITEM_EVENT] = step->event_count,
                          [FK_ITEM_PIVOT] = 1};
    return counts[kind];
}

const char *item_name(const viewer *v, fk_item_kind kind, int index) {
    const fk_step *step = viewer_sprite(v).step;
    if (kind == FK_ITEM_EVENT)
        return fk_event_name(v->document.book, step->events[index]);
    if (kind == FK_ITEM_PIVOT)
        return "pivot";
    return kind == FK_ITEM_BOX ? step->boxes[index].name : step->points[index].name;
}

/* How many of the first `count` things of a kind have this name. */
static int count_named(const viewer *v, fk_item_kind kind, const char *name, int count) {
    int found = 0;
    for (int i = 0; i < count; i++)
        found += strcmp(item_name(v, kind, i), name) == 0;
    return found;
}

static int find_item(const viewer *v, const selection *chosen) {
    for (int i = 0, nth = chosen->nth; chosen->any && i < item_count(v, chosen->kind); i++)
        if (strcmp(item_name(v, chosen->kind, i), chosen->name.text) == 0 && nth-- == 0)
            return i;
    return FK_NONE;
}

int selected_index(const viewer *v) {
    return find_item(v, &v->tools.selected);
}

bool is_selected(const viewer *v, fk_item_kind kind) {
    return v->tools.selected.kind == kind && selected_index(v) != FK_NONE;
}

bool has_selected_shape(const viewer *v) {
    return v->tools.selected.kind != FK_ITEM_EVENT && selected_index(v) != FK_NONE;
}

/* A pivot that a clip or a step has of its own would hide a change to its source's. */
static pivot_scope scope_of_pivot(const viewer *v) {
    const fk_step *present = viewer_sprite(v).step;
    if (!present->has_pivot)
        return v->tools.scope;
    for (int i = 0; i < viewer_clip(v)->step_count; i++) {
        const fk_step *step = viewer_step_sprite(v, i).step;
        if (!step->has_pivot || step->pivot.x != present->pivot.x ||
            step->pivot.y != present->pivot.y)
            return SCOPE_STEPS;
    }
    return v->tools.scope == SCOPE_STEPS ? SCOPE_STEPS : SCOPE_CLIP;
}

void select_item(viewer *v, fk_item_kind kind, int index) {
    tools *t = &v->tools;
    if (index >= item_count(v, kind))
        return;
    const char *name = item_name(v, kind, index);
    if (kind != FK_ITEM_PIVOT)
        t->last_names[kind] = say("%s", name);
    else if (t->scope < SCOPE_CLIP || !is_selected(v, kind))
        t->scope = scope_of_pivot(v);
    t->selected = (selection){true, kind, say("%s", name), count_named(v, kind, name, index)};
    v->widgets.scrolled[SCROLLER_INSPECTOR] = 0;
    fk_player_pause(&v->actor.player, true);
}

void select_box(viewer *v, int index) {
    v->options |= OPTION_BOXES;
    select_item(v, FK_ITEM_BOX, index);
}

void select_point(viewer *v, int index) {
    v->options |= OPTION_POINTS;
    select_item(v, FK_ITEM_POINT, index);
}

void select_event(viewer *v, int index) {
    if (index < item_count(v, FK_ITEM_EVENT))
        choose_tool(v, TOOL_SELECT);
    select_item(v, FK_ITEM_EVENT, index);
}

void deselect(viewer *v, int unused) {
    (void)unused;
    v->tools.selected.any = false;
    v->widgets.scrolled[SCROLLER_INSPECTOR] = 0;
}

const char *next_name(const viewer *v, fk_item_kind kind) {
    static const char *const first[] = {
        [FK_ITEM_BOX] = "hit", [FK_ITEM_POINT] = "hand", [FK_ITEM_EVENT] = ""};
    const char *last = v->tools.last_names[kind].text;
    return *last ? last : first[kind];
}

bool enter_next_name(viewer *v, int kind, const char *text) {
    v->tools.last_names[kind] = say("%s", text);
    return true;
}

fk_rect selected_rect(const viewer *v) {
    fk_sprite sprite = viewer_sprite(v);
    int index = selected_index(v);
    if (v->tools.selected.kind == FK_ITEM_BOX)
        return sprite.step->boxes[index].rect;
    fk_vec2 at = v->tools.selected.kind == FK_ITEM_POINT ? sprite.step->points[index].at
                                                         : sprite.anchor->pivot;
    return (fk_rect){at.x, at.y, 0, 0};
}

fk_edit edit_of_item(const viewer *v, fk_edit_kind kind) {
    const selection *chosen = &v->tools.selected;
    fk_edit edit = edit_of_steps(v, kind);
    edit.item = (fk_item){chosen->kind, chosen->name.text, chosen->nth};
    if (chosen->kind == FK_ITEM_EVENT)
        edit.steps = (fk_edit_steps){edit.steps.clip, present_position(v), present_position(v),
                                     .facing = FK_NONE};
    return edit;
}

static void widen_to_clip(const viewer *v, fk_edit_steps *steps) {
    steps->first = 0;
    steps->last = editing_position_count(v->document.editing, steps->clip) - 1;
}

fk_edit edit_of_placing(const viewer *v, fk_rect rect) {
    const tools *t = &v->tools;
    fk_edit edit = edit_of_item(v, FK_EDIT_PLACE);
    edit.rect = rect;
    edit.at = (fk_vec2){rect.x, rect.y};
    if (t->selected.kind != FK_ITEM_PIVOT)
        return edit;
    edit.kind = t->scope < SCOPE_CLIP ? FK_EDIT_SOURCE_PIVOT : FK_EDIT_PIVOT;
    edit.drawing = viewer_sprite(v).drawing;
    edit.source =
        t->scope == SCOPE_SOURCE ? editing_source_of(v->document.editing, edit.drawing) : FK_NONE;
    if (t->scope == SCOPE_CLIP)
        widen_to_clip(v, &edit.steps);
    return edit;
}

fk_edit begin_adding(viewer *v, fk_item_kind kind, const char *name, fk_rect rect) {
    int nth = kind == FK_ITEM_POINT ? 0 : count_named(v, kind, name, item_count(v, kind));
    v->tools.selected = (selection){true, kind, say("%s", name), nth};
    v->tools.last_names[kind] = v->tools.selected.name;
    fk_edit edit = edit_of_item(v, FK_EDIT_ADD);
    edit.rect = rect;
    edit.at = (fk_vec2){rect.x, rect.y};
    return edit;
}

/* The shape goes the way of the arrow on the screen, however the picture is flipped. */
void nudge(viewer *v, int x, int y) {
    fk_rect rect = selected_rect(v);
    fk_flip flip = viewer_sprite(v).flip ^ v->flip;
    rect.x += (float)(flip & FK_FLIP_X ? -x : x);
    rect.y += (float)(flip & FK_FLIP_Y ? -y : y);
    apply_edit(v, edit_of_placing(v, rect));
}

bool enter_coordinate(viewer *v, int which, const char *text) {
    if (!has_selected_shape(v))
        return true;
    fk_rect rect = selected_rect(v);
    float *const parts[] = {&rect.x, &rect.y, &rect.width, &rect.height};
    *parts[which] = strtof(text, NULL);
    return apply_edit(v, edit_of_placing(v, rect));
}

static bool has_named_item(const viewer *v) {
    return selected_index(v) != FK_NONE && v->tools.selected.kind != FK_ITEM_PIVOT;
}

void ask_for_name(viewer *v, int unused) {
    (void)unused;
    if (has_named_item(v))
        open_field(v, DO_NAME, 0, v->tools.selected.name.text);
    else
        open_field(v, DO_CLIP_NAME, 0, viewer_clip(v)->name);
}

bool enter_name(viewer *v, int unused, const char *text) {
    (void)unused;
    if (!has_named_item(v))
        return true;
    fk_edit edit = edit_of_item(v, FK_EDIT_RENAME);
    fk_item_kind kind = edit.item.kind;
    int index = selected_index(v);
    fk_rect rect = kind == FK_ITEM_BOX ? selected_rect(v) : (fk_rect){0};
    edit.name = text;
    if (!apply_edit(v, edit))
        return false;
    for (int i = 0; i < item_count(v, kind); i++) { /* The edit may have changed their order. */
        fk_rect other = kind == FK_ITEM_BOX ? viewer_sprite(v).step->boxes[i].rect : rect;
        if (strcmp(item_name(v, kind, i), text) == 0 && other.x == rect.x && other.y == rect.y)
            index = i;
    }
    select_item(v, kind, index);
    return true;
}

void delete_selected(viewer *v, int unused) {
    (void)unused;
    if (has_named_item(v)) {
        if (apply_edit(v, edit_of_item(v, FK_EDIT_REMOVE)))
            deselect(v, 0);
    } else if (is_selected(v, FK_ITEM_PIVOT)) {
        fk_edit edit = edit_of_placing(v, (fk_rect){0});
        edit.kind = FK_EDIT_REMOVE_PIVOT;
        apply_edit(v, edit);
    } else {
        remove_steps(v, 0);
    }
}

/* Copying. */

void spread_selected(viewer *v, int to_all) {
    fk_edit edit = edit_of_item(v, FK_EDIT_COPY);
    if (!has_selected_shape(v)) {
        edit = edit_of_steps(v, FK_EDIT_COPY);
        edit.item.kind = FK_ITEM_STEP;
    }
    if (to_all)
        widen_to_clip(v, &edit.steps);
    edit.from = present_position(v);
    if (!to_all && edit.steps.first == edit.steps.last)
        viewer_tell(v, "Shift+click the last step to copy to");
    else if (apply_edit(v, edit))
        viewer_tell(v, say("Copied to %s", say_steps(edit.steps).text).text);
}

/* There are none if memory runs out. */
static fk_values copy_values(fk_arena *arena, fk_values values) {
    fk_value *copies =
        values.count ? fk_arena_take(arena, (size_t)values.count, sizeof *copies) : NULL;
    for (int i = 0; copies && i < values.count; i++) {
        const fk_value *value = &values.items[i];
        copies[i] = (fk_value){fk_arena_print(arena, "%s", value->name),
                               value->text ? fk_arena_print(arena, "%s", value->text) : NULL,
                               value->number};
        if (!copies[i].name || (value->text && !copies[i].text))
            copies = NULL;
    }
    return (fk_values){copies, copies ? values.count : 0};
}

void copy_selected(viewer *v, int unused) {
    (void)unused;
    shape_copy *copy = &v->tools.copied;
    if (!has_selected_shape(v)) {
        viewer_tell(v, "Select a box, a point or the pivot to copy");
        return;
    }
    fk_arena_free(&copy->arena);
    *copy = (shape_copy){v->tools.selected, selected_rect(v), .arena = fk_arena_start(NULL, NULL)};
    copy->values = copy_values(&copy->arena, values_of(v, OWNER_ITEM));
    viewer_tell(v, say("Copied %s", copy->item.name.text).text);
}

void paste_copied(viewer *v, int unused) {
    (void)unused;
    tools *t = &v->tools;
    const shape_copy *copy = &t->copied;
    if (!copy->item.any)
        return;
    bool is_pivot = copy->item.kind == FK_ITEM_PIVOT;
    t->scope = is_pivot ? SCOPE_STEPS : t->scope;
    t->selected = copy->item;
    if (!is_pivot) /* Where the step has fewer boxes of that name, it becomes the last of them. */
        t->selected.nth =
            least(copy->item.nth, count_named(v, copy->item.kind, copy->item.name.text,
                                              item_count(v, copy->item.kind)));
    fk_edit edit = edit_of_placing(v, copy->rect);
    if (!is_pivot) {
        edit.kind = FK_EDIT_ADD;
        edit.values = copy->values;
        edit.replaces = true;
    }
    apply_edit(v, edit);
}

/* The pivot. */

const char *scope_label(pivot_scope scope) {
    static const char *const labels[] = {[SCOPE_SIZE] = "Art of this size",
                                         [SCOPE_SOURCE] = "This source",
                                         [SCOPE_CLIP] = "This clip",
                                         [SCOPE_STEPS] = "Selected steps"};
    return labels[scope];
}

void open_scope_menu(viewer *v, int unused) {
    (void)unused;
    if (!is_selected(v, FK_ITEM_PIVOT))
        choose_tool(v, TOOL_PIVOT);
    tools_follow(v);
    menu_open_for(v, DO_SCOPE_MENU);
    for (pivot_scope scope = SCOPE_SIZE; scope <= SCOPE_STEPS; scope++)
        if (scope != SCOPE_SOURCE || editing_source_count(v->document.editing) > 1)
            menu_add(v, scope_label(scope), DO_SCOPE, (int)scope, scope == v->tools.scope);
}

void set_scope(viewer *v, int scope) {
    v->tools.scope = (pivot_scope)scope;
}

void place_pivot(viewer *v, int at_bottom) {
    const fk_drawing *drawing = viewer_sprite(v).anchor;
    int x = drawing->width / 2, y = at_bottom ? drawing->height : drawing->height / 2;
    select_item(v, FK_ITEM_PIVOT, 0);
    apply_edit(v, edit_of_placing(v, (fk_rect){(float)x, (float)y, 0, 0}));
}
