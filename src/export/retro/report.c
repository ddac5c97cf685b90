/* Tells the user why art is refused, or else its colours, its budget and how to build the demo. */
#include "base/text.h"
#include "export/retro/retro.h"

#include <flickbook/outfit.h>

#include <stdio.h>
#include <string.h>

fk_safe_name fk_safe_name_of(const char *name) {
    fk_safe_name caption = {{0}};
    size_t length = FK_MIN(strlen(name), sizeof caption.text - 1);
    memcpy(caption.text, name, fk_text_valid_length(name, length));
    fk_text_make_printable(caption.text);
    return caption;
}

bool fk_retro_refuse(const fk_retro *retro, fk_status status, int drawing, fk_retro_pixel at,
                     const char *rule, ...) {
    fk_error why;
    va_list arguments;
    va_start(arguments, rule);
    fk_error_set_list(&why, status, rule, arguments);
    va_end(arguments);

    char number[16];
    snprintf(number, sizeof number, "%d", drawing);
    const char *name = fk_drawing_get(retro->book, drawing)->name;
    bool named = strcmp(name, number) != 0;
    return fk_fail(retro->arena.error, status, "drawing %s%s%s%s, pixel %d,%d: %s", number,
                   named ? " ('" : "", named ? fk_safe_name_of(name).text : "", named ? "')" : "",
                   at.x, at.y, why.message);
}

void fk_retro_note_limit(fk_retro *retro, int used, int most, const char *what) {
    fk_buffer_print(&retro->limits, "  %d of %d %s (%.1f%%)\n", used, most, what,
                    100.0 * used / most);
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

static void print_colours(const fk_retro *retro, fk_buffer *out) {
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
}

static void print_cycles(const fk_retro *retro, fk_buffer *out) {
    fk_buffer_print(out, "\nCycles for one character, at worst\n      tick    draw  player\n");
    for (int full = retro->options.label_prefix != NULL; full <= 1; full++) {
        fk_cycles cycles = fk_retro_cycles(retro, full);
        fk_buffer_print(out, "%10d%8d  %s\n", cycles.tick, cycles.draw, full ? "full" : "plain");
    }
}

/* Nothing else would notice two books that use the same numbers. */
static void print_numbers_taken(const fk_retro *retro, fk_buffer *out) {
    if (!retro->machine->graphic_size || !retro->graphics.count)
        return;
    const char *unit = retro->machine == &fk_nes ? "tile" : "block";
    int count = (int)retro->graphic_bytes.size / retro->machine->graphic_size;
    int given = retro->options.first_graphic, table = retro->options.tall_sprites ? given % 2 : 0;
    fk_buffer_print(out, "  The graphics go in %ss %d to %d%s.", unit, given - table,
                    given - table + count - 1, table ? " of the pattern table at $1000" : "");
    if (given + count <= UINT8_MAX)
        fk_buffer_print(out, " Give the next book --first-%s %d.", unit, given + count);
    fk_buffer_print(out, "\n");
}

static void print_budget(const fk_retro *retro, fk_buffer *out) {
    int graphics = (int)retro->graphic_bytes.size;
    fk_buffer_print(out, "\nBudget, in the bytes that each clip adds\n"
                         "  graphics  tables   total  frames  clip\n");
    for (int i = 0; i < fk_clip_count(retro->book); i++) {
        const fk_clip_script *script = &retro->scripts[i];
        fk_buffer_print(out, "%10d%8d%8d%8d  %s\n", script->graphic_bytes, script->table_bytes,
                        script->graphic_bytes + script->table_bytes, script->frames,
                        fk_safe_name_of(fk_clip_get(retro->book, i)->name).text);
    }
    fk_buffer_print(out, "%10d%8d%8d%8s  in all\n", graphics, retro->table_bytes,
                    graphics + retro->table_bytes, "");
    fk_buffer_print(out, "  Reuse saved %lld bytes. Mirroring saved %lld and cost %lld.\n",
                    (long long)retro->reuse_saved, (long long)retro->mirroring_saved,
                    (long long)retro->mirroring_cost);
    print_numbers_taken(retro, out);
    if (!retro->options.label_prefix)
        fk_buffer_print(out,
                        "  The full player, for C and for boxes, needs %d more bytes of tables.\n",
                        retro->cels.bytes);
    print_cycles(retro, out);
    fk_buffer_print(out, "\nLimits\n");
    fk_buffer_append(out, retro->limits.bytes, retro->limits.size);
}

#ifdef _WIN32
/* cmd expands %NAME% even within quotes. A Windows name holds no quote or control character. */
static void print_in_folder(fk_buffer *out, const char *folder, const char *command) {
    fk_buffer_print(out, "pushd \"");
    for (const char *at = folder; *at; at++)
        fk_buffer_append(out, *at == '%' ? "\"^%\"" : at, *at == '%' ? 4 : 1);
    fk_buffer_print(out, "\" && %s & popd\n", command);
}
#else
static bool is_printable(const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at; at++)
        if (*at < ' ' || *at == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0))
            return false;
    return fk_text_valid_length(text, strlen(text)) == strlen(text);
}

static bool is_plain(char c) {
    return fk_is_digit(c) || fk_is_letter(c) || strchr("/._-", c);
}

/* Prints one word for a POSIX shell. What a terminal would obey is left for printf to make, with a
 * slash after it, since the shell drops the newlines that end a substitution. */
static void print_word(fk_buffer *out, const char *text) {
    bool printable = is_printable(text), plain = true;
    for (const char *at = text; *at; at++)
        plain = plain && is_plain(*at);
    fk_buffer_print(out, "%s", plain ? "" : printable ? "'" : "\"$(printf '%b' '");
    for (const char *at = text; *at; at++) {
        if (!printable && !is_plain(*at))
            fk_buffer_print(out, "\\0%03o", (uint8_t)*at);
        else
            fk_buffer_append(out, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
    }
    fk_buffer_print(out, "%s", plain ? "" : printable ? "'" : "/')\"");
}

/* With "./", cd neither takes the name for an option nor looks for it along CDPATH. */
static void print_in_folder(fk_buffer *out, const char *folder, const char *command) {
    fk_buffer_print(out, "(cd %s", *folder == '/' || strncmp(folder, "./", 2) == 0 ? "" : "./");
    print_word(out, folder);
    fk_buffer_print(out, " && %s)\n", command);
}
#endif

void fk_retro_print_report(const fk_retro *retro, const char *folder, fk_buffer *out) {
    fk_frame_rate rate = fk_machine_rate(retro->machine, retro->options.video);
    fk_buffer_print(out, "%s, %s: %.2f frames a second\n", retro->machine->name,
                    retro->options.video == FK_VIDEO_PAL ? "PAL" : "NTSC",
                    (double)rate.frames / rate.seconds);
    print_colours(retro, out);
    if (retro->pictures.sprite_width)
        print_sprite_totals(retro, out);
    print_budget(retro, out);
    fk_buffer_print(out, "\nBuild the demo with\n  ");
    print_in_folder(out, folder, retro->machine->build);
    fk_buffer_extend(out, 1);
}
