/* What the tool says, made safe for a terminal. */
#include "tool/cli.h"

#include <stdarg.h>

void cli_put_text(const char *text, FILE *stream) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_high_control =
            at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; /* U+0080 to U+009F */
        fputc(is_high_control || *at < ' ' || *at == 0x7F ? '?' : *at, stream);
        at += is_high_control;
    }
}

static void say(const char *format, va_list values) CLI_PRINTF(1, 0);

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
    fprintf(stderr, "Usage: flickbook %s %s (--help says more)\n", command->name, command->usage);
    return CLI_BAD_USAGE;
}

int cli_bad_input(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    return CLI_BAD_INPUT;
}
