/* Buttons, tips and scrolling, and which widget an input belongs to. */
#include "editor/panels.h"

#include <stdlib.h>

#define TIP_DELAY (FK_SECOND / 2)

int button_width(const char *label) {
    return font_width(label) + 18;
}

/* Returns the colour for what is written on it. */
static int put_face(scene *s, fk_area area, bool live, bool lit, bool pointed) {
    pointed = pointed && live;
    scene_rounded(s, area, lit ? COLOUR_CHOSEN : pointed ? COLOUR_HOVER : COLOUR_RAISED);
    return !live ? COLOUR_FAINT : lit || pointed ? COLOUR_BRIGHT : COLOUR_TEXT;
}

static int put_clickable(scene *s, const viewer *v, target button, bool lit) {
    scene_target(s, button.area, button.action, button.value);
    return put_face(s, button.area, button.action, lit, is_pointed_at(v, button.area));
}

void draw_button(scene *s, fk_area area, const char *label, bool lit, bool pointed) {
    scene_text(s, area, ALIGN_CENTRE, put_face(s, area, true, lit, pointed), label);
}

void put_button(scene *s, const viewer *v, target button, const char *label, bool lit) {
    scene_text(s, button.area, ALIGN_CENTRE, put_clickable(s, v, button, lit), label);
}

void put_icon_button(scene *s, const viewer *v, target button, icon which, const char *label,
                     bool lit) {
    int colour = put_clickable(s, v, button, lit);
    fk_area row = area_inset(button.area, *label ? 6 : 0, 0);
    scene_icon(s, *label ? cut_left(&row, ICON_SIDE) : row, colour, which);
    if (*label)
        scene_text(s, row, ALIGN_CENTRE, colour, label);
}

void put_toggle(scene *s, const viewer *v, target button, const char *label, bool on) {
    fk_area row = button.area;
    fk_area box = area_inset(cut_left(&row, ICON_SIDE), 0, (row.height - ICON_SIDE) / 2);
    int colour = put_face(s, box, button.action, on, is_pointed_at(v, button.area));
    if (on)
        scene_icon(s, box, colour, ICON_CHECK);
    cut_left(&row, 6);
    scene_text(s, row, ALIGN_LEFT, colour, label);
    scene_target(s, button.area, button.action, button.value);
}

void put_dropdown(scene *s, const viewer *v, target button, const char *label) {
    int colour = put_clickable(s, v, button, false);
    scene_icon(s, cut_right(&button.area, ICON_SIDE + 4), colour, ICON_DOWN);
    cut_left(&button.area, 7);
    scene_text(s, button.area, ALIGN_LEFT, colour, label);
}

void put_tip(scene *s, fk_area area, const char *text) {
    scene_note(s, NOTE_TIP, (target){.area = area}, text);
}

static void compose_tip(scene *s, const viewer *v) {
    const annotation *tip = scene_note_at(s, NOTE_TIP, v->pointer_x, v->pointer_y);
    if (!tip || v->widgets.until_tip || v->widgets.tip_dismissed || v->held.action ||
        !is_pointed_at(v, tip->target.area))
        return;
    fk_area beside = tip->target.area;
    if (beside.height > 2 * ROW)
        beside = (fk_area){v->pointer_x, v->pointer_y, 0, ROW};
    int width = least(font_width(tip->text), least(360, s->bounds.width - 16));
    int height = scene_paragraph(NULL, (fk_area){0, 0, width, s->bounds.height}, 0, tip->text);
    fk_area card = area_beside(area_inset(beside, 0, -4), width + 16, height + 8, s->bounds);
    put_card(s, card);
    scene_paragraph(s, area_inset(card, 8, 4), COLOUR_BRIGHT, tip->text);
}

enum { BAR_WIDTH = 10, SHORTEST_THUMB = 24 };

/* A scroller's note has its window as the area, and the height of its content as the value. */
static int scroll_range(target scroller) {
    return most(scroller.value - scroller.area.height, 0);
}

static fk_area thumb_of(target scroller, int scrolled) {
    fk_area thumb = cut_right(&scroller.area, BAR_WIDTH);
    int track = thumb.height;
    thumb.height = least(most(whole(1.0 * track * track / scroller.value), SHORTEST_THUMB), track);
    thumb.y += whole(1.0 * (track - thumb.height) * scrolled / scroll_range(scroller));
    return thumb;
}

fk_area scroll_begin(scene *s, const viewer *v, enum scroller which, fk_area window, int height) {
    target scroller = {window, (int)which, height};
    int scrolled = clamp(v->widgets.scrolled[which], 0, scroll_range(scroller));
    if (scroll_range(scroller)) {
        fk_area track = cut_right(&window, BAR_WIDTH);
        scene_rounded(s, area_inset(thumb_of(scroller, scrolled), 2, 0),
                      is_pointed_at(v, track) ? COLOUR_FAINT : COLOUR_HOVER);
        scene_target(s, track, ACTION_SCROLLER, (int)which);
        scene_note(s, NOTE_SCROLLER, scroller, "");
    }
    s->clip = area_within(s->clip, window);
    return (fk_area){window.x, window.y - scrolled, window.width, height};
}

void put_rows(scene *s, const viewer *v, fk_area area, enum scroller list, row_putter *put_row) {
    int count = viewer_row_count(v, list), rows = rows_in(viewer_list_area(v, list));
    area.height = rows * ROW;
    cut_left(&area, 4);
    cut_right(&area, count > rows ? 0 : 4);
    fk_area all = scroll_begin(s, v, list, area, count * ROW);
    for (int i = (area.y - all.y) / ROW; i < count && all.y + i * ROW < area.y + area.height; i++)
        put_row(s, v, (fk_area){all.x, all.y + i * ROW, all.width, ROW}, i);
}

static target find_scroller(const viewer *v, fk_area track) {
    scene s = {0};
    compose_viewer(&s, v);
    const annotation *found = scene_note_at(&s, NOTE_SCROLLER, track.x, track.y);
    target scroller = found ? found->target : (target){0};
    scene_free(&s);
    return scroller;
}

/* A press beside the thumb takes hold of its middle. */
static void drag_thumb(viewer *v, bool starts) {
    widgets *w = &v->widgets;
    target scroller = find_scroller(v, v->held.area);
    int range = scroll_range(scroller), *scrolled = &w->scrolled[scroller.action];
    if (!range)
        return;
    fk_area thumb = thumb_of(scroller, least(*scrolled, range));
    if (starts)
        w->grip =
            area_holds(thumb, thumb.x, v->pointer_y) ? v->pointer_y - thumb.y : thumb.height / 2;
    double share =
        (v->pointer_y - w->grip - scroller.area.y) / fmax(scroller.area.height - thumb.height, 1);
    *scrolled = clamp(whole(share * range), 0, range);
}

void compose_widgets(scene *s, const viewer *v) {
    s->clip = s->bounds;
    compose_field(s, v);
    compose_tip(s, v);
    compose_menu(s, v);
    compose_question(s, v);
}

bool widgets_key(viewer *v, const char *key) {
    v->widgets.tip_dismissed = true;
    if (v->widgets.question.count)
        question_key(v, key);
    else if (v->widgets.menu.count)
        menu_key(v, key);
    else
        return field_key(v, key);
    return true;
}

static target pressed_target(const viewer *v, const scene *shown) {
    target under = scene_target_at(shown, v->pointer_x, v->pointer_y);
    target beside = scene_target_at(shown, under.area.x + under.area.width, v->pointer_y);
    return under.action == ACTION_LABEL && beside.action == ACTION_FIELD ? beside : under;
}

bool widgets_press(viewer *v, const scene *shown) {
    target pressed = pressed_target(v, shown);
    v->widgets.tip_dismissed = true;
    if (v->widgets.question.count && pressed.action != ACTION_FIELD) {
        if (pressed.action == ACTION_ANSWER)
            question_answer(v, pressed.value);
    } else if (v->widgets.menu.count) {
        menu_choose(v, pressed.action == ACTION_MENU ? pressed.value : FK_NONE);
    } else if (pressed.action == ACTION_FIELD) {
        v->held = pressed;
        field_press(v, shown);
    } else if (pressed.action == ACTION_SCROLLER) {
        v->held = pressed;
        drag_thumb(v, true);
    } else if (field_enter(v)) {
        return false;
    } else {
        field_close(&v->widgets.field);
    }
    return true;
}

void widgets_move(viewer *v) {
    v->widgets.until_tip = TIP_DELAY;
    if (v->widgets.menu.count)
        menu_point(v);
    else if (v->held.action == ACTION_FIELD)
        field_drag(v);
    else if (v->held.action == ACTION_SCROLLER)
        drag_thumb(v, false);
}

bool widgets_wheel(viewer *v, int notches) {
    if (v->widgets.menu.count)
        menu_scroll(v, -3 * notches);
    if (v->widgets.menu.count || v->widgets.question.count)
        return true;
    target scroller = find_scroller(v, (fk_area){v->pointer_x, v->pointer_y, 0, 0});
    int range = scroll_range(scroller), *scrolled = &v->widgets.scrolled[scroller.action];
    if (!range || (v->options & OPTION_HELP && scroller.action != SCROLLER_HELP))
        return false;
    *scrolled = clamp(least(*scrolled, range) - 3 * ROW * notches, 0, range);
    return true;
}

void widgets_free(widgets *w) {
    field_close(&w->field);
    free(w->menu.entries);
    w->menu = (menu){0};
}
