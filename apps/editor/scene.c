#include "editor/scene.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void scene_begin(scene *s, fk_area bounds) {
    s->bounds = s->clip = bounds;
    s->item_count = s->target_count = 0;
    s->caret = (fk_area){0};
    while (s->note_count)
        free(s->notes[--s->note_count].text);
}

void scene_free(scene *s) {
    scene_begin(s, s->bounds);
    free(s->notes);
    free(s->items);
    free(s->targets);
    *s = (scene){0};
}

/* The same array, with room for one more if there is memory for it. */
static void *grown(void *array, int count, int *capacity, size_t size) {
    void *larger = count < *capacity ? NULL : realloc(array, (2 * (size_t)count + 64) * size);
    if (larger)
        *capacity = 2 * count + 64;
    return larger ? larger : array;
}

static void add(scene *s, item added) {
    added.area = area_within(added.area, s->clip);
    s->items = grown(s->items, s->item_count, &s->item_capacity, sizeof added);
    if (!area_is_empty(added.area) && s->item_count < s->item_capacity)
        s->items[s->item_count++] = added;
}

void scene_target(scene *s, fk_area area, int action, int value) {
    s->targets = grown(s->targets, s->target_count, &s->target_capacity, sizeof(target));
    if (s->target_count < s->target_capacity)
        s->targets[s->target_count++] = (target){area_within(area, s->clip), action, value};
}

target scene_target_at(const scene *s, int x, int y) {
    for (int i = s->target_count - 1; i >= 0; i--)
        if (area_holds(s->targets[i].area, x, y))
            return s->targets[i];
    return (target){0};
}

void scene_note(scene *s, note_kind kind, target about, const char *text) {
    bool in_sight = !area_is_empty(area_within(about.area, s->clip));
    s->notes = grown(s->notes, s->note_count, &s->note_capacity, sizeof(annotation));
    if (s->note_count < s->note_capacity)
        s->notes[s->note_count++] = (annotation){kind, about, in_sight, font_valid_copy(text)};
}

const annotation *scene_note_at(const scene *s, note_kind kind, int x, int y) {
    for (int i = s->note_count - 1; i >= 0; i--) {
        const annotation *n = &s->notes[i];
        if (n->kind == kind && n->in_sight && area_holds(n->target.area, x, y))
            return n;
    }
    return NULL;
}

void scene_wash(scene *s, fk_area area, int colour, int alpha) {
    add(s, (item){.kind = ITEM_FILL, .area = area, .colour = colour, .alpha = alpha});
}

void scene_fill(scene *s, fk_area area, int colour) {
    scene_wash(s, area, colour, 255);
}

static void add_rounded(scene *s, fk_area area, int radius, int colour, int alpha) {
    add(s,
        (item){ITEM_ROUNDED, area, area.x, area.y, colour, alpha, .width = area.width,
               .height = area.height, .radius = least(radius, least(area.width, area.height) / 2)});
}

void scene_rounded(scene *s, fk_area area, int colour) {
    add_rounded(s, area, 4, colour, 255);
}

void scene_shadow(scene *s, fk_area area) {
    area.y += 2;
    for (int spread = 2; spread <= 6; spread += 2)
        add_rounded(s, area_inset(area, -spread, -spread), 4 + spread, 0, 28);
}

void scene_icon(scene *s, fk_area box, int colour, icon which) {
    int x = box.x + (box.width - ICON_SIDE) / 2, y = box.y + (box.height - ICON_SIDE) / 2;
    fk_area area = area_within((fk_area){x, y, ICON_SIDE, ICON_SIDE}, box);
    add(s, (item){ITEM_ICON, area, x, y, colour, 255, .icon = which});
}

void scene_outline(scene *s, fk_area area, int colour) {
    scene_fill(s, cut_top(&area, 1), colour);
    scene_fill(s, cut_bottom(&area, 1), colour);
    scene_fill(s, cut_left(&area, 1), colour);
    scene_fill(s, cut_right(&area, 1), colour);
}

void scene_checker(scene *s, fk_area area, int colour, int other_colour) {
    add(s, (item){ITEM_CHECKER, area, area.x, area.y, colour, 255, .other_colour = other_colour});
}

void scene_sprite(scene *s, fk_sprite sprite, fk_place place) {
    fk_area area = area_inset(area_of_rect(fk_sprite_bounds(sprite, place)), -1, -1);
    add(s, (item){.kind = ITEM_SPRITE, .area = area, .sprite = sprite, .place = place});
}

void scene_page(scene *s, const fk_page *page, int x, int y, double zoom) {
    fk_area area = {x, y, most(whole(page->width * zoom), 1), most(whole(page->height * zoom), 1)};
    if (page->pixels)
        add(s, (item){ITEM_PAGE, area, x, y, .page = page, .zoom = zoom});
}

static void shorten(char shown[SCENE_TEXT_SIZE], const char *text, int width) {
    enum { MOST_HEAD = SCENE_TEXT_SIZE * 2 / 3, MOST_TAIL = SCENE_TEXT_SIZE / 4 };
    size_t length = strlen(text);
    if (font_fit(text, width, SCENE_TEXT_SIZE - 1) == length) {
        memcpy(shown, text, length + 1);
        return;
    }
    width -= font_width("…") + 2;
    const char *tail = text + (length > MOST_TAIL ? length - MOST_TAIL : 0);
    while (*tail && ((*tail & 0xC0) == 0x80 || font_width(tail) > width / 3))
        tail++;
    int head = (int)font_fit(text, width - font_width(tail), MOST_HEAD);
    snprintf(shown, SCENE_TEXT_SIZE, "%.*s%s%s", head, text, width < 0 ? "" : "…", tail);
}

int scene_text(scene *s, fk_area box, alignment align, int colour, const char *text) {
    if (area_is_empty(box))
        return 0;
    item line = {.kind = ITEM_TEXT, .colour = colour, .alpha = 255};
    shorten(line.text, text, box.width);
    int width = font_width(line.text);
    line.x = box.x + (box.width - width) * (int)align / 2;
    line.y = box.y + (box.height - FONT_HEIGHT + 1) / 2;
    line.area = (fk_area){line.x, line.y, width, FONT_HEIGHT};
    add(s, line);
    return width;
}

void scene_long_text(scene *s, int left, fk_area line, int colour, const char *text) {
    for (size_t length = 1; *text && length; text += length) {
        char piece[SCENE_TEXT_SIZE];
        length = font_fit(text, INT_MAX, sizeof piece - 1);
        snprintf(piece, sizeof piece, "%.*s", (int)length, text);
        left += scene_text(s, (fk_area){left, line.y, font_width(piece), line.height}, ALIGN_LEFT,
                           colour, piece);
    }
}

/* Ends after a space, unless one word fills the line. */
static size_t line_length(const char *text, int width) {
    size_t fits = font_fit(text, width, SCENE_TEXT_SIZE - 1), length = fits;
    while (text[fits] && length && text[length] != ' ')
        length--;
    return length ? length : fits;
}

int scene_paragraph(scene *s, fk_area box, int colour, const char *text) {
    int top = box.y;
    while (*text && box.height >= FONT_LINE) {
        fk_area row = cut_top(&box, FONT_LINE);
        size_t length = line_length(text, row.width);
        char line[SCENE_TEXT_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (s)
            scene_text(s, row, ALIGN_LEFT, colour, box.height < FONT_LINE ? text : line);
        text += length + strspn(text + length, " ");
    }
    return box.y - top;
}
