/* When a clip's steps move, the lines elsewhere that count them must follow: rules with `during`,
 * and the lines of clips that are like it. Where no number can be right, a notice tells the author.
 */
#include "flick/edit/block.h"

#include <string.h>

/* The first new position that shows an old one, or FK_NONE. */
static int moved_to(fk_numbers from, int old) {
    for (int p = 0; p < from.count; p++)
        if (from.items[p] == old)
            return p;
    return FK_NONE;
}

static void add_notice(fk_plan *plan, const char *notice) {
    plan->notice = plan->notice ? fk_plan_print(plan, "%s %s", plan->notice, notice) : notice;
}

/* Fails if the steps of the window have gone, or are no longer side by side. */
static bool move_window(const fk_rule *rule, fk_numbers from, fk_range *window) {
    int count = 0;
    for (int p = 0; p < from.count; p++) {
        if (from.items[p] < rule->first || from.items[p] > rule->last)
            continue;
        window->first = count++ ? window->first : p;
        window->last = p;
    }
    return count && count == window->last - window->first + 1;
}

/* Finds the first and the last word of a rule's window, which may be written as "2 - 3". An input
 * or a clip may be named `during` too, but only the option is followed by a range. */
static fk_range find_window(fk_words words) {
    fk_error ignored = {0};
    fk_arena arena = fk_arena_start(NULL, &ignored);
    words.arena = &arena;
    int first = words.count - 1;
    for (; first > 1; first--) {
        words.next = first - 1;
        if (fk_words_accept(&words, "during") && fk_take_range(&words, "a range", &(fk_range){0}))
            break;
    }
    fk_arena_free(&arena);
    return (fk_range){first, words.next - 1};
}

/* Fails for a rule that came with a source, which has no line of its own. */
static bool write_window(fk_plan *plan, fk_location at, fk_range window) {
    const fk_statement *s = plan->script->statements.items, *end = FK_END(plan->script->statements);
    while (s < end && !(s->kind == FK_STATEMENT_RULE && fk_statement_is_at(s, at)))
        s++;
    if (s == end)
        return false;
    fk_range old = find_window(s->words);
    const char *last = window.last > window.first ? fk_plan_print(plan, "-%d", window.last) : "";
    const char *rest = s->line + s->words.all[old.last].end;
    const char *text = fk_plan_print(plan, "%.*s%d%s%.*s", s->words.all[old.first].start, s->line,
                                     window.first, last, (int)strcspn(rest, "\n"), rest);
    fk_plan_change(plan, (fk_line_change){at, .text = text});
    return true;
}

/* It can hold in the clip, and has a window there. */
static bool counts_steps_of(const fk_rule *rule, int clip) {
    for (int i = 0; i < rule->from_count; i++)
        if (rule->from[i] == clip)
            return rule->during;
    return rule->during && !rule->from_count;
}

/* `moved` says of each clip whether its positions have changed. */
static void renumber_rules(fk_plan *plan, const bool *moved, fk_numbers from) {
    const fk_document *document = plan->script->document;
    for (const fk_document_rule *r = document->rules.items; r < FK_END(document->rules); r++) {
        int counted = 0, affected = 0;
        for (int clip = 0; r->rule.during && clip < document->clips.count; clip++) {
            counted += counts_steps_of(&r->rule, clip);
            affected += moved[clip] && counts_steps_of(&r->rule, clip);
        }
        fk_range window = {0};
        bool fits = affected && move_window(&r->rule, from, &window);
        if (!affected || (fits && window.first == r->rule.first && window.last == r->rule.last))
            continue;
        if (!fits || affected < counted || !write_window(plan, r->location, window))
            add_notice(plan, fk_plan_print(plan,
                                           "The rule on line %d of %s counts these steps with "
                                           "`during`. Check its numbers.",
                                           r->location.line, r->location.path));
    }
}

/* A clip that chooses some of the steps goes on choosing the same ones, if they are still there. */
static bool renumber_choice(fk_block *block, fk_numbers from) {
    fk_plan *plan = block->plan;
    fk_numbers chosen = fk_line_numbers(plan, &block->head, "steps");
    bool differs = false;
    for (int i = 0; i < chosen.count; i++) {
        int old = chosen.items[i];
        if ((chosen.items[i] = moved_to(from, old)) == FK_NONE)
            return fk_plan_refuse(plan,
                                  "'%s' uses step %d on line %d of %s; change that clip first",
                                  plan->clip, old, block->head.at.line, block->head.at.path);
        differs |= chosen.items[i] != old;
    }
    if (differs)
        fk_line_set(plan, &block->head, "steps",
                    fk_plan_list(plan, "steps", chosen.items, chosen.count));
    return true;
}

static void renumber_steps(fk_block *block, fk_numbers from) {
    fk_plan *plan = block->plan;
    fk_numbers loop = fk_line_numbers(plan, &block->head, "loop-from");
    int start = loop.count ? moved_to(from, loop.items[0]) : FK_NONE;
    if (start != FK_NONE && start != loop.items[0])
        fk_line_set(plan, &block->head, "loop-from", fk_plan_print(plan, "loop-from %d", start));
    fk_block_reorder(block, from.items, from.count);
}

/* The clip is like one whose positions have changed. `moved` says whether its own do too. */
static bool renumber_clip(fk_plan *plan, int clip, fk_numbers from, bool *moved) {
    const fk_clip_notes *notes = &plan->script->clips[clip];
    const char *name = plan->script->document->clips.items[clip].plan.name;
    fk_plan own = {plan->arena,
                   plan->script,
                   plan->book,
                   &(fk_edit){.steps.clip = clip},
                   .changes = plan->changes,
                   .clip = name};
    fk_block block;
    if (!fk_block_read(&own, &block, &(fk_clip_traits){0}))
        return false;
    if (notes->likes.count > 1 || notes->first != notes->last ||
        fk_line_option(&block.head, "frames")) {
        add_notice(plan, fk_plan_print(plan, "'%s' is like this clip. Check its steps.", name));
        return true;
    }
    *moved = !fk_line_option(&block.head, "steps");
    if (*moved) {
        renumber_steps(&block, from);
        add_notice(plan,
                   fk_plan_print(plan, "'%s' is like this clip, so its steps change too.", name));
    }
    bool ok = (*moved || renumber_choice(&block, from)) && fk_block_store(&block);
    plan->changes = own.changes;
    return ok;
}

bool fk_plan_renumber(fk_plan *plan, fk_numbers from) {
    const fk_script *script = plan->script;
    bool *moved = fk_arena_take(plan->arena, (size_t)script->document->clips.count, sizeof *moved);
    if (!moved)
        return false;
    moved[plan->edit->steps.clip] = true;
    for (const int *clip = script->defined.items; clip < FK_END(script->defined); clip++) {
        const fk_numbers *likes = &script->clips[*clip].likes;
        bool follows = false;
        for (int i = 0; i < likes->count; i++)
            follows |= moved[likes->items[i]];
        if (follows && !renumber_clip(plan, *clip, from, &moved[*clip]))
            return false;
    }
    renumber_rules(plan, moved, from);
    return true;
}
