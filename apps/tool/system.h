/* What the tool asks of the operating system. Arguments and paths are UTF-8 on all of them. */
#ifndef FK_CLI_SYSTEM_H
#define FK_CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The system's entry point calls this with the words after the program's name. */
int cli_main(int count, char **words);

/* The same for a file under any of its names. */
typedef struct cli_identity {
    uint64_t device, number;
} cli_identity;

/* "-" is standard input. False if there is no such file. */
bool cli_identify(const char *path, cli_identity *identity);

/* For writing bytes. Fails with EEXIST in errno rather than touch a file that is there. */
FILE *cli_create(const char *path);

void cli_remove(const char *path);
bool cli_is_terminal(FILE *stream);

#endif
