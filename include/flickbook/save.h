/* Saves pictures and animations as ordinary image files.
 *
 * These hold for every call that writes files, in pack.h and retro.h too:
 * - Paths are UTF-8. The folders on the way are made, and a symbolic link is written through.
 * - A call that fails leaves the old files as they were. Two calls at once do not mix their files.
 * - A file that is not an earlier output fails the call with FK_ERROR_FILE, unless `force` is set.
 *   An image that the path itself names may replace any image of the same kind.
 * - Frames or pages that a longer, earlier output has left are kept, with FK_WARNING_LEFTOVER.
 * - On POSIX, the calling thread blocks the signals that would end the process, such as SIGINT,
 *   until its temporary files are gone. Signals that the program handles are not touched. */
#ifndef FLICKBOOK_SAVE_H
#define FLICKBOOK_SAVE_H

#include "book.h"

FK_BEGIN_C

typedef struct fk_save_options {
    int scale;            /* each pixel becomes a square this many across; by default, 1 */
    fk_flip flip;         /* on top of each step's own */
    fk_colour background; /* goes behind it; by default, clear */
    fk_allocator allocator;

    /* Strings last only for the call. `on_warning` hears of what the format cannot hold.
     * `may_write` is asked about each path, and fails the whole call by returning false. */
    void (*on_warning)(void *user, const char *message);
    bool (*may_write)(void *user, const char *path);
    void *user;

    /* Hears every warning that `on_warning` does, with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    bool force; /* replaces files that are not earlier outputs */

    /* fk_save_drawings writes only the drawings that the clips' first facings show, each flipped as
     * the first step that shows it. They keep their numbers. */
    bool only_shown;
} fk_save_options;

/* Frames that the caller makes, such as a recording of a game. */
typedef struct fk_film {
    int width, height;
    int count;
    int plays; /* how often it plays; 0 is for ever */

    /* Paints a frame into width * height * 4 clear bytes, as RGBA with straight alpha, and returns
     * how long it is held: 100 ms if 0. Frames are asked for in order, from 0, in up to two passes,
     * which must give the same result. */
    fk_time (*paint)(void *user, int frame, uint8_t *rgba);
    void *user;
} fk_film;

/* The path says what is written:
 * - "walk.gif". Colours are exact where a palette can hold them, and a pixel less than half opaque
 *   is clear. Times are rounded without drift; a frame too brief to show is dropped.
 * - "walk.apng", or "walk.png": an animated PNG, with every pixel exact.
 * - "walk%d.png" or "walk%03d.png": a PNG for each frame, numbered from 0. */
FK_API bool fk_save_film(const fk_film *film, const char *path, const fk_save_options *options,
                         fk_error *error);

/* The same for a clip's steps, lined up by their pivots on a canvas that holds them all. It loops
 * if the clip does. An image can only loop from its start, so an introduction is played on every
 * lap, with a warning. The clip that follows is not included. It writes the first facing of the
 * bare character, and warns if there is more; fk_book_flatten gives the others. */
FK_API bool fk_save_clip(const fk_book *book, int clip, const char *path,
                         const fk_save_options *options, fk_error *error);

/* A drawing, whole and upright, as a PNG. */
FK_API bool fk_save_drawing(const fk_book *book, int drawing, const char *path,
                            const fk_save_options *options, fk_error *error);

/* Every drawing, as "0.png", "1.png"... in a folder. */
FK_API bool fk_save_drawings(const fk_book *book, const char *folder,
                             const fk_save_options *options, fk_error *error);

FK_END_C
#endif
