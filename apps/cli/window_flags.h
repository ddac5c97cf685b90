/* The flags of `edit` and `view`. The tool checks them and prints their help; the editor obeys. */
#ifndef FK_CLI_WINDOW_FLAGS_H
#define FK_CLI_WINDOW_FLAGS_H

#include "cli/arguments.h"

static const cli_flag cli_window_flags[] = {
    {"--clip", "NAME", "Start with this clip. The default is the first clip."},
    {"--density", "N", "Draw the window 1 to 4 times as large. The default depends on the screen."},
    {0},
};

static inline bool cli_density(const cli_arguments *arguments, int *density) {
    return cli_integer(arguments, "--density", 1, 4, density);
}

#endif
