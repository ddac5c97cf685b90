/* What a command says on standard error. */
#include "cli/arguments.h"

#include <stdarg.h>

void cli_put_text(const char *text, FILE *stream) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_high_control =
            at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; /* U+0080 to U+009F */
        fputc(is_high_control || *at < ' ' || *at == 0x7F ? '?' : *at, stream);
        at += is_high_control;
    }
}

static void say(const char *format, va_list values) FK_PRINTF(1, 0);

static void say(const char *format, va_list values) {
    char message[2048];
    vsnprintf(message, sizeof message, format, values);
    cli_put_text(message, stderr);
    fputc('\n', stderr);
}

int cli_bad_usage(const cli_arguments *arguments, const char *format, ...) {
    const cli_command *command = arguments->command;
    fprintf(stderr, "flickbook %s: ", command->name);
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    fprintf(stderr, "Usage: flickbook %s %s (add --help to see all options)\n", command->name,
            command->usage);
    return CLI_BAD_USAGE;
}

int cli_bad_input(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    return CLI_BAD_INPUT;
}

static void print_warning(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static void print_warning_for_part(void *user, const char *message) {
    if (!fk_is_about_whole(message))
        print_warning(user, message);
}

fk_load_options cli_load_options(const cli_arguments *arguments) {
    return (fk_load_options){.source = arguments->source,
                             .confined = arguments->confined,
                             .limits.pixels = arguments->max_pixels,
                             .excludes = arguments->excludes,
                             .exclude_count = arguments->exclude_count,
                             .on_warning = cli_value(arguments, "--part") ? print_warning_for_part
                                                                          : print_warning};
}

int cli_clip(const cli_arguments *arguments, const fk_book *book) {
    fk_error error;
    int clip = cli_find_clip(book, cli_value(arguments, "--clip"), arguments->files[0], &error);
    if (clip == FK_NONE)
        cli_bad_input("%s", error.message);
    return clip;
}
