#include "editor/pointing.h"

spot middle_of(fk_area area) {
    return (spot){area.x + area.width / 2, area.y + area.height / 2};
}

spot on_stage(const viewer *v, float x, float y) {
    const scene *s = studio_scene(v);
    for (const item *it = s->items; it < s->items + s->item_count; it++) {
        if (area_is_empty(area_within(it->area, v->layout.stage)))
            continue;
        if (it->kind == ITEM_PAGE)
            return (spot){it->x + (int)(x * it->zoom), it->y + (int)(y * it->zoom)};
        if (it->kind == ITEM_SPRITE) {
            fk_sprite probe = it->sprite;
            fk_vec2 at;
            probe.step = &(fk_step){.points = &(fk_point){"", {x, y}, {0}}, .point_count = 1};
            assert_true(fk_sprite_point(probe, it->place, "", &at));
            return (spot){(int)at.x, (int)at.y};
        }
    }
    fail_msg("the stage shows no picture");
    return (spot){0};
}

spot on_control(const viewer *v, int what, int value) {
    return middle_of(studio_target(v, (action)what, value));
}

spot on_field(const viewer *v, int what, int value) {
    const scene *s = studio_scene(v);
    for (const annotation *n = s->notes; n < s->notes + s->note_count; n++)
        if (n->kind != NOTE_TIP && n->target.action == what && n->target.value == value)
            return middle_of(n->target.area);
    fail_msg("there is no field for action %d with %d", what, value);
    return (spot){0};
}

/* The last is the topmost, such as an entry of a menu. */
spot on_text(const viewer *v, const char *text) {
    const scene *s = studio_scene(v);
    for (int i = s->item_count - 1; i >= 0; i--)
        if (s->items[i].kind == ITEM_TEXT && strcmp(s->items[i].text, text) == 0)
            return middle_of(s->items[i].area);
    fail_msg("nothing says '%s'", text);
    return (spot){0};
}

void press_at(viewer *v, spot at) {
    control_move(v, at.x, at.y);
    control_press(v, studio_scene(v));
}

void click_at(viewer *v, spot at) {
    studio_click(v, at.x, at.y);
}

void drag_between(viewer *v, spot from, spot to) {
    press_at(v, from);
    control_move(v, (from.x + to.x) / 2, (from.y + to.y) / 2);
    control_move(v, to.x, to.y);
    control_release(v);
}

void type_line(viewer *v, const char *text) {
    assert_true(v->widgets.field.box.action);
    control_text(v, text);
    control_key(v, "Return");
}

void fill_in(viewer *v, int what, int value, const char *text) {
    click_at(v, on_field(v, what, value));
    type_line(v, text);
}

void press_keys(viewer *v, const char *keys) {
    while (*keys) {
        int length = (int)strcspn(keys, " ");
        control_key(v, say("%.*s", length, keys).text);
        keys += length + (keys[length] == ' ');
    }
}
