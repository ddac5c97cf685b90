/* Lists the files that some inputs stand for, with what each is and what it will be called. */
#ifndef FK_IMPORT_ASSETS_H
#define FK_IMPORT_ASSETS_H

#include "import/files.h"

/* In the order of loading: a file can read only those of its own kind or a later one. */
typedef enum fk_asset_kind {
    FK_ASSET_SCRIPT,   /* a .flick */
    FK_ASSET_OUTPUT,   /* in a folder, something that packing wrote */
    FK_ASSET_DOCUMENT, /* a file with clips of its own */
    FK_ASSET_IMAGE,    /* named as an input */
    FK_ASSET_FRAME,    /* an image in a folder */
    FK_ASSET_OTHER     /* a folder, or text that proved to be no atlas */
} fk_asset_kind;

typedef struct fk_asset {
    const char *path;
    const char *name; /* in a folder, its path from there without the extension; else NULL */
    fk_asset_kind kind;
    const fk_book *book; /* for the caller to fill in */
} fk_asset;

typedef struct fk_asset_set {
    const char *path;
    const char *name; /* of the file or folder: "hero" */
    bool is_folder;
    FK_LIST(fk_asset) assets;
} fk_asset_set;

/* The result is in the loader's arena. */
bool fk_assets_find(fk_loader *loader, const char *path, fk_asset_set *input);

/* A shell turns a wildcard into one input for each image. Where two or more from a folder are
 * numbered, all from there become one input: that folder, as if it held nothing else. */
bool fk_assets_join_frames(fk_arena *arena, fk_asset_set *inputs, int *count);

#endif
