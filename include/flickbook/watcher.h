/** @file
 * A watcher loads a book, and loads it again when one of its files is saved.
 *
 * A watcher has no thread of its own, and does all of its work in fk_watcher_update(). Only one
 * thread at a time may use a watcher. Other threads may use its book for as long as the book lives.
 */
#ifndef FLICKBOOK_WATCHER_H
#define FLICKBOOK_WATCHER_H

#include "load.h"

FK_BEGIN_C

/** A book, together with the files that it was loaded from. */
typedef struct fk_watcher fk_watcher;

/** Loads a book as fk_load() does, and starts watching its files. It returns NULL if the load
 * fails. The caller frees the watcher with fk_watcher_free().
 *
 * The path and the options are copied, but whatever the options point to must outlive the watcher.
 * Their callbacks are called for every load, except for `on_layer`, which is never called. */
FK_API fk_watcher *fk_watcher_create(const char *path, const fk_load_options *options,
                                     fk_error *error);

/** Works as fk_watcher_create() does, but loads as fk_load_assets() does. */
FK_API fk_watcher *fk_watcher_create_assets(const char *const *paths, int count,
                                            const fk_load_options *options, fk_error *error);

/** Frees a watcher and its books. It does nothing if `watcher` is NULL. */
FK_API void fk_watcher_free(fk_watcher *watcher);

/** Returns the latest book that loaded successfully. The watcher owns it, so do not free it. */
FK_API const fk_book *fk_watcher_book(const fk_watcher *watcher);

/** The result of fk_watcher_update(). */
typedef enum fk_reload {
    FK_RELOAD_NONE, /**< There is nothing new. */
    FK_RELOAD_DONE, /**< There is a new book. The old book stays valid until the next update. */

    /** The files could not be loaded, so the book stays and `error` is set. This is reported once
     * for each broken save. */
    FK_RELOAD_FAILED
} fk_reload;

/** Checks for changed files, and loads the book again when a save has finished. Call it once in
 * each frame.
 *
 * Each call looks at a few of the files on the disk that the last load read or looked for. It
 * allocates only when it loads. After FK_RELOAD_DONE, move your players, outfits and textures over
 * to fk_watcher_book() before the next update. */
FK_API fk_reload fk_watcher_update(fk_watcher *watcher, fk_error *error);

/** Frees the new book and goes back to the old one. Call it if the game cannot use the book that
 * has just been loaded. It does nothing unless the latest update returned FK_RELOAD_DONE. */
FK_API void fk_watcher_revert(fk_watcher *watcher);

FK_END_C
#endif
