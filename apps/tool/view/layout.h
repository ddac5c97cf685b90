/* Where the panels go. As the window shrinks they give way to the stage, and become empty. */
#ifndef FK_VIEW_LAYOUT_H
#define FK_VIEW_LAYOUT_H

#include "tool/view/area.h"

enum { PADDING = 12, HEADING = 30, ROW = 22 };

typedef struct layout {
    fk_area window, header, clips, stage, sheet, details, rules, toolbar, timeline;
} layout;

/* `rule_rows` is how many rows the panel of inputs and rules would like. */
layout layout_of(int width, int height, int rule_rows);

/* How many whole rows a panel has room for under its heading. */
static inline int rows_in(fk_area panel) {
    return most((panel.height - HEADING - 4) / ROW, 1);
}

/* The largest zoom that fits, as a whole number or one over a whole number: any other would make
 * some of the art's pixels wider than others. */
double zoom_to_fit(double width, double height, fk_area room);

#endif
