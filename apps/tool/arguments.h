/* From the command line to cli_arguments. */
#ifndef FK_CLI_ARGUMENTS_H
#define FK_CLI_ARGUMENTS_H

#include "tool/cli.h"

/* Those that every command takes. */
extern const cli_flag cli_source_flags[];

/* `words` are those after the command's name. Returns an exit status; free the result either way.
 */
int cli_parse(const cli_command *command, int count, char **words, cli_arguments *arguments);
void cli_arguments_free(cli_arguments *arguments);

#endif
