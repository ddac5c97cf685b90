/* What the commands share: loading and saving what they were given. */
#include "tool/cli.h"

#include "system/output.h"

static const fk_book *flatten(const cli_arguments *arguments, const fk_book *book,
                              const fk_load_options *options) {
    fk_flatten_options choice = {.direction = arguments->direction, .limits = options->limits};
    if (cli_value(arguments, "--output") && !arguments->wear_count)
        fk_warn_of_layers(FK_LISTENER(options), book);
    fk_error error;
    const fk_book *flat = NULL;
    if (fk_outfit_parse(book, arguments->wear, arguments->wear_count, &choice.outfit, &error))
        flat = fk_book_flatten(book, &choice, &error);
    if (!flat)
        cli_bad_input("%s: %s", arguments->files[0], error.message);
    return flat;
}

static const fk_book *open_book(const cli_arguments *arguments, const fk_load_options *options) {
    fk_error error;
    const fk_book *book =
        cli_open(arguments->files[0], cli_value(arguments, "--part"), options, &error);
    if (!book)
        cli_bad_input("%s", error.message);
    else if (cli_value(arguments, "--facing") && !fk_book_has_facings(book))
        fk_warn(options, FK_WARNING_MISTAKE,
                "%s: no clip has facings, so --facing does not change the picture",
                arguments->files[0]);
    return book;
}

const fk_book *cli_load_unflattened(const cli_arguments *arguments) {
    fk_load_options options = cli_load_options(arguments);
    return open_book(arguments, &options);
}

const fk_book *cli_load_with(const cli_arguments *arguments, const fk_load_options *options) {
    const fk_book *book = open_book(arguments, options);
    if (!book || (!arguments->wear_count && !cli_value(arguments, "--facing")))
        return book;
    const fk_book *flat = flatten(arguments, book, options);
    cli_close(book);
    return flat;
}

const fk_book *cli_load(const cli_arguments *arguments) {
    fk_load_options options = cli_load_options(arguments);
    return cli_load_with(arguments, &options);
}

/* The files that a command has read, which it must not write over. */
typedef struct input_guard {
    fk_read_files inputs;
    fk_error refusal;
} input_guard;

static void note_input(void *guard, const char *path) {
    fk_read_files_note(&((input_guard *)guard)->inputs, path);
}

static bool spare_inputs(void *user, const char *output) {
    input_guard *guard = user;
    return fk_read_files_spare(&guard->inputs, output, &guard->refusal);
}

static int save_book(const cli_arguments *arguments, const fk_book *book,
                     const fk_save_options *options, cli_saver *save) {
    const input_guard *guard = options->user;
    int clip = cli_value(arguments, "--clip") ? cli_clip(arguments, book) : 0;
    if (clip == FK_NONE)
        return CLI_BAD_INPUT;
    fk_error error;
    if (save(book, clip, cli_value(arguments, "--output"), options, &error))
        return CLI_OK;
    if (error.status == FK_ERROR_INVALID) /* The book is sound, so the output's name is wrong. */
        return cli_bad_usage(arguments, "%s", error.message);
    return cli_bad_input("%s", guard->refusal.status ? guard->refusal.message : error.message);
}

int cli_load_and_save(const cli_arguments *arguments, fk_save_options options, cli_saver *save) {
    const char *output = cli_value(arguments, "--output");
    if (!output || !*output)
        return cli_bad_usage(arguments, "the output is missing; name it with -o");
    input_guard guard = {.inputs.arena = fk_arena_start(NULL, NULL)};
    note_input(&guard, arguments->files[0]);
    fk_load_options loading = cli_load_options(arguments);
    loading.on_file = note_input;
    loading.user = options.user = &guard;
    options.on_warning = loading.on_warning;
    options.may_write = spare_inputs;
    options.force = cli_value(arguments, "--force");

    const fk_book *book = cli_load_with(arguments, &loading);
    int status = book ? save_book(arguments, book, &options, save) : CLI_BAD_INPUT;
    cli_close(book);
    fk_arena_free(&guard.inputs.arena);
    return status;
}
