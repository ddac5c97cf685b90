/* The thin layer of vector operations that the kernels are written over.
 *
 * The file for an instruction set defines the three macros below, the type and the operations, and
 * then includes kernels.inc. Every name goes through V_NAME, so that several sets can share one
 * translation unit.
 *
 *   V_NAME(name)  the name with the set's own prefix
 *   V_LANES       how many 32-bit lanes a vector has: a divisor of FK_BLOCK
 *   V_TARGET      what lets a function use the set, whatever the compiler's flags */
#ifndef FK_DRAW_VECTOR_LAYER_H
#define FK_DRAW_VECTOR_LAYER_H

#include "draw/kernels.h"

#include <stdlib.h>

#define V_INLINE FK_INLINE V_TARGET
#define V_OUT_OF_LINE FK_OUT_OF_LINE V_TARGET

#define vector_t V_NAME(vector_t)

/* Lanes as numbers, which wrap. Memory is little-endian, and need not be aligned. */
#define v_load V_NAME(load)       /* (from) */
#define v_store V_NAME(store)     /* (to, a) */
#define v_all V_NAME(all)         /* (number): in every lane */
#define v_plus V_NAME(plus)       /* (a, b) */
#define v_minus V_NAME(minus)     /* (a, b) */
#define v_times V_NAME(times)     /* (a, b) */
#define v_dot V_NAME(dot)         /* (a, b): the sum of the products of their signed halves */
#define v_upper V_NAME(upper)     /* (a): a >> 16 */
#define v_less V_NAME(less)       /* (a, b): all ones where a < b, as signed numbers */
#define v_and V_NAME(and)         /* (a, b) */
#define v_or V_NAME(or)           /* (a, b) */
#define v_reverse V_NAME(reverse) /* (a): the last lane first */
#define v_gather V_NAME(gather)   /* (from, indices): the lane at each signed index */
#define v_pick V_NAME(pick)       /* (vectors, indices): of FK_BLOCK lanes, by the indices mod 8 */

/* Lanes as pixels, 0xAABBGGRR. Products are those of fk_multiply. */
#define v_swap V_NAME(swap)         /* (a): red for blue */
#define v_add V_NAME(add)           /* (a, b): each channel, stopping at 255 */
#define v_multiply V_NAME(multiply) /* (a, b): each channel by its like */
#define v_fade V_NAME(fade)         /* (a, b): each channel of a by the alpha of b */
#define v_choose V_NAME(choose)     /* (a, b): a where it is opaque, and b where a is clear */

/* Turns a lane's bytes round on a big-endian processor. */
static inline uint32_t v_little_endian(uint32_t lane) {
    const uint32_t one = 1;
    if (*(const uint8_t *)&one)
        return lane;
    return lane << 24 | (lane & 0xFF00) << 8 | (lane >> 8 & 0xFF00) | lane >> 24;
}

static inline uint32_t v_lane_from(const void *from) {
    uint32_t lane;
    memcpy(&lane, from, sizeof lane);
    return v_little_endian(lane);
}

/* For the sets that gather a lane at a time. */
static inline int32_t v_lane_at(const void *from, int32_t index) {
    return (int32_t)v_lane_from((const fk_colour *)from + index);
}

/* The kernels' own functions. */
#define k_colour V_NAME(colour)
#define k_put V_NAME(put)
#define k_between V_NAME(between)
#define k_lane_numbers V_NAME(lane_numbers)
#define k_shape V_NAME(shape)
#define k_columns V_NAME(columns)
#define k_colour_block V_NAME(colour_block)
#define k_clip_block V_NAME(clip_block)
#define k_copy_block V_NAME(copy_block)
#define k_stretch_block V_NAME(stretch_block)
#define k_origin V_NAME(origin)
#define k_spot_address V_NAME(spot_address)
#define k_trim_lap V_NAME(trim_lap)
#define k_copy_group V_NAME(copy_group)
#define k_stamp_list V_NAME(stamp_list)
#define k_stamp_lists V_NAME(stamp_lists)
#define k_copy_as V_NAME(copy_as)
#define k_copy_inside V_NAME(copy_inside)
#define k_copy_plain V_NAME(copy_plain)
#define k_copy_tinted V_NAME(copy_tinted)
#define k_copy V_NAME(copy)
#define k_stretch V_NAME(stretch)
#define k_stamp V_NAME(stamp)
#define k_wide V_NAME(wide)
#define k_wide_all V_NAME(wide_all)
#define k_wide_plus V_NAME(wide_plus)
#define k_wide_lanes V_NAME(wide_lanes)
#define k_sweep_strip V_NAME(sweep_strip)
#define k_sweep_strips V_NAME(sweep_strips)
#define k_sweep V_NAME(sweep)

#endif
