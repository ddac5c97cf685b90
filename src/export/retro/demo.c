/* Plans the demo: each clip in turn, for as many laps as stay on the screen. */
#include "export/retro/retro.h"

#include <limits.h>

/* In video frames, and in pixels. */
enum { STILL_FRAMES = 100, MOVING_FRAMES = 600, REST_FRAMES = 30, MOST_FRAMES = 65535 };
enum { MOST_NEXT_CLIPS = 4, MARGIN = 16 };

/* This follows a character that is played from a clip's start, at 0,0. */
typedef struct route {
    int clip, op, frames;
    int x, y;
    int left, top, right, bottom; /* around all that it has shown */
    fk_op_kind ended_by;
} route;

static void show(route *path, const fk_pose *pose, int frames) {
    fk_area ink = fk_pose_place(pose, pose->bounds);
    path->frames += frames;
    path->left = FK_MIN(path->left, path->x + ink.x);
    path->top = FK_MIN(path->top, path->y + ink.y);
    path->right = FK_MAX(path->right, path->x + ink.x + ink.width);
    path->bottom = FK_MAX(path->bottom, path->y + ink.y + ink.height);
}

/* Plays on to the end of the script. */
static route after_pass(const fk_retro *retro, route path) {
    const fk_op *op = &retro->scripts[path.clip].ops.items[path.op];
    for (; op->kind < FK_OP_LOOP; op++) {
        if (op->kind == FK_OP_SHOW)
            show(&path, &retro->poses.items[op->pose], op->frames);
        path.x += op->dx;
        path.y += op->dy;
    }
    path.ended_by = op->kind;
    path.clip = op->kind == FK_OP_THEN ? op->target : path.clip;
    path.op = op->kind == FK_OP_LOOP ? op->target : 0;
    return path;
}

static bool fits(const fk_machine_info *machine, const route *path) {
    return path->right - path->left <= machine->width - 2 * MARGIN &&
           path->bottom - path->top <= machine->ground;
}

/* Goes through what follows the clip, round a loop twice if there is room, and on from there. */
static route plan_route(const fk_retro *retro, int clip) {
    route path = {clip, .left = INT_MAX, .top = INT_MAX, .right = INT_MIN, .bottom = INT_MIN};
    path = after_pass(retro, path);
    for (int i = 0; i < MOST_NEXT_CLIPS && path.ended_by == FK_OP_THEN; i++)
        path = after_pass(retro, path);
    for (int laps = 1; path.ended_by != FK_OP_STOP; laps++) {
        route longer = after_pass(retro, path);
        int enough = longer.x != path.x ? MOVING_FRAMES : STILL_FRAMES;
        if (!fits(retro->machine, &longer) || (laps >= 2 && path.frames >= enough))
            return path;
        path = longer;
    }
    path.frames += REST_FRAMES;
    return path;
}

bool fk_retro_plan_scenes(fk_retro *retro) {
    const fk_machine_info *machine = retro->machine;
    retro->highest = machine->ground;
    for (int clip = 0, x = 0; clip < fk_clip_count(retro->book); clip++) {
        route path = plan_route(retro, clip);
        /* It goes on from where the last scene left it if it can, and else is centred. */
        if (!clip || x + path.left < 0 || x + path.right > machine->width)
            x = fits(machine, &path) || !path.x ? (machine->width - path.left - path.right) / 2
                : path.x > 0                    ? -path.left
                                                : machine->width - path.right;
        if (retro->start_x != FK_NONE)
            x += ((retro->start_x - x + 4) & 7) - 4;
        int y = FK_MAX(machine->ground - path.bottom, -path.top);
        if (!FK_PUSH(&retro->arena, &retro->scenes,
                     (fk_scene){clip, FK_MIN(path.frames, MOST_FRAMES), x, y}))
            return false;
        retro->highest = FK_MIN(retro->highest, y + path.top);
        x += path.x;
    }
    return true;
}
