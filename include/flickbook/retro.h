/** @file
 * Converts a book for an 8-bit machine.
 *
 * The output has the graphics, the clips as tables, a player in assembly language, and a demo.
 * Writing it follows the rules in save.h for files and threads. */
#ifndef FLICKBOOK_RETRO_H
#define FLICKBOOK_RETRO_H

#include "outfit.h"

FK_BEGIN_C

/** The machine to convert for. */
typedef enum fk_machine {
    FK_MACHINE_C64, /**< The Commodore 64. */
    FK_MACHINE_NES, /**< The Nintendo Entertainment System. */
    FK_MACHINE_ZX   /**< The ZX Spectrum. */
} fk_machine;

/** The television standard, which sets the frame rate. The Spectrum has only PAL. */
typedef enum fk_video {
    FK_VIDEO_USUAL, /**< NTSC for the NES, and PAL for the other machines. */
    FK_VIDEO_PAL,   /**< About 50 frames a second. */
    FK_VIDEO_NTSC   /**< About 60 frames a second. */
} fk_video;

/** Where the masks go in the graphics for a Spectrum. */
typedef enum fk_masks {
    FK_MASKS_BEFORE, /**< Each byte has its mask before it. */
    FK_MASKS_AFTER,  /**< Each byte has its mask after it. */
    FK_MASKS_NONE    /**< There are no masks. */
} fk_masks;

/** The colours that the game has chosen for one sprite palette. */
typedef struct fk_retro_palette {
    int count;          /**< How many of `colours` are given. */
    uint8_t colours[3]; /**< The machine's own numbers, such as 0x16 for a red on the NES. */
} fk_retro_palette;

/** The names of the linker's segments on the C64 and the NES. NULL means ca65's usual segment,
 * except for `graphics`. */
typedef struct fk_retro_segments {
    const char *code;     /**< The segment for the code. */
    const char *rodata;   /**< The segment for the tables. */
    const char *bss;      /**< The segment for the variables. */
    const char *zeropage; /**< The segment for the variables in the zero page. */

    /** The segment for the graphics. If it is NULL, the graphics are not linked, and the game
     * includes their file itself. */
    const char *graphics;
} fk_retro_segments;

/** The options of fk_save_retro(). Any callback may be NULL. The strings that a callback receives
 * are valid only until it returns. */
typedef struct fk_retro_options {
    fk_video video; /**< The television standard. */
    fk_masks masks; /**< Where the masks go. This is only for the Spectrum. */

    /** How many shifted copies of each drawing to spread across a byte: 1, 2, 4 or 8. With 0, there
     * is a copy for just those places that the clips move it to. This is only for the Spectrum. */
    int shifts;

    fk_allocator allocator; /**< Where the call gets its memory. */

    /** Receives each warning, such as one about something that the machine cannot hold. */
    void (*on_warning)(void *user, const char *message);

    /** Receives a report, once, if the call succeeds. Its lines give the colours, the budget, and
     * last the shell command that builds the demo. */
    void (*on_report)(void *user, const char *text);

    void *user; /**< The first argument of every callback. */

    /** Receives the same warnings as `on_warning`, each with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    bool force; /**< Replaces files that are not earlier outputs. */

    /** What the character wears. On the C64 and the NES, each other choice that would change only
     * its colours becomes a set of palettes. A zeroed outfit brings a warning if layers are left
     * out. To ask for the bare character, give a slot a number that it does not have. */
    fk_outfit outfit;

    /** Unless this is zero, each clip keeps only the facing that is nearest to it. */
    fk_vec2 direction;

    /** The palettes that the game has chosen. The given colours keep their places, and the colours
     * of the art fill the rest. The NES has four sprite palettes of three colours. The C64 has one
     * palette of two colours, which its multicolour sprites share. */
    fk_retro_palette palettes[4];

    /** The path of a file that says how each of the machine's colours looks. It is a `.pal` of raw
     * RGB, or a `.vpl`. With NULL, the call uses the well-known palette that matches the art best.
     */
    const char *master_palette;

    bool tall_sprites; /**< Uses 8x16 sprites on the NES, instead of 8x8. */

    /** The number of the first tile on the NES, or of the first sprite block on the C64. With tall
     * sprites, an odd number means the pattern table at `$1000`, as it does to the hardware. */
    int first_graphic;

    /** The most tiles on the NES, or sprite blocks on the C64, that the book may take. The call
     * uses more sprites if that makes the graphics fit. With 0, only the machine sets a limit. */
    int max_graphics;

    /** The start of the book's labels, so that several books can share a program. It is a letter
     * and then up to 15 letters, digits or underscores. It may be NULL. */
    const char *label_prefix;

    fk_retro_segments segments; /**< The linker's segments. */
} fk_retro_options;

/** Converts a book, and writes the files into `folder`, which is created if it is missing. If the
 * art breaks a rule of the machine, the call fails with FK_ERROR_INVALID. If the book is too large
 * for the machine, it fails with FK_ERROR_LIMIT. */
FK_API bool fk_save_retro(const fk_book *book, fk_machine machine, const char *folder,
                          const fk_retro_options *options, fk_error *error);

FK_END_C
#endif
