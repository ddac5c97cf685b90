/* The ways in which SDL2 and SDL3 draw in software. This file is built once for each. */
#include "draw/scene.h"

#include <stdlib.h>

#ifdef WITH_SDL3
#include <SDL3/SDL.h>
#define PEER "SDL3"
#else
#include <SDL.h>
#define PEER "SDL2"
#endif

enum { RLE = 1, PREMULTIPLIED = 2, RENDERER = 4, CANVAS_ALPHA = 8, KEYED = 16, MIRRORED = 32 };

typedef struct sdl_frame {
    SDL_Surface *surface;
    SDL_Texture *texture;
} sdl_frame;

typedef struct sdl_peer {
    const draw_scene *scene;
    SDL_Surface *canvas;
    SDL_Renderer *renderer;
    sdl_frame frames[];
} sdl_peer;

#ifdef WITH_SDL3

#define free_surface SDL_DestroySurface
#define flush_renderer SDL_FlushRenderer
#define set_colour_key SDL_SetSurfaceColorKey
#define blit_scaled(from, canvas, to)                                                              \
    SDL_BlitSurfaceScaled(from, NULL, canvas, to, SDL_SCALEMODE_NEAREST)

static SDL_Surface *wrap_pixels(void *pixels, int width, int height, SDL_PixelFormat format) {
    return SDL_CreateSurfaceFrom(width, height, format, pixels, width * 4);
}

static SDL_BlendMode blend_mode(unsigned settings) {
    return settings & PREMULTIPLIED ? SDL_BLENDMODE_BLEND_PREMULTIPLIED : SDL_BLENDMODE_BLEND;
}

static void render_copy(SDL_Renderer *renderer, SDL_Texture *texture, const draw_copy *copy,
                        bool flip) {
    SDL_FRect to = {(float)copy->to.x, (float)copy->to.y, (float)copy->to.width,
                    (float)copy->to.height};
    SDL_FPoint pivot = {(float)copy->pivot_x, (float)copy->pivot_y};
    SDL_RenderTextureRotated(renderer, texture, NULL, &to, copy->rotation, &pivot,
                             flip ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

#else

#define free_surface SDL_FreeSurface
#define flush_renderer SDL_RenderFlush
#define set_colour_key SDL_SetColorKey
#define blit_scaled(from, canvas, to) SDL_BlitScaled(from, NULL, canvas, to)
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest

static SDL_Surface *wrap_pixels(void *pixels, int width, int height, Uint32 format) {
    return SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, width * 4, format);
}

static SDL_BlendMode blend_mode(unsigned settings) {
    (void)settings;
    return SDL_BLENDMODE_BLEND;
}

static void render_copy(SDL_Renderer *renderer, SDL_Texture *texture, const draw_copy *copy,
                        bool flip) {
    SDL_Rect to = {copy->to.x, copy->to.y, copy->to.width, copy->to.height};
    SDL_Point pivot = {copy->pivot_x, copy->pivot_y};
    SDL_RenderCopyEx(renderer, texture, NULL, &to, copy->rotation, &pivot,
                     flip ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

#endif

static void close_sdl(void *state) {
    sdl_peer *peer = state;
    if (peer->renderer)
        SDL_DestroyRenderer(peer->renderer);
    for (int i = 0; i < peer->scene->frame_count; i++)
        free_surface(peer->frames[i].surface);
    free_surface(peer->canvas);
    free(peer);
}

/* The copy owns its pixels, so that SDL may free them once it has encoded their runs. */
static SDL_Surface *mirror_surface(SDL_Surface *surface) {
    SDL_Surface *copy = SDL_DuplicateSurface(surface);
    for (int y = 0; copy && y < copy->h; y++) {
        const Uint32 *from = (const Uint32 *)surface->pixels + y * (surface->pitch / 4);
        Uint32 *to = (Uint32 *)copy->pixels + y * (copy->pitch / 4);
        for (int x = 0; x < copy->w; x++)
            to[x] = from[copy->w - 1 - x];
    }
    free_surface(surface);
    return copy;
}

static bool open_frame(sdl_peer *peer, int number, unsigned settings) {
    const draw_frame *from = &peer->scene->frames[number];
    sdl_frame *frame = &peer->frames[number];
    if (!from->area.width)
        return true;
    frame->surface = wrap_pixels(
        settings & PREMULTIPLIED ? from->premultiplied : from->straight, from->area.width,
        from->area.height, settings & KEYED ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888);
    if (frame->surface && settings & MIRRORED)
        frame->surface = mirror_surface(frame->surface);
    if (!frame->surface)
        return false;
    SDL_SetSurfaceBlendMode(frame->surface,
                            settings & KEYED ? SDL_BLENDMODE_NONE : blend_mode(settings));
    set_colour_key(frame->surface, (settings & KEYED) != 0, 0); /* premultiplied, clear is 0 */
    SDL_SetSurfaceRLE(frame->surface, (settings & RLE) != 0);
    if (!(settings & RENDERER))
        return true;
    frame->texture = SDL_CreateTextureFromSurface(peer->renderer, frame->surface);
    SDL_SetTextureBlendMode(frame->texture, blend_mode(settings));
    SDL_SetTextureScaleMode(frame->texture, SDL_SCALEMODE_NEAREST);
    return frame->texture != NULL;
}

static void *open_sdl(const draw_scene *scene, unsigned settings) {
    sdl_peer *peer = calloc(1, sizeof *peer + (size_t)scene->frame_count * sizeof *peer->frames);
    if (!peer)
        return NULL;
    peer->scene = scene;
    peer->canvas =
        wrap_pixels(scene->canvas.pixels, SCENE_WIDTH, SCENE_HEIGHT,
                    settings & CANVAS_ALPHA ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888);
    if (settings & RENDERER)
        peer->renderer = SDL_CreateSoftwareRenderer(peer->canvas);
    bool opened = peer->canvas != NULL;
    for (int i = 0; opened && i < scene->frame_count; i++)
        opened = open_frame(peer, i, settings);
    if (opened)
        return peer;
    close_sdl(peer);
    return NULL;
}

static void blit_scene(void *state) {
    const sdl_peer *peer = state;
    const draw_scene *scene = peer->scene;
    for (const draw_copy *copy = scene->copies; copy < scene->copies + scene->count; copy++) {
        SDL_Surface *surface = peer->frames[copy->frame].surface;
        SDL_Rect to = {copy->to.x, copy->to.y, copy->to.width, copy->to.height};
        if (scene->effect == TINT)
            SDL_SetSurfaceColorMod(surface, copy->tint.r, copy->tint.g, copy->tint.b);
        if (scene->scale != 1)
            blit_scaled(surface, peer->canvas, &to);
        else
            SDL_BlitSurface(surface, NULL, peer->canvas, &to);
    }
}

static void render_scene(void *state) {
    const sdl_peer *peer = state;
    const draw_scene *scene = peer->scene;
    for (const draw_copy *copy = scene->copies; copy < scene->copies + scene->count; copy++)
        render_copy(peer->renderer, peer->frames[copy->frame].texture, copy, scene->effect == FLIP);
    flush_renderer(peer->renderer);
}

#define BLIT(name, effects, settings)                                                              \
    { PEER " " name, effects, settings, open_sdl, blit_scene, close_sdl }
#define RENDER(name, settings)                                                                     \
    {                                                                                              \
        PEER " " name, FLIP | SCALE | ZOOM | ROTATE, RENDERER | (settings), open_sdl,              \
            render_scene, close_sdl                                                                \
    }

const draw_way draw_ways[] = {
    BLIT("blit", PLAIN | SCALE | ZOOM | TINT, 0),
    BLIT("blit, ARGB", PLAIN | SCALE | ZOOM | TINT, CANVAS_ALPHA),
    BLIT("blit, RLE", PLAIN, RLE),
    BLIT("blit, keyed RLE", PLAIN, KEYED | PREMULTIPLIED | RLE),
    BLIT("blit, keyed", SCALE | ZOOM | TINT, KEYED | PREMULTIPLIED),
    RENDER("renderer", 0),
    RENDER("renderer, ARGB", CANVAS_ALPHA),
#ifdef WITH_SDL3
    BLIT("blit, premultiplied", PLAIN | SCALE | ZOOM | TINT, PREMULTIPLIED | CANVAS_ALPHA),
#endif
    {0},
};

const draw_way mirrored_ways[] = {
    BLIT("copies", FLIP, MIRRORED),
    BLIT("copies, ARGB", FLIP, MIRRORED | CANVAS_ALPHA),
    BLIT("copies, RLE", FLIP, MIRRORED | RLE),
    BLIT("copies, keyed RLE", FLIP, MIRRORED | KEYED | PREMULTIPLIED | RLE),
#ifdef WITH_SDL3
    BLIT("copies, premultiplied", FLIP, MIRRORED | PREMULTIPLIED | CANVAS_ALPHA),
#endif
    {0},
};
