/* Starting and finishing a book or a part, and copying one. */
#include "book/builder.h"

#include "base/text.h"
#include "base/time.h"

#include <string.h>

/* A pack of packs has parts within parts, and each level holds its own copy of the drawings. */
enum { MOST_PART_LEVELS = 8 };

/* How many events, boxes, points, values and entries of layers a book may hold for each step that
 * its limits allow. */
enum { DETAILS_A_STEP = 4 };

/* The book is allocated in the arena `home`, and then takes that arena over. */
static fk_builder *start_builder(fk_arena *home, const fk_limits *limits) {
    fk_arena scratch = fk_arena_start(&home->allocator, home->error);
    fk_builder *builder = fk_arena_take(&scratch, 1, sizeof *builder);
    fk_book *book = builder ? fk_arena_take(home, 1, sizeof *book) : NULL;
    if (!book) {
        fk_arena_free(&scratch);
        return NULL;
    }
    *book = (fk_book){.arena = *home, .whole = book, .base_slot = FK_NONE, .tick = FK_DEFAULT_TICK};
    *builder = (fk_builder){.book = book, .scratch = scratch, .limits = fk_limits_resolve(limits)};
    builder->scratch.error = book->arena.error = &builder->error;
    return builder;
}

fk_builder *fk_builder_create(const fk_allocator *allocator, const fk_limits *limits) {
    fk_arena home = fk_arena_start(allocator, NULL);
    return start_builder(&home, limits);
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

const char *fk_builder_shared_name(fk_builder *builder, const char *name) {
    int known = fk_names_find(&builder->label_names, name);
    if (known != FK_NONE)
        return builder->labels.items[known];
    const char *copy = fk_builder_name(builder, name);
    bool kept =
        copy && FK_PUSH(&builder->scratch, &builder->labels, copy) &&
        fk_names_set(&builder->label_names, &builder->scratch, copy, builder->labels.count - 1);
    return kept ? copy : NULL;
}

void *fk_builder_copy(fk_builder *builder, const void *items, int count, size_t size) {
    return count ? fk_arena_copy(&builder->book->arena, items, (size_t)count, size) : NULL;
}

bool fk_builder_admit_details(fk_builder *builder, int64_t count) {
    long long most = (long long)builder->limits.steps * DETAILS_A_STEP;
    builder->details += count;
    return builder->details <= most ||
           fk_fail(&builder->error, FK_ERROR_LIMIT,
                   "the book goes past the limit of %lld events, boxes and points", most);
}

void fk_builder_tick(fk_builder *builder, fk_time tick) {
    if (!fk_builder_ok(builder))
        return;
    if (tick <= 0 || tick > FK_MAX_HOLD)
        fk_builder_fail(builder, "a tick must last longer than 0, and at most a day");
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
    return SETTLE(book, drawings) && SETTLE(book, steps) && SETTLE(book, clips) &&
           SETTLE(book, events) && SETTLE(book, inputs) && SETTLE(book, rules) &&
           SETTLE(book, layers);
}

static bool outline_drawings(fk_book *book) {
    book->outlines = fk_arena_take(&book->arena, (size_t)book->drawings.count, sizeof(fk_outline));
    for (int i = 0; book->outlines && i < book->drawings.count; i++) {
        const fk_drawing *drawing = &book->drawings.items[i];
        book->outlines[i] = fk_outline_of(drawing, &book->pages.items[drawing->page]);
    }
    return book->outlines != NULL;
}

/* A step with a pivot of its own is placed by a copy of its drawing that has that pivot. */
static bool anchor_steps(fk_book *book) {
    for (int i = 0; i < book->steps.count; i++) {
        fk_step *step = &book->steps.items[i];
        step->anchor = &book->drawings.items[step->drawing];
        if (!step->has_pivot)
            continue;
        fk_drawing *anchor = fk_arena_copy(&book->arena, step->anchor, 1, sizeof *anchor);
        if (!anchor)
            return false;
        anchor->has_pivot = true;
        anchor->pivot = step->pivot;
        step->anchor = anchor;
    }
    return true;
}

/* Finishes everything that a part does not share with the whole book. */
static bool complete(fk_builder *builder) {
    return fk_builder_ok(builder) && link_next_clips(builder) &&
           fk_builder_reserve_numbers(builder) && settle_lists(builder->book) &&
           outline_drawings(builder->book) && anchor_steps(builder->book) &&
           fk_build_tables(builder->book);
}

static bool share_pages(fk_book *book) {
    if (!SETTLE(book, pages))
        return false;
    for (int i = 0; i < book->parts.count; i++) {
        book->parts.items[i]->pages = book->pages;
        book->parts.items[i]->pngs = book->pngs;
    }
    return true;
}

fk_book *fk_builder_finish(fk_builder *builder, fk_error *error) {
    if (!builder) {
        fk_fail_memory(error);
        return NULL;
    }
    fk_book *book = NULL;
    if (fk_builder_ok(builder) && fk_builder_check_coverage(builder) && complete(builder) &&
        share_pages(builder->book)) {
        book = builder->book;
        book->arena.error = NULL;
        builder->book = NULL;
    } else if (error) {
        *error = builder->error;
    }
    fk_builder_discard(builder);
    return book;
}

static bool admit_part(fk_builder *whole, const char *name, int first, int count) {
    int drawings = whole->book->drawings.count;
    if (!*name || first < 0 || count < 0 || count > drawings - first)
        return fk_builder_fail(whole, "a part needs a name, and drawings that the book has");
    whole->part_drawings += FK_MAX(count, 1);
    return whole->part_drawings <= (int64_t)FK_MAX(drawings, 1) * MOST_PART_LEVELS ||
           fk_fail(&whole->error, FK_ERROR_LIMIT,
                   "the book goes past the limit of %d parts within parts", MOST_PART_LEVELS);
}

static void take_drawings(fk_builder *part, const fk_drawing *drawings, int count) {
    fk_book *book = part->book;
    size_t length = strlen(book->name);
    if (!FK_RESERVE(&part->scratch, &book->drawings, count))
        return;
    for (int i = 0; i < count; i++) {
        fk_drawing drawing = drawings[i];
        if (strncmp(drawing.name, book->name, length) == 0 && drawing.name[length] == '/')
            drawing.name += length + 1;
        book->drawings.items[book->drawings.count++] = drawing;
    }
}

/* The part borrows the whole book's arena while it is built, so it needs no freeing of its own. */
fk_builder *fk_builder_begin_part(fk_builder *whole, const char *name, int first, int count) {
    name = fk_builder_ok(whole) ? fk_builder_name(whole, name) : NULL;
    if (!name || !admit_part(whole, name, first, count))
        return NULL;
    fk_builder *part = start_builder(&whole->book->arena, &whole->limits);
    if (!part)
        return NULL;
    part->book->whole = whole->book;
    part->book->name = name;
    part->book->first_drawing = first;
    part->book->pages = whole->book->pages;
    if (count)
        take_drawings(part, &whole->book->drawings.items[first], count);
    return part;
}

bool fk_builder_end_part(fk_builder *whole, fk_builder *part) {
    if (!part)
        return false;
    fk_book *book = whole->book, *added = part->book;
    if (!complete(part))
        whole->error = part->error;
    book->arena = added->arena;
    book->arena.error = &whole->error;
    added->arena = fk_arena_start(&book->arena.allocator, NULL);
    fk_builder_discard(part);

    /* Of two parts with one name, the first is found. */
    return fk_builder_ok(whole) &&
           (fk_book_part(book, added->name) ||
            fk_names_set(&book->part_names, &book->arena, added->name, book->parts.count)) &&
           FK_PUSH(&book->arena, &book->parts, added);
}

fk_clip_plan fk_plan_of_clip(const fk_book *book, int number, float *angles) {
    const fk_clip *clip = fk_clip_get(book, number), *next = fk_clip_get(book, clip->next);
    int facings = book->clips.items[number].own_facings;
    for (int i = 0; i < facings; i++)
        angles[i] = clip->facings[i].angle;
    return (fk_clip_plan){.name = clip->name,
                          .count = clip->step_count,
                          .steps = fk_clip_steps(book, number),
                          .once = clip->loop_from == FK_NONE,
                          .intro = FK_MAX(clip->loop_from, 0),
                          .then = next ? next->name : NULL,
                          .facings = angles,
                          .facing_count = facings,
                          .values = clip->values};
}

static const fk_step *edited_steps(fk_builder *builder, const fk_book *book, int clip,
                                   fk_steps_editor *edit, void *user) {
    const fk_step *steps = fk_clip_steps(book, clip);
    if (!edit || !fk_builder_ok(builder))
        return steps;
    fk_step *copy = fk_arena_copy(&builder->scratch, steps, (size_t)fk_clip_own_steps(book, clip),
                                  sizeof *copy);
    if (copy)
        edit(user, &builder->scratch, book, clip, copy);
    return copy;
}

bool fk_builder_copy_animation(fk_builder *builder, const fk_book *book) {
    return fk_builder_copy_edited_animation(builder, book, NULL, NULL);
}

bool fk_builder_copy_edited_animation(fk_builder *builder, const fk_book *book,
                                      fk_steps_editor *edit, void *user) {
    fk_builder_tick(builder, book->tick);
    for (int i = 0; i < book->events.count; i++)
        fk_builder_event(builder, fk_event_name(book, i));
    for (int i = 0; i < book->clips.count; i++) {
        float angles[FK_MAX_FACINGS];
        fk_clip_plan plan = fk_plan_of_clip(book, i, angles);
        plan.steps = edited_steps(builder, book, i, edit, user);
        fk_builder_clip_with(builder, &plan, (fk_clip_extras){.own_positions = true});
    }
    for (int i = 0; i < book->slots.count; i++)
        fk_builder_slot(builder, fk_slot_get(book, i)->name);
    for (int i = 0; i < book->layers.count; i++)
        fk_builder_layer(builder, &book->layers.items[i].layer);
    for (int i = 0; i < book->inputs.count; i++)
        fk_builder_copy_input(builder, fk_input_get(book, i));
    for (int i = 0; i < book->rules.count; i++)
        fk_builder_rule(builder, fk_rule_get(book, i));
    for (int i = 0; i < book->parts.count; i++) {
        const fk_book *part = book->parts.items[i];
        fk_builder *copy =
            fk_builder_begin_part(builder, part->name, part->first_drawing, part->drawings.count);
        fk_builder_copy_edited_animation(copy, part, edit, user);
        fk_builder_end_part(builder, copy);
    }
    return fk_builder_ok(builder);
}
