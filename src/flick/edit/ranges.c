/* Puts the clauses of a block back on lines, as an author would: each range once, and in order. */
#include "flick/edit/block.h"

#include "book/book.h"

#include <string.h>

enum { MOST_WIDTH = 86 }; /* Clauses share a line up to this width, so that it has about 100. */

/* A line as it will be. */
typedef struct row {
    fk_range range;
    int side;
    int replaces; /* a line of the block, or FK_NONE */
    fk_numbers clauses;
    size_t width;
} row;

typedef struct layout {
    fk_block *block;
    FK_LIST(row) rows;
    bool *is_taken; /* for each of the block's lines, whether a row has or will have it */
} layout;

/* Whether no other clause of its key applies where this one does, so that its place is free. */
static bool is_alone(const fk_block *block, const fk_step_clause *clause) {
    for (const fk_step_clause *other = block->clauses.items; other < FK_END(block->clauses);
         other++) {
        bool is_rival = other != clause && other->side == clause->side &&
                        fk_keys_match(other->clause.key, clause->clause.key);
        for (int p = 0; is_rival && p < block->count; p++)
            if (other->at[p] && clause->at[p])
                return false;
    }
    return true;
}

static bool can_join(const fk_block *block, const fk_step_clause *a, const fk_step_clause *b) {
    if (a->side != b->side || !(a->has_changed || b->has_changed) ||
        a->clause.key.kind == FK_TRAIT_EVENT || strcmp(a->clause.plain, b->clause.plain) != 0)
        return false;
    for (int p = 1; p < block->count; p++)
        if ((a->at[p - 1] && b->at[p]) || (b->at[p - 1] && a->at[p]))
            return is_alone(block, b);
    return false;
}

/* Equal clauses that have come to lie side by side become one. */
static void join_neighbours(fk_block *block) {
    for (fk_step_clause *a = block->clauses.items; a < FK_END(block->clauses); a++) {
        for (fk_step_clause *b = a + 1; b < FK_END(block->clauses); b++) {
            if (!can_join(block, a, b))
                continue;
            for (int p = 0; p < block->count; p++) {
                a->at[p] |= b->at[p];
                b->at[p] = false;
            }
            a->has_changed = true;
            b = a;
        }
    }
}

static fk_range rising(fk_range range) {
    return (fk_range){FK_MIN(range.first, range.last), FK_MAX(range.first, range.last)};
}

static bool same_range(fk_range a, fk_range b) {
    return a.first == b.first && a.last == b.last;
}

/* Finds the next run of positions after `*run`. An event is only ever on one. */
static bool next_run(const fk_block *block, const fk_step_clause *clause, fk_range *run) {
    int p = run->last + 1;
    while (p < block->count && !clause->at[p])
        p++;
    *run = (fk_range){p, p};
    while (clause->clause.key.kind != FK_TRAIT_EVENT && run->last + 1 < block->count &&
           clause->at[run->last + 1])
        run->last++;
    return p < block->count;
}

/* Whether the line that the clause is already on covers exactly this run. */
static bool stays(const fk_block *block, const fk_step_clause *clause, fk_range run) {
    if (clause->line == FK_NONE)
        return false;
    fk_range range = block->lines.items[clause->line].range;
    if (clause->clause.key.kind == FK_TRAIT_EVENT)
        return run.first == range.first && range.last < block->count;
    return same_range(run, rising(range));
}

/* Whether a row has the clause's key somewhere in the run, so that their order matters. */
static bool has_rival(const fk_block *block, const row *r, const fk_step_clause *clause,
                      fk_range run) {
    fk_range range = rising(r->range);
    bool overlaps = r->side == clause->side && range.last >= run.first && range.first <= run.last;
    for (int i = 0; overlaps && i < r->clauses.count; i++)
        if (fk_keys_match(block->clauses.items[r->clauses.items[i]].clause.key, clause->clause.key))
            return true;
    return false;
}

static int last_rival(const layout *out, const fk_step_clause *clause, fk_range run) {
    int index = out->rows.count - 1;
    while (index >= 0 && !has_rival(out->block, &out->rows.items[index], clause, run))
        index--;
    return index;
}

static int add_row(layout *out, fk_range range, int side, int replaces) {
    row added = {.range = range, .side = side, .replaces = replaces};
    return FK_PUSH(out->block->plan->arena, &out->rows, added) ? out->rows.count - 1 : FK_NONE;
}

static int row_of_line(const layout *out, int line) {
    int index = out->rows.count - 1;
    while (index >= 0 && out->rows.items[index].replaces != line)
        index--;
    return index;
}

static int find_row(layout *out, const fk_step_clause *clause, fk_range run) {
    const fk_block *block = out->block;
    int rival = last_rival(out, clause, run);
    if (stays(block, clause, run)) {
        int own = row_of_line(out, clause->line);
        if (own == FK_NONE)
            return add_row(out, block->lines.items[clause->line].range, clause->side, clause->line);
        if (own >= rival)
            return own;
    }
    fk_trait_kind kind = clause->clause.key.kind;
    bool adds_up = kind == FK_TRAIT_BOX || kind == FK_TRAIT_EVENT;
    for (int i = out->rows.count - 1; i >= 0 && i >= rival + !adds_up; i--) {
        const row *r = &out->rows.items[i];
        if (r->side == clause->side && same_range(r->range, run) &&
            r->width + strlen(clause->clause.written) <= MOST_WIDTH)
            return i;
    }
    bool has_spare_line = clause->line != FK_NONE && !out->is_taken[clause->line];
    if (has_spare_line)
        out->is_taken[clause->line] = true;
    return add_row(out, run, clause->side, has_spare_line ? clause->line : FK_NONE);
}

static bool lay_out(layout *out) {
    const fk_block *block = out->block;
    for (const fk_step_clause *clause = block->clauses.items; clause < FK_END(block->clauses);
         clause++)
        for (fk_range run = {0, -1}; next_run(block, clause, &run);)
            if (stays(block, clause, run))
                out->is_taken[clause->line] = true;
    for (int i = 0; i < block->clauses.count; i++) {
        const fk_step_clause *clause = &block->clauses.items[i];
        for (fk_range run = {0, -1}; next_run(block, clause, &run);) {
            int index = find_row(out, clause, run);
            if (index == FK_NONE ||
                !FK_PUSH(block->plan->arena, &out->rows.items[index].clauses, i))
                return false;
            out->rows.items[index].width += strlen(clause->clause.written) + 2;
        }
    }
    return true;
}

/* A row that is new, or has a new range, may go anywhere. The others stay where the author put
 * them. */
static bool is_loose(const fk_block *block, const row *r) {
    return r->replaces == FK_NONE || !same_range(block->lines.items[r->replaces].range, r->range);
}

static bool has_comment(const fk_block *block, const row *r) {
    return r->replaces != FK_NONE && strchr(block->lines.items[r->replaces].line.end, '#');
}

static bool are_rivals(const fk_block *block, const row *a, const row *b) {
    for (int i = 0; i < a->clauses.count; i++)
        if (has_rival(block, b, &block->clauses.items[a->clauses.items[i]], rising(a->range)))
            return true;
    return false;
}

static bool belongs_before(const row *a, const row *b) {
    fk_range p = rising(a->range), q = rising(b->range);
    return p.first != q.first   ? p.first < q.first
           : a->side != b->side ? a->side < b->side
                                : p.last > q.last;
}

static void sort_rows(layout *out) {
    const fk_block *block = out->block;
    for (int i = 1; i < out->rows.count; i++) {
        for (row *r = &out->rows.items[i]; r > out->rows.items; r--) {
            if (!belongs_before(r, r - 1) || !(is_loose(block, r) || is_loose(block, r - 1)) ||
                are_rivals(block, r, r - 1))
                break;
            row later = r[-1];
            r[-1] = *r;
            *r = later;
        }
    }
}

/* Joins two rows that have the same range, and keeps the line that has the better reason to
 * stay. */
static bool join_rows(layout *out, row *a, row *b) {
    const fk_block *block = out->block;
    bool keeps_later = !is_loose(block, b) || has_comment(block, b);
    const row *gone = keeps_later ? a : b;
    if (a->side != b->side || !same_range(a->range, b->range) || a->width + b->width > MOST_WIDTH ||
        !is_loose(block, gone) || has_comment(block, gone) || are_rivals(block, a, b) ||
        !FK_RESERVE(block->plan->arena, &a->clauses, b->clauses.count))
        return false;
    if (gone->replaces != FK_NONE)
        out->is_taken[gone->replaces] = false;
    a->replaces = keeps_later ? b->replaces : a->replaces;
    a->width += b->width;
    for (int i = 0; i < b->clauses.count; i++)
        a->clauses.items[a->clauses.count++] = b->clauses.items[i];
    return true;
}

static void tidy_rows(layout *out) {
    int kept = 0;
    sort_rows(out);
    for (int i = 0; i < out->rows.count; i++)
        if (!kept || !join_rows(out, &out->rows.items[kept - 1], &out->rows.items[i]))
            out->rows.items[kept++] = out->rows.items[i];
    out->rows.count = kept;
}

/* The author's own word for a facing, such as "south", if the file has one. */
static const char *facing_word(const fk_block *block, int side) {
    const fk_statements *statements = &block->plan->script->statements;
    for (const fk_statement *s = statements->items; s < FK_END(*statements); s++) {
        bool lists_words = s->kind == FK_STATEMENT_FACINGS &&
                           !(s->words.count > 2 && fk_is_keyword(s->words.all[2].text, "from"));
        float angle;
        for (int i = 1; lists_words && i < s->words.count; i++)
            if (fk_facing_angle(s->words.all[i].text, &angle) &&
                fk_angles_match(angle, block->clip->plan.facings[side]))
                return s->words.all[i].text;
    }
    return fk_clip_get(block->plan->book, block->plan->edit->steps.clip)->facings[side].name;
}

/* A new line is indented as the clip's other `step` lines are, or else as the file's first. */
static fk_line new_line(const fk_block *block, int side) {
    fk_plan *plan = block->plan;
    const fk_statement *model = block->lines.items ? block->lines.items->statement : NULL;
    const fk_statements *statements = &plan->script->statements;
    for (int i = 0; !model && i < statements->count; i++)
        if (statements->items[i].kind == FK_STATEMENT_STEP)
            model = &statements->items[i];
    const char *head = block->head.start;
    fk_line line = {.gap = " ", .end = ""};
    line.start = model ? fk_plan_print(plan, "%.*sstep ", model->words.all[0].start, model->line)
                       : fk_plan_print(plan, "%.*s  step ", (int)strspn(head, " \t"), head);
    if (side != FK_NONE)
        fk_line_set(plan, &line, "facing",
                    fk_plan_print(plan, "facing %s", fk_plan_word(plan, facing_word(block, side))));
    return line;
}

/* The clause that names a line's facing keeps its place. */
static fk_line line_of_row(const fk_block *block, const row *r) {
    fk_plan *plan = block->plan;
    const fk_step_line *old = r->replaces == FK_NONE ? NULL : &block->lines.items[r->replaces];
    fk_line line = old ? old->line : new_line(block, r->side);
    const fk_clause *facing = fk_line_option(&line, "facing");
    int facing_place = facing ? (int)(facing - line.clauses.items) : 0;
    if (!old || !same_range(old->range, r->range))
        line.subject = r->range.first == r->range.last
                           ? fk_plan_print(plan, "%d", r->range.first)
                           : fk_plan_print(plan, "%d-%d", r->range.first, r->range.last);
    line.clauses = (fk_clauses){0};
    for (int i = 0; i <= r->clauses.count; i++) {
        if (facing && i == FK_MIN(facing_place, r->clauses.count))
            fk_clauses_add(plan, &line.clauses, *facing);
        if (i == r->clauses.count)
            break;
        const fk_step_clause *own = &block->clauses.items[r->clauses.items[i]];
        fk_clause clause = own->clause;
        if (!old || own->line != r->replaces)
            clause.gap = "  ";
        fk_clauses_add(plan, &line.clauses, clause);
    }
    return line;
}

/* A line that only amends a clip is removed when it has no options left. */
static bool store_head(fk_block *block, bool has_rows, fk_location *place) {
    fk_plan *plan = block->plan;
    bool is_empty = !has_rows && !block->head.clauses.count;
    if (!block->definition) {
        if (!fk_plan_find_place(plan, block->clip->source, place))
            return false;
        if (!is_empty)
            fk_plan_change(plan,
                           (fk_line_change){*place, .after = fk_line_write(plan, &block->head)});
        return true;
    }
    const fk_statement *statement = &plan->script->statements.items[block->definition->statement];
    *place = statement->location;
    if (is_empty && block->definition->stages->offered.count)
        fk_line_remove(plan, statement);
    else
        fk_line_store(plan, &block->head, statement);
    return true;
}

/* Whether a row can replace its old line there, which is when that keeps the rows in order. */
static bool is_in_place(const layout *out, const row *r, int latest) {
    const row *next = r;
    while (next < FK_END(out->rows) && is_loose(out->block, next))
        next++;
    return r->replaces > latest && (next == FK_END(out->rows) || r->replaces <= next->replaces);
}

static void store_rows(const layout *out, fk_location place) {
    const fk_block *block = out->block;
    fk_plan *plan = block->plan;
    int latest = FK_NONE;
    for (const row *r = out->rows.items; r < FK_END(out->rows); r++) {
        fk_line line = line_of_row(block, r);
        if (is_in_place(out, r, latest)) {
            fk_line_store(plan, &line, block->lines.items[r->replaces].statement);
            place = line.at;
            latest = r->replaces;
            continue;
        }
        fk_plan_change(plan, (fk_line_change){place, .after = fk_line_write(plan, &line)});
        if (r->replaces != FK_NONE)
            fk_plan_change(plan, (fk_line_change){line.at, .removes = true});
    }
    for (int i = 0; i < block->lines.count; i++)
        if (!out->is_taken[i])
            fk_line_remove(plan, block->lines.items[i].statement);
}

bool fk_block_store(fk_block *block) {
    fk_plan *plan = block->plan;
    layout out = {block, .is_taken = fk_arena_take(plan->arena, (size_t)block->lines.count + 1, 1)};
    fk_location place;
    if (plan->arena->error->status != FK_OK)
        return false;
    join_neighbours(block);
    if (!lay_out(&out) || !store_head(block, out.rows.count > 0, &place))
        return false;
    tidy_rows(&out);
    store_rows(&out, place);
    return true;
}
