/* The sprites of the NES are 8x8 or 8x16, and the hardware can flip them. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

enum { SIDE = 8, TILE_BYTES = 16, TILES = 256, SPRITES = 64, ON_A_LINE = 8 };

/* A tile is the low plane and then the high. A tall sprite is two tiles. */
static void plot(uint8_t *graphic, const fk_sprite_palette *palette, int x, int y, int value) {
    (void)palette;
    uint8_t *low = &graphic[y / SIDE * TILE_BYTES + y % SIDE];
    low[0] |= (uint8_t)((value & 1) << (7 - x));
    low[SIDE] |= (uint8_t)(value >> 1 << (7 - x));
}

bool fk_nes_cut_sprites(fk_retro *retro) {
    int tiles = retro->options.tall_sprites ? 2 : 1;
    fk_sprite_rules rules = {
        .width = SIDE,
        .height = tiles * SIDE,
        .most = SPRITES,
        .most_on_a_line = ON_A_LINE,
        .flips = true,
        .graphic_size = tiles * TILE_BYTES,
        .most_graphics = FK_MIN(TILES / tiles - retro->options.first_graphic / tiles,
                                retro->options.max_graphics / tiles),
        .overlay_rule = "; sprites are overlaid where one palette lacks some of the colours",
        .plot = plot};
    if (!fk_nes_choose_palettes(retro, &rules) || !fk_retro_cut_sprites(retro, &rules))
        return false;
    fk_nes_place_recolourings(retro, &rules);
    return true;
}
