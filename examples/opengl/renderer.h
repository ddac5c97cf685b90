/* Draws the batches of one book with OpenGL 3.3, as instances or as quads. */
#ifndef EXAMPLES_OPENGL_RENDERER_H
#define EXAMPLES_OPENGL_RENDERER_H

#include <flickbook/batch.h>

#include <SDL.h>
#include <SDL_opengl.h>

/* Opens a window that can draw the book and its parts. If it fails, SDL_GetError says why. Call
 * renderer_close either way. */
SDL_Window *renderer_open(const char *title, int width, int height, const fk_book *book);
void renderer_close(void);

void renderer_draw_instances(const fk_instances *instances);
void renderer_draw_mesh(const fk_mesh *mesh);

#endif
