#include "document/draft.h"

#include "document/sequences.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYS = 255 };

static bool admit_steps(const fk_draft *draft, int64_t count) {
    int limit = draft->loader->options.limits.steps;
    return count <= limit - draft->steps ||
           fk_fail(&draft->loader->error, FK_ERROR_LIMIT, "past the limit of %d steps", limit);
}

fk_step *fk_draft_take_steps(fk_draft *draft, int64_t count) {
    if (!admit_steps(draft, count))
        return NULL;
    draft->steps += count;
    return fk_arena_take(&draft->loader->arena, (size_t)count, sizeof(fk_step));
}

bool fk_draft_add_clip(fk_draft *draft, fk_clip_draft clip) {
    fk_loader *loader = draft->loader;
    int known = fk_names_find(&draft->clip_names, clip.plan.name);
    if (known != FK_NONE)
        return fk_loader_fail(loader,
                              "line %d has a clip named '%s' too; tell them apart with `prefix`",
                              draft->clips.items[known].line, clip.plan.name);
    clip.line = loader->line;
    return fk_names_set(&draft->clip_names, &loader->arena, clip.plan.name, draft->clips.count) &&
           FK_PUSH(&loader->arena, &draft->clips, clip);
}

static int compare_spans(const void *left, const void *right) {
    const fk_tag *a = *(const fk_tag *const *)left, *b = *(const fk_tag *const *)right;
    if (a->span.first != b->span.first)
        return a->span.first - b->span.first;
    return a->span.last != b->span.last ? b->span.last - a->span.last : (a > b) - (a < b);
}

static bool find_nesting(fk_arena *arena, const fk_source *source, fk_nesting *nesting) {
    size_t room = (size_t)source->tags.count, count = 0;
    const fk_tag **ranges = fk_arena_take(arena, room, sizeof(const fk_tag *));
    fk_span *spans = fk_arena_take(arena, room, sizeof *spans);
    if (!ranges || !spans)
        return false;
    for (size_t i = 0; i < room; i++)
        if (!source->tags.items[i].frames)
            ranges[count++] = &source->tags.items[i];
    qsort(ranges, count, sizeof(const fk_tag *), compare_spans);
    for (size_t i = 0; i < count; i++)
        spans[i] = ranges[i]->span;
    *nesting = (fk_nesting){.spans = spans, .count = (int)count};
    return true;
}

static int tag_length(const fk_tag *tag) {
    return tag->frames ? tag->count : tag->span.last - tag->span.first + 1;
}

static bool add_tag_clip(fk_draft *draft, const fk_stock *stock, const fk_tag *tag,
                         fk_nesting nesting) {
    fk_span span = tag->span;
    int count = tag_length(tag);
    const char *prefix = stock->options.prefix ? stock->options.prefix : "";
    fk_clip_draft clip = {
        .plan = {.name = fk_loader_print(draft->loader, "%s%s", prefix, tag->name),
                 .count = count,
                 .reverse = span.reverse,
                 .pingpong = span.pingpong,
                 .passes = span.passes}};
    if (!clip.plan.name || !(clip.steps = fk_draft_take_steps(draft, count)))
        return false;
    for (int i = 0; i < count; i++)
        clip.steps[i] = fk_stock_step(stock, tag->frames ? tag->frames[i] : span.first + i);
    if (!tag->frames)
        clip.extras.nesting = (fk_nesting){nesting.spans, nesting.count, span.first};
    return fk_draft_add_clip(draft, clip);
}

/* `uses` counts the names that one source has used, so that a second "fall" becomes "fall.2". */
static const char *unused_name(fk_loader *loader, fk_names *uses, const char *name) {
    const char *unused = fk_unique_name(uses, &loader->arena, name, '.');
    if (unused && unused != name)
        fk_loader_warn(loader, "two clips are named '%s', so the later is '%s'", name, unused);
    return unused;
}

static bool add_tag_clips(fk_draft *draft, fk_stock *stock) {
    fk_loader *loader = draft->loader;
    fk_source *source = &stock->source;
    fk_nesting nesting;
    if ((source->group_by_name && !fk_source_tag_sequences(loader, source)) ||
        !find_nesting(&loader->arena, source, &nesting))
        return false;
    int64_t steps = 0;
    for (int i = 0; i < source->tags.count; i++)
        steps += tag_length(&source->tags.items[i]);
    if (!admit_steps(draft, steps))
        return false;
    for (int i = 0; i < source->tags.count; i++) {
        fk_tag tag = source->tags.items[i];
        tag.name = unused_name(loader, &stock->name_uses, *tag.name ? tag.name : "unnamed");
        if (!tag.name || !add_tag_clip(draft, stock, &tag, nesting))
            return false;
    }
    return true;
}

fk_stock *fk_draft_add_source(fk_draft *draft, const fk_source *source,
                              const fk_source_options *options) {
    fk_loader *loader = draft->loader;
    fk_source frames = *source;
    if (source->book && !fk_import_frames(loader, source->book, &frames))
        return NULL;
    const fk_stock *latest =
        draft->stocks.count ? draft->stocks.items[draft->stocks.count - 1] : NULL;
    int first = latest ? latest->first + latest->source.frames.count : 0;
    fk_stock *stock = fk_stock_make(loader, &frames, options, first);
    bool ok = stock && FK_PUSH(&loader->arena, &draft->stocks, stock) &&
              (source->book ? fk_import_clips(draft, stock) : add_tag_clips(draft, stock));
    return ok ? stock : NULL;
}

bool fk_draft_measure_source(fk_loader *loader, const fk_source *source,
                             const fk_source_options *options) {
    fk_source frames = *source;
    return (!source->book || fk_import_frames(loader, source->book, &frames)) &&
           fk_stock_measure(loader, &frames, options);
}

static bool add_default_clip(fk_draft *draft, fk_stock *stock, const char *name, fk_span span) {
    fk_tag tag = {.name = name ? unused_name(draft->loader, &stock->name_uses, name) : NULL,
                  .span = span};
    return tag.name && add_tag_clip(draft, stock, &tag, (fk_nesting){0});
}

/* An atlas that was packed from a book has that book's `all`, and needs no second one. */
static bool names_all(const fk_source *source) {
    for (int i = 0; i < source->tags.count; i++) {
        const fk_tag *tag = &source->tags.items[i];
        int count = tag->frames ? tag->count : tag->span.last - tag->span.first + 1;
        if (count == source->frames.count && strcmp(tag->name, "all") == 0)
            return true;
    }
    return false;
}

bool fk_draft_add_defaults(fk_draft *draft, fk_stock *stock) {
    int rows = stock->rows > 1 ? stock->rows : 0;
    int64_t steps = stock->source.frames.count;
    for (int row = 0; row < rows; row++)
        steps += fk_stock_row_length(stock, row);
    if (!admit_steps(draft, steps))
        return false;
    for (int row = 0; row < rows; row++) {
        int first = row * stock->columns;
        fk_span span = {.first = first, .last = first + fk_stock_row_length(stock, row) - 1};
        if (!add_default_clip(draft, stock, fk_loader_print(draft->loader, "row%d", row), span))
            return false;
    }
    int plays = stock->source.plays;
    fk_span all = {.last = stock->source.frames.count - 1,
                   .passes = plays > MOST_PLAYS ? 0 : plays};
    return names_all(&stock->source) || add_default_clip(draft, stock, "all", all);
}

static int64_t size_of_details(const fk_step *step) {
    size_t size = (size_t)step->event_count * sizeof *step->events;
    for (int i = 0; i < step->box_count; i++)
        size += sizeof(fk_box) + strlen(step->boxes[i].name);
    for (int i = 0; i < step->point_count; i++)
        size += sizeof(fk_point) + strlen(step->points[i].name);
    return (int64_t)size;
}

/* Unrolls a clip only to count it, so that too much is refused before the builder holds any. */
static bool count_unrolled(fk_loader *loader, const fk_clip_draft *clip, int *steps) {
    fk_arena arena = fk_arena_start(&loader->options.allocator, &loader->error);
    fk_unrolled order;
    loader->line = clip->line;
    bool ok = fk_unroll(&clip->plan, clip->extras.nesting, *steps, loader->options.limits.steps,
                        &arena, &order);
    for (int i = 0; ok && i < order.positions.count; i++)
        ok = fk_loader_spend(loader, size_of_details(&clip->steps[order.positions.items[i]]));
    *steps += order.positions.count;
    fk_arena_free(&arena);
    return ok;
}

static bool fill_builder(fk_draft *draft) {
    fk_loader *loader = draft->loader;
    int steps = 0;
    for (int i = 0; i < draft->clips.count; i++)
        if (!count_unrolled(loader, &draft->clips.items[i], &steps))
            return false;
    (void)FK_RESERVE(&loader->builder->scratch, &loader->builder->book->steps, steps);
    for (int i = 0; i < draft->stocks.count; i++) {
        loader->line = draft->stocks.items[i]->line;
        if (!fk_stock_build(loader, draft->stocks.items[i]))
            return false;
    }
    for (int i = 0; i < draft->clips.count && fk_builder_ok(loader->builder); i++) {
        fk_clip_draft *clip = &draft->clips.items[i];
        loader->line = clip->line;
        clip->plan.steps = clip->steps;
        fk_builder_clip_with(loader->builder, &clip->plan, clip->extras);
    }
    for (int i = 0; i < draft->rules.count && fk_builder_ok(loader->builder); i++) {
        loader->line = draft->rules.items[i].line;
        fk_builder_rule(loader->builder, &draft->rules.items[i].rule);
    }
    return fk_loader_check_builder(loader);
}

fk_book *fk_draft_build(fk_draft *draft) {
    if (!fill_builder(draft))
        return NULL;
    fk_builder *builder = draft->loader->builder;
    draft->loader->builder = NULL;
    draft->loader->line = 0;
    return fk_builder_finish(builder, &draft->loader->error);
}
