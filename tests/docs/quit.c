/* Preloaded into the manual's programs, to close their windows as a reader would. */
#include <SDL.h>
#include <dlfcn.h>

/* The shell loads this library too, so it must not depend on SDL. */
#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

enum { FRAMES = 10 };

static void quit(void) {
    REAL(SDL_PushEvent)(&(SDL_Event){.type = SDL_QUIT});
}

static void count_frame(void) {
    static int frames;
    if (++frames == FRAMES)
        quit();
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    REAL(SDL_RenderPresent)(renderer);
    count_frame();
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    REAL(SDL_GL_SwapWindow)(window);
    count_frame();
}

/* The editor draws only what changes, so a second frame may never come. */
int SDL_UpdateWindowSurfaceRects(SDL_Window *window, const SDL_Rect *rects, int numrects) {
    quit();
    return REAL(SDL_UpdateWindowSurfaceRects)(window, rects, numrects);
}
