#include "import/file_names.h"

#include "system/path.h"

#include <flickbook/load.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 5 };

/* What follows a word in any case, or NULL if the text does not start with it. */
static const char *after_word(const char *text, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (fk_lower(text[i]) != word[i])
            return NULL;
    return text + length;
}

#define AFTER(text, word) after_word(text, word, sizeof(word) - 1)

/* What follows a number, or NULL if the text does not start with one. */
static const char *after_number(const char *text, int *number) {
    size_t digits = strspn(text, FK_DIGITS);
    if (!digits || digits > MOST_DIGITS)
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return text + digits;
}

static bool starts_number(const char *name, const char *at) {
    return fk_is_digit(*at) && (at == name || !fk_is_digit(at[-1]));
}

static void set_part(fk_name_part *part, const char *start, const char *end) {
    if (part)
        *part = (fk_name_part){start, end};
}

bool fk_name_size(const char *name, int *width, int *height, fk_name_part *part) {
    name = fk_path_base(name);
    for (const char *at = name; *at; at++) {
        const char *rest = starts_number(name, at) ? after_number(at, width) : NULL;
        if (!rest)
            continue;
        rest += *rest == ' ';
        const char *second = fk_lower(*rest) == 'x' ? rest + 1 : AFTER(rest, "\xC3\x97");
        const char *end = second ? after_number(second + (*second == ' '), height) : NULL;
        if (end && *width && *height) {
            set_part(part, at, AFTER(end, "px") ? end + 2 : end);
            return true;
        }
    }
    return false;
}

int fk_name_count(const char *name, fk_name_part *part) {
    name = fk_path_base(name);
    for (const char *at = name; *at; at++) {
        int count = 0;
        const char *end = NULL, *rest = AFTER(at, "strip");
        if (rest)
            end = after_number(rest, &count);
        else if (starts_number(name, at) && (rest = after_number(at, &count)))
            end = AFTER(rest + (*rest && strchr(" _-", *rest)), "frames");
        if (end && count) {
            set_part(part, at, end);
            return count;
        }
    }
    return 0;
}

fk_time fk_name_delay(const char *name, fk_name_part *part) {
    const char *start = strstr(fk_path_base(name), "_delay-");
    if (!start)
        return 0;
    const char *number = start + strlen("_delay-");
    size_t length = strspn(number, FK_DIGITS ".");
    if (!length || length > MOST_DIGITS + 3 || number[length] != 's')
        return 0;
    fk_time hold = 0, unit = FK_SECOND;
    const char *point = memchr(number, '.', length);
    for (const char *at = number; at < number + length; at++) {
        if (point && at > point)
            hold += fk_is_digit(*at) ? (*at - '0') * (unit /= 10) : 0;
        else if (at != point)
            hold = hold * 10 + (*at - '0') * FK_SECOND;
    }
    set_part(part, start, number + length + 1);
    return hold <= FK_MAX_HOLD ? hold : 0;
}

static bool is_word_edge(const char *text, const char *at) {
    bool camel = at > text && at[-1] >= 'a' && *at >= 'A' && *at <= 'Z';
    return at == text || camel || !fk_is_letter(at[-1]) || !fk_is_letter(*at);
}

const char *fk_name_find_word(const char *text, const char *words) {
    for (const char *at = text; *at; at++) {
        if (!fk_is_letter(*at) || !is_word_edge(text, at))
            continue;
        for (const char *word = words; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            const char *end = after_word(at, word, length);
            if (end && is_word_edge(text, end))
                return at;
            word += length;
        }
    }
    return NULL;
}
