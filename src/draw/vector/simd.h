/* The kernels are written once, over these vector operations.
 *
 * The file for an instruction set defines the three macros below, the type and the operations, and
 * then includes kernels.inc. Every name goes through V_NAME, so that several sets can share one
 * translation unit.
 *
 *   V_NAME(name)  the name with the set's own prefix
 *   V_LANES       how many 32-bit lanes a vector has: a divisor of FK_BLOCK
 *   V_TARGET      what lets a function use the set, whatever the compiler's flags */
#ifndef FK_DRAW_VECTOR_SIMD_H
#define FK_DRAW_VECTOR_SIMD_H

#include "draw/painter.h"

#include <limits.h>
#include <stdlib.h>

#define V_INLINE FK_INLINE V_TARGET
#define V_OUT_OF_LINE FK_OUT_OF_LINE V_TARGET

#define vector_t V_NAME(vector_t)

/* These take lanes as numbers, which wrap. Memory is little-endian, and need not be aligned. */
#define v_load V_NAME(load)       /* (from) */
#define v_store V_NAME(store)     /* (to, a) */
#define v_all V_NAME(all)         /* (number): in every lane */
#define v_plus V_NAME(plus)       /* (a, b) */
#define v_minus V_NAME(minus)     /* (a, b) */
#define v_times V_NAME(times)     /* (a, b) */
#define v_dot V_NAME(dot)         /* (a, b): the sum of the products of their signed halves */
#define v_shift V_NAME(shift)     /* (a, bits): a >> bits */
#define v_less V_NAME(less)       /* (a, b): all ones where a < b, as signed numbers */
#define v_and V_NAME(and)         /* (a, b) */
#define v_or V_NAME(or)           /* (a, b) */
#define v_reverse V_NAME(reverse) /* (a): the last lane first */
#define v_gather V_NAME(gather)   /* (from, indices): the lane at each signed index */
#define v_pick V_NAME(pick)       /* (vectors, indices): of FK_BLOCK lanes, by the indices mod 8 */

/* These take lanes as pixels, 0xAABBGGRR. Products are those of fk_multiply. */
#define v_swap V_NAME(swap)         /* (a): red for blue */
#define v_add V_NAME(add)           /* (a, b): each channel, stopping at 255 */
#define v_multiply V_NAME(multiply) /* (a, b): channel by channel */
#define v_fade V_NAME(fade)         /* (a, b): each channel of a by the alpha of b */
#define v_choose V_NAME(choose)     /* (a, b): a where it is opaque, and b where a is clear */
#define v_mix V_NAME(mix) /* (a, b, weights): from a towards b by that many 128ths, rounded */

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

/* This serves the instruction sets that gather one lane at a time. */
static inline int32_t v_lane_at(const void *from, int32_t index) {
    return (int32_t)v_lane_from((const fk_colour *)from + index);
}

/* This says where a kernel draws, and in what colours. */
typedef struct fk_surface {
    uint8_t *pixels;
    ptrdiff_t stride;
    fk_edges clip;    /* at least FK_BLOCK wide */
    fk_colour factor; /* fk_place_factor */
    fk_colour flash;  /* fk_place_flash */
    bool tinted;      /* the factor is not opaque white */
    bool flashed;     /* It implies `tinted`. */
    bool opaque;      /* its alpha is 255 */
    bool bgra;
} fk_surface;

FK_INLINE bool fk_place_tints(const fk_place *place) {
    return memcmp(&place->tint, "\xFF\xFF\xFF\xFF", 4) != 0 || place->blend == FK_BLEND_ADD;
}

FK_INLINE fk_surface fk_surface_for(const fk_canvas *canvas, const fk_place *place) {
    fk_surface surface = {.pixels = canvas->pixels,
                          .stride = fk_canvas_stride(canvas),
                          .clip = fk_canvas_edges(canvas),
                          .factor = place->tint,
                          .tinted = fk_place_tints(place),
                          .opaque = true,
                          .bgra = canvas->channels == FK_BGRA};
    if (place->tint.a != 255 || place->blend == FK_BLEND_ADD) {
        surface.factor = fk_place_factor(place);
        surface.opaque = false;
    }
    if (place->flash.a) {
        surface.factor = fk_place_factor(place);
        surface.flash = fk_place_flash(place);
        surface.tinted = surface.flashed = true;
    }
    return surface;
}

static inline uint8_t *fk_surface_pixel(const fk_surface *surface, int x, int y) {
    return surface->pixels + (y * surface->stride + (ptrdiff_t)x * 4);
}

/* Addresses are summed as integers, because the steps may lie outside the canvas. */
static inline uint8_t *fk_address(uintptr_t address) {
    return (uint8_t *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline void fk_prefetch(const void *from, ptrdiff_t offset) {
#ifdef __GNUC__
    __builtin_prefetch(fk_address((uintptr_t)from + (uintptr_t)offset));
#else
    (void)from, (void)offset;
#endif
}

/* These are the rows in which a strip can meet a gradient's values from 0 to a length. They are
 * given for a strip at the left edge, and lie `slope` lower for each pixel across. */
typedef struct fk_row_span {
    double top, bottom, slope;
} fk_row_span;

/* The result is a little too wide, to allow for rounding. */
static inline fk_row_span fk_row_span_of(const fk_gradient *gradient, int length, int strip_width) {
    if (!gradient->down)
        return (fk_row_span){0, INT_MAX, 0};
    double rows = 1 / (double)gradient->down, across = (double)gradient->right * (strip_width - 1);
    double spare = 0x1p20, start = (double)gradient->start;
    double enter = (-spare - start - FK_MAX(across, 0)) * rows;
    double leave = ((double)(length * FK_GRADIENT_ONE) + spare - start - FK_MIN(across, 0)) * rows;
    return (fk_row_span){FK_MIN(enter, leave) + 1, FK_MAX(enter, leave) + 1,
                         -(double)gradient->right * rows};
}

static inline void fk_row_span_narrow(const fk_row_span *span, int x, double *top, double *bottom) {
    *top = FK_MAX(*top, span->top + span->slope * x);
    *bottom = FK_MIN(*bottom, span->bottom + span->slope * x);
}

/* This chooses one of the warp's loops. */
typedef struct fk_warp_way {
    bool smooth, upright;
    int windows;    /* that an upright strip loads from each row; with none, it gathers */
    fk_opacity art; /* FK_MASKED or FK_TRANSLUCENT */
} fk_warp_way;

/* An upright strip samples every row of the drawing that it passes, which is wasteful if it passes
 * more than two for each of its own. It takes a number of its own rows at a time. */
enum { FK_UPRIGHT_MAX_STEP = 2, FK_UPRIGHT_ROWS = 64 };

/* The kernels' own functions get the prefix too. */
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
#define k_block_address V_NAME(block_address)
#define k_trim_overlap V_NAME(trim_overlap)
#define k_copy_group V_NAME(copy_group)
#define k_blit_list V_NAME(blit_list)
#define k_blit_lists V_NAME(blit_lists)
#define k_copy_as V_NAME(copy_as)
#define k_copy_inside V_NAME(copy_inside)
#define k_copy_plain V_NAME(copy_plain)
#define k_copy_tinted V_NAME(copy_tinted)
#define k_copy V_NAME(copy)
#define k_stretch V_NAME(stretch)
#define k_blit V_NAME(blit)
#define k_wide V_NAME(wide)
#define k_wide_all V_NAME(wide_all)
#define k_wide_plus V_NAME(wide_plus)
#define k_wide_lanes V_NAME(wide_lanes)
#define k_wide_weight V_NAME(wide_weight)
#define k_strip V_NAME(strip)
#define k_premultiply V_NAME(premultiply)
#define k_fetch V_NAME(fetch)
#define k_put_row V_NAME(put_row)
#define k_nearest_strip V_NAME(nearest_strip)
#define k_pair V_NAME(pair)
#define k_pair_at V_NAME(pair_at)
#define k_mix_pair V_NAME(mix_pair)
#define k_smooth_strip V_NAME(smooth_strip)
#define k_window V_NAME(window)
#define k_window_at V_NAME(window_at)
#define k_sample_row V_NAME(sample_row)
#define k_upright_strip V_NAME(upright_strip)
#define k_warp_strips V_NAME(warp_strips)
#define k_warp_by V_NAME(warp_by)
#define k_warp_rotated V_NAME(warp_rotated)
#define k_windows_needed V_NAME(windows_needed)
#define k_warp V_NAME(warp)

#endif
