/* The present drawing and step in numbers, as a .flick would state them. */
#include "tool/view/panels.h"

static void put_fact(scene *s, fk_area *area, const char *label, int colour, phrase value) {
    if (area->height < ROW)
        return;
    fk_area row = area_inset(cut_top(area, ROW), PADDING, 0);
    put_right(s, &row, COLOUR_TEXT, value.text, PADDING);
    put_left(s, &row, colour, label, 0);
}

static phrase say_vec2(fk_vec2 at) {
    return say("%g, %g", at.x, at.y);
}

static phrase say_rect(fk_rect rect) {
    return say("%g×%g at %g, %g", rect.width, rect.height, rect.x, rect.y);
}

void compose_details(scene *s, const viewer *v, fk_area area) {
    fk_area heading = put_heading(s, &area, "DRAWING");
    fk_sprite sprite = viewer_sprite(v);
    const fk_drawing *drawing = sprite.anchor;
    const fk_step *step = sprite.step;
    if (!drawing)
        return;
    put_right(s, &heading, COLOUR_QUIET, drawing->name, 0);
    put_fact(s, &area, "Size", COLOUR_QUIET, say("%d×%d", drawing->width, drawing->height));
    put_fact(s, &area, "Pivot", COLOUR_QUIET,
             drawing->has_pivot ? say_vec2(drawing->pivot) : say("none"));
    if (step && (step->move_x || step->move_y))
        put_fact(s, &area, "Move", COLOUR_QUIET, say("%d, %d", step->move_x, step->move_y));
    for (int i = 0; step && i < step->box_count; i++)
        put_fact(s, &area, step->boxes[i].name, colour_of_name(step->boxes[i].name),
                 say_rect(step->boxes[i].rect));
    for (int i = 0; step && i < step->point_count; i++)
        put_fact(s, &area, step->points[i].name, colour_of_name(step->points[i].name),
                 say_vec2(step->points[i].at));
}
