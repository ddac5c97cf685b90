/* The bodies of the calls in raylib.h, which includes this file. No other name here is public. */
#ifndef FLICKBOOK_DETAIL_RAYLIB_ADAPTER_H
#define FLICKBOOK_DETAIL_RAYLIB_ADAPTER_H

static inline void fk_raylib_free(fk_raylib *gfx) {
    for (int i = 0; gfx && i < gfx->page_count; i++) {
        if (!fk_page_get(gfx->book, i)->pixels)
            continue;
        if (gfx->textures[i].id)
            UnloadTexture(gfx->textures[i]);
        if (gfx->silhouettes[i].id)
            UnloadTexture(gfx->silhouettes[i]);
    }
    MemFree(gfx);
}

/* The texture's id is 0 on failure. */
static inline Texture2D fk_raylib_upload(const fk_book *book, int number, bool silhouette) {
    const fk_page *page = fk_page_get(book, number);
    size_t size = (size_t)page->width * (size_t)page->height * 4;
    Image image = {size <= INT32_MAX ? MemAlloc((unsigned)size) : NULL, page->width, page->height,
                   1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    Texture2D texture = {0, 0, 0, 0, 0};
    if (image.data && fk_page_texels(book, number, silhouette, (uint8_t *)image.data, NULL))
        texture = LoadTextureFromImage(image);
    MemFree(image.data);
    return texture;
}

/* When OpenGL refuses a texture, raylib still gives it an id, and it draws black.
 * raylib does not tell the GPU's limit either, but a framebuffer is complete only if its texture is
 * real. The test disturbs the render target, so sizes that any GPU holds are spared it. OpenGL 1.1
 * and raylib's software renderer, whose version numbers are below 2, cannot be tested in this way.
 */
static inline bool fk_raylib_gpu_holds(Texture2D texture) {
    if ((texture.width <= 2048 && texture.height <= 2048) || rlGetVersion() < 2)
        return true;
#if RAYLIB_VERSION_MAJOR * 100 + RAYLIB_VERSION_MINOR > 500
    unsigned target = rlGetActiveFramebuffer(), probe = rlLoadFramebuffer();
#else
    unsigned target = 0, probe = rlLoadFramebuffer(texture.width, texture.height);
#endif
    if (!probe)
        return true;
    rlFramebufferAttach(probe, texture.id, RL_ATTACHMENT_COLOR_CHANNEL0, RL_ATTACHMENT_TEXTURE2D,
                        0);
    bool complete = rlFramebufferComplete(probe);
    rlUnloadFramebuffer(probe);
    rlEnableFramebuffer(target);
    return complete;
}

static inline fk_raylib *fk_raylib_fail(fk_raylib *gfx, fk_error *error, fk_status status,
                                        const char *reason) {
    fk_raylib_free(gfx);
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "cannot make textures: %s", reason);
    }
    return NULL;
}

static inline fk_raylib *fk_raylib_create(const fk_book *book, fk_error *error) {
    if (!IsWindowReady())
        return fk_raylib_fail(NULL, error, FK_ERROR_INVALID, "there is no window");
    int count = fk_page_count(book);
    size_t size = sizeof(fk_raylib) + 2 * (size_t)count * sizeof(Texture2D);
    fk_raylib *gfx = (fk_raylib *)MemAlloc((unsigned)size); /* zeroed */
    if (!gfx)
        return fk_raylib_fail(NULL, error, FK_ERROR_MEMORY, "out of memory");
    gfx->book = fk_book_whole(book);
    gfx->page_count = count;
    gfx->textures = (Texture2D *)(void *)(gfx + 1);
    gfx->silhouettes = gfx->textures + count;
    for (int i = 0; i < count; i++) {
        if (!fk_page_get(book, i)->pixels)
            continue;
        gfx->textures[i] = fk_raylib_upload(book, i, false);
        if (!gfx->textures[i].id)
            return fk_raylib_fail(gfx, error, FK_ERROR_MEMORY, "raylib could not load a page");
        if (!fk_raylib_gpu_holds(gfx->textures[i])) {
            char reason[128];
            snprintf(reason, sizeof reason,
                     "page %d is %dx%d, which this GPU cannot hold; pack with a smaller --max-size",
                     i, gfx->textures[i].width, gfx->textures[i].height);
            return fk_raylib_fail(gfx, error, FK_ERROR_LIMIT, reason);
        }
    }
    return gfx;
}

static inline Texture2D fk_raylib_silhouette(const fk_raylib *gfx, int page) {
    const fk_page *found = fk_page_get(gfx->book, page);
    Texture2D none = {0, 0, 0, 0, 0};
    if (found && found->pixels && !gfx->silhouettes[page].id)
        gfx->silhouettes[page] = fk_raylib_upload(gfx->book, page, true);
    return found ? gfx->silhouettes[page] : none;
}

static inline void fk_raylib_draw_quad(Texture2D texture, const fk_vertex *quad, fk_blend blend) {
    /* raylib culls what winds clockwise on the screen, as a quad does unless it is mirrored. */
    bool clockwise = (quad[1].x - quad[0].x) * (quad[3].y - quad[0].y) >
                     (quad[1].y - quad[0].y) * (quad[3].x - quad[0].x);
    if (blend == FK_BLEND_ADD)
        BeginBlendMode(BLEND_ADDITIVE);
    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(quad->tint.r, quad->tint.g, quad->tint.b, quad->tint.a);
    rlNormal3f(0, 0, 1);
    for (int i = 0; i < 4; i++) {
        const fk_vertex *vertex = &quad[clockwise ? 3 - i : i];
        rlTexCoord2f(vertex->u, vertex->v);
        rlVertex2f(vertex->x, vertex->y);
    }
    rlEnd();
    rlSetTexture(0);
    if (blend == FK_BLEND_ADD)
        EndBlendMode();
}

static inline bool fk_raylib_draw(const fk_raylib *gfx, fk_sprite sprite, fk_place place) {
    fk_vertex vertices[8];
    fk_run runs[2];
    for (int i = 0, count = fk_sprite_runs(sprite, place, vertices, runs); i < count; i++) {
        if (runs[i].book != gfx->book)
            return false;
        Texture2D texture = runs[i].silhouette ? fk_raylib_silhouette(gfx, runs[i].page)
                                               : gfx->textures[runs[i].page];
        if (!texture.id)
            return false;
        fk_raylib_draw_quad(texture, &vertices[4 * i], runs[i].blend);
    }
    return true;
}

#endif
