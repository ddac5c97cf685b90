/* flickbook edit and flickbook view. The window is a program of its own, so that the tool needs no
 * SDL. */
#include "cli/window_flags.h"
#include "system/program.h"

#include <errno.h>
#include <string.h>

static int run(const cli_arguments *arguments) {
    const char *command = arguments->command->name;
    if (!cli_density(arguments, &(int){0}))
        return CLI_BAD_USAGE;
    fk_program_hand_over("flickbook-editor", command, arguments->words);
    if (errno != ENOENT)
        return cli_bad_input("flickbook %s: flickbook-editor cannot be started: %s", command,
                             strerror(errno));
    return cli_bad_input("flickbook %s: this tool was built without the viewer and editor, or "
                         "flickbook-editor is not in its folder; install SDL2 and Pango and build "
                         "with -DFLICKBOOK_SDL=ON, or use `flickbook render FILE -o clip.gif`",
                         command);
}

const cli_command cli_edit = {
    .name = "edit",
    .usage = "FILE",
    .summary = "Make clips, boxes, points and events in a window, and save them in a .flick",
    .flags = cli_window_flags,
    .examples = "flickbook edit hero.flick\n"
                "flickbook edit hero.png --cell 32x32\n",
    .run = run,
};

const cli_command cli_view = {
    .name = "view",
    .usage = "FILE",
    .summary = "Play a file in a window, and reload it when it changes",
    .flags = cli_window_flags,
    .examples = "flickbook view hero.aseprite\n"
                "flickbook view hero.png --cell 32x32 --fps 12 --clip row1\n",
    .run = run,
};
