/* A trip is one advance, measured in the clips' own time. The player takes it at once, skipping
 * whole laps; its events take it again, a boundary at a time, as they are pulled. */
#ifndef FK_PLAY_TRIP_H
#define FK_PLAY_TRIP_H

#include <flickbook/player.h>

typedef struct fk_replay fk_trip;

/* fk_trip.stage: what is next to report of the step that was just entered. */
enum { FK_STAGE_NOTHING = -1, FK_STAGE_STEP, FK_STAGE_FIRST_EVENT };

/* What happened at a step boundary. */
typedef struct fk_crossing {
    fk_event_kind kind;   /* LOOP, FINISH, or STEP for a boundary within a clip */
    int clip, step;       /* that was left */
    const fk_step *moved; /* whose movement counts, or counts against when going backwards */
} fk_crossing;

/* Goes to the next boundary and over it; or goes as far as is left, and returns false. */
bool fk_trip_cross(fk_trip *trip, fk_crossing *crossing);

/* Moves a player `distance` flicks along its clips. With `inputs`, it follows the rules. */
fk_events fk_trip_take(const fk_book *book, fk_player *player, fk_inputs *inputs, fk_time distance);

/* The same for a time on the caller's clock, to which the player's speed and pause apply. */
fk_events fk_trip_take_time(const fk_book *book, fk_player *player, fk_inputs *inputs,
                            fk_time time);

/* When, on the caller's clock, the trip had come as far as it has. */
fk_time fk_trip_clock(const fk_trip *trip);

#endif
