/* Cuts poses into the sprites of the NES. */
#include "export/retro/retro.h"

#include <string.h>

enum { SIDE = 8, TILE_BYTES = 16, SPRITES = 64, ON_A_LINE = 8 };
enum { PALETTES = 4, IN_A_PALETTE = 3, COLOURS = PALETTES * IN_A_PALETTE, BLACK = 0x0F };
enum { FLIP_SHIFT = 6 }; /* an fk_flip is the top two bits of a sprite's attributes */

/* These are the sets of colours that tiles use, and palettes that between them hold each. */
typedef struct palette_plan {
    FK_LIST(fk_colour_set) sets;
    fk_colour_set palettes[PALETTES];
} palette_plan;

static int count_colours(fk_colour_set set) {
    int size = 0;
    for (; set; set &= set - 1)
        size++;
    return size;
}

static int palette_with(const palette_plan *plan, fk_colour_set set) {
    for (int i = 0; i < PALETTES; i++)
        if (!(set & ~plan->palettes[i]))
            return i;
    return FK_NONE;
}

/* Tries every way. Each choice adds a colour to a palette, so no more than twelve are nested. */
static bool fill_palettes(palette_plan *plan, int next) {
    while (next < plan->sets.count && palette_with(plan, plan->sets.items[next]) != FK_NONE)
        next++;
    if (next == plan->sets.count)
        return true;
    for (int i = 0; i < PALETTES && (!i || plan->palettes[i - 1]); i++) {
        fk_colour_set before = plan->palettes[i];
        plan->palettes[i] |= plan->sets.items[next];
        if (count_colours(plan->palettes[i]) <= IN_A_PALETTE && fill_palettes(plan, next + 1))
            return true;
        plan->palettes[i] = before;
    }
    return false;
}

static bool make_room_for(fk_retro *retro, palette_plan *plan, fk_colour_set set, bool *fits) {
    *fits = true;
    for (int i = 0; i < plan->sets.count; i++)
        if (!(set & ~plan->sets.items[i]))
            return true;
    if (!FK_PUSH(&retro->arena, &plan->sets, set))
        return false;
    for (int i = 0; i < PALETTES; i++)
        plan->palettes[i] = 0;
    *fits = fill_palettes(plan, 0);
    return true;
}

static int tiles_in(const fk_pose *pose) {
    return (pose->width + SIDE - 1) / SIDE * ((pose->height + SIDE - 1) / SIDE);
}

static fk_area tile_area(const fk_pose *pose, int tile) {
    int across = (pose->width + SIDE - 1) / SIDE;
    return (fk_area){tile % across * SIDE, tile / across * SIDE, SIDE, SIDE};
}

static bool colour_tile(fk_retro *retro, const fk_pose *pose, fk_area area, palette_plan *plan) {
    fk_colour_set set = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int colour = fk_pose_pixel(pose, area, FK_FLIP_NONE, i % SIDE, i / SIDE);
        bool fits = true;
        if (colour && !(set >> colour & 1) &&
            !make_room_for(retro, plan, set |= 1U << colour, &fits))
            return false;
        if (!fits)
            return fk_retro_refuse_colour(retro, pose->drawing,
                                          (fk_retro_pixel){area.x + i % SIDE, area.y + i / SIDE},
                                          retro->pictures.colours[colour].rgb);
    }
    return true;
}

/* A colour's number in a palette counts those up to it, so that clear is 0. */
static void encode(const fk_pose *pose, fk_area area, fk_flip flip, fk_colour_set palette,
                   uint8_t tile[TILE_BYTES]) {
    for (int y = 0; y < SIDE; y++) {
        int low = 0, high = 0;
        for (int x = 0; x < SIDE; x++) {
            int number =
                count_colours(palette & ((2U << fk_pose_pixel(pose, area, flip, x, y)) - 1));
            low = low << 1 | (number & 1);
            high = high << 1 | number >> 1;
        }
        tile[y] = (uint8_t)low;
        tile[SIDE + y] = (uint8_t)high;
    }
}

static bool add_tile(fk_retro *retro, fk_pose *pose, fk_area area, const palette_plan *plan) {
    int palette = palette_with(plan, fk_pose_colours(pose, area));
    uint8_t tile[TILE_BYTES];
    for (fk_flip flip = FK_FLIP_NONE; flip <= FK_FLIP_XY; flip++) {
        encode(pose, area, flip, plan->palettes[palette], tile);
        int old = fk_retro_find_graphic(retro, pose, tile, TILE_BYTES, flip != FK_FLIP_NONE);
        if (old != FK_NONE)
            return fk_retro_add_sprite(retro, pose, area, old,
                                       (int)(flip ^ pose->flip) << FLIP_SHIFT | palette);
    }
    encode(pose, area, FK_FLIP_NONE, plan->palettes[palette], tile);
    int added = fk_retro_add_graphic(retro, pose, area, tile, TILE_BYTES);
    return added != FK_NONE &&
           fk_retro_add_sprite(retro, pose, area, added, (int)pose->flip << FLIP_SHIFT | palette);
}

static bool add_tiles(fk_retro *retro, fk_pose *pose, const palette_plan *plan,
                      int *most_on_a_line) {
    for (int i = 0, on_line = 0; i < tiles_in(pose); i++) {
        fk_area area = tile_area(pose, i);
        on_line = area.x ? on_line : 0;
        if (!fk_pose_colours(pose, area))
            continue;
        if (++on_line > ON_A_LINE)
            return fk_retro_refuse_area(
                retro, pose, area, "it is too wide: the NES shows %d sprites on a line", ON_A_LINE);
        if (pose->pieces.count == SPRITES)
            return fk_retro_refuse_area(retro, pose, area,
                                        "it is too large: the NES has %d sprites of 8x8", SPRITES);
        *most_on_a_line = FK_MAX(*most_on_a_line, on_line);
        if (!add_tile(retro, pose, area, plan))
            return false;
    }
    return true;
}

bool fk_nes_cut_sprites(fk_retro *retro) {
    palette_plan plan = {0};
    retro->pictures.sprite_width = retro->pictures.sprite_height = SIDE;
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < tiles_in(pose); i++)
            if (!colour_tile(retro, pose, tile_area(pose, i), &plan))
                return false;
    for (int i = 0; i < retro->poses.count; i++)
        if (!add_tiles(retro, &retro->poses.items[i], &plan, &retro->pictures.most_on_a_line))
            return false;
    for (int i = 0; i < PALETTES; i++) {
        uint8_t *next = memset(&retro->pictures.palettes[i * 4], BLACK, 4);
        for (int colour = 1; colour <= COLOURS; colour++)
            if (plan.palettes[i] >> colour & 1)
                *++next = (uint8_t)retro->pictures.colours[colour].shown;
        retro->pictures.palette_count += plan.palettes[i] != 0;
    }
    return true;
}
