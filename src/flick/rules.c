/* The `input` and `rule` statements. */
#include "flick/script.h"

#include <limits.h>

typedef FK_LIST(fk_test) test_list;

bool fk_script_declare_input(fk_script *script, fk_words *words) {
    static const char *const kinds[] = {
        [FK_INPUT_FLAG] = "flag", [FK_INPUT_NUMBER] = "number", [FK_INPUT_TRIGGER] = "trigger"};
    const char *name = fk_words_take_name(words, "an input's name");
    int kind = name ? fk_words_choose(words, kinds, FK_COUNT(kinds), "a kind of input") : FK_NONE;
    if (kind == FK_NONE || !fk_words_end(words))
        return false;
    fk_builder_input(script->loader->builder, name, (fk_input_kind)kind);
    return fk_loader_check_builder(script->loader);
}

static int take_input(const fk_book *book, fk_words *words) {
    fk_suggestion suggestion = {.typed = fk_words_take_name(words, "an input's name")};
    int input = fk_input_find(book, suggestion.typed);
    if (input != FK_NONE || !suggestion.typed)
        return input;
    for (int i = 0; i < fk_input_count(book); i++)
        fk_suggest(&suggestion, fk_input_get(book, i)->name);
    fk_words_fail_suggesting(words, "no `input` line declares", suggestion);
    return FK_NONE;
}

static bool take_test(const fk_book *book, fk_words *words, fk_test *test) {
    static const char *const signs[] = {"<", "<=", "=", "==", ">=", ">"};
    static const fk_comparison meanings[] = {FK_IS_LESS,  FK_IS_AT_MOST,  FK_IS_EQUAL,
                                             FK_IS_EQUAL, FK_IS_AT_LEAST, FK_IS_MORE};
    bool negated = fk_words_accept(words, "not");
    *test = (fk_test){.input = take_input(book, words), .is = negated ? FK_IS_CLEAR : FK_IS_SET};
    if (test->input == FK_NONE)
        return false;
    if (fk_words_accept(words, "!=") || fk_words_accept(words, "or"))
        return fk_words_fail(words, "a rule has no `!=` or `or`: write a rule for each case");
    int sign = fk_words_find(words, signs, FK_COUNT(signs)), value = 0;
    if (sign == FK_NONE)
        return true;
    if (negated)
        return fk_words_fail(words, "`not` cannot go with a comparison: use the opposite one");
    words->next++;
    bool ok = fk_take_integer(words, INT32_MIN, INT32_MAX, "the number to compare with", &value);
    *test = (fk_test){test->input, meanings[sign], value};
    return ok;
}

static bool take_tests(fk_script *script, fk_words *words, fk_rule *rule) {
    test_list tests = {0};
    do {
        fk_test test;
        if (!take_test(script->loader->builder->book, words, &test) ||
            !FK_PUSH(words->arena, &tests, test))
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
        return fk_words_fail(words, "a rule reads `rule FROM -> TO`");
    if (fk_words_accept(words, "any"))
        return fk_words_accept(words, "->") ||
               fk_words_fail(words, "`any` stands alone before `->`");
    FK_LIST(int) from = {0};
    while (!fk_words_accept(words, "->")) {
        int clip = fk_script_take_clip(script, words);
        if (clip == FK_NONE || !FK_PUSH(words->arena, &from, clip))
            return false;
    }
    rule->from = from.items;
    rule->from_count = from.count;
    return true;
}

static bool take_conditions(fk_script *script, fk_words *words, fk_rule *rule) {
    enum { IF, DURING, AT_END, KEEP_PHASE };
    static const char *const names[] = {"if", "during", "at-end", "keep-phase"};
    unsigned given = 0;
    fk_range window = {0};
    while (fk_words_peek(words)) {
        int option = fk_words_choose(words, names, FK_COUNT(names), "an option of a rule");
        if (option == FK_NONE || !fk_words_note_once(words, &given, option) ||
            (option == IF && !take_tests(script, words, rule)) ||
            (option == DURING &&
             !fk_take_range(words, "a range of positions such as 2-3", &window)))
            return false;
    }
    rule->during = given >> DURING & 1;
    rule->first = FK_MIN(window.first, window.last);
    rule->last = FK_MAX(window.first, window.last);
    rule->at_end = given >> AT_END & 1;
    rule->keep_phase = given >> KEEP_PHASE & 1;
    return true;
}

bool fk_script_add_rule(fk_script *script, fk_words *words) {
    fk_rule_draft added = {.line = script->loader->line};
    return take_from(script, words, &added.rule) &&
           (added.rule.to = fk_script_take_clip(script, words)) != FK_NONE &&
           take_conditions(script, words, &added.rule) &&
           FK_PUSH(words->arena, &script->draft.rules, added);
}
