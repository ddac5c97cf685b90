/* What a command-line program needs from the system. This is not a part of the library. */
#ifndef FK_SYSTEM_PROGRAM_H
#define FK_SYSTEM_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>

/* Calls `run` with the words after the program's name, in UTF-8, and returns what it does. */
int fk_program_run(int argc, char **argv, int (*run)(int count, char **words));

bool fk_is_terminal(FILE *stream);

/* Waits for less than a second. */
void fk_sleep(int milliseconds);

#endif
