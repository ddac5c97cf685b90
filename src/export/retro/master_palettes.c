/* The colours that each machine shows. */
#include "export/retro/pictures.h"

static const uint32_t zx_palette[] = {0x000000, 0x0000D7, 0xD70000, 0xD700D7, 0x00D700, 0x00D7D7,
                                      0xD7D700, 0xD7D7D7, 0x000000, 0x0000FF, 0xFF0000, 0xFF00FF,
                                      0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF};

static const char *const zx_names[] = {
    "black",        "blue",        "red",           "magenta",     "green",      "cyan",
    "yellow",       "white",       "black",         "bright blue", "bright red", "bright magenta",
    "bright green", "bright cyan", "bright yellow", "bright white"};

const fk_machine_colours fk_zx_colours = {zx_palette, zx_names, FK_COUNT(zx_palette), 2,
                                          "the Spectrum draws in two, the ink and the paper"};

/* The 2C02's colours as usually decoded. Of the blacks only $0F is safe on every television. */
#define UNUSED FK_NO_COLOUR
static const uint32_t nes_palette[] = {
    0x666666, 0x002A88, 0x1412A7, 0x3B00A4, 0x5C007E, 0x6E0040, 0x6C0600, 0x561D00, 0x333500,
    0x0B4800, 0x005200, 0x004F08, 0x00404D, UNUSED,   UNUSED,   0x000000, 0xADADAD, 0x155FD9,
    0x4240FF, 0x7527FE, 0xA01ACC, 0xB71E7B, 0xB53120, 0x994E00, 0x6B6D00, 0x388700, 0x0C9300,
    0x008F32, 0x007C8D, UNUSED,   UNUSED,   UNUSED,   UNUSED,   0x64B0FF, 0x9290FF, 0xC676FF,
    0xF36AFF, 0xFE6ECC, 0xFE8170, 0xEA9E22, 0xBCBE00, 0x88D800, 0x5CE430, 0x45E082, 0x48CDDE,
    0x4F4F4F, UNUSED,   UNUSED,   0xFFFFFF, 0xC0DFFF, 0xD3D2FF, 0xE8C8FF, 0xFBC2FF, 0xFEC4EA,
    0xFECCC5, 0xF7D8A5, 0xE4E594, 0xCFEF96, 0xBDF4AB, 0xB3F3CC, 0xB5EBF2, 0xB8B8B8};

const fk_machine_colours fk_nes_colours = {
    nes_palette, NULL, FK_COUNT(nes_palette), 12,
    "each 8x8 tile of the NES uses one of four palettes, of three colours each"};

/* The chip makes a video signal, not RGB; these are the Colodore measurements. */
static const uint32_t c64_palette[] = {0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D,
                                       0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A,
                                       0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2};

static const char *const c64_names[] = {"black",  "white",       "red",        "cyan",
                                        "purple", "green",       "blue",       "yellow",
                                        "orange", "brown",       "light red",  "dark grey",
                                        "grey",   "light green", "light blue", "light grey"};

const fk_machine_colours fk_c64_colours = {
    c64_palette, c64_names, FK_COUNT(c64_palette), 16,
    "a C64 sprite has one colour of its own, and two that all sprites share"};
