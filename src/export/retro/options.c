/* Checks the options of a conversion, and fills in their defaults. */
#include "export/retro/retro.h"

#include <limits.h>

enum { BLACKER_THAN_BLACK = 0x0D };

static bool check_palette(const fk_retro *retro, int number) {
    const fk_machine_colours *machine = retro->machine->colours;
    fk_retro_palette palette = retro->options.palettes[number];
    fk_error *error = retro->arena.error;
    if (palette.count && !machine->palettes)
        return fk_fail(error, FK_ERROR_INVALID, "the %s has no palettes", retro->machine->name);
    if (palette.count < 0 ||
        palette.count > (number < machine->palettes ? machine->in_a_palette : 0))
        return fk_fail(error, FK_ERROR_INVALID, "the %s's sprites share %d palette%s of %d colours",
                       retro->machine->name, machine->palettes, machine->palettes > 1 ? "s" : "",
                       machine->in_a_palette);
    for (int i = 0; i < palette.count; i++) {
        if (palette.colours[i] >= machine->count)
            return fk_fail(error, FK_ERROR_INVALID,
                           "a palette has $%02X, but the %s's colours go up to $%02X; write them "
                           "in hexadecimal",
                           palette.colours[i], retro->machine->name, (unsigned)machine->count - 1);
        if (machine == &fk_nes_colours && palette.colours[i] == BLACKER_THAN_BLACK)
            return fk_fail(error, FK_ERROR_INVALID,
                           "a palette has $0D, which upsets some televisions; black is $0F");
    }
    return true;
}

static bool check_picture_options(const fk_retro *retro) {
    for (int i = 0; i < FK_COUNT(retro->options.palettes); i++)
        if (!check_palette(retro, i))
            return false;
    return !retro->options.tall_sprites || retro->machine == &fk_nes ||
           fk_fail(retro->arena.error, FK_ERROR_INVALID, "only the NES has sprites of 8x16");
}

bool fk_retro_settle_options(fk_retro *retro, fk_machine machine) {
    static const fk_machine_info *const machines[] = {&fk_c64, &fk_nes, &fk_zx};
    fk_retro_options *options = &retro->options;
    fk_error *error = retro->arena.error;
    if ((unsigned)machine > FK_MACHINE_ZX || (unsigned)options->video > FK_VIDEO_NTSC ||
        (unsigned)options->masks > FK_MASKS_NONE)
        return fk_fail(error, FK_ERROR_INVALID, "there is no such machine, video or kind of mask");
    retro->machine = machines[machine];
    options->video = options->video ? options->video : retro->machine->usual_video;
    if (!fk_machine_rate(retro->machine, options->video).frames)
        return fk_fail(error, FK_ERROR_INVALID, "the %s is PAL only", retro->machine->name);
    if (machine != FK_MACHINE_ZX && (options->masks || options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "only the Spectrum has masks and shifts");
    if (options->first_graphic < 0 || options->first_graphic > UINT8_MAX)
        return fk_fail(error, FK_ERROR_INVALID, "the first tile or block is from 0 to 255, not %d",
                       options->first_graphic);
    if (options->max_graphics < 0)
        return fk_fail(error, FK_ERROR_INVALID, "the most tiles or blocks cannot be %d",
                       options->max_graphics);
    options->max_graphics = options->max_graphics ? options->max_graphics : INT_MAX;
    if (options->shifts < 0 || (options->shifts && 8 % options->shifts))
        return fk_fail(error, FK_ERROR_INVALID, "there can be 1, 2, 4 or 8 shifts, not %d",
                       options->shifts);
    if (!fk_clip_count(retro->book))
        return fk_fail(error, FK_ERROR_INVALID, "it has no clips");
    return check_picture_options(retro);
}
