/* What the commands share. Each command is one file, and one row of commands.def. */
#ifndef FK_CLI_H
#define FK_CLI_H

#include "cli/arguments.h"

/* These load the command's one file, or the part of it that --part names, for cli_close to free.
 * With --wear or --facing they give a flattened copy. On failure they say why, and return NULL. */
const fk_book *cli_load(const cli_arguments *arguments);
const fk_book *cli_load_with(const cli_arguments *arguments, const fk_load_options *options);

/* This leaves --wear and --facing to the caller. */
const fk_book *cli_load_unflattened(const cli_arguments *arguments);

typedef bool cli_saver(const fk_book *book, int clip, const char *path,
                       const fk_save_options *options, fk_error *error);

/* Loads the command's file and saves it to --output, though never over a file that it has read.
 * Returns the exit status. */
int cli_load_and_save(const cli_arguments *arguments, fk_save_options options, cli_saver *save);

#endif
