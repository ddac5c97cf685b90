/* The short cuts of player.h, which includes this. Nothing here is for use.
 *
 * Most advances end no step, or end one in a way that the builder has worked out. Such an advance
 * is taken inline, and any other calls the library. This is compiled with the game's flags, so it
 * has only integer arithmetic. No call is given the address of the game's fk_events or fk_event,
 * so that they can stay in registers. */
#ifndef FLICKBOOK_DETAIL_ADVANCE_H
#define FLICKBOOK_DETAIL_ADVANCE_H

#if defined(__GNUC__)
#define FK_SHORT_CUT static inline __attribute__((always_inline))
#define FK_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define FK_SHORT_CUT static inline
#define FK_RARELY(condition) (condition)
#endif

FK_BEGIN_C

/* This is the `count` of events that are in no list, and are found by replaying the advance. */
enum { FK_EVENTS_REPLAYED = -1 };

FK_SHORT_CUT const fk_link *fk_link_of(const fk_player *player, const fk_book *book) {
    return &fk_tables_of(book)->links[player->clip][player->step];
}

/* On the caller's clock, for a player that is running forwards. */
FK_SHORT_CUT fk_time fk_time_to_step_end(const fk_player *player) {
    return (player->left * FK_SPEED_NORMAL - player->remainder - 1) / player->speed + 1;
}

/* Makes the events of an advance that stayed within a step. It leaves `replay` unset, as it is
 * never read and clearing it would double the cost of an advance. */
FK_SHORT_CUT void fk_events_within(fk_events *events, const fk_link *link) {
    events->move.x = events->move.y = 0;
    events->link = link;
    events->end = NULL;
    events->at = events->count = events->pending = 0;
    events->from_clip = FK_NONE;
    events->skips_link = false;
#ifdef __clang_analyzer__ /* It objects to copying a struct that is partly unset. */
    __builtin_memset(&events->replay, 0, sizeof events->replay);
#endif
}

/* Makes the events of an advance that took a step's way on at the time `at`, and ended no other. */
FK_SHORT_CUT void fk_events_across(fk_events *events, const fk_link *link, fk_time at) {
    fk_events_within(events, link);
    events->move = link->move;
    events->end = link->events + link->event_count;
    events->at = at;
    events->count = events->pending = link->event_count;
    events->from_clip = link->events->clip;
}

/* Takes an advance by the tables, or changes nothing and returns false. `inputs` is NULL for a
 * player that follows no rules. */
FK_SHORT_CUT bool fk_take_short_cut(fk_player *player, const fk_inputs *inputs, const fk_book *book,
                                    fk_time time, fk_events *events) {
    const fk_tables *tables = fk_tables_of(book);
    if (FK_RARELY(player->flags) || FK_RARELY((uint64_t)time >> 31) ||
        (inputs && FK_RARELY(inputs->changed | (inputs->set & tables->buffered))) ||
        (FK_RARELY(tables->has_smooth) && fk_link_of(player, book)->smooth))
        return false;

    int64_t speed = player->speed, distance = time, remainder = player->remainder;
    if (speed != FK_SPEED_NORMAL) {
        if (FK_RARELY(speed < 0))
            return false;
        remainder += time * speed;
        distance = (int64_t)((uint64_t)remainder / FK_SPEED_NORMAL);
        remainder -= distance * FK_SPEED_NORMAL;
    }
    fk_time left = player->left - distance;
    if (left > 0) {
        fk_events_within(events, fk_link_of(player, book));
    } else {
        const fk_link *link = fk_link_of(player, book);
        left += link->next_hold;
        if (FK_RARELY(left <= 0) || FK_RARELY(!player->left) ||
            (inputs && FK_RARELY(!fk_guard_passes(&link->guard, inputs))))
            return false;
        fk_events_across(events, link, fk_time_to_step_end(player));
        player->clip = link->next_clip;
        player->step = link->next_step;
    }
    player->left = left;
    player->remainder = (uint16_t)remainder;
    return true;
}

/* Clang would have a call write straight into the game's events, which must then stay in memory on
 * the short cut too. A copy by fields prevents that. GCC has no need of one, and makes it slowly.
 */
#if defined(__clang__) && !defined(__clang_analyzer__)
FK_SHORT_CUT fk_events fk_events_from_call(fk_events returned) {
    fk_events events;
    events.move = returned.move;
    events.link = returned.link;
    events.end = returned.end;
    events.at = returned.at;
    events.count = returned.count;
    events.pending = returned.pending;
    events.from_clip = returned.from_clip;
    events.skips_link = returned.skips_link;
    if (returned.count == FK_EVENTS_REPLAYED)
        events.replay = returned.replay;
    return events;
}
#else
#define fk_events_from_call(returned) returned
#endif

FK_SHORT_CUT fk_events fk_player_advance(fk_player *player, const fk_book *book, fk_time time) {
    fk_events events;
    if (fk_take_short_cut(player, NULL, book, time, &events))
        return events;
    return fk_events_from_call(fk_player_advance_call(player, book, time));
}

FK_SHORT_CUT fk_events fk_player_tick_inline(fk_player *player, const fk_book *book) {
    fk_events events;
    if (!fk_take_short_cut(player, NULL, book, fk_tables_of(book)->tick, &events))
        return fk_events_from_call(fk_player_tick(player, book));
    events.skips_link = events.count != 0;
    return events;
}

FK_SHORT_CUT void fk_events_take_listed(fk_events *events, fk_event *event) {
    *event = *(events->end - events->pending--);
    event->at = events->at;
    event->from_clip = event->begins_clip ? events->from_clip : FK_NONE;
}

FK_SHORT_CUT bool fk_events_next_inline(fk_events *events, fk_event *event) {
    if (!events->pending)
        return false;
    if (!FK_RARELY(events->pending < 0)) {
        fk_events_take_listed(events, event);
        return true;
    }
    fk_events copy;
    fk_event found;
    copy.pending = FK_EVENTS_REPLAYED;
    copy.replay.now = events->replay.now;
    if (!fk_events_next(&copy, &found))
        return false;
    events->replay.now = copy.replay.now;
    *event = found;
    return true;
}

FK_SHORT_CUT fk_sprite fk_player_sprite_inline(const fk_player *player, const fk_book *book) {
    return fk_link_of(player, book)->sprite;
}

/* Each of these is also an exported call, whose address a program can take. */
#define fk_player_tick(...) fk_player_tick_inline(__VA_ARGS__)
#define fk_events_next(...) fk_events_next_inline(__VA_ARGS__)
#define fk_player_sprite(...) fk_player_sprite_inline(__VA_ARGS__)

FK_END_C
#endif
