/** @file
 * Draws through raylib.
 *
 * This header is compiled against the game's own copy of raylib. Make these calls on the thread
 * that draws, while the window is open. Sprites join raylib's own batch, so they follow its
 * cameras, shaders and render textures. */
#ifndef FLICKBOOK_RAYLIB_H
#define FLICKBOOK_RAYLIB_H

#include "detail/texels.h"
#include "flickbook.h"

#include <raylib.h>
#include <rlgl.h>
#include <stdio.h>

/** The textures of one whole book, which serve all of its parts. */
typedef struct fk_raylib {
    const fk_book *book; /**< The whole book. */
    int page_count;      /**< The length of `textures` and of `silhouettes`. */

    /** The texture of each page. For a page with no pixels, put the game's own texture here. The
     * game still owns that texture. */
    Texture2D *textures;

    /** The silhouette of each page: see fk_raylib_silhouette(). For a page with no pixels, put the
     * game's own silhouette here in the same way. */
    Texture2D *silhouettes;
} fk_raylib;

/** Uploads the pages of a book, or returns NULL on failure. Each whole book needs its own
 * fk_raylib, which the caller frees with fk_raylib_free(). If a page is larger than the GPU allows,
 * the call fails with FK_ERROR_LIMIT. */
static inline fk_raylib *fk_raylib_create(const fk_book *book, fk_error *error);

/** Frees an fk_raylib and the textures that it made. Call it before you free the book. It does
 * nothing if `gfx` is NULL. */
static inline void fk_raylib_free(fk_raylib *gfx);

/** Returns the texture that a flash is drawn from, which is the page in white with its alpha kept.
 * It is made by this call or by the first flash, whichever comes first, and `gfx` owns it. Give it
 * the same filter as the page's texture. Its `id` is 0 if the book has no such page, or if the
 * texture cannot be made. */
static inline Texture2D fk_raylib_silhouette(const fk_raylib *gfx, int page);

/** Draws a sprite. It returns false if the sprite belongs to another book, or if its page lacks a
 * texture that it needs. After FK_BLEND_ADD, or after a flash that is less than full, raylib is
 * left in its default blend mode. */
static inline bool fk_raylib_draw(const fk_raylib *gfx, fk_sprite sprite, fk_place place);

#include "detail/raylib_adapter.h"

#endif
