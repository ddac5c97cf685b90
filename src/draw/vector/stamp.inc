/* Stamps a compiled drawing's blocks: flipped, stretched and tinted in registers. Callers pass
 * constants where they can, so that each case gets a loop with no test in it. */

/* Which of a block's pixels the first columns show, in 16.16, when each is `step` past the last. */
V_INLINE vector_t k_columns(int step) {
    uint32_t first = (uint32_t)((step < 0 ? FK_BLOCK << 16 : 0) + step / 2);
    return v_plus(v_all(first), v_times(k_lane_numbers(), v_all((uint32_t)step)));
}

/* A block that crosses the clip. A vector that would cross it too slides back inside, and the lanes
 * that were not its own are made clear. */
V_INLINE void k_clip_block(const fk_brush *brush, const fk_block *block, fk_edges edges, int step,
                           fk_cover cover) {
    fk_edges clip = brush->clip;
    int top = FK_MAX(edges.top, clip.top), bottom = FK_MIN(edges.bottom, clip.bottom);
    int right = FK_MIN(edges.right, clip.right);
    for (int x = FK_MAX(edges.left, clip.left); x < right; x += V_LANES) {
        int slid = FK_MIN(x, clip.right - V_LANES);
        vector_t own = k_between(v_plus(k_lane_numbers(), v_all((uint32_t)(slid - x))), right - x);
        vector_t columns = v_plus(k_columns(step), v_all((uint32_t)(step * (slid - edges.left))));
        vector_t pixels = v_and(k_colour(brush, v_pick(block, v_upper(columns))), own);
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

V_INLINE void k_copy_list(const fk_brush *brush, const fk_stamp *stamp, fk_range list,
                          bool mirrored, fk_cover cover) {
    const fk_block *blocks = stamp->compiled->blocks;
    const fk_spot *spots = stamp->compiled->spots;
    int left = stamp->x - (mirrored ? FK_BLOCK : 0), top = stamp->y - (stamp->scale_y < 0);
    ptrdiff_t down = brush->stride * stamp->scale_y,
              corner = top * brush->stride + (ptrdiff_t)left * 4;
    for (ptrdiff_t i = list.first; i < list.end; i++) {
        ptrdiff_t across = mirrored ? -(ptrdiff_t)spots[i].x : spots[i].x;
        int x = left + (int)across;
        if (stamp->inside || (x >= brush->clip.left && x <= brush->clip.right - FK_BLOCK)) {
            k_copy_block(brush, &blocks[i],
                         brush->pixels + (corner + spots[i].y * down + across * 4), mirrored,
                         cover);
        } else {
            int y = top + spots[i].y * stamp->scale_y;
            k_clip_block(brush, &blocks[i], (fk_edges){x, y, x + FK_BLOCK, y + 1},
                         mirrored ? -0x10000 : 0x10000, cover);
        }
    }
}

/* The brush and the stamp are copies, which no store to the canvas can be thought to change. */
V_INLINE void k_copy_lists(fk_brush brush, fk_stamp stamp, bool mirrored, bool inside) {
    const fk_range *lists = stamp.compiled->lists;
    stamp.inside = inside;
    if (brush.tinted && !brush.opaque) {
        for (int cover = 0; cover < FK_COVERS; cover++)
            k_copy_list(&brush, &stamp, lists[cover], mirrored, FK_COVER_SOFT);
        return;
    }
    k_copy_list(&brush, &stamp, lists[FK_COVER_CUT_OUT], mirrored, FK_COVER_CUT_OUT);
    k_copy_list(&brush, &stamp, lists[FK_COVER_SOFT], mirrored, FK_COVER_SOFT);
    k_copy_list(&brush, &stamp, lists[FK_COVER_SOLID], mirrored, FK_COVER_SOLID);
}

V_INLINE void k_copy_inside(const fk_brush *brush, const fk_stamp *stamp, bool tinted, bool bgra) {
    fk_brush known = *brush;
    known.tinted = tinted;
    known.bgra = bgra;
    if (stamp->scale_x < 0)
        k_copy_lists(known, *stamp, true, true);
    else
        k_copy_lists(known, *stamp, false, true);
}

V_OUT_OF_LINE void k_copy_clipped(const fk_brush *brush, const fk_stamp *stamp) {
    k_copy_lists(*brush, *stamp, stamp->scale_x < 0, false);
}

V_INLINE void k_stretch_block(const fk_brush *brush, const fk_block *block, uint8_t *to, int step,
                              int across, int down, fk_cover cover) {
    vector_t columns = k_columns(step);
    for (ptrdiff_t x = 0; x < FK_BLOCK * across; x += V_LANES) {
        vector_t pixels = k_colour(brush, v_pick(block, v_upper(columns)));
        for (int y = 0; y < down; y++) {
            if (cover == FK_COVER_SOFT && x % 16 == 0)
                fk_prefetch(to, (y + down) * brush->stride + x * 4 + 16);
            k_put(to + y * brush->stride + x * 4, pixels, cover);
        }
        columns = v_plus(columns, v_all((uint32_t)(step * V_LANES)));
    }
}

V_INLINE void k_stretch_list(const fk_brush *brush, const fk_stamp *stamp, fk_range list,
                             int across, int down, fk_cover cover) {
    const fk_block *blocks = stamp->compiled->blocks;
    const fk_spot *spots = stamp->compiled->spots;
    int step = (stamp->scale_x < 0 ? -0x10000 : 0x10000) / across, width = FK_BLOCK * across;
    int left = stamp->x - (stamp->scale_x < 0 ? width : 0),
        top = stamp->y - (stamp->scale_y < 0 ? down : 0);
    fk_edges clip = brush->clip;
    for (int i = list.first; i < list.end; i++) {
        int x = left + spots[i].x * stamp->scale_x, y = top + spots[i].y * stamp->scale_y;
        if (y >= clip.top && y + down <= clip.bottom && x >= clip.left && x + width <= clip.right)
            k_stretch_block(brush, &blocks[i], fk_brush_pixel(brush, x, y), step, across, down,
                            cover);
        else
            k_clip_block(brush, &blocks[i], (fk_edges){x, y, x + width, y + down}, step, cover);
    }
}

V_INLINE void k_stretch_lists(fk_brush brush, fk_stamp stamp, int across, int down) {
    for (int cover = 0; cover < FK_COVERS; cover++) {
        fk_range list = stamp.compiled->lists[cover];
        if (cover == FK_COVER_SOFT || !brush.opaque)
            k_stretch_list(&brush, &stamp, list, across, down, FK_COVER_SOFT);
        else if (cover == FK_COVER_SOLID)
            k_stretch_list(&brush, &stamp, list, across, down, FK_COVER_SOLID);
        else
            k_stretch_list(&brush, &stamp, list, across, down, FK_COVER_CUT_OUT);
    }
}

/* Pixel art's usual scales are unrolled, where vectors keep that short. */
V_OUT_OF_LINE void k_stretch(const fk_brush *brush, const fk_stamp *stamp) {
    int across = abs(stamp->scale_x), down = abs(stamp->scale_y);
    int both = V_LANES > 1 && across == down ? across : 0;
    if (both == 2)
        k_stretch_lists(*brush, *stamp, 2, 2);
    else if (both == 3)
        k_stretch_lists(*brush, *stamp, 3, 3);
    else if (both == 4)
        k_stretch_lists(*brush, *stamp, 4, 4);
    else
        k_stretch_lists(*brush, *stamp, across, down);
}

V_OUT_OF_LINE void k_stamp(const fk_brush *brush, const fk_stamp *stamp) {
    if (abs(stamp->scale_x * stamp->scale_y) != 1)
        k_stretch(brush, stamp);
    else if (!stamp->inside)
        k_copy_clipped(brush, stamp);
    else if (brush->tinted && brush->bgra)
        k_copy_inside(brush, stamp, true, true);
    else if (brush->tinted)
        k_copy_inside(brush, stamp, true, false);
    else if (brush->bgra)
        k_copy_inside(brush, stamp, false, true);
    else
        k_copy_inside(brush, stamp, false, false);
}
