/* The tools above the stage, the advice below it, the tabs, and the timeline's buttons. */
#include "editor/tools/tools.h"

#include <string.h>

enum { BUTTON = 24, GAP = 4 };

static const struct tool_face {
    const char *label, *tip, *advice;
    icon icon;
} faces[] = {
    [TOOL_SELECT] = {"Select", "Select, move and resize (E)",
                     "Click a box or a point. Drag elsewhere to move the view.", ICON_SELECT},
    [TOOL_BOX] = {"Box", "Draw a box (M)", "Drag to draw a box.", ICON_BOX},
    [TOOL_POINT] = {"Point", "Place a point (I)",
                    "Click to place it. The , and . keys change the step.", ICON_POINT},
    [TOOL_PIVOT] = {"Pivot", "Place the pivot (U)", "Click where the character stands.",
                    ICON_PIVOT},
    [TOOL_SHEET] = {"Sheet", "Pick cells for a new clip, or adjust the grid (G)",
                    "Click or drag over cells, in order.", ICON_GRID},
};

static int labelled_width(const char *label) {
    return *label ? font_width(label) + ICON_SIDE + 20 : BUTTON + GAP;
}

void compose_tool_strip(scene *s, const viewer *v, fk_area area) {
    const fk_clip *clip = viewer_clip(v);
    fk_area row = area_inset(area, 6, (area.height - BUTTON) / 2);
    const char *facings = "All facings";
    int toggle_width = font_width(facings) + ICON_SIDE + 12, wanted = 0;
    if (clip && clip->facing_count && row.width >= toggle_width + TOOL_COUNT * (BUTTON + 2 * GAP)) {
        fk_area toggle = cut_right(&row, toggle_width);
        put_toggle(s, v, (target){toggle, DO_ALL_FACINGS, 0}, facings, v->tools.all_facings);
        put_tip(s, toggle, "Change boxes, points and pivots in every facing at once (Y)");
    }
    for (int i = 0; i < TOOL_COUNT; i++)
        wanted += labelled_width(faces[i].label) + GAP;
    bool labelled = wanted <= row.width;
    for (int i = 0; i < TOOL_COUNT; i++, cut_left(&row, GAP)) {
        const char *label = labelled ? faces[i].label : "";
        bool usable = clip || i == TOOL_SELECT || i == TOOL_SHEET;
        target button = {cut_left(&row, labelled_width(label)), usable ? DO_TOOL : 0, i};
        put_icon_button(s, v, button, faces[i].icon, label, (int)v->tools.tool == i);
        put_tip(s, button.area, faces[i].tip);
    }
}

void compose_tabs(scene *s, const viewer *v, fk_area area) {
    fk_area row = area_inset(area, 8, (area.height - BUTTON) / 2);
    put_tip(s, row, "Show the clips or the inspector (F4)");
    fk_area clips = cut_left(&row, (row.width - GAP) / 2);
    cut_left(&row, GAP);
    put_button(s, v, (target){clips, DO_SIDE_PANEL, 0}, "Clips", !v->tools.inspects);
    put_button(s, v, (target){row, DO_SIDE_PANEL, 1}, "Inspector", v->tools.inspects);
}

/* An edit of a mirror image is an edit of its original, which would otherwise be a surprise. */
static phrase say_advice(const viewer *v, int *colour) {
    const tools *t = &v->tools;
    const fk_clip *clip = viewer_clip(v);
    const fk_facing *facing = viewer_facing(v);
    *colour = COLOUR_QUIET;
    if (v->widgets.field.box.action == DO_NEW_EVENT)
        return say("Type the event's name, and press Enter.");
    if (t->tool == TOOL_SHEET)
        return say("%s", t->picked_count ? "Press Enter to name the clip." : faces[t->tool].advice);
    if (!clip)
        return say("There are no clips. Choose Sheet to make one.");
    if (v->held.action >= ACTION_TOOLS && t->drag.moved)
        return say("Escape cancels.");
    if (facing && facing->mirror_of != FK_NONE) {
        *colour = COLOUR_EVENT;
        return say("This is %s, mirrored. An edit changes both.",
                   clip->facings[facing->mirror_of].name);
    }
    if (t->tool == TOOL_BOX && is_selected(v, FK_ITEM_BOX))
        return say("Drag the box to adjust it, or drag elsewhere to draw another.");
    if (t->tool == TOOL_SELECT && has_selected_shape(v))
        return say("Arrows move it. Shift+click a step to select a range.");
    return say("%s", faces[t->tool].advice);
}

void compose_status(scene *s, const viewer *v, fk_area area) {
    fk_area row = area_inset(area, 8, 0);
    int colour;
    phrase advice = say_advice(v, &colour), cursor = say_cursor(v);
    put_right(s, &row, COLOUR_BRIGHT, cursor.text, *cursor.text ? PADDING : 0);
    char *stop = strstr(advice.text, ". ");
    if (stop && font_width(advice.text) > row.width) /* One whole sentence beats two cut ones. */
        stop[1] = 0;
    put_left(s, &row, colour, advice.text, 0);
}

void put_step_buttons(scene *s, const viewer *v, fk_area *row) {
    static const struct {
        const char *label, *tip;
        icon icon;
        int what, value;
    } buttons[] = {
        {"Event", "Add an event to this step (K)", ICON_EVENT, DO_NEW_EVENT, 0},
        {"Duplicate", "Repeat the selected steps (Ctrl+D)", ICON_COPY, DO_DUPLICATE, 0},
        {"Remove", "Remove the selected steps (Delete)", ICON_BIN, DO_REMOVE_STEPS, 0},
        {"", "Move the selected steps left (Ctrl+Left)", ICON_LEFT, DO_MOVE_STEPS, -1},
        {"", "Move the selected steps right (Ctrl+Right)", ICON_RIGHT, DO_MOVE_STEPS, 1},
    };
    bool labelled = row->width >= 640;
    for (int i = COUNT_OF(buttons) - 1; i >= 0 && row->width >= 100; i--, cut_right(row, GAP)) {
        const char *label = labelled ? buttons[i].label : "";
        fk_area area = cut_right(row, labelled_width(label));
        area = area_inset(area, 0, (area.height - BUTTON) / 2);
        put_icon_button(s, v, (target){area, buttons[i].what, buttons[i].value}, buttons[i].icon,
                        label, false);
        put_tip(s, area, buttons[i].tip);
    }
    cut_right(row, PADDING);
}
