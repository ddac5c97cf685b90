/* What a command-line program needs from the system. This is not a part of the library. */
#ifndef FK_SYSTEM_PROGRAM_H
#define FK_SYSTEM_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>

/* Calls `run` with the words after the program's name, in UTF-8, and returns what it does. */
int fk_program_run(int argc, char **argv, int (*run)(int count, char **words));

/* Hands the rest of this program's work to another, which is in the same folder. `name` has no
 * ".exe". It gets `command` and then `words`, which end with NULL, exactly as they are and with no
 * shell. This program ends as that one does. The call returns only on failure, with errno set. */
void fk_program_hand_over(const char *name, const char *command, char *const *words);

bool fk_is_terminal(FILE *stream);

/* Waits for less than a second. */
void fk_sleep(int milliseconds);

#endif
