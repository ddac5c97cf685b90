/* Finding the rules that can never fire. */
#include "flick/script.h"

/* The values of one input for which a rule's tests pass. */
typedef struct allowance {
    int64_t low, high;
    bool not_zero;
} allowance;

typedef struct condition {
    allowance inputs[FK_MAX_INPUTS];
} condition;

static void narrow(allowance *values, fk_test test) {
    int64_t value = test.is == FK_IS_CLEAR ? 0 : test.value;
    if (test.is == FK_IS_SET)
        values->not_zero = true;
    if (test.is != FK_IS_SET && test.is != FK_IS_LESS && test.is != FK_IS_AT_MOST)
        values->low = FK_MAX(values->low, value + (test.is == FK_IS_MORE));
    if (test.is != FK_IS_SET && test.is != FK_IS_MORE && test.is != FK_IS_AT_LEAST)
        values->high = FK_MIN(values->high, value - (test.is == FK_IS_LESS));
    values->low += values->not_zero && !values->low;
    values->high -= values->not_zero && !values->high;
}

static void find_condition(const fk_book *book, const fk_rule *rule, condition *found) {
    for (int i = 0; i < fk_input_count(book); i++) {
        bool is_number = fk_input_get(book, i)->kind == FK_INPUT_NUMBER;
        found->inputs[i] = (allowance){is_number ? INT32_MIN : 0, is_number ? INT32_MAX : 1, false};
    }
    for (int i = 0; i < rule->test_count; i++)
        narrow(&found->inputs[rule->tests[i].input], rule->tests[i]);
}

/* Whether the rule's tests pass whenever the condition holds. */
static bool follows_from(const fk_rule *rule, const condition *given) {
    for (int i = 0; i < rule->test_count; i++) {
        allowance before = given->inputs[rule->tests[i].input], after = before;
        narrow(&after, rule->tests[i]);
        bool loses_zero = after.not_zero && !before.not_zero && before.low <= 0 && before.high >= 0;
        if (after.low != before.low || after.high != before.high || loses_zero)
            return false;
    }
    return true;
}

/* `marked` has a place for each clip. It is all false, and is left so. */
static bool covers_clips(const fk_rule *earlier, const fk_rule *rule, bool *marked) {
    bool covers = true;
    for (int i = 0; i < earlier->from_count; i++)
        marked[earlier->from[i]] = true;
    for (int i = 0; covers && earlier->from_count && i < rule->from_count; i++)
        covers = marked[rule->from[i]];
    for (int i = 0; i < earlier->from_count; i++)
        marked[earlier->from[i]] = false;
    return covers;
}

static bool always_comes_first(const fk_rule *earlier, const fk_rule *rule, const condition *given,
                               bool *marked) {
    if ((earlier->at_end && !rule->at_end) || (earlier->from_count && !rule->from_count))
        return false;
    if (earlier->during && (!rule->during || earlier->at_end != rule->at_end ||
                            earlier->first > rule->first || earlier->last < rule->last))
        return false;
    /* In its own clip a rule steps aside, unless it is an `any` rule silencing another. */
    if (fk_rule_is_from(rule, earlier->to) && !(earlier->any && rule->any))
        return false;
    return covers_clips(earlier, rule, marked) && follows_from(earlier, given);
}

static bool ends_outside_window(const fk_book *book, const fk_rule *rule) {
    for (int i = 0; i < rule->from_count; i++) {
        int last_step = fk_clip_get(book, rule->from[i])->step_count - 1;
        int position = fk_step_get(book, rule->from[i], last_step)->position;
        if (position >= rule->first && position <= rule->last)
            return false;
    }
    return rule->at_end && rule->during && rule->from_count;
}

static void warn_if_dead(const fk_script *script, const fk_book *book, int number, bool *marked) {
    fk_loader *loader = script->loader;
    const fk_rule *rule = fk_rule_get(book, number);
    condition given = {0};
    find_condition(book, rule, &given);
    for (int i = 0; i < fk_input_count(book); i++) {
        if (given.inputs[i].low > given.inputs[i].high) {
            fk_loader_warn(loader, "this rule can never fire: no value of '%s' passes its tests",
                           fk_input_get(book, i)->name);
            return;
        }
    }
    if (ends_outside_window(book, rule)) {
        fk_loader_warn(loader, "this rule can never fire: the clip does not end during %d-%d",
                       rule->first, rule->last);
        return;
    }
    for (int i = 0; i < number; i++) {
        if (always_comes_first(fk_rule_get(book, i), rule, &given, marked)) {
            fk_loader_warn(loader,
                           "this rule can never fire: the one on line %d always comes first",
                           script->draft.rules.items[i].line);
            return;
        }
    }
}

bool fk_script_warn_of_dead_rules(const fk_script *script, const fk_book *book) {
    if (!script->loader->options.on_warning)
        return true;
    bool *marked =
        fk_arena_take(&script->loader->arena, (size_t)fk_clip_count(book), sizeof *marked);
    for (int i = 0; marked && i < fk_rule_count(book); i++) {
        script->loader->line = script->draft.rules.items[i].line;
        warn_if_dead(script, book, i, marked);
    }
    return marked != NULL;
}
