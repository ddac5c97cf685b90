/* Shares the art's colours among the four sprite palettes of the NES, around those that are given,
 * so that as few sprites as possible must be overlaid. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

#include <limits.h>
#include <string.h>

enum { PALETTES = 4, SLOTS = 3, ALL_SLOTS = PALETTES * SLOTS, BLACK = 0x0F };

/* Palettes are sought that hold each whole pose, or else each cell of one grid or both. */
enum { POSE = 1, CELL = 2, TRIMMED_CELL = 4 };

/* A mix is a set of colours that some pose or cell shows together. */
typedef struct colour_mix {
    fk_colour_set colours;
    int where, cells;
} colour_mix;

typedef struct palette_plan {
    FK_LIST(colour_mix) mixes;
    fk_colour_set given[PALETTES], added[PALETTES];
    int room[PALETTES]; /* for added colours */
} palette_plan;

static bool note_mix(fk_retro *retro, palette_plan *plan, fk_colour_set colours, int where) {
    for (int i = 0; i < plan->mixes.count; i++) {
        colour_mix *old = &plan->mixes.items[i];
        if (old->colours == colours) {
            old->where |= where;
            old->cells += where != POSE;
            return true;
        }
    }
    return FK_PUSH(&retro->arena, &plan->mixes, (colour_mix){colours, where, where != POSE});
}

static bool note_mixes(fk_retro *retro, const fk_sprite_rules *rules, palette_plan *plan) {
    bool ok = true;
    for (const fk_pose *pose = retro->poses.items; ok && pose != FK_END(retro->poses); pose++) {
        for (int trimmed = 0; trimmed <= 1; trimmed++) {
            fk_sprite_grid grid = fk_pose_grid(pose, rules, trimmed);
            for (int i = 0; ok && i < grid.count; i++)
                ok = note_mix(retro, plan, fk_pose_colours(pose, fk_sprite_grid_cell(&grid, i)),
                              trimmed ? TRIMMED_CELL : CELL);
        }
        ok = ok && note_mix(retro, plan, fk_pose_colours(pose, pose->bounds), POSE);
    }
    return ok;
}

static bool one_holds(const palette_plan *plan, fk_colour_set colours) {
    for (int i = 0; i < PALETTES; i++)
        if (!(colours & ~(plan->given[i] | plan->added[i])))
            return true;
    return false;
}

/* Tries every way to put each mix in one palette. Each choice adds a colour to a palette, so no
 * more than twelve are nested. */
static bool fill_exactly(palette_plan *plan, int where, int next) {
    const colour_mix *all = plan->mixes.items;
    while (next < plan->mixes.count &&
           (!(all[next].where & where) || one_holds(plan, all[next].colours)))
        next++;
    if (next == plan->mixes.count)
        return true;
    bool tried_empty = false;
    for (int i = 0; i < PALETTES; i++) {
        fk_colour_set before = plan->added[i];
        bool empty = !before && plan->room[i] == SLOTS;
        plan->added[i] |= all[next].colours & ~plan->given[i];
        if (!(empty && tried_empty) && fk_count_bits(plan->added[i]) <= plan->room[i] &&
            fill_exactly(plan, where, next + 1))
            return true;
        plan->added[i] = before;
        tried_empty |= empty;
    }
    return false;
}

/* Estimates the sprites that the cells need. A palette must save a thirtieth of them to be worth
 * taking from the rest of the game. */
static int64_t cost_of(const palette_plan *plan) {
    fk_colour_set unions[1 << PALETTES] = {0};
    int used = 0;
    for (int i = 1; i < FK_COUNT(unions); i++) {
        int palette = fk_lowest_bit((uint64_t)i);
        unions[i] = unions[i & (i - 1)] | plan->given[palette] | plan->added[palette];
    }
    for (int i = 0; i < PALETTES; i++)
        used += plan->added[i] || plan->room[i] < SLOTS;
    int64_t sprites = 0;
    for (const colour_mix *next = plan->mixes.items; next != FK_END(plan->mixes); next++) {
        static const uint8_t by_size[] = {0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15};
        int i = 0;
        while (i < FK_COUNT(by_size) && next->colours & ~unions[by_size[i]])
            i++;
        if (i == FK_COUNT(by_size))
            return INT64_MAX;
        sprites += (int64_t)next->cells * fk_count_bits(by_size[i]);
    }
    return sprites * (30 + used);
}

/* The free slots, palette after palette, each hold a colour's number or 0. */
typedef struct filling {
    int colours[ALL_SLOTS];
    int64_t cost;
} filling;

static void apply(palette_plan *plan, const filling *slots) {
    const int *colour = slots->colours;
    for (int i = 0; i < PALETTES; i++) {
        plan->added[i] = 0;
        for (int j = 0; j < plan->room[i]; j++)
            plan->added[i] |= fk_colour_bit(*colour++) & ~plan->given[i];
    }
}

static void keep_if_better(palette_plan *plan, filling *best, filling next) {
    apply(plan, &next);
    next.cost = cost_of(plan);
    *best = next.cost < best->cost ? next : *best;
}

/* Changes one slot, or swaps two, for as long as that helps. */
static filling improve(palette_plan *plan, filling best, int free_slots, int colour_count) {
    for (int64_t before = 0; before != best.cost;) {
        before = best.cost;
        for (int i = 0; i < free_slots; i++) {
            for (int colour = 0; colour <= colour_count; colour++) {
                filling next = best;
                next.colours[i] = colour;
                keep_if_better(plan, &best, next);
            }
            for (int j = 0; j < i; j++) {
                filling next = best;
                next.colours[i] = best.colours[j];
                next.colours[j] = best.colours[i];
                keep_if_better(plan, &best, next);
            }
        }
    }
    return best;
}

/* Starts from the missing colours in each of their rotations, with a gap between palettes that lets
 * a common colour, such as an outline's, be repeated. */
static void fill_for_overlays(palette_plan *plan, fk_colour_set missing, int free_slots,
                              int colour_count) {
    int count = fk_count_bits(missing);
    filling best = {.cost = INT64_MAX};
    for (int turn = 0; turn < free_slots; turn++) {
        filling start = {{0}, 0};
        fk_colour_set left = missing;
        for (int i = 0; i < count; i++, left &= left - 1)
            start.colours[(turn + i) % free_slots] = fk_lowest_bit(left);
        apply(plan, &start);
        start.cost = cost_of(plan);
        keep_if_better(plan, &best, improve(plan, start, free_slots, colour_count));
    }
    apply(plan, &best);
}

/* The artist's own grid tends to repeat the most tiles. So the trimmed grid is preferred only if it
 * saves some pose a sprite, and its tiles would fit even if none were repeated. */
static int better_grid(const fk_retro *retro, const fk_sprite_rules *rules) {
    int tiles = 0;
    bool saves = false;
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++) {
        fk_sprite_grid whole = fk_pose_grid(pose, rules, false);
        fk_sprite_grid trimmed = fk_pose_grid(pose, rules, true);
        int cells = fk_count_solid_cells(pose, &trimmed);
        saves |= cells < fk_count_solid_cells(pose, &whole);
        tiles += pose->mirrors ? 0 : cells;
    }
    return saves && tiles <= rules->most_graphics ? TRIMMED_CELL : CELL;
}

static bool fill_without_overlays(palette_plan *plan, int grid) {
    return fill_exactly(plan, POSE, 0) || fill_exactly(plan, CELL | TRIMMED_CELL, 0) ||
           fill_exactly(plan, grid, 0);
}

static fk_colour_set missing_colours(const palette_plan *plan) {
    fk_colour_set missing = 0;
    for (int i = 0; i < plan->mixes.count; i++)
        missing |= plan->mixes.items[i].colours;
    for (int i = 0; i < PALETTES; i++)
        missing &= ~plan->given[i];
    return missing;
}

static bool fill(fk_retro *retro, const fk_sprite_rules *rules, palette_plan *plan) {
    if (!note_mixes(retro, rules, plan))
        return false;
    int grid = better_grid(retro, rules);
    if (fill_without_overlays(plan, grid))
        return true;
    fk_retro_merge_colours(retro);
    plan->mixes.count = 0;
    if (!note_mixes(retro, rules, plan))
        return false;
    fk_colour_set missing = missing_colours(plan);
    int free_slots = 0;
    for (int i = 0; i < PALETTES; i++)
        free_slots += plan->room[i];
    if (fk_count_bits(missing) > free_slots) {
        for (int i = 0; i < free_slots; i++)
            missing &= missing - 1;
        const fk_art_colour *extra = &retro->pictures.colours[fk_lowest_bit(missing)];
        return fk_retro_refuse(retro, FK_ERROR_INVALID, extra->drawing, extra->at,
                               "#%06x is $%02X, which the given palettes lack and have no room for",
                               (unsigned)extra->rgb, (unsigned)extra->shown);
    }
    if (!fill_without_overlays(plan, grid) &&
        !fill_exactly(plan, grid == CELL ? TRIMMED_CELL : CELL, 0))
        fill_for_overlays(plan, missing, free_slots, retro->pictures.colour_count);
    return true;
}

/* The empty palettes go last, so that the game knows where its own can start. */
static void close_gaps(palette_plan *plan) {
    for (int i = 0; i < PALETTES; i++) {
        for (int j = i + 1; plan->room[i] == SLOTS && !plan->added[i] && j < PALETTES; j++) {
            if (plan->room[j] == SLOTS) {
                plan->added[i] = plan->added[j];
                plan->added[j] = 0;
            }
        }
    }
}

static uint8_t *slots_of(uint8_t *palettes, int palette) {
    return &palettes[palette * (1 + SLOTS) + 1];
}

bool fk_nes_choose_palettes(fk_retro *retro, fk_sprite_rules *rules) {
    fk_pictures *pictures = &retro->pictures;
    const fk_retro_palette *given = retro->options.palettes;
    palette_plan plan = {.room = {0}};
    for (int i = 0; i < PALETTES; i++) {
        rules->palettes[i].detail = i;
        for (int j = 0; j < given[i].count; j++)
            rules->palettes[i].slots[j] = fk_retro_colours_shown_by(retro, given[i].colours[j]);
        plan.given[i] = fk_palette_colours(&rules->palettes[i]);
        plan.room[i] = SLOTS - given[i].count;
    }
    if (!fill(retro, rules, &plan))
        return false;
    close_gaps(&plan);
    rules->palette_count = PALETTES;
    memset(pictures->palettes, BLACK, sizeof pictures->palettes);
    for (int i = 0; i < PALETTES; i++) {
        uint8_t *slots =
            memcpy(slots_of(pictures->palettes, i), given[i].colours, (size_t)given[i].count);
        int *size = &pictures->palette_sizes[i];
        *size = given[i].count;
        for (fk_colour_set left = plan.added[i]; left; left &= left - 1) {
            rules->palettes[i].slots[*size] = fk_colour_bit(fk_lowest_bit(left));
            slots[(*size)++] = (uint8_t)pictures->colours[fk_lowest_bit(left)].shown;
        }
    }
    return true;
}

/* Gives a palette's colours after a recolouring. A slot that shows none of the art is FK_NONE. */
static void recolour_palette(const fk_recolouring *change, const fk_sprite_palette *palette,
                             int wanted[SLOTS]) {
    for (int i = 0; i < SLOTS; i++)
        wanted[i] = palette->slots[i] ? change->shown[fk_lowest_bit(palette->slots[i])] : FK_NONE;
}

/* Gives how many of a palette's free slots it would take to hold these colours, in their places. */
static int slots_to_hold(fk_retro *retro, fk_pictures *pictures, int palette,
                         const int wanted[SLOTS]) {
    int size = pictures->palette_sizes[palette], needed = 0;
    for (int i = 0; i < SLOTS; i++) {
        if (wanted[i] != FK_NONE && i >= size)
            needed = i + 1 - size;
        else if (wanted[i] != FK_NONE &&
                 !fk_retro_look_alike(retro, wanted[i], slots_of(pictures->palettes, palette)[i]))
            return INT_MAX;
    }
    return needed;
}

/* Gives a palette that holds the colours, or can be made to, or else FK_NONE. */
static int find_room(fk_retro *retro, fk_pictures *pictures, int own, const int wanted[SLOTS]) {
    int best = FK_NONE, least = INT_MAX;
    for (int i = 0; i < PALETTES; i++) {
        int needed = slots_to_hold(retro, pictures, i, wanted);
        best = needed < least || (!needed && i == own) ? i : best;
        least = FK_MIN(needed, least);
    }
    for (int i = 0; best != FK_NONE && i < least; i++) {
        int slot = pictures->palette_sizes[best]++;
        slots_of(pictures->palettes, best)[slot] =
            (uint8_t)(wanted[slot] == FK_NONE ? BLACK : wanted[slot]);
    }
    return best;
}

/* Puts a recolouring in spare palettes, where it can be on the screen beside the original. */
static bool place_beside(fk_retro *retro, const fk_sprite_rules *rules, unsigned used,
                         fk_recolouring *change) {
    fk_pictures trial = retro->pictures;
    int wanted[SLOTS], homes[PALETTES];
    for (int i = 0; i < PALETTES; i++) {
        recolour_palette(change, &rules->palettes[i], wanted);
        homes[i] = used >> i & 1 ? find_room(retro, &trial, i, wanted) : i;
        if (homes[i] == FK_NONE)
            return false;
    }
    for (int i = 0; i < PALETTES; i++)
        change->map[i] = (uint8_t)homes[i];
    retro->pictures = trial;
    return true;
}

void fk_nes_place_recolourings(fk_retro *retro, const fk_sprite_rules *rules) {
    fk_pictures *pictures = &retro->pictures;
    unsigned used = 0;
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < pose->pieces.count; i++)
            used |= 1U << pose->pieces.items[i].detail % PALETTES;
    for (int i = 0; i < pictures->recolourings.count; i++) {
        fk_recolouring *change = &pictures->recolourings.items[i];
        change->must_load = !place_beside(retro, rules, used, change);
    }
    for (int i = 0; i < pictures->recolourings.count; i++) {
        fk_recolouring *change = &pictures->recolourings.items[i];
        memcpy(change->palettes, pictures->palettes, sizeof change->palettes);
        for (int j = 0, wanted[SLOTS]; change->must_load && j < PALETTES; j++) {
            recolour_palette(change, &rules->palettes[j], wanted);
            for (int k = 0; used >> j & 1 && k < SLOTS; k++)
                if (wanted[k] != FK_NONE)
                    slots_of(change->palettes, j)[k] = (uint8_t)wanted[k];
        }
    }
    for (int i = 0; i < PALETTES; i++)
        pictures->palette_count += pictures->palette_sizes[i] > 0;
}
