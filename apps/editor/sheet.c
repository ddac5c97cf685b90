/* The page that holds the present drawing, with that drawing marked. */
#include "editor/panels.h"

enum { SMALLEST_DRAWING = 16 };

/* A long clip uses most of its sheet, and marking its steps there would say nothing. */
enum { MOST_MARKED = 256 };

typedef struct sheet_view {
    const fk_drawing *drawing;
    const fk_page *page;
    fk_area room;
    int x, y; /* of the page */
    double zoom;
} sheet_view;

/* Where the page starts along one axis: centred if it fits, and otherwise turned, half the room at
 * a time, to keep `focus` in sight. */
static int page_offset(int room, double length, double focus) {
    if (length <= room)
        return whole((room - length) / 2);
    double turn = fmax(room / 2.0, 1), middle = (floor(focus / turn) + 0.5) * turn;
    return clamp(whole(room / 2.0 - middle), room - whole(length), 0);
}

/* The whole page, unless its drawings would then be too small to tell apart. */
static sheet_view view_of(const viewer *v, const fk_drawing *drawing) {
    sheet_view view = {.drawing = drawing, .page = fk_page_get(v->document.book, drawing->page)};
    fk_area panel = v->layout.sheet, area = drawing->area;
    cut_top(&panel, HEADING - PADDING);
    view.room = area_inset(panel, PADDING, PADDING);
    double fit = fmin((double)most(view.room.width, 1) / view.page->width,
                      (double)most(view.room.height, 1) / view.page->height);
    double legible = SMALLEST_DRAWING / fmax(fmaxf(v->extent.width, v->extent.height), 1);
    view.zoom = fit >= 1 ? fmin(floor(fit), 8) : fmax(fit, fmin(legible, 1));
    view.x = view.room.x + page_offset(view.room.width, view.page->width * view.zoom,
                                       (area.x + area.width / 2.0) * view.zoom);
    view.y = view.room.y + page_offset(view.room.height, view.page->height * view.zoom,
                                       (area.y + area.height / 2.0) * view.zoom);
    return view;
}

static fk_area on_screen(const sheet_view *view, fk_area area) {
    float zoom = (float)view->zoom;
    area = area_of_rect((fk_rect){(float)area.x * zoom, (float)area.y * zoom,
                                  (float)area.width * zoom, (float)area.height * zoom});
    return (fk_area){view->x + area.x, view->y + area.y, area.width, area.height};
}

int sheet_drawing_at(const viewer *v, int x, int y) {
    const fk_drawing *present = viewer_sprite(v).anchor;
    if (!present)
        return FK_NONE;
    sheet_view view = view_of(v, present);
    for (int i = 0; i < fk_drawing_count(v->document.book); i++) {
        const fk_drawing *drawing = fk_drawing_get(v->document.book, i);
        if (drawing->page == present->page && area_holds(on_screen(&view, drawing->area), x, y))
            return i;
    }
    return FK_NONE;
}

static void mark_clip(scene *s, const viewer *v, const sheet_view *view) {
    const fk_clip *clip = viewer_clip(v);
    for (int i = 0; clip && clip->step_count <= MOST_MARKED && i < clip->step_count; i++) {
        const fk_drawing *drawing = viewer_step_sprite(v, i).anchor;
        if (drawing->page == view->drawing->page && !area_is_empty(drawing->area))
            scene_fill(s, on_screen(view, drawing->area), COLOUR_HOVER);
    }
}

static void put_page(scene *s, const viewer *v, const sheet_view *view) {
    scene_fill(s, on_screen(view, (fk_area){0, 0, view->page->width, view->page->height}),
               COLOUR_RAISED);
    mark_clip(s, v, view);
    scene_page(s, view->page, view->x, view->y, view->zoom);
    if (!area_is_empty(view->drawing->area))
        put_mark(s, on_screen(view, view->drawing->area));
    scene_target(s, s->clip, ACTION_PICK, 0);
}

/* Loose frames have a page each and no sheet to show, so they are laid out as a contact sheet. */

enum { SMALLEST_CELL = 40, LARGEST_CELL = 136, GAP = 2 };

typedef struct contacts {
    int x, y, side, columns;
    int first, count; /* of the drawings in sight */
} contacts;

/* This is true of a frame from a folder, a GIF or an Aseprite file. */
static bool has_own_page(const fk_book *book, const fk_drawing *drawing) {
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

static void put_contacts(scene *s, const viewer *v, fk_area room) {
    const fk_book *book = v->document.book;
    const fk_clip *clip = viewer_clip(v);
    contacts c = contacts_of(v, room);
    for (int i = c.first; i < c.first + c.count; i++) {
        scene_fill(s, cell_of(&c, i), COLOUR_RAISED);
        scene_target(s, cell_of(&c, i), ACTION_DRAWING, i);
    }
    for (int i = 0; clip && clip->step_count <= MOST_MARKED && i < clip->step_count; i++)
        scene_fill(s, cell_of(&c, viewer_step_sprite(v, i).drawing), COLOUR_HOVER);
    for (int i = c.first; i < c.first + c.count; i++) {
        fk_sprite sprite = fk_drawing_sprite(book, i);
        fk_rect bounds = fk_sprite_bounds(sprite, fk_at(0, 0));
        fk_area cell = cell_of(&c, i);
        double zoom = zoom_to_fit(bounds.width, bounds.height, cell);
        scene_sprite(s, sprite, place_within(cell, bounds, zoom, 0));
    }
    put_mark(s, cell_of(&c, viewer_sprite(v).drawing));
}

void compose_sheet(scene *s, const viewer *v, fk_area area) {
    fk_area heading = put_heading(s, &area, "SHEET");
    const fk_drawing *drawing = viewer_sprite(v).anchor;
    if (!drawing)
        return;
    sheet_view view = view_of(v, drawing);
    put_right(s, &heading, COLOUR_FAINT, say("%d×%d", view.page->width, view.page->height).text, 8);
    put_right(s, &heading, COLOUR_QUIET, file_name(view.page->name), 0);

    s->clip = area_within(area_inset(view.room, -4, -4), s->clip);
    scene_rounded(s, s->clip, COLOUR_WELL);
    if (has_own_page(v->document.book, drawing))
        put_contacts(s, v, view.room);
    else
        put_page(s, v, &view);
}
