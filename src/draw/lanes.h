/* Four floats at a time, which are two points, or a point and a scale. The plain C gives the same
 * bits as SSE2, and compilers turn most of it into other processors' vector instructions. */
#ifndef FK_DRAW_LANES_H
#define FK_DRAW_LANES_H

#include "base/memory.h"
#include "draw/inlining.h"

#include <math.h>
#include <string.h>

/* Floats of about this size are whole numbers, so adding it and taking it away again rounds. */
#define FK_ROUNDER 0x1.8p23F

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128 fk_lanes;

FK_INLINE fk_lanes fk_lanes_of(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

FK_INLINE fk_lanes fk_lanes_add(fk_lanes a, fk_lanes b) {
    return _mm_add_ps(a, b);
}

FK_INLINE fk_lanes fk_lanes_subtract(fk_lanes a, fk_lanes b) {
    return _mm_sub_ps(a, b);
}

FK_INLINE fk_lanes fk_lanes_multiply(fk_lanes a, fk_lanes b) {
    return _mm_mul_ps(a, b);
}

FK_INLINE fk_lanes fk_lanes_least(fk_lanes a, fk_lanes b) {
    return _mm_min_ps(a, b);
}

FK_INLINE fk_lanes fk_lanes_abs(fk_lanes a) {
    return _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(INT32_MAX)));
}

/* Gives the first two lanes of each. */
FK_INLINE fk_lanes fk_lanes_firsts(fk_lanes a, fk_lanes b) {
    return _mm_movelh_ps(a, b);
}

/* Gives the last two lanes of each. */
FK_INLINE fk_lanes fk_lanes_lasts(fk_lanes a, fk_lanes b) {
    return _mm_movehl_ps(b, a);
}

/* Gives `value`, with 0 in each lane where `a` is less than `b`. */
FK_INLINE fk_lanes fk_lanes_unless_less(fk_lanes value, fk_lanes a, fk_lanes b) {
    return _mm_andnot_ps(_mm_cmplt_ps(a, b), value);
}

/* Says whether every lane is more than `low` and less than `high`. */
FK_INLINE bool fk_lanes_between(fk_lanes a, fk_lanes low, fk_lanes high) {
    return _mm_movemask_ps(_mm_and_ps(_mm_cmplt_ps(low, a), _mm_cmplt_ps(a, high))) == 15;
}
#else
typedef struct fk_lanes {
    float at[4];
} fk_lanes;

FK_INLINE fk_lanes fk_lanes_of(float a, float b, float c, float d) {
    return (fk_lanes){{a, b, c, d}};
}

FK_INLINE fk_lanes fk_lanes_add(fk_lanes a, fk_lanes b) {
    return fk_lanes_of(a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2], a.at[3] + b.at[3]);
}

FK_INLINE fk_lanes fk_lanes_subtract(fk_lanes a, fk_lanes b) {
    return fk_lanes_of(a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2], a.at[3] - b.at[3]);
}

FK_INLINE fk_lanes fk_lanes_multiply(fk_lanes a, fk_lanes b) {
    return fk_lanes_of(a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2], a.at[3] * b.at[3]);
}

FK_INLINE fk_lanes fk_lanes_least(fk_lanes a, fk_lanes b) {
    for (int i = 0; i < 4; i++)
        a.at[i] = FK_MIN(a.at[i], b.at[i]);
    return a;
}

FK_INLINE fk_lanes fk_lanes_abs(fk_lanes a) {
    return fk_lanes_of(fabsf(a.at[0]), fabsf(a.at[1]), fabsf(a.at[2]), fabsf(a.at[3]));
}

FK_INLINE fk_lanes fk_lanes_firsts(fk_lanes a, fk_lanes b) {
    return fk_lanes_of(a.at[0], a.at[1], b.at[0], b.at[1]);
}

FK_INLINE fk_lanes fk_lanes_lasts(fk_lanes a, fk_lanes b) {
    return fk_lanes_of(a.at[2], a.at[3], b.at[2], b.at[3]);
}

FK_INLINE fk_lanes fk_lanes_unless_less(fk_lanes value, fk_lanes a, fk_lanes b) {
    for (int i = 0; i < 4; i++)
        value.at[i] = a.at[i] < b.at[i] ? 0 : value.at[i];
    return value;
}

FK_INLINE bool fk_lanes_between(fk_lanes a, fk_lanes low, fk_lanes high) {
    bool between = true;
    for (int i = 0; i < 4; i++)
        between &= low.at[i] < a.at[i] && a.at[i] < high.at[i];
    return between;
}
#endif

FK_INLINE fk_lanes fk_lanes_all(float value) {
    return fk_lanes_of(value, value, value, value);
}

/* The memory need not be aligned. */
FK_INLINE fk_lanes fk_lanes_load(const void *four_floats) {
    fk_lanes lanes;
    memcpy(&lanes, four_floats, sizeof lanes);
    return lanes;
}

FK_INLINE void fk_lanes_store(void *four_floats, fk_lanes lanes) {
    memcpy(four_floats, &lanes, sizeof lanes);
}

#endif
