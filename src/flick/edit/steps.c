/* Edits of what steps have: boxes, points, events, pivots, holds, movement and values. Each first
 * changes the plan's table of traits. The lines are then made to say what has changed in it. */
#include "flick/edit/block.h"

#include <math.h>
#include <string.h>

static const char *const item_words[] = {"a box", "a point", "an event"};

static fk_key item_key(const fk_item *item) {
    static const fk_trait_kind kinds[] = {
        [FK_ITEM_BOX] = FK_TRAIT_BOX,     [FK_ITEM_POINT] = FK_TRAIT_POINT,
        [FK_ITEM_EVENT] = FK_TRAIT_EVENT, [FK_ITEM_PIVOT] = FK_TRAIT_PIVOT,
        [FK_ITEM_STEP] = FK_TRAIT_VALUE,  [FK_ITEM_CLIP] = FK_TRAIT_VALUE};
    return (fk_key){kinds[item->kind], item->kind <= FK_ITEM_EVENT && item->name ? item->name : ""};
}

static fk_trait *find_trait(fk_cell *cell, fk_key key, int nth) {
    for (fk_trait *trait = cell->traits.items; trait < FK_END(cell->traits); trait++)
        if (trait->key.kind == key.kind && strcmp(trait->key.name, key.name) == 0 && nth-- == 0)
            return trait;
    return NULL;
}

static void drop_trait(fk_cell *cell, fk_trait *trait) {
    if (trait)
        memmove(trait, trait + 1,
                (size_t)(cell->traits.items + --cell->traits.count - trait) * sizeof *trait);
}

/* Only boxes and events add up. */
static void add_trait(fk_plan *plan, fk_cell *cell, fk_trait trait) {
    if (trait.key.kind != FK_TRAIT_BOX && trait.key.kind != FK_TRAIT_EVENT)
        drop_trait(cell, find_trait(cell, trait.key, 0));
    (void)FK_PUSH(plan->arena, &cell->traits, trait);
}

static fk_values changed_values(fk_plan *plan, fk_values old) {
    const fk_edit *edit = plan->edit;
    FK_LIST(fk_value) values = {0};
    bool is_due = edit->kind == FK_EDIT_SET_VALUE;
    for (int i = 0; i < old.count; i++) {
        bool is_named = strcmp(old.items[i].name, edit->value.name) == 0;
        if (!is_named || is_due)
            (void)FK_PUSH(plan->arena, &values, is_named ? edit->value : old.items[i]);
        is_due &= !is_named;
    }
    if (is_due)
        (void)FK_PUSH(plan->arena, &values, edit->value);
    return (fk_values){values.items, values.count};
}

static bool check_value(fk_plan *plan) {
    const fk_value *value = &plan->edit->value;
    if (!fk_plan_check_name(plan, value->name, "a value"))
        return false;
    if (plan->edit->kind == FK_EDIT_REMOVE_VALUE)
        return true;
    if (strpbrk(value->name, " ,#=\""))
        return fk_plan_refuse(plan, "a value's name cannot hold a space, a comma, a quote, # or =");
    if (!value->text)
        return isfinite(value->number) || fk_plan_refuse(plan, "that is not a number");
    return *value->text ? fk_plan_check_name(plan, value->text, "a value")
                        : fk_plan_refuse(plan, "a value cannot be empty");
}

static bool take_place(fk_plan *plan, fk_trait *trait) {
    const fk_edit *edit = plan->edit;
    fk_vec2 corner = edit->at, size = {0, 0};
    if (trait->key.kind == FK_TRAIT_EVENT)
        return true;
    if (trait->key.kind == FK_TRAIT_BOX) {
        corner = (fk_vec2){edit->rect.x, edit->rect.y};
        size = (fk_vec2){edit->rect.width, edit->rect.height};
    }
    if (!fk_plan_take_point(plan, corner, &corner) || !fk_plan_take_point(plan, size, &size))
        return false;
    trait->rect = (fk_rect){corner.x, corner.y, size.x, size.y};
    return true;
}

/* The trait that the edit adds, or whose key it looks for. */
static bool make_trait(fk_plan *plan, fk_trait *trait) {
    const fk_edit *edit = plan->edit;
    *trait = (fk_trait){.key = item_key(&edit->item), .values = edit->values};
    switch (edit->kind) {
    case FK_EDIT_HOLD:
        *trait = (fk_trait){{FK_TRAIT_HOLD, ""}, .hold = edit->hold, .in_ticks = edit->in_ticks};
        return fk_plan_check_hold(plan);
    case FK_EDIT_MOVEMENT:
    case FK_EDIT_PIVOT:
    case FK_EDIT_REMOVE_PIVOT:
        trait->key = (fk_key){edit->kind == FK_EDIT_MOVEMENT ? FK_TRAIT_MOVE : FK_TRAIT_PIVOT, ""};
        return take_place(plan, trait);
    case FK_EDIT_SET_VALUE:
    case FK_EDIT_REMOVE_VALUE:
        if (edit->item.kind == FK_ITEM_STEP)
            *trait = (fk_trait){{FK_TRAIT_VALUE, edit->value.name}, .values = {&edit->value, 1}};
        return check_value(plan) && (edit->item.kind != FK_ITEM_PIVOT ||
                                     fk_plan_refuse(plan, "a pivot cannot have values"));
    case FK_EDIT_COPY:
        return (edit->from >= 0 && edit->from < plan->wanted.count) ||
               fk_plan_refuse(plan, "there is no step %d to copy from", edit->from);
    default:
        if (edit->item.kind > FK_ITEM_EVENT)
            return fk_plan_refuse(plan, "choose a box, a point or an event first");
        const char *name = edit->kind == FK_EDIT_RENAME ? edit->name : edit->item.name;
        return fk_plan_check_name(plan, name, item_words[edit->item.kind]) &&
               take_place(plan, trait);
    }
}

static bool is_copied(const fk_item *item, fk_key key) {
    if (item->kind == FK_ITEM_STEP)
        return fk_differs_by_facing(key.kind);
    fk_key copied = item_key(item);
    return key.kind == copied.kind && (!*copied.name || strcmp(key.name, copied.name) == 0);
}

static void copy_traits(fk_plan *plan, const fk_cell *from, fk_cell *to) {
    for (int i = to->traits.count - 1; i >= 0; i--)
        if (is_copied(&plan->edit->item, to->traits.items[i].key))
            drop_trait(to, &to->traits.items[i]);
    for (int i = 0; i < from->traits.count; i++)
        if (is_copied(&plan->edit->item, from->traits.items[i].key))
            add_trait(plan, to, from->traits.items[i]);
}

static bool rename_trait(fk_plan *plan, fk_cell *cell, fk_trait *found) {
    fk_trait renamed = *found;
    renamed.key.name = plan->edit->name;
    const fk_trait *rival = find_trait(cell, renamed.key, 0);
    if (renamed.key.kind == FK_TRAIT_POINT && rival && rival != found)
        return fk_plan_refuse(plan, "the step has a point named '%s' already", renamed.key.name);
    if (renamed.key.kind == FK_TRAIT_BOX && strcmp(found->key.name, renamed.key.name) != 0) {
        drop_trait(cell, found);
        add_trait(plan, cell, renamed);
    } else {
        *found = renamed;
    }
    return true;
}

static bool change_cell(fk_plan *plan, fk_cell *cell, fk_trait trait) {
    const fk_edit *edit = plan->edit;
    bool is_item = trait.key.kind <= FK_TRAIT_EVENT;
    fk_trait *found = find_trait(cell, trait.key, is_item ? edit->item.nth : 0);
    bool removes = edit->kind == FK_EDIT_REMOVE || edit->kind == FK_EDIT_REMOVE_PIVOT ||
                   (edit->kind == FK_EDIT_REMOVE_VALUE && !is_item);
    if (removes) {
        drop_trait(cell, found);
    } else if (found && edit->replaces) {
        *found = trait;
    } else if (edit->kind == FK_EDIT_ADD || !is_item) {
        trait.smooth = found && found->smooth;
        add_trait(plan, cell, trait);
    } else if (found && edit->kind == FK_EDIT_RENAME) {
        return rename_trait(plan, cell, found);
    } else if (found && edit->kind == FK_EDIT_PLACE) {
        found->rect = trait.rect;
    } else if (found) {
        found->values = changed_values(plan, found->values);
    }
    return true;
}

static int chosen_side(const fk_plan *plan, fk_trait_kind kind) {
    const fk_edit *edit = plan->edit;
    const fk_clip *clip = fk_clip_get(plan->book, edit->steps.clip);
    int facing = edit->steps.facing;
    if (!fk_differs_by_facing(kind) &&
        !(edit->kind == FK_EDIT_COPY && edit->item.kind == FK_ITEM_STEP))
        return 0;
    if (facing < 0 || facing >= clip->facing_count)
        return FK_NONE;
    return clip->facings[facing].mirror_of == FK_NONE ? facing : clip->facings[facing].mirror_of;
}

static bool change_table(fk_plan *plan, const fk_clip_traits *old) {
    const fk_edit *edit = plan->edit;
    fk_trait trait;
    if (!make_trait(plan, &trait))
        return false;
    int chosen = chosen_side(plan, trait.key.kind);
    for (int side = 0; side < old->sides; side++) {
        for (int p = edit->steps.first; p <= edit->steps.last; p++) {
            fk_cell *cell = fk_cell_at(&plan->wanted, side, p);
            if ((chosen != FK_NONE && side != chosen) || cell->drawing == FK_NONE)
                continue;
            if (edit->kind == FK_EDIT_COPY)
                copy_traits(plan, fk_cell_at(old, side, edit->from), cell);
            else if (!change_cell(plan, cell, trait))
                return false;
        }
    }
    return true;
}

bool fk_plan_traits(fk_plan *plan) {
    fk_block block;
    fk_clip_traits old;
    return fk_block_read(plan, &block, &old) && change_table(plan, &old) &&
           fk_block_say(&block, &old) && fk_block_store(&block);
}

bool fk_plan_clip_value(fk_plan *plan) {
    const fk_edit *edit = plan->edit;
    fk_block block;
    fk_clip_traits old;
    if (!check_value(plan) || !fk_block_read(plan, &block, &old))
        return false;
    plan->wanted.values = changed_values(plan, old.values);
    if (fk_values_match(old.values, plan->wanted.values))
        return true;
    fk_trait trait = {{FK_TRAIT_VALUE, edit->value.name}, .values = {&edit->value, 1}};
    fk_clause clause =
        edit->kind == FK_EDIT_SET_VALUE ? fk_clause_of_trait(plan, &trait) : (fk_clause){0};
    fk_line_replace(plan, &block.head, trait.key, &clause, edit->kind == FK_EDIT_SET_VALUE);
    return fk_block_store(&block);
}
