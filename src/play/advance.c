/* Advancing by time, and pulling the events. An advance comes here when the inline short cut cannot
 * take it. Most of these still end at most one step, and are spared the general path. */
#include "play/advance.h"

#include "play/player.h"
#include "play/rules.h"

fk_entry fk_advance_begin(fk_player *player, fk_inputs *inputs, const fk_book *book) {
    int clip = player->clip;
    bool fresh = player->flags & FK_PLAYER_FRESH, quiet = fk_player_is_quiet(player);
    fk_player_set_flag(player, FK_PLAYER_FRESH | FK_PLAYER_QUIET, false);
    bool fired =
        inputs && (fresh || inputs->changed) && fk_rules_try(book, player, inputs, false, &quiet);
    return (fk_entry){fired ? clip : FK_NONE, fresh || fired, quiet};
}

fk_cursor fk_advance_cursor(const fk_player *player, const fk_inputs *inputs, const fk_book *book,
                            fk_entry entry) {
    return (fk_cursor){.book = book,
                       .player = *player,
                       .inputs = inputs ? *inputs : (fk_inputs){0},
                       .stage = entry.begins_clip ? FK_STAGE_STEP : FK_STAGE_NOTHING,
                       .from_clip = entry.from_clip,
                       .ruled = inputs != NULL,
                       .begins_clip = entry.begins_clip,
                       .quiet = entry.quiet};
}

void fk_advance_end(fk_player *player, fk_inputs *inputs, const fk_cursor *start,
                    fk_events *events) {
    fk_cursor end = *start;
    fk_events_within(events, fk_link_of(player, start->book));
    events->move = fk_cursor_run(&end);
    events->skips_link = start->begins_clip;
    if (start->begins_clip || end.covered) {
        events->count = events->pending = FK_EVENTS_REPLAYED;
        events->replay = (struct fk_replay){*start, *start};
    }
    *player = end.player;
    if (inputs)
        *inputs = end.inputs;
}

/* Takes an advance that ends no step and has its events in a list, or returns false. */
static bool stay_in_step(fk_player *player, fk_inputs *inputs, const fk_book *book, fk_entry entry,
                         fk_time distance, fk_events *events) {
    const fk_book_clip *clip = &book->clips.items[player->clip];
    if (distance < 0 || (player->left && distance >= player->left) ||
        (entry.begins_clip && (player->step || !clip->opening)))
        return false;
    const fk_link *link = fk_link_of(player, book);
    fk_time left = player->left ? player->left - distance : 0;
    fk_events_within(events, link);
    if (link->smooth)
        events->move = fk_move_within(link->sprite.step, player->left, left);
    if (entry.begins_clip) {
        events->count = events->pending = entry.quiet ? 1 : clip->opening_count;
        events->end = clip->opening + events->count;
        events->from_clip = entry.from_clip;
        events->skips_link = true;
    }
    if (inputs && inputs->set & book->buffered)
        fk_buffers_age(inputs, book, distance);
    player->left = left;
    return true;
}

/* Takes an advance that ends one step, where the guard may not pass but no rule fires after all.
 * Otherwise it changes nothing, and returns false. */
static bool pass_idle_rules(fk_player *player, fk_inputs *inputs, const fk_book *book, fk_time time,
                            fk_events *events) {
    fk_actor after = {*player, *inputs};
    bool quiet = false;
    if (inputs->set & book->buffered ||
        !fk_take_short_cut(&after.player, NULL, book, time, events) || !events->count)
        return false;
    fk_event_kind kind = events->link->events->kind;
    if (kind == FK_EVENT_FINISH ||
        fk_rules_try(book, &after.player, &after.inputs, kind == FK_EVENT_LOOP, &quiet))
        return false;
    *player = after.player;
    *inputs = after.inputs;
    return true;
}

static void advance_by(fk_player *player, fk_inputs *inputs, const fk_book *book, fk_time time,
                       bool is_tick, fk_events *events) {
    uint16_t remainder;
    if (player->clip == FK_NONE) {
        fk_events_within(events, NULL);
        fk_scale_time(player, time, &remainder);
        player->remainder = remainder;
        return;
    }
    fk_entry entry = fk_advance_begin(player, inputs, book);
    if (is_tick && entry.begins_clip && !fk_player_time(player, book))
        time = 0;
    fk_time distance = fk_scale_time(player, time, &remainder);
    if (!stay_in_step(player, inputs, book, entry, distance, events) &&
        (entry.begins_clip || !(fk_take_short_cut(player, inputs, book, time, events) ||
                                (inputs && pass_idle_rules(player, inputs, book, time, events))))) {
        fk_cursor start = fk_advance_cursor(player, inputs, book, entry);
        start.distance = distance;
        start.timed = true;
        fk_advance_end(player, inputs, &start, events);
    }
    player->remainder = remainder;
    if (is_tick && events->count && player->left)
        events->skips_link = true; /* That step was left, and the last tick tested its boxes. */
}

fk_events fk_player_advance_call(fk_player *player, const fk_book *book, fk_time time) {
    fk_events events;
    advance_by(player, NULL, book, time, false, &events);
    return events;
}

fk_events(fk_player_tick)(fk_player *player, const fk_book *book) {
    fk_events events;
    advance_by(player, NULL, book, book->tick, true, &events);
    return events;
}

fk_events(fk_actor_advance)(fk_actor *actor, const fk_book *book, fk_time time) {
    fk_events events;
    advance_by(&actor->player, &actor->inputs, book, time, false, &events);
    return events;
}

fk_events(fk_actor_tick)(fk_actor *actor, const fk_book *book) {
    fk_events events;
    advance_by(&actor->player, &actor->inputs, book, book->tick, true, &events);
    return events;
}

bool(fk_events_next)(fk_events *events, fk_event *event) {
    if (events->pending == FK_EVENTS_REPLAYED)
        return fk_cursor_next_event(&events->replay.now, event);
    if (!events->pending)
        return false;
    fk_events_take_listed(events, event);
    return true;
}
