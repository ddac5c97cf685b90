/* Shares the window among the panels. */
#include "editor/viewer.h"

/* A window must be this wide to have one column of panels beside the stage, or two. */
enum { ONE_COLUMN = 440, TWO_COLUMNS = 620 };

/* Panels stand a point apart, and what shows between them is the line that divides them. */
static fk_area panel(fk_area (*cut)(fk_area *, int), fk_area *from, int size, bool fits) {
    if (!fits)
        return (fk_area){0};
    fk_area taken = cut(from, size);
    cut(from, 1);
    return taken;
}

static int list_height(int rows) {
    return HEADING + rows * ROW + 8;
}

static void lay_out_sheet(layout *l, fk_area column, int rule_rows) {
    l->sheet = column;
    l->rules =
        panel(cut_bottom, &l->sheet, least(list_height(rule_rows), column.height / 2), rule_rows);
    l->details = panel(cut_bottom, &l->sheet, list_height(6), l->sheet.height >= 420);
}

static void lay_out_clips(layout *l, fk_area column, int character_rows) {
    l->clips = column;
    l->character =
        panel(cut_bottom, &l->clips, least(list_height(character_rows), column.height / 2),
              character_rows && column.width);
}

/* The sheet tool shows the sheet on the stage, so its own panel is the first to give way. */
static void lay_out_inspector(layout *l, fk_area column, int rule_rows) {
    enum { WHOLE_INSPECTOR = 400 };
    int rules_most = most(column.height * 2 / 5, column.height - WHOLE_INSPECTOR);
    l->inspector = column;
    l->rules =
        panel(cut_bottom, &l->inspector, least(list_height(rule_rows), rules_most), rule_rows);
    int spare = least(l->inspector.height - WHOLE_INSPECTOR, l->inspector.width);
    l->sheet = panel(cut_bottom, &l->inspector, spare, spare >= 160);
}

layout layout_of(int width, int height, int rule_rows, int character_rows, layout_kind kind) {
    layout l = {.window = {0, 0, width, height}};
    fk_area rest = l.window;
    bool wide = width >= 130, edits = kind != LAYOUT_VIEWER;
    bool tabbed = edits && width >= ONE_COLUMN && width < TWO_COLUMNS;
    int timeline = height < 480 ? 56 : !edits ? 112 : height < 800 ? 126 : 156;
    l.header = panel(cut_top, &rest, 36, height >= 280 && wide);
    l.timeline = panel(cut_bottom, &rest, timeline, height >= 160 && wide);
    l.toolbar = panel(cut_bottom, &rest, 38, height >= 220 && wide);
    fk_area left =
        panel(cut_left, &rest, tabbed ? 220 : clamp(width / 5, 140, 280), width >= ONE_COLUMN);
    l.tabs = panel(cut_top, &left, 34, tabbed && left.height >= 120);
    if (tabbed && kind == LAYOUT_INSPECTOR_TAB)
        lay_out_inspector(&l, left, rule_rows);
    else
        lay_out_clips(&l, left, character_rows);
    if (width >= TWO_COLUMNS && edits)
        lay_out_inspector(&l, panel(cut_right, &rest, clamp(width * 26 / 100, 220, 380), true),
                          rule_rows);
    else if (width >= TWO_COLUMNS)
        lay_out_sheet(&l, panel(cut_right, &rest, clamp(width * 29 / 100, 200, 560), true),
                      rule_rows);
    l.tools = panel(cut_top, &rest, 34, edits && rest.height >= 120 && rest.width >= 180);
    l.status = panel(cut_bottom, &rest, ROW + 2, edits && rest.height >= 160 && rest.width >= 180);
    l.stage = rest;
    return l;
}

double zoom_to_fit(double width, double height, fk_area room) {
    double zoom =
        fmin(most(room.width, 1) / fmax(width, 1), most(room.height, 1) / fmax(height, 1));
    return zoom >= 1 ? floor(zoom) : 1 / ceil(1 / zoom);
}
