/* Turns the command line into cli_arguments. */
#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>

/* The flags that every command takes. */
static const cli_flag source_flags[] = {
    {"--cell", "WxH",
     "Cut a sprite sheet into cells of this size. `auto` guesses the size, and `whole` does not "
     "cut."},
    {"--margin", "N", "Skip N pixels around the edge of the sheet."},
    {"--spacing", "N", "Skip N pixels between the cells."},
    {"--key", "COLOUR", "Make a colour transparent, such as white or ff00ff."},
    {"--tolerance", "N",
     "Also make colours transparent that are within N of the key in every channel."},
    {"--pivot", "X Y",
     "Set the point by which a drawing is placed. It may also be `centre` or `bottom`."},
    {"--layers", "NAME...", "Draw only these Aseprite layers or groups."},
    {"--prefix", "TEXT", "Put this text before each clip's name."},
    {"--hold", "TIME", "Show every frame for this long: 120ms, 0.12s, or 4t in ticks."},
    {"--fps", "N", "Show N frames per second."},
    {"--part", "NAME", "Use only one part of a pack or of an asset folder."},
    {"--exclude", "PATTERN",
     "Skip the files of a folder that match, such as '*.gif'. You can repeat this option."},
    {"--max-pixels", "N", "Decode at most N pixels, such as 500M. The default is 268M."},
    {"--facing", "WORD",
     "Show the character from one side: down, up-left, ne, or degrees clockwise from the right."},
    {"--wear", "SLOT=CHOICE",
     "Put a layer on the character, such as hat=straw. You can repeat this option."},
    {"--confined", NULL, "Refuse to read any file outside the input's folder."},
    {0},
};

typedef struct parser {
    cli_arguments *arguments;
    char **next, **end;
} parser;

const cli_flag *cli_find_flag(const cli_flag *flags, const char *word) {
    size_t length = strcspn(word, "=");
    for (; flags && flags->name; flags++)
        if (strlen(flags->name) == length && strncmp(flags->name, word, length) == 0)
            return flags;
    return NULL;
}

bool cli_is_output(const cli_flag *flag) {
    return strcmp(flag->name, "--output") == 0;
}

static bool is_left_out(const cli_command *command, const cli_flag *flag) {
    for (const char *const *name = command->left_out; name && *name; name++)
        if (strcmp(*name, flag->name) == 0)
            return true;
    return false;
}

void cli_for_each_source_flag(const cli_command *command, void (*visit)(const cli_flag *flag)) {
    for (const cli_flag *flag = source_flags; flag->name; flag++)
        if (!cli_find_flag(command->flags, flag->name) && !is_left_out(command, flag))
            visit(flag);
}

static const cli_flag *find_any_flag(const cli_command *command, const char *word) {
    const cli_flag *own =
        cli_find_flag(command->flags, strcmp(word, "-o") == 0 ? "--output" : word);
    if (own)
        return own;
    const cli_flag *shared = cli_find_flag(source_flags, word);
    return shared && !is_left_out(command, shared) ? shared : NULL;
}

static bool is_flag(const char *word) {
    return word[0] == '-' && word[1];
}

/* After the file has been named, further words can only be more layers. */
static void take_layers(parser *p, const char *first) {
    cli_arguments *arguments = p->arguments;
    const char **layers = (const char **)arguments->source.layers;
    layers[arguments->source.layer_count++] = first;
    while (arguments->file_count && !arguments->command->many_files && p->next < p->end &&
           !is_flag(*p->next))
        layers[arguments->source.layer_count++] = *p->next++;
}

static bool is_one_number(const char *word) {
    return *word && !word[strspn(word, "+-.0123456789")];
}

static int take_max_pixels(cli_arguments *arguments, const char *value) {
    char *rest;
    long long number = strtoll(value, &rest, 10), unit = *rest == 'M' ? 1000000 : 1;
    if (rest[*rest == 'M'] || number < 1 || number > (1LL << 48) / unit)
        return cli_bad_usage(
            arguments, "--max-pixels takes a number such as 500000000 or 500M, not '%s'", value);
    arguments->max_pixels = number * unit;
    return CLI_OK;
}

static int take_facing(cli_arguments *arguments, const char *word) {
    fk_error error;
    if (!fk_facing_parse(word, &arguments->direction, &error))
        return cli_bad_usage(arguments, "--facing: %s", error.message);
    return CLI_OK;
}

static int take_source_flag(parser *p, const char *name, const char *value) {
    cli_arguments *arguments = p->arguments;
    char pair[64];
    if (strcmp(name, "--pivot") == 0 && is_one_number(value) && p->next < p->end &&
        is_one_number(*p->next)) {
        snprintf(pair, sizeof pair, "%s %s", value, *p->next++);
        value = pair;
    }
    fk_error error;
    if (strcmp(name, "--layers") == 0)
        take_layers(p, value);
    else if (strcmp(name, "--prefix") == 0)
        arguments->source.prefix = arguments->flags[arguments->flag_count - 1].value;
    else if (strcmp(name, "--exclude") == 0)
        arguments->excludes[arguments->exclude_count++] =
            arguments->flags[arguments->flag_count - 1].value;
    else if (strcmp(name, "--max-pixels") == 0)
        return take_max_pixels(arguments, value);
    else if (strcmp(name, "--wear") == 0)
        arguments->wear[arguments->wear_count++] = value;
    else if (strcmp(name, "--facing") == 0)
        return take_facing(arguments, value);
    else if (strcmp(name, "--confined") == 0)
        arguments->confined = true;
    else if (strcmp(name, "--part") != 0 &&
             !fk_source_option_parse(&arguments->source, name + 2, value, &error))
        return cli_bad_usage(arguments, "%s: %s", name, error.message);
    return CLI_OK;
}

static int take_flag(parser *p, const char *word) {
    cli_arguments *arguments = p->arguments;
    const cli_flag *flag = find_any_flag(arguments->command, word);
    if (!flag)
        return cli_bad_usage(arguments, "there is no option %s", word);
    const char *joined = strchr(word, '='), *value = joined ? joined + 1 : "";
    if (joined && !flag->value)
        return cli_bad_usage(arguments, "%s takes no value", flag->name);
    if (!joined && flag->value) {
        if (p->next == p->end || find_any_flag(arguments->command, *p->next))
            return cli_bad_usage(arguments, "%s needs %s after it", word, flag->value);
        value = *p->next++;
    }
    arguments->flags[arguments->flag_count++] = (cli_given){flag->name, value};
    bool is_own = cli_find_flag(arguments->command->flags, flag->name) != NULL;
    return is_own ? CLI_OK : take_source_flag(p, flag->name, value);
}

static int check_files(const cli_arguments *arguments) {
    if (!arguments->file_count)
        return cli_bad_usage(arguments, "no file was given");
    if (arguments->file_count == 1 || arguments->command->many_files)
        return CLI_OK;
    for (int i = 0; i < arguments->file_count; i++)
        if (is_one_number(arguments->files[i]))
            return cli_bad_usage(arguments,
                                 "the number '%s' does not belong to any option; write a size as "
                                 "32x16 and a colour as 255,0,255, with no spaces",
                                 arguments->files[i]);
    return cli_bad_usage(arguments,
                         "this command takes one file, but '%s' is a second file; for numbered "
                         "frames, give their folder or a pattern such as walk%%d.png",
                         arguments->files[1]);
}

int cli_parse(const cli_command *command, int count, char **words, cli_arguments *arguments) {
    size_t room = (size_t)count + 1;
    *arguments = (cli_arguments){
        .command = command,
        .words = words,
        .files = calloc(room, sizeof(const char *)),
        .excludes = calloc(room, sizeof(const char *)),
        .wear = calloc(room, sizeof(const char *)),
        .flags = calloc(room, sizeof(cli_given)),
        .source = {.guess = FK_GUESS_LONE_IMAGE, .layers = calloc(room, sizeof(const char *))}};
    if (!arguments->files || !arguments->flags || !arguments->wear || !arguments->excludes ||
        !arguments->source.layers)
        return cli_bad_input("out of memory");
    parser p = {arguments, words, words + count};
    int status = CLI_OK;
    for (bool only_files = false; status == CLI_OK && p.next < p.end;) {
        const char *word = *p.next++;
        if (only_files || !is_flag(word))
            arguments->files[arguments->file_count++] = word;
        else if (strcmp(word, "--") == 0)
            only_files = true;
        else
            status = take_flag(&p, word);
    }
    return status == CLI_OK ? check_files(arguments) : status;
}

void cli_arguments_free(cli_arguments *arguments) {
    free(arguments->files);
    free(arguments->flags);
    free(arguments->wear);
    free(arguments->excludes);
    free((void *)arguments->source.layers);
}

const char *cli_value(const cli_arguments *arguments, const char *flag) {
    for (int i = arguments->flag_count - 1; i >= 0; i--)
        if (strcmp(arguments->flags[i].name, flag) == 0)
            return arguments->flags[i].value;
    return NULL;
}

bool cli_integer(const cli_arguments *arguments, const char *flag, int low, int high, int *number) {
    const char *text = cli_value(arguments, flag);
    if (!text)
        return true;
    char *rest;
    long long value = strtoll(text, &rest, 10);
    if (rest == text || *rest || value < low || value > high) {
        cli_bad_usage(arguments, "%s must be a whole number from %d to %d, not '%s'", flag, low,
                      high, text);
        return false;
    }
    *number = (int)value;
    return true;
}
