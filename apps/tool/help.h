/* What the tool says about itself. All of it comes from the commands' own tables. */
#ifndef FK_TOOL_HELP_H
#define FK_TOOL_HELP_H

#include "cli/arguments.h"

/* The list of commands ends with NULL. */
void cli_print_overview(const cli_command *const *commands, FILE *stream);
void cli_print_help(const cli_command *command);

/* Prints the completion script for "bash" or "zsh". It returns false for any other shell. */
bool cli_print_completion(const cli_command *const *commands, const char *shell);

#endif
