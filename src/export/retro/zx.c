/* The ZX Spectrum has no sprites, so a drawing is rows of bytes for the program to put on the
 * screen. It needs a shifted copy for each phase, or x % 8, at which it is to be seen. */
#include "export/retro/retro.h"

#include <limits.h>

enum { PHASES = 8, COPY_BYTES = 5, ROOM = 27648, BLACK = 0, BLUE = 1, WHITE = 7, BRIGHT = 8 };

/* Sets of phases have a bit for each. */
static uint8_t rotate_phases(unsigned phases, int by) {
    by &= PHASES - 1;
    return (uint8_t)(phases << by | phases >> (PHASES - by));
}

/* Follows a script from an op to its end, and gives the phases that it leaves with. */
static uint8_t follow(const fk_clip_script *script, int op, uint8_t phases, uint8_t *seen) {
    for (; op < script->ops.count; op++) {
        fk_op next = script->ops.items[op];
        if (next.kind == FK_OP_SHOW)
            seen[next.pose] |= phases;
        if (next.kind == FK_OP_MOVE)
            phases = rotate_phases(phases, next.dx);
    }
    return phases;
}

/* Notes a pose's phases in `seen` for a clip that starts at these, and for all that follow it. */
static void enter(const fk_retro *retro, int clip, uint8_t phases, uint8_t *entered,
                  uint8_t *seen) {
    while (phases & ~entered[clip]) {
        const fk_clip_script *script = &retro->scripts[clip];
        fk_op last = script->ops.items[script->ops.count - 1];
        entered[clip] |= phases;
        phases = follow(script, 0, phases, seen);
        for (int lap = 0; last.kind == FK_OP_LOOP && lap < PHASES; lap++)
            phases = follow(script, last.target, phases, seen);
        if (last.kind != FK_OP_THEN)
            return;
        clip = last.target;
    }
}

/* Finds the phases at which each pose is wanted, counted from that at which clips start. Where a
 * lap moves a whole number of cells each step has just one, and so the drawing is tied to the
 * place. */
static void find_phases(const fk_retro *retro, uint8_t *phases) {
    uint8_t entered[UINT8_MAX] = {0};
    for (int clip = 0; clip < fk_clip_count(retro->book); clip++)
        enter(retro, clip, 1, entered, phases);
    if (!retro->options.shifts)
        return;
    uint8_t stored = 0;
    for (int phase = 0; phase < PHASES; phase += PHASES / retro->options.shifts)
        stored |= (uint8_t)(1 << phase);
    int between = FK_NONE;
    for (int i = retro->poses.count - 1; i >= 0; i--) {
        between = phases[i] & ~stored ? retro->poses.items[i].drawing : between;
        phases[i] = stored;
    }
    if (between != FK_NONE)
        fk_warn(&retro->options, FK_WARNING_LOSS,
                "drawing %d moves to places between its shifts, so will go in steps of %d pixels",
                between, PHASES / retro->options.shifts);
}

/* A span is the columns of bytes that a copy covers, counted from the character's own. */
typedef struct span {
    int first, count;
} span;

static int column_of(int x) {
    return (x - (x & 7)) / 8;
}

/* A copy is as wide as the unshifted drawing, unless its ink needs one column more. */
static span span_of(const fk_pose *pose, int phase) {
    span columns = {column_of(pose->left + phase), (pose->width + 7) / 8};
    fk_area ink = fk_pose_place(pose, pose->bounds);
    if (ink.width && column_of(ink.x + ink.width - 1 + phase) >= columns.first + columns.count)
        ++*(column_of(ink.x + phase) > columns.first ? &columns.first : &columns.count);
    return columns;
}

/* Gives the start that takes the fewest bytes. Of equals, it prefers to leave the art unshifted. */
static int best_start(const fk_retro *retro, const uint8_t *phases) {
    int best = 0, least = INT_MAX;
    for (int attempt = 0; attempt < PHASES; attempt++) {
        int start = (attempt - retro->poses.items[0].left) & 7, bytes = 0;
        for (int i = 0; i < retro->poses.count * PHASES; i++) {
            const fk_pose *pose = &retro->poses.items[i / PHASES];
            if (phases[i / PHASES] >> i % PHASES & 1)
                bytes += span_of(pose, (start + i) % PHASES).count * pose->height;
        }
        best = bytes < least ? start : best;
        least = FK_MIN(bytes, least);
    }
    return best;
}

/* Two colours share a cell's brightness, so both come from the half of the palette that suits them
 * better. The lighter is the ink, whose number this gives. */
static int settle_colours(fk_retro *retro) {
    if (retro->pictures.colour_count < 2)
        return 1;
    fk_art_colour *colours = retro->pictures.colours;
    const uint32_t *master = retro->pictures.master.colours;
    int nearest[2][2], error[2] = {0};
    for (int i = 0; i < 4; i++) {
        int half = i / 2, which = i % 2;
        uint32_t rgb = colours[1 + which].rgb;
        nearest[half][which] =
            fk_nearest_colour(&fk_zx_colours, master, rgb, half * BRIGHT, (half + 1) * BRIGHT);
        error[half] += fk_colour_distance(rgb, master[nearest[half][which]]);
    }
    colours[1].shown = nearest[error[1] < error[0]][0];
    colours[2].shown = nearest[error[1] < error[0]][1];
    return colours[2].shown > colours[1].shown ? 2 : 1;
}

static int bytes_a_column(const fk_retro *retro) {
    return retro->options.masks == FK_MASKS_NONE ? 1 : 2;
}

static void encode(const fk_retro *retro, const fk_pose *pose, int phase, int ink, uint8_t *out) {
    span columns = span_of(pose, phase);
    fk_area all = {0, 0, pose->width, pose->height};
    for (int i = 0; i < columns.count * pose->height; i++) {
        int left = (columns.first + i % columns.count) * 8 - phase - pose->left;
        int graphic = 0, mask = 0;
        for (int x = left; x < left + 8; x++) {
            int colour = fk_pose_pixel(pose, all, pose->flip, x, i / columns.count);
            graphic = graphic << 1 | (colour == ink);
            mask = mask << 1 | !colour;
        }
        if (retro->options.masks == FK_MASKS_BEFORE)
            *out++ = (uint8_t)mask;
        *out++ = (uint8_t)graphic;
        if (retro->options.masks == FK_MASKS_AFTER)
            *out++ = (uint8_t)mask;
    }
}

/* The copies go from the highest phase down, which is how the assembly searches them. */
static bool add_copies(fk_retro *retro, fk_pose *pose, unsigned phases, int ink, uint8_t *scratch) {
    fk_area all = {0, 0, pose->width, pose->height};
    bool ok = fk_retro_check_reach(retro, pose, all);
    for (int phase = PHASES - 1; ok && phase >= 0; phase--) {
        if (!(phases >> phase & 1))
            continue;
        span columns = span_of(pose, phase);
        encode(retro, pose, phase, ink, scratch);
        int graphic = fk_retro_add_graphic(retro, pose, all, scratch,
                                           columns.count * pose->height * bytes_a_column(retro));
        ok = graphic != FK_NONE && fk_retro_count_table(retro, pose->clip, COPY_BYTES) &&
             FK_PUSH(&retro->arena, &pose->pieces,
                     (fk_piece){columns.first, pose->top, graphic, phase});
    }
    return ok;
}

/* Gives the most bytes of the screen that a copy covers. */
static int print_copies(fk_retro *retro) {
    int most = 0;
    fk_buffer_print(
        &retro->tables,
        "\n; A pose is dy and a height, and then its shifted copies. Each has the least\n"
        "; x %% 8 that it is for, a first column, a width in columns, and its rows.\n");
    for (int i = 0; i < retro->poses.count; i++) {
        const fk_pose *pose = &retro->poses.items[i];
        fk_retro_print_pose_label(retro, i);
        fk_buffer_print(&retro->tables, "    defb %d, %d\n", pose->top, pose->height);
        for (int j = 0; j < pose->pieces.count; j++) {
            fk_piece copy = pose->pieces.items[j];
            int width = span_of(pose, copy.detail).count;
            fk_buffer_print(&retro->tables,
                            "    defb %d, %d, %d ; exact where x %% 8 is %d\n"
                            "    defw %s_graphics + %d\n",
                            j + 1 < pose->pieces.count ? copy.detail : 0, copy.x, width,
                            copy.detail, retro->labels.lower,
                            retro->graphics.items[copy.graphic].offset);
            most = FK_MAX(most, width * pose->height);
        }
    }
    fk_buffer_print(&retro->tables, "\n%s_graphics:\n    incbin \"%s\"\n", retro->labels.lower,
                    retro->graphics_file);
    return most;
}

static void describe(fk_retro *retro, int ink) {
    int shown = retro->pictures.colour_count ? retro->pictures.colours[ink].shown : WHITE;
    int paper = shown % BRIGHT <= BLUE ? WHITE : BLUE;
    if (retro->pictures.colour_count == 2)
        paper = retro->pictures.colours[3 - ink].shown % BRIGHT;
    retro->sky = BLACK;
    retro->hill = paper;
    fk_retro_define(retro, "FK_ATTRIBUTE", shown / BRIGHT << 6 | paper << 3 | shown % BRIGHT,
                    "the drawings' ink and brightness, and a paper that suits");
    fk_retro_define(retro, "FK_MASKS", (int)retro->options.masks,
                    "0 before each byte, 1 after it, 2 none");
    fk_retro_define(retro, "FK_START_X", retro->start_x,
                    "start clips where x % 8 is this, to be drawn exactly");
    fk_retro_define(retro, "FK_COVER_SIZE", print_copies(retro),
                    "the most bytes that a pose covers");
    fk_retro_note_limit(retro, (int)retro->graphic_bytes.size + retro->table_bytes, ROOM,
                        "bytes of uncontended memory beside the demo");
}

static bool convert(fk_retro *retro) {
    uint8_t phases[FK_MOST_POSES] = {0};
    find_phases(retro, phases);
    retro->start_x = best_start(retro, phases);
    int ink = settle_colours(retro);
    uint8_t *scratch =
        fk_arena_take(&retro->arena, (size_t)fk_zx.height, (size_t)(fk_zx.width / 8 + 1) * 2);
    bool ok = scratch != NULL;
    for (int i = 0; ok && i < retro->poses.count; i++)
        ok = add_copies(retro, &retro->poses.items[i], rotate_phases(phases[i], retro->start_x),
                        ink, scratch);
    if (ok)
        describe(retro, ink);
    return ok;
}

const fk_machine_info fk_zx = {
    .name = "Spectrum",
    .folder = "zx/",
    .assembler = &fk_pasmo,
    .graphics_file = "drawings.bin",
    .build = "pasmo --tapbas demo.asm demo.tap && pasmo --bin snapshot.asm demo.sna",
    .usual_video = FK_VIDEO_PAL,
    .pal = {15625, 312},
    .width = 256,
    .height = 192,
    .ground = 152,
    .colours = &fk_zx_colours,
    .graphics_room = ROOM,
    .graphics_rule = "the Spectrum has 27K for graphics and tables; fewer shifts take less",
    .pose_bytes = 4,
    .convert = convert,
};
