/* One statement of a .flick as words, and taking them in turn. A call that fails says why in the
 * arena's error. `expected` names what should have come, for the message: "a clip's name". */
#ifndef FK_FLICK_WORDS_H
#define FK_FLICK_WORDS_H

#include "base/error.h"
#include "base/memory.h"

/* The no-break spaces and curly quotes are here because word processors put them in. */
#define FK_BLANKS " ", "\xC2\xA0", "\xE3\x80\x80", "\t", ",", "\f", "\v"
#define FK_QUOTES "\"", "\xE2\x80\x9C", "\xE2\x80\x9D"

typedef struct fk_word {
    const char *text;
    const char *value; /* In NAME=VALUE it points to the value, and otherwise it is NULL. */
    int start, end;    /* offsets in the line, including any quotes */
    bool quoted;       /* It, or its value, is in quotes, so it is never a keyword or a number. */
    bool after_comma;  /* with no space on either side of it */
} fk_word;

typedef struct fk_words {
    const fk_word *all;
    int count, next;
    const fk_word *name; /* the latest that was taken as one */
    fk_arena *arena;
} fk_words;

#define fk_words_fail(words, ...) fk_fail((words)->arena->error, FK_ERROR_INVALID, __VA_ARGS__)

/* Splits text up to its first line end. `#` starts a comment if the text `has_comments`. */
bool fk_words_split(fk_arena *arena, const char *text, bool has_comments, fk_words *words);

/* Gives the next word without taking it, or NULL at the end. */
const fk_word *fk_words_peek(const fk_words *words);

/* These take any word, and return NULL at the end. A stray word after a name may be the rest of
 * that name. */
const char *fk_words_take(fk_words *words, const char *expected);
const char *fk_words_take_name(fk_words *words, const char *expected);

/* Takes one name whatever it is, and then more up to the next of the `options`. */
bool fk_words_take_names(fk_words *words, const char *const *options, int option_count,
                         const char *expected, const char *const **names, int *count);

/* Takes the keyword if it is next. */
bool fk_words_accept(fk_words *words, const char *keyword);

/* Which of the keywords is next, or FK_NONE. _find leaves it; _choose takes it, or else fails and
 * suggests the nearest. */
int fk_words_find(const fk_words *words, const char *const *keywords, int count);
int fk_words_choose(fk_words *words, const char *const *keywords, int count, const char *expected);

/* Notes in a mask that an option was given, and fails the second time. */
bool fk_words_note_once(fk_words *words, unsigned *given, int option);

/* Fails if any word is left. */
bool fk_words_end(fk_words *words);

bool fk_is_keyword(const char *text, const char *keyword);

/* Finds what a misspelt word was meant to be: offer it each candidate, then read `best`. */
typedef struct fk_suggestion {
    const char *typed, *best;
    int distance;
} fk_suggestion;

void fk_suggest(fk_suggestion *suggestion, const char *candidate);

/* Fails with "`problem` 'typed'", and the best candidate if there is one. */
bool fk_words_fail_suggesting(fk_words *words, const char *problem, fk_suggestion suggestion);

#endif
