/* Gives the art's colours their numbers on the machine. */
#include "export/choices.h"
#include "export/retro/retro.h"

bool fk_retro_check_picture_options(const fk_retro *retro) {
    return !retro->options.tall_sprites || retro->machine == &fk_nes ||
           fk_fail(retro->arena.error, FK_ERROR_INVALID, "only the NES has sprites of 8x16");
}

bool fk_retro_match_colours(fk_retro *retro) {
    fk_art_colour *colours = retro->pictures.colours;
    for (int i = 1; i <= retro->pictures.colour_count; i++)
        colours[i].shown = fk_nearest_colour(retro->machine->colours->palette, colours[i].rgb, 0,
                                             retro->machine->colours->count);
    return true;
}

void fk_retro_print_colours(const fk_retro *retro, fk_buffer *out) {
    const fk_machine_info *machine = retro->machine;
    fk_buffer_print(out, "\nColours\n");
    for (int i = 1; i <= retro->pictures.colour_count; i++) {
        fk_art_colour colour = retro->pictures.colours[i];
        fk_buffer_print(out, "  #%06x -> $%02X #%06x%s%s\n", (unsigned)colour.rgb,
                        (unsigned)colour.shown, (unsigned)machine->colours->palette[colour.shown],
                        machine->colours->names ? " " : "",
                        machine->colours->names ? machine->colours->names[colour.shown] : "");
    }
}

void fk_retro_warn_of_colours(const fk_retro *retro) {
    const fk_art_colour *colours = retro->pictures.colours;
    for (int a = 1; a <= retro->pictures.colour_count; a++)
        for (int b = a + 1; b <= retro->pictures.colour_count; b++)
            if (colours[a].shown == colours[b].shown)
                fk_warn(&retro->options, FK_WARNING_LOSS,
                        "#%06x and #%06x are nearest to the same colour of the %s",
                        (unsigned)colours[a].rgb, (unsigned)colours[b].rgb, retro->machine->name);
    fk_warn_of_layers(FK_LISTENER(&retro->options), retro->book);
}
