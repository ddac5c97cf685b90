#include "editor/paint.h"

#include <stdlib.h>
#include <string.h>

static uint8_t scaled(int channel, int alpha) {
    return (uint8_t)((channel * alpha + 127) / 255);
}

/* Colours here are premultiplied, as a canvas's pixels are. */
static fk_colour colour_of(int rgb, int alpha) {
    return (fk_colour){scaled(rgb >> 16, alpha), scaled(rgb >> 8 & 255, alpha),
                       scaled(rgb & 255, alpha), (uint8_t)alpha};
}

static fk_area in_pixels(fk_area area, int density) {
    return (fk_area){area.x * density, area.y * density, area.width * density,
                     area.height * density};
}

static void blend(const fk_canvas *canvas, int x, int y, fk_colour colour) {
    uint8_t *pixel = (uint8_t *)canvas->pixels + y * canvas->stride + x * 4;
    bool swapped = canvas->channels == FK_BGRA;
    const int over[] = {swapped ? colour.b : colour.r, colour.g, swapped ? colour.r : colour.b};
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(over[i] + scaled(pixel[i], 255 - colour.a));
}

static void fill(const fk_canvas *canvas, fk_area area, fk_colour colour) {
    fk_canvas part = fk_canvas_clip(canvas, area);
    if (colour.a == 255) {
        fk_canvas_clear(&part, colour);
        return;
    }
    for (int y = part.clip.y; y < part.clip.y + part.clip.height; y++)
        for (int x = part.clip.x; x < part.clip.x + part.clip.width; x++)
            blend(canvas, x, y, colour);
}

static void paint_checker(const item *it, const fk_canvas *canvas, int density) {
    int side = CHECKER_SIDE * density, left = it->x * density, top = it->y * density;
    fk_area clip = canvas->clip;
    for (int row = (clip.y - top) / side; top + row * side < clip.y + clip.height; row++)
        for (int i = (clip.x - left) / side; left + i * side < clip.x + clip.width; i++)
            fill(canvas, (fk_area){left + i * side, top + row * side, side, side},
                 colour_of((row + i) % 2 ? it->other_colour : it->colour, 255));
}

static void paint_mask(const item *it, const fk_canvas *canvas, int density, mask ink) {
    fk_area all = {it->x * density, it->y * density, ink.width, ink.height};
    fk_area seen = area_within(all, canvas->clip);
    for (int y = seen.y; y < seen.y + seen.height; y++) {
        const uint8_t *row = ink.coverage + (y - all.y) * ink.stride;
        for (int x = seen.x; x < seen.x + seen.width; x++)
            if (row[x - all.x])
                blend(canvas, x, y, colour_of(it->colour, row[x - all.x]));
    }
}

static void paint_text(const item *it, const fk_canvas *canvas, int density) {
    font_set_density(density);
    paint_mask(it, canvas, density, font_draw(it->text));
}

static void paint_icon(const item *it, const fk_canvas *canvas, int density) {
    int side = ICON_SIDE * density;
    uint8_t *coverage = calloc((size_t)side, (size_t)side);
    if (!coverage)
        return;
    icon_draw(it->icon, density, coverage);
    paint_mask(it, canvas, density, (mask){coverage, side, side, side});
    free(coverage);
}

static void paint_corners(const item *it, const fk_canvas *canvas, fk_area all, int radius) {
    for (int y = 0; y < radius; y++) {
        for (int x = 0; x < radius; x++) {
            double inside = radius + 0.5 - hypot(radius - x - 0.5, radius - y - 0.5);
            fk_colour colour =
                colour_of(it->colour, clamp(whole(inside * it->alpha), 0, it->alpha));
            for (int corner = 0; corner < 4; corner++) {
                int column = corner & 1 ? all.x + all.width - 1 - x : all.x + x;
                int row = corner & 2 ? all.y + all.height - 1 - y : all.y + y;
                if (area_holds(canvas->clip, column, row))
                    blend(canvas, column, row, colour);
            }
        }
    }
}

static void paint_rounded(const item *it, const fk_canvas *canvas, int density) {
    fk_area area = in_pixels((fk_area){it->x, it->y, it->width, it->height}, density);
    fk_colour colour = colour_of(it->colour, it->alpha);
    int radius = it->radius * density;
    paint_corners(it, canvas, area, radius);
    fill(canvas, area_inset(cut_top(&area, radius), radius, 0), colour);
    fill(canvas, area_inset(cut_bottom(&area, radius), radius, 0), colour);
    fill(canvas, area, colour);
}

/* Pixel art at a whole zoom is drawn at its own size, and each pixel then filled in as a square,
 * which is many times quicker. False if memory runs out. */
static bool paint_enlarged(fk_sprite sprite, fk_place place, const fk_canvas *canvas) {
    int zoom = (int)place.scale_x;
    fk_rect bounds = fk_sprite_bounds(sprite, place);
    fk_area all = area_of_rect(bounds), seen = area_within(all, canvas->clip);
    int column = (seen.x - all.x) / zoom, row = (seen.y - all.y) / zoom;
    fk_canvas art = {.width = seen.width / zoom + 2, .height = seen.height / zoom + 2};
    fk_colour *pixel = art.pixels = calloc((size_t)art.width * (size_t)art.height, sizeof *pixel);
    if (!pixel)
        return false;
    place.x = (place.x - bounds.x) / (float)zoom - (float)column;
    place.y = (place.y - bounds.y) / (float)zoom - (float)row;
    place.scale_x = place.scale_y = 1;
    fk_canvas_draw(&art, sprite, place, NULL);
    for (int y = row; y < row + art.height; y++)
        for (int x = column; x < column + art.width; x++, pixel++)
            if (pixel->a)
                fill(canvas, (fk_area){all.x + x * zoom, all.y + y * zoom, zoom, zoom}, *pixel);
    free(art.pixels);
    return true;
}

/* A page with no pixels draws nothing; the stage says why. */
static void paint_sprite(const item *it, const fk_canvas *canvas, int density) {
    fk_place place = it->place;
    place.x *= (float)density;
    place.y *= (float)density;
    place.scale_x *= (float)density;
    place.scale_y *= (float)density;
    bool enlarged = place.scale_x >= 2 && place.scale_x == floorf(place.scale_x) &&
                    place.scale_y == place.scale_x && place.rotation == 0;
    if (!enlarged || !paint_enlarged(it->sprite, place, canvas))
        fk_canvas_draw(canvas, it->sprite, place, NULL);
}

/* The mean of `taps` by `taps` samples under a pixel, so that a page made small does not break up
 * and yet costs the same however large it is. */
static fk_colour sample_page(const fk_page *page, int x, int y, double zoom, int taps) {
    int sum[4] = {0};
    for (int j = 0; j < taps; j++) {
        int v = least((int)((y + (j + 0.5) / taps) / zoom), page->height - 1);
        for (int i = 0; i < taps; i++) {
            int u = least((int)((x + (i + 0.5) / taps) / zoom), page->width - 1);
            const uint8_t *pixel = page->pixels + ((size_t)v * (size_t)page->width + (size_t)u) * 4;
            for (int channel = 0; channel < 3; channel++)
                sum[channel] += pixel[channel] * pixel[3];
            sum[3] += pixel[3];
        }
    }
    int count = taps * taps, weight = 255 * count;
    return (fk_colour){(uint8_t)(sum[0] / weight), (uint8_t)(sum[1] / weight),
                       (uint8_t)(sum[2] / weight), (uint8_t)(sum[3] / count)};
}

static void paint_page(const item *it, const fk_canvas *canvas, int density) {
    double zoom = it->zoom * density;
    int taps = clamp(whole(ceil(1 / zoom)), 1, 3), left = it->x * density, top = it->y * density;
    fk_area clip = canvas->clip;
    for (int y = clip.y; y < clip.y + clip.height; y++)
        for (int x = clip.x; x < clip.x + clip.width; x++)
            blend(canvas, x, y, sample_page(it->page, x - left, y - top, zoom, taps));
}

static void paint_fill(const item *it, const fk_canvas *canvas, int density) {
    fill(canvas, in_pixels(it->area, density), colour_of(it->colour, it->alpha));
}

void paint_scene(const scene *s, const fk_canvas *canvas, int density) {
    static void (*const painters[])(const item *, const fk_canvas *, int) = {
        [ITEM_FILL] = paint_fill,       [ITEM_CHECKER] = paint_checker, [ITEM_TEXT] = paint_text,
        [ITEM_SPRITE] = paint_sprite,   [ITEM_PAGE] = paint_page,       [ITEM_ICON] = paint_icon,
        [ITEM_ROUNDED] = paint_rounded,
    };
    for (int i = 0; i < s->item_count; i++) {
        const item *it = &s->items[i];
        fk_canvas part = fk_canvas_clip(canvas, in_pixels(it->area, density));
        if (!area_is_empty(part.clip))
            painters[it->kind](it, &part, density);
    }
}

/* Finds the parts of the window that a new scene changes, so that the rest costs nothing. */

enum { TILE = 32 }; /* points */

static uint64_t mix(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0x9E3779B97F4A7C15;
    return digest ^ digest >> 32;
}

static uint64_t mix_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = mix(digest, ((const uint8_t *)bytes)[i]);
    return digest;
}

static uint64_t digest_of(const item *it) {
    const int common[] = {(int)it->kind, it->area.x, it->area.y, it->area.width, it->area.height,
                          it->x,         it->y,      it->colour, it->alpha};
    uint64_t digest = 1;
    for (int i = 0; i < COUNT_OF(common); i++)
        digest = mix(digest, (uint64_t)common[i]);
    switch (it->kind) {
    case ITEM_CHECKER:
        return mix(digest, (uint64_t)it->other_colour);
    case ITEM_ROUNDED:
        return mix(mix(mix(digest, (uint64_t)it->width), (uint64_t)it->height),
                   (uint64_t)it->radius);
    case ITEM_ICON:
        return mix(digest, it->icon);
    case ITEM_TEXT:
        return mix_bytes(digest, it->text, strlen(it->text));
    case ITEM_SPRITE:
        digest = mix(mix(digest, (uint64_t)it->sprite.drawing), it->sprite.flip);
        digest = mix_bytes(digest, &it->sprite.anchor->pivot, sizeof(fk_vec2));
        return mix_bytes(digest, &it->place, sizeof it->place);
    case ITEM_PAGE:
        return mix_bytes(mix(digest, (uintptr_t)it->page), &it->zoom, sizeof it->zoom);
    default:
        return digest;
    }
}

void tiles_free(tiles *t) {
    free(t->shown);
    free(t->wanted);
    free(t->painted);
    *t = (tiles){0};
}

static bool cover(tiles *t, fk_area bounds) {
    int columns = bounds.width / TILE + 1, rows = bounds.height / TILE + 1;
    if (columns != t->columns || rows != t->rows) {
        size_t count = (size_t)columns * (size_t)rows;
        tiles_free(t);
        t->shown = calloc(count, sizeof *t->shown);
        t->wanted = calloc(count, sizeof *t->wanted);
        t->painted = calloc(count, sizeof *t->painted);
        t->columns = columns;
        t->rows = rows;
    }
    return t->shown && t->wanted && t->painted;
}

static void stamp_item(tiles *t, const item *it) {
    uint64_t digest = digest_of(it);
    fk_area area = it->area;
    for (int row = area.y / TILE; row * TILE < area.y + area.height; row++) {
        uint64_t *wanted = t->wanted + row * t->columns;
        for (int column = area.x / TILE; column * TILE < area.x + area.width; column++)
            wanted[column] = mix(wanted[column], digest);
    }
}

bool paint_changes(tiles *t, const scene *s, const fk_canvas *canvas, int density) {
    if (!cover(t, s->bounds))
        return false;
    for (int i = 0; i < s->item_count; i++)
        stamp_item(t, &s->items[i]);

    int side = TILE * density, count = t->columns * t->rows;
    t->painted_count = 0;
    for (int i = 0; i < count;) {
        int column = i % t->columns, run = 0;
        while (column + run < t->columns && t->wanted[i + run] != t->shown[i + run])
            run++;
        fk_area area = {column * side, i / t->columns * side, run * side, side};
        i += most(run, 1);
        fk_canvas part = run ? fk_canvas_clip(canvas, area) : (fk_canvas){0};
        if (!area_is_empty(part.clip)) {
            paint_scene(s, &part, density);
            t->painted[t->painted_count++] = part.clip;
        }
    }
    memcpy(t->shown, t->wanted, (size_t)count * sizeof *t->shown);
    memset(t->wanted, 0, (size_t)count * sizeof *t->wanted);
    return true;
}
