/* Turns a layout into a pose's pieces and graphics, or says why the machine cannot show it. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

#include <string.h>

enum { FLIP_SHIFT = 6 }; /* An fk_flip is the top two bits of a NES sprite's attributes. */

/* A mirrored copy is made within this area, so it is cropped to keep symmetrical art the same. */
fk_area fk_spot_area(const fk_sprite_rules *rules, const fk_layout *layout, fk_spot spot) {
    if (rules->flips)
        return (fk_area){spot.x, spot.y, rules->width, rules->height};
    fk_area all = layout->region;
    int x = FK_MAX(spot.x, all.x), y = FK_MAX(spot.y, all.y);
    return (fk_area){x, y, FK_MIN(spot.x + rules->width, all.x + all.width) - x,
                     FK_MIN(spot.y + rules->height, all.y + all.height) - y};
}

static int sprites_on_line(const fk_sprite_rules *rules, const fk_layout *layout, int count,
                           int y) {
    int crowd = 0;
    for (int i = 0; i < count; i++)
        crowd += y >= layout->spots[i].y && y < layout->spots[i].y + rules->height;
    return crowd;
}

/* The fullest line is the first line of some sprite. */
int fk_layout_on_a_line(const fk_sprite_rules *rules, const fk_layout *layout) {
    int most = 0, count = fk_layout_spots(layout);
    for (int i = 0; i < count; i++) {
        int crowd = sprites_on_line(rules, layout, count, layout->spots[i].y);
        most = FK_MAX(most, crowd);
    }
    return most;
}

int fk_layout_first_too_many(const fk_sprite_rules *rules, const fk_layout *layout) {
    for (int i = 0; i < fk_layout_spots(layout); i++)
        if (i == rules->most ||
            (rules->most_on_a_line &&
             sprites_on_line(rules, layout, i, layout->spots[i].y) == rules->most_on_a_line))
            return i;
    return FK_NONE;
}

/* Whether some cell of the grid needs more than one sprite. */
static bool needs_overlays(const fk_pose *pose, const fk_sprite_rules *rules, bool trimmed) {
    fk_sprite_grid grid = fk_pose_grid(pose, rules, trimmed);
    return fk_grid_layout(pose, rules, trimmed).count > fk_count_solid_cells(pose, &grid);
}

static bool is_overlaid(const fk_pose *pose, const fk_sprite_rules *rules) {
    return needs_overlays(pose, rules, false) && needs_overlays(pose, rules, true);
}

static bool check_limits(const fk_retro *retro, const fk_sprite_rules *rules, const fk_pose *pose,
                         const fk_layout *layout) {
    int extra = fk_layout_first_too_many(rules, layout);
    if (extra == FK_NONE)
        return true;
    fk_area area = fk_spot_area(rules, layout, layout->spots[extra]);
    const char *cause = is_overlaid(pose, rules) ? rules->overlay_rule : "";
    const char *hint = fk_retro_background_hint(retro);
    if (extra == rules->most)
        return fk_retro_refuse_area(
            retro, pose, area,
            "it is too large: it needs %d sprites of %dx%d, and the %s has %d%s%s", layout->count,
            rules->width, rules->height, retro->machine->name, rules->most, cause, hint);
    return fk_retro_refuse_area(
        retro, pose, area, "it is too wide: it needs %d sprites on a line, and the %s shows %d%s%s",
        fk_layout_on_a_line(rules, layout), retro->machine->name, rules->most_on_a_line, cause,
        hint);
}

static void encode(const fk_sprite_rules *rules, const fk_pose *pose, fk_area area, fk_flip flip,
                   const fk_sprite_palette *palette, uint8_t *graphic) {
    memset(graphic, 0, (size_t)rules->graphic_size);
    for (int i = 0; i < area.width * area.height; i++) {
        int x = i % area.width, y = i / area.width;
        int value = fk_palette_value(palette, fk_pose_pixel(pose, area, flip, x, y));
        if (value)
            rules->plot(graphic, palette, x, y, value);
    }
}

static bool add_sprite(fk_retro *retro, const fk_sprite_rules *rules, fk_pose *pose, fk_area area,
                       const fk_sprite_palette *palette) {
    uint8_t graphic[FK_MOST_GRAPHIC_BYTES];
    for (fk_flip flip = FK_FLIP_NONE; rules->flips && flip <= FK_FLIP_XY; flip++) {
        encode(rules, pose, area, flip, palette, graphic);
        int old = fk_retro_find_graphic(retro, pose, graphic, rules->graphic_size, flip);
        if (old != FK_NONE)
            return fk_retro_add_sprite(retro, pose, area, old,
                                       (int)(flip ^ pose->flip) << FLIP_SHIFT | palette->detail);
    }
    fk_flip stored = rules->flips ? FK_FLIP_NONE : pose->flip;
    encode(rules, pose, area, stored, palette, graphic);
    int added = fk_retro_add_graphic(retro, pose, area, graphic, rules->graphic_size);
    if (retro->graphic_bytes.size / (size_t)retro->machine->graphic_size >
        (size_t)retro->options.max_graphics)
        return fk_retro_refuse_area(
            retro, pose, area,
            "over budget: the graphics need more than the %d tiles or blocks that you allowed",
            retro->options.max_graphics);
    if (added >= rules->most_graphics)
        return fk_retro_refuse_area(retro, pose, area,
                                    "over budget: the graphics start at number %d, and do not "
                                    "end by 255, which is the last",
                                    retro->options.first_graphic);
    return added != FK_NONE &&
           fk_retro_add_sprite(retro, pose, area, added,
                               (int)(stored ^ pose->flip) << FLIP_SHIFT | palette->detail);
}

bool fk_retro_add_sprites(fk_retro *retro, const fk_sprite_rules *rules, fk_pose *pose,
                          const fk_layout *layout) {
    fk_pictures *pictures = &retro->pictures;
    if (!check_limits(retro, rules, pose, layout))
        return false;
    for (int i = 0; i < layout->count; i++)
        if (!add_sprite(retro, rules, pose, fk_spot_area(rules, layout, layout->spots[i]),
                        &rules->palettes[layout->spots[i].palette]))
            return false;
    int crowd = fk_layout_on_a_line(rules, layout);
    pictures->most_on_a_line = FK_MAX(pictures->most_on_a_line, crowd);
    pictures->grid_sprites += fk_grid_layout(pose, rules, true).count;
    if (is_overlaid(pose, rules) && !pictures->overlaid_poses++)
        pictures->first_overlaid_drawing = pose->drawing;
    return true;
}
