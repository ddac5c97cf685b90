/* Saving what a command has loaded, and never over a file that it read, under whatever name. */
#ifndef FK_CLI_SAVING_H
#define FK_CLI_SAVING_H

#include "tool/cli.h"

/* The files read. Zeroed, it is empty. */
typedef struct cli_inputs {
    struct cli_identity *files;
    size_t count, capacity;
    bool sorted;
    bool incomplete; /* memory ran out, so any file that exists may be an input */
    bool refused;    /* an output was, and the user has been told */
} cli_inputs;

/* These two fit `on_file` and `may_write`, with a cli_inputs as `user`. A refusal says why. */
void cli_inputs_note(void *user, const char *path);
bool cli_inputs_allow(void *user, const char *output);

void cli_inputs_free(cli_inputs *inputs);

typedef bool cli_saver(const fk_book *book, int clip, const char *path,
                       const fk_save_options *options, fk_error *error);

/* Loads the command's file and saves it to --output. Returns the exit status. */
int cli_load_and_save(const cli_arguments *arguments, fk_save_options options, cli_saver *save);

#endif
