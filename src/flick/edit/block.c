#include "flick/edit/block.h"

#include <string.h>

static int side_of(const fk_block *block, const fk_line *line) {
    const fk_clause *facing = fk_line_option(line, "facing");
    const fk_clip_plan *plan = &block->clip->plan;
    fk_words words = facing ? facing->words : (fk_words){0};
    float angle;
    return facing && fk_take_facing(&words, &angle)
               ? fk_find_facing(plan->facings, plan->facing_count, angle)
               : FK_NONE;
}

static bool *no_positions(fk_block *block, int count) {
    return fk_arena_take(block->plan->arena, (size_t)count, sizeof(bool));
}

static bool read_step_line(fk_block *block, const fk_statement *statement) {
    fk_arena *arena = block->plan->arena;
    fk_step_line read = {statement, fk_line_read(block->plan, statement), {0, 0}, FK_NONE};
    fk_words words = statement->words;
    if (!fk_take_range(&words, "a range", &read.range))
        return false;
    read.side = side_of(block, &read.line);
    int low = FK_MIN(read.range.first, read.range.last);
    int high = FK_MIN(FK_MAX(read.range.first, read.range.last), block->count - 1);
    for (int i = 0; i < read.line.clauses.count; i++) {
        fk_step_clause added = {.clause = read.line.clauses.items[i],
                                .line = block->lines.count,
                                .side = read.side,
                                .at = no_positions(block, block->count)};
        if (fk_keys_match(added.clause.key, (fk_key){FK_TRAIT_OPTION, "facing"}))
            continue;
        for (int p = low; added.at && p <= high; p++)
            added.at[p] = added.clause.key.kind != FK_TRAIT_EVENT || p == read.range.first;
        if (!added.at || !FK_PUSH(arena, &block->clauses, added))
            return false;
    }
    return FK_PUSH(arena, &block->lines, read);
}

static const fk_definition *choose_definition(fk_plan *plan, const fk_clip_notes *notes) {
    int count = 0;
    for (const fk_definition *next = notes->first; next; next = next->amendment)
        count++;
    plan->has_next_attempt = plan->attempt + 1 < count;
    const fk_definition *chosen = notes->first;
    for (int i = 0; chosen && i < count - 1 - plan->attempt; i++)
        chosen = chosen->amendment;
    return chosen;
}

/* A new `clip` line replaces a late clip of the same name, unless the line keeps that clip's
 * steps. */
static void start_head(fk_block *block) {
    fk_plan *plan = block->plan;
    block->head = (fk_line){
        .start = "clip ", .subject = fk_plan_word(plan, plan->clip), .gap = "  ", .end = ""};
    if (block->clip->late)
        fk_line_set(plan, &block->head, "steps",
                    block->count > 1 ? fk_plan_print(plan, "steps 0-%d", block->count - 1)
                                     : "steps 0");
}

bool fk_block_read(fk_plan *plan, fk_block *block, fk_clip_traits *traits) {
    const fk_script *script = plan->script;
    int number = plan->edit->steps.clip;
    *block = (fk_block){.plan = plan,
                        .clip = &script->document->clips.items[number],
                        .definition = choose_definition(plan, &script->clips[number])};
    if (!fk_clip_traits_read(plan->arena, script->document, *block->clip, traits) ||
        !fk_clip_traits_read(plan->arena, script->document, *block->clip, &plan->wanted))
        return false;
    block->count = traits->count;
    if (!block->definition) {
        start_head(block);
        return true;
    }
    const fk_statement *statement = &script->statements.items[block->definition->statement];
    block->head = fk_line_read(plan, statement);
    while (++statement < FK_END(script->statements) && statement->kind != FK_STATEMENT_CLIP)
        if (statement->kind == FK_STATEMENT_STEP && !read_step_line(block, statement))
            return false;
    return true;
}

static bool applies(const fk_step_clause *clause, fk_key key, int side, int position) {
    return clause->at[position] && clause->side == side && fk_keys_match(clause->clause.key, key);
}

bool fk_block_has(const fk_block *block, fk_key key, int side, int position) {
    for (int i = 0; i < block->clauses.count; i++)
        if (applies(&block->clauses.items[i], key, side, position))
            return true;
    return false;
}

/* Reuses the clause at `index` if it was added for an earlier position and has the same text. */
static void insert(fk_block *block, int index, fk_step_clause added, int position) {
    fk_step_clause *there = index < block->clauses.count ? &block->clauses.items[index] : NULL;
    if (there && there->is_new && !there->at[position] && there->side == added.side &&
        there->line == added.line && strcmp(there->clause.plain, added.clause.plain) == 0) {
        there->at[position] = true;
        return;
    }
    if (!(added.at = no_positions(block, block->count)) ||
        !FK_PUSH(block->plan->arena, &block->clauses, added))
        return;
    added.at[position] = true;
    fk_step_clause *all = block->clauses.items;
    memmove(all + index + 1, all + index,
            (size_t)(block->clauses.count - 1 - index) * sizeof added);
    all[index] = added;
}

static int first_homeless(const fk_block *block, fk_key key) {
    int index = 0;
    while (index < block->clauses.count &&
           (block->clauses.items[index].line != FK_NONE ||
            !fk_keys_match(block->clauses.items[index].clause.key, key)))
        index++;
    return index;
}

static bool says(const fk_block *block, int index, const fk_clause *clause) {
    return strcmp(block->clauses.items[index].clause.plain, clause->plain) == 0;
}

/* Clauses at the front and at the back that are already right are kept. The new ones replace those
 * between. */
void fk_block_set(fk_block *block, fk_key key, int side, int position, fk_traits traits) {
    fk_arena *arena = block->plan->arena;
    fk_numbers own = {0};
    fk_clauses wanted = {0};
    for (int i = 0; i < block->clauses.count; i++)
        if (applies(&block->clauses.items[i], key, side, position))
            (void)FK_PUSH(arena, &own, i);
    for (int i = 0; i < traits.count; i++)
        (void)FK_PUSH(arena, &wanted, fk_clause_of_trait(block->plan, &traits.items[i]));
    int front = 0, own_end = own.count, wanted_end = wanted.count;
    while (front < own_end && front < wanted_end &&
           says(block, own.items[front], &wanted.items[front]))
        front++;
    while (own_end > front && wanted_end > front &&
           says(block, own.items[own_end - 1], &wanted.items[wanted_end - 1])) {
        own_end--;
        wanted_end--;
    }
    for (int i = front; i < own_end; i++) {
        block->clauses.items[own.items[i]].at[position] = false;
        block->clauses.items[own.items[i]].has_changed = true;
    }
    fk_step_clause added = {.line = FK_NONE, .side = side, .is_new = true, .has_changed = true};
    int index = first_homeless(block, key);
    if (own.count) {
        int neighbour = own.items[own_end ? FK_MIN(front, own_end - 1) : 0];
        added.line = block->clauses.items[neighbour].line;
        index = neighbour + (own_end > 0);
    }
    const char *gap = front < own_end ? block->clauses.items[own.items[front]].clause.gap : "  ";
    for (int i = front; i < wanted_end && index <= block->clauses.count; i++, gap = "  ") {
        added.clause = wanted.items[i];
        added.clause.gap = gap;
        insert(block, index++, added, position);
    }
}

void fk_block_reorder(fk_block *block, const int *from, int count) {
    for (int i = 0; i < block->clauses.count; i++) {
        fk_step_clause *clause = &block->clauses.items[i];
        bool *at = no_positions(block, FK_MAX(count, block->count));
        if (!at)
            return;
        for (int p = 0; p < count; p++)
            at[p] = from[p] != FK_NONE && clause->at[from[p]];
        for (int p = 0; p < FK_MAX(count, block->count); p++)
            clause->has_changed |= at[p] != (p < block->count && clause->at[p]);
        clause->at = at;
    }
    block->count = count;
}
