/* `flickbook retro` converts a book for an 8-bit machine. */
#include "base/memory.h"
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
enum { NES_PALETTE = 4 }; /* bytes, with the clear colour */

static const cli_flag flags[] = {
    [MACHINE] = {"--machine", "c64|nes|zx",
                 "Export for the Commodore 64, the NES or the ZX Spectrum."},
    [VIDEO] = {"--video", "pal|ntsc",
               "Set the frame rate. The default is NTSC for the NES, and PAL for the others."},
    [MASKS] = {"--masks", "before|after|none",
               "Spectrum: choose where the mask of each byte is stored."},
    [SHIFTS] = {"--shifts", "1|2|4|8",
                "Spectrum: store this many shifted copies. The default is what `move` needs."},
    [SPRITES] = {"--sprites", "8x8|8x16", "NES: choose the size of the hardware sprites."},
    {"--palette", "HEX,HEX,HEX",
     "NES: give one sprite palette, and repeat the option for more. C64: give the two shared "
     "colours."},
    {"--master-palette", "FILE", "Use the .pal or .vpl file that the art was drawn with."},
    {"--first-tile", "N", "NES: number the tiles from N."},
    {"--first-block", "N", "C64: number the sprite blocks from N."},
    {"--max-tiles", "N", "NES: use at most N tiles, even if that takes more sprites."},
    {"--max-blocks", "N", "C64: use at most N sprite blocks, even if that takes more sprites."},
    {"--label-prefix", "NAME", "Start the labels with this, so that books can share a program."},
    {"--segment", "KIND=NAME",
     "NES, C64: name the segment for code, rodata, bss, zeropage or graphics."},
    {"--output", "DIR", "Write the files into this folder."},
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

static int check_flags_suit(const cli_arguments *arguments, int machine) {
    static const choice owners[] = {
        {"--masks", FK_MACHINE_ZX},        {"--shifts", FK_MACHINE_ZX},
        {"--sprites", FK_MACHINE_NES},     {"--first-tile", FK_MACHINE_NES},
        {"--first-block", FK_MACHINE_C64}, {"--max-tiles", FK_MACHINE_NES},
        {"--max-blocks", FK_MACHINE_C64}};
    for (int i = 0; i < FK_COUNT(owners); i++)
        if (owners[i].value != machine && cli_value(arguments, owners[i].word))
            return cli_bad_usage(arguments, "%s is for --machine %s", owners[i].word,
                                 machines[owners[i].value].word);
    return CLI_OK;
}

static int read_choices(const cli_arguments *arguments, int chosen[CHOICES]) {
    static const choice *const choices[CHOICES] = {machines, videos, masks, shifts, sprites};
    for (int i = 0; i < CHOICES; i++)
        if (choose(arguments, &flags[i], choices[i], &chosen[i]) != CLI_OK)
            return CLI_BAD_USAGE;
    if (!cli_value(arguments, "--machine"))
        return cli_bad_usage(arguments, "the machine is missing; add --machine c64, nes or zx");
    if (chosen[MACHINE] == FK_MACHINE_ZX && chosen[VIDEO] == FK_VIDEO_NTSC)
        return cli_bad_usage(arguments, "the Spectrum is PAL only");
    return check_flags_suit(arguments, chosen[MACHINE]);
}

/* Gives how many numbers a list such as "16,27,30", "$16 $27" or "{0x16, 0x27}" has, or FK_NONE if
 * it is not such a list. `has_lone_digit` is set if a number is just one character. */
static int read_colours(const char *text, uint8_t *colours, int room, bool *has_lone_digit) {
    int count = 0;
    for (char *end; *(text += strspn(text, ",;{} \t")); text = end) {
        const char *digits = text + (*text == '$');
        unsigned long number = strtoul(digits, &end, 16);
        if (!isxdigit((unsigned char)*digits) || number > UINT8_MAX || count == room)
            return FK_NONE;
        *has_lone_digit |= end == text + 1;
        colours[count++] = (uint8_t)number;
    }
    return count;
}

/* Adds the palettes that one --palette gives. In a NES game's source a palette is four bytes, of
 * which the first is never shown, so any number of those may be pasted. */
static int add_palettes(const cli_arguments *arguments, const char *text, bool nes,
                        fk_retro_options *options, int *count) {
    uint8_t colours[NES_PALETTE * FK_COUNT(options->palettes)];
    bool has_lone_digit = false;
    int size = read_colours(text, colours, FK_COUNT(colours), &has_lone_digit);
    bool pasted = nes && size > 0 && size % NES_PALETTE == 0;
    if (size == FK_NONE || (size >= NES_PALETTE && !pasted))
        return cli_bad_usage(arguments, "--palette takes %s, not '%s'",
                             nes ? "up to three colours in hexadecimal, such as 16,27,30"
                                 : "two colours in hexadecimal, such as 0B,01",
                             text);
    if (nes && has_lone_digit) /* A shell turns $16,$27 into 6,7. */
        return cli_bad_usage(arguments,
                             "write each colour with two digits, as in 06,27,30, not '%s'; a shell "
                             "removes $ and the digit after it",
                             text);
    for (int at = pasted; at == pasted || at < size; at += NES_PALETTE) {
        if (*count == FK_COUNT(options->palettes))
            return cli_bad_usage(arguments, "--palette can give %d palettes at most", *count);
        fk_retro_palette *palette = &options->palettes[(*count)++];
        palette->count = pasted ? NES_PALETTE - 1 : size;
        memcpy(palette->colours, colours + at, (size_t)palette->count);
    }
    return CLI_OK;
}

static int read_palettes(const cli_arguments *arguments, bool nes, fk_retro_options *options) {
    int status = CLI_OK;
    for (int i = 0, count = 0; status == CLI_OK && i < arguments->flag_count; i++)
        if (strcmp(arguments->flags[i].name, "--palette") == 0)
            status = add_palettes(arguments, arguments->flags[i].value, nes, options, &count);
    return status;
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

static int read_segments(const cli_arguments *arguments, fk_retro_options *options) {
    for (int i = 0; i < arguments->flag_count; i++) {
        cli_given flag = arguments->flags[i];
        if (strcmp(flag.name, "--segment") == 0 && !read_segment(flag.value, options))
            return cli_bad_usage(arguments,
                                 "--segment takes code, rodata, bss, zeropage or graphics, as in "
                                 "rodata=BANK1, not '%s'",
                                 flag.value);
    }
    return CLI_OK;
}

/* Programmers of these machines often count tiles in hexadecimal, as 0x40 or $40. */
static int read_first_graphic(const cli_arguments *arguments, bool nes, int *first) {
    const char *flag = nes ? "--first-tile" : "--first-block", *text = cli_value(arguments, flag);
    if (!text)
        return CLI_OK;
    const char *digits = text + (*text == '$');
    char *end;
    long number = strtol(digits, &end, digits != text || strpbrk(text, "xX") ? 16 : 10);
    if (end == digits || *end || number < 0 || number > UINT8_MAX)
        return cli_bad_usage(
            arguments, "%s takes a number from 0 to 255, such as 64 or 0x40, not '%s'", flag, text);
    *first = (int)number;
    return CLI_OK;
}

/* A zeroed outfit would mean that none was chosen, and bring a warning. So `--wear hat=` empties a
 * slot in the other way, with a number that no choice has. */
static bool read_outfit(const cli_arguments *arguments, const fk_book *book, fk_outfit *outfit,
                        fk_error *error) {
    if (!fk_outfit_parse(book, arguments->wear, arguments->wear_count, outfit, error))
        return false;
    if (arguments->wear_count && !outfit->choices[0])
        outfit->choices[0] = UINT16_MAX;
    return true;
}

static void print_warning(void *user, const char *message) {
    const cli_arguments *arguments = user;
    cli_put_text(arguments->files[0], stderr);
    fprintf(stderr, ": %s\n", message);
}

static void print_report(void *user, const char *text) {
    (void)user;
    fputs(text, stdout);
}

static int run(const cli_arguments *arguments) {
    const char *file = arguments->files[0], *folder = cli_value(arguments, "--output");
    int chosen[CHOICES] = {0}, status = read_choices(arguments, chosen);
    if (status != CLI_OK)
        return status;
    if (!folder || !*folder)
        return cli_bad_usage(arguments, "the output is missing; name it with -o");
    fk_retro_options options = {.video = (fk_video)chosen[VIDEO],
                                .masks = (fk_masks)chosen[MASKS],
                                .shifts = chosen[SHIFTS],
                                .on_warning = print_warning,
                                .on_report = print_report,
                                .user = (void *)arguments,
                                .force = cli_value(arguments, "--force"),
                                .master_palette = cli_value(arguments, "--master-palette"),
                                .tall_sprites = chosen[SPRITES],
                                .direction = arguments->direction,
                                .label_prefix = cli_value(arguments, "--label-prefix")};
    bool nes = chosen[MACHINE] == FK_MACHINE_NES;
    if (read_palettes(arguments, nes, &options) != CLI_OK ||
        read_segments(arguments, &options) != CLI_OK ||
        read_first_graphic(arguments, nes, &options.first_graphic) != CLI_OK ||
        !cli_integer(arguments, nes ? "--max-tiles" : "--max-blocks", 1, UINT8_MAX + 1,
                     &options.max_graphics))
        return CLI_BAD_USAGE;
    /* The conversion dresses and turns the book itself, so that it can see the other choices. */
    const fk_book *book = cli_load_unflattened(arguments);
    if (!book)
        return CLI_BAD_INPUT;
    fk_error error;
    bool saved = read_outfit(arguments, book, &options.outfit, &error) &&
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
                "flickbook retro scout.flick --machine nes --label-prefix scout --first-tile 64 "
                "--palette 0F,27,30 -o scout\n"
                "flickbook retro robot.flick --machine zx --masks none -o robot\n",
    .run = run,
};
