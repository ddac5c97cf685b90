/* Uses a book as a game would, whatever is in it. A broken promise ends the program, which is what
 * a fuzzer listens for. */
#ifndef TESTS_EXERCISE_H
#define TESTS_EXERCISE_H

#include <flickbook/flickbook.h>

#define insist(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
_Noreturn void give_up(const char *condition, const char *file, int line);

/* Checks its records, then plays and draws a bounded part of it, chosen by the seed. */
void exercise_book(const fk_book *book, uint64_t seed);

/* Insists on UTF-8 with no control characters. */
void check_message(const char *message);

#endif
