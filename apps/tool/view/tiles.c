/* Finds the parts of the window that a new scene changes, so that the rest costs nothing. */
#include "tool/view/paint.h"

#include <stdlib.h>
#include <string.h>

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
    case ITEM_TEXT:
        return mix_bytes(digest, it->text, strlen(it->text));
    case ITEM_SPRITE:
        digest = mix(mix(digest, (uint64_t)it->sprite.drawing), it->sprite.flip);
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
