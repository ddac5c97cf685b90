#include "tool/view/paint.h"

#include <stdlib.h>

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

static void paint_text(const item *it, const fk_canvas *canvas, int density) {
    int left = it->x;
    for (const char *text = it->text; *text;) {
        glyph letter = font_next(&text);
        for (int y = 0; y < FONT_HEIGHT; y++)
            for (int x = 0; letter.rows[y] >> x; x++)
                if (letter.rows[y] >> x & 1)
                    fill(canvas, in_pixels((fk_area){left + x, it->y + y, 1, 1}, density),
                         colour_of(it->colour, it->alpha));
        left += letter.advance;
    }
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
    place.scale_x = place.scale_y *= (float)density;
    bool enlarged = place.scale_x >= 2 && place.scale_x == floorf(place.scale_x);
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
        [ITEM_FILL] = paint_fill,     [ITEM_CHECKER] = paint_checker, [ITEM_TEXT] = paint_text,
        [ITEM_SPRITE] = paint_sprite, [ITEM_PAGE] = paint_page,
    };
    for (int i = 0; i < s->item_count; i++) {
        const item *it = &s->items[i];
        fk_canvas part = fk_canvas_clip(canvas, in_pixels(it->area, density));
        if (!area_is_empty(part.clip))
            painters[it->kind](it, &part, density);
    }
}
