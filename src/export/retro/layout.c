/* Chooses each pose's sprites from the layouts that the grids and the searches offer. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

#include <stdlib.h>
#include <string.h>

/* Each goal is tried only if the one before it needs more graphics than the machine can hold. */
typedef enum goal { FEWEST_SPRITES, FEWEST_GRAPHICS, PLAIN_GRID } goal;

/* Layouts are compared by these, in order, and less is better. */
enum { BREAKS_A_LIMIT, EXCEEDS_GRID, GRAPHICS_FIRST, ON_A_LINE, SPRITES, GRAPHICS, MEASURES };

typedef struct planner {
    fk_retro *retro;
    const fk_sprite_rules *rules;
    goal goal;
    FK_LIST(uint64_t) known; /* a key for each graphic that the plan needs */

    const fk_pose *pose;
    int grid_sprites;
    int least_on_a_line; /* No layout can have fewer. */
    fk_layout best;
    int measures[MEASURES]; /* of the best */
} planner;

static uint64_t scramble(int number) {
    uint64_t bits = (uint64_t)(number + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    return bits ^ bits >> 27;
}

/* Sprites that can share a graphic have the same key. Keys only guide the choice of a layout. */
static uint64_t key_of(const planner *plan, const fk_layout *layout, fk_spot spot) {
    const fk_sprite_palette *palette = &plan->rules->palettes[spot.palette];
    fk_area area = fk_spot_area(plan->rules, layout, spot);
    uint64_t keys[FK_FLIP_XY + 1] = {0};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            int value = fk_palette_value(palette, fk_pose_at(plan->pose, area.x + x, area.y + y));
            for (fk_flip flip = FK_FLIP_NONE; value && flip <= FK_FLIP_XY; flip++)
                keys[flip] += scramble((flip & FK_FLIP_X ? area.width - 1 - x : x) << 16 |
                                       (flip & FK_FLIP_Y ? area.height - 1 - y : y) << 8 |
                                       palette->paired << 2 | value);
        }
    }
    return plan->rules->flips ? FK_MIN(FK_MIN(keys[0], keys[1]), FK_MIN(keys[2], keys[3]))
                              : keys[plan->pose->flip];
}

static bool is_known(const planner *plan, uint64_t key) {
    for (int i = 0; i < plan->known.count; i++)
        if (plan->known.items[i] == key)
            return true;
    return false;
}

/* There is always room for the keys of one more layout. */
static void learn(planner *plan, const fk_layout *layout, fk_spot spot) {
    uint64_t key = key_of(plan, layout, spot);
    if (!is_known(plan, key))
        plan->known.items[plan->known.count++] = key;
}

static bool shows(const planner *plan, fk_spot spot, int x, int y) {
    const fk_sprite_rules *rules = plan->rules;
    return x >= spot.x && x < spot.x + rules->width && y >= spot.y && y < spot.y + rules->height &&
           fk_palette_colours(&rules->palettes[spot.palette]) >> fk_pose_at(plan->pose, x, y) & 1;
}

/* Gives the corners at which a sprite would still show all that no other does. It is empty if the
 * sprite is not needed. */
static fk_area slack_of(const planner *plan, const fk_layout *layout, int which) {
    fk_spot spot = layout->spots[which];
    int width = plan->rules->width, height = plan->rules->height;
    int left = width, top = height, right = 0, bottom = 0;
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        bool needed = shows(plan, spot, spot.x + x, spot.y + y);
        for (int j = 0; needed && j < layout->count; j++)
            needed = j == which || !shows(plan, layout->spots[j], spot.x + x, spot.y + y);
        if (needed) {
            left = FK_MIN(left, x);
            top = FK_MIN(top, y);
            right = FK_MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    return !right ? (fk_area){0}
                  : (fk_area){spot.x + right - width, spot.y + bottom - height,
                              width - (right - left) + 1, height - (bottom - top) + 1};
}

static int overhang(int start, int size, int room) {
    return FK_MAX(-start, 0) + FK_MAX(start + size - room, 0);
}

/* Slides a sprite off the fullest line, then to where it repeats a graphic, and then into the
 * picture, since at the edge of the screen a sprite that overhangs goes too soon. */
static void slide(const planner *plan, fk_layout *layout, int which, fk_area slack) {
    const fk_sprite_rules *rules = plan->rules;
    fk_spot *spot = &layout->spots[which], best = *spot, start = *spot;
    int least = INT32_MAX;
    for (spot->y = slack.y; spot->y < slack.y + slack.height; spot->y++) {
        int crowd = fk_layout_on_a_line(rules, layout);
        for (spot->x = slack.x; spot->x < slack.x + slack.width; spot->x++) {
            int outside = overhang(spot->x, rules->width, plan->pose->width) +
                          overhang(spot->y, rules->height, plan->pose->height);
            int cost = crowd << 16 | outside << 1 | (spot->x != start.x || spot->y != start.y);
            if (cost < least && !is_known(plan, key_of(plan, layout, *spot)))
                cost |= 1 << 15;
            best = cost < least ? *spot : best;
            least = FK_MIN(cost, least);
        }
    }
    *spot = best;
}

/* Drops the sprites that are not needed and slides the rest. Gives how many graphics are new. */
static int settle(planner *plan, fk_layout *layout) {
    int known = plan->known.count;
    for (int i = 0; i < layout->count;) {
        bool may_change = plan->goal != PLAIN_GRID;
        fk_area slack = may_change ? slack_of(plan, layout, i) : (fk_area){0};
        if (may_change && !slack.width) {
            layout->spots[i] = layout->spots[--layout->count];
            continue;
        }
        if (may_change && plan->rules->flips)
            slide(plan, layout, i, slack);
        learn(plan, layout, layout->spots[i++]);
    }
    int added = plan->known.count - known;
    plan->known.count = known;
    return added;
}

static bool is_within_reach(const planner *plan, const fk_layout *layout) {
    for (int i = 0; i < fk_layout_spots(layout); i++) {
        fk_area at = fk_pose_place(plan->pose, fk_spot_area(plan->rules, layout, layout->spots[i]));
        if (abs(at.x) > INT8_MAX || abs(at.y) > INT8_MAX)
            return false;
    }
    return true;
}

/* Of equals the first stays, and that is the grid that the artist will have drawn on. */
static void consider(planner *plan, fk_layout layout) {
    const fk_sprite_rules *rules = plan->rules;
    int graphics = layout.count <= FK_MOST_SPRITES ? settle(plan, &layout) : layout.count;
    int crowd = rules->most_on_a_line ? fk_layout_on_a_line(rules, &layout) : 0;
    int measures[MEASURES] = {
        [BREAKS_A_LIMIT] = (layout.count > rules->most || crowd > rules->most_on_a_line) * 2 +
                           !is_within_reach(plan, &layout),
        [EXCEEDS_GRID] = layout.count > FK_MIN(plan->grid_sprites, rules->most) ? layout.count : 0,
        [GRAPHICS_FIRST] = plan->goal == FEWEST_GRAPHICS ? graphics : 0,
        [ON_A_LINE] = crowd,
        [SPRITES] = layout.count,
        [GRAPHICS] = rules->flips ? graphics : 0};
    int first = 0;
    while (first < MEASURES - 1 && measures[first] == plan->measures[first])
        first++;
    if (measures[first] < plan->measures[first]) {
        plan->best = layout;
        memcpy(plan->measures, measures, sizeof measures);
    }
}

/* Settling a layout is slow, and one with more sprites can win only by its lines or graphics. */
static void consider_if_promising(planner *plan, const fk_layout *layout) {
    bool has_hope = plan->measures[BREAKS_A_LIMIT] || plan->measures[GRAPHICS_FIRST] ||
                    plan->measures[ON_A_LINE] > plan->least_on_a_line;
    if (layout->count <= (has_hope ? plan->grid_sprites : plan->best.count))
        consider(plan, *layout);
}

static void consider_board(planner *plan, fk_board *board, fk_sweep sweep) {
    fk_layout layout;
    bool forwards = sweep == FK_SWEEP_DOWN || sweep == FK_SWEEP_RIGHT;
    for (int offset = 0; forwards && offset < FK_MAX(plan->rules->width, plan->rules->height);
         offset++)
        if (fk_board_strips(board, offset, &layout))
            consider_if_promising(plan, &layout);
    bool along_lines =
        plan->rules->most_on_a_line && (sweep == FK_SWEEP_DOWN || sweep == FK_SWEEP_UP);
    if (fk_board_search(board, plan->best.count, FK_MOST_SPRITES, &layout))
        consider(plan, layout);
    for (int crowd = plan->measures[ON_A_LINE];
         along_lines && crowd >= plan->least_on_a_line &&
         fk_board_search(board, plan->grid_sprites, crowd, &layout);
         crowd--)
        consider_if_promising(plan, &layout);
}

/* Gives the sprites that the pose's fullest line would need by itself, in one palette. */
static int least_on_a_line(const fk_pose *pose, int sprite_width) {
    int most = 0;
    for (int y = 0; y < pose->height; y++) {
        int count = 0;
        for (int x = 0; x < pose->width; x += fk_pose_at(pose, x, y) ? sprite_width : 1)
            count += fk_pose_at(pose, x, y) != 0;
        most = FK_MAX(most, count);
    }
    return most;
}

/* No layout beats a single sprite that has been slid to its best place. */
static bool consider_searches(planner *plan) {
    bool ok = true;
    plan->least_on_a_line = least_on_a_line(plan->pose, plan->rules->width);
    for (fk_sweep sweep = FK_SWEEP_DOWN; ok && sweep <= FK_SWEEP_LEFT && plan->best.count > 1;
         sweep++) {
        fk_arena scratch = fk_arena_start(&plan->retro->arena.allocator, plan->retro->arena.error);
        fk_board *board = fk_board_make(&scratch, plan->pose, plan->rules, sweep);
        if ((ok = board != NULL))
            consider_board(plan, board, sweep);
        fk_arena_free(&scratch);
    }
    return ok;
}

static bool is_same_picture(const fk_pose *a, const fk_pose *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, (size_t)a->width * (size_t)a->height) == 0;
}

static bool plan_pose(planner *plan, fk_layout *layouts, int number) {
    const fk_pose *poses = plan->retro->poses.items, *pose = &poses[number];
    if (!FK_RESERVE(&plan->retro->arena, &plan->known, FK_MOST_SPRITES + 1))
        return false;
    fk_layout whole = fk_grid_layout(pose, plan->rules, false);
    fk_layout trimmed = fk_grid_layout(pose, plan->rules, true);
    plan->pose = pose;
    plan->grid_sprites = FK_MIN(whole.count, trimmed.count);
    plan->measures[0] = INT32_MAX;
    int twin = 0;
    while (!is_same_picture(&poses[twin], pose))
        twin++;
    if (twin < number && is_within_reach(plan, &layouts[twin])) {
        plan->best = layouts[twin];
    } else {
        consider(plan, whole);
        if (plan->goal != PLAIN_GRID || !plan->rules->flips)
            consider(plan, trimmed);
        if (plan->goal != PLAIN_GRID && !consider_searches(plan))
            return false;
    }
    layouts[number] = plan->best;
    for (int i = 0; i < fk_layout_spots(&plan->best); i++)
        learn(plan, &plan->best, plan->best.spots[i]);
    return true;
}

/* Hires sprites come first, to be in front. The rest are in reading order. */
static void sort_spots(const fk_sprite_rules *rules, fk_layout *layout) {
    int ranks[FK_COUNT(layout->spots)];
    for (int i = 0; i < fk_layout_spots(layout); i++) {
        fk_spot spot = layout->spots[i];
        int rank = (rules->palettes[spot.palette].paired * 1024 + spot.y) * 1024 + spot.x, at = i;
        for (; at && ranks[at - 1] > rank; at--) {
            ranks[at] = ranks[at - 1];
            layout->spots[at] = layout->spots[at - 1];
        }
        ranks[at] = rank;
        layout->spots[at] = spot;
    }
}

/* Gives a layout for each pose, or NULL. `fits` says whether the machine can hold them. */
static fk_layout *plan_poses(fk_retro *retro, const fk_sprite_rules *rules, goal aim, bool *fits) {
    planner plan = {.retro = retro, .rules = rules, .goal = aim};
    fk_layout *layouts = fk_arena_take(&retro->arena, (size_t)retro->poses.count, sizeof *layouts);
    int room = FK_MIN(rules->most_graphics, retro->machine->graphics_room / rules->graphic_size);
    *fits = false;
    for (int i = 0; layouts && i < retro->poses.count; i++) {
        if (!plan_pose(&plan, layouts, i))
            return NULL;
        sort_spots(rules, &layouts[i]);
        if (fk_layout_first_too_many(rules, &layouts[i]) != FK_NONE)
            return layouts; /* This pose will be refused, so the rest are never reached. */
        if (aim != FEWEST_SPRITES && plan.known.count > room)
            return layouts; /* A later goal's plan is used only if it fits. */
    }
    *fits = plan.known.count <= room;
    return layouts;
}

bool fk_retro_cut_sprites(fk_retro *retro, const fk_sprite_rules *rules) {
    bool fits;
    fk_layout *layouts = plan_poses(retro, rules, FEWEST_SPRITES, &fits);
    for (goal aim = FEWEST_GRAPHICS; layouts && !fits && aim <= PLAIN_GRID; aim++) {
        fk_layout *others = plan_poses(retro, rules, aim, &fits);
        layouts = fits || !others ? others : layouts;
        if (others && fits)
            fk_warn(&retro->options, FK_WARNING_LOSS,
                    "some drawings may take more sprites than they need, so that the graphics fit");
    }
    retro->pictures.sprite_width = rules->width;
    retro->pictures.sprite_height = rules->height;
    for (int i = 0; layouts && i < retro->poses.count; i++)
        if (!fk_retro_add_sprites(retro, rules, &retro->poses.items[i], &layouts[i]))
            return false;
    return layouts != NULL;
}
