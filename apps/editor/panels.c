/* Puts the panels together. The parts that they share are here too. */
#include "editor/tools/tools.h"

#include <stdarg.h>
#include <string.h>

void compose_viewer(scene *s, const viewer *v) {
    const layout *l = &v->layout;
    const struct {
        void (*compose)(scene *, const viewer *, fk_area);
        fk_area area;
        bool floats;
    } panels[] = {
        {compose_header, l->header, false},       {compose_clips, l->clips, false},
        {compose_stage, l->stage, true},          {compose_sheet, l->sheet, false},
        {compose_details, l->details, false},     {compose_rules, l->rules, false},
        {compose_toolbar, l->toolbar, false},     {compose_timeline, l->timeline, false},
        {compose_character, l->character, false}, {compose_notices, l->stage, true},
        {compose_tool_strip, l->tools, false},    {compose_status, l->status, false},
        {compose_inspector, l->inspector, false}, {compose_tabs, l->tabs, false},
        {compose_help, l->window, true},
    };
    scene_begin(s, l->window);
    scene_fill(s, l->window, COLOUR_LINE);
    for (int i = 0; i < COUNT_OF(panels); i++) {
        s->clip = panels[i].area;
        if (!panels[i].floats)
            scene_fill(s, s->clip, COLOUR_PANEL);
        if (!area_is_empty(s->clip))
            panels[i].compose(s, v, s->clip);
    }
    compose_widgets(s, v);
}

phrase say(const char *format, ...) {
    phrase said;
    va_list values;
    va_start(values, format);
    vsnprintf(said.text, sizeof said.text, format, values);
    va_end(values);
    return said;
}

phrase say_count(int count, const char *noun) {
    return say("%d %s%s", count, noun, count == 1 ? "" : "s");
}

phrase say_time(fk_time time) {
    double seconds = (double)time / (double)FK_SECOND;
    if (seconds < 1)
        return say("%.3g ms", fmin(seconds * 1000, 999));
    return seconds < 1000 ? say("%.4g s", seconds) : say("%.0f s", seconds);
}

phrase say_zoom(double zoom) {
    return zoom < 0.01 ? say("%.1f%%", zoom * 100) : say("%.0f%%", zoom * 100);
}

const char *file_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (strchr("/\\", *path) && path[1])
            name = path + 1;
    return name;
}

int colour_of_name(const char *name) {
    static const int colours[] = {0xC9A2FF, 0xFFCB5C, 0x74D99A, 0xFFA3D7, 0x5FDDE5, 0xFF8585};
    unsigned sum = 0;
    while (*name)
        sum = sum * 3 + (unsigned char)*name++;
    return colours[sum % COUNT_OF(colours)];
}

bool is_pointed_at(const viewer *v, fk_area area) {
    bool covered = v->options & OPTION_HELP || v->widgets.menu.count || v->widgets.question.count;
    return !covered && area_holds(area, v->pointer_x, v->pointer_y);
}

void put_card(scene *s, fk_area area) {
    scene_shadow(s, area);
    scene_rounded(s, area, COLOUR_HOVER);
    scene_rounded(s, area_inset(area, 1, 1), COLOUR_PANEL);
}

void put_left(scene *s, fk_area *row, int colour, const char *text, int gap) {
    cut_left(row, scene_text(s, *row, ALIGN_LEFT, colour, text) + gap);
}

void put_right(scene *s, fk_area *row, int colour, const char *text, int gap) {
    cut_right(row, scene_text(s, *row, ALIGN_RIGHT, colour, text) + gap);
}

fk_area put_heading(scene *s, fk_area *panel, const char *title) {
    fk_area row = area_inset(cut_top(panel, HEADING), PADDING, 0);
    put_left(s, &row, COLOUR_QUIET, title, PADDING);
    return row;
}

void put_mark(scene *s, fk_area area) {
    scene_outline(s, area, COLOUR_ACCENT);
    scene_outline(s, area_inset(area, -1, -1), COLOUR_ACCENT);
}

fk_place place_within(fk_area room, fk_rect extent, double zoom, fk_flip flip) {
    int left = room.x + whole((room.width - extent.width * zoom) / 2);
    int top = room.y + whole((room.height - extent.height * zoom) / 2);
    fk_place place = fk_at((float)(left - extent.x * zoom), (float)(top - extent.y * zoom));
    place.scale_x = place.scale_y = (float)zoom;
    place.flip = flip;
    return place;
}
