/* Pulling the events of an advance. */
#include "play/position.h"
#include "play/trip.h"

static fk_event event_now(const fk_trip *trip, fk_event_kind kind, int clip, int step) {
    return (fk_event){kind, fk_trip_clock(trip), clip, step, FK_NONE, ""};
}

static fk_event next_of_step(fk_trip *trip) {
    const fk_step *step = fk_player_step(&trip->player, trip->book);
    fk_event event = event_now(trip, FK_EVENT_STEP, trip->player.clip, trip->player.step);
    if (trip->stage >= FK_STAGE_FIRST_EVENT) {
        event.kind = FK_EVENT_NAMED;
        event.id = step->events[trip->stage - FK_STAGE_FIRST_EVENT];
        event.name = trip->book->events.items[event.id];
    }
    trip->stage = trip->stage < step->event_count ? trip->stage + 1 : FK_STAGE_NOTHING;
    return event;
}

bool fk_events_next(fk_events *events, fk_event *event) {
    fk_trip *trip = &events->replay;
    if (!trip->book)
        return false;
    if (trip->stage == FK_STAGE_NOTHING) {
        fk_crossing crossing;
        if (!fk_trip_cross(trip, &crossing)) {
            trip->book = NULL;
            return false;
        }
        if (crossing.kind != FK_EVENT_STEP) {
            *event = event_now(trip, crossing.kind, crossing.clip, crossing.step);
            return true;
        }
    }
    *event = next_of_step(trip);
    return true;
}
