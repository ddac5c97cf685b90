/* `flickbook render` writes a clip as an animated image, or as numbered frames. */
#include "tool/cli.h"

#include <string.h>

enum { MAX_SCALE = 256 };

static bool read_flip(const cli_arguments *arguments, fk_flip *flip) {
    static const char *const names[] = {[FK_FLIP_X] = "x", [FK_FLIP_Y] = "y", [FK_FLIP_XY] = "xy"};
    const char *given = cli_value(arguments, "--flip");
    if (!given)
        return true;
    for (*flip = FK_FLIP_X; *flip <= FK_FLIP_XY; ++*flip)
        if (strcmp(given, names[*flip]) == 0)
            return true;
    cli_bad_usage(arguments, "--flip takes x, y or xy, not '%s'", given);
    return false;
}

static int run_render(const cli_arguments *arguments) {
    fk_save_options options = {0};
    if (!cli_integer(arguments, "--scale", 1, MAX_SCALE, &options.scale) ||
        !read_flip(arguments, &options.flip))
        return CLI_BAD_USAGE;
    const char *background = cli_value(arguments, "--background");
    fk_error error;
    if (background && !fk_colour_parse(background, &options.background, &error))
        return cli_bad_usage(arguments, "--background: %s", error.message);
    return cli_load_and_save(arguments, options, fk_save_clip);
}

static const cli_flag flags[] = {
    {"--output", "OUT", "Write this .gif or .apng, or numbered PNGs such as walk%d.png."},
    {"--clip", "NAME", "Write this clip. The default is the first clip."},
    {"--scale", "N", "Make the picture N times as large."},
    {"--flip", "x|y|xy", "Mirror the picture."},
    {"--background", "COLOUR", "Put this colour behind the picture."},
    CLI_FORCE_FLAG,
    {0}};

const cli_command cli_render = {
    .name = "render",
    .usage = "FILE -o OUT",
    .summary = "Write a clip as a GIF, an APNG or numbered PNGs",
    .flags = flags,
    .examples = "flickbook render hero.aseprite --clip walk --scale 4 -o walk.gif\n"
                "flickbook render smoke.png --cell 64x64 --fps 30 -o smoke.apng\n"
                "flickbook render hero.flick --clip walk --flip x -o left/walk%02d.png\n",
    .run = run_render};
