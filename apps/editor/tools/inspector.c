/* The panel of fields for whatever is being edited: the sheet, a selected thing, or else the
 * selected steps and their clip. */
#include "editor/tools/tools.h"

#include <string.h>

enum { PITCH = 26, LABEL = 70, GAP = 4 };

/* Rows are taken off the top. Without a scene, they are only counted. */
typedef struct form {
    scene *s;
    const viewer *v;
    fk_area rest;
    int height;
} form;

/* Returns whether the row is to be drawn. With a label, `row` is what is left beside it. */
static bool next_row(form *f, const char *label, fk_area *row) {
    f->height += PITCH;
    if (!f->s)
        return false;
    *row = area_inset(cut_top(&f->rest, PITCH), PADDING, 2);
    if (label) {
        fk_area area = cut_left(row, LABEL);
        scene_text(f->s, area, ALIGN_LEFT, COLOUR_QUIET, label);
        scene_target(f->s, area, ACTION_LABEL, 0);
    }
    return true;
}

/* Takes the first of `count` equal parts off a row. */
static fk_area share_of(fk_area *row, int count) {
    fk_area part = cut_left(row, (row->width - (count - 1) * GAP) / count);
    cut_left(row, GAP);
    return part;
}

/* `button` goes at its right, if it has an action. */
static void add_heading(form *f, const char *title, target button, icon which, const char *tip) {
    fk_area row;
    f->height += GAP;
    fk_area gap = cut_top(&f->rest, GAP);
    if (!next_row(f, NULL, &row))
        return;
    if (f->height > PITCH + GAP)
        scene_fill(f->s, (fk_area){gap.x, gap.y + 2, gap.width, 1}, COLOUR_LINE);
    if (button.action) {
        button.area = cut_right(&row, row.height);
        put_icon_button(f->s, f->v, button, which, "", false);
        put_tip(f->s, button.area, tip);
    }
    scene_text(f->s, row, ALIGN_LEFT, COLOUR_QUIET, title);
}

static void add_field(form *f, const char *label, target box, const char *text, const char *hint) {
    if (next_row(f, label, &box.area))
        put_field(f->s, f->v, box, text, hint);
}

/* The second number has the next value after that of the first. */
static void add_pair(form *f, const char *label, target box, double first, double second) {
    fk_area row;
    if (!next_row(f, label, &row))
        return;
    put_number(f->s, f->v, (target){share_of(&row, 2), box.action, box.value}, first);
    put_number(f->s, f->v, (target){row, box.action, box.value + 1}, second);
}

static void add_dropdown(form *f, const char *label, int what, const char *choice,
                         const char *tip) {
    fk_area row;
    if (!next_row(f, label, &row))
        return;
    put_dropdown(f->s, f->v, (target){row, what, 0}, choice);
    put_tip(f->s, row, tip);
}

typedef struct choice {
    const char *label, *tip;
    int what, value;
} choice;

static void add_buttons(form *f, const char *label, const choice *choices, int count) {
    fk_area row;
    if (!next_row(f, label, &row))
        return;
    for (int i = 0; i < count; i++) {
        target button = {share_of(&row, count - i), choices[i].what, choices[i].value};
        put_button(f->s, f->v, button, choices[i].label, false);
        put_tip(f->s, button.area, choices[i].tip);
    }
}

static void add_note(form *f, int colour, const char *text) {
    fk_area row;
    if (next_row(f, NULL, &row))
        scene_text(f->s, row, ALIGN_LEFT, colour, text);
}

static void add_values(form *f, enum owner owner) {
    fk_values values = values_of(f->v, owner);
    for (int i = 0; i < values.count; i++) {
        const fk_value *value = &values.items[i];
        int number = value_number(owner, i);
        fk_area row;
        if (!next_row(f, value->name, &row))
            continue;
        target remove = {cut_right(&row, row.height), DO_REMOVE_VALUE, number};
        cut_right(&row, GAP);
        put_field(f->s, f->v, (target){row, DO_VALUE, number},
                  value->text ? value->text : say("%.15g", value->number).text, "");
        put_icon_button(f->s, f->v, remove, ICON_CLOSE, "", false);
        put_tip(f->s, remove.area, "Remove this value");
    }
    add_field(f, "Add value", (target){.action = DO_NEW_VALUE, .value = (int)owner}, "",
              "name=value");
}

static void add_range(form *f) {
    fk_edit_steps steps = edit_of_steps(f->v, 0).steps;
    fk_area row;
    if (!next_row(f, "Steps", &row))
        return;
    put_number(f->s, f->v, (target){share_of(&row, 3), DO_RANGE_END, 0}, steps.first);
    put_number(f->s, f->v, (target){share_of(&row, 2), DO_RANGE_END, 1}, steps.last);
    put_button(f->s, f->v, (target){row, DO_ALL_STEPS, 0}, "All", false);
    put_tip(f->s, row, "Select every step (Ctrl+A)");
}

static void add_spreading(form *f) {
    fk_edit_steps steps = edit_of_steps(f->v, 0).steps;
    bool ranged = steps.last > steps.first;
    phrase range = ranged ? say("%d–%d", steps.first, steps.last) : say("Range");
    const choice choices[] = {
        {range.text,
         "Copy from this step to the selected steps (Ctrl+R). Shift+click selects them.",
         ranged ? DO_SPREAD : 0, 0},
        {"All steps", "Copy from this step to every step of the clip (Ctrl+Shift+R)", DO_SPREAD,
         1}};
    add_buttons(f, "Copy to", choices, COUNT_OF(choices));
}

static choice paste_choice(const viewer *v) {
    return (choice){"Paste", "Paste on the selected steps (Ctrl+V)",
                    v->tools.copied.item.any ? DO_PASTE : 0, 0};
}

static void describe_item(form *f) {
    static const char *const titles[] = {"BOX", "POINT", "EVENT"};
    const selection *chosen = &f->v->tools.selected;
    bool is_shape = chosen->kind != FK_ITEM_EVENT;
    add_heading(f, titles[chosen->kind], (target){.action = DO_DESELECT}, ICON_CLOSE,
                "Back to the step (Escape)");
    add_field(f, "Name", (target){.action = DO_NAME}, chosen->name.text, "");
    if (is_shape) {
        fk_rect rect = selected_rect(f->v);
        add_pair(f, "X, Y", (target){.action = DO_COORDINATE}, rect.x, rect.y);
        if (chosen->kind == FK_ITEM_BOX)
            add_pair(f, "Size", (target){.action = DO_COORDINATE, .value = 2}, rect.width,
                     rect.height);
    }
    add_values(f, OWNER_ITEM);
    if (is_shape) {
        add_range(f);
        add_spreading(f);
    }
    const choice choices[] = {{"Delete", "Delete it (Delete)", DO_DELETE, 0},
                              {"Copy", "Copy it, to paste in any clip (Ctrl+C)", DO_COPY, 0},
                              paste_choice(f->v)};
    add_buttons(f, NULL, choices, is_shape ? COUNT_OF(choices) : 1);
}

static void describe_pivot(form *f) {
    const viewer *v = f->v;
    fk_rect rect = selected_rect(v);
    bool is_own = viewer_sprite(v).step->has_pivot;
    const choice places[] = {{"Bottom", "The middle of the bottom edge", DO_PIVOT_PLACE, 1},
                             {"Centre", "The middle of the drawing", DO_PIVOT_PLACE, 0}};
    const choice others[] = {
        {"Reset", "Go back to the source's pivot (Delete)", is_own ? DO_DELETE : 0, 0},
        {"Copy", "Copy it, to paste in any clip (Ctrl+C)", DO_COPY, 0},
        paste_choice(v)};
    add_heading(f, "PIVOT", (target){.action = DO_TOOL, .value = TOOL_SELECT}, ICON_CLOSE,
                "Back to the step (Escape)");
    add_dropdown(f, "Set for", DO_SCOPE_MENU, scope_label(v->tools.scope),
                 "What gets the pivot that you place (Ctrl+U)");
    if (v->tools.scope == SCOPE_STEPS)
        add_range(f);
    add_pair(f, "X, Y", (target){.action = DO_COORDINATE}, rect.x, rect.y);
    add_buttons(f, "Put at", places, COUNT_OF(places));
    if (v->tools.scope >= SCOPE_CLIP)
        add_spreading(f);
    add_buttons(f, NULL, others, COUNT_OF(others));
    if (is_own && v->tools.scope < SCOPE_CLIP)
        add_note(f, COLOUR_EVENT, "This step has a pivot of its own.");
}

static void add_items(form *f, fk_item_kind kind, int what) {
    static const icon icons[] = {ICON_BOX, ICON_POINT, ICON_EVENT};
    for (int i = 0; i < item_count(f->v, kind); i++) {
        const char *name = item_name(f->v, kind, i);
        int colour = kind == FK_ITEM_EVENT ? COLOUR_EVENT : colour_of_name(name);
        fk_area row;
        if (!next_row(f, NULL, &row))
            continue;
        put_button(f->s, f->v, (target){row, what, i}, "", false);
        scene_icon(f->s, cut_left(&row, row.height + GAP), colour, icons[kind]);
        scene_icon(f->s, cut_right(&row, row.height), COLOUR_FAINT, ICON_RIGHT);
        scene_text(f->s, row, ALIGN_LEFT, colour, name);
    }
}

static void describe_steps(form *f) {
    const viewer *v = f->v;
    const fk_step *step = viewer_sprite(v).step;
    choice paste = paste_choice(v);
    add_heading(f, say("STEP %d", step->position).text, (target){0}, 0, NULL);
    add_range(f);
    add_field(f, "Hold", (target){.action = DO_HOLD}, say_hold(v, step).text, "");
    add_pair(f, "Move", (target){.action = DO_MOVEMENT}, written_move_x(v), step->move_y);
    add_values(f, OWNER_STEP);
    add_items(f, FK_ITEM_EVENT, DO_SELECT_EVENT);
    add_items(f, FK_ITEM_BOX, DO_SELECT_BOX);
    add_items(f, FK_ITEM_POINT, DO_SELECT_POINT);
    if (step->box_count + step->point_count > 1)
        add_spreading(f);
    if (paste.what)
        add_buttons(f, v->tools.copied.item.name.text, &paste, 1);
}

static void describe_clip(form *f) {
    const viewer *v = f->v;
    int passes = editing_playback(v->document.editing, v->actor.player.clip).passes;
    fk_area row;
    add_heading(f, "CLIP", (target){.action = DO_REMOVE_CLIP}, ICON_BIN,
                "Remove this clip (Ctrl+Delete)");
    add_field(f, "Name", (target){.action = DO_CLIP_NAME}, viewer_clip(v)->name, "");
    add_dropdown(f, "Order", DO_ORDER_MENU, order_label(v),
                 "The order in which the steps play (Ctrl+Shift+L)");
    add_dropdown(f, "Ending", DO_ENDING_MENU, ending_label(v).text,
                 "What happens after the last step (Ctrl+L)");
    if (passes && next_row(f, "Passes", &row))
        put_number(f->s, v, (target){row, DO_PASSES, 0}, passes);
    add_values(f, OWNER_CLIP);
}

static void add_source(form *f, const board *b) {
    fk_area row;
    if (!next_row(f, NULL, &row))
        return;
    if (editing_source_count(f->v->document.editing) > 1) {
        fk_area before = cut_left(&row, row.height), after = cut_right(&row, row.height);
        put_icon_button(f->s, f->v, (target){before, DO_SOURCE, -1}, ICON_LEFT, "", false);
        put_tip(f->s, before, "The source before this one (Ctrl+Left)");
        put_icon_button(f->s, f->v, (target){after, DO_SOURCE, 1}, ICON_RIGHT, "", false);
        put_tip(f->s, after, "The next source (Ctrl+Right)");
        row = area_inset(row, 6, 0);
    }
    const char *name = file_name(b->source.path);
    scene_text(f->s, row, ALIGN_LEFT, COLOUR_TEXT, name[strspn(name, "./")] ? name : "The folder");
}

static void add_grid_number(form *f, const board *b, const char *label, enum grid_part part) {
    fk_area row;
    if (next_row(f, label, &row))
        put_number(f->s, f->v, (target){row, DO_GRID, (int)part}, grid_number(b, part));
}

static void describe_sheet(form *f) {
    const viewer *v = f->v;
    board b = board_of(v);
    int count = v->tools.picked_count;
    const choice choices[] = {{"Add to clip",
                               "Add the picked cells to the end of the present clip (Shift+Enter)",
                               count && viewer_clip(v) ? DO_ADD_CELLS : 0, 0},
                              {"Clear", "Pick none (Escape)", count ? DO_CLEAR_CELLS : 0, 0}};
    if (!b.source.path)
        return;
    add_heading(f, count ? say("NEW CLIP OF %d", count).text : "NEW CLIP", (target){0}, 0, NULL);
    add_field(f, "Name", (target){.action = count ? DO_NEW_CLIP : 0}, "",
              count ? "Enter makes it" : "Pick cells first");
    add_buttons(f, NULL, choices, COUNT_OF(choices));
    add_heading(f, b.page ? say("GRID ON %d×%d", b.width, b.height).text : "SOURCE", (target){0}, 0,
                NULL);
    add_source(f, &b);
    const choice grid = {"Use a grid", "Cut the sheet into equal cells instead", DO_USE_GRID, 0};
    if (!b.page && files_state(v)->is_guess)
        add_buttons(f, NULL, &grid, 1);
    if (!b.page && !b.source.grid.cell_width)
        return;
    add_pair(f, "Cell size", (target){.action = DO_GRID, .value = GRID_WIDTH},
             grid_number(&b, GRID_WIDTH), grid_number(&b, GRID_HEIGHT));
    if (b.page) {
        add_grid_number(f, &b, "Columns", GRID_COLUMNS);
        add_grid_number(f, &b, "Rows", GRID_ROWS);
    }
    add_grid_number(f, &b, "Margin", GRID_MARGIN);
    add_grid_number(f, &b, "Spacing", GRID_SPACING);
}

/* The sheet hides the clip, and one that has just been made should be seen to move. */
static void add_preview(form *f) {
    enum { HEIGHT = 4 * PITCH };
    add_heading(f, viewer_clip(f->v)->name, (target){0}, 0, NULL);
    f->height += HEIGHT;
    if (!f->s)
        return;
    fk_area room = area_inset(cut_top(&f->rest, HEIGHT), PADDING, 0);
    scene_rounded(f->s, room, COLOUR_HOVER);
    put_thumbnail(f->s, f->v, room, f->v->actor.player.step);
}

static void describe_tool(form *f, fk_item_kind kind) {
    add_heading(f, kind == FK_ITEM_BOX ? "NEXT BOX" : "NEXT POINT", (target){0}, 0, NULL);
    add_field(f, "Name", (target){.action = DO_NEXT_NAME, .value = (int)kind},
              next_name(f->v, kind), "");
    if (selected_index(f->v) == FK_NONE)
        add_range(f);
}

static void describe(form *f) {
    const viewer *v = f->v;
    tool_kind present = v->tools.tool;
    if (present == TOOL_SHEET) {
        describe_sheet(f);
        if (viewer_clip(v))
            add_preview(f);
        return;
    }
    if (!viewer_clip(v))
        return;
    if (present == TOOL_POINT || (present == TOOL_BOX && !is_selected(v, FK_ITEM_BOX)))
        describe_tool(f, present == TOOL_BOX ? FK_ITEM_BOX : FK_ITEM_POINT);
    if (is_selected(v, FK_ITEM_PIVOT)) {
        describe_pivot(f);
    } else if (selected_index(v) != FK_NONE) {
        describe_item(f);
    } else if (present == TOOL_SELECT) {
        describe_clip(f); /* It comes first, as the rows below it change while the clip plays. */
        describe_steps(f);
    }
}

void compose_inspector(scene *s, const viewer *v, fk_area area) {
    form counted = {.v = v};
    describe(&counted);
    describe(&(form){s, v, scroll_begin(s, v, SCROLLER_INSPECTOR, area, counted.height + GAP), 0});
}

void open_field(viewer *v, int what, int value, const char *text) {
    fk_area stage = v->layout.stage;
    v->widgets.scrolled[SCROLLER_INSPECTOR] = 0;
    field_open(v, (target){area_inset(cut_top(&stage, 40), stage.width / 4, 8), what, value}, text);
}
