/* Part of sdl.h, which declares all that is public: keeping each book's textures. */
#ifndef FLICKBOOK_DETAIL_SDL_TEXTURES_H
#define FLICKBOOK_DETAIL_SDL_TEXTURES_H

#if SDL_MAJOR_VERSION >= 3
#define FK_SDL_OK(call) (call)
#define FK_SDL_NEAREST SDL_SCALEMODE_NEAREST
#else
#define FK_SDL_OK(call) ((call) == 0)
#define FK_SDL_NEAREST SDL_ScaleModeNearest
#endif

typedef struct fk_sdl_image {
    SDL_Texture *texture;
    bool owned;
} fk_sdl_image;

typedef struct fk_sdl_page {
    fk_sdl_image picture, silhouette;
} fk_sdl_page;

typedef struct fk_sdl_book {
    struct fk_sdl_book *next;
    const fk_book *book; /* only ever compared, so it may be freed first */
    fk_sdl_page *pages;
    int page_count;
} fk_sdl_book;

struct fk_sdl {
    SDL_Renderer *renderer;
    bool software;
    fk_sdl_book *books;
    void *colours; /* for SDL3, which wants each vertex's as floats */
    int colour_capacity;
};

/* Copies the reason, because a later SDL call may replace it. */
static inline void fk_sdl_report(fk_error *error, fk_status status, const char *reason) {
    if (!error)
        return;
    error->status = status;
    SDL_snprintf(error->message, sizeof error->message, "cannot make textures: %s", reason);
}

static inline void *fk_sdl_allocate(size_t count, size_t size, fk_error *error) {
    void *memory = SDL_calloc(count, size);
    if (!memory)
        fk_sdl_report(error, FK_ERROR_MEMORY, "out of memory");
    return memory;
}

static inline bool fk_sdl_upload(SDL_Renderer *renderer, const fk_book *book, int number,
                                 bool silhouette, fk_sdl_image *into, fk_error *error) {
    const fk_page *page = fk_page_get(book, number);
    uint8_t *rgba =
        (uint8_t *)fk_sdl_allocate((size_t)page->height, 4 * (size_t)page->width, error);
    bool made = rgba && fk_page_texels(book, number, silhouette, rgba, error);
    if (made) {
        into->owned = true;
        into->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                          SDL_TEXTUREACCESS_STATIC, page->width, page->height);
        made = into->texture &&
               FK_SDL_OK(SDL_UpdateTexture(into->texture, NULL, rgba, 4 * page->width)) &&
               FK_SDL_OK(SDL_SetTextureBlendMode(into->texture, SDL_BLENDMODE_BLEND)) &&
               FK_SDL_OK(SDL_SetTextureScaleMode(into->texture, FK_SDL_NEAREST));
        if (!made)
            fk_sdl_report(error, FK_ERROR_INVALID, SDL_GetError());
    }
    SDL_free(rgba);
    return made;
}

/* Destroys the texture that was there, unless it is the game's. */
static inline void fk_sdl_replace(fk_sdl_image *image, SDL_Texture *texture) {
    if (image->texture == texture)
        return;
    if (image->owned && image->texture)
        SDL_DestroyTexture(image->texture);
    image->texture = texture;
    image->owned = false;
}

static inline void fk_sdl_release_book(fk_sdl_book *held) {
    for (int i = 0; i < held->page_count; i++) {
        fk_sdl_replace(&held->pages[i].picture, NULL);
        fk_sdl_replace(&held->pages[i].silhouette, NULL);
    }
    SDL_free(held);
}

static inline const fk_sdl_book *fk_sdl_find_book(const fk_sdl *gfx, const fk_book *book) {
    const fk_book *whole = book ? fk_book_whole(book) : NULL;
    const fk_sdl_book *held = gfx->books;
    while (held && held->book != whole)
        held = held->next;
    return held;
}

static inline fk_sdl_page *fk_sdl_find_page(const fk_sdl *gfx, const fk_book *book, int page) {
    const fk_sdl_book *held = fk_sdl_find_book(gfx, book);
    return held && page >= 0 && page < held->page_count ? &held->pages[page] : NULL;
}

static inline bool fk_sdl_add(fk_sdl *gfx, const fk_book *book, fk_error *error) {
    if (book != fk_book_whole(book) && fk_sdl_find_book(gfx, book))
        return true;
    book = fk_book_whole(book);
    int count = fk_page_count(book);
    size_t size = sizeof(fk_sdl_book) + (size_t)count * sizeof(fk_sdl_page);
    fk_sdl_book *held = (fk_sdl_book *)fk_sdl_allocate(1, size, error);
    if (!held)
        return false;
    held->book = book;
    held->pages = (fk_sdl_page *)(void *)(held + 1);
    held->page_count = count;
    for (int i = 0; i < count; i++) {
        if (fk_page_get(book, i)->pixels &&
            !fk_sdl_upload(gfx->renderer, book, i, false, &held->pages[i].picture, error)) {
            fk_sdl_release_book(held);
            return false;
        }
    }
    fk_sdl_remove(gfx, book);
    held->next = gfx->books;
    gfx->books = held;
    return true;
}

static inline void fk_sdl_remove(fk_sdl *gfx, const fk_book *book) {
    fk_sdl_book **link = &gfx->books;
    while (*link && (*link)->book != book)
        link = &(*link)->next;
    fk_sdl_book *held = *link;
    if (held) {
        *link = held->next;
        fk_sdl_release_book(held);
    }
}

static inline bool fk_sdl_is_software(SDL_Renderer *renderer) {
#if SDL_MAJOR_VERSION >= 3
    const char *name = SDL_GetRendererName(renderer);
    return name && SDL_strcmp(name, SDL_SOFTWARE_RENDERER) == 0;
#else
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE);
#endif
}

static inline fk_sdl *fk_sdl_create(SDL_Renderer *renderer, const fk_book *book, fk_error *error) {
    if (!renderer) {
        fk_sdl_report(error, FK_ERROR_INVALID, "there is no renderer");
        return NULL;
    }
    fk_sdl *gfx = (fk_sdl *)fk_sdl_allocate(1, sizeof *gfx, error);
    if (!gfx)
        return NULL;
    gfx->renderer = renderer;
    gfx->software = fk_sdl_is_software(renderer);
    if (!book || fk_sdl_add(gfx, book, error))
        return gfx;
    SDL_free(gfx);
    return NULL;
}

static inline void fk_sdl_free(fk_sdl *gfx) {
    if (!gfx)
        return;
    while (gfx->books)
        fk_sdl_remove(gfx, gfx->books->book);
    SDL_free(gfx->colours);
    SDL_free(gfx);
}

static inline SDL_Texture *fk_sdl_texture(const fk_sdl *gfx, const fk_book *book, int page) {
    const fk_sdl_page *found = fk_sdl_find_page(gfx, book, page);
    return found ? found->picture.texture : NULL;
}

static inline bool fk_sdl_set_texture(fk_sdl *gfx, const fk_book *book, int page,
                                      SDL_Texture *texture) {
    fk_sdl_page *found = fk_sdl_find_page(gfx, book, page);
    if (found)
        fk_sdl_replace(&found->picture, texture);
    return found != NULL;
}

static inline SDL_Texture *fk_sdl_silhouette(fk_sdl *gfx, const fk_book *book, int page) {
    fk_sdl_page *found = fk_sdl_find_page(gfx, book, page);
    if (found && found->silhouette.texture)
        return found->silhouette.texture;
    if (!found || !fk_page_get(book, page)->pixels) {
        SDL_SetError("page %d has no silhouette: see fk_sdl_add and fk_sdl_set_silhouette", page);
        return NULL;
    }
    fk_error error;
    if (!fk_sdl_upload(gfx->renderer, book, page, true, &found->silhouette, &error)) {
        fk_sdl_replace(&found->silhouette, NULL);
        SDL_SetError("%s", error.message);
    }
    return found->silhouette.texture;
}

static inline bool fk_sdl_set_silhouette(fk_sdl *gfx, const fk_book *book, int page,
                                         SDL_Texture *texture) {
    fk_sdl_page *found = fk_sdl_find_page(gfx, book, page);
    if (found)
        fk_sdl_replace(&found->silhouette, texture);
    return found != NULL;
}

#endif
