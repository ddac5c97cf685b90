/* The flickbook tool finds the command and runs it. */
#include "system/program.h"
#include "tool/help.h"

#include <errno.h>
#include <string.h>

#define COMMAND(name) extern const cli_command cli_##name;
#include "tool/commands.def"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &cli_##name,
#include "tool/commands.def"
#undef COMMAND
    NULL,
};

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const cli_command *find_command(const char *name) {
    const cli_command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static int run_command(const cli_command *command, int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (asks_for_help(words[i])) {
            cli_print_help(command);
            return CLI_OK;
        }
    }
    cli_arguments arguments;
    int status = cli_parse(command, count, words, &arguments);
    if (status == CLI_OK)
        status = command->run(&arguments);
    cli_arguments_free(&arguments);
    return status;
}

static int dispatch(int count, char **words) {
    if (!count) {
        cli_print_overview(commands, stderr);
        return CLI_BAD_USAGE;
    }
    const cli_command *command = find_command(words[0]);
    if (command)
        return run_command(command, count - 1, words + 1);
    if (strcmp(words[0], "--version") == 0) {
        puts("flickbook " FK_VERSION);
    } else if (strcmp(words[0], "--completion") == 0) {
        if (count != 2 || !cli_print_completion(commands, words[1])) {
            cli_bad_input("flickbook: --completion needs bash or zsh after it");
            return CLI_BAD_USAGE;
        }
    } else if (!asks_for_help(words[0]) && strcmp(words[0], "help") != 0) {
        cli_bad_input("flickbook: there is no command '%s'; `flickbook --help` lists them",
                      words[0]);
        return CLI_BAD_USAGE;
    } else if (count > 1 && (command = find_command(words[1]))) {
        cli_print_help(command);
    } else {
        cli_print_overview(commands, stdout);
    }
    return CLI_OK;
}

static int run_tool(int count, char **words) {
    int status = dispatch(count, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_bad_input("flickbook: the output cannot be written: %s", strerror(errno));
    return status;
}

int main(int argc, char **argv) {
    return fk_program_run(argc, argv, run_tool);
}
