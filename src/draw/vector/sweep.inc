/* Sweeps down the canvas in strips one vector wide, looking up each pixel on the page. Strips are
 * longer than a small sprite's rows, so there are fewer loops to set up and to mispredict. */

/* A ramp's 64-bit value in each lane. */
typedef struct k_wide {
    vector_t whole, fraction;
} k_wide;

V_INLINE k_wide k_wide_all(int64_t value) {
    return (k_wide){v_all((uint32_t)((uint64_t)value >> 32)), v_all((uint32_t)value)};
}

/* `a`, and so the sum, has its fraction's top bit inverted: a signed comparison finds the carry. */
V_INLINE k_wide k_wide_plus(k_wide a, k_wide b) {
    vector_t fraction = v_plus(a.fraction, b.fraction);
    return (k_wide){v_minus(v_plus(a.whole, b.whole), v_less(fraction, a.fraction)), fraction};
}

/* `step` times each lane's number, ready to be the first of k_wide_plus. */
V_INLINE k_wide k_wide_lanes(int64_t step) {
    k_wide steps = k_wide_all(step);
    vector_t lanes = k_lane_numbers();
    vector_t low = v_times(lanes, v_and(steps.fraction, v_all(0xFFFF)));
    vector_t carry = v_upper(v_plus(v_times(lanes, v_upper(steps.fraction)), v_upper(low)));
    return (k_wide){v_plus(v_times(lanes, steps.whole), carry),
                    v_plus(v_times(lanes, steps.fraction), v_all(0x80000000))};
}

/* `own` is all ones in the lanes to draw. */
V_INLINE void k_sweep_strip(const fk_brush *brush, const fk_sweep *sweep, uint8_t *to, int rows,
                            k_wide u, k_wide v, vector_t own, fk_cover cover) {
    const fk_view view = sweep->view; /* or any store to the canvas might have changed it */
    k_wide u_down = k_wide_all(sweep->sampling.u.down), v_down = k_wide_all(sweep->sampling.v.down);
    vector_t right = v_all((uint32_t)(view.right / 4)), down = v_all((uint32_t)(view.down / 4));
    for (int y = 0; y < rows; y++) {
        vector_t shown = v_and(own, v_and(k_between(u.whole, view.trimmed.width),
                                          k_between(v.whole, view.trimmed.height)));
        vector_t indices = v_plus(v_times(u.whole, right), v_times(v.whole, down));
        vector_t pixels = v_and(v_gather(view.origin, v_and(indices, shown)), shown);
        if (cover == FK_COVER_SOFT && !view.premultiplied)
            pixels = v_fade(v_or(pixels, v_all(0xFF000000)), pixels);
        fk_prefetch(to, y * brush->stride + 64); /* for a later strip */
        k_put(to + y * brush->stride, k_colour(brush, pixels), cover);
        u = k_wide_plus(u, u_down);
        v = k_wide_plus(v, v_down);
    }
}

V_INLINE void k_sweep_strips(const fk_brush *brush, const fk_sweep *sweep, fk_cover cover) {
    fk_area part = sweep->view.trimmed;
    fk_edges edges = sweep->sampling.edges;
    fk_ramp u = sweep->sampling.u, v = sweep->sampling.v;
    u.start -= part.x * FK_RAMP_ONE;
    v.start -= part.y * FK_RAMP_ONE;
    k_wide u_lanes = k_wide_lanes(u.right), v_lanes = k_wide_lanes(v.right);
    fk_slant u_slant = fk_slant_of(&u, part.width, V_LANES),
             v_slant = fk_slant_of(&v, part.height, V_LANES);

    for (int x = edges.left; x < edges.right; x += V_LANES) {
        int slid = FK_MIN(x, brush->clip.right - V_LANES); /* the last strip stays in the clip */
        double top = edges.top, bottom = edges.bottom;
        fk_slant_narrow(&u_slant, slid, &top, &bottom);
        fk_slant_narrow(&v_slant, slid, &top, &bottom);
        if (top >= bottom)
            continue;
        int y = (int)top;
        k_sweep_strip(brush, sweep, fk_brush_pixel(brush, slid, y), (int)bottom - y,
                      k_wide_plus(u_lanes, k_wide_all(fk_ramp_at(&u, slid, y))),
                      k_wide_plus(v_lanes, k_wide_all(fk_ramp_at(&v, slid, y))),
                      v_less(v_all((uint32_t)(x - slid - 1)), k_lane_numbers()), cover);
    }
}

V_OUT_OF_LINE void k_sweep(const fk_canvas *canvas, const fk_place *place, const fk_sweep *sweep) {
    fk_brush brush = fk_brush_for(canvas, place);
    if (sweep->soft || !brush.opaque)
        k_sweep_strips(&brush, sweep, FK_COVER_SOFT);
    else
        k_sweep_strips(&brush, sweep, FK_COVER_CUT_OUT);
}
