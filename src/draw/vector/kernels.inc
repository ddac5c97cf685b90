/* The kernels, included once for each instruction set. See layer.h. */

/* Takes premultiplied pixels to the brush's colours. */
V_INLINE vector_t k_colour(const fk_brush *brush, vector_t pixels) {
    if (brush->tinted)
        pixels = v_multiply(pixels, v_all(v_lane_from(&brush->factor)));
    return brush->bgra ? v_swap(pixels) : pixels;
}

V_INLINE void k_put(uint8_t *to, vector_t pixels, fk_cover cover) {
    if (cover == FK_COVER_CUT_OUT)
        pixels = v_choose(pixels, v_load(to));
    else if (cover == FK_COVER_SOFT)
        pixels = v_add(pixels, v_fade(v_load(to), v_minus(v_all(UINT32_MAX), pixels)));
    v_store(to, pixels);
}

V_INLINE vector_t k_lane_numbers(void) {
    static const uint32_t numbers[FK_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
    return v_load(numbers);
}

/* All ones in the lanes that hold from 0 to below `count`. */
V_INLINE vector_t k_between(vector_t a, int count) {
    return v_less(v_plus(a, v_all(0x80000000)), v_all(0x80000000 + (uint32_t)count));
}

#include "draw/vector/stamp.inc"
#include "draw/vector/sweep.inc"

#undef V_NAME
#undef V_LANES
#undef V_TARGET
