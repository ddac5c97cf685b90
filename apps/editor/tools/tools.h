/* Editing by pointing. Each action ends in one edit of the model, and a drag is a preview of one.
 * A document that is only viewed has none of this. */
#ifndef FK_EDITOR_TOOLS_TOOLS_H
#define FK_EDITOR_TOOLS_TOOLS_H

#include "editor/panels.h"

/* What a control or a key does. Each has a row in tools.c, and a comment here names its value. */
enum command {
    DO_TOOL = ACTION_TOOLS, /* a tool */
    DO_ALL_FACINGS,
    DO_SIDE_PANEL, /* 1 for the inspector, 0 for the clips, or FK_NONE for the other one */

    DO_SELECT_BOX, /* its place in the present step, as for the next two */
    DO_SELECT_POINT,
    DO_SELECT_EVENT,
    DO_DESELECT,
    DO_NAME,       /* of what is selected, or else of the clip */
    DO_NEXT_NAME,  /* FK_ITEM_BOX or FK_ITEM_POINT */
    DO_COORDINATE, /* 0 to 3 for x, y, width and height */
    DO_DELETE,     /* what is selected, or else the steps */
    DO_COPY,
    DO_PASTE,
    DO_SPREAD, /* 1 for the whole clip, or 0 for the selected steps */
    DO_SCOPE_MENU,
    DO_SCOPE,       /* a pivot_scope */
    DO_PIVOT_PLACE, /* 1 for the middle of the bottom edge, or 0 for the centre */
    DO_DRAW_BOX,
    DO_DRAG_SHAPE, /* the edges that move */

    DO_NEW_VALUE,    /* an owner */
    DO_VALUE,        /* from value_number */
    DO_REMOVE_VALUE, /* the same */

    DO_DRAG_STEP, /* a step of the book, as for the next two */
    DO_DRAG_HOLD,
    DO_EVENT_LANE,
    DO_RANGE_END, /* 0 for the first position, or 1 for the last */
    DO_ALL_STEPS,
    DO_HOLD,
    DO_MOVEMENT, /* 0 for x, or 1 for y */
    DO_NEW_EVENT,
    DO_MOVE_STEPS, /* by -1 or 1 */
    DO_DUPLICATE,
    DO_REMOVE_STEPS,

    DO_CLIP_NAME,
    DO_REMOVE_CLIP,
    DO_ORDER_MENU,
    DO_ORDER, /* 1 for reverse, plus 2 for ping-pong */
    DO_ENDING_MENU,
    DO_LOOP, /* from that position */
    DO_THEN, /* that clip, or with FK_NONE it stops */
    DO_PASSES,

    DO_PICK_CELLS,
    DO_SOURCE, /* by -1 or 1 */
    DO_USE_GRID,
    DO_GRID, /* a grid_part */
    DO_NEW_CLIP,
    DO_ADD_CELLS,
    DO_CLEAR_CELLS,
    DO_END
};

/* Input, and what is selected (tools.c). */

static inline bool is_editing(const viewer *v) {
    return v->document.editing != NULL;
}

/* Each of these returns whether it has used the key, or the text. */
bool tools_key(viewer *v, const char *key);
bool tools_enter(viewer *v, int what, int value, const char *text);

/* A press may change what the viewer holds, from the stage to something on it. */
void tools_press(viewer *v);
void tools_act(viewer *v, int what, int value);
void tools_move(viewer *v);
void tools_release(viewer *v);

/* Lets go of what the book or the player has left behind. */
void tools_follow(viewer *v);
void tools_reset(tools *t);

void choose_tool(viewer *v, int which);

/* An edit of the selected steps, in the facing that is shown unless all are wanted. */
fk_edit edit_of_steps(const viewer *v, fk_edit_kind kind);

/* Each shows the model's message if the edit is refused. */
bool apply_edit(viewer *v, fk_edit edit);
bool preview_edit(viewer *v, fk_edit edit);
bool refuse_edit(viewer *v, const char *message);

void end_preview(viewer *v, bool keeps);

int present_position(const viewer *v);
void show_position(viewer *v, int position);
void select_positions(viewer *v, int first, int last);
phrase say_steps(fk_edit_steps steps);

/* Boxes, points, events and pivots (items.c). */

/* The place of what is selected in the present step's list of its kind, or FK_NONE. */
int selected_index(const viewer *v);
bool is_selected(const viewer *v, fk_item_kind kind);
bool has_selected_shape(const viewer *v);
void select_item(viewer *v, fk_item_kind kind, int index);
const char *item_name(const viewer *v, fk_item_kind kind, int index);
int item_count(const viewer *v, fk_item_kind kind);
const char *next_name(const viewer *v, fk_item_kind kind);

/* An edit of what is selected. An event is on the present step alone, and is for all facings. */
fk_edit edit_of_item(const viewer *v, fk_edit_kind kind);

/* A point or a pivot has no size. */
fk_rect selected_rect(const viewer *v);
fk_edit edit_of_placing(const viewer *v, fk_rect rect);

/* Selects a thing that the present step is about to get, and gives the edit that adds it. */
fk_edit begin_adding(viewer *v, fk_item_kind kind, const char *name, fk_rect rect);

void select_box(viewer *v, int index);
void select_point(viewer *v, int index);
void select_event(viewer *v, int index);
void deselect(viewer *v, int unused);
void nudge(viewer *v, int x, int y);
void ask_for_name(viewer *v, int unused);
bool enter_name(viewer *v, int unused, const char *text);
bool enter_next_name(viewer *v, int kind, const char *text);
bool enter_coordinate(viewer *v, int which, const char *text);
void delete_selected(viewer *v, int unused);
void copy_selected(viewer *v, int unused);
void paste_copied(viewer *v, int unused);
void spread_selected(viewer *v, int to_all);
void open_scope_menu(viewer *v, int unused);
void set_scope(viewer *v, int scope);
void place_pivot(viewer *v, int at_bottom);
const char *scope_label(pivot_scope scope);

/* Values (values.c). */

enum owner { OWNER_ITEM, OWNER_STEP, OWNER_CLIP, OWNER_COUNT };

static inline int value_number(enum owner owner, int index) {
    return index * OWNER_COUNT + (int)owner;
}

fk_values values_of(const viewer *v, enum owner owner);
bool enter_new_value(viewer *v, int owner, const char *text);
bool enter_value(viewer *v, int number, const char *text);
void remove_value(viewer *v, int number);

/* Pointing at the stage (shapes.c). */

/* Shifting the left and right bits by one gives the top and bottom, so both axes share code. */
enum { EDGE_LEFT = 1, EDGE_TOP = 2, EDGE_RIGHT = 4, EDGE_BOTTOM = 8, EDGE_ALL = 15 };

void press_stage(viewer *v);
void drag_new_box(viewer *v, int unused);
void drag_shape(viewer *v, int edges);
void drop_shape(viewer *v, int unused);

/* The handles of what is selected, and what a press would take hold of. */
void put_handles(scene *s, const viewer *v);

/* Steps (steps.c). */

void press_step(viewer *v, int step);
void drop_step(viewer *v, int step);
void press_hold(viewer *v, int step);
void drag_hold(viewer *v, int step);
void press_event_lane(viewer *v, int step);
void extend_range(viewer *v, int way);
bool enter_range_end(viewer *v, int is_last, const char *text);
void select_all_steps(viewer *v, int unused);
phrase say_hold(const viewer *v, const fk_step *step);
bool enter_hold(viewer *v, int unused, const char *text);
int written_move_x(const viewer *v);
bool enter_movement(viewer *v, int axis, const char *text);
void ask_for_event(viewer *v, int unused);
bool enter_event(viewer *v, int unused, const char *text);
void move_steps(viewer *v, int way);
void duplicate_steps(viewer *v, int unused);
void remove_steps(viewer *v, int unused);

/* The step beside which the dragged steps would be dropped, or FK_NONE if they would stay. */
int drop_target(const viewer *v);

/* A clip as a whole (playback.c). */

bool enter_clip_name(viewer *v, int unused, const char *text);
void remove_clip(viewer *v, int unused);
const char *order_label(const viewer *v);
void open_order_menu(viewer *v, int unused);
void set_order(viewer *v, int order);
phrase ending_label(const viewer *v);
void open_ending_menu(viewer *v, int unused);
void set_loop(viewer *v, int from);
void set_then(viewer *v, int clip);
bool enter_passes(viewer *v, int unused, const char *text);

/* The sheet tool (cells.c). */

enum grid_part { GRID_WIDTH, GRID_HEIGHT, GRID_COLUMNS, GRID_ROWS, GRID_MARGIN, GRID_SPACING };

/* A source's drawings in rows. Unless it is one sheet cut by a grid, they are laid side by side. */
typedef struct board {
    editing_source source;
    const fk_page *page; /* It is NULL if they are laid side by side. */
    fk_grid grid;
    int columns, rows, width, height;
} board;

board board_of(const viewer *v);
int grid_number(const board *b, enum grid_part part);
void compose_board(scene *s, const viewer *v);
phrase say_cell(const viewer *v);

void press_cells(viewer *v, int unused);
void drag_cells(viewer *v, int unused);
void unpick_cell(viewer *v);
void clear_cells(viewer *v, int unused);
void turn_source(viewer *v, int way);
void use_grid(viewer *v, int unused);
bool enter_grid(viewer *v, int part, const char *text);
void ask_for_clip(viewer *v, int unused);
bool enter_new_clip(viewer *v, int unused, const char *text);
void add_cells(viewer *v, int unused);

/* The panels (strips.c and inspector.c). */

void compose_tool_strip(scene *s, const viewer *v, fk_area area);
void compose_tabs(scene *s, const viewer *v, fk_area area);
void compose_status(scene *s, const viewer *v, fk_area area);
void put_step_buttons(scene *s, const viewer *v, fk_area *row);
void compose_inspector(scene *s, const viewer *v, fk_area area);

/* Opens a field that the inspector has, or a floating one if that is out of sight. */
void open_field(viewer *v, int what, int value, const char *text);

#endif
