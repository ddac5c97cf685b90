/* This has four lanes, for every 64-bit x86 processor. */
#include "draw/vector/simd.h"

#if defined(__SSE2__) || defined(_M_X64)

#include <emmintrin.h>

#define V_NAME(name) sse2_##name
#define V_LANES 4
#define V_TARGET

typedef __m128i vector_t;

V_INLINE vector_t v_load(const void *from) {
    return _mm_loadu_si128(from);
}
V_INLINE void v_store(void *to, vector_t a) {
    _mm_storeu_si128(to, a);
}
V_INLINE vector_t v_all(uint32_t number) {
    return _mm_set1_epi32((int)number);
}
V_INLINE vector_t v_plus(vector_t a, vector_t b) {
    return _mm_add_epi32(a, b);
}
V_INLINE vector_t v_minus(vector_t a, vector_t b) {
    return _mm_sub_epi32(a, b);
}
V_INLINE vector_t v_times(vector_t a, vector_t b) {
    vector_t even = _mm_mul_epu32(a, b),
             odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, _MM_SHUFFLE(0, 0, 2, 0)),
                              _mm_shuffle_epi32(odd, _MM_SHUFFLE(0, 0, 2, 0)));
}
V_INLINE vector_t v_dot(vector_t a, vector_t b) {
    return _mm_madd_epi16(a, b);
}
V_INLINE vector_t v_shift(vector_t a, int bits) {
    return _mm_srli_epi32(a, bits);
}
V_INLINE vector_t v_less(vector_t a, vector_t b) {
    return _mm_cmplt_epi32(a, b);
}
V_INLINE vector_t v_and(vector_t a, vector_t b) {
    return _mm_and_si128(a, b);
}
V_INLINE vector_t v_or(vector_t a, vector_t b) {
    return _mm_or_si128(a, b);
}
V_INLINE vector_t v_reverse(vector_t a) {
    return _mm_shuffle_epi32(a, _MM_SHUFFLE(0, 1, 2, 3));
}

V_INLINE vector_t v_gather(const void *from, vector_t indices) {
    int32_t at[V_LANES];
    v_store(at, indices);
    return _mm_setr_epi32(v_lane_at(from, at[0]), v_lane_at(from, at[1]), v_lane_at(from, at[2]),
                          v_lane_at(from, at[3]));
}

V_INLINE vector_t v_pick(const vector_t *vectors, vector_t indices) {
    return v_gather(vectors, v_and(indices, v_all(FK_BLOCK - 1)));
}

V_INLINE vector_t v_swap(vector_t a) {
    vector_t red_blue = v_and(a, v_all(0x00FF00FF));
    return v_or(v_minus(a, red_blue), v_or(_mm_slli_epi32(red_blue, 16), v_shift(red_blue, 16)));
}

V_INLINE vector_t v_add(vector_t a, vector_t b) {
    return _mm_adds_epu8(a, b);
}

/* The channels have been widened to 16 bits. */
V_INLINE vector_t sse2_product(vector_t a, vector_t b) {
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)),
                           _mm_set1_epi16(257));
}

V_INLINE vector_t sse2_multiply_halves(vector_t a, vector_t even, vector_t odd) {
    even = sse2_product(v_and(a, v_all(0x00FF00FF)), even);
    odd = sse2_product(_mm_srli_epi16(a, 8), odd);
    return v_or(even, _mm_slli_epi16(odd, 8));
}

V_INLINE vector_t v_multiply(vector_t a, vector_t b) {
    return sse2_multiply_halves(a, v_and(b, v_all(0x00FF00FF)), _mm_srli_epi16(b, 8));
}

V_INLINE vector_t v_fade(vector_t a, vector_t b) {
    vector_t alpha = _mm_srli_epi32(b, 24);
    alpha = v_or(alpha, _mm_slli_epi32(alpha, 16));
    return sse2_multiply_halves(a, alpha, alpha);
}

V_INLINE vector_t v_choose(vector_t a, vector_t b) {
    vector_t opaque = _mm_srai_epi32(a, 31);
    return v_or(v_and(opaque, a), _mm_andnot_si128(opaque, b));
}

/* The channels have been widened to 16 bits. */
V_INLINE vector_t sse2_mix_half(vector_t a, vector_t b, vector_t weights) {
    vector_t step = _mm_mullo_epi16(_mm_sub_epi16(b, a), weights);
    step = _mm_add_epi16(step, _mm_set1_epi16(FK_WEIGHT_ONE / 2));
    return _mm_add_epi16(a, _mm_srai_epi16(step, FK_WEIGHT_BITS));
}

V_INLINE vector_t v_mix(vector_t a, vector_t b, vector_t weights) {
    weights = v_or(weights, _mm_slli_epi32(weights, 16));
    vector_t even =
        sse2_mix_half(v_and(a, v_all(0x00FF00FF)), v_and(b, v_all(0x00FF00FF)), weights);
    vector_t odd = sse2_mix_half(_mm_srli_epi16(a, 8), _mm_srli_epi16(b, 8), weights);
    return v_or(even, _mm_slli_epi16(odd, 8));
}

#include "draw/vector/kernels.inc"

fk_kernels fk_sse2_kernels(void) {
    return (fk_kernels){sse2_blit, sse2_warp};
}

#else

fk_kernels fk_sse2_kernels(void) {
    return (fk_kernels){0};
}

#endif
