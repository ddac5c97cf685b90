/* The inside of a book. Only the builder writes to it. */
#ifndef FK_BOOK_BOOK_H
#define FK_BOOK_BOOK_H

#include "base/limits.h"
#include "base/names.h"

#include <flickbook/builder.h>
#include <flickbook/player.h>

/* The inset is measured in texels. A GPU rounds vertices and texture coordinates to about 1/256. */
#define FK_TEXEL_INSET (1.0F / 128)

/* A drawing as a textured quad, worked out once so that placing it takes little arithmetic. Both
 * arrays go clockwise around the drawing's area on its page, from the top left. */
typedef struct fk_outline {
    fk_vec2 corners[4]; /* where each belongs in the untrimmed picture */
    fk_vec2 uvs[4];     /* 0 to 1 across the page, moved in by the inset */
} fk_outline;

/* The numbers of some rules, in the book's order. */
typedef struct fk_rule_list {
    uint16_t *items;
    int count;
} fk_rule_list;

typedef struct fk_book_clip {
    fk_clip clip;
    int first_step;  /* In the book's list, a clip's steps stand together, facing after facing. */
    int own_facings; /* not counting the mirrored ones */
    int last_position;
    fk_rule_list rules; /* those that name the clip; `common_rules` apply too */
    fk_guard guard;     /* for the rules that can fire before the clip's end */
    fk_guard end_guard; /* for all of the clip's rules */

    /* Facts about the first step are copied here, so that starting a clip reads less memory. */
    fk_time first_hold;
    const fk_event *opening; /* the events of starting the clip, or NULL if there are too many */
    int opening_count;
} fk_book_clip;

typedef struct fk_book_input {
    fk_input input;
    int slot; /* for a number, its place in fk_inputs.numbers */
} fk_book_input;

typedef struct fk_book_rule {
    fk_rule rule;
    int target; /* the first rule with the same `to`: a small number that stands for that clip */
    uint32_t inputs; /* a bit for each input that the rule tests */
    fk_guard tests;  /* as many of the tests as one guard can express */
    bool has_other_tests;
} fk_book_rule;

typedef struct fk_book_layer {
    fk_layer_plan layer;
    int next; /* the next layer of the same choice, or FK_NONE */
} fk_book_layer;

typedef struct fk_book_choice {
    int first_layer, last_layer;
} fk_book_choice;

typedef struct fk_book_slot {
    fk_slot slot;
    FK_LIST(const char *) names;
    FK_LIST(fk_book_choice) choices;
    fk_names numbers;
} fk_book_slot;

typedef struct fk_book_png {
    const void *bytes;
    size_t size;
} fk_book_png;

struct fk_book {
    fk_tables tables; /* must come first, where the inline calls look for it */
    fk_arena arena;   /* owns this struct, the parts and all else in a whole book */
    const fk_book *whole;
    FK_LIST(fk_book *) parts;
    fk_names part_names;
    const char *name;  /* of a part */
    int first_drawing; /* of a part, among the whole book's */

    fk_time tick;
    FK_LIST(fk_page) pages;
    FK_LIST(fk_book_png) pngs; /* by page, up to the last that a .fkb left undecoded */
    FK_LIST(fk_drawing) drawings;
    fk_outline *outlines; /* one for each drawing */
    FK_LIST(fk_step) steps;
    FK_LIST(fk_book_clip) clips;
    FK_LIST(const char *) events;
    FK_LIST(fk_book_input) inputs;
    FK_LIST(fk_book_rule) rules;
    fk_rule_list common_rules; /* the rules that apply to every clip */
    FK_LIST(fk_book_slot) slots;
    FK_LIST(fk_book_layer) layers;
    int base_slot; /* FK_NONE if the book has no skins */
    fk_names clip_names, event_names;
    uint32_t triggers; /* a bit for each input that is one */
    uint32_t buffered; /* a bit for each trigger that has a buffer */

    /* Indexes into fk_inputs.numbers, after the book's own numbers. Each is FK_NONE if it is
     * unused. */
    int buffer_slot, chance_slot;
};

/* Unchecked: the clip must exist. */
static inline const fk_step *fk_clip_steps(const fk_book *book, int clip) {
    return &book->steps.items[book->clips.items[clip].first_step];
}

/* How many steps a clip has over all its own facings. A clip with none counts as one facing. */
static inline int fk_clip_own_steps(const fk_book *book, int clip) {
    const fk_book_clip *found = &book->clips.items[clip];
    return found->clip.step_count * FK_MAX(found->own_facings, 1);
}

/* How many entries the `drawings` of a layer has. */
static inline int fk_layer_table_size(const fk_book *book, const fk_layer_plan *layer) {
    return layer->drawings ? layer->count * FK_MAX(book->clips.items[layer->clip].own_facings, 1)
                           : 0;
}

/* The same step as seen from another of its clip's facings. */
static inline const fk_step *fk_step_turned(const fk_book *book, const fk_step *step, int facing) {
    return step +
           (ptrdiff_t)(facing - step->facing) * book->clips.items[step->clip].clip.step_count;
}

/* The facing whose drawings a step shows, which for a mirrored facing is another one. */
static inline int fk_step_drawn_facing(const fk_book *book, const fk_step *step) {
    const fk_book_clip *found = &book->clips.items[step->clip];
    bool mirrored = found->own_facings && step->facing >= found->own_facings;
    return mirrored ? found->clip.facings[step->facing].mirror_of : step->facing;
}

/* The drawing that a layer lays over one of the character's, or FK_NONE. `step` may be NULL, and
 * the layer must not be pinned. */
static inline int fk_layer_overlay(const fk_book *book, const fk_layer_plan *layer, int drawing,
                                   const fk_step *step) {
    if (!layer->drawings) {
        int frame = drawing - layer->over;
        return frame >= 0 && frame < layer->count ? layer->first + frame : FK_NONE;
    }
    if (!step || step->clip != layer->clip || step->position >= layer->count)
        return FK_NONE;
    return layer->drawings[fk_step_drawn_facing(book, step) * layer->count + step->position];
}

/* A step's movement along x (0) or y (1), flipped as the step is. */
static inline int fk_step_move(const fk_step *step, int axis) {
    int move = axis ? step->move_y : step->move_x;
    return step->flip & (axis ? FK_FLIP_Y : FK_FLIP_X) ? -move : move;
}

static inline bool fk_step_moves_smoothly(const fk_step *step) {
    return step->smooth && (step->move_x || step->move_y);
}

/* An event at time 0. */
static inline fk_event fk_event_at(fk_event_kind kind, int clip, int step) {
    return (fk_event){
        .kind = kind, .clip = clip, .step = step, .id = FK_NONE, .name = "", .from_clip = FK_NONE};
}

/* The same for one of a step's named events. */
static inline fk_event fk_named_event_at(const fk_book *book, int clip, int step, int index) {
    const fk_step *found = &fk_clip_steps(book, clip)[step];
    fk_event event = fk_event_at(FK_EVENT_NAMED, clip, step);
    event.id = found->events[index];
    event.name = book->events.items[event.id];
    if (found->event_values)
        event.values = found->event_values[index];
    return event;
}

/* Goes through the rules that apply to one clip, in the book's order. */
typedef struct fk_clip_rules {
    fk_rule_list own, common;
} fk_clip_rules;

static inline fk_clip_rules fk_clip_rules_start(const fk_book *book, int clip) {
    return (fk_clip_rules){book->clips.items[clip].rules, book->common_rules};
}

/* Takes the number of the next rule, or FK_NONE. */
static inline int fk_clip_rules_next(fk_clip_rules *rules) {
    bool own =
        rules->own.count && (!rules->common.count || *rules->own.items < *rules->common.items);
    fk_rule_list *list = own ? &rules->own : &rules->common;
    if (!list->count)
        return FK_NONE;
    list->count--;
    return *list->items++;
}

static inline bool fk_test_passes(fk_test test, int32_t value) {
    switch (test.is) {
    case FK_IS_SET:
        return value != 0;
    case FK_IS_CLEAR:
        return value == 0;
    case FK_IS_LESS:
        return value < test.value;
    case FK_IS_AT_MOST:
        return value <= test.value;
    case FK_IS_EQUAL:
        return value == test.value;
    case FK_IS_AT_LEAST:
        return value >= test.value;
    case FK_IS_MORE:
        return value > test.value;
    }
    return false;
}

/* NULL if there is no step, or it has no such point. */
const fk_point *fk_step_point(const fk_step *step, const char *name);

/* The value `angle`, brought within one turn, or 0. */
float fk_point_angle(const fk_point *point);

/* The number that a drawing of a whole book has in the innermost part that holds it. */
int fk_drawing_in_part(const fk_book *book, int drawing);

/* Orders drawings so that those that show the same pixels in the same way are equal. */
int fk_drawing_compare_stored(const fk_drawing *a, const fk_drawing *b);

/* Where the stored part of a drawing lies in the untrimmed picture. */
static inline fk_area fk_drawing_trimmed(const fk_drawing *drawing) {
    fk_area stored = drawing->area;
    bool turned = drawing->turn != FK_TURN_NONE;
    return (fk_area){drawing->trim_x, drawing->trim_y, turned ? stored.height : stored.width,
                     turned ? stored.width : stored.height};
}

/* The cosine and sine of an angle in degrees, with the same bits on every platform. */
fk_vec2 fk_direction_of(float degrees);

/* Whether two angles in degrees are the same direction, to within a hundredth of a degree. */
bool fk_angles_match(float a, float b);

fk_outline fk_outline_of(const fk_drawing *drawing, const fk_page *page);

/* Counts the whole cells in an image. Fails if the grid makes no sense or not one cell fits. */
bool fk_grid_fit(fk_grid grid, int width, int height, int *columns, int *rows, fk_error *error);

fk_area fk_grid_cell(fk_grid grid, int column, int row);

#endif
