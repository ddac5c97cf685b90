/* Writes the completion scripts for bash and zsh from the commands' tables of flags. */
#include "tool/help.h"

#include <string.h>

typedef enum value_kind { NO_VALUE, ANY_TEXT, CHOICE, ANY_PATH, FOLDER } value_kind;

static value_kind kind_of(const cli_flag *flag) {
    if (!flag->value)
        return NO_VALUE;
    if (strchr(flag->value, '|'))
        return CHOICE;
    if (strcmp(flag->value, "FILE") == 0 || strcmp(flag->value, "OUT") == 0)
        return ANY_PATH;
    return strcmp(flag->value, "DIR") == 0 ? FOLDER : ANY_TEXT;
}

static void put_choices(const cli_flag *flag) {
    for (const char *at = flag->value; *at; at++)
        putchar(*at == '|' ? ' ' : *at);
}

static void for_each_flag(const cli_command *command, void (*put)(const cli_flag *flag)) {
    for (const cli_flag *flag = command->flags; flag->name; flag++)
        put(flag);
    cli_for_each_source_flag(command, put);
}

/* Bash. Paths are left to its own completion, which knows how to quote them. */

static const char bash_start[] =
    "# Tab completion for flickbook in bash. `flickbook --completion bash` prints this file.\n"
    "# shellcheck shell=bash\n\n"
    "_flickbook_offer() {\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$1\" -- \"$word\")\n"
    "}\n\n"
    "_flickbook() {\n"
    "    local word=$2 flag=${COMP_WORDS[COMP_CWORD - 1]} flags\n"
    "    COMPREPLY=()\n"
    "    # Bash splits --flag=value into three words.\n"
    "    if [[ $flag == = ]]; then\n"
    "        flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    fi\n"
    "    if [[ \" ${COMP_WORDS[*]:0:COMP_CWORD} \" == *' -- '* ]]; then\n"
    "        compopt -o default\n"
    "        return\n"
    "    fi\n";

static const char bash_end[] = "    *) return ;;\n"
                               "    esac\n"
                               "    if [[ $word == -* ]]; then\n"
                               "        _flickbook_offer \"$flags\"\n"
                               "    else\n"
                               "        compopt -o default\n"
                               "    fi\n"
                               "}\n\n"
                               "complete -F _flickbook flickbook\n";

static void put_bash_name(const cli_flag *flag) {
    printf(" %s%s", cli_is_output(flag) ? "-o " : "", flag->name);
}

static void put_bash_value(const cli_flag *flag) {
    value_kind kind = kind_of(flag);
    if (kind == NO_VALUE)
        return;
    printf("        %s%s) ", cli_is_output(flag) ? "-o | " : "", flag->name);
    if (kind == CHOICE) {
        printf("_flickbook_offer '");
        put_choices(flag);
        printf("'; ");
    } else if (kind != ANY_TEXT) {
        printf("compopt -o %s; ", kind == FOLDER ? "dirnames" : "default");
    }
    printf("return ;;\n");
}

static void put_bash(const cli_command *const *commands) {
    fputs(bash_start, stdout);
    printf("    if [[ $COMP_CWORD == 1 || $COMP_CWORD$flag == 2help ]]; then\n"
           "        _flickbook_offer '");
    for (const cli_command *const *command = commands; *command; command++)
        printf("%s ", (*command)->name);
    printf("help --help --version --completion'\n"
           "        return\n"
           "    fi\n"
           "    case ${COMP_WORDS[1]} in\n"
           "    --completion) _flickbook_offer 'bash zsh'; return ;;\n");
    for (; *commands; commands++) {
        printf("    %s)\n        case $flag in\n", (*commands)->name);
        for_each_flag(*commands, put_bash_value);
        printf("        esac\n        flags='--help");
        for_each_flag(*commands, put_bash_name);
        printf("'\n        ;;\n");
    }
    fputs(bash_end, stdout);
}

/* Zsh. */

static const char zsh_start[] =
    "#compdef flickbook\n"
    "# Tab completion for flickbook in zsh. `flickbook --completion zsh` prints this file.\n\n"
    "_flickbook() {\n"
    "    local -a commands=(\n";

static const char zsh_middle[] =
    "    )\n"
    "    if [[ $CURRENT == 2 && $PREFIX == -* ]]; then\n"
    "        compadd -- --help --version --completion\n"
    "        return\n"
    "    elif [[ $CURRENT == 2 || $CURRENT$words[2] == 3help ]]; then\n"
    "        _describe command commands\n"
    "        return\n"
    "    fi\n"
    "    shift words\n"
    "    (( CURRENT-- ))\n"
    "    case $words[1] in\n"
    "    --completion) compadd bash zsh ;;\n";

static const char zsh_end[] =
    "    esac\n"
    "}\n\n"
    "# This file works both from a folder in $fpath and when it is sourced.\n"
    "if [[ $zsh_eval_context[-1] == loadautofunc ]]; then\n"
    "    _flickbook \"$@\"\n"
    "else\n"
    "    compdef _flickbook flickbook\n"
    "fi\n";

/* The text goes between single quotes, and into a list whose fields end at colons or brackets. */
static void put_zsh_text(const char *text) {
    for (; *text; text++) {
        if (*text == '\'')
            printf("'\\''");
        else
            printf("%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
    }
}

static void put_zsh_spelling(const cli_flag *flag, const char *name, const char *joiner) {
    static const char *const actions[] = {
        [ANY_TEXT] = " ", [ANY_PATH] = "_files", [FOLDER] = "_files -/"};
    value_kind kind = kind_of(flag);
    printf(" \\\n            '*%s%s[", name, joiner);
    put_zsh_text(flag->help);
    putchar(']');
    if (kind == CHOICE) {
        printf(":choice:(");
        put_choices(flag);
        putchar(')');
    } else if (kind != NO_VALUE) {
        putchar(':');
        put_zsh_text(flag->value);
        printf(":%s", actions[kind]);
    }
    putchar('\'');
}

static void put_zsh_flag(const cli_flag *flag) {
    if (cli_is_output(flag))
        put_zsh_spelling(flag, "-o", "");
    put_zsh_spelling(flag, flag->name, flag->value ? "=" : "");
}

static void put_zsh(const cli_command *const *commands) {
    fputs(zsh_start, stdout);
    for (const cli_command *const *command = commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        put_zsh_text((*command)->summary);
        printf("'\n");
    }
    fputs(zsh_middle, stdout);
    for (; *commands; commands++) {
        printf("    %s)\n        _arguments -S '--help[List the options.]' '*:file:_files'",
               (*commands)->name);
        for_each_flag(*commands, put_zsh_flag);
        printf("\n        ;;\n");
    }
    fputs(zsh_end, stdout);
}

bool cli_print_completion(const cli_command *const *commands, const char *shell) {
    if (strcmp(shell, "bash") == 0)
        put_bash(commands);
    else if (strcmp(shell, "zsh") == 0)
        put_zsh(commands);
    else
        return false;
    return true;
}
