/* The window and the clock that the larger examples share. */
#ifndef EXAMPLES_WINDOW_H
#define EXAMPLES_WINDOW_H

#include <flickbook/sdl.h>

/* A window that shows width by height pixels, enlarged. NULL if there is no display to see it on.
 */
SDL_Renderer *window_open(const char *title, int width, int height, int zoom);
void window_title(const char *title);
void window_close(SDL_Renderer *renderer);

/* Takes the pending events. False once the window is closed or Escape is pressed. */
bool window_poll(void);

/* Whether a key is down, or was tapped too briefly to be seen so; and whether it has just gone
 * down. Keys go by their place on the keyboard. */
bool key_held(SDL_Scancode key);
bool key_pressed(SDL_Scancode key);

/* Shows the frame, and returns the time since the last one: at most a quarter of a second. */
fk_time window_show(SDL_Renderer *renderer);

#endif
