/* The header and the toolbar. */
#include "tool/view/panels.h"

enum { BUTTON = 24, GROUP_GAP = 14 };

static fk_area room_for_label(fk_area *row, const char *label) {
    fk_area area = cut_right(row, font_width(label) + 18);
    cut_right(row, 8);
    return area;
}

static void put_status(scene *s, const viewer *v, fk_area *row) {
    if (v->document.error.status != FK_OK)
        put_right(s, row, COLOUR_BAD, "Last good version", PADDING);
    else if (v->notice)
        put_right(s, row, COLOUR_GOOD, "Reloaded", PADDING);
    else if (v->document.watch.count && row->width > 400)
        put_right(s, row, COLOUR_FAINT,
                  say("Watching %s", say_count(v->document.watch.count, "file").text).text,
                  PADDING);
}

void compose_header(scene *s, const viewer *v, fk_area area) {
    const document *d = &v->document;
    fk_area row = area_inset(area, PADDING, (area.height - BUTTON) / 2);
    put_button(s, v, (target){room_for_label(&row, "Help"), ACTION_TOGGLE, OPTION_HELP}, "Help",
               v->options & OPTION_HELP);
    if (d->warnings.count) {
        phrase label = say_count(d->warnings.count, "warning");
        fk_area chip = room_for_label(&row, label.text);
        scene_rounded(s, chip, COLOUR_WARNING);
        scene_text(s, chip, ALIGN_CENTRE, COLOUR_EVENT, label.text);
        scene_target(s, chip, ACTION_TOGGLE, OPTION_WARNINGS);
    }
    cut_right(&row, 4);
    if (row.width > 200)
        put_status(s, v, &row);
    put_left(s, &row, COLOUR_BRIGHT, file_name(d->path), GROUP_GAP);
    phrase summary = say("%s  ·  %s  ·  %s", say_count(fk_clip_count(d->book), "clip").text,
                         say_count(fk_drawing_count(d->book), "drawing").text,
                         say_count(fk_page_count(d->book), "page").text);
    if (font_width(summary.text) <= row.width)
        put_left(s, &row, COLOUR_QUIET, summary.text, 0);
}

/* Three buttons side by side: less, a value that a click resets, and more. */
static void put_dial(scene *s, const viewer *v, fk_area *row, int what, const char *label) {
    enum { VALUE = 80 };
    if (row->width < 2 * BUTTON + VALUE + 2)
        return;
    put_button(s, v, (target){cut_left(row, BUTTON), what, -1}, "−", false);
    put_button(s, v, (target){area_inset(cut_left(row, VALUE + 2), 1, 0), what, 0}, label, false);
    put_button(s, v, (target){cut_left(row, BUTTON), what, 1}, "+", false);
    cut_left(row, GROUP_GAP);
}

static void put_transport(scene *s, const viewer *v, fk_area *row) {
    bool paused = !viewer_is_playing(v);
    put_button(s, v, (target){cut_left(row, 28), ACTION_STEP, -1}, "⇤", false);
    put_button(s, v, (target){area_inset(cut_left(row, 42), 1, 0), ACTION_PLAY, 0},
               paused ? "▶" : "‖", !paused);
    put_button(s, v, (target){cut_left(row, 28), ACTION_STEP, 1}, "⇥", false);
    cut_left(row, GROUP_GAP);
}

/* Those that do not fit are left to their keys. */
static void put_switches(scene *s, const viewer *v, fk_area row) {
    const struct {
        const char *label;
        int action, value, state;
    } switches[] = {
        {"Repeat", ACTION_TOGGLE, OPTION_REPEAT, v->options},
        {"Flip", ACTION_FLIP, FK_FLIP_X, (int)v->flip},
        {"Onion", ACTION_TOGGLE, OPTION_ONION, v->options},
        {"Pivot", ACTION_TOGGLE, OPTION_PIVOT, v->options},
        {"Boxes", ACTION_TOGGLE, OPTION_BOXES, v->options},
        {"Points", ACTION_TOGGLE, OPTION_POINTS, v->options},
        {"Background", ACTION_BACKGROUND, 0, 0},
    };
    int count = 0, width = -4;
    while (count < COUNT_OF(switches) &&
           width + font_width(switches[count].label) + 22 <= row.width)
        width += font_width(switches[count++].label) + 22;
    row = cut_right(&row, width);
    for (int i = 0; i < count; i++, cut_left(&row, 4)) {
        fk_area area = cut_left(&row, font_width(switches[i].label) + 18);
        put_button(s, v, (target){area, switches[i].action, switches[i].value}, switches[i].label,
                   switches[i].state & switches[i].value);
    }
}

void compose_toolbar(scene *s, const viewer *v, fk_area area) {
    fk_area row = area_inset(area, PADDING, (area.height - BUTTON) / 2);
    double speed = (double)v->actor.player.speed / FK_SPEED_NORMAL;
    put_transport(s, v, &row);
    put_dial(s, v, &row, ACTION_SPEED, say("Speed %g×", speed).text);
    put_dial(s, v, &row, ACTION_ZOOM,
             say("%s %s", v->zoom > 0 ? "Zoom" : "Fit", say_zoom(viewer_zoom(v)).text).text);
    put_switches(s, v, row);
}
