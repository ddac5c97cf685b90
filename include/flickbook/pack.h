/** @file
 * Packs drawings into as few and as small pages as possible, and writes them for a game.
 *
 * Drawings keep their numbers, and everything plays and looks as it did before. The same inputs
 * give the same bytes on every machine. The calls that write files follow the rules in save.h.
 * Calls on different threads are independent, and callbacks run on the thread that calls. */
#ifndef FLICKBOOK_PACK_H
#define FLICKBOOK_PACK_H

#include "load.h"

FK_BEGIN_C

#define FK_MAX_PAGE_SIZE 32768 /**< The largest value of fk_pack_options.max_size. */
#define FK_MAX_PADDING 256     /**< The largest padding, and the largest extrusion. */
#define FK_MAX_SCALE 64        /**< The largest scale. The smallest is 1 divided by this. */

/** The options of a pack. */
typedef struct fk_pack_options {
    int padding; /**< The number of transparent pixels between drawings. See `tight`. */
    int extrude; /**< How many times the edge of each drawing is repeated. See `tight`. */

    /** Allows `padding` and `extrude` to be 0. Otherwise 0 is raised to 1, because texture
     * filtering shows seams unless both are at least 1. */
    bool tight;

    int max_size;      /**< The longest side that a page may have. 0 means 4096. */
    bool power_of_two; /**< Makes both sides of each page a power of two. */
    bool turn;         /**< Allows drawings to be stored on their sides. */

    bool raw;            /**< Stores plain pixels instead of PNG in a `.fkb` or a `.c`. */
    const char *depfile; /**< The path for a Makefile rule that lists all that was read, or NULL. */

    /** How the inputs are read. Its allocator, limits, warning callbacks and `user` serve the whole
     * call. Its `on_progress` and `on_layer` are not called. */
    fk_load_options load;

    /** Is called before each of the `total` pieces of a task, with the number that are done. The
     * task is a word to show to the user, such as "reading" or "writing". It is valid only until
     * the callback returns. */
    void (*on_progress)(void *user, const char *task, int done, int total);

    bool force;       /**< Replaces files that are not earlier outputs, but never an input. */
    const char *part; /**< Makes fk_pack_files() pack only the part with this name, unless NULL. */

    /** What the character wears. Each text is a slot and a choice, as in "hat=crown". The calls
     * that write files then pack what fk_book_flatten() gives. */
    const char *const *wear;

    int wear_count; /**< The length of `wear`. */

    /** Unless this is zero, the calls that write files keep only the facing for this direction, as
     * fk_book_flatten() does. */
    fk_vec2 direction;

    /** The engine to write for: "godot", "godot3", "phaser", "pixi", "lua", "css", "sheet",
     * "strips", "sparrow" or "libgdx". If it is NULL, the output's extension decides the format. */
    const char *format;

    /** Multiplies the size of the pictures, and their pivots, boxes, points and movement. A whole
     * number keeps the pixels sharp, and any other number filters them. 0 means no scaling. */
    double scale;
} fk_pack_options;

/** The figures of a pack that has been written. */
typedef struct fk_pack_report {
    int drawings, clips, pages; /**< How many of these the pack has. */
    int pictures;           /**< How many pictures are stored. Equal or mirrored ones count once. */
    int64_t drawing_pixels; /**< The number of pixels in all the untrimmed drawings. */
    int64_t picture_pixels; /**< The number of pixels in the trimmed pictures. */
    int64_t page_pixels;    /**< The number of pixels in all the pages. */
    int64_t bytes;          /**< The size of all the files that were written. */
} fk_pack_report;

/** Returns a packed copy of a book, which the caller frees with fk_book_free(). It returns NULL if
 * a page has no pixels, or if a trimmed drawing is larger than `max_size`. */
FK_API fk_book *fk_pack(const fk_book *book, const fk_pack_options *options, fk_error *error);

/** Packs a book and writes it, or returns false on failure. `report` may be NULL.
 *
 * The extension of `output` decides what is written:
 * - `game.fkb` is for fk_fkb_load() or fk_load().
 * - `game.c` holds the same bytes as an array. It comes with `game.h`, which has enums of the
 *   clips, events and inputs.
 * - `game.json` is an atlas for other engines, and comes with `game.png`. Further pages are
 *   `game-1.json` and so on. Warnings say what the atlas cannot hold.
 *
 * If the options have a `format`, `output` is the main file of that format, and one warning names
 * everything that is lost. */
FK_API bool fk_pack_save(const fk_book *book, const char *output, const fk_pack_options *options,
                         fk_pack_report *report, fk_error *error);

/** Loads inputs, and then packs and writes them as fk_pack_save() does.
 *
 * An input is anything that fk_load() takes, or a folder that holds such things. If there are
 * several, each name starts with the name of its file or folder, as in "hero/walk". A file that
 * another file reads is not also packed by itself. The call fails if an output is also an input. */
FK_API bool fk_pack_files(const char *const *inputs, int count, const char *output,
                          const fk_pack_options *options, fk_pack_report *report, fk_error *error);

FK_END_C
#endif
