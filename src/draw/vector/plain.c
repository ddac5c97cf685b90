/* This has one lane, in plain C for any processor. */
#include "draw/vector/simd.h"

#define V_NAME(name) plain_##name
#define V_LANES 1
#define V_TARGET

typedef uint32_t vector_t;

V_INLINE vector_t v_load(const void *from) {
    return v_lane_from(from);
}

V_INLINE void v_store(void *to, vector_t a) {
    a = v_little_endian(a);
    memcpy(to, &a, sizeof a);
}

V_INLINE vector_t v_all(uint32_t number) {
    return number;
}
V_INLINE vector_t v_plus(vector_t a, vector_t b) {
    return a + b;
}
V_INLINE vector_t v_minus(vector_t a, vector_t b) {
    return a - b;
}
V_INLINE vector_t v_times(vector_t a, vector_t b) {
    return a * b;
}
V_INLINE vector_t v_dot(vector_t a, vector_t b) {
    return (vector_t)((int16_t)a * (int16_t)b) +
           (vector_t)((int16_t)(a >> 16) * (int16_t)(b >> 16));
}
V_INLINE vector_t v_shift(vector_t a, int bits) {
    return a >> bits;
}
V_INLINE vector_t v_less(vector_t a, vector_t b) {
    return 0 - (vector_t)((int32_t)a < (int32_t)b);
}
V_INLINE vector_t v_and(vector_t a, vector_t b) {
    return a & b;
}
V_INLINE vector_t v_or(vector_t a, vector_t b) {
    return a | b;
}
V_INLINE vector_t v_reverse(vector_t a) {
    return a;
}
V_INLINE vector_t v_gather(const void *from, vector_t index) {
    return (vector_t)v_lane_at(from, (int32_t)index);
}
V_INLINE vector_t v_pick(const vector_t *vectors, vector_t index) {
    return vectors[index % FK_BLOCK];
}
V_INLINE vector_t v_swap(vector_t a) {
    return (a & 0xFF00FF00) | ((a << 16 | a >> 16) & 0x00FF00FF);
}

/* Each byte's top bit is added apart, so that no carry reaches the next byte. */
V_INLINE vector_t v_add(vector_t a, vector_t b) {
    vector_t sum = (a & 0x7F7F7F7F) + (b & 0x7F7F7F7F);
    vector_t overflowed = ((a & b) | ((a | b) & sum)) & 0x80808080;
    return sum | ((a | b) & 0x80808080) | (overflowed >> 7) * 255;
}

/* Divides two 16-bit products by 255 at once. */
V_INLINE vector_t plain_round_pair(vector_t products) {
    products += 0x00800080;
    return (products + (products >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
}

V_INLINE vector_t plain_multiply_pair(vector_t a, vector_t b) {
    return plain_round_pair((a & 0xFF) * (b & 0xFF) | (a & 0xFF0000) * (b >> 16 & 0xFF));
}

V_INLINE vector_t v_multiply(vector_t a, vector_t b) {
    return plain_multiply_pair(a, b) | plain_multiply_pair(a >> 8, b >> 8) << 8;
}

V_INLINE vector_t v_fade(vector_t a, vector_t b) {
    return plain_round_pair((a & 0x00FF00FF) * (b >> 24)) |
           plain_round_pair((a >> 8 & 0x00FF00FF) * (b >> 24)) << 8;
}

V_INLINE vector_t v_choose(vector_t a, vector_t b) {
    vector_t opaque = v_less(a, 0);
    return (a & opaque) | (b & ~opaque);
}

/* Mixes the first and third channels at once. */
V_INLINE vector_t plain_mix_half(vector_t a, vector_t b, vector_t weight) {
    vector_t sums = (a & 0x00FF00FF) * (FK_WEIGHT_ONE - weight) + (b & 0x00FF00FF) * weight;
    return (sums + 0x00010001 * FK_WEIGHT_ONE / 2) >> FK_WEIGHT_BITS & 0x00FF00FF;
}

V_INLINE vector_t v_mix(vector_t a, vector_t b, vector_t weight) {
    return plain_mix_half(a, b, weight) | plain_mix_half(a >> 8, b >> 8, weight) << 8;
}

#include "draw/vector/kernels.inc"

fk_kernels fk_plain_kernels(void) {
    return (fk_kernels){plain_blit, plain_warp};
}
