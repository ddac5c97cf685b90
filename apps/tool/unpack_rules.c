#include "tool/unpack_rules.h"

#include "flick/write.h"

#include <string.h>

/* The .flick lists a clip's steps as they play, so each step's position there is its number. */
static bool keeps_positions(const fk_book *book, int clip) {
    for (int i = 0; i < fk_clip_get(book, clip)->step_count; i++)
        if (fk_step_get(book, clip, i)->position != i)
            return false;
    return true;
}

static bool can_be_written(const fk_book *book, const fk_rule *rule) {
    if (rule->any && rule->from_count) /* A pack limits `any` to the clips of one file. */
        return false;
    int count = rule->from_count ? rule->from_count : fk_clip_count(book);
    for (int i = 0; rule->during && i < count; i++)
        if (!keeps_positions(book, rule->from_count ? rule->from[i] : i))
            return false;
    return true;
}

/* Without quotes, a name such as `any` or `not` would be read as a keyword. */
static void put_name(fk_buffer *out, const char *name) {
    fk_buffer_print(out, " ");
    fk_flick_put_quoted(out, name);
}

static void put_input(fk_buffer *out, const fk_book *book, const fk_input *input) {
    static const char *const kinds[] = {
        [FK_INPUT_FLAG] = "flag", [FK_INPUT_NUMBER] = "number", [FK_INPUT_TRIGGER] = "trigger"};
    fk_buffer_print(out, "input");
    put_name(out, input->name);
    fk_buffer_print(out, " %s", kinds[input->kind]);
    if (input->buffer && input->buffer % fk_book_tick(book) == 0)
        fk_buffer_print(out, " buffer %lldt", (long long)(input->buffer / fk_book_tick(book)));
    else if (input->buffer)
        fk_buffer_print(out, " buffer %.9gms", (double)input->buffer / (double)FK_MILLISECOND);
    fk_buffer_print(out, "\n");
}

static void put_tests(fk_buffer *out, const fk_book *book, const fk_rule *rule) {
    static const char *const signs[] = {[FK_IS_LESS] = "<",
                                        [FK_IS_AT_MOST] = "<=",
                                        [FK_IS_EQUAL] = "=",
                                        [FK_IS_AT_LEAST] = ">=",
                                        [FK_IS_MORE] = ">"};
    for (int i = 0; i < rule->test_count; i++) {
        fk_test test = rule->tests[i];
        fk_buffer_print(out, "%s%s", i ? " and" : " if", test.is == FK_IS_CLEAR ? " not" : "");
        put_name(out, fk_input_get(book, test.input)->name);
        if (signs[test.is])
            fk_buffer_print(out, " %s %ld", signs[test.is], (long)test.value);
    }
}

static void put_rule(fk_buffer *out, const fk_book *book, const fk_rule *rule,
                     const char *const *names) {
    fk_buffer_print(out, "rule%s", rule->from_count ? "" : " any");
    for (int i = 0; i < rule->from_count; i++)
        put_name(out, names[rule->from[i]]);
    fk_buffer_print(out, " ->");
    put_name(out, names[rule->to]);
    put_tests(out, book, rule);
    if (rule->during)
        fk_buffer_print(out, " during %d-%d", rule->first, rule->last);
    fk_buffer_print(out, "%s%s%s", rule->at_end ? " at-end" : "",
                    rule->keep_phase ? " keep-phase" : "", rule->quiet ? " quiet" : "");
    if (rule->has_chance)
        fk_buffer_print(out, " chance %d%%", rule->chance);
    fk_buffer_print(out, "\n");
}

bool cli_put_rules(fk_buffer *out, const fk_book *book, const char *const *names) {
    for (int i = 0; i < fk_input_count(book); i++)
        if (strpbrk(fk_input_get(book, i)->name, "\r\n"))
            return false;
    for (int i = 0; i < fk_rule_count(book); i++)
        if (!can_be_written(book, fk_rule_get(book, i)))
            return false;
    if (fk_input_count(book) || fk_rule_count(book))
        fk_buffer_print(out, "\n");
    for (int i = 0; i < fk_input_count(book); i++)
        put_input(out, book, fk_input_get(book, i));
    for (int i = 0; i < fk_rule_count(book); i++)
        put_rule(out, book, fk_rule_get(book, i), names);
    return true;
}
