/* This has eight lanes, for the x86 processors that turn out to have AVX2. */
#include "draw/vector/simd.h"

/* On Windows, gcc does not align the stack for these registers, and clang in the guise of MSVC
 * declares their operations only when a flag asks. */
#if (defined(__x86_64__) || defined(__i386__) || defined(_M_X64)) && !defined(_M_ARM64EC) &&       \
    !(defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)) &&                              \
    !(defined(_MSC_VER) && defined(__clang__))

#include <immintrin.h>

#define V_NAME(name) avx2_##name
#define V_LANES 8

enum { CPUID_XSAVE_AND_AVX = 3 << 27, CPUID_AVX2 = 1 << 5, SYSTEM_SAVES_AVX = 6 };

#ifdef _MSC_VER
#include <intrin.h>
#define V_TARGET

static bool processor_has_avx2(void) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & CPUID_XSAVE_AND_AVX) == CPUID_XSAVE_AND_AVX &&
           (_xgetbv(0) & SYSTEM_SAVES_AVX) == SYSTEM_SAVES_AVX && (extended[1] & CPUID_AVX2);
}
#else
#include <cpuid.h>
#define V_TARGET __attribute__((target("avx2")))

/* __builtin_cpu_supports would need a global of the compiler's own library. */
static bool processor_has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & CPUID_XSAVE_AND_AVX) != CPUID_XSAVE_AND_AVX)
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & SYSTEM_SAVES_AVX) == SYSTEM_SAVES_AVX && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & CPUID_AVX2);
}
#endif

typedef __m256i vector_t;

V_INLINE vector_t v_load(const void *from) {
    return _mm256_loadu_si256(from);
}
V_INLINE void v_store(void *to, vector_t a) {
    _mm256_storeu_si256(to, a);
}
V_INLINE vector_t v_all(uint32_t number) {
    return _mm256_set1_epi32((int)number);
}
V_INLINE vector_t v_plus(vector_t a, vector_t b) {
    return _mm256_add_epi32(a, b);
}
V_INLINE vector_t v_minus(vector_t a, vector_t b) {
    return _mm256_sub_epi32(a, b);
}
V_INLINE vector_t v_times(vector_t a, vector_t b) {
    return _mm256_mullo_epi32(a, b);
}
V_INLINE vector_t v_dot(vector_t a, vector_t b) {
    return _mm256_madd_epi16(a, b);
}
V_INLINE vector_t v_shift(vector_t a, int bits) {
    return _mm256_srli_epi32(a, bits);
}
V_INLINE vector_t v_less(vector_t a, vector_t b) {
    return _mm256_cmpgt_epi32(b, a);
}
V_INLINE vector_t v_and(vector_t a, vector_t b) {
    return _mm256_and_si256(a, b);
}
V_INLINE vector_t v_or(vector_t a, vector_t b) {
    return _mm256_or_si256(a, b);
}
V_INLINE vector_t v_reverse(vector_t a) {
    return _mm256_permutevar8x32_epi32(a, _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
V_INLINE vector_t v_gather(const void *from, vector_t indices) {
    return _mm256_i32gather_epi32(from, indices, 4);
}
V_INLINE vector_t v_pick(const vector_t *vectors, vector_t indices) {
    return _mm256_permutevar8x32_epi32(*vectors, indices);
}

V_INLINE vector_t v_swap(vector_t a) {
    return _mm256_shuffle_epi8(a,
                               _mm256_setr_epi32(0x03000102, 0x07040506, 0x0B08090A, 0x0F0C0D0E,
                                                 0x03000102, 0x07040506, 0x0B08090A, 0x0F0C0D0E));
}

V_INLINE vector_t v_add(vector_t a, vector_t b) {
    return _mm256_adds_epu8(a, b);
}

/* The channels have been widened to 16 bits. */
V_INLINE vector_t avx2_product(vector_t a, vector_t b) {
    vector_t biased = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(biased, _mm256_set1_epi16(257));
}

V_INLINE vector_t avx2_multiply_halves(vector_t a, vector_t even, vector_t odd) {
    even = avx2_product(_mm256_and_si256(a, v_all(0x00FF00FF)), even);
    odd = avx2_product(_mm256_srli_epi16(a, 8), odd);
    return v_or(even, _mm256_slli_epi16(odd, 8));
}

V_INLINE vector_t v_multiply(vector_t a, vector_t b) {
    return avx2_multiply_halves(a, v_and(b, v_all(0x00FF00FF)), _mm256_srli_epi16(b, 8));
}

/* A shuffle by 0xFF03 makes a 16-bit lane of byte 3. */
V_INLINE vector_t v_fade(vector_t a, vector_t b) {
    vector_t alphas =
        _mm256_add_epi16(_mm256_set1_epi16(-0x100),
                         _mm256_setr_epi16(3, 3, 7, 7, 11, 11, 15, 15, 3, 3, 7, 7, 11, 11, 15, 15));
    alphas = _mm256_shuffle_epi8(b, alphas);
    return avx2_multiply_halves(a, alphas, alphas);
}

V_INLINE vector_t v_choose(vector_t a, vector_t b) {
    __m256 top = _mm256_castsi256_ps(a);
    return _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(b), top, top));
}

/* A signed byte can hold -128 but not 128, so the weights are negated, and so is the division. */
V_INLINE vector_t avx2_mix_pairs(vector_t pairs, vector_t weights) {
    return _mm256_mulhrs_epi16(_mm256_maddubs_epi16(pairs, weights), _mm256_set1_epi16(-256));
}

V_INLINE vector_t v_mix(vector_t a, vector_t b, vector_t weights) {
    /* Each half of a lane gets two bytes: weight - 128 for a, and -weight for b. */
    weights = _mm256_mullo_epi16(v_or(weights, _mm256_slli_epi32(weights, 16)),
                                 _mm256_set1_epi16(1 - 256));
    weights = _mm256_add_epi16(weights, _mm256_set1_epi16(FK_WEIGHT_ONE));
    return _mm256_packus_epi16(
        avx2_mix_pairs(_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi32(weights, weights)),
        avx2_mix_pairs(_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi32(weights, weights)));
}

#include "draw/vector/kernels.inc"

fk_kernels fk_avx2_kernels(void) {
    return processor_has_avx2() ? (fk_kernels){avx2_blit, avx2_warp} : (fk_kernels){0};
}

#else

fk_kernels fk_avx2_kernels(void) {
    return (fk_kernels){0};
}

#endif
