/* What the commands share. Each command is one file, and one row of commands.def. */
#ifndef FK_CLI_H
#define FK_CLI_H

#include <flickbook/io.h>

#include <stdio.h>

#if defined(__GNUC__) && !defined(__MINGW32__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

enum { CLI_OK, CLI_BAD_INPUT, CLI_BAD_USAGE };

typedef struct cli_flag {
    const char *name;  /* "--clip"; "--output" is also taken as "-o" */
    const char *value; /* what follows it in the help: "NAME"; NULL if it takes nothing */
    const char *help;
} cli_flag;

typedef struct cli_given {
    const char *name, *value; /* a flag that takes nothing has the value "" */
} cli_given;

typedef struct cli_arguments {
    const struct cli_command *command;
    const char **files;
    int file_count;
    cli_given *flags; /* in the order given */
    int flag_count;
    fk_source_options source; /* from the flags that every command takes */
    bool confined;
} cli_arguments;

typedef struct cli_command {
    const char *name;
    const char *usage;     /* "FILE -o OUT" */
    const char *summary;   /* one line */
    const cli_flag *flags; /* ended by one with no name */
    const char *examples;  /* lines of the help */
    bool many_files;       /* otherwise it takes exactly one */
    int (*run)(const cli_arguments *arguments);
} cli_command;

/* The value that a flag was last given, or NULL. */
const char *cli_value(const cli_arguments *arguments, const char *flag);

/* Leaves `*number` alone if the flag is absent. False, after saying why, for bad usage. */
bool cli_integer(const cli_arguments *arguments, const char *flag, int low, int high, int *number);

/* These say what is wrong on standard error, and return the exit status. */
int cli_bad_usage(const cli_arguments *arguments, const char *format, ...) CLI_PRINTF(2, 3);
int cli_bad_input(const char *format, ...) CLI_PRINTF(1, 2);

/* Writes a name or a path with '?' for each control character. */
void cli_put_text(const char *text, FILE *stream);

/* The source's flags, and warnings sent to standard error. */
fk_load_options cli_load_options(const cli_arguments *arguments);

/* Loads a file, or standard input for "-". NULL, after saying why, on failure. */
fk_book *cli_load_with(const char *file, const fk_load_options *options);

/* Loads the command's one file. */
fk_book *cli_load(const cli_arguments *arguments);

/* The clip that --clip names, else the first. FK_NONE, after saying why, if there is none. */
int cli_clip(const cli_arguments *arguments, const fk_book *book);

#endif
