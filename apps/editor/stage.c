/* The clip itself, with its onion skin, pivot, boxes and points. */
#include "editor/panels.h"

static const int backgrounds[][2] = {
    {0x343843, 0x3A3F4B}, {0xE9EBEF, 0xD8DBE2}, {0x000000, 0x000000},
    {0x808080, 0x808080}, {0xFFFFFF, 0xFFFFFF}, {0xFF00FF, 0xFF00FF},
};

/* On a dark plate, to be legible over any art. (x, y) is its bottom left. */
static void put_tag(scene *s, int x, int y, int colour, const char *name) {
    fk_area plate = {x, y - 15, least(font_width(name), 160) + 8, 15};
    scene_wash(s, plate, COLOUR_LINE, 210);
    scene_text(s, area_inset(plate, 4, 0), ALIGN_LEFT, colour, name);
}

static void put_cross(scene *s, int x, int y, int colour) {
    fk_area across = {x - 5, y, 11, 1}, down = {x, y - 5, 1, 11};
    scene_fill(s, area_inset(across, -1, -1), COLOUR_LINE);
    scene_fill(s, area_inset(down, -1, -1), COLOUR_LINE);
    scene_fill(s, across, colour);
    scene_fill(s, down, colour);
}

/* A step's boxes and points are asked for one at a time, as if each were its only one. */
static void put_boxes(scene *s, fk_sprite sprite, fk_place place, bool named) {
    const fk_step *step = sprite.step;
    for (int i = 0; i < step->box_count; i++) {
        const fk_step alone = {.boxes = &step->boxes[i], .box_count = 1};
        const char *name = alone.boxes->name;
        fk_rect box;
        sprite.step = &alone;
        fk_sprite_box(sprite, place, name, 0, &box);
        fk_area area = area_of_rect(box);
        scene_outline(s, area, colour_of_name(name));
        if (named)
            put_tag(s, area.x, area.y, colour_of_name(name), name);
    }
}

static void put_points(scene *s, fk_sprite sprite, fk_place place, bool named) {
    for (int i = 0; i < sprite.step->point_count; i++) {
        const char *name = sprite.step->points[i].name;
        fk_vec2 at;
        fk_sprite_point(sprite, place, name, &at);
        put_cross(s, whole(at.x), whole(at.y), colour_of_name(name));
        if (named)
            put_tag(s, whole(at.x) + 6, whole(at.y) - 4, colour_of_name(name), name);
    }
}

/* The step before in red, and the step after in blue. */
static void put_onion_skin(scene *s, const viewer *v, fk_place place) {
    const fk_clip *clip = viewer_clip(v);
    int now = v->actor.player.step, last = clip->step_count - 1;
    const int steps[] = {now == clip->loop_from ? last : now - 1,
                         now == last ? clip->loop_from : now + 1};
    const fk_colour tints[] = {{255, 110, 110, 120}, {90, 190, 255, 120}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        fk_sprite ghost = viewer_step_sprite(v, steps[i]);
        place.tint = tints[i];
        if (ghost.step && steps[i] != now)
            put_dressed(s, v, ghost, place);
    }
}

void compose_stage(scene *s, const viewer *v, fk_area area) {
    const int *background = backgrounds[v->background % COUNT_OF(backgrounds)];
    scene_checker(s, area, background[0], background[1]);
    scene_target(s, area, ACTION_PAN, 0);

    fk_sprite sprite = viewer_sprite(v);
    if (!sprite.book || !fk_page_get(sprite.book, sprite.anchor->page)->pixels) {
        const char *why = sprite.book ? "This page has no pixels" : "There are no drawings";
        put_tag(s, area.x + (area.width - font_width(why)) / 2, area.y + area.height / 2,
                COLOUR_TEXT, why);
    }
    if (!sprite.book)
        return;

    double zoom = viewer_zoom(v);
    fk_area panned = {area.x + v->pan_x, area.y + v->pan_y, area.width, area.height};
    fk_place place = place_within(panned, v->extent, zoom, v->flip);
    int x = whole(place.x), y = whole(place.y);
    bool pivoted = v->options & OPTION_PIVOT && sprite.anchor->has_pivot;
    bool named = v->extent.height * zoom >= 96;
    if (v->options & OPTION_PIVOT)
        scene_outline(s, area_inset(area_of_rect(fk_sprite_bounds(sprite, place)), -1, -1),
                      COLOUR_FAINT);
    if (pivoted) {
        scene_wash(s, (fk_area){area.x, y, area.width, 1}, COLOUR_ACCENT, 70);
        scene_wash(s, (fk_area){x, area.y, 1, area.height}, COLOUR_ACCENT, 70);
    }
    if (v->options & OPTION_ONION && sprite.step)
        put_onion_skin(s, v, place);
    put_dressed(s, v, sprite, place);
    if (v->options & OPTION_BOXES && sprite.step)
        put_boxes(s, sprite, place, named);
    if (v->options & OPTION_POINTS && sprite.step)
        put_points(s, sprite, place, named);
    if (pivoted)
        put_cross(s, x, y, COLOUR_ACCENT);
}
