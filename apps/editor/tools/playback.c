/* Changes to a clip as a whole: its name, the order in which it plays, and how it ends. */
#include "editor/tools/tools.h"

#include <stdlib.h>

bool enter_clip_name(viewer *v, int unused, const char *text) {
    (void)unused;
    fk_edit edit = edit_of_steps(v, FK_EDIT_RENAME_CLIP);
    edit.name = text;
    return apply_edit(v, edit);
}

void remove_clip(viewer *v, int unused) {
    (void)unused;
    phrase told = say("Removed %s", viewer_clip(v)->name);
    if (apply_edit(v, edit_of_steps(v, FK_EDIT_REMOVE_CLIP)))
        viewer_tell(v, told.text);
}

static fk_playback playback_of(const viewer *v) {
    return editing_playback(v->document.editing, v->actor.player.clip);
}

static bool set_playback(viewer *v, fk_playback playback) {
    fk_edit edit = edit_of_steps(v, FK_EDIT_PLAYBACK);
    edit.playback = playback;
    return apply_edit(v, edit);
}

static const char *const orders[] = {"Forward", "Reverse", "Ping-pong", "Reverse ping-pong"};

static int order_of(fk_playback playback) {
    return playback.reverse + 2 * playback.pingpong;
}

/* A ping-pong pass is one direction, so playing once takes two. */
static int passes_of_once(fk_playback playback) {
    return playback.pingpong ? 2 : 1;
}

const char *order_label(const viewer *v) {
    return orders[order_of(playback_of(v))];
}

void open_order_menu(viewer *v, int unused) {
    (void)unused;
    menu_open_for(v, DO_ORDER_MENU);
    for (int i = 0; i < COUNT_OF(orders); i++)
        menu_add(v, orders[i], DO_ORDER, i, i == order_of(playback_of(v)));
}

void set_order(viewer *v, int order) {
    fk_playback playback = playback_of(v);
    bool once = playback.passes == passes_of_once(playback);
    playback.reverse = order & 1;
    playback.pingpong = order & 2;
    playback.passes = once ? passes_of_once(playback) : playback.passes;
    set_playback(v, playback);
}

static phrase say_loop(int from) {
    return from == FK_NONE ? say("Loop") : say("Loop from step %d", from);
}

static phrase say_then(const viewer *v, int clip) {
    return clip == FK_NONE ? say("Stop")
                           : say("Play %s", fk_clip_get(v->document.book, clip)->name);
}

static bool loops(fk_playback playback) {
    return !playback.passes && playback.then == FK_NONE;
}

phrase ending_label(const viewer *v) {
    fk_playback playback = playback_of(v);
    return loops(playback) ? say_loop(playback.loop_from) : say_then(v, playback.then);
}

void open_ending_menu(viewer *v, int unused) {
    (void)unused;
    fk_playback now = playback_of(v);
    int here = v->actor.player.step ? present_position(v) : FK_NONE;
    menu_open_for(v, DO_ENDING_MENU);
    menu_add(v, say_loop(FK_NONE).text, DO_LOOP, FK_NONE, loops(now) && now.loop_from == FK_NONE);
    if (loops(now) && now.loop_from != FK_NONE)
        menu_add(v, say_loop(now.loop_from).text, DO_LOOP, now.loop_from, true);
    if (here != FK_NONE && here != now.loop_from)
        menu_add(v, say_loop(here).text, DO_LOOP, here, false);
    for (int clip = FK_NONE; clip < fk_clip_count(v->document.book); clip++)
        if (clip != v->actor.player.clip)
            menu_add(v, say_then(v, clip).text, DO_THEN, clip, !loops(now) && now.then == clip);
}

void set_loop(viewer *v, int from) {
    fk_playback now = playback_of(v);
    set_playback(v, (fk_playback){now.reverse, now.pingpong, .then = FK_NONE, .loop_from = from});
}

void set_then(viewer *v, int clip) {
    fk_playback now = playback_of(v);
    int passes = now.passes ? now.passes : passes_of_once(now);
    set_playback(v, (fk_playback){now.reverse, now.pingpong, passes, clip, .loop_from = FK_NONE});
}

bool enter_passes(viewer *v, int unused, const char *text) {
    (void)unused;
    fk_playback playback = playback_of(v);
    playback.passes = most(whole(strtod(text, NULL)), 1);
    return set_playback(v, playback);
}
