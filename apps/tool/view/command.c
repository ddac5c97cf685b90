/* flickbook view */
#include "tool/cli.h"

#if FK_WITH_SDL

#include "tool/view/viewer.h"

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
    return window_run(v, density);
}

static int run(const cli_arguments *arguments) {
    int density = 0;
    if (!cli_integer(arguments, "--density", 1, 4, &density))
        return CLI_BAD_USAGE;
    fk_load_options options = cli_load_options(arguments);
    viewer v;
    if (!viewer_open(&v, arguments->files[0], cli_value(arguments, "--part"), &options))
        return cli_bad_input("%s", v.document.error.message);
    int status = show(arguments, &v, density);
    viewer_close(&v);
    return status;
}

#else

static int run(const cli_arguments *arguments) {
    (void)arguments;
    return cli_bad_input("flickbook view: this tool was built without the viewer; build it with "
                         "SDL2 and -DFLICKBOOK_SDL=ON, or use `flickbook render FILE -o clip.gif`");
}

#endif

static const cli_flag flags[] = {
    {"--clip", "NAME", "the clip to start in; the first by default"},
    {"--density", "N", "draw the window 1 to 4 times as large; by default, to suit the screen"},
    {0},
};

const cli_command cli_view = {
    .name = "view",
    .usage = "FILE",
    .summary = "Play it in a window, and reload it when it changes",
    .flags = flags,
    .examples = "flickbook view hero.aseprite\n"
                "flickbook view hero.png --cell 32x32 --fps 12 --clip row1\n",
    .run = run,
};
