/* The loader reaches files, on the disk or through the caller's fk_files, and reads them into
 * documents. A call that fails returns false or NULL, and leaves the reason in the context. */
#ifndef FK_IMPORT_LOADER_H
#define FK_IMPORT_LOADER_H

#include "import/format.h"

typedef FK_LIST(const char *) fk_strings;

/* What is in a folder, in natural order and without hidden names. */
typedef struct fk_listing {
    fk_strings names;
    struct fk_folded_name *folded; /* for patterns; NULL until one needs it */
    int input;                     /* the latest input that has reached it */
} fk_listing;

/* One loader serves all the inputs of a pack, so that they share files and listings. */
struct fk_loader {
    fk_context context;
    bool on_disk;
    fk_names document_paths; /* from a file that has been read to its place in `documents` */
    FK_LIST(const fk_document *) documents;
    fk_names listing_paths;
    FK_LIST(fk_listing *) listings;
    FK_LIST(fk_file) open_files;     /* which stay open until the load ends */
    FK_LIST(fk_book *) books;        /* which documents point into */
    FK_LIST(const fk_image *) uncut; /* images that nobody asked to cut or to keep whole */
    fk_names used_excludes;

    /* These start afresh for each input. */
    int input;
    const char *root;  /* the folder that a confined load stays in */
    fk_names reported; /* to `on_file` */
    int detours;       /* further paths by which a folder has been reached */
};

/* load.c */

/* A loader must not move once it has started. Finishing it gives `error` the reason if there is no
 * book, and returns the book. */
void fk_loader_start(fk_loader *loader, const fk_load_options *options);
fk_book *fk_loader_finish(fk_loader *loader, fk_book *book, fk_error *error);

/* Starts on an input, which has the limits to itself. A confined load stays in the input's folder.
 */
bool fk_loader_begin_input(fk_loader *loader, const char *path, bool may_be_folder);

/* What fk_load would build from this path. */
fk_document *fk_read_input(fk_loader *loader, const char *path, const fk_source_options *options);

/* Applies the options to what a reader made, and adds the default clips if they are wanted. */
fk_document *fk_apply_options(const fk_document *read, const fk_source_options *options,
                              bool default_clips);

/* files.c */

/* Fails with FK_ERROR_FILE if the file is not there. The message does not name it. */
bool fk_file_open(fk_loader *loader, const char *path, fk_file *file);
bool fk_file_open_standard_input(fk_loader *loader, fk_file *file);
void fk_file_close(fk_file *file);

/* Opens a file and makes it the one that messages name. If that succeeds, call fk_file_leave, which
 * closes the file and returns `ok`. */
bool fk_file_enter(fk_loader *loader, const char *path, fk_file *file);
bool fk_file_leave(fk_file *file, bool ok);

bool fk_file_exists(fk_loader *loader, const char *path);

/* One spelling for all the paths to a file. */
const char *fk_file_identity(fk_loader *loader, const char *path);

bool fk_loader_can_list(const fk_loader *loader);

/* If `path` is not a folder, this succeeds and sets `*listing` to NULL. */
bool fk_folder_list(fk_loader *loader, const char *path, fk_listing **listing);

/* Visits a folder and all that is under it. `name` is the path from that folder. It has the format
 * that its extension suggests, and for a folder that is NULL. Files of other kinds are skipped. */
typedef bool fk_folder_visitor(void *user, const char *path, const char *name,
                               const fk_format *format);
bool fk_folder_walk(fk_loader *loader, const char *path, const fk_listing *listing,
                    fk_folder_visitor *visit, void *user);

/* format.c */

/* Reads a file that is open and has been entered. */
fk_document *fk_read_open_file(const fk_file *file);

/* These read each file once, however often it is asked for. */
const fk_document *fk_read_file(fk_loader *loader, const char *path,
                                const fk_source_options *options);
const fk_document *fk_read_image(fk_loader *loader, const char *path);

/* loose.c */

/* Reads the images of a folder, or of a pattern such as "walk%d.png", whose one sequence becomes a
 * clip only with `name_pattern`. If `path` is neither, this succeeds and sets `*document` to NULL.
 */
bool fk_read_loose(fk_loader *loader, const char *path, bool name_pattern, fk_document **document);

/* Adds an image's frames to a loose document, under this name. Returns the image's own document. */
const fk_document *fk_add_loose_image(fk_loader *loader, fk_document *document, const char *path,
                                      const char *name);

/* assets.c */

/* A file of an asset folder that no other file there reads. */
typedef struct fk_asset {
    const char *path;
    const char *name;            /* its path from the folder, without the extension */
    const fk_document *document; /* NULL for an image, which has not been read yet */
} fk_asset;

/* Reads a folder as fk_load_assets does, and calls `use` with what it has in place of building a
 * book. The .flick at the path `flick` is left out. */
typedef bool fk_assets_user(void *user, fk_loader *loader, const fk_asset *assets, int count);
bool fk_use_assets(const char *folder, const char *flick, const fk_load_options *options,
                   fk_assets_user *use, void *user, fk_error *error);

/* The same, but it decodes every file, and leaves out a damaged one with a warning. */
bool fk_use_sound_assets(const char *folder, const char *flick, const fk_load_options *options,
                         fk_assets_user *use, void *user, fk_error *error);

/* hints.c */

/* Notes the images that `document` leaves whole, though the options did not say to. */
bool fk_note_uncut(fk_loader *loader, const fk_document *document,
                   const fk_source_options *options);

/* Warns of what the user probably did not mean: uncut strips, and a key or an exclusion that
 * matched nothing. The book is the one that the load has built, or NULL if it builds none. */
void fk_give_hints(fk_loader *loader, const fk_book *book);

/* flick.c and fkb.c */

fk_document *fk_read_flick(const fk_file *file);

/* Whether a line starts with the keyword. */
bool fk_flick_has_statement(const fk_file *file, const char *keyword);

/* The book exactly as it is stored, with its pages decoded. The caller frees it. */
fk_book *fk_read_fkb_whole(const fk_file *file);

#endif
