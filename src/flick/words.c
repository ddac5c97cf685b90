#include "flick/words.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_WORD = 1024, MOST_EDITS = 2 };

static const char *const blanks[] = {FK_BLANKS};
static const char *const quotes[] = {FK_QUOTES};
static const char *const operators[] = {"->", "<=", ">=", "==", "!=", "<", ">", "="};

static size_t length_if_one_of(const char *text, const char *const *marks, int count) {
    for (int i = 0; i < count; i++)
        if (*text == *marks[i] && strncmp(text, marks[i], strlen(marks[i])) == 0)
            return strlen(marks[i]);
    return 0;
}

#define MARK_AT(text, marks) length_if_one_of(text, marks, FK_COUNT(marks))

typedef struct splitter {
    const char *at;
    bool has_comments;
    bool at_name; /* The next word is a name, so an `=` in it means nothing. */
    FK_LIST(fk_word) words;
    fk_arena *arena;
} splitter;

static bool word_is(const splitter *s, int index, const char *keyword) {
    return index >= 0 && index < s->words.count && !s->words.items[index].quoted &&
           fk_is_keyword(s->words.items[index].text, keyword);
}

static bool ends_line(const splitter *s, const char *at) {
    return !*at || *at == '\n' || (*at == '#' && s->has_comments);
}

/* The length of "#A=#" if the splitter is at a layer's pair of colours, and otherwise 0. */
static size_t pair_start(const splitter *s) {
    if (*s->at != '#' || s->words.count < 4 || !word_is(s, 0, "layer"))
        return 0;
    size_t digits = strspn(s->at + 1, FK_DIGITS "abcdefABCDEF");
    return digits && strncmp(s->at + 1 + digits, "=#", 2) == 0 ? digits + 3 : 0;
}

static bool expects_colour(const splitter *s) {
    bool has_options = (s->words.count > 2 && word_is(s, 0, "source")) ||
                       (s->words.count > 4 && word_is(s, 0, "layer"));
    return (*s->at == '#' && has_options && word_is(s, s->words.count - 1, "key")) || pair_start(s);
}

static const char *split_bare(splitter *s) {
    bool in_rule = word_is(s, 0, "rule");
    size_t length = in_rule ? MARK_AT(s->at, operators) : 0;
    if (!length) {
        length = FK_MAX(pair_start(s), 1);
        while (!ends_line(s, s->at + length) && !MARK_AT(s->at + length, blanks) &&
               !(in_rule && MARK_AT(s->at + length, operators)))
            length++;
    }
    s->at += length;
    return fk_arena_text(s->arena, s->at - length, length);
}

/* Within plain quotes, "" stands for one. Curly quotes are closed by any kind. */
static const char *split_quoted(splitter *s) {
    int closers = *s->at == '"' ? 1 : FK_COUNT(quotes);
    const char *start = s->at + MARK_AT(s->at, quotes), *end = start;
    for (; !length_if_one_of(end, quotes, closers) || (end[0] == '"' && end[1] == '"'); end++) {
        if (!*end || *end == '\n') {
            fk_words_fail(s, "a quote is not closed");
            return NULL;
        }
        end += *end == '"';
    }
    s->at = end + MARK_AT(end, quotes);
    char *text = fk_arena_take(s->arena, (size_t)(end - start) + 1, 1);
    for (char *out = text; out && start < end; start += *start == '"' ? 2 : 1)
        *out++ = *start;
    return text;
}

/* Where the value of a bare NAME=VALUE starts, on a line that can have one. Otherwise it is 0. */
static size_t value_start(const splitter *s, const char *word) {
    const char *equals = strchr(word, '=');
    bool allowed = !s->at_name && (word_is(s, 0, "clip") || word_is(s, 0, "step"));
    return allowed && equals ? (size_t)(equals - word) + 1 : 0;
}

static bool split_word(splitter *s, fk_word *word) {
    const char *start = s->at;
    word->quoted = MARK_AT(start, quotes) > 0;
    word->text = word->quoted ? split_quoted(s) : split_bare(s);
    size_t value = word->text && !word->quoted ? value_start(s, word->text) : 0;
    if (value && MARK_AT(start + value, quotes)) {
        s->at = start + value;
        const char *text = split_quoted(s);
        word->quoted = true;
        word->text = text ? fk_arena_print(s->arena, "%.*s%s", (int)value, start, text) : NULL;
    }
    if (!word->text)
        return false;
    word->value = value ? word->text + value : NULL;
    return strlen(word->text) <= LONGEST_WORD ||
           fk_fail(s->arena->error, FK_ERROR_LIMIT,
                   "a word goes past the limit of %d bytes for a name or a path", LONGEST_WORD);
}

static bool last_word_wants_name(const splitter *s) {
    static const char *const keywords[] = {"clip", "like",  "then",  "event",
                                           "box",  "point", "behind"};
    for (int i = 0; !s->at_name && i < FK_COUNT(keywords); i++)
        if (word_is(s, s->words.count - 1, keywords[i]))
            return true;
    return false;
}

bool fk_words_split(fk_arena *arena, const char *text, bool has_comments, fk_words *words) {
    splitter s = {.at = text, .has_comments = has_comments, .arena = arena};
    const char *word_end = text;
    while (!ends_line(&s, s.at) || expects_colour(&s)) {
        size_t blank = MARK_AT(s.at, blanks);
        s.at += blank;
        if (blank)
            continue;
        fk_word word = {.after_comma = s.words.count && s.at == word_end + 1 && *word_end == ','};
        word.start = (int)(s.at - text);
        if (!split_word(&s, &word))
            return false;
        word.end = (int)(s.at - text);
        if (!FK_PUSH(arena, &s.words, word))
            return false;
        word_end = s.at;
        s.at_name = last_word_wants_name(&s);
    }
    *words = (fk_words){.all = s.words.items, .count = s.words.count, .arena = arena};
    return true;
}

bool fk_is_keyword(const char *text, const char *keyword) {
    while (*keyword && fk_lower(*text) == *keyword) {
        text++;
        keyword++;
    }
    return !*text && !*keyword;
}

const fk_word *fk_words_peek(const fk_words *words) {
    return words->next < words->count ? &words->all[words->next] : NULL;
}

const char *fk_words_take(fk_words *words, const char *expected) {
    if (words->next < words->count)
        return words->all[words->next++].text;
    if (words->count)
        fk_words_fail(words, "%s must follow '%s'", expected, words->all[words->count - 1].text);
    else
        fk_words_fail(words, "%s is missing", expected);
    return NULL;
}

const char *fk_words_take_name(fk_words *words, const char *expected) {
    words->name = fk_words_peek(words);
    return fk_words_take(words, expected);
}

bool fk_words_take_names(fk_words *words, const char *const *options, int option_count,
                         const char *expected, const char *const **names, int *count) {
    FK_LIST(const char *) taken = {0};
    do {
        const char *name = fk_words_take(words, expected);
        if (!name || !FK_PUSH(words->arena, &taken, name))
            return false;
    } while (fk_words_peek(words) && fk_words_find(words, options, option_count) == FK_NONE);
    *names = taken.items;
    *count = taken.count;
    return true;
}

int fk_words_find(const fk_words *words, const char *const *keywords, int count) {
    const fk_word *word = fk_words_peek(words);
    for (int i = 0; word && !word->quoted && i < count; i++)
        if (fk_is_keyword(word->text, keywords[i]))
            return i;
    return FK_NONE;
}

bool fk_words_accept(fk_words *words, const char *keyword) {
    bool found = fk_words_find(words, &keyword, 1) != FK_NONE;
    words->next += found;
    return found;
}

/* Why a word that has no place may be there, as an aside for the message, or "". */
static const char *likely_cause(const fk_words *words, const fk_word *stray) {
    static const char *const foreign_comments[] = {"//", "/*", ";"};
    if (MARK_AT(stray->text, foreign_comments))
        return " (a comment starts with #)";
    if (stray + 1 < words->all + words->count && stray[1].value == stray[1].text + 1)
        return " (a value has no spaces around its =)";
    if (stray > words->all && stray[-1].value && !stray[-1].quoted)
        return " (a value with a space or a comma needs double quotes)";
    if (words->name && !words->name->quoted && stray == words->name + 1)
        return " (a name with a space or a comma needs double quotes)";
    return "";
}

static void append_choices(fk_error *error, const char *const *keywords, int count) {
    for (int i = 0; error && i < count; i++) {
        const char *joiner = i + 1 < count ? ", " : " or ";
        fk_fail(error, error->status, "%s%s%s", error->message, i ? joiner : "; use ", keywords[i]);
    }
}

int fk_words_choose(fk_words *words, const char *const *keywords, int count, const char *expected) {
    const fk_word *word = fk_words_peek(words);
    int found = fk_words_find(words, keywords, count);
    fk_suggestion suggestion = {.typed = fk_words_take(words, expected)};
    if (found != FK_NONE || !word)
        return found;
    for (int i = 0; i < count; i++)
        fk_suggest(&suggestion, keywords[i]);
    if (suggestion.best) {
        fk_words_fail(words, "'%s' is not %s; did you mean '%s'?", word->text, expected,
                      suggestion.best);
    } else {
        fk_words_fail(words, "'%s' is not %s%s", word->text, expected, likely_cause(words, word));
        append_choices(words->arena->error, keywords, count);
    }
    return FK_NONE;
}

bool fk_words_note_once(fk_words *words, unsigned *given, int option) {
    if (*given >> option & 1)
        return fk_words_fail(words, "'%s' is given twice", words->all[words->next - 1].text);
    *given |= 1U << option;
    return true;
}

bool fk_words_end(fk_words *words) {
    const fk_word *word = fk_words_peek(words);
    return !word || fk_words_fail(words, "there is an extra word '%s'%s", word->text,
                                  likely_cause(words, word));
}

/* Whether `edits` slips of the finger lead from one text to the other: a letter added, dropped or
 * changed, or two swapped. */
static bool is_within(const char *a, const char *b, int edits) {
    while (*a && fk_lower(*a) == fk_lower(*b)) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    if (!edits--)
        return false;
    bool swapped = fk_lower(a[0]) == fk_lower(b[1]) && fk_lower(a[1]) == fk_lower(b[0]);
    return is_within(a + 1, b, edits) || is_within(a, b + 1, edits) ||
           is_within(a + 1, b + 1, edits) || (swapped && is_within(a + 2, b + 2, edits));
}

void fk_suggest(fk_suggestion *suggestion, const char *candidate) {
    int most = (int)FK_MIN((strlen(candidate) + 1) / 3, MOST_EDITS);
    if (suggestion->best)
        most = FK_MIN(most, suggestion->distance - 1);
    for (int edits = 0; edits <= most; edits++) {
        if (is_within(suggestion->typed, candidate, edits)) {
            suggestion->best = candidate;
            suggestion->distance = edits;
            return;
        }
    }
}

bool fk_words_fail_suggesting(fk_words *words, const char *problem, fk_suggestion suggestion) {
    if (suggestion.best)
        return fk_words_fail(words, "%s '%s'; did you mean '%s'?", problem, suggestion.typed,
                             suggestion.best);
    return fk_words_fail(words, "%s '%s'", problem, suggestion.typed);
}
