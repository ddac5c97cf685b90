/* `flickbook unpack` writes each drawing as a PNG. */
#include "tool/cli.h"

static bool save_drawings(const fk_book *book, int clip, const char *folder,
                          const fk_save_options *options, fk_error *error) {
    (void)clip;
    return fk_save_drawings(book, folder, options, error);
}

static int run_unpack(const cli_arguments *arguments) {
    fk_save_options options = {.only_shown = cli_value(arguments, "--facing")};
    return cli_load_and_save(arguments, options, save_drawings);
}

static const cli_flag flags[] = {
    {"--output", "DIR", "the folder for 0.png, 1.png..."}, CLI_FORCE_FLAG, {0}};

const cli_command cli_unpack = {
    .name = "unpack",
    .usage = "FILE -o DIR",
    .summary = "Write each drawing, whole and upright, as a PNG",
    .flags = flags,
    .examples = "flickbook unpack atlas.json -o frames\n"
                "flickbook unpack sheet.png --cell 32x32 -o frames\n"
                "ffmpeg -i film.mp4 -r 24 -f apng - | flickbook unpack - --key 00ff00 "
                "--tolerance 40 -o frames\n",
    .run = run_unpack};
