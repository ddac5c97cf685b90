/* Tables of .flick statements, each with what loading them must give. The statements follow the
 * source of try_flick. */
#ifndef TESTS_SCRIPTS_H
#define TESTS_SCRIPTS_H

#include "base/memory.h"
#include "support/books.h"

typedef struct script_case {
    const char *statements, *expected;
} script_case;

/* `expected` is a part of the error. */
void assert_errors(const script_case *cases, int count);

/* `expected` is a part of the warnings, or "" if there must be none. */
void assert_warnings(const script_case *cases, int count);

/* `expected` has the facings and drawings of clip "a", as in "up: 0 1, down: 8 9". A flipped
 * drawing has a "~" before it. A clip with no facings is given as by clip_text. */
void assert_clips(const script_case *cases, int count);

/* A step of a clip, seen from a facing such as "up", or from the first if that is NULL. */
fk_sprite facing_sprite(const fk_book *book, const char *clip, int step, const char *facing);

#endif
