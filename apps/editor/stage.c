/* The clip itself, with its onion skin, pivot, boxes and points. */
#include "editor/tools/tools.h"

static const int backgrounds[][2] = {
    {0x343843, 0x3A3F4B}, {0xE9EBEF, 0xD8DBE2}, {0x000000, 0x000000},
    {0x808080, 0x808080}, {0xFFFFFF, 0xFFFFFF}, {0xFF00FF, 0xFF00FF},
};

/* On a dark plate, to be legible over any art. (x, y) is its bottom left. */
static void put_tag(scene *s, int x, int y, int colour, const char *name) {
    fk_area plate = {x, y - FONT_HEIGHT, least(font_width(name), 160) + 8, FONT_HEIGHT};
    scene_wash(s, plate, COLOUR_LINE, 210);
    scene_text(s, area_inset(plate, 4, 0), ALIGN_LEFT, colour, name);
}

void put_cross(scene *s, int x, int y, int colour) {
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

fk_rect stage_extent(const viewer *v) {
    if (v->tools.tool != TOOL_SHEET)
        return v->extent;
    board b = board_of(v);
    return (fk_rect){0, 0, (float)b.width, (float)b.height};
}

static lens lens_of(fk_sprite sprite, fk_place place) {
    fk_rect bounds = fk_sprite_bounds(sprite, place);
    fk_flip flip = sprite.flip ^ place.flip;
    bool across = flip & FK_FLIP_X, down = flip & FK_FLIP_Y;
    return (lens){{bounds.x + (across ? bounds.width : 0), bounds.y + (down ? bounds.height : 0)},
                  {across ? -place.scale_x : place.scale_x, down ? -place.scale_y : place.scale_y}};
}

/* The picture stays still while a shape is dragged on it, even if that is its pivot. */
static fk_place stage_place(const viewer *v) {
    fk_area area = v->layout.stage;
    fk_area panned = {area.x + v->pan_x, area.y + v->pan_y, area.width, area.height};
    fk_place place = place_within(panned, stage_extent(v), viewer_zoom(v), v->flip);
    if (v->held.action != DO_DRAG_SHAPE)
        return place;
    lens held = v->tools.drag.lens;
    place.scale_x = place.scale_y = fabsf(held.scale.x);
    fk_vec2 origin = lens_of(viewer_sprite(v), place).origin;
    place.x += held.origin.x - origin.x;
    place.y += held.origin.y - origin.y;
    return place;
}

lens stage_lens(const viewer *v) {
    fk_place place = stage_place(v);
    if (v->tools.tool == TOOL_SHEET)
        return (lens){{place.x, place.y}, {place.scale_x, place.scale_y}};
    return lens_of(viewer_sprite(v), place);
}

fk_area lens_area(lens l, fk_rect rect) {
    float x = l.origin.x + rect.x * l.scale.x, width = rect.width * l.scale.x;
    float y = l.origin.y + rect.y * l.scale.y, height = rect.height * l.scale.y;
    return area_of_rect(
        (fk_rect){fminf(x, x + width), fminf(y, y + height), fabsf(width), fabsf(height)});
}

fk_vec2 lens_back(lens l, int x, int y) {
    return (fk_vec2){((float)x + 0.5F - l.origin.x) / l.scale.x,
                     ((float)y + 0.5F - l.origin.y) / l.scale.y};
}

/* A point or a pivot goes on the nearest corner between pixels, so those tools show that. */
phrase say_cursor(const viewer *v) {
    if (!is_pointed_at(v, v->layout.stage) || !viewer_sprite(v).book)
        return (phrase){""};
    if (v->tools.tool == TOOL_SHEET)
        return say_cell(v);
    fk_vec2 at = lens_back(stage_lens(v), v->pointer_x, v->pointer_y);
    if (v->tools.tool == TOOL_POINT || v->tools.tool == TOOL_PIVOT)
        return say("%d, %d", whole(at.x), whole(at.y));
    return say("%d, %d", whole(floorf(at.x)), whole(floorf(at.y)));
}

static void compose_clip(scene *s, const viewer *v, fk_area area) {
    fk_sprite sprite = viewer_sprite(v);
    if (!sprite.book || !fk_page_get(sprite.book, sprite.anchor->page)->pixels) {
        const char *why = sprite.book ? "This page has no pixels" : "There are no drawings";
        put_tag(s, area.x + (area.width - font_width(why)) / 2, area.y + area.height / 2,
                COLOUR_TEXT, why);
    }
    if (!sprite.book)
        return;

    fk_place place = stage_place(v);
    int x = whole(place.x), y = whole(place.y);
    bool pivoted = v->options & OPTION_PIVOT && sprite.anchor->has_pivot;
    bool named = v->extent.height * place.scale_y >= 96;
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
    if (is_editing(v) && sprite.step)
        put_handles(s, v);
}

void compose_stage(scene *s, const viewer *v, fk_area area) {
    const int *background = backgrounds[v->background % COUNT_OF(backgrounds)];
    scene_checker(s, area, background[0], background[1]);
    scene_target(s, area, ACTION_PAN, 0);

    if (v->tools.tool == TOOL_SHEET)
        compose_board(s, v);
    else
        compose_clip(s, v, area);
    put_fired(s, v, area);
    phrase cursor = say_cursor(v);
    if (*cursor.text && area_is_empty(v->layout.status))
        put_tag(s, area.x + 4, area.y + area.height - 4, COLOUR_TEXT, cursor.text);
}
