/* Running the tool, the assemblers and MAME, all in the scratch folder. */
#ifndef TESTS_RETRO_EMULATED_TOOLS_H
#define TESTS_RETRO_EMULATED_TOOLS_H

#include "retro/converting.h"

#define HERE PROJECT_DIR "/tests/retro/emulated/"

/* Where everything is built. Its name is a trial for the command that the tool prints. */
#define FOLDER "-it's a $demo"

/* Converts a file into FOLDER. Gives the build command, which lasts until the tool's next run. */
const char *convert(const char *path, const char *flags);

/* Fails the test if the command does. */
void run_shell(const char *command);

/* These run in FOLDER, and are closed with pclose. MAME's stream is the script's descriptor 3. */
FILE *read_command(const char *command);
FILE *read_mame(const char *arguments, const char *script, const char *keys);

#endif
