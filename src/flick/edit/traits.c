#include "flick/edit/traits.h"

#include "base/text.h"
#include "base/time.h"
#include "flick/write.h"

#include <string.h>

static void add(fk_arena *arena, fk_cell *cell, fk_trait trait) {
    (void)FK_PUSH(arena, &cell->traits, trait);
}

static void add_shared(fk_arena *arena, const fk_document *document, const fk_clip_plan *plan,
                       const fk_step *step, fk_cell *cell) {
    fk_time hold = step->hold ? step->hold : plan->hold ? plan->hold : FK_DEFAULT_HOLD;
    add(arena, cell, (fk_trait){{FK_TRAIT_HOLD, ""}, .hold = hold, .in_ticks = step->in_ticks});
    int move_x = plan->facing_count && step->flip & FK_FLIP_X ? -step->move_x : step->move_x;
    add(arena, cell,
        (fk_trait){{FK_TRAIT_MOVE, ""},
                   .rect = {.x = (float)move_x, .y = (float)step->move_y},
                   .smooth = step->smooth});
    for (int i = 0; i < step->values.count; i++) {
        const fk_value *value = &step->values.items[i];
        add(arena, cell, (fk_trait){{FK_TRAIT_VALUE, value->name}, .values = {value, 1}});
    }
    for (int i = 0; i < step->event_count; i++)
        add(arena, cell,
            (fk_trait){{FK_TRAIT_EVENT, document->events.items[step->events[i]]},
                       .values = step->event_values ? step->event_values[i] : (fk_values){0}});
}

static void add_shapes(fk_arena *arena, const fk_step *step, fk_cell *cell) {
    if (step->has_pivot)
        add(arena, cell,
            (fk_trait){{FK_TRAIT_PIVOT, ""}, .rect = {.x = step->pivot.x, .y = step->pivot.y}});
    for (int i = 0; i < step->box_count; i++) {
        const fk_box *box = &step->boxes[i];
        add(arena, cell,
            (fk_trait){{FK_TRAIT_BOX, box->name}, .rect = box->rect, .values = box->values});
    }
    for (int i = 0; i < step->point_count; i++) {
        const fk_point *point = &step->points[i];
        add(arena, cell,
            (fk_trait){{FK_TRAIT_POINT, point->name},
                       .rect = {.x = point->at.x, .y = point->at.y},
                       .values = point->values});
    }
}

/* If memory runs out, the clip stays unrolled. It still plays the same. */
static fk_document_clip rolled_up(fk_document *document, fk_document_clip clip) {
    fk_document_clip rolled = clip;
    return fk_document_roll_up(document, &rolled) ? rolled : clip;
}

int fk_position_count(fk_document *document, fk_document_clip clip) {
    int count = clip.extras.own_positions ? 0 : clip.plan.count;
    for (int i = 0; clip.extras.own_positions && i < clip.plan.count; i++)
        count = FK_MAX(count, fk_document_clip_step(document, &clip, i).position + 1);
    return count;
}

fk_playback fk_playback_of_plan(const fk_document *document, const fk_clip_plan *plan) {
    int passes = plan->passes ? plan->passes : plan->once || plan->then ? 1 + plan->pingpong : 0;
    return (fk_playback){plan->reverse, plan->pingpong, passes,
                         fk_names_find(&document->clip_names, plan->then), fk_loop_position(plan)};
}

fk_playback fk_playback_of_clip(fk_document *document, fk_document_clip clip) {
    clip = rolled_up(document, clip);
    fk_playback playback = fk_playback_of_plan(document, &clip.plan);
    if (clip.extras.own_positions && playback.loop_from != FK_NONE)
        playback.loop_from = clip.steps[playback.loop_from].position;
    return playback;
}

static bool is_tangled(const fk_document_clip *clip) {
    fk_nesting nesting = clip->extras.nesting;
    int last = nesting.origin + clip->plan.count - 1;
    for (int i = 0; i < nesting.count; i++) {
        fk_span span = nesting.spans[i];
        bool is_inside = span.first >= nesting.origin && span.last <= last &&
                         span.last - span.first < clip->plan.count - 1;
        if (is_inside && (span.reverse || span.pingpong || span.passes > 1))
            return true;
    }
    return clip->extras.own_positions;
}

bool fk_clip_traits_read(fk_arena *arena, fk_document *document, fk_document_clip clip,
                         fk_clip_traits *traits) {
    clip = rolled_up(document, clip);
    *traits = (fk_clip_traits){.count = fk_position_count(document, clip),
                               .sides = fk_clip_sides(&clip),
                               .playback = fk_playback_of_clip(document, clip),
                               .values = clip.plan.values,
                               .is_tangled = is_tangled(&clip)};
    int total = traits->count * traits->sides;
    if (!(traits->cells = fk_arena_take(arena, (size_t)total, sizeof(fk_cell))))
        return false;
    for (int i = 0; i < total; i++)
        traits->cells[i].drawing = FK_NONE;
    for (int i = 0; i < fk_clip_step_total(&clip); i++) {
        int side = i / clip.plan.count, index = i % clip.plan.count;
        fk_step step = fk_document_clip_step(document, &clip, i);
        fk_cell *cell = fk_cell_at(traits, side, clip.extras.own_positions ? step.position : index);
        if (cell->drawing != FK_NONE)
            continue;
        *cell = (fk_cell){.drawing = step.drawing, .flip = step.flip, .behind = step.behind};
        if (!side)
            add_shared(arena, document, &clip.plan, &step, cell);
        add_shapes(arena, &step, cell);
    }
    return arena->error->status == FK_OK;
}

bool fk_keys_match(fk_key a, fk_key b) {
    return a.kind == b.kind && (a.kind == FK_TRAIT_EVENT || strcmp(a.name, b.name) == 0);
}

fk_traits fk_traits_of_key(fk_arena *arena, const fk_cell *cell, fk_key key) {
    fk_traits found = {0};
    for (int i = 0; i < cell->traits.count; i++)
        if (fk_keys_match(cell->traits.items[i].key, key))
            (void)FK_PUSH(arena, &found, cell->traits.items[i]);
    return found;
}

static bool has_value(fk_values values, const fk_value *value) {
    for (int i = 0; i < values.count; i++) {
        const fk_value *own = &values.items[i];
        if (strcmp(own->name, value->name) == 0)
            return own->text && value->text
                       ? strcmp(own->text, value->text) == 0
                       : own->text == value->text && own->number == value->number;
    }
    return false;
}

bool fk_values_match(fk_values a, fk_values b) {
    for (int i = 0; i < a.count; i++)
        if (!has_value(b, &a.items[i]))
            return false;
    return a.count == b.count;
}

static bool trait_matches(const fk_trait *a, const fk_trait *b) {
    return a->key.kind == b->key.kind && strcmp(a->key.name, b->key.name) == 0 &&
           a->rect.x == b->rect.x && a->rect.y == b->rect.y && a->rect.width == b->rect.width &&
           a->rect.height == b->rect.height && a->hold == b->hold && a->in_ticks == b->in_ticks &&
           a->smooth == b->smooth && fk_values_match(a->values, b->values);
}

bool fk_traits_match(fk_traits a, fk_traits b) {
    for (int i = 0; a.count == b.count && i < a.count; i++)
        if (!trait_matches(&a.items[i], &b.items[i]))
            return false;
    return a.count == b.count;
}

/* Text that starts with a letter cannot be taken for a number, so it may go without quotes. */
static void put_value(fk_buffer *out, const fk_value *value) {
    if (!value->text || !fk_is_letter(*value->text)) {
        fk_flick_put_value(out, value);
        return;
    }
    fk_buffer_print(out, "%s=", value->name);
    fk_flick_put_word(out, value->text);
}

void fk_put_trait(fk_buffer *out, const fk_trait *trait, fk_time tick) {
    static const char *const keywords[FK_TRAIT_OPTION + 1] = {[FK_TRAIT_BOX] = "box ",
                                                              [FK_TRAIT_POINT] = "point ",
                                                              [FK_TRAIT_EVENT] = "event ",
                                                              [FK_TRAIT_PIVOT] = "pivot",
                                                              [FK_TRAIT_MOVE] = "move"};
    fk_trait_kind kind = trait->key.kind;
    if (kind == FK_TRAIT_HOLD) {
        fk_flick_put_hold_in(out, trait->hold, trait->in_ticks ? tick : FK_MILLISECOND,
                             trait->in_ticks ? "t" : "ms");
    } else if (kind != FK_TRAIT_VALUE) {
        fk_buffer_print(out, "%s", keywords[kind]);
        if (*trait->key.name)
            fk_flick_put_word(out, trait->key.name);
        if (kind != FK_TRAIT_EVENT)
            fk_flick_put_pair(out, trait->rect.x, trait->rect.y);
        if (kind == FK_TRAIT_BOX)
            fk_flick_put_pair(out, trait->rect.width, trait->rect.height);
    }
    if (trait->smooth)
        fk_buffer_print(out, " smooth");
    for (int i = 0; i < trait->values.count; i++) {
        fk_buffer_print(out, "%s", kind == FK_TRAIT_VALUE ? "" : " ");
        put_value(out, &trait->values.items[i]);
    }
}
