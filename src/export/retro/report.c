/* What the user is told: the colours, the budget and how to build the demo. */
#include "base/text.h"
#include "export/retro/port.h"
#include "system/path.h"

#include <string.h>

void fk_port_note_limit(fk_port *port, int used, int most, const char *what) {
    fk_buffer_print(&port->limits, "  %d of %d %s (%.1f%%)\n", used, most, what,
                    100.0 * used / most);
}

static void print_colours(const fk_port *port, fk_buffer *out) {
    const fk_machine_facts *machine = port->machine;
    fk_buffer_print(out, "\nColours\n");
    for (int i = 1; i <= port->colour_count; i++) {
        fk_art_colour colour = port->colours[i];
        fk_buffer_print(out, "  #%06x -> $%02X #%06x%s%s\n", (unsigned)colour.rgb,
                        (unsigned)colour.shown, (unsigned)machine->palette[colour.shown],
                        machine->colour_names ? " " : "",
                        machine->colour_names ? machine->colour_names[colour.shown] : "");
    }
}

static void print_budget(const fk_port *port, fk_buffer *out) {
    int graphics = (int)port->graphic_bytes.size;
    fk_buffer_print(out, "\nBudget, in the bytes that each clip adds\n"
                         "  graphics  tables   total  frames  clip\n");
    for (int i = 0; i < fk_clip_count(port->book); i++) {
        const fk_clip_script *script = &port->scripts[i];
        fk_buffer_print(out, "%10d%8d%8d%8d  %s\n", script->graphic_bytes, script->table_bytes,
                        script->graphic_bytes + script->table_bytes, script->frames,
                        fk_caption_of(fk_clip_get(port->book, i)->name).text);
    }
    fk_buffer_print(out, "%10d%8d%8d%8s  in all\n", graphics, port->table_bytes,
                    graphics + port->table_bytes, "");
    fk_buffer_print(out, "  Reuse saved %lld bytes. Mirroring saved %lld and cost %lld.\n",
                    (long long)port->reuse_saved, (long long)port->mirroring_saved,
                    (long long)port->mirroring_cost);
    fk_buffer_print(out, "\nLimits\n");
    fk_buffer_append(out, port->limits.bytes, port->limits.size);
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
    return fk_is_digit(c) || (fk_lower(c) >= 'a' && fk_lower(c) <= 'z') || strchr("/._-", c);
}

/* One word for a POSIX shell. What a terminal would obey is left for printf to make, with a slash
 * after it, since the shell drops the newlines that end a substitution. */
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

void fk_port_print_report(const fk_port *port, const char *folder, fk_buffer *out) {
    fk_frame_rate rate = fk_machine_rate(port->machine, port->options.video);
    fk_buffer_print(out, "%s, %s: %.2f frames a second\n", port->machine->name,
                    port->options.video == FK_VIDEO_PAL ? "PAL" : "NTSC",
                    (double)rate.frames / rate.seconds);
    print_colours(port, out);
    print_budget(port, out);
    fk_buffer_print(out, "\nBuild the demo with\n  ");
    print_in_folder(out, folder, port->machine->build);
    fk_buffer_extend(out, 1);
}
