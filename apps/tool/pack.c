/* `flickbook pack` packs files and folders into one atlas. */
#include "system/disk.h"
#include "system/interrupts.h"
#include "system/path.h"
#include "system/program.h"
#include "system/watch.h"
#include "tool/cli.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* One line that rewrites itself, shown only once the work has proved to be long. */
typedef struct progress {
    clock_t due;
    int width; /* of what the line shows now */
} progress;

/* It is what one run of `pack` hears from the library. */
typedef struct packing {
    progress line;
    fk_watch watch;
    fk_interrupts held; /* While it watches, the tool ends in its own way. */
    const cli_arguments *arguments;
    bool has_written, out_of_memory;
} packing;

static void wipe(progress *line) {
    if (line->width)
        fprintf(stderr, "\r%*s\r", line->width, "");
    line->width = 0;
}

static void show_progress(void *user, const char *task, int done, int total) {
    progress *line = &((packing *)user)->line;
    if (clock() < line->due && (done || !line->width))
        return;
    wipe(line);
    line->width = total > 1 ? fprintf(stderr, "%s %d/%d", task, done + 1, total)
                            : fprintf(stderr, "%s", task);
    line->due = clock() + CLOCKS_PER_SEC / 10;
}

static void show_warning(void *user, const char *message) {
    wipe(&((packing *)user)->line);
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

/* The names are "|fkb|json|c...", so they are used from the second character. */
#define WRITER(name) "|" #name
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

static int pack_once(const cli_arguments *arguments, fk_pack_options options, packing *run) {
    const char *output = cli_value(arguments, "--output");
    run->line = (progress){.due = clock() + CLOCKS_PER_SEC / 2};
    options.load.on_warning = show_warning;
    options.load.user = run;
    fk_pack_report report;
    fk_error error;
    bool ok =
        fk_pack_files(arguments->files, arguments->file_count, output, &options, &report, &error);
    wipe(&run->line);
    if (!ok)
        return cli_bad_input("%s", error.message);
    print_report(output, &report);
    return CLI_OK;
}

static void watch_file(void *user, const char *path) {
    packing *run = user;
    run->out_of_memory |= !fk_watch_add(&run->watch, path);
}

/* The files of an export start with the output's name. A folder on the way to them, or the
 * depfile, may also be new. */
static bool is_exported(const void *arguments, const char *name) {
    const char *output = cli_value(arguments, "--output");
    const char *depfile = cli_value(arguments, "--depfile"), *base = fk_path_base(output);
    return strncmp(name, base, strlen(base) - strlen(fk_path_extension(base))) == 0 ||
           strstr(output, name) || (depfile && strstr(depfile, name));
}

/* Ctrl-C need not wait for a long export, unless that has begun to write. */
static void follow_export(void *user, const char *task, int done, int total) {
    packing *run = user;
    bool is_writing = strcmp(task, "writing") == 0;
    if (!is_writing && fk_interrupts_pending(run->held)) {
        wipe(&run->line);
        exit(CLI_OK);
    }
    if (is_writing && !run->has_written)
        fk_watch_before_writing(&run->watch, (fk_own_names){is_exported, run->arguments});
    run->has_written |= is_writing;
    if (fk_is_terminal(stderr))
        show_progress(user, task, done, total);
}

/* Returns false if Ctrl-C comes first. */
static bool wait_for_save(packing *run) {
    while (!fk_interrupts_pending(run->held)) {
        if (fk_watch_poll(&run->watch, fk_disk_time()))
            return true;
        fk_sleep(FK_WATCH_QUIET / 2000);
    }
    return false;
}

static int pack_at_each_save(const cli_arguments *arguments, fk_pack_options options) {
    packing run = {
        .watch = fk_watch_start(NULL), .held = fk_interrupts_hold(), .arguments = arguments};
    options.on_progress = follow_export;
    options.load.on_file = watch_file;
    do {
        fk_watch earlier = run.watch;
        run.watch = fk_watch_start(NULL);
        for (int i = 0; i < arguments->file_count; i++)
            watch_file(&run, arguments->files[i]);
        run.has_written = false;
        int status = pack_once(arguments, options, &run);
        if (run.has_written)
            fk_watch_after_writing(&run.watch, (fk_own_names){is_exported, arguments});
        if (status != CLI_OK) /* It may not have reached every file. */
            run.out_of_memory |= !fk_watch_add_all(&run.watch, &earlier);
        fk_watch_free(&earlier);
        printf("Watching for saves. Press Ctrl-C to stop.\n");
        fflush(stdout);
    } while (!run.out_of_memory && wait_for_save(&run));
    fk_watch_free(&run.watch);
    return run.out_of_memory ? cli_bad_input("out of memory") : CLI_OK;
}

static bool read_scale(const cli_arguments *arguments, double *scale) {
    const char *text = cli_value(arguments, "--scale");
    if (!text)
        return true;
    char *rest;
    *scale = strtod(text, &rest);
    if (*rest == '/')
        *scale /= strtod(rest + 1, &rest);
    if (!*rest && *scale >= 1.0 / FK_MAX_SCALE && *scale <= FK_MAX_SCALE)
        return true;
    cli_bad_usage(arguments,
                  "--scale must be a number from 1/%d to %d, such as 2, 0.5 or 2/3, not '%s'",
                  FK_MAX_SCALE, FK_MAX_SCALE, text);
    return false;
}

static int check_output(const cli_arguments *arguments, const char *format) {
    const char *output = cli_value(arguments, "--output");
    if (format && !is_format(format))
        return cli_bad_usage(arguments, "--format takes %s, not '%s'", &format_names[1], format);
    if (format && !output)
        return cli_bad_usage(arguments, "the output is missing; name it with -o");
    if (!format && (!output || !fk_path_has_extension(output, "fkb json c")))
        return cli_bad_usage(arguments, "name the output with -o; it must be a .fkb, a .json or a "
                                        ".c, unless you choose another engine with --format");
    if (cli_value(arguments, "--raw") && !fk_path_has_extension(output, "fkb c"))
        return cli_bad_usage(arguments,
                             "--raw is for a .fkb or a .c; other outputs have PNG pages");
    for (int i = 0; cli_value(arguments, "--watch") && i < arguments->file_count; i++)
        if (strcmp(arguments->files[i], "-") == 0)
            return cli_bad_usage(arguments, "--watch cannot watch standard input");
    return CLI_OK;
}

static int run_pack(const cli_arguments *arguments) {
    const char *format = cli_value(arguments, "--format");
    bool has_cells = format && (strcmp(format, "sheet") == 0 || strcmp(format, "strips") == 0);
    fk_pack_options options = {.padding = has_cells ? 0 : 1,
                               .extrude = has_cells ? 0 : 1,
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
    if (check_output(arguments, format) != CLI_OK || !read_scale(arguments, &options.scale) ||
        !cli_integer(arguments, "--padding", 0, FK_MAX_PADDING, &options.padding) ||
        !cli_integer(arguments, "--extrude", 0, FK_MAX_PADDING, &options.extrude) ||
        !cli_integer(arguments, "--max-size", 1, FK_MAX_PAGE_SIZE, &options.max_size))
        return CLI_BAD_USAGE;
    return cli_value(arguments, "--watch") ? pack_at_each_save(arguments, options)
                                           : pack_once(arguments, options, &(packing){0});
}

static const cli_flag flags[] = {
    {"--output", "OUT",
     "Write this .fkb, .json or .c (with its .h), or the main file of a --format."},
    {"--format", &format_names[1], "Write this format, such as the files for another engine."},
    {"--scale", "N",
     "Resize the art. A whole number keeps the pixels sharp, and 0.5 or 2/3 is filtered."},
    {"--watch", NULL, "Keep running, and pack again whenever an input is saved."},
    {"--padding", "N", "Leave N transparent pixels between drawings. The default is 1."},
    {"--extrude", "N", "Repeat each drawing's edge pixels N times. The default is 1."},
    {"--max-size", "N", "Limit a page's width and height to N. The default is 4096."},
    {"--power-of-two", NULL, "Make each page's width and height powers of two."},
    {"--turn", NULL, "Allow drawings to be rotated by 90 degrees to save space."},
    {"--raw", NULL, "Store uncompressed pixels, which need no PNG decoder."},
    {"--depfile", "FILE", "Also write a Makefile rule that lists the files that were read."},
    CLI_FORCE_FLAG,
    {0}};

const cli_command cli_pack = {
    .name = "pack",
    .usage = "FILE... -o OUT",
    .summary = "Pack files and folders into one atlas, for C or for another engine",
    .flags = flags,
    .examples = "flickbook pack art/ -o game.fkb\n"
                "flickbook pack hero.aseprite enemies/ --max-size 2048 -o web/atlas.json\n"
                "flickbook pack art/ --raw -o src/art.c\n"
                "flickbook pack hero.aseprite --format godot --scale 2 --watch -o game/hero.tres\n",
    .many_files = true,
    .run = run_pack};
