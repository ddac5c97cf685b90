/* Draws through an SDL_Renderer, of SDL2 (2.0.20 or later) or SDL3. It is compiled against the
 * game's own SDL: where both are installed, include the one that you mean first.
 *
 * Make these calls on the thread that renders. They leave the renderer's state as it was, and
 * follow its scale, viewport and target. */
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

/* The textures of any number of books. Free it before its renderer. */
typedef struct fk_sdl fk_sdl;

/* Uploads `book`, unless that is NULL. The caller frees the result; fk_sdl_free allows NULL. */
static inline fk_sdl *fk_sdl_create(SDL_Renderer *renderer, const fk_book *book, fk_error *error);
static inline void fk_sdl_free(fk_sdl *gfx);

/* Uploads another book: a paper doll's layer, or one just reloaded. Adding a book again uploads it
 * afresh, as is needed when SDL reports a lost device. A failure changes nothing. A part
 * stands for its whole book, which is uploaded only if it is not here yet. */
static inline bool fk_sdl_add(fk_sdl *gfx, const fk_book *book, fk_error *error);

/* Destroys the textures made for a book. Call it when you free that book. Removing a part does
 * nothing, as freeing one does nothing. */
static inline void fk_sdl_remove(fk_sdl *gfx, const fk_book *book);

/* A page's texture, or NULL. It samples the nearest texel until you set another scale mode. */
static inline SDL_Texture *fk_sdl_texture(const fk_sdl *gfx, const fk_book *book, int page);

/* Draws a page, usually one with no pixels, from a texture of the same size that stays the game's,
 * in that texture's own blend mode. False if the book has not been added or lacks the page. */
static inline bool fk_sdl_set_texture(fk_sdl *gfx, const fk_book *book, int page,
                                      SDL_Texture *texture);

/* The texture that a flash is drawn from: the page in white, with its alpha. The first flash makes
 * it, unless this call has done so. It is NULL, and SDL_GetError says why, if it cannot be made. */
static inline SDL_Texture *fk_sdl_silhouette(fk_sdl *gfx, const fk_book *book, int page);

/* A page with no pixels can flash only if the game lends its silhouette too. This works as
 * fk_sdl_set_texture does. */
static inline bool fk_sdl_set_silhouette(fk_sdl *gfx, const fk_book *book, int page,
                                         SDL_Texture *texture);

/* These fail, and SDL_GetError says why, if a page has no texture or SDL itself fails. A batch
 * takes one call for each run, and stays as it is until you clear it. */
static inline bool fk_sdl_draw(fk_sdl *gfx, fk_sprite sprite, fk_place place);
static inline bool fk_sdl_draw_batch(fk_sdl *gfx, fk_batch *batch, fk_order order);

#include "detail/sdl_textures.h"

#include "detail/sdl_drawing.h"

#endif
