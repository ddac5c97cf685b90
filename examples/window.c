#include "window.h"

static SDL_Window *window;
static bool pressed[SDL_NUM_SCANCODES];
static Uint64 shown_at;

/* With no display, SDL falls back on drivers whose windows nobody can see. */
static bool has_display(void) {
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
           strcmp(driver, "evdev") != 0;
}

SDL_Renderer *window_open(const char *title, int width, int height, int zoom) {
    if (has_display())
        window =
            SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width * zoom,
                             height * zoom, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer *renderer =
        window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        SDL_Quit();
        return NULL;
    }
    SDL_SetWindowMinimumSize(window, width / 2, height / 2);
    SDL_RenderSetLogicalSize(renderer, width, height);
    SDL_RenderSetIntegerScale(renderer, zoom > 1 ? SDL_TRUE : SDL_FALSE);
    shown_at = SDL_GetTicks64();
    return renderer;
}

void window_title(const char *title) {
    SDL_SetWindowTitle(window, title);
}

void window_close(SDL_Renderer *renderer) {
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

bool window_poll(void) {
    memset(pressed, 0, sizeof pressed);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            pressed[event.key.keysym.scancode] = true;
    }
    return !pressed[SDL_SCANCODE_ESCAPE];
}

bool key_held(SDL_Scancode key) {
    return pressed[key] || SDL_GetKeyboardState(NULL)[key];
}

bool key_pressed(SDL_Scancode key) {
    return pressed[key];
}

fk_time window_show(SDL_Renderer *renderer) {
    SDL_RenderPresent(renderer);
    SDL_RenderClear(renderer);
    if (SDL_GetTicks64() - shown_at < 4) /* nothing waited for the screen */
        SDL_Delay(4);
    Uint64 before = shown_at;
    shown_at = SDL_GetTicks64();
    return (fk_time)SDL_min(shown_at - before, 250) * FK_MILLISECOND;
}
