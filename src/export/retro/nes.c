/* The NES: sprites of 8x8 or 8x16, which the hardware can flip, in four palettes of three. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"

enum { SIDE = 8, TILE_BYTES = 16, TILES = 256, SPRITES = 64, ON_A_LINE = 8, PALETTES = 4 };

/* A tile is the low plane and then the high. A tall sprite is two tiles. */
static void plot(uint8_t *graphic, const fk_sprite_palette *palette, int x, int y, int value) {
    (void)palette;
    uint8_t *low = &graphic[y / SIDE * TILE_BYTES + y % SIDE];
    low[0] |= (uint8_t)((value & 1) << (7 - x));
    low[SIDE] |= (uint8_t)(value >> 1 << (7 - x));
}

static bool cut_sprites(fk_retro *retro) {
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

static void add_constants_and_limits(fk_retro *retro) {
    static const uint8_t skies[] = {0x11, 0x12, 0x21, 0x01};
    static const uint8_t hills[] = {0x1A, 0x19, 0x1B, 0x2A, 0x29, 0x2B, 0x0A};
    retro->sky = fk_retro_spare_colour(retro, skies, FK_COUNT(skies));
    retro->hill = fk_retro_spare_colour(retro, hills, FK_COUNT(hills));
    int tiles = (int)retro->graphic_bytes.size / TILE_BYTES;
    fk_retro_define(retro, "FK_TILES", tiles, "of 16 bytes, in tiles.chr");
    fk_retro_define(retro, "FK_SPRITE_HEIGHT", retro->options.tall_sprites ? 16 : 8,
                    "for 16, set bit 5 of $2000");
    int most = fk_retro_print_sprites(retro, "dx, dy, tile, attributes, as neslib takes them");
    fk_retro_note_limit(retro, tiles, TILES, "tiles");
    fk_retro_note_limit(retro, most, SPRITES, "sprites");
    fk_retro_note_limit(retro, retro->pictures.most_on_a_line, ON_A_LINE, "sprites on a line");
    fk_retro_note_limit(retro, retro->pictures.palette_count, PALETTES, "palettes");
}

static bool convert(fk_retro *retro) {
    if (!cut_sprites(retro) ||
        !fk_retro_print_palettes(retro, FK_PALETTE_BYTES,
                                 "For $3F10. The first of each four is never shown."))
        return false;
    add_constants_and_limits(retro);
    return true;
}

const fk_machine_info fk_nes = {
    .name = "NES",
    .folder = "nes/",
    .assembler = &fk_ca65,
    .graphics_file = "tiles.chr",
    .build = "cl65 -t none -C demo.cfg -o demo.nes demo.s",
    .usual_video = FK_VIDEO_NTSC,
    .pal = {322445, 6448},
    .ntsc = {39375000, 655171},
    .width = 256,
    .height = 240,
    .ground = 184,
    .colours = &fk_nes_colours,
    .graphics_room = TILES * TILE_BYTES,
    .table_room = 28672,
    .graphics_rule = "the NES's pattern table holds 256 tiles",
    .pose_bytes = 3,
    .graphic_size = TILE_BYTES,
    .turns = true,
    .flips = true,
    .convert = convert,
};
