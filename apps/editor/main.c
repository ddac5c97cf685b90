/* flickbook-editor, which `flickbook edit` and `flickbook view` start. */
#include "cli/window_flags.h"
#include "editor/viewer.h"
#include "system/program.h"

#include <string.h>

static int show(const cli_arguments *arguments, viewer *v, int density) {
    fk_error error;
    if (!fk_outfit_parse(v->document.book, arguments->wear, arguments->wear_count, &v->outfit,
                         &error))
        return cli_bad_input("%s: %s", arguments->files[0], error.message);
    v->direction = arguments->direction;
    if (cli_value(arguments, "--clip")) {
        int clip = cli_clip(arguments, v->document.book);
        if (clip == FK_NONE)
            return CLI_BAD_INPUT;
        viewer_act(v, ACTION_CLIP, clip);
    }
    return window_run(v, arguments->command->name, density);
}

static int run(const cli_arguments *arguments) {
    int density = 0;
    if (!cli_density(arguments, &density))
        return CLI_BAD_USAGE;
    fk_load_options options = cli_load_options(arguments);
    viewer v;
    bool edits = strcmp(arguments->command->name, "edit") == 0;
    if (!(edits ? viewer_edit : viewer_open)(&v, arguments->files[0],
                                             cli_value(arguments, "--part"), &options))
        return cli_bad_input("%s", v.document.error.message);
    int status = show(arguments, &v, density);
    viewer_close(&v);
    return status;
}

/* The tool puts its command first. A desktop, which starts this program itself, gives only a file.
 */
static int run_editor(int count, char **words) {
    cli_command command = {.name = "edit", .usage = "FILE", .flags = cli_window_flags};
    if (count > 1 && (strcmp(*words, "edit") == 0 || strcmp(*words, "view") == 0)) {
        command.name = *words++;
        count--;
    }
    cli_arguments arguments;
    int status = cli_parse(&command, count, words, &arguments);
    if (status == CLI_OK)
        status = run(&arguments);
    cli_arguments_free(&arguments);
    return status;
}

int main(int argc, char **argv) {
    return fk_program_run(argc, argv, run_editor);
}
