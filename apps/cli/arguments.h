/* The command line, which the tool and the editor read alike, and their messages. */
#ifndef FK_CLI_ARGUMENTS_H
#define FK_CLI_ARGUMENTS_H

#include "base/error.h"
#include "cli/open.h"
#include "export/choices.h"

#include <flickbook/io.h>

#include <stdio.h>

enum { CLI_OK, CLI_BAD_INPUT, CLI_BAD_USAGE };

/* The help, the man page and the shells' completions are all made from these. A completion offers
 * paths for the values FILE and OUT, folders for DIR, and the choices of a value such as "x|y". */
typedef struct cli_flag {
    const char *name;  /* "--clip" */
    const char *value; /* what follows it in the help: "NAME"; NULL if it takes nothing */
    const char *help;  /* whole sentences */
} cli_flag;

/* Finds the flag that a word such as "--clip" or "--clip=walk" names, or gives NULL. */
const cli_flag *cli_find_flag(const cli_flag *flags, const char *word);

/* "--output" is the only flag that has a short form, "-o". */
bool cli_is_output(const cli_flag *flag);

#define CLI_FORCE_FLAG                                                                             \
    { "--force", NULL, "Also replace files that are not earlier outputs." }

typedef struct cli_given {
    const char *name, *value; /* a flag that takes nothing has the value "" */
} cli_given;

typedef struct cli_arguments {
    const struct cli_command *command;
    char **words; /* all that followed the command's name, ended by NULL */
    const char **files;
    int file_count;
    cli_given *flags; /* in the order given */
    int flag_count;
    fk_source_options source; /* from the flags that every command takes */
    bool confined;
    const char **wear; /* It has the value of each --wear. */
    int wear_count;
    fk_vec2 direction; /* It is zero without --facing. */
    const char **excludes;
    int exclude_count;
    int64_t max_pixels;
} cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *usage;           /* "FILE -o OUT" */
    const char *summary;         /* one line */
    const cli_flag *flags;       /* ended by one with no name */
    const char *examples;        /* lines of the help */
    bool many_files;             /* otherwise it takes exactly one */
    const char *const *left_out; /* the source flags that it refuses, ended by NULL */
    int (*run)(const cli_arguments *arguments);
} cli_command;

/* Visits the flags for reading the input that a command takes besides its own. */
void cli_for_each_source_flag(const cli_command *command, void (*visit)(const cli_flag *flag));

/* Reads the words after the command's name, and returns an exit status. Free the result whatever
 * that is. */
int cli_parse(const cli_command *command, int count, char **words, cli_arguments *arguments);
void cli_arguments_free(cli_arguments *arguments);

/* The value that a flag was last given, or NULL. */
const char *cli_value(const cli_arguments *arguments, const char *flag);

/* Leaves `*number` alone if the flag is absent. For bad usage, it says why and fails. */
bool cli_integer(const cli_arguments *arguments, const char *flag, int low, int high, int *number);

/* These say what is wrong on standard error, and return the exit status. */
int cli_bad_usage(const cli_arguments *arguments, const char *format, ...) FK_PRINTF(2, 3);
int cli_bad_input(const char *format, ...) FK_PRINTF(1, 2);

/* Writes a name or a path with '?' for each control character. */
void cli_put_text(const char *text, FILE *stream);

/* Gives options that follow the flags, and that send warnings to standard error. */
fk_load_options cli_load_options(const cli_arguments *arguments);

/* Finds the clip that --clip names, or the first. If there is none, it says so and gives FK_NONE.
 */
int cli_clip(const cli_arguments *arguments, const fk_book *book);

#endif
