/* Writes a set of files so that nothing is lost. Every file that Flickbook writes goes through
 * here.
 *
 * - The files are written under temporary names, and take their own only when all are complete.
 *   A failure or Ctrl-C leaves the old files whole, and no temporary ones or new folders.
 * - Two sets that are written at once are never mixed.
 * - A file is replaced only if it is an earlier output, and an input is never replaced.
 * - A symbolic link is written through. */
#ifndef FK_SYSTEM_OUTPUT_H
#define FK_SYSTEM_OUTPUT_H

#include "base/names.h"
#include "system/interrupts.h"

/* The files and folders that a job has read. Only the arena needs to be started, and freed. */
typedef struct fk_read_files {
    fk_arena arena;
    FK_LIST(const char *) paths;
    fk_names ids;
    bool failed; /* memory ran out, so some may be missing */
} fk_read_files;

/* This fits fk_load_options.on_file, with an fk_read_files as its `user`. */
void fk_read_files_note(void *user, const char *path);

/* Fails if the output is one of the inputs, under any name. */
bool fk_read_files_spare(const fk_read_files *inputs, const char *output, fk_error *error);

/* A file that is in the way of an output. */
typedef struct fk_old_file {
    const char *path;
    const char *bytes; /* followed by a NUL */
    size_t size;
    fk_arena *arena; /* for the recogniser's own use */
} fk_old_file;

/* Reads a file, or the first 256 MiB of it. `bytes` is NULL, with errno set, if that fails. */
fk_old_file fk_old_file_read(fk_arena *arena, const char *path);

/* Each file that is written for another engine holds these words. A text has them within the reach
 * of its start, and a PNG within that of its end. */
#define FK_EXPORT_MARK "Exported by Flickbook"
enum { FK_EXPORT_MARK_REACH = 1024 };

/* Says whether a file has the mark. It reads only the two ends, and is false if that fails. */
bool fk_has_export_mark(const char *path);

/* Says whether a file is an earlier output, of the same kind as the new one. */
typedef bool fk_recogniser(const fk_old_file *old);

typedef struct fk_outputs {
    fk_arena arena; /* may be used for paths, and sets the error when it runs out */

    /* The caller may set these after the start. */
    bool force; /* replaces files that are not earlier outputs */
    const fk_read_files *inputs;
    fk_listener listener; /* hears of leftovers */

    FK_LIST(struct fk_staged) staged;
    fk_names targets;
    FK_LIST(const char *) new_folders;
    FK_LIST(const char *) leftovers;
    bool failed; /* memory ran out in the search for leftovers */
    fk_interrupts interrupts;
} fk_outputs;

fk_outputs fk_outputs_start(const fk_allocator *allocator, fk_error *error);

/* Adds a file, and makes the folders on the way to it. It fails if `content` has. An old file may
 * be replaced if it is empty, equal to the new one, or known to `is_earlier`, which may be NULL. */
bool fk_outputs_add(fk_outputs *outputs, const char *path, const fk_buffer *content,
                    fk_recogniser *is_earlier);

/* Call this after adding the files, with a path that a longer output would have had. If an earlier
 * output is there, it returns true, and the finish warns of it. */
bool fk_outputs_find_leftover(fk_outputs *outputs, const char *path, fk_recogniser *is_earlier);

/* Renames the files if `ok`, and otherwise removes them. It frees `outputs`, and says whether all
 * went well. */
bool fk_outputs_finish(fk_outputs *outputs, bool ok);

#endif
