/* `flickbook init` writes a starting .flick for a bare sheet, or for a whole folder of art. */
#include "system/disk.h"
#include "system/output.h"
#include "system/path.h"
#include "tool/cli.h"

#include <stdlib.h>
#include <string.h>

/* "hero.png" gets "hero.flick", and the folder "hero" gets "hero/hero.flick". */
static const char *default_output(fk_arena *arena, const char *input) {
    if (fk_disk_look(input, NULL) != FK_ENTRY_FOLDER) {
        const char *name = fk_path_file_name(input), *dot = strrchr(name, '.');
        int stem = (int)(dot && dot != name ? (size_t)(dot - input) : strlen(input));
        return fk_arena_print(arena, "%.*s.flick", stem, input);
    }
    const char *real = fk_disk_resolve(arena, input);
    const char *name = real && *fk_path_file_name(real) ? fk_path_file_name(real) : "art";
    return fk_arena_print(arena, "%s%s%s.flick", input, *fk_path_file_name(input) ? "/" : "", name);
}

static bool write_flick(const cli_arguments *arguments, const char *path, fk_error *error) {
    bool force = cli_value(arguments, "--force");
    if (!force && fk_disk_look(path, NULL) != FK_ENTRY_MISSING)
        return fk_fail(error, FK_ERROR_FILE,
                       "%s: it already exists, so nothing was written; use --force to replace it",
                       path);
    fk_load_options options = cli_load_options(arguments);
    char *text = fk_draft_flick(arguments->files[0], path, &options, error);
    if (!text)
        return false;
    fk_outputs outputs = fk_outputs_start(NULL, error);
    outputs.force = force;
    fk_buffer content = {.bytes = (uint8_t *)text, .size = strlen(text)};
    bool ok = fk_outputs_finish(&outputs, fk_outputs_add(&outputs, path, &content, NULL));
    free(text);
    return ok;
}

static int run(const cli_arguments *arguments) {
    const char *input = arguments->files[0], *path = cli_value(arguments, "--output");
    if (strcmp(input, "-") == 0)
        return cli_bad_usage(arguments, "a .flick must name its image, so give a file, not -");
    if (path && !fk_path_has_extension(path, "flick"))
        return cli_bad_usage(arguments, "-o names the file to write, which must end in .flick");
    fk_error error;
    fk_arena arena = fk_arena_start(NULL, &error);
    path = path ? path : default_output(&arena, input);
    bool ok = path && write_flick(arguments, path, &error);
    if (ok) {
        fputs("wrote ", stdout);
        cli_put_text(path, stdout);
        putchar('\n');
    }
    fk_arena_free(&arena);
    return ok ? CLI_OK : cli_bad_input("%s", error.message);
}

static const cli_flag flags[] = {{"--output", "FILE",
                                  "Write this .flick. The default is hero.flick for hero.png, and "
                                  "art/art.flick for the folder art."},
                                 {"--force", NULL, "Replace the .flick if it already exists."},
                                 {0}};

const cli_command cli_init = {
    .name = "init",
    .usage = "IMAGE|FOLDER",
    .summary = "Write a first .flick for a sprite sheet or a folder of art",
    .flags = flags,
    .examples = "flickbook init hero.png\n"
                "flickbook init hero.png --cell 32x32 --pivot bottom --fps 12\n"
                "flickbook init downloads/forest --exclude Previews -o game.flick\n",
    .left_out = (const char *const[]){"--part", "--facing", "--wear", NULL},
    .run = run,
};
