/* flickbook pack: builds an atlas. */
#include "cli/cli.h"
#include "formats/packed/fkb_write.h"

static int run(const cli_arguments *arguments) {
    const char *output = cli_value(arguments, "--output");
    if (!output)
        return cli_bad_usage(arguments, "say where it goes, with -o OUT");
    fk_book *book = cli_load(arguments);
    if (!book)
        return CLI_BAD_INPUT;
    fk_error error;
    fk_buffer bytes = fk_buffer_start(NULL);
    fk_outputs outputs = fk_outputs_start(NULL, &error);
    bool ok = fk_fkb_write(&bytes, book, cli_value(arguments, "--raw"), &error) &&
              fk_outputs_add(&outputs, output, &bytes);
    ok = fk_outputs_finish(&outputs, ok);
    fk_buffer_free(&bytes);
    fk_book_free(book);
    return ok ? CLI_OK : cli_bad_input("%s", error.message);
}

static const cli_flag flags[] = {
    {"--output", "OUT", "a .fkb"}, {"--raw", NULL, "store plain pixels, not PNG"}, {0}};

const cli_command cli_pack = {.name = "pack",
                              .usage = "FILE -o OUT",
                              .summary = "Builds an atlas.",
                              .flags = flags,
                              .examples = "flickbook pack hero.flick -o hero.fkb",
                              .run = run};
