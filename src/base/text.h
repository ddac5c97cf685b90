/* Text, as far as names and messages need it: UTF-8, letters, digits and order. */
#ifndef FK_BASE_TEXT_H
#define FK_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* How many of the bytes, from the start, are UTF-8 with no NUL. */
size_t fk_text_valid_length(const char *text, size_t length);

/* The length of the byte-order mark that some editors put before UTF-8, or 0 if there is none. */
size_t fk_text_mark_length(const void *text, size_t length);

/* Writes '?' over each byte that is not UTF-8. */
void fk_text_make_valid(char *text);

/* The same, and over control characters, which a terminal would obey. */
void fk_text_make_printable(char *text);

#define FK_DIGITS "0123456789"

/* Unlike <ctype.h>, these do not change with the game's locale. */
static inline bool fk_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool fk_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

int fk_lower(char c);

/* As strcmp, but numbers compare by value: walk2 comes before walk10. */
int fk_natural_compare(const char *a, const char *b);

/* Whether all of `text` fits a pattern in which * is any run of bytes, and ? is any one. */
bool fk_glob(const char *pattern, const char *text);

#endif
