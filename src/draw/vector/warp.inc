/* The warp goes down the canvas in strips one vector wide, and looks up each pixel. Strips are
 * longer than a small sprite's rows, so there are fewer loops to set up and to mispredict. */

/* This holds a gradient's 64-bit value in each lane. */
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

/* Gives `step` times each lane's number, in the form that k_wide_plus needs for `a`. */
V_INLINE k_wide k_wide_lanes(int64_t step) {
    k_wide steps = k_wide_all(step);
    vector_t lanes = k_lane_numbers();
    vector_t low = v_times(lanes, v_and(steps.fraction, v_all(0xFFFF)));
    vector_t high = v_times(lanes, v_shift(steps.fraction, 16));
    vector_t carry = v_shift(v_plus(high, v_shift(low, 16)), 16);
    return (k_wide){v_plus(v_times(lanes, steps.whole), carry),
                    v_plus(v_times(lanes, steps.fraction), v_all(0x80000000))};
}

V_INLINE vector_t k_wide_weight(k_wide a) {
    return v_shift(v_plus(a.fraction, v_all(0x80000000)), 32 - FK_WEIGHT_BITS);
}

typedef struct k_strip {
    k_wide u, v;      /* in its first row, counted from the part's corner */
    int64_t u_0, v_0; /* the same, in only the first lane */
    vector_t own;     /* all ones in the lanes to draw */
    uint8_t *to;
    int rows;
} k_strip;

V_INLINE vector_t k_premultiply(const fk_view *view, vector_t pixels, fk_opacity art) {
    if (art == FK_MASKED)
        return v_choose(pixels, v_all(0));
    return view->premultiplied ? pixels : v_fade(v_or(pixels, v_all(0xFF000000)), pixels);
}

/* Gives the page's pixels as they are stored, and blank ones where `shown` is zero. */
V_INLINE vector_t k_fetch(const fk_view *view, vector_t indices, vector_t shown) {
    return v_and(v_gather(view->origin, v_and(indices, shown)), shown);
}

V_INLINE void k_put_row(const fk_surface *surface, uint8_t *to, int row, vector_t pixels,
                        fk_opacity opacity) {
    fk_prefetch(to, row * surface->stride + 64); /* for a later strip */
    k_put(to + row * surface->stride, k_colour(surface, pixels), opacity);
}

V_INLINE void k_nearest_strip(const fk_surface *surface, const fk_warp *warp, k_strip strip,
                              fk_opacity opacity) {
    const fk_view view = warp->view; /* a copy, which no store to the canvas can change */
    k_wide u = strip.u, u_down = k_wide_all(warp->sampling.u.down);
    k_wide v = strip.v, v_down = k_wide_all(warp->sampling.v.down);
    vector_t right = v_all((uint32_t)(view.right / 4)), down = v_all((uint32_t)(view.down / 4));
    for (int y = 0; y < strip.rows; y++) {
        vector_t shown = v_and(strip.own, v_and(k_between(u.whole, view.trimmed.width),
                                                k_between(v.whole, view.trimmed.height)));
        vector_t indices = v_plus(v_times(u.whole, right), v_times(v.whole, down));
        vector_t pixels = k_fetch(&view, indices, shown);
        if (opacity == FK_TRANSLUCENT)
            pixels = k_premultiply(&view, pixels, opacity);
        k_put_row(surface, strip.to, y, pixels, opacity);
        u = k_wide_plus(u, u_down);
        v = k_wide_plus(v, v_down);
    }
}

/* These are the two columns, or the two rows, that each lane mixes. */
typedef struct k_pair {
    vector_t offsets[2]; /* in the page's pixels */
    vector_t shown[2];
    vector_t weight; /* of the second */
} k_pair;

/* `step` is the bytes from one to the next, and the part has `count` of them. */
V_INLINE k_pair k_pair_at(k_wide at, ptrdiff_t step, int count, vector_t own) {
    vector_t pixels = v_all((uint32_t)(step / 4)), second = v_times(at.whole, pixels);
    return (k_pair){{v_minus(second, pixels), second},
                    {v_and(own, k_between(v_minus(at.whole, v_all(1)), count)),
                     v_and(own, k_between(at.whole, count))},
                    k_wide_weight(at)};
}

/* Mixes two columns in the row that is `offset` pixels into the page. */
V_INLINE vector_t k_mix_pair(const fk_view *view, const k_pair *columns, vector_t offset,
                             vector_t shown, fk_opacity art) {
    vector_t pixels[2];
    FK_UNROLL
    for (int i = 0; i < 2; i++) {
        vector_t indices = v_plus(columns->offsets[i], offset);
        pixels[i] =
            k_premultiply(view, k_fetch(view, indices, v_and(columns->shown[i], shown)), art);
    }
    return v_mix(pixels[0], pixels[1], columns->weight);
}

V_INLINE void k_smooth_strip(const fk_surface *surface, const fk_warp *warp, k_strip strip,
                             fk_opacity art) {
    const fk_view view = warp->view;
    k_wide u = strip.u, u_down = k_wide_all(warp->sampling.u.down);
    k_wide v = strip.v, v_down = k_wide_all(warp->sampling.v.down);
    for (int y = 0; y < strip.rows; y++) {
        k_pair columns = k_pair_at(u, view.right, view.trimmed.width, strip.own);
        k_pair rows = k_pair_at(v, view.down, view.trimmed.height, v_all(UINT32_MAX));
        vector_t upper = k_mix_pair(&view, &columns, rows.offsets[0], rows.shown[0], art);
        vector_t lower = k_mix_pair(&view, &columns, rows.offsets[1], rows.shown[1], art);
        k_put_row(surface, strip.to, y, v_mix(upper, lower, rows.weight), FK_TRANSLUCENT);
        u = k_wide_plus(u, u_down);
        v = k_wide_plus(v, v_down);
    }
}

/* A window is a vector of neighbours in one of the drawing's rows. To load it and pick from it is
 * much quicker than to gather. */
typedef struct k_window {
    const uint8_t *pixels;         /* in the top row */
    vector_t indices[2], shown[2]; /* for each of a pair of columns */
} k_window;

/* It holds the columns from `first` on, as far as the part has them. */
V_INLINE k_window k_window_at(const fk_view *view, const k_pair *columns, int first) {
    first = FK_MAX(FK_MIN(first, view->trimmed.width - V_LANES), 0);
    int offset = view->right < 0 ? -(first + V_LANES - 1) : first;
    k_window window = {.pixels = view->origin + (ptrdiff_t)offset * 4};
    for (int i = 0; i < 2; i++) {
        window.indices[i] = v_minus(columns->offsets[i], v_all((uint32_t)offset));
        window.shown[i] = v_and(columns->shown[i], k_between(window.indices[i], V_LANES));
    }
    return window;
}

/* Gives a strip's pixels in one of the drawing's rows. Two windows may overlap. */
V_INLINE vector_t k_sample_row(const fk_view *view, const k_pair *columns, const k_window *windows,
                               int row, fk_warp_way way) {
    vector_t pixels[2] = {v_all(0), v_all(0)};
    for (int k = 0; k < way.windows; k++) {
        vector_t loaded =
            k_premultiply(view, v_load(windows[k].pixels + row * view->down), way.art);
        FK_UNROLL
        for (int i = 0; i < 2; i++)
            pixels[i] =
                v_or(pixels[i], v_and(v_pick(&loaded, windows[k].indices[i]), windows[k].shown[i]));
    }
    if (way.windows)
        return way.smooth ? v_mix(pixels[0], pixels[1], columns->weight) : pixels[1];
    vector_t offset = v_all((uint32_t)(row * (view->down / 4)));
    return k_mix_pair(view, columns, offset, v_all(UINT32_MAX), way.art);
}

/* With no rotation, the columns stay the same all down a strip. So each of the drawing's rows is
 * sampled across only once, and each of the canvas's rows then takes one or two of those. */
V_INLINE void k_upright_strip(const fk_surface *surface, const fk_warp *warp, k_strip strip,
                              fk_warp_way way) {
    const fk_view view = warp->view;
    k_pair columns = k_pair_at(strip.u, view.right, view.trimmed.width, strip.own);
    int64_t across = warp->sampling.u.right * (V_LANES - 1), step = warp->sampling.v.down;
    int left = fk_gradient_whole(strip.u_0 + FK_MIN(across, 0)) - way.smooth;
    k_window windows[] = {k_window_at(&view, &columns, left),
                          k_window_at(&view, &columns, FK_MAX(left, 0) + V_LANES)};
    vector_t sampled[FK_UPRIGHT_MAX_STEP * FK_UPRIGHT_ROWS + 1];
    for (int y = 0; y < strip.rows;) {
        int end = y + FK_MIN(strip.rows - y, FK_UPRIGHT_ROWS);
        int64_t v = strip.v_0 + y * step, last_v = strip.v_0 + (end - 1) * step;
        int first = fk_gradient_whole(FK_MIN(v, last_v)) - way.smooth;
        int last = fk_gradient_whole(FK_MAX(v, last_v));
        for (int row = first; row <= last; row++)
            sampled[row - first] = row < 0 || row >= view.trimmed.height
                                       ? v_all(0)
                                       : k_sample_row(&view, &columns, windows, row, way);
        for (v -= first * FK_GRADIENT_ONE; y < end; y++, v += step) {
            const vector_t *lower = &sampled[fk_gradient_whole(v)];
            vector_t pixels =
                way.smooth ? v_mix(lower[-1], *lower, v_all(fk_gradient_weight(v))) : *lower;
            k_put_row(surface, strip.to, y, pixels, way.smooth ? FK_TRANSLUCENT : way.art);
        }
    }
}

V_INLINE void k_warp_strips(const fk_surface *surface, const fk_warp *warp, fk_warp_way way) {
    fk_area part = warp->view.trimmed;
    fk_edges edges = warp->sampling.edges;
    fk_gradient u = warp->sampling.u, v = warp->sampling.v;
    u.start -= part.x * FK_GRADIENT_ONE;
    v.start -= part.y * FK_GRADIENT_ONE;
    k_wide u_lanes = k_wide_lanes(u.right), v_lanes = k_wide_lanes(v.right);
    fk_row_span u_rows = fk_row_span_of(&u, part.width + way.smooth, V_LANES),
                v_rows = fk_row_span_of(&v, part.height + way.smooth, V_LANES);

    for (int x = edges.left; x < edges.right; x += V_LANES) {
        int start = FK_MIN(x, surface->clip.right - V_LANES); /* the last strip stays in the clip */
        double top = edges.top, bottom = edges.bottom;
        fk_row_span_narrow(&u_rows, start, &top, &bottom);
        fk_row_span_narrow(&v_rows, start, &top, &bottom);
        if (top >= bottom)
            continue;
        int y = (int)top;
        k_strip strip = {.u = k_wide_plus(u_lanes, k_wide_all(fk_gradient_at(&u, start, y))),
                         .v = k_wide_plus(v_lanes, k_wide_all(fk_gradient_at(&v, start, y))),
                         .own = v_less(v_all((uint32_t)(x - start - 1)), k_lane_numbers()),
                         .u_0 = fk_gradient_at(&u, start, y),
                         .v_0 = fk_gradient_at(&v, start, y),
                         .to = fk_surface_pixel(surface, start, y),
                         .rows = (int)bottom - y};
        if (way.upright)
            k_upright_strip(surface, warp, strip, way);
        else if (way.smooth)
            k_smooth_strip(surface, warp, strip, way.art);
        else
            k_nearest_strip(surface, warp, strip, way.art);
    }
}

/* The way must be a constant, so that each gets loops with no test in them. */
V_INLINE void k_warp_by(const fk_canvas *canvas, const fk_place *place, const fk_warp *warp,
                        fk_warp_way way) {
    fk_surface surface = fk_surface_for(canvas, place);
    if (warp->translucent || (!way.smooth && (!surface.opaque || surface.flashed))) {
        way.art = FK_TRANSLUCENT;
        k_warp_strips(&surface, warp, way);
    } else {
        way.art = FK_MASKED;
        k_warp_strips(&surface, warp, way);
    }
}

/* Returns how many windows hold a strip's columns, or 0 if its pixels must be gathered. Only a
 * vector that is a whole block wide picks much faster than it gathers. */
V_INLINE int k_windows_needed(const fk_warp *warp, bool smooth) {
    if (V_LANES != FK_BLOCK || llabs(warp->view.right) != 4 || warp->view.trimmed.width < V_LANES)
        return 0;
    int64_t columns = llabs(warp->sampling.u.right) * (V_LANES - 1) / FK_GRADIENT_ONE + 2 + smooth;
    return columns <= V_LANES ? 1 : columns <= 2 * V_LANES ? 2 : 0;
}

/* Its loop needs every register, so it is kept apart from the others. */
V_OUT_OF_LINE void k_warp_rotated(const fk_canvas *canvas, const fk_place *place,
                                  const fk_warp *warp) {
    k_warp_by(canvas, place, warp, (fk_warp_way){.smooth = true});
}

V_OUT_OF_LINE void k_warp(const fk_canvas *canvas, const fk_place *place, const fk_warp *warp) {
    const fk_gradient *u = &warp->sampling.u, *v = &warp->sampling.v;
    bool upright = !u->down && !v->right && llabs(v->down) <= FK_UPRIGHT_MAX_STEP * FK_GRADIENT_ONE;
    bool smooth = canvas->smooth;
    int windows = upright ? k_windows_needed(warp, smooth) : 0;
    if (!smooth && windows == 1)
        k_warp_by(canvas, place, warp, (fk_warp_way){.upright = true, .windows = 1});
    else if (!smooth)
        k_warp_by(canvas, place, warp, (fk_warp_way){0});
    else if (windows == 1)
        k_warp_by(canvas, place, warp,
                  (fk_warp_way){.smooth = true, .upright = true, .windows = 1});
    else if (windows == 2)
        k_warp_by(canvas, place, warp,
                  (fk_warp_way){.smooth = true, .upright = true, .windows = 2});
    else if (upright)
        k_warp_by(canvas, place, warp, (fk_warp_way){.smooth = true, .upright = true});
    else
        k_warp_rotated(canvas, place, warp);
}
