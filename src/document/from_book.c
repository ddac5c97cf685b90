/* Turning a book back into a document, so that it can be changed or joined with others. */
#include "document/document.h"

#include <stdlib.h>

/* The steps stay the book's own. They are copied when the document is appended. */
static bool read_clip(fk_document *document, const fk_book *book, int number) {
    float *angles =
        fk_context_take(document->context, book->clips.items[number].own_facings, sizeof *angles);
    if (!angles)
        return false;
    fk_document_clip added = {.plan = fk_plan_of_clip(book, number, angles),
                              .extras.own_positions = true};
    added.steps = (fk_step *)added.plan.steps;
    return fk_document_add_clip(document, added);
}

static bool read_part(fk_document *whole, const fk_book *part, fk_image *const *pages) {
    fk_document *document = fk_document_create(whole->context);
    return document && fk_document_from_book(document, part, pages) &&
           FK_PUSH(&whole->context->arena, &whole->parts,
                   (fk_document_part){part->name, part->first_drawing, document});
}

bool fk_document_from_book(fk_document *document, const fk_book *book, fk_image *const *pages) {
    fk_arena *arena = &document->context->arena;
    document->complete = true;
    document->tick = fk_book_tick(book);
    bool ok = true;
    for (int i = 0; ok && i < fk_drawing_count(book); i++) {
        const fk_drawing *drawing = fk_drawing_get(book, i);
        ok = fk_document_add_frame(document, (fk_frame){pages[drawing->page], *drawing, {0}});
    }
    for (int i = 0; ok && i < fk_event_count(book); i++)
        ok = fk_document_add_event(document, fk_event_name(book, i)) != FK_NONE;
    for (int i = 0; ok && i < fk_clip_count(book); i++)
        ok = read_clip(document, book, i);
    for (int i = 0; ok && i < fk_slot_count(book); i++)
        ok = fk_document_add_slot(document, fk_slot_get(book, i)->name) != FK_NONE;
    for (int i = 0; ok && i < book->layers.count; i++)
        ok = fk_document_add_layer(document,
                                   (fk_document_layer){.layer = book->layers.items[i].layer});
    for (int i = 0; ok && i < fk_input_count(book); i++)
        ok = fk_document_add_input(document, (fk_document_input){.input = *fk_input_get(book, i)});
    for (int i = 0; ok && i < fk_rule_count(book); i++)
        ok = FK_PUSH(arena, &document->rules, (fk_document_rule){.rule = *fk_rule_get(book, i)});
    for (int i = 0; ok && i < book->parts.count; i++)
        ok = read_part(document, book->parts.items[i], pages);
    return ok;
}

static bool unrolls_to(const fk_clip_plan *plan, const fk_document_clip *clip, fk_arena *arena) {
    fk_unrolled order;
    if (!fk_unroll(plan, (fk_nesting){0}, 0, clip->plan.count, arena, &order) ||
        order.positions.count != clip->plan.count)
        return false;
    for (int i = 0; i < clip->plan.count; i++)
        if (order.positions.items[i] != clip->steps[i].position)
            return false;
    return true;
}

/* A clip that ends has an introduction only if the frames after it play more than once. */
static int find_intro(const fk_document_clip *clip, int positions) {
    if (!clip->plan.once)
        return clip->plan.intro;
    int intro = positions, first = clip->steps[0].position;
    for (int i = positions; i < clip->plan.count; i++)
        intro = FK_MIN(intro, abs(clip->steps[i].position - first));
    return intro < positions ? intro : 0;
}

static fk_clip_plan guess_plan(const fk_document_clip *clip, int positions, bool pingpong) {
    fk_clip_plan plan = clip->plan;
    plan.count = positions;
    plan.reverse = clip->steps[0].position != 0;
    plan.pingpong = pingpong;
    plan.intro = FK_MIN(find_intro(clip, positions), positions - 1);
    int pass = FK_MAX(positions - plan.intro - pingpong, 1);
    int passes = (clip->plan.count - plan.intro - pingpong) / pass;
    if (plan.once && passes != 1 + pingpong) {
        plan.once = false;
        plan.passes = FK_MAX(passes, 1);
    }
    return plan;
}

bool fk_document_roll_up(fk_document *document, fk_document_clip *clip) {
    fk_context *context = document->context;
    int last = 0;
    for (int i = 0; clip->extras.own_positions && i < clip->plan.count; i++)
        last = FK_MAX(last, clip->steps[i].position);
    if (!clip->extras.own_positions || last >= clip->plan.count || clip->plan.reverse ||
        clip->plan.pingpong || clip->plan.passes)
        return true;
    fk_error failure = {0};
    fk_arena arena = fk_arena_start(&context->options.allocator, &failure);
    fk_clip_plan plan;
    bool found = false;
    for (int pingpong = 0; pingpong < 2 && !found && failure.status != FK_ERROR_MEMORY;
         pingpong++) {
        plan = guess_plan(clip, last + 1, pingpong);
        found = unrolls_to(&plan, clip, &arena);
    }
    fk_arena_free(&arena);
    if (!found)
        return failure.status != FK_ERROR_MEMORY || fk_fail_memory(&context->error);
    fk_step *steps = fk_arena_take(&context->arena,
                                   (size_t)plan.count * (size_t)fk_clip_sides(clip), sizeof *steps);
    for (int i = 0; steps && i < fk_clip_step_total(clip); i++)
        steps[i / clip->plan.count * plan.count + clip->steps[i].position] = clip->steps[i];
    clip->plan = plan;
    clip->steps = steps;
    clip->shares_steps = false;
    clip->extras.own_positions = false;
    return steps != NULL;
}
