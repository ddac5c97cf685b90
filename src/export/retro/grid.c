/* Lays a plain grid of sprites over a pose. Every cleverer layout is measured against it. */
#include "export/retro/sprites.h"

/* A region holds whole pairs of pixels on a machine that has them. */
fk_sprite_grid fk_pose_grid(const fk_pose *pose, const fk_sprite_rules *rules, bool trimmed) {
    fk_area region = trimmed ? pose->bounds : (fk_area){0, 0, pose->width, pose->height};
    if (pose->has_pairs || (!trimmed && !rules->flips)) {
        int lead = (region.x + pose->pair_start) % 2;
        region.x -= lead;
        region.width += lead + (region.width + lead) % 2;
    }
    int columns = (region.width + rules->width - 1) / rules->width;
    int rows = (region.height + rules->height - 1) / rules->height;
    return (fk_sprite_grid){region, rules->width, rules->height, columns, columns * rows};
}

fk_area fk_sprite_grid_cell(const fk_sprite_grid *grid, int cell) {
    return (fk_area){grid->region.x + cell % grid->columns * grid->width,
                     grid->region.y + cell / grid->columns * grid->height, grid->width,
                     grid->height};
}

int fk_count_solid_cells(const fk_pose *pose, const fk_sprite_grid *grid) {
    int count = 0;
    for (int i = 0; i < grid->count; i++)
        count += fk_pose_colours(pose, fk_sprite_grid_cell(grid, i)) != 0;
    return count;
}

/* Whether another palette shows all that this one does of the colours, and is to be preferred. */
static bool is_outdone(const fk_sprite_rules *rules, int palette, fk_colour_set colours) {
    fk_colour_set own = fk_palette_colours(&rules->palettes[palette]) & colours;
    for (int i = 0; i < rules->palette_count; i++) {
        fk_colour_set other = fk_palette_colours(&rules->palettes[i]) & colours;
        if (!(own & ~other) && (other != own || i < palette))
            return true;
    }
    return false;
}

/* Gives a bit for each of the fewest palettes that between them show the colours. */
static uint64_t fewest_palettes(const fk_sprite_rules *rules, fk_colour_set colours) {
    uint64_t best = colours ? UINT64_MAX : 0;
    for (int i = 0; colours && i < rules->palette_count; i++) {
        fk_colour_set shown = fk_palette_colours(&rules->palettes[i]);
        if (!(shown >> fk_lowest_bit(colours) & 1) || is_outdone(rules, i, colours))
            continue;
        uint64_t these = fewest_palettes(rules, colours & ~shown) | (uint64_t)1 << i;
        best = fk_count_bits(these) < fk_count_bits(best) ? these : best;
    }
    return best;
}

fk_layout fk_grid_layout(const fk_pose *pose, const fk_sprite_rules *rules, bool trimmed) {
    fk_sprite_grid grid = fk_pose_grid(pose, rules, trimmed);
    fk_layout layout = {.region = grid.region};
    for (int i = 0; i < grid.count; i++) {
        fk_area cell = fk_sprite_grid_cell(&grid, i);
        for (uint64_t left = fewest_palettes(rules, fk_pose_colours(pose, cell)); left;
             left &= left - 1)
            fk_layout_add(&layout, (fk_spot){cell.x, cell.y, fk_lowest_bit(left)});
    }
    return layout;
}
