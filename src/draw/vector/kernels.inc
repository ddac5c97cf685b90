/* The two kernels, and what they share. This file is included once for each instruction set, as
 * simd.h explains. */

/* Takes premultiplied pixels to the surface's colours. */
V_INLINE vector_t k_colour(const fk_surface *surface, vector_t pixels) {
    if (surface->tinted) {
        vector_t tinted = v_multiply(pixels, v_all(v_lane_from(&surface->factor)));
        pixels = surface->flashed
                     ? v_add(tinted, v_fade(v_all(v_lane_from(&surface->flash)), pixels))
                     : tinted;
    }
    return surface->bgra ? v_swap(pixels) : pixels;
}

V_INLINE void k_put(uint8_t *to, vector_t pixels, fk_opacity opacity) {
    if (opacity == FK_MASKED)
        pixels = v_choose(pixels, v_load(to));
    else if (opacity == FK_TRANSLUCENT)
        pixels = v_add(pixels, v_fade(v_load(to), v_minus(v_all(UINT32_MAX), pixels)));
    v_store(to, pixels);
}

V_INLINE vector_t k_lane_numbers(void) {
    static const uint32_t numbers[FK_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
    return v_load(numbers);
}

/* Gives all ones in the lanes that hold from 0 to below `count`. */
V_INLINE vector_t k_between(vector_t a, int count) {
    return v_less(v_plus(a, v_all(0x80000000)), v_all(0x80000000 + (uint32_t)count));
}

#include "draw/vector/blit.inc"
#include "draw/vector/warp.inc"

#undef V_NAME
#undef V_LANES
#undef V_TARGET
