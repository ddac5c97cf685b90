/* Packs drawings into as few and as small pages as will hold them, and writes them for a game.
 * Drawings keep their numbers, and everything plays and looks as before. The same inputs give the
 * same bytes on every machine. */
#ifndef FLICKBOOK_PACK_H
#define FLICKBOOK_PACK_H

#include "load.h"

FK_BEGIN_C

#define FK_MAX_PAGE_SIZE 32768
#define FK_MAX_PADDING 256 /* and extrusion */
#define FK_MAX_SCALE 64    /* The least is its inverse. */

typedef struct fk_pack_options {
    /* Filtering shows seams unless there is at least 1 of each, so less must be asked for. */
    int padding; /* clear pixels between drawings */
    int extrude; /* how often a drawing's edge is repeated */
    bool tight;  /* lets either be 0; otherwise 0 is raised to 1 */

    int max_size;      /* of a page's side: 4096 by default */
    bool power_of_two; /* of each page's sides */
    bool turn;         /* drawings may be stored on their sides */

    bool raw;            /* a .fkb or .c holds plain pixels instead of PNG */
    const char *depfile; /* also writes a Makefile rule that lists all that was read */

    /* How inputs are read. Its allocator, limits, `on_warning` and `user` serve the whole call. */
    fk_load_options load;

    /* Called before each of a task's `total` parts, with how many are done. The task is a word to
     * show, such as "reading" or "writing", and lasts only for the call. */
    void (*on_progress)(void *user, const char *task, int done, int total);

    bool force;       /* replaces files that are not earlier outputs, though never an input */
    const char *part; /* fk_pack_files packs only the part of this name; NULL means all */

    /* With either of these, the calls that write files pack what fk_book_flatten gives. */
    const char *const *wear; /* Each is a slot and a choice, as in "hat=crown". */
    int wear_count;
    fk_vec2 direction;

    /* Writes for another engine: "godot", "godot3", "phaser", "pixi", "lua", "css", "sheet",
     * "strips", "sparrow" or "libgdx". With NULL, the output's extension says what is written. */
    const char *format;

    /* Unless it is 0, this multiplies the size of the pictures, and their pivots, boxes, points and
     * movement. A whole number keeps pixels sharp, and any other is filtered. */
    double scale;
} fk_pack_options;

typedef struct fk_pack_report {
    int drawings, clips, pages;
    int pictures;           /* left once equal and mirrored drawings are stored as one */
    int64_t drawing_pixels; /* in all the drawings, untrimmed */
    int64_t picture_pixels; /* in the pictures, trimmed */
    int64_t page_pixels;
    int64_t bytes; /* in all the files written */
} fk_pack_report;

/* A packed copy of a book, which the caller frees with fk_book_free. It fails if a page has no
 * pixels, or a trimmed drawing is larger than `max_size`. */
FK_API fk_book *fk_pack(const fk_book *book, const fk_pack_options *options, fk_error *error);

/* Packs a book and writes it. The path says what is written:
 * - "game.fkb", for fk_fkb_load or fk_load.
 * - "game.c" and "game.h": those bytes as an array, and enums of the clips, events and inputs.
 * - "game.json" and "game.png", then "game-1.json" and so on: an atlas for other engines.
 *   `on_warning` hears of what it cannot hold.
 * With a `format`, it is the main file of that format, and one warning names all that is lost.
 * Files are replaced as save.h describes. `report` may be NULL. */
FK_API bool fk_pack_save(const fk_book *book, const char *output, const fk_pack_options *options,
                         fk_pack_report *report, fk_error *error);

/* The same for any mix of what fk_load takes, and of folders that hold such things. Where there are
 * several, names get their file's or folder's in front: "hero/walk". A file that another reads is
 * not also packed by itself, and an output that is also an input is refused. */
FK_API bool fk_pack_files(const char *const *inputs, int count, const char *output,
                          const fk_pack_options *options, fk_pack_report *report, fk_error *error);

FK_END_C
#endif
