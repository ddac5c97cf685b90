/* `flickbook pack` packs files and folders into one atlas. */
#include "system/path.h"
#include "system/program.h"
#include "tool/cli.h"

#include <string.h>
#include <time.h>

/* One line that rewrites itself, shown only once the work has proved to be long. */
typedef struct progress {
    clock_t due;
    int width; /* of what the line shows now */
} progress;

static void wipe(progress *line) {
    if (line->width)
        fprintf(stderr, "\r%*s\r", line->width, "");
    line->width = 0;
}

static void show_progress(void *user, const char *task, int done, int total) {
    progress *line = user;
    if (clock() < line->due && (done || !line->width))
        return;
    wipe(line);
    line->width = total > 1 ? fprintf(stderr, "%s %d/%d", task, done + 1, total)
                            : fprintf(stderr, "%s", task);
    line->due = clock() + CLOCKS_PER_SEC / 10;
}

static void show_warning(void *user, const char *message) {
    wipe(user);
    fprintf(stderr, "%s\n", message);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void print_report(const char *output, const fk_pack_report *report) {
    double before = (double)report->drawing_pixels, after = (double)report->page_pixels;
    cli_put_text(output, stdout);
    printf(": %d clip%s and %d drawing%s, stored as %d picture%s on %d page%s, %.1f%% full\n",
           report->clips, plural(report->clips), report->drawings, plural(report->drawings),
           report->pictures, plural(report->pictures), report->pages, plural(report->pages),
           100 * (double)report->picture_pixels / after);
    printf("%.1f KiB written; %.1f KiB of texture in place of %.1f KiB",
           (double)report->bytes / 1024, after * 4 / 1024, before * 4 / 1024);
    if (after < before)
        printf(", which saves %d%%", (int)(100 - 100 * after / before));
    printf("\n");
}

#define WRITER(name) " " #name
static const char format_names[] =
#include "export/writers.def"
    ;
#undef WRITER

static bool is_format(const char *name) {
#define WRITER(known) strcmp(name, #known) == 0 ||
    return
#include "export/writers.def"
        false;
#undef WRITER
}

static int run_pack(const cli_arguments *arguments) {
    const char *output = cli_value(arguments, "--output");
    const char *format = cli_value(arguments, "--format");
    if (format && !is_format(format))
        return cli_bad_usage(arguments, "--format is one of:%s", format_names);
    if (format && !output)
        return cli_bad_usage(arguments, "say where to write with -o");
    if (!format && (!output || !fk_path_has_extension(output, "fkb json c")))
        return cli_bad_usage(arguments, "say where to write with -o: a .fkb, a .json or a .c; for "
                                        "another engine, add --format");
    progress line = {.due = clock() + CLOCKS_PER_SEC / 2};
    fk_pack_options options = {.padding = 1,
                               .extrude = 1,
                               .tight = true,
                               .power_of_two = cli_value(arguments, "--power-of-two"),
                               .turn = cli_value(arguments, "--turn"),
                               .raw = cli_value(arguments, "--raw"),
                               .depfile = cli_value(arguments, "--depfile"),
                               .load = cli_load_options(arguments),
                               .on_progress = fk_is_terminal(stderr) ? show_progress : NULL,
                               .part = cli_value(arguments, "--part"),
                               .wear = arguments->wear,
                               .wear_count = arguments->wear_count,
                               .direction = arguments->direction,
                               .format = format,
                               .force = cli_value(arguments, "--force")};
    options.load.on_warning = show_warning;
    options.load.user = &line;
    if (!cli_integer(arguments, "--padding", 0, FK_MAX_PADDING, &options.padding) ||
        !cli_integer(arguments, "--extrude", 0, FK_MAX_PADDING, &options.extrude) ||
        !cli_integer(arguments, "--max-size", 1, FK_MAX_PAGE_SIZE, &options.max_size))
        return CLI_BAD_USAGE;
    if (options.raw && !fk_path_has_extension(output, "fkb c"))
        return cli_bad_usage(arguments,
                             "--raw is for a .fkb or a .c; other outputs have PNG pages");

    fk_pack_report report;
    fk_error error;
    bool ok =
        fk_pack_files(arguments->files, arguments->file_count, output, &options, &report, &error);
    wipe(&line);
    if (!ok)
        return cli_bad_input("%s", error.message);
    print_report(output, &report);
    return CLI_OK;
}

static const cli_flag flags[] = {
    {"--output", "OUT", "a .fkb; a .c, with its .h; or a .json, with PNG pages"},
    {"--format", "NAME", "godot, godot3, phaser, pixi, lua, css, sheet, sparrow or libgdx"},
    {"--padding", "N", "clear pixels between drawings (1)"},
    {"--extrude", "N", "repeat each drawing's edge this often (1)"},
    {"--max-size", "N", "the longest side of a page (4096)"},
    {"--power-of-two", NULL, "make each page's sides powers of two"},
    {"--turn", NULL, "let drawings be stored on their sides"},
    {"--raw", NULL, "store plain pixels, which need no PNG decoder"},
    {"--depfile", "FILE", "also write a Makefile rule that lists what was read"},
    CLI_FORCE_FLAG,
    {0}};

const cli_command cli_pack = {
    .name = "pack",
    .usage = "FILE... -o OUT",
    .summary = "Pack files and folders into one atlas: .fkb, .json or .c",
    .flags = flags,
    .examples = "flickbook pack art/ -o game.fkb\n"
                "flickbook pack hero.aseprite enemies/ --max-size 2048 -o web/atlas.json\n"
                "flickbook pack art/ --raw -o src/art.c\n",
    .many_files = true,
    .run = run_pack};
