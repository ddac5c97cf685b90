#include "play/cursor.h"

#include "base/time.h"
#include "play/player.h"
#include "play/rules.h"

/* Smooth movement is counted in these parts of a pixel, which a float holds exactly. */
enum { MOVE_PARTS = 256 };

static bool try_rules(fk_cursor *cursor, bool looped) {
    return cursor->ruled && fk_rules_try(cursor->book, &cursor->player, &cursor->inputs, looped,
                                         &cursor->quiet, NULL);
}

/* Says whether a step was entered. Rules come before `then`, and are tried again after it. */
static bool finish_clip(fk_cursor *cursor) {
    fk_player *player = &cursor->player;
    int next = fk_player_clip(player, cursor->book)->next;
    player->left = 0;
    if (try_rules(cursor, false))
        return true;
    if (next == FK_NONE || player->flags & FK_PLAYER_STOPPING)
        return false;
    fk_player_enter_clip(player, cursor->book, next);
    try_rules(cursor, false);
    return true;
}

static void pass_time(fk_cursor *cursor, fk_time time) {
    cursor->distance += cursor->distance < 0 ? time : -time;
    if (cursor->inputs.set & cursor->book->buffered)
        fk_buffers_age(&cursor->inputs, cursor->book, time);
}

static void reach_boundary(fk_cursor *cursor, fk_time time) {
    pass_time(cursor, time);
    cursor->covered += time;
    cursor->stage = FK_STAGE_STEP;
    cursor->begins_clip = cursor->quiet = false;
    cursor->from_clip = FK_NONE;
}

static bool cross_forwards(fk_cursor *cursor, fk_crossing *crossing) {
    fk_player *player = &cursor->player;
    if (!player->left || cursor->distance < player->left) {
        player->left -= player->left ? cursor->distance : 0;
        pass_time(cursor, cursor->distance);
        return false;
    }
    reach_boundary(cursor, player->left);
    const fk_clip *clip = fk_player_clip(player, cursor->book);
    bool at_end = player->step + 1 == clip->step_count;
    if (at_end && (clip->loop_from == FK_NONE || player->flags & FK_PLAYER_STOPPING)) {
        crossing->kind = FK_EVENT_FINISH;
        cursor->begins_clip = finish_clip(cursor);
        cursor->stage = cursor->begins_clip ? FK_STAGE_STEP : FK_STAGE_NOTHING;
    } else {
        crossing->kind = at_end ? FK_EVENT_LOOP : FK_EVENT_STEP;
        fk_player_enter_step(player, cursor->book, at_end ? clip->loop_from : player->step + 1);
        cursor->begins_clip = try_rules(cursor, at_end);
    }
    cursor->from_clip = cursor->begins_clip ? crossing->clip : FK_NONE;
    return true;
}

/* A step holds its own start, so the boundary lies one flick before that. */
static bool cross_backwards(fk_cursor *cursor, fk_crossing *crossing) {
    fk_player *player = &cursor->player;
    fk_time into = fk_player_step(player, cursor->book)->hold - player->left;
    int before = fk_player_step_before(player, cursor->book, player->step);
    if (-cursor->distance <= into || before == FK_NONE) {
        player->left += FK_MIN(-cursor->distance, into);
        pass_time(cursor, -cursor->distance);
        return false;
    }
    reach_boundary(cursor, into + 1);
    crossing->kind = before < player->step ? FK_EVENT_STEP : FK_EVENT_LOOP;
    player->step = before;
    player->left = 1;
    return true;
}

bool fk_cursor_cross(fk_cursor *cursor, fk_crossing *crossing) {
    crossing->clip = cursor->player.clip;
    crossing->step = cursor->player.step;
    return cursor->distance < 0 ? cross_backwards(cursor, crossing)
                                : cross_forwards(cursor, crossing);
}

/* Of the inputs, only the waiting presses and the count of draws change during an advance. */
bool fk_laps_close(fk_lap_finder *laps, const fk_cursor *cursor) {
    const fk_player *player = &cursor->player;
    int slot = cursor->book->chance_slot;
    int32_t draws = slot == FK_NONE ? 0 : cursor->inputs.numbers[slot];
    if (laps->set != cursor->inputs.set)
        laps->count = 0;
    if (laps->count && laps->covered != cursor->covered && laps->draws == draws &&
        player->left == laps->player.left && player->step == laps->player.step &&
        player->clip == laps->player.clip && player->flags == laps->player.flags)
        return true;
    laps->count++;
    if (fk_laps_marked(laps))
        *laps = (fk_lap_finder){*player, cursor->inputs.set, draws, cursor->covered, laps->count};
    return false;
}

int64_t fk_laps_skip(fk_lap_finder *laps, fk_cursor *cursor, int64_t most) {
    fk_time lap = cursor->covered - laps->covered;
    fk_time room = cursor->distance < 0 ? -cursor->distance : cursor->distance;
    room = FK_MIN(room, fk_buffers_left(&cursor->inputs, cursor->book) - 1);
    int64_t count = FK_MIN(room / lap, most);
    pass_time(cursor, count * lap);
    cursor->covered += count * lap;
    laps->count = 0;
    return count;
}

/* The total is unsigned, so that a huge one wraps around instead of overflowing. */
typedef struct move_total {
    uint64_t pixels[2], parts[2];
} move_total;

/* The parts of a pixel that a smooth step has moved along an axis when it has `left` to go. */
static int parts_moved(const fk_step *step, int axis, fk_time left) {
    int move = fk_step_move(step, axis), way = move < 0 ? -1 : 1;
    if (!move || !step->smooth)
        return 0;
    return way * (int)fk_share(way * move * MOVE_PARTS, step->hold - left, step->hold);
}

/* Adds or takes away the movement that a step has made when it has `left` to go. */
static void add_move(move_total *total, int sign, const fk_step *step, fk_time left) {
    for (int axis = 0; axis < 2; axis++) {
        if (left)
            total->parts[axis] += (uint64_t)((int64_t)sign * parts_moved(step, axis, left));
        else
            total->pixels[axis] += (uint64_t)((int64_t)sign * fk_step_move(step, axis));
    }
}

static void repeat_move(move_total *total, const move_total *before, int64_t times) {
    for (int axis = 0; axis < 2; axis++) {
        total->pixels[axis] += (uint64_t)times * (total->pixels[axis] - before->pixels[axis]);
        total->parts[axis] += (uint64_t)times * (total->parts[axis] - before->parts[axis]);
    }
}

static float move_along(const move_total *total, int axis) {
    int64_t parts = (int64_t)total->parts[axis];
    float pixels = (float)(int64_t)(total->pixels[axis] + (uint64_t)(parts / MOVE_PARTS));
    return pixels + (float)(parts % MOVE_PARTS) / MOVE_PARTS;
}

/* As fk_cursor_cross, and adds the movement. A jump that a rule makes adds none. */
static bool cross_and_move(fk_cursor *cursor, move_total *moved) {
    const fk_player *player = &cursor->player;
    const fk_step *step = fk_player_step(player, cursor->book);
    bool backwards = cursor->distance < 0;
    add_move(moved, -1, step, player->left);
    fk_crossing crossing;
    if (!fk_cursor_cross(cursor, &crossing)) {
        add_move(moved, 1, step, player->left);
        return false;
    }
    if (backwards) {
        step = fk_player_step(player, cursor->book);
        add_move(moved, 1, step, player->left);
    }
    add_move(moved, backwards ? -1 : 1, step, 0);
    return true;
}

fk_vec2 fk_smooth_move(const fk_step *step, fk_time left) {
    return (fk_vec2){(float)parts_moved(step, 0, left) / MOVE_PARTS,
                     (float)parts_moved(step, 1, left) / MOVE_PARTS};
}

fk_vec2 fk_cursor_run(fk_cursor *cursor) {
    move_total moved = {0}, moved_at_mark = {0};
    fk_lap_finder laps = {0};
    while (cross_and_move(cursor, &moved)) {
        if (fk_laps_close(&laps, cursor))
            repeat_move(&moved, &moved_at_mark, fk_laps_skip(&laps, cursor, INT64_MAX));
        else if (fk_laps_marked(&laps))
            moved_at_mark = moved;
    }
    return (fk_vec2){move_along(&moved, 0), move_along(&moved, 1)};
}

static int64_t divide_down(int64_t amount, int64_t divisor) {
    return amount / divisor - (amount % divisor < 0);
}

/* The product is split so that it cannot overflow. */
fk_time fk_scale_time(const fk_player *player, fk_time time, uint16_t *remainder) {
    if (time < 0 || player->flags & FK_PLAYER_PAUSED)
        time = 0;
    *remainder = player->remainder;
    if (player->speed == FK_SPEED_NORMAL && time <= FK_MAX_TIME)
        return time;
    int64_t speed = player->speed, pace = speed < 0 ? -speed : speed;
    int64_t coarse = time / FK_SPEED_NORMAL;
    int64_t fine = time % FK_SPEED_NORMAL * speed + player->remainder;
    int64_t carried = divide_down(fine, FK_SPEED_NORMAL);
    *remainder = (uint16_t)(fine - carried * FK_SPEED_NORMAL);
    if (coarse > INT32_MAX && pace > FK_MAX_TIME / coarse)
        return speed < 0 ? -FK_MAX_TIME : FK_MAX_TIME;
    return coarse * speed + carried;
}

/* When the cursor had come as far as it has: the first whole flick at which fk_scale_time gives the
 * distance covered. */
static fk_time time_of(const fk_cursor *cursor) {
    const fk_player *player = &cursor->player;
    if (!cursor->timed || !cursor->covered || !player->speed)
        return 0;
    int64_t speed = player->speed, pace = speed < 0 ? -speed : speed;
    int64_t owed = speed > 0 ? player->remainder : FK_SPEED_NORMAL - 1 - player->remainder;
    return cursor->covered / pace * FK_SPEED_NORMAL -
           divide_down(owed - cursor->covered % pace * FK_SPEED_NORMAL, pace);
}

static fk_event next_of_step(fk_cursor *cursor) {
    const fk_player *player = &cursor->player;
    int stage = cursor->stage;
    int named = cursor->quiet ? 0 : fk_player_step(player, cursor->book)->event_count;
    cursor->stage = stage < named ? stage + 1 : FK_STAGE_NOTHING;
    if (stage >= FK_STAGE_FIRST_EVENT)
        return fk_named_event_at(cursor->book, player->clip, player->step,
                                 stage - FK_STAGE_FIRST_EVENT);
    fk_event event = fk_event_at(FK_EVENT_STEP, player->clip, player->step);
    event.begins_clip = cursor->begins_clip;
    event.from_clip = cursor->from_clip;
    return event;
}

bool fk_cursor_next_event(fk_cursor *cursor, fk_event *event) {
    fk_crossing crossing = {.kind = FK_EVENT_STEP};
    if (cursor->stage == FK_STAGE_NOTHING && !fk_cursor_cross(cursor, &crossing))
        return false;
    *event = crossing.kind == FK_EVENT_STEP
                 ? next_of_step(cursor)
                 : fk_event_at(crossing.kind, crossing.clip, crossing.step);
    event->at = time_of(cursor);
    return true;
}
