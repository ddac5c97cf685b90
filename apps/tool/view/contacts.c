/* Loose frames have a page each and no sheet to show, so they are laid out as a contact sheet. */
#include "tool/view/panels.h"

enum { SMALLEST_CELL = 40, LARGEST_CELL = 136, GAP = 2 };

typedef struct contacts {
    int x, y, side, columns;
    int first, count; /* of the drawings in sight */
} contacts;

bool has_own_page(const fk_book *book, const fk_drawing *drawing) {
    const fk_page *page = fk_page_get(book, drawing->page);
    return fk_page_count(book) > 1 && drawing->area.width == page->width &&
           drawing->area.height == page->height;
}

/* The largest cells that show every drawing, or else the roomful that has the present one. */
static contacts contacts_of(const viewer *v, fk_area room) {
    int total = fk_drawing_count(v->document.book), side = LARGEST_CELL;
    while (side > SMALLEST_CELL && (room.width / side) * (room.height / side) < total)
        side--;
    int columns = most(room.width / side, 1), roomful = columns * most(room.height / side, 1);
    int first = viewer_sprite(v).drawing / roomful * roomful;
    return (contacts){.x = room.x + (room.width - columns * side) / 2,
                      .y = room.y,
                      .side = side,
                      .columns = columns,
                      .first = first,
                      .count = least(roomful, total - first)};
}

/* Empty for a drawing that is out of sight. */
static fk_area cell_of(const contacts *c, int drawing) {
    int place = drawing - c->first;
    if (place < 0 || place >= c->count)
        return (fk_area){0};
    return (fk_area){c->x + place % c->columns * c->side + GAP / 2,
                     c->y + place / c->columns * c->side + GAP / 2, c->side - GAP, c->side - GAP};
}

void put_contacts(scene *s, const viewer *v, fk_area room) {
    const fk_book *book = v->document.book;
    const fk_clip *clip = viewer_clip(v);
    contacts c = contacts_of(v, room);
    for (int i = c.first; i < c.first + c.count; i++) {
        scene_fill(s, cell_of(&c, i), COLOUR_RAISED);
        scene_target(s, cell_of(&c, i), ACTION_DRAWING, i);
    }
    for (int i = 0; clip && clip->step_count <= MOST_MARKED && i < clip->step_count; i++)
        scene_fill(s, cell_of(&c, fk_step_get(book, v->actor.player.clip, i)->drawing),
                   COLOUR_HOVER);
    for (int i = c.first; i < c.first + c.count; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i);
        fk_rect bounds = fk_sprite_bounds(sprite, fk_at(0, 0));
        fk_area cell = cell_of(&c, i);
        double zoom = zoom_to_fit(bounds.width, bounds.height, cell);
        scene_sprite(s, sprite, place_within(cell, bounds, zoom, 0));
    }
    put_mark(s, cell_of(&c, viewer_sprite(v).drawing));
}
