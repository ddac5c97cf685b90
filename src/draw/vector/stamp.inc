/* Stamps a compiled drawing's blocks: flipped, stretched and tinted in registers. Callers pass
 * constants where they can, so that each usual case gets a loop with no test in it. Brushes and
 * stamps are copied on the way in, or any store to the canvas might be thought to change them. */

typedef struct k_shape {
    int across, down; /* the scale, without its sign */
    bool stretched, mirrored;
    bool inside; /* no block crosses the clip */
} k_shape;

/* Which of a block's pixels the first columns show, in 16.16, when each is `step` past the last. */
V_INLINE vector_t k_columns(int step) {
    uint32_t first = (uint32_t)((step < 0 ? FK_BLOCK << 16 : 0) + step / 2);
    return v_plus(v_all(first), v_times(k_lane_numbers(), v_all((uint32_t)step)));
}

V_INLINE void k_colour_block(const fk_brush *brush, const fk_block *block, vector_t *coloured) {
    for (int i = 0; i < FK_BLOCK / V_LANES; i++)
        coloured[i] = k_colour(brush, v_load(&block->pixels[i * V_LANES]));
}

/* Draws the part of a block that is in the clip. A vector that would cross the clip slides back
 * inside, and the lanes that were not its own are made clear. */
V_INLINE void k_clip_block(const fk_brush *brush, const fk_block *block, fk_edges edges, int step,
                           fk_cover cover) {
    fk_edges clip = brush->clip;
    int top = FK_MAX(edges.top, clip.top), bottom = FK_MIN(edges.bottom, clip.bottom);
    int right = FK_MIN(edges.right, clip.right);
    vector_t coloured[FK_BLOCK / V_LANES];
    k_colour_block(brush, block, coloured);
    for (int x = FK_MAX(edges.left, clip.left); x < right; x += V_LANES) {
        int slid = FK_MIN(x, clip.right - V_LANES);
        vector_t own = k_between(v_plus(k_lane_numbers(), v_all((uint32_t)(slid - x))), right - x);
        vector_t columns = v_plus(k_columns(step), v_all((uint32_t)(step * (slid - edges.left))));
        vector_t pixels = v_and(v_pick(coloured, v_upper(columns)), own);
        for (int y = top; y < bottom; y++)
            k_put(fk_brush_pixel(brush, slid, y), pixels,
                  cover == FK_COVER_SOFT ? cover : FK_COVER_CUT_OUT);
    }
}

V_INLINE void k_copy_block(const fk_brush *brush, const fk_block *block, uint8_t *to, bool mirrored,
                           fk_cover cover) {
    if (cover == FK_COVER_SOFT) /* the others are too quick to gain from it */
        fk_prefetch(to, 3 * brush->stride + 16);
    for (ptrdiff_t i = 0; i < FK_BLOCK; i += V_LANES) {
        vector_t pixels = mirrored ? v_reverse(v_load(&block->pixels[FK_BLOCK - V_LANES - i]))
                                   : v_load(&block->pixels[i]);
        k_put(to + i * 4, k_colour(brush, pixels), cover);
    }
}

V_INLINE void k_stretch_block(const fk_brush *brush, const fk_block *block, uint8_t *to, int step,
                              k_shape shape, fk_cover cover) {
    vector_t coloured[FK_BLOCK / V_LANES], columns = k_columns(step);
    k_colour_block(brush, block, coloured);
    for (ptrdiff_t x = 0; x < FK_BLOCK * shape.across; x += V_LANES) {
        vector_t pixels = v_pick(coloured, v_upper(columns));
        for (int y = 0; y < shape.down; y++) {
            if (cover == FK_COVER_SOFT && x % 16 == 0)
                fk_prefetch(to, (y + shape.down) * brush->stride + x * 4 + 16);
            k_put(to + y * brush->stride + x * 4, pixels, cover);
        }
        columns = v_plus(columns, v_all((uint32_t)(step * V_LANES)));
    }
}

/* Where a drawing's corner lands on the canvas, and the bytes for one of its pixels each way. */
typedef struct k_origin {
    uintptr_t corner, right, down;
} k_origin;

V_INLINE uint8_t *k_spot_address(k_origin origin, fk_spot spot) {
    return fk_address(origin.corner + spot.y * origin.down + spot.x * origin.right);
}

/* The blocks' addresses are found together, by vectors: the less work each block takes, the more of
 * the canvas's rows the processor fetches at once. */
V_INLINE void k_copy_group(const fk_brush *brush, const fk_block *blocks, const fk_spot *spots,
                           ptrdiff_t count, k_origin origin, bool mirrored, fk_cover cover) {
    enum { ABREAST = 4 };
    int32_t offsets[FK_GROUP];
    /* Laid out as a spot is: two 16-bit halves, for x and y. */
    vector_t bytes = v_all((uint32_t)(origin.down << 16 | (origin.right & 0xFFFF)));
    for (int i = 0; i < FK_GROUP; i += V_LANES)
        v_store(&offsets[i], v_dot(v_load(&spots[i]), bytes));
    ptrdiff_t i = 0;
    for (; cover == FK_COVER_SOLID && i + ABREAST <= count; i += ABREAST) {
        uint8_t *to[ABREAST];
        for (int k = 0; k < ABREAST; k++)
            to[k] = fk_address(origin.corner + (uintptr_t)offsets[i + k]);
        FK_UNROLL
        for (int k = 0; k < ABREAST; k++)
            k_copy_block(brush, &blocks[i + k], to[k], mirrored, cover);
    }
    for (; i < count; i++)
        k_copy_block(brush, &blocks[i], fk_address(origin.corner + (uintptr_t)offsets[i]), mirrored,
                     cover);
}

/* Copies a block without its first `lap` pixels, reading on into the next block or the spots. */
V_INLINE const fk_block *k_trim_lap(const fk_block *block, int lap, fk_block *copy) {
    for (int i = 0; i < FK_BLOCK; i += V_LANES) {
        vector_t own = v_less(k_lane_numbers(), v_all((uint32_t)(FK_BLOCK - lap - i)));
        v_store(&copy->pixels[i], v_and(v_load((const fk_colour *)block + lap + i), own));
    }
    return copy;
}

/* Solid blocks that are blended after all need `trim_laps`, or some pixels would blend twice. */
V_INLINE void k_stamp_list(const fk_brush *brush, const fk_stamp *stamp, fk_range list,
                           k_shape shape, fk_cover cover, bool trim_laps) {
    const fk_block *blocks = stamp->compiled->blocks;
    const fk_spot *spots = stamp->compiled->spots;
    int across = shape.mirrored ? -shape.across : shape.across, width = FK_BLOCK * shape.across;
    int left = stamp->x - (shape.mirrored ? width : 0);
    int top = stamp->y - (stamp->scale_y < 0 ? shape.down : 0);
    uintptr_t stride = (uintptr_t)brush->stride;
    k_origin origin = {(uintptr_t)brush->pixels + (uintptr_t)top * stride + (uintptr_t)left * 4,
                       (uintptr_t)across * 4, (uintptr_t)stamp->scale_y * stride};
    if (shape.inside && !shape.stretched && !trim_laps) {
        for (ptrdiff_t i = list.first; i < list.end; i += FK_GROUP)
            k_copy_group(brush, &blocks[i], &spots[i], FK_MIN(list.end - i, FK_GROUP), origin,
                         shape.mirrored, cover);
        return;
    }

    int step = (shape.mirrored ? -0x10000 : 0x10000) / shape.across;
    fk_edges clip = brush->clip;
    fk_spot next = {0}; /* past the block before; what follows a lap is blank that far */
    for (ptrdiff_t i = list.first; i < list.end; i++) {
        const fk_block *block = &blocks[i];
        fk_spot spot = spots[i];
        fk_block trimmed;
        if (trim_laps && spot.y == next.y && spot.x < next.x) {
            block = k_trim_lap(block, next.x - spot.x, &trimmed);
            spot = next;
        }
        next = (fk_spot){(uint16_t)(spot.x + FK_BLOCK), spot.y};
        int x = left + spot.x * across, y = top + spot.y * stamp->scale_y;
        uint8_t *to = k_spot_address(origin, spot);
        if (!shape.inside && (x < clip.left || x + width > clip.right ||
                              (shape.stretched && (y < clip.top || y + shape.down > clip.bottom))))
            k_clip_block(brush, block, (fk_edges){x, y, x + width, y + shape.down}, step, cover);
        else if (shape.stretched)
            k_stretch_block(brush, block, to, step, shape, cover);
        else
            k_copy_block(brush, block, to, shape.mirrored, cover);
    }
}

V_INLINE void k_stamp_lists(fk_brush brush, fk_stamp stamp, k_shape shape) {
    const fk_range *lists = stamp.compiled->lists;
    bool opaque = !brush.tinted || brush.opaque; /* if not, every list is soft */
    int first_soft = opaque ? FK_COVER_SOFT : 0, last_soft = opaque ? FK_COVER_SOFT : FK_COVERS - 1;
    if (opaque)
        k_stamp_list(&brush, &stamp, lists[FK_COVER_CUT_OUT], shape, FK_COVER_CUT_OUT, false);
    for (int cover = first_soft; cover <= last_soft; cover++)
        k_stamp_list(&brush, &stamp, lists[cover], shape, FK_COVER_SOFT, cover == FK_COVER_SOLID);
    if (opaque)
        k_stamp_list(&brush, &stamp, lists[FK_COVER_SOLID], shape, FK_COVER_SOLID, false);
}

V_INLINE void k_copy_as(fk_brush brush, const fk_stamp *stamp, bool bgra) {
    brush.bgra = bgra;
    if (stamp->scale_x < 0)
        k_stamp_lists(brush, *stamp, (k_shape){1, 1, .mirrored = true, .inside = true});
    else
        k_stamp_lists(brush, *stamp, (k_shape){1, 1, .inside = true});
}

V_INLINE void k_copy_inside(fk_brush brush, const fk_stamp *stamp, bool tinted) {
    brush.tinted = tinted;
    if (brush.bgra)
        k_copy_as(brush, stamp, true);
    else
        k_copy_as(brush, stamp, false);
}

V_OUT_OF_LINE void k_copy_plain(const fk_canvas *canvas, const fk_stamp *stamp) {
    fk_place plain = fk_at(0, 0);
    k_copy_inside(fk_brush_for(canvas, &plain), stamp, false);
}

V_OUT_OF_LINE void k_copy_tinted(const fk_canvas *canvas, const fk_place *place,
                                 const fk_stamp *stamp) {
    k_copy_inside(fk_brush_for(canvas, place), stamp, true);
}

V_OUT_OF_LINE void k_copy(const fk_canvas *canvas, const fk_place *place, const fk_stamp *stamp) {
    k_stamp_lists(fk_brush_for(canvas, place), *stamp,
                  (k_shape){1, 1, .mirrored = stamp->scale_x < 0});
}

/* Pixel art's usual scales are unrolled, where vectors keep that short. */
V_OUT_OF_LINE void k_stretch(const fk_canvas *canvas, const fk_place *place,
                             const fk_stamp *stamp) {
    fk_brush brush = fk_brush_for(canvas, place);
    int across = abs(stamp->scale_x), down = abs(stamp->scale_y);
    int both = V_LANES > 1 && stamp->inside && across == down ? across : 0;
    bool mirrored = stamp->scale_x < 0;
    if (both == 2)
        k_stamp_lists(brush, *stamp, (k_shape){2, 2, true, mirrored, true});
    else if (both == 3)
        k_stamp_lists(brush, *stamp, (k_shape){3, 3, true, mirrored, true});
    else if (both == 4)
        k_stamp_lists(brush, *stamp, (k_shape){4, 4, true, mirrored, true});
    else
        k_stamp_lists(brush, *stamp, (k_shape){across, down, true, mirrored, stamp->inside});
}

V_OUT_OF_LINE void k_stamp(const fk_canvas *canvas, const fk_place *place, const fk_stamp *stamp) {
    ptrdiff_t stride = fk_canvas_stride(canvas); /* k_copy_group needs it to fit 16 bits */
    if (abs(stamp->scale_x * stamp->scale_y) != 1)
        k_stretch(canvas, place, stamp);
    else if (!stamp->inside || FK_MAX(stride, -stride) > INT16_MAX || V_LANES == 1)
        k_copy(canvas, place, stamp);
    else if (fk_place_tints(place))
        k_copy_tinted(canvas, place, stamp);
    else
        k_copy_plain(canvas, stamp);
}
