/* Numbers as image files store them, whatever this machine's byte order. */
#ifndef FK_CODECS_BYTES_H
#define FK_CODECS_BYTES_H

#include <stdint.h>

static inline uint32_t fk_little16(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t fk_little24(const uint8_t *at) {
    return fk_little16(at) | (uint32_t)at[2] << 16;
}

static inline uint32_t fk_little32(const uint8_t *at) {
    return fk_little16(at) | fk_little16(at + 2) << 16;
}

static inline uint32_t fk_big16(const uint8_t *at) {
    return (uint32_t)at[0] << 8 | at[1];
}

static inline uint32_t fk_big32(const uint8_t *at) {
    return fk_big16(at) << 16 | fk_big16(at + 2);
}

static inline void fk_put_big16(uint8_t *at, uint32_t value) {
    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

static inline void fk_put_big32(uint8_t *at, uint32_t value) {
    fk_put_big16(at, value >> 16);
    fk_put_big16(at + 2, value);
}

#endif
