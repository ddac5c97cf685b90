/* Drawing, moving and resizing on the stage. The model gets the drawing's own coordinates, so a
 * flipped picture or a mirrored facing is edited as its original. */
#include "editor/tools/tools.h"

/* The pointer takes hold of a handle or a cross from this many points away. */
enum { REACH = 6, HANDLE = 7 };

/* What a press would take hold of. It has no edges if there is nothing. */
typedef struct grip {
    fk_item_kind kind;
    int index, edges;
} grip;

static fk_vec2 pointer_through(const viewer *v, lens l) {
    return lens_back(l, v->pointer_x, v->pointer_y);
}

static fk_rect nearest_corner(const viewer *v, lens l) {
    fk_vec2 at = pointer_through(v, l);
    return (fk_rect){(float)whole(at.x), (float)whole(at.y), 0, 0};
}

static bool is_near(const viewer *v, lens l, fk_vec2 at) {
    fk_area spot = lens_area(l, (fk_rect){at.x, at.y, 0, 0});
    return area_holds(area_inset(spot, -REACH, -REACH), v->pointer_x, v->pointer_y);
}

/* Along one axis, returns 1 for the edge with the lesser coordinate, and 4 for the other. The
 * middle of a small box is kept for moving it. */
static int edge_near(float at, float start, float length, float scale) {
    float inside = fminf(REACH / fabsf(scale), length / 4);
    return at < start + inside ? EDGE_LEFT : at > start + length - inside ? EDGE_RIGHT : 0;
}

static int edges_near(const viewer *v, lens l, fk_rect rect) {
    fk_vec2 at = pointer_through(v, l);
    if (!area_holds(area_inset(lens_area(l, rect), -REACH, -REACH), v->pointer_x, v->pointer_y))
        return 0;
    return edge_near(at.x, rect.x, rect.width, l.scale.x) |
           edge_near(at.y, rect.y, rect.height, l.scale.y) << 1;
}

/* The smallest wins, so that a box inside another can be reached. */
static grip box_under_pointer(const viewer *v, lens l) {
    const fk_step *step = viewer_sprite(v).step;
    grip found = {0};
    float smallest = INFINITY;
    for (int i = 0; v->options & OPTION_BOXES && i < step->box_count; i++) {
        fk_rect rect = step->boxes[i].rect;
        if (rect.width * rect.height <= smallest &&
            area_holds(area_inset(lens_area(l, rect), -2, -2), v->pointer_x, v->pointer_y)) {
            smallest = rect.width * rect.height;
            found = (grip){FK_ITEM_BOX, i, EDGE_ALL};
        }
    }
    return found;
}

static grip grip_under_pointer(const viewer *v, lens l) {
    fk_sprite sprite = viewer_sprite(v);
    bool has_handles = is_selected(v, FK_ITEM_BOX) && v->options & OPTION_BOXES;
    int edges = has_handles ? edges_near(v, l, selected_rect(v)) : 0;
    if (edges)
        return (grip){FK_ITEM_BOX, selected_index(v), edges};
    for (int i = 0; v->options & OPTION_POINTS && i < sprite.step->point_count; i++)
        if (is_near(v, l, sprite.step->points[i].at))
            return (grip){FK_ITEM_POINT, i, EDGE_ALL};
    if (v->options & OPTION_PIVOT && sprite.anchor->has_pivot &&
        is_near(v, l, sprite.anchor->pivot))
        return (grip){FK_ITEM_PIVOT, 0, EDGE_ALL};
    return box_under_pointer(v, l);
}

static void hold_shape(viewer *v, int edges, fk_rect rect) {
    v->held = (target){v->held.area, DO_DRAG_SHAPE, edges};
    v->tools.drag.rect = rect;
}

/* A press on nothing is left to move the art. */
static void press_to_select(viewer *v) {
    grip found = grip_under_pointer(v, v->tools.drag.lens);
    if (!found.edges) {
        deselect(v, 0);
        return;
    }
    select_item(v, found.kind, found.index);
    if (selected_index(v) == FK_NONE)
        return;
    hold_shape(v, found.edges, selected_rect(v));
    v->tools.drag.renames = v->clicks > 1 && found.kind != FK_ITEM_PIVOT;
}

/* A point or a pivot goes down at once, and the rest of the drag moves it. */
static fk_edit edit_of_dragging(viewer *v, fk_rect rect) {
    if (v->tools.tool == TOOL_POINT)
        return begin_adding(v, FK_ITEM_POINT, next_name(v, FK_ITEM_POINT), rect);
    return edit_of_placing(v, rect);
}

/* The box tool stays in use for the next step or facing, but it can adjust the box that it drew. */
static bool takes_hold(const viewer *v, grip under) {
    return v->tools.tool == TOOL_SELECT ||
           (v->tools.tool == TOOL_BOX && is_selected(v, FK_ITEM_BOX) && under.edges &&
            under.kind == FK_ITEM_BOX && under.index == selected_index(v));
}

void press_stage(viewer *v) {
    tools *t = &v->tools;
    t->drag.lens = stage_lens(v);
    if (takes_hold(v, grip_under_pointer(v, t->drag.lens))) {
        press_to_select(v);
        return;
    }
    fk_player_pause(&v->actor.player, true);
    if (t->tool == TOOL_BOX) {
        v->held.action = DO_DRAW_BOX;
        deselect(v, 0);
        return;
    }
    if (t->tool == TOOL_PIVOT)
        select_item(v, FK_ITEM_PIVOT, 0);
    hold_shape(v, EDGE_ALL, nearest_corner(v, t->drag.lens));
    preview_edit(v, edit_of_dragging(v, t->drag.rect));
}

/* Each preview is a load, so there is none until the shape has moved by a pixel. */
static bool is_shown_at(const viewer *v, fk_rect rect) {
    if (!has_selected_shape(v))
        return false;
    fk_rect shown = selected_rect(v);
    return shown.x == rect.x && shown.y == rect.y && shown.width == rect.width &&
           shown.height == rect.height;
}

/* The box covers the pixel where the drag began, the one under the pointer, and all between. */
void drag_new_box(viewer *v, int unused) {
    (void)unused;
    const drag *d = &v->tools.drag;
    fk_vec2 a = lens_back(d->lens, d->x, d->y), b = pointer_through(v, d->lens);
    float left = floorf(fminf(a.x, b.x)), top = floorf(fminf(a.y, b.y));
    fk_rect rect = {left, top, floorf(fmaxf(a.x, b.x)) + 1 - left,
                    floorf(fmaxf(a.y, b.y)) + 1 - top};
    if (is_shown_at(v, rect))
        return;
    fk_edit edit = v->tools.selected.any
                       ? edit_of_placing(v, rect)
                       : begin_adding(v, FK_ITEM_BOX, next_name(v, FK_ITEM_BOX), rect);
    edit.kind = FK_EDIT_ADD;
    preview_edit(v, edit);
}

/* Moves either end of a span, or both. An end stops a pixel short of the other. */
static void move_ends(float *start, float *length, int edges, float by) {
    float end = *start + *length;
    if (edges & EDGE_LEFT && edges & EDGE_RIGHT) {
        *start += (float)whole(by);
    } else if (edges & EDGE_LEFT) {
        *start = fminf((float)whole(*start + by), end - 1);
        *length = end - *start;
    } else if (edges & EDGE_RIGHT) {
        *length = fmaxf((float)whole(end + by) - *start, 1);
    }
}

void drag_shape(viewer *v, int edges) {
    const drag *d = &v->tools.drag;
    fk_vec2 from = lens_back(d->lens, d->x, d->y), to = pointer_through(v, d->lens);
    fk_rect rect = d->rect;
    move_ends(&rect.x, &rect.width, edges, to.x - from.x);
    move_ends(&rect.y, &rect.height, edges >> 1, to.y - from.y);
    if (v->tools.tool == TOOL_POINT || v->tools.tool == TOOL_PIVOT)
        rect = nearest_corner(v, d->lens);
    if (!is_shown_at(v, rect))
        preview_edit(v, edit_of_dragging(v, rect));
}

/* A new pivot moves the picture within its clip, so the view follows to leave it where it is. */
void drop_shape(viewer *v, int unused) {
    (void)unused;
    lens before = v->tools.drag.lens;
    v->held = (target){0};
    end_preview(v, true);
    lens after = stage_lens(v);
    if (after.scale.x == before.scale.x)
        viewer_pan(v, whole(before.origin.x - after.origin.x),
                   whole(before.origin.y - after.origin.y));
    if (v->tools.drag.renames && !v->tools.drag.moved)
        ask_for_name(v, 0);
}

static void put_handle(scene *s, int x, int y, int colour) {
    fk_area handle = {x - HANDLE / 2, y - HANDLE / 2, HANDLE, HANDLE};
    scene_fill(s, area_inset(handle, -1, -1), COLOUR_LINE);
    scene_fill(s, handle, colour);
}

/* The handle that is held, or that a press would take, is blue. */
static void put_box_handles(scene *s, lens l, fk_rect rect, int lit_edges) {
    static const int sides[] = {EDGE_LEFT, 0, EDGE_RIGHT};
    fk_area area = lens_area(l, rect);
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3, edges = sides[column] | sides[row] << 1;
        int across = l.scale.x < 0 ? 2 - column : column, down = l.scale.y < 0 ? 2 - row : row;
        bool crowded =
            (column == 1 && area.width < 4 * HANDLE) || (row == 1 && area.height < 4 * HANDLE);
        if (edges && !crowded)
            put_handle(s, area.x + (area.width - 1) * across / 2,
                       area.y + (area.height - 1) * down / 2,
                       edges == lit_edges ? COLOUR_ACCENT : COLOUR_BRIGHT);
    }
}

/* Shows what a press would do: the pixel that starts a box, or the corner that gets a cross. */
static void put_aim(scene *s, const viewer *v, lens l, grip under) {
    fk_vec2 at = pointer_through(v, l);
    bool holds = takes_hold(v, under);
    if (!holds && v->tools.tool == TOOL_BOX) {
        fk_area pixel = lens_area(l, (fk_rect){floorf(at.x), floorf(at.y), 1, 1});
        scene_wash(s, (fk_area){s->clip.x, pixel.y, s->clip.width, pixel.height}, 0xFFFFFF, 22);
        scene_wash(s, (fk_area){pixel.x, s->clip.y, pixel.width, s->clip.height}, 0xFFFFFF, 22);
        scene_outline(s, pixel, COLOUR_BRIGHT);
    } else if (!holds) {
        fk_area corner = lens_area(l, nearest_corner(v, l));
        put_cross(s, corner.x, corner.y, COLOUR_QUIET);
    } else if (under.edges && under.kind == FK_ITEM_BOX &&
               !(is_selected(v, FK_ITEM_BOX) && under.index == selected_index(v))) {
        const fk_box *box = &viewer_sprite(v).step->boxes[under.index];
        scene_wash(s, lens_area(l, box->rect), colour_of_name(box->name), 30);
    }
}

void put_handles(scene *s, const viewer *v) {
    lens l = stage_lens(v);
    bool aiming = !v->held.action && is_pointed_at(v, v->layout.stage);
    grip under = aiming ? grip_under_pointer(v, l) : (grip){0};
    if (aiming)
        put_aim(s, v, l, under);
    if (is_selected(v, FK_ITEM_BOX)) {
        fk_area area = lens_area(l, selected_rect(v));
        scene_wash(s, area, colour_of_name(v->tools.selected.name.text), 24);
        put_box_handles(s, l, selected_rect(v),
                        v->held.action == DO_DRAG_SHAPE ? v->held.value : under.edges);
    } else if (has_selected_shape(v)) {
        fk_area ring = area_inset(lens_area(l, selected_rect(v)), -REACH - 1, -REACH - 1);
        scene_outline(s, area_inset(ring, -1, -1), COLOUR_LINE);
        scene_outline(s, ring, COLOUR_BRIGHT);
    }
}
