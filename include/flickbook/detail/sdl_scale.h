/* This part of sdl.h takes a software renderer's scale off for a while. Nothing here is public.
 *
 * Those renderers round a flipped or rotated copy to whole units before they apply their scale, and
 * so lose a sprite that is smaller than one unit. Quads are therefore scaled here instead.
 *
 * SDL2, SDL3 and sdl2-compat disagree on what else the scale affects. A program cannot know until
 * it runs which SDL2 it has, so the renderer is asked by changing the scale and looking. */
#ifndef FLICKBOOK_DETAIL_SDL_SCALE_H
#define FLICKBOOK_DETAIL_SDL_SCALE_H

#if SDL_MAJOR_VERSION >= 3
#define FK_SDL_GET(what) SDL_GetRender##what
#define FK_SDL_SET(what) SDL_SetRender##what
#else
#define FK_SDL_GET(what) SDL_RenderGet##what
#define FK_SDL_SET(what) SDL_RenderSet##what
#endif

/* A rectangle is empty here unless it moves with the scale, and so must be set along with it. */
typedef struct fk_sdl_view {
    fk_vec2 scale;
    SDL_Rect viewport, clip;
} fk_sdl_view;

static inline fk_sdl_view fk_sdl_get_view(SDL_Renderer *renderer) {
    fk_sdl_view view = {{1, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}};
    FK_SDL_GET(Scale)(renderer, &view.scale.x, &view.scale.y);
    FK_SDL_GET(Viewport)(renderer, &view.viewport);
    FK_SDL_GET(ClipRect)(renderer, &view.clip);
    return view;
}

static inline void fk_sdl_set_view(SDL_Renderer *renderer, fk_sdl_view view) {
    FK_SDL_SET(Scale)(renderer, view.scale.x, view.scale.y);
    if (view.viewport.w > 0)
        FK_SDL_SET(Viewport)(renderer, &view.viewport);
    if (view.clip.w > 0)
        FK_SDL_SET(ClipRect)(renderer, &view.clip);
}

static inline SDL_Rect fk_sdl_scale_rect(SDL_Rect rect, fk_vec2 scale) {
    rect.x = (int)SDL_floorf((float)rect.x * scale.x);
    rect.y = (int)SDL_floorf((float)rect.y * scale.y);
    rect.w = (int)SDL_ceilf((float)rect.w * scale.x);
    rect.h = (int)SDL_ceilf((float)rect.h * scale.y);
    return rect;
}

/* Returns the scale that the caller must now apply, and what fk_sdl_set_view must put back. */
static inline fk_sdl_view fk_sdl_remove_scale(SDL_Renderer *renderer) {
    fk_sdl_view view = fk_sdl_get_view(renderer), unscaled = {{1, 1}, {0, 0, 0, 0}, {0, 0, 0, 0}};

    /* sdl2-compat counts the logical size in the scale that it reports, but not in one that is set.
     */
    fk_sdl_set_view(renderer, unscaled);
    fk_vec2 logical = fk_sdl_get_view(renderer).scale;
    view.scale.x /= logical.x;
    view.scale.y /= logical.y;

    /* A rectangle that reads the same at another scale is kept in units, not in pixels. */
    FK_SDL_SET(Scale)(renderer, view.scale.x / 4, view.scale.y / 4);
    fk_sdl_view probe = fk_sdl_get_view(renderer);
    view.viewport.w = probe.viewport.w == view.viewport.w ? view.viewport.w : 0;
    view.clip.w = probe.clip.w == view.clip.w ? view.clip.w : 0;

    unscaled.viewport = fk_sdl_scale_rect(view.viewport, view.scale);
    unscaled.clip = fk_sdl_scale_rect(view.clip, view.scale);
    fk_sdl_set_view(renderer, unscaled);
    return view;
}

#endif
