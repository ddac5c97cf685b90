/* Loads a book from whatever the artist saved. Paths are UTF-8. Loads on different threads are
 * independent, and callbacks run on the thread that loads. */
#ifndef FLICKBOOK_LOAD_H
#define FLICKBOOK_LOAD_H

#include "book.h"

FK_BEGIN_C

typedef enum fk_pivot_kind {
    FK_PIVOT_OWN, /* whatever the file says */
    FK_PIVOT_AT,
    FK_PIVOT_CENTRE,
    FK_PIVOT_BOTTOM /* the middle of the bottom edge */
} fk_pivot_kind;

typedef enum fk_guess {
    FK_GUESS_NEVER,
    FK_GUESS_LONE_IMAGE, /* only if the input is one plain image */
    FK_GUESS_ALWAYS      /* each image of a folder too */
} fk_guess;

/* How to read one input: what a .flick's `source` line can say. A .flick itself takes none. */
typedef struct fk_source_options {
    fk_grid grid;   /* cuts a sheet, unless the cell is 0 by 0 */
    fk_guess guess; /* with no cell, finds the grid from the pixels, and warns what it found */
    bool keyed;     /* makes `key` clear, and colours within `tolerance` of it in every channel */
    fk_colour key;
    int tolerance;
    fk_pivot_kind pivot_kind;
    fk_vec2 pivot;
    const char *const *layers; /* layers or groups to draw, instead of the visible ones */
    int layer_count;
    const char *prefix; /* goes before the clips' names */
    fk_time hold;       /* replaces every frame's own time */
    bool in_ticks;      /* as fk_step's, for `hold` */
    bool whole;         /* each image is meant as one picture, even if it looks like a strip */
} fk_source_options;

/* Files from somewhere other than the disk, such as an archive. Paths use forward slashes. */
typedef struct fk_files {
    /* Returns the file's bytes, which must stay until `close`, or NULL if it is not there. */
    const void *(*open)(void *user, const char *path, size_t *size);
    void (*close)(void *user, const void *bytes); /* may be NULL */
    /* Calls `add` with the name of each file and folder in a folder, or returns false if `path`
     * is none. If NULL, folders cannot be loaded and numbered files are found by counting. */
    bool (*list)(void *user, const char *path, void (*add)(void *names, const char *name),
                 void *names);
    void *user;
} fk_files;

typedef struct fk_load_options {
    fk_source_options source;
    fk_files files;
    fk_allocator allocator;
    fk_limits limits;
    bool confined; /* refuses references that lead outside the input's own folder */

    /* Strings last only for the call. `on_file` hears once of each file or folder that the load
     * reads or looks for, even if it then fails: these are the ones to watch. */
    void (*on_warning)(void *user, const char *message);
    void (*on_file)(void *user, const char *path);
    void *user;

    /* Hears every warning that `on_warning` does, with its kind. */
    void (*on_warning_kind)(void *user, fk_warning kind, const char *message);

    /* Called before each of a task's `total` parts, with how many are done. The task is a word to
     * show, such as "decoding", and lasts only for the call. */
    void (*on_progress)(void *user, const char *task, int done, int total);

    /* Files and folders to leave out of a folder. A pattern with a slash before its end is matched
     * against the path from that folder, and any other against each name. In it, * stands for any
     * text and ? for one byte. A pattern that matches nothing gives a warning. */
    const char *const *excludes;
    int exclude_count;

    /* Hears of each layer and group of an Aseprite file, from the back, each time that the file is
     * read. A name has its groups in front, as in "arm/left". Only fk_load and fk_load_memory call
     * it. */
    void (*on_layer)(void *user, const char *path, const char *name, bool visible);
} fk_load_options;

/* `path` is a file, a folder of frames, a pattern such as "walk%d.png", or "-" for standard input.
 * The caller frees the book with fk_book_free. */
FK_API fk_book *fk_load(const char *path, const fk_load_options *options, fk_error *error);

/* The same, from bytes that need last only for the call. `name` appears in messages, and files that
 * the bytes refer to are relative to it. They come from `options->files`, never the disk. */
FK_API fk_book *fk_load_memory(const void *bytes, size_t size, const char *name,
                               const fk_load_options *options, fk_error *error);

/* Loads files and asset folders into one book, exactly as fk_pack_files reads them, but does not
 * pack it. Where there are several files, names get their file's in front, as in "hero/walk", and
 * each file is a part of the book (see fk_book_part). A file that another reads is not also loaded
 * by itself. The limit of pixels applies to each file, and to each folder's loose images together.
 * The caller frees the book with fk_book_free. */
FK_API fk_book *fk_load_assets(const char *const *paths, int count, const fk_load_options *options,
                               fk_error *error);

/* Drafts a .flick for one sheet, or for a whole folder of art, as `flickbook init` does. It writes
 * no file. `flick` is the path that the text is meant for, since the paths in it are relative to
 * that. What `options->source` states is written down and not guessed, and each doubt is a warning.
 * The text has been tried, and loads. The caller releases it with the options' allocator, or with
 * free if there is none. It is NULL on failure. */
FK_API char *fk_draft_flick(const char *path, const char *flick, const fk_load_options *options,
                            fk_error *error);

/* For fk_fkb_options.decode_png, whose `user` is then an fk_allocator to work with, or NULL. */
FK_API bool fk_decode_png(void *allocator, const void *png, size_t size, uint8_t *rgba, int width,
                          int height, fk_error *error);

/* Sets one of `options` from words as a .flick or the tool takes them: "cell" and "32x32", "key"
 * and "#ff00ff", "fps" and "12". `layers` and `prefix` are not set this way. */
FK_API bool fk_source_option_parse(fk_source_options *options, const char *name, const char *value,
                                   fk_error *error);

/* Read "120ms", "0.12s" or "4t", with ticks of length `tick`; and "white", "#f0f" or "ff00ff". */
FK_API bool fk_time_parse(const char *text, fk_time tick, fk_time *time, fk_error *error);
FK_API bool fk_colour_parse(const char *text, fk_colour *colour, fk_error *error);

/* Reads a facing, such as "down", "up-left", "NE" or "110" for degrees clockwise from the right, as
 * a direction of length 1 for fk_sprite_facing. */
FK_API bool fk_facing_parse(const char *text, fk_vec2 *direction, fk_error *error);

FK_END_C
#endif
