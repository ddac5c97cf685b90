/* The modes are those of the W3C's "Compositing and Blending", and three of plain arithmetic. */
#include "import/aseprite/blend.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static int screen(int under, int over) {
    return under + over - fk_ase_scale(under, over);
}

static int hard_light(int under, int over) {
    return over < 128 ? fk_ase_scale(under, 2 * over) : screen(under, 2 * over - 255);
}

static int soft_light(int under, int over) {
    double base = under / 255.0, light = 2 * (over / 255.0) - 1;
    double lit = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    double change = light <= 0 ? light * base * (1 - base) : light * (lit - base);
    return (int)((base + change) * 255 + 0.5);
}

static int divide(int part, int whole) {
    return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

static int mix_channel(fk_ase_mode mode, int under, int over) {
    switch (mode) {
    case FK_ASE_MULTIPLY:
        return fk_ase_scale(under, over);
    case FK_ASE_SCREEN:
        return screen(under, over);
    case FK_ASE_OVERLAY:
        return hard_light(over, under);
    case FK_ASE_DARKEN:
        return FK_MIN(under, over);
    case FK_ASE_LIGHTEN:
        return FK_MAX(under, over);
    case FK_ASE_DODGE:
        return divide(under, 255 - over);
    case FK_ASE_BURN:
        return 255 - divide(255 - under, over);
    case FK_ASE_HARD_LIGHT:
        return hard_light(under, over);
    case FK_ASE_SOFT_LIGHT:
        return soft_light(under, over);
    case FK_ASE_DIFFERENCE:
        return abs(under - over);
    case FK_ASE_EXCLUSION:
        return under + over - 2 * fk_ase_scale(under, over);
    case FK_ASE_ADDITION:
        return FK_MIN(under + over, 255);
    case FK_ASE_SUBTRACT:
        return FK_MAX(under - over, 0);
    case FK_ASE_DIVIDE:
        return divide(under, over);
    default:
        return over;
    }
}

/* Red, green and blue from 0 to 1. */
typedef struct shade {
    double of[3];
} shade;

static shade shade_of(fk_colour colour) {
    return (shade){{colour.r / 255.0, colour.g / 255.0, colour.b / 255.0}};
}

static double least(shade s) {
    return FK_MIN(s.of[0], FK_MIN(s.of[1], s.of[2]));
}

static double most(shade s) {
    return FK_MAX(s.of[0], FK_MAX(s.of[1], s.of[2]));
}

static double luminosity(shade s) {
    return 0.3 * s.of[0] + 0.59 * s.of[1] + 0.11 * s.of[2];
}

static shade with_saturation_of(shade s, shade model) {
    double low = least(s), range = most(s) - low, saturation = most(model) - least(model);
    for (int i = 0; i < 3; i++)
        s.of[i] = range > 0 ? (s.of[i] - low) * saturation / range : 0;
    return s;
}

/* Where two channels tied for the least, old versions left the first of them as it was, unless
 * green was the odd one out. */
static shade with_old_saturation_of(shade s, shade model) {
    shade result = with_saturation_of(s, model);
    double r = s.of[0], g = s.of[1], b = s.of[2];
    if (most(s) > least(s)) /* set outright, and so not rounded */
        result.of[b == most(s) ? 2 : g == most(s) ? 1 : 0] = most(model) - least(model);
    if (r == g && g <= b)
        result.of[0] = r;
    else if (g == b && b < r)
        result.of[1] = g;
    return result;
}

/* Channels that this takes out of range are drawn in towards grey. */
static shade with_luminosity_of(shade s, shade model) {
    double shift = luminosity(model) - luminosity(s);
    for (int i = 0; i < 3; i++)
        s.of[i] += shift;
    double grey = luminosity(s), low = least(s), high = most(s);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && low < grey)
            s.of[i] = grey + (s.of[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey)
            s.of[i] = grey + (s.of[i] - grey) * (1 - grey) / (high - grey);
    }
    return s;
}

static fk_colour colour_of(int r, int g, int b, int a) {
    return (fk_colour){(uint8_t)r, (uint8_t)g, (uint8_t)b, (uint8_t)a};
}

/* The colour that `over` takes on an opaque `under`. */
static fk_colour mix(fk_ase_mode mode, fk_colour under, fk_colour over) {
    shade s;
    switch (mode) {
    case FK_ASE_HUE:
        s = with_saturation_of(shade_of(over), shade_of(under));
        break;
    case FK_ASE_SATURATION:
        s = with_saturation_of(shade_of(under), shade_of(over));
        break;
    case FK_ASE_OLD_HUE:
        s = with_old_saturation_of(shade_of(over), shade_of(under));
        break;
    case FK_ASE_OLD_SATURATION:
        s = with_old_saturation_of(shade_of(under), shade_of(over));
        break;
    case FK_ASE_COLOUR:
        s = shade_of(over);
        break;
    case FK_ASE_LUMINOSITY:
        s = shade_of(under);
        break;
    default:
        return colour_of(mix_channel(mode, under.r, over.r), mix_channel(mode, under.g, over.g),
                         mix_channel(mode, under.b, over.b), over.a);
    }
    s = with_luminosity_of(s, shade_of(mode == FK_ASE_LUMINOSITY ? over : under));
    return colour_of((int)(255 * s.of[0]), (int)(255 * s.of[1]), (int)(255 * s.of[2]), over.a);
}

/* Neither may be wholly clear. */
static fk_colour cover(fk_colour under, fk_colour over) {
    if (over.a == 255)
        return over;
    int alpha = screen(under.a, over.a);
    return colour_of(under.r + (over.r - under.r) * over.a / alpha,
                     under.g + (over.g - under.g) * over.a / alpha,
                     under.b + (over.b - under.b) * over.a / alpha, alpha);
}

static fk_colour fade(fk_colour from, fk_colour to, int amount) {
    return colour_of(from.r + fk_ase_scale(to.r - from.r, amount),
                     from.g + fk_ase_scale(to.g - from.g, amount),
                     from.b + fk_ase_scale(to.b - from.b, amount), from.a);
}

/* A blend mode has more effect where the pixel beneath is more opaque. Aseprite fades it in twice:
 * by the alpha beneath, and then by how much the two pixels overlap. */
static fk_colour blend_pixel(fk_ase_mode mode, fk_colour under, fk_colour over) {
    fk_colour plain = cover(under, over);
    if (mode == FK_ASE_NORMAL)
        return plain;
    fk_colour mixed = cover(under, mix(mode, under, over));
    return fade(fade(plain, mixed, under.a), mixed, fk_ase_scale(under.a, over.a));
}

void fk_ase_blend(fk_colour *under, const fk_colour *over, size_t count, fk_ase_mode mode,
                  int opacity) {
    for (size_t i = 0; i < count; i++) {
        fk_colour paint = over[i];
        paint.a = (uint8_t)fk_ase_scale(paint.a, opacity);
        if (paint.a)
            under[i] = under[i].a ? blend_pixel(mode, under[i], paint) : paint;
    }
}
