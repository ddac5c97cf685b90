#include "play/trip.h"

#include "base/time.h"
#include "play/position.h"
#include "play/rules.h"

static bool try_rules(fk_trip *trip, bool looped) {
    return trip->ruled && fk_rules_try(trip->book, &trip->player, &trip->inputs, looped);
}

/* Says whether a step was entered. Rules come before `then`, and are tried again after it. */
static bool finish_clip(fk_trip *trip) {
    fk_player *player = &trip->player;
    int next = fk_player_clip(player, trip->book)->next;
    player->left = 0;
    if (try_rules(trip, false))
        return true;
    if (next == FK_NONE || player->flags & FK_PLAYER_STOPPING)
        return false;
    fk_player_enter_clip(player, trip->book, next);
    try_rules(trip, false);
    return true;
}

static bool cross_forwards(fk_trip *trip, fk_crossing *crossing) {
    fk_player *player = &trip->player;
    if (!player->left)
        return false;
    if (trip->distance < player->left) {
        player->left -= trip->distance;
        return false;
    }
    trip->distance -= player->left;
    trip->covered += player->left;
    crossing->moved = fk_player_step(player, trip->book);

    const fk_clip *clip = fk_player_clip(player, trip->book);
    bool at_end = player->step + 1 == clip->step_count, entered = true;
    if (at_end && (clip->loop_from == FK_NONE || player->flags & FK_PLAYER_STOPPING)) {
        crossing->kind = FK_EVENT_FINISH;
        entered = finish_clip(trip);
    } else {
        crossing->kind = at_end ? FK_EVENT_LOOP : FK_EVENT_STEP;
        fk_player_enter_step(player, trip->book, at_end ? clip->loop_from : player->step + 1);
        try_rules(trip, at_end);
    }
    trip->stage = entered ? FK_STAGE_STEP : FK_STAGE_NOTHING;
    return true;
}

/* A step holds its own start, so the boundary lies one flick before that. */
static bool cross_backwards(fk_trip *trip, fk_crossing *crossing) {
    fk_player *player = &trip->player;
    fk_time into = fk_player_step(player, trip->book)->hold - player->left;
    int before = fk_player_step_before(player, trip->book, player->step);
    if (-trip->distance <= into || before == FK_NONE) {
        player->left += FK_MIN(-trip->distance, into);
        return false;
    }
    trip->distance += into + 1;
    trip->covered += into + 1;
    crossing->kind = before < player->step ? FK_EVENT_STEP : FK_EVENT_LOOP;
    player->step = before;
    player->left = 1;
    crossing->moved = fk_player_step(player, trip->book);
    trip->stage = FK_STAGE_STEP;
    return true;
}

bool fk_trip_cross(fk_trip *trip, fk_crossing *crossing) {
    crossing->clip = trip->player.clip;
    crossing->step = trip->player.step;
    return trip->distance < 0 ? cross_backwards(trip, crossing) : cross_forwards(trip, crossing);
}

/* Unsigned, so that an absurd total wraps rather than overflows. */
typedef struct move_total {
    uint64_t x, y;
} move_total;

static void add_move(move_total *total, const fk_step *step) {
    total->x += (uint64_t)(step->flip & FK_FLIP_X ? -step->move_x : step->move_x);
    total->y += (uint64_t)(step->flip & FK_FLIP_Y ? -step->move_y : step->move_y);
}

/* A boundary to recognise again. The inputs stay as they are during a trip, so what followed it
 * once will follow it for ever. */
typedef struct landmark {
    fk_player player;
    fk_time covered;
    move_total moved;
} landmark;

static bool is_at_landmark(const fk_trip *trip, const landmark *mark) {
    return trip->player.left == mark->player.left && trip->player.step == mark->player.step &&
           trip->player.clip == mark->player.clip;
}

static void skip_laps(fk_trip *trip, const landmark *mark, move_total *moved) {
    fk_time lap = trip->covered - mark->covered, laps = trip->distance / lap;
    uint64_t times = (uint64_t)(laps < 0 ? -laps : laps);
    trip->distance -= laps * lap;
    moved->x += times * (moved->x - mark->moved.x);
    moved->y += times * (moved->y - mark->moved.y);
}

/* Moving the landmark at every power of two finds a cycle of any length (Brent's method). */
static fk_vec2 run_to_end(fk_trip *trip) {
    int64_t sign = trip->distance < 0 ? -1 : 1;
    move_total moved = {0};
    if (sign < 0 && !trip->player.left) /* its last step had ended, and now has not */
        add_move(&moved, fk_player_step(&trip->player, trip->book));

    landmark mark = {.player.clip = FK_NONE};
    fk_crossing crossing;
    for (uint64_t count = 1; fk_trip_cross(trip, &crossing); count++) {
        add_move(&moved, crossing.moved);
        if (is_at_landmark(trip, &mark))
            skip_laps(trip, &mark, &moved);
        else if (!(count & (count - 1)))
            mark = (landmark){trip->player, trip->covered, moved};
    }
    return (fk_vec2){(float)(int64_t)(moved.x * (uint64_t)sign),
                     (float)(int64_t)(moved.y * (uint64_t)sign)};
}

static void set_off(fk_trip *trip) {
    bool entered = trip->player.flags & FK_PLAYER_FRESH;
    fk_player_set_flag(&trip->player, FK_PLAYER_FRESH, false);
    if (entered || trip->inputs.changed)
        entered |= try_rules(trip, false);
    trip->stage = entered ? FK_STAGE_STEP : FK_STAGE_NOTHING;
}

fk_events fk_trip_take(const fk_book *book, fk_player *player, fk_inputs *inputs,
                       fk_time distance) {
    fk_events events = {.replay = {.player = *player, .distance = distance}};
    if (player->clip == FK_NONE)
        return events;
    events.replay.book = book;
    if (inputs) {
        events.replay.inputs = *inputs;
        events.replay.ruled = true;
    }
    set_off(&events.replay);

    fk_trip trip = events.replay;
    events.move = run_to_end(&trip);
    *player = trip.player;
    if (inputs)
        *inputs = trip.inputs;
    if (!trip.covered && events.replay.stage == FK_STAGE_NOTHING)
        events.replay.book = NULL;
    return events;
}

static int64_t divide_down(int64_t amount, int64_t divisor) {
    return amount / divisor - (amount % divisor < 0);
}

/* time * speed, with the fraction of a flick carried in the player, and split so as not to
 * overflow. The remainder belongs to the clock: no change of step or clip touches it. */
static fk_time scale_time(const fk_player *player, fk_time time, uint16_t *remainder) {
    int64_t speed = player->speed, pace = speed < 0 ? -speed : speed;
    int64_t coarse = time / FK_SPEED_NORMAL, fine = time % FK_SPEED_NORMAL * speed + *remainder;
    int64_t carried = divide_down(fine, FK_SPEED_NORMAL);
    *remainder = (uint16_t)(fine - carried * FK_SPEED_NORMAL);
    if (coarse > INT32_MAX && pace > FK_MAX_TIME / coarse)
        return speed < 0 ? -FK_MAX_TIME : FK_MAX_TIME;
    return coarse * speed + carried;
}

fk_events fk_trip_take_time(const fk_book *book, fk_player *player, fk_inputs *inputs,
                            fk_time time) {
    if (time < 0 || player->flags & FK_PLAYER_PAUSED)
        time = 0;
    uint16_t remainder = player->remainder;
    fk_events events = fk_trip_take(book, player, inputs, scale_time(player, time, &remainder));
    events.replay.timed = true;
    player->remainder = remainder;
    return events;
}

/* The first whole flick at which scale_time gives the distance covered. */
fk_time fk_trip_clock(const fk_trip *trip) {
    if (!trip->timed || !trip->covered || !trip->player.speed)
        return 0;
    int64_t speed = trip->player.speed, pace = speed < 0 ? -speed : speed;
    int64_t owed =
        speed > 0 ? trip->player.remainder : FK_SPEED_NORMAL - 1 - trip->player.remainder;
    return trip->covered / pace * FK_SPEED_NORMAL -
           divide_down(owed - trip->covered % pace * FK_SPEED_NORMAL, pace);
}
