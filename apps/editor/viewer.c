/* What happens to a viewer by itself: loads, and the passing of time. */
#include "editor/tools/tools.h"

#include "export/choices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTICE_TIME (FK_SECOND * 3 / 2)
#define REST_TIME (FK_SECOND / 2)
#define PLAYHEAD_TIME (FK_SECOND / 30)
#define SHORTEST_FRAME (FK_SECOND / 120)

const fk_clip *viewer_clip(const viewer *v) {
    return fk_clip_get(v->document.book, v->actor.player.clip);
}

fk_sprite viewer_sprite(const viewer *v) {
    return viewer_clip(v) ? viewer_step_sprite(v, v->actor.player.step)
                          : fk_drawing_sprite(v->document.book, v->drawing);
}

double viewer_zoom(const viewer *v) {
    fk_area stage = v->layout.stage;
    int margin = least(stage.width, stage.height) / 20;
    fk_rect extent = stage_extent(v);
    fk_area room = area_inset(stage, margin, margin);
    double fit = zoom_to_fit(extent.width, extent.height, room);
    if (v->tools.tool == TOOL_SHEET &&
        fit < 3) /* To pick cells, size matters more than evenness. */
        fit = fmax(fit, zoom_to_fit(extent.width / 2, extent.height / 2, room) / 2);
    return v->zoom > 0 ? v->zoom : fmin(fit, 32);
}

int viewer_row_count(const viewer *v, enum scroller list) {
    const fk_book *book = v->document.book;
    if (list == LIST_CLIPS)
        return v->tree.row_count;
    if (list == LIST_CHARACTER)
        return v->has_facings + fk_slot_count(book);
    return fk_input_count(book) + fk_rule_count(book);
}

fk_area viewer_list_area(const viewer *v, enum scroller list) {
    if (list == LIST_CHARACTER)
        return v->layout.character;
    return list == LIST_CLIPS ? clips_list_area(v) : v->layout.rules;
}

void viewer_reveal(viewer *v, enum scroller list, int row) {
    int rows = rows_in(viewer_list_area(v, list)), *scrolled = &v->widgets.scrolled[list];
    int range = most(viewer_row_count(v, list) - rows, 0) * ROW;
    *scrolled = clamp(least(*scrolled, range), (row - rows + 1) * ROW, row * ROW);
}

void viewer_pan(viewer *v, int x, int y) {
    double zoom = viewer_zoom(v);
    fk_rect extent = stage_extent(v);
    int reach_x = most(whole((v->layout.stage.width + extent.width * zoom) / 2) - ROW, 0);
    int reach_y = most(whole((v->layout.stage.height + extent.height * zoom) / 2) - ROW, 0);
    v->pan_x = clamp(v->pan_x + x, -reach_x, reach_x);
    v->pan_y = clamp(v->pan_y + y, -reach_y, reach_y);
}

/* Brings up to date what follows from the clip: its extent, and its row's being in sight. */
static void follow_clip(viewer *v) {
    tools_follow(v);
    int clip = v->actor.player.clip, shown = viewer_clip(v) ? clip : v->drawing;
    if (shown != v->measured) {
        v->extent = measure_clip(v);
        viewer_pan(v, 0, 0);
    }
    if (clip != v->revealed)
        clips_reveal(v);
    v->measured = shown;
    v->revealed = clip;
}

static void lay_out(viewer *v, int width, int height) {
    layout_kind tab = v->tools.inspects ? LAYOUT_INSPECTOR_TAB : LAYOUT_CLIPS_TAB;
    v->layout = layout_of(width, height, viewer_row_count(v, LIST_RULES),
                          viewer_row_count(v, LIST_CHARACTER), is_editing(v) ? tab : LAYOUT_VIEWER);
    v->measured = FK_NONE;
    follow_clip(v);
}

void viewer_resize(viewer *v, int width, int height) {
    v->revealed = FK_NONE;
    lay_out(v, width, height);
}

static void take_new_book(viewer *v) {
    v->edition++;
    v->fired.count = 0;
    tree_build(&v->tree, v->document.book);
    v->has_facings = fk_book_has_facings(v->document.book);
    v->slot = clamp(v->slot, 0, fk_slot_count(v->document.book) - 1);
    if (!v->offers_save_as) /* A failed save can itself touch a watched folder, and cause a load. */
        v->refusal.status = FK_OK;
    v->drawing = clamp(v->drawing, 0, fk_drawing_count(v->document.book) - 1);
    lay_out(v, v->layout.window.width, v->layout.window.height);
}

static void take_notice(viewer *v) {
    const char *notice = files_state(v)->notice;
    snprintf(v->remark.message, sizeof v->remark.message, "%s", notice ? notice : "");
}

static void start_afresh(viewer *v) {
    v->actor = fk_actor_start(v->document.book, 0);
    v->options |= OPTION_WARNINGS | OPTION_RULES;
    v->zoom = 0;
    v->notice = 0;
    v->offers_save_as = false;
    take_notice(v);
    v->held = (target){0};
    v->widgets.question.count = 0;
    v->drawing = v->pan_x = v->pan_y = v->slot = 0;
    memset(v->widgets.scrolled, 0, sizeof v->widgets.scrolled);
    v->direction = (fk_vec2){0};
    v->outfit = (fk_outfit){0};
    v->lost_clip[0] = 0;
    v->revealed = FK_NONE;
    tree_free(&v->tree);
    widgets_free(&v->widgets);
    tools_reset(&v->tools);
    take_new_book(v);
}

static bool start(viewer *v, const char *path, const char *part, const fk_load_options *options,
                  bool edits) {
    *v = (viewer){.options = OPTION_PIVOT | OPTION_BOXES | OPTION_POINTS | OPTION_REPEAT,
                  .pointer_x = -1};
    if (!document_open(&v->document, path, part, options, edits))
        return false;
    start_afresh(v);
    return true;
}

bool viewer_open(viewer *v, const char *path, const char *part, const fk_load_options *options) {
    return start(v, path, part, options, false);
}

bool viewer_edit(viewer *v, const char *path, const char *part, const fk_load_options *options) {
    return start(v, path, part, options, true);
}

void viewer_close(viewer *v) {
    free(v->dropped);
    free(v->replaced);
    v->dropped = v->replaced = NULL;
    fk_arena_free(&v->listing.arena);
    tree_free(&v->tree);
    widgets_free(&v->widgets);
    tools_reset(&v->tools);
    document_close(&v->document);
}

void viewer_replace(viewer *v, const document *opened) {
    document_close(&v->document);
    v->document = *opened;
    start_afresh(v);
}

static void keep_place(viewer *v, const fk_book *old) {
    const fk_book *book = v->document.book;
    const fk_clip *before = fk_clip_get(old, v->actor.player.clip);
    int step = v->actor.player.step;
    bool kept = fk_actor_reload(&v->actor, old, book);
    const fk_step *same = fk_step_get(book, v->actor.player.clip, step);
    if (kept && same && is_editing(v) && fk_player_is_paused(&v->actor.player))
        fk_player_seek(&v->actor.player, book, same->start); /* An edit may have changed holds. */
    fk_outfit_reload(&v->outfit, old, book);
    int returned = *v->lost_clip ? fk_clip_find(book, v->lost_clip) : FK_NONE;
    if (returned != FK_NONE) {
        fk_player_switch(&v->actor.player, book, returned);
        v->lost_clip[0] = 0;
    } else if (!kept && before && !*v->lost_clip) {
        snprintf(v->lost_clip, sizeof v->lost_clip, "%s", before->name);
    }
}

void viewer_tell(viewer *v, const char *message) {
    v->message = say("%s", message);
    v->notice = NOTICE_TIME + (fk_time)strlen(message) * FK_SECOND / 20;
}

static void follow_book(viewer *v, const fk_book *old, int warned) {
    keep_place(v, old);
    if (v->document.warnings.count > warned)
        v->options |= OPTION_WARNINGS;
    take_new_book(v);
}

fk_reload viewer_watch(viewer *v) {
    viewer_take_book(v); /* The update frees the books before this one. */
    int warned = v->document.warnings.count;
    const fk_book *old = v->document.book;
    fk_reload result = document_update(&v->document);
    if (result == FK_RELOAD_FAILED)
        v->notice = 0;
    if (result == FK_RELOAD_DONE)
        viewer_tell(v, "Reloaded");
    if (v->document.book != old)
        follow_book(v, old, warned);
    files_ask_about_conflict(v);
    return result;
}

void viewer_take_book(viewer *v) {
    int warned = v->document.warnings.count;
    const fk_book *old = v->document.book;
    if (document_follow_editing(&v->document))
        follow_book(v, old, warned);
}

/* A clip that has only been renamed stays at its step. */
static void go_to_edited(viewer *v, int clip, fk_player before) {
    const fk_book *book = v->document.book;
    const fk_step *step = *v->lost_clip ? fk_step_get(book, clip, before.step) : NULL;
    if (clip != v->actor.player.clip) {
        fk_player_restart(&v->actor.player, book, clip);
        v->options &= ~OPTION_RULES;
    }
    if (step)
        fk_player_seek(&v->actor.player, book, step->start);
    fk_player_pause(&v->actor.player, fk_player_is_paused(&before));
    v->lost_clip[0] = 0;
    follow_clip(v);
}

bool viewer_take_edit(viewer *v, bool done, const fk_error *error) {
    const editing_state *state = files_state(v);
    fk_player before = v->actor.player;
    viewer_take_book(v);
    if (!done) {
        files_refuse(v, "Nothing was changed", error);
        return false;
    }
    v->refusal.status = FK_OK;
    v->notice = 0; /* It may say "Saved". */
    take_notice(v);
    if (fk_clip_get(v->document.book, state->clip))
        go_to_edited(v, state->clip, before);
    return true;
}

static bool follows_rules(const viewer *v) {
    return v->options & OPTION_RULES && fk_rule_count(v->document.book);
}

static bool is_repeating(const viewer *v) {
    const fk_clip *clip = viewer_clip(v);
    return v->options & OPTION_REPEAT && !follows_rules(v) && clip && clip->loop_from == FK_NONE;
}

bool viewer_is_playing(const viewer *v) {
    const fk_player *player = &v->actor.player;
    return !fk_player_is_paused(player) && (!fk_player_is_finished(player) || is_repeating(v));
}

void viewer_advance(viewer *v, fk_time time) {
    const fk_book *book = v->document.book;
    fk_player *player = &v->actor.player;
    v->notice = v->notice > time ? v->notice - time : 0;
    v->widgets.until_tip = v->widgets.until_tip > time ? v->widgets.until_tip - time : 0;
    fk_player_stop_at_end(player, book, is_repeating(v));
    bool resting = viewer_is_playing(v) && fk_player_is_finished(player);
    v->rested = resting ? v->rested + time : 0;
    if (v->rested >= REST_TIME)
        fk_player_restart(player, book, player->clip);
    else if (follows_rules(v))
        advance_and_explain(&v->actor, book, time, &v->fired);
    else
        fk_player_advance(player, book, time);
    follow_clip(v);
}

static fk_time sooner(fk_time a, fk_time b) {
    return a < b ? a : b;
}

fk_time viewer_time_unchanged(const viewer *v) {
    const fk_player *player = &v->actor.player;
    const fk_clip *clip = viewer_clip(v);
    fk_time time = v->notice ? v->notice : INT64_MAX;
    if (v->widgets.until_tip)
        time = sooner(time, v->widgets.until_tip);
    if (!clip || !viewer_is_playing(v))
        return time;
    if (fk_player_is_finished(player))
        return sooner(time, REST_TIME - v->rested);
    if (clip->step_count == 1 && clip->loop_from == 0 && !follows_rules(v))
        return time;
    fk_time step_end = player->left * FK_SPEED_NORMAL / player->speed;
    if (clip->step_count > 1)
        time = sooner(time, PLAYHEAD_TIME);
    return sooner(time, step_end > SHORTEST_FRAME ? step_end : SHORTEST_FRAME);
}
