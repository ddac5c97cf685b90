/** @file
 * Saves pictures and animations as ordinary image files.
 *
 * These rules apply to every call that writes files, including those in pack.h and retro.h:
 * - Paths are UTF-8. Missing folders are created. If the path is a symbolic link, the file that it
 *   points to is written.
 * - A call that fails returns false, and leaves the old files as they were.
 * - Any thread may make these calls, and callbacks run on that thread. Two calls at the same time
 *   do not mix their files.
 * - If a file is in the way and is not an earlier output, the call fails with FK_ERROR_FILE, unless
 *   `force` is set. But an image that the path itself names may replace any image of the same kind.
 * - If an earlier, longer output has left frames or pages behind, they are kept, and the call warns
 *   with FK_WARNING_LEFTOVER.
 * - On POSIX, the calling thread blocks the signals that would end the process, such as SIGINT,
 *   until its temporary files are gone. It does not touch signals that the program handles. */
#ifndef FLICKBOOK_SAVE_H
#define FLICKBOOK_SAVE_H

#include "book.h"

FK_BEGIN_C

/** The options of a save. Any callback may be NULL. The strings that a callback receives are valid
 * only until it returns. */
typedef struct fk_save_options {
    int scale;              /**< Makes each pixel a square this many pixels wide. 0 means 1. */
    fk_flip flip;           /**< A flip that is applied on top of each step's own. */
    fk_colour background;   /**< A colour to put behind the picture. The default is transparent. */
    fk_allocator allocator; /**< Where the call gets its memory. */

    /** Receives each warning, such as one about something that the format cannot hold. */
    void (*on_warning)(void *user, const char *message);

    /** Is asked about each path before it is written. If it returns false, the whole call fails. */
    bool (*may_write)(void *user, const char *path);

    void *user; /**< The first argument of every callback. */

    /** Receives the same warnings as `on_warning`, each with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    bool force; /**< Replaces files that are not earlier outputs. */

    /** Makes fk_save_drawings() write only the drawings that the clips show in their first facings.
     * Each drawing keeps its number, and is flipped as in the first step that shows it. */
    bool only_shown;
} fk_save_options;

/** Frames that the caller paints, such as a recording of a game. */
typedef struct fk_film {
    int width, height; /**< The size of each frame in pixels. */
    int count;         /**< The number of frames. */
    int plays;         /**< How many times the film plays. 0 means for ever. */

    /** Paints one frame, and returns how long it is shown, or 0 for 100 ms. `rgba` starts as
     * `width * height * 4` zeroed bytes, and takes RGBA with straight alpha.
     *
     * The frames are asked for in order, from 0. They may all be asked for a second time, and must
     * then be the same. */
    fk_time (*paint)(void *user, int frame, uint8_t *rgba);

    void *user; /**< The first argument of `paint`. */
} fk_film;

/** Saves a film as an animated image or as numbered frames.
 *
 * The path decides what is written:
 * - "walk.gif" is a GIF. Its colours are exact if a palette can hold them, and a pixel that is less
 *   than half opaque becomes transparent. Times are rounded without drift, and a frame that is too
 *   short to show is dropped.
 * - "walk.apng" or "walk.png" is an animated PNG, in which every pixel is exact.
 * - "walk%d.png" or "walk%03d.png" gives one PNG for each frame, numbered from 0. */
FK_API bool fk_save_film(const fk_film *film, const char *path, const fk_save_options *options,
                         fk_error *error);

/** Saves the steps of a clip as fk_save_film() does. The steps are lined up by their pivots, on a
 * canvas that holds them all.
 *
 * The image loops if the clip does. An image can loop only from its start, so a clip's introduction
 * plays on every loop, with a warning. The clip that follows is not included. The call writes the
 * first facing of the bare character, and warns if the book has more. To write another facing or an
 * outfit, use fk_book_flatten() first. */
FK_API bool fk_save_clip(const fk_book *book, int clip, const char *path,
                         const fk_save_options *options, fk_error *error);

/** Saves one drawing, untrimmed and upright, as a PNG. */
FK_API bool fk_save_drawing(const fk_book *book, int drawing, const char *path,
                            const fk_save_options *options, fk_error *error);

/** Saves every drawing into a folder, as `0.png`, `1.png` and so on. */
FK_API bool fk_save_drawings(const fk_book *book, const char *folder,
                             const fk_save_options *options, fk_error *error);

FK_END_C
#endif
