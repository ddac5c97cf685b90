/* Loading what a command was given. */
#include "tool/cli.h"

#include <string.h>

static void print_warning(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

fk_load_options cli_load_options(const cli_arguments *arguments) {
    return (fk_load_options){
        .source = arguments->source, .confined = arguments->confined, .on_warning = print_warning};
}

fk_book *cli_load_with(const char *file, const fk_load_options *options) {
    fk_error error;
    fk_book *book = fk_load(file, options, &error);
    if (!book)
        cli_bad_input("%s", error.message);
    return book;
}

fk_book *cli_load(const cli_arguments *arguments) {
    fk_load_options options = cli_load_options(arguments);
    return cli_load_with(arguments->files[0], &options);
}

int cli_clip(const cli_arguments *arguments, const fk_book *book) {
    enum { MOST_LISTED = 12 };
    const char *name = cli_value(arguments, "--clip");
    int count = fk_clip_count(book), clip = name ? fk_clip_find(book, name) : 0;
    if (fk_clip_get(book, clip))
        return clip;
    if (!count) {
        cli_bad_input("%s: it has no clips; a `clip` line in a .flick makes one",
                      arguments->files[0]);
        return FK_NONE;
    }
    char known[512] = "";
    for (int i = 0; i < count && i < MOST_LISTED; i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "",
                 fk_clip_get(book, i)->name);
    }
    cli_bad_input("%s: there is no clip named '%s'; it has %s%s", arguments->files[0], name, known,
                  count > MOST_LISTED ? "..." : "");
    return FK_NONE;
}
