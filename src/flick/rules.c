/* The `input` and `rule` statements, and the warnings about rules that cannot work. */
#include "flick/script.h"

#include <limits.h>

typedef FK_LIST(fk_test) test_list;

static bool take_buffer(const fk_script *script, fk_words *words, fk_input *input) {
    static const char *const buffer[] = {"buffer"};
    if (!fk_words_peek(words))
        return true;
    if (input->kind != FK_INPUT_TRIGGER)
        return fk_words_accept(words, "buffer")
                   ? fk_words_fail(words, "only a trigger can have a `buffer`")
                   : fk_words_end(words);
    return fk_words_choose(words, buffer, 1, "an option of a trigger") != FK_NONE &&
           fk_take_time(words, script->document->tick, &input->buffer) && fk_words_end(words) &&
           ((input->buffer > 0 && input->buffer <= FK_MAX_BUFFER) ||
            fk_words_fail(words, "a buffer must last longer than 0, and at most 3 s"));
}

bool fk_script_declare_input(fk_script *script, fk_words *words) {
    static const char *const kinds[] = {
        [FK_INPUT_FLAG] = "flag", [FK_INPUT_NUMBER] = "number", [FK_INPUT_TRIGGER] = "trigger"};
    fk_document *document = script->document;
    const char *name = fk_words_take_name(words, "an input's name");
    int kind = name ? fk_words_choose(words, kinds, FK_COUNT(kinds), "a kind of input") : FK_NONE;
    fk_input input = {.name = name, .kind = (fk_input_kind)kind};
    if (kind == FK_NONE || !take_buffer(script, words, &input))
        return false;
    int known = fk_names_find(&document->input_names, name);
    if (known == FK_NONE)
        return fk_document_add_input(document, (fk_document_input){.input = input});
    const fk_document_input *old = &document->inputs.items[known];
    return (old->input.kind == input.kind && old->input.buffer == input.buffer) ||
           fk_words_fail(words,
                         "there are two inputs named '%s', and the one on %s has a different %s",
                         name, fk_context_name_line(script->context, old->location).text,
                         old->input.kind == input.kind ? "buffer" : "kind");
}

static int take_input(const fk_document *document, fk_words *words) {
    fk_suggestion suggestion = {.typed = fk_words_take_name(words, "an input's name")};
    int input = fk_names_find(&document->input_names, suggestion.typed);
    if (input != FK_NONE || !suggestion.typed)
        return input;
    for (int i = 0; i < document->inputs.count; i++)
        fk_suggest(&suggestion, document->inputs.items[i].input.name);
    fk_words_fail_suggesting(words, "no `input` line declares", suggestion);
    return FK_NONE;
}

static bool take_test(const fk_document *document, fk_words *words, fk_test *test) {
    static const char *const signs[] = {"<", "<=", "=", "==", ">=", ">"};
    static const fk_comparison meanings[] = {FK_IS_LESS,  FK_IS_AT_MOST,  FK_IS_EQUAL,
                                             FK_IS_EQUAL, FK_IS_AT_LEAST, FK_IS_MORE};
    bool negated = fk_words_accept(words, "not");
    *test =
        (fk_test){.input = take_input(document, words), .is = negated ? FK_IS_CLEAR : FK_IS_SET};
    if (test->input == FK_NONE)
        return false;
    if (fk_words_accept(words, "!=") || fk_words_accept(words, "or"))
        return fk_words_fail(words, "a rule has no `!=` or `or`: write a rule for each case");
    int sign = fk_words_find(words, signs, FK_COUNT(signs)), value = 0;
    if (sign == FK_NONE)
        return true;
    if (negated)
        return fk_words_fail(
            words, "`not` cannot be used with a comparison; write the opposite comparison");
    words->next++;
    bool ok = fk_take_integer(words, INT32_MIN, INT32_MAX, "the number to compare with", &value);
    *test = (fk_test){test->input, meanings[sign], value};
    return ok;
}

static bool take_tests(fk_script *script, fk_words *words, fk_rule *rule) {
    test_list tests = {0};
    do {
        fk_test test;
        if (!take_test(script->document, words, &test) || !FK_PUSH(words->arena, &tests, test))
            return false;
    } while (fk_words_accept(words, "and"));
    rule->tests = tests.items;
    rule->test_count = tests.count;
    return true;
}

static bool has_arrow(fk_words words) {
    for (; fk_words_peek(&words); words.next++)
        if (fk_words_accept(&words, "->"))
            return true;
    return false;
}

static bool take_from(fk_script *script, fk_words *words, fk_rule *rule) {
    if (!has_arrow(*words) || fk_words_accept(words, "->"))
        return fk_words_fail(words, "write a rule as `rule FROM -> TO`");
    if (fk_words_accept(words, "any"))
        return fk_words_accept(words, "->") ||
               fk_words_fail(words, "`any` must be the only word before `->`");
    fk_numbers from = {0};
    while (!fk_words_accept(words, "->"))
        if (!fk_script_take_clips(script, words, &from))
            return false;
    rule->from = from.items;
    rule->from_count = from.count;
    return true;
}

static bool take_conditions(fk_script *script, fk_words *words, fk_rule *rule) {
    enum { IF, DURING, AT_END, KEEP_PHASE, QUIET, CHANCE };
    static const char *const names[] = {"if", "during", "at-end", "keep-phase", "quiet", "chance"};
    unsigned given = 0;
    fk_range window = {0};
    while (fk_words_peek(words)) {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a rule");
        if (option == FK_NONE || !fk_words_note_once(words, &given, option) ||
            (option == IF && !take_tests(script, words, rule)) ||
            (option == CHANCE && !fk_take_percent(words, &rule->chance)) ||
            (option == DURING &&
             !fk_take_range(words, "a range of positions such as 2-3", &window)))
            return false;
    }
    rule->during = given >> DURING & 1;
    rule->first = FK_MIN(window.first, window.last);
    rule->last = FK_MAX(window.first, window.last);
    rule->at_end = given >> AT_END & 1;
    rule->keep_phase = given >> KEEP_PHASE & 1;
    rule->quiet = given >> QUIET & 1;
    rule->has_chance = given >> CHANCE & 1;
    return !rule->quiet || rule->keep_phase ||
           fk_words_fail(words, "`quiet` needs `keep-phase`; write `keep-phase quiet`");
}

bool fk_script_add_rule(fk_script *script, fk_words *words) {
    fk_document_rule added = {.location = script->context->at};
    return take_from(script, words, &added.rule) &&
           (added.rule.to = fk_script_take_clip(script, words)) != FK_NONE &&
           take_conditions(script, words, &added.rule) &&
           FK_PUSH(words->arena, &script->document->rules, added);
}

/* The values of one input for which a rule's tests pass. */
typedef struct value_range {
    int64_t low, high;
    bool not_zero;
} value_range;

typedef struct condition {
    value_range inputs[FK_MAX_INPUTS];
} condition;

static void narrow(value_range *values, fk_test test) {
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

static void find_condition(const fk_document *document, const fk_rule *rule, condition *found) {
    for (int i = 0; i < document->inputs.count; i++) {
        bool is_number = document->inputs.items[i].input.kind == FK_INPUT_NUMBER;
        found->inputs[i] =
            (value_range){is_number ? INT32_MIN : 0, is_number ? INT32_MAX : 1, false};
    }
    for (int i = 0; i < rule->test_count; i++)
        narrow(&found->inputs[rule->tests[i].input], rule->tests[i]);
}

/* Whether the rule's tests pass whenever the condition holds. */
static bool follows_from(const fk_rule *rule, const condition *given) {
    for (int i = 0; i < rule->test_count; i++) {
        value_range before = given->inputs[rule->tests[i].input], after = before;
        narrow(&after, rule->tests[i]);
        bool loses_zero = after.not_zero && !before.not_zero && before.low <= 0 && before.high >= 0;
        if (after.low != before.low || after.high != before.high || loses_zero)
            return false;
    }
    return true;
}

static bool is_from(const fk_rule *rule, int clip) {
    for (int i = 0; i < rule->from_count; i++)
        if (rule->from[i] == clip)
            return true;
    return !rule->from_count;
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
    if (earlier->has_chance && earlier->chance < 100)
        return false;
    if ((earlier->at_end && !rule->at_end) || (earlier->from_count && !rule->from_count))
        return false;
    if (earlier->during && (!rule->during || earlier->at_end != rule->at_end ||
                            earlier->first > rule->first || earlier->last < rule->last))
        return false;
    /* A rule does not fire in the clip that it leads to, though an `any` rule there still silences
     * later ones. */
    if (is_from(rule, earlier->to) && !(earlier->any && rule->any))
        return false;
    return covers_clips(earlier, rule, marked) && follows_from(earlier, given);
}

/* A window that reaches past a clip is an error, which the builder reports. */
static bool ends_outside_window(const fk_document *document, const fk_rule *rule,
                                const int *end_positions) {
    if (!rule->at_end || !rule->during)
        return false;
    for (int i = 0; i < rule->from_count; i++) {
        int end = end_positions[rule->from[i]];
        if ((end >= rule->first && end <= rule->last) ||
            rule->last >= document->clips.items[rule->from[i]].plan.count)
            return false;
    }
    return rule->from_count > 0;
}

static void warn_of_lost_press(const fk_document *document, const condition *given) {
    for (int i = 0; i < document->inputs.count; i++) {
        const fk_input *input = &document->inputs.items[i].input;
        if (input->kind == FK_INPUT_TRIGGER && !input->buffer && given->inputs[i].low > 0) {
            fk_context_warn(document->context, FK_WARNING_MISTAKE,
                            "this rule will almost never fire: the trigger '%s' is lost if it "
                            "comes before the end of the clip; give its `input` a `buffer`",
                            input->name);
            return;
        }
    }
}

static bool needs_trigger(const fk_document *document, const condition *given) {
    for (int i = 0; i < document->inputs.count; i++)
        if (document->inputs.items[i].input.kind == FK_INPUT_TRIGGER && given->inputs[i].low > 0)
            return true;
    return false;
}

/* A group often has the clip that its rule leads to, and then the rule holds there too. */
static void warn_if_stuck(const fk_document *document, const fk_rule *rule,
                          const condition *given) {
    if (!rule->any && rule->from_count > 1 && is_from(rule, rule->to) && !rule->during &&
        !rule->keep_phase && !rule->has_chance && !needs_trigger(document, given))
        fk_context_warn(document->context, FK_WARNING_MISTAKE,
                        "'%s' is on both sides of the `->`, so it restarts at every step while the "
                        "rule's tests are true; remove it from the left side",
                        document->clips.items[rule->to].plan.name);
}

static void warn_if_dead(const fk_document *document, const fk_rule *rules, int number,
                         const int *end_positions, bool *marked) {
    fk_context *context = document->context;
    const fk_rule *rule = &rules[number];
    condition given = {0};
    find_condition(document, rule, &given);
    context->at = document->rules.items[number].location;
    for (int i = 0; i < document->inputs.count; i++) {
        if (given.inputs[i].low > given.inputs[i].high) {
            fk_context_warn(context, FK_WARNING_MISTAKE,
                            "this rule can never fire: no value of '%s' passes its tests",
                            document->inputs.items[i].input.name);
            return;
        }
    }
    if (ends_outside_window(document, rule, end_positions)) {
        fk_context_warn(context, FK_WARNING_MISTAKE,
                        "this rule can never fire: the clip does not end during %d-%d", rule->first,
                        rule->last);
        return;
    }
    for (int i = 0; i < number; i++) {
        if (always_comes_first(&rules[i], rule, &given, marked)) {
            fk_context_warn(context, FK_WARNING_MISTAKE,
                            "this rule can never fire: the one on %s always comes first",
                            fk_context_name_line(context, document->rules.items[i].location).text);
            return;
        }
    }
    if (rule->at_end)
        warn_of_lost_press(document, &given);
    else
        warn_if_stuck(document, rule, &given);
}

/* Too many inputs or rules are an error too, so they need no warnings. */
bool fk_script_warn_of_dead_rules(const fk_script *script) {
    const fk_document *document = script->document;
    const fk_load_options *options = &script->context->options;
    fk_arena *arena = &script->context->arena;
    int count = document->rules.count;
    if (!count || count > FK_MAX_RULES || document->inputs.count > FK_MAX_INPUTS ||
        (!options->on_warning && !options->on_warning_kind))
        return true;
    bool *marked = fk_arena_take(arena, (size_t)document->clips.count, sizeof *marked);
    int *ends = fk_arena_take(arena, (size_t)document->clips.count, sizeof *ends);
    fk_rule *rules = fk_arena_take(arena, (size_t)count, sizeof *rules);
    int64_t spent = script->context->spent; /* The build will count all of this again. */
    bool ok = marked && ends && rules && fk_document_count_steps(document, ends) != FK_NONE;
    for (int i = 0; ok && i < count; i++)
        if ((ok = fk_document_get_rule(document, i, &rules[i])))
            warn_if_dead(document, rules, i, ends, marked);
    script->context->spent = spent;
    return ok;
}
