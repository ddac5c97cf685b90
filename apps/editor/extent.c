/* Finds how much room a clip takes. */
#include "editor/tools/tools.h"

/* This runs for each preview of a drag, so it looks at only so many pixels along each side of a
 * drawing, and at none in a very long clip. */
enum { SAMPLES = 48, MOST_SAMPLED_STEPS = 256 };

typedef struct measures {
    fk_rect cells; /* It is around the whole drawings. */
    fk_rect ink;   /* It is around the pivot and the pixels that are not clear. */
    bool finds_ink;
} measures;

static fk_rect around_both(fk_rect a, fk_rect b) {
    float x = fminf(a.x, b.x), y = fminf(a.y, b.y);
    return (fk_rect){x, y, fmaxf(a.x + a.width, b.x + b.width) - x,
                     fmaxf(a.y + a.height, b.y + b.height) - y};
}

static void find_ink(measures *m, fk_sprite sprite, fk_place place) {
    fk_quad quad;
    if (!fk_sprite_quad(sprite, place, &quad))
        return;
    const fk_page *page = fk_page_get(sprite.book, quad.page);
    const fk_vec2 *c = quad.corners;
    for (int i = 0; page->pixels && i < SAMPLES * SAMPLES; i++) {
        int column = i % SAMPLES, row = i / SAMPLES;
        float across = ((float)column + 0.5F) / SAMPLES, down = ((float)row + 0.5F) / SAMPLES;
        int x = quad.area.x + (int)(across * (float)quad.area.width);
        int y = quad.area.y + (int)(down * (float)quad.area.height);
        fk_rect at = {c[0].x + across * (c[1].x - c[0].x) + down * (c[3].x - c[0].x),
                      c[0].y + across * (c[1].y - c[0].y) + down * (c[3].y - c[0].y), 1, 1};
        if (page->pixels[((size_t)y * (size_t)page->width + (size_t)x) * 4 + 3])
            m->ink = m->ink.width > 0 ? around_both(m->ink, at) : at;
    }
}

static void measure_sprite(measures *m, const viewer *v, fk_sprite sprite, fk_place place) {
    fk_layers layers = fk_sprite_dress(sprite, place, v->outfit);
    while (fk_layers_next(&layers, &sprite, &place)) {
        m->cells = around_both(m->cells, fk_sprite_bounds(sprite, place));
        if (m->finds_ink)
            find_ink(m, sprite, place);
    }
}

/* Many packs put a small character in a large cell, where it would be too small to work on. */
static fk_rect without_padding(measures m, bool has_pivot) {
    fk_rect ink = has_pivot ? around_both(m.ink, (fk_rect){0}) : m.ink;
    if (m.ink.width <= 0 || 4 * ink.width * ink.height > m.cells.width * m.cells.height)
        return m.cells;
    int margin = whole(2 * fmaxf(m.cells.width, m.cells.height) / SAMPLES) + 1;
    fk_area kept =
        area_within(area_inset(area_of_rect(ink), -margin, -margin), area_of_rect(m.cells));
    return (fk_rect){(float)kept.x, (float)kept.y, (float)kept.width, (float)kept.height};
}

/* Every facing counts, so that the art stays where it is as it turns. */
fk_rect measure_clip(const viewer *v) {
    const fk_clip *clip = viewer_clip(v);
    fk_place place = fk_at(0, 0);
    place.flip = v->flip;
    measures m = {.cells = fk_sprite_bounds(viewer_sprite(v), place)};
    if (!clip)
        return m.cells;
    m.finds_ink =
        is_editing(v) && clip->step_count <= MOST_SAMPLED_STEPS / most(clip->facing_count, 1);
    for (int i = 0; i < clip->step_count; i++) {
        fk_sprite sprite = viewer_step_sprite(v, i);
        measure_sprite(&m, v, sprite, place);
        for (int k = 0; k < clip->facing_count; k++)
            measure_sprite(&m, v, fk_sprite_facing(sprite, clip->facings[k].direction), place);
    }
    return without_padding(m, viewer_sprite(v).anchor->has_pivot);
}
