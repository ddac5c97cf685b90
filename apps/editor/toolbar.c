/* The bar above the timeline: playing, speed, zoom, and what the stage shows. */
#include "editor/panels.h"

enum { BUTTON = 24, GAP = 4, GROUP_GAP = 12 };

static void put_step(scene *s, const viewer *v, target button, icon which, const char *tip) {
    put_icon_button(s, v, button, which, "", button.action == ACTION_PLAY && viewer_is_playing(v));
    put_tip(s, button.area, tip);
}

/* Three buttons side by side: less, a value that a click resets, and more. */
static void put_dial(scene *s, const viewer *v, fk_area *row, int what, const char *label,
                     const char *const tips[3]) {
    int width = font_width("Zoom 6400%") + 10;
    if (row->width < 2 * BUTTON + width + 2)
        return;
    put_step(s, v, (target){cut_left(row, BUTTON), what, -1}, ICON_MINUS, tips[0]);
    fk_area middle = area_inset(cut_left(row, width + 2), 1, 0);
    put_button(s, v, (target){middle, what, 0}, label, false);
    put_tip(s, middle, tips[1]);
    put_step(s, v, (target){cut_left(row, BUTTON), what, 1}, ICON_PLUS, tips[2]);
    cut_left(row, GROUP_GAP);
}

static void put_transport(scene *s, const viewer *v, fk_area *row) {
    put_step(s, v, (target){cut_left(row, 28), ACTION_STEP, -1}, ICON_STEP_BACK, "Step back (←)");
    put_step(s, v, (target){area_inset(cut_left(row, 42), 1, 0), ACTION_PLAY, 0},
             viewer_is_playing(v) ? ICON_PAUSE : ICON_PLAY, "Play or pause (Space)");
    put_step(s, v, (target){cut_left(row, 28), ACTION_STEP, 1}, ICON_STEP_ON, "Step on (→)");
    cut_left(row, GROUP_GAP);
}

/* The menu has them all. Those with a short name have a button too, where it fits. */
static const struct view_switch {
    const char *name, *meaning;
    int action, value;
} switches[] = {
    {"Repeat", "Repeat clips that end (L)", ACTION_TOGGLE, OPTION_REPEAT},
    {"Flip", "Flip across (F)", ACTION_FLIP, FK_FLIP_X},
    {"Onion", "Show the steps before and after (O)", ACTION_TOGGLE, OPTION_ONION},
    {"Pivot", "Show the pivot and the outline (P)", ACTION_TOGGLE, OPTION_PIVOT},
    {"Boxes", "Show boxes (X)", ACTION_TOGGLE, OPTION_BOXES},
    {"Points", "Show points (T)", ACTION_TOGGLE, OPTION_POINTS},
    {"Background", "Next background (B)", ACTION_BACKGROUND, 0},
    {NULL, "Flip up and down (V)", ACTION_FLIP, FK_FLIP_Y},
    {NULL, "Restart the clip (Home)", ACTION_RESTART, 0},
};

static bool is_on(const viewer *v, const struct view_switch *which) {
    return (which->action == ACTION_FLIP ? (int)v->flip : v->options) & which->value;
}

void toolbar_open_menu(viewer *v) {
    menu_open_for(v, ACTION_VIEW_MENU);
    for (const struct view_switch *each = switches; each < switches + COUNT_OF(switches); each++)
        menu_add(v, each->meaning, each->action, each->value, is_on(v, each));
}

static void put_switches(scene *s, const viewer *v, fk_area row) {
    int count = 0, width = 0;
    while (switches[count].name && width + button_width(switches[count].name) + GAP <= row.width)
        width += button_width(switches[count++].name) + GAP;
    row = cut_right(&row, width);
    for (const struct view_switch *each = switches; each < switches + count; each++) {
        target button = {cut_left(&row, button_width(each->name)), each->action, each->value};
        put_button(s, v, button, each->name, is_on(v, each));
        put_tip(s, button.area, each->meaning);
        cut_left(&row, GAP);
    }
}

void compose_toolbar(scene *s, const viewer *v, fk_area area) {
    static const char *const speed_tips[] = {"Slower ([)", "Normal speed (N)", "Faster (])"};
    static const char *const zoom_tips[] = {"Zoom out (−)", "Zoom to fit (0)", "Zoom in (+)"};
    fk_area row = area_inset(area, PADDING, (area.height - BUTTON) / 2);
    double speed = (double)v->actor.player.speed / FK_SPEED_NORMAL;
    put_transport(s, v, &row);
    put_step(s, v, (target){cut_right(&row, BUTTON), ACTION_VIEW_MENU, 0}, ICON_DOWN,
             "More ways to view it");
    put_dial(s, v, &row, ACTION_SPEED, say("Speed %g×", speed).text, speed_tips);
    put_dial(s, v, &row, ACTION_ZOOM,
             say("%s %s", v->zoom > 0 ? "Zoom" : "Fit", say_zoom(viewer_zoom(v)).text).text,
             zoom_tips);
    put_switches(s, v, row);
}
