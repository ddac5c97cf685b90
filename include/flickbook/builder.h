/* Builds a book in code.
 *
 * Each call copies what it is given, and returns the number of what it added. After the first
 * failure all of them return FK_NONE and fk_builder_finish reports it, so check only that. */
#ifndef FLICKBOOK_BUILDER_H
#define FLICKBOOK_BUILDER_H

#include "outfit.h"
#include "rules.h"

FK_BEGIN_C

typedef struct fk_builder fk_builder;

/* A clip as an animator would state it. It loops unless it has `once`, `passes` or `then`. */
typedef struct fk_clip_plan {
    const char *name;
    int count;            /* frames, taken from the first of these three that is given: */
    const fk_step *steps; /*   whole steps, whose `position` and `start` are ignored */
    const int *drawings;  /*   drawings in any order */
    int first;            /*   a run of drawings from this one */
    fk_time hold;         /* for frames with none of their own; 100 ms if 0 */
    fk_flip flip;
    bool reverse;
    bool pingpong; /* there and back, showing the turning frames once */
    bool once;     /* one pass; with pingpong, there and back */
    int passes;    /* a ping-pong pass is one direction */
    int intro;     /* this many frames play only before the first pass */
    const char *then;

    /* A clip that is drawn from several sides lists their angles, in degrees clockwise from the
     * right. `steps` or `drawings` then holds `count` frames for each facing in turn, and the first
     * facing gives all of them their holds, events, movement and values. */
    const float *facings;
    int facing_count;

    fk_values values;
} fk_clip_plan;

/* Pictures that one choice of a slot adds to a character. The layers of a choice add up. A drawing
 * of another size than the character's is centred on it. */
typedef struct fk_layer_plan {
    int slot; /* from fk_builder_slot */
    const char *choice;

    /* Usually, `count` drawings from `first` go with as many of the character's, from `over`. */
    int first, count, over;

    /* With `drawings`, the layer is for one clip. For each of that clip's own facings in turn, it
     * holds a drawing or FK_NONE for each of `count` positions. */
    const int *drawings;
    int clip;

    /* With `point`, the drawing `first` is pinned by its pivot to the point of that name. Unless
     * `count` is 0, it shows only on so many of the character's drawings, from `over`. */
    const char *point;

    bool behind; /* It goes under the character always, */
    const float
        *behind_angles; /* or only for the facings at these angles, and their mirror images. */
    int behind_angle_count;
} fk_layer_plan;

/* NULL if memory runs out, which the other calls take as a builder that has failed. */
FK_API fk_builder *fk_builder_create(const fk_allocator *allocator, const fk_limits *limits);

/* Frees the builder, whatever happens. The caller frees the book with fk_book_free. */
FK_API fk_book *fk_builder_finish(fk_builder *builder, fk_error *error);

/* Sets what fk_book_tick gives: a 60th of a second otherwise. */
FK_API void fk_builder_tick(fk_builder *builder, fk_time tick);

FK_API int fk_builder_page(fk_builder *builder, const fk_page *page);

/* A size of 0 by 0 means untrimmed. With no name, a drawing is named after its number. */
FK_API int fk_builder_drawing(fk_builder *builder, const fk_drawing *drawing);

/* Adds a drawing for every cell of a page, row by row, and returns the first. `pivot` may be
 * NULL. A clip along row R, with C columns, has `.first = returned + R * C`. */
FK_API int fk_builder_grid(fk_builder *builder, int page, fk_grid grid, const fk_vec2 *pivot);

/* Numbers an event, for fk_step.events. A name always gives the same number. */
FK_API int fk_builder_event(fk_builder *builder, const char *name);

/* Its drawings must be there already. The clip named by `then` may come later. */
FK_API int fk_builder_clip(fk_builder *builder, const fk_clip_plan *plan);

/* Numbers a slot. A name always gives the same number. */
FK_API int fk_builder_slot(fk_builder *builder, const char *name);

/* Its slot, drawings and clip must be there already. Returns the number of its choice in the slot.
 */
FK_API int fk_builder_layer(fk_builder *builder, const fk_layer_plan *layer);

FK_API int fk_builder_input(fk_builder *builder, const char *name, fk_input_kind kind);

/* Gives a trigger a buffer, of at most FK_MAX_BUFFER. All of a book's buffers together take one of
 * its FK_MAX_NUMBERS numbers, and all of its chances take another. */
FK_API void fk_builder_buffer(fk_builder *builder, int input, fk_time buffer);

/* Its clips and inputs must be there already. Of the rules that hold, the first added wins. */
FK_API int fk_builder_rule(fk_builder *builder, const fk_rule *rule);

FK_END_C
#endif
