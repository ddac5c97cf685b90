/* Stamps a compiled drawing's blocks: flipped, stretched and tinted in registers. */

V_INLINE void k_stamp_block(const fk_brush *brush, const fk_block *block, uint8_t *to,
                            bool mirrored, fk_cover cover) {
    for (int i = 0; i < FK_BLOCK; i += V_LANES) {
        vector_t pixels = mirrored ? v_reverse(v_load(&block->pixels[FK_BLOCK - V_LANES - i]))
                                   : v_load(&block->pixels[i]);
        k_put(to + i * 4, k_colour(brush, pixels), cover);
    }
}

/* Draws the columns of a stretched block from `first` to below `end`, into `rows` rows from `to`,
 * which is its column 0. */
V_INLINE void k_stretch_block(const fk_brush *brush, const fk_block *block, uint8_t *to, int width,
                              int rows, vector_t at, vector_t step, fk_cover cover) {
    for (int x = 0; x < width; x += V_LANES, at = v_plus(at, step)) {
        vector_t pixels = k_colour(brush, v_pick(block, v_upper(at)));
        for (int y = 0; y < rows; y++)
            k_put(to + x * 4 + y * brush->stride, pixels, cover);
    }
}

/* A block that crosses the clip. A vector that would cross it too slides back inside, and the lanes
 * that were not its own are made clear. */
static V_TARGET void k_stretch_edge(const fk_brush *brush, const fk_block *block, fk_edges edges,
                                    vector_t at, uint32_t step) {
    fk_edges clip = brush->clip;
    int top = FK_MAX(edges.top, clip.top), bottom = FK_MIN(edges.bottom, clip.bottom);
    int right = FK_MIN(edges.right, clip.right);
    for (int x = FK_MAX(edges.left, clip.left); x < right; x += V_LANES) {
        int slid = FK_MIN(x, clip.right - V_LANES);
        vector_t own = k_between(v_plus(k_lane_numbers(), v_all((uint32_t)(slid - x))), right - x);
        vector_t indices = v_upper(v_plus(at, v_all(step * (uint32_t)(slid - edges.left))));
        vector_t pixels = v_and(k_colour(brush, v_pick(block, indices)), own);
        for (int y = top; y < bottom; y++)
            k_put(brush->pixels + (y * brush->stride + slid * 4), pixels, FK_COVER_SOFT);
    }
}

V_INLINE void k_stamp_list(const fk_brush *shared, const fk_stamp *stamp, int first, int end,
                           fk_cover cover, bool stretched, bool inside) {
    const fk_brush brush = *shared; /* or any store to the canvas might have changed it */
    const fk_block *blocks = stamp->compiled->blocks;
    const fk_spot *spots = stamp->compiled->spots;
    int scale_x = stamp->scale_x, scale_y = stamp->scale_y;
    bool mirrored = scale_x < 0;
    int width = FK_BLOCK * (stretched ? abs(scale_x) : 1), height = stretched ? abs(scale_y) : 1;
    int left = stamp->x - (mirrored ? width : 0), top = stamp->y - (scale_y < 0 ? height : 0);

    /* Which of a block's pixels each column shows, in 16.16. */
    uint32_t step = (uint32_t)(stretched ? 0x10000 / scale_x : 0x10000 * scale_x);
    vector_t at = v_plus(v_all((mirrored ? FK_BLOCK << 16 : 0) + (uint32_t)((int32_t)step / 2)),
                         v_times(k_lane_numbers(), v_all(step)));

    for (int i = first; i < end; i++) {
        int x = left + spots[i].x * scale_x, y = top + spots[i].y * scale_y;
        if (inside || (y >= brush.clip.top && y <= brush.clip.bottom - height &&
                       x >= brush.clip.left && x <= brush.clip.right - width)) {
            uint8_t *to = brush.pixels + (y * brush.stride + (ptrdiff_t)x * 4);
            if (stretched)
                k_stretch_block(&brush, &blocks[i], to, width, height, at, v_all(step * V_LANES),
                                cover);
            else
                k_stamp_block(&brush, &blocks[i], to, mirrored, cover);
        } else if (y < brush.clip.bottom && y + height > brush.clip.top && x < brush.clip.right &&
                   x + width > brush.clip.left) {
            k_stretch_edge(shared, &blocks[i], (fk_edges){x, y, x + width, y + height}, at, step);
        }
    }
}

V_INLINE void k_stamp_lists(const fk_brush *brush, const fk_stamp *stamp, bool stretched,
                            bool inside) {
    const int *counts = stamp->compiled->counts;
    int soft = counts[FK_COVER_CUT_OUT], solid = soft + counts[FK_COVER_SOFT];
    int end = solid + counts[FK_COVER_SOLID];
    if (brush->factor >> 24 != 255) {
        soft = 0;
        solid = end;
    }
    k_stamp_list(brush, stamp, 0, soft, FK_COVER_CUT_OUT, stretched, inside);
    k_stamp_list(brush, stamp, soft, solid, FK_COVER_SOFT, stretched, inside);
    k_stamp_list(brush, stamp, solid, end, FK_COVER_SOLID, stretched, inside);
}

static V_TARGET void k_stamp(const fk_brush *brush, const fk_stamp *stamp) {
    if (abs(stamp->scale_x * stamp->scale_y) != 1)
        k_stamp_lists(brush, stamp, true, false);
    else if (stamp->inside)
        k_stamp_lists(brush, stamp, false, true);
    else
        k_stamp_lists(brush, stamp, false, false);
}
