#include "flick/edit/line.h"

#include "flick/write.h"

#include <string.h>

typedef struct option {
    const char *keyword;
    fk_trait_kind kind;
    bool takes_name; /* The next word may be anything, even a keyword. */
} option;

static const option options[] = {
    {"box", FK_TRAIT_BOX, true},         {"point", FK_TRAIT_POINT, true},
    {"event", FK_TRAIT_EVENT, true},     {"pivot", FK_TRAIT_PIVOT, false},
    {"hold", FK_TRAIT_HOLD, false},      {"fps", FK_TRAIT_HOLD, false},
    {"move", FK_TRAIT_MOVE, false},      {"smooth", FK_TRAIT_MOVE, false},
    {"behind", FK_TRAIT_OPTION, true},   {"facing", FK_TRAIT_OPTION, true},
    {"like", FK_TRAIT_OPTION, true},     {"then", FK_TRAIT_OPTION, true},
    {"row", FK_TRAIT_OPTION, false},     {"rows", FK_TRAIT_OPTION, false},
    {"column", FK_TRAIT_OPTION, false},  {"columns", FK_TRAIT_OPTION, false},
    {"frames", FK_TRAIT_OPTION, false},  {"steps", FK_TRAIT_OPTION, false},
    {"reverse", FK_TRAIT_OPTION, false}, {"pingpong", FK_TRAIT_OPTION, false},
    {"forward", FK_TRAIT_OPTION, false}, {"passes", FK_TRAIT_OPTION, false},
    {"once", FK_TRAIT_OPTION, false},    {"loop-from", FK_TRAIT_OPTION, false},
    {"loop", FK_TRAIT_OPTION, false},    {"flip", FK_TRAIT_OPTION, false},
    {"cell", FK_TRAIT_OPTION, false},    {"margin", FK_TRAIT_OPTION, false},
    {"spacing", FK_TRAIT_OPTION, false}, {"tolerance", FK_TRAIT_OPTION, false},
    {"key", FK_TRAIT_OPTION, true},      {"layers", FK_TRAIT_OPTION, true},
    {"prefix", FK_TRAIT_OPTION, true}};

static const option *find_option(const fk_word *word) {
    for (int i = 0; !word->quoted && i < FK_COUNT(options); i++)
        if (fk_is_keyword(word->text, options[i].keyword))
            return &options[i];
    return NULL;
}

static int next_clause(const fk_words *words, int index) {
    while (index < words->count && !words->all[index].value && !find_option(&words->all[index]))
        index++;
    return index;
}

static const char *slice(fk_plan *plan, const fk_statement *statement, int start, int end) {
    return fk_plan_print(plan, "%.*s", end - start, statement->line + start);
}

static const char *gap_before(fk_plan *plan, const fk_statement *statement, int word) {
    const fk_word *all = statement->words.all;
    return slice(plan, statement, all[word - 1].end, all[word].start);
}

static const char *line_end(fk_plan *plan, const fk_statement *statement) {
    return slice(plan, statement, statement->words.all[statement->words.count - 1].end,
                 (int)strcspn(statement->line, "\n"));
}

static fk_key key_at(fk_plan *plan, const fk_word *word) {
    if (word->value)
        return (fk_key){
            FK_TRAIT_VALUE,
            fk_plan_print(plan, "%.*s", (int)(word->value - word->text) - 1, word->text)};
    const option *found = find_option(word);
    if (found->kind == FK_TRAIT_OPTION)
        return (fk_key){FK_TRAIT_OPTION, found->keyword};
    return (fk_key){found->kind, found->takes_name ? word[1].text : ""};
}

static fk_clause read_clause(fk_plan *plan, const fk_statement *statement, int first, int end) {
    const fk_word *all = statement->words.all;
    fk_buffer plain = fk_buffer_start(&plan->arena->allocator);
    for (int i = first; i < end; i++)
        fk_buffer_print(&plain, "%s%.*s", i > first ? " " : "", all[i].end - all[i].start,
                        statement->line + all[i].start);
    return (fk_clause){key_at(plan, &all[first]),
                       gap_before(plan, statement, first),
                       slice(plan, statement, all[first].start, all[end - 1].end),
                       fk_plan_keep(plan, &plain),
                       {.all = all, .count = end, .next = first + 1, .arena = plan->arena}};
}

static bool owns_values(const fk_clause *clause) {
    return clause->key.kind <= FK_TRAIT_EVENT;
}

/* A value belongs to the nearest box, point or event before it, and `smooth` goes with `move`. */
static void add_read_clause(fk_plan *plan, fk_clauses *clauses, fk_clause clause) {
    fk_trait_kind kind = clause.key.kind;
    for (int i = clauses->count - 1; i >= 0; i--) {
        fk_clause *owner = &clauses->items[i];
        if (kind == FK_TRAIT_VALUE ? owns_values(owner)
                                   : kind == FK_TRAIT_MOVE && owner->key.kind == kind) {
            owner->written =
                fk_plan_print(plan, "%s%s%s", owner->written, clause.gap, clause.written);
            owner->plain = fk_plan_print(plan, "%s %s", owner->plain, clause.plain);
            return;
        }
    }
    (void)FK_PUSH(plan->arena, clauses, clause);
}

fk_line fk_line_read(fk_plan *plan, const fk_statement *statement) {
    const fk_words *words = &statement->words;
    int first = next_clause(words, 2);
    fk_line line = {.at = statement->location,
                    .start = slice(plan, statement, 0, words->all[1].start),
                    .subject =
                        slice(plan, statement, words->all[1].start, words->all[first - 1].end),
                    .gap = first < words->count ? gap_before(plan, statement, first) : "  ",
                    .end = line_end(plan, statement)};
    for (int end; first < words->count; first = end) {
        const option *found = words->all[first].value ? NULL : find_option(&words->all[first]);
        end = next_clause(words, first + 1 + (found && found->takes_name));
        add_read_clause(plan, &line.clauses, read_clause(plan, statement, first, end));
    }
    return line;
}

const char *fk_line_write(fk_plan *plan, const fk_line *line) {
    fk_buffer out = fk_buffer_start(&plan->arena->allocator);
    fk_buffer_print(&out, "%s%s", line->start, line->subject);
    for (int i = 0; i < line->clauses.count; i++) {
        const fk_clause *clause = &line->clauses.items[i];
        const char *gap = i ? clause->gap : line->gap;
        fk_buffer_print(&out, "%s%s", *gap ? gap : " ", clause->written);
    }
    fk_buffer_print(&out, "%s", line->end);
    return fk_plan_keep(plan, &out);
}

void fk_line_store(fk_plan *plan, const fk_line *line, const fk_statement *statement) {
    fk_line old = fk_line_read(plan, statement);
    const char *text = fk_line_write(plan, line);
    if (strcmp(text, fk_line_write(plan, &old)) != 0)
        fk_plan_change(plan, (fk_line_change){.at = statement->location, .text = text});
}

void fk_line_remove(fk_plan *plan, const fk_statement *statement) {
    const char *comment = strchr(line_end(plan, statement), '#');
    fk_line_change change = {.at = statement->location, .removes = !comment};
    if (comment)
        change.text =
            fk_plan_print(plan, "%.*s%s", statement->words.all[0].start, statement->line, comment);
    fk_plan_change(plan, change);
}

fk_clause fk_clause_of_trait(fk_plan *plan, const fk_trait *trait) {
    fk_buffer out = fk_buffer_start(&plan->arena->allocator);
    fk_put_trait(&out, trait, plan->script->document->tick);
    const char *text = fk_plan_keep(plan, &out);
    return (fk_clause){.key = trait->key, .gap = "  ", .written = text, .plain = text};
}

static void insert_clause(fk_plan *plan, fk_clauses *clauses, int at, fk_clause clause) {
    if (!FK_PUSH(plan->arena, clauses, clause))
        return;
    if (at == 0)
        clauses->items[0].gap = "  ";
    memmove(clauses->items + at + 1, clauses->items + at,
            (size_t)(clauses->count - 1 - at) * sizeof clause);
    clauses->items[at] = clause;
}

static int first_owner(const fk_clauses *clauses) {
    int at = 0;
    while (at < clauses->count && !owns_values(&clauses->items[at]))
        at++;
    return at;
}

void fk_clauses_add(fk_plan *plan, fk_clauses *clauses, fk_clause clause) {
    insert_clause(plan, clauses,
                  clause.key.kind == FK_TRAIT_VALUE ? first_owner(clauses) : clauses->count,
                  clause);
}

static bool picks_frames(fk_key key) {
    static const char *const keywords[] = {"like",    "row",    "rows", "column",
                                           "columns", "frames", "steps"};
    for (int i = 0; key.kind == FK_TRAIT_OPTION && i < FK_COUNT(keywords); i++)
        if (strcmp(key.name, keywords[i]) == 0)
            return true;
    return false;
}

/* A line reads best with its frames first, and its boxes and points last. */
static int usual_place(const fk_clauses *clauses, const fk_clause *clause) {
    if (!picks_frames(clause->key))
        return owns_values(clause) ? clauses->count : first_owner(clauses);
    int at = clauses->count;
    while (at && !picks_frames(clauses->items[at - 1].key))
        at--;
    return at;
}

const fk_clause *fk_line_find(const fk_line *line, fk_key key) {
    for (int i = 0; i < line->clauses.count; i++)
        if (fk_keys_match(line->clauses.items[i].key, key))
            return &line->clauses.items[i];
    return NULL;
}

/* A clause that says what the old one did keeps the author's spacing within it. */
void fk_line_replace(fk_plan *plan, fk_line *line, fk_key key, const fk_clause *clauses,
                     int count) {
    fk_clauses old = line->clauses;
    int used = 0;
    line->clauses = (fk_clauses){0};
    for (int i = 0; i < old.count; i++) {
        fk_clause clause = old.items[i];
        bool is_replaced = fk_keys_match(clause.key, key);
        if (is_replaced && used == count)
            continue;
        if (is_replaced && strcmp(clause.plain, clauses[used++].plain) != 0) {
            clause = clauses[used - 1];
            clause.gap = old.items[i].gap;
        }
        (void)FK_PUSH(plan->arena, &line->clauses, clause);
    }
    for (; used < count; used++)
        insert_clause(plan, &line->clauses, usual_place(&line->clauses, &clauses[used]),
                      clauses[used]);
}

const fk_clause *fk_line_option(const fk_line *line, const char *keyword) {
    return fk_line_find(line, (fk_key){FK_TRAIT_OPTION, keyword});
}

void fk_line_set(fk_plan *plan, fk_line *line, const char *keyword, const char *text) {
    fk_clause clause = {{FK_TRAIT_OPTION, keyword}, .gap = "  ", .written = text, .plain = text};
    fk_line_replace(plan, line, clause.key, &clause, text != NULL);
}

fk_numbers fk_line_numbers(fk_plan *plan, const fk_line *line, const char *keyword) {
    const fk_clause *clause = fk_line_option(line, keyword);
    fk_words words = clause ? clause->words : (fk_words){0};
    fk_numbers numbers = {0};
    for (fk_range range; fk_words_peek(&words) && fk_take_range(&words, "a number", &range);) {
        int direction = range.last < range.first ? -1 : 1;
        for (int number = range.first; number != range.last + direction; number += direction)
            (void)FK_PUSH(plan->arena, &numbers, number);
    }
    return numbers;
}

const char *fk_plan_list(fk_plan *plan, const char *keyword, const int *numbers, int count) {
    fk_buffer out = fk_buffer_start(&plan->arena->allocator);
    fk_flick_put_frames(&out, numbers, count);
    const char *list = strchr(fk_plan_keep(plan, &out), ' ');
    return fk_plan_print(plan, "%s%s", keyword, list ? list : "");
}
