/* What all the documents of one load share: memory, limits, and the place that messages name. */
#ifndef FK_DOCUMENT_CONTEXT_H
#define FK_DOCUMENT_CONTEXT_H

#include "base/names.h"

#include <flickbook/load.h>

typedef struct fk_location {
    const char *path;
    int line; /* 0 stands for the file as a whole */
} fk_location;

typedef struct fk_context fk_context;
typedef struct fk_image fk_image;

/* How a sheet is to be cut: by a grid, else into separate pictures, else not at all. */
typedef struct fk_sheet_cuts {
    fk_grid grid;
    const fk_area *pictures;
    int picture_count;
} fk_sheet_cuts;

/* An image that a key was applied to, and the line or the input that asked for it. */
typedef struct fk_keyed_image {
    const fk_image *image;
    fk_colour key;
    fk_location location;
} fk_keyed_image;

struct fk_context {
    fk_load_options options; /* with the default limits filled in */
    fk_arena arena;          /* holds the documents, and sets `error` when it runs out */
    fk_error error;
    fk_location at; /* what is being read */
    bool located;   /* whether `error` already names its file */
    int64_t pixels; /* that the images so far will take to decode */
    int64_t spent;  /* see fk_context_spend */
    FK_LIST(struct fk_image_set *) image_sets;
    FK_LIST(const struct fk_filter *) palettes; /* fk_palette_filter makes each only once. */
    fk_names palette_names;
    FK_LIST(fk_keyed_image) keyed_images;

    /* Finds the cuts of a decoded image. It is called only if a source's options ask to guess. */
    bool (*guess_cuts)(fk_context *context, const fk_image *image, fk_sheet_cuts *cuts);
};

/* A context must not move once it has started. `options` may be NULL. */
void fk_context_start(fk_context *context, const fk_load_options *options);
void fk_context_free(fk_context *context);

/* For `return fk_invalid(...)`. Say only what is wrong, since the file and line are added later. */
#define fk_invalid(context, ...) fk_fail(&(context)->error, FK_ERROR_INVALID, __VA_ARGS__)
#define fk_past_limit(context, ...) fk_fail(&(context)->error, FK_ERROR_LIMIT, __VA_ARGS__)

/* Whether the last failure must end the load. A missing file, for example, need not. */
static inline bool fk_context_is_exhausted(const fk_context *context) {
    return context->error.status == FK_ERROR_MEMORY || context->error.status == FK_ERROR_LIMIT;
}

/* Enter a file before reading it. Leaving returns `ok`, and puts the file's name before a failure.
 */
fk_location fk_context_enter(fk_context *context, const char *path);
bool fk_context_leave(fk_context *context, fk_location outer, bool ok);

/* Lets the load go on after a failure, unless memory has run out. */
bool fk_context_forget_failure(fk_context *context);

/* How a message names another line: "line 3", or "line 3 of moves.flick" in another file. */
typedef struct fk_line_name {
    char text[256];
} fk_line_name;

fk_line_name fk_context_name_line(const fk_context *context, fk_location line);

/* The current file and line are put before the message. */
void fk_context_warn(fk_context *context, fk_warning kind, const char *format, ...) FK_PRINTF(3, 4);

/* The warnings that a file has had, so that it does not get the same one for every frame. */
typedef struct fk_warned {
    const char *formats[16];
    int count;
} fk_warned;

void fk_context_warn_once(fk_context *context, fk_warned *warned, fk_warning kind,
                          const char *format, ...) FK_PRINTF(4, 5);

/* A few bytes of a file can repeat a name or a list many times. Whatever is copied in that way, and
 * has no limit of its own, is counted here first. */
bool fk_context_spend(fk_context *context, int64_t bytes);

/* These allocate zeroed items or a string, and count them with fk_context_spend. They return NULL
 * on failure. */
void *fk_context_take(fk_context *context, int count, size_t size);
char *fk_context_print(fk_context *context, const char *format, ...) FK_PRINTF(2, 3);

/* Counts `count` images of this size against the limits. */
bool fk_context_admit_pixels(fk_context *context, int64_t width, int64_t height, int64_t count);

/* Fails if a document of `count` frames would be past the limit. */
bool fk_context_admit_frames(fk_context *context, int64_t count);

#endif
