#include "tool/saving.h"

#include "tool/system.h"

#include <stdlib.h>
#include <string.h>

static int compare_identities(const void *a, const void *b) {
    return memcmp(a, b, sizeof(cli_identity));
}

void cli_inputs_note(void *user, const char *path) {
    cli_inputs *inputs = user;
    cli_identity identity;
    if (!cli_identify(path, &identity))
        return;
    if (inputs->count == inputs->capacity) {
        size_t capacity = inputs->capacity * 2 + 16;
        cli_identity *files = realloc(inputs->files, capacity * sizeof *files);
        if (!files) {
            inputs->incomplete = true;
            return;
        }
        inputs->files = files;
        inputs->capacity = capacity;
    }
    inputs->files[inputs->count++] = identity;
    inputs->sorted = false;
}

static bool is_input(cli_inputs *inputs, const cli_identity *file) {
    if (!inputs->count)
        return false;
    if (!inputs->sorted)
        qsort(inputs->files, inputs->count, sizeof *file, compare_identities);
    inputs->sorted = true;
    return bsearch(file, inputs->files, inputs->count, sizeof *file, compare_identities) != NULL;
}

bool cli_inputs_allow(void *user, const char *output) {
    cli_inputs *inputs = user;
    cli_identity identity;
    if (!cli_identify(output, &identity) || (!inputs->incomplete && !is_input(inputs, &identity)))
        return true;
    inputs->refused = true;
    cli_bad_input("%s: %s", output,
                  inputs->incomplete ? "out of memory"
                                     : "this output is also an input; choose another");
    return false;
}

void cli_inputs_free(cli_inputs *inputs) {
    free(inputs->files);
}

static int save_book(const cli_arguments *arguments, const fk_book *book,
                     const fk_save_options *options, cli_saver *save) {
    const cli_inputs *inputs = options->user;
    int clip = cli_value(arguments, "--clip") ? cli_clip(arguments, book) : 0;
    if (clip == FK_NONE)
        return CLI_BAD_INPUT;
    fk_error error;
    if (save(book, clip, cli_value(arguments, "--output"), options, &error))
        return CLI_OK;
    if (error.status == FK_ERROR_INVALID) /* the book is sound, so it is the output's name */
        return cli_bad_usage(arguments, "%s", error.message);
    return inputs->refused ? CLI_BAD_INPUT : cli_bad_input("%s", error.message);
}

int cli_load_and_save(const cli_arguments *arguments, fk_save_options options, cli_saver *save) {
    const char *output = cli_value(arguments, "--output");
    if (!output || !*output)
        return cli_bad_usage(arguments, "say where to write with -o");
    cli_inputs inputs = {0};
    cli_inputs_note(&inputs, arguments->files[0]);
    fk_load_options loading = cli_load_options(arguments);
    loading.on_file = cli_inputs_note;
    loading.user = options.user = &inputs;
    options.on_warning = loading.on_warning;
    options.may_write = cli_inputs_allow;

    fk_book *book = cli_load_with(arguments->files[0], &loading);
    int status = book ? save_book(arguments, book, &options, save) : CLI_BAD_INPUT;
    fk_book_free(book);
    cli_inputs_free(&inputs);
    return status;
}
