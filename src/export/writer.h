/* What the writers of a packed book share. Each writer is one file, and one row of writers.def. */
#ifndef FK_EXPORT_WRITER_H
#define FK_EXPORT_WRITER_H

#include "system/output.h"

#include <flickbook/io.h>

/* One packed book, on its way to the disk. */
typedef struct fk_export {
    const struct fk_writer *writer;
    const fk_book *book;
    const char *path; /* of the main file */
    const char *stem; /* the same without its extension */
    const fk_pack_options *options;
    fk_arena *arena; /* lasts for the export, and sets the error when it runs out */
    fk_outputs outputs;
    int64_t bytes; /* in the files so far */
} fk_export;

typedef struct fk_writer {
    const char *title;     /* for messages, such as "JSON" */
    const char *extension; /* of the main file, without its dot */
    bool plain;            /* the target cannot mirror a picture, or take premultiplied pages */
    bool (*write)(fk_export *job);
} fk_writer;

/* An empty buffer for a file's content. */
fk_buffer fk_export_buffer(const fk_export *job);

/* Adds a file, as fk_outputs_add does, and frees `content`. A NULL path stands for a failure that
 * has been reported already. */
bool fk_export_add(fk_export *job, const char *path, fk_buffer *content, fk_recogniser *is_earlier);

/* Gives "game.png" for page 0, and then "game-1.png" and so on. NULL when memory runs out. */
const char *fk_export_page_path(const fk_export *job, int page, const char *extension);

/* Adds each page as a PNG, and looks for pages that a longer output has left. */
bool fk_export_pages(fk_export *job, fk_recogniser *is_earlier);

/* Looks for left-over files of another extension, if the writer has one for each page. */
void fk_export_find_leftovers(fk_export *job, const char *extension, fk_recogniser *is_earlier);

/* Things in a book that a target may have no place for. */
enum {
    FK_FEATURE_EVENTS = 1 << 0,
    FK_FEATURE_BOXES = 1 << 1,
    FK_FEATURE_POINTS = 1 << 2,
    FK_FEATURE_MOVEMENT = 1 << 3,
    FK_FEATURE_FLIPS = 1 << 4,
    FK_FEATURE_INTRODUCTION = 1 << 5,
    FK_FEATURE_NEXT_CLIP = 1 << 6,
    FK_FEATURE_RULES = 1 << 7,
    FK_FEATURE_TICK = 1 << 8,
    FK_FEATURE_VALUES = 1 << 9,
    FK_FEATURE_FACINGS = 1 << 10,
    FK_FEATURE_LAYERS = 1 << 11
};

/* Warns of each feature that the book has, except those that the target keeps. */
void fk_export_warn_of_features(const fk_export *job, unsigned kept);

/* Warns that the target cannot hold `what`, if `is_lost` says so for any clip. */
void fk_export_warn_of_loss(const fk_export *job, const char *what,
                            bool (*is_lost)(const void *user, int clip), const void *user);

/* Adds a rule for Make or Ninja, by which the main file depends on the inputs. */
bool fk_export_depfile(fk_export *job, const char *path, const fk_read_files *inputs);

#endif
