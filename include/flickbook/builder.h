/* Builds a book in code.
 *
 * Each call copies what it is given, and returns the number of what it added. After the first
 * failure all of them return FK_NONE and fk_builder_finish reports it, so check only that. */
#ifndef FLICKBOOK_BUILDER_H
#define FLICKBOOK_BUILDER_H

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
} fk_clip_plan;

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

FK_API int fk_builder_input(fk_builder *builder, const char *name, fk_input_kind kind);

/* Its clips and inputs must be there already. Of the rules that hold, the first added wins. */
FK_API int fk_builder_rule(fk_builder *builder, const fk_rule *rule);

FK_END_C
#endif
