/* The flickbook tool finds the command, and prints the help. */
#include "system/program.h"
#include "tool/cli.h"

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

static void print_overview(FILE *stream) {
    fputs("Flickbook shows, edits, converts and packs frame animation.\n\n"
          "Usage: flickbook COMMAND FILE [OPTION...]\n\n",
          stream);
    for (const cli_command *const *command = commands; *command; command++)
        fprintf(stream, "  %-12s%s\n", (*command)->name, (*command)->summary);
    fputs("\nFILE is an image, an Aseprite file, an atlas, a .flick or .fkb, a folder of frames,\n"
          "a pattern such as walk%d.png, or - for standard input.\n\n"
          "Examples:\n"
          "  flickbook info hero.aseprite\n"
          "  flickbook render hero.png --cell 32x32 --clip row1 --scale 4 -o walk.gif\n"
          "  flickbook pack art/ -o game.fkb\n\n"
          "`flickbook COMMAND --help` says more, and `flickbook --version` the version.\n",
          stream);
}

static void print_flags(const char *heading, const cli_flag *flags) {
    if (flags && flags->name)
        printf("\n%s:\n", heading);
    for (; flags && flags->name; flags++) {
        int width = printf("  %s%s %s", strcmp(flags->name, "--output") == 0 ? "-o, " : "",
                           flags->name, flags->value ? flags->value : "");
        printf("%*s  %s\n", width < 22 ? 22 - width : 0, "", flags->help);
    }
}

static void print_help(const cli_command *command) {
    printf("Usage: flickbook %s %s [OPTION...]\n\n%s\n", command->name, command->usage,
           command->summary);
    print_flags("Options", command->flags);
    print_flags("Reading the input", cli_source_flags);
    printf("\nExamples:\n");
    for (const char *line = command->examples; *line;) {
        line += strspn(line, " ");
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] != 0);
    }
}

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
            print_help(command);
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
        print_overview(stderr);
        return CLI_BAD_USAGE;
    }
    const cli_command *command = find_command(words[0]);
    if (command)
        return run_command(command, count - 1, words + 1);
    if (strcmp(words[0], "--version") == 0) {
        puts("flickbook " FK_VERSION);
    } else if (!asks_for_help(words[0]) && strcmp(words[0], "help") != 0) {
        cli_bad_input("flickbook: there is no command '%s'; `flickbook --help` lists them",
                      words[0]);
        return CLI_BAD_USAGE;
    } else if (count > 1 && (command = find_command(words[1]))) {
        print_help(command);
    } else {
        print_overview(stdout);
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
