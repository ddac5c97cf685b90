/* Converts a book for an 8-bit machine: its graphics, its clips as tables, a player in assembly,
 * and a demo. */
#ifndef FLICKBOOK_RETRO_H
#define FLICKBOOK_RETRO_H

#include "outfit.h"

FK_BEGIN_C

typedef enum fk_machine { FK_MACHINE_C64, FK_MACHINE_NES, FK_MACHINE_ZX } fk_machine;

/* The usual one is NTSC for the NES and PAL for the others. The Spectrum has no other. */
typedef enum fk_video { FK_VIDEO_USUAL, FK_VIDEO_PAL, FK_VIDEO_NTSC } fk_video;

/* Whether each byte of a Spectrum's graphics has its mask before it, after it, or nowhere. */
typedef enum fk_masks { FK_MASKS_BEFORE, FK_MASKS_AFTER, FK_MASKS_NONE } fk_masks;

/* These are the machine's own numbers for colours, such as 0x16 for a red on the NES. */
typedef struct fk_retro_palette {
    int count;
    uint8_t colours[3];
} fk_retro_palette;

/* These name the linker's segments on the C64 and the NES. NULL means ca65's usual segment. If
 * `graphics` is NULL, the graphics are not linked, and the game includes their file itself. */
typedef struct fk_retro_segments {
    const char *code, *rodata, *bss, *zeropage, *graphics;
} fk_retro_segments;

typedef struct fk_retro_options {
    fk_video video;

    /* For the Spectrum alone. `shifts` is 1, 2, 4 or 8 copies of each drawing, spread across a
     * byte. By default there is a copy for just those places to which the clips move it. */
    fk_masks masks;
    int shifts;

    fk_allocator allocator;

    /* Strings last only for the call. `on_warning` hears of what the machine cannot hold.
     * `on_report` is called once, on success, with lines of text: the colours, the budget, and last
     * the shell command that builds the demo. */
    void (*on_warning)(void *user, const char *message);
    void (*on_report)(void *user, const char *text);
    void *user;

    /* Hears every warning that `on_warning` does, with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    bool force; /* replaces files that are not earlier outputs */

    /* The character is converted wearing this. On the C64 and the NES, each other choice that would
     * change nothing but its colours becomes a set of palettes. */
    fk_outfit outfit;

    /* Unless this is zero, each clip keeps only the facing that is nearest to it. */
    fk_vec2 direction;

    /* The NES has four sprite palettes of three colours. The C64 has one palette of two, which its
     * multicolour sprites share. Given colours keep their places, and the art fills the rest. */
    fk_retro_palette palettes[4];

    /* This is the path of a file that says how each of the machine's colours looks: a .pal of raw
     * RGB, or a .vpl. By default it is the well-known palette that the art matches best. */
    const char *master_palette;

    bool tall_sprites; /* The NES's sprites are 8x16 instead of 8x8. */

    /* This is the number of the NES's first tile, or of the C64's first sprite block. With tall
     * sprites, an odd number means the pattern table at $1000, as it does to the hardware. */
    int first_graphic;

    /* This starts the book's labels, so that several books can share a program. It is a letter and
     * then up to 15 letters, digits or underscores. */
    const char *label_prefix;

    fk_retro_segments segments;
} fk_retro_options;

/* Writes the files into `folder`, which is made if need be. Art that breaks a rule of the machine
 * fails with FK_ERROR_INVALID, and a book that is too much for it with FK_ERROR_LIMIT. Files are
 * replaced as save.h describes. */
FK_API bool fk_save_retro(const fk_book *book, fk_machine machine, const char *folder,
                          const fk_retro_options *options, fk_error *error);

FK_END_C
#endif
