/* Planning the demo: each clip in turn, for as many laps as stay on the screen. */
#include "export/retro/port.h"

#include <limits.h>

/* In video frames, and in pixels. */
enum { STILL_FRAMES = 100, MOVING_FRAMES = 600, REST_FRAMES = 30, MOST_FRAMES = 65535 };
enum { MOST_SEQUELS = 4, MARGIN = 16 };

/* A character played from a clip's start, at 0,0. */
typedef struct tour {
    int clip, op, frames;
    int x, y;
    int left, top, right, bottom; /* around all that it has shown */
    fk_op_kind ended_by;
} tour;

static void show(tour *trip, const fk_pose *pose, int frames) {
    fk_area ink = fk_pose_place(pose, pose->ink);
    trip->frames += frames;
    trip->left = FK_MIN(trip->left, trip->x + ink.x);
    trip->top = FK_MIN(trip->top, trip->y + ink.y);
    trip->right = FK_MAX(trip->right, trip->x + ink.x + ink.width);
    trip->bottom = FK_MAX(trip->bottom, trip->y + ink.y + ink.height);
}

/* Plays on to the end of the script. */
static tour after_pass(const fk_port *port, tour trip) {
    const fk_op *op = &port->scripts[trip.clip].ops.items[trip.op];
    for (; op->kind < FK_OP_LOOP; op++) {
        if (op->kind == FK_OP_SHOW)
            show(&trip, &port->poses.items[op->a], op->b);
        trip.x += op->kind == FK_OP_MOVE ? op->a : 0;
        trip.y += op->kind == FK_OP_MOVE ? op->b : 0;
    }
    trip.ended_by = op->kind;
    trip.clip = op->kind == FK_OP_THEN ? op->a : trip.clip;
    trip.op = op->kind == FK_OP_LOOP ? op->a : 0;
    return trip;
}

static bool fits(const fk_machine_facts *machine, const tour *trip) {
    return trip->right - trip->left <= machine->width - 2 * MARGIN &&
           trip->bottom - trip->top <= machine->ground;
}

/* Goes through what follows the clip, round a loop twice if there is room, and on from there. */
static tour plan_tour(const fk_port *port, int clip) {
    tour trip = {clip, .left = INT_MAX, .top = INT_MAX, .right = INT_MIN, .bottom = INT_MIN};
    trip = after_pass(port, trip);
    for (int i = 0; i < MOST_SEQUELS && trip.ended_by == FK_OP_THEN; i++)
        trip = after_pass(port, trip);
    for (int laps = 1; trip.ended_by != FK_OP_STOP; laps++) {
        tour longer = after_pass(port, trip);
        int enough = longer.x != trip.x ? MOVING_FRAMES : STILL_FRAMES;
        if (!fits(port->machine, &longer) || (laps >= 2 && trip.frames >= enough))
            return trip;
        trip = longer;
    }
    trip.frames += REST_FRAMES;
    return trip;
}

bool fk_port_plan_scenes(fk_port *port) {
    const fk_machine_facts *machine = port->machine;
    port->highest = machine->ground;
    for (int clip = 0, x = 0; clip < fk_clip_count(port->book); clip++) {
        tour trip = plan_tour(port, clip);
        /* It goes on from where the last scene left it if it can, and else is centred. */
        if (!clip || x + trip.left < 0 || x + trip.right > machine->width)
            x = fits(machine, &trip) || !trip.x ? (machine->width - trip.left - trip.right) / 2
                : trip.x > 0                    ? -trip.left
                                                : machine->width - trip.right;
        if (port->start_x != FK_NONE)
            x += ((port->start_x - x + 4) & 7) - 4;
        int y = FK_MAX(machine->ground - trip.bottom, -trip.top);
        if (!FK_PUSH(&port->arena, &port->scenes,
                     (fk_scene){clip, FK_MIN(trip.frames, MOST_FRAMES), x, y}))
            return false;
        port->highest = FK_MIN(port->highest, y + trip.top);
        x += trip.x;
    }
    return true;
}
