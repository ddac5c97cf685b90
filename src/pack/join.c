/* Carries the clips, events, inputs and rules of several books over into one. */
#include "base/time.h"
#include "pack/pack.h"

#include <string.h>

/* Where one part's things are in the joined book. */
typedef struct joiner {
    fk_builder *builder;
    const fk_part *part;
    int first_drawing, first_clip;
    int inputs[FK_MAX_INPUTS];
} joiner;

const char *fk_part_name(fk_builder *builder, const fk_part *part, const char *name) {
    size_t before = strlen(part->prefix), size = strlen(name) + 1;
    char *whole = fk_arena_take(&builder->scratch, before + size, 1);
    if (whole) {
        memcpy(whole, part->prefix, before);
        memcpy(whole + before, name, size);
    }
    return whole;
}

bool fk_part_blame(fk_builder *builder, const fk_part *part) {
    fk_error *error = &builder->error;
    return part->origin && fk_fail(error, error->status, "%s: %s", part->origin, error->message);
}

/* Holds are times, so the tick changes none of them. A book with the default has no opinion. */
static void join_ticks(const fk_pack_job *job, fk_builder *builder) {
    const fk_part *stating = NULL;
    for (const fk_part *part = job->parts; part < job->parts + job->part_count; part++) {
        if (part->book->tick == FK_DEFAULT_TICK)
            continue;
        if (!stating)
            fk_builder_tick(builder, (stating = part)->book->tick);
        else if (part->book->tick != stating->book->tick)
            fk_warn(&job->options->load, FK_WARNING_MISTAKE,
                    "%s: its tick differs from that of %s, which the book takes; "
                    "every step keeps its time",
                    part->origin, stating->origin);
    }
}

static bool renumber_step(joiner *j, fk_step *step) {
    step->drawing += j->first_drawing;
    step->in_ticks &= j->part->book->tick == j->builder->book->tick;
    if (!step->event_count)
        return true;
    int *events = fk_arena_take(&j->builder->scratch, (size_t)step->event_count, sizeof *events);
    for (int i = 0; events && i < step->event_count; i++)
        events[i] = fk_builder_event(j->builder, fk_event_name(j->part->book, step->events[i]));
    step->events = events;
    return events != NULL;
}

static bool check_clash(joiner *j, const fk_pack_job *job, const char *name) {
    int known = fk_clip_find(j->builder->book, name);
    if (known == FK_NONE)
        return true;
    const fk_part *owner = job->parts;
    for (; known >= owner->book->clips.count; owner++)
        known -= owner->book->clips.count;
    if (strcmp(owner->origin, j->part->origin) == 0)
        return fk_builder_fail(j->builder, "it is among the inputs twice");
    return fk_builder_fail(j->builder,
                           "its clip '%s' clashes with one from %s; rename one file or, if one is "
                           "an export of the other, move it away or name only the inputs wanted",
                           name, owner->origin);
}

static bool join_clip(joiner *j, const fk_pack_job *job, int number) {
    const fk_book *book = j->part->book;
    const fk_clip *clip = fk_clip_get(book, number), *next = fk_clip_get(book, clip->next);
    fk_step *steps = fk_arena_copy(&j->builder->scratch, fk_clip_steps(book, number),
                                   (size_t)clip->step_count, sizeof *steps);
    fk_clip_plan plan = {.name = fk_part_name(j->builder, j->part, clip->name),
                         .count = clip->step_count,
                         .steps = steps,
                         .once = clip->loop_from == FK_NONE,
                         .intro = FK_MAX(clip->loop_from, 0),
                         .then = next ? fk_part_name(j->builder, j->part, next->name) : NULL};
    bool ok = fk_builder_ok(j->builder) && check_clash(j, job, plan.name);
    for (int i = 0; ok && i < plan.count; i++)
        ok = renumber_step(j, &steps[i]);
    return ok && fk_builder_clip_with(j->builder, &plan, (fk_clip_extras){.own_positions = true}) !=
                     FK_NONE;
}

static bool join_input(joiner *j, int number) {
    const fk_input *input = fk_input_get(j->part->book, number);
    int known = fk_input_find(j->builder->book, input->name);
    if (known != FK_NONE && fk_input_get(j->builder->book, known)->kind != input->kind)
        return fk_builder_fail(j->builder,
                               "its input '%s' is of another kind in an earlier file; rename one",
                               input->name);
    j->inputs[number] =
        known != FK_NONE ? known : fk_builder_input(j->builder, input->name, input->kind);
    return fk_builder_ok(j->builder);
}

/* Among other books, a rule from every clip must list its own book's. */
static bool join_rule(joiner *j, fk_rule rule, bool alone) {
    fk_arena *scratch = &j->builder->scratch;
    int count = rule.from_count || alone ? rule.from_count : j->part->book->clips.count;
    int *from = fk_arena_take(scratch, (size_t)count, sizeof *from);
    fk_test *tests = fk_arena_copy(scratch, rule.tests, (size_t)rule.test_count, sizeof *tests);
    if (!from || !tests)
        return false;
    for (int i = 0; i < count; i++)
        from[i] = j->first_clip + (rule.from_count ? rule.from[i] : i);
    for (int i = 0; i < rule.test_count; i++)
        tests[i].input = j->inputs[tests[i].input];
    rule.from = from;
    rule.from_count = count;
    rule.tests = tests;
    rule.to += j->first_clip;
    return fk_builder_rule(j->builder, &rule) != FK_NONE;
}

static bool join_part(joiner *j, const fk_pack_job *job) {
    const fk_book *book = j->part->book;
    bool ok = true;
    for (int i = 0; ok && i < book->events.count; i++)
        ok = fk_builder_event(j->builder, fk_event_name(book, i)) != FK_NONE;
    for (int i = 0; ok && i < book->clips.count; i++)
        ok = join_clip(j, job, i);
    for (int i = 0; ok && i < book->inputs.count; i++)
        ok = join_input(j, i);
    for (int i = 0; ok && i < book->rules.count; i++)
        ok = join_rule(j, *fk_rule_get(book, i), job->part_count == 1);
    return ok;
}

bool fk_pack_join(const fk_pack_job *job, fk_builder *builder) {
    join_ticks(job, builder);
    joiner j = {.builder = builder};
    for (j.part = job->parts; j.part < job->parts + job->part_count; j.part++) {
        if (!join_part(&j, job))
            return fk_part_blame(builder, j.part);
        j.first_drawing += j.part->book->drawings.count;
        j.first_clip += j.part->book->clips.count;
    }
    return true;
}
