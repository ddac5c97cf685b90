/* A builder's life, from creation to the finished book. */
#include "book/builder.h"

#include "base/text.h"
#include "base/time.h"

#include <string.h>

fk_builder *fk_builder_create(const fk_allocator *allocator, const fk_limits *limits) {
    fk_arena scratch = fk_arena_start(allocator, NULL), lasting = scratch;
    fk_builder *builder = fk_arena_take(&scratch, 1, sizeof *builder);
    fk_book *book = builder ? fk_arena_take(&lasting, 1, sizeof *book) : NULL;
    if (!book) {
        fk_arena_free(&scratch);
        return NULL;
    }
    scratch.error = lasting.error = &builder->error;
    *book = (fk_book){.arena = lasting, .tick = FK_DEFAULT_TICK};
    *builder = (fk_builder){.book = book, .scratch = scratch, .limits = fk_limits_resolve(limits)};
    return builder;
}

void fk_builder_discard(fk_builder *builder) {
    if (!builder)
        return;
    fk_book_free(builder->book);
    fk_arena_free(&builder->scratch);
}

const char *fk_builder_name(fk_builder *builder, const char *name) {
    char *copy = fk_arena_text(&builder->book->arena, name, name ? strlen(name) : 0);
    if (copy)
        fk_text_make_valid(copy);
    return copy;
}

void fk_builder_tick(fk_builder *builder, fk_time tick) {
    if (!fk_builder_ok(builder))
        return;
    if (tick <= 0 || tick > FK_MAX_HOLD)
        fk_builder_fail(builder, "a tick must take some time, and at most a day");
    builder->book->tick = tick;
}

static bool link_next_clips(fk_builder *builder) {
    for (int i = 0; i < builder->next_clips.count; i++) {
        fk_next_clip next = builder->next_clips.items[i];
        fk_clip *clip = &builder->book->clips.items[next.clip].clip;
        clip->next = fk_clip_find(builder->book, next.name);
        if (clip->next == FK_NONE)
            return fk_builder_fail(builder, "clip '%s' goes on to '%s', but there is no such clip",
                                   clip->name, next.name);
    }
    return true;
}

/* Moves a list out of scratch memory into the book's own, at its final size. */
#define SETTLE(book, list)                                                                         \
    ((book)->list.items = fk_arena_copy(&(book)->arena, (book)->list.items,                        \
                                        (size_t)(book)->list.count, sizeof *(book)->list.items))

static bool settle_lists(fk_book *book) {
    return SETTLE(book, pages) && SETTLE(book, drawings) && SETTLE(book, steps) &&
           SETTLE(book, clips) && SETTLE(book, events) && SETTLE(book, inputs) &&
           SETTLE(book, rules);
}

static bool outline_drawings(fk_book *book) {
    book->outlines = fk_arena_take(&book->arena, (size_t)book->drawings.count, sizeof(fk_outline));
    for (int i = 0; book->outlines && i < book->drawings.count; i++) {
        const fk_drawing *drawing = &book->drawings.items[i];
        book->outlines[i] = fk_outline_of(drawing, &book->pages.items[drawing->page]);
    }
    return book->outlines != NULL;
}

fk_book *fk_builder_finish(fk_builder *builder, fk_error *error) {
    if (!builder) {
        fk_fail_memory(error);
        return NULL;
    }
    fk_book *book = NULL;
    if (fk_builder_ok(builder) && link_next_clips(builder) && fk_builder_check_coverage(builder) &&
        settle_lists(builder->book) && outline_drawings(builder->book)) {
        book = builder->book;
        book->arena.error = NULL;
        builder->book = NULL;
    } else if (error) {
        *error = builder->error;
    }
    fk_builder_discard(builder);
    return book;
}

static void copy_clip(fk_builder *builder, const fk_book *book, int number) {
    const fk_clip *clip = fk_clip_get(book, number), *next = fk_clip_get(book, clip->next);
    fk_clip_plan plan = {.name = clip->name,
                         .count = clip->step_count,
                         .steps = fk_clip_steps(book, number),
                         .once = clip->loop_from == FK_NONE,
                         .intro = FK_MAX(clip->loop_from, 0),
                         .then = next ? next->name : NULL};
    fk_builder_clip_with(builder, &plan, (fk_clip_extras){.own_positions = true});
}

bool fk_builder_copy_animation(fk_builder *builder, const fk_book *book) {
    fk_builder_tick(builder, book->tick);
    for (int i = 0; i < book->events.count; i++)
        fk_builder_event(builder, fk_event_name(book, i));
    for (int i = 0; i < book->clips.count; i++)
        copy_clip(builder, book, i);
    for (int i = 0; i < book->inputs.count; i++)
        fk_builder_input(builder, fk_input_get(book, i)->name, fk_input_get(book, i)->kind);
    for (int i = 0; i < book->rules.count; i++)
        fk_builder_rule(builder, fk_rule_get(book, i));
    return fk_builder_ok(builder);
}
