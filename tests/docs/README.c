#include "page.inc"

#include <assert.h>

int main(void) {
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, 320, 240, 32, SDL_PIXELFORMAT_RGB888);
    assert(screen && SDL_Init(SDL_INIT_EVENTS) == 0);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    fk_error error;
    assert(show_fox(renderer, &error));

    const Uint32 *pixels = screen->pixels;
    assert(pixels[110 * 320 + 160] != pixels[0]); /* The fox stands above his pivot. */
    return 0;
}
