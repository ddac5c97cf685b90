/* Adding inputs and rules to a book. */
#include "book/builder.h"

static int number_count(const fk_book *book) {
    int count = 0;
    for (int i = 0; i < book->inputs.count; i++)
        count += book->inputs.items[i].input.kind == FK_INPUT_NUMBER;
    return count;
}

static bool check_input(fk_builder *builder, fk_input input) {
    const fk_book *book = builder->book;
    if (!*input.name || (unsigned)input.kind > FK_INPUT_TRIGGER)
        return fk_builder_fail(builder, "an input needs a name and a kind");
    if (fk_input_find(book, input.name) != FK_NONE)
        return fk_builder_fail(builder, "there are two inputs named '%s'", input.name);
    if (book->inputs.count == FK_MAX_INPUTS)
        return fk_builder_fail(builder, "input '%s' does not fit: a book has at most %d inputs",
                               input.name, FK_MAX_INPUTS);
    if (input.kind == FK_INPUT_NUMBER && number_count(book) == FK_MAX_NUMBERS)
        return fk_builder_fail(builder, "input '%s' does not fit: at most %d inputs are numbers",
                               input.name, FK_MAX_NUMBERS);
    return true;
}

int fk_builder_input(fk_builder *builder, const char *name, fk_input_kind kind) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    int number = book->inputs.count;
    fk_book_input added = {{.name = fk_builder_name(builder, name), .kind = kind},
                           number_count(book)};
    if (!added.input.name || !check_input(builder, added.input) ||
        !FK_PUSH(&builder->scratch, &book->inputs, added))
        return FK_NONE;
    if (kind == FK_INPUT_TRIGGER)
        book->triggers |= 1U << number;
    return number;
}

void fk_builder_buffer(fk_builder *builder, int input, fk_time buffer) {
    if (!fk_builder_ok(builder))
        return;
    fk_book *book = builder->book;
    const fk_input *found = input >= 0 ? fk_input_get(book, input) : NULL;
    if (!found || found->kind != FK_INPUT_TRIGGER) {
        fk_builder_fail(builder, "only a trigger can have a buffer");
    } else if (buffer <= 0 || buffer > FK_MAX_BUFFER) {
        fk_builder_fail(builder, "the buffer of '%s' must last longer than 0, and at most 3 s",
                        found->name);
    } else {
        book->inputs.items[input].input.buffer = buffer;
        book->buffered |= 1U << input;
    }
}

int fk_builder_copy_input(fk_builder *builder, const fk_input *input) {
    int number = fk_builder_input(builder, input->name, input->kind);
    if (input->buffer)
        fk_builder_buffer(builder, number, input->buffer);
    return number;
}

bool fk_builder_reserve_numbers(fk_builder *builder) {
    fk_book *book = builder->book;
    bool has_chance = false;
    for (int i = 0; i < book->rules.count; i++)
        has_chance |= book->rules.items[i].rule.has_chance;
    int used = number_count(book);
    book->buffer_slot = book->buffered ? used++ : FK_NONE;
    book->chance_slot = has_chance ? used++ : FK_NONE;
    return used <= FK_MAX_NUMBERS ||
           fk_builder_fail(builder,
                           "there are too many number inputs: a book has room for %d, but `buffer` "
                           "uses one of them and `chance` uses another",
                           FK_MAX_NUMBERS);
}

static bool check_rule_clip(fk_builder *builder, int clip) {
    return fk_clip_get(builder->book, clip) ||
           fk_builder_fail(builder, "a rule names clip %d, but there is no such clip", clip);
}

static bool check_window(fk_builder *builder, const fk_rule *rule) {
    const fk_book *book = builder->book;
    if (rule->first < 0 || rule->first > rule->last)
        return fk_builder_fail(builder, "during %d-%d is empty; write the lower position first",
                               rule->first, rule->last);
    /* An `any` rule needs only one clip that is long enough. */
    int count = rule->from_count ? rule->from_count : book->clips.count, longest = 0;
    for (int i = 0; i < count; i++) {
        const fk_book_clip *from = &book->clips.items[rule->from_count ? rule->from[i] : i];
        if (!rule->any && rule->last > from->last_position)
            return fk_builder_fail(builder,
                                   "during %d-%d is outside clip '%s', which has positions 0-%d",
                                   rule->first, rule->last, from->clip.name, from->last_position);
        longest = FK_MAX(longest, from->last_position);
    }
    return rule->last <= longest ||
           fk_builder_fail(builder, "during %d-%d is outside every clip", rule->first, rule->last);
}

static bool check_rule(fk_builder *builder, const fk_rule *rule) {
    if (builder->book->rules.count == FK_MAX_RULES)
        return fk_builder_fail(builder, "a book has at most %d rules", FK_MAX_RULES);
    if (rule->from_count < 0 || rule->test_count < 0)
        return fk_builder_fail(builder, "a rule has a negative count");
    if (rule->chance < 0 || rule->chance > 100)
        return fk_builder_fail(builder, "a chance must be from 0%% to 100%%");
    if (rule->quiet && !rule->keep_phase)
        return fk_builder_fail(builder, "only a rule that keeps the phase can be quiet");
    for (int i = 0; i < rule->from_count; i++)
        if (!check_rule_clip(builder, rule->from[i]))
            return false;
    for (int i = 0; i < rule->test_count; i++)
        if (!fk_input_get(builder->book, rule->tests[i].input) ||
            (unsigned)rule->tests[i].is > FK_IS_MORE)
            return fk_builder_fail(builder, "a rule's test has an unknown input or comparison");
    return check_rule_clip(builder, rule->to) && (!rule->during || check_window(builder, rule));
}

int fk_builder_rule(fk_builder *builder, const fk_rule *rule) {
    if (!fk_builder_ok(builder))
        return FK_NONE;
    fk_book *book = builder->book;
    fk_book_rule added = {.rule = *rule};
    added.rule.any = rule->any || !rule->from_count;
    added.rule.chance = rule->has_chance ? rule->chance : 0;
    if (!check_rule(builder, &added.rule))
        return FK_NONE;
    while (added.target < book->rules.count && book->rules.items[added.target].rule.to != rule->to)
        added.target++;
    added.rule.from =
        fk_arena_copy(&book->arena, rule->from, (size_t)rule->from_count, sizeof *rule->from);
    added.rule.tests =
        fk_arena_copy(&book->arena, rule->tests, (size_t)rule->test_count, sizeof *rule->tests);
    if (!fk_builder_ok(builder) || !FK_PUSH(&builder->scratch, &book->rules, added))
        return FK_NONE;
    return book->rules.count - 1;
}
