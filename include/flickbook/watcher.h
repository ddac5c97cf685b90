/* Live reloading. A watcher loads a book, and loads it again when one of its files is saved. It has
 * no thread of its own: all its work is done in fk_watcher_update. */
#ifndef FLICKBOOK_WATCHER_H
#define FLICKBOOK_WATCHER_H

#include "load.h"

FK_BEGIN_C

typedef struct fk_watcher fk_watcher;

/* These load as fk_load and fk_load_assets do, and fail when those do. They copy the paths and the
 * options, but what the options point to must outlive the watcher. Its callbacks hear of every
 * load. The caller frees the watcher with fk_watcher_free. */
FK_API fk_watcher *fk_watcher_create(const char *path, const fk_load_options *options,
                                     fk_error *error);
FK_API fk_watcher *fk_watcher_create_assets(const char *const *paths, int count,
                                            const fk_load_options *options, fk_error *error);

/* Frees the watcher and its books. NULL is allowed. */
FK_API void fk_watcher_free(fk_watcher *watcher);

/* The latest book that has loaded. The watcher owns it. */
FK_API const fk_book *fk_watcher_book(const fk_watcher *watcher);

typedef enum fk_reload {
    FK_RELOAD_NONE,
    FK_RELOAD_DONE,  /* There is a new book. The old one lives until the next update. */
    FK_RELOAD_FAILED /* The book stays, and `error` is set. It comes once for each broken save. */
} fk_reload;

/* Call it once a frame. It looks at a few of the files on the disk that the last load read or
 * looked for, and allocates nothing. When one has changed and the save has finished, it loads.
 * After FK_RELOAD_DONE, move players, outfits and textures over to fk_watcher_book. */
FK_API fk_reload fk_watcher_update(fk_watcher *watcher, fk_error *error);

/* Frees the new book and goes back to the old one, for a game that cannot use what has just been
 * loaded. It does nothing unless the latest update gave FK_RELOAD_DONE. */
FK_API void fk_watcher_revert(fk_watcher *watcher);

FK_END_C
#endif
