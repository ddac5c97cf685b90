#include <flickbook/io.h>
#include <flickbook/sdl.h>
#include <stdio.h>

#ifndef ART
#define ART "art/"
#endif

int main(int argc, char **argv) {
    SDL_Renderer *renderer =
        SDL_CreateRenderer(SDL_CreateWindow("Fox", 99, 99, 320, 320, 0), -1, 0);
    SDL_RenderSetLogicalSize(renderer, 64, 64);
    SDL_SetRenderDrawColor(renderer, 180, 216, 214, 255);

    fk_error error;
    fk_book *book = fk_load(argc > 1 ? argv[1] : ART "hero.flick", NULL, &error);
    fk_sdl *gfx = book ? fk_sdl_create(renderer, book, &error) : NULL;
    if (!gfx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    fk_player hero = fk_player_start(book, fk_clip_find(book, "walk"));

    for (Uint32 then = SDL_GetTicks(), now; !SDL_QuitRequested(); then = now) {
        now = SDL_GetTicks();
        fk_player_advance(&hero, book, (now - then) * FK_MILLISECOND);
        SDL_RenderClear(renderer);
        fk_sdl_draw(gfx, fk_player_sprite(&hero, book), fk_at(32, 48));
        SDL_RenderPresent(renderer);
        SDL_Delay(10);
    }
    fk_sdl_free(gfx);
    fk_book_free(book);
    SDL_Quit();
    return 0;
}
