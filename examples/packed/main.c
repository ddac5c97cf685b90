/* A game that ships as one executable. The build packs art/ into it, and writes art.h, so a clip
 * that the artist renames is an error at compile time. */
#include "art.h"

#include <flickbook/flickbook.h>
#include <flickbook/sdl.h>
#include <stdio.h>

enum { WIDTH = 128, HEIGHT = 64, ZOOM = 5, CAST = 3 };

static void play(SDL_Renderer *renderer, const fk_book *book, fk_sdl *gfx) {
    fk_player cast[CAST] = {fk_player_start(book, ART_CLIP_HERO_RUN),
                            fk_player_start(book, ART_CLIP_SCENE_SPIN),
                            fk_player_start(book, ART_CLIP_SCENE_FLAP)};
    const fk_vec2 places[CAST] = {{32, 52}, {64, 40}, {98, 22}};

    for (Uint32 then = SDL_GetTicks(), now; !SDL_QuitRequested(); then = now) {
        now = SDL_GetTicks();
        SDL_SetRenderDrawColor(renderer, 180, 216, 214, 255);
        SDL_RenderClear(renderer);
        for (int i = 0; i < CAST; i++) {
            fk_player_advance(&cast[i], book, (now - then) * FK_MILLISECOND);
            fk_sdl_draw(gfx, fk_player_sprite(&cast[i], book), fk_at(places[i].x, places[i].y));
        }
        SDL_RenderPresent(renderer);
        SDL_Delay(10);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    SDL_Window *window = SDL_CreateWindow("Packed", 99, 99, WIDTH * ZOOM, HEIGHT * ZOOM, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    if (!renderer) {
        fprintf(stderr, "%s: %s\n", argv[0], SDL_GetError());
        return 1;
    }
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);

    fk_error error;
    fk_book *book = fk_fkb_load(art_fkb, art_fkb_size, NULL, &error);
    fk_sdl *gfx = book ? fk_sdl_create(renderer, book, &error) : NULL;
    int status = !gfx;
    if (gfx)
        play(renderer, book, gfx);
    else
        fprintf(stderr, "%s: %s\n", argv[0], error.message);
    fk_sdl_free(gfx);
    fk_book_free(book);
    SDL_Quit();
    return status;
}
