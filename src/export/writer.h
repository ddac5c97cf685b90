/* What the writers of a packed book share. Each writer is one file, and one row of writers.def.
 *
 * A writer for another engine gets a book that is flattened, scaled, baked (see bake.h) and packed.
 * So it has no facings, layers or parts, and a step shows its drawing just as it is. A clip's steps
 * are unrolled: they play in order, and then again from `loop_from` unless that is FK_NONE. */
#ifndef FK_EXPORT_WRITER_H
#define FK_EXPORT_WRITER_H

#include "base/numbers.h"
#include "export/bake.h"
#include "system/output.h"

#include <flickbook/io.h>

/* Things in a book that a target may have no place for. */
enum {
    FK_FEATURE_EVENTS = 1 << 0,
    FK_FEATURE_BOXES = 1 << 1,
    FK_FEATURE_POINTS = 1 << 2,
    FK_FEATURE_MOVEMENT = 1 << 3,
    FK_FEATURE_FLIPS = 1 << 4,
    FK_FEATURE_INTRODUCTION = 1 << 5, /* Without it, baking splits such a clip in two. */
    FK_FEATURE_NEXT_CLIP = 1 << 6,
    FK_FEATURE_RULES = 1 << 7, /* A target that keeps these must keep introductions too. */
    FK_FEATURE_TICK = 1 << 8,
    FK_FEATURE_VALUES = 1 << 9,
    FK_FEATURE_FACINGS = 1 << 10,
    FK_FEATURE_LAYERS = 1 << 11,
    FK_FEATURE_STILLS = 1 << 12 /* drawings that no clip shows */
};

/* One packed book, on its way to the disk. */
typedef struct fk_export {
    const struct fk_writer *writer;
    const fk_book *book;
    const char *path; /* of the main file */
    const char *stem; /* the same without its extension */
    const fk_pack_options *options;
    fk_arena *arena; /* lasts for the export, and sets the error when it runs out */
    fk_outputs outputs;
    fk_pack_report *report;
    FK_LIST(struct fk_loss) losses;
} fk_export;

typedef struct fk_writer {
    const char *name;      /* as in --format */
    const char *title;     /* for messages, such as "JSON" */
    const char *extension; /* of the main file, without its dot; a list such as "atlas pack" */
    bool native;           /* The extension alone chooses it, and nothing is baked. */
    bool plain;            /* Its pages hold mirror images apart, so no drawing has a `mirror`. */
    bool turns;            /* whether it can show a drawing that is stored on its side */
    bool own_pages;        /* whether it lays out pictures itself, and so needs no packing */
    unsigned keeps;        /* the features that it can write; the others get a warning */
    fk_canvas_kind canvas;
    bool (*write)(fk_export *job);
} fk_writer;

/* An empty buffer for a file's content. */
fk_buffer fk_export_buffer(const fk_export *job);

/* Adds a file, as fk_outputs_add does, and frees `content`. A NULL path stands for a failure that
 * has been reported already. */
bool fk_export_add(fk_export *job, const char *path, fk_buffer *content, fk_recogniser *is_earlier);

/* Accepts a text file with FK_EXPORT_MARK in its first kilobyte. */
fk_recogniser fk_is_marked;

/* Gives "game.png" for page 0, and then "game-1.png" and so on. NULL when memory runs out. */
const char *fk_export_page_path(const fk_export *job, int page, const char *extension);

/* The same without the folder, for the main file to name. It is UTF-8 with no control character. */
const char *fk_export_page_name(const fk_export *job, int page, const char *extension);

/* Adds each page as a PNG, and looks for pages that a longer output has left. With a NULL
 * recogniser, the pages are signed and are known again by that. */
bool fk_export_pages(fk_export *job, fk_recogniser *is_earlier);

/* Adds one PNG in the same way. */
bool fk_export_image(fk_export *job, const char *path, const fk_page *image,
                     fk_recogniser *is_earlier);

/* Looks for left-over files of another extension, if the writer has one for each page. */
void fk_export_find_leftovers(fk_export *job, const char *extension, fk_recogniser *is_earlier);

/* Gives a name for each clip, for a target that cannot quote. Every ASCII character but letters,
 * digits and those in `allowed` becomes '_', and other alphabets stay. No two names are equal, even
 * if the case of ASCII letters is ignored. NULL when memory runs out. */
const char **fk_export_clip_names(const fk_export *job, const char *allowed);

/* Says how many bytes, from a place in a name, are ones that the target cannot take there. */
typedef size_t fk_name_fault(const char *name, size_t at);

/* Gives a name for a target that can take nearly any. Control characters become '_', and so do the
 * faults, if `fault` is not NULL. The name differs from all in `taken`, and is added to them. NULL
 * when memory runs out. */
const char *fk_export_plain_name(const fk_export *job, fk_names *taken, const char *name,
                                 fk_name_fault *fault);

/* The same for each clip. */
const char **fk_export_plain_clip_names(const fk_export *job, fk_names *taken,
                                        fk_name_fault *fault);

static inline double fk_milliseconds(fk_time time) {
    fk_time unit = FK_MILLISECOND;
    return (double)time / (double)unit;
}

/* Adds a rule for Make or Ninja, by which the main file depends on the inputs. */
bool fk_export_depfile(fk_export *job, const char *path, const fk_read_files *inputs);

#endif
