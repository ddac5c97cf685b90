/* `flickbook retro` converts a book for an 8-bit machine. */
#include "tool/cli.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct choice {
    const char *word;
    int value;
} choice;

static const choice machines[] = {
    {"c64", FK_MACHINE_C64}, {"nes", FK_MACHINE_NES}, {"zx", FK_MACHINE_ZX}, {0}};
static const choice videos[] = {{"pal", FK_VIDEO_PAL}, {"ntsc", FK_VIDEO_NTSC}, {0}};
static const choice masks[] = {
    {"before", FK_MASKS_BEFORE}, {"after", FK_MASKS_AFTER}, {"none", FK_MASKS_NONE}, {0}};
static const choice shifts[] = {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {0}};
static const choice sprites[] = {{"8x8", false}, {"8x16", true}, {0}};

enum { MACHINE, VIDEO, MASKS, SHIFTS, SPRITES, CHOICES };

static const cli_flag flags[] = {
    [MACHINE] = {"--machine", "c64|nes|zx", "Commodore 64, NES or ZX Spectrum"},
    [VIDEO] = {"--video", "pal|ntsc", "the frame rate; NTSC for the NES, else PAL"},
    [MASKS] = {"--masks", "before|after|none", "Spectrum: where each byte's mask goes"},
    [SHIFTS] = {"--shifts", "1|2|4|8", "Spectrum: shifted copies; by default, what `move` needs"},
    [SPRITES] = {"--sprites", "8x8|8x16", "NES: the size of the hardware's sprites"},
    {"--palette", "HEX,HEX,HEX", "NES: the next sprite palette; C64: the two shared colours"},
    {"--master-palette", "FILE", "the .pal or .vpl file that the art was drawn with"},
    {"--first-tile", "N", "NES: the number of the first tile"},
    {"--first-block", "N", "C64: the number of the first sprite block"},
    {"--prefix", "NAME", "starts the labels, so that books can share a program"},
    {"--segment", "KIND=NAME", "NES, C64: for code, rodata, bss, zeropage or graphics"},
    {"--output", "DIR", "the folder to write into"},
    CLI_FORCE_FLAG,
    {0},
};

static bool is_word(const char *text, const char *word) {
    while (*word && tolower((unsigned char)*text) == *word)
        text++, word++;
    return !*text && !*word;
}

/* Leaves `*value` alone if the flag is absent. */
static int choose(const cli_arguments *arguments, const cli_flag *flag, const choice *choices,
                  int *value) {
    const char *text = cli_value(arguments, flag->name);
    for (; text && choices->word; choices++) {
        if (is_word(text, choices->word)) {
            *value = choices->value;
            return CLI_OK;
        }
    }
    return text ? cli_bad_usage(arguments, "%s takes %s, not '%s'", flag->name, flag->value, text)
                : CLI_OK;
}

static int read_choices(const cli_arguments *arguments, int chosen[CHOICES]) {
    static const choice *const choices[CHOICES] = {machines, videos, masks, shifts, sprites};
    for (int i = 0; i < CHOICES; i++)
        if (choose(arguments, &flags[i], choices[i], &chosen[i]) != CLI_OK)
            return CLI_BAD_USAGE;
    if (!cli_value(arguments, "--machine"))
        return cli_bad_usage(arguments, "say which machine with --machine c64, nes or zx");
    if (chosen[MACHINE] == FK_MACHINE_ZX)
        return chosen[VIDEO] == FK_VIDEO_NTSC ? cli_bad_usage(arguments, "the Spectrum is PAL only")
                                              : CLI_OK;
    return cli_value(arguments, "--masks") || cli_value(arguments, "--shifts")
               ? cli_bad_usage(arguments, "--masks and --shifts are for --machine zx")
               : CLI_OK;
}

/* Takes "16,27,30" or "$16 $27 $30", as numbers are written in assembly, or with "0x". */
static bool read_palette(const char *text, fk_retro_palette *palette) {
    while (*(text += strspn(text, ", $"))) {
        char *end;
        unsigned long number = strtoul(text, &end, 16);
        if (end == text || number > UINT8_MAX || palette->count == (int)sizeof palette->colours)
            return false;
        palette->colours[palette->count++] = (uint8_t)number;
        text = end;
    }
    return true;
}

static int read_palettes(const cli_arguments *arguments, fk_retro_options *options) {
    for (int i = 0, count = 0; i < arguments->flag_count; i++) {
        cli_given flag = arguments->flags[i];
        if (strcmp(flag.name, "--palette") != 0)
            continue;
        if (count == sizeof options->palettes / sizeof *options->palettes)
            return cli_bad_usage(arguments, "--palette can be given %d times at most", count);
        if (!read_palette(flag.value, &options->palettes[count++]))
            return cli_bad_usage(
                arguments,
                "--palette takes up to three colours in hexadecimal, such as 16,27,30, not '%s'",
                flag.value);
    }
    return CLI_OK;
}

static bool read_segment(const char *text, fk_retro_options *options) {
    static const char *const kinds[] = {"code=", "rodata=", "bss=", "zeropage=", "graphics="};
    const char **names[] = {&options->segments.code, &options->segments.rodata,
                            &options->segments.bss, &options->segments.zeropage,
                            &options->segments.graphics};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strncmp(text, kinds[i], strlen(kinds[i])) == 0) {
            *names[i] = text + strlen(kinds[i]);
            return true;
        }
    }
    return false;
}

/* Reads the flags that fit the output into a program. */
static int read_places(const cli_arguments *arguments, fk_retro_options *options) {
    for (int i = 0; i < arguments->flag_count; i++) {
        cli_given flag = arguments->flags[i];
        if (strcmp(flag.name, "--segment") == 0 && !read_segment(flag.value, options))
            return cli_bad_usage(arguments,
                                 "--segment takes code, rodata, bss, zeropage or graphics, as in "
                                 "rodata=BANK1, not '%s'",
                                 flag.value);
    }
    return cli_integer(arguments, "--first-tile", 0, UINT8_MAX, &options->first_graphic) &&
                   cli_integer(arguments, "--first-block", 0, UINT8_MAX, &options->first_graphic)
               ? CLI_OK
               : CLI_BAD_USAGE;
}

static void print_warning(void *file, const char *message) {
    cli_put_text(file, stderr);
    fprintf(stderr, ": %s\n", message);
}

static void print_report(void *file, const char *text) {
    (void)file;
    fputs(text, stdout);
}

static int run(const cli_arguments *arguments) {
    const char *file = arguments->files[0], *folder = cli_value(arguments, "--output");
    int chosen[CHOICES] = {0}, status = read_choices(arguments, chosen);
    if (status != CLI_OK)
        return status;
    if (!folder || !*folder)
        return cli_bad_usage(arguments, "say where to write with -o");
    fk_retro_options options = {.video = (fk_video)chosen[VIDEO],
                                .masks = (fk_masks)chosen[MASKS],
                                .shifts = chosen[SHIFTS],
                                .on_warning = print_warning,
                                .on_report = print_report,
                                .user = (void *)file,
                                .force = cli_value(arguments, "--force"),
                                .master_palette = cli_value(arguments, "--master-palette"),
                                .tall_sprites = chosen[SPRITES],
                                .prefix = cli_value(arguments, "--prefix")};
    if (read_palettes(arguments, &options) != CLI_OK || read_places(arguments, &options) != CLI_OK)
        return CLI_BAD_USAGE;
    /* The conversion dresses the book itself, so that it can see the other choices. */
    cli_arguments loading = *arguments;
    loading.wear_count = cli_value(arguments, "--facing") ? arguments->wear_count : 0;
    const fk_book *book = cli_load(&loading);
    if (!book)
        return CLI_BAD_INPUT;
    fk_error error;
    bool saved = fk_outfit_parse(book, arguments->wear, arguments->wear_count - loading.wear_count,
                                 &options.outfit, &error) &&
                 fk_save_retro(book, (fk_machine)chosen[MACHINE], folder, &options, &error);
    cli_close(book);
    if (saved)
        return CLI_OK;
    return error.status == FK_ERROR_FILE ? cli_bad_input("%s", error.message)
                                         : cli_bad_input("%s: %s", file, error.message);
}

const cli_command cli_retro = {
    .name = "retro",
    .usage = "FILE --machine c64|nes|zx -o DIR",
    .summary = "Write graphics, tables, a player and a demo for an 8-bit machine",
    .flags = flags,
    .examples = "flickbook retro runner.flick --machine c64 -o runner\n"
                "flickbook retro scout.flick --machine nes --video pal -o scout\n"
                "flickbook retro robot.flick --machine zx --masks none -o robot\n",
    .run = run,
};
