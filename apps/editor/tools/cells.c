/* The sheet tool: a whole source on the stage, to pick cells from and to fit a grid to. */
#include "editor/tools/tools.h"

#include <stdlib.h>

/* Cells smaller than this, in points, are too crowded for lines and numbers. */
enum { SMALLEST_MARKED = 5, SMALLEST_NUMBERED = 18 };

/* A folder of strips gets rows as long as its longest. Other drawings make a wide rectangle. */
static void lay_side_by_side(board *b, const fk_book *book) {
    int count = b->source.drawing_count, longest = 1, run = 0, page = FK_NONE;
    b->grid = (fk_grid){1, 1, 0, 0};
    for (int i = 0; i < count; i++) {
        const fk_drawing *drawing = fk_drawing_get(book, b->source.first_drawing + i);
        b->grid.cell_width = most(b->grid.cell_width, drawing->width);
        b->grid.cell_height = most(b->grid.cell_height, drawing->height);
        run = drawing->page == page ? run + 1 : 1;
        longest = most(longest, run);
        page = drawing->page;
    }
    int wide = whole(ceil(sqrt(1.4 * count * b->grid.cell_height / b->grid.cell_width)));
    b->columns = clamp(longest <= 2 * wide ? most(longest, wide) : wide, 1, count);
    b->rows = (count + b->columns - 1) / b->columns;
    b->width = b->columns * b->grid.cell_width;
    b->height = b->rows * b->grid.cell_height;
}

board board_of(const viewer *v) {
    board b = {.source = editing_source_get(v->document.editing, v->tools.source)};
    const fk_page *page = b.source.path ? fk_page_get(v->document.book, b.source.page) : NULL;
    bool is_cut = b.source.columns > 0;
    if (!page || (!is_cut && b.source.drawing_count != 1)) {
        lay_side_by_side(&b, v->document.book);
        return b;
    }
    b.page = page;
    b.grid = is_cut ? b.source.grid : (fk_grid){page->width, page->height, 0, 0};
    b.columns = most(b.source.columns, 1);
    b.rows = most(b.source.rows, 1);
    b.width = page->width;
    b.height = page->height;
    return b;
}

static fk_rect cell_rect(const board *b, int cell) {
    fk_grid g = b->grid;
    int column = cell % b->columns, row = cell / b->columns;
    return (fk_rect){(float)(g.margin + column * (g.cell_width + g.spacing)),
                     (float)(g.margin + row * (g.cell_height + g.spacing)), (float)g.cell_width,
                     (float)g.cell_height};
}

/* The cell that is nearest to a place in the window. The last row may be short of it. */
static int cell_near(const board *b, lens l, int x, int y) {
    fk_vec2 at = lens_back(l, x, y);
    fk_grid g = b->grid;
    int column = whole(floor(((double)at.x - g.margin) / (g.cell_width + g.spacing)));
    int row = whole(floor(((double)at.y - g.margin) / (g.cell_height + g.spacing)));
    return clamp(row, 0, b->rows - 1) * b->columns + clamp(column, 0, b->columns - 1);
}

static int cell_under_pointer(const viewer *v, const board *b) {
    lens l = stage_lens(v);
    int cell = cell_near(b, l, v->pointer_x, v->pointer_y);
    bool inside = area_holds(lens_area(l, cell_rect(b, cell)), v->pointer_x, v->pointer_y);
    return inside && cell < b->source.drawing_count ? cell : FK_NONE;
}

phrase say_cell(const viewer *v) {
    board b = board_of(v);
    int cell = cell_under_pointer(v, &b);
    fk_vec2 at = lens_back(stage_lens(v), v->pointer_x, v->pointer_y);
    if (cell == FK_NONE)
        return (phrase){""};
    if (!b.page)
        return say("drawing %s",
                   fk_drawing_get(v->document.book, b.source.first_drawing + cell)->name);
    return say("row %d, column %d  ·  %g, %g", cell / b.columns, cell % b.columns, floorf(at.x),
               floorf(at.y));
}

/* Showing it. */

static void put_cell(scene *s, const viewer *v, const board *b, lens l, int cell) {
    fk_area area = lens_area(l, cell_rect(b, cell));
    if (!b->page) {
        fk_sprite sprite = fk_drawing_sprite(v->document.book, b->source.first_drawing + cell);
        scene_sprite(s, sprite,
                     place_within(area, fk_sprite_bounds(sprite, fk_at(0, 0)), l.scale.x, 0));
    }
    bool shares_lines = !b->grid.spacing;
    if (least(area.width, area.height) >= SMALLEST_MARKED)
        scene_outline(
            s, (fk_area){area.x, area.y, area.width + shares_lines, area.height + shares_lines},
            COLOUR_FAINT);
}

static void put_cells_in_sight(scene *s, const viewer *v, const board *b, lens l) {
    fk_area room = s->clip;
    int first = cell_near(b, l, room.x, room.y);
    int last = cell_near(b, l, room.x + room.width, room.y + room.height);
    for (int row = first / b->columns; row <= last / b->columns; row++)
        for (int column = first % b->columns; column <= last % b->columns; column++)
            if (row * b->columns + column < b->source.drawing_count)
                put_cell(s, v, b, l, row * b->columns + column);
}

/* Each picked cell has the number of the step that it will be. A cell may be picked again. */
static void put_picked(scene *s, const viewer *v, const board *b, lens l) {
    const tools *t = &v->tools;
    for (int i = 0; i < t->picked_count; i++) {
        fk_area area = lens_area(l, cell_rect(b, t->picked[i] - b->source.first_drawing));
        if (area_is_empty(area_within(area, s->clip)))
            continue;
        int earlier = 0;
        for (int j = 0; j < i; j++)
            earlier += t->picked[j] == t->picked[i];
        if (!earlier) {
            scene_wash(s, area, COLOUR_ACCENT, 50);
            put_mark(s, area_inset(area, 1, 1));
        }
        phrase number = say("%d", i);
        fk_area badge = {area.x, area.y + earlier * FONT_LINE, font_width(number.text) + 8,
                         FONT_LINE};
        bool fits = b->rows == 1 || badge.y + badge.height <= area.y + area.height;
        badge.y += b->rows == 1 ? area.height : 0; /* Under a strip, it hides nothing. */
        if (area.width >= SMALLEST_NUMBERED && fits) {
            scene_fill(s, badge, COLOUR_ACCENT);
            scene_text(s, badge, ALIGN_CENTRE, COLOUR_LINE, number.text);
        }
    }
}

void compose_board(scene *s, const viewer *v) {
    board b = board_of(v);
    lens l = stage_lens(v);
    fk_area all = lens_area(l, (fk_rect){0, 0, (float)b.width, (float)b.height});
    if (!b.source.drawing_count)
        return;
    if (b.page) {
        scene_page(s, b.page, all.x, all.y, l.scale.x);
        scene_outline(s, area_inset(all, -1, -1), COLOUR_LINE);
    }
    if (!b.page || (float)least(b.grid.cell_width, b.grid.cell_height) * l.scale.x >= 1)
        put_cells_in_sight(s, v, &b, l);
    put_picked(s, v, &b, l);
    int cell = is_pointed_at(v, s->clip) ? cell_under_pointer(v, &b) : FK_NONE;
    if (cell != FK_NONE)
        scene_outline(s, lens_area(l, cell_rect(&b, cell)), COLOUR_BRIGHT);
}

/* Picking. */

/* Replaces what this drag has picked with the cells from its first to `last`, in the order in which
 * it passed them. On a sheet they make a rectangle, and otherwise they run on from row to row. */
static void pick_to(viewer *v, const board *b, int last) {
    tools *t = &v->tools;
    int first = t->drag.cell, columns = b->page ? b->columns : b->source.drawing_count;
    int across = last % columns - first % columns, down = last / columns - first / columns;
    int count = t->drag.picked_count + (abs(across) + 1) * (abs(down) + 1);
    int *picked = realloc(t->picked, (size_t)count * sizeof *picked);
    if (!picked)
        return;
    t->picked = picked;
    t->picked_count = t->drag.picked_count;
    for (int row = 0; row <= abs(down); row++)
        for (int column = 0; column <= abs(across); column++)
            picked[t->picked_count++] = b->source.first_drawing + first +
                                        (down < 0 ? -row : row) * columns +
                                        (across < 0 ? -column : column);
}

static bool unpick_drawing(tools *t, int drawing) {
    int kept = 0, count = t->picked_count;
    for (int i = 0; i < count; i++)
        if (t->picked[i] != drawing)
            t->picked[kept++] = t->picked[i];
    t->picked_count = kept;
    return kept < count;
}

/* A click on a picked cell takes it back, unless Shift is held. A press on none moves the sheet. */
void press_cells(viewer *v, int unused) {
    (void)unused;
    tools *t = &v->tools;
    board b = board_of(v);
    t->drag.cell = cell_under_pointer(v, &b);
    if (t->drag.cell == FK_NONE)
        v->held.action = ACTION_PAN;
    else if (!v->shift && unpick_drawing(t, b.source.first_drawing + t->drag.cell))
        v->held = (target){0};
    else
        pick_to(v, &b, t->drag.cell);
}

void drag_cells(viewer *v, int unused) {
    (void)unused;
    board b = board_of(v);
    int cell = cell_near(&b, stage_lens(v), v->pointer_x, v->pointer_y);
    if (v->tools.drag.cell < b.source.drawing_count)
        pick_to(v, &b, least(cell, b.source.drawing_count - 1));
}

void unpick_cell(viewer *v) {
    v->tools.picked_count = most(v->tools.picked_count - 1, 0);
}

void clear_cells(viewer *v, int unused) {
    (void)unused;
    v->tools.picked_count = 0;
}

void turn_source(viewer *v, int way) {
    int count = most(editing_source_count(v->document.editing), 1);
    v->tools.source = (v->tools.source + way + count) % count;
    clear_cells(v, 0);
    viewer_act(v, ACTION_ZOOM, 0);
}

/* Making a clip. */

void ask_for_clip(viewer *v, int unused) {
    (void)unused;
    if (v->tools.tool != TOOL_SHEET)
        choose_tool(v, TOOL_SHEET);
    else if (v->tools.picked_count)
        open_field(v, DO_NEW_CLIP, 0, "");
    else
        viewer_tell(v, "Pick the clip's cells first");
}

/* The sheet stays in view, since one clip is seldom made alone. */
bool enter_new_clip(viewer *v, int unused, const char *text) {
    (void)unused;
    const tools *t = &v->tools;
    if (!*text)
        return true;
    if (!apply_edit(v, (fk_edit){.kind = FK_EDIT_ADD_CLIP,
                                 .name = text,
                                 .drawings = t->picked,
                                 .drawing_count = t->picked_count}))
        return false;
    clear_cells(v, 0);
    fk_player_pause(&v->actor.player, false);
    return true;
}

void add_cells(viewer *v, int unused) {
    (void)unused;
    fk_edit edit = edit_of_steps(v, FK_EDIT_ADD_STEPS);
    edit.steps.facing = FK_NONE;
    edit.to = editing_position_count(v->document.editing, edit.steps.clip);
    edit.drawings = v->tools.picked;
    edit.drawing_count = v->tools.picked_count;
    if (!apply_edit(v, edit))
        return;
    choose_tool(v, TOOL_SELECT);
    select_positions(v, edit.to, edit.to + edit.drawing_count - 1);
}

/* The grid. */

int grid_number(const board *b, enum grid_part part) {
    fk_grid g = b->page ? b->grid : b->source.grid;
    const int numbers[] = {g.cell_width, g.cell_height, b->columns, b->rows, g.margin, g.spacing};
    return numbers[part];
}

static int cell_side(fk_grid grid, int length, int count) {
    count = clamp(count, 1, length);
    return whole(floor((length - 2.0 * grid.margin - (count - 1.0) * grid.spacing) / count));
}

/* The largest of the separate pictures gives the first size to try. */
void use_grid(viewer *v, int unused) {
    (void)unused;
    clear_cells(v, 0);
    apply_edit(v, (fk_edit){.kind = FK_EDIT_GRID, .grid = board_of(v).grid});
}

bool enter_grid(viewer *v, int part, const char *text) {
    board b = board_of(v);
    fk_grid g = b.page ? b.grid : b.source.grid;
    int number = whole(strtod(text, NULL));
    int *const changed[] = {&g.cell_width,  &g.cell_height, &g.cell_width,
                            &g.cell_height, &g.margin,      &g.spacing};
    if (part == GRID_COLUMNS || part == GRID_ROWS)
        number = cell_side(g, part == GRID_COLUMNS ? b.width : b.height, number);
    *changed[part] = number;
    clear_cells(v, 0);
    return apply_edit(v, (fk_edit){.kind = FK_EDIT_GRID, .source = v->tools.source, .grid = g});
}
