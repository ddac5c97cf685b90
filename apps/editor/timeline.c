/* The clip's steps, each as wide as its hold, with their events and the playhead. */
#include "editor/panels.h"

enum { NARROWEST_STEP = 4, EVENT_LANE = 24 };

static int x_of_time(fk_area track, const fk_clip *clip, fk_time time) {
    return track.x + whole((double)time / (double)clip->length * track.width);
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
    put_if_room(s, &row, COLOUR_TEXT, say("step %d", v->actor.player.step).text);
    put_if_room(s, &row, COLOUR_QUIET, say_time(step->hold).text);
    put_if_room(s, &row, COLOUR_QUIET, say_drawing(sprite).text);

    for (int i = 0; i < step->event_count; i++)
        put_if_room(s, &row, COLOUR_EVENT, say("◆ %s", fk_event_name(book, step->events[i])).text);
}

static void put_thumbnail(scene *s, const viewer *v, fk_area room, int step) {
    double zoom = zoom_to_fit(v->extent.width, v->extent.height, room);
    put_dressed(s, v, viewer_step_sprite(v, step), place_within(room, v->extent, zoom, v->flip));
}

/* As much as there is room for: the step's number, its picture, its hold. */
static void put_step_face(scene *s, const viewer *v, fk_area cell, int index) {
    const fk_step *step = fk_step_get(v->document.book, v->actor.player.clip, index);
    bool present = index == v->actor.player.step;
    phrase number = say("%d", index), hold = say_time(step->hold);
    fk_area inside = area_inset(cell, 4, 4);
    bool tall = inside.height >= 32;
    if (tall && inside.width >= 16)
        put_thumbnail(s, v, cut_left(&inside, inside.width < 60 ? 60 : inside.height), index);
    cut_left(&inside, 4);
    fk_area line = tall ? cut_top(&inside, inside.height / 2) : inside;
    if (font_width(number.text) <= line.width)
        put_left(s, &line, present ? COLOUR_BRIGHT : COLOUR_TEXT, number.text, 8);
    line = tall ? inside : line;
    if (font_width(hold.text) <= line.width)
        put_left(s, &line, present ? COLOUR_ACCENT : COLOUR_QUIET, hold.text, 0);
}

/* Steps too narrow to be seen share a cell. */
static void put_steps(scene *s, const viewer *v, fk_area track) {
    const fk_clip *clip = viewer_clip(v);
    int first = 0, left = track.x, now = v->actor.player.step;
    for (int i = 0; i < clip->step_count; i++) {
        const fk_step *step = fk_step_get(v->document.book, v->actor.player.clip, i);
        int right = x_of_time(track, clip, step->start + step->hold);
        if (right - left < NARROWEST_STEP && i + 1 < clip->step_count)
            continue;
        fk_area cell = {left, track.y, most(right - left - (right - left > 12 ? 2 : 1), 1),
                        track.height};
        scene_rounded(s, cell, now >= first && now <= i ? COLOUR_CHOSEN : COLOUR_RAISED);
        if (first == i && cell.width >= 14)
            put_step_face(s, v, cell, i);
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
    fk_area track = area_inset(area, PADDING, 0);
    bool roomy = area.height > 80;
    if (!clip) {
        fk_sprite sprite = viewer_sprite(v);
        phrase hint = say("No clips. ← and → go through the drawings. This is %s.",
                          sprite.book ? say_drawing(sprite).text : "");
        scene_text(s, track, ALIGN_CENTRE, COLOUR_QUIET, sprite.book ? hint.text : "No clips");
        return;
    }
    put_caption(s, v, cut_top(&track, roomy ? HEADING + 2 : 24));
    scene_target(s, track, ACTION_SCRUB, 0);
    fk_area lane = cut_bottom(&track, roomy ? EVENT_LANE + 4 : 12);
    put_steps(s, v, track);
    if (clip->loop_from > 0) {
        const fk_step *step = fk_step_get(v->document.book, v->actor.player.clip, clip->loop_from);
        fk_area looping = {track.x, track.y + track.height - 2, track.width - 2, 2};
        cut_left(&looping, x_of_time(track, clip, step->start) - track.x);
        scene_fill(s, looping, COLOUR_ACCENT);
    }
    put_events(s, v, lane, roomy);
    if (clip->step_count > 1)
        put_playhead(s, v, track);
}
