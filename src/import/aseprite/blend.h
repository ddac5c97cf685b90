/* Aseprite's blend modes, rounded as it rounds them, so that pixels match its exports. */
#ifndef FK_IMPORT_ASEPRITE_BLEND_H
#define FK_IMPORT_ASEPRITE_BLEND_H

#include <flickbook/geometry.h>

/* The modes are numbered as in the file. */
typedef enum fk_ase_mode {
    FK_ASE_NORMAL,
    FK_ASE_MULTIPLY,
    FK_ASE_SCREEN,
    FK_ASE_OVERLAY,
    FK_ASE_DARKEN,
    FK_ASE_LIGHTEN,
    FK_ASE_DODGE,
    FK_ASE_BURN,
    FK_ASE_HARD_LIGHT,
    FK_ASE_SOFT_LIGHT,
    FK_ASE_DIFFERENCE,
    FK_ASE_EXCLUSION,
    FK_ASE_HUE,
    FK_ASE_SATURATION,
    FK_ASE_COLOUR,
    FK_ASE_LUMINOSITY,
    FK_ASE_ADDITION,
    FK_ASE_SUBTRACT,
    FK_ASE_DIVIDE,
    FK_ASE_MODE_COUNT,

    /* No file names these. They are two of the above as Aseprite drew them before 1.3.13. */
    FK_ASE_OLD_HUE,
    FK_ASE_OLD_SATURATION
} fk_ase_mode;

/* a * b / 255, to the nearest. `a` may be negative, and then rounds as by an arithmetic shift. */
static inline int fk_ase_scale(int a, int b) {
    enum { BIAS = 1 << 16 }; /* keeps what is shifted positive */
    int product = a * b + 128;
    int carry = ((product + BIAS) >> 8) - (BIAS >> 8);
    return ((product + carry + BIAS) >> 8) - (BIAS >> 8);
}

/* Paints `count` pixels of `over` on `under`. */
void fk_ase_blend(fk_colour *under, const fk_colour *over, size_t count, fk_ase_mode mode,
                  int opacity);

#endif
