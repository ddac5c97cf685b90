/* One load in progress: its memory, limits, messages and images. */
#ifndef FK_DOCUMENT_LOADER_H
#define FK_DOCUMENT_LOADER_H

#include "book/builder.h"

#include <flickbook/load.h>

/* A decoded picture. It becomes a page if a drawing uses it. */
typedef struct fk_image {
    const char *name; /* the file that it came from */
    int width, height;
    uint8_t *pixels; /* RGBA with straight alpha, in rows with no gaps */

    fk_grid grid;    /* how it was first cut, if it was */
    fk_arena holder; /* owns the pixels, until the book takes them */
    int page;        /* FK_NONE until then */
    fk_names keys;   /* colours made clear, to the place of that copy in `keyed` */
    FK_LIST(struct fk_image *) keyed;
    struct fk_image *next_made; /* in the loader's list */
} fk_image;

typedef FK_LIST(const char *) fk_listing;

typedef struct fk_loader {
    fk_load_options options; /* with the limits' defaults filled in */
    fk_arena arena;          /* scratch, freed when the load ends; sets `error` when it runs out */
    fk_builder *builder;
    fk_error error;
    const char *path; /* the file being read, for messages */
    int line;         /* in it, or 0 */
    bool placed;      /* `error` already says where */
    bool foreseen;    /* `error` is the rehearsal's, and says all that there is to say */

    int64_t pixels; /* decoded so far */
    int64_t spent;  /* see fk_loader_spend */

    /* Many images can pass the limit together, so before a load decodes much it is rehearsed, once,
     * by a loader that is `measuring`: its images are counted, but have no pixels. */
    bool (*measure)(struct fk_loader *stand_in, const void *input); /* NULL for no rehearsal */
    const void *input;
    bool measuring;
    int64_t frames_measured;
    struct fk_loader *host; /* of a rehearsal, which keeps the list of files reported */

    fk_image *images;
    const char *root; /* the folder that a confined load stays in */
    bool on_disk;
    fk_names files_reported;
    fk_names source_names; /* files already read, to their place in `sources` */
    FK_LIST(const struct fk_source *) sources;
    fk_names folder_names; /* folders already listed, to their place in `listings` */
    FK_LIST(fk_listing) listings;
    FK_LIST(fk_book *) books; /* that sources have brought whole */
    int detours;              /* further paths by which a folder has been reached */
    int depth;                /* of files being read within one another */
} fk_loader;

/* The loader must stay where it is. Finish it even if starting fails. */
bool fk_loader_start(fk_loader *loader, const fk_load_options *options);
void fk_loader_finish(fk_loader *loader);

/* For `return fk_loader_fail(...)`. Say only what is wrong: the file and line are put before it. */
#define fk_loader_fail(loader, ...) fk_fail(&(loader)->error, FK_ERROR_INVALID, __VA_ARGS__)

void fk_loader_warn(fk_loader *loader, const char *format, ...) FK_PRINTF(2, 3);

/* Whether the last failure must end the load, as a missing file need not. */
static inline bool fk_loader_is_exhausted(const fk_loader *loader) {
    return loader->error.status == FK_ERROR_MEMORY || loader->error.status == FK_ERROR_LIMIT;
}

/* Passes on a failure of the builder's, if there is one, and says whether all is well. */
bool fk_loader_check_builder(fk_loader *loader);

/* Where messages point. Enter a file to read it; leaving it puts its name before any failure. */
typedef struct fk_location {
    const char *path;
    int line;
} fk_location;

fk_location fk_loader_enter(fk_loader *loader, const char *path);
bool fk_loader_leave(fk_loader *loader, fk_location outer, bool ok);

/* A few bytes of a file can repeat a name or a list many times. Whatever is copied in that way, and
 * has no limit of its own, is counted here first. */
bool fk_loader_spend(fk_loader *loader, int64_t bytes);

/* Zeroed items, or a string, in the loader's arena and counted as spent. NULL on failure. */
void *fk_loader_take(fk_loader *loader, size_t count, size_t size);
char *fk_loader_print(fk_loader *loader, const char *format, ...) FK_PRINTF(2, 3);

/* Counts `count` images of this size against the limits, for pixels that a reader needs only while
 * it works. Call it before taking the memory. */
bool fk_loader_admit(fk_loader *loader, int64_t width, int64_t height, int64_t count);

/* A clear image that the loader owns, or NULL if it is past the limits or memory runs out. */
fk_image *fk_loader_new_image(fk_loader *loader, int64_t width, int64_t height);

static inline uint8_t *fk_image_pixel(const fk_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

#endif
