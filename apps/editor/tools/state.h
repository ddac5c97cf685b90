/* What the editing tools remember between two inputs. Zeroed, nothing is selected. */
#ifndef FK_EDITOR_TOOLS_STATE_H
#define FK_EDITOR_TOOLS_STATE_H

#include "base/memory.h"
#include "editor/widgets.h"
#include "flick/edit.h"

typedef enum tool_kind {
    TOOL_SELECT,
    TOOL_BOX,
    TOOL_POINT,
    TOOL_PIVOT,
    TOOL_SHEET,
    TOOL_COUNT
} tool_kind;

/* Where a pivot that is placed applies. */
typedef enum pivot_scope { SCOPE_SIZE, SCOPE_SOURCE, SCOPE_CLIP, SCOPE_STEPS } pivot_scope;

/* An fk_item that outlives its book. It is selected on any step that has such a thing. */
typedef struct selection {
    bool any;
    fk_item_kind kind;
    phrase name;
    int nth;
} selection;

/* Takes a picture's own pixels to the window's points. A scale is negative where it is flipped. */
typedef struct lens {
    fk_vec2 origin, scale;
} lens;

/* Things as they were when the button went down. What is dragged is the viewer's `held`. */
typedef struct drag {
    int x, y;
    bool moved;   /* The pointer has gone far enough for this not to be a click. */
    bool renames; /* It is a double click, unless it turns into a drag. */
    lens lens;
    fk_rect rect;
    int step, step_count;
    fk_time hold, length;
    int cell, picked_count;
    selection selected;
} drag;

/* A box, a point or a pivot that was copied. */
typedef struct shape_copy {
    selection item;
    fk_rect rect;
    fk_values values;
    fk_arena arena; /* It holds the values, which outlive their book. */
} shape_copy;

/* The zoom and the pan of whichever is out of sight: the clip or the sheet. */
typedef struct camera {
    double zoom;
    int pan_x, pan_y;
} camera;

typedef struct tools {
    tool_kind tool;
    bool all_facings;
    bool inspects; /* A narrow window shows the inspector in place of the clips. */
    pivot_scope scope;
    phrase last_names[FK_ITEM_EVENT + 1]; /* A new box, point or event is offered the same name. */

    selection selected;
    int clip, first, last; /* These are the selected positions, if `last` is the greater. */
    shape_copy copied;
    drag drag;

    int source;      /* It is the one that the sheet tool shows. */
    int source_clip; /* It is the clip that was playing when the source was chosen. */
    int *picked;     /* These are drawings, in the order in which they were picked. */
    int picked_count;
    camera other_camera;
} tools;

#endif
