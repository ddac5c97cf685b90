/* Works out the most cycles that a player can take over a book, from the cost of each of its paths.
 * tests/retro/emulated/cycles.c holds the results to what MAME measures. */
#include "export/retro/retro.h"

typedef struct tick_costs {
    int call;
    int ops[FK_OP_STOP + 1]; /* SHOW, EVENT, MOVE, LOOP, THEN and STOP */
    int sides;               /* more for a step with facings */
} tick_costs;

/* Each is for the plain player and then the full one. */
static const tick_costs ticks_6502[] = {{42, {94, 84, 136, 121, 102, 53}, 0},
                                        {42, {246, 84, 309, 121, 152, 53}, 35}};
static const tick_costs ticks_z80[] = {{124, {126, 143, 385, 101, 226, 91}, 0},
                                       {124, {222, 143, 385, 101, 254, 91}, 0}};

typedef struct draw_costs {
    int call, sprite;
} draw_costs;

/* The third is for the full player with a choice of colours. */
static const draw_costs draws_nes[] = {{92, 265}, {301, 109}, {345, 142}};
static const draw_costs draws_c64[] = {{120, 380}, {166, 398}, {210, 420}};

/* An addition to a coordinate takes longer if it carries, and longer again if it is negative. */
enum { FORWARD = 6, BACKWARD = 12 };

static int cost_of_adding(int distance, bool may_flip) {
    return !distance ? 0 : distance < 0 || may_flip ? BACKWARD : FORWARD;
}

static const tick_costs *ticks_of(const fk_retro *retro, bool full) {
    return &(retro->machine == &fk_zx ? ticks_z80 : ticks_6502)[full];
}

static int cost_of_op(const fk_retro *retro, bool full, fk_op op) {
    int cycles = ticks_of(retro, full)->ops[op.kind];
    if (op.kind == FK_OP_SHOW && retro->cels.views.items[op.view].has_sides)
        cycles += ticks_of(retro, full)->sides;
    /* The 6502's full player may add dx to both coordinates. */
    if (op.kind == FK_OP_MOVE && retro->machine != &fk_zx)
        cycles += cost_of_adding(op.dx, full) * (1 + full) +
                  cost_of_adding(op.dy, full && retro->machine->flips);
    return cycles;
}

/* A tick runs from the op after a SHOW as far as the next SHOW, or a STOP. */
static int cost_of_tick(const fk_retro *retro, bool full, int clip, int next) {
    for (int cycles = ticks_of(retro, full)->call;;) {
        fk_op op = retro->scripts[clip].ops.items[next];
        cycles += cost_of_op(retro, full, op);
        if (op.kind == FK_OP_SHOW || op.kind == FK_OP_STOP)
            return cycles;
        clip = op.kind == FK_OP_THEN ? op.target : clip;
        next = op.kind == FK_OP_THEN ? 0 : op.kind == FK_OP_LOOP ? op.target : next + 1;
    }
}

/* The Spectrum searches for a shifted copy, and then saves and draws each byte of each line. Every
 * eighth line is further from the one above. */
static int cost_of_copies(const fk_retro *retro, bool full, const fk_pose *pose) {
    enum { CALL = 1359, MASKS = 20, FULL = 22, COPY = 30, LINE = 248, EIGHTH_LINE = 78 };
    static const int byte[] = {[FK_MASKS_BEFORE] = 78, [FK_MASKS_AFTER] = 90, [FK_MASKS_NONE] = 65};
    fk_masks masks = retro->options.masks;
    int most = 0;
    for (int i = 0; i < pose->pieces.count; i++) {
        int size = retro->graphics.items[pose->pieces.items[i].graphic].size;
        most = FK_MAX(most, COPY * i + byte[masks] * size / (masks == FK_MASKS_NONE ? 1 : 2));
    }
    most += masks == FK_MASKS_NONE ? 0 : MASKS;
    return CALL + FULL * full + most + LINE * pose->height + EIGHTH_LINE * ((pose->height + 7) / 8);
}

static int cost_of_draw(const fk_retro *retro, bool full, const fk_view *view) {
    const draw_costs *costs = retro->machine == &fk_nes ? draws_nes : draws_c64;
    costs += full + (full && retro->pictures.recolourings.count);
    int most = 0;
    for (int side = 0; side < (full ? retro->cels.side_count : 1); side++) {
        const fk_pose *pose = &retro->poses.items[retro->cels.all.items[view->cels[side]].pose];
        int cycles = retro->machine == &fk_zx ? cost_of_copies(retro, full, pose)
                                              : costs->call + costs->sprite * pose->pieces.count;
        most = FK_MAX(most, cycles);
    }
    return most;
}

/* On a 6502, a branch or a read that crosses a page takes longer. Only the linker knows which. */
static int with_page_crossings(const fk_retro *retro, int cycles) {
    return retro->machine == &fk_zx ? cycles : cycles + 4 + cycles / 16;
}

fk_cycles fk_retro_cycles(const fk_retro *retro, bool full) {
    int tick = 0, draw = 0;
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++) {
        const fk_clip_script *script = &retro->scripts[clip];
        for (int i = 0; i < script->ops.count; i++) {
            fk_op op = script->ops.items[i];
            if (op.kind == FK_OP_SHOW) {
                tick = FK_MAX(tick, cost_of_tick(retro, full, clip, i + 1));
                draw = FK_MAX(draw, cost_of_draw(retro, full, &retro->cels.views.items[op.view]));
            }
        }
    }
    return (fk_cycles){with_page_crossings(retro, tick), with_page_crossings(retro, draw)};
}
