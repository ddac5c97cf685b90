/* Part of sdl.h, which declares all that is public: drawing runs of quads. */
#ifndef FLICKBOOK_DETAIL_SDL_DRAWING_H
#define FLICKBOOK_DETAIL_SDL_DRAWING_H

#include "sdl_scale.h"

#if SDL_MAJOR_VERSION >= 3
typedef SDL_FColor fk_sdl_colour;

/* Gives the tints as floats: one for each vertex, or one for all with a stride of 0. */
static inline const fk_sdl_colour *fk_sdl_colours(fk_sdl *gfx, const fk_vertex *vertices, int count,
                                                  int *stride) {
    int alike = 4;
    while (alike < count && !memcmp(&vertices[alike].tint, &vertices->tint, sizeof(fk_colour)))
        alike += 4;
    *stride = alike < count ? (int)sizeof(SDL_FColor) : 0;
    count = *stride ? count : 1;
    if (count > gfx->colour_capacity) {
        void *grown = SDL_realloc(gfx->colours, 2 * (size_t)count * sizeof(SDL_FColor));
        if (!grown)
            return NULL;
        gfx->colours = grown;
        gfx->colour_capacity = 2 * count;
    }
    SDL_FColor *colours = (SDL_FColor *)gfx->colours;
    for (int i = 0; i < count; i++) {
        fk_colour tint = vertices[i].tint;
        SDL_FColor colour = {tint.r / 255.0F, tint.g / 255.0F, tint.b / 255.0F, tint.a / 255.0F};
        colours[i] = colour;
    }
    return colours;
}

static inline bool fk_sdl_copy(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect from,
                               SDL_FRect to, double angle, int flip) {
    SDL_FPoint corner = {0, 0};
    SDL_FRect source;
    SDL_RectToFRect(&from, &source);
    return SDL_RenderTextureRotated(renderer, texture, &source, &to, angle, &corner,
                                    (SDL_FlipMode)flip);
}
#else
typedef SDL_Color fk_sdl_colour;

static inline const fk_sdl_colour *fk_sdl_colours(fk_sdl *gfx, const fk_vertex *vertices, int count,
                                                  int *stride) {
    (void)gfx, (void)count;
    *stride = (int)sizeof *vertices;
    return (const SDL_Color *)(const void *)&vertices->tint;
}

static inline bool fk_sdl_copy(SDL_Renderer *renderer, SDL_Texture *texture, SDL_Rect from,
                               SDL_FRect to, double angle, int flip) {
    SDL_FPoint corner = {0, 0};
    return SDL_RenderCopyExF(renderer, texture, &from, &to, angle, &corner,
                             (SDL_RendererFlip)flip) == 0;
}
#endif

static inline bool fk_sdl_draw_triangles(fk_sdl *gfx, SDL_Texture *texture,
                                         const fk_vertex *vertices, const uint32_t *indices,
                                         int quads) {
    int stride = (int)sizeof *vertices, colour_stride;
    const fk_sdl_colour *colours = fk_sdl_colours(gfx, vertices, 4 * quads, &colour_stride);
    return colours && FK_SDL_OK(SDL_RenderGeometryRaw(
                          gfx->renderer, texture, &vertices->x, stride, colours, colour_stride,
                          &vertices->u, stride, 4 * quads, indices, 6 * quads, sizeof *indices));
}

/* The software renderers truncate; this gives the first pixel whose centre is past the edge. */
static inline float fk_sdl_round(float edge) {
    return SDL_ceilf(edge - 0.5F);
}

static inline bool fk_sdl_tint(SDL_Texture *texture, fk_colour tint) {
    return FK_SDL_OK(SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b)) &&
           FK_SDL_OK(SDL_SetTextureAlphaMod(texture, tint.a));
}

/* Restates a quad as a rectangle, a flip, and an angle about the rectangle's first corner. */
static inline bool fk_sdl_copy_quad(SDL_Renderer *renderer, SDL_Texture *texture,
                                    const fk_page *page, const fk_vertex *quad, fk_vec2 scale) {
    SDL_Rect from;
    from.x = (int)(quad[0].u * (float)page->width);
    from.y = (int)(quad[0].v * (float)page->height);
    from.w = (int)(quad[2].u * (float)page->width) + 1 - from.x;
    from.h = (int)(quad[2].v * (float)page->height) + 1 - from.y;

    fk_vec2 across = {(quad[1].x - quad[0].x) * scale.x, (quad[1].y - quad[0].y) * scale.y};
    fk_vec2 down = {(quad[3].x - quad[0].x) * scale.x, (quad[3].y - quad[0].y) * scale.y};
    bool flip_x = across.y == 0 && across.x < 0; /* cheaper than half a turn */
    bool flip_y = flip_x != (across.x * down.y < across.y * down.x);
    double angle = across.y == 0 ? 0 : SDL_atan2(across.y, across.x) * 57.29577951308232;
    const fk_vertex *corner = &quad[(flip_x ? 1 : 0) ^ (flip_y ? 3 : 0)];
    float width = SDL_sqrtf(across.x * across.x + across.y * across.y);
    float height = SDL_sqrtf(down.x * down.x + down.y * down.y);

    fk_vec2 at = {corner->x * scale.x, corner->y * scale.y};
    SDL_FRect to = {fk_sdl_round(at.x), fk_sdl_round(at.y), fk_sdl_round(width),
                    fk_sdl_round(height)};
    if (angle == 0) { /* round the far edges too, so that tiles meet at any scale */
        to.w = fk_sdl_round(at.x + width) - to.x;
        to.h = fk_sdl_round(at.y + height) - to.y;
    }
    if (!(to.w > 0 && to.h > 0))
        return true;
    int flip = (flip_x ? SDL_FLIP_HORIZONTAL : 0) | (flip_y ? SDL_FLIP_VERTICAL : 0);
    return fk_sdl_tint(texture, quad->tint) &&
           fk_sdl_copy(renderer, texture, from, to, angle, flip);
}

/* The software renderers get triangles wrong when a texture is turned; their copies are exact. */
static inline bool fk_sdl_draw_copies(SDL_Renderer *renderer, SDL_Texture *texture,
                                      const fk_page *page, const fk_vertex *vertices, int quads) {
    fk_colour tint = {255, 255, 255, 255};
    SDL_GetTextureColorMod(texture, &tint.r, &tint.g, &tint.b);
    SDL_GetTextureAlphaMod(texture, &tint.a);
    fk_sdl_view view = fk_sdl_get_view(renderer);
    bool scaled = view.scale.x != 1 || view.scale.y != 1;
    if (scaled)
        view = fk_sdl_remove_scale(renderer);
    bool drawn = true;
    for (int i = 0; drawn && i < quads; i++)
        drawn = fk_sdl_copy_quad(renderer, texture, page, &vertices[4 * i], view.scale);
    if (scaled)
        fk_sdl_set_view(renderer, view);
    return fk_sdl_tint(texture, tint) && drawn;
}

/* A silhouette must be scaled as its picture is, or their edges would differ. */
static inline SDL_Texture *fk_sdl_run_texture(fk_sdl *gfx, const fk_run *run) {
    SDL_Texture *picture = fk_sdl_texture(gfx, run->book, run->page);
    if (!picture)
        SDL_SetError("page %d has no texture: see fk_sdl_add and fk_sdl_set_texture", run->page);
    if (!picture || !run->silhouette)
        return picture;
    SDL_Texture *silhouette = fk_sdl_silhouette(gfx, run->book, run->page);
    SDL_ScaleMode wanted = FK_SDL_NEAREST, present = FK_SDL_NEAREST;
    if (silhouette && FK_SDL_OK(SDL_GetTextureScaleMode(picture, &wanted)) &&
        FK_SDL_OK(SDL_GetTextureScaleMode(silhouette, &present)) && present != wanted)
        SDL_SetTextureScaleMode(silhouette, wanted);
    return silhouette;
}

/* Every quad's indices follow one pattern, so the first of them serve for any run. */
static inline bool fk_sdl_draw_run(fk_sdl *gfx, const fk_run *run, const fk_vertex *vertices,
                                   const uint32_t *indices) {
    SDL_Texture *texture = fk_sdl_run_texture(gfx, run);
    if (!texture)
        return false;
    SDL_BlendMode usual = SDL_BLENDMODE_BLEND;
    if (run->blend == FK_BLEND_ADD) {
        SDL_GetTextureBlendMode(texture, &usual);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
    }
    vertices += 4 * run->first_quad;
    bool drawn = gfx->software
                     ? fk_sdl_draw_copies(gfx->renderer, texture, fk_page_get(run->book, run->page),
                                          vertices, run->quad_count)
                     : fk_sdl_draw_triangles(gfx, texture, vertices, indices, run->quad_count);
    if (run->blend == FK_BLEND_ADD)
        SDL_SetTextureBlendMode(texture, usual);
    return drawn;
}

static inline bool fk_sdl_draw(fk_sdl *gfx, fk_sprite sprite, fk_place place) {
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    fk_vertex vertices[8];
    fk_run runs[2];
    bool drawn = true;
    for (int i = 0, count = fk_sprite_runs(sprite, place, vertices, runs); drawn && i < count; i++)
        drawn = fk_sdl_draw_run(gfx, &runs[i], vertices, indices);
    return drawn;
}

static inline bool fk_sdl_draw_batch(fk_sdl *gfx, fk_batch *batch, fk_order order) {
    fk_mesh mesh;
    fk_error error;
    bool drawn = fk_batch_mesh(batch, order, &mesh, &error);
    if (!drawn)
        SDL_SetError("%s", error.message);
    for (int i = 0; drawn && i < mesh.run_count; i++)
        drawn = fk_sdl_draw_run(gfx, &mesh.runs[i], mesh.vertices, mesh.indices);
    return drawn;
}

#endif
