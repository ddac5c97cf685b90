#include "tool/view/layout.h"

/* Panels stand a point apart, and what shows between them is the line that divides them. */
static fk_area panel(fk_area (*cut)(fk_area *, int), fk_area *from, int size, bool fits) {
    if (!fits)
        return (fk_area){0};
    fk_area taken = cut(from, size);
    cut(from, 1);
    return taken;
}

layout layout_of(int width, int height, int rule_rows) {
    layout l = {.window = {0, 0, width, height}};
    fk_area rest = l.window;
    bool wide = width >= 130;
    l.header = panel(cut_top, &rest, 36, height >= 280 && wide);
    l.timeline = panel(cut_bottom, &rest, height >= 480 ? 112 : 56, height >= 160 && wide);
    l.toolbar = panel(cut_bottom, &rest, 38, height >= 220 && wide);
    l.clips = panel(cut_left, &rest, clamp(width / 5, 140, 280), width >= 440);
    l.sheet = panel(cut_right, &rest, clamp(width * 29 / 100, 200, 560), width >= 620);
    l.rules = panel(cut_bottom, &l.sheet, least(HEADING + rule_rows * ROW + 8, rest.height / 2),
                    rule_rows && width >= 620);
    l.details = panel(cut_bottom, &l.sheet, HEADING + 6 * ROW + 8, l.sheet.height >= 420);
    l.stage = rest;
    return l;
}

double zoom_to_fit(double width, double height, fk_area room) {
    double zoom =
        fmin(most(room.width, 1) / fmax(width, 1), most(room.height, 1) / fmax(height, 1));
    return zoom >= 1 ? floor(zoom) : 1 / ceil(1 / zoom);
}
