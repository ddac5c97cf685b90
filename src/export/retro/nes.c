/* The NES: metasprites of 8x8 tiles, which the hardware can flip, in four palettes of three. */
#include "export/retro/retro.h"

enum { TILE_BYTES = 16, TILES = 256, SPRITES = 64, ON_A_LINE = 8, PALETTES = 4 };

static void describe(fk_retro *retro) {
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
    if (!fk_nes_cut_sprites(retro) ||
        !fk_retro_print_palettes(retro, FK_PALETTE_BYTES,
                                 "For $3F10. The first of each four is never shown."))
        return false;
    describe(retro);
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
