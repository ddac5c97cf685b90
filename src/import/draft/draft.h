/* Drafting a .flick. For a folder, each file becomes an entry, and then each step below fills in
 * its part of the entries. A step that fails leaves the reason in the context. */
#ifndef FK_IMPORT_DRAFT_DRAFT_H
#define FK_IMPORT_DRAFT_DRAFT_H

#include "import/loader.h"
#include "import/sheet/guess.h"

typedef enum fk_entry_role {
    FK_ROLE_IMAGE,     /* one still image, which is a sheet if it has a grid */
    FK_ROLE_FRAMES,    /* the first of some numbered images, which stands for them all */
    FK_ROLE_ANIMATION, /* a file with frames of its own */
    FK_ROLE_NONE       /* a later frame, a copy, or a .flick, which gets no line */
} fk_entry_role;

/* Images whose names differ only in a number. They may be frames, or separate strips. */
typedef struct fk_numbered {
    struct fk_entry **members;
    int count;
    const char *name;    /* without the number */
    const char *pattern; /* from the folder: "hero/run%d.png" */
    int *places;         /* of the members among its matches; NULL if it matches only them */
    bool same_size;
} fk_numbered;

typedef struct fk_entry {
    fk_entry_role role;
    const char *path;
    const char *file, *stem; /* from the folder, with and without the extension */
    const fk_document *document;
    fk_image *image; /* of its first frame; NULL unless it is an image file */
    fk_numbered *numbered;

    fk_source_options options;
    bool is_scenery;  /* a background or a tile set */
    const char *name; /* of its clip, or what its clips' names start with */
    const char *note; /* a doubt, for a comment */

    /* Only grids.c uses the fields from here on. */
    fk_survey *survey;
    FK_LIST(fk_candidate) candidates;
    double lead; /* of the chosen grid's score over the next best */
    fk_grid runner_up;
    bool is_settled; /* numbered, and known not to be a strip */
} fk_entry;

typedef struct fk_draft {
    fk_loader *loader;
    fk_context *context;
    fk_arena *arena;
    fk_source_options stated; /* by the user */
    const char *title;        /* the folder's own name */
    const char *from_flick;   /* the way to the folder, which ends in a slash or is empty */
    fk_entry *entries, *end;
} fk_draft;

/* The steps, in order. */
bool fk_draft_find_numbered(fk_draft *draft);
bool fk_draft_grids(fk_draft *draft);
bool fk_draft_names(fk_draft *draft);
void fk_draft_pivots(fk_draft *draft);
bool fk_draft_write(fk_draft *draft, fk_buffer *out);

/* Makes the members one entry of frames, if a pattern can name them. */
bool fk_draft_join_frames(fk_draft *draft, fk_numbered *numbered);

/* Warns of a doubt, and keeps it for a comment. */
bool fk_draft_doubt(fk_draft *draft, fk_entry *entry, const char *format, ...) FK_PRINTF(3, 4);

/* How many cells an image has each way. One with no grid has one, which is all of it. */
fk_grid fk_entry_grid(const fk_entry *entry, int *columns, int *rows);

static inline fk_page fk_entry_page(const fk_entry *entry) {
    const fk_image *image = entry->image;
    return (fk_page){.width = image->width, .height = image->height, .pixels = image->pixels};
}

/* Whether two paths have the same folder. */
bool fk_draft_same_folder(const char *a, const char *b);

/* sheet.c */

bool fk_draft_sheet(const char *path, const char *from_flick, const fk_load_options *options,
                    fk_buffer *out, fk_error *error);

/* Keys an evident opaque background, unless there is a key. Returns true if it has found only a
 * doubtful one, which it leaves in `options->key` unused. */
bool fk_draft_key(const fk_page *page, fk_source_options *options);

#endif
