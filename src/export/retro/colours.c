/* Gives the art's colours their numbers on the machine, by the master palette that it was drawn
 * with. */
#include "export/retro/retro.h"
#include "export/retro/sprites.h"
#include "system/output.h"
#include "system/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A colour this near to a palette's, as a distance, may be that colour after some rounding. */
enum { NEAR = 16 };

/* A .pal file for the NES may go on to give its colours under each of the emphasis bits. */
enum { EMPHASES = 8, BLACKER_THAN_BLACK = 0x0D, FIRST_WHITE = 0x20, LAST_WHITE = 0x30 };

static int channel_gap(uint32_t a, uint32_t b, int shift) {
    return (int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF);
}

/* This measures as a television does: brightness, and two colour differences that count about
 * double. These palettes are muted, and plain RGB trades hue for brightness: it makes pure red a
 * C64's orange. Only equal colours are 0 apart. */
int fk_colour_distance(uint32_t a, uint32_t b) {
    int64_t red = channel_gap(a, b, 16), green = channel_gap(a, b, 8), blue = channel_gap(a, b, 0);
    int64_t y = 299 * red + 587 * green + 114 * blue; /* these three in thousandths */
    int64_t u = 1000 * blue - y, v = 1000 * red - y;
    return (int)((y * y + u * u * 5 / 8 + v * v) / 1000000) + (a != b);
}

/* Where the NES's two whites look the same, $30 is the one that programmers expect. */
int fk_nearest_colour(const fk_machine_colours *machine, const uint32_t *master, uint32_t rgb,
                      int first, int end) {
    int nearest = first, least = INT_MAX;
    for (int i = first; i < end; i++) {
        int distance = fk_colour_distance(rgb, master[i]);
        bool wins_tie = distance == least && i == LAST_WHITE && nearest == FIRST_WHITE;
        if (!(machine->unused >> i & 1) && (distance < least || wins_tie)) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static bool check_palette(const fk_retro *retro, int number) {
    const fk_machine_colours *machine = retro->machine->colours;
    fk_retro_palette palette = retro->options.palettes[number];
    fk_error *error = retro->arena.error;
    if (palette.count && !machine->palettes)
        return fk_fail(error, FK_ERROR_INVALID, "the %s has no palettes", retro->machine->name);
    if (palette.count < 0 ||
        palette.count > (number < machine->palettes ? machine->in_a_palette : 0))
        return fk_fail(error, FK_ERROR_INVALID, "the %s's sprites share %d palette%s of %d colours",
                       retro->machine->name, machine->palettes, machine->palettes > 1 ? "s" : "",
                       machine->in_a_palette);
    for (int i = 0; i < palette.count; i++) {
        if (palette.colours[i] >= machine->count)
            return fk_fail(error, FK_ERROR_INVALID,
                           "a palette has $%02X, but the %s's colours go up to $%02X; write them "
                           "in hexadecimal",
                           palette.colours[i], retro->machine->name, (unsigned)machine->count - 1);
        if (machine == &fk_nes_colours && palette.colours[i] == BLACKER_THAN_BLACK)
            return fk_fail(error, FK_ERROR_INVALID,
                           "a palette has $0D, which upsets some televisions; black is $0F");
    }
    return true;
}

bool fk_retro_check_picture_options(const fk_retro *retro) {
    for (int i = 0; i < FK_COUNT(retro->options.palettes); i++)
        if (!check_palette(retro, i))
            return false;
    return !retro->options.tall_sprites || retro->machine == &fk_nes ||
           fk_fail(retro->arena.error, FK_ERROR_INVALID, "only the NES has sprites of 8x16");
}

/* In VICE's format, a line is a comment or starts with red, green and blue in hexadecimal. */
static bool read_vpl(const char *text, uint32_t *master, int count) {
    int found = 0;
    text += fk_text_mark_length(text, strlen(text));
    for (; *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\r\n")) {
        if (*text == '#')
            continue;
        if (found == count)
            return false;
        for (int i = 0; i < 3; i++) {
            char *end;
            unsigned long level = strtoul(text, &end, 16);
            if (end == text || level > UINT8_MAX)
                return false;
            master[found] = master[found] << 8 | (uint32_t)level;
            text = end;
        }
        found++;
    }
    return found == count;
}

static bool read_pal(fk_old_file file, uint32_t *master, int count) {
    if (file.size != (size_t)count * 3 && file.size != (size_t)count * 3 * EMPHASES)
        return false;
    for (int i = 0; i < count; i++)
        master[i] = fk_rgb_of((const uint8_t *)file.bytes + (ptrdiff_t)i * 3);
    return true;
}

static bool read_master(fk_retro *retro, const char *path) {
    int count = retro->machine->colours->count;
    uint32_t *master = fk_arena_take(&retro->arena, (size_t)count, sizeof *master);
    if (!master)
        return false;
    fk_old_file file = fk_old_file_read(&retro->arena, path);
    if (!file.bytes)
        return fk_fail(retro->arena.error, FK_ERROR_FILE, "%s: cannot read the master palette",
                       path);
    retro->pictures.master = (fk_master_palette){fk_path_file_name(path), master};
    return (fk_path_has_extension(path, "vpl") ? read_vpl(file.bytes, master, count)
                                               : read_pal(file, master, count)) ||
           fk_fail(retro->arena.error, FK_ERROR_INVALID,
                   "%s: a master palette for the %s is %d bytes of raw RGB, or a .vpl file of %d "
                   "colours",
                   path, retro->machine->name, count * 3, count);
}

static int nearest_in(const fk_retro *retro, const uint32_t *master, uint32_t rgb) {
    return fk_nearest_colour(retro->machine->colours, master, rgb, 0,
                             retro->machine->colours->count);
}

static int misfit_of_colour(const fk_retro *retro, const uint32_t *master, uint32_t rgb) {
    int distance = fk_colour_distance(rgb, master[nearest_in(retro, master, rgb)]);
    return FK_MIN(distance, NEAR);
}

static int misfit(const fk_retro *retro, const uint32_t *master) {
    const fk_pictures *pictures = &retro->pictures;
    int sum = 0;
    for (int i = 1; i <= pictures->colour_count; i++) {
        sum += misfit_of_colour(retro, master, pictures->colours[i].rgb);
        for (int j = 0; j < pictures->recolourings.count; j++)
            if (pictures->recolourings.items[j].rgb[i] != pictures->colours[i].rgb)
                sum += misfit_of_colour(retro, master, pictures->recolourings.items[j].rgb[i]);
    }
    return sum;
}

/* Another palette must explain half of what the usual one does not. So art that was drawn with none
 * of them is not swayed by a colour that matches by chance. */
static fk_master_palette recognise_master(const fk_retro *retro) {
    const fk_machine_colours *machine = retro->machine->colours;
    int best = 0, least = misfit(retro, machine->masters[0].colours);
    least = least ? least / 2 + 1 : 0;
    for (int i = 1; i < machine->master_count; i++) {
        int own = misfit(retro, machine->masters[i].colours);
        best = own < least ? i : best;
        least = FK_MIN(own, least);
    }
    return machine->masters[best];
}

static int first_alike(const fk_retro *retro, int colour) {
    return fk_lowest_bit(fk_retro_colours_shown_by(retro, retro->pictures.colours[colour].shown));
}

/* The machine tells sprites apart only by number, so two colours with one number cannot part. */
static void match_recolouring(const fk_retro *retro, fk_recolouring *change) {
    const fk_pictures *pictures = &retro->pictures;
    for (int i = 1; i <= pictures->colour_count; i++)
        change->shown[i] = (uint8_t)nearest_in(retro, pictures->master.colours,
                                               change->rgb[first_alike(retro, i)]);
}

bool fk_retro_match_colours(fk_retro *retro) {
    fk_pictures *pictures = &retro->pictures;
    if (!fk_retro_find_recolourings(retro))
        return false;
    if (!retro->options.master_palette)
        pictures->master = recognise_master(retro);
    else if (!read_master(retro, retro->options.master_palette))
        return false;
    for (int i = 1; i <= pictures->colour_count; i++)
        pictures->colours[i].shown =
            nearest_in(retro, pictures->master.colours, pictures->colours[i].rgb);
    for (int i = 0; i < pictures->recolourings.count; i++)
        match_recolouring(retro, &pictures->recolourings.items[i]);
    return true;
}

/* The NES has several blacks and two whites, which a master palette may show a shade apart. */
bool fk_retro_look_alike(const fk_retro *retro, int a, int b) {
    const uint32_t *usual = retro->machine->colours->masters->colours;
    return usual[a] == usual[b];
}

fk_colour_set fk_retro_colours_shown_by(const fk_retro *retro, int number) {
    fk_colour_set set = 0;
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        if (fk_retro_look_alike(retro, retro->pictures.colours[i].shown, number))
            set |= fk_colour_bit(i);
    return set;
}

void fk_retro_merge_colours(fk_retro *retro) {
    uint8_t first[1 + FK_MOST_ART_COLOURS] = {0};
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        first[i] = (uint8_t)first_alike(retro, i);
    for (const fk_pose *pose = retro->poses.items; pose != FK_END(retro->poses); pose++)
        for (int i = 0; i < pose->width * pose->height; i++)
            pose->pixels[i] = first[pose->pixels[i]];
}

const char *fk_retro_background_hint(const fk_retro *retro) {
    return retro->pictures.has_clear ? ""
                                     : "; if one colour is a background, make it clear with `key`";
}

int fk_retro_spare_colour(const fk_retro *retro, const uint8_t *choices, int count) {
    int choice = 0;
    while (choice < count - 1 && fk_retro_colours_shown_by(retro, choices[choice]))
        choice++;
    return choices[choice];
}

/* The palettes are printed as the flags that would give them to another book. */
static void print_palettes(const fk_retro *retro, fk_buffer *out) {
    const fk_pictures *pictures = &retro->pictures;
    bool nes = retro->machine == &fk_nes;
    fk_buffer_print(out, "  To share them with another book, give it");
    for (int i = 0, left = pictures->palette_count; left; i++) {
        fk_buffer_print(out, " --palette %s", pictures->palette_sizes[i] ? "" : ",");
        for (int j = 0; j < pictures->palette_sizes[i]; j++)
            fk_buffer_print(out, "%s%02X", j ? "," : "", pictures->palettes[i * 4 + nes + j]);
        left -= pictures->palette_sizes[i] > 0;
    }
    fk_buffer_print(out, "\n");
}

static void print_sprite_totals(const fk_retro *retro, fk_buffer *out) {
    const fk_pictures *pictures = &retro->pictures;
    int sprites = 0;
    for (int i = 0; i < retro->poses.count; i++)
        sprites += retro->poses.items[i].pieces.count;
    fk_buffer_print(
        out, "\nSprites of %dx%d\n  All the poses take %d. On a grid they would take %d.\n",
        pictures->sprite_width, pictures->sprite_height, sprites, pictures->grid_sprites);
    if (pictures->overlaid_poses)
        fk_buffer_print(out, "  Sprites are overlaid in %d of the %d poses, first in drawing %d.\n",
                        pictures->overlaid_poses, retro->poses.count,
                        pictures->first_overlaid_drawing);
}

void fk_retro_print_colours(const fk_retro *retro, fk_buffer *out) {
    const fk_pictures *pictures = &retro->pictures;
    const char *const *names = retro->machine->colours->names;
    fk_buffer_print(out, "\nColours, by the master palette \"%s\"\n",
                    fk_safe_name_of(pictures->master.name).text);
    for (int i = 1; i <= pictures->colour_count; i++) {
        fk_art_colour colour = pictures->colours[i];
        fk_buffer_print(out, "  #%06x -> $%02X #%06x%s%s\n", (unsigned)colour.rgb,
                        (unsigned)colour.shown, (unsigned)pictures->master.colours[colour.shown],
                        names ? " " : "", names ? names[colour.shown] : "");
    }
    if (pictures->palette_count)
        print_palettes(retro, out);
    for (int i = 0; i < pictures->recolourings.count; i++) {
        const fk_recolouring *change = &pictures->recolourings.items[i];
        const fk_slot *slot = fk_slot_get(pictures->wardrobe, change->slot);
        fk_buffer_print(out, "  The choice %s=%s %s.\n", fk_safe_name_of(slot->name).text,
                        fk_safe_name_of(slot->choices[change->choice]).text,
                        change->must_load ? "needs its own palettes to be loaded"
                                          : "can be on the screen beside the original");
    }
    if (pictures->sprite_width)
        print_sprite_totals(retro, out);
}

void fk_retro_warn_of_colours(const fk_retro *retro) {
    const fk_art_colour *colours = retro->pictures.colours;
    for (int a = 1; a <= retro->pictures.colour_count; a++)
        for (int b = a + 1; b <= retro->pictures.colour_count; b++)
            if (colours[a].shown == colours[b].shown)
                fk_warn(&retro->options, FK_WARNING_LOSS,
                        "#%06x and #%06x are nearest to the same colour of the %s",
                        (unsigned)colours[a].rgb, (unsigned)colours[b].rgb, retro->machine->name);
    if (retro->pictures.overlaid_poses && !retro->pictures.has_clear)
        fk_warn(&retro->options, FK_WARNING_MISTAKE,
                "sprites are overlaid, and no pixel is clear%s", fk_retro_background_hint(retro));
    fk_retro_warn_of_layers(retro);
}
