/** @file
 * Draws through an `SDL_Renderer`, with SDL2 (2.0.20 or later) or SDL3.
 *
 * This header is compiled against the game's own SDL. If both versions are installed, include the
 * one that you want before this header.
 *
 * Make these calls on the thread that renders. They follow the renderer's scale, viewport and
 * target, and they leave its state as it was. */
#ifndef FLICKBOOK_SDL_H
#define FLICKBOOK_SDL_H

#include "detail/texels.h"
#include "flickbook.h"

#include <string.h>

#ifndef SDL_MAJOR_VERSION
#if __has_include(<SDL.h>)
#include <SDL.h>
#elif __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#else
#include <SDL2/SDL.h>
#endif
#endif

/* SDL_RenderGeometryRaw took its colours in another type when it first appeared, in 2.0.18. */
#if !SDL_VERSION_ATLEAST(2, 0, 20)
#error "flickbook/sdl.h needs SDL 2.0.20 or later"
#endif

/** The textures of any number of books. Free it before you destroy its renderer. */
typedef struct fk_sdl fk_sdl;

/** Creates an fk_sdl, and uploads the pages of `book` unless that is NULL. It returns NULL on
 * failure. The caller frees the result with fk_sdl_free(). */
static inline fk_sdl *fk_sdl_create(SDL_Renderer *renderer, const fk_book *book, fk_error *error);

/** Frees an fk_sdl and the textures that it made. It does nothing if `gfx` is NULL. */
static inline void fk_sdl_free(fk_sdl *gfx);

/** Uploads another book, such as a layer of a paper doll or a book that has been reloaded. If the
 * call fails, it changes nothing.
 *
 * Adding the same book again uploads it again, which you need when SDL reports a lost device. A
 * part stands for its whole book, which is then uploaded only if it has not been added yet. */
static inline bool fk_sdl_add(fk_sdl *gfx, const fk_book *book, fk_error *error);

/** Destroys the textures that were made for a book. Call it when you free that book. Removing a
 * part does nothing, just as freeing a part does nothing. */
static inline void fk_sdl_remove(fk_sdl *gfx, const fk_book *book);

/** Returns the texture of a page, or NULL if it has none. Do not destroy a texture that `gfx` made.
 * It samples the nearest texel until you set another scale mode. */
static inline SDL_Texture *fk_sdl_texture(const fk_sdl *gfx, const fk_book *book, int page);

/** Draws a page from the game's own texture, which is usually done for a page with no pixels. The
 * texture must have the page's size. The game still owns it, and it is drawn in its own blend mode.
 * The call returns false if the book has not been added, or has no such page. */
static inline bool fk_sdl_set_texture(fk_sdl *gfx, const fk_book *book, int page,
                                      SDL_Texture *texture);

/** Returns the texture that a flash is drawn from, which is the page in white with its alpha kept.
 * It is made by this call or by the first flash, whichever comes first, and `gfx` owns it. If it
 * cannot be made, the call returns NULL and `SDL_GetError` says why. */
static inline SDL_Texture *fk_sdl_silhouette(fk_sdl *gfx, const fk_book *book, int page);

/** Works as fk_sdl_set_texture() does, but for the page's silhouette. A page with no pixels can
 * flash only after this call. */
static inline bool fk_sdl_set_silhouette(fk_sdl *gfx, const fk_book *book, int page,
                                         SDL_Texture *texture);

/** Draws a sprite. If its page has no texture, or SDL itself fails, the call returns false and
 * `SDL_GetError` says why. */
static inline bool fk_sdl_draw(fk_sdl *gfx, fk_sprite sprite, fk_place place);

/** Draws a batch, with one draw call for each run. It fails as fk_sdl_draw() does, and also
 * when fk_batch_mesh() fails. The batch keeps
 * its sprites until you clear it. */
static inline bool fk_sdl_draw_batch(fk_sdl *gfx, fk_batch *batch, fk_order order);

#include "detail/sdl_textures.h"

#include "detail/sdl_drawing.h"

#endif
