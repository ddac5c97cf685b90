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
