/* Takes a finished book apart again, so that a .flick or options can change it. */
#include "document/draft.h"

#include <string.h>

static fk_image *import_page(fk_loader *loader, const fk_book *book, int number) {
    const fk_page *page = fk_page_get(book, number);
    fk_image *image = fk_loader_new_image(loader, page->width, page->height);
    if (!image || !fk_loader_spend(loader, (int64_t)strlen(page->name)) ||
        !(loader->measuring || fk_page_read(book, number, image->pixels, &loader->error)))
        return NULL;
    image->name = page->name;
    return image;
}

bool fk_import_frames(fk_loader *loader, const fk_book *book, fk_source *source) {
    fk_image **images =
        fk_arena_take(&loader->arena, (size_t)book->pages.count, sizeof(fk_image *));
    for (int i = 0; images && i < book->drawings.count; i++) {
        const fk_drawing *drawing = fk_drawing_get(book, i);
        fk_image **image = &images[drawing->page];
        if ((!*image && !(*image = import_page(loader, book, drawing->page))) ||
            !fk_source_add_frame(loader, source, (fk_frame){.image = *image, .drawing = *drawing}))
            return false;
    }
    return images != NULL;
}

static bool import_step(fk_loader *loader, const fk_stock *stock, fk_step *step) {
    int *events = fk_loader_take(loader, (size_t)step->event_count, sizeof *events);
    for (int i = 0; events && i < step->event_count; i++) {
        const char *name = fk_event_name(stock->source.book, step->events[i]);
        if (!fk_loader_spend(loader, (int64_t)strlen(name)))
            return false;
        events[i] = fk_builder_event(loader->builder, name);
    }
    step->events = events;
    step->drawing += stock->first;
    step->in_ticks &= stock->source.book->tick == loader->builder->book->tick;
    if (stock->options.hold) {
        step->hold = stock->options.hold;
        step->in_ticks = stock->options.in_ticks;
    }
    return events && fk_loader_check_builder(loader);
}

static const char *prefixed_name(fk_loader *loader, const fk_stock *stock, int clip) {
    return fk_loader_print(loader, "%s%s", stock->options.prefix ? stock->options.prefix : "",
                           fk_clip_get(stock->source.book, clip)->name);
}

static bool import_clip(fk_draft *draft, const fk_stock *stock, int number) {
    fk_loader *loader = draft->loader;
    const fk_clip *clip = fk_clip_get(stock->source.book, number);
    fk_clip_draft copy = {.plan = {.name = prefixed_name(loader, stock, number),
                                   .count = clip->step_count,
                                   .once = clip->loop_from == FK_NONE,
                                   .intro = FK_MAX(clip->loop_from, 0)},
                          .extras.own_positions = true};
    if (!copy.plan.name || !(copy.steps = fk_draft_take_steps(draft, clip->step_count)) ||
        (clip->next != FK_NONE && !(copy.plan.then = prefixed_name(loader, stock, clip->next))))
        return false;
    for (int i = 0; i < clip->step_count; i++) {
        copy.steps[i] = *fk_step_get(stock->source.book, number, i);
        if (!import_step(loader, stock, &copy.steps[i]))
            return false;
    }
    return fk_draft_add_clip(draft, copy);
}

/* Books share an input that has the same name and kind. */
static int import_input(fk_builder *builder, const fk_input *input) {
    int known = fk_input_find(builder->book, input->name);
    if (known != FK_NONE && fk_input_get(builder->book, known)->kind == input->kind)
        return known;
    return fk_builder_input(builder, input->name, input->kind);
}

static bool import_rule(fk_draft *draft, fk_rule rule, int first_clip, const int *inputs) {
    fk_arena *arena = &draft->loader->arena;
    int *from = fk_loader_take(draft->loader, (size_t)rule.from_count, sizeof *from);
    fk_test *tests = fk_loader_take(draft->loader, (size_t)rule.test_count, sizeof *tests);
    if (!from || !tests || !fk_loader_spend(draft->loader, sizeof(fk_rule_draft)))
        return false;
    for (int i = 0; i < rule.from_count; i++)
        from[i] = rule.from[i] + first_clip;
    for (int i = 0; i < rule.test_count; i++) {
        tests[i] = rule.tests[i];
        tests[i].input = inputs[tests[i].input];
    }
    rule.from = from;
    rule.tests = tests;
    rule.to += first_clip;
    return FK_PUSH(arena, &draft->rules, (fk_rule_draft){rule, draft->loader->line});
}

bool fk_import_clips(fk_draft *draft, const fk_stock *stock) {
    const fk_book *book = stock->source.book;
    int first_clip = draft->clips.count, inputs[FK_MAX_INPUTS] = {0};
    for (int i = 0; i < book->clips.count; i++)
        if (!import_clip(draft, stock, i))
            return false;
    for (int i = 0; i < book->inputs.count; i++)
        inputs[i] = import_input(draft->loader->builder, fk_input_get(book, i));
    for (int i = 0; i < book->rules.count; i++)
        if (!import_rule(draft, *fk_rule_get(book, i), first_clip, inputs))
            return false;
    return fk_loader_check_builder(draft->loader);
}
