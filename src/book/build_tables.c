/* Builds the tables that let most advances go to the next step without searching or testing
 * rules. */
#include "book/builder.h"

/* A step or a clip past these limits is left to the general code. Otherwise a book with very many
 * events, rules or tests could make the tables huge, or slow to build. */
enum { MOST_LISTED_EVENTS = 8, MOST_GUARDED_RULES = 128, MOST_GUARDED_TESTS = 512 };

static const fk_guard never_passes = {.value = 1}, always_passes = {.span = UINT32_MAX};

static void list_rule(fk_rule_list *list, int rule) {
    if (list->items)
        list->items[list->count] = (uint16_t)rule;
    list->count++;
}

/* This runs twice. Until the lists have been allocated, it only counts their lengths. */
static void distribute_rules(fk_book *book) {
    for (int i = 0; i < book->rules.count; i++) {
        const fk_rule *rule = &book->rules.items[i].rule;
        if (!rule->from_count)
            list_rule(&book->common_rules, i);
        for (int k = 0; k < rule->from_count; k++)
            list_rule(&book->clips.items[rule->from[k]].rules, i);
    }
}

static bool make_rule_room(fk_book *book, fk_rule_list *list) {
    if (!list->count)
        return true;
    *list =
        (fk_rule_list){fk_arena_take(&book->arena, (size_t)list->count, sizeof *list->items), 0};
    return list->items != NULL;
}

static bool list_rules(fk_book *book) {
    distribute_rules(book);
    for (int i = 0; i < book->clips.count; i++)
        if (!make_rule_room(book, &book->clips.items[i].rules))
            return false;
    if (!make_rule_room(book, &book->common_rules))
        return false;
    distribute_rules(book);
    return true;
}

static bool can_pass(fk_guard guard) {
    return !(guard.value & ~guard.mask);
}

static bool range_has(fk_guard guard, uint32_t number) {
    return number - guard.first <= guard.span;
}

/* Makes a guard for the overlap of two ranges. The guard never passes unless the overlap is a
 * single range of one number. */
static fk_guard both_ranges(fk_guard a, fk_guard b) {
    if (a.span == UINT32_MAX || b.span == UINT32_MAX)
        return a.span < b.span ? a : b;
    if (a.slot != b.slot || (a.first != b.first && range_has(a, b.first) == range_has(b, a.first)))
        return never_passes;
    fk_guard earlier = range_has(a, b.first) ? a : b, later = range_has(a, b.first) ? b : a;
    later.span = FK_MIN(later.span, earlier.span - (later.first - earlier.first));
    return later;
}

static fk_guard both_guards(fk_guard a, fk_guard b) {
    fk_guard both = both_ranges(a, b);
    if (!can_pass(a) || !can_pass(b) || !can_pass(both) || (a.value ^ b.value) & a.mask & b.mask)
        return never_passes;
    both.mask = a.mask | b.mask;
    both.value = a.value | b.value;
    return both;
}

static bool is_number_test(const fk_book *book, fk_test test) {
    return book->inputs.items[test.input].input.kind == FK_INPUT_NUMBER;
}

/* A test's result can change only at the value that it compares with, so trying three numbers is
 * enough. */
static fk_guard guard_number(fk_test test, int slot, bool outcome) {
    int32_t value = test.is == FK_IS_SET || test.is == FK_IS_CLEAR ? 0 : test.value;
    bool below = value > INT32_MIN && fk_test_passes(test, value - 1) == outcome;
    bool above = value < INT32_MAX && fk_test_passes(test, value + 1) == outcome;
    bool at = fk_test_passes(test, value) == outcome;
    if (!below && !at && !above)
        return never_passes;
    uint32_t first = below && !above ? (uint32_t)INT32_MIN : (uint32_t)value + !at;
    uint32_t last = above && !below ? (uint32_t)INT32_MAX : (uint32_t)value - !at;
    return (fk_guard){.slot = (uint32_t)slot, .first = first, .span = last - first};
}

/* A guard that passes just when a test has this outcome. */
static fk_guard guard_test(const fk_book *book, fk_test test, bool outcome) {
    if (is_number_test(book, test))
        return guard_number(test, book->inputs.items[test.input].slot, outcome);
    bool when_clear = fk_test_passes(test, 0) == outcome;
    bool when_set = fk_test_passes(test, 1) == outcome;
    if (!when_clear && !when_set)
        return never_passes;
    uint32_t bit = when_clear && when_set ? 0 : 1U << test.input;
    return (fk_guard){.mask = bit, .value = when_set ? bit : 0, .span = UINT32_MAX};
}

static void summarise_tests(const fk_book *book, fk_book_rule *rule) {
    rule->tests = always_passes;
    for (int i = 0; i < rule->rule.test_count; i++) {
        fk_test test = rule->rule.tests[i];
        rule->inputs |= 1U << test.input;
        fk_guard narrowed = both_guards(rule->tests, guard_test(book, test, true));
        if (can_pass(narrowed))
            rule->tests = narrowed;
        else
            rule->has_other_tests = true;
    }
}

/* Narrows a guard so that one test of the rule fails. The best is a test that fails already, and
 * the next best is one that waits for a trigger, which is seldom set. */
static fk_guard exclude_rule(const fk_book *book, fk_guard guard, const fk_rule *rule) {
    fk_guard best = never_passes;
    for (int i = 0; i < rule->test_count; i++) {
        fk_guard narrowed = both_guards(guard, guard_test(book, rule->tests[i], false));
        if (!can_pass(narrowed) || narrowed.value & book->triggers)
            continue;
        if (narrowed.mask == guard.mask && narrowed.span == guard.span)
            return guard;
        if (!can_pass(best) || book->triggers >> rule->tests[i].input & 1)
            best = narrowed;
    }
    return best;
}

/* Narrows a guard so that the rule holds. */
static fk_guard require_rule(fk_guard guard, const fk_book_rule *rule) {
    if (rule->has_other_tests || rule->rule.during || rule->rule.at_end)
        return never_passes;
    return both_guards(guard, rule->tests);
}

/* Whether all that a rule can do in this clip is to silence the `any` rules after it. */
static bool only_silences(const fk_book *book, const fk_book_rule *rule, int clip) {
    return rule->rule.any && rule->rule.to == clip && !rule->rule.has_chance &&
           !(rule->inputs & book->triggers);
}

static fk_guard guard_clip(const fk_book *book, int clip, bool at_end) {
    fk_clip_rules rules = fk_clip_rules_start(book, clip);
    if (rules.own.count > MOST_GUARDED_RULES - rules.common.count)
        return never_passes;
    fk_guard guard = always_passes;
    bool silenced = false;
    int tests_left = MOST_GUARDED_TESTS;
    for (int number; can_pass(guard) && (number = fk_clip_rules_next(&rules)) != FK_NONE;) {
        const fk_book_rule *rule = &book->rules.items[number];
        if ((rule->rule.any && silenced) || (rule->rule.at_end && !at_end))
            continue;
        if ((tests_left -= rule->rule.test_count) < 0)
            return never_passes;
        if (only_silences(book, rule, clip)) {
            /* The rule probably holds, since it led to this clip. */
            fk_guard holding = require_rule(guard, rule);
            silenced = can_pass(holding);
            guard = silenced ? holding : guard;
        } else {
            guard = exclude_rule(book, guard, &rule->rule);
        }
    }
    return guard;
}

/* Lists the events of entering a step, with room for `before` others ahead of them. */
static fk_event *list_entry(fk_book *book, int clip, int step, int before) {
    int named = fk_step_get(book, clip, step)->event_count;
    fk_event *list = fk_arena_take(&book->arena, (size_t)before + 1 + (size_t)named, sizeof *list);
    if (!list)
        return NULL;
    list[before] = fk_event_at(FK_EVENT_STEP, clip, step);
    for (int i = 0; i < named; i++)
        list[before + 1 + i] = fk_named_event_at(book, clip, step, i);
    return list;
}

static bool list_opening(fk_book *book, int number) {
    fk_book_clip *clip = &book->clips.items[number];
    const fk_step *first = fk_clip_steps(book, number);
    clip->first_hold = first->hold;
    if (first->event_count > MOST_LISTED_EVENTS)
        return true;
    fk_event *list = list_entry(book, number, 0, 0);
    if (!list)
        return false;
    list->begins_clip = true;
    clip->opening = list;
    clip->opening_count = 1 + first->event_count;
    return true;
}

/* `end` is the loop or finish event that comes before the next step. It is STEP if there is
 * none. */
static bool list_way_on(fk_book *book, fk_link *link, fk_event end) {
    int before = end.kind != FK_EVENT_STEP;
    fk_event *list = list_entry(book, link->next_clip, link->next_step, before);
    if (!list)
        return false;
    if (before)
        list[0] = end;
    if (end.kind == FK_EVENT_FINISH) {
        list[1].begins_clip = true;
        list[1].from_clip = end.clip;
    }
    link->events = list;
    link->event_count =
        (int16_t)(before + 1 + fk_step_get(book, link->next_clip, link->next_step)->event_count);
    return true;
}

static bool link_step(fk_book *book, fk_link *link, int clip, int number) {
    const fk_book_clip *own = &book->clips.items[clip];
    const fk_step *step = fk_step_get(book, clip, number);
    *link = (fk_link){.sprite = {book, step, step->anchor, step->drawing, step->flip},
                      .next_clip = clip,
                      .next_step = number + 1,
                      .guard = own->guard,
                      .move = {(float)fk_step_move(step, 0), (float)fk_step_move(step, 1)},
                      .smooth = fk_step_moves_smoothly(step)};
    book->tables.has_smooth |= link->smooth;
    fk_event_kind kind = FK_EVENT_STEP;
    if (link->next_step == own->clip.step_count) {
        kind = own->clip.loop_from == FK_NONE ? FK_EVENT_FINISH : FK_EVENT_LOOP;
        link->next_clip = kind == FK_EVENT_LOOP ? clip : own->clip.next;
        link->next_step = kind == FK_EVENT_LOOP ? own->clip.loop_from : 0;
        if (link->next_clip == FK_NONE)
            return true;
        link->guard = kind == FK_EVENT_LOOP
                          ? own->end_guard
                          : both_guards(own->end_guard, book->clips.items[link->next_clip].guard);
    }
    const fk_step *next = fk_step_get(book, link->next_clip, link->next_step);
    if (next->event_count > MOST_LISTED_EVENTS)
        return true;
    link->next_hold = link->smooth || fk_step_moves_smoothly(next) ? 0 : next->hold;
    return list_way_on(book, link, fk_event_at(kind, clip, number));
}

static bool link_clips(fk_book *book) {
    fk_tables *tables = &book->tables;
    for (int i = 0; i < book->clips.count; i++)
        tables->link_count += book->clips.items[i].clip.step_count;
    const fk_link **links =
        fk_arena_take(&book->arena, (size_t)book->clips.count + 1, sizeof(void *));
    fk_link *link = fk_arena_take(&book->arena, (size_t)tables->link_count, sizeof *link);
    if (!links || !link)
        return false;
    static const fk_link no_clip = {0};
    *links++ = &no_clip;
    tables->links = links;
    for (int clip = 0; clip < book->clips.count; clip++) {
        links[clip] = link;
        for (int step = 0; step < book->clips.items[clip].clip.step_count; step++)
            if (!link_step(book, link++, clip, step))
                return false;
    }
    return true;
}

static int slot_of_input(const fk_book *book, int input) {
    const fk_input *found = fk_input_get(book, input);
    if (!found || found->buffer)
        return FK_SLOT_OTHER;
    return found->kind == FK_INPUT_NUMBER ? book->inputs.items[input].slot : FK_SLOT_FLAG;
}

bool fk_build_tables(fk_book *book) {
    book->tables = (fk_tables){.buffered = book->buffered, .tick = book->tick};
    for (int i = 0; i < FK_MAX_INPUTS; i++)
        book->tables.slots[i] = (uint8_t)slot_of_input(book, i);
    for (int i = 0; i < book->rules.count; i++)
        summarise_tests(book, &book->rules.items[i]);
    if (!list_rules(book))
        return false;
    for (int i = 0; i < book->clips.count; i++) {
        book->clips.items[i].guard = guard_clip(book, i, false);
        book->clips.items[i].end_guard = guard_clip(book, i, true);
        if (!list_opening(book, i))
            return false;
    }
    return link_clips(book);
}
