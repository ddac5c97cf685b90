/* Works out the most cycles that the 6502's players can take over a book, from the cost of each of
 * their paths. tests/retro/emulated/cycles.c holds the results to what MAME measures. */
#include "export/retro/retro.h"

typedef struct tick_costs {
    int call, ops[FK_OP_STOP + 1];
    int sides; /* more for a step with facings */
} tick_costs;

static const tick_costs costs[] = {[FK_PLAIN_PLAYER] = {42,
                                                        {[FK_OP_SHOW] = 94,
                                                         [FK_OP_EVENT] = 84,
                                                         [FK_OP_MOVE] = 136,
                                                         [FK_OP_LOOP] = 121,
                                                         [FK_OP_THEN] = 102,
                                                         [FK_OP_STOP] = 53},
                                                        0},
                                   [FK_FULL_PLAYER] = {42,
                                                       {[FK_OP_SHOW] = 246,
                                                        [FK_OP_EVENT] = 84,
                                                        [FK_OP_MOVE] = 309,
                                                        [FK_OP_LOOP] = 121,
                                                        [FK_OP_THEN] = 152,
                                                        [FK_OP_STOP] = 53},
                                                       35}};

/* An addition to a coordinate takes longer if it carries, and longer again if it is negative. */
enum { FORWARD = 6, BACKWARD = 12 };

static int cost_of_adding(int distance, bool may_flip) {
    return !distance ? 0 : distance < 0 || may_flip ? BACKWARD : FORWARD;
}

static int cost_of_op(const fk_retro *retro, fk_player_kind player, fk_op op) {
    bool full = player == FK_FULL_PLAYER;
    int cycles = costs[player].ops[op.kind];
    if (op.kind == FK_OP_SHOW && retro->cels.views.items[op.view].has_sides)
        cycles += costs[player].sides;
    if (op.kind == FK_OP_MOVE) /* The full player may add dx to both coordinates. */
        cycles += cost_of_adding(op.a, full) * (1 + full) +
                  cost_of_adding(op.b, full && retro->machine->flips);
    return cycles;
}

/* A tick runs from the op after a SHOW as far as the next SHOW, or a STOP. */
static int cost_of_tick(const fk_retro *retro, fk_player_kind player, int clip, int next) {
    for (int cycles = costs[player].call;;) {
        fk_op op = retro->scripts[clip].ops.items[next];
        cycles += cost_of_op(retro, player, op);
        if (op.kind == FK_OP_SHOW || op.kind == FK_OP_STOP)
            return cycles;
        clip = op.kind == FK_OP_THEN ? op.a : clip;
        next = op.kind == FK_OP_THEN ? 0 : op.kind == FK_OP_LOOP ? op.a : next + 1;
    }
}

/* A branch or a read that crosses a page takes longer, and only the linker knows which will. */
static int with_page_crossings(int cycles) {
    return cycles + 4 + cycles / 25;
}

fk_cycles fk_retro_cycles(const fk_retro *retro, fk_player_kind player) {
    int tick = 0, sprites = 0;
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++) {
        const fk_clip_script *script = &retro->scripts[clip];
        for (int i = 0; i < script->ops.count; i++) {
            fk_op op = script->ops.items[i];
            if (op.kind != FK_OP_SHOW)
                continue;
            tick = FK_MAX(tick, cost_of_tick(retro, player, clip, i + 1));
            const fk_view *view = &retro->cels.views.items[op.view];
            for (int side = 0; side < (player ? retro->cels.side_count : 1); side++) {
                int pose = retro->cels.all.items[view->cels[side]].pose;
                sprites = FK_MAX(sprites, retro->poses.items[pose].pieces.count);
            }
        }
    }
    bool recolours = player == FK_FULL_PLAYER && retro->pictures.recolourings.count;
    fk_draw_costs draw = retro->machine->draw_costs[recolours ? FK_RECOLOURING_PLAYER : player];
    return (fk_cycles){with_page_crossings(tick),
                       with_page_crossings(draw.call + draw.sprite * sprites)};
}
