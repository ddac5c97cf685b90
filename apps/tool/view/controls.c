#include "tool/view/controls.h"

#include "tool/view/panels.h"

#include <ctype.h>
#include <string.h>

static const struct binding {
    const char *key;
    action action;
    int value;
} bindings[] = {
    {"Space", ACTION_PLAY, 0},
    {"Home", ACTION_RESTART, 0},
    {"Return", ACTION_RESTART, 0},
    {"Left", ACTION_STEP, -1},
    {"Right", ACTION_STEP, 1},
    {"Up", ACTION_NEXT_CLIP, -1},
    {"Down", ACTION_NEXT_CLIP, 1},
    {"PageUp", ACTION_NEXT_CLIP, -10},
    {"PageDown", ACTION_NEXT_CLIP, 10},
    {"[", ACTION_SPEED, -1},
    {"]", ACTION_SPEED, 1},
    {"n", ACTION_SPEED, 0},
    {"-", ACTION_ZOOM, -1},
    {"+", ACTION_ZOOM, 1},
    {"=", ACTION_ZOOM, 1},
    {"0", ACTION_ZOOM, 0},
    {"f", ACTION_FLIP, FK_FLIP_X},
    {"v", ACTION_FLIP, FK_FLIP_Y},
    {"b", ACTION_BACKGROUND, 0},
    {"o", ACTION_TOGGLE, OPTION_ONION},
    {"p", ACTION_TOGGLE, OPTION_PIVOT},
    {"x", ACTION_TOGGLE, OPTION_BOXES},
    {"t", ACTION_TOGGLE, OPTION_POINTS},
    {"l", ACTION_TOGGLE, OPTION_REPEAT},
    {"r", ACTION_TOGGLE, OPTION_RULES},
    {"w", ACTION_TOGGLE, OPTION_WARNINGS},
    {"h", ACTION_TOGGLE, OPTION_HELP},
    {"?", ACTION_TOGGLE, OPTION_HELP},
    {"F1", ACTION_TOGGLE, OPTION_HELP},
    {"Escape", ACTION_DISMISS, 0},
    {"q", ACTION_QUIT, 0},
};

void control_key(viewer *v, const char *key) {
    const char typed[] = {(char)tolower((unsigned char)*key), 0};
    if (strlen(key) == 1)
        key = typed;
    if (*key >= '1' && *key <= '9')
        viewer_act(v, ACTION_INPUT, *key - '1');
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (strcmp(bindings[i].key, key) == 0)
            viewer_act(v, bindings[i].action, bindings[i].value);
}

static void scrub(viewer *v, fk_area track) {
    const fk_clip *clip = viewer_clip(v);
    double phase = (clamp(v->pointer_x - track.x, 0, track.width) + 0.5) / track.width;
    if (clip)
        viewer_seek(v, (fk_time)(fmin(phase, 1) * (double)clip->length));
}

static void drag_scrollbar(viewer *v, fk_area track, int list) {
    double middle = (v->pointer_y - track.y + 0.5) / track.height * viewer_row_count(v, list);
    viewer_scroll(v, list, whole(middle - rows_in(viewer_list_area(v, list)) / 2.0));
}

void control_move(viewer *v, int x, int y) {
    if (v->held.action == ACTION_PAN)
        viewer_pan(v, x - v->pointer_x, y - v->pointer_y);
    v->pointer_x = x;
    v->pointer_y = y;
    if (v->held.action == ACTION_SCRUB)
        scrub(v, v->held.area);
    else if (v->held.action == ACTION_SCROLL)
        drag_scrollbar(v, v->held.area, v->held.value);
}

void control_press(viewer *v, const scene *shown) {
    v->held = scene_target_at(shown, v->pointer_x, v->pointer_y);
    if (v->held.action == ACTION_PICK)
        viewer_act(v, ACTION_DRAWING, sheet_drawing_at(v, v->pointer_x, v->pointer_y));
    else
        viewer_act(v, (action)v->held.action, v->held.value);
    control_move(v, v->pointer_x, v->pointer_y);
}

void control_release(viewer *v) {
    v->held = (target){0};
}

void control_wheel(viewer *v, int notches) {
    if (!notches || v->options & OPTION_HELP)
        return;
    for (int list = 0; list < LIST_COUNT; list++)
        if (is_pointed_at(v, viewer_list_area(v, list)))
            viewer_scroll(v, list, v->first_row[list] - 3 * notches);
    if (is_pointed_at(v, v->layout.stage))
        viewer_act(v, ACTION_ZOOM, notches > 0 ? 1 : -1);
    if (is_pointed_at(v, v->layout.timeline))
        viewer_act(v, ACTION_STEP, notches > 0 ? -1 : 1);
}
