/* Gives the input to the 8-bit export as the file of a master palette. */
#include "fuzz/trial.h"

#include <flickbook/retro.h>

enum { C64_BYTES = 16 * 3, NES_BYTES = 64 * 3 };

bool try_palette(trial *run) {
    static const char *raw, *text, *folder;
    static fk_book *book;
    if (!book) {
        scratch_copy("palette/page.png", FIXTURES "atlas/page.png");
        book = must_load(scratch_text("palette/art.flick", "source page.png cell 1x1\n"
                                                           "clip blink frames 0-1\n"),
                         NULL);
        raw = scratch_path("palette/input.pal");
        text = scratch_path("palette/input.vpl");
        folder = scratch_path("palette/out");
    }
    /* Only its size marks a raw palette, so the size chooses the extension and the machine. */
    fk_retro_options options = {.master_palette = run->size % C64_BYTES ? text : raw,
                                .allocator = run->options.allocator,
                                .on_warning = run->options.on_warning,
                                .force = true};
    write_input(run, options.master_palette);
    return fk_save_retro(book, run->size % NES_BYTES ? FK_MACHINE_C64 : FK_MACHINE_NES, folder,
                         &options, &run->error);
}
