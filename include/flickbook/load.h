/** @file
 * Loads a book from whatever the artist saved.
 *
 * Paths are UTF-8. Loads on different threads are independent, and callbacks run on the thread that
 * loads. The strings that a callback receives are valid only until it returns. */
#ifndef FLICKBOOK_LOAD_H
#define FLICKBOOK_LOAD_H

#include "book.h"

FK_BEGIN_C

/** Where the pivots of a source's drawings go. */
typedef enum fk_pivot_kind {
    FK_PIVOT_OWN,    /**< The pivots are those that the file gives, if any. */
    FK_PIVOT_AT,     /**< The pivot is at fk_source_options.pivot. */
    FK_PIVOT_CENTRE, /**< The pivot is at the centre of each drawing. */
    FK_PIVOT_BOTTOM  /**< The pivot is at the middle of each drawing's bottom edge. */
} fk_pivot_kind;

/** When to guess the grid of a sheet from its pixels. */
typedef enum fk_guess {
    FK_GUESS_NEVER,      /**< The grid is never guessed. */
    FK_GUESS_LONE_IMAGE, /**< The grid is guessed only if the input is one plain image. */
    FK_GUESS_ALWAYS      /**< The grid is also guessed for each image in a folder. */
} fk_guess;

/** How to read one input. These are the options of a `source` line in a `.flick`. An input that is
 * itself a `.flick` takes none of them. */
typedef struct fk_source_options {
    fk_grid grid;   /**< Cuts a sheet into cells, unless the cell is 0 by 0. */
    fk_guess guess; /**< When to guess the grid if there is no cell. A warning gives the guess. */
    bool keyed;     /**< Whether `key` is set. */
    fk_colour key;  /**< A colour to make transparent. */
    int tolerance;  /**< Colours within this much of `key` in every channel count as `key`. */
    fk_pivot_kind pivot_kind;  /**< Where the pivots go. */
    fk_vec2 pivot;             /**< The pivot for FK_PIVOT_AT. */
    const char *const *layers; /**< The layers or groups to draw, instead of the visible ones. */
    int layer_count;           /**< The length of `layers`. */
    const char *prefix;        /**< Text to put before the names of the clips, or NULL. */
    fk_time hold;              /**< Replaces the time of every frame, unless it is 0. */
    bool in_ticks;             /**< Whether `hold` was given in ticks, as in fk_step.in_ticks. */
    bool whole; /**< Says that each image is meant as one picture, even if it looks like a strip. */
} fk_source_options;

/** Serves files from somewhere other than the disk, such as an archive. Paths use forward slashes.
 */
typedef struct fk_files {
    /** Returns the bytes of a file, or NULL if the file is not there. The bytes must stay valid
     * until `close` is called. */
    const void *(*open)(void *user, const char *path, size_t *size);

    /** Releases bytes that `open` returned. It may be NULL. */
    void (*close)(void *user, const void *bytes);

    /** Calls `add` with the name of each file and folder in a folder, or returns false if `path` is
     * not a folder. If this field is NULL, folders cannot be loaded, and numbered files are found
     * by counting. */
    bool (*list)(void *user, const char *path, void (*add)(void *names, const char *name),
                 void *names);

    void *user; /**< The first argument of the three functions. */
} fk_files;

/** The options of a load. Any callback may be NULL. */
typedef struct fk_load_options {
    fk_source_options source; /**< How to read the input. */
    fk_files files;           /**< Where files come from. If it is zeroed, that is the disk. */
    fk_allocator allocator;   /**< Where the load and the book get their memory. */
    fk_limits limits;         /**< The most that the load may take. */
    bool confined;            /**< Refuses references that lead outside the input's own folder. */

    /** Receives each warning. */
    void (*on_warning)(void *user, const char *message);

    /** Is called once for each file or folder that the load reads or looks for, even if the load
     * then fails. These are the paths to watch for changes. */
    void (*on_file)(void *user, const char *path);

    void *user; /**< The first argument of every callback. */

    /** Receives the same warnings as `on_warning`, each with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    /** Is called before each of the `total` pieces of a task, with the number that are done. The
     * task is a word to show to the user, such as "decoding". */
    void (*on_progress)(void *user, const char *task, int done, int total);

    /** Patterns for the files and folders to leave out of a folder.
     *
     * A pattern with a slash before its end is matched against the path from that folder. Any other
     * pattern is matched against each name. In a pattern, `*` stands for any text and `?` stands
     * for one byte. A pattern that matches nothing gives a warning. */
    const char *const *excludes;

    int exclude_count; /**< The length of `excludes`. */

    /** Is called for each layer and group of an Aseprite file, from back to front, each time that
     * the file is read. A name starts with the names of its groups, as in "arm/left". Only
     * fk_load() and fk_load_memory() call it. */
    void (*on_layer)(void *user, const char *path, const char *name, bool visible);
} fk_load_options;

/** Loads a book, or returns NULL on failure. `path` is a file, a folder of frames, a pattern such
 * as "walk%d.png", or "-" for standard input. The caller frees the book with fk_book_free(). */
FK_API fk_book *fk_load(const char *path, const fk_load_options *options, fk_error *error);

/** Works as fk_load() does, but loads from bytes, which are needed only during the call. `name`
 * appears in messages. If the bytes refer to other files, their paths are relative to `name`, and
 * they come from `options->files`, never from the disk. */
FK_API fk_book *fk_load_memory(const void *bytes, size_t size, const char *name,
                               const fk_load_options *options, fk_error *error);

/** Loads files and asset folders into one book, or returns NULL on failure. It reads them exactly
 * as fk_pack_files() does, but does not pack them. The caller frees the book with fk_book_free().
 *
 * If there are several files, each name starts with the name of its file, as in "hero/walk", and
 * each file is a part of the book: see fk_book_part(). A file that another file reads is not also
 * loaded by itself. The limit on pixels applies to each file, and to all the loose images of each
 * folder together. */
FK_API fk_book *fk_load_assets(const char *const *paths, int count, const fk_load_options *options,
                               fk_error *error);

/** Returns the text of a `.flick` for one sheet or for a whole folder of art, or NULL on failure.
 * This is the text that `flickbook init` writes, but this call writes no file. The caller frees the
 * text with the allocator in the options, or with `free` if there is none.
 *
 * `flick` is the path where you will save the text, because the paths in the text are relative to
 * it. Whatever `options->source` states is written down instead of guessed, and each doubt gives a
 * warning. The call has checked that the text loads. */
FK_API char *fk_draft_flick(const char *path, const char *flick, const fk_load_options *options,
                            fk_error *error);

/** Decodes a PNG, for use as fk_fkb_options.decode_png. The `user` of those options must then be
 * NULL, or point to an fk_allocator for the decoder to use. */
FK_API bool fk_decode_png(void *allocator, const void *png, size_t size, uint8_t *rgba, int width,
                          int height, fk_error *error);

/** Sets one source option from words, as a `.flick` or the tool takes them. Examples are `cell`
 * with `32x32`, `key` with `#ff00ff`, and `fps` with `12`. It cannot set `layers` or `prefix`. It
 * fails if it does not understand the name or the value. */
FK_API bool fk_source_option_parse(fk_source_options *options, const char *name, const char *value,
                                   fk_error *error);

/** Reads a time such as `120ms`, `0.12s` or `4t`, where `tick` is the length of one `t`. It fails
 * if the text is not a time. */
FK_API bool fk_time_parse(const char *text, fk_time tick, fk_time *time, fk_error *error);

/** Reads a colour such as `white`, `#f0f` or `ff00ff`. It fails if the text is not a colour. */
FK_API bool fk_colour_parse(const char *text, fk_colour *colour, fk_error *error);

/** Reads a facing as a direction of length 1, for fk_sprite_facing(). The text is a word such as
 * `down`, `up-left` or `NE`, or a number of degrees clockwise from the right, such as `110`. It
 * fails if the text is not a facing. */
FK_API bool fk_facing_parse(const char *text, fk_vec2 *direction, fk_error *error);

FK_END_C
#endif
