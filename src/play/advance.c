/* Advances a player by time, and gives out its events. An advance comes here when the inline short
 * cut cannot handle it. Most of these end at most one step, so they still avoid the general
 * code. */
#include "play/advance.h"

#include "play/player.h"
#include "play/rules.h"

fk_entry fk_advance_begin(fk_player *player, fk_inputs *inputs, const fk_book *book) {
    int clip = player->clip;
    bool fresh = player->flags & FK_PLAYER_FRESH, quiet = fk_player_is_quiet(player);
    fk_player_set_flag(player, FK_PLAYER_FRESH | FK_PLAYER_QUIET, false);
    bool fired = inputs && (fresh || inputs->changed) &&
                 fk_rules_try(book, player, inputs, false, &quiet, NULL);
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

static fk_vec2 add_smooth_move(fk_vec2 move, const fk_link *from, fk_time left_before,
                               const fk_link *to, fk_time left_after) {
    fk_vec2 before = fk_smooth_move(from->sprite.step, left_before);
    fk_vec2 after = fk_smooth_move(to->sprite.step, left_after);
    return (fk_vec2){move.x - before.x + after.x, move.y - before.y + after.y};
}

static void age_presses(fk_inputs *inputs, const fk_book *book, fk_time time) {
    if (inputs && inputs->set & book->buffered)
        fk_buffers_age(inputs, book, time);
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
        events->move = add_smooth_move(events->move, link, player->left, link, left);
    if (entry.begins_clip) {
        events->count = events->pending = entry.quiet ? 1 : clip->opening_count;
        events->end = clip->opening + events->count;
        events->from_clip = entry.from_clip;
        events->skips_link = true;
    }
    age_presses(inputs, book, distance);
    player->left = left;
    return true;
}

/* Updates the inputs for the move to the next step. Returns false if a rule may fire there. */
static bool pass_rules(const fk_player *player, fk_inputs *inputs, const fk_book *book,
                       const fk_link *link) {
    fk_actor after = {{.left = 1, .clip = link->next_clip, .step = link->next_step}, *inputs};
    fk_event_kind kind = link->events->kind;
    bool quiet = false;
    age_presses(&after.inputs, book, player->left);
    if (!fk_guard_passes(&link->guard, &after.inputs) &&
        (kind == FK_EVENT_FINISH ||
         fk_rules_try(book, &after.player, &after.inputs, kind == FK_EVENT_LOOP, &quiet, NULL)))
        return false;
    *inputs = after.inputs;
    return true;
}

/* Takes an advance that ends one step and fires no rule, or changes nothing and returns false. */
static bool end_one_step(fk_player *player, fk_inputs *inputs, const fk_book *book,
                         fk_time distance, fk_events *events) {
    const fk_link *link = fk_link_of(player, book);
    if (!link->events || player->flags || !player->left || distance < player->left)
        return false;
    const fk_link *next = &book->tables.links[link->next_clip][link->next_step];
    fk_time beyond = distance - player->left;
    fk_time left = (link->next_hold ? link->next_hold : next->sprite.step->hold) - beyond;
    if (left <= 0 || (inputs && !pass_rules(player, inputs, book, link)))
        return false;
    age_presses(inputs, book, beyond);
    fk_events_across(events, link, fk_time_to_step_end(player));
    if (!link->next_hold)
        events->move = add_smooth_move(events->move, link, player->left, next, left);
    player->clip = link->next_clip;
    player->step = link->next_step;
    player->left = left;
    return true;
}

/* A tick that leaves a step does not test its boxes, since the tick before did. */
static bool leaves_step(const fk_player *player, int event_count) {
    return event_count && player->left;
}

static fk_events advance_generally(fk_player *player, fk_inputs *inputs, const fk_book *book,
                                   fk_entry entry, fk_time time, bool is_tick) {
    fk_events events;
    fk_events_within(&events, NULL);
    uint16_t remainder;
    fk_cursor start = fk_advance_cursor(player, inputs, book, entry);
    start.distance = fk_scale_time(player, time, &remainder);
    start.timed = true;
    if (player->clip != FK_NONE)
        fk_advance_end(player, inputs, &start, &events);
    player->remainder = remainder;
    events.skips_link |= is_tick && leaves_step(player, events.count);
    return events;
}

static fk_events advance_by(fk_player *player, fk_inputs *inputs, const fk_book *book, fk_time time,
                            bool is_tick) {
    if (player->clip == FK_NONE)
        return advance_generally(player, inputs, book, (fk_entry){0}, time, is_tick);
    fk_entry entry = fk_advance_begin(player, inputs, book);
    if (is_tick && entry.begins_clip && !fk_player_time(player, book))
        time = 0;
    uint16_t remainder;
    fk_time distance = fk_scale_time(player, time, &remainder);
    fk_events events;
    if (!stay_in_step(player, inputs, book, entry, distance, &events) &&
        (entry.begins_clip || !end_one_step(player, inputs, book, distance, &events)))
        return advance_generally(player, inputs, book, entry, time, is_tick);
    player->remainder = remainder;
    events.skips_link |= is_tick && leaves_step(player, events.count);
    return events;
}

fk_events fk_player_advance_call(fk_player *player, const fk_book *book, fk_time time) {
    return advance_by(player, NULL, book, time, false);
}

fk_events(fk_player_tick)(fk_player *player, const fk_book *book) {
    return advance_by(player, NULL, book, book->tick, true);
}

fk_events(fk_actor_advance)(fk_actor *actor, const fk_book *book, fk_time time) {
    return advance_by(&actor->player, &actor->inputs, book, time, false);
}

fk_events(fk_actor_tick)(fk_actor *actor, const fk_book *book) {
    return advance_by(&actor->player, &actor->inputs, book, book->tick, true);
}

bool(fk_events_next)(fk_events *events, fk_event *event) {
    if (events->pending == FK_EVENTS_REPLAYED)
        return fk_cursor_next_event(&events->replay.now, event);
    if (!events->pending)
        return false;
    fk_events_take_listed(events, event);
    return true;
}
