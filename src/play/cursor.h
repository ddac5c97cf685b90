/* The general path of an advance, which is measured in the clips' own time. The player takes it at
 * once, skipping whole laps. Its events replay it, a boundary at a time, as they are pulled.
 *
 * An fk_cursor is a place on the way. Its `distance` is still to go, and is negative backwards. Its
 * `stage`, `begins_clip`, `from_clip` and `quiet` are about the step that was last entered. */
#ifndef FK_PLAY_CURSOR_H
#define FK_PLAY_CURSOR_H

#include <flickbook/player.h>

/* fk_cursor.stage: what is next to report of the step. */
enum { FK_STAGE_NOTHING = -1, FK_STAGE_STEP, FK_STAGE_FIRST_EVENT };

/* What happened at a step boundary. */
typedef struct fk_crossing {
    fk_event_kind kind; /* LOOP, FINISH, or STEP for a boundary within a clip */
    int clip, step;     /* that was left */
} fk_crossing;

/* Goes to the next boundary and over it; or goes as far as is left, and returns false. */
bool fk_cursor_cross(fk_cursor *cursor, fk_crossing *crossing);

/* Goes all the way, and returns the movement. */
fk_vec2 fk_cursor_run(fk_cursor *cursor);

/* Goes as far as the next event, or returns false. */
bool fk_cursor_next_event(fk_cursor *cursor, fk_event *event);

/* How far a smooth step has moved when it has `left` to go. Any other step gives zero. Adding a few
 * of these is exact. */
fk_vec2 fk_smooth_move(const fk_step *step, fk_time left);

/* Turns the caller's time into a distance, by the player's speed and pause. The fraction of a flick
 * that is left over belongs to the clock: no change of step or clip touches it. */
fk_time fk_scale_time(const fk_player *player, fk_time time, uint16_t *remainder);

/* Finds a cycle by marking a place and waiting to come back to it. It starts zeroed. */
typedef struct fk_lap_finder {
    fk_player player;
    uint32_t set;
    int32_t draws;
    fk_time covered;
    uint64_t count; /* of the places seen since the search began */
} fk_lap_finder;

/* Shows the finder a cursor that has just crossed a boundary. True if it is back at the mark, from
 * where the same lap will follow again and again until a buffered press runs out. */
bool fk_laps_close(fk_lap_finder *laps, const fk_cursor *cursor);

/* Whether the mark is at the place that was last shown. Moving it at every power of two finds a
 * cycle of any length (Brent's method). */
static inline bool fk_laps_marked(const fk_lap_finder *laps) {
    return !(laps->count & (laps->count - 1));
}

/* After a lap has closed, skips as many more as it can, up to `most`, and returns how many. */
int64_t fk_laps_skip(fk_lap_finder *laps, fk_cursor *cursor, int64_t most);

#endif
