/* This has four lanes, for 64-bit Arm. */
#include "draw/vector/simd.h"

#if defined(__AARCH64EL__) || defined(_M_ARM64)

#include <arm_neon.h>

#define V_NAME(name) neon_##name
#define V_LANES 4
#define V_TARGET

typedef uint32x4_t vector_t;

V_INLINE vector_t v_load(const void *from) {
    return vreinterpretq_u32_u8(vld1q_u8((const uint8_t *)from));
}
V_INLINE void v_store(void *to, vector_t a) {
    vst1q_u8((uint8_t *)to, vreinterpretq_u8_u32(a));
}
V_INLINE vector_t v_all(uint32_t number) {
    return vdupq_n_u32(number);
}
V_INLINE vector_t v_plus(vector_t a, vector_t b) {
    return vaddq_u32(a, b);
}
V_INLINE vector_t v_minus(vector_t a, vector_t b) {
    return vsubq_u32(a, b);
}
V_INLINE vector_t v_times(vector_t a, vector_t b) {
    return vmulq_u32(a, b);
}
V_INLINE vector_t v_dot(vector_t a, vector_t b) {
    int16x8_t left = vreinterpretq_s16_u32(a), right = vreinterpretq_s16_u32(b);
    int32x4_t low = vmull_s16(vget_low_s16(left), vget_low_s16(right));
    return vreinterpretq_u32_s32(vpaddq_s32(low, vmull_high_s16(left, right)));
}
V_INLINE vector_t v_shift(vector_t a, int bits) {
    return vshlq_u32(a, vdupq_n_s32(-bits));
}
V_INLINE vector_t v_less(vector_t a, vector_t b) {
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}
V_INLINE vector_t v_and(vector_t a, vector_t b) {
    return vandq_u32(a, b);
}
V_INLINE vector_t v_or(vector_t a, vector_t b) {
    return vorrq_u32(a, b);
}
V_INLINE vector_t v_reverse(vector_t a) {
    vector_t pairs = vrev64q_u32(a);
    return vextq_u32(pairs, pairs, 2);
}

V_INLINE vector_t v_gather(const void *from, vector_t indices) {
    int32x4_t at = vreinterpretq_s32_u32(indices);
    int32x4_t lanes = vdupq_n_s32(v_lane_at(from, vgetq_lane_s32(at, 0)));
    lanes = vsetq_lane_s32(v_lane_at(from, vgetq_lane_s32(at, 1)), lanes, 1);
    lanes = vsetq_lane_s32(v_lane_at(from, vgetq_lane_s32(at, 2)), lanes, 2);
    lanes = vsetq_lane_s32(v_lane_at(from, vgetq_lane_s32(at, 3)), lanes, 3);
    return vreinterpretq_u32_s32(lanes);
}

V_INLINE vector_t v_pick(const vector_t *vectors, vector_t indices) {
    uint8x16x2_t table = {{vreinterpretq_u8_u32(vectors[0]), vreinterpretq_u8_u32(vectors[1])}};
    vector_t bytes =
        vmlaq_n_u32(v_all(0x03020100), v_and(indices, v_all(FK_BLOCK - 1)), 0x04040404);
    return vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes)));
}

V_INLINE vector_t v_swap(vector_t a) {
    vector_t halves_swapped = vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(a)));
    return vbslq_u32(v_all(0x00FF00FF), halves_swapped, a);
}

V_INLINE vector_t v_add(vector_t a, vector_t b) {
    return vreinterpretq_u32_u8(vqaddq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)));
}

V_INLINE uint8x8_t neon_product(uint8x8_t a, uint8x8_t b) {
    uint16x8_t product = vmull_u8(a, b);
    return vraddhn_u16(product, vrshrq_n_u16(product, 8));
}

V_INLINE vector_t v_multiply(vector_t a, vector_t b) {
    uint8x16_t x = vreinterpretq_u8_u32(a), y = vreinterpretq_u8_u32(b);
    return vreinterpretq_u32_u8(vcombine_u8(neon_product(vget_low_u8(x), vget_low_u8(y)),
                                            neon_product(vget_high_u8(x), vget_high_u8(y))));
}

V_INLINE vector_t v_fade(vector_t a, vector_t b) {
    return v_multiply(a, vmulq_n_u32(vshrq_n_u32(b, 24), 0x01010101));
}

V_INLINE vector_t v_choose(vector_t a, vector_t b) {
    return vbslq_u32(v_less(a, v_all(0)), a, b);
}

V_INLINE uint8x8_t neon_mix_half(uint8x8_t a, uint8x8_t b, uint8x8_t weights) {
    uint16x8_t first = vmull_u8(a, vsub_u8(vdup_n_u8(FK_WEIGHT_ONE), weights));
    return vrshrn_n_u16(vmlal_u8(first, b, weights), FK_WEIGHT_BITS);
}

V_INLINE vector_t v_mix(vector_t a, vector_t b, vector_t weights) {
    uint8x16_t x = vreinterpretq_u8_u32(a), y = vreinterpretq_u8_u32(b);
    uint8x16_t each = vreinterpretq_u8_u32(vmulq_n_u32(weights, 0x01010101));
    return vreinterpretq_u32_u8(
        vcombine_u8(neon_mix_half(vget_low_u8(x), vget_low_u8(y), vget_low_u8(each)),
                    neon_mix_half(vget_high_u8(x), vget_high_u8(y), vget_high_u8(each))));
}

#include "draw/vector/kernels.inc"

fk_kernels fk_neon_kernels(void) {
    return (fk_kernels){neon_blit, neon_warp};
}

#else

fk_kernels fk_neon_kernels(void) {
    return (fk_kernels){0};
}

#endif
