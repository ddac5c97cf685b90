/* The state of a load of many inputs. find_assets.c finds the files, read_assets.c reads them, and
 * assets.c joins them into a book. */
#ifndef FK_IMPORT_ASSETS_H
#define FK_IMPORT_ASSETS_H

#include "import/loader.h"

/* Assets are read in this order, since a file can refer only to its own kind or a later one. */
typedef enum asset_kind {
    FLICK,
    INCLUDER,  /* a .flick whose sources all come from those that it includes */
    SHARED,    /* a .flick with no source, which only makes sense inside another */
    PACKED,    /* in a folder, something that packing wrote */
    ANIMATED,  /* a file with clips of its own */
    IMAGE,     /* named as an input */
    FRAME,     /* an image in a folder */
    LATE_FILE, /* These two are in a folder, and are of kinds that version 1.0.0 passed over. */
    LATE_FRAME,
    OTHER /* a folder, or text that proved to be no atlas */
} asset_kind;

typedef struct asset {
    const char *path;
    const char *name; /* in a folder, its path from there without the extension; otherwise NULL */
    asset_kind kind;
    bool may_be_game_data; /* text in a folder that is not plainly an atlas */
    fk_document *document;
} asset;

typedef struct input {
    const char *path;
    const char *name; /* of the file or folder: "hero" */
    bool is_folder;
    FK_LIST(asset) assets;
} input;

typedef struct part {
    fk_document *document;
    const char *prefix, *path;
} part;

typedef struct collection {
    fk_loader loader;
    fk_context *context;
    fk_arena *arena;
    fk_load_options caller; /* The loader's own callbacks come here first. */
    const char *output;     /* The book or the draft will be written here. It may be NULL. */
    FK_LIST(input) inputs;
    FK_LIST(part) parts;
    int first_late; /* among the parts */
    const asset *reading;
    int asset_count, assets_read;
    fk_names claimed, reported; /* the identities of files that another reads, and of all */
    fk_strings claims;          /* those that the latest file has added */
    bool late_claims_images;    /* See fk_assets_read_late. */
    bool skips_damaged;         /* See fk_use_sound_assets. */
    bool warned_of_exports;
    bool out_of_memory; /* in a call that cannot fail */
} collection;

/* A collection must not move once it has started. */
void fk_assets_start(collection *c, const char *output, const fk_load_options *options);

/* Fills `inputs` with the files under these paths, each with its kind. */
bool fk_assets_find(collection *c, const char *const *paths, int count);

/* Gives a document to each asset of a kind before FRAME, unless another has claimed it. */
bool fk_assets_read(collection *c);

/* The same for one LATE_FILE, which gets no document if it is damaged or holds no animation. With
 * `claim_images`, the images that it shows are not also taken by themselves. */
bool fk_assets_read_late(collection *c, const input *in, asset *file, bool claim_images);

/* Reports progress, and makes this the file that any claims belong to. */
void fk_assets_begin_file(collection *c, const asset *file);
bool fk_assets_is_claimed(collection *c, const asset *file);

/* Finds damage to the pixels while the file can still be left out. Fails if there is no document.
 */
bool fk_assets_decode(const fk_document *document);

/* Turns the latest failure into a warning that names its file. */
bool fk_assets_leave_out(collection *c);

/* Tells the caller of a file that is passed over. */
void fk_assets_note_left_out(collection *c, const asset *file);

#endif
