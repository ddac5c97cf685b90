/* The two kernels. This file is included once for each instruction set, as simd.h explains. */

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

/* The blit flips, stretches and tints a compiled drawing's blocks in registers. Callers pass
 * constants where they can, so that each usual case gets a loop with no test in it. Arguments are
 * copied on the way in, or the compiler would assume that any store to the canvas changes them. */

typedef struct k_shape {
    int across, down; /* the scale, without its sign */
    bool stretched, mirrored;
    bool inside; /* no block crosses the clip */
} k_shape;

/* Gives the pixels of a block that the first columns show. They are `step` apart, in 16.16. */
V_INLINE vector_t k_columns(int step) {
    uint32_t first = (uint32_t)((step < 0 ? FK_BLOCK << 16 : 0) + step / 2);
    return v_plus(v_all(first), v_times(k_lane_numbers(), v_all((uint32_t)step)));
}

V_INLINE void k_colour_block(const fk_surface *surface, const fk_block *block, vector_t *coloured) {
    for (int i = 0; i < FK_BLOCK / V_LANES; i++)
        coloured[i] = k_colour(surface, v_load(&block->pixels[i * V_LANES]));
}

/* Draws the part of a block that is in the clip. A vector that would cross the clip slides back
 * inside, and the lanes that were not its own are made clear. */
V_INLINE void k_clip_block(const fk_surface *surface, const fk_block *block, fk_edges edges,
                           int step, fk_opacity opacity) {
    fk_edges clip = surface->clip;
    int top = FK_MAX(edges.top, clip.top), bottom = FK_MIN(edges.bottom, clip.bottom);
    int right = FK_MIN(edges.right, clip.right);
    vector_t coloured[FK_BLOCK / V_LANES];
    k_colour_block(surface, block, coloured);
    for (int x = FK_MAX(edges.left, clip.left); x < right; x += V_LANES) {
        int start = FK_MIN(x, clip.right - V_LANES);
        vector_t own = k_between(v_plus(k_lane_numbers(), v_all((uint32_t)(start - x))), right - x);
        vector_t columns = v_plus(k_columns(step), v_all((uint32_t)(step * (start - edges.left))));
        vector_t pixels = v_and(v_pick(coloured, v_shift(columns, 16)), own);
        for (int y = top; y < bottom; y++)
            k_put(fk_surface_pixel(surface, start, y), pixels,
                  opacity == FK_TRANSLUCENT ? opacity : FK_MASKED);
    }
}

V_INLINE void k_copy_block(const fk_surface *surface, const fk_block *block, uint8_t *to,
                           bool mirrored, fk_opacity opacity) {
    if (opacity == FK_TRANSLUCENT) /* the others are too quick to gain from it */
        fk_prefetch(to, 3 * surface->stride + 16);
    for (ptrdiff_t i = 0; i < FK_BLOCK; i += V_LANES) {
        vector_t pixels = mirrored ? v_reverse(v_load(&block->pixels[FK_BLOCK - V_LANES - i]))
                                   : v_load(&block->pixels[i]);
        k_put(to + i * 4, k_colour(surface, pixels), opacity);
    }
}

V_INLINE void k_stretch_block(const fk_surface *surface, const fk_block *block, uint8_t *to,
                              int step, k_shape shape, fk_opacity opacity) {
    vector_t coloured[FK_BLOCK / V_LANES], columns = k_columns(step);
    k_colour_block(surface, block, coloured);
    for (ptrdiff_t x = 0; x < FK_BLOCK * shape.across; x += V_LANES) {
        vector_t pixels = v_pick(coloured, v_shift(columns, 16));
        for (int y = 0; y < shape.down; y++) {
            if (opacity == FK_TRANSLUCENT && x % 16 == 0)
                fk_prefetch(to, (y + shape.down) * surface->stride + x * 4 + 16);
            k_put(to + y * surface->stride + x * 4, pixels, opacity);
        }
        columns = v_plus(columns, v_all((uint32_t)(step * V_LANES)));
    }
}

/* This holds the address of a drawing's corner, and the bytes to its next pixel each way. */
typedef struct k_origin {
    uintptr_t corner, right, down;
} k_origin;

V_INLINE uint8_t *k_block_address(k_origin origin, fk_block_position position) {
    return fk_address(origin.corner + position.y * origin.down + position.x * origin.right);
}

/* The blocks' addresses are found together, by vectors: the less work each block takes, the more of
 * the canvas's rows the processor fetches at once. */
V_INLINE void k_copy_group(const fk_surface *surface, const fk_block *blocks,
                           const fk_block_position *positions, ptrdiff_t count, k_origin origin,
                           bool mirrored, fk_opacity opacity) {
    enum { UNROLLED = 4 };
    int32_t offsets[FK_GROUP];
    /* This is laid out as a position is, in two 16-bit halves for x and y. */
    vector_t bytes = v_all((uint32_t)(origin.down << 16 | (origin.right & 0xFFFF)));
    for (int i = 0; i < FK_GROUP; i += V_LANES)
        v_store(&offsets[i], v_dot(v_load(&positions[i]), bytes));
    ptrdiff_t i = 0;
    for (; opacity == FK_OPAQUE && i + UNROLLED <= count; i += UNROLLED) {
        uint8_t *to[UNROLLED];
        for (int k = 0; k < UNROLLED; k++)
            to[k] = fk_address(origin.corner + (uintptr_t)offsets[i + k]);
        FK_UNROLL
        for (int k = 0; k < UNROLLED; k++)
            k_copy_block(surface, &blocks[i + k], to[k], mirrored, opacity);
    }
    for (; i < count; i++)
        k_copy_block(surface, &blocks[i], fk_address(origin.corner + (uintptr_t)offsets[i]),
                     mirrored, opacity);
}

/* Copies a block without its first `overlap` pixels. It reads a little past the block. */
V_INLINE const fk_block *k_trim_overlap(const fk_block *block, int overlap, fk_block *copy) {
    for (int i = 0; i < FK_BLOCK; i += V_LANES) {
        vector_t own = v_less(k_lane_numbers(), v_all((uint32_t)(FK_BLOCK - overlap - i)));
        v_store(&copy->pixels[i], v_and(v_load((const fk_colour *)block + overlap + i), own));
    }
    return copy;
}

/* To blend opaque blocks, set `trim_overlaps`, or some pixels would be blended twice.
 */
V_INLINE void k_blit_list(const fk_surface *surface, const fk_blit *blit, fk_range list,
                          k_shape shape, fk_opacity opacity, bool trim_overlaps) {
    const fk_block *blocks = blit->compiled->blocks;
    const fk_block_position *positions = blit->compiled->positions;
    int across = shape.mirrored ? -shape.across : shape.across, width = FK_BLOCK * shape.across;
    int left = blit->x - (shape.mirrored ? width : 0);
    int top = blit->y - (blit->scale_y < 0 ? shape.down : 0);
    uintptr_t stride = (uintptr_t)surface->stride;
    k_origin origin = {(uintptr_t)surface->pixels + (uintptr_t)top * stride + (uintptr_t)left * 4,
                       (uintptr_t)across * 4, (uintptr_t)blit->scale_y * stride};
    if (shape.inside && !shape.stretched && !trim_overlaps) {
        for (ptrdiff_t i = list.first; i < list.end; i += FK_GROUP)
            k_copy_group(surface, &blocks[i], &positions[i], FK_MIN(list.end - i, FK_GROUP), origin,
                         shape.mirrored, opacity);
        return;
    }

    int step = (shape.mirrored ? -0x10000 : 0x10000) / shape.across;
    fk_edges clip = surface->clip;
    /* This is where the block before ended. What follows an overlap is blank that far. */
    fk_block_position next = {0};
    for (ptrdiff_t i = list.first; i < list.end; i++) {
        const fk_block *block = &blocks[i];
        fk_block_position position = positions[i];
        fk_block trimmed;
        if (trim_overlaps && position.y == next.y && position.x < next.x) {
            block = k_trim_overlap(block, next.x - position.x, &trimmed);
            position = next;
        }
        next = (fk_block_position){(uint16_t)(position.x + FK_BLOCK), position.y};
        int x = left + position.x * across, y = top + position.y * blit->scale_y;
        uint8_t *to = k_block_address(origin, position);
        if (!shape.inside && (x < clip.left || x + width > clip.right ||
                              (shape.stretched && (y < clip.top || y + shape.down > clip.bottom))))
            k_clip_block(surface, block, (fk_edges){x, y, x + width, y + shape.down}, step,
                         opacity);
        else if (shape.stretched)
            k_stretch_block(surface, block, to, step, shape, opacity);
        else
            k_copy_block(surface, block, to, shape.mirrored, opacity);
    }
}

V_INLINE void k_blit_lists(fk_surface surface, fk_blit blit, k_shape shape) {
    const fk_range *lists = blit.compiled->lists;
    bool opaque = !surface.tinted || surface.opaque; /* if not, every list is blended */
    int first_blended = opaque ? FK_TRANSLUCENT : 0,
        last_blended = opaque ? FK_TRANSLUCENT : FK_OPACITIES - 1;
    if (opaque)
        k_blit_list(&surface, &blit, lists[FK_MASKED], shape, FK_MASKED, false);
    for (int opacity = first_blended; opacity <= last_blended; opacity++)
        k_blit_list(&surface, &blit, lists[opacity], shape, FK_TRANSLUCENT, opacity == FK_OPAQUE);
    if (opaque)
        k_blit_list(&surface, &blit, lists[FK_OPAQUE], shape, FK_OPAQUE, false);
}

V_INLINE void k_copy_as(fk_surface surface, const fk_blit *blit, bool bgra) {
    surface.bgra = bgra;
    if (blit->scale_x < 0)
        k_blit_lists(surface, *blit, (k_shape){1, 1, .mirrored = true, .inside = true});
    else
        k_blit_lists(surface, *blit, (k_shape){1, 1, .inside = true});
}

V_INLINE void k_copy_inside(fk_surface surface, const fk_blit *blit, bool tinted) {
    surface.tinted = tinted;
    surface.flashed = false;
    if (surface.bgra)
        k_copy_as(surface, blit, true);
    else
        k_copy_as(surface, blit, false);
}

V_OUT_OF_LINE void k_copy_plain(const fk_canvas *canvas, const fk_blit *blit) {
    fk_place plain = fk_at(0, 0);
    k_copy_inside(fk_surface_for(canvas, &plain), blit, false);
}

V_OUT_OF_LINE void k_copy_tinted(const fk_canvas *canvas, const fk_place *place,
                                 const fk_blit *blit) {
    k_copy_inside(fk_surface_for(canvas, place), blit, true);
}

V_OUT_OF_LINE void k_copy(const fk_canvas *canvas, const fk_place *place, const fk_blit *blit) {
    k_blit_lists(fk_surface_for(canvas, place), *blit,
                 (k_shape){1, 1, .mirrored = blit->scale_x < 0});
}

/* Pixel art's usual scales are unrolled, where vectors keep that short and there is no flash. */
V_OUT_OF_LINE void k_stretch(const fk_canvas *canvas, const fk_place *place, const fk_blit *blit) {
    fk_surface surface = fk_surface_for(canvas, place), unflashed = surface;
    unflashed.flashed = false;
    int across = abs(blit->scale_x), down = abs(blit->scale_y);
    int both = V_LANES > 1 && blit->inside && across == down && !surface.flashed ? across : 0;
    bool mirrored = blit->scale_x < 0;
    if (both == 2)
        k_blit_lists(unflashed, *blit, (k_shape){2, 2, true, mirrored, true});
    else if (both == 3)
        k_blit_lists(unflashed, *blit, (k_shape){3, 3, true, mirrored, true});
    else if (both == 4)
        k_blit_lists(unflashed, *blit, (k_shape){4, 4, true, mirrored, true});
    else
        k_blit_lists(surface, *blit, (k_shape){across, down, true, mirrored, blit->inside});
}

V_OUT_OF_LINE void k_blit(const fk_canvas *canvas, const fk_place *place, const fk_blit *blit) {
    ptrdiff_t stride = fk_canvas_stride(canvas); /* k_copy_group needs it to fit 16 bits */
    if (abs(blit->scale_x * blit->scale_y) != 1)
        k_stretch(canvas, place, blit);
    else if (!blit->inside || FK_MAX(stride, -stride) > INT16_MAX || V_LANES == 1 || place->flash.a)
        k_copy(canvas, place, blit);
    else if (fk_place_tints(place))
        k_copy_tinted(canvas, place, blit);
    else
        k_copy_plain(canvas, blit);
}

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
    k_wide u, v;   /* in its first row, counted from the part's corner */
    vector_t own;  /* all ones in the lanes to draw */
    int64_t top_v; /* `v` in its first lane */
    uint8_t *to;
    int rows;
} k_strip;

/* Gives premultiplied pixels, and clear ones where `shown` is zero. Those of FK_MASKED art keep the
 * colour that they have on the page, even if they are clear. */
V_INLINE vector_t k_fetch(const fk_view *view, vector_t indices, vector_t shown,
                          fk_opacity opacity) {
    vector_t pixels = v_and(v_gather(view->origin, v_and(indices, shown)), shown);
    if (opacity == FK_TRANSLUCENT && !view->premultiplied)
        pixels = v_fade(v_or(pixels, v_all(0xFF000000)), pixels);
    return pixels;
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
        k_put_row(surface, strip.to, y, k_fetch(&view, indices, shown, opacity), opacity);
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
        pixels[i] = k_fetch(view, v_plus(columns->offsets[i], offset),
                            v_and(columns->shown[i], shown), art);
        if (art == FK_MASKED)
            pixels[i] = v_choose(pixels[i], v_all(0));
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

/* Mixes the same two columns in each of the part's rows from `first` to `last`. */
V_INLINE void k_mix_across(const fk_view *view, const k_pair *columns, int first, int last,
                           fk_opacity art, vector_t *mixed) {
    for (int row = first; row <= last; row++)
        *mixed++ = row < 0 || row >= view->trimmed.height
                       ? v_all(0)
                       : k_mix_pair(view, columns, v_all((uint32_t)(row * (view->down / 4))),
                                    v_all(UINT32_MAX), art);
}

/* With no rotation, the columns stay the same all down a strip. So each of the drawing's rows is
 * mixed across only once, and each of the canvas's then takes a single mix. */
V_INLINE void k_upright_strip(const fk_surface *surface, const fk_warp *warp, k_strip strip,
                              fk_opacity art) {
    const fk_view view = warp->view;
    k_pair columns = k_pair_at(strip.u, view.right, view.trimmed.width, strip.own);
    vector_t mixed[FK_UPRIGHT_MAX_STEP * FK_UPRIGHT_ROWS + 1];
    int64_t step = warp->sampling.v.down;
    for (int y = 0; y < strip.rows;) {
        int end = y + FK_MIN(strip.rows - y, FK_UPRIGHT_ROWS);
        int64_t v = strip.top_v + y * step, last_v = strip.top_v + (end - 1) * step;
        int first = fk_gradient_whole(FK_MIN(v, last_v)) - 1;
        k_mix_across(&view, &columns, first, fk_gradient_whole(FK_MAX(v, last_v)), art, mixed);
        for (v -= first * FK_GRADIENT_ONE; y < end; y++, v += step) {
            const vector_t *lower = &mixed[fk_gradient_whole(v)];
            k_put_row(surface, strip.to, y, v_mix(lower[-1], *lower, v_all(fk_gradient_weight(v))),
                      FK_TRANSLUCENT);
        }
    }
}

V_INLINE void k_warp_strips(const fk_surface *surface, const fk_warp *warp, fk_warp_loop loop,
                            fk_opacity opacity) {
    fk_area part = warp->view.trimmed;
    fk_edges edges = warp->sampling.edges;
    fk_gradient u = warp->sampling.u, v = warp->sampling.v;
    u.start -= part.x * FK_GRADIENT_ONE;
    v.start -= part.y * FK_GRADIENT_ONE;
    k_wide u_lanes = k_wide_lanes(u.right), v_lanes = k_wide_lanes(v.right);
    int fringe = loop != FK_WARP_NEAREST;
    fk_row_span u_rows = fk_row_span_of(&u, part.width + fringe, V_LANES),
                v_rows = fk_row_span_of(&v, part.height + fringe, V_LANES);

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
                         .top_v = fk_gradient_at(&v, start, y),
                         .to = fk_surface_pixel(surface, start, y),
                         .rows = (int)bottom - y};
        if (loop == FK_WARP_NEAREST)
            k_nearest_strip(surface, warp, strip, opacity);
        else if (loop == FK_WARP_SMOOTH)
            k_smooth_strip(surface, warp, strip, opacity);
        else
            k_upright_strip(surface, warp, strip, opacity);
    }
}

V_OUT_OF_LINE void k_warp_smoothly(const fk_canvas *canvas, const fk_place *place,
                                   const fk_warp *warp) {
    fk_surface surface = fk_surface_for(canvas, place);
    fk_gradient u = warp->sampling.u, v = warp->sampling.v;
    bool upright = !u.down && !v.right && llabs(v.down) <= FK_UPRIGHT_MAX_STEP * FK_GRADIENT_ONE;
    if (upright && warp->translucent)
        k_warp_strips(&surface, warp, FK_WARP_UPRIGHT, FK_TRANSLUCENT);
    else if (upright)
        k_warp_strips(&surface, warp, FK_WARP_UPRIGHT, FK_MASKED);
    else if (warp->translucent)
        k_warp_strips(&surface, warp, FK_WARP_SMOOTH, FK_TRANSLUCENT);
    else
        k_warp_strips(&surface, warp, FK_WARP_SMOOTH, FK_MASKED);
}

V_OUT_OF_LINE void k_warp(const fk_canvas *canvas, const fk_place *place, const fk_warp *warp) {
    if (canvas->smooth) {
        k_warp_smoothly(canvas, place, warp);
        return;
    }
    fk_surface surface = fk_surface_for(canvas, place);
    if (surface.flashed) { /* It has a loop of its own, so that the others need not test for it. */
        k_warp_strips(&surface, warp, FK_WARP_NEAREST, FK_TRANSLUCENT);
        return;
    }
    if (warp->translucent || !surface.opaque)
        k_warp_strips(&surface, warp, FK_WARP_NEAREST, FK_TRANSLUCENT);
    else
        k_warp_strips(&surface, warp, FK_WARP_NEAREST, FK_MASKED);
}

#undef V_NAME
#undef V_LANES
#undef V_TARGET
