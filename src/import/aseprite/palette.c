/* The chunks about colour. A palette holds from its frame until the next. */
#include "import/aseprite/chunks.h"

/* Colours that no pixel can name are dropped. */
static bool set_colour(fk_ase_parser *parser, uint64_t index, fk_colour colour) {
    if (parser->sprite->pixel_size != 1 || index >= FK_ASE_COLOURS)
        return true;
    if (!parser->own_palette) {
        parser->own_palette = fk_arena_copy(&parser->context->arena, parser->frame->palette,
                                            FK_ASE_COLOURS, sizeof colour);
        if (!parser->own_palette)
            return false;
        parser->frame->palette = parser->own_palette;
    }
    parser->own_palette[index] = colour;
    return true;
}

static uint8_t read_channel(fk_ase_fields *in, int bits) {
    unsigned value = fk_ase_byte(in);
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

static fk_colour read_opaque(fk_ase_fields *in, int bits) {
    uint8_t r = read_channel(in, bits), g = read_channel(in, bits), b = read_channel(in, bits);
    return (fk_colour){r, g, b, 255};
}

bool fk_ase_read_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { HAS_NAME = 1 };
    parser->has_new_palette = true;
    fk_ase_take(in, 4);
    uint64_t first = fk_ase_dword(in), last = fk_ase_dword(in);
    fk_ase_take(in, 8);
    for (uint64_t index = first; index <= last && !in->cut; index++) {
        int flags = fk_ase_word(in);
        fk_colour colour = read_opaque(in, 8);
        colour.a = fk_ase_byte(in);
        if (flags & HAS_NAME)
            fk_ase_take(in, (size_t)fk_ase_word(in));
        if (!set_colour(parser, index, colour))
            return false;
    }
    return true;
}

/* Beside a new palette, an old one is only a copy without the alpha. */
static bool read_packets(fk_ase_parser *parser, fk_ase_fields *in, int bits) {
    parser->has_old_palette = true;
    uint64_t index = 0;
    for (int packets = fk_ase_word(in); packets > 0 && !parser->has_new_palette; packets--) {
        index += fk_ase_byte(in);
        int count = fk_ase_byte(in);
        for (count = count ? count : FK_ASE_COLOURS; count > 0; count--)
            if (!set_colour(parser, index++, read_opaque(in, bits)) || in->cut)
                return false;
    }
    return true;
}

bool fk_ase_read_old_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    return read_packets(parser, in, 8);
}

bool fk_ase_read_six_bit_palette(fk_ase_parser *parser, fk_ase_fields *in) {
    return read_packets(parser, in, 6);
}

bool fk_ase_read_profile(fk_ase_parser *parser, fk_ase_fields *in) {
    enum { SRGB = 1, HAS_GAMMA = 1 };
    int type = fk_ase_word(in), flags = fk_ase_word(in);
    if (type > SRGB || flags & HAS_GAMMA)
        fk_ase_warn(parser->sprite, FK_WARNING_UNSUPPORTED,
                    "the colour profile is not applied: colours are as stored");
    return true;
}
