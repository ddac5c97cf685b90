/* Prints --help. cmake/ManPage.cmake makes the man page from this text. */
#include "tool/help.h"

#include "base/memory.h"

#include <string.h>

enum { HELP_COLUMN = 24, LINE_WIDTH = 80 };

void cli_print_overview(const cli_command *const *commands, FILE *stream) {
    fputs("Flickbook shows, edits, converts and packs frame animation.\n\n"
          "Usage: flickbook COMMAND FILE [OPTION...]\n\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    fputs("\nFILE is an image, an Aseprite file, an atlas, a .flick or .fkb, a folder of\n"
          "frames, a pattern such as walk%d.png, or - for standard input.\n\n"
          "Examples:\n"
          "  flickbook info hero.aseprite\n"
          "  flickbook render hero.png --cell 32x32 --clip row1 --scale 4 -o walk.gif\n"
          "  flickbook pack art/ -o game.fkb\n\n"
          "`flickbook COMMAND --help` lists the options of a command.\n"
          "`flickbook --completion bash` or `zsh` prints a script for Tab completion.\n"
          "`flickbook --version` prints the version.\n",
          stream);
}

/* Prints the text from HELP_COLUMN on. The line already has `column` characters. */
static void print_wrapped(const char *text, int column) {
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " ");
        if (first ? column + 2 > HELP_COLUMN : column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", FK_MAX(HELP_COLUMN - column, 1), "", length, text);
        text += length + (text[length] != 0);
    }
    putchar('\n');
}

static void print_flag(const cli_flag *flag) {
    int width = printf("  %s%s%s%s", cli_is_output(flag) ? "-o, " : "", flag->name,
                       flag->value ? " " : "", flag->value ? flag->value : "");
    print_wrapped(flag->help, width);
}

void cli_print_help(const cli_command *command) {
    printf("%s.\n\nUsage: flickbook %s %s [OPTION...]\n\nExamples:\n", command->summary,
           command->name, command->usage);
    for (const char *line = command->examples; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] != 0);
    }
    printf("\nOptions:\n");
    for (const cli_flag *flag = command->flags; flag->name; flag++)
        print_flag(flag);
    printf("\nOptions for reading the input:\n");
    cli_for_each_source_flag(command, print_flag);
}
