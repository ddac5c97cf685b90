/* Single pixels, with straight alpha. */
#ifndef FK_CODECS_RGBA_H
#define FK_CODECS_RGBA_H

#include "codecs/bytes.h"

/* A pixel is one number, with red in its lowest byte and alpha in its highest. */
typedef uint32_t fk_rgba;

#define FK_OPAQUE ((fk_rgba)0xff000000)

static inline fk_rgba fk_rgba_at(const uint8_t *pixel) {
    return fk_little32(pixel);
}

static inline uint8_t fk_rgba_channel(fk_rgba colour, int channel) {
    return (uint8_t)(colour >> 8 * channel);
}

static inline void fk_rgba_put(uint8_t *pixel, fk_rgba colour) {
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = fk_rgba_channel(colour, channel);
}

static inline fk_rgba fk_rgba_of(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
}

/* Gives a place in a table of 2^bits. */
static inline uint32_t fk_rgba_hash(fk_rgba colour, int bits) {
    return (uint32_t)(colour * 0x9e3779b1U) >> (32 - bits);
}

/* Blends one pixel over another, and rounds to the nearest. */
static inline fk_rgba fk_rgba_over(fk_rgba top, fk_rgba bottom) {
    uint32_t alpha = fk_rgba_channel(top, 3);
    if (alpha == 0 || alpha == 255)
        return alpha ? top : bottom;
    uint32_t top_share = alpha * 255, bottom_share = (255 - alpha) * fk_rgba_channel(bottom, 3);
    uint32_t whole = top_share + bottom_share;
    fk_rgba mixed = (whole + 127) / 255 << 24;
    for (int channel = 0; channel < 3; channel++) {
        uint32_t sum = fk_rgba_channel(top, channel) * top_share +
                       fk_rgba_channel(bottom, channel) * bottom_share;
        mixed |= (sum + whole / 2) / whole << 8 * channel;
    }
    return mixed;
}

#endif
