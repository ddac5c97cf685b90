#include "formats/draft.h"

#include "formats/sequences.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYS = 255 };

fk_step *fk_draft_take_steps(fk_draft *draft, int64_t count) {
    fk_loader *loader = draft->loader;
    int limit = loader->options.limits.steps;
    if (count > limit - draft->steps) {
        fk_fail(&loader->error, FK_ERROR_LIMIT, "past the limit of %d steps", limit);
        return NULL;
    }
    draft->steps += count;
    return fk_arena_take(&loader->arena, (size_t)count, sizeof(fk_step));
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

static bool add_tag_clip(fk_draft *draft, const fk_stock *stock, const fk_tag *tag,
                         fk_nesting nesting) {
    fk_span span = tag->span;
    int count = tag->frames ? tag->count : span.last - span.first + 1;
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
    const char *unused = name;
    int count = FK_MAX(fk_names_find(uses, name), 1);
    while (unused && fk_names_find(uses, unused) != FK_NONE)
        unused = fk_loader_print(loader, "%s.%d", name, ++count);
    if (!unused || !fk_names_set(uses, &loader->arena, unused, 1) ||
        !fk_names_set(uses, &loader->arena, name, count))
        return NULL;
    if (unused != name)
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
    for (int row = 0; stock->rows > 1 && row < stock->rows; row++) {
        int first = row * stock->columns;
        fk_span span = {.first = first,
                        .last = first + fk_stock_filled(stock, first, stock->columns) - 1};
        if (!add_default_clip(draft, stock, fk_loader_print(draft->loader, "row%d", row), span))
            return false;
    }
    int plays = stock->source.plays;
    fk_span all = {.last = stock->source.frames.count - 1,
                   .passes = plays > MOST_PLAYS ? 0 : plays};
    return names_all(&stock->source) || add_default_clip(draft, stock, "all", all);
}

static bool fill_builder(fk_draft *draft) {
    fk_loader *loader = draft->loader;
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
