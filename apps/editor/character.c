/* Turning the character and changing its outfit, and the panel that does both. */
#include "editor/panels.h"

fk_sprite viewer_step_sprite(const viewer *v, int step) {
    fk_sprite sprite = fk_clip_sprite(v->document.book, v->actor.player.clip, step);
    return fk_sprite_facing(sprite, v->direction);
}

void put_dressed(scene *s, const viewer *v, fk_sprite sprite, fk_place place) {
    fk_layers layers = fk_sprite_dress(sprite, place, v->outfit);
    while (fk_layers_next(&layers, &sprite, &place))
        scene_sprite(s, sprite, place);
}

const fk_facing *viewer_facing(const viewer *v) {
    const fk_clip *clip = viewer_clip(v);
    return clip && clip->facing_count ? &clip->facings[viewer_sprite(v).step->facing] : NULL;
}

void viewer_turn(viewer *v, int way) {
    const fk_facing *from = viewer_facing(v);
    float nearest = 360;
    for (int i = 0; from && i < viewer_clip(v)->facing_count; i++) {
        const fk_facing *to = &viewer_clip(v)->facings[i];
        float turn = fmodf((to->angle - from->angle) * (float)way + 360, 360);
        if (to != from && turn < nearest) {
            nearest = turn;
            v->direction = to->direction;
        }
    }
}

void viewer_change_choice(viewer *v, int slot, int way) {
    v->slot = slot == FK_NONE ? v->slot : slot;
    const fk_slot *found = fk_slot_get(v->document.book, v->slot);
    if (!found)
        return;
    int count = found->choice_count + 1; /* One choice is to wear nothing. */
    v->outfit.choices[v->slot] = (uint16_t)((v->outfit.choices[v->slot] + way + count) % count);
    v->measured = FK_NONE;
}

void viewer_next_slot(viewer *v) {
    v->slot = (v->slot + 1) % most(fk_slot_count(v->document.book), 1);
    viewer_reveal(v, LIST_CHARACTER, v->has_facings + v->slot);
}

/* A name, and a value between two arrows. A click on the value goes on, as the right arrow does. */
typedef struct chooser {
    const char *name, *value;
    int name_colour;
    bool lit;
    target back, on;
} chooser;

static void put_chooser(scene *s, const viewer *v, fk_area row, chooser c) {
    enum { ARROW = 19 };
    row = area_inset(row, PADDING - 4, 2);
    fk_area dial = cut_right(&row, row.width * 2 / 3);
    c.back.area = cut_left(&dial, ARROW);
    put_icon_button(s, v, c.back, ICON_LEFT, "", false);
    c.on.area = cut_right(&dial, ARROW);
    put_icon_button(s, v, c.on, ICON_RIGHT, "", false);
    c.on.area = area_inset(dial, 1, 0);
    put_button(s, v, c.on, c.value, c.lit);
    cut_right(&row, 4);
    put_left(s, &row, c.name_colour, c.name, 0);
}

static void put_facing(scene *s, const viewer *v, fk_area row) {
    const fk_facing *facing = viewer_facing(v);
    const char *note = facing && facing->mirror_of != FK_NONE ? " (mirrored)" : "";
    phrase value = facing ? say("%s%s", facing->name, note) : say("any");
    if (facing && font_width(value.text) > row.width / 2 - PADDING)
        value = say("%s", facing->name);
    put_chooser(s, v, row,
                (chooser){"Facing", value.text, facing ? COLOUR_TEXT : COLOUR_FAINT, facing != NULL,
                          .back = {.action = ACTION_TURN, .value = -1},
                          .on = {.action = ACTION_TURN, .value = 1}});
}

static void put_slot(scene *s, const viewer *v, fk_area row, int number) {
    const fk_slot *slot = fk_slot_get(v->document.book, number);
    int choice = v->outfit.choices[number];
    put_chooser(s, v, row,
                (chooser){slot->name, choice ? slot->choices[choice - 1] : "none",
                          number == v->slot ? COLOUR_ACCENT : COLOUR_TEXT, choice != 0,
                          .back = {.action = ACTION_CHOICE_BACK, .value = number},
                          .on = {.action = ACTION_CHOICE_ON, .value = number}});
}

static void put_facing_or_slot(scene *s, const viewer *v, fk_area row, int index) {
    if (index < v->has_facings)
        put_facing(s, v, row);
    else
        put_slot(s, v, row, index - v->has_facings);
}

void compose_character(scene *s, const viewer *v, fk_area area) {
    put_heading(s, &area, "CHARACTER");
    put_rows(s, v, area, LIST_CHARACTER, put_facing_or_slot);
}
