/* Shares the window among the panels. */
#include "editor/viewer.h"

/* Panels stand a point apart, and what shows between them is the line that divides them. */
static fk_area panel(fk_area (*cut)(fk_area *, int), fk_area *from, int size, bool fits) {
    if (!fits)
        return (fk_area){0};
    fk_area taken = cut(from, size);
    cut(from, 1);
    return taken;
}

static void lay_out_viewing(layout *l, fk_area *rest, int rules_height) {
    int width = l->window.width;
    l->sheet = panel(cut_right, rest, clamp(width * 29 / 100, 200, 560), width >= 620);
    l->rules = panel(cut_bottom, &l->sheet, least(rules_height, rest->height / 2),
                     rules_height && width >= 620);
    l->details = panel(cut_bottom, &l->sheet, HEADING + 6 * ROW + 8, l->sheet.height >= 420);
}

/* The sheet tool shows the sheet on the stage, so its own panel is the first to give way. */
static void lay_out_editing(layout *l, fk_area *rest, int rules_height) {
    enum { WHOLE_INSPECTOR = 400 };
    int width = l->window.width;
    l->inspector = panel(cut_right, rest, clamp(width * 26 / 100, 220, 380), width >= 620);
    int rules_most = most(rest->height * 2 / 5, rest->height - WHOLE_INSPECTOR);
    l->rules = panel(cut_bottom, &l->inspector, least(rules_height, rules_most),
                     rules_height && width >= 620);
    int spare = least(l->inspector.height - WHOLE_INSPECTOR, l->inspector.width);
    l->sheet = panel(cut_bottom, &l->inspector, spare, spare >= 160);
    l->tools = panel(cut_top, rest, 34, rest->height >= 120 && rest->width >= 180);
    l->status = panel(cut_bottom, rest, ROW + 2, rest->height >= 160 && rest->width >= 180);
}

layout layout_of(int width, int height, int rule_rows, int character_rows, bool edits) {
    layout l = {.window = {0, 0, width, height}};
    fk_area rest = l.window;
    bool wide = width >= 130;
    int timeline = height < 480 ? 56 : !edits ? 112 : height < 800 ? 126 : 156;
    l.header = panel(cut_top, &rest, 36, height >= 280 && wide);
    l.timeline = panel(cut_bottom, &rest, timeline, height >= 160 && wide);
    l.toolbar = panel(cut_bottom, &rest, 38, height >= 220 && wide);
    l.clips = panel(cut_left, &rest, clamp(width / 5, 140, 280), width >= 440);
    l.character =
        panel(cut_bottom, &l.clips, least(HEADING + character_rows * ROW + 8, rest.height / 2),
              character_rows && width >= 440);
    int rules_height = rule_rows ? HEADING + rule_rows * ROW + 8 : 0;
    (edits ? lay_out_editing : lay_out_viewing)(&l, &rest, rules_height);
    l.stage = rest;
    return l;
}

double zoom_to_fit(double width, double height, fk_area room) {
    double zoom =
        fmin(most(room.width, 1) / fmax(width, 1), most(room.height, 1) / fmax(height, 1));
    return zoom >= 1 ? floor(zoom) : 1 / ceil(1 / zoom);
}
