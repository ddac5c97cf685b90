/* The Commodore 64: hardware sprites of 24x21, hires or multicolour, which cannot be mirrored. */
#include "export/retro/retro.h"

enum { BLOCK = 64, SPRITES = 8, BANK = 16384, SCREEN = 1024 };

static void add_constants_and_limits(fk_retro *retro) {
    static const uint8_t skies[] = {6, 14, 4, 0}, hills[] = {5, 13, 3, 12, 15, 14, 4, 0};
    retro->sky = fk_retro_spare_colour(retro, skies, FK_COUNT(skies));
    retro->hill = fk_retro_spare_colour(retro, hills, FK_COUNT(hills));
    fk_retro_define(retro, "FK_BLOCKS", retro->graphics.count, "of 64 bytes, in sprites.bin");
    fk_retro_define(retro, "FK_SHARED_1", retro->pictures.palettes[0], "for $D025");
    fk_retro_define(retro, "FK_SHARED_2", retro->pictures.palettes[1], "for $D026");
    int most = fk_retro_print_sprites(retro, "dx, dy, block, and colour (+ $80 if multicolour)");
    fk_retro_note_limit(retro, retro->graphics.count * BLOCK, BANK, "bytes of the video bank");
    fk_retro_note_limit(retro, retro->graphics.count, fk_c64.graphics_room / BLOCK,
                        "blocks beside a screen");
    fk_retro_note_limit(retro, most, SPRITES, "sprites");
}

static bool convert(fk_retro *retro) {
    if (!fk_c64_cut_sprites(retro))
        return false;
    if (retro->pictures.recolourings.count &&
        !fk_retro_print_palettes(retro, 2, "For $D025 and $D026."))
        return false;
    add_constants_and_limits(retro);
    return true;
}

const fk_machine_info fk_c64 = {
    .name = "C64",
    .folder = "c64/",
    .assembler = &fk_ca65,
    .graphics_file = "sprites.bin",
    .build = "cl65 -t none -C demo.cfg -o demo.prg demo.s",
    .usual_video = FK_VIDEO_PAL,
    .pal = {17734475, 353808},
    .ntsc = {2250000, 37609},
    .width = 320,
    .height = 200,
    .ground = 160,
    .colours = &fk_c64_colours,
    .graphics_room = BANK - SCREEN,
    .table_room = 10240,
    .graphics_rule = "the C64's 16K video bank holds 240 sprite blocks beside a screen",
    .pose_bytes = 3,
    .graphic_size = BLOCK,
    .turns = true,
    .convert = convert,
};
