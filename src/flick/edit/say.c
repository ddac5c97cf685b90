/* Decides which line a changed trait is written on. The `clip` line sets it for all steps, a `step`
 * line overrides that for all facings, and a line with `facing` overrides both. A more specific
 * line is used only where the more general ones do not already give the wanted result. */
#include "flick/edit/block.h"

#include "flick/write.h"

/* The work on one key. */
typedef struct saying {
    fk_block *block;
    const fk_clip_traits *old, *wanted;
    fk_clip_traits bare; /* what the clip would have without its `step` lines */
    fk_key key;
    int sides;
    bool has_new_head; /* Then `head` takes the place of `bare`. */
    fk_traits head;
} saying;

static fk_traits traits_at(const saying *s, const fk_clip_traits *clip, int side, int position) {
    return fk_traits_of_key(s->block->plan->arena, fk_cell_at(clip, side, position), s->key);
}

static fk_traits bare_at(const saying *s, int side, int position) {
    return s->has_new_head ? s->head : traits_at(s, &s->bare, side, position);
}

static bool has_changed(const saying *s, int side, int position) {
    return !fk_traits_match(traits_at(s, s->old, side, position),
                            traits_at(s, s->wanted, side, position));
}

/* What a line must add to get from `under` to `wanted`. Events add up, and all else replaces. */
static fk_traits difference(const saying *s, fk_traits under, fk_traits wanted) {
    if (s->key.kind == FK_TRAIT_EVENT && under.count && under.count <= wanted.count)
        return (fk_traits){wanted.items + under.count, wanted.count - under.count, 0};
    return fk_traits_match(under, wanted) ? (fk_traits){0} : wanted;
}

static bool is_uniform(const saying *s, int first, int last) {
    fk_traits model = traits_at(s, s->wanted, 0, first);
    for (int side = 0; side < s->sides; side++)
        for (int p = first; p <= last; p++)
            if (!fk_traits_match(model, traits_at(s, s->wanted, side, p)))
                return false;
    return true;
}

static void say_for_all_facings(const saying *s, int position) {
    fk_traits wanted = traits_at(s, s->wanted, 0, position), said = {0};
    for (int side = 0; side < s->sides; side++) {
        fk_block_set(s->block, s->key, side, position, (fk_traits){0});
        if (!said.count)
            said = difference(s, bare_at(s, side, position), wanted);
    }
    fk_block_set(s->block, s->key, FK_NONE, position, said);
}

/* A shared line stays if some facing still uses it, and every facing is meant to have a trait of
 * this key. */
static void say_for_each_facing(const saying *s, int position) {
    int witness = FK_NONE;
    bool may_stay = fk_block_has(s->block, s->key, FK_NONE, position);
    for (int side = 0; side < s->sides; side++) {
        may_stay &= traits_at(s, s->wanted, side, position).count > 0;
        if (!has_changed(s, side, position) && !fk_block_has(s->block, s->key, side, position))
            witness = side;
    }
    bool stays = may_stay && witness != FK_NONE;
    if (!stays)
        fk_block_set(s->block, s->key, FK_NONE, position, (fk_traits){0});
    for (int side = 0; side < s->sides; side++) {
        fk_traits under =
            stays ? traits_at(s, s->old, witness, position) : bare_at(s, side, position);
        if (has_changed(s, side, position) || !fk_block_has(s->block, s->key, side, position))
            fk_block_set(s->block, s->key, side, position,
                         difference(s, under, traits_at(s, s->wanted, side, position)));
    }
}

/* A rate reads better than a hold of 83.3333333333333ms, but only a `clip` line may have one. */
static void set_head(saying *s, fk_traits traits) {
    fk_plan *plan = s->block->plan;
    fk_clauses clauses = {0};
    for (int i = 0; i < traits.count; i++) {
        fk_clause clause = fk_clause_of_trait(plan, &traits.items[i]);
        if (s->key.kind == FK_TRAIT_HOLD && !traits.items[i].in_ticks) {
            fk_buffer out = fk_buffer_start(&plan->arena->allocator);
            fk_flick_put_hold(&out, traits.items[i].hold, false);
            clause.written = clause.plain = fk_plan_keep(plan, &out);
        }
        (void)FK_PUSH(plan->arena, &clauses, clause);
    }
    fk_line_replace(plan, &s->block->head, s->key, clauses.items, clauses.count);
    s->has_new_head = true;
    s->head = traits;
}

static void say_on_head(saying *s) {
    const fk_edit *edit = s->block->plan->edit;
    int last = s->wanted->count - 1;
    bool is_on_head = fk_line_find(&s->block->head, s->key), is_bare = true, is_missed = false;
    if (s->key.kind == FK_TRAIT_EVENT || s->key.kind == FK_TRAIT_VALUE)
        return;
    for (int side = 0; side < s->sides; side++) {
        for (int p = 0; p <= last; p++) {
            fk_traits wanted = traits_at(s, s->wanted, side, p);
            is_bare &= fk_traits_match(wanted, bare_at(s, side, p));
            is_missed |= !wanted.count && fk_cell_at(s->wanted, side, p)->drawing != FK_NONE;
        }
    }
    bool is_for_all = edit->steps.first == 0 && edit->steps.last == last;
    if (is_missed && is_on_head)
        set_head(s, (fk_traits){0});
    else if (!is_missed && !is_bare && (is_for_all || is_on_head) && is_uniform(s, 0, last))
        set_head(s, traits_at(s, s->wanted, 0, 0));
}

static void say_key(saying *s, fk_key key) {
    s->key = key;
    s->sides = fk_differs_by_facing(key.kind) ? s->wanted->sides : 1;
    s->has_new_head = false;
    say_on_head(s);
    for (int p = 0; p < s->wanted->count; p++) {
        bool is_due = s->has_new_head;
        for (int side = 0; side < s->sides; side++)
            is_due |= has_changed(s, side, p);
        if (is_due && is_uniform(s, p, p))
            say_for_all_facings(s, p);
        else if (is_due)
            say_for_each_facing(s, p);
    }
}

typedef FK_LIST(fk_key) keys;

static void note_changed_keys(saying *s, const fk_clip_traits *clip, int index, keys *found) {
    const fk_traits *traits = &clip->cells[index].traits;
    for (int i = 0; i < traits->count; i++) {
        bool is_known = false;
        s->key = traits->items[i].key;
        for (int k = 0; k < found->count; k++)
            is_known |= fk_keys_match(found->items[k], s->key);
        if (!is_known && has_changed(s, index / clip->count, index % clip->count))
            (void)FK_PUSH(s->block->plan->arena, found, s->key);
    }
}

bool fk_block_say(fk_block *block, const fk_clip_traits *old) {
    fk_plan *plan = block->plan;
    saying s = {.block = block, .old = old, .wanted = &plan->wanted, .bare = *old};
    if (block->definition && !fk_clip_traits_read(plan->arena, plan->script->document,
                                                  block->definition->stages->bare, &s.bare))
        return false;
    if (s.bare.count != old->count || s.bare.sides != old->sides)
        return fk_plan_refuse(plan, "a later line gives '%s' other steps", plan->clip);
    keys changed = {0};
    for (int i = 0; i < old->count * old->sides; i++) {
        note_changed_keys(&s, s.wanted, i, &changed);
        note_changed_keys(&s, old, i, &changed);
    }
    for (int i = 0; i < changed.count; i++)
        say_key(&s, changed.items[i]);
    return true;
}
