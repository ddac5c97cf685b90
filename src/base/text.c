#include "base/text.h"

#include <stdint.h>
#include <string.h>

/* The length of the character that `bytes` starts with, or 0 if it is not a sound one. */
static size_t character_length(const uint8_t *bytes, size_t available) {
    static const uint32_t shortest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > available)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < shortest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    return length;
}

size_t fk_text_valid_length(const char *text, size_t length) {
    size_t valid = 0, step;
    while (valid < length &&
           (step = character_length((const uint8_t *)text + valid, length - valid)))
        valid += step;
    return valid;
}

size_t fk_text_mark_length(const void *text, size_t length) {
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

void fk_text_make_valid(char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; (at += fk_text_valid_length(text + at, length - at)) < length;)
        text[at] = '?';
}

void fk_text_make_printable(char *text) {
    fk_text_make_valid(text);
    for (uint8_t *at = (uint8_t *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] < 0xA0) /* U+0080 to U+009F */
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7F)
            *at = '?';
    }
}

/* Compares the numbers that both texts start with, of any length, and steps over them. */
static int compare_numbers(const char **a, const char **b) {
    const char *x = *a + strspn(*a, "0"), *y = *b + strspn(*b, "0");
    size_t x_digits = strspn(x, FK_DIGITS), y_digits = strspn(y, FK_DIGITS);
    *a = x + x_digits;
    *b = y + y_digits;
    if (x_digits != y_digits)
        return x_digits < y_digits ? -1 : 1;
    return memcmp(x, y, x_digits);
}

int fk_natural_compare(const char *a, const char *b) {
    const char *x = a, *y = b;
    int order = 0;
    while (!order && (*x || *y)) {
        if (fk_is_digit(*x) && fk_is_digit(*y))
            order = compare_numbers(&x, &y);
        else
            order = (uint8_t)*x++ - (uint8_t)*y++;
    }
    return order ? order : strcmp(a, b);
}

/* After a mismatch, only the latest star needs to match more text. So the work is at most the
 * product of the two lengths. */
bool fk_glob(const char *pattern, const char *text) {
    const char *after_star = NULL, *taken = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = text;
        } else if (*pattern == *text || *pattern == '?') {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++taken;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

int fk_lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}
