#include "codecs/palette.h"

/* Where the colour is, or would go. */
static size_t slot_of(const fk_palette *palette, fk_rgba colour) {
    size_t slot = fk_rgba_hash(colour, FK_PALETTE_SLOT_BITS);
    while (palette->slots[slot] && palette->colours[palette->slots[slot] - 1] != colour)
        slot = (slot + 1) % (1 << FK_PALETTE_SLOT_BITS);
    return slot;
}

int fk_palette_find(const fk_palette *palette, fk_rgba colour) {
    return palette->slots[slot_of(palette, colour)] - 1;
}

int fk_palette_add(fk_palette *palette, fk_rgba colour) {
    uint16_t *slot = &palette->slots[slot_of(palette, colour)];
    if (!*slot && palette->count < FK_PALETTE_SIZE) {
        palette->colours[palette->count++] = colour;
        *slot = (uint16_t)palette->count;
    }
    return *slot - 1;
}

bool fk_palette_gather(fk_palette *palette, const uint8_t *rgba, size_t count) {
    fk_rgba last = 0;
    for (size_t i = 0; i < count; i++) {
        fk_rgba colour = fk_rgba_at(rgba + i * 4);
        if ((!i || colour != last) && fk_palette_add(palette, colour) == FK_NONE)
            return false;
        last = colour;
    }
    return true;
}

int fk_palette_bits(int count) {
    int bits = 1;
    while (1 << bits < count)
        bits++;
    return bits;
}
