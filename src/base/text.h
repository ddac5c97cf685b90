/* UTF-8, as far as names and messages need it. */
#ifndef FK_BASE_TEXT_H
#define FK_BASE_TEXT_H

#include <stddef.h>

/* How many of the bytes, from the start, are UTF-8 with no NUL. */
size_t fk_text_valid_length(const char *text, size_t length);

/* Writes '?' over each byte that is not UTF-8. */
void fk_text_make_valid(char *text);

/* The same, and over control characters, which a terminal would obey. */
void fk_text_make_printable(char *text);

#endif
