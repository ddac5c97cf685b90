/* Turns clips into scripts, timed in the machine's video frames. */
#include "base/time.h"
#include "book/book.h"
#include "export/retro/retro.h"

enum { LONGEST_SHOW = 255, LONGEST_MOVE = 127, MOST_NUMBERED = 255, ADDRESS_BYTES = 2 };

/* Rounds a running total rather than each hold, so that errors do not add up. */
typedef struct frame_clock {
    fk_frame_rate rate;
    fk_time tick;
    int64_t frames_a_tick; /* 0 if ticks are retimed like any other time */
    fk_time time, ticked;  /* the totals of the two kinds of hold */
    int64_t frames;
} frame_clock;

static int64_t rounded_share(int64_t amount, int64_t part, int64_t whole) {
    return (fk_share(2 * amount, part, whole) + 1) / 2;
}

static int64_t frames_in(fk_frame_rate rate, fk_time time) {
    return rounded_share(time, rate.frames, rate.seconds * FK_SECOND);
}

/* Gives how many frames a tick is, or 0 if that is not within 1% of a whole number. */
static int64_t whole_frames_in(fk_frame_rate rate, fk_time tick) {
    int64_t percent = frames_in(rate, 100 * tick), whole = (percent + 50) / 100;
    return percent >= whole * 99 && percent <= whole * 101 ? whole : 0;
}

/* A tick that is whole frames on one video standard is as many on the other, as in games of the
 * time. */
static frame_clock start_clock(const fk_retro *retro) {
    fk_frame_rate rate = fk_machine_rate(retro->machine, retro->options.video);
    fk_frame_rate other_standard = {retro->options.video == FK_VIDEO_PAL ? 60 : 50, 1};
    fk_time tick = fk_book_tick(retro->book);
    int64_t frames = whole_frames_in(rate, tick);
    return (frame_clock){.rate = rate,
                         .tick = tick,
                         .frames_a_tick = frames ? frames : whole_frames_in(other_standard, tick)};
}

static int count_frames(frame_clock *clock, const fk_step *step) {
    int64_t before = clock->frames;
    *(step->in_ticks && clock->frames_a_tick ? &clock->ticked : &clock->time) += step->hold;
    clock->frames = frames_in(clock->rate, clock->time) +
                    rounded_share(clock->ticked, clock->frames_a_tick, clock->tick);
    return (int)(clock->frames - before);
}

bool fk_retro_count_table(fk_retro *retro, int clip, int bytes) {
    const fk_machine_info *machine = retro->machine;
    int room = machine->table_room ? machine->table_room
                                   : machine->graphics_room - (int)retro->graphic_bytes.size;
    retro->scripts[clip].table_bytes += bytes;
    retro->table_bytes += bytes;
    return retro->table_bytes <= room ||
           fk_fail(retro->arena.error, FK_ERROR_LIMIT,
                   "clip '%s': over budget: the %s has %d bytes for tables beside the demo",
                   fk_safe_name_of(fk_clip_get(retro->book, clip)->name).text, machine->name, room);
}

static bool add_op(fk_retro *retro, int clip, fk_op op) {
    static const int sizes[] = {[FK_OP_SHOW] = 2, [FK_OP_EVENT] = 2, [FK_OP_MOVE] = 3,
                                [FK_OP_LOOP] = 3, [FK_OP_THEN] = 2,  [FK_OP_STOP] = 1};
    return fk_retro_count_table(retro, clip, sizes[op.kind]) &&
           FK_PUSH(&retro->arena, &retro->scripts[clip].ops, op);
}

static bool add_shows(fk_retro *retro, int clip, const fk_step *step, int frames) {
    if (!frames)
        return true;
    fk_op show = {FK_OP_SHOW, .pose = fk_retro_pose(retro, clip, step),
                  .step = (int)(step - fk_clip_steps(retro->book, clip))};
    bool ok = show.pose != FK_NONE;
    retro->scripts[clip].frames += frames;
    for (; ok && frames > 0; frames -= LONGEST_SHOW) {
        show.frames = FK_MIN(frames, LONGEST_SHOW);
        ok = add_op(retro, clip, show);
    }
    return ok;
}

static int take_short_move(int *distance) {
    int stride = FK_MAX(-LONGEST_MOVE, FK_MIN(*distance, LONGEST_MOVE));
    *distance -= stride;
    return stride;
}

/* A step too brief for a frame has no SHOW, but its events and its movement stay. */
static bool add_step(fk_retro *retro, int clip, const fk_step *step, int frames) {
    bool ok = true;
    for (int i = 0; ok && i < step->event_count; i++)
        ok = add_op(retro, clip, (fk_op){FK_OP_EVENT, .event = step->events[i]});
    ok = ok && add_shows(retro, clip, step, frames);
    int x = step->flip & FK_FLIP_X ? -step->move_x : step->move_x;
    int y = step->flip & FK_FLIP_Y ? -step->move_y : step->move_y;
    while (ok && (x || y))
        ok = add_op(retro, clip,
                    (fk_op){FK_OP_MOVE, .dx = take_short_move(&x), .dy = take_short_move(&y)});
    return ok;
}

/* The total starts again at the loop point, so that a lap is as near its true length as can be. */
static bool add_steps(fk_retro *retro, int number, int *loop_op) {
    const fk_clip *clip = fk_clip_get(retro->book, number);
    const fk_step *steps = fk_clip_steps(retro->book, number);
    bool stops = clip->loop_from == FK_NONE && clip->next == FK_NONE;
    frame_clock clock = start_clock(retro);
    int unseen = 0;
    for (int i = 0; i < clip->step_count; i++) {
        if (i == clip->loop_from) {
            *loop_op = retro->scripts[number].ops.count;
            clock = start_clock(retro);
        }
        int frames = count_frames(&clock, &steps[i]);
        /* A lap must take some time, and the drawing that stays must be shown. */
        if (!frames && i == clip->step_count - 1 && (stops || !clock.frames))
            frames = 1;
        unseen += !frames;
        if (!add_step(retro, number, &steps[i], frames))
            return false;
    }
    if (unseen)
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "clip '%s': %d of its %d steps fall between video frames, and never show",
                fk_safe_name_of(clip->name).text, unseen, clip->step_count);
    return true;
}

static bool write_script(fk_retro *retro, int number) {
    const fk_clip *clip = fk_clip_get(retro->book, number);
    int loop_op = 0;
    if (!fk_retro_count_table(retro, number, ADDRESS_BYTES) || !add_steps(retro, number, &loop_op))
        return false;
    if (clip->loop_from != FK_NONE)
        return add_op(retro, number, (fk_op){FK_OP_LOOP, .target = loop_op});
    if (clip->next != FK_NONE)
        return add_op(retro, number, (fk_op){FK_OP_THEN, .target = clip->next});
    return add_op(retro, number, (fk_op){.kind = FK_OP_STOP});
}

/* A tick runs from one SHOW to the next, which may take it over the end of one script. */
static int most_events_in_a_tick(const fk_retro *retro) {
    int longest_run = 0, longest_tail = 0;
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++) {
        const fk_clip_script *script = &retro->scripts[clip];
        int run = 0;
        for (int i = 0; i < script->ops.count; i++) {
            fk_op_kind kind = script->ops.items[i].kind;
            run = kind == FK_OP_SHOW ? 0 : run + (kind == FK_OP_EVENT);
            longest_run = FK_MAX(longest_run, run);
        }
        longest_tail = FK_MAX(longest_tail, run);
    }
    return longest_run + longest_tail;
}

static bool check_count(const fk_retro *retro, int count, const char *what) {
    return count <= MOST_NUMBERED || fk_fail(retro->arena.error, FK_ERROR_LIMIT,
                                             "over budget: there are %d %s, and the tables hold %d",
                                             count, what, MOST_NUMBERED);
}

bool fk_retro_write_scripts(fk_retro *retro) {
    int count = fk_clip_count(retro->book);
    if (!check_count(retro, count, "clips") ||
        !check_count(retro, fk_event_count(retro->book), "events"))
        return false;
    retro->scripts = fk_arena_take(&retro->arena, (size_t)count, sizeof *retro->scripts);
    retro->pose_numbers = fk_arena_take(&retro->arena, (size_t)fk_drawing_count(retro->book), 4);
    if (!retro->scripts || !retro->pose_numbers)
        return false;
    for (int clip = 0; clip < count; clip++)
        if (!write_script(retro, clip))
            return false;
    retro->most_events = most_events_in_a_tick(retro);
    fk_retro_define(retro, "FK_CLIPS", count, "how many there are");
    fk_retro_define(retro, "FK_PAL", retro->options.video == FK_VIDEO_PAL, "0 if timed for NTSC");
    fk_retro_define(retro, "FK_MOST_EVENTS", FK_MAX(retro->most_events, 1), "in one tick");
    return check_count(retro, retro->most_events, "events in one video frame");
}
