#include "flick/edit/plan.h"

#include "base/text.h"
#include "flick/write.h"

#include <math.h>
#include <string.h>

const char *fk_plan_print(fk_plan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = fk_arena_print_list(plan->arena, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

const char *fk_plan_keep(fk_plan *plan, fk_buffer *buffer) {
    const char *text =
        buffer->size ? fk_arena_text(plan->arena, (const char *)buffer->bytes, buffer->size) : NULL;
    if (buffer->failed)
        fk_fail_memory(plan->arena->error);
    fk_buffer_free(buffer);
    return text ? text : "";
}

const char *fk_plan_word(fk_plan *plan, const char *word) {
    fk_buffer out = fk_buffer_start(&plan->arena->allocator);
    fk_flick_put_word(&out, word);
    return fk_plan_keep(plan, &out);
}

void fk_plan_change(fk_plan *plan, fk_line_change change) {
    (void)FK_PUSH(plan->arena, &plan->changes, change);
}

bool fk_plan_check_name(fk_plan *plan, const char *name, const char *what) {
    if (!name || !*name)
        return fk_plan_refuse(plan, "%s needs a name", what);
    return (!strpbrk(name, "\r\n") && fk_text_valid_length(name, strlen(name)) == strlen(name)) ||
           fk_plan_refuse(plan, "%s needs text of one line, in UTF-8", what);
}

static float rounded_coordinate(float value) {
    return (float)(round((double)value * 1000) / 1000) + 0.0F; /* The sum turns -0 into 0. */
}

bool fk_plan_take_point(fk_plan *plan, fk_vec2 given, fk_vec2 *rounded) {
    if (!fk_is_coordinate(given.x) || !fk_is_coordinate(given.y))
        return fk_plan_refuse(plan, "that place is too far from the drawing");
    *rounded = (fk_vec2){rounded_coordinate(given.x), rounded_coordinate(given.y)};
    return true;
}

bool fk_plan_check_hold(fk_plan *plan) {
    return (plan->edit->hold > 0 && plan->edit->hold <= FK_MAX_HOLD) ||
           fk_plan_refuse(plan, "a step must take some time, and at most a day");
}

static bool check_clip(fk_plan *plan) {
    fk_document *document = plan->script->document;
    int clip = plan->edit->steps.clip;
    if (clip < 0 || clip >= document->clips.count)
        return fk_plan_refuse(plan, "choose a clip first");
    plan->clip = document->clips.items[clip].plan.name;
    return true;
}

static bool check_steps(fk_plan *plan) {
    fk_document *document = plan->script->document;
    fk_edit_steps steps = plan->edit->steps;
    if (!check_clip(plan))
        return false;
    int count = fk_position_count(document, document->clips.items[steps.clip]);
    return (steps.first >= 0 && steps.first <= steps.last && steps.last < count) ||
           fk_plan_refuse(plan, "there are no steps %d-%d: '%s' has 0-%d", steps.first, steps.last,
                          plan->clip, count - 1);
}

static bool plan_kind(fk_plan *plan) {
    switch (plan->edit->kind) {
    case FK_EDIT_ADD_CLIP:
        return fk_plan_add_clip(plan);
    case FK_EDIT_GRID:
        return fk_plan_grid(plan);
    case FK_EDIT_SOURCE_PIVOT:
        return fk_plan_source_pivot(plan);
    case FK_EDIT_PLAYBACK:
        return check_clip(plan) && fk_plan_playback(plan);
    case FK_EDIT_RENAME_CLIP:
        return check_clip(plan) && fk_plan_rename_clip(plan);
    case FK_EDIT_REMOVE_CLIP:
        return check_clip(plan) && fk_plan_remove_clip(plan);
    case FK_EDIT_ADD_STEPS:
        return check_clip(plan) && fk_plan_order(plan);
    case FK_EDIT_MOVE_STEPS:
    case FK_EDIT_REPEAT_STEPS:
    case FK_EDIT_REMOVE_STEPS:
        return check_steps(plan) && fk_plan_order(plan);
    case FK_EDIT_SET_VALUE:
    case FK_EDIT_REMOVE_VALUE:
        if (plan->edit->item.kind == FK_ITEM_CLIP)
            return check_clip(plan) && fk_plan_clip_value(plan);
        return check_steps(plan) && fk_plan_traits(plan);
    default:
        return check_steps(plan) && fk_plan_traits(plan);
    }
}

bool fk_plan_edit(fk_plan *plan) {
    plan->arena->error->status = FK_OK;
    return plan_kind(plan) && plan->arena->error->status == FK_OK;
}

/* A trait of `a` whose key does not have the same traits in `b`, or NULL. */
static const fk_trait *first_difference(fk_plan *plan, const fk_cell *a, const fk_cell *b) {
    for (const fk_trait *trait = a->traits.items; trait < FK_END(a->traits); trait++)
        if (!fk_traits_match(fk_traits_of_key(plan->arena, a, trait->key),
                             fk_traits_of_key(plan->arena, b, trait->key)))
            return trait;
    return NULL;
}

/* A line can replace most of what its clip inherits, but cannot take any of it away. */
static bool refuse_inherited(fk_plan *plan, fk_key key) {
    static const char *const kinds[] = {"the box",   "the point", "the event",   "the pivot",
                                        "the value", "the hold",  "the movement"};
    const fk_document *document = plan->script->document;
    const fk_clip_notes *notes = &plan->script->clips[plan->edit->steps.clip];
    const char *what =
        *key.name ? fk_plan_print(plan, "%s '%s'", kinds[key.kind], key.name) : kinds[key.kind];
    if (notes->likes.count)
        return fk_plan_refuse(plan, "'%s' has %s from '%s'%s; change it there", plan->clip, what,
                              document->clips.items[notes->likes.items[0]].plan.name,
                              notes->likes.count > 1 ? " or another of its facings"
                                                     : ", which it is like");
    if (notes->first == notes->last)
        return fk_plan_refuse(plan,
                              "%s comes with the art, and a .flick cannot take it away; remove it "
                              "in the program that made the art, and save it there",
                              what);
    fk_location line = plan->script->statements.items[notes->first->statement].location;
    return fk_plan_refuse(plan,
                          "'%s' has %s from line %d of %s, and a later line cannot take it away; "
                          "change it in the text",
                          plan->clip, what, line.line, line.path);
}

static bool refuse_unsayable(fk_plan *plan) {
    if (plan->edit->kind == FK_EDIT_ADD_STEPS &&
        plan->script->document->clips.items[plan->edit->steps.clip].source)
        return fk_plan_refuse(
            plan,
            "the art gives the steps of '%s' holds, flips or boxes that a new list of "
            "frames would lose; add the drawing there",
            plan->clip);
    return fk_plan_refuse(plan, "a .flick has no way to say this of '%s'", plan->clip);
}

static bool check_cells(fk_plan *plan, const fk_clip_traits *got) {
    for (int i = 0; i < got->count * got->sides; i++) {
        const fk_cell *wanted = &plan->wanted.cells[i], *cell = &got->cells[i];
        if (wanted->drawing == FK_NONE)
            continue;
        const fk_trait *extra = first_difference(plan, cell, wanted);
        if (extra && extra->key.kind <= FK_TRAIT_VALUE &&
            (extra->key.kind == FK_TRAIT_EVENT ||
             !fk_traits_of_key(plan->arena, wanted, extra->key).count))
            return refuse_inherited(plan, extra->key);
        if (extra || cell->drawing != wanted->drawing || cell->flip != wanted->flip ||
            cell->behind != wanted->behind || first_difference(plan, wanted, cell))
            return refuse_unsayable(plan);
    }
    return true;
}

static bool check_steps_result(fk_plan *plan, const fk_script *result, int clip) {
    const fk_clip_traits *wanted = &plan->wanted;
    const fk_document *before = plan->script->document, *after = result->document;
    fk_clip_traits got;
    if (!fk_clip_traits_read(plan->arena, result->document, after->clips.items[clip], &got))
        return false;
    fk_playback a = wanted->playback, b = got.playback;
    if (a.then != FK_NONE)
        a.then = fk_names_find(&after->clip_names, before->clips.items[a.then].plan.name);
    if (got.count != wanted->count || got.sides != wanted->sides || a.reverse != b.reverse ||
        a.pingpong != b.pingpong || a.passes != b.passes || a.then != b.then ||
        a.loop_from != b.loop_from)
        return refuse_unsayable(plan);
    if (plan->edit->kind == FK_EDIT_REMOVE_VALUE && got.values.count > wanted->values.count)
        return refuse_inherited(plan, (fk_key){FK_TRAIT_VALUE, plan->edit->value.name});
    return fk_values_match(wanted->values, got.values) ? check_cells(plan, &got)
                                                       : refuse_unsayable(plan);
}

/* A pattern finds clips by their names, so it may lose or gain one that no line names. */
static bool check_patterns(fk_plan *plan, const fk_document *after) {
    const fk_document *before = plan->script->document;
    for (const fk_document_clip *old = before->clips.items; old < FK_END(before->clips); old++) {
        int clip = fk_names_find(&after->clip_names, old->plan.name);
        if (clip != FK_NONE && after->clips.items[clip].plan.facing_count != old->plan.facing_count)
            return fk_plan_refuse(plan,
                                  "'%s' gathers its facings by their names, so it would change too",
                                  old->plan.name);
    }
    for (int i = 0; plan->edit->kind == FK_EDIT_RENAME_CLIP && i < before->rules.count; i++)
        if (before->rules.items[i].rule.from_count != after->rules.items[i].rule.from_count)
            return fk_plan_refuse(plan,
                                  "the rule on line %d has a group that finds clips by their "
                                  "names, so it would change too",
                                  before->rules.items[i].location.line);
    return true;
}

bool fk_plan_check(fk_plan *plan, const fk_script *result) {
    fk_edit_kind kind = plan->edit->kind;
    int clip = fk_names_find(&result->document->clip_names, plan->clip);
    if (plan->clip && clip == FK_NONE)
        return refuse_unsayable(plan);
    if (kind == FK_EDIT_ADD_CLIP || kind == FK_EDIT_RENAME_CLIP || kind == FK_EDIT_REMOVE_CLIP)
        return check_patterns(plan, result->document);
    return !plan->wanted.cells || check_steps_result(plan, result, clip);
}
