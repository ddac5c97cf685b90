/* The flags of `edit` and `view`. The tool checks them and prints their help; the editor obeys. */
#ifndef FK_CLI_WINDOW_FLAGS_H
#define FK_CLI_WINDOW_FLAGS_H

#include "cli/arguments.h"

static const cli_flag cli_window_flags[] = {
    {"--clip", "NAME", "the clip to start in; the first by default"},
    {"--density", "N", "draw the window 1 to 4 times as large; by default, to suit the screen"},
    {0},
};

static inline bool cli_density(const cli_arguments *arguments, int *density) {
    return cli_integer(arguments, "--density", 1, 4, density);
}

#endif
