/* The clip's steps, each as wide as its hold, with their events and the playhead. */
#include "editor/tools/tools.h"

enum { NARROWEST_STEP = 4, NARROWEST_FACE = 14, EVENT_LANE = 24, RULER = 14, EDGE_REACH = 4 };

/* The rows of the panel. All but the caption are as wide as the clip is long. */
typedef struct lanes {
    fk_area caption, ruler, steps, events;
    bool roomy;
} lanes;

/* An editor leaves room for the last step to grow, and keeps its scale while a hold is dragged. */
static lanes lanes_of(const viewer *v) {
    fk_area rest = area_inset(v->layout.timeline, PADDING, 0);
    lanes l = {.roomy = rest.height > 80};
    l.caption = cut_top(&rest, l.roomy ? HEADING + 2 : 24);
    if (is_editing(v))
        rest.width -= rest.width / 7;
    if (v->held.action == DO_DRAG_HOLD)
        rest.width =
            whole(rest.width * ((double)viewer_clip(v)->length / (double)v->tools.drag.length));
    l.ruler = cut_top(&rest, is_editing(v) && l.roomy ? RULER : 0);
    l.events = cut_bottom(&rest, l.roomy ? EVENT_LANE + 4 : 12);
    l.steps = rest;
    return l;
}

static const fk_step *step_at(const viewer *v, int index) {
    return fk_step_get(v->document.book, v->actor.player.clip, index);
}

static int x_of_time(fk_area track, const fk_clip *clip, fk_time time) {
    return track.x + whole((double)time / (double)clip->length * track.width);
}

static fk_area cell_of(const viewer *v, fk_area track, int index) {
    const fk_step *step = step_at(v, index);
    int left = x_of_time(track, viewer_clip(v), step->start);
    int right = x_of_time(track, viewer_clip(v), step->start + step->hold);
    return (fk_area){left, track.y, right - left, track.height};
}

int timeline_step_at(const viewer *v, int x) {
    fk_area track = lanes_of(v).steps;
    int index = viewer_clip(v)->step_count - 1;
    while (index && cell_of(v, track, index).x > x)
        index--;
    return index;
}

double timeline_time_per_point(const viewer *v) {
    int width = area_inset(v->layout.timeline, PADDING, 0).width;
    return (double)v->tools.drag.length / most(width - width / 7, 1);
}

fk_area timeline_event_field(const viewer *v) {
    enum { WIDTH = 160 };
    fk_area window = v->layout.window, cell = cell_of(v, lanes_of(v).events, v->actor.player.step);
    return (fk_area){clamp(cell.x, 0, window.width - WIDTH), window.height - EVENT_LANE - 2, WIDTH,
                     EVENT_LANE};
}

static void put_if_room(scene *s, fk_area *row, int colour, const char *text) {
    if (font_width(text) <= row->width)
        put_left(s, row, colour, text, 16);
    else
        row->width = 0;
}

static phrase say_ending(const fk_book *book, const fk_clip *clip) {
    if (clip->loop_from != FK_NONE)
        return clip->loop_from ? say("loops from step %d", clip->loop_from) : say("loops");
    return clip->next == FK_NONE ? say("once")
                                 : say("then %s", fk_clip_get(book, clip->next)->name);
}

static phrase say_drawing(fk_sprite sprite) {
    const fk_drawing *drawing = sprite.anchor;
    return say("drawing %.200s, %d×%d", drawing->name, drawing->width, drawing->height);
}

static void put_caption(scene *s, const viewer *v, fk_area row) {
    const fk_book *book = v->document.book;
    const fk_clip *clip = viewer_clip(v);
    fk_sprite sprite = viewer_sprite(v);
    const fk_step *step = sprite.step;
    if (is_editing(v))
        put_step_buttons(s, v, &row);
    if (row.width > 260)
        put_right(
            s, &row, COLOUR_QUIET,
            say("%s  ·  %s", say_count(clip->step_count, "step").text, say_time(clip->length).text)
                .text,
            16);
    fk_area name = cut_left(&row, least(font_width(clip->name), row.width * 2 / 3));
    scene_text(s, name, ALIGN_LEFT, COLOUR_BRIGHT, clip->name);
    cut_left(&row, 16);
    put_if_room(s, &row, COLOUR_QUIET, say_ending(book, clip).text);
    put_if_room(s, &row, COLOUR_TEXT,
                is_editing(v) ? say_steps(edit_of_steps(v, 0).steps).text
                              : say("step %d", v->actor.player.step).text);
    put_if_room(s, &row, COLOUR_QUIET, say_time(step->hold).text);
    put_if_room(s, &row, COLOUR_QUIET, say_drawing(sprite).text);

    for (int i = 0; i < step->event_count; i++)
        put_if_room(s, &row, COLOUR_EVENT, say("◆ %s", fk_event_name(book, step->events[i])).text);
}

void put_thumbnail(scene *s, const viewer *v, fk_area room, int step) {
    double zoom = zoom_to_fit(v->extent.width, v->extent.height, room);
    put_dressed(s, v, viewer_step_sprite(v, step), place_within(room, v->extent, zoom, v->flip));
}

static void put_if_fits(scene *s, fk_area box, int colour, phrase text) {
    if (font_width(text.text) <= box.width)
        scene_text(s, box, ALIGN_LEFT, colour, text.text);
}

/* The step's number and its hold go beside its picture, or over it if the cell is narrow. */
static void put_step_face(scene *s, const viewer *v, fk_area cell, int index) {
    const fk_step *step = step_at(v, index);
    bool present = index == v->actor.player.step;
    phrase number = say("%d", is_editing(v) ? step->position : index);
    phrase hold = is_editing(v) && step->in_ticks ? say_hold(v, step) : say_time(step->hold);
    fk_area inside = area_inset(cell, 4, 3), picture = inside;
    bool tall = inside.height >= 2 * FONT_HEIGHT;
    int beside = least(inside.width - font_width(hold.text) - 4, inside.height * 3 / 2);
    if (tall && beside >= 2 * FONT_HEIGHT) {
        picture = cut_left(&inside, beside);
        cut_left(&inside, 4);
    } else {
        cut_bottom(&picture, FONT_HEIGHT);
    }
    if (tall && picture.width >= 16)
        put_thumbnail(s, v, picture, index);
    fk_area first =
        tall ? cut_top(&inside, FONT_HEIGHT) : cut_left(&inside, font_width(number.text) + 8);
    put_if_fits(s, first, present ? COLOUR_BRIGHT : COLOUR_TEXT, number);
    put_if_fits(s, tall ? cut_bottom(&inside, FONT_HEIGHT) : inside,
                present ? COLOUR_ACCENT : COLOUR_QUIET, hold);
}

/* A bar along the foot of a step stands for each of its boxes, so that their spans can be seen. */
static void put_box_bars(scene *s, const viewer *v, fk_area cell, int index) {
    const fk_step *step = viewer_step_sprite(v, index).step;
    cell = area_inset(cell, 3, 1);
    for (int i = 0; i < step->box_count && cell.height > 30; i++)
        scene_fill(s, cut_bottom(&cell, 2), colour_of_name(step->boxes[i].name));
}

static void put_step(scene *s, const viewer *v, fk_area cell, int first, int last) {
    int now = v->actor.player.step, position = step_at(v, first)->position;
    fk_edit_steps range = is_editing(v) ? edit_of_steps(v, 0).steps : (fk_edit_steps){0};
    bool in_range = range.last > range.first && position >= range.first && position <= range.last;
    fk_area face = cell;
    face.width = most(cell.width - (cell.width > 12 ? 2 : 1), 1);
    scene_rounded(s, face, now >= first && now <= last ? COLOUR_CHOSEN : COLOUR_RAISED);
    if (in_range) {
        scene_wash(s, face, COLOUR_ACCENT, 30);
        scene_outline(s, face, COLOUR_ACCENT);
    }
    if (first == last && face.width >= NARROWEST_FACE)
        put_step_face(s, v, face, first);
    if (!is_editing(v))
        return;
    put_box_bars(s, v, face, first);
    scene_target(s, cell, DO_DRAG_STEP, first);
    cell.y += cell.height;
    scene_target(s, cell, DO_EVENT_LANE, first);
}

/* A step's right edge is the handle of its hold. */
static void put_edges(scene *s, const viewer *v, fk_area track) {
    for (int i = 0; i < viewer_clip(v)->step_count; i++) {
        fk_area cell = cell_of(v, track, i);
        fk_area edge = {cell.x + cell.width - 1 - EDGE_REACH, cell.y, 2 * EDGE_REACH, cell.height};
        bool held = v->held.action == DO_DRAG_HOLD && v->held.value == i;
        if (cell.width < NARROWEST_FACE && !held)
            continue;
        if (held || (!v->held.action && is_pointed_at(v, edge)))
            scene_fill(s, area_inset(edge, EDGE_REACH - 2, 0), COLOUR_ACCENT);
        else
            scene_fill(s, (fk_area){edge.x, edge.y + edge.height / 2 - 6, 1, 12}, COLOUR_FAINT);
        scene_target(s, edge, DO_DRAG_HOLD, i);
        put_tip(s, edge, "Drag to change the hold. Shift makes it finer.");
    }
}

/* A bar shows where dragged steps would go, and the picture of the one that is held follows. */
static void put_drop(scene *s, const viewer *v, fk_area track) {
    int beside = drop_target(v);
    if (beside == FK_NONE)
        return;
    fk_area cell = cell_of(v, track, beside);
    int x = beside > v->held.value ? cell.x + cell.width : cell.x;
    fk_area card = {v->pointer_x - track.height / 2, track.y - 6, track.height, track.height};
    scene_wash(s, card, COLOUR_CHOSEN, 220);
    put_thumbnail(s, v, area_inset(card, 4, 4), v->actor.player.step);
    scene_fill(s, (fk_area){x - 3, track.y - 4, 4, track.height + 8}, COLOUR_EVENT);
}

static void put_ruler(scene *s, const viewer *v, fk_area ruler) {
    scene_rounded(s, area_inset(ruler, 0, 3), is_pointed_at(v, ruler) ? COLOUR_HOVER : COLOUR_WELL);
    scene_target(s, ruler, ACTION_SCRUB, 0);
    put_tip(s, ruler, "Drag to scrub");
}

/* Steps too narrow to be seen share a cell. */
static void put_steps(scene *s, const viewer *v, fk_area track) {
    const fk_clip *clip = viewer_clip(v);
    int first = 0, left = track.x;
    for (int i = 0; i < clip->step_count; i++) {
        const fk_step *step = fk_step_get(v->document.book, v->actor.player.clip, i);
        int right = x_of_time(track, clip, step->start + step->hold);
        if (right - left < NARROWEST_STEP && i + 1 < clip->step_count)
            continue;
        put_step(s, v, (fk_area){left, track.y, right - left, track.height}, first, i);
        first = i + 1;
        left = right;
    }
}

/* From the right, so that each name knows how much room it has before the next mark. */
static void put_events(scene *s, const viewer *v, fk_area lane, bool named) {
    const fk_book *book = v->document.book;
    const fk_clip *clip = viewer_clip(v);
    int next = lane.x + lane.width + 8;
    for (int i = clip->step_count - 1; i >= 0; i--) {
        const fk_step *step = fk_step_get(book, v->actor.player.clip, i);
        int x = step->event_count ? x_of_time(lane, clip, step->start) - 3 : next;
        if (next - x < NARROWEST_STEP)
            continue;
        fk_area row = {x, lane.y, most(next - x - 6, 8), lane.height};
        put_left(s, &row, COLOUR_EVENT, "◆", 5);
        for (int j = 0; named && j < step->event_count && row.width >= 20; j++)
            put_left(s, &row, i == v->actor.player.step ? COLOUR_BRIGHT : COLOUR_EVENT,
                     fk_event_name(book, step->events[j]), 8);
        next = x;
    }
}

static void put_playhead(scene *s, const viewer *v, fk_area track) {
    int x = x_of_time(track, viewer_clip(v), fk_player_time(&v->actor.player, v->document.book));
    scene_fill(s, (fk_area){x, track.y - 3, 1, track.height + 5}, COLOUR_BRIGHT);
    for (int i = 1; i <= 3; i++)
        scene_fill(s, (fk_area){x - i, track.y - 1 - i, 2 * i + 1, 1}, COLOUR_BRIGHT);
}

void compose_timeline(scene *s, const viewer *v, fk_area area) {
    const fk_clip *clip = viewer_clip(v);
    if (!clip) {
        fk_sprite sprite = viewer_sprite(v);
        phrase hint = say("No clips. ← and → go through the drawings. This is %s.",
                          sprite.book ? say_drawing(sprite).text : "");
        scene_text(s, area_inset(area, PADDING, 0), ALIGN_CENTRE, COLOUR_QUIET,
                   sprite.book ? hint.text : "No clips");
        return;
    }
    lanes l = lanes_of(v);
    fk_area track = l.steps;
    put_caption(s, v, l.caption);
    if (is_editing(v))
        put_ruler(s, v, l.ruler);
    else
        scene_target(s, (fk_area){track.x, track.y, track.width, track.height + l.events.height},
                     ACTION_SCRUB, 0);
    put_steps(s, v, track);
    if (clip->loop_from > 0) {
        const fk_step *step = fk_step_get(v->document.book, v->actor.player.clip, clip->loop_from);
        fk_area looping = {track.x, track.y + track.height - 2, track.width - 2, 2};
        cut_left(&looping, x_of_time(track, clip, step->start) - track.x);
        scene_fill(s, looping, COLOUR_ACCENT);
    }
    put_events(s, v, l.events, l.roomy);
    if (is_editing(v))
        put_edges(s, v, track);
    if (clip->step_count > 1)
        put_playhead(s, v, l.ruler.height ? area_inset(l.ruler, 0, 4) : track);
    put_drop(s, v, track);
}
